"""Frames as one SVG, in pages, so that a printer cuts no frame in two."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from hanoi_service.pictures import svg
from hanoi_service.pictures.board import BoardLayout, Frame
from hanoi_service.pictures.colours import EDGE
from hanoi_service.pictures.lettering import fitting_size, paragraph
from hanoi_service.yielding import give_way

# A browser cuts a tall image wherever the page ends. This page is A4, with margins that leave
# exactly _WIDTH by _HEIGHT.
_WIDTH, _HEIGHT = 720, 1040
_PAGE_RULE = "<style>@page{size:794px 1122px;margin:41px 37px}</style>"

_HEADING, _HEADING_SIZE = 48, 17
_GAP = 8
_MOST_COLUMNS, _MOST_ROWS = 3, 8
_SMALLEST_NUMBER = 9.3  # pixels, which is 7 points


class _Grid(NamedTuple):
    columns: int
    rows: int
    scale: float


def handout(board: BoardLayout, frames: Sequence[Frame], title: str) -> str:
    grid = _grid(board, len(frames))
    per_page = grid.columns * grid.rows
    pages = [frames[at : at + per_page] for at in range(0, len(frames), per_page)]
    content = [_PAGE_RULE]
    for index, page in enumerate(pages):
        heading = f"{title} (page {index + 1} of {len(pages)})" if pages[1:] else title
        content += [f'<g transform="translate(0 {index * _HEIGHT})">', _heading(heading)]
        content += [*_cards(board, page, grid), "</g>"]
    last_rows = ceil(len(pages[-1]) / grid.columns)
    last_page = _HEADING + int(last_rows * (board.height * grid.scale + _GAP))
    return svg.document(_WIDTH, (len(pages) - 1) * _HEIGHT + last_page, title, "".join(content))


def _grid(board: BoardLayout, frames: int) -> _Grid:
    """Of the grids that are legible, one with the fewest pages, and then the largest frames."""
    sizes = product(range(1, _MOST_COLUMNS + 1), range(1, _MOST_ROWS + 1))
    grids = [_Grid(columns, rows, _scale(board, columns, rows)) for columns, rows in sizes]
    # With very many pegs, even a frame that is as wide as the page has smaller numbers.
    least = min(_SMALLEST_NUMBER / board.number_size, _scale(board, 1, 1))
    return min(
        (grid for grid in grids if grid.scale >= least),
        key=lambda grid: (ceil(frames / (grid.columns * grid.rows)), -grid.scale),
    )


def _scale(board: BoardLayout, columns: int, rows: int) -> float:
    width, height = (_WIDTH - _GAP) / columns - _GAP, (_HEIGHT - _HEADING) / rows - _GAP
    return min(width / board.width, height / board.height)


def _heading(text: str) -> str:
    room = _WIDTH - 2 * _GAP
    size = fitting_size([text], room, _HEADING - _GAP, _HEADING_SIZE)
    return svg.elements([*paragraph(text, _WIDTH / 2, _HEADING / 2, room, size)])


def _cards(board: BoardLayout, frames: Sequence[Frame], grid: _Grid) -> Iterator[str]:
    width, height = board.width * grid.scale + _GAP, board.height * grid.scale + _GAP
    left = (_WIDTH + _GAP - grid.columns * width) / 2
    size = f'width="{board.width}" height="{board.height}" rx="{svg.CORNER}"'
    border = f'<rect {size} fill="none" stroke="{EDGE}"/>'
    for index, frame in enumerate(frames):
        give_way()
        row, column = divmod(index, grid.columns)
        place = f"translate({left + column * width:.1f} {_HEADING + row * height:.1f})"
        shapes = svg.elements(board.frame(frame).shapes)
        yield f'<g transform="{place} scale({grid.scale:.4f})">{border}{shapes}</g>'
