"""/grade."""

from codecs import BOM_UTF8
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from itertools import chain, islice
from typing import Any, TypeAlias

from hanoi_service.batches.batch_row import BatchRow, LongRow
from hanoi_service.batches.field_names import folded
from hanoi_service.batches.grade_schema import GradeInput, GradeQuestion, GradesSchema, ResultSchema
from hanoi_service.batches.result import Result
from hanoi_service.batches.row_answer import shown, text_of, verdict_on
from hanoi_service.batches.row_fields import (
    MISSING,
    answer_of,
    fields_of,
    id_of,
    is_empty,
    listed,
    parsed,
    plain,
    row_question,
    value_at,
)
from hanoi_service.batches.sheet import Sheet, as_json
from hanoi_service.batches.summary import Mark, Tally
from hanoi_service.core.solvers import Solver
from hanoi_service.errors import InputError, TooLarge, nearest
from hanoi_service.questions.operation import operation

# A result as it is sent, and what the summary needs of it.
WrittenResult: TypeAlias = tuple[bytes, Mark]

_CHECKED_ROWS = 100
_MAX_SUGGESTED_FIELDS = 100
_MAX_GROUP_NAME = 200
_OF_ANY_PUZZLE = ("disks", "pegs", "rules", "from", "to", "pos", "goal")


class Grader:
    """Grades rows one by one, in any order and in any process, and writes the results."""

    def __init__(self, question: GradeQuestion, solver: Solver) -> None:
        self.format, self.group_by = question.format, question.group_by
        self.warnings: list[str] = []
        self._keep, self._include = question.keep, question.include
        self._question, self._solver = question, solver
        self._sheet = Sheet(self.group_by, self._keep, "diagnosis" in self._include)
        self.tally = Tally(len(self.group_by))

    @property
    def summary(self) -> dict[str, Any]:
        return self.tally.to_dict() | ({"warnings": self.warnings} if self.warnings else {})

    def check(self, rows: Iterable[BatchRow]) -> None:
        """Refuses the name of a field that none of the first rows has."""
        unseen, seen = self._named_fields(), dict[str, None]()
        for row in islice(rows, _CHECKED_ROWS if unseen else 0):
            with suppress(InputError):
                fields = self._fields(row, parsed(row))
                if len(seen) < _MAX_SUGGESTED_FIELDS:
                    seen |= dict.fromkeys(fields)
                unseen = [(by, name) for by, name in unseen if value_at(fields, name) is MISSING]
            if not unseen:
                return
        if seen:
            raise _no_such_field(*unseen[0], seen)

    def checked(self, rows: Iterable[BatchRow]) -> Iterator[BatchRow]:
        """The same check, for rows that can be read only once."""
        rest, read = iter(rows), list[BatchRow]()

        def noted() -> Iterator[BatchRow]:
            for row in rest:
                read.append(row)
                yield row

        self.check(noted())
        return chain(read, rest)

    def count_groups(self, rows: Iterable[BatchRow], most: int) -> int:
        """About how many groups the summary will have, on all its levels. More are refused."""
        groups: set[int] = set()
        for row in rows:
            with suppress(InputError):
                fields = self._fields(row, parsed(row))
                names = tuple(_group_name(value_at(fields, name)) for name in self.group_by)
                groups.update(hash(names[:depth]) for depth in range(1, len(names) + 1))
            if len(groups) > most:
                raise TooLarge(f"A summary has at most {most:,} groups. Use keep.", "group_by")
        return len(groups)

    def result(
        self, number: int, row: BatchRow, failure: InputError | None = None
    ) -> tuple[Result, Mark]:
        """`failure` stands for the answer, once a grader has died on it."""
        result, fields = Result(number), self._fields(row, {})
        if row.shared:
            fields |= row.shared  # a file that cannot be read still has its id
        try:
            given = parsed(row)
            if "input" in self._include:
                result.added["input"] = {name: shown(value) for name, value in given.items()}
            fields = self._fields(row, given)
            answer = failure or self._answer(row, given, fields)
            if "answer" in self._include:
                result.added["answer"] = text_of(answer)
            question = row_question(fields, self._question.defaults)
            result.verdict = verdict_on(answer, question, self._solver)
        except InputError as error:
            result.problem = error.with_traceback(None)  # which would keep the answer alive
        result.id = id_of(fields, self._question.id_field)
        groups = [_group_name(_value(fields, result, name)) for name in self.group_by]
        if groups:
            result.added["group"] = groups
        if self._keep:
            result.added["kept"] = {name: _value(fields, result, name) for name in self._keep}
        return result, Mark.of(groups, result.verdict)

    def line(self, number: int, row: BatchRow, failure: InputError | None = None) -> WrittenResult:
        result, mark = self.result(number, row, failure)
        if self.format == "csv":
            return self._sheet.line(result.to_dict()), mark
        if self.format == "ndjson":
            return as_json(result.to_dict()) + b"\n", mark
        return b"," * (number > 1) + as_json(result.to_dict()), mark

    def text(self, lines: Iterable[WrittenResult]) -> Generator[bytes, None, None]:
        yield self.head()
        for text, mark in lines:
            self.tally.add(mark)
            yield text
        yield self.tail()

    def head(self) -> bytes:
        if self.format == "csv":
            return BOM_UTF8 * ("bom" in self._include) + self._sheet.header()
        return b'{"results":[' if self.format == "json" else b""

    def tail(self) -> bytes:
        """The summary comes last, so that no result has to wait for it."""
        return b'],"summary":%b}' % as_json(self.summary) if self.format == "json" else b""

    def _named_fields(self) -> list[tuple[str, str]]:
        """Each with its parameter. A row that lacks a plain `answer_field` says so itself."""
        named = [("group_by", name) for name in self.group_by]
        named += [("keep", name) for name in self._keep]
        named = [(by, name) for by, name in named if folded(name) not in _OF_ANY_PUZZLE]
        for parameter in ("id_field", "disks_field", "answer_field"):
            name = self._question.given.get(parameter, "")
            if "." in name or (name and parameter != "answer_field"):
                named.append((parameter, name))
        return named

    def _fields(self, row: BatchRow, given: Mapping[Any, Any]) -> dict[str, Any]:
        fields = fields_of(given)
        if row.file:
            fields.setdefault("file", row.file)
        if name := self._question.disks_field:
            fields["disks"] = value_at(fields, name)
        return fields

    def _answer(self, row: BatchRow, given: Mapping[Any, Any], fields: dict[str, Any]) -> Any:
        if isinstance(row.content, LongRow):
            return row.content
        return answer_of(given, fields, self._question.answer_field)


def _value(fields: dict[str, Any], result: Result, name: str) -> Any:
    """A row's field, or else its puzzle's: a row with `pos` has `disks` too."""
    value = value_at(fields, name)
    if is_empty(value) and result.verdict and folded(name) in _OF_ANY_PUZZLE:
        puzzle = result.verdict.puzzle
        return (puzzle.to_dict() | {"rules": puzzle.rules}).get(folded(name))
    return None if value is MISSING else shown(value)


def _group_name(value: Any) -> str:
    if is_empty(value := plain(value)):
        return ""
    text = value.rstrip() if isinstance(value, str) else as_json(value).decode()
    if len(text) <= _MAX_GROUP_NAME:
        return text
    digest = blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
    return f"{text[:_MAX_GROUP_NAME]}... {digest}"


def _no_such_field(parameter: str, name: str, seen: Iterable[str]) -> InputError:
    meant = nearest(folded(name), seen)
    cure = f"Did you mean {meant}?" if meant else f"They have: {listed(seen)}."
    detail = f"{parameter} names {name}, which none of the first {_CHECKED_ROWS} rows has."
    return InputError(f"{detail} {cure}", parameter)


@operation("grade", GradeInput, GradesSchema, "grading", ResultSchema)
def grade_batch(question: GradeQuestion, solver: Solver) -> Grader:
    """Grade many answers

    The rows are NDJSON, a JSON array, or CSV with a header. Each holds a puzzle, the answer, and
    maybe an `id`; the parameters are defaults for every row. Or each of many files, as in a zip, is
    one answer. A row that cannot be graded gets a `problem`, and the others are still graded.
    """
    return Grader(question, solver)
