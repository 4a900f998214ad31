"""Texts that once took far too long, most of them found by load/fuzz.py.

No test counts seconds. A text that was slow through a pattern is so long here that its test would
not end. For the others, the reader's work is counted in calls.
"""

import cProfile
import json
import zipfile

import pytest

import hanoi_service as hanoi

STEPS = "1. A -> C\n2. A -> B\n3. C -> B\n"
CALLS_A_CHARACTER = 15


def calls_for(text):
    hanoi.verify(text, disks=3)  # so that the patterns are compiled
    with cProfile.Profile() as profile:
        assert not hanoi.verify(text, disks=3).solved
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("item", ["{0}[1,0,1]", "[{0}1,0,1]", "[1,0,1{0}]"])
def test_spaces_in_a_list(item):
    text = "[" + ",".join([item.format(" " * 185)] * 5000) + "]"
    assert not hanoi.verify(text, disks=2, notation="list", peg_names="L,M,R").solved
    assert hanoi.reward([f"<answer>{text}</answer>"], disks=2, notation="list") == [0]


def test_a_large_object_inside_lists():
    value = dict.fromkeys(map(str, range(90_000)), 1)
    for _ in range(8):
        value = [value]
    assert hanoi.verify(value, disks=2).outcome == "unread"
    assert hanoi.Game(disks=2).step(value).pos == "AA"


def test_a_long_item_of_a_list():
    moves = (f"Move disk {disk} from C to B\nNo.{disk} disk: A->B\n" for disk in range(2000))
    text = "[[[{" + "".join(moves) + "}]]]"
    assert calls_for(text) < CALLS_A_CHARACTER * len(text)


def test_many_names_side_by_side():
    line = "右" * 185 + "loses medium4. Move disk 3 from A to C. State: [[3, 2], [], [1]]\n"
    assert not hanoi.verify(f"EOS {line * 12}dest", disks=3).solved


def test_many_lists_before_many_mentions():
    text = STEPS * 190 + "We must move A to C.\n" * 5000
    assert calls_for(text) < CALLS_A_CHARACTER * len(text)


@pytest.mark.slow
@pytest.mark.parametrize("line", ["{0}. {2} -> {3}", "Step {0}: Move disk {1} from {2} to {3}"])
def test_no_bound_on_work_costs_a_long_right_answer_its_mark(line):
    lines = [line.format(*move) for move in hanoi.solve(disks=13)]
    for answer in lines, json.dumps(lines), "Sure.\n\n" + "\n\n".join(lines) + "\nDone.":
        assert hanoi.verify(answer, disks=13).optimal


@pytest.mark.slow
def test_a_right_answer_of_moves_that_nearly_all_differ():
    moves = [[move.disk, move.from_, move.to] for move in hanoi.solve(disks=1000, pegs=26)]
    assert hanoi.verify(moves, disks=1000, pegs=26).solved


def test_a_zip_of_blank_lines(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "blank.zip", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("answer.txt", "\n" * 20 * 2**20)
    with cProfile.Profile() as profile:
        assert [row.outcome for row in hanoi.grade(path, disks=3)] == ["unread"]
    assert max(entry.callcount for entry in profile.getstats()) < 2**20


@pytest.mark.parametrize("mark", ["?", "=", " ", "*", "e "])
def test_a_long_run_of_one_mark(mark):
    assert not hanoi.verify(f"{STEPS}So {mark * 300_000}x", disks=3).solved


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit",
    [
        "Wait, A -> C, no. ",
        STEPS + "AC\n" * 1900,
        STEPS + "AC" * 1900 + "\n",
        "{B,C}",
        "B:",
        "#. Move 2 disks to C.\n",
        "2.1->3\n2 A C\n",
        "[4, 3, 2]\n7.1->2\n",
        "Move disk # from A to B to make room\n# | \nO:root:Movin",
        '1. 1 3\n""<move disk="#"><from>3</from><to>2</to></move>\n',
    ],
    ids=lambda unit: unit[:40],
)
def test_work_follows_the_length_of_the_text(unit):
    text = "".join(unit.replace("#", str(count)) for count in range(100_000 // len(unit)))
    assert calls_for(text) < CALLS_A_CHARACTER * len(text)


@pytest.mark.parametrize("disk", ["123", "9" * 12, "\N{MATHEMATICAL BOLD DIGIT NINE}" * 3])
def test_a_long_number_is_read_as_it_is_written(disk):
    """Lines that differ only in such a number are read once."""
    lines = ["123. Move disk 1 from A to C", f"124. Move disk {disk} from A to B"]
    for answer in lines, "So:\n\n" + "\n\n".join(lines):
        verdict = hanoi.verify(answer, disks=2, on_doubt="guess")
        assert verdict.error.reason == "unknown-disk"
        assert disk in verdict.error.detail or str(int(disk)) in verdict.error.detail
