"""Rows under a header that names their columns."""

import re
from functools import lru_cache
from typing import NamedTuple

from hanoi_service.reading.rows import Clause, Kind, Span, styled
from hanoi_service.reading.words import FROM, ROLES, TO, Line, line_of

_HEADINGS = {"disk": r"v?dw?v?|dw?k?", "from": r"v?k?fk?", "to": r"v?k?tk?", "stack": r"k[na]|a"}
_CELLS = {
    "peg": re.compile(r"k?([nasm])k?(?:\(.*|#.*|//.*)?"),
    "disk": re.compile(r"d?(n|o?[zm]|[aw])d?(?:\(.*)?"),
}


class Table(NamedTuple):
    cell: re.Pattern[str]
    head: re.Pattern[str]  # a row, as far as the last column that matters
    columns: tuple[tuple[str, int], ...]
    stacks: tuple[int, ...]  # the columns that show each peg's disks
    peg_names: tuple[str, ...]

    def cells(self, text: str) -> list[Span]:
        return [cell.span(1) for cell in self.cell.finditer(text)]

    def clause(self, shape: str) -> Clause | None:
        head = self.head.match(shape)
        return _clause(self, head[0]) if head else None


def table_under(line: Line, peg_names: tuple[str, ...]) -> Table | None:
    """The table that this line would be the header of."""
    if not 1 < len(line.classes) < 200 or not re.search("[tr]|^[^n]*[,;|]", line.classes):
        return None
    mark = next((re.escape(mark) for mark in "|\t;," if mark in line.shape), None)
    text = rf'"[^"]*"(?= *(?:{mark}|$))|[^{mark}]*' if mark else r" *[^ ]+"
    cell = re.compile(rf"(?:^|{mark or ' '})({text})")
    names = [_heading(found[1]) for found in cell.finditer(line.shape)]
    columns = {name: names.index(name) for name in ("disk", "from", "to") if names.count(name) == 1}
    if (
        "to" not in columns
        or len(columns) < 2
        or (
            not mark
            and (names.count("") > 1 or "stack" in names or re.search("[<>]|rt|tr", line.classes))
        )
    ):
        return None
    head = re.compile(rf"(?>{text})(?>{mark or ' '}(?:{text})){{{max(columns.values())}}}")
    stacks = tuple(at for at, name in enumerate(names) if name == "stack")
    return Table(cell, head, tuple(columns.items()), stacks, peg_names)


def _heading(cell: str) -> str:
    line = line_of(cell)
    words = [line.text(at) for at, code in enumerate(line.classes) if code not in "kv"]
    if len(words) == 1 and words[0] != "a":
        role = 0 if words[0] in FROM else 2 if words[0] in TO else ROLES.get(words[0])
        if role in (0, 2):
            return "to" if role else "from"
    return next((name for name, said in _HEADINGS.items() if re.fullmatch(said, line.classes)), "")


@lru_cache(maxsize=1024)
def _clause(table: Table, head: str) -> Clause | None:
    cells, slots = table.cells(head), {}
    for name, column in table.columns:
        start, stop = cells[column]
        cell = line_of(head[start:stop], table.peg_names)
        value = _CELLS["disk" if name == "disk" else "peg"].fullmatch(cell.classes)
        if value:
            slots[name] = (
                start + cell.spans[value.start(1)][0],
                start + cell.spans[value.end(1) - 1][1],
            )
    if len(slots) < len(table.columns):
        is_damaged = slots.keys() - {"disk"} and not re.search("[A-Za-z]{5}", head)
        return Clause.of(styled(Kind.BROKEN), {"quote": (0, 80)}) if is_damaged else None
    return Clause.of(styled(Kind.MOVE, "table"), slots)
