"""The API's routes. A view joins a request to an operation, and its result to a response."""

from functools import partial

from flask import Blueprint, Response, request

from hanoi_service import operations
from hanoi_service.operations.listing import Listing
from hanoi_service.operations.operation import Operation, Result, as_dict
from hanoi_service.schemas.loading import Arguments
from hanoi_service.web.arguments import from_query, from_request, this_request
from hanoi_service.web.batches import Batch
from hanoi_service.web.caching import UNCACHED, caching_headers, is_unchanged
from hanoi_service.web.responses import Headers, json_response
from hanoi_service.web.sending import send
from hanoi_service.web.submissions import submission
from hanoi_service.web.worker import Worker


def api(worker: Worker) -> Blueprint:
    routes = Blueprint("api", __name__)
    for question in operations.QUESTIONS:
        view = partial(_answer, worker, question)
        routes.add_url_rule(f"/{question.name}", question.name, view, methods=["GET", "POST"])
    routes.add_url_rule("/verify", "verify", partial(_verify, worker), methods=["POST"])
    routes.add_url_rule("/grade", "grade", partial(_grade, worker), methods=["POST"])
    return routes


def _answer(worker: Worker, question: Operation[Result]) -> Response:
    asked = this_request()
    arguments = from_request(asked, question)
    headers = caching_headers(asked, question, arguments)
    if is_unchanged(asked, headers):
        return Response(status=304, headers=headers)
    return _respond(worker, question(arguments, worker.solver), arguments, headers)


def _verify(worker: Worker) -> Response:
    verify = operations.verify.verify
    with submission(request, worker, from_query(request, verify)) as answer:
        verdict = answer.explained(verify(answer.arguments, worker.solver))
    return json_response(verdict.to_dict(), UNCACHED)


def _grade(worker: Worker) -> Response:
    grade, batch = operations.grade.grade, Batch(worker)
    return batch.results(grade(batch.receive(from_query(request, grade)), worker.solver))


def _respond(worker: Worker, result: Result, arguments: Arguments, headers: Headers) -> Response:
    if isinstance(result, Listing):
        return send(worker, result, arguments, headers)
    return json_response(as_dict(result), headers)
