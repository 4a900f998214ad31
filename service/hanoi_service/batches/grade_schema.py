"""/grade."""

import csv
from contextlib import suppress
from typing import Any

from marshmallow import Schema, ValidationError, fields

from hanoi_service.grading.verify_schema import OUTCOMES, VerdictSchema, VerifyInput
from hanoi_service.questions import members
from hanoi_service.questions.fields import OneOf, Parameter, SomeOf
from hanoi_service.questions.loading import parameters
from hanoi_service.questions.problem import ProblemSchema

_MAX_NAME = 200


class FieldName(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "minLength": 1, "maxLength": _MAX_NAME})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str) or not 0 < len(value.strip()) <= _MAX_NAME:
            raise ValidationError("Must be the name of a field of the rows, such as completion.")
        return value.strip()


class FieldNames(Parameter):
    """With commas between them, as in a line of CSV, or as a list."""

    def __init__(self, description: str, most: int) -> None:
        self._most, self._one = most, FieldName(description)
        names = {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": most}
        super().__init__(description, {"oneOf": [{"type": "string", "minLength": 1}, names]})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            with suppress(csv.Error):
                value = next(csv.reader([value], skipinitialspace=True))
        if not isinstance(value, list) or not 0 < len(value) <= self._most:
            raise ValidationError(f"Must be 1 to {self._most} fields, such as model,disks.")
        names = tuple(map(self._one._deserialize, value))
        if len(set(map(str.lower, names))) < len(names):
            raise ValidationError("Name each field once.")
        return names


def _of_a_verdict() -> tuple[str, ...]:
    include = parameters(VerifyInput)["include"]
    return tuple(include.metadata["items"]["enum"])


class GradeInput(VerifyInput):
    class Meta:
        exclude = ("moves",)

    answer_field = FieldName(
        "The field of a row that holds its answer, or a path such as `output.0.text`. "
        "Default: `moves`."
    )
    id_field = FieldName("Default: the first of `id`, `custom_id`, `name` and `student`.")
    disks_field = FieldName("The field that holds the number of disks. Default: `disks`.")
    group_by = FieldNames(
        "Up to three fields, such as `model,disks`: the summary is split by each in turn. "
        "`file` is the name of a row's file.",
        3,
    )
    keep = FieldNames("Fields to copy into each result, and into the sheet as columns.", 50)
    include = SomeOf(
        "What `/verify` can add; `input`, the row itself; `answer`, the text that was graded; and "
        "for `csv` `bom`, the byte order mark without which Excel garbles accents.",
        (*_of_a_verdict(), "input", "answer", "bom"),
    )
    format = OneOf(
        "Default: what `Accept` asks for, or else `json`. Only `json` has the summary.",
        ("json", "ndjson", "csv"),
    )


class _Graded(Schema):
    row = members.small("The row's number, from 1.")
    id = members.member(fields.Raw, "The row's `id`, or the file's name.", null=True)
    group = members.member(
        fields.List, "With `group_by`, the names of its groups.", fields.String(), optional=True
    )
    kept = members.member(fields.Dict, "With `keep`, those fields.", optional=True)
    input = members.member(fields.Raw, "With `include=input`, the row.", optional=True, null=True)
    answer = members.text(
        "With `include=answer`: of a chat, what the assistant said last. Null past 4 MiB.",
        optional=True,
        null=True,
    )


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
    solved_rate = members.member(
        fields.Float, "The share that is `optimal` or `solved`, of rows with a verdict.", null=True
    )
    mean_valid_moves = members.member(fields.Float, "Of rows with a verdict.", null=True)
    cut_short = members.small("How many answers were cut off, or left moves out.")
    groups = members.member(
        fields.Dict,
        "With `group_by`, the same for each value. Rows that lack the field have the empty name.",
        fields.String(),
        fields.Nested(lambda: TallySchema()),
        optional=True,
    )


class GradeSummarySchema(TallySchema):
    warnings = members.member(
        fields.List, "For people, as that a file is not UTF-8.", fields.String(), optional=True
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
