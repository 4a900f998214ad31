"""/grade: what it is asked, what it sends, and the grading of one row after another."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice
from typing import Any, TypeAlias

from marshmallow import ValidationError, post_load

from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.result import Result, Sheet, as_json
from hanoi_service.batches.rows import (
    MISSING,
    BatchRow,
    Fields,
    answer_of,
    fields_of,
    folded,
    id_of,
    is_empty,
    object_at,
    overridden,
    parameters_in,
    plain,
    refuse_failure,
    value_at,
)
from hanoi_service.batches.summary import GradeSummarySchema, Mark, Tally, mark_of
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, Problem, TooLarge, shorten, suggestion
from hanoi_service.grading.policy import unread
from hanoi_service.grading.question import VerifyInput, VerifyKeywords, VerifyQuestion
from hanoi_service.grading.verdict import Mistake, Verdict
from hanoi_service.grading.verify import grade_answer
from hanoi_service.questions.fields import OneOf, Parameter, SomeOf
from hanoi_service.questions.keywords import Listed
from hanoi_service.questions.loading import Arguments, Question, load, parameters
from hanoi_service.questions.operation import operation
from hanoi_service.reading.chats import Chat
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.scope import decoded
from hanoi_service.writing.results import Asked, Omitted

# A result as it is sent, and what the summary needs of it.
WrittenResult: TypeAlias = tuple[bytes, Mark]

_MAX_NAME = 200  # of a field or a group
_CHECKED_ROWS = 100
_MAX_SHOWN_FILE = 4 * 2**20
_OF_ANY_PUZZLE = ("disks", "pegs", "rules", "from", "to", "pos", "goal")


class FieldName(Parameter):
    def __init__(self, description: str) -> None:
        super().__init__(description, {"type": "string", "minLength": 1, "maxLength": _MAX_NAME})

    def parse(self, value: Any) -> str:
        if not isinstance(value, str) or not 0 < len(value.strip()) <= _MAX_NAME:
            raise ValidationError(f"A name has 1 to {_MAX_NAME} characters.")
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
            raise ValidationError(f"Must be 1 to {self._most} names, with commas between them.")
        names = tuple(map(self._one.parse, value))
        if len(set(map(str.lower, names))) < len(names):
            raise ValidationError("Give each name once.")
        return names


_OF_A_VERDICT = tuple(parameters(VerifyInput)["include"].metadata["items"]["enum"])


class GradeQuestion(Question, frozen=True, kw_only=True):
    defaults: Arguments  # for /verify, as they were given: a row's own fields override them
    answer_field: str | None = None
    id_field: str | None = None
    disks_field: str | None = None
    group_by: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


class GradeKeywords(VerifyKeywords, total=False):
    answer_field: str | None
    id_field: str | None
    disks_field: str | None
    group_by: Listed
    keep: Listed
    ignore: Listed
    files: Listed


class GradeInput(VerifyInput):
    class Meta:
        exclude = ("moves",)

    files = FieldNames(
        "Which files of a zip, folder or upload are answers, as patterns such as `output*.txt`, in "
        "any letter case. One without `/` is matched against a file's own name. Default: all, "
        "unless a student has several kinds.",
        20,
    )
    answer_field = FieldName(
        "The field of a row that holds its answer, or a path such as `output.0.text`. "
        "Default: `moves`."
    )
    id_field = FieldName("Default: the first of `id`, `custom_id`, `name` and `student`.")
    disks_field = FieldName(
        "The field that holds the number of disks. With a path such as `doc.disks`, the rest of "
        "the puzzle comes from the same object. Default: `disks`."
    )
    ignore = FieldNames(
        "Fields of the rows that are your own and no parameters, such as `goal,to`.", 50
    )
    group_by = FieldNames(
        "Up to three fields, such as `model,disks`: the summary is split by each in turn. "
        "`file` is the name of a row's file, and `student` whose it is.",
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
        defaults["include"] = ",".join(include.intersection(_OF_A_VERDICT))
        return GradeQuestion.of(values, defaults=defaults)


class _GradedSchema:
    """A row's result.

    Attributes:
        row: The row's number, from 1.
        id: The row's `id`, or the file's name.
        student: Where each file is one answer, whose it is. Null if its path does not say.
        group: With `group_by`, the names of its groups.
        kept: With `keep`, those fields.
        input: With `include=input`, the row.
        answer: With `include=answer`: of a chat, what the assistant said last. Null past 4 MiB.
    """

    row: int
    id: Any
    student: Asked[str]
    group: Omitted[list[str]]
    kept: Omitted[dict[str, Any]]
    input: Omitted[Any]
    answer: Asked[str]


class ResultSchema(_GradedSchema, Verdict):
    """The verdict on a row."""


class RefusedRowSchema(_GradedSchema):
    """A row that could not be graded."""

    problem: Problem


class GradesSchema:
    """One result for each row, in the order sent."""

    results: list[ResultSchema | RefusedRowSchema]
    summary: GradeSummarySchema


class Grader:
    """Grades rows one by one, in any order and in any process, and writes the results."""

    def __init__(self, question: GradeQuestion, solver: Solver) -> None:
        self._question, self._solver = question, solver
        self._ignored = set(map(folded, question.ignore))
        self._sheet = Sheet(question.group_by, question.keep, "diagnosis" in question.include)
        self._has_students = False
        # Rows tend to share a few puzzles, and checking one takes a fifth of a row's time.
        self._remembered = lru_cache(typed=True)(_loaded)
        self.tally = Tally(len(question.group_by))
        self.warnings: list[str] = []

    @property
    def summary(self) -> dict[str, Any]:
        return self.tally.to_dict() | ({"warnings": self.warnings} if self.warnings else {})

    def rows_of(self, files: BatchFiles) -> Iterator[BatchRow]:
        """Checked. The files also decide the sheet's columns and the summary's warnings."""
        self.warnings, self._has_students = files.warnings, not files.hold_rows
        return self.checked(files.rows())

    def checked(self, rows: Iterable[BatchRow]) -> Iterator[BatchRow]:
        """The same rows. It refuses the name of a field that none of the first has."""
        unseen, seen = self._named_fields(), set[str]()
        rest, read = iter(rows), []
        for row in islice(rest, _CHECKED_ROWS if unseen else 0):
            read.append(row)
            fields = self._known_fields(row)
            seen.update(map(shorten, islice(fields, _MAX_NAME - len(seen))))
            unseen = [(by, name) for by, name in unseen if value_at(fields, name) is MISSING]
            if not unseen:
                break
        if unseen and seen - {"file"}:
            parameter, name = unseen[0]
            detail = f"{parameter} names {name}, which none of the first {_CHECKED_ROWS} rows has."
            raise InputError(f"{detail} {suggestion(folded(name), seen)}", parameter)
        return chain(read, rest)

    def count_groups(self, rows: Iterable[BatchRow], most: int) -> None:
        """Refuses a summary that would have more, on all its levels."""
        groups: set[int] = set()
        for fields in map(self._known_fields, rows):
            names = tuple(_group_name(value_at(fields, name)) for name in self._question.group_by)
            groups.update(hash(names[:depth]) for depth in range(1, len(names) + 1))
            if len(groups) > most:
                raise TooLarge(f"A summary has at most {most:,} groups. Use keep.", "group_by")

    def result(self, number: int, row: BatchRow) -> Result:
        question, result = self._question, Result(number)
        result.added |= row.added
        fields: Fields = {}
        try:
            given = row.parsed()
            if "input" in question.include:
                result.added["input"] = {name: _shown(value) for name, value in given.items()}
            fields = self._fields(row, given)
            answer = row.failure or answer_of(given, fields, question.answer_field)
            if "answer" in question.include:
                result.added["answer"] = None if row.failure else _text_of(answer)
            result.verdict = self._verdict(answer, self._question_of(fields))
        except InputError as error:
            result.problem = error.with_traceback(None)  # which would keep the answer alive
        fields = fields or self._known_fields(row)
        result.id = id_of(fields, question.id_field)
        if question.group_by:
            values = (_value(fields, result, name) for name in question.group_by)
            result.added["group"] = list(map(_group_name, values))
        if question.keep:
            result.added["kept"] = {name: _value(fields, result, name) for name in question.keep}
        return result

    def line(self, number: int, row: BatchRow) -> WrittenResult:
        result = self.result(number, row)
        if self._question.format == "csv":
            text = self._sheet.line(result.to_dict())
        elif self._question.format == "ndjson":
            text = as_json(result.to_dict()) + b"\n"
        else:
            text = b"," * (number > 1) + as_json(result.to_dict())
        return text, mark_of(result)

    def text(self, lines: Iterable[WrittenResult]) -> Generator[bytes, None, None]:
        yield self.head()
        for text, mark in lines:
            self.tally.add(mark)
            yield text
        yield self.tail()

    def head(self) -> bytes:
        question = self._question
        if question.format == "csv":
            return BOM_UTF8 * ("bom" in question.include) + self._sheet.header(self._has_students)
        return b'{"results":[' if question.format == "json" else b""

    def tail(self) -> bytes:
        """The summary comes last, so that no result has to wait for it."""
        is_json = self._question.format == "json"
        return b'],"summary":%b}' % as_json(self.summary) if is_json else b""

    def _named_fields(self) -> list[tuple[str, str]]:
        """Each with its parameter. A row that lacks a plain `answer_field` says so itself."""
        named = [("group_by", name) for name in self._question.group_by]
        named += [("keep", name) for name in self._question.keep]
        named = [(by, name) for by, name in named if folded(name) not in _OF_ANY_PUZZLE]
        for parameter in ("id_field", "disks_field", "answer_field"):
            name = self._question.given.get(parameter, "")
            if "." in name or (name and parameter != "answer_field"):
                named.append((parameter, name))
        return named

    def _fields(self, row: BatchRow, given: Fields) -> dict[str, Any]:
        fields = {**fields_of(given, self._ignored), **row.added}
        if row.file:
            fields.setdefault("file", row.file)
        if name := self._question.disks_field:
            fields["disks"] = value_at(fields, name)
        return fields

    def _known_fields(self, row: BatchRow) -> Fields:
        """Even a broken row has those that its file gives it."""
        with suppress(InputError):
            return self._fields(row, row.parsed())
        return {"file": row.file, **row.shared, **row.added}

    def _question_of(self, fields: Fields) -> Any:
        """From the request, then the row, then what stands beside a nested `disks_field`."""
        arguments = overridden(self._question.defaults, parameters_in(fields, self._ignored))
        if name := self._question.disks_field:
            path = folded(name).rpartition(".")[0]
            ignored = {name.removeprefix(f"{path}.") for name in self._ignored}
            beside = fields_of(object_at(fields, path), ignored) if path else {}
            own = parameters_in(beside, ignored) | parameters_in({"disks": fields["disks"]}, ())
            arguments = overridden(arguments, own)
        is_hashable = all(isinstance(value, str | int) for value in arguments.values())
        return (self._remembered if is_hashable else _loaded)(**arguments)

    def _verdict(self, answer: Any, question: VerifyQuestion) -> Verdict:
        """A problem is left out of the mean, so what is wrong with the answer alone is `unread`."""
        if isinstance(answer, Mistake):
            return unread(answer, question, self._solver)
        try:
            if isinstance(answer, InputError):
                raise answer
            verdict = grade_answer(answer, question, self._solver)
        except InputError as error:
            if "moves" not in error.errors:
                raise
            return self._verdict(Mistake(None, None, "unreadable", error.detail), question)
        if verdict.outcome == "unread":
            refuse_failure(answer)
        return verdict


def _loaded(**arguments: Any) -> Any:
    return load(VerifyInput, arguments)


def _value(fields: Fields, result: Result, name: str) -> Any:
    """A row's field, or else its puzzle's: a row with `pos` has `disks` too."""
    value = value_at(fields, name)
    if is_empty(value) and result.verdict and folded(name) in _OF_ANY_PUZZLE:
        puzzle = result.verdict.puzzle
        return (puzzle.to_dict() | {"rules": puzzle.rules}).get(folded(name))
    return None if value is MISSING else _shown(value)


def _shown(value: Any) -> Any:
    """A field as JSON can hold it. A file that is one answer is its text, unless it is large."""
    if isinstance(value, bytes) and len(value) <= _MAX_SHOWN_FILE:
        return decoded(io.BytesIO(value)).read()
    return None if isinstance(value, bytes) else value


def _text_of(answer: Any) -> str | None:
    """Of a chat, only what is graded."""
    said = unpacked(_shown(answer), only_chats=True)
    if isinstance(said, Chat):
        said = said.last.answer
    return said if isinstance(said, str | None) else as_json(said).decode()


def _group_name(value: Any) -> str:
    if is_empty(value := plain(value)):
        return ""
    text = value.rstrip() if isinstance(value, str) else as_json(value).decode()
    if len(text) <= _MAX_NAME:
        return text
    digest = blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
    return f"{text[:_MAX_NAME]}... {digest}"


@operation("grade", GradeInput, GradesSchema, "grading", ResultSchema)
def grade_batch(question: GradeQuestion, solver: Solver) -> Grader:
    """Grade many answers

    The rows are NDJSON, a JSON array, or CSV with a header. Each holds a puzzle, the answer, and
    maybe an `id`; the parameters are defaults for every row. Or each of many files, as in a zip, is
    one answer. A row that cannot be graded gets a `problem`, and the others are still graded.
    """
    return Grader(question, solver)
