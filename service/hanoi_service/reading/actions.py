"""The one move that an action names. Where it could name another, it names none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import RawPuzzle, tower
from hanoi_service.core.replay import Attempt
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.errors import TooLarge
from hanoi_service.reading import scope
from hanoi_service.reading.chats import Chat
from hanoi_service.reading.entries import Unread
from hanoi_service.reading.names import Given, without_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.reader import attempts_in
from hanoi_service.reading.template import strict_attempts
from hanoi_service.reading.tool_calls import is_move_list
from hanoi_service.reading.words import verbose
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import Notation
from hanoi_service.writing.tasks import ANSWER
from hanoi_service.writing.turns import DiskMove

_SHORT = 100  # characters of an action that is likely to come again
_MARK = re.compile(r"(?im)\\boxed|\bfinal\sanswer\b|^\W{0,3}action\W{0,3}:")
_DENIAL = verbose(
    r"""(?i) \b (?: not | cannot | never | avoid | illegal | invalid | wrong | mistake
        | instead\sof | rather\sthan | last\sturn | previous(?:ly)? ) \b | n['’]t \b | \?"""
)
_CLAUSE_END = re.compile(r"(?i)((?<=\?)|[.,;!\n]|\b(?:because|since|so|but)\b)")
_LONE_CAPITAL = re.compile(r"\b[A-H]\b")
# The reader takes a bare pair for a move only on a line of its own, and gives a pair in brackets
# the disk that its sentence names. In a reply, talk often shares that line or sentence.
_BEFORE_MOVE = verbose(
    r"""(?i: \b (?: action | answer | move ) \** : \** ) (?= [ ] \w\w?\b )
    | (?: , | \b so ) [ ] (?= [^,.\n\[]{0,40} \[ )"""
)
_BARE_PAIR = verbose(
    r"""(?: (?<= [a-z]{2} [ ] ) | (?<= [\[{"] ) (?= \w [ ]? \w ["\]}] ) )
    ([A-H]) [ ]? ([A-H]) \b (?! [ ,]* [A-Z] \b )"""
)


class Claim(NamedTuple):
    attempt: Attempt
    peg_base: int | None = None  # if its own numbers decide that


class BadAction(NamedTuple):
    reason: str
    detail: str


OPEN_BASE = BadAction("ambiguous", "The pegs could count from 0 or 1. Use letters, or peg_base.")
_NO_MOVE = BadAction("no-moves", "No move was found. Name two pegs, the source and the target.")
_DENIED = BadAction("ambiguous", "The only move is one that is ruled out. Name the one to play.")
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
    if type(action) is DiskMove or (type(action) is str and len(action) < _SHORT):
        return _read_again(action, wording)
    return _read(action, wording)


def _read(action: Any, wording: Wording) -> Claim | BadAction:
    if hasattr(action, "from_"):  # one of our own, whatever the player calls the pegs
        return Claim((action.disk, PEGS.find(action.from_), PEGS.find(action.to)))
    if isinstance(action, Mapping) and {"disk", "from", "to"} <= action.keys():
        return _move_object(action, wording)
    said = unpacked(action, only_chats=wording.notation.template != ANSWER.template)
    if isinstance(said, Chat):
        if said.flaw:
            return BadAction("unreadable", said.flaw)
        return _only([read_action(part, wording) for part in said.last.calls or [said.last.text]])
    if isinstance(said, str):
        text = _final_part(said, wording)
        return (_in_text_again if len(text) < _SHORT else _in_text)(text, wording)
    move = _in_item(said, wording)
    if move is _NO_MOVE and is_move_list(said):
        return _only([_in_item(item, wording) for item in said[:_SHORT]])
    return move


_read_again = lru_cache(maxsize=4096)(_read)


def _move_object(move: Mapping[str, Any], wording: Wording) -> Claim | BadAction:
    """In the player's names, or else in those of our own results."""
    members = {name: move[name] for name in ("disk", "from", "to")}
    read = _in_item(members, wording)
    if isinstance(read, Claim) and (read.attempt[0] or not wording.given.disk_names):
        return read
    in_letters = _in_item(members, wording_of(wording.puzzle, ANSWER, None))
    return in_letters if isinstance(in_letters, Claim) and in_letters.peg_base is None else read


def _final_part(text: str, wording: Wording) -> str:
    """Without thinking, and without any talk that names no peg before the move's brackets."""
    text = scope.answers(scope.without_thinking(scope.plain(text)))[0].strip()
    if len(text) < _SHORT or wording.given.peg_names or not text.isascii():
        return text
    start = _sentence_start(text, max(text.rfind("["), text.rfind("{"), 0))
    return text if b"P " in text[:start].encode().translate(_PEG_MASK) else text[start:]


def _sentence_start(text: str, at: int) -> int:
    line = text.rfind("\n", 0, at) + 1
    return stop + 2 if (stop := text.rfind(". ", line, at)) >= 0 else line


def _peg_mask() -> bytes:
    """P for what could end a peg's name, an arrow or a tuple. It is far quicker than a pattern."""
    marks = dict.fromkeys(ascii_lowercase + "I", "a")
    marks = dict.fromkeys(ascii_uppercase + digits + ">])}", "P") | marks
    return bytes(ord(marks.get(chr(code), " ")) for code in range(256))


_PEG_MASK = _peg_mask()


def _in_text(text: str, wording: Wording) -> Claim | BadAction:
    notation = wording.notation
    if notation.template != ANSWER.template:
        slots = [slot for slot in notation.slots if slot in ("from", "to")]
        attempts = strict_attempts(text, notation)
        if attempts or slots == ["to", "from"]:  # Any other reading would turn the move round.
            return _only([Claim(attempt) for attempt in attempts or ()])
    if mark := scope.search(_MARK, text):
        text = text[_sentence_start(text, mark.start()) :]
    move = _in_item(_set_off(text), wording)
    if isinstance(move, BadAction):
        return move
    if move.peg_base is not None and _LONE_CAPITAL.search(text):
        return OPEN_BASE  # The numbers may be disks, as in "A holds [3, 2]".
    if scope.search(_DENIAL, text):
        clauses = (part for piece in scope.pieces_of(text) for part in _CLAUSE_END.split(piece))
        meant = "".join(clause for clause in clauses if not _DENIAL.search(clause))
        return move if _in_item(_set_off(meant), wording) == move else _DENIED
    return move


_in_text_again = lru_cache(maxsize=4096)(_in_text)


def _set_off(text: str) -> str:
    pieces = (_BEFORE_MOVE.sub("\\g<0>\n", piece) for piece in scope.pieces_of(text))
    return "".join(_BARE_PAIR.sub(r"[\1 \2]", piece) for piece in pieces)


def _in_item(item: Any, wording: Wording) -> Claim | BadAction:
    """Numbers decide the peg base if only one base has pegs for them."""
    if wording.given.peg_base is not None or wording.given.peg_names:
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
        return BadAction("unreadable", "The reply is too long. Put the move in <answer> tags.")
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
