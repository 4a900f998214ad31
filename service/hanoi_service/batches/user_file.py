"""A file of a batch, wherever it came from."""

from collections.abc import Callable
from typing import IO, NamedTuple

from hanoi_service.errors import InputError


class UserFile(NamedTuple):
    name: str  # empty for a request's body and for standard input
    open: Callable[[], IO[bytes]]
    size: int = 0  # where it is known before it is read
    is_own: bool = False  # the user named it, so it is not what someone else has handed in
    is_stream: bool = False  # it can be opened only once
    flaw: InputError | None = None  # why it cannot be graded

    def read(self, size: int) -> bytes:
        try:
            with self.open() as file:
                return file.read(size)
        except OSError as error:
            raise InputError(f"The file cannot be read: {error.strerror}.", "body") from None

    def refusal(self, error: InputError, cure: str = "") -> InputError:
        """The same error, with the file's name in front."""
        name = f"{self.name}: " if self.name else ""
        return type(error)(f"{name}{error.detail} {cure}".strip(), *error.errors)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that a system or a tool has added."""
    return name.startswith(".") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
