"""Four pegs, past the tables: what each door takes, and how it refuses the rest."""

import io
import shlex
import sys

import pytest

import hanoi_service as hanoi
from hanoi_service.cli.main import main
from hanoi_service.core.solvers import Budget, Solver, both_ends
from hanoi_service.questions.loading import load
from hanoi_service.questions.puzzle import PuzzleInput
from hanoi_service.solving.reach import solution_of
from tests import oracles
from tests.server.raw import send
from tests.servers import serving, wait_until

START, GOAL = "CDBDCDCDCDCDCDCBA", "CDCDCDCDCDCDACDDB"


def test_every_question_about_seventeen_disks_shares_one_search(ask, monkeypatch):
    puzzle = f"pegs=4&pos={START}&goal={GOAL}"
    count = int(ask(f"/count?{puzzle}").json["count"])
    monkeypatch.delattr(both_ends, "gates_of")
    pages = [ask(f"/moves?{puzzle}&per_page=10&page={n + 1}") for n in range(-(-count // 10))]
    moves = [(m["disk"], m["from"], m["to"]) for page in pages for m in page.json["moves"]]
    positions = oracles.replay(START, moves)
    assert (len(moves), positions[-1]) == (count, GOAL)
    assert ask(f"/solve?{puzzle}").json["proven_shortest"]
    assert ask(f"/position?{puzzle}&after=7").json["pos"] == positions[7]
    assert ask(f"/locate?{puzzle}&at={positions[7]}").json["after"] == "7"
    assert ask(f"/hint?{puzzle}").json["count"] is None


def test_the_service_names_a_command_that_goes_further(refusal, capsys):
    start, goal = "CD" * 8 + "BA", "CD" * 8 + "DB"
    detail = refusal(f"/count?pegs=4&pos={start}&goal={goal}", "pos")
    assert "at most 17 disks" in detail
    assert main(shlex.split(detail.rpartition(": hanoi ")[2])) == 0
    printed = capsys.readouterr()
    assert printed.out.startswith(f"{hanoi.solve(pegs=4, pos=start, goal=goal).count} moves")
    assert printed.err == ""


@pytest.mark.slow
def test_a_search_stops_when_its_client_leaves():
    far = "pegs=4&pos=CABACBAACAABBBBBD&goal=BBCDBACDBADADCADB"
    with serving() as server:
        with server.frozen():
            send(server, f"GET /count?{far}", b"\r\n").close()
        wait_until(lambda: "/count" in server.log())
        assert " 499 " in server.log()
        assert server.metric("hanoi_open_searches") == 0


def test_the_library_takes_twenty_disks():
    start = "CD" * 9 + "CA"
    assert hanoi.solve(pegs=4, pos=start, goal=start[:-1] + "B")[0] == (1, 20, "A", "B")
    with pytest.raises(hanoi.InputError, match="at most 20 disks"):
        hanoi.solve(pegs=4, pos=f"C{start}", goal=f"C{start[:-1]}B")


def test_a_search_past_its_budget_is_refused():
    solver = Solver(budget=Budget(17, 10**6))
    with pytest.raises(hanoi.InputError, match=r"its 1 MB .* at least \d+ moves.* hanoi solve --"):
        solution_of(load(PuzzleInput, {"pegs": 4, "pos": "BAB" + "A" * 14}), solver)


def test_the_command_shows_progress_on_a_terminal_and_wipes_it(monkeypatch):
    terminal = io.StringIO()
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stderr", terminal)
    assert main(["count", "--pegs", "4", "--pos", START, "--goal", GOAL]) == 0
    *_, last, wiped, rest = terminal.getvalue().split("\r")
    assert last.startswith("Searching: at least ")
    assert (wiped, rest) == (" " * len(last), "")
