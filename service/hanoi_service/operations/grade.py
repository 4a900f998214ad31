"""/grade."""

import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from functools import cached_property
from hashlib import blake2b
from typing import Any, TypeAlias

from hanoi_service.batches.batch_row import AnswerFile, BatchRow
from hanoi_service.core.solvers import Busy, Solver
from hanoi_service.errors import InputError
from hanoi_service.grading.summary import Mark, Summary
from hanoi_service.grading.verdict import Verdict
from hanoi_service.operations.operation import operation
from hanoi_service.operations.verify import verify
from hanoi_service.reading.scope import decoded
from hanoi_service.schemas import grade as schemas
from hanoi_service.schemas.json_text import json_row
from hanoi_service.schemas.loading import Arguments, parameters
from hanoi_service.schemas.problem import problem_of
from hanoi_service.schemas.row import answer_of, fields_of, is_empty, plain, row_arguments
from hanoi_service.writing.results import as_json, sheet_header, sheet_row
from hanoi_service.yielding import give_way

# A result as it is sent, and what the summary needs of it.
WrittenResult: TypeAlias = tuple[bytes, Mark]

_MAX_GROUP_NAME = 200
_MAX_SHOWN_FILE = 4 * 2**20


class Result(Mapping[str, Any]):
    """One row's result: its `row` and `id`, and either a `verdict` or a `problem`.

    The verdict's attributes are its own too. As a mapping, it is what the service would send.
    """

    def __init__(self, row: int) -> None:
        self.row = row
        self.id: Any = None
        self.verdict: Verdict | None = None
        self.problem: InputError | None = None
        self._included: dict[str, Any] = {}

    @property
    def outcome(self) -> str | None:
        return self.verdict and self.verdict.outcome

    @property
    def score(self) -> float | None:
        return self.verdict and self.verdict.score

    def to_dict(self) -> dict[str, Any]:
        graded = {"problem": problem_of(self.problem)} if self.problem else self._verdict_members()
        return {"row": self.row, "id": self.id, **graded, **self._included}

    def _verdict_members(self) -> dict[str, Any]:
        return self.verdict.to_dict() if self.verdict else {}

    def __getattr__(self, name: str) -> Any:
        if verdict := vars(self).get("verdict"):
            return getattr(verdict, name)
        raise AttributeError(f"This row was not graded, so it has no {name}. See its problem.")

    def __getitem__(self, name: str) -> Any:
        return self._members[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        graded = f"problem={self.problem!r}" if self.problem else f"outcome='{self.outcome}'"
        return f"Result(row={self.row}, id={self.id!r}, {graded}, score={self.score})"

    @cached_property
    def _members(self) -> dict[str, Any]:
        return self.to_dict()


class Grader:
    """Grades rows one by one, in any order and in any process, and writes the results."""

    def __init__(self, arguments: Arguments, solver: Solver) -> None:
        self.format: str = arguments.get("format", "json")
        self.answer_field: str = arguments.get("answer_field", "moves")
        self.group_by: str | None = arguments.get("group_by")
        self.summary = Summary(is_grouped=bool(self.group_by))
        self._include, self._solver = arguments.get("include", ()), solver
        self._defaults = {
            name: value for name, value in arguments.items() if name in parameters(verify.input)
        }

    def result(self, number: int, row: BatchRow) -> tuple[Result, Mark]:
        result = Result(number)
        fields: dict[str, Any] = {}
        try:
            if isinstance(row, AnswerFile):
                fields["id"] = row.name
                result.verdict = self._grade_file(row, result)
            else:
                given = self._parsed(row, result)
                fields = fields_of(given)
                answer = {"moves": answer_of(given, fields, self.answer_field)}
                arguments = row_arguments(fields, self._defaults) | answer
                result.verdict = verify(arguments, self._solver)
        except InputError as error:
            result.problem = error.with_traceback(None)  # which would keep the answer alive
        result.id = None if is_empty(fields.get("id")) else fields["id"]
        return result, (self._group(fields, result), result.outcome, result.score)

    def line(self, number: int, row: BatchRow) -> WrittenResult:
        result, mark = self._in_turn(number, row)
        if self.format == "csv":
            return sheet_row(result.to_dict(), mark[0]), mark
        if self.format == "ndjson":
            return as_json(result.to_dict()) + b"\n", mark
        return b"," * (number > 1) + as_json(result.to_dict()), mark

    def text(self, lines: Iterable[WrittenResult]) -> Generator[bytes, None, None]:
        """The whole output. The summary comes last, so that no result has to wait for it."""
        if self.format != "ndjson":
            yield sheet_header(self.group_by) if self.format == "csv" else b'{"results":['
        for line, mark in lines:
            self.summary.add(mark)
            yield line
        if self.format == "json":
            yield b'],"summary":%b}' % as_json(self.summary.to_dict())

    def _in_turn(self, number: int, row: BatchRow) -> tuple[Result, Mark]:
        """A batch waits for a solver that is busy, rather than lose its other rows."""
        while True:
            try:
                return self.result(number, row)
            except Busy:
                time.sleep(0.2)
                give_way()

    def _parsed(self, row: Any, result: Result) -> Mapping[Any, Any]:
        if isinstance(row, InputError):
            raise row
        given = json_row(row) if isinstance(row, str) else row
        if not isinstance(given, Mapping):
            example = f'{{"disks":1,"{self.answer_field}":"A -> C"}}'
            raise InputError(f"A row must be an object, such as {example}.", "row")
        if "input" in self._include:
            result._included["input"] = given
        return given

    def _grade_file(self, answer: AnswerFile, result: Result) -> Verdict:
        try:
            if "input" in self._include:
                with decoded(answer.open()) as text:
                    moves = text.read(_MAX_SHOWN_FILE + 1)
                shown = moves if len(moves) <= _MAX_SHOWN_FILE else None
                result._included["input"] = {"id": answer.name, "moves": shown}
            file = answer.open()
        except OSError as error:
            raise InputError(f"The file cannot be read: {error.strerror}.", "row") from None
        with file:
            return verify(self._defaults | {"moves": file}, self._solver)

    def _group(self, fields: dict[str, Any], result: Result) -> str | None:
        if not self.group_by:
            return None
        name = self.group_by.lower()
        value = plain(fields.get(name))
        if is_empty(value) and result.verdict:
            puzzle = result.verdict.puzzle
            value = (puzzle.to_dict() | {"rules": puzzle.rules}).get(name)
        if is_empty(value):
            return ""
        text = value if isinstance(value, str) else as_json(value).decode()
        if len(text) <= _MAX_GROUP_NAME:
            return text
        digest = blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
        return f"{text[:_MAX_GROUP_NAME]}... {digest}"


@operation(schemas.GradeInput, schemas.GradesSchema, "grading", schemas.ResultSchema)
def grade(arguments: Arguments, solver: Solver) -> Grader:
    """Grade many answers

    The rows are NDJSON, a JSON array, or CSV with a header. Each holds a puzzle, the answer, and
    maybe an `id`; the parameters are defaults for every row. Or each of many files is one answer.
    A row that cannot be graded gets a `problem`, and the others are still graded.
    """
    return Grader(arguments, solver)
