"""What one line of an answer is, as far as the line alone can tell."""

import re

from hanoi_service.core.grading import ANY_DISK
from hanoi_service.reading import asides
from hanoi_service.reading.entries import Entry, Kind, Lead, remembered
from hanoi_service.reading.grammar import BARE, Chain, after_numbering, chain, step_number
from hanoi_service.reading.records import read_object
from hanoi_service.reading.words import Words, words

_MAX_LABEL = 60  # words
_SURELY_A_LIST = 5  # moves; trying later starts of a long list would take long

_COMMENT = re.compile(
    r'[\s"]{0,99}+(?:#(?![#0-9]| of |[A-Z/0]+[!?,;])|//|/\*|%'
    r"|[\w.:]{0,20}(?:\bprint\w*|\bappend|\blog) ?\(|(?:std::)?cout\b)"  # code that writes moves
)
_TITLE = re.compile(r"hano|goal|task|puzzle|problem|result|total|start|source|target", re.I)
_OBJECTS = re.compile(r"\{[^{}]*\}")
_NAMED_PEG = re.compile(r"\b(?:from|source|src)\w{0,4} ?=|\{ .{0,20}from: ", re.IGNORECASE)

# These are patterns over shapes.
_LABEL = re.compile(r"[wGq?=]|^p:|\)$")
_PROMPT_END = re.compile(r"[:=>|]$|w[^()]*\([^()]*\)$|^[-+]*\(.*\)$")
_ASKS = re.compile(r"G[^:?]*T[pn][:?]")
_MORE_MOVES = re.compile(r"[,;]\(?[pnNqM]|\(")


@remembered
def read_line(text: str, pegs: int) -> list[Entry]:
    """The line's moves, or one entry for what else it is, with any marker that it holds."""
    if entries := _objects(text, pegs):
        return entries
    line = words(text, pegs)
    if after_numbering(line.shape).lstrip("#/(").startswith("E"):
        return [Entry(Kind.CUT)]
    if _COMMENT.match(text):
        return asides.with_markers(text, [Entry(Kind.NOTE)])
    entries = _moves(text, line)
    if asides.shows_position(text, line, pegs, begins_with_move=bool(entries)):
        return [Entry(Kind.NOTE)]
    entries = entries or _behind_words(text, line, pegs)
    if asides.is_like_stack(line, pegs):
        return [entry._replace(like_stack=True) for entry in entries]
    return asides.with_markers(text, entries)


def is_unclosed(text: str, pegs: int) -> bool:
    shape = words(text[-300:], pegs).shape
    return shape.rfind("(") > shape.rfind(")") or text.count("{") > text.count("}")


def _objects(text: str, pegs: int) -> list[Entry]:
    is_object = text.lstrip(' \t,"').startswith(('{"', "{'", "{ "))
    if not is_object and not _NAMED_PEG.search(text):
        return []
    text = text.replace('""', '"')  # as a spreadsheet quotes it
    if text.count("{") != text.count("}"):
        return [Entry(Kind.BROKEN)] if '"move"' in text or read_object(text, pegs) else []
    found = [read_object(one, pegs) for one in _OBJECTS.findall(text) or [text]]
    if any(found):
        return [entry or Entry(Kind.BROKEN) for entry in found]
    return [Entry(Kind.NOTE if "[" in text else Kind.ODD)] if is_object and ":" in text else []


def _moves(text: str, line: Words) -> list[Entry]:
    """The moves that a line begins with."""
    at = len(line.shape) - len(line.shape.lstrip("#")) if line.shape.startswith("##") else 0
    found = chain(line, at)
    if not found.moves and line.shape.startswith(("((", "(M")):  # all in round or curly brackets
        found = chain(line, 1)
    if (
        len(found.moves) == 1
        and found.moves[0].notation in BARE
        and _TITLE.match(text.lstrip(" \t*-"))
    ):
        return [Entry(Kind.NOTE)]  # "Start peg A, target peg C"
    if len(found.moves) == 1 and found.is_whole and asides.is_heading(text):
        return [found.moves[0]._replace(kind=Kind.PROMPTED)]
    return _entries(found)


def _entries(found: Chain) -> list[Entry]:
    if found.moves and found.rest.startswith((",E", ";E")):
        return [*found.moves, Entry(Kind.CUT)]
    if found.is_whole or found.has_remark:
        return found.moves
    is_list = len(found.moves) > 1 or (found.moves and _MORE_MOVES.match(found.rest))
    return [*found.moves, Entry(Kind.BROKEN)] if is_list else []


def _behind_words(text: str, line: Words, pegs: int) -> list[Entry]:
    """Moves behind a prompt in any language, a label or prose, or else what the line is."""
    other = Entry(asides.kind_of(text, line, pegs))
    if other.kind == Kind.OUTLINE:
        return [other._replace(source=step_number(line))]
    if asides.is_like_one_peg(line, pegs):
        return [other._replace(source=line.values[0])]
    label, found = _split_label(line)
    if not found:
        return [other]
    if asides.denies_move(text):
        return [Entry(Kind.NOTE)]
    first, *more = _entries(found)
    if len(found.moves) > 1 or label.endswith("?"):
        return [first, *more]
    is_plain = first.lead == Lead.NONE and first.disk == ANY_DISK
    if line.shape.endswith(("):", "n-n")) and "D" not in line.shape and not label.endswith(":"):
        return [other]  # "Part 1 (A -> B):", "Exercise 2-1"
    if not (is_plain and _TITLE.search(text)):
        if _PROMPT_END.search(label) or first.lead != Lead.NONE:
            return [first._replace(kind=Kind.PROMPTED), *more]
        if first.notation not in BARE and line.shape[len(label)] in "MD" and "F" not in label:
            return [first._replace(kind=Kind.QUOTED), *more]
    return [other] if other.kind == Kind.BROKEN else [other, first._replace(kind=Kind.TAIL)]


def _split_label(line: Words) -> tuple[str, Chain | None]:
    """The shortest label that only moves follow, or else that moves and a remark do."""
    shape = line.shape
    remarked: tuple[str, Chain | None] = "", None
    # A prompt may itself hold a move: "How many disks go from A to C? A -> C".
    asked = [mark.end() for mark in _ASKS.finditer(shape[:-1], endpos=_MAX_LABEL)]
    for start in (*asked, *range(1, min(len(shape), _MAX_LABEL))):
        label = shape[:start]
        closes_label = label.rfind("(") > label.rfind(")") and shape[start + 1 : start + 2] == ")"
        if shape[start] not in "MSDF#(nNpq" or closes_label or not _LABEL.search(label):
            continue
        found = chain(line, start)
        if len(found.moves) > _SURELY_A_LIST:
            return label, found
        if len({move.notation for move in found.moves}) > 1:
            continue
        if found.is_whole:
            return label, found
        if not remarked[1] and _entries(found) and (label[-1] in ":=?" or len(found.moves) > 2):
            remarked = label, found
    return remarked
