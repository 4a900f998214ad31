"""From text to its *shape*: one character for each word that matters to a move.

    n N  a number below 100, any other      p  a peg's letter or name    q  two pegs, as in AC
    M    a verb of moving                   D  "disk"                    G  several disks
    F T  "from", "to"                       S  "step"                    U  a remark begins
    >    an arrow                           E  an ellipsis               w  any other word

All brackets become ( and ), and other punctuation stands for itself.
"""

import re
import unicodedata
from typing import NamedTuple

from hanoi_service.core.puzzle import MAX_DISKS
from hanoi_service.reading.entries import LETTER

PEG_WORDS = "peg|rod|tower|pole|post|stack|needle|pin|pillar|column|spindle|stick|pile"
ELLIPSIS = re.compile(r"\.\.\.|\. \. \.|[…⋯⋮]|\\[lcv]?dots")

_VOCABULARY = {
    "M": "move moves moved moving take put place transfer shift lift pick drop goes",
    "D": "disk disc ring plate",
    "G": "disks discs rings plates",
    "F": "from off",
    "T": "to onto into on",
    "S": "step turn",
    "U": "using via so because since which while",
    "": (
        f"{PEG_WORDS.replace('|', ' ')} source start target destination dest goal auxiliary aux "
        "spare helper the it is was we of and up back top topmost upper smallest small medium "
        "larger large largest number no size id then next now finally first last lastly"
    ),
}
_SYMBOLS = {word: symbol for symbol, words in _VOCABULARY.items() for word in words.split()}
_SYMBOLS |= dict.fromkeys("([{", "(") | dict.fromkeys(")]}", ")") | {"->": ">", "...": "E"}
_SYMBOLS |= {mark: mark for mark in ",;:.?!|#=/-+>%"} | dict.fromkeys("•·‣◦▪", "+")
_SYMBOLS |= {"、": ",", "،": ",", "。": ".", "؟": "?"}
_PLACES = {"left": 0, "middle": 1, "mid": 1, "center": 1, "centre": 1, "right": 2}

_REWRITES = [
    (r"[-=–—]{1,12} ?(?:>+|&gt;)|>>|[→⇒⟶⟹↦➔➜➝➞➡⇨⮕]|\\(?:to|\w{0,4}[rR]ightarrow)\b", " -> "),
    (ELLIPSIS.pattern, " ... "),
    (r"[–—−‐‑]", "-"),
    # Line breaks that were escaped or lost.
    (r"\\n(?!e)|(?<=[A-Z0-9])(?=Move\b)", "; "),
    # A prompt's last word that runs into the first move.
    (r"(?<=[A-Za-z])(?=[A-Z] +-> +[A-Z]\b)", " "),
    # Markup: LaTeX around its text, terminal colours, tags, and the rest of LaTeX.
    (r"\\(?!begin|end)[a-z]{1,9}\{([^{}]{0,300})\}", r" \1 "),
    (r"\x1b\[[0-9;]{0,20}m|</?[a-z_]{2,20}/?>|\\(?:[a-z]{1,9}(?:\{\w{0,20}\})?|[()])", " "),
    # Names with something attached: D1 and disk-1; P1, 1st and RodA; No. 1; a spreadsheet's 1.0.
    (r"\b(?:[dD]_?|[dD]is[kc]-)(?=[0-9])", "disk "),
    (
        rf"\b[pPtT](?=[0-9])|(?<=[0-9])(?:st|nd|rd|th)\b|\b(?i:{PEG_WORDS})(?<![A-Z])(?=[A-Z]\b)",
        " ",
    ),
    (r"\b([nN]o)\.", r"\1 "),
    (r"<([A-Z]|[0-9]{1,4})>", r" \1 "),
    (r"(?<=left|ight)(?:-?most|-hand)\b", ""),
    (r"(?<=[0-9])\.0+\b(?! *->)", ""),
    # Brackets around a word that doesn't matter, such as "(source)".
    (rf"\((?i:{_VOCABULARY[''].replace(' ', '|')})\)", " "),
    # "A disk" is no peg, "move 1 disk" names none, and a tower that moves is several.
    (r"(?:\b[aA]|(?<=e )1|\bone) (?=dis[kc]\b)", ""),
    (r"(?i)\b(?:sub-?)?(?:tower|stack|pile)(?= (?:from|of [0-9n]|is m|was|has|moved))", "disks"),
    (r"(?i)\b(?:each|every) dis[kc]\b", "disks"),
]
_COMPILED_REWRITES = [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]
_TOKEN = re.compile(
    r"[A-Za-zÀ-ɏ]+|[^\W\d_A-Za-z]+|\ufffd{2,}"  # the last is a word in another code page
    r"|(?:(?<=[\[(,;])|(?<=[\[(,;k] ))-[0-9]+|\d+|->|\.\.\.|[^\w\s]"
)


class Words(NamedTuple):
    shape: str
    values: list[int]  # for each character of the shape: its number, or its peg or pegs


def words(text: str, pegs: int) -> Words:
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _COMPILED_REWRITES:
        text = pattern.sub(replacement, text)
    shape, values = [], []
    for token in _TOKEN.findall(text):
        symbol, value = _classify(token, pegs)
        if symbol:
            shape.append(symbol)
            values.append(value)
    return Words("".join(shape), values)


def _classify(token: str, pegs: int) -> tuple[str, int]:
    word = token.lower()
    if word in _SYMBOLS:
        return _SYMBOLS[word], 0
    if token[-1].isdecimal():
        # Nothing is numbered above MAX_DISKS, so all larger numbers are alike.
        digits = token.lstrip("0")[:6] or "0"
        return "n" if len(token) < 3 else "N", max(min(int(digits), MAX_DISKS + 1), -1)
    if not token.isalpha():  # quotes, emphasis and every other mark are passed over
        return "w" if token.startswith("\ufffd\ufffd") else "", 0
    if word in _PLACES and (pegs == 3 or word in ("left", "right")):
        return "p", LETTER + _PLACES[word] * (pegs - 1) // 2
    if token.isascii() and len(word) <= 2:
        first, last = ord(word[0]) - ord("a"), ord(word[-1]) - ord("a")
        if len(word) == 1:
            return "p", LETTER + first
        if max(first, last) < pegs or (token.isupper() and min(first, last) < pegs):
            return "q", first << 5 | last
    return "w", 0
