"""A refusal, as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

from marshmallow import Schema, fields

from hanoi_service.errors import InputError, Malformed, TooLarge
from hanoi_service.questions import members


class ProblemSchema(Schema):
    type = members.text("Always `about:blank`: the status says what kind of problem it is.")
    title = members.text("The name of the status.")
    status = members.small("The HTTP status.")
    detail = members.text("What is wrong, and what to change.")
    errors = members.member(
        fields.Dict, "The same, by field.", fields.String(), fields.List(fields.String())
    )


def problem_document(status: int, detail: str, errors: dict[str, list[str]]) -> dict[str, Any]:
    title = HTTPStatus(status).phrase
    return {
        "type": "about:blank",
        "title": title,
        "status": status,
        "detail": detail,
        "errors": errors,
    }


def status_of(error: InputError) -> int:
    return 400 if isinstance(error, Malformed) else 413 if isinstance(error, TooLarge) else 422


def problem_of(error: InputError) -> dict[str, Any]:
    """A refused row of a batch is reported like this at every door."""
    return problem_document(status_of(error), error.detail, error.errors)
