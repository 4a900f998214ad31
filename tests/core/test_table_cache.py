import multiprocessing
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from hanoi_service import yielding
from hanoi_service.core.solvers import Busy, Solver, table_cache
from hanoi_service.datasets.sampling import tabled
from hanoi_service.datasets.sampling.pool import Wanted
from hanoi_service.solving.hints import hint_for
from tests.letters import puzzle, rules

SHORT = puzzle("BAAAAAAA", "D" * 8, 4)
LONG = puzzle("B" + "A" * 13, "D" * 14, 4)
OTHER_LONG = puzzle("B" + "A" * 13, "C" + "D" * 13, 4)


class CountingSlot:
    taken = 0

    def __enter__(self):
        self.taken += 1

    def __exit__(self, *exception):
        pass


class Left(BaseException):
    pass


@pytest.fixture
def stalled(monkeypatch):
    """Holds a search up in another thread, and in the end abandons it."""

    @contextmanager
    def stall(solver, posed):
        began, leave = threading.Event(), threading.Event()

        def hook():
            if threading.current_thread().name.startswith("stalled"):
                began.set()
                leave.wait()
                raise Left

        monkeypatch.setattr(yielding, "_hook", hook)
        with ThreadPoolExecutor(1, "stalled") as pool:
            searching = pool.submit(solver.distance, posed)
            try:
                assert began.wait(60)
                yield
            finally:
                leave.set()
            assert isinstance(searching.exception(), Left)

    return stall


def test_one_search_serves_a_goal_under_any_names_until_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(table_cache, "CACHE_BYTES", 150_000)
    solver = Solver(slot := CountingSlot())
    for start, goal in [("BAAAAAAA", "D"), ("CAAABAAB", "C"), ("CAAABAAB", "B")]:
        solver.solve(puzzle(start, goal * 8, 4))
    assert slot.taken == 1
    for goal in ("CDDDDDDD", "CCDDDDDD", "DDDDDDDD"):
        solver.solve(puzzle("BAAAAAAA", goal, 4))
    assert slot.taken == 4


def test_random_puzzles_between_any_positions_share_one_search_in_a_slot():
    solver = Solver(slot := CountingSlot())
    wanted = Wanted(5, 3, rules("AB,BA,BC,CB"), None, range(5, 6))
    with ThreadPoolExecutor(8) as pool:
        sizes = pool.map(lambda _: tabled.between_any(wanted, solver).size, range(8))
    # Under these rules the positions lie in one line.
    assert set(sizes) == {2 * (3**5 - 5)}
    assert slot.taken == 1


@pytest.mark.parametrize("allowed", [None, "AB,BC,CD,DA"])
def test_a_hint_takes_one_search_even_if_a_disk_may_leave_home(allowed):
    solver = Solver(slot := CountingSlot())
    options = hint_for(solver, puzzle("BAAAAAAC", "DDDDDDDC", 4, allowed)).options
    assert 8 in [option.disk for option in options]
    assert slot.taken == 1


def test_a_long_search_can_be_refused_while_its_table_is_not_kept(monkeypatch):
    solver = Solver()
    solver.allow_long_searches(False)
    assert solver.distance(puzzle("BAAAAAAA", "CDDDDDDD", 4))
    monkeypatch.setattr(table_cache, "_LONG_SECONDS", 0)
    with pytest.raises(Busy):
        solver.distance(SHORT)
    for are_allowed in (True, False):
        solver.allow_long_searches(are_allowed)
        assert solver.distance(SHORT) == 32


@pytest.mark.parametrize(
    ("goal", "pegs", "allowed"),
    [
        *[("CABAC", 3, None), ("CABAC", 3, "AB,BC,CA"), ("DABAC", 4, None), ("AB", 9, None)],
        *[("B" * 20, 3, None), ("BC" * 10, 3, None), ("B" * 20, 3, "AB,BC,CA")],
        ("DC" * 8, 4, None),
    ],
)
def test_distances_from_many_starts_are_those_from_each(goal, pegs, allowed):
    solver, posed = Solver(), puzzle(goal, goal, pegs, allowed)
    to_goal, chance = solver.to_goal(posed), random.Random(goal)
    for disks in (0, 1, 2, len(goal) // 2, *[len(goal)] * 20):
        start = bytes(chance.choices(range(pegs), k=disks)) + posed.goal[disks:]
        if pegs == 3 or not 10 < posed.starting_at(start).disks_in_play < 16:  # which are slow
            assert to_goal(start) == solver.distance(posed.starting_at(start))


def test_a_long_search_holds_up_no_short_one_and_others_wait_only_so_long(stalled):
    solver = Solver(patience=0.2)
    with stalled(solver, LONG):
        assert solver.distance(SHORT) == 32
        with pytest.raises(Busy):
            solver.distance(OTHER_LONG)
    assert solver.distance(LONG) == 112


def test_those_who_wait_for_a_search_that_is_abandoned_make_it_once(stalled):
    solver = Solver(slot := CountingSlot(), patience=0)
    with ThreadPoolExecutor(4) as pool:
        with stalled(solver, SHORT):
            waiting = [pool.submit(solver.distance, SHORT) for _ in range(4)]
        assert [distance.result() for distance in waiting] == [32] * 4
    assert slot.taken == 2


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_that_is_forked_during_a_search_can_search(stalled):
    solver = Solver()
    with stalled(solver, SHORT):
        child = multiprocessing.get_context("fork").Process(target=solver.distance, args=[SHORT])
        child.start()
        child.join(60)
        child.kill()
    assert child.exitcode == 0
