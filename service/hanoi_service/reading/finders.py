"""Three ways to find the moves in one clause: as objects, as tuples, and by "from" and "to"."""

import re
from collections.abc import Iterator

from hanoi_service.reading.entries import ONTO, Entry, Said
from hanoi_service.reading.memory import remembered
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
    STEP,
    WORD_START,
    is_small_letter,
    verbose,
)

_SERIES = 3  # So many moves in one clause are a list, and no mention.


def entries_in(text: str) -> tuple[Entry, ...]:
    if FRACTION.search(text):
        return ()
    text = TIME.sub("", text)
    if bare := _bare_tuples(text):
        return bare
    bracketed = () if _PILES.search(text) else _bracketed_tuples(text)
    directions = tuple(_directions(_BRACKETED.sub(" ", text) if bracketed else text))
    return _as_series(directions) + _as_series(bracketed)


def _as_series(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """A clause's moves are all made, or all mentioned. Words before a list only introduce it."""
    if len(entries) < _SERIES:
        is_mention = any(entry.is_mention for entry in entries)
        return tuple(entry._replace(is_mention=is_mention) for entry in entries)
    if not entries[1].wording:
        entries = (entries[0]._replace(wording=""), *entries[1:])
    return tuple(entry._replace(is_mention=False) for entry in entries)


# What stands around a move

_HEDGE = verbose(
    r"""(?i) \b (?: must | should | [wc]ould | can | cannot | not | never | needs? | wants? | ha[sd]
    | have | was | were | (?:is|are) (?!\smoved) | if | note | notice
    | example | e\.g | takes | to\smove ) \b
    | n['’]t \b
    | \w \( f? ['"]  # in a program's code"""
)
_LABEL_AFTER = verbose(rf"\W* (?: (?i: move | moving | moves | the ) \s )* (?: {DISK} )")
_COUNT = verbose(rf"(?i) \b (?: 1 | one ) \s (?: {DISK_WORD} | move ) \b")
TIME = re.compile(r"\d{4}-\d\d-\d\d|\d?\d:\d\d:\d\d(?:[.,]\d+)?|(?<!\d)\d+\.\d\d+(?:m?s)?")
# Where a disk or a peg should stand, 1.5 is not 1, and is no time either.
_NOT_WHOLE = r"\d+ (?: \. (?!0\b) | [/e] ) \d+"
FRACTION = verbose(
    rf"""\b (?i: {DISK_WORD} | {PEG_WORD} | from | to | source | target ) [ '":=\#]{{0,4}}
      {_NOT_WHOLE}
    | [\[(] {_NOT_WHOLE} , | , \s? {_NOT_WHOLE} [\])]"""
)
_WORD = re.compile(r"[^\W\d_]+|[*=■█/]+(?=\s)")  # or a drawing of the disk
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MANY_WORDS = 4
_PLAIN_WORDS = frozenset(
    """move moves moved moving take put place drop it the a top topmost upper disk disc ring from to
    on and then now next first finally lastly after that we step""".split()  # noqa: SIM905
)


def described(said: Said, form: str, lead: str, tail: str = "") -> Entry:
    """The entry, with what the text before and after its pegs adds: above all, the disk."""
    step = STEP.match(lead)
    lead = lead[step.end() :] if step else lead
    labels = [said.disk] if said.disk else []
    labels += _labels(lead)
    if after := _LABEL_AFTER.match(tail):
        labels += _labels(after[0])
    rest = "" if labels else _COUNT.sub("", f"{lead} {tail}")
    is_command = labels and re.search(r"(?i)\bmove\b", lead)
    is_talk = len(_unknown_words(lead)) >= _MANY_WORDS or tail.endswith(":")
    is_hedged = _HEDGE.search(lead.rpartition(", so ")[2]) or _HEDGE.match(tail.lstrip())
    return Entry(
        said._replace(disk=",".join(dict.fromkeys(labels))),
        form,
        step=step["step"] if step else "",
        numbers=tuple(re.findall(r"\d+", rest)),
        wording=" ".join(_unknown_words(rest)),
        is_mention=bool(is_hedged or (is_talk and not is_command)),
        remark=" ".join(_unknown_words(_IN_BRACKETS.sub("", tail))),
    )


def _unknown_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _PLAIN_WORDS]


def _labels(text: str) -> list[str]:
    return [label["name"] or label["size"] for label in DISK_LABEL.finditer(text)]


# Objects: {"disk": 1, "from": "A", "to": "C"}, or disk=1 from=A to=C

_MEMBER = verbose(
    rf"""\b (?i: (?P<source> from | source | src ) | (?P<target> to | target | dest(?:ination)? )
        | (?P<disk> {DISK_WORD} ) | (?P<step> step | move ) )
    (?i: _? (?: {PEG_WORD} | id | size | number ) )? ['"]? \s* [:=] \s* ['"]?
    (?: {PEG_WORD} \s? )? (?P<value> (?(step) \d+ | (?: [-\w] | {PEG_SIGN} | {DISK_SIGN} )* ) )
    (?: \.0\b )?"""
)
_MAX_REST = 999  # characters beside the members, in which a disk may be named
_ONE_PEG = verbose(PEG_NAME)


def objects_in(text: str) -> tuple[Entry, ...]:
    """None of them, unless all are whole."""
    objects: list[dict[str, str]] = []
    for member in _MEMBER.finditer(text):
        name = next(name for name in ("source", "target", "disk", "step") if member[name])
        if not objects or name in objects[-1]:
            objects.append({})
        objects[-1][name] = member["value"]
    if not objects or not all(map(_is_whole, objects)) or FRACTION.search(text):
        return ()
    rest = _MEMBER.sub("", TIME.sub("", text))
    entries = []
    for members in objects:
        said = Said(members.get("disk", ""), members.get("source", ""), members["target"])
        if not said.disk and len(objects) > 1 and re.search(r"\w", rest):
            return ()  # Which of them does the rest belong to?
        entry = Entry(said, "object") if said.disk else described(said, "object", rest[:_MAX_REST])
        entries.append(entry._replace(step=members.get("step", entry.step), is_mention=False))
    return tuple(entries)


def _is_whole(members: dict[str, str]) -> bool:
    pegs = [members[name] for name in ("source", "target") if name in members]
    is_told = "target" in members and ("source" in members or "disk" in members)
    return is_told and all(members.values()) and all(map(_ONE_PEG.fullmatch, pegs))


# Tuples: [1, 0, 2], (A C), 1 3, 1AC, A → 1 → C

_VALUE = verbose(
    rf"""(?: (?<![\w-]) - )? \d+ (?:\.0\b)? | {PEG_NAME} | {DISK_SIGN}
    | [A-Z] (?= [A-Z] \b | to[A-Z] \b )"""
)
TUPLES = ("pair", "triple", "quadruple")
_MAX_TUPLE = 100  # characters
_SEPARATORS = verbose(r"""(?: [\s,;:'"/|()→←–-] | \s\.\s | (?<=\w) to )*""")
_ONLY_VALUES = verbose(rf"(?> {_VALUE.pattern} | to | \W )+")
_BRACKETED = verbose(
    r"(?: (?<!\w) | (?<=[Mm]ove) ) [\[({] (?! \d-\d ) (?P<inside> [^\[\](){}]{3,60} ) [\])}]"
)
_PILES = verbose(r"\[\s*\] | \],?\s?\[\d+\] | \[\d+\],\s?\[ | \b[A-Z] \s?[:=]\s? \[\d+,\s?\d+\]")
_BARE = verbose(
    rf"""[\s\#•→-]*? (?: \(? (?i: move ) \s | (?P<labelled> {DISK_WORD} ) \s )?
    (?P<inside> (?: -\d | [\w'"] | {PEG_SIGN} | {DISK_SIGN} ) .*? ) [.,;)]*"""
)


def _bracketed_tuples(text: str) -> tuple[Entry, ...]:
    entries, at = [], 0
    for brackets in _BRACKETED.finditer(text):
        if entry := _tuple(brackets["inside"]):
            lead, at = text[at : brackets.start()], brackets.end()
            tail = "" if _BRACKETED.search(text, at) else text[at:]
            entries.append(described(entry.said, f"bracketed-{entry.form}", lead, tail))
            if entry.step:
                entries[-1] = entries[-1]._replace(step=entry.step)
    return tuple(entries)


def _bare_tuples(text: str) -> tuple[Entry, ...]:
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
                return tuple(entries)
    return ()


def _with_loose_number(entry: Entry) -> Entry:
    """Without brackets, the number before two pegs may as well count the moves."""
    disk, source, target = entry.said
    if disk.isdecimal() and source and not entry.step:
        return entry._replace(said=Said("", source, target), numbers=(disk,))
    return entry


@remembered(_MAX_TUPLE)
def _tuple(text: str) -> Entry | None:
    if len(text) > _MAX_TUPLE:
        return None
    between, values = _VALUE.split(text), _VALUE.findall(text)
    if not 2 <= len(values) <= 4 or not all(_is_separator(each) for each in between):
        return None
    if len(values) == 4 and between[1].strip("'\" ") != between[2].strip("'\" "):  # two pairs
        return None
    step = values.pop(0) if len(values) == 4 else ""
    said = _arranged([*values])
    if not said or (step and not step.isdecimal()):
        return None
    if "←" in text:
        said = Said(said.disk, said.target, said.source)
    if not said.source:
        return Entry(said, "arrow" if "→" in text else "target")
    form = TUPLES[len(values) + bool(step) - 2]
    return Entry(said, "arrow" if "→" in text else form, step)


def _is_separator(text: str) -> bool:
    """Two commas have lost a value between them."""
    return text == "to" or (bool(_SEPARATORS.fullmatch(text)) and text.count(",") < 2)


def _arranged(values: list[str]) -> Said | None:
    """The pegs are two names of one kind. The value that is left over is the disk."""
    kinds = [_kind(value) for value in values]
    if len(values) == 2:
        is_pair = kinds[0] == kinds[1]
        said = Said("", *values) if is_pair else Said(values[0], "", values[1])
    elif kinds[1] == kinds[2]:
        said = Said(*values)
    elif kinds[0] in kinds[1:]:
        disk = values.pop(1 if kinds[0] == kinds[2] else 2)
        said = Said(disk, *values)
    else:
        return None
    are_pegs = all(_ONE_PEG.fullmatch(peg) for peg in said[1:] if peg)
    is_one_kind = len(kinds) == 3 and set(kinds) == {"small letter"}
    return said if are_pegs and not is_one_kind and _kind(said.disk) != "peg" else None


def _kind(value: str) -> str:
    if not value or re.match(DISK_SIGN, value):
        return "disk"
    if value[-1].isdecimal():
        return "number"
    return "small letter" if is_small_letter(value) else "peg"


# Directions: from A to C, to C from A, A → C, disk 1 to C, disk 1 onto disk 2

_TO = verbose(r"(?i: \b (?: to | onto | into | on | upon ) \b (?: \s top \s of )? | → ) \s*")
_TARGET = verbose(rf"(?: the \s )? (?: {DISK} ) (?! \s {PEG_WORD} ) | {PEG}")
_FROM = verbose(rf"(?i: \b from \b ) \s* {PEG}")
_LAST_PEG = verbose(rf"{WORD_START} {PEG} (?: \s? \( [^()]{{1,20}} \) )? [\s-]* $")
_PUTTING = verbose(r"(?i) \b (?: put | place | drop | move ) \b [^(]* $")
_NEAR = 50  # characters between the parts of one move
_MAX_LEAD = 200  # characters before its "to"


def _directions(text: str) -> Iterator[Entry]:
    found, at = list[tuple[Said, str, str]](), 0
    for mark in _TO.finditer(text):
        lead = text[max(at, mark.start() - _MAX_LEAD) : mark.start()]
        target = _TARGET.match(text, mark.end())
        is_on = mark[0].lower().startswith(("on ", "upon"))
        if not target or (is_on and not _PUTTING.search(lead)):
            continue
        source_after = _FROM.match(text, target.end() + 1)
        source = _FROM.search(lead) or source_after or _source_at_end(lead)
        if source and source is not source_after:
            lead = f"{lead[: source.start()]} {lead[source.end() :]}"
        elif not source and not _needs_no_source(lead, is_on):
            if found and target["peg"] and not is_on:  # "from A to B and then to C"
                return
            continue
        at = source.end() if source and source is source_after else target.end()
        name = target["peg"] or ONTO + (target["name"] or target["size"])
        said = Said("", source["peg"] if source else "", name)
        found.append((said, "arrow" if "→" in mark[0] else "sentence", lead))
    for count, (said, form, lead) in enumerate(found, 1):
        tail = text[at:] if count == len(found) else ""
        entry = described(said, form, lead, tail)
        if _is_one_move(entry.said, lead, tail):
            yield entry


def _needs_no_source(lead: str, is_on: bool) -> bool:
    """A disk can stand for its peg, but not where "from" names something that is no peg."""
    near = lead[-_NEAR:]
    is_later_part = is_on and _TO.search(lead)  # as in "to C, on disk 2"
    return bool(_labels(near)) and not is_later_part and not re.search(r"(?i)\bfrom\b", near)


def _source_at_end(lead: str) -> re.Match[str] | None:
    """In "disk 1 to C" that is a disk, but in "disk A to C" a peg."""
    source = _LAST_PEG.search(lead, max(len(lead) - _NEAR, 0))
    if source and not source["peg"].isupper():
        labels = DISK_LABEL.finditer(lead)
        if any(label.start() <= source.start("peg") < label.end() for label in labels):
            return None
    return source


def _is_one_move(said: Said, lead: str, tail: str) -> bool:
    is_call = not said.disk and PLAN.match(tail.lstrip(" ,("))  # from A to C using B
    is_pile = said.source.isupper() and said.target.isdecimal()  # Tower A → 3
    return not (PLAN.search(lead) or is_call or is_pile)
