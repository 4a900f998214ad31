"""The words that the reader knows, and the verbose patterns for a peg and a disk.

Beyond English, words only name pegs and disks, and tell the source from the target.
"""

import re
from collections.abc import Iterable
from typing import Any, cast

_STEP_DIGITS = 9


def _numbered(*groups: str) -> dict[str, int]:
    return {word: index for index, group in enumerate(groups) for word in group.split()}


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


class _Deferred:
    """Compiling all of the reader's patterns takes 0.1 s, which most commands need not spend."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, method: str) -> Any:
        setattr(self, method, found := getattr(re.compile(self.pattern, re.VERBOSE), method))
        return found


def verbose(pattern: str) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Deferred(pattern))


def is_small_letter(value: str) -> bool:
    return len(value) == 1 and value.islower()


def step_number(digits: str) -> int:
    """Its last digits are enough to see whether steps count on."""
    return int(digits[-_STEP_DIGITS:])


PLACES = _numbered(
    "left leftmost left-most links gauche izquierda esquerda sinistra 左",
    "middle mid center centre central mitte milieu centro medio meio 中 中央",
    "right rightmost right-most rechts droite derecha direita destra 右",
)
ROLES = _numbered(
    "source src start starting origin initial beg origen origem origine quelle partenza sorgente",
    "auxiliary auxillary aux spare helper temp tmp temporary intermediate buffer "
    "auxiliar auxiliaire ausiliario appoggio",
    "destination dest dst target goal end final destino destinazione arrivo ziel",
)
ORDINALS = _numbered("first", "second", "third", "fourth", "fifth")
NUMBERS = _numbered("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# A name that the user gives is swapped for one of these private characters before reading.
FIRST_PEG_SIGN, FIRST_DISK_SIGN = 0xE000, 0xE100
PEG_SIGN, DISK_SIGN = r"[\ue000-\ue0ff]", r"[\ue100-\ue4ff]"

LETTER = "[A-Za-zÀ-ÖØ-öø-ɏͰ-ԯ]"  # Latin, Greek and Cyrillic, which put spaces between words
WORD_START = rf"(?<!{LETTER}) (?<!\d)"
_WORD_END = rf"(?: (?!{LETTER}) | (?=[A-Z][a-z]) )"  # or a line break was lost, as in "to CMove"

SMALL_LETTER = rf"[a-zß-öø-ÿα-ωа-я] {_WORD_END}"

FROM = r"""(?i: \b (?<!\() (?: from | frm | von | vom | desde | de | dal | dalla | da | du
    | depuis | van | från | fra | ze? | со? | из | от | з | із | від | dari | từ | από
    | من | از ) \b | [从從由] )"""
FROM_AFTER = r"(?: から | 에서 | से | ['’]?[dt][ae]n\b )"
# A look at the first letter makes a choice of words several times as quick.
PEG_WORD = r"""(?i: (?= [cnprst] )
    (?: peg | rod | pole | tower | stick | post | pin | needle | stack | column | slot ) )"""
DISK_WORD = r"""(?i: (?= [bdprsд] )
    (?: dis[ck]o? | disque | ring | plate | piece | block | scheibe | диск ) )"""

PEG_NAME = rf"""(?:
    (?: (?<![\w-]) - )? \d\d? (?: \.0 | st | nd | rd | th )? (?!\d)
  | (?: III? | IV | {LETTER} ) {_WORD_END}
  | (?= [A-Za-z]{{3}} )
    (?i: {any_of(word for word in [*PLACES, *ROLES, *ORDINALS] if word.isascii())} ) {_WORD_END}
    (?! (?: \s {PEG_WORD} )? :? \s [A-Z] (?: [,;] | $ ) )  # In "Source peg: A" it only labels one.
  | 中央 | [左中右甲乙丙丁] | {PEG_SIGN}
)"""
PEG = rf"""
    (?: (?= \w{{3}} ) (?i: the | empty | {any_of(ROLES)} ) \s ){{0,3}}  # to the empty target
    (?: {PEG_WORD} [ _]? (?: number \s )? | [PT](?=\d) )?    # peg
    [ '"\[(<:\#]{{0,3}}
    (?! a \s (?!to\b|from\b) [a-z]{{2}} )                    # but not "to a larger disk"
    (?P<peg> {PEG_NAME} ) (?! \s (?: dis[ck]s | moves | steps ) \b )
    (?: -hand )? ['"\])]? (?: \s {PEG_WORD} \b (?! \s? \w\b ) )?
"""
DISK = rf"""(?<![a-z]) (?= [\w\ue100-\ue4ff] ) (?:  # Most places are ruled out at once.
    (?: {WORD_START} {DISK_WORD} -? [ '"\#:=\[(<_]{{0,3}}
        (?: (?i: number | no | n° | (?:of\s)? size ) [ .\#]{{0,2}} )?
      | \b (?: [Dd] _? | No\.\s? ) (?=\d)
    )
    (?P<name> -?\d+ | (?i: {any_of(NUMBERS)} ) \b | (?<![\w(]) [A-Za-z] \b | {DISK_SIGN} )
  | (?P<size> {DISK_SIGN} | \b (?i:
        (?: (?: {any_of(ORDINALS)} ) [ -] )?
        (?: (?: small | larg | big | tin ) (?: e | y | g?er | g?est | iest )? | medium | little ) \b
      | (?: middle | \d{{1,9}} (?:st|nd|rd|th) | {any_of(ORDINALS)} )
        (?= (?:-sized)? \s {DISK_WORD} )
    ))
)"""

DISK_LABEL = verbose(DISK)
SPARE_PEG = rf"""(?i: \b (?: via | using | with | aux\w* | spare | helper | te?mp\w* | through )
    (?: [ _] {PEG_WORD} )? ['"]? \s? [:=] \s? ['"]? \w )"""
# A move of several disks is a plan, which later steps carry out. So is a list of three pegs.
PLAN = verbose(
    rf"""\b (?= [A-Za-z] ) (?: (?i:
      (?: dis[ck]o?s | dischi | rings | all | every | them | height | nth | n \s?-\s? 1
        | (?<! of\sthe\s ) (?: sub-? )? (?: tower | stack ) (?! [ _]? ['"]? \w\b ) ) \b
    | (?: via | using | with ) \s (?: {PEG_WORD} \s )? (?-i: [A-Z\d] ) \b
    | {PEG_WORD} (?: s: | (?: \s? \w [\s|,;]{{1,9}} {PEG_WORD} ){{2}}
        | s \b \D{{0,9}}? \b \w ,? \s \w ,? \s (?: and \s )? \w \b ) )
    | {SPARE_PEG} )"""
)
STEP = verbose(
    rf"""[\s\#(\[|•→-]*+
    (?: (?! {DISK_WORD} | {PEG_WORD} | [Dd]\d ) [^\W\d]++ [ :\#]*+ )?   # Step, Move, Paso
    (?P<step> \d++ ) (?: \s of \s \d+ )? \s*+ (?: \\?\. (?!0\b) | [:)\]|] | -\s ) \s*"""
)

# Hedges: the words that keep a move from being simply made. Answers and actions share them.
AIM = verbose(r"(?i: \b (?: must | should | needs? | wants? | ha(?:s|ve) \s to | eventually ) \b )")
DOUBT = verbose(
    r"""(?i: \b (?:
        # It is denied,
        not | cannot | never | neither | no \s way | avoid | refuse | decline | except
        | anything \s but | instead \s of | rather \s than | without \s (?: moving | playing )
        # condemned,
        | illegal | invalid | forbidden | impossible | wrong | incorrect | mistake | blunder
        | bad | wors[et] | terrible | pointless | useless | no \s sense
        | loses | fails | breaks | violates | wastes
        # supposed,
        | [wc]ould | might | may(?:be)? | perhaps | possibly | hypothetical\w* | if | unless
        | tempting | suppose | imagine | assum\w+ | consider\w* | whether
        | should \s (?: I | we | have )
        | (?: what | how | think | thought ) \s about | ^ \W{0,9} next \s turn
        | example | instance | e\.g | such \s as
        | (?: one | an | another ) \s (?: option | possibility )
        # or recalled.
        | was | were | had | earlier | previous(?:ly)? | last \s (?: turn | time ) | ago
        | already | almost | tried | said | suggested | (?: you | opponent ) \s \w+ed
    ) \b | n['’]t \b | \? )"""
)
RETRACTION = verbose(
    r"""(?i: \b (?: actually | oops | scratch | undo | correction | disregard
        | never \s? mind | changed? \s my \s mind | kidding ) \b )
    | ~~ | -/→ | [❌✗✘]"""
)
# With these words a move is spoken of, and not made.
SPOKEN_OF = r"""(?i: \b (?= [a-z] )
    (?: must | should | [wc]ould | can | cannot | not | never | needs? | wants?
    | ha[sd] | have | was | were | (?: is | are ) (?! \s (?: moved | placed | put ) ) | if
    | note | notice | example | e\.g | takes | to \s move
    | the \s (?: final | last ) \s (?: move | step ) | ending \s with
    | moves \s (?: only | exactly | once | twice | \w+ \s times ) ) \b | n['’]t \b )"""
