"""The rows of a batch's files. Here alone it is decided whether a file is rows or one answer."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from hanoi_service.batches.csv_rows import LONGEST_ROW
from hanoi_service.batches.result import as_json
from hanoi_service.batches.rows import PARAMETERS, PUZZLES, BatchRow, Content, listed
from hanoi_service.batches.students import Roster, RosterEntry
from hanoi_service.batches.tables import NOT_UTF8, TABLE_SUFFIXES, Sample, table_in
from hanoi_service.batches.user_file import UserFile
from hanoi_service.batches.zips import Unpacker
from hanoi_service.errors import InputError
from hanoi_service.grading.verdict import Mistake
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.puzzle_builder import names_puzzle
from hanoi_service.reading.scope import MAX_TEXT

_FOR_ROWS = ("answer_field", "id_field", "disks_field")
_SETTING = {*PARAMETERS, *PUZZLES, "from_"}
_UNDECODED = re.compile("[\ufffd\udc80-\udcff]")
_GARBLED_NAME = "A file's name is not UTF-8, so its id may be garbled. Zip it with UTF-8 names."
_MAX_WARNINGS = 10
_LONGEST_KEPT = 16 * 1024  # of the fields of a row that is too long


def asks_for_rows(arguments: Arguments) -> bool:
    return not names_puzzle(arguments) or not arguments.keys().isdisjoint(_FOR_ROWS)


class BatchFiles:
    """The files that count, with each zip's own in its place."""

    def __init__(
        self, given: Sequence[UserFile], arguments: Arguments, row_limit: int = LONGEST_ROW
    ) -> None:
        self.warnings: list[str] = []  # as far as the rows have been read
        self._arguments, self._row_limit = arguments, row_limit
        self._patterns = arguments.get("files", ())
        self._unpacker = unpacker = Unpacker()
        found = [
            entry
            for file in given
            for entry in unpacker.entries_of(file, f"{file.name}/" if given[1:] else "")
        ]
        self.roster = Roster(found, self._patterns)
        self.files = [entry.file for entry in self.roster.rows if entry.counts]
        if not self.roster.by_student and all(file.is_folder for file in found):
            raise InputError("There is no file in it, but for hidden ones.", "body")
        self._refuse_unless_any([file.flaw for file in self.files])
        if unpacker.has_garbled_names or any(_UNDECODED.search(file.name) for file in found):
            self._warn(_GARBLED_NAME)

    @cached_property
    def hold_rows(self) -> bool:
        """Either all files do, or each is one answer."""
        if asks_for_rows(self._arguments):
            return True
        return bool(self.files) and all(map(_holds_rows, self.files))

    def rows(self) -> Iterator[BatchRow]:
        """Refuses what it can at once, before any result is written."""
        if not self.hold_rows:
            return self._answers()
        if not self.files:
            raise self._no_match()
        answer_field = self._arguments.get("answer_field", "moves")
        for file in self.files:
            if not file.is_stream:
                next(self.table_rows([file], answer_field), None)
        return self.table_rows(self.files, answer_field)

    def table_rows(self, files: list[UserFile], answer_field: str | None) -> Iterator[BatchRow]:
        for file in files:
            if file.flaw:
                raise file.refusal(file.flaw)
            if_garbled = partial(self._warn, f"{file.name or 'The file'} {NOT_UTF8}")
            with file.open() as opened:
                try:
                    table = table_in(opened, answer_field, if_garbled)
                except InputError as error:
                    raise file.refusal(error, self._other_way(file)) from None
                for content in table.rows:
                    row = BatchRow(content, file.name, table.shared)
                    yield self._too_long(row) if row.size > self._row_limit else row

    def _answers(self) -> Iterator[BatchRow]:
        if self.roster.needs_patterns:
            raise InputError(
                "Some students have several kinds of file. Say which are the answers, as in "
                f"files=output*.txt, or take all with files=*. {self._commonest()}",
                "files",
            )
        self._refuse_unless_any(list(map(_flaw_as_answer, self.files)))
        if self._patterns and not self.files:
            self._warn(self._no_match().detail)
        if several := self.roster.with_several:
            self._warn(
                f"Each file is a row. Students with several ({len(several):,}): "
                f"{listed(several)}. Choose among them, as in files=output.txt."
            )
        return map(self._answer_row, self.roster.rows)

    def _answer_row(self, entry: RosterEntry) -> BatchRow:
        file, student, _, counts = entry
        added = {"student": student}
        if counts:
            return BatchRow(_answer_in(file), file.name, {"id": file.name}, added)
        detail = "No file was handed in: the folder is empty."
        if names := sorted(one.own_name for one in self.roster.by_student[student]):
            detail = f"No file matches {listed(self._patterns)}. Handed in: {listed(names)}."
        failure = Mistake(None, None, "no-moves", detail)
        return BatchRow({"id": student}, added=added, failure=failure)

    def _too_long(self, row: BatchRow) -> BatchRow:
        """It keeps its short fields, so that it counts in its group."""
        fields = {}
        with suppress(InputError, MemoryError):
            given = row.parsed().items()
            fields = {name: value for name, value in given if len(as_json(value)) < _LONGEST_KEPT}
        detail = f"A row is at most {self._row_limit:,} characters."
        cure = "Grade a longer answer as a file of its own."
        mistake = Mistake(None, None, "unreadable", f"{detail} {cure}")
        return row._replace(content=fields, failure=mistake)

    def _refuse_unless_any(self, flaws: list[InputError | None]) -> None:
        """But every student gets a row, whatever was handed in."""
        if self.roster.by_student or not all(flaws):
            return
        raise self.files[0].refusal(flaws[0]) if flaws and flaws[0] else self._no_match()

    def _no_match(self) -> InputError:
        detail = f"No file matches files={','.join(self._patterns)}. {self._commonest()}"
        return InputError(detail, "files")

    def _commonest(self) -> str:
        names = [f"{name} ({students:,})" for name, students in self.roster.file_names]
        if not names:
            return "There is no file of plain text."
        return f"The commonest text files, with how many students have each: {', '.join(names)}."

    def _other_way(self, file: UserFile) -> str:
        sample = Sample(file)
        if sample.is_table and sample.answer_fields:
            return f"Name the answers' column, as in answer_field={sample.answer_fields[0]}."
        cure = "If the answers have another column, name it in answer_field."
        if not file.name and file.is_own:
            return f"{cure} For one answer, use hanoi verify."
        if not file.name:
            return f"{cure} With curl, use --data-binary, since -d strips line breaks."
        if names_puzzle(self._arguments):
            return f"{cure} If each file is one answer, name no field."
        return f"{cure} If each file is one answer, give the puzzle: --disks 3, or ?disks=3."

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings and len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(warning)


def _holds_rows(file: UserFile) -> bool:
    """A table that someone has handed in must not choose its own puzzle."""
    if not file.name:
        return True
    sample = Sample(file)
    return sample.is_table and (file.is_own or sample.names.isdisjoint(_SETTING))


def _answer_in(file: UserFile) -> Content:
    if file.kind:
        return InputError(file.kind, "body")
    try:
        return _flaw_as_answer(file) or {"moves": file.read(MAX_TEXT + 1)}
    except InputError as error:
        return error


def _flaw_as_answer(file: UserFile) -> InputError | None:
    sample = file.suffix in TABLE_SUFFIXES and Sample(file._replace(is_own=False))
    if not (sample and sample.is_table):
        return file.flaw
    field = next(iter(sample.answer_fields), None)
    cure = f"Grade it by itself, with answer_field={field}." if field else "Grade it by itself."
    return InputError(f"This file has an answer in each row, so it is not one. {cure}", "body")
