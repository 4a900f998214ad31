"""Reading with a notation that the user gave. Nothing is guessed: every line must fit."""

import re
from functools import lru_cache

from hanoi_service.reading.lines import Sheet, slices
from hanoi_service.reading.rows import ROWS, Kind, Row, Run, styled
from hanoi_service.writing.notation import Notation

_UNFIT = styled(Kind.BROKEN, "template")


def read_with(text: str, notation: Notation, any_pegs: bool) -> Run:
    """With `any_pegs`, no names were given, so pegs may be letters, numbers or words."""
    exact, with_strays = _patterns(notation, any_pegs)
    style = styled(Kind.MOVE, "template", template=notation.template)

    def rows_of(line: str) -> tuple[Row, ...]:
        if fit := exact.fullmatch(line := line.strip()) or with_strays.fullmatch(line):
            return (ROWS[style, ("", "", *fit.group("disk", "from", "to"))],)
        return (ROWS[_UNFIT, ("", "", "", "", "", line[:80])],) if line else ()

    sheet = Sheet(0, ())
    for piece, first, _ in slices(text):
        lines = piece.split("\n")
        sheet.extend(
            {line: rows_of(line) for line in set(lines)}, lines, range(first, first + len(lines))
        )
    return Run(sheet.rows, sheet.lines)


@lru_cache(maxsize=64)
def _patterns(notation: Notation, any_pegs: bool) -> list[re.Pattern[str]]:
    names = sorted(notation.peg_names, key=len, reverse=True)
    strays = r"\d{1,9}" if all(map(str.isdecimal, names)) else r"[^\W\d_]{1,40}"
    pegs = (
        f"(?i:{'|'.join(map(re.escape, names))})",
        rf"{strays}|\d{{1,9}}" if any_pegs else f"(?i:{'|'.join(map(re.escape, names))})|{strays}",
    )
    return [_pattern(Notation(notation.template.strip()), peg) for peg in pegs]


def _pattern(notation: Notation, peg: str) -> re.Pattern[str]:
    """What follows a `{_}` is taken where it first fits, so that matching never goes back."""
    values = {"move": r"\d{1,500}", "disk": r"\d{1,9}", "from": peg, "to": peg}
    segments, seen = [re.escape(notation.texts[0])], set()
    for slot, text in zip(notation.slots, notation.texts[1:], strict=True):
        if slot == "_":
            segments.append(r".*?(?!(?<=\d)\d)")
        else:
            segments[-1] += f"(?P={slot})" if slot in seen else f"(?P<{slot}>{values[slot]})"
        seen.add(slot)
        segments[-1] += re.escape(text)
    *inner, last = segments
    absent = "".join(f"(?P<{slot}>)" for slot in ("disk", "from") if slot not in seen)
    return re.compile("".join(f"(?>{segment})" for segment in inner) + last + absent)
