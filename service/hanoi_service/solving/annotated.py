"""Moves with the position that each leaves, or the reason that it is made."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial

from hanoi_service.core.puzzle import CLASSIC, Position, RawMove, RawPuzzle
from hanoi_service.core.rules import arcs
from hanoi_service.core.solution import Motif, RawSolution, unpack
from hanoi_service.recursion.tree import Recursion
from hanoi_service.writing.encoder import NO_MARKS, Field, Marks, Patch, Repeat
from hanoi_service.writing.moves import FORMATS, Stretch, Template, header, solution_rows
from hanoi_service.writing.names import PEGS, TO_LETTERS
from hanoi_service.writing.row_source import Chunk, Rows

_MAX_REASON = 100  # characters
_TOWER_COLUMNS = ("phase", "rule", "binary", "gray")
_COLUMNS = {"pos": ("pos",), "why": ("why", *_TOWER_COLUMNS)}

_unpack = lru_cache(maxsize=1024)(unpack)


def annotated_rows(solution: RawSolution, format: str, include: Collection[str]) -> Rows:
    columns = tuple(column for name in _COLUMNS if name in include for column in _COLUMNS[name])
    notes = _Notes(solution, format, columns)
    return solution_rows(solution, notes.width, notes.runs, header(format, *columns))


class _Notes:
    """Its fields are the move's number, `pos`, `binary` and `gray`."""

    def __init__(self, solution: RawSolution, format: str, columns: tuple[str, ...]) -> None:
        self._solution, self._puzzle = solution, solution.puzzle
        self._template, self._format, self._columns = _open_template(format), format, columns
        self._with_position, self._with_reason = "pos" in columns, "why" in columns
        self._with_bits = self._with_reason and Recursion.of(solution.puzzle) is not None
        disks = solution.puzzle.disks
        self.width = self._template.width(solution.count) + len(self._pattern(NO_MARKS))
        self.width += disks * self._with_position + _MAX_REASON * self._with_reason
        self.width += (2 * disks + len("only-other")) * self._with_bits

    def runs(self, stretches: Iterable[Stretch]) -> Iterator[Chunk | Repeat]:
        position = None
        for number, block in stretches:
            position = position or self._solution.position(number - 1)
            if isinstance(block, Motif):
                last_moves = _last_moves_of_motif(block)
                yield self._repeat(block, number, position, max(last_moves).disk)
            else:
                yield self._write(block, number, position, NO_MARKS).encode(), len(block)
                last_moves = _last_moves(block)
            after = bytearray(position)
            for disk, _, target in last_moves:
                after[disk - 1] = target
            position = bytes(after)

    def _repeat(self, motif: Motif, number: int, position: Position, top: int) -> Repeat:
        """A motif's rows depend on no disk above `top`, its largest, but the next one.

        In a tower's solution, the same goes for the bits of the move's number.
        """
        puzzle, near = self._puzzle.starting_at(position), top + 1
        key: tuple[object, ...] = self._format, self._columns, motif, puzzle.disks, position[:near]
        pos = binary = gray = Patch(0, b"")
        if self._with_position:
            pos = Patch(near, position[near:].translate(TO_LETTERS))
        if self._with_reason:
            key += puzzle.pegs, puzzle.rules, puzzle.disks_in_play, puzzle.goal[:top]
        if self._with_bits:
            key += (number % (1 << near),)
            bits = _tower_facts(number, puzzle.disks)[2:]
            binary, gray = (Patch(0, text[:-top].encode()) for text in bits)
        fields: tuple[Field, ...] = range(number, number + len(motif)), pos, binary, gray
        return Repeat(len(motif), key, fields, partial(self._write, motif, number, position))

    def _write(self, block: Sequence[int], first: int, start: Position, marks: Marks) -> str:
        position, pattern = bytearray(start.translate(TO_LETTERS)), self._pattern(marks)
        explain = self._with_reason and _explainer(self._puzzle.starting_at(start), position)
        with_position, with_bits = self._with_position, self._with_bits
        notes = []
        for number, (disk, source, target) in enumerate(map(_unpack, block), first):
            position[disk - 1] = TO_LETTERS[target]
            values: tuple[object, ...] = (position.decode(),) if with_position else ()
            if explain:
                values += (explain(disk, source, target),)
                if with_bits:
                    values += _tower_facts(number, len(position))
            notes.append(pattern % values)
        return self._template.write(block, first, marks, notes)

    def _pattern(self, marks: Marks) -> str:
        """The rest of a row, as a format string over the columns that are not null."""
        marked = dict(zip(("pos", "binary", "gray"), marks[1:], strict=True))
        cells = []
        for name in self._columns:
            is_null = name in _TOWER_COLUMNS and not self._with_bits
            value = "" if is_null else f"{marked.get(name, '')}%s"
            if self._format != "csv":
                value = f'"{value}"' if value and name != "phase" else value
                value = f'"{name}":{value or "null"}'
            cells.append(f",{value}")
        return "".join(cells) + FORMATS[self._format].end


@cache
def _open_template(format: str) -> Template:
    return Template(FORMATS[format].notation, "")


def _last_moves(block: Sequence[int]) -> list[RawMove]:
    """The block without the moves that come again later. It leaves the same position."""
    return [_unpack(move) for move in reversed(dict.fromkeys(reversed(block)))]


_last_moves_of_motif = lru_cache(maxsize=64)(_last_moves)


def _tower_facts(number: int, disks: int) -> tuple[int, str, str, str]:
    middle = 1 << disks - 1
    return (
        1 + (number >= middle) + (number > middle),
        "smallest" if number & 1 else "only-other",
        bin(number)[2:].zfill(disks),
        bin(number ^ number >> 1)[2:].zfill(disks),
    )


def _explainer(remaining: RawPuzzle, position: bytearray) -> Callable[[int, int, int], str]:
    """Explains each move in turn, given its disk and pegs.

    The caller keeps the letters in `position` up to date, as they stand after the move.
    The sentences hold no comma or quote, so that no format has to escape them.
    """
    pegs, _, goal, rules = remaining
    letters, largest = goal.translate(TO_LETTERS), remaining.disks_in_play
    is_classic = rules == CLASSIC
    sources = [] if is_classic else [source for source, _ in arcs(rules, pegs)]

    def explain(disk: int, source: int, target: int) -> str:
        nonlocal largest
        peg = PEGS[target]
        if disk < largest and not is_classic:
            # Here a disk often just passes through a peg, so nothing is said of joining.
            reason = f"Disk {disk} moves to {peg} to make way for disk {largest}"
            if sources.count(source) == 1:
                return f"{reason}: the rules allow no other move from {PEGS[source]}."
            return f"{reason}."
        if disk < largest:
            if position[disk] == TO_LETTERS[target]:
                return f"Disk {disk} joins disk {disk + 1} on {peg} to make way for disk {largest}."
            if position[disk] == TO_LETTERS[source]:
                return f"Disk {disk} moves to {peg} to uncover disk {disk + 1}."
            return f"Disk {disk} steps aside to {peg} to make way for disk {largest}."
        while largest and position[largest - 1] == letters[largest - 1]:
            largest -= 1
        home = goal[disk - 1]
        if target == home:
            return f"Disk {disk} goes home to {peg}: it is the largest one out of place."
        stop = f"Disk {disk} stops over on {peg}"
        if (source, home) in rules.forbidden:
            return f"{stop}: the rules allow no move from {PEGS[source]} to {PEGS[home]}."
        return f"{stop} on its way to {PEGS[home]}."

    return explain
