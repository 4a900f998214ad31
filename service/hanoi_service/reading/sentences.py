"""Moves in English or with an arrow: the disk, "from" a peg, and "to" a peg.

The patterns run over the word classes of `words`.
"""

import re

from hanoi_service.reading.rows import Clause, Kind, Span
from hanoi_service.reading.words import Line

_NOTE = r"(?:\([^()]{0,16}\))?"
_NAMED = r"(?:[wsmro]{0,2}k-?|[wsmr])?[na](?!D)|k?\([nasm]\)"
_PEG = rf"(?>(?:{_NAMED}|(?:w?[smr]|o)(?![dzD]))k?{_NOTE})"
_DISK = r"o?[zm]w?d|o?z|d[-:=#{(]?n|d[aw](?=[f(:,}])"
_BETWEEN = rf"[,|;-]?[jvw]{{0,4}}(?:{_DISK}|d)?[,|;]?"
_IS = "k?[:=]?"  # as in from_peg=A
_MOVE = re.compile(
    rf"f{_IS}(?P<from1>{_PEG}){_BETWEEN}(?:[t>]|(?<=[vw])u){_IS}(?P<to1>{_PEG})"
    rf"|t{_IS}(?P<to2>{_PEG}){_BETWEEN}f{_IS}(?P<from2>{_PEG})"
    r"|(?P<from3>[asm])>(?P<disk3>n)>(?P<to3>[asm])"
    # Without "from", the two pegs must be named alike: "Total -> 7" and "Goal -> C" are no moves.
    rf"|(?P<from4>(?<!d)k?n(?=k?{_NOTE}[t>]w?k?n)|k?[asm](?=k?{_NOTE}[t>]w?k?[asm])"
    rf"|r(?=k?[t>]r)|o(?=k?[t>]o))k?{_NOTE}[t>](?!w[na]w?[na])(?P<to4>{_PEG})(?!>k?[na])"
    r"|(?P<to5>k?[nasm])<(?P<from5>k?[nasm])"
    rf"|(?P<disk6>{_DISK}|(?<=v)n){_NOTE}(?:[vw]?[:,]?(?:t|>(?!w))|(?P<on6>u))"
    rf"(?:(?P<onto6>{_DISK})|(?P<to6>{_PEG}))(?!,?f|[t>]k?[na]|[na](?![.)v]))"
    r"|f(?P<from7>w)t(?P<to7>k?a)|f(?P<from8>k?a)t(?P<to8>w)\.?$"  # a stray name
    r"|^(?P<from9>a(?=>w)|w(?=>a))>(?P<to9>[aw])$"
)
# A letter or a number is surer than the word beside it: "the left peg (A)".
_NAME = re.compile(r"[^(]*?([na])|[smrow]*k?\(k?([na])\)|[w(]?([smro])|(w)")
_DISK_BEFORE = re.compile(_DISK)
_DISK_AFTER = re.compile(r"k?[nasm]k?[(,|:-]?(d[:=]?n)(?=[),|}]|$)")
_DISK_NAME = re.compile(r"o?[zm]|[naw]")
_LEAD = re.compile(r"n(?:[-:|,>\])]|[wdkav]{0,7}:?)$")

# These three look at the move's sentence, up to and including its first word.
_NO_MOVE = re.compile(
    r"![^,:]*$"  # we cannot move
    r"|v[^v]*D(?![^v]*:[dz])[^v]*$|D[wkn,=]*v?f$|(?:^|v)kn?v?f$|dn[-,j]+d?nf$"  # several disks
    r"|[asm]>[kasm]$|n>n$"  # the end of A -> B -> C
)
_HEDGED = re.compile(r"x(?!.*,j)|tv(?!.*:)|[wnv]\([^)]*$")
_PLAIN = re.compile(r"[-jo,.;:|()\[\]{}n#S]*(?:v[^.;]*|[zmwo]?d[^.;]*|z[:|]?.|.)")
_DAMAGED = re.compile(
    r"(?:^|[,;])k?[na]>[?~]?[,;.]|[,;]>[na]|(?:^|[.,;])j*v[zm]?dn?[ft][^Dx!.;v]*[.;v]"
)


def sentences(line: Line, at: int = 0) -> list[Clause]:
    """The moves in a line, or in what follows its first move at word `at`."""
    found: list[Clause] = []
    is_rest, at = at > 0, at or line.start
    for match in _MOVE.finditer(line.classes, at):
        if move := _move(line, match, at, first=not (found or is_rest)):
            if _DAMAGED.search(line.classes[at : match.start()]):
                found.append(line.other(Kind.BROKEN, word=at))
            found.append(move)
            at = match.end()
    if found and _DAMAGED.search(line.classes[at:] + "."):
        found.append(line.other(Kind.BROKEN, word=at))
    return found


def _move(line: Line, match: re.Match[str], at: int, first: bool) -> Clause | None:
    classes, (start, end) = line.classes, match.span()
    parts = {name[:-1]: match.span(name) for name, said in match.groupdict().items() if said}
    at = max(at, start - 80)
    begin = max(at, *(classes.rfind(mark, at, start) + 1 for mark in ".;?"))
    opening = classes[begin : start + 1]
    if _NO_MOVE.search(opening) or ("on" in parts and "v" not in opening):
        return None
    slots: dict[str, Span] = {
        name: _peg(line, *parts[name]) for name in ("from", "to") if name in parts
    }
    if match["from9"] and min(len(line.text(start)), len(line.text(end - 1))) < 2:
        return None  # Only beside a given name is a word a stray peg: "Winner -> C" is no move.
    lead = ""
    if disk := parts.get("disk") or _disk_near(classes, begin, parts["from"][0], parts["to"][0]):
        slots["disk"] = _disk(line, *disk)
    elif number := _LEAD.search(classes, begin, start):
        slots["lead"] = line.spans[number.start()]
        lead = "disks" if number[0] == "n" else "moves"
    if "onto" in parts:
        slots["to"] = _disk(line, *parts["onto"])
    after = classes[end : end + 1]
    is_formula = "disk" in slots and line.shape[slice(*slots["disk"])] in ("X", "N", "n", "k")
    is_hedged = after == "x" or is_formula or bool(_HEDGED.search(opening))
    is_title = not (disk or lead) and (after == "w" or opening == "f")  # From A to C using B
    return line.move(
        "arrow" if ">" in match[0] or "<" in match[0] else "sentence",
        slots,
        first,
        lead=lead,
        lands_on_disk="onto" in parts,
        is_hedged=is_hedged,
        is_loose=is_hedged or is_title or not _PLAIN.fullmatch(classes, at, start + 1),
    )


def _peg(line: Line, start: int, stop: int) -> Span:
    name = _NAME.match(line.classes, start, stop)
    assert name
    return line.spans[name.start(name.lastindex or 0)]


def _disk_near(classes: str, begin: int, source: int, target: int) -> Span | None:
    """After the last verb, or else earlier in the sentence, or else right after the target."""
    stop = max(source, target)
    for start in (max(begin, classes.rfind("v", begin, source)), begin):
        if (disk := _DISK_BEFORE.search(classes, start, stop)) and disk.end() != source + 1:
            return disk.span()
    after = _DISK_AFTER.match(classes, stop)
    return after.span(1) if after else None


def _disk(line: Line, start: int, stop: int) -> Span:
    """The words that tell a disk: its size if that comes first, else its number or label."""
    name = _DISK_NAME.search(line.classes, start, stop)
    assert name
    return line.spans[name.start()][0], line.spans[name.end() - 1][1]
