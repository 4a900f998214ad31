"""What a row of a batch can be."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.batches.user_file import UserFile
from hanoi_service.errors import InputError

END_CHARACTERS = 16 * 1024  # how much is kept of each end of a row that is too long


class LongRow(NamedTuple):
    """A row past the limit, with the fields that stand before and after its long part."""

    fields: dict[str, Any]
    limit: int


# Fields; or JSON text, left for whichever core grades it to parse; or an answer too large to
# hold until its turn; or why it cannot be read.
Content: TypeAlias = Mapping[Any, Any] | str | UserFile | LongRow | InputError


class BatchRow(NamedTuple):
    content: Content
    file: str = ""
    shared: Mapping[str, Any] | None = None  # fields that its file gives to all its rows

    @property
    def size(self) -> int:
        """How much text a row from a file has taken."""
        if isinstance(self.content, str):
            return len(self.content)
        if isinstance(self.content, UserFile):
            return self.content.size
        if isinstance(self.content, LongRow):
            return self.content.limit
        if isinstance(self.content, InputError):
            return 0
        return sum(map(len, self.content.values()))


class Clipped(str):
    """A row's text without its middle. Its quotes still pair up as they did."""


class RowText:
    """Collects a row's pieces, but of a row past the limit only the two ends."""

    def __init__(self, limit: int) -> None:
        self._limit, self._size, self._held = limit, 0, 0
        self._pieces: list[str] = []

    def add(self, piece: str) -> None:
        self._pieces.append(piece)
        self._size += len(piece)
        self._held += len(piece)
        if self._held > self._limit + END_CHARACTERS:
            self._pieces, self._held = [_clipped("".join(self._pieces))], 0

    def take(self) -> str:
        text, is_long = "".join(self._pieces), self._size > self._limit
        self._pieces, self._size, self._held = [], 0, 0
        return Clipped(_clipped(text)) if is_long else text


def _clipped(text: str) -> str:
    if len(text) <= 2 * END_CHARACTERS:
        return text
    lone_quote = '"' * (text.count('"', END_CHARACTERS, -END_CHARACTERS) % 2)
    return text[:END_CHARACTERS] + lone_quote + text[-END_CHARACTERS:]
