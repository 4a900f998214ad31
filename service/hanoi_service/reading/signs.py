"""Signs that a clause which was not read as a move could be one, or could change one."""

import re
from collections.abc import Container
from difflib import SequenceMatcher

from hanoi_service.reading import words
from hanoi_service.reading.entries import ENOUGH, Clause, remembered
from hanoi_service.reading.words import DISK, LETTER, PLAN, STEP, WORD_START, verbose

_LONGEST_MOVE = 70  # characters
_ANY_NUMBER = "01234"

_PEG_LETTERS = verbose(
    rf"""(?<! between \s ) \b [A-D] \s and \s [A-D] \s are \b  # They are listed, not moved between.
    | (?<!{LETTER}) (?: ([A-D]) (?:to)? )? ([A-D]) (?! {LETTER} | \d )"""
)
_PAIRS = verbose(r"\b [A-D]{2} , \s [A-D]{2} \b")
_PEG_NUMBER = verbose(
    r"(?<![\d.^]) (?<! [Dd]isk \s ) [0-4] (?! \d | \.\d | \^ | \s and \s \d \s are \b )"
)
_NAMED_PEG = rf"""(?: \b {words.PEG_WORD} \s \w\b | {WORD_START} [B-H] (?!{LETTER}) | (?<=\w\s) A \b
    | (?i: \b (?: left | middle | right ) (?:most)? \b ) )"""
DIRECTION = verbose(
    rf"""(?: {words.FROM} | (?i: \b (?:on)?to \b ) ) \s* {words.PEG}
    | (?= [\w.\ue000-\ue0ff-]{{1,13}}+ \W? \s* → ) {WORD_START} {words.PEG_NAME} \W? \s* →
    | → \s* [A-Z] \b"""
)
_DISK_AND_PEG = verbose(rf"(?= .*? {DISK} ) .*? {_NAMED_PEG}")
_LOOSE_MOVE = verbose(rf"(?! .*? {PLAN.pattern} ) {_DISK_AND_PEG.pattern}")
_DISK_OR_PEG = verbose(rf"{DISK} | {_NAMED_PEG}")
_VALUES = verbose(rf"[\s.,:] | {DISK} | {WORD_START} {words.PEG_NAME} | [A-Z]{{2}} \b | [\W\d_]")
DRAWING = verbose(
    r"[^\w?@]* (?: _ [^\w?@]* )* $ | \w++ \( (?: [^(),]+ , ){3} [^(),]+ \) $"
)  # or call
_TALK = verbose(r"(?: [\#(/]+ \s? | [•-]? \s? (?! [a-z] ) ) [^\W\d_] [\s'’]? [^\W\d_] | .* : $")
# "4. Move disks 1 and 2" is a step, and no heading.
_HEADING = verbose(
    rf"""(?! \d .* dis[ck]s \s \d ) (?= .*? {PLAN.pattern} )
    (?: {STEP.pattern} | \# | .* : $ | (?i: phase | part | stage ) )"""
)
# It speaks of several disks, or says how things are without going on to what comes next.
STATEMENT = verbose(
    rf"""{PLAN.pattern}
    | ^ (?! .* \b (?i: then | next | finally | lastly | back ) \b ) .*? {words.SPOKEN_OF}"""
)

DISOWNED = verbose(
    r"""(?i: \b (?: scratch \s that | oops | correction | disregard
        | not \s (?: my | the ) \s answer
        | (?: that | this | above | answer | I ) (?: \s is | \s was | ['’]s )
          \s (?: wrong | incorrect | a \s mistake ) ) \b )"""
)
_FAILED = r"(?: fail | skip | cancel | reject | ignor | undo | illegal | invalid | wrong | error )"
TAKEN_BACK = verbose(
    rf"""(?! \B \w | [\d.,:] (?!pop) | \s [^x×] | [^\WIio] \w? \b )  # Most places are ruled out.
    (?:
    {DISOWNED.pattern} | {words.RETRACTION.pattern}
    | (?i: \b (?: (?<! moves \s ) twice | repeat | ditto | swap(?:ped)? | and \s back ) \b
        | ^ again \b (?!\?) | ^ assistant: | \.pop\(
        | (?: \( | (?<!\S) [\[–—-] \s? ) {_FAILED}
        | \( \w+ \s times \) | \s [x×] \s? [2-9] $ )
    | \b or \s [A-D] \W* $ )"""
)
# In a remark on a move, in small letters: it names a disk or a peg, repeats, doubts or takes back.
QUALIFIES = verbose(
    rf"""{_DISK_OR_PEG.pattern} | {words.DOUBT.pattern}
    | \b (?: {_FAILED} | revers | return | kid | one \b | two | three )
    | \b (?: [b-hx] | no | or | but | wait | sorry | back | again | also | too | times ) \b"""
)


def is_unread_move(clause: Clause, pegs: Container[str] = _ANY_NUMBER) -> bool:
    return not clause.entries and _has_two_pegs(clause.text, pegs) and not PLAN.search(clause.text)


def is_loose_move(clause: Clause) -> bool:
    """It names one disk and a peg, as in "Then the small one visits C"."""
    return bool(not clause.entries and _LOOSE_MOVE.match(clause.text))


def _has_two_pegs(text: str, pegs: Container[str]) -> bool:
    """In any notation or language, a move is short and has two. A header or a call has three.

    In an English sentence, a number is a peg only if it is among `pegs`, those of the answer.
    """
    if len(text) > _LONGEST_MOVE:
        return False
    if letters := set("".join(map("".join, _PEG_LETTERS.findall(text)))):
        return len(letters) == 2 or bool(_PAIRS.search(text))
    pegs = pegs if text.isascii() and _TALK.match(text) else _ANY_NUMBER
    return "=" not in text and sum(number in pegs for number in _PEG_NUMBER.findall(text)) > 1


@remembered
def looks_like_a_move(text: str, pegs: Container[str] = _ANY_NUMBER) -> bool:
    return bool(_has_two_pegs(text, pegs) or _DISK_AND_PEG.match(text) or DIRECTION.search(text))


@remembered
def names_something(text: str) -> bool:
    return bool(_DISK_OR_PEG.search(text) or looks_like_a_move(text))


def is_aside(clause: Clause) -> bool:
    """A rule across the page, the heading of a phase, or a sentence about no disk or peg."""
    _, text, entries = clause
    if entries:  # the heading in the middle of a plan
        return bool(STEP.match(text))
    is_talk = _TALK.match(text) and not names_something(text)
    return bool(DRAWING.match(text) or _HEADING.match(text) or is_talk)


@remembered
def wording(text: str) -> str:
    """What is left without pegs, disks, numbers and marks."""
    return _VALUES.sub("", text[:ENOUGH])


def likeness(*texts: str) -> float:
    """Of two texts, from 0 to 1, whatever their numbers and peg letters."""
    lettered = (re.sub(r"[A-Z](?![a-z]{3})", "A", text[: ENOUGH // 2]) for text in texts)
    one, other = (re.sub(r"\d+", "0", text) for text in lettered)
    return SequenceMatcher(None, one, other).ratio()
