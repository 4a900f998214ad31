"""The API's routes. A view joins a request to an operation, and its result to a response."""

from functools import partial

from flask import Blueprint, Response, request

from hanoi_service.batches.grade import grade
from hanoi_service.batches.inspect import inspect
from hanoi_service.catalog import QUESTIONS
from hanoi_service.grading.verify import verify
from hanoi_service.pictures.asking import PictureFile
from hanoi_service.pictures.picture import MEDIA_TYPES
from hanoi_service.questions.listing import Listing
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import Operation, Output, as_dict
from hanoi_service.web.arguments import from_query, from_request, this_request
from hanoi_service.web.etags import UNCACHED, caching_headers, is_unchanged
from hanoi_service.web.grade_request import Batch
from hanoi_service.web.limits import Limits
from hanoi_service.web.responses import Headers, json_response
from hanoi_service.web.sending import send
from hanoi_service.web.verify_request import submission


def api(limits: Limits) -> Blueprint:
    routes = Blueprint("api", __name__)
    for question in QUESTIONS:
        view = partial(_ask, limits, question)
        routes.add_url_rule(f"/{question.name}", question.name, view, methods=["GET", "POST"])
    routes.add_url_rule("/verify", "verify", partial(_verify, limits), methods=["POST"])
    routes.add_url_rule("/grade", "grade", partial(_grade, limits), methods=["POST"])
    routes.add_url_rule("/inspect", "inspect", partial(_inspect, limits), methods=["POST"])
    return routes


def _ask(limits: Limits, question: Operation[Output]) -> Response:
    asked = this_request()
    arguments = from_request(asked, question)
    headers = caching_headers(asked, question, arguments)
    if is_unchanged(asked, headers):
        return Response(status=304, headers=headers)
    return _respond(limits, question(arguments, limits.solver), arguments, headers)


def _verify(limits: Limits) -> Response:
    with submission(request, limits, from_query(request, verify)) as answer:
        verdict = answer.explained(verify(answer.arguments, limits.solver))
    return json_response(verdict.to_dict(), UNCACHED)


def _grade(limits: Limits) -> Response:
    batch = Batch(limits)
    return batch.results(grade(batch.receive(from_query(request, grade)), limits.solver))


def _inspect(limits: Limits) -> Response:
    files = Batch(limits).inspected(from_query(request, inspect))
    return json_response(inspect({"files": files}, limits.solver), UNCACHED)


def _respond(limits: Limits, result: Output, arguments: Arguments, headers: Headers) -> Response:
    if isinstance(result, Listing):
        return send(limits, result, arguments, headers)
    if isinstance(result, PictureFile):
        return _picture(result, headers)
    return json_response(as_dict(result), headers)


def _picture(file: PictureFile, headers: Headers) -> Response:
    """It is sent whole, since a browser shows a cut picture as if nothing were missing."""
    name = {"Content-Disposition": f'inline; filename="{file.stem}.{file.format}"'}
    return Response(file.to_bytes(), headers=headers | name, content_type=MEDIA_TYPES[file.format])
