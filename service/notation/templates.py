"""How one move is written in each format."""

from service.hanoi.solution import unpack
from service.notation.names import PEGS

_MAX_TAILS = 10_000


class Template(dict[int, str]):
    """A line is `head`, the move number, and a tail that depends on the move alone.

    The template maps packed moves to their tails, and fills itself on demand. A `head` of None
    means that lines have no number.
    """

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, head: str | None, fields: str, end: str) -> None:
        self.head, self.fields, self.end = head, fields, end
        self._width = len(head or "") + len(self[1000 << 10])

    def width(self, last_number: int) -> int:
        """No line up to that move is longer than this."""
        return self._width + (0 if self.head is None else digits(last_number))

    def __missing__(self, packed: int) -> str:
        if len(self) >= _MAX_TAILS:
            self.clear()
        disk, source, target = unpack(packed)
        pegs = {"source": PEGS[source], "source0": source, "source1": source + 1}
        pegs |= {"target": PEGS[target], "target0": target, "target1": target + 1}
        tail = self[packed] = self.fields.format(disk=disk, **pegs) + self.end
        return tail


def digits(number: int) -> int:
    """At least the number of decimal digits, without writing them out."""
    return number.bit_length() * 31 // 100 + 1


_OBJECT = '{"move":"', '","disk":{disk},"from":"{source}","to":"{target}"'

FORMATS = {
    "json": Template(*_OBJECT, "},"),
    "ndjson": Template(*_OBJECT, "}\n"),
    "csv": Template("", ",{disk},{source},{target}", "\r\n"),
}
NOTATIONS = {
    "sentence": Template("", ". Move disk {disk} from {source} to {target}", "\n"),
    "arrow": Template("", ": {source1} -> {target1}", "\n"),
    "pair": Template(None, "{source1} {target1}", "\n"),
    "triple": Template(None, "[{disk},{source0},{target0}]", "\n"),
}
CSV_COLUMNS = ("move", "disk", "from", "to")
