"""Reading with a notation that the user gave. Nothing is guessed: every line must fit."""

import re
from functools import lru_cache

from hanoi_service.reading.lines import extend, slices
from hanoi_service.reading.rows import BROKEN, MOVE, Row, Run, filled, style
from hanoi_service.writing.notation import Notation


def read_with(text: str, notation: Notation, has_names: bool) -> Run:
    """A line with another name in a peg's place fits too, so that it is told as an unknown peg."""
    names = f"(?i:{'|'.join(map(re.escape, sorted(notation.peg_names, reverse=True)))})"
    others = r"\d{1,9}" if notation.peg_names[0].isdecimal() else r"[^\W\d_]{1,40}"
    others = f"{names}|{others}" if has_names else rf"{others}|\d{{1,9}}"
    exact, lenient = (_pattern(notation.template.strip(), peg).fullmatch for peg in (names, others))
    move, run = style(MOVE, "template", notation.template), Run()

    def rows_of(line: str) -> tuple[Row, ...]:
        if fit := exact(line) or lenient(line):
            return (filled(move, ("", "", *fit.group("disk", "from", "to"), "")),)
        return (filled(style(BROKEN, "template"), ("", "", "", "", "", line[:80])),) if line else ()

    for piece, first in slices(text):
        lines = piece.split("\n")
        rows = {line: rows_of(line.strip()) for line in set(lines)}
        extend(run, rows, lines, range(first, first + len(lines)))
    return run


@lru_cache(maxsize=64)
def _pattern(template: str, peg: str) -> re.Pattern[str]:
    """What follows a `{_}` is taken where it first fits, so that matching never goes back."""
    notation, values = Notation(template), {"move": r"\d{1,500}", "disk": r"\d{1,9}"}
    segments, seen = [re.escape(notation.texts[0])], set()
    for slot, text in zip(notation.slots, notation.texts[1:], strict=True):
        if slot == "_":
            segments.append(r".*?(?!(?<=\d)\d)")
        else:
            segments[-1] += (
                f"(?P={slot})" if slot in seen else f"(?P<{slot}>{values.get(slot, peg)})"
            )
        seen.add(slot)
        segments[-1] += re.escape(text)
    absent = "".join(f"(?P<{slot}>)" for slot in {"disk", "from"} - seen)
    return re.compile("".join(f"(?>{each})" for each in segments[:-1]) + segments[-1] + absent)
