"""The ways to write a move, as patterns over shapes (see `words`)."""

import re
from typing import NamedTuple

from hanoi_service.core.grading import ANY_DISK
from hanoi_service.reading.entries import LETTER, Entry, Kind, Lead, Notation
from hanoi_service.reading.words import Words

# What the forms below are made of. FROM and TO stand for F and T, to keep the forms legible.
_PARTS = {
    "PEG1": "(?P<source>[pnN])",
    "PEG2": "(?P<target>[pnN])",
    "BARE1": "(?P<source>[pn])",  # a number of three digits is no peg where nothing says so
    "BARE2": "(?P<target>[pn])",
    "BOTH": "(?P<both>q)",
    "DISK": "(?P<disk>[nN])",
    "LEAD": "(?P<lead>[nN])",  # a disk or the move's number
    "SOURCE": r"\(?(?P<source>[pnN])\)?",  # a peg, maybe in brackets
    "TARGET": r"(?:\((?=.\)))?(?P<target>[pnN])(?:(?<=\(.)\))?",
    # "move disk 2", "the 2nd disk goes", "move a disk", "move 2" before "from", or nothing
    "WHAT": r"M?(?:D[#:=(]?(?P<disk>[nN])\)?|(?P<disk2>[nN])D|D(?![nN])|(?P<lead>[nN])(?=F))?M?",
    "AFTERWARDS": r"(?:[,:]?\(?D(?P<disk3>[nN])\)?)?",  # "(disk 2)"
    "WORDS": "w{0,2}",  # "directly", "the empty peg"
    "ASIDE": r"(?:\([wpn]{1,4}\))?",  # "(the red one)", "(left)"
    "SEPARATOR": "(?P=s)",  # the same one again
    "FROM": "F",
    "TO": "T",
    " ": "",
}
# In order of preference. In the bare forms, one separator runs through the move and not past it.
_FORMS = {
    Notation.BRACKETED_TRIPLE: [
        r"\( D? DISK [,;:]? PEG1 [,;>T]? PEG2 ,? \)",  # [1, 0, 2]
        r"\( (?P<source>p) ,? (?P<target>p) ,? DISK \)",  # (A, C, 1)
    ],
    Notation.BRACKETED_PAIR: [r"\( PEG1 [,;>T-]? PEG2 ,? \)", r"\( BOTH \)"],
    Notation.ARROW: [
        "(?P<source>p) [>-]+ DISK > (?P<target>p)",  # A->1->C
        "WHAT [:,|-]? FROM? SOURCE > TARGET AFTERWARDS",  # Disk 1: A -> C
        "LEAD [,;|-]? SOURCE > TARGET",
    ],
    Notation.SENTENCE: [
        "WHAT [:,|-]? (?:[FT]:?)? SOURCE ,? M? TO :? TARGET AFTERWARDS",
        # Only a command may hold unknown words: in "disk 3 cannot go from A to C", they matter.
        "M WORDS D #? DISK? ASIDE (?:(?<!D)w)? FROM WORDS SOURCE ASIDE w? TO WORDS TARGET",
        "WHAT TO TARGET FROM SOURCE",
        "FROM SOURCE ,? WHAT TO TARGET",
        "LEAD [,;|-]? SOURCE TO TARGET",
        "D #? DISK [:,]? BARE1 [,-]? BARE2",  # disk 1 A C
    ],
    Notation.ROW: [
        "[nN] (?P<s>[,;|]|(?=.pp)) DISK SEPARATOR BARE1 (?:SEPARATOR|>) BARE2",  # 4,3,A,C
        "^[nN] DISK (?P<source>n) (?P<target>n)$",  # 4 3 1 3, alone on its line
    ],
    Notation.TRIPLE: ["LEAD (?P<s>[,;|]?|-(?=p)) BARE1 SEPARATOR BARE2", "LEAD [,;|]? BOTH"],
    Notation.PAIR: ["BARE1 (?P<s>[,;|-]?) BARE2", "BOTH"],
}


def _compile(form: str) -> re.Pattern[str]:
    pattern = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form)
    ends = "(?!(?P=s)[pnN])" if "(?P<s>" in pattern else ""
    return re.compile(f"(?:M[:=]?)?{pattern}{ends}")


_PATTERNS = [(notation, _compile(form)) for notation in _FORMS for form in _FORMS[notation]]
_BULLETS = re.compile(r"[-+>|,;.]*")
_NUMBERING = re.compile(
    r"""(?: S \#? [nN] (?:/[nN] | [nN](?=:))? [:.),|-]?                # Step 4 of 7:
          | M \#? [nN] (?:/[nN] | [nN](?=:))? (?:[:.)] | -?(?=M|D[nN]))  # Move 4:
          | \# [nN] [:.)]? | \( [nN] \) [:.]?                          # #4 and [4]
          | [nN] (?:/[nN]:? | \. | \) | [,;|-]?(?=M|D[nN]|[nN]:))      # 4. and 4 Move
        ) -?""",
    re.VERBOSE,
)
_COLON_LEAD = re.compile(r"[nN]:")
_SEPARATOR = re.compile(r"[,;.|]*")
_LABELLED_STACKS = r"(?:p(?:[:=|]|\((?=[nN)]))[-nN(),;|w.]*)+"  # A: 3 2, B: empty, C [1]
# Several brackets, one of which holds too few numbers for a move.
_BRACKETED_STACKS = r"(?=.*\([nN]?\))\(+[nN,]*\)[,;|]?\([-nN(),;|.]*"
_POSITION = rf"(?:w*[:=])?(?:{_LABELLED_STACKS}|{_BRACKETED_STACKS})$"

# What may follow a line's last move: punctuation, or a comment, an aside or a position.
_CLOSING = re.compile(r"[.,;:!|)E]*$")
_REMARK = re.compile(rf"[.,;]?(?:#|//|\([^)]*[wMDSG]|[>=|:-]*{_POSITION})")
# These would make too much of the numbers in `8 - 1 = 7`, so only wordy moves take them.
_WORDY_REMARK = re.compile(
    r"\.?[(:|]|,?U|T[wDG]|Ew|[-=>]+(?:[(wMD]|pw)|[.,;](?:w|[DG][nN]?[wT])(?!.*(?:>|F[pn]))"
)
_WORDS = re.compile(r"w(?!.*(?:>|F[pn]))")  # words that hold no further move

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
            # After a move, another notation says it again, or else may show the position.
            if (move.source, move.target) == (moves[-1].source, moves[-1].target):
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


def step_number(text: Words) -> int:
    """The number that a line is listed under, or 0."""
    at = text.shape.removesuffix(after_numbering(text.shape)).lower().find("n")
    return text.values[at] if at >= 0 else 0


def _skip(pattern: re.Pattern[str], shape: str, at: int) -> int:
    match = pattern.match(shape, at)
    return match.end() if match else at


def _numbered_move(text: Words, at: int) -> tuple[Entry, int] | None:
    shape, values = text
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
