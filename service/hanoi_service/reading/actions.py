"""The one move that an action names."""

import re
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK
from hanoi_service.writing.names import PEGS

_PAIR = re.compile(r"\W*([A-Z])(?:\W*| to )([A-Z])\W*")


class BadAction(NamedTuple):
    reason: str
    detail: str


def attempt_in(action: Any, puzzle: RawPuzzle) -> Attempt | BadAction:
    disk = ANY_DISK
    if isinstance(action, dict):
        disk, action = action.get("disk", disk), [action.get("from"), action.get("to")]
    if isinstance(action, list | tuple) and len(action) == 2:
        action = f"{action[0]} {action[1]}"
    pair = _PAIR.fullmatch(action[:80]) if isinstance(action, str) else None
    if not pair or not isinstance(disk, int):
        return BadAction("no-moves", "No move was found. Write one like [A C].")
    return disk, PEGS.index(pair[1]), PEGS.index(pair[2])
