"""Finding moves in the rows under a header that names their columns."""

import re
from typing import NamedTuple

from hanoi_service.reading.entries import Entry, Said
from hanoi_service.reading.finders import described
from hanoi_service.reading.words import DISK, DISK_WORD, PEG, PEG_WORD, verbose

_HEADING = verbose(
    rf"""(?i: (?P<source> from | source | src ) | (?P<target> to | target | dest | destination )
        | (?P<disk> {DISK_WORD} | size ) )
    (?i: [ _]? (?: {PEG_WORD} | id | moved | number | size | \# ) )?"""
)
_PEG_CELL = verbose(rf"{PEG} (?: \s? [(\#] .* )?")
_DISK_CELL = verbose(rf"(?: (?P<bare> \d+ | [A-Za-z] | middle ) (?:\.0)? | {DISK} ) (?: \s .* )?")


class Table(NamedTuple):
    mark: str
    headings: tuple[str, ...]  # "disk", "source", "target", or empty for any other


def table_under(line: str) -> Table | None:
    """The table that this line would be the header of."""
    if not re.search(r"(?i)\b(?:to|target|dest)", line) or re.search(r"\w\(|\{", line):  # or code
        return None
    mark = next((mark for mark in "|\t;," if mark in line), " ")
    cells = _cells(line, mark)
    headings = tuple(_heading(cell) for cell in cells)
    is_sentence = mark == " " and "" in headings[1:]
    tells_moves = headings.count("target") == 1 and ("source" in headings or "disk" in headings)
    has_values = any(cell.isdecimal() for cell in cells)
    return Table(mark, headings) if tells_moves and not is_sentence and not has_values else None


def row_of(table: Table, line: str) -> tuple[Entry, ...]:
    cells = _cells(line, table.mark)
    if table.mark == " " and len(cells) == len(table.headings) + 1:  # a data frame's index
        del cells[0]
    values, others = {}, []
    for heading, cell in zip(table.headings, cells, strict=False):
        if not heading:
            others.append(cell)
        elif value := (_DISK_CELL if heading == "disk" else _PEG_CELL).fullmatch(cell):
            values[heading] = next(filter(None, value.groups()))
    if values.keys() != set(table.headings) - {""}:
        return ()
    said = Said(values.get("disk", ""), values.get("source", ""), values["target"])
    if said.disk:
        return (Entry(said, "table"),)
    # Another column may still name the disk in words.
    return (Entry(described(said, "table", " ".join(others)).said, "table"),)


def _cells(line: str, mark: str) -> list[str]:
    if mark == " ":
        return line.split()
    escaped = re.escape(mark)
    cells = re.findall(rf'(?:^|{escaped}) *("[^"]*"|[^{escaped}]*)', line)
    return [cell.strip(' "') for cell in cells]


def _heading(cell: str) -> str:
    heading = _HEADING.fullmatch(cell)
    return (heading and heading.lastgroup) or ""
