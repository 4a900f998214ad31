"""A line as a string of word classes, one letter a word, over which phrases are short patterns.

Step 3: move the small disk from peg A to the right    is    Sn:vzdfkats

n number     a letter or given name   c two letters, as AC   s left, right   m middle
r source, spare, goal    o first, second    z small, large   k peg           d disk
D several disks          v move             f from           t to            u on
> < arrows   S step      j then, we         x must, was      ! not           E ellipsis
w any other word. Punctuation stands for itself, and quotes, emphasis and "the" for nothing.
"""

import re
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from hanoi_service.reading.rows import Clause, Kind, Span, styled
from hanoi_service.writing.notation import MAX_TEMPLATE


def _table(*groups: str) -> dict[str, int]:
    return {word: index for index, group in enumerate(groups) for word in group.split()}


PLACES = _table(
    "left leftmost links gauche izquierda esquerda sinistra 左",
    "middle mid center centre central mitte milieu centro medio meio 中",
    "right rightmost rechts droite derecha direita destra 右",
)
ROLES = _table(
    "source src start starting origin initial beg begin origen origem origine quelle",
    "auxiliary auxillary aux spare helper help temp tmp temporary intermediate buffer via extra "
    "auxiliar auxiliaire",
    "destination dest dst target goal end final destino destinazione ziel",
)
ORDINALS = _table("first", "second", "third", "fourth", "fifth")
NUMBERS = _table(
    *["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
)
# In other languages these only tell which of two pegs is the source, and name a table's columns.
FROM = _table(
    "from von vom de del du da do dal dalla desde depuis van från fra z ze od "
    "из с со от з із від 从 從 由 من از dari từ από จาก"
)
TO = _table(
    "to nach zu zum auf a à al alla au vers sur hacia para naar till til do na "
    "на в к до 到 至 إلى الى به ke sang đến στο στον"
)
FROM_AFTER = _table("か ら 에서 से থেকে dan den tan ten")

_WORDS = {
    " ": "the of top topmost upper uppermost most hand sized back over directly again please "
    "number num nr id",
    "s": " ".join(PLACES),
    "m": "middle mid",
    "r": " ".join(ROLES),
    "o": " ".join(ORDINALS) + " next last",
    "z": "small smallest smaller medium tiny little large largest larger big biggest bigger bottom",
    "k": "peg rod pole tower stick post pin needle spindle pillar column stack pile position "
    "torre turm tour stab tige poste pino haste piolo varilla",
    "d": "disk disc ring plate piece block disco disque scheibe schijf dysk диск",
    "D": "disks discs rings plates pieces all every entire whole subtower substack call calling "
    "solve solving recursively discos disques dischi scheiben",
    "v": "move moves moved moving transfer transferred transferring shift take put place pick "
    "drop bring goes go",
    "f": "from off",
    "t": "to onto into towards",
    "u": "on upon atop",
    "S": "step",
    "j": "then now finally lastly and so after afterwards also we you let will ll",
    "x": "must should would could can might may need needs had has have was were is are means if "
    "example instance because since when before until this these which that",
    "!": "not cannot never",
    "w": "ok no hi be de da",
}
_CLASSES = {word: code for code, words in _WORDS.items() for word in words.split()}
_LOWER, _UPPER = "a-zß-öø-ɏḀ-ỿ", "A-ZÀ-ÖØ-Þ"
_TOKENS = {
    " ": r"[*_`\"$“”‘’«»&\ufe00-\ufe0f\u200b-\u200f\ufeff]+|'(?:s\b)?|\\[()\[\] ,;\\]"
    r"|\\(?:text\w*|math\w+|boxed|(?:begin|end)\{\w+\*?\}|left|right|q?quad|item)\b\{?"
    r"|\d+:\d\d:\d\d(?:[.,]\d+)?|\d{4}-\d\d-\d\dT?|(?i:depth|level)\W{0,3}\d+|[Nn]o\.? ?(?=\d)"
    r"|-(?=most|hand|size)|n(?= ?=)|I(?= [a-z]{3})"
    r"|a(?= (?:dis[ck]|single|small|larg|ring|plate|\w{4,} (?:peg|rod|pole|stick)\b))",
    "E": r"\.{3,}|[⋮⋯]|\\[lcv]?dots",
    ">": r"-+to-+>?|[-=–—─]{0,20}>+|[→⇒➡⟶⟹➔➜➝➞↦⇨⇾⭢]|\\(?:[Ll]ong)?[Rr]ightarrow|\\(?:maps)?to\b",
    "<": r"<[-=]+|[←⟵]",
    "-": r"[–—•·]",
    "!": r"[A-Za-z]{1,9}n['’]t",
    "D": r"[nNk] ?- ?\d|top \d+(?= from| to)",
    "k": r"[TPRtpr](?=_?\d)",
    "d": r"[Dd](?=_?\{?\d)",
    "n": r"(?:(?<=[\s,\[(])-)?\d+(?:\.\d+(?![ \t]\d))?(?:st|nd|rd|th)?",
    "word": rf"[A-Z](?=to[A-Z])|[{_UPPER}]?[{_LOWER}]+|[{_UPPER}]+(?![{_LOWER}])"
    r"|(?:(?!\d)[\u0370-\u1dff\uac00-\ud7af])+|[^\W\d]",
}
_CODES = ("", "a", *(code.replace("word", "") for code in _TOKENS), "")
_IN_ANGLES = re.compile(r"<(\w{1,12})>")
_OTHER_NUMBERS = re.compile(r"\w*0(?:[\w:.-]*\w)?")
_PAIR = re.compile(r"[A-Z]{2}|[a-e]{2}")
_ZEROS = bytes.maketrans(b"123456789", b"000000000")


# Marks of a list or heading, and then a step's number: "Step 3:", "#3", "3.", "(3)" or "3 Move".
_STEP = re.compile(
    r"(?P<mark>[-#~>|]*)(?P<label>[Sv]#?n(?:/?n)?(?:[-:.)|]|$|(?=[v(]))|S#?n|(?<=#)n(?![>t,])"
    r"|n[.)]|[(\[]n[)\]](?![\[(,]|$)|n(?=-?v[^,]*[ft>]))?(?(label)[-:.]?)"
)


class Line(NamedTuple):
    """The shape of a line, the class and place of each word, and how the line opens."""

    shape: str
    classes: str
    spans: list[Span]
    start: int  # the first word after its marks and step number
    step: dict[str, Span]
    manner: dict[str, Any]

    def text(self, word: int) -> str:
        return self.shape[slice(*self.spans[word])].lower()

    def move(self, form: str, slots: dict[str, Span], first: bool, **style: Any) -> Clause:
        if first:
            slots = self.step | slots
            style |= self.manner | {"template": self._template(slots)}
        return Clause.of(styled(Kind.MOVE, form, **style), slots)

    def other(self, kind: Kind, form: str = "", word: int = 0) -> Clause:
        quote = {"quote": (word and self.spans[word][0], len(self.shape))}
        return Clause.of(styled(kind, form, **self.manner), self.step | quote)

    def _template(self, slots: dict[str, Span]) -> str:
        """The line with its slots named, and `{_}` for other numbers and for a remark."""
        template, at = "", 0
        for name, (start, stop) in sorted(slots.items(), key=itemgetter(1)):
            is_told = name in ("from", "to") or self.shape[start].isdigit()
            template += self.shape[at:start] + (f"{{{name}}}" if is_told else "{_}")
            at = stop
        rest = self.shape[at:]
        template += "{_}" if len(rest) > 12 else rest
        return _OTHER_NUMBERS.sub("{_}", template[-MAX_TEMPLATE:]).strip()


def shape_of(text: str) -> str:
    """With every digit 0, lines that differ only in their numbers are parsed once."""
    return text.encode(errors="replace").translate(_ZEROS).decode()


def line_of(shape: str, peg_names: tuple[str, ...] = ()) -> Line:
    classes, spans = "", []
    plain = _IN_ANGLES.sub(r" \1 ", shape) if "<" in shape else shape
    for token in _tokenizer(peg_names).finditer(plain):
        code = _CODES[token.lastindex or 0] or _class_of(token[0])
        if code != " ":
            classes += code
            spans.append(token.span())
    head = _STEP.match(classes)
    assert head
    label, is_indented = head["label"] or "", shape.startswith(("  ", "\t"))
    is_bold = shape.lstrip("0. ").startswith("**")
    manner = {
        "label": label and " " * is_indented + label,
        "is_heading": is_bold or classes.startswith(("#", "S")) or classes.endswith(":"),
        "is_nested": is_indented or classes[:1] == "-" or shape[:2] == "* ",
    }
    step = {"move": spans[classes.index("n")]} if label else {}
    return Line(shape, classes, spans, head.end(), step, manner)


@lru_cache(maxsize=4096)
def _class_of(word: str) -> str:
    if re.fullmatch("[A-E]{2}", word):
        return "c"
    if (code := _CLASSES.get(word.lower())) is not None:
        return code
    if not word[0].isalpha():
        return word if word in ",.:;()[]{}|-=#/?" else "~"
    if len(word) == 1 and (word < "\u2e80" or word in "甲乙丙丁"):
        return "a"
    return "c" if _PAIR.fullmatch(word) else "w"


@lru_cache(maxsize=32)
def _tokenizer(peg_names: tuple[str, ...]) -> re.Pattern[str]:
    """A given name is one word, whatever it holds. One that is a number stays a number."""
    names = sorted((shape_of(name) for name in peg_names if not name.isdecimal()), key=len)
    letter = "[A-Za-zß-ɏ\u0370-\u052f]"
    given = rf"(?<!{letter})(?i:{'|'.join(map(re.escape, names[::-1]))})(?!{letter})"
    parts = (given if names else "(?!)", *_TOKENS.values(), r"\S")
    return re.compile(r"(?=\S)(?:" + "|".join(f"({part})" for part in parts) + ")")
