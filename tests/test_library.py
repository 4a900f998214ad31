import doctest
import io
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_service as hanoi
from hanoi_service.batches.grade import GradeInput
from hanoi_service.datasets.puzzles import PuzzlesInput
from hanoi_service.grading.question import VerifyInput
from hanoi_service.playing.game import GameInput
from hanoi_service.questions.loading import parameters
from hanoi_service.questions.puzzle import PuzzleInput
from tests import oracles

SIX = [hanoi.Move(number, *move) for number, move in enumerate(oracles.recursive(6), 1)]
SOURCES = Path(hanoi.__file__).parent
EXEMPLIFIED = [
    ".".join(file.relative_to(SOURCES.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(SOURCES.rglob("*.py"))
    if ">>> " in file.read_text("utf-8")
]
ENDS = st.none() | st.integers(-70, 70)
SLICES = st.builds(slice, ENDS, ENDS, st.sampled_from([None, 1, 2, 7, -1, -3]))


@pytest.mark.parametrize("module", EXEMPLIFIED)
def test_docstring_examples(module):
    """A public class calls the package its module, so doctest's own search would miss it."""
    module, runner = import_module(module), doctest.DocTestRunner()
    source = Path(module.__file__).read_text("utf-8")
    public = [one for name, one in vars(module).items() if f"\nclass {name}" in source]
    for owner in [module, *(one for one in public if one.__module__ == "hanoi_service")]:
        for test in doctest.DocTestFinder().find(owner, globs=vars(module).copy()):
            runner.run(test)
    failed, attempted = runner.failures, runner.tries
    assert attempted and not failed


@given(SLICES, SLICES)
def test_a_solution_slices_as_a_list_does(first, second):
    lazy, listed = hanoi.solve(disks=6)[first][second], SIX[first][second]
    assert list(lazy) == listed
    assert (lazy.count, len(lazy), bool(lazy)) == (len(listed), len(listed), bool(listed))
    assert list(reversed(lazy)) == listed[::-1]
    assert [lazy[at] for at in range(-len(listed), len(listed))] == listed * 2
    assert [move for move in SIX if move in lazy] == sorted(listed)


def test_a_solution_describes_itself():
    solution = hanoi.solve(disks=6)
    assert solution.per_disk == [sum(move.disk == disk for move in SIX) for disk in range(1, 7)]
    assert solution.proven_shortest and not hanoi.solve(disks=6, pegs=5).proven_shortest
    assert "63 moves" in repr(solution) and repr(solution[:4]) == "<4 moves>"
    assert "AC" not in solution


def test_iteration_crosses_blocks():
    for step in (1, -1, 3, -40):
        moves = hanoi.solve(disks=13)[::step]
        assert [move[1:] for move in moves] == oracles.recursive(13)[::step]


def test_an_enormous_solution_is_lazy():
    solution = hanoi.solve(disks=64)
    assert solution.count == 2**64 - 1 and solution[1:].count == 2**64 - 2
    for move in [*islice(solution[10**19 :], 3000), *solution[-3:], *solution[:: 2**61 + 1]]:
        assert move[1:] == oracles.nth_move(64, move.move)
    assert solution.position(after=2**63) == "B" * 63 + "C"
    assert (solution.locate("CCB" + "A" * 61), solution.locate("BBB" + "C" * 60 + "B")) == (4, None)
    assert solution[-1] in solution and solution[-1]._replace(disk=2) not in solution
    for past in (2**64 - 1, -(2**64)):
        with pytest.raises(IndexError, match="only 18446744073709551615 moves"):
            solution[past]
    with pytest.raises(OverflowError, match="count"):
        len(solution)


def test_keywords_may_be_any_python_values():
    for pos in ("baa", ([3, 2], (1,), []), {"A": np.array([3, 2]), "B": [np.int8(1)]}):
        solution = hanoi.solve(pos=pos, disks=np.int64(3), goal=None, to=2.0, peg_base=0)
        assert solution.puzzle.to_dict() == {"disks": 3, "pegs": 3, "pos": "BAA", "to": "C"}
    assert hanoi.solve(disks=1, from_="B", to="A")[0] == (1, 1, "B", "A")


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"disk": 3},
        {"disks": 1001},
        {"disks": True},
        {"pos": "AD"},
        {"pegs": 9, "pos": "AB", "goal": "BA"},
    ],
)
def test_a_refusal_is_the_services(client, given):
    with pytest.raises(hanoi.InputError) as raised:
        hanoi.solve(**given)
    problem, error = client.post("/locate?at=A", json=given).json, raised.value
    assert isinstance(error, ValueError)
    assert (str(error), error.errors) == (problem["detail"], problem["errors"])
    assert pickle.loads(pickle.dumps(error)).errors == error.errors


@pytest.mark.parametrize("after", [-1, 8, 10**5000, -(10**5000), None, "x"], ids=range(6))
def test_a_position_must_exist(after):
    with pytest.raises(hanoi.InputError, match="after"):
        hanoi.solve(disks=3).position(after)


def test_a_position_to_locate_has_the_solutions_pegs():
    with pytest.raises(hanoi.InputError, match="4 stacks"):
        hanoi.solve(disks=2).locate([[2], [], [], [1]])


def test_rows_may_hold_what_keywords_may():
    puzzles = [
        {"pos": ((1,), (), ())},
        {"pos": np.array([np.array([1]), np.array([]), np.array([])], object)},  # from Parquet
        {"puzzle": hanoi.solve(disks=1).puzzle},
        {"disks": 1, "rules": {"AC", "CB", "BA"}},
    ]
    rows = [puzzle | {"id": 2**70, "moves": "AC", "run": Path("x")} for puzzle in puzzles]
    results = hanoi.grade(rows, group_by="run")
    assert [(one.id, one.outcome) for one in results] == [(2**70, "optimal")] * 4
    assert len(results.summary["groups"]) == 1
    with pytest.raises(hanoi.InputError, match="iterable of dicts"):
        hanoi.grade(rows[0])
    with pytest.raises(hanoi.InputError, match="such as 5-20"):
        hanoi.puzzles(disks=3, distance=(2, 5))


def test_results_are_the_services(client):
    hint = hanoi.hint(pos="CBBAA")
    assert (hint.count, hint.best, hint.options[0].from_) == (30, (1, 2, "B", "A"), "B")
    assert hint.to_dict() == client.get("/hint?pos=CBBAA").json
    verdict = hanoi.verify("0 1\n0 1", disks=2, peg_base=0)
    assert verdict.to_dict() == client.post("/verify?disks=2&peg_base=0", data="0 1\n0 1").json
    rows = client.get("/puzzles?disks=70&seed=1").json["puzzles"]
    assert list(hanoi.puzzles(disks=70, seed=1)) == [r | {"count": int(r["count"])} for r in rows]


def test_an_answer_may_be_text_bytes_a_file_or_a_list(tmp_path):
    text = "A B\nA C\nB C\n"
    (path := tmp_path / "answer.txt").write_text(text, "utf-16")
    with path.open("rb") as binary, path.open(encoding="utf-16") as decoded:
        for answer in (text, text.encode(), io.StringIO(text), binary, decoded, text.splitlines()):
            assert hanoi.verify(answer, disks=2).solved
        assert not binary.closed


def test_it_is_safe_in_threads():
    random = Random(1)
    starts = ["".join(random.choices("ABCD", k=7)) for _ in range(24)]

    def work(start):
        moves = hanoi.solve(pos=start, goal=start[::-1], pegs=4)
        tower = hanoi.solve(disks=300 + starts.index(start), pegs=5)[:3000]
        oracles.replay("A" * 400, [move[1:] for move in tower])
        return oracles.replay(start, [move[1:] for move in moves])[-1]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(work, starts)) == [start[::-1] for start in starts]
    finally:
        sys.setswitchinterval(interval)


def test_verdicts_come_back_from_other_processes():
    score = partial(hanoi.verify, disks=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(pool.map(score, ["AC", "BC"])) == [score("AC"), score("BC")]


def test_using_it_loads_no_server_and_needs_no_unix():
    program = """
import sys
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios"]))
from hanoi_service import *
assert verify("AC", disks=1).solved and solve(pos="ABCD", pegs=4).count == 3
print(*{"flask", "werkzeug", "gevent", "gunicorn", "prometheus_client"} & sys.modules.keys())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("\n", "")


@pytest.mark.parametrize(
    ("function", "schema"),
    [
        (hanoi.solve, PuzzleInput),
        (hanoi.hint, PuzzleInput),
        (hanoi.puzzles, PuzzlesInput),
        (hanoi.verify, VerifyInput),
        (hanoi.grade, GradeInput),
        (hanoi.Game.__init__, GameInput),
    ],
)
def test_the_typed_keywords_are_the_parameters(function, schema):
    (keywords,) = get_args(function.__annotations__["keywords"])
    typed = {name.removesuffix("_") for name in keywords.__annotations__}
    assert typed == parameters(schema).keys() - {"moves", "format"}


@pytest.mark.parametrize(("given", "meant"), [(3, "disks=3"), ("CAB", "pos='CAB'")])
def test_an_argument_without_its_name_gets_a_suggestion(given, meant):
    with pytest.raises(hanoi.InputError, match=f"did you mean {meant}"):
        hanoi.solve(given)


def test_solving_loads_nothing_of_the_grader():
    program = "import sys, hanoi_service as h; h.solve(disks=3); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "hanoi_service.core" in loaded and "hanoi_service.reading" not in loaded


@pytest.mark.parametrize(
    "asked",
    [
        {"pos": "CAB", "order": "largest-first"},
        {"pos": [[1, 3], [2], []], "order": "top-first"},
        {"pos": [[3, 1], [2], []], "order": "bottom-first"},
    ],
    ids=str,
)
def test_locate_undoes_position_whatever_the_order(asked):
    solution = hanoi.solve(**asked)
    every = list(range(solution.count + 1))
    assert [solution.locate(solution.position(after)) for after in every] == every
    assert isinstance(asked["pos"], str) or solution.locate(asked["pos"]) == 0


@pytest.mark.parametrize("function", [hanoi.solve, hanoi.hint, hanoi.Game])
def test_a_bare_value_is_shown_its_keyword(function):
    for value, meant in ((3, "disks=3"), ("CBA", "pos='CBA'")):
        with pytest.raises(hanoi.InputError, match=meant):
            function(value)


def test_a_missing_name_is_the_packages():
    with pytest.raises(AttributeError) as raised:
        _ = hanoi.count
    assert str(raised.value) == "module 'hanoi_service' has no attribute 'count'"
