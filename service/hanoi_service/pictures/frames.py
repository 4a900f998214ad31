"""The moves of a solution as frames, with the words that go with them."""

from collections.abc import Iterator

from hanoi_service.core.puzzle import RawPuzzle, after_move
from hanoi_service.core.solution import RawSolution, unpack
from hanoi_service.pictures.board import Frame
from hanoi_service.writing.names import rules_name

_LONGEST_NUMBER = 27  # characters: 2^64 fits


def frames_of(solution: RawSolution, indexes: range, names: tuple[str, ...]) -> Iterator[Frame]:
    """The position after each of these moves. If they are consecutive, also the one before."""
    is_run = indexes.step == 1 or not indexes
    if is_run:
        before = min(max(indexes.start, 0), solution.count)  # an empty range can lie anywhere
        caption = f"After move {_number(before)}" if before else "Start"
        yield Frame(solution.position(before), caption)
    runs = [indexes] if is_run else [range(index, index + 1) for index in indexes]
    for run in filter(None, runs):
        position = solution.position(run.start)
        moves = (unpack(move) for block in solution.blocks(run.start, run.stop) for move in block)
        for number, move in enumerate(moves, run.start + 1):
            position = after_move(position, move)
            way = f"from {names[move.source]} to {names[move.target]}"
            yield Frame(position, f"{_number(number)}. Move disk {move.disk} {way}", move)


def title_of(solution: RawSolution, names: tuple[str, ...]) -> str:
    return f"{_task(solution.puzzle, names)}, in {counted(solution.count, 'move')}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _task(puzzle: RawPuzzle, names: tuple[str, ...]) -> str:
    task = counted(puzzle.disks, "disk")
    if towers := puzzle.towers:
        task += f" from {names[towers[0]]} to {names[towers[1]]}"
    rules = rules_name(puzzle.rules, puzzle.pegs)
    if rules == "classic":
        return task
    return f"{task}, under {rules if rules.islower() else 'restricted'} rules"


def _number(number: int) -> str:
    """Of a very long number, the end, which is what differs from frame to frame."""
    text = f"{number:,}"
    return text if len(text) <= _LONGEST_NUMBER else f"…{text[-_LONGEST_NUMBER:]}"
