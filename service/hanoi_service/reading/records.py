"""Moves whose parts have names: JSON objects, and the rows of a table under its header."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from hanoi_service.core.grading import ANY_DISK
from hanoi_service.reading.entries import Entry, Kind, Notation, remembered
from hanoi_service.reading.grammar import chain
from hanoi_service.reading.words import PEG_WORDS, words

_NAMES = {
    "source": "from source src start origin",
    "target": "to target destination dest dst end",
    "disk": "disk disc ring",
    "other": "move step n no pos why phase rule binary gray",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_FRILLS = re.compile(rf"[^a-z]|{PEG_WORDS}|(?<=.)(?:id|number|num|no|size|moved|index)\b")
_MEMBER = re.compile(
    r"""["']?\b([A-Za-z][\w ]{0,20}+)["']?\s{0,9}+[:=]\s{0,9}+"""
    r"""("[^"]*+"|'[^']*+'|\[[^\[\]]*+\]|[^\s,;}]*+)"""
)
_MENTIONS_SOURCE = re.compile(_NAMES["source"].replace(" ", "|"), re.IGNORECASE)
_HAS_VALUE = re.compile(r"""\{|[a-z][0-9]|:$|(?:^|[,;|\s])["'#\[(]?[0-9]+["'.:\])]?(?:$|[,;|\s])""")
_COMMENT = re.compile(r"\s(?:#|//).*")
_VALUE = re.compile(r"[pnN]")


def read_object(text: str, pegs: int) -> Entry | None:
    """`{"disk":1,"from":"A","to":"C"}`, with any quotes or none. None if it names no peg."""
    named = _MEMBER.findall(text)
    members = [(_role(name), value) for name, value in named]
    cells = {role: value for role, value in members if role != "other"}
    if not cells.keys() & {"source", "target"}:
        values = (value for name, value in named if _name(name) in ("move", "action"))
        inner = (chain(words(value[:100], pegs)) for value in values)
        return next((found.moves[0] for found in inner if found.is_whole), None)
    repeats = len(cells) < sum(role != "other" for role, _ in members)
    return (not repeats and _move(cells, Notation.OBJECT, pegs)) or Entry(Kind.BROKEN)


class Table(NamedTuple):
    delimiter: str
    roles: tuple[str, ...]

    @staticmethod
    @remembered
    def headed_by(line: str) -> "Table | None":
        if len(line) > 300 or _HAS_VALUE.search(line) or not _MENTIONS_SOURCE.search(line):
            return None
        for delimiter in ",;\t| ":
            cells = _cells(line, delimiter)
            known = True
            if delimiter == " ":  # spaces also divide prose, and names such as "From Peg"
                cells = cells[:1] + [c for c in cells[1:] if _name(c) not in ("", "no")]
                known = all(_name(cell) in ("", *_ROLES) for cell in cells)
            roles = tuple(map(_role, cells))
            if known and roles.count("source") == roles.count("target") == 1:
                return Table(delimiter, roles)
        return None

    def row(self, line: str, pegs: int) -> Entry | None:
        """None if the line is no row at all, such as a title or a total."""
        cells = _cells(_COMMENT.sub("", line), self.delimiter)
        if self.delimiter == " " and len(cells) == len(self.roles) + 1:
            del cells[0]  # the index of a printed data frame
        named = dict(zip(self.roles, cells, strict=False))
        if not any(cells[len(self.roles) :]) and (move := _move(named, Notation.TABLE, pegs)):
            return move
        filled = [words(cell[:40], pegs).shape for cell in cells[:9] if cell]
        names_pegs = all(named.get(role, "").strip("-–—") for role in ("source", "target"))
        is_row = (
            len(filled) > 1
            and _VALUE.fullmatch(filled[0])
            and (names_pegs or _VALUE.fullmatch(filled[1]))
        )
        return Entry(Kind.BROKEN) if is_row else None


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.strip("\r")
    if delimiter == " ":
        return line.split()
    cells: Iterable[str] = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), ())
    return [cell.strip() for cell in cells]


def _name(cell: str) -> str:
    return _FRILLS.sub("", cell.lower())


def _role(cell: str) -> str:
    return "other" if any(map(str.isdigit, cell)) else _ROLES.get(_name(cell), "other")


def _move(cells: dict[str, str], notation: Notation, pegs: int) -> Entry | None:
    def value(role: str, shapes: tuple[str, ...]) -> int | None:
        # Behind a comma, a minus is a sign.
        shape, values = words("," + cells.get(role, "")[:40], pegs)
        return values[-1] if shape[1:] in shapes else None

    source, target = value("source", ("p", "n", "N")), value("target", ("p", "n", "N"))
    unnamed = cells.get("disk", "") in ("", "null", "None")
    disk = ANY_DISK if unnamed else value("disk", ("n", "N", "Dn", "DN"))
    if source is None or target is None or disk is None:
        return None
    return Entry(Kind.MOVE, notation, disk=disk, source=source, target=target)
