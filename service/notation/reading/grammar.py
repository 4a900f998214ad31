"""The ways to write a move, as patterns over shapes (see `words`)."""

import re
from typing import NamedTuple

from service.hanoi.grading import ANY_DISK
from service.notation.reading.entries import LETTER, Entry, Kind, Lead, Notation
from service.notation.reading.words import Words

_PARTS = {
    "DISK": "(?P<disk>[nN])",
    "LEAD": "(?P<lead>[nN])",
    "SOURCE": r"\(?(?P<source>[pnN])\)?",
    "TARGET": r"(?:\((?=.\)))?(?P<target>[pnN])(?:(?<=\(.)\))?",
    "WHAT": r"M?(?:D[#:=(-]?(?P<disk>[nN])\)?|(?P<disk2>[nN])D|D(?![nN])|(?P<lead>[nN])(?=F))?M?",
    "THEN_DISK": r"(?:[,:]?\(?D(?P<disk3>[nN])\)?)?",
}
# In order of preference. In the bare forms, one separator runs through the move and not past it.
_FORMS = [
    (Notation.BRACKETED_TRIPLE, r"\(D?DISK[,;:]?(?P<source>[pnN])[,;>T]?(?P<target>[pnN]),?\)"),
    (Notation.BRACKETED_TRIPLE, r"\((?P<source>p),?(?P<target>p),?DISK\)"),
    (Notation.BRACKETED_PAIR, r"\((?P<source>[pnN])[,;>T-]?(?P<target>[pnN]),?\)|\((?P<both>q)\)"),
    (Notation.ARROW, r"(?P<source>p)[>-]+DISK>(?P<target>p)"),
    (Notation.ARROW, r"WHAT[:,|-]?F?SOURCE>TARGETTHEN_DISK"),
    (Notation.ARROW, r"LEAD[,;|-]?SOURCE>TARGET"),
    (Notation.SENTENCE, r"WHAT[:,|-]?(?:[FT]:?)?SOURCE,?M?T:?TARGETTHEN_DISK"),
    (Notation.SENTENCE, r"WHATTTARGETFSOURCE"),
    (Notation.SENTENCE, r"FSOURCE,?WHATTTARGET"),
    (Notation.SENTENCE, r"LEAD[,;|-]?SOURCETTARGET"),
    (Notation.SENTENCE, r"D#?DISK[:,]?(?P<source>[pn])[,-]?(?P<target>[pn])"),
    (
        Notation.ROW,
        r"[nN](?P<s>[,;|]|(?=.pp))DISK(?P=s)(?P<source>[pn])(?:(?P=s)|>)(?P<target>[pn])",
    ),
    (Notation.ROW, r"^[nN]DISK(?P<source>n)(?P<target>n)$"),
    (Notation.TRIPLE, r"LEAD(?P<s>[,;|]?|-(?=p))(?P<source>[pn])(?P=s)(?P<target>[pn])"),
    (Notation.TRIPLE, r"LEAD[,;|]?(?P<both>q)"),
    (Notation.PAIR, r"(?P<source>[pn])(?P<s>[,;|-]?)(?P<target>[pn])"),
    (Notation.PAIR, r"(?P<both>q)"),
]


def _compile(form: str) -> re.Pattern[str]:
    pattern = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form)
    ends = "(?!(?P=s)[pnN])" if "(?P<s>" in pattern else ""
    return re.compile(f"(?:M[:=]?)?(?:{pattern}){ends}")


_PATTERNS = [(notation, _compile(form)) for notation, form in _FORMS]
_BULLETS = re.compile(r"[-+>|,;.]*")
_NUMBERING = re.compile(
    r"(?:S#?[nN](?:/[nN]|[nN](?=:))?[:.),-]?|M#?[nN](?:/[nN]|[nN](?=:))?(?:[:.)]|-?(?=M|D[nN]))"
    r"|#[nN][:.)]?|\([nN]\)[:.]?|[nN](?:/[nN]:?|\.|\)|[,;|-]?(?=M|D[nN]|[nN]:)))-?"
)
_COLON_LEAD = re.compile(r"[nN]:")
_SEPARATOR = re.compile(r"[,;.|]*")
_LABELLED_STACKS = r"(?:p[:=|][-nN(),;|w.]*)+"
# Several brackets, one of which holds too few numbers for a move.
_BRACKETED_STACKS = r"(?=.*\([nN]?\))\(+[nN,]*\)[,;|]?\([-nN(),;|.]*"
_POSITION = rf"(?:w*[:=])?(?:{_LABELLED_STACKS}|{_BRACKETED_STACKS})$"
_CLOSING = re.compile(r"[.,;:!|)E]*$")
_REMARK = re.compile(rf"[.,;]?(?:#|//|\([^)]*[wMDSG]|[>=|:-]*{_POSITION})")
# These would make too much of the numbers in `8 - 1 = 7`, so only wordy moves take them.
_WORDY_REMARK = re.compile(
    r"\.?[(:|]|,?U|T[wDG]|Ew|[-=>]+(?:[(wMD]|pw)|[.,;](?:w|[DG][nN]?[wT])(?!.*(?:>|F[pn]))"
)
_WORDS = re.compile(r"w(?!.*(?:>|F[pn]))")
BARE = (Notation.PAIR, Notation.TRIPLE, Notation.ROW)
_BRACKETED = (Notation.BRACKETED_PAIR, Notation.BRACKETED_TRIPLE)

POSITION = re.compile(_POSITION)


class Chain(NamedTuple):
    """Moves that follow one another on a line, and the shape of what is left after them."""

    moves: list[Entry]
    rest: str

    @property
    def is_whole(self) -> bool:
        return bool(self.moves and _CLOSING.match(self.rest))

    @property
    def has_remark(self) -> bool:
        if not self.moves:
            return False
        _, notation, lead, _, disk, *_ = self.moves[-1]
        if disk != ANY_DISK and notation not in BARE and _WORDS.match(self.rest):
            return bool(lead) or self.rest.rstrip(".!") == "w"
        if notation in BARE or (notation in _BRACKETED and self.rest.startswith("(")):
            return bool(_REMARK.match(self.rest))
        return bool(_REMARK.match(self.rest) or _WORDY_REMARK.match(self.rest))


def chain(text: Words, at: int = 0) -> Chain:
    shape = text.shape
    moves: list[Entry] = []
    end = at
    at = _skip(_BULLETS, shape, at)
    while found := _numbered_move(text, at):
        move, after = found
        if moves and move.notation != moves[-1].notation:
            if move[-3:] == moves[-1][-3:]:  # the same move, said again in another way
                end, at = after, _skip(_SEPARATOR, shape, after)
                continue
            if shape[end] == ":" or (shape[end] == "|" and move.notation in BARE):
                break
            if at == end and move.notation in _BRACKETED and moves[-1].notation not in _BRACKETED:
                break
        moves.append(move)
        end, at = after, _skip(_SEPARATOR, shape, after)
    return Chain(moves, shape[end:])


def after_numbering(shape: str) -> str:
    return shape[_skip(_NUMBERING, shape, _skip(_BULLETS, shape, 0)) :]


def _skip(pattern: re.Pattern[str], shape: str, at: int) -> int:
    match = pattern.match(shape, at)
    return match.end() if match else at


def _numbered_move(text: Words, at: int) -> tuple[Entry, int] | None:
    shape, values = text
    if shape.startswith(")", at):
        return None
    numbered = _skip(_NUMBERING, shape, at)
    start = _skip(_COLON_LEAD, shape, numbered)
    if not (found := _move(text, start)):
        return None
    move, end = found
    if start > numbered and move.disk == ANY_DISK:
        return move._replace(lead=Lead.COLON, disk=values[numbered]), end
    return (move._replace(lead=Lead.NUMBERING) if start > at else move), end


def _move(text: Words, at: int) -> tuple[Entry, int] | None:
    shape, values = text
    for notation, pattern in _PATTERNS:
        if not (match := pattern.match(shape, at)):
            continue
        parts = {
            name.rstrip("23"): values[match.start(name)]
            for name, symbol in match.groupdict().items()
            if symbol and name != "s"
        }
        if "both" in parts:
            source, target = LETTER + (parts["both"] >> 5), LETTER + (parts["both"] & 31)
        else:
            source, target = parts["source"], parts["target"]
        if (source >= LETTER) == (target >= LETTER):  # `1 to C` is a disk and one peg
            lead = Lead.BARE if "lead" in parts else Lead.NONE
            disk = parts.get("disk", parts.get("lead", ANY_DISK))
            return Entry(Kind.MOVE, notation, lead, False, disk, source, target), match.end()
    return None
