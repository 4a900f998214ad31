"""Taking the answers out of a multipart form, as it arrives."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from flask import request
from werkzeug.datastructures import Headers
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio import multipart

from hanoi_service.errors import InputError, Malformed
from hanoi_service.yielding import give_way

MAX_FRAMING_BYTES = 128 * 1024  # of all that is not an answer

_MAX_FIELDS, _MAX_FIELD_BYTES, _MAX_FILE_NAME = 30, 4096, 300


class Upload(NamedTuple):
    name: str
    file: IO[bytes]
    start: int
    stop: int
    is_file: bool = True  # rather than the text of a `moves` field

    @property
    def size(self) -> int:
        return self.stop - self.start

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_FileRange(self.file, self.start, self.stop))


class Form:
    """Its files, and its `moves` fields, are written one after another to one file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.fields: list[tuple[str, str]] = []  # the others, once all uploads are read

    def uploads(self, pieces: Iterable[bytes]) -> Iterator[Upload]:
        """A browser also sends a file input in which no file was chosen. That is no upload."""
        name, start, value, is_file = "", 0, None, False
        for event in _events(pieces):
            if isinstance(event, multipart.File):
                name, start, value, is_file = event.filename, self._file.tell(), None, True
            elif isinstance(event, multipart.Field):
                name, start, is_file = event.name or "", self._file.tell(), False
                value = None if name == "moves" else bytearray()
            elif value is None:
                self._file.write(event.data)
                if not event.more_data and (name or self._file.tell() > start):
                    yield Upload(name, self._file, start, self._file.tell(), is_file)
            else:
                value += event.data
                if not event.more_data:
                    self.fields.append((name, value.decode(errors="replace")))
            if len(name) > _MAX_FILE_NAME:
                raise InputError(
                    f"A name in a form is at most {_MAX_FILE_NAME} characters.", "body"
                )
            if len(self.fields) > _MAX_FIELDS or len(value or "") > _MAX_FIELD_BYTES:
                raise InputError("Send an answer as a file, or in the field moves.", "moves")


def answers_among(uploads: list[Upload]) -> list[Upload]:
    """Beside a file, an empty `moves` is a text box that was not used."""
    has_file = any(upload.is_file for upload in uploads)
    return [upload for upload in uploads if upload.is_file or upload.size or not has_file]


def copy_upload(pieces: Iterable[bytes], file: IO[bytes]) -> list[tuple[str, str]]:
    """Write the form's one answer to `file`, and return its other fields."""
    form = Form(file)
    if len(answers_among(list(islice(form.uploads(pieces), 3)))) != 1:
        raise InputError("The form must hold one answer. For many, use /grade.", "moves")
    return form.fields


def _events(pieces: Iterable[bytes]) -> Iterator[multipart.Data | multipart.Field | multipart.File]:
    """Flask's own form parser would neither give way nor notice a chunked body's limit."""
    boundary = request.mimetype_params.get("boundary", "")
    decoder = _Decoder(boundary.encode(), MAX_FRAMING_BYTES)
    try:
        for piece in chain(pieces, [None]):
            decoder.receive_data(piece)
            while not isinstance(
                event := decoder.next_event(), multipart.NeedData | multipart.Epilogue
            ):
                if isinstance(event, multipart.Data | multipart.Field | multipart.File):
                    yield event
    except (ValueError, LookupError, RequestEntityTooLarge):
        detail = "The form is malformed. Upload the answer with curl -F file=@answer.txt."
        raise Malformed(detail, "body") from None


class _Decoder(multipart.MultipartDecoder):
    def _parse_headers(self, data: bytes | bytearray) -> Headers:
        """Werkzeug would refuse the whole form for one file name that is not UTF-8."""
        return super()._parse_headers(data.decode(errors="replace").encode())


class _FileRange(io.RawIOBase):
    """A range of a file, as a file of its own."""

    def __init__(self, file: IO[bytes], start: int, stop: int) -> None:
        self._file, self._start, self._at, self._stop = file, start, start, stop

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origins = {io.SEEK_SET: self._start, io.SEEK_CUR: self._at, io.SEEK_END: self._stop}
        self._at = min(max(origins[whence] + offset, self._start), self._stop)
        return self._at - self._start

    def readinto(self, buffer: Any) -> int:
        give_way()
        self._file.seek(self._at)
        data = self._file.read(min(len(buffer), self._stop - self._at, 2**20))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)
