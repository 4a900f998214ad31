"""From a text to its clauses, each with the moves that the finders see in it."""

import re
from collections.abc import Iterator
from itertools import islice
from operator import add

from hanoi_service.errors import TooLarge
from hanoi_service.reading.entries import Clause, Entry, Unread, masked, remembered
from hanoi_service.reading.finders import FRACTION, entries_in, objects_in
from hanoi_service.reading.formats import Table, by_format, row_of, split, table_under
from hanoi_service.reading.scope import MAX_LINE
from hanoi_service.reading.words import DISK, PEG_SIGN, PEG_WORD, verbose

MAX_FREE_TEXT = 8 * 2**20
# Effort is counted in lines, sentences and moves. Any text may take a basic effort, and a long one
# more, up to a limit. A new line without a move costs most, since every finder is tried on it.
_BASIC_EFFORT, _MAX_EFFORT = 2**13, 2**16
_CHARACTERS_PER_EFFORT = 8
_EFFORT_OF_TALK = 3
_LONG = 300  # characters, more than a title or a prompt has

# Full-width signs, as in Chinese text, and other spaces.
_PLAIN = dict(enumerate(range(ord("!"), ord("~") + 1), 0xFF01)) | str.maketrans(
    "\xa0\u2009\u202f\u3000", "    "
)
# Each choice begins with a fixed character, which is sought several times as fast.
_MARKUP = verbose(
    r"""\* (?<! \S\* ) (?! \*+\s ) \** | \* (?<= [^\s*]\* ) \**  # but not a disk drawn as **
    | ` | \$ | \ufe0f | \\[()\[\]\\] | \\ (?: text\w* | boxed | left | right | quad ) \b
    | & (?<! \w& ) | </\w+> | </? (?: li | [uo]l | p | td | tr | em | strong | code ) >
    | <\| (?: return | end | im_end | endoftext | eot_id ) \|>  # a model's last token"""
)
_ANGLED = re.compile(r"<(\w+)>")
_ARROW = verbose(
    r"""(?: [-=─—~] (?<! [-=─—~]{2} ) [-=─—~]*+ )? [>►→⟶➔➡⇒]{1,3}
    | \\ (?: to | (?:long)? [Rr]ightarrow ) \b"""
)
_RECORD = verbose(
    r"""(?i) \b (?: dis[ck]: .{1,20} \n [ -]{0,9} )? from: .{1,20} \n [ -]{0,9} to: .{0,20}"""
)
_LINE_BREAK = verbose(r"<br \s? /? > | \\n (?! [a-z]{1,3} \b ) | [\v\f\u2028]")
_SENTENCE = verbose(
    rf""".*? (?:
        [^\d\s.] (?<![Nn]o) (?<!^.) [.!?]{{1,4}}+ \s  |  。  # but not after "1." or "a."
      | (?: {PEG_WORD} | to | → ) \s? \d\d? [.!?] \s                    # unless that is a peg
      | dis[ck]s \s? :                                                  # a prompt
      | [^\s;] ; (?= \s | [^;]{{3,20}} (?: ; | $ ) ) (?! \s? \w+ ; )    # but not in 1;A;C
      | (?: \d | [A-Z] \.? ) (?= [A-Z][a-z]+ \s )                       # a lost line break
    ) | .+"""
)
_LINE = re.compile(r"\S[^\n\v]*")
_PROMPT_LINES = 50
# It does not end inside a move, or inside a list such as "Pegs: 1 2 3".
_PROMPT = verbose(r"(?: [^\W\d]{2} .* | [=?] ) (?<! from ) (?<! disk ) (?<! [^ck]s:\s\d ) $")
# It matches in only one way, since many may stand side by side.
_NAME = rf"(?>[a-z]{{3,}}|[A-Z][a-z]{{3,}}|中央|[^\W\d]|{PEG_SIGN})"
# One that names a disk may be a move's label.
_COMMENT = verbose(
    rf"(?<= [^\s\#] ) \s++ (?: \# | // ) \s (?= [^\#]{{0,300}}+ $ ) (?! .*? {DISK} ) .*"
)
# Step 0 of a table: it is called the start, or has two empty cells in place of a move.
_START_ROW = verbose(
    r"""(?i) [| ]*+ (?: 0 | start | initial | [-–—] ) (?! .* (?: → | \b to \b ) )
    (?: [ ]*+ [|\t,;] | [ ]{2} ) [ ]*+
    (?: \(? (?: start | initial ) | [-–—] [ ]+ [-–—]
      | (?: [a-z ]{4,20}+ [|\t,;] )?
        (?: [ ]*+ (?: [-–—] | n/?a | none )? [ ]*+ (?: [|\t,;] | $ ) ){2} )"""
)


def tidied(text: str) -> str:
    """Without markup, with every arrow as →, and each record of from: and to: on one line."""
    text = _LINE_BREAK.sub("\v", text.translate(_PLAIN))
    text = _ANGLED.sub(r" \1 ", _MARKUP.sub("", text))
    text = _ARROW.sub("→", re.sub("<-+", "←", text))
    return _RECORD.sub(
        lambda lines: lines[0].replace("\n", " ") + "\n" * lines[0].count("\n"), text
    )


def clauses_of(text: str) -> list[Clause]:
    """The text is tidied. Empty lines are left out, and so are headers."""
    allowed = min(_BASIC_EFFORT + len(text) // _CHARACTERS_PER_EFFORT, _MAX_EFFORT)
    lines = _without_prompt(list(islice(numbered_lines(text), allowed + 1)))
    clauses: list[Clause] = []
    table: Table | None = None
    effort, talk = len(lines), set[str]()
    for number, line in lines:
        _check_effort(effort + line.count("→"), allowed)
        shape, mask, digits = masked(line)
        table, sentences = _read(shape, table)
        for sentence, entries in sentences:
            found = [entry.unmasked(mask, digits) for entry in entries] if mask else entries
            clauses.append(Clause(number, sentence.replace(mask, digits), found))
        effort += sum(len(entries) or 1 for _, entries in sentences) - 1
        if line not in talk and not any(entries for _, entries in sentences):
            talk.add(line)
            effort += _EFFORT_OF_TALK
    _check_effort(effort, allowed)
    moves = by_format(clause.text for clause in clauses if _is_open(clause))
    return [
        clause._replace(entries=[moves[clause.text]]) if clause.text in moves else clause
        for clause in clauses
    ]


def _check_effort(effort: int, allowed: int) -> None:
    if effort > allowed:
        detail = "The answer has thousands of lines that are not all moves, written alike."
        raise Unread("unreadable", f"{detail} Send the moves alone, one on each line.")


def check_size(text: str) -> None:
    if len(text) - text.count("\n") > MAX_FREE_TEXT:
        detail = "An answer is at most 8 MiB, unless it is only moves, all written alike."
        raise TooLarge(f"{detail} Send the moves alone.", "moves")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    number, at = 1, 0
    for line in _LINE.finditer(text):
        number, at = number + text.count("\n", at, line.start()), line.start()
        yield number, line[0].rstrip()


@remembered
def _read(line: str, table: Table | None) -> tuple[Table | None, list[tuple[str, list[Entry]]]]:
    """The table that holds from here on, and each sentence with its moves."""
    if entries := (table and row_of(table, line)) or objects_in(line):
        return table, [(line, entries)]
    if (header := table_under(line)) or _START_ROW.match(line):
        return header or table, []
    sentences = filter(None, map(str.strip, _SENTENCE.findall(_COMMENT.sub("", line))))
    found = ((sentence, entries_in(sentence)) for sentence in sentences)
    # Of a very long sentence without moves, the beginning shows what it is.
    return table, [(text if entries else text[:MAX_LINE], entries) for text, entries in found]


def _without_prompt(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A program's first move may share a line with its prompt. Later moves show where it begins."""
    shapes = [split(line[:_LONG])[0] for _, line in lines[:_PROMPT_LINES]]
    for first, shape in enumerate(shapes):
        if first and len(shape) > 2 and shapes.index(shape) == first and shapes.count(shape) > 1:
            ending = _ending(lines[first][1][:_LONG])
            for at, (number, line) in enumerate(lines[:first]):
                move = len(line) < _LONG and shapes.count(shapes[at]) == 1 and ending.search(line)
                if move and _PROMPT.search(prompt := line[: move.start()].strip()):
                    lines[at : at + 1] = (number, prompt), (number, move[0])
                    return lines
    return lines


@remembered
def _ending(line: str) -> re.Pattern[str]:
    """Finds the like of that line at the end of another."""
    shape, values = split(line)
    slots = [r"\d++" if value.isdecimal() else _NAME for value in values]
    texts = [r"\s+" if text == " " else re.escape(text).replace(r"\ ", r"\s*") for text in shape]
    return re.compile(r"(?:(?<![\dA-Za-z])|(?=[A-Z]))" + "".join(map(add, texts, [*slots, "$"])))


def _is_open(clause: Clause) -> bool:
    return all(entry.is_mention for entry in clause.entries) and not FRACTION.search(clause.text)
