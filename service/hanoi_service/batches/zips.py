"""The files of a zip, which are unpacked only as they are read, and never to disk."""

import io
import re
import weakref
import zipfile
import zlib
from functools import partial

from hanoi_service.batches.user_file import HIDDEN, START_BYTES, UserFile
from hanoi_service.errors import InputError, TooLarge, shorten
from hanoi_service.grading.documents import DOCUMENT

MAX_FILES = 100_000
MAX_BYTES = 256 * 2**20
STARTS = (b"PK\3\4", b"PK\5\6")  # the second has no files

_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml", "Index/Document.iwa"}
_ENCRYPTED, _UTF8_NAME = 1, 2**11  # flags
_PIECE = 2**20
# In the code pages of East Asia, a character's second byte may be that of a backslash.
_SURE_BACKSLASH = re.compile(r"(?<![^\0-\x7f])\\")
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


class Unpacker:
    """Holds a batch's zips to the limits together. They stay open for as long as it lives."""

    has_garbled_names = False
    _entries = _bytes = 0

    def entries_of(self, file: UserFile, prefix: str) -> list[UserFile]:
        """The files and folders of a zip, or else the file itself. Each has its kind."""
        if file.is_stream or file.is_folder:
            return [file]
        try:
            start = file.read(START_BYTES)
            if start.startswith(STARTS) and not file.is_inner:
                return self._unzipped(file, prefix)
            return [file.beginning(start)]
        except TooLarge as error:
            raise file.refusal(error) from None
        except InputError as error:
            return [file._replace(flaw=error)]
        except _DAMAGE as error:
            cause = shorten(str(error), 100) or "it ends too soon"
            detail = (
                f"The zip is damaged, or misstates its files' sizes: {cause}. Download it again. "
                "With curl, use --data-binary. If it is a workbook, save it as CSV."
            )
            return [file._replace(flaw=InputError(detail, "body"))]

    def _unzipped(self, file: UserFile, prefix: str) -> list[UserFile]:
        source = file.open()
        weakref.finalize(self, source.close)
        archive = zipfile.ZipFile(source)
        entries = archive.infolist()
        self._entries += len(entries)
        self._bytes += sum(entry.file_size for entry in entries)
        if self._entries > MAX_FILES or self._bytes > MAX_BYTES:
            raise TooLarge(_TOO_LARGE, "body")
        if _OFFICE_MEMBERS.intersection(archive.namelist()):
            raise InputError(DOCUMENT, "body")
        # Entries that overlap could make the same bytes be read any number of times.
        if sum(entry.compress_size for entry in entries) > source.seek(0, io.SEEK_END):
            raise InputError("The zip is damaged: its files overlap. Zip them again.", "body")
        # Of a hidden file only its folder is left, which may be a student's.
        return [
            _file_of(archive, entry, prefix + HIDDEN.sub("", self._path_of(entry)) or "/")
            for entry in entries
        ]

    def _path_of(self, entry: zipfile.ZipInfo) -> str:
        """macOS writes UTF-8 without the flag that says so, and Windows may write backslashes.

        Any other name stays in code page 437, which has a character of its own for each byte.
        """
        path = entry.orig_filename
        if not entry.flag_bits & _UTF8_NAME:
            try:
                path = path.encode("cp437").decode()
            except UnicodeError:
                self.has_garbled_names = True
                return _SURE_BACKSLASH.sub("/", path)
        return path.replace("\\", "/")


def _file_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> UserFile:
    """Reads the file through: zipfile stops at the size that is stated, and a false one fails."""
    if name.endswith("/"):
        return UserFile(name)
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("The zip is encrypted. Zip its files again, with no password.", "body")
    # zipfile unpacks the other methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        detail = "The zip has an unusual compression method. Zip its files again, with Deflate."
        raise InputError(detail, "body")
    with archive.open(entry) as file:
        start = file.read(START_BYTES)
        while file.read(_PIECE):
            pass
    return UserFile(name, partial(archive.open, entry), entry.file_size).beginning(start)
