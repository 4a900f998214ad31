"""Moves in English or with an arrow: the disk, "from" a peg, and "to" a peg.

The patterns run over the word classes of `words`.
"""

import re

from hanoi_service.reading.rows import BROKEN, Clause, Span
from hanoi_service.reading.words import Line

_NOTE = r"(?:\([^()]{0,16}\))?"
_NAMED = r"(?:[wsmro]{0,2}k-?|[wsmr])?[na](?!D)|k?\([nasm]\)"
_PEG = rf"(?>(?:{_NAMED}|(?:w?[smr]|o)(?![dzD]))k?{_NOTE})"
_DISK = r"o?[zm]w?d|o?z|d[-:=#{(,]?n|d[aw](?=[f(:,}])"
_BETWEEN = rf"[,|;-]?[jvw]{{0,4}}(?:{_DISK}|d)?[,|;]?"
_IS = "k?[:=,]?"  # as in from_peg=A
_MOVE = re.compile(
    rf"f{_IS}(?P<from1>{_PEG}){_BETWEEN}(?:[t>]|(?<=[vw])u){_IS}(?P<to1>{_PEG})"
    rf"|t(?!r,[jvw]){_IS}(?P<to2>{_PEG}){_BETWEEN}f{_IS}(?P<from2>{_PEG})"
    r"|(?P<from3>[asm])>(?P<disk3>n)>(?P<to3>[asm])"
    # Without "from", the two pegs must be named alike: "Total -> 7" and "Goal -> C" are no moves.
    rf"|(?P<from4>(?<!d)k?n(?=k?{_NOTE}[t>]w?k?n)|k?[asm](?=k?{_NOTE}[t>]w?k?[asm])"
    rf"|r(?=k?[t>]r)|o(?=k?[t>]o))k?{_NOTE}[t>](?!w[na]w?[na])(?P<to4>{_PEG})(?!>k?[na])"
    r"|(?P<to5>k?[nasm])<(?P<from5>k?[nasm])"
    rf"|(?P<disk6>{_DISK}|(?<=v)n){_NOTE}(?:(?:jv)?[vw]?[:,]?(?:t|>(?!w))|(?P<on6>u))"
    rf"(?:(?P<onto6>{_DISK})|(?P<to6>{_PEG}))(?!,?f|[t>]k?[na]|[na](?![.)v]))"
    # A stray name, beside a known one.
    r"|(?:f|^)(?P<from7>w(?=[t>]k?a)|k?a(?=[t>]w))[t>](?P<to7>k?a|w)\.?$"
)
# A letter or a number is surer than the word beside it: "the left peg (A)".
_PEG_NAME = re.compile(r"[^(]*?([na])|[smrow]*k?\(k?([na])\)|[w(]?([smro])|(w)")
_DISK_NAME = re.compile(r"[dv]?[-:=#{(,]?(o?[zm]|[naw])")
_DISK_BEFORE = re.compile(_DISK)
_DISK_AFTER = re.compile(r"k?[nasm]k?[(,|:-]?(d[:=]?n)(?=[),|}]|$)")
_LEAD = re.compile(r"n(?:[-:|,>\])]|[wdkav]{0,7}:?)$")
_DAMAGED = re.compile(
    r"(?:^|[,;])k?[na]>[?~]?[,;.]|[,;]>[na]|(?:^|[.,;])j*v[zm]?dn?[ft][^Dx!.;v]*[.;v]"
)
# These three look at what stands before a move, and at its first word.
_NO_MOVE = re.compile(
    r"![^,:]*$"  # we cannot move
    r"|v[^v]*D(?![^v]*:[dz])[^v]*$|D[wkn,=]*v?f$|(?:^|v)kn?v?f$|dn[-,j]+d?nf$"  # several disks
    r"|[asm]>[kasm]$|n>n$"  # the end of A -> B -> C
)
_HEDGED = re.compile(r"x(?!.*,j)|tv(?!.*:)")
_PLAIN = re.compile(r"[-jo,.;:|()\[\]{}n#S]*(?:v[^.;]*|[zmwo]?d[^.;]*|z[:|]?.|.)")


def sentences(line: Line, after: int = 0) -> list[Clause]:
    """The moves in a line, or in what follows its first move, from word `after`."""
    found, at = list[Clause](), after or line.start
    for match in _MOVE.finditer(line.classes, at):
        goes_on = (
            found
            and found[-1].style.is_hedged
            and not re.search("[.:]", line.classes[at : match.start()])
        )
        if move := _move(line, match, at, not (found or after), bool(goes_on)):
            if _DAMAGED.search(line.classes[at : match.start()]):
                found.append(line.other(BROKEN, word=at))
            found.append(move)
            at = match.end()
    if found and _DAMAGED.search(line.classes[at:] + "."):
        found.append(line.other(BROKEN, word=at))
    return found


def _move(line: Line, match: re.Match[str], at: int, first: bool, is_aside: bool) -> Clause | None:
    classes, (start, end) = line.classes, match.span()
    parts = {name[:-1]: match.span(name) for name, said in match.groupdict().items() if said}
    at = max(at, start - 80)
    begin = max(at, *[classes.rfind(mark, at, start) + 1 for mark in ".;?"])
    opening = classes[begin : start + 1]
    is_title = match[0] in ("w>a", "a>w", "wta", "atw") and len(line.text(match[0].find("a"))) < 2
    if is_title or _NO_MOVE.search(opening) or ("on" in parts and "v" not in opening):
        return None
    slots = {name: _name(_PEG_NAME, line, parts[name]) for name in parts.keys() & {"from", "to"}}
    if "onto" in parts:
        slots["to"] = _name(_DISK_NAME, line, parts["onto"])
    leads_with = ""
    if disk := parts.get("disk") or _disk_near(classes, begin, parts["from"][0], parts["to"][0]):
        slots["disk"] = _name(_DISK_NAME, line, disk)
    elif lead := _LEAD.search(classes, begin, start):
        slots["lead"], leads_with = line.spans[lead.start()], "disks" if lead[0] == "n" else "moves"
    is_aside |= classes.rfind("(", 0, start) > max(classes.rfind(")", 0, start) + 1, line.start)
    is_formula = disk and line.shape[slice(*slots["disk"])] in ("X", "N", "n", "k")
    after = classes[end : end + 1]
    is_hedged = bool(is_aside or is_formula or after == "x" or _HEDGED.search(opening))
    is_hedged |= not (disk or leads_with) and (after == "w" or opening == "f")  # From A to C
    is_loose = is_hedged or not _PLAIN.fullmatch(classes, at, start + 1)
    form = "arrow" if ">" in match[0] or "<" in match[0] else "sentence"
    stance = {"is_loose": is_loose, "is_hedged": is_hedged, "is_onto": "onto" in parts}
    return line.move(form, slots, first, leads_with=leads_with, **stance)


def _disk_near(classes: str, begin: int, source: int, target: int) -> Span | None:
    """After the last verb, or else earlier in the sentence, or else right after the target."""
    stop = max(source, target)
    for start in (max(begin, classes.rfind("v", begin, source)), begin):
        if (disk := _DISK_BEFORE.search(classes, start, stop)) and disk.end() != source + 1:
            return disk.span()
    return after.span(1) if (after := _DISK_AFTER.match(classes, stop)) else None


def _name(pattern: re.Pattern[str], line: Line, phrase: Span) -> Span:
    name = pattern.match(line.classes, *phrase)
    assert name and name.lastindex
    return line.spans[name.start(name.lastindex)][0], line.spans[name.end(name.lastindex) - 1][1]
