"""The API's routes. Each names its operation, whose file holds its Marshmallow schema too."""

from typing import Any

from flask import Blueprint, Response, request

from hanoi_service.datasets.dataset import PuzzlesQuestion
from hanoi_service.datasets.puzzles import list_puzzles
from hanoi_service.pictures.picture import MEDIA_TYPES as PICTURE_TYPES
from hanoi_service.playing.step import play_step
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import Question
from hanoi_service.questions.operation import PICTURE_FORMATS, Operation, PictureFile, result_json
from hanoi_service.questions.puzzle import PuzzleQuestion
from hanoi_service.recursion.calls import list_calls, list_steps
from hanoi_service.solving.count import count_moves
from hanoi_service.solving.hints import find_hint
from hanoi_service.solving.moves import list_moves
from hanoi_service.solving.positions import PositionQuestion, find_in_solution, find_position
from hanoi_service.solving.solve import summarise
from hanoi_service.web.arguments import question_for
from hanoi_service.web.bodies import receive, refuse_body
from hanoi_service.web.caching import caching_headers, is_unchanged
from hanoi_service.web.grade_request import grade_response, inspect_response
from hanoi_service.web.limits import hold_slots, limits
from hanoi_service.web.sending import send_listing, whole
from hanoi_service.web.verify_request import short_step, step_response, verify_response
from hanoi_service.yielding import give_way

GET_OR_POST = ("GET", "POST")
_FEW_DISKS = 100
_PICTURE_SLOTS = 8
_PUZZLES_A_SLOT, _DISKS_A_SLOT = 4000, 100

api = Blueprint("api", __name__)


@api.route("/count", methods=GET_OR_POST)
def count() -> Response:
    return answer(count_moves)


@api.route("/solve", methods=GET_OR_POST)
def solve() -> Response:
    return answer(summarise)


@api.route("/moves", methods=GET_OR_POST)
def moves() -> Response:
    return answer(list_moves)


@api.route("/position", methods=GET_OR_POST)
def position() -> Response:
    return answer(find_position)


@api.route("/locate", methods=GET_OR_POST)
def locate() -> Response:
    return answer(find_in_solution)


@api.route("/hint", methods=GET_OR_POST)
def hint() -> Response:
    return answer(find_hint)


@api.route("/calls", methods=GET_OR_POST)
def calls() -> Response:
    return answer(list_calls)


@api.route("/trace", methods=GET_OR_POST)
def trace() -> Response:
    return answer(list_steps)


@api.route("/puzzles", methods=GET_OR_POST)
def puzzles() -> Response:
    return answer(list_puzzles)


@api.route("/step", methods=GET_OR_POST)
def step() -> Response:
    if request.method != "POST":
        refuse_body(request)
    with receive() as body:
        if question := short_step(body):
            return answer(play_step, question)
        headers = caching_headers(play_step, Question(given={}), request.environ)
        if is_unchanged(headers, request.environ):
            return Response(status=304, headers=headers)
        return step_response(body, headers)


@api.post("/verify")
def verify() -> Response:
    return verify_response()


@api.post("/grade")
def grade() -> Response:
    return grade_response()


@api.post("/inspect")
def inspect() -> Response:
    return inspect_response()


def answer(operation: Operation[..., Any], question: Any = None) -> Response:
    """Loads the request's question through the operation's schema, and sends its result."""
    environ = request.environ
    question = question or question_for(operation, environ)
    headers = caching_headers(operation, question, environ)
    if is_unchanged(headers, environ):
        return Response(status=304, headers=headers)
    if not _is_quick(question):
        hold_slots(_slots_to_make(question))
        give_way()  # so that in a crowd it queues, or is refused, before any of its work
    result = operation(question, limits().solver)
    if isinstance(result, Listing):
        return send_listing(result, question, headers, environ)
    if isinstance(result, PictureFile):  # whole, since a browser does not show that one is cut
        name = {"Content-Disposition": f'inline; filename="{result.stem}.{result.format}"'}
        return whole(result.content, headers | name, PICTURE_TYPES[result.format])
    return whole(result_json(result), headers)


def _is_quick(question: Question) -> bool:
    is_small = isinstance(question, PuzzleQuestion) and question.puzzle.disks <= _FEW_DISKS
    return is_small and question.format == "json" and not question.include


def _slots_to_make(question: Question) -> int:
    """Only pictures and large datasets keep more than a stream does."""
    if isinstance(question, PuzzlesQuestion):
        puzzles, disks = question.size * len(question.kinds), question.kinds[-1].disks
        return puzzles // _PUZZLES_A_SLOT + disks // _DISKS_A_SLOT
    is_one_svg = question.format == "svg" and isinstance(question, PositionQuestion)
    return _PICTURE_SLOTS if question.format in PICTURE_FORMATS and not is_one_svg else 0
