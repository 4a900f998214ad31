"""The API's routes. A view joins a request to an operation, and its result to a response."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from hanoi_service.batches.grade import grade_batch
from hanoi_service.batches.inspect import inspect_files
from hanoi_service.catalog import GRADINGS, HOMES, operation_named
from hanoi_service.grading.verify import grade_answer
from hanoi_service.pictures.picture import MEDIA_TYPES
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import gathered
from hanoi_service.questions.operation import Operation, PictureFile, result_json
from hanoi_service.questions.puzzle import PuzzleQuestion
from hanoi_service.web.arguments import from_request, query_of, this_request
from hanoi_service.web.etags import UNCACHED, caching_headers, is_unchanged
from hanoi_service.web.grade_request import Batch
from hanoi_service.web.limits import Limits
from hanoi_service.web.responses import Headers, json_response
from hanoi_service.web.sending import send
from hanoi_service.web.verify_request import submission
from hanoi_service.yielding import give_way

_FEW_DISKS = 100


def api(limits: Limits) -> Blueprint:
    routes = Blueprint("api", __name__)
    for name in HOMES.keys() - GRADINGS:
        view = partial(_ask, limits, operation_named(name))
        routes.add_url_rule(f"/{name}", name, view, methods=["GET", "POST"])
    routes.add_url_rule("/verify", "verify", partial(_verify, limits), methods=["POST"])
    routes.add_url_rule("/grade", "grade", partial(_grade, limits), methods=["POST"])
    routes.add_url_rule("/inspect", "inspect", partial(_inspect, limits), methods=["POST"])
    return routes


def _ask(limits: Limits, operation: Operation[..., Any]) -> Response:
    asked = this_request()
    question = from_request(asked, operation)
    headers = caching_headers(asked, operation, question)
    if is_unchanged(asked, headers):
        return Response(status=304, headers=headers)
    if isinstance(question, PuzzleQuestion) and question.puzzle.disks > _FEW_DISKS:
        give_way()  # so that a crowded server can queue or refuse it before the work
    result = operation(question, limits.solver)
    if isinstance(result, Listing):
        return send(limits, result, question, headers)
    if isinstance(result, PictureFile):
        return _picture(result, headers)
    return json_response(result_json(result), headers)


def _verify(limits: Limits) -> Response:
    with submission(request, limits, gathered(query_of(request))) as sent:
        verdict = sent.explained(grade_answer(sent.answer, sent.question, limits.solver))
    return json_response(result_json(verdict), UNCACHED)


def _grade(limits: Limits) -> Response:
    batch = Batch(limits)
    return batch.results(grade_batch(batch.question(), limits.solver))


def _inspect(limits: Limits) -> Response:
    return json_response(result_json(inspect_files(Batch(limits).inspected())), UNCACHED)


def _picture(file: PictureFile, headers: Headers) -> Response:
    """It is sent whole, since a browser shows a cut picture as if nothing were missing."""
    name = {"Content-Disposition": f'inline; filename="{file.stem}.{file.format}"'}
    return Response(file.content, headers=headers | name, content_type=MEDIA_TYPES[file.format])
