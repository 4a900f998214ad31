"""What holds for every solution, notation and wrapping of talk, and for any text at all."""

import pickle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hanoi_service as hanoi
from tests import oracles
from tests.reading.answers import THREE, base_of, read, written
from tests.reading.patterns import WITH_DISK, WITHOUT_DISK

PATTERNS = WITH_DISK + WITHOUT_DISK
BEFORE = [
    "",
    "Tower of Hanoi\n\n",
    "Sure! We need 2^n - 1 moves.\n\n```\n",
    "<think>A -> B, or [[1,0,2],[2,0,1]]?</think>\n",
    "1. Move 2 disks from A to B.\n2. Move disk 3 from A to C.\n3. Move 2 disks to C.\n\nSo:\n",
    "## Solution\n\n<answer>\n",
    "Türme von Hanoi\n=====\n",
]
BETWEEN = ["\n", "\n\n", "\r\n", "\nThat was easy.\n", "\n[[3, 2], [], [1]]\n"]
AFTER = ["", "\n", "\n```\nDone!", "\n\nTotal: 7", "\n</answer>\nThe key was disk 3."]
WRAPPINGS = st.tuples(*map(st.sampled_from, (BEFORE, BETWEEN, AFTER)))


def damaged(moves, data):
    """One move is deleted, repeated, swapped with the next, reversed, misdirected or added."""
    at = data.draw(st.integers(0, len(moves) - 1))
    disk, source, target = move = moves[at]
    (third,) = set("ABC") - {source, target}
    changes = [[], [move, move], [(disk, target, source)], [(disk, source, third)]]
    changes += [[move, (disk, source, third)], [(disk, third, third), move]]
    swaps = [[*moves[:at], moves[at + 1], move, *moves[at + 2 :]]] if moves[at + 1 :] else []
    spliced = [[*moves[:at], *change, *moves[at + 1 :]] for change in changes]
    return data.draw(st.sampled_from(spliced + swaps))


def solves(moves, disks, pattern):
    """By the rules alone, from what the pattern shows of each move."""
    position = "A" * disks
    for disk, source, target in moves:
        shows_source = any(slot in pattern for slot in ("{a}", "{i}", "{x}", "{p}"))
        legal = [
            move
            for move in oracles.legal_moves(position, 3)
            if move[2] == target and (move[1] == source if shows_source else move[0] == disk)
        ]
        if not legal:
            return False
        position = oracles.play(position, legal[0])
    return position == "C" * disks


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.sampled_from(PATTERNS), st.integers(2, 3), WRAPPINGS, st.data())
def test_a_damaged_solution_is_never_solved(pattern, disks, wrapping, data):
    before, between, after = wrapping
    moves = damaged(oracles.recursive(disks), data)
    assume(not solves(moves, disks, pattern))
    text = before + written(pattern, moves, between) + after
    assert not read(text, disks, base_of(pattern)).solved, text


@pytest.mark.parametrize("pattern", [pattern for pattern in PATTERNS if pattern.endswith("o {b}")])
@pytest.mark.parametrize("at", [0, 3, 7])
def test_a_further_move_without_its_target_is_never_passed_over(pattern, at):
    lines = written(pattern, [*THREE[:at], (2, "B", "A"), *THREE[at:]]).split("\n")
    lines[at] = lines[at][:-1]
    assert not read("\n".join(lines)).solved


@pytest.mark.slow
@settings(max_examples=500)
@given(st.sampled_from(PATTERNS), WRAPPINGS)
def test_a_solution_is_never_called_wrong(pattern, wrapping):
    before, between, after = wrapping
    text = before + written(pattern, between=between) + after
    assert read(text, 3, base_of(pattern)).outcome in ("optimal", "unread"), text


TEXTS = st.text("abAC 1:-.,[](){}|\\*#<>\"'é→移", max_size=4)


@settings(max_examples=300)
@given(
    st.permutations(["{move}", "{disk}", "{from}", "{to}"]),
    st.sets(st.sampled_from(["{move}", "{disk}"])),
    st.lists(TEXTS, min_size=5, max_size=5),
    st.sampled_from([None, "1,2,3", "a,ab,c", "left peg,Mitte,右", "C,A,B", "0,10,2"]),
    st.integers(0, 1),
)
def test_what_moves_writes_with_a_template_reads_back(client, slots, omit, texts, names, base):
    slots = [slot for slot in slots if slot not in omit]
    template = texts[-1] + "".join(map(str.__add__, slots, texts))
    query = {"disks": 4, "notation": template, "disk_base": base}
    query |= {"peg_names": names} if names else {}
    file = client.get("/moves", query_string=query | {"format": "txt"}, buffered=True)
    assume(file.status_code == 200)
    verdict = hanoi.verify(file.data, include="moves", **query)
    assert [move[1:] for move in verdict.moves] == oracles.recursive(4)
    assert verdict.outcome == "optimal"


PIECES = [
    *"[](){}\"',;:.#|-=><?*`\n\r\t \0013AaCZ→…²٣İ移\ud800",
    *["Move disk ", " from ", " to ", " on ", "smallest ", "left", "source", "third", "peg ", "x"],
    *["from,to\n", "disk;from;to;A;B;C\n", "[1,0,2]", "[[", "]]", "...", "```\n", "A->C", "1 3\n"],
    *['"from":', '"to":', '{"moves":', "<answer>", "</answer>", "</think>", "Final answer:\n"],
    *["9" * 5000, "-1", "1.5", "2nd", "Move 2 disks from A to B\n", "\n1. ", "\n2. ", "<br>", "AC"],
    *[
        "[3, 2]\n",
        "[[3,2],[],[1]]\n",
        "CAA\n",
        "A: 3 2\n",
        "von A nach B\nvon A nach C\nvon B nach C",
    ],
    *["For 2 disks:\n", "Step 1: ", "we must ", "\nMove disk 1 from A to C\n", " onto disk 2"],
]
OPTIONS = [
    *({}, {"check": "positions"}, {"on_illegal": "skip", "to": "any"}, {"lines": "2-5"}),
    *({"notation": "list"}, {"notation": "{_}{disk} {_}{to}"}, {"peg_names": "x,left,移"}),
    *({"pegs": 4}, {"rules": "cyclic"}, {"disks": 0}),
]


@pytest.mark.slow
@settings(max_examples=2000)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(OPTIONS), st.booleans())
def test_any_text_gets_a_verdict(pieces, options, as_list):
    verdict = read(pieces if as_list else "".join(pieces), **{"peg_base": 0} | options)
    assert len(verdict.moves) == verdict.valid_moves <= verdict.length
    assert (verdict.error is None) == verdict.valid
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    str(verdict.error and verdict.error.detail).encode()
