"""One line on its own: an object, tuples or sentences, and else what it plainly is.

The patterns in lower case run over the word classes of `words`.
"""

import re

from hanoi_service.reading.rows import Clause, Kind, Span, styled
from hanoi_service.reading.sentences import sentences
from hanoi_service.reading.words import ROLES, Line

_MEMBER = re.compile(r"(?<=[{(,])k?([dftr])[kw]?[:=]k?[nasmrzw](?=[,})])")
_PEG = r"k?[nasmr]"
_VALUES = rf"(?:a,a,n|(?:[dz]?n[,;|:-]?){{0,2}}(?:c|{_PEG}[-,;|/]?{_PEG}))"
_BRACKETED = rf"(?!\(n-n\))[(\[]{_VALUES}[)\]]"
_ONE_TUPLE = re.compile(
    r"(?P<words>v|.{0,40}?[:=?>D)]|w{1,9}(?!\())??"
    rf"(?P<tuple>{_BRACKETED}(?![,;]?[(\[][na],|:?[na]{{2}}$)|{_VALUES}(?=[.,;|}}]*(?:$|[#(\[]|//|[-:|>][^nac])))"
)
# A tuple, and what may stand between two of them on a line.
_SERIES = [
    (re.compile(one), re.compile(rf"(?:[^()\[\]c]{{0,60}}?[:=x])??[(\[{{]??({one}(?:{gap}{one})+)"))
    for one, gap in [
        (_BRACKETED, "[,;>]?"),
        ("n?c", "[,;]?"),
        ("[na]-[na]", "[,;]?"),
        ("[na],[na]", ";?"),
        ("n?[na][na]", "[,;]"),
    ]
]
_POSITION = re.compile(
    r"(?:k[na]|w?a|[smr])k?(?:\([^()]*\))?"  # a peg, and its pile
    r"(?:[:=|](?:[\[(][nawzm,()]*[\])]|[n,|-]*|[wzm,]{0,9})|>(?:n,[n,]*|\[.*)|n*|\[[n,]*\].*)"
    r"|[^\[(]{0,12}(?:(?:\[[n,]*\],?){0,25}\[n?\][,\[].*|\[(?:\[[n,]*\],?){3,}\]|\[n?\])[^na]{0,9}"
    r"|(?=.*\|\|)[n|]*"  # a picture of the pegs
)
_PILES, _PILE_LABEL = re.compile(r"\[n?\][^:]"), re.compile(r"(?:k[na]|[,{]a|[:>]a)[:=]$")
_DRAWING = re.compile(
    r".{0,40}\[(?:|[n,]*\],?\[n|n\],?\[[n,]*)\].*|~*[-=|#/][-=|#~/]*|.{0,20}w\([^,]*,[^,]*,[^()]*\).{0,9}"
)
_LIKE_A_MOVE = re.compile(
    r"[j(]*v[wzmo]{0,2}(?:dn|d?[na]?[ft>])|dn[f:].{0,3}[ft>]|(?:n:)?(?:kn|[na])>|ka>k|\{.*f:"
)
_LIKE_A_TUPLE = re.compile(
    r"[(\[]?(?:[nac][nac,;/#~-]+|[na](?:[,;][naw]?){2,3})[)\]]?,?|[(\[](?=.*n)\w*(?:,\w*){1,3}[)\]],?"
)
_MANY_TUPLES = re.compile(rf"(?:(?:{_BRACKETED}|c|n-n)[,;]?){{3}}")
_SEVERAL = re.compile(r"D.{0,40}[ft>]|^j*(?:vk|kv)[ft]")
_ELLIPSIS = re.compile(r"[\[(/]{0,2}E")
FRESH = re.compile(
    r"(?i)\bfinal answer|\b(?:final|complete|full|correct(?:ed)?|revised) (?:\w+ )?"
    r"(?:solution|answer|sequence|list|moves)\b[^.]{0,80}:|\bcorrected\W{0,3}:"
    r"|^[#* ]{0,9}(?:(?:final|complete|full|correct|corrected) )?(?:solution|answer)[* ]*(?::|$)",
    re.MULTILINE,
)
_PHASE = re.compile(r"(?i)\W{0,9}(?:phase|part|stage|step)\b")


def clauses_of(line: Line) -> tuple[Clause, ...]:
    classes = line.classes
    if not classes:
        return (line.other(Kind.DRAWING),) if "```" in line.shape else ()
    if _ELLIPSIS.match(classes, line.start):
        return (line.other(Kind.ELLIPSIS),)
    found = [] if classes[:2] == "//" else _object(line) or _tuples(line) or sentences(line)
    if found and classes.rstrip(")]}.").endswith((",E", ";E")):
        found.append(line.other(Kind.ELLIPSIS))
    if FRESH.search(line.shape):
        return (line.other(Kind.FRESH), *found)
    return tuple(found) or (_no_move(line),)


def _no_move(line: Line) -> Clause:
    body = line.classes[line.start :]
    if _POSITION.fullmatch(body) or _DRAWING.fullmatch(body if line.step else line.classes):
        return Clause.of(styled(Kind.DRAWING), {})
    if _SEVERAL.search(body):
        return line.other(Kind.PLAN)
    if line.classes[0] in "#/" or line.classes[-1] == ":" or "x" in body or "!" in body:
        return line.other(Kind.TALK)
    if _LIKE_A_MOVE.match(body):
        return line.other(Kind.BROKEN)
    if (_LIKE_A_TUPLE.fullmatch(body) and "000" not in line.shape) or _MANY_TUPLES.search(body):
        return line.other(Kind.BROKEN, "tuple")
    is_closed = "w" in body and line.shape.rstrip()[-1] in ".!?*)。"
    is_prose = is_closed or len(body) > 8 or _PHASE.match(line.shape)
    return line.other(Kind.TALK if is_prose else Kind.JUNK)


def _object(line: Line) -> list[Clause]:
    """One JSON object or Python dict, with its members in any order."""
    if not re.match(r"v?[{(]", line.classes[line.start :]):
        return []
    slots: dict[str, Span] = {}
    for member in _MEMBER.finditer(line.classes):
        role = ROLES.get(line.text(member.start(1)))
        name = {"d": "disk", "f": "from", "t": "to", 0: "from", 2: "to"}.get(
            member[1] if role is None else role
        )
        if name in slots:
            return []
        if name:
            slots[name] = line.spans[member.end() - 1]
    return (
        [Clause.of(styled(Kind.MOVE, "object"), slots)] if "to" in slots and len(slots) > 1 else []
    )


def _tuples(line: Line) -> list[Clause]:
    """Moves that are only their values: `[1,0,2]`, `1 3`, `AC AB`."""
    classes = line.classes
    if not line.step and _POSITION.fullmatch(classes):
        return []
    for one, series in _SERIES:
        if (many := series.match(classes, line.start)) and classes[many.end() :][:1] not in (
            "t",
            ">",
        ):
            found = [
                _tuple(line, *each.span(), first=each.start() == many.start(1))
                or line.other(Kind.BROKEN, "tuple", each.start())
                for each in one.finditer(classes, *many.span(1))
            ]
            if re.match(r"[^.#E]*?[nac]", re.sub(r"\(n?[vw]+\)", "", classes[many.end() :])):
                found.append(line.other(Kind.BROKEN, "tuple", many.end()))
            return found
    if only := _ONE_TUPLE.match(classes, line.start):
        words, is_hedged = only["words"] or "", classes.startswith("x", only.end())
        is_loose = is_hedged or not re.fullmatch(r"|.*v[:=]?", words)
        if is_loose and (
            _PILES.search(classes)
            or _PILE_LABEL.search(words)
            or (only["tuple"][0] in "([" and sentences(line))
        ):
            return []
        if move := _tuple(line, *only.span("tuple"), True, is_loose, is_hedged):
            return (
                [move, *sentences(line, only.end())] if "#" not in classes[only.end() :] else [move]
            )
    return []


def _tuple(
    line: Line, start: int, stop: int, first: bool, is_loose: bool = False, is_hedged: bool = False
) -> Clause | None:
    classes = line.classes[start:stop]
    values: list[Span] = []
    for code, (left, right) in zip(classes, line.spans[start:stop], strict=True):
        values += (
            [(left, left + 1), (left + 1, right)]
            if code == "c"
            else [(left, right)] * (code in "nasmr")
        )
    *numbers, source, target = [values[2], *values[:2]] if "a,a,n" in classes else values
    kinds = {
        (line.shape[left].isalpha(), line.shape[left].isupper()) for left, _ in (source, target)
    }
    if len(kinds) > 1 or classes.count("r") == 1 or line.shape[slice(*target)].startswith("000"):
        return None
    is_bracketed = classes[0] in "(["
    form = ("pair", "triple", "row")[len(numbers)]
    slots, lead = {"from": source, "to": target}, ""
    if numbers and (is_bracketed or form == "row" or "d" in classes):
        slots["disk"] = numbers[-1]
    elif numbers:
        slots["lead"], lead = numbers[0], "moves" if classes[1] == ":" else "disks"
    form = "bracketed-" * (is_bracketed and form != "row") + form
    return line.move(form, slots, first, lead=lead, is_loose=is_loose, is_hedged=is_hedged)
