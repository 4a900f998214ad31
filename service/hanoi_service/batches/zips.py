"""The files of a zip, which are unpacked only as they are read, and never to disk."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import IO, Any

from hanoi_service.batches.user_file import UserFile, is_hidden
from hanoi_service.errors import InputError, TooLarge, shorten
from hanoi_service.yielding import give_way, reserve

MAX_FILES = 100_000
MAX_BYTES = 256 * 2**20
MAX_DIRECTORY_BYTES = 32 * 2**20

_ZIP = (b"PK\3\4", b"PK\5\6")  # the second has no files
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also any workbook with a password
_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml", "Index/Document.iwa"}
_ENCRYPTED, _UTF8_NAME = 1, 2**11  # flags
_PIECE = 64 * 1024
_KEPT_BYTES = 4 * 2**20  # while a batch unpacks to no more, its short files are unpacked only once
# What zipfile raises for a damaged zip.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)
_TOO_LARGE = (
    f"A batch's zips hold at most {MAX_FILES:,} files and folders, and 256 MiB unpacked. "
    "Unpack it, and give the folder to hanoi grade."
)
_WORKBOOK = "This is a workbook or a document. Save a table as CSV, and an answer as text."
_NESTED = "This is a zip inside a zip. Unpack it, and zip its files with the others."


class Unpacker(ExitStack):
    """Keeps a batch's zips open, and holds them to the limits together.

    `admit` is called for each entry as it is listed, with the bytes that it unpacks to.
    """

    def __init__(self, admit: Callable[[int], None]) -> None:
        super().__init__()
        self._admit, self._entries, self._bytes = admit, 0, 0

    def files_of(self, file: UserFile, prefix: str) -> list[UserFile]:
        """The files in a zip, or else the file itself. What cannot be graded has a `flaw`."""
        if file.is_stream:
            return [file]
        try:
            start = file.read(len(_OLD_OFFICE))
            if is_zip(start):
                return self._unzipped(file, prefix)
        except TooLarge as error:
            raise file.refusal(error) from None
        except InputError as error:
            return [file._replace(flaw=error)]
        return [file._replace(flaw=_flaw_of(file.name, start))]

    def _unzipped(self, file: UserFile, prefix: str) -> list[UserFile]:
        source = self.enter_context(_Source(file.open()))
        with _damage_refused():
            archive = self.enter_context(_CountedZip(source, self._count))
        entries = archive.infolist()
        if any(entry.filename in _OFFICE_MEMBERS for entry in entries):
            raise InputError(_WORKBOOK, "body")
        # Entries that overlap could make the same bytes be read any number of times.
        if sum(entry.compress_size for entry in entries) > source.seek(0, io.SEEK_END):
            raise InputError("The zip is damaged: its files overlap. Zip them again.", "body")
        if keeps := self._bytes <= _KEPT_BYTES:
            reserve(sum(entry.file_size for entry in entries if entry.file_size <= _PIECE))
        files = []
        for entry in entries:
            parts = [part for part in _path_of(entry).split("/") if part != "."]
            if parts and parts[-1] and not any(part != ".." and is_hidden(part) for part in parts):
                files.append(_file_of(archive, entry, prefix + "/".join(parts), keeps))
        return files

    def _count(self, entry: zipfile.ZipInfo) -> None:
        self._entries += 1
        self._bytes += entry.file_size
        if self._entries > MAX_FILES or self._bytes > MAX_BYTES:
            raise TooLarge(_TOO_LARGE, "body")
        self._admit(entry.file_size)
        give_way()


def is_zip(start: bytes) -> bool:
    return start.startswith(_ZIP)


def _file_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, keeps: bool) -> UserFile:
    start = _checked_start(archive, entry)
    opener: Callable[[], IO[bytes]] = partial(_opened, archive, entry)
    if keeps and len(start) == entry.file_size:
        opener = partial(io.BytesIO, start)
    return UserFile(name, opener, entry.file_size, flaw=_flaw_of(name, start))


def _checked_start(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Reads the file through: zipfile stops at the size that is stated, and a false one fails."""
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("The zip is encrypted. Zip its files again, with no password.", "body")
    # zipfile unpacks the other methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        detail = "The zip has an unusual compression method. Zip its files again, with Deflate."
        raise InputError(detail, "body")
    with _damage_refused(), archive.open(entry) as file:
        start = file.read(_PIECE)
        give_way()
        while file.read(_PIECE):
            give_way()
    return start


def _flaw_of(name: str, start: bytes) -> InputError | None:
    if is_zip(start) and name.lower().endswith(".zip"):
        return InputError(_NESTED, "body")
    if is_zip(start) or start.startswith(_OLD_OFFICE):
        return InputError(_WORKBOOK, "body")
    return None


def _path_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so, and Windows with backslashes."""
    path = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return path.replace("\\", "/")


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    return io.BufferedReader(_InPieces(archive.open(entry)))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        cause = shorten(str(error), 100) or "it ends too soon"
        raise InputError(
            f"The zip is damaged, or misstates its files' sizes: {cause}. Download it again. With "
            "curl, use --data-binary. If it is a workbook, save it as CSV.",
            "body",
        ) from None


class _CountedZip(zipfile.ZipFile):
    """zipfile lists all entries at once. This tells of each, so that too many can be refused."""

    def __init__(self, file: IO[bytes], count: Callable[[zipfile.ZipInfo], None]) -> None:
        self._entries = _Entries(count)
        super().__init__(file)

    @property
    def filelist(self) -> list[zipfile.ZipInfo]:
        return self._entries

    @filelist.setter
    def filelist(self, empty: list[zipfile.ZipInfo]) -> None:
        self._entries.clear()


class _Entries(list[zipfile.ZipInfo]):
    def __init__(self, count: Callable[[zipfile.ZipInfo], None]) -> None:
        self._count = count

    def append(self, entry: zipfile.ZipInfo) -> None:
        self._count(entry)
        super().append(entry)


class _Source(io.BufferedReader):
    """zipfile reads the list of entries in one piece, however long it claims to be."""

    def __init__(self, file: Any) -> None:
        super().__init__(file)

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MAX_DIRECTORY_BYTES:
            raise TooLarge(_TOO_LARGE, "body")
        return super().read(size)


class _InPieces(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        give_way()
        data = self._file.read(min(len(buffer), _PIECE))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._file.close()
        super().close()
