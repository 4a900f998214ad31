"""Frames as one SVG, in pages, so that a printer cuts no frame in two."""

from itertools import product
from math import ceil

from hanoi_service.core.puzzle import CLASSIC, is_tower
from hanoi_service.core.rules import arcs
from hanoi_service.core.solution import RawSolution
from hanoi_service.pictures import svg
from hanoi_service.pictures.board import BoardLayout
from hanoi_service.pictures.shapes import EDGE, Drawing, fitting_size, height_of, paragraph
from hanoi_service.writing.names import counted, rules_name
from hanoi_service.yielding import give_way

# A browser cuts a tall image wherever the page ends. This page is A4, with margins that leave
# exactly _WIDTH by _HEIGHT.
_WIDTH, _HEIGHT = 720, 1040
_PAGE_RULE = "<style>@page{size:794px 1122px;margin:41px 37px}</style>"

_GAP = 8
_LINE = _WIDTH - 2 * _GAP
_HEADING, _HEADING_SIZE = 32, 17
_TALLEST_NOTES, _NOTES_SIZE = 240, 13
_MOST_COLUMNS, _MOST_ROWS = 3, 8
_SMALLEST_NUMBER = 9.3  # pixels, which is 7 points


def title_of(solution: RawSolution, board: BoardLayout) -> str:
    puzzle = solution.puzzle
    task = counted(puzzle.disks, "disk")
    if towers := puzzle.towers:
        task += f" from {board.names[towers[0]]} to {board.names[towers[1]]}"
    if puzzle.rules != CLASSIC:
        rules = rules_name(puzzle.rules, puzzle.pegs)
        task += f", under {rules if rules.islower() else 'restricted'} rules"
    return f"{task}, in {counted(solution.count, 'move')}"


def notes_on(solution: RawSolution, shown: int, board: BoardLayout) -> str:
    """What the frames of that many moves do not tell."""
    (pegs, _, goal, rules), names = solution.puzzle, board.names
    if goal and is_tower(goal):
        notes = f"Goal: all disks on {names[goal[0]]}."
    else:
        notes = f"Goal, with each peg's disks from the bottom up: {board.describe(goal)}."
    if rules != CLASSIC:
        ways = ", ".join(f"{names[a]} to {names[b]}" for a, b in arcs(rules, pegs))
        notes += f" Only these moves are allowed: {ways}."
    if shown < solution.count:
        notes += (
            f" This is only a part of the solution: {shown} of {counted(solution.count, 'move')}."
        )
    return notes


def handout(board: BoardLayout, frames: list[Drawing], title: str, notes: str) -> str:
    """Every page has the title and the notes."""
    notes_height = min(height_of(notes, _LINE, _NOTES_SIZE), _TALLEST_NOTES) + _GAP
    written_notes, top = _words(notes, _HEADING, notes_height, _NOTES_SIZE), _HEADING + notes_height
    columns, rows, scale = _grid(board, len(frames), _HEIGHT - top)
    width, height = board.width * scale + _GAP, board.height * scale + _GAP
    left = (_WIDTH + _GAP - columns * width) / 2
    size = f'width="{board.width}" height="{board.height}" rx="{svg.CORNER}"'
    border = f'<rect {size} fill="none" stroke="{EDGE}"/>'
    pages = [frames[at : at + columns * rows] for at in range(0, len(frames), columns * rows)]
    content = [_PAGE_RULE]
    for number, page in enumerate(pages):
        heading = f"{title} (page {number + 1} of {len(pages)})" if pages[1:] else title
        content.append(f'<g transform="translate(0 {number * _HEIGHT})">')
        content += _words(heading, 0, _HEADING, _HEADING_SIZE), written_notes
        for index, frame in enumerate(page):
            give_way()
            row, column = divmod(index, columns)
            place = f"translate({left + column * width:.1f} {top + row * height:.1f})"
            shapes = svg.elements(frame.shapes)
            content.append(f'<g transform="{place} scale({scale:.4f})">{border}{shapes}</g>')
        content.append("</g>")
    last_page = int(top + ceil(len(pages[-1]) / columns) * height)
    return svg.document(_WIDTH, (len(pages) - 1) * _HEIGHT + last_page, title, "".join(content))


def _grid(board: BoardLayout, frames: int, room: float) -> tuple[int, int, float]:
    """The columns, rows and scale: legible, on the fewest pages, and then the largest."""
    scales = {}
    for columns, rows in product(range(1, _MOST_COLUMNS + 1), range(1, _MOST_ROWS + 1)):
        width, height = (_WIDTH - _GAP) / columns - _GAP, room / rows - _GAP
        scales[columns, rows] = min(width / board.width, height / board.height)
    # With very many pegs, even a frame that is as wide as the page has smaller numbers.
    least = min(_SMALLEST_NUMBER / board.number_size, scales[1, 1])
    legible = [(*grid, scale) for grid, scale in scales.items() if scale >= least]
    return min(legible, key=lambda grid: (ceil(frames / (grid[0] * grid[1])), -grid[2]))


def _words(text: str, top: float, height: float, size: float) -> str:
    """The text, in a band across the page."""
    size = fitting_size([text], _LINE, height, size)
    return svg.elements(paragraph(text, _WIDTH / 2, top + height / 2, _LINE, size))
