"""Rows under a header that names their columns."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi_service.reading.rows import BROKEN, MOVE, Clause, Span, clause, style
from hanoi_service.reading.vocabulary import FROM, ROLES, TO
from hanoi_service.reading.words import Line, line_of

_HEADINGS = {"disk": r"v?dw?[vk]?", "from": r"v?k?fk?", "to": r"v?k?tk?", "stack": r"k?[nasm]k?"}
_PEG, _DISK = r"k?([nasm])k?(?:[(#/].*)?", r"d?(n|o?[zm]|[aw])d?(?:\(.*)?"


class Table(NamedTuple):
    mark: str
    headings: tuple[str, ...]

    def cells(self, text: str) -> list[Span]:
        mark = re.escape(self.mark)
        cell = rf'(?:^|{mark})("[^"]*"(?= *(?:{mark}|$))|[^{mark}]*)' if mark else r"(\S+)"
        return [found.span(1) for found in re.finditer(cell, text)]


def table_under(line: Line) -> Table | None:
    """The table that this line would be the header of."""
    if len(line.classes) > 200 or not re.search("[tr]|^[^n]*[,;|]", line.classes):
        return None
    if re.search(r"\([^()]*,", line.classes):  # a function's parameters
        return None
    mark = next((mark for mark in "|\t;," if mark in line.shape), "")
    names = [_heading(line.shape[slice(*cell)]) for cell in Table(mark, ()).cells(line.shape)]
    is_prose = names.count("") > 1 or "stack" in names or re.search("[<>]|rt|tr", line.classes)
    is_other = (is_prose and not mark) or ("from", "stack") in pairwise(filter(None, names))
    tells_moves = names.count("to") == 1 and ("from" in names or "disk" in names)
    return Table(mark, tuple(names)) if tells_moves and not is_other else None


@lru_cache(maxsize=256)
def _heading(cell: str) -> str:
    line = line_of(cell[:40])
    word = " ".join(line.text(at) for at, code in enumerate(line.classes) if code not in "kv")
    if word != "a" and (word in FROM | TO or ROLES.get(word) in (0, 2)):
        return "from" if word in FROM or ROLES.get(word) == 0 else "to"
    return next((name for name, said in _HEADINGS.items() if re.fullmatch(said, line.classes)), "")


def row_of(table: Table, shape: str, peg_names: tuple[str, ...]) -> Clause | None:
    """A line with only some of a move's cells is a broken row. One with none is not a row."""
    slots: dict[str, Span] = {}
    wanted = {"disk", "from", "to"}.intersection(table.headings)
    cells = table.cells(shape)
    # A data frame prints an index, which has no heading.
    has_index = len(cells) == len(table.headings) + 1 and re.fullmatch(r"\d+( +\w+)* +\w", shape)
    for name, (start, stop) in zip(table.headings, cells[bool(has_index) :], strict=False):
        if name in wanted - slots.keys():
            _, classes, spans, *_ = _cell(shape[start:stop][:99], peg_names)
            if value := re.fullmatch(_DISK if name == "disk" else _PEG, classes):
                slots[name] = start + spans[value.start(1)][0], start + spans[value.end(1) - 1][1]
    if slots.keys() == wanted:
        return clause(style(MOVE, "table"), slots)
    is_row = slots.keys() - {"disk"} and not re.search("[A-Za-z]{5}", shape[:12])
    return clause(style(BROKEN), {"quote": (0, 80)}) if is_row else None


_cell = lru_cache(maxsize=256)(line_of)
