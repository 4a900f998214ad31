"""The one move that an action names. Where it could name another, it names none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import RawPuzzle, tower
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.errors import TooLarge
from hanoi_service.reading import marks, scope, talk
from hanoi_service.reading.chats import Chat
from hanoi_service.reading.entries import Unread
from hanoi_service.reading.names import Given, without_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.reader import attempts_in
from hanoi_service.reading.template import strict_attempts
from hanoi_service.reading.tool_calls import is_move_list
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import ANSWER, Notation
from hanoi_service.writing.values import DiskMove

_SHORT = 100  # characters of an action that is likely to come again
_MAX_TALK = 2**16  # characters that are searched for the move
_LONE_CAPITAL = re.compile(r"\b[A-H]\b")
_NUMBER_OF_NO_DISK = re.compile(r"(?i)(?<!dis[ck] )\d")


class Claim(NamedTuple):
    attempt: Attempt
    peg_base: int | None = None  # if its own numbers decide that


class BadAction(NamedTuple):
    reason: str
    detail: str


OPEN_BASE = BadAction("ambiguous", "The pegs could count from 0 or 1. Use letters, or peg_base.")
_NO_MOVE = BadAction("no-moves", "No move was found. Name two pegs, the source and the target.")
_DENIED = BadAction("ambiguous", "The only move is one that is ruled out. Name the one to play.")
_TOO_LONG = BadAction("unreadable", "The reply is too long. Put the move in <answer> tags.")
_TWO_MOVES = BadAction("ambiguous", "There are different moves. Name only the one to play.")


@dataclass(frozen=True, eq=False)
class Wording:
    """All that the meaning of an action depends on. Many puzzles share one: see `wording_of`."""

    puzzle: RawPuzzle
    given: Given
    notation: Notation


def wording_of(puzzle: RawPuzzle, notation: Notation, peg_base: int | None) -> Wording:
    """Of the start and the goal only towers matter, since they give "source" its meaning."""
    return _wording(puzzle.pegs, puzzle.disks, puzzle.towers, notation, peg_base)


@lru_cache(maxsize=256)
def _wording(
    pegs: int, disks: int, towers: tuple[int, int] | None, notation: Notation, base: int | None
) -> Wording:
    start, goal = b"\1" + tower(0, disks - 1), tower(0, disks)
    if towers:
        start, goal = tower(towers[0], disks), tower(towers[1], disks)
    names = notation.peg_names[:pegs]
    given = Given(
        base, () if names == tuple(PEGS[:pegs]) else names, notation.disk_base, notation.disk_names
    )
    return Wording(RawPuzzle(pegs, start, goal), given, notation)


def read_action(action: Any, wording: Wording) -> Claim | BadAction:
    """An action is a move in any form, a reply as text, or a provider's message."""
    if type(action) is DiskMove:
        return _read_again(action, wording)
    if type(action) is not str:
        return _read(action, wording)
    if len(action) >= _SHORT and not wording.given.peg_names:
        action = talk.after_plain_talk(action)
    return _read_again(action, wording) if len(action) < _SHORT else _read(action, wording)


def _read(action: Any, wording: Wording) -> Claim | BadAction:
    if hasattr(action, "from_"):  # one of our own, whatever the player calls the pegs
        return Claim((action.disk, PEGS.find(action.from_), PEGS.find(action.to)))
    if isinstance(action, Mapping) and {"disk", "from", "to"} <= action.keys():
        return _move_object(action, wording)
    has_notation = wording.notation.template != ANSWER.template
    said = unpacked(action, only_chats=has_notation, is_action=True)
    if isinstance(said, Chat):
        if said.flaw:
            return BadAction("unreadable", said.flaw)
        return _only([read_action(part, wording) for part in said.last.calls or [said.last.text]])
    if isinstance(said, str):
        return _in_text(said, wording)
    move = _in_item(said, wording)
    is_list_of_one = move is _NO_MOVE and is_move_list(said) and len(said) == 1
    return _in_item(said[0], wording) if is_list_of_one else move


_read_again = lru_cache(maxsize=4096)(_read)


def _move_object(move: Mapping[str, Any], wording: Wording) -> Claim | BadAction:
    """In the player's names, or else in those of our own results."""
    members = {name: move[name] for name in ("disk", "from", "to")}
    read = _in_item(members, wording)
    if isinstance(read, Claim) and (read.attempt[0] or not wording.given.disk_names):
        return read
    in_letters = _in_item(members, wording_of(wording.puzzle, ANSWER, None))
    return in_letters if isinstance(in_letters, Claim) and in_letters.peg_base is None else read


def _in_text(text: str, wording: Wording) -> Claim | BadAction:
    text = marks.answers(scope.without_thinking(scope.plain(text)))[0].strip()
    if wording.notation.template != ANSWER.template:
        slots = [slot for slot in wording.notation.slots if slot in ("from", "to")]
        attempts = strict_attempts(text, wording.notation)
        if attempts or slots == ["to", "from"]:  # Any other reading would turn the move round.
            return _only([Claim(attempt) for attempt in attempts or ()])
    if (marked := talk.from_mark(text)) and (move := _in_talk(marked, wording)) is not _NO_MOVE:
        return move
    return _in_talk(text, wording)


def _in_talk(text: str, wording: Wording) -> Claim | BadAction:
    if len(text) >= _SHORT and not wording.given.peg_names:
        text = talk.without_plain_talk(text)
    if len(text) > _MAX_TALK:
        return _TOO_LONG
    now = talk.without_aims(text)
    move = _undisputed(now, wording)
    return _undisputed(text, wording) if move is _NO_MOVE and now != text else move


def _undisputed(text: str, wording: Wording) -> Claim | BadAction:
    move = _in_item(talk.set_off(text), wording)
    if isinstance(move, BadAction):
        return move
    if move.peg_base is not None and scope.search(_LONE_CAPITAL, text):
        return OPEN_BASE  # The numbers may be disks, as in "A holds [3, 2]".
    pegs = {name: peg for peg, name in enumerate(wording.notation.peg_names)}
    pairs = {tuple(map(pegs.get, pair)) for pair in talk.capital_pairs(text)}
    if any(None not in pair and pair != move.attempt[1:] for pair in pairs):
        return _TWO_MOVES
    meant = talk.without_denials(text)
    return move if meant is text or _in_item(talk.set_off(meant), wording) == move else _DENIED


def _in_item(item: Any, wording: Wording) -> Claim | BadAction:
    """Numbers decide the peg base if only one base has pegs for them."""
    has_no_numbers = isinstance(item, str) and not scope.search(_NUMBER_OF_NO_DISK, item)
    if wording.given.peg_base is not None or wording.given.peg_names or has_no_numbers:
        return _with_base(item, wording, wording.given.peg_base)
    moves = [_with_base(item, wording, base) for base in (0, 1)]
    if moves[0] == moves[1]:
        return moves[0]
    possible = [
        move._replace(peg_base=base)
        for base, move in enumerate(moves)
        if isinstance(move, Claim) and _has_pegs(move.attempt, wording.puzzle.pegs)
    ]
    if len(possible) == 1:
        return possible[0]
    return OPEN_BASE if possible else moves[1]


def _with_base(item: Any, wording: Wording, base: int | None) -> Claim | BadAction:
    try:
        attempts = attempts_in(item, wording.puzzle, wording.given._replace(peg_base=base))
    except Unread as unread:
        return BadAction(unread.reason, without_signs(unread.detail, wording.given))
    except TooLarge:
        return _TOO_LONG
    return _only([Claim(attempt) for attempt in attempts])


def _has_pegs(attempt: Attempt, pegs: int) -> bool:
    return all(peg in range(pegs) or peg == ANY_PEG for peg in attempt[1:])


def _only(moves: list[Claim | BadAction]) -> Claim | BadAction:
    """One move may be said several times, with or without its disk or its source."""
    claims = [move for move in moves if isinstance(move, Claim)]
    if not claims or len(claims) < len(moves):
        return next((move for move in moves if isinstance(move, BadAction)), _NO_MOVE)
    disks, sources, targets = zip(*(move.attempt for move in claims), strict=True)
    named = {*disks} - {ANY_DISK} or {ANY_DISK}, {*sources} - {ANY_PEG} or {ANY_PEG}, {*targets}
    if any(len(values) > 1 for values in named) or len({*map(type, targets)}) > 1:
        return _TWO_MOVES
    disk, source, target = (values.pop() for values in named)
    return claims[0]._replace(attempt=(disk, source, target))
