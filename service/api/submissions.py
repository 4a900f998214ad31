"""Receiving an answer to grade: as a JSON request, as the body itself, or as a form upload."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple, TextIO
from urllib.parse import parse_qsl

from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio import multipart

from service.api.arguments import Arguments, load, merge, parameters, with_body
from service.api.ask import Ask
from service.api.bodies import JSON_TOO_LARGE, MAX_JSON_BYTES, json_object, receive
from service.api.problems import Problem
from service.api.questions import VerifyQuestion
from service.notation.reading.source import decoded

MAX_FILE_BYTES = 64 * 2**20
LARGE_BYTES = MAX_JSON_BYTES  # from here on, an answer needs an upload slot

_IN_MEMORY_BYTES = 128 * 1024
_MAX_PARTS = 20
_TOO_LARGE = "An answer is at most 64 MiB. Write it in a shorter notation, such as 1 3."
_PAGE_KEYS = {"count", "page", "per_page", "pages", "links", "proven_shortest", "plan"}
# The first member tells a request from a file of moves that are objects, such as NDJSON.
_FIRST_KEY = re.compile(r'\s*\{\s*(?:\}\s*$|"([^"]*)")')
_REQUEST_KEY = re.compile(r'"(?:moves|puzzle|disks|goal|pegs)"\s*:', re.IGNORECASE)
_PEG_KEY = re.compile(r'"(?:from|source|src|move)\w*"\s*:', re.IGNORECASE)
_SAVED_PAGE = re.compile(r'\s*(\{\s*"puzzle"\s*:\s*\{[^{}]*\})\s*,\s*"count"')
_FORM = re.compile(r"(?:\w+=[\w%+.~*-]*&)*moves=[\w%+.~*-]*(?:&\w+=[\w%+.~*-]*)*")


class Submission(NamedTuple):
    arguments: Arguments
    moves: TextIO | list[Any]


@contextmanager
def submission(ask: Ask) -> Iterator[Submission]:
    """Holds the answer's file, and its slot or place in the queue, while it is graded."""
    with ExitStack() as held:
        file = held.enter_context(SpooledTemporaryFile(_IN_MEMORY_BYTES))
        pieces = _within_cap(ask, held, receive(ask.request, MAX_FILE_BYTES, _TOO_LARGE))
        arguments = ask.arguments
        if ask.request.mimetype == "multipart/form-data":
            arguments = merge(arguments, load(VerifyQuestion, _copy_upload(ask, pieces, file)))
        else:
            for piece in pieces:
                file.write(piece)
        size = file.tell()
        if _IN_MEMORY_BYTES < size <= LARGE_BYTES:
            held.enter_context(ask.worker.grading_queue)
        file.seek(0)
        yield _interpret(arguments, decoded(file), size)


def _within_cap(ask: Ask, held: ExitStack, pieces: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for piece in pieces:
        if size <= LARGE_BYTES < size + len(piece):
            held.enter_context(ask.worker.uploads)
        size += len(piece)
        yield piece


def _copy_upload(ask: Ask, pieces: Iterable[bytes], file: IO[bytes]) -> list[tuple[str, str]]:
    """Write the form's one file, or its `moves` field, to `file`, and return its other fields."""
    fields: list[tuple[str, io.BytesIO]] = []
    sink, answers = file, 0
    for event in _form_events(ask.request.mimetype_params.get("boundary", ""), pieces):
        if isinstance(event, multipart.Data):
            sink.write(event.data)
            if sink is not file and sink.tell() > _IN_MEMORY_BYTES // _MAX_PARTS:
                raise Problem("Send the answer as a file, or in the field moves.", "moves")
        elif isinstance(event, multipart.File) or event.name == "moves":
            sink, answers = file, answers + 1
        else:
            fields.append((event.name or "", sink := io.BytesIO()))
    if answers != 1:
        raise Problem(f"The form holds {answers} files. Upload one answer.", "moves")
    return [(name, value.getvalue().decode(errors="replace")) for name, value in fields]


def _form_events(
    boundary: str, pieces: Iterable[bytes]
) -> Iterator[multipart.Data | multipart.Field | multipart.File]:
    """Flask's own form parser would neither give way nor notice a chunked body's limit."""
    decoder = multipart.MultipartDecoder(boundary.encode(), _IN_MEMORY_BYTES, max_parts=_MAX_PARTS)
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
        raise Problem(detail, "body", status=400) from None


def _interpret(arguments: Arguments, text: TextIO, size: int) -> Submission:
    head = text.read(4096)
    text.seek(0)
    if size <= MAX_JSON_BYTES and head[:1].isalpha() and "=" in head[:12]:
        if _FORM.fullmatch(form := text.read()):
            arguments = merge(arguments, load(VerifyQuestion, parse_qsl(form)))
        text.seek(0)
    elif _is_json_request(head):
        if size <= MAX_JSON_BYTES:
            arguments = _with_request(arguments, json_object(text.read()))
        elif page := _SAVED_PAGE.match(head):
            return Submission(_with_request(arguments, json_object(page[1] + "}")), text)
        else:
            cure = "Put the puzzle in the query, and send only the moves, as the body."
            raise Problem(f"{JSON_TOO_LARGE} {cure}", "body", status=413)
        if "moves" not in arguments:
            raise Problem("Add moves: a list of moves, or a text that holds them.", "moves")
    elif "moves" in arguments and head.strip():
        raise Problem("Both the query and the body hold moves. Give one.", "moves")
    moves = arguments.get("moves", text)
    return Submission(
        arguments, io.StringIO(moves, newline=None) if isinstance(moves, str) else moves
    )


def _is_json_request(head: str) -> bool:
    if not _FIRST_KEY.match(head):
        return False
    first_object = head.partition("}")[0]
    return bool(_REQUEST_KEY.search(first_object)) or not _PEG_KEY.search(first_object)


def _with_request(arguments: Arguments, body: dict[str, Any]) -> Arguments:
    """Beside a nested puzzle, as on a saved page, unknown keys cannot be misspelt parts of it."""
    known = {"puzzle", *parameters(VerifyQuestion)}
    given = {name.lower() for name in body}
    ignored = (given if "puzzle" in given else _PAGE_KEYS) - known
    members = {name: value for name, value in body.items() if name.lower() not in ignored}
    return with_body(VerifyQuestion, arguments, members)
