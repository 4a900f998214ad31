"""/grade."""

import csv
from contextlib import suppress
from typing import Any

from marshmallow import ValidationError, post_load

from hanoi_service.errors import InputError, Problem
from hanoi_service.grading.question import VerifyInput, VerifyKeywords
from hanoi_service.grading.verdict import Verdict
from hanoi_service.questions.fields import OneOf, Parameter, SomeOf
from hanoi_service.questions.keywords import Listed
from hanoi_service.questions.loading import Arguments, Question, parameters
from hanoi_service.writing.results import Asked, Omitted

_MAX_NAME = 200


class FieldName(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "minLength": 1, "maxLength": _MAX_NAME})

    def parse(self, value: Any) -> str:
        if not isinstance(value, str) or not 0 < len(value.strip()) <= _MAX_NAME:
            raise ValidationError("Must be the name of a field of the rows, such as completion.")
        return value.strip()


class FieldNames(Parameter):
    """With commas between them, as in a line of CSV, or as a list."""

    def __init__(self, description: str, most: int) -> None:
        self._most, self._one = most, FieldName(description)
        names = {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": most}
        super().__init__(description, {"oneOf": [{"type": "string", "minLength": 1}, names]})

    def parse(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            with suppress(csv.Error):
                value = next(csv.reader([value], skipinitialspace=True))
        if not isinstance(value, list) or not 0 < len(value) <= self._most:
            raise ValidationError(f"Must be 1 to {self._most} fields, such as model,disks.")
        names = tuple(map(self._one.parse, value))
        if len(set(map(str.lower, names))) < len(names):
            raise ValidationError("Name each field once.")
        return names


_OF_A_VERDICT = tuple(parameters(VerifyInput)["include"].metadata["items"]["enum"])


class GradeQuestion(Question, frozen=True, kw_only=True):
    defaults: Arguments  # for /verify, as they were given: a row's own fields override them
    answer_field: str | None = None
    id_field: str | None = None
    disks_field: str | None = None
    group_by: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()


class GradeKeywords(VerifyKeywords, total=False):
    answer_field: str | None
    id_field: str | None
    disks_field: str | None
    group_by: Listed
    keep: Listed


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
        (*_OF_A_VERDICT, "input", "answer", "bom"),
    )
    format = OneOf(
        "Default: what `Accept` asks for, or else `json`. Only `json` has the summary.",
        ("json", "ndjson", "csv"),
    )

    @post_load(pass_original=True)
    def question(self, values: Arguments, arguments: Arguments, **_: Any) -> GradeQuestion:
        include, is_sheet = set(values.get("include", ())), values.get("format") == "csv"
        if "bom" in include and not is_sheet:
            raise InputError("include=bom is for a sheet. Add format=csv.", "include")
        if is_sheet and (nested := include & {"moves", "input", "answer"}):
            raise InputError(
                f"A sheet has no place for include={min(nested)}. Name a row's fields in keep, or "
                "use format=ndjson.",
                "include",
            )
        defaults = {name: arguments[name] for name in arguments if name in parameters(VerifyInput)}
        defaults["include"] = list(include.intersection(_OF_A_VERDICT))
        return GradeQuestion.of(values, defaults=defaults)


class _GradedSchema:
    """A row's result.

    Attributes:
        row: The row's number, from 1.
        id: The row's `id`, or the file's name.
        group: With `group_by`, the names of its groups.
        kept: With `keep`, those fields.
        input: With `include=input`, the row.
        answer: With `include=answer`: of a chat, what the assistant said last. Null past 4 MiB.
    """

    row: int
    id: Any
    group: Omitted[list[str]]
    kept: Omitted[dict[str, Any]]
    input: Omitted[Any]
    answer: Asked[str]


class ResultSchema(_GradedSchema, Verdict):
    """The verdict on a row."""


class RefusedRowSchema(_GradedSchema):
    """A row that could not be graded."""

    problem: Problem


class OutcomesSchema:
    """How many rows have each outcome."""

    optimal: int
    solved: int
    unfinished: int
    illegal: int
    unread: int


class TallySchema:
    """Some results, counted.

    Attributes:
        problems: How many could not be graded.
        mean_score: `unread` counts as 0; problems and null scores are left out.
        solved_rate: The share that is `optimal` or `solved`, of rows with a verdict.
        mean_valid_moves: Of rows with a verdict.
        cut_short: How many answers were cut off, or left moves out.
        groups: With `group_by`, the same for each value. Rows that lack the field have the empty
            name.
    """

    rows: int
    outcomes: OutcomesSchema
    problems: int
    mean_score: float | None
    solved_rate: float | None
    mean_valid_moves: float | None
    cut_short: int
    groups: Omitted[dict[str, "TallySchema"]]


class GradeSummarySchema(TallySchema):
    """All results, counted.

    Attributes:
        warnings: For people, as that a file is not UTF-8.
    """

    warnings: Omitted[list[str]]


class GradesSchema:
    """One result for each row, in the order sent."""

    results: list[ResultSchema | RefusedRowSchema]
    summary: GradeSummarySchema
