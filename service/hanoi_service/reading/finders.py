"""Three ways to find the moves in one clause: as objects, as tuples, and by "from" and "to"."""

import re

from hanoi_service.reading.entries import ENOUGH, ONTO, Entry, Said, remembered
from hanoi_service.reading.words import (
    DISK,
    DISK_LABEL,
    DISK_SIGN,
    DISK_WORD,
    PEG,
    PEG_NAME,
    PEG_SIGN,
    PEG_WORD,
    PLAN,
    SPARE_PEG,
    SPOKEN_OF,
    STEP,
    WORD_START,
    is_small_letter,
    verbose,
)

_SERIES = 3  # So many moves in one clause are a list, and no mention.


@remembered
def entries_in(text: str) -> list[Entry]:
    if FRACTION.search(text):
        return []
    text = TIME.sub("", text)
    if bare := _bare_tuples(text):
        return bare
    bracketed = [] if _PILES.search(text) else _bracketed_tuples(text)
    directions = _directions(_BRACKETED.sub(" ", text) if bracketed else text)
    return _as_series(directions) + _as_series(bracketed)


def _as_series(entries: list[Entry]) -> list[Entry]:
    """A clause's moves are all made, or all mentioned. Words before a list only introduce it."""
    is_series = len(entries) >= _SERIES
    if is_series and not entries[1].wording:
        entries[0] = entries[0]._replace(wording="")
    is_mention = not is_series and any(entry.is_mention for entry in entries)
    return [entry._replace(is_mention=is_mention) for entry in entries]


# What stands around a move

_HEDGE = verbose(rf"""{SPOKEN_OF} | \w \( f? ['"]""")  # or it is in a program's code
_LABEL_AFTER = verbose(rf"\W* (?: (?i: move | moving | moves | the ) \s )* (?: {DISK} )")
_COUNT = verbose(rf"(?i) \b (?: 1 | one ) \s (?: {DISK_WORD} | move ) \b")
TIME = verbose(r"""(?=\d) (?: \d{4}-\d\d-\d\d | \d?\d:\d\d:\d\d(?:[.,]\d+)?
    | (?<!\d)\d+\.\d\d+(?:m?s)? | \b0x\w+ )""")
# Where a disk or a peg should stand, 1.5 is not 1, and is no time either.
_NOT_WHOLE = r"\d+ (?: \. (?!0\b) | [/e] ) \d+"
FRACTION = verbose(
    rf"""\b (?= [^\W\d]{{2,9}} \W{{0,4}} \d+ [./e] \d )
      (?i: {DISK_WORD} | {PEG_WORD} | from | to | source | target ) [ '":=\#]{{0,4}}
      {_NOT_WHOLE}
    | [\[(] {_NOT_WHOLE} , | , \s? {_NOT_WHOLE} [\])]"""
)
_WORD = re.compile(r"[^\W\d_]+|\?|(?<![*=■█/])[*=■█/]+(?=\s)")  # or a drawing of the disk
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MANY_WORDS = 4
_PLAIN_WORDS = frozenset(
    """move moves moved moving take put place drop it the a top topmost upper disk disc ring from to
    on and then now next first finally lastly after that we step""".split()  # noqa: SIM905
)


def described(said: Said, form: str, lead: str, tail: str = "", step: str = "") -> Entry:
    """The entry, with what the text before and after its pegs adds: above all, the disk."""
    if numbered := STEP.match(lead):
        step, lead = step or numbered["step"], lead[numbered.end() :]
    return _described(lead, tail[:ENOUGH], said, form)._replace(step=step)


@remembered
def _described(lead: str, tail: str, said: Said, form: str) -> Entry:
    after = _LABEL_AFTER.match(tail)
    labels = filter(None, [said.disk, *_labels(lead), *_labels(after[0] if after else "")])
    disk = ",".join(dict.fromkeys(labels))
    rest = "" if disk else _COUNT.sub("", f"{lead} {tail}")
    is_command = disk and re.search(r"(?i)\bmove\b", lead)
    is_talk = len(_unknown_words(lead)) >= _MANY_WORDS or tail.endswith(":")
    is_hedged = _HEDGE.search(lead.rpartition(", so ")[2]) or _HEDGE.match(tail.lstrip())
    return Entry(
        said._replace(disk=disk),
        form,
        numbers=tuple(re.findall(r"\d+", rest)),
        wording=" ".join(_unknown_words(rest)),
        is_mention=bool(is_hedged or (is_talk and not is_command)),
        remark=" ".join(_unknown_words(_IN_BRACKETS.sub("", tail) if disk else tail)),
    )


def _unknown_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _PLAIN_WORDS]


def _labels(text: str) -> list[str]:
    return [name or size for name, size in DISK_LABEL.findall(text)]


# Objects: {"disk": 1, "from": "A", "to": "C"}, or disk=1 from=A to=C

_MEMBER = verbose(
    rf"""\b (?= \w{{2,20}} ['"]? \s* [:=] )
    (?i: (?P<source> from | source | src ) | (?P<target> to | target | dest(?:ination)? )
        | (?P<disk> {DISK_WORD} ) | (?P<step> step | move ) )
    (?i: _? (?: {PEG_WORD} | id | size | number ) )? ['"]? \s* [:=] \s* ['"]?
    (?: {PEG_WORD} \s? )? (?P<value> (?(step) \d+ | (?: [-\w] | {PEG_SIGN} | {DISK_SIGN} )* ) )
    (?: \.0\b )?"""
)
_SPARE_PEG = verbose(SPARE_PEG)
_ONE_PEG = verbose(PEG_NAME)


def objects_in(text: str) -> list[Entry]:
    """None of them, unless all are whole."""
    objects: list[dict[str, str]] = []
    for member in _MEMBER.finditer(text):
        name = next(filter(member.group, (*Said._fields, "step")))
        if not objects or name in objects[-1]:
            objects.append({})
        objects[-1][name] = member["value"]
    if not objects or FRACTION.search(text):
        return []
    rest = _MEMBER.sub("", TIME.sub("", text))
    # Without a disk, a third peg makes it a task. And of several, which would the rest belong to?
    needs_disks = _SPARE_PEG.search(rest) or (len(objects) > 1 and re.search(r"\w", rest))
    entries = []
    for members in objects:
        step = members.pop("step", "")
        said = Said(**members)
        is_told = said.disk or (said.source and not needs_disks)
        if not (is_told and said.target and all(members.values()) and _has_pegs(said)):
            return []
        lead = "" if said.disk else rest[:ENOUGH]
        entries.append(described(said, "object", lead, step=step)._replace(is_mention=False))
    return entries


def _has_pegs(said: Said) -> bool:
    return all(map(_ONE_PEG.fullmatch, filter(None, said[1:])))


# Tuples: [1, 0, 2], (A C), 1 3, 1AC, A → 1 → C

_VALUE = verbose(
    rf"""(?: (?<![\w-]) - )? \d+ (?:\.0\b)? | {PEG_NAME} | {DISK_SIGN}
    | [A-Z] (?= [A-Z] \b | to[A-Z] \b )"""
)
TUPLES = ("pair", "triple", "quadruple")
_MAX_TUPLE = 100  # characters
# Two commas have lost a value between them.
_SEPARATORS = verbose(r"""to | (?! .*,.*, ) (?: [\s,;:'"/|()→←–-] | \s\.\s | (?<=\w) to )*""")
_ONLY_VALUES = verbose(rf"(?> (?: \s | {_VALUE.pattern} | to | \W )+ )")
_BRACKETED = verbose(
    r"""[\[({] (?: (?<! \w. ) | (?<= [Mm]ove. ) ) (?! \d-\d )
    (?P<inside> [^\[\](){}]{3,60} ) [\])}]"""
)
_PILES = verbose(r"\[\s*\] | \],?\s?\[\d+\] | \[\d+\],\s?\[ | \b[A-Z] \s?[:=]\s? \[\d+,\s?\d+\]")
_BARE = verbose(
    rf"""(?! [A-Za-z]{{3,}} : \s \w\b )  # a label, as in "Source: A"
    (?> (?: [\s\#•→] | -(?!\d) )* ) (?: \(? (?i: move ) \s | (?P<labelled> {DISK_WORD} ) \s )?
    (?P<inside> (?: -\d | [\w'"] | {PEG_SIGN} | {DISK_SIGN} ) .* (?<! [.,;)] ) ) [.,;)]*"""
)


def _bracketed_tuples(text: str) -> list[Entry]:
    entries, at = [], 0
    for brackets in _BRACKETED.finditer(text):
        if entry := _tuple(brackets["inside"]):
            lead, at = text[at : brackets.start()], brackets.end()
            tail = "" if _BRACKETED.search(text, at) else text[at:]
            entries.append(described(entry.said, f"bracketed-{entry.form}", lead, tail, entry.step))
    return entries


def _bare_tuples(text: str) -> list[Entry]:
    """The clause is one tuple, or several with the same mark between them."""
    step = STEP.match(text)
    for start in (step.end(), 0) if step else (0,):
        bare = _BARE.fullmatch(text, start)
        if not bare or not _ONLY_VALUES.fullmatch(bare["inside"]):
            continue
        for mark in ("\n", ", ", " ", ","):
            entries = []
            for part in bare["inside"].split(mark):
                if not (entry := _tuple(part)):
                    break
                entries.append(entry if bare["labelled"] else _with_loose_number(entry))
            else:
                if step and start:
                    entries[0] = entries[0]._replace(step=step["step"])
                return entries
    return []


def _with_loose_number(entry: Entry) -> Entry:
    """Without brackets, the number before two pegs may as well count the moves."""
    disk, source, target = entry.said
    if disk.isdecimal() and source and not entry.step:
        return entry._replace(said=Said("", source, target), numbers=(disk,))
    return entry


@remembered
def _tuple(text: str) -> Entry | None:
    if len(text) > _MAX_TUPLE:
        return None
    between, values, step = _VALUE.split(text), _VALUE.findall(text), ""
    if not 2 <= len(values) <= 4 or not all(map(_SEPARATORS.fullmatch, between)):
        return None
    form = TUPLES[len(values) - 2]
    if form == "quadruple":
        step = values.pop(0)
        are_two_pairs = between[1].strip("'\" ") != between[2].strip("'\" ")
        if are_two_pairs or not step.isdecimal():
            return None
    if not (said := _arranged(values)):
        return None
    if "←" in text:
        said = Said(said.disk, said.target, said.source)
    form = form if said.source else "target"
    return Entry(said, "arrow" if "→" in text else form, step)


def _arranged(values: list[str]) -> Said | None:
    """The pegs are two names of one kind. The value that is left over is the disk."""
    kinds = list(map(_kind, values))
    if len(values) == 2:
        values.insert(kinds[0] != kinds[1], "")  # in place of the disk, or else of the source
    elif len(set(kinds)) == 2:
        values.insert(0, values.pop(kinds.index(min(kinds, key=kinds.count))))
    elif set(kinds) != {"number"}:
        return None
    said = Said(*values)
    return said if _has_pegs(said) and _kind(said.disk) != "peg" else None


def _kind(value: str) -> str:
    if not value or re.match(DISK_SIGN, value):
        return "disk"
    if value[-1].isdecimal():
        return "number"
    return "small letter" if is_small_letter(value) else "peg"


# Directions: from A to C, to C from A, A → C, disk 1 to C, disk 1 onto disk 2

_TO = verbose(
    r"""(?i) (?= [iotu→] )
    (?: \b (?: (?:on|in)? to | (?P<on> (?:up)? on ) ) \b (?: \s top \s of )? | → ) \s*"""
)
_TARGET = verbose(rf"(?: the \s )? (?: {DISK} ) (?! \s {PEG_WORD} ) | {PEG}")
_FROM = verbose(rf"(?i: \b from \b ) \s* {PEG}")
_LAST_PEG = verbose(rf"{WORD_START} {PEG} (?: \s? \( [^()]{{1,20}} \) )? [\s-]* $")
_PUTTING = verbose(r"(?i) \b (?= [dmp] ) (?: put | place | drop | move ) \b [^(]* $")
_NEAR = 50  # characters between the parts of one move


def _directions(text: str) -> list[Entry]:
    found, at = list[tuple[Said, str, str]](), 0
    for mark in _TO.finditer(text):
        lead = text[max(at, mark.start() - ENOUGH) : mark.start()]
        target, is_on = _TARGET.match(text, mark.end()), mark["on"]
        if not target or (is_on and not _PUTTING.search(lead)):
            continue
        end = target.end()
        source = _FROM.search(lead)
        if not source and (source := _FROM.match(text, end + 1)):
            end = source.end()
        elif source := source or _source_at_end(lead):
            lead = f"{lead[: source.start()]} {lead[source.end() :]}"
        elif not _needs_no_source(lead[-_NEAR:]):
            if found and target["peg"] and not is_on:  # "from A to B and then to C"
                return []
            continue
        name = target["peg"] or ONTO + (target["name"] or target["size"])
        said, at = Said("", source["peg"] if source else "", name), end
        found.append((said, "arrow" if "→" in mark[0] else "sentence", lead))
    entries = []
    for count, (said, form, lead) in enumerate(found, 1):
        tail = text[at:] if count == len(found) else ""
        entry = described(said, form, lead, tail)
        is_call = not entry.said.disk and PLAN.match(tail.lstrip(" ,("))  # from A to C using B
        is_pile = said.source.isupper() and said.target.isdecimal()  # Tower A → 3
        if not (PLAN.search(lead) or is_call or is_pile):
            entries.append(entry)
    return entries


def _needs_no_source(near: str) -> bool:
    """A disk can stand for its peg, but not where "from" names something that is no peg."""
    return bool(_labels(near)) and not re.search(r"(?i)\bfrom\b", near)


@remembered
def _source_at_end(lead: str) -> re.Match[str] | None:
    """In "disk 1 to C" that is a disk, but in "disk A to C" a peg."""
    source = _LAST_PEG.search(lead, len(lead) - _NEAR)
    if source and not source["peg"].isupper():
        labels = DISK_LABEL.finditer(lead)
        if any(source.start("peg") in range(*label.span()) for label in labels):
            return None
    return source
