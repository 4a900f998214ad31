"""How one move is written in each format."""

from collections.abc import Sequence
from operator import itemgetter

from hanoi_service.core.puzzle import MAX_DISKS, MAX_PEGS
from hanoi_service.core.solution import pack, unpack
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.rows import OBJECT_ENDS

_MAX_TAILS = 10_000


class Template:
    """A line is `head`, the move number, and a tail that depends on the move alone.

    A `head` of None means that lines have no number.
    """

    def __init__(self, head: str | None, fields: str, end: str) -> None:
        self.head, self.fields, self.end = head, fields, end
        self._tails: dict[int, str] = {}
        self._width = len(head or "") + len(self._tail(pack(MAX_DISKS, MAX_PEGS - 1, MAX_PEGS - 1)))

    def width(self, last_number: int) -> int:
        """No line up to that move is longer than this."""
        return self._width + (0 if self.head is None else digits(last_number))

    def tails(self, block: Sequence[int]) -> tuple[str, ...]:
        try:
            return itemgetter(*block)(self._tails) if len(block) > 1 else (self._tails[block[0]],)
        except KeyError:
            if len(self._tails) > _MAX_TAILS:
                self._tails.clear()
            self._tails |= {move: self._tail(move) for move in set(block).difference(self._tails)}
            return self.tails(block)

    def _tail(self, packed: int) -> str:
        disk, source, target = unpack(packed)
        pegs = {"source": PEGS[source], "source0": source, "source1": source + 1}
        pegs |= {"target": PEGS[target], "target0": target, "target1": target + 1}
        return self.fields.format(disk=disk, **pegs) + self.end


def digits(number: int) -> int:
    """At least the number of decimal digits, without writing them out."""
    return number.bit_length() * 31 // 100 + 1


_OBJECT = '{"move":"', '","disk":{disk},"from":"{source}","to":"{target}"'

FORMATS = {
    **{form: Template(*_OBJECT, end) for form, end in OBJECT_ENDS.items()},
    "csv": Template("", ",{disk},{source},{target}", "\r\n"),
}
NOTATIONS = {
    "sentence": Template("", ". Move disk {disk} from {source} to {target}", "\n"),
    "arrow": Template("", ": {source1} -> {target1}", "\n"),
    "pair": Template(None, "{source1} {target1}", "\n"),
    "triple": Template(None, "[{disk},{source0},{target0}]", "\n"),
}


def header(form: str, *more_columns: str) -> bytes:
    """What comes before the first move. Only CSV has anything."""
    if form != "csv":
        return b""
    return (",".join(("move", "disk", "from", "to", *more_columns)) + FORMATS[form].end).encode()
