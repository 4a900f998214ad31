"""/inspect."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal, NamedTuple

from marshmallow import Schema

from hanoi_service.batches.field_names import folded
from hanoi_service.batches.file_fields import Sample
from hanoi_service.batches.files import BatchFiles
from hanoi_service.questions.operation import operation

_SAMPLED_FILES = 20


class InspectInput(Schema):
    pass


class Inspection(NamedTuple):
    """What files hold.

    Attributes:
        kind: `rows` if the files hold an answer in each row, or `answers` if each is one.
        files: How many files there are, counting those in zips.
        rows: How many results `/grade` will give.
        fields: The fields of the first rows. A nested one is a dotted path.
        answer_fields: Those that could be `answer_field`, the likeliest first. A provider's batch
            needs none.
        disks_fields: Those that could be `disks_field`.
        id_fields: Those that could be `id_field`, the likeliest first.
        warnings: For people, as that a file is not UTF-8.
    """

    kind: Literal["rows", "answers"]
    files: int
    rows: int
    fields: list[str]
    answer_fields: list[str]
    disks_fields: list[str]
    id_fields: list[str]
    warnings: list[str]


@operation("inspect", InspectInput, Inspection, "grading")
def inspect_files(batch: BatchFiles) -> Inspection:
    """See what files hold, before grading them

    Takes the files that `/grade` takes, and grades nothing. It says whether they hold rows or one
    answer each, and which of the rows' fields could be the answer, the size or the id.
    """
    are_rows = batch.look_like_rows
    samples = [Sample(file) for file in batch.files[:_SAMPLED_FILES] if are_rows]
    rows = (row for file in batch.files for row in batch.rows_of(file, None))
    return Inspection(
        kind="rows" if are_rows else "answers",
        files=len(batch.files),
        rows=sum(1 for _ in rows) if are_rows else len(batch.files),
        fields=_united(sample.columns for sample in samples),
        answer_fields=_united(sample.answer_fields for sample in samples),
        disks_fields=_united(sample.disks_fields for sample in samples),
        id_fields=_united(sample.id_fields for sample in samples),
        warnings=batch.warnings,
    )


def _united(lists: Iterable[Iterable[str]]) -> list[str]:
    """Each once, as it is first spelled: letter case makes no other field."""
    names: dict[str, str] = {}
    for name in chain.from_iterable(lists):
        names.setdefault(folded(name), name)
    return list(names.values())
