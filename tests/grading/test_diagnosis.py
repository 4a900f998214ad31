"""The diagnosis, on programs that are really run, and on play that has no bug to name."""

import random
from itertools import combinations, permutations, product

import pytest

import hanoi_service as hanoi
from tests import providers

PEGS = ("source", "target", "spare")
RIGHT = {
    "first": "hanoi(n - 1, source, spare, target)",
    "move": "say(n, source, target)",
    "second": "hanoi(n - 1, spare, target, source)",
    "base": "if n == 0: return",
    "order": ("first", "move", "second"),
}
CALLS = [f"hanoi(n - 1, {', '.join(pegs)})" for pegs in product(PEGS, repeat=3)]
PAIRS = [", ".join(pegs) for pegs in product(PEGS, repeat=2)]
# The words of the detail, the part of the program, and what is written there.
SLIPS = [
    *(("first call should", "first", call) for call in CALLS),
    *(("second call should", "second", call) for call in CALLS),
    ("first call is missing", "first", "pass"),
    ("second call is missing", "second", "pass"),
    *(("move between the calls", "move", f"say(n, {pair})") for pair in PAIRS),
    *(("out of order", "order", order) for order in permutations(RIGHT["order"])),
    *(
        ("base case should move", "base", f"if n == 1: return say(n, {pair})")
        for pair in PAIRS
        if pair != "source, target"
    ),
    ("without moving", "base", "if n <= 1: return"),
    ("should return", "base", "if n == 0: return\n    if n == 1: say(n, source, target)"),
]
SLIPS = [slip for slip in SLIPS if slip[2] != RIGHT[slip[1]]]
WORDS = {words for words, _, _ in SLIPS}


def output_of(slips, disks, line="Move disk {} from {} to {}", pegs="ACB", **parts):
    parts = RIGHT | parts | {part: text for _, part, text in slips}
    body = [parts["base"], *(parts[name] for name in parts["order"])]
    lines = []
    names = {"say": lambda *move: lines.append(line.format(*move))}
    exec("\n    ".join(["def hanoi(n, source, target, spare):", *body]), names)
    names["hanoi"](disks, *pegs)
    return "\n".join(lines)


def diagnosis_of(answer, **puzzle):
    return hanoi.verify(answer, include="diagnosis", **puzzle).diagnosis


def readings(diagnosis):
    return [{words for words in WORDS if words in one} for one in diagnosis.detail.split(" Or: ")]


@pytest.mark.parametrize("disks", [3, 4, 6])
@pytest.mark.parametrize("line", ["Move disk {} from {} to {}", "{1} -> {2}"])
def test_each_slip_is_named(disks, line):
    for slip in SLIPS:
        diagnosis = diagnosis_of(output_of([slip], disks, line), disks=disks)
        if diagnosis.kind == "recursion":
            assert readings(diagnosis)[0] == {slip[0]}, slip
        else:
            assert (diagnosis.kind, slip[2]) in [
                ("swapped", "say(n, target, source)"),
                ("other-size", "if n <= 1: return"),
            ]


@pytest.mark.parametrize("line", ["Move disk {} from {} to {}", "{1} -> {2}"])
def test_two_slips_are_named_or_left_alone(line):
    pairs = [pair for pair in combinations(SLIPS, 2) if pair[0][1] != pair[1][1]]
    named = 0
    for pair in random.Random(1).sample(pairs, 300):
        diagnosis = diagnosis_of(output_of(pair, 4, line), disks=4)
        if diagnosis and diagnosis.kind == "recursion":
            named += 1
            there = {words for words, _, _ in pair}
            # Calls that change places are also calls that have each other's pegs.
            if "out of order" in there:
                there |= {"first call should", "second call should"}
            elif there == {"first call should", "second call should"}:
                there.add("out of order")
            assert any(reading <= there for reading in readings(diagnosis)), pair
    assert named > 250


def test_a_base_case_at_one_disk_is_no_slip():
    slip = ("move between the calls", "move", "say(n, source, spare)")
    answer = output_of([slip], 4, base="if n == 1: return say(n, source, target)")
    assert readings(diagnosis_of(answer, disks=4)) == [{slip[0]}]


def test_the_pegs_may_have_any_roles():
    slip = ("second call should", "second", "hanoi(n - 1, source, target, spare)")
    answer = output_of([slip], 3, pegs="CBA")
    for goal in ("B", "any"):
        diagnosis = diagnosis_of(answer, disks=3, from_="C", to=goal)
        assert diagnosis.detail.startswith("The second call should go from the spare peg to the t")


@pytest.mark.parametrize("disks", [2, 3, 4, 5])
def test_random_legal_play_has_no_bug_in_its_recursion(disks):
    chance = random.Random(disks)
    for _ in range(300):
        piles, moves = {"A": list(range(disks, 0, -1)), "B": [], "C": []}, []
        for _ in range(chance.choice([2, disks, 2 ** (disks - 1) - 1, 2**disks - 1])):
            legal = [
                (source, target)
                for source, target in permutations("ABC", 2)
                if piles[source] and piles[source][-1] < min(piles[target], default=disks + 1)
            ]
            source, target = chance.choice(legal)
            piles[target].append(piles[source].pop())
            moves.append(f"{source} -> {target}")
        diagnosis = diagnosis_of(moves, disks=disks)
        if len(piles["B"]) == disks:
            assert diagnosis.kind == "other-goal"
        elif diagnosis:
            assert diagnosis.kind == "other-size"
            assert hanoi.verify(moves, disks=len(piles["C"])).optimal


def test_one_wrong_move_is_no_slip_of_a_program():
    right = output_of([], 4).splitlines()
    for at, line in enumerate(right):
        wrong = line[:-1] + "ABC"["ABC".index(line[-1]) - 1]
        assert diagnosis_of([*right[:at], wrong, *right[at + 1 :]], disks=4) is None


@pytest.mark.parametrize(
    ("answer", "kind", "detail"),
    [
        (output_of([], 4, pegs="ABC"), "other-goal", "The tower is built on B, not C."),
        (output_of([], 4, "{1} {2}", "123"), "other-goal", "The tower is built on 2, not 3."),
        (output_of([], 3), "other-size", "These are the right moves for 3 disks, not 4."),
        (output_of([], 5, "{1}{2}"), "other-size", "These are the right moves for 5 disks, not 4."),
        (output_of([], 4, "{2} -> {1}"), "swapped", "Each move names its target first"),
        (output_of([], 4, pegs="CAB"), "swapped", "The tower goes from C to A, not from A to C."),
        (output_of([], 4, pegs="BCA"), "other-start", "goes from B to C, not from A to C."),
        (output_of([], 4, "{1}{2}", "CBA"), "other-start", "goes from C to B, not from A to C."),
        (output_of([], 4, move="say(5 - n, source, target)"), "disk-numbers", "from the largest"),
        (output_of([], 4, move="say(1, source, target)"), "disk-numbers", "not the disks"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_other_kinds(answer, kind, detail):
    diagnosis = diagnosis_of(answer, disks=4)
    assert diagnosis.kind == kind and detail in diagnosis.detail


@pytest.mark.parametrize("disks", [1, 2, 3, 4, 5])
def test_a_flawless_recursion_has_no_slip_whatever_its_pegs(disks):
    answers = (output_of([], disks, pegs=pegs) for pegs in ("ABC", "BAC", "BCA", "CAB", "CBA"))
    kinds = [diagnosis_of(answer, disks=disks).kind for answer in answers]
    assert kinds == ["other-goal", "other-start", "other-start", "swapped", "other-start"]


@pytest.mark.parametrize("line", ["Move disk {} from {} to {}", "{1} -> {2}"])
@pytest.mark.parametrize("disks", [3, 4, 5, 6])
def test_the_beginning_of_a_right_answer_may_have_been_cut_off(disks, line):
    right = output_of([], disks, line).splitlines()
    found = [diagnosis_of(right[:length], disks=disks) for length in range(1, len(right))]
    assert any(found) and all("cut off" in one.detail for one in found if one)


def test_a_tower_that_is_one_disk_short_may_lack_its_base_case():
    silent = output_of([], 4, "{1} -> {2}", base="if n <= 1: return")
    assert diagnosis_of(silent, disks=4).detail.startswith(
        "These are the right moves for 3 disks, not 4. Or the base case returns without moving"
    )


def test_other_rules_and_pegs_have_sizes_too():
    for puzzle in ({"rules": "cyclic"}, {"pegs": 4}):
        moves = [move.from_ + move.to for move in hanoi.solve(disks=4, **puzzle)]
        assert diagnosis_of(moves, disks=5, **puzzle).kind == "other-size"


def test_an_answer_that_is_right_or_empty_or_cut_short_has_none():
    assert diagnosis_of(output_of([], 3), disks=3) is None
    assert diagnosis_of(providers.ended("openai", "length", "A -> C"), disks=3) is None
    assert diagnosis_of("I give up.", disks=3) is None
    assert diagnosis_of("moves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0", disks=3, to="B") is None


def test_it_is_sent_only_when_asked_for(client):
    answer = output_of([], 3)
    assert "diagnosis" not in client.post("/verify?disks=4", data=answer).json
    assert client.post("/verify?disks=3&include=diagnosis", data=answer).json["diagnosis"] is None
    sent = client.post("/verify?disks=4&include=diagnosis", data=answer).json["diagnosis"]
    assert sent == {"kind": "other-size", "detail": "These are the right moves for 3 disks, not 4."}


@pytest.mark.parametrize(("turns", "kind"), [("AB AC CB", None), ("AC AB CB", "other-goal")])
def test_a_transcript_is_diagnosed_too(turns, kind):
    chat = [{"role": "assistant", "content": turn} for turn in turns.split()]
    sent = hanoi.verify(chat, disks=2, turns="all", include="diagnosis").to_dict()["diagnosis"]
    assert (sent and sent["kind"]) == kind
