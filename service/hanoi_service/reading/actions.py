"""The one move that an action names. Where it could name another, it names none."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, filterfalse
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Attempt
from hanoi_service.errors import TooLarge
from hanoi_service.reading import scope
from hanoi_service.reading.chats import Chat, is_move_list
from hanoi_service.reading.clauses import clauses_of, tidied
from hanoi_service.reading.entries import Said, Unread
from hanoi_service.reading.finders import entries_in, objects_in
from hanoi_service.reading.lists import as_text, given_list
from hanoi_service.reading.names import Given, settle, unknown_disk, with_signs, without_signs
from hanoi_service.reading.objects import unpacked
from hanoi_service.reading.positions import take_positions
from hanoi_service.reading.runs import disks_told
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
_TARGET_FIRST = re.compile(r"(?:(?!{from}).)*{to}.*{from}")
_SENTENCE = re.compile(r".+?(?:\.\s|\n|$)\s*")
# In a turn, an aim may also be called one.
_AIM = verbose(rf"{AIM.pattern} | (?i: \b (?: goal | aim | plan | to \s get ) \b )")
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
    rf"""\b (?: (?i: on \s (?: second \s thought | reflection )
        | (?: no | nope | wait | or \s not ) [,.!] | make \s that
        | (?: cancel | ignore | forget | retract | reject | rejected | against ) \s (?: that | it )
        | I \s (?: will \s )? (?: mean | meant | pass | resign | refuse | give \s up
            | take \s \w+ \s back ) ) (?! \w )
      | (?i: (?: that | this | but \s it | which (?! \s is \s? n ) ) (?: \s move )?
        (?: ['’]s | \s is | \s was | \s would \s be ) ) \s? (?: an? \s )? {DOUBT.pattern}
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
    | , (?<! example, ) (?<! instance, ) (?<! hypothetically, )
        (?! [ ] (?: I | we | you ) [ ] \w+ed \b )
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


_Meaning: TypeAlias = Claim | BadAction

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
    if not puzzle.towers:
        puzzle = RawPuzzle(puzzle.pegs, b"\1".ljust(puzzle.disks, b"\0"), bytes(puzzle.disks))
    return _wording(puzzle, notation, peg_base)


@lru_cache(maxsize=256)
def _wording(puzzle: RawPuzzle, notation: Notation, peg_base: int | None) -> Wording:
    _, peg_names, disk_base, disk_names = notation
    peg_names = peg_names[: puzzle.pegs]
    if peg_names == ANSWER.peg_names[: puzzle.pegs]:
        peg_names = ()
    return Wording(puzzle, Given(peg_base, peg_names, disk_base, disk_names), notation)


def read_action(action: Any, wording: Wording) -> _Meaning:
    """An action is a move in any form, a reply as text, or a provider's message."""
    if type(action) is not str:
        return (_read_again if type(action) is DiskMove else _read)(action, wording)
    if len(action) >= _SHORT and not wording.given.peg_names:
        action = _after_plain_talk(action)
    return (_read_again if len(action) < _SHORT else _read)(action, wording)


def _read(action: Any, wording: Wording) -> _Meaning:
    if hasattr(action, "from_"):  # one of our own, whatever the player calls the pegs
        return Claim((action.disk, PEGS.find(action.from_), PEGS.find(action.to)))
    notation = wording.notation if wording.notation.template != ANSWER.template else None
    said = unpacked(action, only_chats=bool(notation), is_action=True)
    if isinstance(said, Chat):
        if not said.replies:
            return BadAction(*said.why_unread)
        return _only([read_action(part, wording) for part in said.last.actions])
    if isinstance(said, str):
        return _in_text(said, wording, notation)
    if is_move_list(said) and len(said) == 1:
        said = said[0]
    move = _in_item(said, wording)
    is_read = isinstance(move, Claim) and (move.attempt[0] or not wording.given.disk_names)
    if isinstance(said, dict) and "disk" in said and not is_read:  # Our results have letters.
        in_letters = _in_item(said, wording_of(wording.puzzle, ANSWER, None))
        if isinstance(in_letters, Claim) and in_letters.peg_base is None:
            return in_letters
    return move


_read_again = lru_cache(maxsize=4096)(_read)


def _in_text(text: str, wording: Wording, notation: Notation | None) -> _Meaning:
    shown, _ = scope.split_thinking(scope.plain(text))
    text = scope.answer_in(shown).strip()
    if notation:
        attempts = strict_attempts(text, notation) or []
        if attempts or _TARGET_FIRST.match(notation.template):  # Else the move would turn round.
            return _only(map(Claim, attempts))
    mark = _MARK.search(text)
    move = _in_talk(text[_sentence_start(text, mark.start()) :], wording) if mark else _NO_MOVE
    return _in_talk(text, wording) if move is _NO_MOVE else move


def _in_talk(text: str, wording: Wording) -> _Meaning:
    if len(text) >= _SHORT and not wording.given.peg_names:
        text = _without_plain_talk(text)
    if len(text) > _MAX_TALK:
        return _TOO_LONG
    now = _without(_is_aim, text)
    move = _undisputed(now, wording)
    return _undisputed(text, wording) if move is _NO_MOVE and now != text else move


def _undisputed(text: str, wording: Wording) -> _Meaning:
    move = _in_item(text, wording)
    if isinstance(move, BadAction):
        return move
    if move.peg_base is not None and _LONE_CAPITAL.search(text):
        return OPEN_BASE  # The numbers may be disks, as in "A holds [3, 2]".
    pegs = {name: peg for peg, name in enumerate(wording.notation.peg_names)}
    pairs = {tuple(map(pegs.get, pair)) for pair in _TWO_CAPITALS.findall(text)}
    if any(None not in pair and pair != move.attempt[1:] for pair in pairs):
        return _TWO_MOVES
    after_thought = _SECOND_THOUGHT.split(_MANNERS.sub("", with_signs(text, wording.given)))[-1]
    meant = _without(_is_doubted, after_thought)
    if meant == text:
        return move
    return move if isinstance(_only([move, _in_item(meant, wording)]), Claim) else _DENIED


def _in_item(item: Any, wording: Wording) -> _Meaning:
    """Numbers decide the peg base only if it has pegs for them."""
    puzzle, given = wording.puzzle, wording.given
    try:
        moves = _all_named(item, wording)
        names = settle(moves, puzzle, given)
    except Unread as unread:
        return BadAction(unread.reason, without_signs(unread.detail, given))
    except TooLarge:
        return _TOO_LONG
    if names.unchecked:
        return BadAction("unreadable", without_signs(unknown_disk(names.unchecked[0]), given))
    move = _only(map(Claim, names.attempts.values()))
    if isinstance(move, BadAction) or names.peg_base == given.peg_base:
        return move
    if not {*move.attempt[1:]} <= {*range(puzzle.pegs), ANY_PEG}:
        return move
    return OPEN_BASE if names.is_base_open else Claim(move.attempt, names.peg_base)


def _all_named(item: Any, wording: Wording) -> Sequence[Said]:
    """Every move in a text or in one item, with no audit."""
    if not isinstance(item, str):
        return given_list([with_signs(as_text(item), wording.given)]).moves
    _, text = take_positions(tidied(with_signs(_set_off(item), wording.given)), wording.puzzle, "")
    entries = [entry for clause in clauses_of(text) for entry in clause.entries]
    return [disks_told([entry])[0](entry) or entry.said for entry in entries]


def _only(moves: Iterable[_Meaning]) -> _Meaning:
    """One move may be said several times, with or without its disk or its source."""
    claims = []
    for move in moves:
        if isinstance(move, BadAction):
            return move
        claims.append(move)
    if not claims:
        return _NO_MOVE
    columns = zip((ANY_DISK, ANY_PEG, ANY_PEG), *(claim.attempt for claim in claims), strict=True)
    match [value for unsaid, *said in columns for value in {*said} - {unsaid} or [unsaid]]:
        case [disk, source, target]:
            return claims[0]._replace(attempt=(disk, source, target))
    return _TWO_MOVES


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


def _without(is_dropped: Callable[[str], Any], text: str) -> str:
    return "".join(filterfalse(is_dropped, _CLAUSE_END.split(text)))


def _is_doubted(clause: str) -> bool:
    """It denies, supposes, recalls or asks."""
    return not _is_plain_talk(clause) and bool(DOUBT.search(clause))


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
    return max(text.rfind("\n", 0, at), text.rfind(". ", 0, at)) + 1
