"""A line as a string of word classes, one letter a word, over which phrases are short patterns.

Step 3: move the small disk from peg A to the right    is    Sn:vzdfkats

n number    a letter or given name    c two letters, as AC    s left, right    m middle
r source, spare, goal    o first, second    z small, large    k peg            d disk
D several disks          v move             f from            t to             u on
> < arrows    S step     j then, we         x must, was       ! not            E ellipsis
w any other word. Punctuation stands for itself, and quotes, emphasis and "the" for nothing.
"""

import re
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from hanoi_service.reading.rows import MOVE, Clause, Span, clause, style
from hanoi_service.reading.vocabulary import CLASSES
from hanoi_service.yielding import give_way

_LOWER, _UPPER = "a-zß-öø-ɏḀ-ỿ", "A-ZÀ-ÖØ-Þ"
_TOKENS = {
    " ": r"[*_`\"$“”‘’«»&\ufe00-\ufe0f\u200b-\u200f\ufeff]+|'(?:s\b)?|\\[()\[\] ,;\\]|\\(?=\.)"
    r"|\\(?:text\w*|math\w+|boxed|(?:begin|end)\{\w+\*?\}|left|right|q?quad|item)\b\{?"
    r"|\[?(?:\d+:\d\d:\d\d(?:[.,]\d+)?|\d{4}-\d\d-\d\dT?|(?i:depth|level)\W{0,3}\d+)\]?"
    r"|[Nn]o\.? ?(?=\d)|-(?=most|hand|size)|n(?= ?=)|I(?= [a-z]{3})|(?<=[\[ ]):(?=[a-z])"
    r"|a(?= (?:dis[ck]|single|small|larg|ring|plate|\w{4,} (?:peg|rod|pole|stick)\b))",
    "E": r"\.{3,}|[⋮⋯]|\\[lcv]?dots",
    ">": r"-to-+>?|[-=–—─]{0,20}>+|[→⇒➡⟶⟹➔➜➝➞↦⇨⇾⭢]|\\(?:[Ll]ong)?[Rr]ightarrow|\\(?:maps)?to\b",
    "<": r"<[-=]+|[←⟵]",
    "-": r"[–—•·]",
    "!": r"[A-Za-z]{1,9}n['’]t",
    "D": r"[nNk] ?- ?\d|top \d+(?= from| to)|(?:two|three|four) (?=small|larg|big)",
    "w": r"[A-Z]{2}(?=-[A-Z]{3})",  # no pair of pegs
    "k": r"[TPRtpr](?=_?\d)",
    "d": r"[Dd](?=_?\{?\d)",
    "n": r"(?:(?<=[\s,\[(])-)?\d+(?:\.\d+(?![ \t]\d| ?[-=>→]))?(?:st|nd|rd|th)?",
    "": rf"[A-Z](?=to[A-Z])|[{_UPPER}]?[{_LOWER}]+|[{_UPPER}]+(?![{_LOWER}])"
    r"|(?:(?!\d)[\u0370-\u1dff\uac00-\ud7af])+"
    r"|[左中右][央间間边邊]|\S",  # a word, or one character of Chinese
}
_CODES = ("", "a", *_TOKENS)
# Marks of a list or heading, and then a step's number: "Step 3:", "#3", "3.", "(3)" or "3 Move".
_STEP = re.compile(
    r"[-#~>|]*(?:(?P<label>[Sv]#?n(?:/?n)?(?:[-:.)|]|$|(?=[v(]))|S#?n|(?<=#)n(?![>t,])"
    r"|n[.)]|[(\[]n[)\]](?![\[(,]|$)|n(?=-?v[^,]*[ft>]))[-:.]?)?"
)
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_POSITION = re.compile(rb"[A-F][A-F]{4,}")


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

    def move(self, form: str, slots: dict[str, Span], first: bool, **more: Any) -> Clause:
        give_way()
        if first:
            slots = self.step | slots
            more |= self.manner | {"template": self._template(slots)}
        return clause(style(MOVE, form, **more), slots)

    def other(self, kind: str, form: str = "", word: int = 0, **more: Any) -> Clause:
        quote = {"quote": (word and self.spans[word][0], len(self.shape))}
        return clause(style(kind, form, **self.manner, **more), self.step | quote)

    def _template(self, slots: dict[str, Span]) -> str:
        """The line with its slots named, and `{_}` for other numbers and for a remark."""
        template, at = "", 0
        for name, (start, stop) in sorted(slots.items(), key=itemgetter(1)):
            is_told = name in ("from", "to") or self.shape[start].isdigit()
            template += self.shape[at:start] + (f"{{{name}}}" if is_told else "{_}")
            at = stop
        template += "{_}" if len(self.shape) > at + 12 else self.shape[at:]
        return re.sub(r"\b\w*0(?:[\w:.-]*\w)?|Z{5,}", "{_}", template[-200:]).strip()


def shape_of(text: str) -> str:
    """Lines that differ only in their numbers and position strings are parsed once."""
    masked = text.encode(errors="replace").translate(_ZEROS)
    return _POSITION.sub(lambda position: b"Z" * len(position[0]), masked).decode()


def line_of(shape: str, peg_names: tuple[str, ...] = ()) -> Line:
    classes, spans = "", []
    plain = re.sub(r"<(\w{1,12})>", r" \1 ", shape) if "<" in shape else shape
    for token in _tokenizer(peg_names).finditer(plain):
        if (code := _CODES[token.lastindex or 0] or _class_of(token[0])) != " ":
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
    if not word[0].isalpha():
        return word if word in ",.:;()[]{}|-=#/?" else "~"
    if len(word) == 1 and (word < "\u2e80" or word in "甲乙丙丁"):
        return "a"
    code = None if word in ("BE", "DA", "DE") else CLASSES.get(word.lower())
    return code or ("c" if re.fullmatch("[A-Z]{2}|[a-e]{2}", word) else "w")


@lru_cache(maxsize=32)
def _tokenizer(peg_names: tuple[str, ...]) -> re.Pattern[str]:
    """A given name is one word, whatever it holds. One that is a number stays a number."""
    names = sorted(re.escape(shape_of(name)) for name in peg_names if not name.isdecimal())
    letter = "[A-Za-zß-ɏ\u0370-\u052f]"
    given = rf"(?<!{letter})(?i:{'|'.join(names[::-1])})(?!{letter})" if names else "(?!)"
    return re.compile(rf"(?=\S)(?:({given})|({')|('.join(_TOKENS.values())}))")
