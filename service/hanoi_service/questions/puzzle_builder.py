"""From checked arguments to a puzzle: the rules that concern several fields at once."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from hanoi_service.core.puzzle import MAX_DISKS, Position, RawPuzzle, Rules, tower
from hanoi_service.core.rules import allowing, cut_off, named_rules
from hanoi_service.errors import InputError
from hanoi_service.questions.fields import Spellings, Stacks, given_twice
from hanoi_service.questions.loading import Arguments
from hanoi_service.writing.names import PEGS, peg_range, position_named

_Meant = TypeVar("_Meant")

TOP_FIRST = ("top-first", "smallest-first")  # the orders that turn stacks round
_POSITIONS = ("pos", "goal", "at")


class OpenBase(InputError):
    """Pegs are numbers, and nothing says whether they count from 0 or 1."""


class PuzzleBuilder:
    """A schema's `post_load` asks it for what it needs."""

    def __init__(self, arguments: Arguments) -> None:
        self._arguments = arguments
        self._base: int | None = arguments.get("peg_base")
        self.pegs = _count_pegs(arguments)

    def puzzle(self) -> RawPuzzle:
        arguments, last = self._arguments, self.pegs - 1
        start = self.position("pos") if "pos" in arguments else None
        goal = self.position("goal") if "goal" in arguments else None
        disks = _count_disks(arguments.get("disks"), start, goal)
        if start is None:
            source = self.peg("from", 0)
            if source == last and goal is None and "to" not in arguments:
                detail = f"The tower starts on {PEGS[last]}, the default goal. Add to or goal."
                raise InputError(detail, "from", "to")
            start = tower(source, disks)
        if goal is None:
            goal = tower(self.peg("to", last), disks)
        elif "to" in arguments and goal != tower(self.peg("to", last), disks):
            raise InputError("to and goal name different goals. Give only one.", "to", "goal")
        return RawPuzzle(
            self.pegs, start, goal, _rules(arguments.get("rules", "classic"), self.pegs)
        )

    def position(self, field: str) -> Position:
        return self._agreed(field, self._position)

    def peg(self, field: str, default: int) -> int:
        return self._agreed(field, self._peg) if field in self._arguments else default

    def _agreed(self, field: str, read: Callable[[str, Any], _Meant]) -> _Meant:
        written = self._arguments[field]
        if not isinstance(written, Spellings):
            return read(field, written)
        meant, *others = {read(field, one) for one in written}
        if others:
            raise given_twice(field)
        return meant

    def _position(self, field: str, written: str | Stacks) -> Position:
        if isinstance(written, Stacks):
            return self._stacked(field, written)
        order = self._arguments.get("order")
        if order == "bottom-first" and not any(_all_stacks(self._arguments)):
            raise InputError(
                f"order=bottom-first is for stacks, but {field} is a string. If it begins with the "
                "largest disk, use order=largest-first. Otherwise leave order out.",
                "order",
            )
        if len(written) > MAX_DISKS:
            detail = f"{field} has {len(written):,} disks; the most is {MAX_DISKS:,}."
            raise InputError(detail, field)
        if order == "largest-first":
            written = written[::-1]
        if written.isdigit():
            return bytes(self._peg(field, int(digit)) for digit in written)
        if strangers := written.strip(PEGS[: self.pegs]):
            self._peg(field, strangers[0])  # which refuses it
        return position_named(written)

    def _peg(self, field: str, name: str | int) -> int:
        peg = PEGS.index(name) if isinstance(name, str) else name - self.base()
        if not 0 <= peg < self.pegs:
            known = peg_range(self.pegs, None if isinstance(name, str) else self.base())
            detail = f"{field} names peg {name}, but the pegs are {known}."
            raise InputError(f"{detail} Use one of those, or raise pegs.", field)
        return peg

    def base(self) -> int:
        """What the first peg is called where pegs are numbers."""
        if (base := self.known_base()) is None:
            raise OpenBase(
                f"No peg number is 0 or {self.pegs}, so they could count from either 0 or 1. "
                "Add peg_base=0 or peg_base=1, or use letters.",
                "peg_base",
            )
        return base

    def known_base(self) -> int | None:
        if self._base is None:
            deciding = (int(number > 0) for number in self._numbers() if number in (0, self.pegs))
            self._base = next(deciding, None)
        return self._base

    def _numbers(self) -> Iterator[int]:
        for field, value in self._arguments.items():
            is_peg = field == "to" or (field == "from" and "pos" not in self._arguments)
            for written in spellings(value) if is_peg or field in _POSITIONS else ():
                if isinstance(written, Stacks):
                    yield from (name for name, _ in written.piles if isinstance(name, int))
                elif isinstance(written, int):
                    yield written
                elif written.isdigit():
                    yield from map(int, written)

    def _stacked(self, field: str, stacks: Stacks) -> Position:
        top_first = self._arguments.get("order") in TOP_FIRST
        names = {self._peg(field, name): name for name, _ in stacks.piles}
        if len(names) < len(stacks.piles):
            raise InputError(f"{field} lists one peg twice. Give each peg one stack.", field)
        pegs: dict[int, int] = {}
        for peg, (name, disks) in zip(names, stacks.piles, strict=True):
            for disk in disks:
                if not 1 <= disk <= MAX_DISKS:
                    detail = f"Peg {name} holds disk {disk}, but disks are 1 to {MAX_DISKS:,}."
                    raise InputError(detail, field)
                if disk in pegs:
                    detail = f"Disk {disk} is on peg {names[pegs[disk]]} and again on peg {name}."
                    raise InputError(f"{detail} List each disk once.", field)
                pegs[disk] = peg
        _check_order(field, stacks, top_first)
        largest = max(pegs, default=0)
        for disk in range(1, largest):
            if disk not in pegs:
                raise InputError(
                    f"Disk {disk} is missing, though disk {largest} is on peg "
                    f"{names[pegs[largest]]}. List every disk from 1 to {largest}.",
                    field,
                )
        return bytes(pegs[disk] for disk in range(1, largest + 1))


def spellings(value: Any) -> tuple[str | int | Stacks, ...]:
    return value if isinstance(value, Spellings) else (value,)


def names_puzzle(arguments: Arguments) -> bool:
    return not arguments.keys().isdisjoint(("disks", "pos", "goal"))


def _count_pegs(arguments: Arguments) -> int:
    """`pegs`, or else the number of stacks, or else three."""
    pegs: int | None = arguments.get("pegs")
    for field, stacks in _all_stacks(arguments):
        if stacks.every_peg or len(stacks.piles) > (pegs or 3):
            if pegs and pegs != len(stacks.piles):
                detail = f"{field} has {len(stacks.piles)} stacks, but there are {pegs} pegs."
                raise InputError(f"{detail} Give one stack for each peg.", field, "pegs")
            pegs = len(stacks.piles)
    return pegs or 3


def _all_stacks(arguments: Arguments) -> Iterator[tuple[str, Stacks]]:
    for field in filter(arguments.__contains__, _POSITIONS):
        for written in spellings(arguments[field]):
            if isinstance(written, Stacks):
                yield field, written


@lru_cache(maxsize=32)
def _rules(written: str, pegs: int) -> Rules:
    if written in named_rules(pegs):
        return named_rules(pegs)[written]
    if (last := max(written)) > PEGS[pegs - 1]:
        detail = f"rules names peg {last}, but the pegs are {peg_range(pegs, None)}."
        raise InputError(f"{detail} Use one of those, or raise pegs.", "rules")
    rules = allowing(
        ((PEGS.index(move[0]), PEGS.index(move[1])) for move in written.split(",")), pegs
    )
    if apart := cut_off(rules, pegs):
        source, target = (PEGS[peg] for peg in apart)
        raise InputError(
            f"Under these rules no disk can get from {source} to {target}. Every peg must be "
            f"reachable from every other: add a move, such as {source}{target}.",
            "rules",
        )
    return rules


def _count_disks(disks: int | None, start: Position | None, goal: Position | None) -> int:
    told_by = "disks"
    for field, position in (("pos", start), ("goal", goal)):
        if position is None:
            continue
        if disks is None:
            disks, told_by = len(position), field
        elif disks != len(position):
            detail = f"{field} has {len(position):,} disks, but {told_by} says {disks:,}."
            raise InputError(f"{detail} Make them agree.", field, told_by)
    if disks is None:
        raise InputError("Say which puzzle: add disks, such as disks=3, or a pos or goal.", "disks")
    return disks


def _check_order(field: str, stacks: Stacks, top_first: bool) -> None:
    for name, disks in stacks.piles:
        for lower, upper in pairwise(reversed(disks) if top_first else disks):
            if upper > lower:
                upside_down = all(
                    list(pile) == sorted(pile, reverse=top_first) for _, pile in stacks.piles
                )
                other = "bottom-first" if top_first else "top-first"
                cure = f"If the stacks are listed the other way, set order={other}."
                raise InputError(
                    f"On peg {name}, disk {upper} lies on the smaller disk {lower}. "
                    + (cure if upside_down else "Put each disk on a larger one."),
                    field,
                )
