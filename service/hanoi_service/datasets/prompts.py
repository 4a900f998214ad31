"""A puzzle as a task in English, and its solution as the answer that the task asks for."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from hanoi_service.core.puzzle import CLASSIC, Position, RawPuzzle, Rules, stacks
from hanoi_service.core.rules import arcs
from hanoi_service.core.solution import RawSolution
from hanoi_service.writing.moves import text_rows, text_template
from hanoi_service.writing.names import PEGS
from hanoi_service.writing.notation import ANSWER, AnswerForm, Notation

MAX_SOLUTION = 10**5  # moves

_CHUNK_BYTES = 64 * 1024
_JSON_NUMBER = re.compile("0|[1-9][0-9]*")
_ASK = (
    "Reach the goal in as few moves as possible. End your reply with all the moves in order, "
    "between <answer> and </answer>, "
)
_SLOT_MEANINGS = {
    "move": "the move's number (the first is 1)",
    "disk": "the disk",
    "from": "the peg that the disk leaves",
    "to": "the peg that the disk lands on",
}


def move_width(form: AnswerForm) -> int:
    """About the most bytes for a move, in JSON."""
    return text_template(_written(form)).width(MAX_SOLUTION) + 1


def prompt(puzzle: RawPuzzle, form: AnswerForm) -> str:
    return f"{statement(puzzle, form.notation)}\n\n{_how_to_answer(form)}"


def statement(puzzle: RawPuzzle, notation: Notation) -> str:
    """The rules, the start and the goal, with the notation's names for pegs and disks."""
    pegs, start, goal, rules = puzzle
    return (
        f"{_rules(puzzle.disks, pegs, rules, notation)}\n\n"
        f"The start, with each peg's disks from bottom to top:\n{_picture(start, pegs, notation)}"
        f"\n\nThe goal:\n{_picture(goal, pegs, notation)}"
    )


def answer(solution: RawSolution, moves: int, form: AnswerForm) -> str:
    """The first moves of a solution, with no line break after the last."""
    chunks = text_rows(solution, _written(form)).chunks(0, moves, _CHUNK_BYTES)
    lines = b"".join(text for text, _ in chunks)[:-1].decode()
    return "[" + lines.replace("\n", ", ") + "]" if form.is_list else lines


@lru_cache(maxsize=16)
def _written(form: AnswerForm) -> Notation:
    """The notation of one move of the answer."""
    if not form.is_list:
        return form.notation
    return form.notation._replace(
        template="[{disk}, {from}, {to}]",
        peg_names=tuple(map(_as_json, form.notation.peg_names)),
        disk_names=tuple(map(_as_json, form.notation.disk_names)),
    )


def _as_json(name: str) -> str:
    return name if _JSON_NUMBER.fullmatch(name) else json.dumps(name, ensure_ascii=False)


@lru_cache(maxsize=16)
def _how_to_answer(form: AnswerForm) -> str:
    """No real move is shown, so that a reply that quotes the task gains none."""
    template, peg_names, _, disk_names = form.notation
    if form.is_list:
        return (
            f"{_ASK}as one JSON list and nothing else. Each move in it is a list of the disk, the "
            "peg that it leaves and the peg that it lands on:\n[[disk, from, to], ...]"
        )
    ask = f"{_ASK}one move a line and nothing else. Write each move like this, with "
    if (
        template == ANSWER.template
        and not disk_names
        and peg_names == tuple(PEGS[: len(peg_names)])
    ):
        blanks = {"disk": "[number]", "from": "[letter]", "to": "[letter]"}
        return (
            f"{ask}the disk's number and the pegs' letters in place of the brackets:\n"
            + template.format_map(blanks)
        )
    slots = dict.fromkeys(form.notation.slots)
    meanings = [f"{_SLOT_MEANINGS[slot]} in place of {{{slot}}}" for slot in slots]
    return f"{ask}{_listed(meanings, 'and')}:\n{template}"


@lru_cache(maxsize=16)
def _rules(disks: int, pegs: int, rules: Rules, notation: Notation) -> str:
    names = notation.peg_names[:pegs]
    if rules == CLASSIC:
        ways = "A disk may move between any two pegs."
    else:
        allowed = [f"from {names[a]} to {names[b]}" for a, b in arcs(rules, pegs)]
        ways = f"A disk may move only {_listed(allowed, 'or')}."
    return (
        f"Solve this Tower of Hanoi puzzle. It has {pegs} pegs, named {_listed(names, 'and')}, "
        f"and {_sizes(disks, notation)}. A move takes the top disk off one peg "
        f"and puts it on top of another. A disk may never lie on a smaller one. {ways}"
    )


def _sizes(disks: int, notation: Notation) -> str:
    if not disks:
        return "no disks"
    smallest, largest = notation.disk_name(1), notation.disk_name(disks)
    if disks == 1:
        return f"one disk, {'named' if notation.disk_names else 'numbered'} {smallest}"
    if notation.disk_names:
        names = _listed(notation.disk_names, "and")
        return f"{disks} disks, named {names}, from the smallest to the largest"
    return f"{disks} disks, numbered from {smallest}, the smallest, to {largest}, the largest"


def _picture(position: Position, pegs: int, notation: Notation) -> str:
    piles = (", ".join(map(notation.disk_name, pile)) or "empty" for pile in stacks(position, pegs))
    named = zip(notation.peg_names, piles, strict=False)
    return "\n".join(f"Peg {name}: {pile}" for name, pile in named)


def _listed(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
