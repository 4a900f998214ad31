"""A solution as rows, in any format."""

from collections.abc import Collection
from functools import partial

from service.hanoi.solution import Solution
from service.notation.annotated import annotated_rows
from service.notation.encoder import encode
from service.notation.rows import Rows
from service.notation.templates import FORMATS, NOTATIONS, header


def move_rows(
    solution: Solution, form: str, notation: str = "sentence", include: Collection[str] = ()
) -> Rows:
    if include:
        return annotated_rows(solution, form, include)
    template = NOTATIONS[notation] if form == "txt" else FORMATS[form]
    width = template.width(solution.count)
    return Rows(solution.count, width, partial(encode, solution, template), header(form))
