"""Signs that a clause which was not read as a move could be one."""

import re
from difflib import SequenceMatcher

from hanoi_service.reading import words
from hanoi_service.reading.entries import Clause
from hanoi_service.reading.memory import remembered
from hanoi_service.reading.words import DISK_LABEL, LETTER, PLAN, STEP, WORD_START, verbose

ALIKE = 0.6  # the share of two lines that is the same
_LONGEST_MOVE = 70  # characters
_ENOUGH = 200  # characters, which tell two lines apart

_PEG_LETTERS = verbose(rf"(?<!{LETTER}) (?: [A-D] (?:to)? )? [A-D] (?! {LETTER} | \d )")
_PAIRS = verbose(r"\b [A-D]{2} , \s [A-D]{2} \b")
_PEG_NUMBER = verbose(r"(?<![\d.^]) [0-4] (?! \d | \.\d | \^ )")
_NAMED_PEG = verbose(
    rf"""\b {words.PEG_WORD} \s \w\b | {WORD_START} [B-H] (?!{LETTER}) | (?<=\w\s) A \b
    | (?i: \b (?: left | middle | right ) (?:most)? \b )"""
)
_DIRECTION = verbose(
    rf"""(?: {words.FROM} | (?i: \b (?:on)?to \b ) ) \s* {words.PEG}
    | {WORD_START} {words.PEG_NAME} \W? \s* →  |  → \s* [A-Z] \b"""
)
_VALUES = verbose(rf"{words.DISK} | {WORD_START} {words.PEG_NAME} | [A-Z]{{2}} \b | [\W\d_]")
_DRAWING = verbose(r"(?: [^\w?@] | _ )* | \w+ \( (?: [^(),]+ , ){3} [^(),]+ \)")  # or a call
_SENTENCE = verbose(r"(?: [\#(/]+ \s? | [•-]? \s? (?! [a-z] ) ) [^\W\d_] [\s'’]? [^\W\d_]")
_HEADING = verbose(r"\# | .* : $ | (?i: phase | part | stage )")
_LISTED_DISKS = re.compile(r"^\d.*dis[ck]s \d")  # "4. Move disks 1 and 2" is a step, and no heading


def is_unread_move(clause: Clause) -> bool:
    return not clause.entries and _has_two_pegs(clause.text) and not PLAN.search(clause.text)


def is_loose_move(clause: Clause) -> bool:
    """It names one disk and a peg, as in "Then the small one visits C"."""
    return not clause.entries and _names_disk_and_peg(clause.text) and not PLAN.search(clause.text)


def _names_disk_and_peg(text: str) -> bool:
    return bool(DISK_LABEL.search(text) and _NAMED_PEG.search(text))


def _has_two_pegs(text: str) -> bool:
    """In any notation or language, a move is short and has two. A header or a call has three."""
    if len(text) > _LONGEST_MOVE:
        return False
    if letters := set("".join(_PEG_LETTERS.findall(text)).replace("to", "")):
        return len(letters) == 2 or bool(_PAIRS.search(text))
    return "=" not in text and len(_PEG_NUMBER.findall(text)) > 1


def has_direction(text: str) -> bool:
    return bool(_DIRECTION.search(text))


def looks_like_a_move(text: str) -> bool:
    return _has_two_pegs(text) or _names_disk_and_peg(text) or has_direction(text)


def names_something(text: str) -> bool:
    return bool(looks_like_a_move(text) or DISK_LABEL.search(text) or _NAMED_PEG.search(text))


def is_drawing(text: str) -> bool:
    return bool(_DRAWING.fullmatch(text))


def is_aside(clause: Clause) -> bool:
    """A rule across the page, the heading of a phase, or a sentence about no disk or peg."""
    text = clause.text
    if clause.entries:  # the heading in the middle of a plan
        return bool(STEP.match(text)) and not clause.entries[0].is_mention
    if PLAN.search(text) and (STEP.match(text) or _HEADING.match(text)):
        return not _LISTED_DISKS.search(text)
    is_talk = _SENTENCE.match(text) or text.endswith(":")
    return is_drawing(text) or (bool(is_talk) and not names_something(text))


@remembered()
def wording(text: str) -> str:
    """What is left without pegs, disks, numbers and marks."""
    return _VALUES.sub("", text[:_ENOUGH])


def likeness(*texts: str) -> float:
    """Of two texts, from 0 to 1, whatever their numbers and peg letters."""
    lettered = (re.sub(r"[A-Z](?![a-z]{3})", "A", text[: _ENOUGH // 2]) for text in texts)
    one, other = (re.sub(r"\d+", "0", text) for text in lettered)
    return SequenceMatcher(None, one, other).ratio()
