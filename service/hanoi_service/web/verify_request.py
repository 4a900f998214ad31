"""Receiving an answer to grade: as a JSON request, as the body itself, or in a form."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple, TextIO
from urllib.parse import parse_qsl

from flask import Request

from hanoi_service.errors import InputError, Malformed, TooLarge
from hanoi_service.grading.question import VerifyInput, VerifyQuestion, with_body
from hanoi_service.grading.verdict import UNREAD, Verdict
from hanoi_service.grading.verify import TOO_LARGE
from hanoi_service.questions.json_text import json_object
from hanoi_service.questions.loading import (
    Arguments,
    gathered,
    load,
    looks_misspelt,
    pairs_in,
    parameters,
)
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.questions.puzzle_builder import names_puzzle
from hanoi_service.reading.scope import MAX_TEXT, decoded
from hanoi_service.web.bodies import (
    JSON_TOO_LARGE,
    MAX_JSON_BYTES,
    receive,
    spool,
)
from hanoi_service.web.limits import Limits
from hanoi_service.web.multipart import MAX_FRAMING_BYTES, copy_upload
from hanoi_service.yielding import give_way

MAX_FILE_BYTES = MAX_TEXT
LARGE_BYTES = MAX_JSON_BYTES  # from here on, an answer needs an upload slot

_NAMES = {"puzzle", *parameters(VerifyInput)}
_HEAD = 4096
_FORM = re.compile(rf"(?>(?:(?:{'|'.join(_NAMES)})=[^&\n]*+(?:&|$)){{1,20}})")
_PAGE_PUZZLE = re.compile(r'"puzzle"\s{0,9}:\s{0,9}\{[^{}]{0,3000}\}')


class Submission(NamedTuple):
    answer: Any
    question: VerifyQuestion
    may_have_lost_lines: bool

    def explained(self, verdict: Verdict) -> Verdict:
        """`curl -d @file` joins a file's lines, which only the web door can know."""
        error = verdict.error
        if self.may_have_lost_lines and error and error.reason in (*UNREAD, "unknown-peg"):
            cure = "If curl -d took out its line breaks, use --data-binary."
            return verdict._replace(error=error._replace(detail=f"{error.detail} {cure}"))
        return verdict


@contextmanager
def submission(request: Request, limits: Limits, arguments: Arguments) -> Iterator[Submission]:
    """Holds the answer's file, and its slot or place in the queue, while it is graded."""
    with ExitStack() as held:
        file = held.enter_context(spool())
        arguments = _receive_into(file, request, limits, arguments, held)
        size = file.tell()
        held.enter_context(limits.grading(size))
        file.seek(0)
        is_form = request.mimetype == "application/x-www-form-urlencoded"
        yield _interpret(arguments, decoded(file), size, is_form)


def _receive_into(
    file: IO[bytes], request: Request, limits: Limits, arguments: Arguments, held: ExitStack
) -> Arguments:
    is_upload = request.mimetype == "multipart/form-data"
    limit = MAX_FILE_BYTES + is_upload * MAX_FRAMING_BYTES
    pieces = _within_cap(limits, held, receive(request, limit, TOO_LARGE))
    if not is_upload:
        for piece in pieces:
            file.write(piece)
        return arguments
    fields = copy_upload(pieces, file)
    if file.tell() > MAX_FILE_BYTES:
        raise TooLarge(TOO_LARGE, "body")
    return gathered(arguments.items(), fields)


def _within_cap(limits: Limits, held: ExitStack, pieces: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for piece in pieces:
        if size <= LARGE_BYTES < size + len(piece):
            held.enter_context(limits.uploads)
        size += len(piece)
        yield piece


def _interpret(arguments: Arguments, text: TextIO, size: int, is_form: bool) -> Submission:
    """The body is the answer itself, unless it is a request that holds one."""
    head = text.read(_HEAD)
    is_object = head.lstrip().startswith("{")
    if is_object and size > MAX_JSON_BYTES:
        arguments = _with_saved_puzzle(arguments, head, text)
    elif is_object:
        arguments = _with_request(arguments, head + text.read())
    elif is_form and size <= MAX_JSON_BYTES and _FORM.match(head) and "moves=" in head:
        if _FORM.fullmatch(form := head + text.read()):
            arguments = with_body(arguments, gathered(parse_qsl(form)), is_form=True)
    elif "moves" in arguments and head.strip():
        raise InputError("Both the query and the body hold moves. Give one.", "moves")
    text.seek(0)
    may_have_lost_lines = is_form and "moves" not in arguments and "\n" not in head
    question: VerifyQuestion = load(VerifyInput, arguments)
    return Submission(
        text if question.moves is None else question.moves, question, may_have_lost_lines
    )


def _with_request(arguments: Arguments, body: str) -> Arguments:
    """Where the query names the puzzle, an object without `moves` is an answer, even if broken."""
    try:
        members = json_object(body)
    except Malformed:
        if names_puzzle(arguments):
            return arguments
        raise
    if "moves" not in map(str.lower, members):
        if names_puzzle(arguments):
            return arguments
        raise InputError("Add moves: a list of moves, or a text that holds them.", "moves")
    others = (name for name in members if name.lower() not in _NAMES)
    misspelt = {name for name in islice(others, 100) if looks_misspelt(PuzzleInput, name)}
    kept = {name: members[name] for name in members if name.lower() in _NAMES or name in misspelt}
    return with_body(arguments, gathered(pairs_in(kept)))


def _with_saved_puzzle(arguments: Arguments, head: str, text: TextIO) -> Arguments:
    """/moves can write a page above the limit for JSON. It is read as a file, with its puzzle."""
    tail = ""
    while more := text.read(2**16):
        tail = (tail + more)[-3 * _HEAD :]
        give_way()
    ends = head + tail
    if '"per_page"' in ends and (puzzle := _PAGE_PUZZLE.search(ends)):
        return with_body(arguments, gathered(pairs_in(json_object(f"{{{puzzle[0]}}}"))))
    if '"moves"' in head or not names_puzzle(arguments):
        cure = "Put the puzzle in the query, and send only the moves, as the body."
        raise TooLarge(f"{JSON_TOO_LARGE} {cure}", "body")
    return arguments
