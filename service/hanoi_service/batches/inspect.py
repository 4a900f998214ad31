"""/inspect."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from hanoi_service.batches import inspect_schema as schemas
from hanoi_service.batches.field_names import folded
from hanoi_service.batches.file_fields import Sample
from hanoi_service.batches.files import BatchFiles
from hanoi_service.core.solvers import Solver
from hanoi_service.questions.loading import Arguments
from hanoi_service.questions.operation import operation

_SAMPLED_FILES = 20


@operation(schemas.InspectInput, schemas.InspectionSchema, "grading")
def inspect(arguments: Arguments, solver: Solver) -> dict[str, Any]:
    """See what files hold, before grading them

    Takes the files that `/grade` takes, and grades nothing. It says whether they hold rows or one
    answer each, and which of the rows' fields could be the answer, the size or the id.
    """
    batch: BatchFiles = arguments["files"]
    are_rows = batch.look_like_rows
    samples = [Sample(file) for file in batch.files[:_SAMPLED_FILES] if are_rows]
    rows = (row for file in batch.files for row in batch.rows_of(file, None))
    return {
        "kind": "rows" if are_rows else "answers",
        "files": len(batch.files),
        "rows": sum(1 for _ in rows) if are_rows else len(batch.files),
        "fields": _united(sample.columns for sample in samples),
        "answer_fields": _united(sample.answer_fields for sample in samples),
        "disks_fields": _united(sample.disks_fields for sample in samples),
        "id_fields": _united(sample.id_fields for sample in samples),
        "warnings": batch.warnings,
    }


def _united(lists: Iterable[Iterable[str]]) -> list[str]:
    """Each once, as it is first spelled: letter case makes no other field."""
    names: dict[str, str] = {}
    for name in chain.from_iterable(lists):
        names.setdefault(folded(name), name)
    return list(names.values())
