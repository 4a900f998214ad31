"""/moves."""

from hanoi_service.questions import members
from hanoi_service.questions.fields import OneOf, SomeOf
from hanoi_service.questions.naming import (
    ABOUT_NOTATION,
    DiskBase,
    DiskNames,
    NotationText,
    PegNames,
)
from hanoi_service.questions.paging_schema import ListInput, PageSchema
from hanoi_service.questions.puzzle import DiskMoveSchema


class MovesInput(ListInput):
    format = OneOf(
        "Default: what `Accept` asks for, or else `json`. `ndjson`, `csv` and `txt` are streams. "
        "`svg` is a handout and `gif` an animation, which `Accept` never chooses.",
        ("json", "ndjson", "csv", "txt", "svg", "gif"),
    )
    notation = NotationText(f"How `txt` writes a move: {ABOUT_NOTATION} Default: `sentence`.")
    peg_names = PegNames()
    disk_names = DiskNames()
    disk_base = DiskBase()
    include = SomeOf(
        "`pos` adds the position after each move, and `why` its reason. "
        "For `json`, `ndjson` and `csv`.",
        ("pos", "why"),
    )


class MoveSchema(DiskMoveSchema):
    move = members.big("The move's number, from 1.")
    pos = members.position("With `include=pos`, the position after it", optional=True)
    why = members.text("With `include=why`, the reason for it.", optional=True)
    phase = members.small(
        "1 clears the way, 2 moves the largest disk, 3 rebuilds. "
        "This and the next three come with `why`, and are null but for classic three-peg towers.",
        optional=True,
        null=True,
    )
    rule = members.text("The iterative rule: `smallest` or `only-other`.", optional=True, null=True)
    binary = members.text("The move's number in binary.", optional=True, null=True)
    gray = members.text("The move's number in Gray code.", optional=True, null=True)


class MovePageSchema(PageSchema):
    moves = members.many(MoveSchema, "The moves on this page.")
