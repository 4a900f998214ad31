"""A file of a batch, wherever it came from: what kind it is, and finding those in a folder."""

import io
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from hanoi_service.errors import InputError
from hanoi_service.grading.documents import DOCUMENT, PACKED, PDF, document_in
from hanoi_service.reading.scope import decoded

START_BYTES = 1024  # enough to tell a file's kind
# In a path: a ./ that says nothing, or all from a name that a system or a tool has added.
HIDDEN = re.compile(
    r"""(?isx) (?<![^/])
    (?: \./ | (?: \. (?!\./) | (?: __macosx | thumbs\.db | desktop\.ini ) (?![^/]) ) .* )"""
)

# Each kind of file that is no answer is known by what is said of it.
SOURCE = "This is a program's source. Hand in what it prints, as a plain text file."
WEB_PAGE = "This is a web page. Hand in the moves as a plain text file."
_NOTEBOOK = "This is a notebook. Hand in what it prints, as a plain text file."
_ARCHIVE = "This is an archive inside a zip or a folder. Hand in the moves as a plain text file."
_BINARY = "This is a binary file, not text. Hand in the moves as a plain text file."
_SUFFIXES = {
    PDF: "pdf",
    DOCUMENT: "doc docx odt rtf pages xls xlsx ods numbers ppt pptx odp",
    WEB_PAGE: "html htm xhtml mht mhtml",
    _NOTEBOOK: "ipynb rmd qmd nb mlx",
    _ARCHIVE: "zip jar tar gz tgz bz2 xz zst 7z rar",
    _BINARY: "class pyc exe dll o so png jpg jpeg gif heic webp mp4 mov",
    SOURCE: "py pyw java kt scala groovy c h cc cpp cxx hpp cs fs vb go rs swift dart zig js mjs "
    "cjs jsx ts tsx css php rb pl lua r m jl hs ml ex exs erl lisp scm rkt clj pas f90 asm s sql "
    "sh bash bat cmd ps1",
}
_KINDS = {f".{suffix}": kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
# A program's output may hold a stray control character, but not at its start or two in a row.
_CONTROLS = re.compile(r"(?s).{0,3}[\0-\6\x0e-\x1a]|.*[\0-\6\x0e-\x1a]{2}")
_MARKUP = re.compile(r"(?i)\s*<(?:!doctype html|html)")


class UserFile(NamedTuple):
    name: str  # empty for a request's body and for standard input. A folder's ends with a slash.
    open: Callable[[], IO[bytes]] = io.BytesIO
    size: int = 0  # for a progress bar, where it is known
    is_own: bool = False  # the user named it, so it is not what someone else has handed in
    is_stream: bool = False  # it can be opened only once
    is_inner: bool = False  # it lies in a folder, so it is not unpacked
    kind: str | None = None  # None for plain text
    flaw: InputError | None = None  # why it cannot be opened

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()  # noqa: PTH122  (a Path is slow to make)

    @property
    def is_folder(self) -> bool:
        return self.name.endswith("/")

    def read(self, size: int) -> bytes:
        try:
            with self.open() as file:
                return file.read(size)
        except OSError as error:
            raise InputError(f"The file cannot be read: {error.strerror}.", "body") from None

    def beginning(self, start: bytes) -> "UserFile":
        """The file with its kind, by its extension or else by how it starts."""
        kind = _KINDS.get(self.suffix) or kind_of(decoded(io.BytesIO(start)).read())
        is_packed = kind in (DOCUMENT, PACKED, _ARCHIVE)
        return self._replace(kind=kind, flaw=InputError(str(kind), "body") if is_packed else None)

    def refusal(self, error: InputError, cure: str = "") -> InputError:
        """The same error, with the file's name in front."""
        name = f"{self.name}: " if self.name else ""
        return type(error)(f"{name}{error.detail} {cure}".strip(), *error.errors)


def kind_of(text: str) -> str | None:
    if _MARKUP.match(text):
        return WEB_PAGE
    return document_in(text) or (_BINARY if _CONTROLS.match(text, 0, START_BYTES) else None)


def files_at(name: str, prefix: str = "") -> list[UserFile]:
    """A file, or all in a folder. Those are called by their paths in it, as a zip's are."""
    if os.path.isdir(name):  # noqa: PTH112  (a Path raises for a name that cannot be one)
        return list(_entries(Path(name), prefix))
    is_pipe = os.path.exists(name) and not os.path.isfile(name)  # noqa: PTH110, PTH113
    return [_on_disk(name, name)._replace(is_own=True, is_stream=is_pipe)]


def _entries(folder: Path, prefix: str) -> Iterator[UserFile]:
    """What cannot be listed or found is among them too, so that no student goes missing."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield _on_disk(f"{prefix}*", folder)
        return
    yield UserFile(prefix or "/")
    for entry in entries:
        if HIDDEN.match(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _entries(Path(entry), f"{prefix}{entry.name}/")
        elif not Path(entry).is_fifo():  # a pipe would wait for ever
            yield _on_disk(prefix + entry.name, entry.path)._replace(is_inner=True)


def _on_disk(name: str, path: str | Path) -> UserFile:
    size = os.path.getsize(path) if os.path.exists(path) else 0  # noqa: PTH110, PTH202
    return UserFile(name, lambda: Path(path).open("rb"), size)
