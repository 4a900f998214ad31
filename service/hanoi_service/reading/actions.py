"""The one move that an action names. Where it could name another, it names none."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, filterfalse
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NamedTuple

from hanoi_service.core.puzzle import RawPuzzle, tower
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Attempt
from hanoi_service.errors import TooLarge
from hanoi_service.reading import scope
from hanoi_service.reading.chats import Chat, is_move_list
from hanoi_service.reading.entries import Unread
from hanoi_service.reading.finders import entries_in, objects_in
from hanoi_service.reading.names import Given, with_signs, without_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.reader import attempts_in
from hanoi_service.reading.template import strict_attempts
from hanoi_service.reading.words import (
    AIM,
    DOUBT,
    PEG,
    PEG_WORD,
    PLACES,
    RETRACTION,
    ROLES,
    any_of,
    verbose,
)
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import ANSWER, Notation
from hanoi_service.writing.values import DiskMove

_SHORT = 100  # characters of an action that is likely to come again
_MAX_TALK = 2**14  # characters that are searched for the move
_LONE_CAPITAL = re.compile(r"\b[A-H]\b")

_MARK = re.compile(r"(?im)\\boxed|\bfinal\sanswer\b|^\W{0,3}action\W{0,3}:")
_SENTENCE = re.compile(r".+?(?:\.\s|\n|$)\s*")
# To the hedges of any answer, a turn adds its own ways to speak of an aim, to doubt and to pass.
_AIM = verbose(rf"{AIM.pattern} | (?i: \b (?: goal | aim | plan | to \s get ) \b )")
# A move that is the subject of a verb is only spoken of, unless that speaks for it.
_SPOKEN_OF = r"""(?: (?: \b to | > | → ) [ ]? (?: peg [ ] )? \w | \] ) [ ]
    (?! .{0,40} \b (?: best | better | good | optimal | right | correct | legal | valid | allowed
        | fine | safe | forced | only | first | next | last | my | the [ ] (?: move | way ) | played
        | (?: free | clear | open | solve | complete | finishe | work | win | start | keep ) s
        | puts | places | moves | gets | lets | allows | makes [ ] (?! no \b ) \w+ ) \b )
    (?! (?: as | this | thus | plus ) \b ) [a-z]+s \b"""
_DOUBT = verbose(
    rf"""(?: {DOUBT.pattern} | \? | {_SPOKEN_OF}
    | (?i: \b (?: bad | wors[et] | neither | no \s way | refuse | except | anything \s but
        | without \s (?: moving | playing )  # denied
        | may | possibly | suppose | imagine | assum\w+ | consider\w* | whether | instance
        | (?: what | how | think | thought ) \s about | such \s as | ^ \W* next \s turn
        | (?: one | an | another ) \s (?: option | possibility )  # weighed
        | already | tried | said | suggested | you \s \w+ed | last \s time | should \s have  # past
    ) \b ) )"""
)
# In "I would move", the hedge is only manners. In "to C, not B", it is about something else.
_MANNERS = verbose(
    r"""\b (?: (?<= \bI \s ) would (?! \s have ) | (?<= \b [Ww]e \s ) would (?! \s have )
    | (?<= move \s | step \s ) would (?= \s be ) | to \s (?: undo | avoid )
    | (?<= his \s | \s is \s ) actually \s | [Ii]f \s (?: that | this ) \s is
    | (?: previous | considering ) (?= \s (?: the \s )? (?: state | board | position ) )
    | (?: rather \s than | instead \s of | and \s not ) \s (?: peg \s )? \w (?= [.,!] | $ ) )"""
)
# Each of these cancels all that was said before it.
_SECOND_THOUGHT = verbose(
    rf"""\b (?: (?i: never \s? mind | on \s (?: second \s thought | reflection ) | kidding
        | (?: no | nope | wait | or \s not ) [,.!] | changed? \s my \s mind | make \s that
        | (?: cancel | ignore | forget | retract | reject | rejected | against ) \s (?: that | it )
        | I \s (?: will \s )? (?: mean | meant | pass | resign | refuse | give \s up
            | take \s \w+ \s back ) ) (?! \w )
      | (?i: (?: that | this | but \s it | which (?! \s is \s? n ) ) (?: \s move )?
        (?: ['’]s | \s is | \s was | \s would \s be ) ) \s? (?: an? \s )? {_DOUBT.pattern}
      | (?: or | maybe | perhaps ) \s
        (?: (?: maybe | perhaps | possibly | else | rather | alternatively | to ) \s ){{0,2}} {PEG}
      | (?<! to [ ] ) (?<! > [ ] ) (?<! → [ ] ) (?<! [A-H] [ ] ) (?<! to [ ] peg [ ] )
        [A-H] \s (?: also \s works | (?: is | would \s be ) \s better ) )
    | (?: {RETRACTION.pattern} ) (?: (?<= ctually ) | [^,.:;!\n]*+ )  # Scratch A to B
    | [.!?\n] (?= [^.!?\n]{{0,80}} \b instead \b (?! \s of ) )        # Put it on B instead
    | (?: \b to | > | → ) [ ]? \S (?: [ ]? / | [ ] and [ ] [A-H] \W? $ )   # to B/C
    | (?: [a-z]{{2}} , | [.!?…] ) [ ] (?: to [ ] )? (?: peg [ ] )? [A-H] [.!]? $   # Sorry, B."""
)
# A comma does not part "Earlier, I moved" or "For example, move".
_CLAUSE_END = verbose(
    r"""(?i) ( (?<=\?) | [;!\n] | \. (?!g\.) (?<! e\.g\. )
    | , (?<! example, ) (?<! instance, ) (?! [ ] (?: I | we | you ) [ ] \w+ed \b )
    | \b (?: because | since | so | (?<! anything [ ] ) but | which | (?<! such [ ] ) as ) \b )"""
)
_BEFORE_MOVE = verbose(
    r"""(?i: \b (?: action | answer | move ) \** : \** ) (?= [ ] \w\w?\b )   # Action: 1 3
    | (?: , | \b so ) [ ] (?= [\w :*]{0,40} \[ )          # Disk 3 is covered, so I choose [A C]
    | , [ ] (?= (?: I | we | so | the | my | let | move ) \b )            # With 3 disks, I move
    | \. [ ] | [ ] (?= (?: or | then ) [ ] )"""
)
_BARE_PAIR = verbose(
    r"""(?: (?<= [a-z]{2} [ ] ) | (?<= [\[{"] ) (?= \w [ ]? \w ["\]}] ) )    # I play AC, or [AC]
    ([A-H]) [ ]? ([A-H]) \b (?! [ ,]* [A-Z] \b )"""
)
_TWO_CAPITALS = verbose(
    r"\b ([A-Z]) (?: [ ]? (?: -?> | → )? [ ]? | (?<= [\[{(]. ) , [ ]? ) ([A-Z]) \b"
)
# As in "left to right". "To the goal" is mere talk, and ignoring case would be slow.
_PEG_NAMES = [form for word in (*PLACES, *ROLES) for form in (word, word.title())]
_TO_A_PEG = verbose(
    rf"""to [ ] (?! the [ ] goal \b (?! [ ] {PEG_WORD} ) )
    (?: the [ ] | peg [ ] | rod [ ] | tower [ ] | ) (?: [a-h] | {any_of(_PEG_NAMES)} ) \b"""
)
_IN_BRACKETS = verbose(r"\w{0,40} \( [^()]{9,200} \) | \{ [^{}]{9,200} \}")


class Claim(NamedTuple):
    attempt: Attempt
    peg_base: int | None = None  # if its own numbers decide that


class BadAction(NamedTuple):
    reason: str
    detail: str


OPEN_BASE = BadAction("ambiguous", "The pegs could count from 0 or 1. Use letters, or peg_base.")
_NO_MOVE = BadAction("no-moves", "No move was found. Name two pegs, the source and the target.")
_DENIED = BadAction("ambiguous", "The move is ruled out, or left in doubt. Name the one to play.")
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
        action = _after_plain_talk(action)
    return _read_again(action, wording) if len(action) < _SHORT else _read(action, wording)


def _read(action: Any, wording: Wording) -> Claim | BadAction:
    if hasattr(action, "from_"):  # one of our own, whatever the player calls the pegs
        return Claim((action.disk, PEGS.find(action.from_), PEGS.find(action.to)))
    if isinstance(action, Mapping) and {"disk", "from", "to"} <= action.keys():
        return _move_object(action, wording)
    has_notation = wording.notation.template != ANSWER.template
    said = unpacked(action, only_chats=has_notation, is_action=True)
    if isinstance(said, Chat):
        if not said.replies:
            return BadAction(*said.why_unread)
        return _only([read_action(part, wording) for part in said.last.actions])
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
    shown, _ = scope.split_thinking(scope.plain(text))
    text = scope.answers(shown)[0].strip()
    if wording.notation.template != ANSWER.template:
        slots = [slot for slot in wording.notation.slots if slot in ("from", "to")]
        attempts = strict_attempts(text, wording.notation)
        if attempts or slots == ["to", "from"]:  # Any other reading would turn the move round.
            return _only([Claim(attempt) for attempt in attempts or ()])
    mark = _MARK.search(text)
    move = _in_talk(text[_sentence_start(text, mark.start()) :], wording) if mark else _NO_MOVE
    return _in_talk(text, wording) if move is _NO_MOVE else move


def _in_talk(text: str, wording: Wording) -> Claim | BadAction:
    if len(text) >= _SHORT and not wording.given.peg_names:
        text = _without_plain_talk(text)
    if len(text) > _MAX_TALK:
        return _TOO_LONG
    now = _without(_is_aim, text) if _AIM.search(text) else text
    move = _undisputed(now, wording)
    return _undisputed(text, wording) if move is _NO_MOVE and now != text else move


def _undisputed(text: str, wording: Wording) -> Claim | BadAction:
    move = _in_item(_set_off(text), wording)
    if isinstance(move, BadAction):
        return move
    if move.peg_base is not None and _LONE_CAPITAL.search(text):
        return OPEN_BASE  # The numbers may be disks, as in "A holds [3, 2]".
    pegs = {name: peg for peg, name in enumerate(wording.notation.peg_names)}
    pairs = {tuple(map(pegs.get, pair)) for pair in _TWO_CAPITALS.findall(text)}
    if any(None not in pair and pair != move.attempt[1:] for pair in pairs):
        return _TWO_MOVES
    meant = _as_meant(with_signs(text, wording.given))
    if meant == text:
        return move
    return move if isinstance(_only([move, _in_item(_set_off(meant), wording)]), Claim) else _DENIED


def _in_item(item: Any, wording: Wording) -> Claim | BadAction:
    """Numbers decide the peg base only if it has pegs for them."""
    try:
        attempts, names = attempts_in(item, wording.puzzle, wording.given)
    except Unread as unread:
        return BadAction(unread.reason, without_signs(unread.detail, wording.given))
    except TooLarge:
        return _TOO_LONG
    move = _only(list(map(Claim, attempts)))
    if isinstance(move, BadAction) or names.peg_base == wording.given.peg_base:
        return move
    if not {*move.attempt[1:]} <= {*range(wording.puzzle.pegs), ANY_PEG}:
        return move
    return OPEN_BASE if names.is_base_open else Claim(move.attempt, names.peg_base)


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


# Telling the move of a turn from the talk around it. Finding moves is left to the reader.


def _kind(character: str) -> str:
    """P could end a peg's name, and ? could be anything."""
    if character in ascii_lowercase + "I":
        return "a"
    if character in ascii_uppercase + digits:
        return "P"
    return " " if character in " \n.,;:!?'\"*-" else "?"


_KINDS = "".join(map(_kind, map(chr, range(256)))).encode()


def _after_plain_talk(text: str) -> str:
    """From the sentence with the last bracket, if all before it is words that name no peg."""
    start = _sentence_start(text, max(text.rfind("["), text.rfind("{"), 0))
    return text[start:] if _is_plain_talk(text[:start]) else text


def _without_plain_talk(text: str) -> str:
    """From the first sentence that could name a peg. If brackets end it, only such sentences."""
    drop = filterfalse if text.rstrip(" .*$").endswith(("]", "}")) else dropwhile
    return "".join(drop(_is_plain_talk, _SENTENCE.findall(text))) or text


def _as_meant(text: str) -> str:
    """What is left after any second thought, but for clauses that deny, suppose, recall or ask."""
    return _without(_is_doubted, _SECOND_THOUGHT.split(_MANNERS.sub("", text))[-1])


def _without(is_dropped: Callable[[str], Any], text: str) -> str:
    return "".join(filterfalse(is_dropped, _CLAUSE_END.split(text)))


def _is_doubted(clause: str) -> bool:
    return not _is_plain_talk(clause) and bool(_DOUBT.search(clause))


def _is_aim(clause: str) -> bool:
    """The smallest disk is always free, so where it has to go is a move."""
    moves = [entry.said for entry in entries_in(clause)] if _AIM.search(clause) else []
    is_played = (move.source or move.disk.lower() in ("1", "smallest") for move in moves)
    return bool(moves) and not any(is_played)


def _set_off(text: str) -> str:
    """With each move apart from the talk, as in the whole answers that the reader is made for."""
    text = _IN_BRACKETS.sub(_on_own_line, _BEFORE_MOVE.sub("\\g<0>\n", text))
    return _BARE_PAIR.sub(r"[\1 \2]", text)


def _on_own_line(brackets: re.Match[str]) -> str:
    """The reader takes a call or an object for all that its line says."""
    return f"\n{brackets[0]}\n" if objects_in(brackets[0]) else brackets[0]


def _is_plain_talk(text: str) -> bool:
    """It names no peg. For capitals and numbers, a table is many times as quick as a pattern."""
    kinds = text.encode(errors="surrogatepass").translate(_KINDS)
    return not (b"?" in kinds or b"P " in kinds or _TO_A_PEG.search(text))


def _sentence_start(text: str, at: int) -> int:
    line = text.rfind("\n", 0, at) + 1
    stop = text.rfind(". ", line, at)
    return line if stop < 0 else stop + 2
