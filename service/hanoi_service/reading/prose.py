"""Accounting for a story of moves, whose wording no grammar can foresee.

A move that was missed would pass for the author's mistake. So each sentence must yield as many
moves as it has clauses that do something with a disk, or that send something to a peg.
"""

import re
from itertools import islice

from hanoi_service.reading.lines import slices
from hanoi_service.reading.rows import MOVE, Run
from hanoi_service.reading.sentences import sentences
from hanoi_service.reading.words import line_of, shape_of

_MAX_MOVES = 1000  # Longer runs are a program's.
_SENTENCE = re.compile(r".{1,600}?(?:[.!?] |$)")
# Over the classes of `words`. A clause with a denial, several disks or "is" tells of no move.
_CLAUSE = re.compile(r"[^,;:]+?(?=j[^,;:]*[dz]|[,;:]|$)")
_ACTS = re.compile(r"(?![^dz]*D|.*!|.*[dzn]x[^v]*$)(?:.*[dz].*[tu]|.*[wv]t[ka]|.*[dz]n?[vw])")


def unread_sentence(run: Run, text: str, played: int) -> tuple[int, str] | None:
    """The first sentence with a move that was not read, up to the move after those played."""
    whole = run.whole or run
    if len(whole.rows) > _MAX_MOVES or not _is_story(whole):
        return None
    first, last = whole.lines[0], whole.lines[-1]
    numbered = (each for piece, at in slices(text) for each in enumerate(piece.split("\n"), at))
    left, is_pruned = played + 1, len(whole.rows) > len(run.rows)
    for number, line in islice((each for each in numbered if each[0] >= first), last - first + 1):
        for sentence in _SENTENCE.findall(line):
            words = line_of(shape_of(sentence))
            moves = [move.style for move in sentences(words) if move.style.kind == MOVE]
            read = sum(not (move.is_hedged and is_pruned) for move in moves)
            acts = sum(bool(_ACTS.match(clause)) for clause in _CLAUSE.findall(words.classes))
            if read < max(acts, len(moves)):
                return number, sentence
            if (left := left - read) <= 0:
                return None
    return None


def _is_story(run: Run) -> bool:
    """Unnumbered sentences that share their lines, or stand among other words."""
    moves = [row for row in run.rows if row.kind == MOVE]
    told = [row for row in moves if row.form == "sentence" and not row.label]
    is_flowing = len(set(run.lines)) < len(run.rows) or all(row.is_loose for row in told)
    return run.layout == "lines" and is_flowing and 2 * len(told) > len(moves)
