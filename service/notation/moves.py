"""A solution as rows, in any format."""

from collections.abc import Collection
from functools import partial

from service.hanoi.solution import Solution
from service.notation.annotated import annotated_rows
from service.notation.encoder import encode
from service.notation.rows import Rows
from service.notation.templates import CSV_COLUMNS, FORMATS, NOTATIONS

_CSV_HEADER = (",".join(CSV_COLUMNS) + FORMATS["csv"].end).encode()


def move_rows(
    solution: Solution, form: str, notation: str = "sentence", include: Collection[str] = ()
) -> Rows:
    if include:
        return annotated_rows(solution, form, include)
    template = NOTATIONS[notation] if form == "txt" else FORMATS[form]
    header = _CSV_HEADER if form == "csv" else b""
    width = template.width(solution.count)
    return Rows(solution.count, width, partial(encode, solution, template), header)
