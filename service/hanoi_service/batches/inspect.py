"""/inspect."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal, NamedTuple

from marshmallow import Schema

from hanoi_service.batches.files import BatchFiles
from hanoi_service.batches.rows import folded
from hanoi_service.batches.students import FileName
from hanoi_service.batches.tables import Sample
from hanoi_service.questions.operation import operation

_SAMPLED_FILES = 20


class InspectInput(Schema):
    pass


class Inspection(NamedTuple):
    """What files hold.

    Attributes:
        kind: `rows` if the files hold an answer in each row, or `answers` if each is one.
        files: How many files there are, counting those in zips.
        rows: How many results `/grade` will give, if it takes all files.
        fields: The fields of the first rows. A nested one is a dotted path.
        answer_fields: Those that could be `answer_field`, the likeliest first. A provider's batch
            needs none.
        disks_fields: Those that are called `disks`, or plainly mean it, as `num_disks` does.
        id_fields: Those that could be `id_field`, the likeliest first.
        file_names: Of `answers`, up to 20 names that `files` could take, the commonest first.
        needs_files: Whether `/grade` refuses them without `files`, since a student has several
            kinds of file.
        warnings: For people, as that a file is not UTF-8.
    """

    kind: Literal["rows", "answers"]
    files: int
    rows: int
    fields: list[str]
    answer_fields: list[str]
    disks_fields: list[str]
    id_fields: list[str]
    file_names: list[FileName]
    needs_files: bool
    warnings: list[str]


@operation("inspect", InspectInput, Inspection, "grading")
def inspect_files(batch: BatchFiles) -> Inspection:
    """See what files hold, before grading them

    Takes the files that `/grade` takes, and grades nothing. It says whether they hold rows or one
    answer each, which of the rows' fields could be the answer, the size or the id, and what a
    class's files are called.
    """
    are_rows = bool(batch.files) and all(Sample(file).is_table for file in batch.files)
    samples = [Sample(file) for file in batch.files[:_SAMPLED_FILES] if are_rows]
    return Inspection(
        kind="rows" if are_rows else "answers",
        files=len(batch.files),
        rows=sum(1 for _ in batch.table_rows(batch.files, None))
        if are_rows
        else len(batch.roster.rows),
        fields=_united(sample.columns for sample in samples),
        answer_fields=_united(sample.answer_fields for sample in samples),
        disks_fields=_united(sample.disks_fields for sample in samples),
        id_fields=_united(sample.id_fields for sample in samples),
        file_names=[] if are_rows else batch.roster.file_names,
        needs_files=not are_rows and batch.roster.needs_patterns,
        warnings=batch.warnings,
    )


def _united(lists: Iterable[Iterable[str]]) -> list[str]:
    """Each once, as it is first spelled: letter case makes no other field."""
    names: dict[str, str] = {}
    for name in chain.from_iterable(lists):
        names.setdefault(folded(name), name)
    return list(names.values())
