"""Moves with the position that each leaves, or the reason that it is made."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain

from service.hanoi.recursion import Recursion
from service.hanoi.solution import Solution, unpack
from service.notation.names import PEGS, TO_LETTERS
from service.notation.rows import Rows, one_by_one
from service.notation.templates import CSV_COLUMNS, FORMATS, Template

_COLUMNS = {"pos": ("pos",), "why": ("why", "phase", "rule", "binary", "gray")}
_TOWER_COLUMNS = ("phase", "rule", "binary", "gray")


def annotated_rows(solution: Solution, form: str, include: Collection[str]) -> Rows:
    columns = [column for name in _COLUMNS if name in include for column in _COLUMNS[name]]
    is_tower = Recursion.of(solution.puzzle) is not None
    template = FORMATS[form]
    pattern = _pattern(template, form, columns, () if is_tower else _TOWER_COLUMNS)
    disks = solution.puzzle.disks
    width = template.width(solution.count) + len(pattern)
    width += disks * ("pos" in include) + (100 + 2 * disks) * ("why" in include)
    header = ",".join((*CSV_COLUMNS, *columns)) + template.end if form == "csv" else ""

    def lines(start: int, stop: int) -> Iterator[str]:
        write, cut = pattern.format, -len(template.end)
        position = bytearray(solution.position(start).translate(TO_LETTERS))
        explain = _explainer(solution, start, position) if "why" in include else None
        reasons: tuple[object, ...] = ()
        for number, packed in enumerate(
            chain.from_iterable(solution.blocks(start, stop)), start + 1
        ):
            disk, source, target = unpack(packed)
            position[disk - 1] = TO_LETTERS[target]
            if explain:
                reasons = (explain(disk, PEGS[source], PEGS[target]),)
                if is_tower:
                    reasons += _tower_facts(number, disks)
            yield write(number, template[packed][:cut], position.decode(), *reasons)

    return one_by_one(solution.count, width, lines, header.encode())


def _pattern(template: Template, form: str, columns: list[str], nulls: Collection[str]) -> str:
    """A format string over the number, the plain tail, and the value of every possible column."""
    slots = {name: f"{{{n}}}" for n, name in enumerate(chain(*_COLUMNS.values()), 2)}
    if form == "csv":
        cells = ["" if column in nulls else slots[column] for column in columns]
    else:
        values = {name: slot if name == "phase" else f'"{slot}"' for name, slot in slots.items()}
        cells = [f'"{name}":{"null" if name in nulls else values[name]}' for name in columns]
    head, end = (template.head or "").replace("{", "{{"), template.end.replace("}", "}}")
    return f"{head}{{0}}{{1}},{','.join(cells)}{end}"


def _explainer(
    solution: Solution, start: int, position: bytearray
) -> Callable[[int, str, str], str]:
    """Explains each move in turn, from the letters of the position that it has just left.

    The sentences hold no comma or quote, so that no format has to escape them.
    """
    goal = solution.puzzle.goal.translate(TO_LETTERS)
    largest = solution.puzzle.starting_at(solution.position(start)).disks_in_play

    def explain(disk: int, source: str, target: str) -> str:
        nonlocal largest
        if disk == largest:
            home = chr(goal[disk - 1])
            while largest and position[largest - 1] == goal[largest - 1]:
                largest -= 1
            if target == home:
                return f"Disk {disk} goes home to {target}: it is the largest one out of place."
            return f"Disk {disk} stops over on {target} on its way to {home}."
        next_larger = chr(position[disk])
        if next_larger == target:
            return f"Disk {disk} joins disk {disk + 1} on {target} to make way for disk {largest}."
        if next_larger == source:
            return f"Disk {disk} moves to {target} to uncover disk {disk + 1}."
        return f"Disk {disk} steps aside to {target} to make way for disk {largest}."

    return explain


def _tower_facts(number: int, disks: int) -> tuple[int, str, str, str]:
    middle = 1 << disks - 1
    return (
        1 + (number >= middle) + (number > middle),
        "smallest" if number & 1 else "only-other",
        bin(number)[2:].zfill(disks),
        bin(number ^ number >> 1)[2:].zfill(disks),
    )
