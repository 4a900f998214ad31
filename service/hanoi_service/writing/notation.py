"""A user's way of writing one move on a line. Moves are written and read with the same value.

Every check raises a ValueError whose message is for users.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import permutations, zip_longest
from string import digits
from typing import NamedTuple

from hanoi_service.core.puzzle import MAX_PEGS, RawMove
from hanoi_service.writing.names import PEGS

MAX_TEMPLATE = 200

_SLOT = re.compile(r"\{(move|disk|from|to|_)\}")
_FORMAT_FIELDS = {"move": "{0}", "disk": "{1}", "from": "{2}", "to": "{3}", "_": "_"}
# Control characters, the separators of lines and of paragraphs, and halves of a character.
_NOT_ON_A_LINE = frozenset(("Cc", "Zl", "Zp", "Cs"))
_BYTE_ORDER_MARK = "\ufeff"  # dropped from the start of a text that is read
_DISK_BESIDE_PEG = re.compile(r"\{disk\}\{(?:from|to)\}|\{(?:from|to)\}\{disk\}")
_VARIES = "\n"  # stands for digits whose number varies, since no template holds it
# A word that marks thinking, as a verbose pattern.
THOUGHT = r"""(?: (?<![a-zA-Z]) | (?<=[a-z]) (?=[A-Z]) )   # A capital may begin a word.
    (?i: (?<!no[\W_]) (?<! (?<![a-z]) no )
        (?: think | thinking | thoughts? | reasoning | scratchpad ) )
    (?: (?![a-zA-Z]) | (?<=[a-z]) (?=[A-Z]) )"""
# All that `reading` could take for a mark of the answer, or of thinking.
_TAG = re.compile(
    rf"""(?ix) </?answer> | <\|?channel\|?> | <\|content_text\|> | \[/?INST\] | assistantfinal
    | (?: <[\w:|｜/▁ -]* | [\[◁][\w/]* | (?:```|~~~) [ ]? [\w-]* )
      (?-i: {THOUGHT} ) [\w|]* [>\]▷]?"""
)


class Notation(NamedTuple):
    """A template, such as `Move disk {disk} from {from} to {to}`, and what fills its slots.

    All else in the template is plain text. `{_}` stands for text that a reader passes over.

    >>> Notation("{disk}: {from} -> {to}", ("left", "middle", "right")).line(1, RawMove(1, 0, 2))
    '1: left -> right'
    """

    template: str
    peg_names: tuple[str, ...] = tuple(PEGS)  # in order; any beyond the puzzle's pegs are unused
    disk_base: int = 1  # the number of the smallest disk
    disk_names: tuple[str, ...] = ()  # smallest first, in place of the numbers

    @property
    def slots(self) -> list[str]:
        """The names of the slots, in order."""
        return _SLOT.split(self.template)[1::2]

    @property
    def texts(self) -> list[str]:
        """The text before each slot, and after the last."""
        return _SLOT.split(self.template)[::2]

    def disk_name(self, disk: int) -> str:
        return self.disk_names[disk - 1] if self.disk_names else str(disk - 1 + self.disk_base)

    def line(self, number: int, move: RawMove) -> str:
        disk, source, target = move
        pegs = self.peg_names
        return _filler(self.template)(number, self.disk_name(disk), pegs[source], pegs[target])

    def check_writable(self) -> None:
        if "_" in self.slots:
            raise ValueError("{_} is for reading only: there is nothing to write in its place.")
        if self.disk_names and "disk" not in self.slots:
            raise ValueError("This notation names no disk. Use another, or leave out disk_names.")

    def check_readable(self) -> None:
        if "to" not in self.slots or {"from", "disk"}.isdisjoint(self.slots):
            raise ValueError("To tell the move, the template needs {to}, and {from} or {disk}.")


@lru_cache(maxsize=128)
def _filler(template: str) -> Callable[..., str]:
    """Makes a line from a move's number, disk, source and target."""
    pieces = _SLOT.split(template)
    pieces[::2] = [text.replace("{", "{{").replace("}", "}}") for text in pieces[::2]]
    pieces[1::2] = [_FORMAT_FIELDS[slot] for slot in pieces[1::2]]
    return "".join(pieces).format


def numbered_pegs(base: int) -> tuple[str, ...]:
    return tuple(str(peg + base) for peg in range(MAX_PEGS))


NOTATIONS = {
    "sentence": Notation("{move}. Move disk {disk} from {from} to {to}"),
    "arrow": Notation("{move}: {from} -> {to}", numbered_pegs(1)),
    "pair": Notation("{from} {to}", numbered_pegs(1)),
    "triple": Notation("[{disk},{from},{to}]", numbered_pegs(0)),
}


@lru_cache(maxsize=128)
def parse_notation(
    text: str,
    pegs: int,
    peg_names: tuple[str, ...] = (),
    disk_base: int = 1,
    disk_names: tuple[str, ...] = (),
) -> Notation:
    """The notation that a name or a template stands for, on that many pegs."""
    usual = NOTATIONS.get(text.strip().lower()) or Notation(_template(text))
    notation = Notation(usual.template, peg_names or usual.peg_names[:pegs], disk_base, disk_names)
    _check_no_tags(notation)
    _check_numbers_apart(notation)
    _check_pegs_apart(notation)
    _check_disks_apart(notation)
    return notation


def _template(text: str) -> str:
    if len(text) > MAX_TEMPLATE:
        raise ValueError(f"A template is at most {MAX_TEMPLATE} characters.")
    if not fits_a_line(text):
        raise ValueError("A template is one line, with no line break or control character.")
    if set(Notation(text).slots) <= {"_"}:
        raise ValueError(
            f"Use {', '.join(NOTATIONS)}, or a template with the slots {{move}}, {{disk}}, "
            "{from} and {to}, such as: Move disk {disk} from {from} to {to}"
        )
    return text


def fits_a_line(text: str) -> bool:
    categories = map(unicodedata.category, text.replace("\t", ""))
    return _BYTE_ORDER_MARK not in text and _NOT_ON_A_LINE.isdisjoint(categories)


def _check_no_tags(notation: Notation) -> None:
    fill = _filler(notation.template)
    for disk, peg in zip_longest(notation.disk_names, notation.peg_names, fillvalue="1"):
        if tag := _TAG.search(fill(1, disk, peg, peg)):
            raise ValueError(
                f"{tag[0]} marks a part of a whole reply, so a move's line cannot hold it. "
                "Leave it out."
            )


def _check_numbers_apart(notation: Notation) -> None:
    """In one run of digits, only one slot may vary in length, or 112 could be 1, 12 or 11, 2."""
    peg = _stand_in(notation.peg_names)
    disk = _stand_in(notation.disk_names) if notation.disk_names else _VARIES
    if re.search(rf"{_VARIES}\d*{_VARIES}", _filler(notation.template)(_VARIES, disk, peg, peg)):
        raise ValueError("Two numbers in the template run together. Put a space between them.")


def _stand_in(names: Sequence[str]) -> str:
    """One character that joins a run of digits as these names can."""
    stems = {name.strip(digits) for name in names}
    if len({(name.strip(digits), len(name)) for name in names}) > len(stems):  # p1 and p12
        return _VARIES
    return "0" if any(name.isdecimal() for name in names) else "A"


def _check_pegs_apart(notation: Notation) -> None:
    if {"from", "to"} <= set(notation.slots):
        pairs, fill = list(permutations(notation.peg_names, 2)), _filler(notation.template)
        if len({fill(1, 1, *pair).casefold() for pair in pairs}) < len(pairs):
            raise ValueError(
                "With these peg names, two moves look the same. "
                "Put other text between {from} and {to}."
            )


def _check_disks_apart(notation: Notation) -> None:
    """Where both vary in length, abc could be disk a and peg bc, or disk ab and peg c."""
    lengths = (set(map(len, names)) for names in (notation.disk_names, notation.peg_names))
    if _DISK_BESIDE_PEG.search(notation.template) and all(len(each) > 1 for each in lengths):
        raise ValueError("A disk's name and a peg's run together. Put a space between them.")


ANSWER = Notation("Move disk {disk} from {from} to {to}")


class AnswerForm(NamedTuple):
    """How a task wants its moves: one a line in the notation, or as a JSON list of triples."""

    notation: Notation = ANSWER
    is_list: bool = False
