"""A puzzle as a task in English, and its solution as the answer that the task asks for."""

from functools import lru_cache

from hanoi_service.core.puzzle import CLASSIC, Position, RawPuzzle, Rules, stacks
from hanoi_service.core.rules import arcs
from hanoi_service.core.solution import RawSolution
from hanoi_service.writing.moves import text_rows
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation
from hanoi_service.yielding import give_way

ANSWER = Notation("Move disk {disk} from {from} to {to}")
MOVE_WIDTH = 28  # the most bytes for a move of an answer, in JSON

_CHUNK_BYTES = 64 * 1024
# The form has no real move in it, so that a reply that quotes the task gains none.
_HOW_TO_ANSWER = (
    "Reach the goal in as few moves as possible. End your reply with all the moves in order, "
    "between <answer> and </answer>, one move a line and nothing else. Write each move like this, "
    "with the disk's number and the pegs' letters in place of the brackets:\n"
    + ANSWER.template.format_map({"disk": "[number]", "from": "[letter]", "to": "[letter]"})
)


def prompt(puzzle: RawPuzzle) -> str:
    pegs, start, goal, rules = puzzle
    return (
        f"{_rules(puzzle.disks, pegs, rules)}\n\n"
        f"The start, with each peg's disks from bottom to top:\n{_picture(start, pegs)}\n\n"
        f"The goal:\n{_picture(goal, pegs)}\n\n{_HOW_TO_ANSWER}"
    )


def prompt_width(disks: int, pegs: int, rules: Rules) -> int:
    """About the most bytes in a prompt."""
    return len(_rules(disks, pegs, rules)) + len(_HOW_TO_ANSWER) + 100 + 30 * pegs + 12 * disks


def answer(solution: RawSolution, moves: int) -> str:
    """The first moves of a solution, with no line break after the last."""
    texts = []
    for text, _ in text_rows(solution, ANSWER).chunks(0, moves, _CHUNK_BYTES) if moves else ():
        texts.append(text)
        give_way()
    return b"".join(texts)[:-1].decode()


@lru_cache(maxsize=16)
def _rules(disks: int, pegs: int, rules: Rules) -> str:
    if disks > 1:
        sizes = f"{disks} disks, numbered from 1, the smallest, to {disks}, the largest"
    else:
        sizes = "one disk, numbered 1" if disks else "no disks"
    if rules == CLASSIC:
        ways = "A disk may move between any two pegs."
    else:
        allowed = [f"from {PEGS[source]} to {PEGS[target]}" for source, target in arcs(rules, pegs)]
        ways = f"A disk may move only {_listed(allowed, 'or')}."
    return (
        f"Solve this Tower of Hanoi puzzle. It has {pegs} pegs, named "
        f"{_listed(list(PEGS[:pegs]), 'and')}, and {sizes}. A move takes the top disk off one peg "
        f"and puts it on top of another. A disk may never lie on a smaller one. {ways}"
    )


def _picture(position: Position, pegs: int) -> str:
    piles = (", ".join(map(str, disks)) or "empty" for disks in stacks(position, pegs))
    return "\n".join(f"Peg {name}: {pile}" for name, pile in zip(PEGS, piles, strict=False))


def _listed(items: list[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
