"""Moves with the position that each leaves, or the reason that it is made.

The sentences hold no comma or quote, so that no format has to escape them.
"""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from hanoi_service.core.puzzle import Puzzle
from hanoi_service.core.recursion import Recursion
from hanoi_service.core.solution import Solution, unpack
from hanoi_service.writing.names import TO_LETTERS
from hanoi_service.writing.rows import Rows, one_by_one
from hanoi_service.writing.templates import FORMATS, Template, header

_TOWER_COLUMNS = ("phase", "rule", "binary", "gray")
_COLUMNS = {"pos": ("pos",), "why": ("why", *_TOWER_COLUMNS)}


def annotated_rows(solution: Solution, form: str, include: Collection[str]) -> Rows:
    columns = [column for name in _COLUMNS if name in include for column in _COLUMNS[name]]
    is_tower = Recursion.of(solution.puzzle) is not None
    template = FORMATS[form]
    pattern = _pattern(template, form, columns, () if is_tower else _TOWER_COLUMNS)
    disks = solution.puzzle.disks
    width = template.width(solution.count) + len(pattern)
    width += disks * ("pos" in include) + (100 + 2 * disks) * ("why" in include)

    def lines(start: int, stop: int) -> Iterator[str]:
        remaining = solution.puzzle.starting_at(solution.position(start))
        position = bytearray(remaining.start.translate(TO_LETTERS))
        explain = _explainer(remaining, position) if "why" in include else None
        with_position, cut, number = "pos" in include, -len(template.end), start
        for block in solution.blocks(start, stop):
            for (disk, source, target), tail in zip(
                map(_named, block), template.tails(block), strict=True
            ):
                number += 1
                position[disk - 1] = target
                values: tuple[object, ...] = number, tail[:cut]
                if with_position:
                    values += (position.decode(),)
                if explain:
                    values += (explain(disk, source, target),)
                    if is_tower:
                        values += _tower_facts(number, disks)
                yield pattern % values

    return one_by_one(solution.count, width, lines, header(form, *columns))


def _pattern(template: Template, form: str, columns: list[str], nulls: Collection[str]) -> str:
    """A format string over the number, the plain tail, and the columns that are not null."""
    if form == "csv":
        cells = ["" if name in nulls else "%s" for name in columns]
    else:
        values = {"phase": "%s"} | dict.fromkeys(nulls, "null")
        cells = [f'"{name}":' + values.get(name, '"%s"') for name in columns]
    return f"{template.head}%d%s,{','.join(cells)}{template.end}"


@lru_cache(maxsize=1024)
def _named(packed: int) -> tuple[int, int, int]:
    """The disk, and the character codes of the pegs' letters."""
    disk, source, target = unpack(packed)
    return disk, TO_LETTERS[source], TO_LETTERS[target]


def _explainer(remaining: Puzzle, position: bytearray) -> Callable[[int, int, int], str]:
    """Explains each move in turn, from the letters of the position that it has just left."""
    goal, largest = remaining.goal.translate(TO_LETTERS), remaining.disks_in_play

    def explain(disk: int, source: int, target: int) -> str:
        nonlocal largest
        if disk < largest:
            return _making_way(disk, source, target, position[disk], largest)
        while largest and position[largest - 1] == goal[largest - 1]:
            largest -= 1
        if target == goal[disk - 1]:
            return f"Disk {disk} goes home to {target:c}: it is the largest one out of place."
        return f"Disk {disk} stops over on {target:c} on its way to {goal[disk - 1]:c}."

    return explain


@lru_cache(maxsize=1024)
def _making_way(disk: int, source: int, target: int, next_larger: int, largest: int) -> str:
    if next_larger == target:
        return f"Disk {disk} joins disk {disk + 1} on {target:c} to make way for disk {largest}."
    if next_larger == source:
        return f"Disk {disk} moves to {target:c} to uncover disk {disk + 1}."
    return f"Disk {disk} steps aside to {target:c} to make way for disk {largest}."


def _tower_facts(number: int, disks: int) -> tuple[int, str, str, str]:
    middle = 1 << disks - 1
    return (
        1 + (number >= middle) + (number > middle),
        "smallest" if number & 1 else "only-other",
        bin(number)[2:].zfill(disks),
        bin(number ^ number >> 1)[2:].zfill(disks),
    )
