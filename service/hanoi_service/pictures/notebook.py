"""A solution, a verdict and a batch's summary as HTML, for notebooks.

The text takes the notebook's own colours. Verdicts and summaries come as the service sends them.
"""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, TypeAlias

from hanoi_service.core.solution import RawSolution
from hanoi_service.pictures import svg
from hanoi_service.pictures.board import BoardLayout, board_for
from hanoi_service.pictures.handout import title_of
from hanoi_service.pictures.picture import frames_of
from hanoi_service.pictures.shapes import Drawing, visible
from hanoi_service.writing.names import PEGS, counted, position_named
from hanoi_service.writing.notation import numbered_pegs

_ResultMembers: TypeAlias = dict[str, Any]

_FIRST_MOVES = 7  # all those of three disks
_FRAME_SCALE, _VERDICT_SCALE = 0.65, 0.85
_MOST_GROUPS = 100
_FIGURES = ("length", "valid_moves", "shortest", "remaining", "first_detour", "score")


def moves_html(solution: RawSolution, indexes: range, count: int) -> str:
    board = board_for(solution.puzzle.disks, solution.puzzle.pegs, for_frames=True)
    title = title_of(solution, board)
    if count < solution.count:
        title = f"{counted(count, 'move')} of the solution: {title}"
    frames = frames_of(solution, indexes[:_FIRST_MOVES], board)
    parts = [_paragraph(title, bold=True), _gallery(board, frames, _FRAME_SCALE)]
    if count > _FIRST_MOVES:
        parts.append(_paragraph(f"… and {count - _FIRST_MOVES:,} more."))
    return _block(parts)


def verdict_html(verdict: _ResultMembers) -> str:
    parts = [_paragraph(_headline(verdict), bold=True)]
    parts += [_paragraph(why["detail"]) for why in map(verdict.get, ("error", "diagnosis")) if why]
    if verdict["outcome"] != "unread":  # nothing was judged, and a board would suggest otherwise
        puzzle = verdict["puzzle"]
        board = board_for(puzzle["disks"], puzzle["pegs"], _peg_names(verdict), for_frames=True)
        parts.append(_gallery(board, _verdict_frames(verdict, board), _VERDICT_SCALE))
        if verdict["read_as"]["disk_base"] == 0:
            parts.append(_paragraph("The answer counts the disks from 0, and the board from 1."))
        figures = {name: verdict[name] for name in _FIGURES if verdict[name] is not None}
        parts.append(_table(figures, [figures.values()]))
    return _block(parts)


def summary_html(summary: _ResultMembers, *, is_whole: bool) -> str:
    rows = counted(summary["rows"], "row")
    title = f"Results of {rows}" if is_whole else f"Results of the first {rows}"
    groups = list(_groups(summary))
    shown = [*groups[:_MOST_GROUPS], ("all", summary)]
    table = _table(["", *_columns(summary)], [[name, *_columns(of).values()] for name, of in shown])
    parts = [_paragraph(title, bold=True), table]
    if hidden := len(groups[_MOST_GROUPS:]):
        parts.append(_paragraph(f"… and {counted(hidden, 'more group')}, which summary holds."))
    return _block(parts)


def _headline(verdict: _ResultMembers) -> str:
    if not (error := verdict["error"]):
        return str(verdict["outcome"])
    place = "".join(f", {name} {error[name]}" for name in ("move", "line") if error[name])
    return f"{verdict['outcome']}: {error['reason']}{place}"


def _peg_names(verdict: _ResultMembers) -> tuple[str, ...]:
    """The answer's own, which the mistake's detail uses too."""
    read_as, pegs = verdict["read_as"], verdict["puzzle"]["pegs"]
    base = read_as["peg_base"]
    usual = PEGS if base is None else numbered_pegs(base)
    return tuple(own or usual[peg] for peg, own in enumerate(read_as["peg_names"] or usual[:pegs]))


def _verdict_frames(verdict: _ResultMembers, board: BoardLayout) -> Iterator[Drawing]:
    puzzle, error = verdict["puzzle"], verdict["error"]
    # With on_illegal=skip, play went on past the mistake.
    if error and error["move"] and "illegal_moves" not in verdict:
        caption = f"Before move {error['move']:,}"
    else:
        caption = f"After {counted(verdict['valid_moves'], 'legal move')}"
    yield board.frame(position_named(verdict["pos"]), caption)
    if not verdict["solved"]:
        yield board.frame(
            position_named(puzzle.get("goal") or puzzle["to"] * puzzle["disks"]), "Goal"
        )


def _groups(summary: _ResultMembers, within: str = "") -> Iterator[tuple[str, _ResultMembers]]:
    for name, group in summary.get("groups", {}).items():
        label = within + (name or "(none)")
        yield label, group
        yield from _groups(group, f"{label} / ")


def _columns(summary: _ResultMembers) -> _ResultMembers:
    figures = {name: value for name, value in summary.items() if not isinstance(value, dict)}
    return {"rows": summary["rows"], **summary["outcomes"], **figures}


def _block(parts: Iterable[str]) -> str:
    """The classes keep MathJax from taking the text between two dollar signs for a formula."""
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="overflow-wrap:anywhere">'
    return f"{opening}{''.join(parts)}</div>"


def _paragraph(text: str, *, bold: bool = False) -> str:
    content = f"<strong>{_cell(text)}</strong>" if bold else _cell(text)
    return f'<p style="margin:0.5em 0">{content}</p>'


def _gallery(board: BoardLayout, frames: Iterable[Drawing], scale: float) -> str:
    """In a grid each image shrinks to its cell, also on a narrow page."""
    columns = f"repeat(auto-fill,min({board.width * scale:.0f}px,100%))"
    style = "width:100%;height:auto;border:1px solid #8886;border-radius:6px;box-sizing:border-box"
    images = "".join(svg.image(frame, style) for frame in frames)
    return f'<div style="display:grid;grid-template-columns:{columns};gap:6px">{images}</div>'


def _table(names: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    def line(tag: str, values: Iterable[Any]) -> str:
        style = "text-align:right;padding:0.25em 0.6em"
        cells = (f'<{tag} style="{style}">{_cell(value)}</{tag}>' for value in values)
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    opening = '<table style="margin:0.5em 0;overflow-wrap:normal">'
    return f"{opening}<thead>{line('th', names)}</thead><tbody>{body}</tbody></table>"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "–" if value is None else escape(visible(str(value)))
