"""Taking the answer out of a multipart form, as it arrives."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio import multipart

from hanoi_service.errors import InputError, Malformed

MAX_FRAMING_BYTES = 128 * 1024  # of all that is not the answer

_MAX_PARTS = 20


def copy_upload(boundary: str, pieces: Iterable[bytes], file: IO[bytes]) -> list[tuple[str, str]]:
    """Write the form's one file, or its `moves` field, to `file`, and return its other fields."""
    fields: list[tuple[str, io.BytesIO]] = []
    sink, answers = file, 0
    for event in _form_events(boundary, pieces):
        if isinstance(event, multipart.Data):
            sink.write(event.data)
            if sink is not file and sink.tell() > MAX_FRAMING_BYTES // _MAX_PARTS:
                raise InputError("Send the answer as a file, or in the field moves.", "moves")
        elif isinstance(event, multipart.File) or event.name == "moves":
            sink, answers = file, answers + 1
        else:
            fields.append((event.name or "", sink := io.BytesIO()))
    if answers != 1:
        raise InputError(f"The form holds {answers} files. Upload one answer.", "moves")
    return [(name, value.getvalue().decode(errors="replace")) for name, value in fields]


def _form_events(
    boundary: str, pieces: Iterable[bytes]
) -> Iterator[multipart.Data | multipart.Field | multipart.File]:
    """Flask's own form parser would neither give way nor notice a chunked body's limit."""
    decoder = multipart.MultipartDecoder(boundary.encode(), MAX_FRAMING_BYTES, max_parts=_MAX_PARTS)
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
