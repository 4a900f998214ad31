"""The answer that /moves, /calls and /trace share: a page with links, or a stream."""

from typing import Any

from hanoi_service.core.puzzle import Puzzle
from hanoi_service.web.ask import Ask
from hanoi_service.web.paging import Window, link_header
from hanoi_service.web.problems import Problem
from hanoi_service.web.replies import Headers, Reply
from hanoi_service.web.sending import Listing
from hanoi_service.writing.names import puzzle_fields

_CARRIED = ("notation", "include")


def send(listing: Listing, puzzle: Puzzle, name: str, fields: Headers) -> Reply:
    ask, rows, window, _ = listing
    if not window.per_page:
        return listing.stream(fields)
    shortest_form = puzzle_fields(puzzle)
    url = link(ask, ask.request.path, shortest_form)
    for carried in _CARRIED:
        if value := ask.arguments.get(carried):
            url += f"&{carried}={value if isinstance(value, str) else ','.join(value)}"
    links = window.links(url if ask.form == "json" else f"{url}&format={ask.form}")
    fields += link_header(links)
    if ask.form != "json":
        return listing.stream(fields)
    summary = {"puzzle": shortest_form, "count": str(rows.total), **window.fields()}
    return listing.page(summary | {"links": links}, name, fields)


def link(ask: Ask, path: str, puzzle: dict[str, Any]) -> str:
    """A GET link to the puzzle, relative to the host. No value in it needs escaping."""
    query = "&".join([f"{name}={value}" for name, value in puzzle.items()])
    return f"{ask.request.root_path}{path}?{query}"


def limit_cells(window: Window, disks: int, most: int, include: str) -> None:
    """Rows that grow with the disks are held to a number of disks per page."""
    if window.per_page and window.per_page * disks > most:
        raise Problem(
            f"With include={include}, per_page × disks is at most {most:,}. "
            f"Use per_page={most // disks} or less.",
            "per_page",
        )
