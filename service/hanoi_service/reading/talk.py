"""Telling the move of a turn from the talk around it. Finding moves is left to the reader."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from hanoi_service.reading import scope
from hanoi_service.reading.words import verbose

_MARK = re.compile(r"(?im)\\boxed|\bfinal\sanswer\b|^\W{0,3}action\W{0,3}:")
_SENTENCE = re.compile(r".+?(?:\.\s|\n|$)\s*")
_DENIAL = verbose(
    r"""(?i) \b (?: not | cannot | never | avoid | illegal | invalid | wrong | mistake
        | instead\sof | rather\sthan | last\sturn | previous(?:ly)? ) \b | n['’]t \b | \?"""
)
_CLAUSE_END = verbose(r"(?i) ( (?<=\?) | [.,;!\n] | \b (?: because | since | so | but ) \b )")
_BEFORE_MOVE = verbose(
    r"""(?i: \b (?: action | answer | move ) \** : \** ) (?= [ ] \w\w?\b )   # Action: 1 3
    | (?: , | \b so ) [ ] (?= [\w :*]{0,40} \[ )          # Disk 3 is covered, so I choose [A C]
    | \. [ ] | [ ] (?= (?: or | then ) [ ] )"""
)
_BARE_PAIR = verbose(
    r"""(?: (?<= [a-z]{2} [ ] ) | (?<= [\[{"] ) (?= \w [ ]? \w ["\]}] ) )    # I play AC, or [AC]
    ([A-H]) [ ]? ([A-H]) \b (?! [ ,]* [A-Z] \b )"""
)
_TWO_CAPITALS = verbose(
    r"\b ([A-Z]) (?: [ ]? (?: -?> | → )? [ ]? | (?<= [\[{(]. ) , [ ]? ) ([A-Z]) \b"
)


def _kind(character: str) -> str:
    """P could end a peg's name, and ? could be anything."""
    if character in ascii_lowercase + "I":
        return "a"
    if character in ascii_uppercase + digits:
        return "P"
    return " " if character in " \n.,;:!?'\"()*-" else "?"


_KINDS = "".join(map(_kind, map(chr, range(256)))).encode()


def after_plain_talk(text: str) -> str:
    """From the sentence with the last bracket, if all before it is words that name no peg."""
    start = _sentence_start(text, max(text.rfind("["), text.rfind("{"), 0))
    return text if _may_name_pegs(text[:start]) else text[start:]


def without_plain_talk(text: str) -> str:
    """Where the move is in brackets at the end, only the sentences that could name another."""
    if not text.rstrip(" .*$").endswith(("]", "}")):
        return text
    sentences = (one for piece in scope.pieces_of(text) for one in _SENTENCE.findall(piece))
    return "".join(filter(_may_name_pegs, sentences))


def from_mark(text: str) -> str | None:
    """From the first sentence that marks the answer, if one does."""
    mark = scope.search(_MARK, text)
    return text[_sentence_start(text, mark.start()) :] if mark else None


def without_denials(text: str) -> str:
    """Without the clauses that ask, or speak of what is not to be played."""
    if not scope.search(_DENIAL, text):
        return text
    clauses = (part for piece in scope.pieces_of(text) for part in _CLAUSE_END.split(piece))
    return "".join(clause for clause in clauses if not _DENIAL.search(clause))


def set_off(text: str) -> str:
    """With each move apart from the talk, as in the whole answers that the reader is made for."""
    pieces = (_BEFORE_MOVE.sub("\\g<0>\n", piece) for piece in scope.pieces_of(text))
    return "".join(_BARE_PAIR.sub(r"[\1 \2]", piece) for piece in pieces)


def capital_pairs(text: str) -> Iterator[tuple[str, ...]]:
    """What looks like a move, wherever it stands."""
    return (pair.groups() for pair in scope.matches(_TWO_CAPITALS, text))


def _may_name_pegs(text: str) -> bool:
    """By letter or number. A table of bytes is many times as quick as a pattern."""
    kinds = text.encode(errors="surrogatepass").translate(_KINDS)
    return b"?" in kinds or b"P " in kinds


def _sentence_start(text: str, at: int) -> int:
    line = text.rfind("\n", 0, at) + 1
    stop = text.rfind(". ", line, at)
    return line if stop < 0 else stop + 2
