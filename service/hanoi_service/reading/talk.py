"""Telling the move of a turn from the talk around it. Finding moves is left to the reader."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from hanoi_service.reading import scope
from hanoi_service.reading.finders import entries_in, objects_in
from hanoi_service.reading.words import PEG_WORD, PLACES, ROLES, any_of, verbose

_MARK = re.compile(r"(?im)\\boxed|\bfinal\sanswer\b|^\W{0,3}action\W{0,3}:")
_SENTENCE = re.compile(r".+?(?:\.\s|\n|$)\s*")
_DENIAL = verbose(
    r"""(?i) \b (?: not | cannot | never | avoid | illegal | invalid | wrong | mistake
        | instead\sof | rather\sthan | last\sturn | previous(?:ly)? ) \b | n['’]t \b | \?"""
)
_AIM = verbose(
    r"""(?i) \b (?: needs? | must | wants? | goal | aim | plan | eventually | to\sget
        | ha(?:s|ve)\sto ) \b"""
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
# As in "left to right". "To the goal" is mere talk, and ignoring case would be slow.
_PEG_NAMES = [form for word in (*PLACES, *ROLES) for form in (word, word.title())]
_TO_A_PEG = verbose(
    rf"""to [ ] (?! the [ ] goal \b (?! [ ] {PEG_WORD} ) )
    (?: the [ ] | peg [ ] | rod [ ] | tower [ ] | ) (?: [a-h] | {any_of(_PEG_NAMES)} ) \b"""
)
_IN_BRACKETS = verbose(r"\w{0,40} \( [^()]{9,200} \) | \{ [^{}]{9,200} \}")


def _kind(character: str) -> str:
    """P could end a peg's name, and ? could be anything."""
    if character in ascii_lowercase + "I":
        return "a"
    if character in ascii_uppercase + digits:
        return "P"
    return " " if character in " \n.,;:!?'\"*-" else "?"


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
    return "".join(clause for clause in _clauses(text) if not _DENIAL.search(clause))


def without_aims(text: str) -> str:
    """Without the clauses that only say where a disk has to end up, as in "disk 3 must go to C"."""
    if not scope.search(_AIM, text):
        return text
    return "".join(clause for clause in _clauses(text) if not _is_aim(clause))


def _is_aim(clause: str) -> bool:
    """The smallest disk is always free, so where it has to go is a move."""
    moves = [entry.said for entry in entries_in(clause)] if _AIM.search(clause) else []
    is_played = (move.source or move.disk.lower() in ("1", "smallest") for move in moves)
    return bool(moves) and not any(is_played)


def _clauses(text: str) -> Iterator[str]:
    return (part for piece in scope.pieces_of(text) for part in _CLAUSE_END.split(piece))


def set_off(text: str) -> str:
    """With each move apart from the talk, as in the whole answers that the reader is made for."""
    pieces = (_BEFORE_MOVE.sub("\\g<0>\n", piece) for piece in scope.pieces_of(text))
    pieces = (_IN_BRACKETS.sub(_on_own_line, piece) for piece in pieces)
    return "".join(_BARE_PAIR.sub(r"[\1 \2]", piece) for piece in pieces)


def _on_own_line(brackets: re.Match[str]) -> str:
    """The reader takes a call or an object for all that its line says."""
    return f"\n{brackets[0]}\n" if objects_in(brackets[0]) else brackets[0]


def capital_pairs(text: str) -> Iterator[tuple[str, ...]]:
    """What looks like a move, wherever it stands."""
    return (pair.groups() for pair in scope.matches(_TWO_CAPITALS, text))


def _may_name_pegs(text: str) -> bool:
    """For capitals and numbers, a table of bytes is many times as quick as a pattern."""
    kinds = text.encode(errors="surrogatepass").translate(_KINDS)
    return b"?" in kinds or b"P " in kinds or scope.search(_TO_A_PEG, text) is not None


def _sentence_start(text: str, at: int) -> int:
    line = text.rfind("\n", 0, at) + 1
    stop = text.rfind(". ", line, at)
    return line if stop < 0 else stop + 2
