"""What one line of an answer is, as far as the line alone can tell."""

import re
from itertools import pairwise

from service.hanoi.grading import ANY_DISK
from service.notation.names import PEGS
from service.notation.reading.entries import LETTER, Entry, Kind, Lead, remembered
from service.notation.reading.grammar import POSITION, Chain, after_numbering, chain
from service.notation.reading.records import read_object
from service.notation.reading.words import PEG_WORDS, Words, words

_MAX_LABEL = 60  # words

_FRESH = re.compile(
    r"<answer>|</think>|^(?!.*\b(?:continu|remaining|rest\b)).{0,60}?\b(?:final answer|"
    r"(?:final|complete|full|corrected) (?:\w+ )?(?:solution|list|sequence)\b[^.]*$)",
    re.IGNORECASE,
)
_END = re.compile(r"</answer>|^\W*(?:let\W?s |let me )?(?:verif|explanation)", re.IGNORECASE)
_COMMENT = re.compile(r"[\s\"]*(?:#(?! ?[0-9]+[:.)]? *\w+ ?[-=→]+>? ?\w+\s*$)(?![0-9])|//|/\*|%)")
_EMPHASISED = re.compile(r"[^*]{0,9}\*\*.*\*\*\W*$|.*:[\s*]*$")
_SHOWS_POSITION = re.compile(
    rf"\W*(?:(?:{PEG_WORDS}) ?\w+\W{{0,3}}[:=|]|[^:=]{{0,40}}?"
    rf"(?:state|\bpos|config|board|(?:{PEG_WORDS})s\b)[^:=]{{0,40}}[:=])(?!.*(?:>|→|\bto\b))",
    re.IGNORECASE,
)
_TITLE = re.compile(r"hano|goal|task|puzzle|problem|objective|summary|result|total", re.IGNORECASE)
_DRAWING = re.compile(r"""[-\s|=+/\\()\[\]:,;.#>*_~`"'\u2500-\u259f]*|\s*</?\w+>\s*""")
_NESTED = re.compile(r"[^\[\d>→]{0,40}\[\s*\[[\d\s,]*\]")
_OBJECTS = re.compile(r"\{[^{}]*\}")
_NAMED_PEG = re.compile(r"\b(?:from|source|src)\w{0,4} ?=", re.IGNORECASE)

# These are patterns over shapes.
_MOVE_MAY_START = re.compile(r"(?<=[:?=>.!)|#-]).|[MSD]|[nN][:.)]|(?<=w)[nN]F")
_OUTLINE = re.compile(r"(?:M.*|[nN])G.*(?:F|T[pn]|>)")
_MOVE_MARKS = re.compile(
    r"[pnN]>|F[pnN]|M.*T[pnN]|^[pn]T|^M?D[nN]?F|^MD[nN]|^\(?[pn][,;][pn]|^\([pn][pn.,]"
)
_ONLY_NUMBERS = re.compile(r"(?:[nN]:)?[-|=(),nN]+")
_LABELS = re.compile(
    r"p(?:[,|]?p){2,}|[wSM]{0,2}#?[nN]:|[wSM]{1,2}#?[nN]\.?|\((?![pnN],)[^()]*w[^()]*\)\.?"
)
_CUT_OFF = re.compile(r"\([^)]*$")


@remembered
def read_line(text: str, pegs: int) -> list[Entry]:
    """The line's moves, or one entry for what else it is, after any marker."""
    entries = _content(text, pegs)
    if len(text) < 200:
        if _FRESH.search(text) and not _OUTLINE.search(words(text, pegs).shape):
            return [Entry(Kind.FRESH), *entries]
        if _END.search(text):
            return [*entries, Entry(Kind.END)]
    return entries


def is_unclosed(text: str, pegs: int) -> bool:
    return bool(_CUT_OFF.search(words(text[-300:], pegs).shape)) or text.count("{") > text.count(
        "}"
    )


def _content(text: str, pegs: int) -> list[Entry]:
    if text.lstrip(' \t,"').startswith("{") or _NAMED_PEG.search(text):
        objects = [read_object(found, pegs) for found in _OBJECTS.findall(text) or [text]]
        if any(objects):
            whole = text.count("{") == text.count("}")
            return [entry or Entry(Kind.BROKEN) for entry in objects if whole] or [
                Entry(Kind.BROKEN)
            ]
        if '"move"' in text:
            return [Entry(Kind.BROKEN)]
    line = words(text, pegs)
    body = after_numbering(line.shape)
    if body.lstrip("#/(").startswith("E"):
        return [Entry(Kind.CUT)]
    if _COMMENT.match(text):
        return [Entry(Kind.NOTE)]
    if _NESTED.match(text):  # had it been a list of moves, lines would not be read
        return [Entry(Kind.NOTE)]
    names_only_pegs = max(line.values, default=0) < LETTER + pegs
    if _SHOWS_POSITION.match(text) or (names_only_pegs and POSITION.match(line.shape.lstrip("-+"))):
        return [Entry(Kind.NOTE)]
    entries = _moves(text, line) or _labelled_moves(text, line) or [Entry(_other(text, body, pegs))]
    return [entry._replace(like_stack=True) for entry in entries] if _like_stack(line) else entries


def _moves(text: str, line: Words) -> list[Entry]:
    found = chain(line)
    if not found.moves and line.shape.startswith("(("):  # a list in round or curly brackets
        found = chain(line, 1)
    if len(found.moves) == 1 and _EMPHASISED.match(text) and found.is_whole:
        return [found.moves[0]._replace(kind=Kind.PROMPTED)]  # it may be a heading
    return _entries(found)


def _entries(found: Chain) -> list[Entry]:
    if found.moves and found.rest.lstrip(",;.").startswith("E"):
        return [*found.moves, Entry(Kind.CUT)]
    if found.is_whole or found.has_remark:
        return found.moves
    is_list = len(found.moves) > 1 or (found.moves and re.match(r"[,;]\(?[pnNqM]|\(", found.rest))
    return [*found.moves, Entry(Kind.BROKEN)] if is_list else []


def _labelled_moves(text: str, line: Words) -> list[Entry]:
    """Moves behind words that are no part of them: a prompt in any language, a label, or prose."""
    shape = line.shape
    starts = [start.start() for start in _MOVE_MAY_START.finditer(shape, 1, _MAX_LABEL)]
    chains = []
    for start in starts:
        if re.search("[wGq?=]|^p:", shape[:start]):
            chains.append((start, found := chain(line, start)))
            if found.is_whole:
                break
    usable = [(start, found) for start, found in chains if _entries(found)]
    if not usable:
        return []
    start, found = usable[-1] if usable[-1][1].is_whole else usable[0]
    label, first = shape[:start], found.moves[0]
    if len(found.moves) > 1 or label.endswith("?"):
        return _entries(found)
    is_plain = first.lead == Lead.NONE and first.disk == ANY_DISK
    if is_plain and (_OUTLINE.search(shape) or _TITLE.search(text)):
        return []
    is_prompt = label[-1] in ":=>)|" or first.lead != Lead.NONE or "Move d" in text
    kind = Kind.PROMPTED if is_prompt else Kind.QUOTED
    return [first._replace(kind=kind), *_entries(found)[1:]]


def _other(text: str, body: str, pegs: int) -> Kind:
    """What a line without a move is. `body` is its shape, after any numbering."""
    if _OUTLINE.search(body):
        return Kind.OUTLINE
    bare = text.strip(' \t\r"')
    is_position = len(bare) > 2 and not bare.strip(PEGS[:pegs])
    if (
        is_position
        or _LABELS.fullmatch(body)
        or _EMPHASISED.match(text)
        or _DRAWING.fullmatch(text)
    ):
        return Kind.NOTE
    if _MOVE_MARKS.search(body):
        return Kind.BROKEN if body.count("w") <= 1 and body[0] != "w" else Kind.ODD
    letters = "".join(filter(str.isalpha, bare[:20]))
    is_sentence = not letters[:1].islower() or bare.endswith((".", "!"))
    is_prose = is_sentence and "w" in body and (len(bare.split()) > 1 or bare.endswith("!"))
    return Kind.NOTE if is_prose else Kind.ODD


def _like_stack(line: Words) -> bool:
    if not _ONLY_NUMBERS.fullmatch(line.shape):
        return False
    numbers = [value for symbol, value in zip(*line, strict=True) if symbol in "nN"]
    disks = numbers[1:] if ":" in line.shape else numbers
    side_by_side = "|" in line.shape or line.shape.count(")") > 1
    falling = all(lower > upper for lower, upper in pairwise(disks))
    return 0 not in disks and (falling or (side_by_side and len(set(disks)) == len(disks)))
