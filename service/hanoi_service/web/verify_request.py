"""What a request to /verify or /step asks. The body is read in a grader."""

import io
import re
from functools import partial
from itertools import islice
from typing import Any, TextIO
from urllib.parse import parse_qsl

from flask import Response, request

from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, Malformed, TooLarge
from hanoi_service.graders import Body
from hanoi_service.grading.question import VerifyInput, VerifyQuestion, with_body
from hanoi_service.grading.verdict import UNREAD, Verdict
from hanoi_service.grading.verify import TOO_LARGE, grade_answer
from hanoi_service.playing.step import Step, play_step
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
from hanoi_service.web.arguments import query_pairs
from hanoi_service.web.bodies import (
    JSON_TOO_LARGE,
    MAX_FRAMING_BYTES,
    MAX_JSON_BYTES,
    Spool,
    form_boundary,
    json_in,
    receive,
    uploads_in,
)
from hanoi_service.web.in_grader import graded_response
from hanoi_service.web.responses import Headers

MAX_FILE_BYTES = MAX_TEXT

_SHORT_ACTION, _SHORT_STEP_BYTES = 100, 1024
_NAMES = {"puzzle", *parameters(VerifyInput)}
_HEAD = 4096
_FORM = re.compile(rf"(?>(?:(?:{'|'.join(_NAMES)})=[^&\n]*+(?:&|$)){{1,20}})")
_PAGE_PUZZLE = re.compile(r'"puzzle"\s{0,9}:\s{0,9}\{[^{}]{0,3000}\}')


def verify_response() -> Response:
    boundary, is_form = form_boundary(), request.mimetype == "application/x-www-form-urlencoded"
    work = partial(_verdict, gathered(query_pairs(request.environ)), boundary, is_form)
    with receive(MAX_FILE_BYTES + MAX_FRAMING_BYTES * (boundary is not None), TOO_LARGE) as body:
        return graded_response(work, body)


def step_response(body: Spool, headers: Headers) -> Response:
    return graded_response(partial(_step, query_pairs(request.environ)), body, headers)


def short_step(body: Spool) -> Any:
    """The question, if its action is short enough to read here. The player asks for each move."""
    if body.size > _SHORT_STEP_BYTES:
        return None
    question = _step_question(query_pairs(request.environ), body.pieces())
    action = question.given.get("action", "")
    size = len(action) if isinstance(action, str) else body.size
    return question if size <= _SHORT_ACTION else None


def _step_question(query: list[tuple[str, str]], body: Body) -> Any:
    return play_step.load(gathered(query, pairs_in(json_in(body))))


# The rest runs in a grader.


def _step(query: list[tuple[str, str]], body: Body, solver: Solver) -> Step:
    return play_step(_step_question(query, body), solver)


def _verdict(
    query: Arguments, boundary: str | None, is_form: bool, body: Body, solver: Solver
) -> Verdict:
    not_one = InputError("The form must hold one answer. For many, use /grade.", "moves")
    uploads, fields = uploads_in(body, boundary, 2, not_one)
    if len(uploads) != 1:
        raise not_one
    ((_, content),) = uploads
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge(TOO_LARGE, "body")
    text = decoded(io.BytesIO(content))
    head = text.read(_HEAD)
    arguments = _with_own(gathered(query.items(), fields), head, text, len(content), is_form)
    question: VerifyQuestion = load(VerifyInput, arguments)
    text.seek(0)
    verdict = grade_answer(text if question.moves is None else question.moves, question, solver)
    # `curl -d @file` joins a file's lines, which only the web door can know.
    may_have_lost_lines = is_form and "moves" not in arguments and "\n" not in head
    if (
        may_have_lost_lines
        and (error := verdict.error)
        and error.reason in (*UNREAD, "unknown-peg")
    ):
        cure = "If curl -d took out its line breaks, use --data-binary."
        return verdict._replace(error=error._replace(detail=f"{error.detail} {cure}"))
    return verdict


def _with_own(arguments: Arguments, head: str, text: TextIO, size: int, is_form: bool) -> Arguments:
    """The body is the answer itself, unless it is a request that holds one, and parameters."""
    if head.lstrip().startswith("{"):
        if size > MAX_JSON_BYTES:
            return _with_saved_puzzle(arguments, head, text)
        return _with_request(arguments, head + text.read())
    if is_form and size <= MAX_JSON_BYTES and _FORM.match(head) and "moves=" in head:
        if _FORM.fullmatch(form := head + text.read()):
            return with_body(arguments, gathered(parse_qsl(form)), is_form=True)
    elif "moves" in arguments and head.strip():
        raise InputError("Both the query and the body hold moves. Give one.", "moves")
    return arguments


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
    ends = head + tail
    if '"per_page"' in ends and (puzzle := _PAGE_PUZZLE.search(ends)):
        return with_body(arguments, gathered(pairs_in(json_object(f"{{{puzzle[0]}}}"))))
    if '"moves"' in head or not names_puzzle(arguments):
        cure = "Put the puzzle in the query, and send only the moves, as the body."
        raise TooLarge(f"{JSON_TOO_LARGE} {cure}", "body")
    return arguments
