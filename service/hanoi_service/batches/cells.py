"""What a cell seems to hold, as far as shows without reading it."""

import re

_PEG = re.compile(r"\b(?:[A-H]{1,2}|[0-9])\b")
_PEGS_OF_TWO_MOVES, _LONGER_THAN_A_MOVE = 4, 80


def looks_like_moves(text: str) -> bool:
    """Several of them: a cell with one move may be a step of a single answer."""
    return len(text) > _LONGER_THAN_A_MOVE or len("".join(_PEG.findall(text))) >= _PEGS_OF_TWO_MOVES
