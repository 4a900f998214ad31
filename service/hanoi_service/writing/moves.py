"""A solution as rows, in any format."""

from collections.abc import Collection
from functools import partial

from hanoi_service.core.solution import Solution
from hanoi_service.writing.annotated import annotated_rows
from hanoi_service.writing.encoder import encode
from hanoi_service.writing.rows import Rows
from hanoi_service.writing.templates import FORMATS, NOTATIONS, header


def move_rows(
    solution: Solution, form: str, notation: str = "sentence", include: Collection[str] = ()
) -> Rows:
    if include:
        return annotated_rows(solution, form, include)
    template = NOTATIONS[notation] if form == "txt" else FORMATS[form]
    width = template.width(solution.count)
    return Rows(solution.count, width, partial(encode, solution, template), header(form))
