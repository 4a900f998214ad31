"""A refusal, as an RFC 9457 problem document."""

from marshmallow import Schema, fields

from hanoi_service.schemas import members


class Problem(Schema):
    type = members.text("Always `about:blank`: the status says what kind of problem it is.")
    title = members.text("The name of the status.")
    status = members.small("The HTTP status.")
    detail = members.text("What is wrong, and what to change.")
    errors = members.member(
        fields.Dict, "The same, by field.", fields.String(), fields.List(fields.String())
    )
