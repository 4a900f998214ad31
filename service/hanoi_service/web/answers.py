"""What each endpoint answers, for openapi.yaml. Tests hold real answers to these schemas.

Views don't dump through them: that would take a hundred times as long as writing the moves.
"""

from typing import Any

from marshmallow import Schema, fields

from hanoi_service.core.grading import Reason
from hanoi_service.core.recursion import EVENTS


def _field(kind: Any, about: str, *args: Any, null: bool = False, **more: Any) -> Any:
    """A member that is always there, unless `optional`. Other keywords are JSON Schema."""
    required, name = not more.pop("optional", False), more.pop("name", None)
    metadata = {"description": about, **more}
    return kind(*args, required=required, allow_none=null, data_key=name, metadata=metadata)


def _text(about: str, **more: Any) -> Any:
    return _field(fields.String, about, **more)


def _big(about: str, **more: Any) -> Any:
    return _text(about, pattern="^[0-9]+$", **more)


def _small(about: str, **more: Any) -> Any:
    return _field(fields.Integer, about, **more)


def _flag(about: str, **more: Any) -> Any:
    return _field(fields.Boolean, about, **more)


def _peg(about: str, **more: Any) -> Any:
    return _text(about, pattern="^[A-Z]$", **more)


def _position(about: str, **more: Any) -> Any:
    return _text(f"{about}: the peg of each disk, smallest first.", pattern="^[A-Z]*$", **more)


def _one(schema: type[Schema], about: str, **more: Any) -> Any:
    return _field(fields.Nested, about, schema, **more)


def _many(schema: type[Schema], about: str, **more: Any) -> Any:
    return _field(fields.List, about, fields.Nested(schema), **more)


_PROVEN = "False where the length is only presumed to be the least: towers on five or more pegs."
_UNKNOWN = "Null where that takes a search that is out of reach."


class Puzzle(Schema):
    disks = _small("How many disks.")
    pegs = _small("How many pegs.")
    source = _peg("The peg of the starting tower, if it is one.", name="from", optional=True)
    to = _peg("The peg of the goal tower, if it is one.", optional=True)
    pos = _position("The start, if it is no tower", optional=True)
    goal = _position("The goal, if it is no tower", optional=True)


class _AboutPuzzle(Schema):
    puzzle = _one(Puzzle, "The puzzle, in its shortest form.")


class _DiskMove(Schema):
    disk = _small("The disk that moves.")
    source = _peg("The peg that it leaves.", name="from")
    to = _peg("The peg that it lands on.")


class Move(_DiskMove):
    move = _big("The move's number, from 1.")
    pos = _position("With `include=pos`, the position after it", optional=True)
    why = _text("With `include=why`, the reason for it.", optional=True)
    phase = _small(
        "1 clears the way, 2 moves the largest disk, 3 rebuilds. "
        "This and the next three come with `why`, and are null except for three-peg towers.",
        optional=True,
        null=True,
    )
    rule = _text("The iterative rule: `smallest` or `only-other`.", optional=True, null=True)
    binary = _text("The move's number in binary.", optional=True, null=True)
    gray = _text("The move's number in Gray code.", optional=True, null=True)


class Time(Schema):
    rate = _field(fields.Float, "Moves a second.")
    seconds = _text("A plain decimal, cut off after 27 places.", pattern=r"^[0-9]+(\.[0-9]+)?$")
    text = _text("The time for people.")


class RecursionCost(Schema):
    calls = _big("Calls, with the base case n = 0.")
    calls_base_one = _big("Calls, with the base case n = 1.")
    depth = _small("The most calls open at once.")
    steps = _big("Steps in /trace.")


class Count(_AboutPuzzle):
    count = _big("The number of moves.")
    proven_shortest = _flag(_PROVEN)
    time = _one(Time, "How long the moves take.")
    recursion = _one(RecursionCost, "Null unless a tower moves on three pegs.", null=True)
    per_disk = _field(
        fields.List, "How often each disk moves, smallest first.", _big("Moves."), optional=True
    )


class PageLinks(Schema):
    first = _text("The first page.")
    prev = _text("The page before.", null=True)
    next = _text("The page after.", null=True)
    last = _text("The last page.", null=True)


class _Page(_AboutPuzzle):
    count = _big("The number of rows on all pages.")
    page = _big("This page, or null where the request gave `start`.", null=True)
    per_page = _small("The most rows on a page.")
    pages = _big("The number of pages.")
    links = _one(PageLinks, "GET links, relative to the host.")


class MovePage(_Page):
    moves = _many(Move, "The moves on this page.")


class SummaryLinks(Schema):
    next = _text("The second page.", null=True)
    last = _text("The last page.", null=True)
    ndjson = _text("All moves, as a stream.")
    csv = _text("All moves as a download, or null past 2^26 moves.", null=True)
    txt = _text("All moves as a download, or null past 2^26 moves.", null=True)


class Piece(Schema):
    start = _big("The number of its first move.")
    length = _big("How many moves it takes.")
    smallest = _small("The smallest disk that moves.")
    largest = _small("The largest disk that moves.")
    source = _peg("The peg that those disks leave.", name="from")
    to = _peg("The peg that they reach.")
    text = _text("The piece in words.")


class Summary(MovePage):
    proven_shortest = _flag(_PROVEN)
    plan = _many(Piece, "With `include=plan`, the pieces of the solution.", optional=True)
    links = _one(SummaryLinks, "GET links, relative to the host.")


class Position(_AboutPuzzle):
    after = _big("How many moves have been made.")
    pos = _position("The position")
    stacks = _field(
        fields.Dict,
        "The disks on every peg, bottom first.",
        fields.String(),
        fields.List(fields.Integer()),
    )
    last = _one(Move, "The move just made.", null=True)
    next = _one(Move, "The move to make.", null=True)
    remaining = _big("How many moves are left.")


class Location(_AboutPuzzle):
    on_path = _flag("Whether the solution passes through the position.")
    after = _big("After how many moves it does.", null=True)


class Option(_DiskMove):
    pos = _position("The position that the move leaves")
    count = _big(f"The distance from there to the goal. {_UNKNOWN}", null=True)
    best = _flag("Whether the move is known to bring the goal closer.")


class Hint(_AboutPuzzle):
    count = _big(f"The distance to the goal. {_UNKNOWN}", null=True)
    best = _one(Move, "The first move of the solution, if there is one.", null=True)
    options = _many(Option, "Every legal move.")


class RandomPuzzle(Schema):
    pos = _position("The start")
    goal = _position("The goal")
    count = _big("The number of moves in its solution.")


class PuzzleSet(Schema):
    seed = _big("The seed that makes these puzzles again.")
    puzzles = _many(RandomPuzzle, "The puzzles.")


class Mistake(Schema):
    move = _small("The number of the first bad move. Null for `no-moves`.", null=True)
    line = _small("Its line in the text, from 1. Null for a JSON `moves` list.", null=True)
    reason = _text("The rule that it breaks.", enum=[reason.value for reason in Reason])
    detail = _text("The same, for people.")


class ReadAs(Schema):
    layout = _text("Where the moves stood.", enum=["list", "lines", "table"])
    notation = _text("How most of them were written.", null=True)
    peg_base = _small("What the first peg was called, if pegs were numbers.", null=True)
    leading_numbers = _text("What a number before the pegs meant: `moves` or `disks`.", null=True)
    lines = _field(
        fields.List, "The first and last line read as moves.", fields.Integer(), null=True
    )
    skipped_lines = _small("Headings, comments and positions passed over between those lines.")
    cut_short = _flag("Whether the moves ended at `...` or where the text was cut off.")


class Verdict(_AboutPuzzle):
    valid = _flag("Whether there is a move list, and every move in it is legal.")
    solved = _flag("Whether it is valid and reaches the goal.")
    optimal = _flag(f"Whether it is solved, and no solution is shorter. {_UNKNOWN}", null=True)
    length = _small("How many moves were read, broken ones included.")
    valid_moves = _small("How many come before the first bad one.")
    error = _one(Mistake, "The first bad move.", null=True)
    pos = _position("The position after the valid moves")
    shortest = _big(f"The length of the shortest solution. {_UNKNOWN}", null=True)
    remaining = _big(f"The distance from `pos` to the goal. {_UNKNOWN}", null=True)
    wasted = _big("`valid_moves` + `remaining` - `shortest`, where those are known.", null=True)
    first_detour = _small("The first legal move known not to bring the goal closer.", null=True)
    read_as = _one(ReadAs, "How the answer was understood.")
    moves = _many(Move, "With `include=moves`, the first 10,000 valid moves.", optional=True)


class _Frame(Schema):
    call = _big("The call's number, from 1.")
    n = _small("How many disks it moves.")
    source = _peg("The peg that they leave.")
    target = _peg("The peg that they reach.")
    spare = _peg("The third peg.")
    depth = _small("How many calls are open, this one included.")


class Call(_Frame):
    move = _big("The number of the move that it makes, or null where n is 0.", null=True)


class CallPage(_Page):
    calls = _many(Call, "The calls on this page.")


class Step(_Frame):
    step = _big("The step's number, from 1.")
    event = _text("What the call does.", enum=list(EVENTS))
    moves_made = _big("How many moves have been made after this step.")
    stack = _many(Call, "With `include=stack`, the open calls, outermost first.", optional=True)


class StepPage(_Page):
    steps = _many(Step, "The steps on this page.")


class Problem(Schema):
    type = _text("Always `about:blank`: the status says what kind of problem it is.")
    title = _text("The name of the status.")
    status = _small("The HTTP status.")
    detail = _text("What is wrong, and what to change.")
    errors = _field(
        fields.Dict, "The same, by field.", fields.String(), fields.List(fields.String())
    )
