"""Gathering moves into runs: those written alike, or those under numbers that count on."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from hanoi_service.reading.entries import SAMPLE, Clause, Entry, Said
from hanoi_service.reading.formats import MIN_REPEATS, counts_on
from hanoi_service.reading.words import PLAN, STEP, step_number

DOTS = r"(?: \.\.\. | … | \\[lcv]?dots )"
_MOST = 0.5  # the share of steps that must count on, since a list may begin again
_ACTION = re.compile(r"(?i).{0,30}\b(?:mov|transfer)")


class Placed(NamedTuple):
    at: int  # the index of its clause
    entry: Entry


def groups_in(clauses: list[Clause], restarts: bool) -> list[list[Placed]]:
    """With `restarts`, numbers that go back to 1 begin another group."""
    placed = list(_made(clauses))
    steps = _steps(placed)
    by_form: dict[str, list[Placed]] = defaultdict(list)
    for each in placed:
        pegs = "numbers" if each.entry.said.target.isdecimal() else "names"
        form = f"{each.entry.form} of {pegs}"
        by_form["steps" if each in steps else form].append(each)
    if len(by_form) > 1 and _are_one_list(clauses, [len(group) for group in by_form.values()]):
        return [placed]
    groups = [group for form, group in by_form.items() if form != "steps"]
    for at, each in enumerate(by_form["steps"]):
        if not at or (restarts and each.entry.step == "1"):
            groups.append([])
        groups[-1].append(each)
    return groups


def _made(clauses: list[Clause]) -> Iterator[Placed]:
    """The moves that are made, without those that are only mentioned or planned."""
    planned = _middles_of_plans(clauses)
    for at, clause in enumerate(clauses):
        for entry in clause.entries:
            if at not in planned:
                if entry.step or not entry.is_mention:
                    yield Placed(at, entry)
            elif planned[at]:
                yield Placed(at, entry._replace(step=""))


def _middles_of_plans(clauses: list[Clause]) -> dict[int, bool]:
    """In "1. move two disks, 2. move disk 3, 3. move two disks", whether step 2 is itself a move.

    It is if moves follow step 1, and none says step 2 again. Otherwise it is a heading.
    """
    middles, plans, moves = {}, list[int](), list[int]()
    for at, clause in enumerate(clauses):
        if clause.entries:
            moves.append(at)
        elif PLAN.search(clause.text) and _ACTION.match(clause.text):
            if plans and (middle := _middle(clauses, plans[-1], at, moves)) is not None:
                middles[middle] = middle != moves[0] and middle == moves[-1]
            plans.append(at)
            moves = []
    return middles


def _middle(clauses: list[Clause], first: int, last: int, moves: list[int]) -> int | None:
    """The one move between two steps of a plan that is labelled as the step between them."""
    labels = [_label(clauses[at].text) for at in (first, last)]
    if not any(labels):
        return moves[0] if len(moves) == 1 and last - first == 2 else None
    wanted = _next_label(labels[0])
    found = [at for at in moves if _label(clauses[at].text) == wanted]
    return found[-1] if found and _next_label(wanted) == labels[1] else None


def _next_label(label: str) -> str:
    return re.sub(r"\d+", lambda digits: str(step_number(digits[0]) + 1), label)


def _label(text: str) -> str:
    step = STEP.match(text)
    return step[0].strip() if step else ""


def _steps(placed: list[Placed]) -> set[Placed]:
    """The first move of each numbered clause, if the numbers count on."""
    numbered = (each for each in placed if each.entry.step)
    firsts = [next(same) for _, same in groupby(numbered, lambda each: (each.at, each.entry.step))]
    pairs = list(pairwise(firsts[:SAMPLE]))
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


def _are_one_list(clauses: list[Clause], sizes: list[int]) -> bool:
    """One move on each line, in notations of which none could be a recap of another."""
    *_, second, longest = sorted(sizes)
    is_no_recap = 2 * second < longest or 3 * longest <= len(clauses)
    is_one_each = all(len(clause.entries) == 1 for clause in clauses)
    return is_no_recap and is_one_each and sum(sizes) == len({c.line for c in clauses})


def disks_told(entries: list[Entry]) -> tuple[Callable[[Entry], Said | None], str | None]:
    """How to tell each move with its disk, and what a number before the pegs means.

    A number that no word explains names the disk, unless it counts the moves. Where an entry has
    a word or number that the others lack, that may be a label which cannot be checked: it is None.
    """
    bare = [entry for entry in entries[:SAMPLE] if not entry.said.disk]
    if not bare:
        is_numbered = any(entry.step for entry in entries[:SAMPLE])
        return _as_said, "moves" if is_numbered else None
    [((width, wording), count)] = Counter((len(e.numbers), e.wording) for e in bare).most_common(1)
    if 2 * count <= len(entries[:SAMPLE]):
        width, wording = 0, ""
    steps = [entry.step for entry in bare if entry.step]
    columns = zip(*(entry.numbers for entry in bare if len(entry.numbers) == width), strict=True)
    loose = [
        at
        for at, column in enumerate(columns)
        if len(column) < MIN_REPEATS or not counts_on(column)
    ]
    step_is_disk = not loose and not counts_on(steps, _MOST) and not _rises(steps)

    def said_by(entry: Entry) -> Said | None:
        if entry.said.disk:
            return entry.said
        if len(entry.numbers) != width or entry.wording != wording:
            return None
        labels = [entry.step] if step_is_disk else [entry.numbers[at] for at in loose]
        return entry.said._replace(disk=",".join(labels))

    if loose or step_is_disk:
        return said_by, "disks"
    return said_by, "moves" if steps or width else None


def _as_said(entry: Entry) -> Said | None:
    return entry.said if entry.said.disk or not (entry.numbers or entry.wording) else None


def _rises(numbers: list[str]) -> bool:
    return all(step_number(before) < step_number(after) for before, after in pairwise(numbers))
