"""Writing a block of moves by joining pieces from tables, in a format or a user's notation."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from hanoi_service.core.puzzle import MAX_DISKS, RawMove
from hanoi_service.core.solution import unpack
from hanoi_service.writing.notation import Notation
from hanoi_service.writing.row_source import OBJECT_ENDS

# What a template may keep of the moves that it has written. Only many pegs have so many moves.
_FORMAT_BYTES = 2**21
_TEXT_BYTES = 2**17
_ENTRY_OVERHEAD = 100


class Template:
    """A notation and what ends its lines, ready for writing.

    Between its move numbers, a line has parts that depend on the move alone.
    """

    def __init__(self, notation: Notation, end: str, table_bytes: int = _FORMAT_BYTES) -> None:
        self.notation, self.end = notation, end
        texts = (notation.template + end).split("{move}")
        self.numbers = len(texts) - 1
        parts = [notation._replace(template=text) for text in texts]
        peg = _longest(notation.peg_names)
        disk = _longest(notation.disk_names) + 1 if notation.disk_names else MAX_DISKS
        widest = RawMove(disk, peg, peg)
        self._width = sum(len(part.line(0, widest).encode()) for part in parts)
        most = table_bytes // (self._width + _ENTRY_OVERHEAD * len(parts))
        self._parts = [_PieceTable(part, most) if part.slots else part.template for part in parts]

    def width(self, last_number: int) -> int:
        """No line up to that move has more bytes than this."""
        return self._width + self.numbers * digits(last_number)

    def write(
        self, block: Sequence[int], number: int, mark: str = "", ends: Sequence[str] = ()
    ) -> str:
        """The lines from move `number` on, with `mark` before each number and `ends` after each."""
        parts = [part if isinstance(part, str) else part.texts(block) for part in self._parts]
        tails = [parts.pop(), ends] if ends else [parts.pop()]
        if not parts:
            return _interleave(tails, len(block))
        # Move numbers in the same thousand share all but their last three digits.
        pieces = []
        thousand, low = divmod(number, 1000)
        done = 0
        while lines := min(1000 - low, len(block) - done):
            cut, lead = slice(done, done + lines), f"{mark}{thousand or ''}"
            last_three = _below_1000(3 if thousand else 0)[low : low + lines]
            columns: list[Sequence[str]] = []
            for head in parts:
                columns += [head + lead] if isinstance(head, str) else [head[cut], lead]
                columns.append(last_three)
            columns += [tail if isinstance(tail, str) else tail[cut] for tail in tails]
            pieces.append(_interleave(columns, lines))
            thousand, low, done = thousand + 1, 0, done + lines
        return "".join(pieces)


class _PieceTable:
    """Keeps the text of the moves that it has met."""

    def __init__(self, notation: Notation, most: int) -> None:
        self._notation, self._most = notation, most
        self._table: dict[int, str] = {}

    def texts(self, block: Sequence[int]) -> tuple[str, ...]:
        look_up, table = itemgetter(*block), self._table
        try:
            found = look_up(table)
        except KeyError:
            if len(table) > self._most:
                table = self._table = {}  # not cleared, since another thread may be reading it
            line = self._notation.line
            table |= {move: line(0, unpack(move)) for move in set(block).difference(table)}
            found = look_up(table)
        return found if len(block) > 1 else (found,)


def _longest(names: Sequence[str]) -> int:
    """The index of the name with the most bytes."""
    sizes = [len(name.encode()) for name in names]
    return sizes.index(max(sizes))


def _interleave(columns: Sequence[Sequence[str]], lines: int) -> str:
    """Lines from their columns. A column that is one string is the same on every line."""
    if len(columns) == 1:
        return "".join(columns[0])
    cells = [column if isinstance(column, str) else "" for column in columns] * lines
    for index, column in enumerate(columns):
        if not isinstance(column, str):
            cells[index :: len(columns)] = column
    return "".join(cells)


@cache
def _below_1000(width: int) -> list[str]:
    return [str(number).zfill(width) for number in range(1000)]


def digits(number: int) -> int:
    """At least the number of decimal digits, without writing them out."""
    return number.bit_length() * 31 // 100 + 1


_OBJECT = Notation('{"move":"{move}","disk":{disk},"from":"{from}","to":"{to}"')

FORMATS = {
    **{format: Template(_OBJECT, end) for format, end in OBJECT_ENDS.items()},
    "csv": Template(Notation("{move},{disk},{from},{to}"), "\r\n"),
}


@lru_cache(maxsize=32)
def text_template(notation: Notation) -> Template:
    return Template(notation, "\n", _TEXT_BYTES)


def header(format: str, *more_columns: str) -> bytes:
    """What comes before the first move. Only CSV has anything."""
    if format != "csv":
        return b""
    return (",".join(("move", "disk", "from", "to", *more_columns)) + FORMATS[format].end).encode()
