"""/grade."""

from typing import Any

from marshmallow import Schema, ValidationError, fields

from hanoi_service.schemas import members
from hanoi_service.schemas.fields import OneOf, Parameter, SomeOf
from hanoi_service.schemas.problem import ProblemSchema
from hanoi_service.schemas.verify import OUTCOMES, VerdictSchema, VerifyInput

_MAX_NAME = 200


class FieldName(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "minLength": 1, "maxLength": _MAX_NAME})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str) or not 0 < len(value.strip()) <= _MAX_NAME:
            raise ValidationError("Must be the name of a field of the rows, such as completion.")
        return value.strip()


class GradeInput(VerifyInput):
    class Meta:
        exclude = ("moves",)

    answer_field = FieldName("The field of a row that holds its answer. Default: `moves`.")
    group_by = FieldName("A field of the rows, such as `disks`: the summary is split by it too.")
    include = SomeOf(
        "`moves` adds the valid moves as they were read, and `input` the row itself.",
        ("moves", "input"),
    )
    format = OneOf(
        "Default: what `Accept` asks for, or else `json`. Only `json` has the summary.",
        ("json", "ndjson", "csv"),
    )


class _Graded(Schema):
    row = members.small("The row's number, from 1.")
    id = members.member(fields.Raw, "The row's `id`, or the file's name.", null=True)
    input = members.member(fields.Raw, "With `include=input`, the row.", optional=True, null=True)


class ResultSchema(_Graded, VerdictSchema):
    pass


class RefusedRowSchema(_Graded):
    problem = members.one(ProblemSchema, "Why the row could not be graded.")


Outcomes = Schema.from_dict({name: members.small("Rows.") for name in OUTCOMES}, name="Outcomes")


class TallySchema(Schema):
    rows = members.small("How many rows there are.")
    outcomes = members.one(Outcomes, "How many have each outcome.")
    problems = members.small("How many could not be graded.")
    mean_score = members.member(
        fields.Float, "`unread` counts as 0; problems and null scores are left out.", null=True
    )


class GradeSummarySchema(TallySchema):
    groups = members.member(
        fields.Dict,
        "With `group_by`, the same for each value. Rows that lack the field have the empty name.",
        fields.String(),
        fields.Nested(TallySchema),
        optional=True,
    )


class GradesSchema(Schema):
    results = members.member(
        fields.List,
        "One for each row, in the order sent.",
        fields.Raw(
            metadata={
                "oneOf": [
                    {"$ref": f"#/components/schemas/{name}"} for name in ("Result", "RefusedRow")
                ]
            }
        ),
    )
    summary = members.one(GradeSummarySchema, "The results, counted.")
