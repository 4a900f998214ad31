"""The rows of a batch's files. Here alone it is decided whether a file is rows or one answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property

from hanoi_service.batches.batch_row import BatchRow, Content
from hanoi_service.batches.file_fields import TABLE_SUFFIXES, Sample
from hanoi_service.batches.tables import NOT_UTF8, RowFile
from hanoi_service.batches.user_file import UserFile
from hanoi_service.batches.zips import Unpacker
from hanoi_service.errors import InputError
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.puzzle_builder import names_puzzle
from hanoi_service.reading.scope import MAX_TEXT

_FOR_ROWS = ("answer_field", "id_field", "disks_field")
_MAX_WARNINGS = 10


class BatchFiles(ExitStack):
    """The files, with each zip's own in its place. Where none can be graded, it is refused.

    `admit` is called for each entry of a zip, with its size, and may refuse it.
    """

    def __init__(
        self,
        given: Sequence[UserFile],
        arguments: Arguments,
        row_limit: int,
        admit: Callable[[int], None] = lambda size: None,
    ) -> None:
        super().__init__()
        self.warnings: list[str] = []  # as far as the rows have been read
        self._arguments, self._row_limit = arguments, row_limit
        with ExitStack() as unless_refused:
            unpacker = unless_refused.enter_context(Unpacker(admit))
            self.files = [
                one
                for file in given
                for one in unpacker.files_of(file, f"{file.name}/" if given[1:] else "")
            ]
            if not self.files:
                raise InputError("There is no file in it, but for hidden ones.", "body")
            _refuse_unless_any(self.files)
            self.push(unless_refused.pop_all())

    @cached_property
    def hold_rows(self) -> bool:
        """Either all files do, or each is one answer, which may well be CSV or JSON too.

        What someone has handed in is rows only beyond doubt, and if they cannot change the puzzle.
        """
        asks_for_rows = any(name in self._arguments for name in _FOR_ROWS)
        if asks_for_rows or not names_puzzle(self._arguments):
            return True
        return all(map(_holds_rows, self.files))

    @property
    def look_like_rows(self) -> bool:
        """Whether they would be graded as rows, once the answers' field is named."""
        return all(not file.flaw and _looks_like_rows(file) for file in self.files)

    def rows(self) -> Iterator[BatchRow]:
        """Refuses what it can at once, before any result is written."""
        if not self.hold_rows:
            return self._answers()
        answer_field = self._arguments.get("answer_field", "moves")
        for file in self.files:
            if not file.is_stream:
                with self._table(file, answer_field):
                    pass
        return (row for file in self.files for row in self.rows_of(file, answer_field))

    def rows_of(self, file: UserFile, answer_field: str | None) -> Iterator[BatchRow]:
        with self._table(file, answer_field) as table:
            for content in table.rows:
                yield BatchRow(content, file.name, table.shared)
        if not table.is_utf8:
            self._warn(f"{file.name or 'The file'} {NOT_UTF8}")

    @contextmanager
    def _table(self, file: UserFile, answer_field: str | None) -> Iterator[RowFile]:
        if file.flaw:
            raise file.refusal(file.flaw)
        with file.open() as opened:
            try:
                table = RowFile(opened, answer_field, self._row_limit)
            except InputError as error:
                raise file.refusal(error, self._other_way(file)) from None
            with closing(table):
                yield table

    def _answers(self) -> Iterator[BatchRow]:
        _refuse_unless_any(self._as_answers)
        if any("\ufffd" in file.name for file in self.files):
            self._warn("A file's name is not UTF-8, so its id is garbled. Send the files as a zip.")
        return (
            BatchRow(self._answer_in(file), file.name, {"id": file.name})
            for file in self._as_answers
        )

    def _answer_in(self, file: UserFile) -> Content:
        if file.flaw or file.size > self._row_limit:
            return file.flaw or file
        try:
            return {"moves": file.read(min(file.size or MAX_TEXT, MAX_TEXT) + 1)}
        except InputError as error:
            return error

    @cached_property
    def _as_answers(self) -> list[UserFile]:
        return [file._replace(flaw=file.flaw or _flaw_as_answer(file)) for file in self.files]

    def _other_way(self, file: UserFile) -> str:
        if not file.is_stream and (fields := Sample(file).answer_fields):
            return f"Name the answers' column, as in answer_field={fields[0]}."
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
    if not file.name:
        return True
    if file.flaw or file.is_stream:
        return False
    return _looks_like_rows(file) and (file.is_own or not Sample(file).sets_parameters)


def _looks_like_rows(file: UserFile) -> bool:
    sample = Sample(file)
    return sample.is_likely_rows if file.is_own else sample.is_surely_rows


def _flaw_as_answer(file: UserFile) -> InputError | None:
    if file.is_stream or not file.name.lower().endswith(TABLE_SUFFIXES):
        return None
    if not (sample := Sample(file)).is_surely_rows:
        return None
    field = next(iter(sample.answer_fields), None)
    cure = f"Grade it by itself, with answer_field={field}." if field else "Grade it by itself."
    return InputError(f"This file has an answer in each row, so it is not one. {cure}", "body")


def _refuse_unless_any(files: list[UserFile]) -> None:
    flaws = [file.flaw for file in files if file.flaw]
    if len(flaws) == len(files):
        raise files[0].refusal(flaws[0])
