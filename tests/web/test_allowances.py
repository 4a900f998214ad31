"""What a request gets when its grader passes its allowance, or dies."""

from unittest import mock

import pytest

from hanoi_service.graders import Overrun
from hanoi_service.web import grade_request, in_grader

pytestmark = pytest.mark.slow
COSTLY = "Move disk 1 from A to B.\nMove disk 1 from B to A.\n" * 20_000


@pytest.fixture
def _little_time():
    with mock.patch.multiple(in_grader, BASE_SECONDS=0.001, SECONDS_A_MIB=0):
        yield


@pytest.mark.usefixtures("_little_time")
def test_an_answer_that_costs_too_much_gets_413(client):
    verdict = client.post("/verify?disks=1", data=COSTLY)
    step = client.post("/step", json={"disks": 1, "action": COSTLY[:900_000]})
    assert (verdict.status_code, step.status_code) == (413, 413)
    assert "more time or memory" in verdict.json["detail"]


def test_a_small_answer_that_needs_a_long_search_is_graded(client):
    puzzle = {"pegs": 4, "pos": "A" * 14, "goal": "BCDB" * 3 + "CD"}
    assert client.post("/verify", json=puzzle | {"moves": "AB"}).json["shortest"]


@pytest.mark.parametrize(
    ("error", "member", "words"),
    [(Overrun("Too costly."), "error", "Too costly."), (ChildProcessError(), "problem", "again")],
)
def test_in_a_batch_only_its_row_fails(client, error, member, words):
    def failing_on_row_2(task, *rest):
        if task.func is grade_request._write_lines:
            _, numbers, _, failure = task.args
            if 2 in numbers and not failure:
                raise error
        return in_grader.in_grader(task, *rest)

    rows = [{"id": name, "moves": "AC"} for name in "abc"]
    with mock.patch.object(grade_request, "in_grader", failing_on_row_2):
        graded = client.post("/grade?disks=1", json=rows, buffered=True).json
    first, second, third = graded["results"]
    assert (first["outcome"], second["id"], third["outcome"]) == ("optimal", "b", "optimal")
    assert words in second[member]["detail"]
    assert second.get("outcome") == ("unread" if member == "error" else None)
    assert graded["summary"]["mean_score"] == pytest.approx(2 / 3 if member == "error" else 1, 0.01)


def test_the_largest_answer_fits_its_grader_even_with_emoji(client):
    two_moves = "🙂 Move disk 1 from A to B, fine\n🙂 Move disk 1 from B to A, fine\n".encode()
    repeats = 63 * 2**20 // len(two_moves)
    answer = b"<think>So.</think><answer>\n" + two_moves * repeats + b"</answer>"
    verdict = client.post("/verify?disks=3", data=answer).json
    assert (verdict["outcome"], verdict["valid_moves"]) == ("unfinished", 2 * repeats)


def test_a_long_download_whose_pegs_are_emoji_still_grades(client):
    query = "disks=19&notation=sentence&peg_names=🔴,🟢,🔵"
    download = client.get(f"/moves?{query}&format=txt").data
    assert client.post(f"/verify?{query}", data=download).json["outcome"] == "optimal"
