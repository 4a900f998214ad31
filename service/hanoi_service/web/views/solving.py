"""/count, /solve and /moves."""

from decimal import Decimal
from typing import Any

import orjson

from hanoi_service.core.puzzle import MAX_DISKS
from hanoi_service.core.recursion import Recursion, calls_of, steps_of
from hanoi_service.web import metrics
from hanoi_service.web.ask import Ask, require_three_pegs
from hanoi_service.web.listings import limit_cells, link, send
from hanoi_service.web.paging import Window, link_header
from hanoi_service.web.problems import Problem
from hanoi_service.web.replies import Headers, Reply
from hanoi_service.web.sending import Listing
from hanoi_service.writing.duration import duration
from hanoi_service.writing.moves import move_rows
from hanoi_service.writing.names import puzzle_fields
from hanoi_service.writing.plan import plan_rows

MAX_DOWNLOAD = 2**26
MAX_ANNOTATED_CELLS = 10**6

_DOWNLOADS = ("csv", "txt")
_ONE_A_SECOND = Decimal(1)


def count(ask: Ask) -> dict[str, Any]:
    """Count the moves

    The length of the shortest solution, how long it takes, and what the recursion costs.
    """
    solution = ask.solution()
    puzzle, rate = solution.puzzle, ask.arguments.get("rate", _ONE_A_SECOND)
    seconds, text = duration(solution.count, rate)
    answer: dict[str, Any] = {
        "puzzle": puzzle_fields(puzzle),
        "count": str(solution.count),
        "proven_shortest": solution.proven_shortest,
        "time": {"rate": orjson.Fragment(f"{rate:f}"), "seconds": seconds, "text": text},
        "recursion": None,
    }
    if recursion := Recursion.of(puzzle):
        answer["recursion"] = {
            "calls": str(calls_of(recursion.disks)),
            "calls_base_one": answer["count"],  # each such call makes one move
            "depth": recursion.disks + 1,
            "steps": str(steps_of(recursion.disks)),
        }
    if ask.includes("per_disk"):
        if puzzle.disks > MAX_DISKS:
            detail = f"include=per_disk takes at most {MAX_DISKS:,} disks. Leave it out."
            raise Problem(detail, "disks", "include")
        answer["per_disk"] = [str(moves) for moves in solution.per_disk()]
    return answer


def solve(ask: Ask) -> Reply:
    """Solve a puzzle

    The summary, the first page of moves, and links to the rest in every format.
    """
    solution = ask.solution()
    window = Window.of(ask.arguments, ask.form, solution.count)
    shortest_form = puzzle_fields(solution.puzzle)
    url = link(ask, "/moves", shortest_form)
    pages = {name: page for name, page in window.links(url).items() if name in ("next", "last")}
    files = {form: f"{url}&format={form}" for form in ("ndjson", *_DOWNLOADS)}
    withheld = dict.fromkeys(_DOWNLOADS) if solution.count > MAX_DOWNLOAD else {}
    summary = {
        "puzzle": shortest_form,
        "count": str(solution.count),
        "proven_shortest": solution.proven_shortest,
        **window.fields(),
        "links": pages | files | withheld,
    }
    more = {}
    if ask.includes("plan"):
        reason = "only there is a solution a short row of tower moves"
        require_three_pegs(solution.puzzle.pegs, "include=plan", reason, "include")
        more["plan"] = plan_rows(solution.puzzle)
    listing = Listing(ask, move_rows(solution, ask.form), window, metrics.moves_sent.inc)
    return listing.page(summary, "moves", link_header(pages), **more)


def moves(ask: Ask) -> Reply:
    """List the moves

    Any page of the solution, or a stream from any move. Every page costs what the first does.
    `ndjson` has no size limit, so give large puzzles a `limit`; `csv` and `txt` need one past
    2^26 moves.
    """
    arguments, form = ask.arguments, ask.form
    include = arguments.get("include", ())
    if "notation" in arguments and form != "txt":
        raise Problem("notation is for text. Add format=txt, or leave it out.", "notation")
    if include and form == "txt":
        raise Problem("txt has no room for include. Use json, ndjson or csv.", "include")
    solution = ask.solution()
    disks = solution.puzzle.disks
    window = Window.of(arguments, form, solution.count)
    if include:
        limit_cells(window, disks, MAX_ANNOTATED_CELLS, ",".join(include))
    fields: Headers = []
    if form in _DOWNLOADS:
        if window.size > MAX_DOWNLOAD and "limit" not in arguments:
            raise Problem(
                f"A {form} download of more than 2^26 ({MAX_DOWNLOAD:,}) moves could fill a disk. "
                "Say how many you want with limit, or use format=ndjson.",
                "limit",
            )
        fields.append(("Content-Disposition", f'attachment; filename="hanoi-{disks}-disks.{form}"'))
    rows = move_rows(solution, form, arguments.get("notation", "sentence"), include)
    return send(
        Listing(ask, rows, window, metrics.moves_sent.inc), solution.puzzle, "moves", fields
    )
