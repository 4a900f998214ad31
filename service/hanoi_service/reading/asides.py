"""What stands around the moves: headings, prose, positions, markers, and broken moves."""

import re
from itertools import pairwise

from hanoi_service.reading.entries import LETTER, Entry, Kind
from hanoi_service.reading.grammar import POSITION, after_numbering
from hanoi_service.reading.words import PEG_WORDS, Words
from hanoi_service.writing.names import PEGS

_MAX_ASIDE = 200  # only this much of a line is looked at, so that no pattern takes long

_FRESH = re.compile(
    r"<answer>|</think>|^\W{0,9}solution\W*$|"
    r"^(?!.*\b(?:continu|remaining|rest\b)).{0,60}?\b(?:final answer|"
    r"(?:answer|corrected|redo|try again)\b[^.:]{0,12}:|"
    r"(?:final|complete|full|correct(?:ed)?) (?:\w+ )?(?:solution|list|sequence)\b[^.]*$)",
    re.IGNORECASE,
)
_RECAP = re.compile(r"\W*(?:let\W?s |let me |in )?(?:verif|check|explan|summar|short)", re.I)
_POSITION_LABEL = re.compile(
    rf"\W{{0,9}}+(?:(?:{PEG_WORDS}) ?\w+\W{{0,3}}[:=|\[]"
    rf"|(?!enter|input|number|how many)[^:=]{{0,40}}?"
    rf"(?:state|\bpos|config|board|(?:{PEG_WORDS})s\b)[^:=]{{0,40}}[:=])(?!.*(?:>|→|\bto\b))",
    re.IGNORECASE,
)
_NESTED = re.compile(r"[-=>→\s]{0,9}+[^\[\d>→]{0,40}\[\s*\[[\d\s,]*\]")
_DRAWING = re.compile(r"""[-\s|=+/\\()\[\]:,;.#>*_~`"'\u2500-\u259f]*|\s*</?\w+>\s*""")
_WORD = re.compile(r"[^\W\d_]{2,}")
_STATEMENT = re.compile(r"\b(?:is|are) (?:now )?on\b")
_DENIAL = re.compile(r"(?:not|n['’]t|never)\W{1,3}(?:\w+ )?move [^,.;:]*\W*$", re.IGNORECASE)

# These are patterns over shapes.
_OUTLINE = re.compile(r"(?:[^M]{0,8}M[^GF]{0,6}|[nN])G.*(?:F|T[pn]|>)")  # move 2 disks from A
# A peg beside an arrow, "from" or "to"; "move disk 2"; or a bracket that opens as a move does.
_MOVE_MARKS = re.compile(
    r"[pnN]>|^>p|^[nN]:>|F[pnN]|M.*T[pnN]|^[pn]T|^M?D[nN]?[FT]|^MD[nN]|^\([pn][pn.,]"
)
_DAMAGED_BARE_MOVE = re.compile(r"[pn](?:[,;|]*[pn?]|[,;|]+[#w/p]+[,;|]){1,2}[,;|]*")
# "Phase 2", or words in brackets.
_HEADING = re.compile(r"[wSM]{0,2}#?[nN]:|[wSM]{1,2}#?[nN]\.?|\((?![pnN],)[^()]*w[^()]*\)\.?")
_ONE_PEG = re.compile(r"p[->]?[nN,]*")
_ONLY_NUMBERS = re.compile(r"(?:[nN]:)?[-|=(),nN]+")


def with_markers(text: str, entries: list[Entry]) -> list[Entry]:
    """Adds what the line says of where the answer begins and ends."""
    if len(text) > _MAX_ASIDE or entries[0].kind == Kind.OUTLINE:
        return entries
    if "</answer>" in text:
        entries = [*entries, Entry(Kind.END)]
    is_remark = entries[0].kind == Kind.MOVE and len(entries) == 1 and "<" not in text
    if _FRESH.search(text) and not is_remark:
        return [Entry(Kind.FRESH), *entries]
    return [Entry(Kind.RECAP), *entries] if _RECAP.match(text) else entries


def denies_move(text: str) -> bool:
    return bool(_DENIAL.search(text[-_MAX_ASIDE:]))


def is_heading(text: str) -> bool:
    text = text.strip()
    is_bold = "**" in text[:11] and text.rstrip(".:").endswith("**")
    return is_bold or text.startswith("##") or text.rstrip("* ").endswith(":")


def shows_position(text: str, line: Words, pegs: int, begins_with_move: bool) -> bool:
    text, shape = text[:_MAX_ASIDE], line.shape
    # Had a nested list held moves, lines would not be read at all.
    if _NESTED.match(text) or _POSITION_LABEL.match(text[: 12 if begins_with_move else None]):
        return True
    names_only_pegs = max(line.values, default=0) < LETTER + pegs
    return names_only_pegs and bool(POSITION.match(shape.lstrip("-+>=")))


def is_like_stack(line: Words, pegs: int) -> bool:
    """Whether a line of numbers may be a stack, a row of a drawing, or the pegs under one."""
    if not _ONLY_NUMBERS.fullmatch(line.shape):
        return False
    numbers = [value for symbol, value in zip(*line, strict=True) if symbol in "nN"]
    if numbers in (list(range(pegs)), list(range(1, pegs + 1))):
        return True
    disks = numbers[1:] if ":" in line.shape else numbers
    side_by_side = "|" in line.shape or line.shape.count(")") > 1
    falling = all(lower > upper for lower, upper in pairwise(disks))
    return 0 not in disks and (falling or (side_by_side and len(set(disks)) == len(disks)))


def is_like_one_peg(line: Words, pegs: int) -> bool:
    """Such as `A 3 2` or `B ->`: a peg with its disks, if the other pegs are listed beside it."""
    return bool(_ONE_PEG.fullmatch(line.shape)) and line.values[0] < LETTER + pegs


def kind_of(text: str, line: Words, pegs: int) -> Kind:
    """What a line is that does not begin with a move."""
    text, shape = text[:_MAX_ASIDE], line.shape[:_MAX_ASIDE]
    body = after_numbering(shape)
    if _OUTLINE.match(body):
        return Kind.OUTLINE
    if _is_decoration(text, line, body, pegs) or _STATEMENT.search(text):
        return Kind.NOTE
    has_marks = bool(_MOVE_MARKS.search(body))
    is_damaged = has_marks and body.count("w") <= 1 and body[0] not in "wG"
    is_unknown_step = body != shape and set(body) == {"?"}  # "4. ???"
    if is_damaged or is_unknown_step or _is_damaged_bare_move(text, line, body, pegs):
        is_announced = text.startswith("##") or text.rstrip("* ").endswith(":")
        return Kind.NOTE if is_announced else Kind.BROKEN
    if is_heading(text):
        return Kind.NOTE
    is_numbered = shape.startswith(("n.", "n)", "n:", "N.", "N)", "N:"))
    return Kind.NOTE if _is_prose(text) and not has_marks and not is_numbered else Kind.ODD


def _is_decoration(text: str, line: Words, body: str, pegs: int) -> bool:
    """A rule, a number that heads a step, the pegs' names, a position, or a pattern for moves."""
    if _DRAWING.fullmatch(text) or _HEADING.fullmatch(body):
        return True
    if not body.strip("-=+") and line.shape.strip("-=+") not in ("", "(n)"):
        return True
    letters = [value - LETTER for value in line.values if value >= LETTER]
    if letters == list(range(pegs)) and not body.strip("p,|"):
        return True
    if len(letters) > 2 and min(letters) >= pegs and "n" not in body:  # disk X from Y to Z
        return True
    bare = text.strip(' \t\r"')
    return len(bare) > 2 and not bare.strip(PEGS[:pegs])


def _is_damaged_bare_move(text: str, line: Words, body: str, pegs: int) -> bool:
    """Such as `1 x` or `1,,B`, but not a prompt's `n 3`, nor a total in another code page."""
    if not _DAMAGED_BARE_MOVE.fullmatch(body) or "\ufffd" in text:
        return False
    return line.values[len(line.shape) - len(body)] < LETTER + pegs


def _is_prose(text: str) -> bool:
    found, is_exclaimed = _WORD.findall(text), text.rstrip().endswith("!") and "#" not in text
    if not found:
        return False
    is_sentence = not found[0][0].islower() or text.rstrip().endswith((".", "!"))
    return is_sentence and (is_exclaimed or (" " in text.strip() and len("".join(found)) > 3))
