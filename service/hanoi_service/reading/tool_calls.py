"""The moves in the arguments of a tool call."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

# Arguments that hold a whole move, or all of them.
_WHOLE = ("moves", "move", "action", "answer", "solution")
_PEG = r"(?:pegs?|rod|tower|pole|stack|post|index|idx|id|name|number)*"
_ROLES = {
    "disk": re.compile(r"dis[ck](?:id|number|size)?"),
    "from": re.compile(rf"{_PEG}(?:from|source|src|start|origin){_PEG}"),
    "to": re.compile(rf"{_PEG}(?:to|target|destination|dest|dst|end){_PEG}"),
}


def moves_of_call(arguments: Any) -> Any:
    """A move, a list of moves or a text; or None for a call that is about something else.

    Other arguments are left out, since they often hold the model's reasons.

    >>> moves_of_call('{"why": "B to C comes later", "from_peg": 0, "to_peg": 2}')
    {'from': 0, 'to': 2}
    """
    if isinstance(arguments, str):
        if not arguments.lstrip().startswith("{"):
            return arguments  # a tool that takes free text
        try:
            arguments = msgspec.json.decode(arguments)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return None
    if not isinstance(arguments, Mapping):
        return None
    named = {
        re.sub(r"[\W_]", "", str(name).lower()): value
        for name, value in arguments.items()
        if value is not None
    }
    members = [
        (role, value)
        for role, pattern in _ROLES.items()
        for name, value in named.items()
        if pattern.fullmatch(name)
    ]
    move = dict(members)
    if "moves" not in named and "to" in move and len(move) == len(members) > 1:
        return move
    return next((named[name] for name in _WHOLE if name in named), None)


def is_move_list(value: Any) -> bool:
    """Whether it lists moves, as ["AC"] does, and not the parts of one, as ["A", "C"] does."""
    if not isinstance(value, list | tuple):
        return False
    return not value or not isinstance(value[0], str | int | float) or _is_move_text(value[0])


def _is_move_text(item: str | float) -> bool:
    """A peg's name is one character, a number or one word."""
    if not isinstance(item, str) or len(item) == 1:
        return False
    return len(item) == 2 or not item.isalnum()
