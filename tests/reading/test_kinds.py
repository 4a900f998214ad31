"""What holds for every kind of answer, over layouts that are drawn from a seed."""

import json
import subprocess
import sys
from collections import Counter

import pytest

import hanoi_service as hanoi
from tests import oracles
from tests.reading.answers import read, written
from tests.reading.layouts import PATTERNS, WITH_DISK, layouts

COUNT = 600
LABELS = [
    "Move disk {label} from {a} to {b}",
    "Move the {label} disk from {a} to {b}",
    "Move the {label} one from {a} to {b}",
    "{label}: {a} -> {b}",
    "{a} -> {b} ({label})",
    "{a} -> {b}, which is disk {label}",
    "Disk {label}\n{a} -> {b}",
    "Flytt skive {label} fra {a} til {b}",
    "[{label}, {a}, {b}]",
    '{{"item": "{label}", "from": "{a}", "to": "{b}"}}',
    "| {label} | {a} | {b} |",
]
NAMES = [
    ["1", "2", "3", "4"],
    ["one", "two", "three", "four"],
    ["1st", "2nd", "3rd", "4th"],
    ["a", "b", "c", "d"],
    ["D1", "D2", "D3", "D4"],
    ["smallest", "second smallest", "third smallest", "fourth smallest"],
    ["red", "green", "blue", "black"],
    ["klein", "mittel", "groß", "riesig"],
]


@pytest.mark.slow
def test_a_right_answer_is_optimal_or_unread_and_most_are_optimal():
    outcomes = Counter()
    for _, layout, moves in layouts(1, COUNT):
        outcome = read(text := layout.text(layout.lines(moves)), layout.disks).outcome
        assert outcome in ("optimal", "unread"), text
        outcomes[outcome] += 1
    assert outcomes["optimal"] > 0.7 * COUNT


@pytest.mark.slow
@pytest.mark.parametrize("copies", [0, 2])
def test_a_move_that_is_dropped_or_repeated_is_never_optimal(copies):
    for chance, layout, moves in layouts(2, COUNT):
        at = chance.randrange(len(moves))
        text = layout.text(layout.lines(moves[:at] + [moves[at]] * copies + moves[at + 1 :]))
        is_shown = layout.fillers[-1].strip("\n-") and not copies  # Positions may tell the move.
        assert is_shown or read(text, layout.disks).outcome != "optimal", text


@pytest.mark.slow
def test_a_move_that_is_added_in_any_notation_is_never_optimal():
    for chance, layout, moves in layouts(3, 2 * COUNT):
        if "\n" not in layout.between:
            continue
        lines = layout.lines(moves)
        added = written(chance.choice(PATTERNS), [chance.choice(moves)])
        lines.insert(chance.randint(0, len(lines)), added)
        assert read(text := layout.text(lines), layout.disks).outcome != "optimal", text


def test_a_wrong_disk_in_any_notation_is_never_optimal():
    for chance, layout, moves in layouts(4, COUNT, WITH_DISK):
        at = chance.randrange(len(moves))
        disk, *pegs = moves[at]
        moves[at] = (1 if disk > 1 else 2, *pegs)
        assert not read(text := layout.text(layout.lines(moves)), layout.disks).optimal, text


def test_a_wrong_disk_by_any_name_is_never_optimal():
    for chance, layout, moves in layouts(5, COUNT):
        pattern, names, at = chance.choice(LABELS), chance.choice(NAMES), chance.randrange(3)
        disks = [disk for disk, _, _ in moves]
        disks[at] = 1 if disks[at] > 1 else 2
        if len(set(disks)) == 1:  # One name for all says nothing of any, as "the top disk".
            continue
        lines = [
            pattern.format(label=names[disk - 1], a=a, b=b)
            for disk, (_, a, b) in zip(disks, moves, strict=True)
        ]
        assert not read(text := layout.text(lines), layout.disks).optimal, text


def damaged_answers(seed, count):
    for chance, layout, moves in layouts(seed, count):
        lines = layout.lines(moves)
        other = written(chance.choice(PATTERNS), moves[: chance.randint(1, len(moves))])
        lines.insert(
            chance.randint(0, len(lines)), chance.choice([other, "Or else:\n" + other, ""])
        )
        yield layout.text(lines), layout.disks


def test_every_choice_that_is_offered_leads_to_a_verdict():
    offered = Counter()
    for text, disks in damaged_answers(6, COUNT // 2):
        error = hanoi.verify(text, disks=disks).error
        for choice in error.choices if error else ():
            verdict = hanoi.verify(text, **{"disks": disks} | choice.parameters)
            assert verdict.outcome != "unread", (text, choice)
            offered.update(list(choice.parameters))
    assert offered["lines"] > 20 < offered["on_doubt"]


IN_A_NEW_PROCESS = """
import json, sys
import hanoi_service as hanoi
answers = json.load(sys.stdin)
print(json.dumps([hanoi.verify(text, disks=disks).to_dict() for text, disks in answers]))
"""


@pytest.mark.slow
def test_a_verdict_does_not_depend_on_what_was_graded_before():
    twice = written("Robot moves disk {d} from {a} to {b}", oracles.recursive(2) * 2)
    answers = [(twice, 2), *damaged_answers(7, 100)]
    for text, disks in damaged_answers(8, 2000):
        hanoi.verify(text, disks=disks, on_doubt="guess")
    here = [hanoi.verify(text, disks=disks).to_dict() for text, disks in reversed(answers)]
    command = [sys.executable, "-c", IN_A_NEW_PROCESS]
    fresh = subprocess.check_output(command, input=json.dumps(answers), text=True)
    assert json.loads(fresh) == json.loads(json.dumps(here[::-1]))
    assert here[-1]["outcome"] == "illegal"
