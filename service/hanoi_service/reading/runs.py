"""Gathering moves into runs, by their notation or their numbers, and choosing among the runs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, groupby, pairwise
from statistics import mode
from typing import NamedTuple

from hanoi_service.core.puzzle import RawPuzzle
from hanoi_service.core.rules import ANY_DISK, ANY_PEG
from hanoi_service.reading.entries import ENOUGH, Clause, Entry, Run, Said, Unread
from hanoi_service.reading.formats import MIN_REPEATS, counts_on
from hanoi_service.reading.names import Given, settle
from hanoi_service.reading.words import PLAN, STEP, step_number

DOTS = r"(?: \.\.\. | … | \\[lcv]?dots )"
_MOST = 0.5  # the share of steps that must count on, since a list may begin again
_ACTION = re.compile(r"(?i).{0,30}\b(?:mov|transfer)")


class Placed(NamedTuple):
    at: int  # the index of its clause
    line: int
    text: str  # its beginning
    entry: Entry


def groups_in(clauses: list[Clause], restarts: bool) -> list[list[Placed]]:
    """With `restarts`, numbers that go back to 1 begin another group."""
    placed = list(moves_made(clauses))
    steps = _steps(placed)
    by_form: dict[str, list[Placed]] = defaultdict(list)
    for each in placed:
        form = f"{each.entry.form}, with numbers: {each.entry.said.target.isdecimal()}"
        by_form["steps" if each in steps else form].append(each)
    if len(by_form) > 1 and _are_one_list(clauses, placed, sorted(map(len, by_form.values()))):
        return [placed]
    numbered = by_form.pop("steps", [])
    groups = list(by_form.values())
    for at, each in enumerate(numbered):
        if not at or (restarts and each.entry.step == "1"):
            groups.append([])
        groups[-1].append(each)
    return groups


def moves_made(clauses: list[Clause]) -> Iterator[Placed]:
    """The moves that are made, without those that are only mentioned or planned."""
    planned = _middles_of_plans(clauses)
    for at, (line, text, entries) in enumerate(clauses):
        for entry in entries:
            if planned.get(at):
                yield Placed(at, line, text[:ENOUGH], entry._replace(step=""))
            elif at not in planned and (entry.step or not entry.is_mention):
                yield Placed(at, line, text[:ENOUGH], entry)


def _middles_of_plans(clauses: list[Clause]) -> dict[int, bool]:
    """In "1. move two disks, 2. move disk 3, 3. move two disks", whether step 2 is itself a move.

    It is if moves follow step 1, and none says step 2 again. Otherwise it is a heading.
    """
    middles, plans, moves = {}, list[int](), list[int]()
    for at, clause in enumerate(clauses):
        if clause.entries:
            moves.append(at)
        elif _ACTION.match(clause.text) and PLAN.search(clause.text):
            if plans and (middle := _middle(clauses, plans[-1], at, moves)) is not None:
                middles[middle] = middle != moves[0] and middle == moves[-1]
            plans.append(at)
            moves = []
    return middles


def _middle(clauses: list[Clause], first: int, last: int, moves: list[int]) -> int | None:
    """The one move between two steps of a plan that is labelled as the step between them."""
    wanted = _label(clauses[first], 1)
    if wanted != _label(clauses[last], -1) or not (wanted or last - first == 2):
        return None
    return max((at for at in moves if not wanted or _label(clauses[at]) == wanted), default=None)


def _label(clause: Clause, ahead: int = 0) -> str:
    """Such as "Step 2:", with its number so many steps ahead."""
    step = STEP.match(clause.text)
    return re.sub(r"\d+", str(step_number(step["step"]) + ahead), step[0].strip()) if step else ""


def _steps(placed: list[Placed]) -> set[Placed]:
    """The first move of each numbered clause, if the numbers count on."""
    numbered = (each for each in placed if each.entry.step)
    firsts = [next(same) for _, same in groupby(numbered, lambda each: (each.at, each.entry.step))]
    pairs = list(pairwise(firsts))
    nearest = min((after.at - before.at for before, after in pairs), default=0)
    counts = [
        follows(before, after)
        for before, after in pairs
        if after.entry.step != "1" or after.at - before.at == nearest  # else a new list begins
    ]
    return set(firsts) if sum(counts) > _MOST * len(counts) else set()


def follows(before: Placed, after: Placed) -> bool:
    one, other = before.entry.step, after.entry.step
    return bool(one and other) and step_number(one) + 1 == step_number(other)


def _are_one_list(clauses: list[Clause], placed: list[Placed], sizes: list[int]) -> bool:
    """One move in each clause, in notations of which none could be a recap of another."""
    *_, second, longest = sizes
    is_no_recap = 2 * second < longest or 3 * longest <= len(clauses)
    return is_no_recap and [each.at for each in placed] == [*range(len(clauses))]


def disks_told(entries: list[Entry]) -> tuple[Callable[[Entry], Said | None], str | None]:
    """How to tell each move with its disk, and what a number before the pegs means.

    A number that no word explains names the disk, unless it counts the moves. Where an entry has
    a word or number that the others lack, that may be a label which cannot be checked: it is None.
    """
    width, wording = mode([(len(entry.numbers), entry.wording) for entry in entries] or [(0, "")])
    steps = [entry.step for entry in entries if entry.step and not entry.said.disk]
    columns = zip(*(entry.numbers for entry in entries if len(entry.numbers) == width), strict=True)
    loose = [
        at
        for at, column in enumerate(columns)
        if len(column) < MIN_REPEATS or not counts_on(column)
    ]
    rises = all(one < other for one, other in pairwise(map(step_number, steps)))
    step_is_disk = not (loose or rises or counts_on(steps, _MOST))

    def said_by(entry: Entry) -> Said | None:
        if entry.said.disk:
            return entry.said
        if len(entry.numbers) != width or entry.wording != wording:
            return None
        labels = [entry.step] if step_is_disk else [entry.numbers[at] for at in loose]
        return Said(",".join(labels), *entry.said[1:])

    if loose or step_is_disk:
        return said_by, "disks"
    return said_by, "moves" if width or any(entry.step for entry in entries) else None


def chosen(runs: list[Run], puzzle: RawPuzzle, given: Given) -> tuple[Run, list[Run]]:
    """The run that tells most, and its rivals: those that are no recap of it."""
    best = max(runs, key=_weight)

    def values(run: Run) -> Iterator[object]:
        attempts = settle(run.moves, puzzle, given).attempts
        return chain.from_iterable(map(attempts.__getitem__, run.moves))

    def is_recap(run: Run) -> bool:
        """The same moves, as far as both tell their disks and sources."""
        with suppress(Unread):
            return len(run.moves) == len(best.moves) and all(
                one == other or {one, other} & {ANY_DISK, ANY_PEG}
                for one, other in zip(values(run), values(best), strict=True)
            )
        return False

    return best, [run for run in runs if run is not best and not is_recap(run)]


def _weight(run: Run) -> tuple[object, ...]:
    """The longest; then one without a flaw, one that names its disks, a list, and the last."""
    names_disks = any(move.disk for move in run.moves[:1])
    return len(run.moves), not run.flaw, names_disks, run.layout == "list", [*run.lines[-1:]]
