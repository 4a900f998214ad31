"""An answer never changes the question, though a request's body may be a model's reply as it is."""

from hanoi_service.core.puzzle import CLASSIC
from hanoi_service.core.replay import Task
from hanoi_service.errors import InputError
from hanoi_service.grading.verify_schema import VerifyInput, task_of
from hanoi_service.questions.loading import Arguments, merge, parameters
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.questions.puzzle_builder import names_puzzle
from hanoi_service.reading.entries import Unread
from hanoi_service.reading.names import pegs_called

_POSING = parameters(PuzzleInput).keys() - {"peg_base"}
_JUDGING = ("lines", "on_illegal", "on_doubt", "check", "turns")


def with_body(query: Arguments, body: Arguments, is_form: bool = False) -> Arguments:
    """Where the query names the puzzle, the body may only repeat it, and say how it writes."""
    merged = merge(VerifyInput, query, body)
    added = [name for name in body if name not in query]
    if names_puzzle(query) and (changes := _changes(query, merged, added, is_form)):
        detail = f"The query names the puzzle, so the body cannot set {' or '.join(changes)}."
        raise InputError(f"{detail} Put the whole question in the query, or in the body.", *changes)
    return merged


def _changes(query: Arguments, merged: Arguments, added: list[str], is_form: bool) -> list[str]:
    eased = [name for name in added if name in _JUDGING or (name, merged[name]) == ("to", "any")]
    eased += ["peg_names"] * ("peg_names" in added and _are_reordered(merged["peg_names"]))
    eased += ["disk_names"] * ("disk_names" in added and _are_renumbered(merged["disk_names"]))
    posing = [name for name in added if name in _POSING]
    if eased or not posing:
        return eased
    told = task_of(merged)
    try:
        asked = task_of({name: merged[name] for name in merged.keys() - posing})
    except InputError:
        return posing
    # A form may still pick the pegs of a classic tower, which is the same task under other names.
    picks_pegs = is_form and {*posing} <= {"from", "to"}
    is_same = told == asked or (picks_pegs and _is_classic_tower(told) and _is_classic_tower(asked))
    return [] if is_same else posing


def _are_reordered(names: tuple[str, ...]) -> bool:
    """Whether they give a name that has a usual meaning, such as C or left, to another peg."""
    try:
        usual = pegs_called(frozenset(names), len(names), (0, 2), (), int("0" not in names))
    except Unread:
        return False
    return any(
        usual[name] in range(len(names)) and usual[name] != peg for peg, name in enumerate(names)
    )


def _are_renumbered(names: tuple[str, ...]) -> bool:
    """Whether the larger numbers are not the larger disks."""
    numbers = [int(name) for name in names if name.isdecimal()]
    return numbers != sorted(numbers)


def _is_classic_tower(task: Task) -> bool:
    puzzle = task.puzzle
    return puzzle.rules == CLASSIC and puzzle.towers is not None and puzzle.start != puzzle.goal
