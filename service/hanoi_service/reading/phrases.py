"""One line on its own: an object, tuples or sentences, and else what it plainly is.

The patterns in lower case run over the word classes of `words`.
"""

import re

from hanoi_service.reading import rows
from hanoi_service.reading.rows import BROKEN, Clause, Span, clause, style
from hanoi_service.reading.sentences import sentences
from hanoi_service.reading.vocabulary import ROLES
from hanoi_service.reading.words import Line

AFRESH = re.compile(
    r"(?im)\bfinal answer|\b(?:final|complete|full|correct(?:ed)?|revised) (?:\w+ )?"
    r"(?:solution|answer|sequence|list|moves)\b[^.]{0,80}:|\bcorrected\W{0,3}:"
    r"|\b(?:let me|let['’]s) (?:start (?:over|again)|try again)"
    r"|^[#* ]{0,9}(?:(?:final|complete|full|correct|corrected) )?(?:solution|answer)[* ]*(?::|$)"
)
PHASE = re.compile(r"(?i)\W{0,9}(?:phase|part|stage|step)\b")

_CODE = re.compile(r"(?i)\s*(?://|[\w.]*(?:print\w*|\.log|\.write\w*)!? ?\(|(?:std::)?cout\b)")
_MEMBER = re.compile(r"(?<=[{(,])k?([dftr])[kw]?[:=]k?[nasmrzw](?=[,})])")
_VALUES = r"(?:a,a,n|r[,;]r|(?:[dz]?n[,;|:-]?){0,2}(?:c|k?[nasm][-,;|/]?k?[nasm]))"
_BRACKETED = rf"(?!\(n-n\))[(\[{{](?:{_VALUES}|[na]\.[na])[)\]}}]"
_ONE_TUPLE = re.compile(
    r"(?P<words>v|.{0,40}?[:=?>D)](?<![asm]>)|w{1,9}(?!\())??"
    rf"(?P<tuple>{_BRACKETED}(?![,;]?[(\[][na],|:?[na]{{2}}$)"
    rf"|{_VALUES}(?=[.,;|}}]*(?:$|[#(\[]|//|[-:|>][^nac])))"
)
# A tuple, and what may stand between two of them on a line.
_GAPS = {_BRACKETED: "[,;>]?v?", "n?c|[na]-[na]": "[,;]?", "[na],[na]": ";?", "n?[na][na]": "[,;|]"}
_MANY_TUPLES = re.compile(
    r"(?:[^()\[\]c]{0,60}?[:=x]|[^c]{0,60}?\]=w?|w)??[,(\[{]??v?(?:"
    + "|".join(f"((?>{one})(?:{gap}(?>{one}))+)" for one, gap in _GAPS.items())
    + ")(?![t>])"
)
_POSITION = re.compile(
    r"(?:k[na]|w?a|[smr])k?(?:\([^()]*\))?"  # a peg, and its pile
    r"(?:[:=|](?:[\[(][nawzm,()~]*[\])]|[n,|-]*|[wzm,]{0,9})|>(?:n,[n,]*|\[.*)|n*|\[[n,]*\].*)"
    r"|[^\[(f]{0,12}(?:(?:\[[n,]*\],?){0,25}\[n?\][,\[].*|\[(?:\[[n,]*\],?){3,}\]|\[n?\])[^na]{0,9}"
    r"|\{?(?:k?[nasmr]k?[:=]\[[n,]*\][,;|]?){3,}\}?"  # every peg, and its pile
    r"|(?=.*\|\|)[n|]*|(?=.*(?:\|-|-\|))[n,|()-]*|\([n,]*\|[n,|]*\)"  # a picture of the pegs
)
_KINDS = {  # of a line that holds no move: the first that fits
    (rows.DRAWING, ""): _POSITION.pattern + r"|~*[-=|#/][-=|#~/]*"
    r"|[^ft>]{0,40}\[(?:|[n,]*\],?\[n|n\],?\[[n,]*)\].*|.{0,20}w\([^,]*,[^,]*,[^()]*\).{0,9}",
    (rows.PLAN, ""): r".*?D.{0,40}[ft>].*|j*(?:vk|kv)[ft].*|j*v[^v]{0,3}D.*",
    (rows.TALK, ""): r"/.*|.*:|.*[x!].*",
    (BROKEN, ""): r"(?:[j(]*v[wzmo]{0,2}(?:dn|d?[na]?[ft>])|dn[f:].{0,3}[ft>]|\{.*f:"
    r"|(?:n:)?(?:kn|[na])>|ka>k).*",
    (BROKEN, "tuple"): r"[(\[]?(?:[nac][nac,;/#~-]+|[na](?:[,;][naw]?){2,3})[)\]]?,?"
    rf"|[(\[](?=.*n)\w*(?:,\w*){{1,3}}[)\]],?|.*?(?:(?:{_BRACKETED}|c|n-n)[,;]?){{3}}.*",
}
_KIND = re.compile("|".join(f"({pattern})" for pattern in _KINDS.values()))


def clauses_of(line: Line) -> list[Clause]:
    classes, marks = line.classes, []
    if re.match(r"[\[(/]{0,2}E", classes[line.start : line.start + 3]):
        return [line.other(rows.ELLIPSIS)]
    if "w" in classes and AFRESH.search(line.shape):
        marks, line = [line.other(rows.FRESH)], line._replace(start=classes.find(":") + 1)
    found = [] if _CODE.match(line.shape) else _object(line) or _tuples(line) or sentences(line)
    if found and classes.rstrip(")]}.").endswith((",E", ";E")):
        found.append(line.other(rows.ELLIPSIS))
    return marks + found if marks or found or not classes else [_no_move(line)]


def _no_move(line: Line) -> Clause:
    body = line.classes[line.start if line.step or line.classes.strip("-#~>|") else 0 :]
    is_closed = "w" in body and line.shape.rstrip()[-1] in ".!?*)。"
    is_prose = is_closed or len(body) > 8 or line.classes[0] == "#" or PHASE.match(line.shape)
    kind, form = rows.TALK if is_prose else rows.JUNK, ""
    if fit := _KIND.fullmatch(body):
        fitting = list(_KINDS)[(fit.lastindex or 0) - 1]
        is_total = fitting[1] and "000" in line.shape
        kind, form = (kind, form) if is_total or line.classes[0] + fitting[0] == "#X" else fitting
    if kind == rows.DRAWING:
        return clause(style(kind), {})
    return line.other(kind, form, is_hedged="x" in body and "v" not in body)


def _object(line: Line) -> list[Clause]:
    """One JSON object, dict or record, with its members in any order."""
    slots: dict[str, Span] = {}
    if line.classes.startswith(("{", "(", "v{", "v("), line.start):
        for member in _MEMBER.finditer(line.classes):
            code = "f t"[ROLES[line.text(member.start(1))]] if member[1] == "r" else member[1]
            if (name := {"d": "disk", "f": "from", "t": "to"}.get(code)) in slots or not name:
                return []
            slots[name] = line.spans[member.end() - 1]
    return [line.move("object", slots, True)] if "to" in slots and len(slots) > 1 else []


def _tuples(line: Line) -> list[Clause]:
    """Moves that are only their values: `[1,0,2]`, `1 3`, `AC AB`."""
    classes = line.classes
    if not line.step and _POSITION.fullmatch(classes, line.start):
        return []
    if (many := _MANY_TUPLES.match(classes, line.start)) and many.lastindex:
        start, stop = many.span(many.lastindex)
        found = [
            _tuple(line, one.span(), one.start() == start) or line.other(BROKEN, "", one.start())
            for one in re.compile(list(_GAPS)[many.lastindex - 1]).finditer(classes, start, stop)
        ]
        is_damaged = re.match(r"(?![.)]?\(n?[vw]+\))[^.#E]*?[nac]", classes[stop:])
        return [*found, line.other(BROKEN, "", stop)] if is_damaged else found
    if not (one := _ONE_TUPLE.match(classes, line.start)):
        return []
    words, rest = one["words"] or "", classes[one.end() :]
    is_hedged = rest[:1] == "x" or classes == "|n|n|"  # as a table of disks and moves has it
    is_loose = is_hedged or not re.fullmatch(r"|.*v[:=]?", words)
    is_pile = re.search(r"\[n?\](?!:)", classes) or re.search(r"(?:k[na]|[,{:>]a)[:=]$", words)
    if is_loose and (is_pile or (one["tuple"][0] in "([" and sentences(line))):
        return []
    move = _tuple(line, one.span("tuple"), True, is_loose=is_loose, is_hedged=is_hedged)
    return [move, *([] if "#" in rest else sentences(line, one.end()))] if move else []


def _tuple(line: Line, words: Span, first: bool, **stance: bool) -> Clause | None:
    classes, values = line.classes[slice(*words)], list[Span]()
    for code, (left, right) in zip(classes, line.spans[slice(*words)], strict=True):
        if code in "cnasmr":
            values += [(left, left + 1), (left + 1, right)] if code == "c" else [(left, right)]
    *numbers, source, target = [values[2], *values[:2]] if "a,a,n" in classes else values
    one, other = line.shape[source[0]], line.shape[slice(*target)]
    if (one.isalpha(), one.isupper()) != (other[0].isalpha(), other[0].isupper()) or "000" in other:
        return None
    form, slots, leads_with = ("pair", "triple", "row")[len(numbers)], {}, ""
    if numbers and (classes[0] in "([{d" or form == "row"):
        slots["disk"] = numbers[-1]
    elif numbers:
        slots["lead"], leads_with = numbers[0], "moves" if classes[1] == ":" else "disks"
    form = f"bracketed-{form}" if classes[0] in "([{" and form != "row" else form
    slots |= {"from": source, "to": target}
    return line.move(form, slots, first, leads_with=leads_with, **stance)
