import pickle
from random import Random

import numpy as np
import pytest

import hanoi_service as hanoi
from tests import oracles, providers

SENTENCE = "Move disk {disk} from {from} to {to}"
RIGHT = "<answer>Move disk 1 from A to C</answer>"
ONE_DISK = {"pos": "A", "goal": "C"}
KINDS = [
    {"disks": 3, "goals": "any"},
    {"disks": 3, "goals": "any", "rules": "cyclic"},
    {"disks": 4, "goals": "any", "pegs": 4},
]
FORMS = [
    {},
    {"notation": "list"},
    {"notation": "sentence", "peg_base": 1},
    {"notation": "pair"},
    {"notation": "{disk}>{to}"},
]


def columns_of(rows):
    return {name: [row[name] for row in rows] for name in rows[0]}


def both(completion, **columns):
    return hanoi.reward([completion], **columns) + hanoi.partial_reward([completion], **columns)


def damaged(moves, disks, pegs, random):
    """Moves are dropped, repeated, changed, added or cut off."""
    moves, at = list(moves), random.randrange(len(moves))
    disk, source, target = moves[at]
    any_move = random.randint(1, disks + 1), *random.choices("ABCD"[:pegs], k=2)
    changes = [[], [moves[at]] * 2, [any_move], [any_move, moves[at]], [moves[at]]]
    changes.append([moves[at], (disk, target, source), moves[at]])
    moves[at : at + 1] = random.choice(changes)
    return moves[: at + 1] if random.random() < 0.2 else moves


def expected(row, moves):
    """Both rewards, by playing the moves and looking the distances up."""
    allowed = "AB,BC,CA" if row["rules"] == "cyclic" else None
    distances, here = oracles.distances_to(row["goal"], row["pegs"], allowed), row["pos"]
    share = 2
    for move in moves:
        if move not in oracles.legal_moves(here, row["pegs"], allowed):
            share = 4
            break
        here = oracles.play(here, move)
    if share == 2 and here == row["goal"]:
        return [score := row["count"] / len(moves), (1 + score) / 2]
    return [0, max(1 - distances[here] / row["count"], 0) / share]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_rewards_are_those_of_plain_play(kind):
    random, seen = Random(1), set()
    for row in hanoi.puzzles(**kind, distinct=True, size=300, seed=1):
        moves = damaged([move[1:] for move in hanoi.solve(row)], row["disks"], row["pegs"], random)
        lines = "\n".join("Move disk {} from {} to {}".format(*move) for move in moves)
        found = both(f"Let me see.\n<answer>\n{lines}\n</answer>", **row)
        assert found == pytest.approx(expected(row, moves)), (row, moves)
        seen.add((found[0] == 1, found[0] > 0, found[1] > 0))
    assert len(seen) >= 3  # under the cyclic rules, no move can be taken back


@pytest.mark.parametrize("form", FORMS, ids=str)
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_rewards_agree_with_the_verdict(kind, form):
    random = Random(2)
    for row in hanoi.puzzles(**kind, **form, distance="2-99", size=40, seed=2, include="solution"):
        is_list = row.get("notation") == "list"
        moves = row["solution"][2:-2].split("], [") if is_list else row["solution"].split("\n")
        at = random.randrange(len(moves))
        moves[at : at + 1] = random.choices(moves, k=random.randrange(3))
        block = f"[[{'], ['.join(moves)}]]" if is_list else "\n".join(moves)
        verdict = hanoi.verify(f"<answer>{block}</answer>", **({"notation": SENTENCE} | row))
        progress = {"unfinished": verdict.progress / 2, "illegal": verdict.progress / 4}
        partial = (1 + verdict.score) / 2 if verdict.solved else progress.get(verdict.outcome, 0)
        assert both(f"<answer>{block}</answer>", **row) == [verdict.score, partial], (row, block)


@pytest.mark.parametrize(
    "completion",
    [
        "Move disk 1 from A to C",
        "<answer>Move disk 1 from A to C",
        "<answer>Move disk 1 from 1 to 3</answer>",
        "<answer>A -> C</answer>",
        "<answer>Move disk 1 from A to C\nDone!</answer>",
        "<answer>Move disk 1 from A to C\nMove disk 1 from C to</answer>",
        "<answer></answer>",
        f"{RIGHT} No: <answer>I give up.</answer>",
        f"<think>{RIGHT}</think>",
        f"<think>{RIGHT}",
        f"{RIGHT}</think>",
        f"[THINK]{RIGHT}[/THINK]",
        *(f"{RIGHT}{more}" for more in (" Done.", "\nWait, let me che", "...", "```python")),
        *(f"{RIGHT}{more}" for more in ("<think>", "<think></think>", "<think>Hm.</think>\n")),
        *(f"{RIGHT}<answer>", f"{RIGHT}<think>{RIGHT}", f"<seed:think>{RIGHT}"),
        *(failure for failure, _ in providers.FAILURES[:3]),
        providers.ended("openai", "length", f"{RIGHT} But"),
        [{"role": "user", "content": RIGHT}],
        [{"role": "assistant", "content": "", "reasoning_content": RIGHT}],
        [{"role": "assistant", "content": "Hm."}, {"role": "tool", "content": RIGHT}],
        [{"role": "assistant", "content": RIGHT}, {"role": "assistant", "content": "No."}],
    ],
    ids=str,
)
def test_what_was_not_asked_for_earns_nothing(completion):
    assert both(completion, **ONE_DISK) == [0, 0]


@pytest.mark.parametrize(
    "completion",
    [
        f"<think><answer>no</answer></think>{RIGHT}",
        f"A draft: <answer>no</answer> Hm.</think>{RIGHT}",
        *(
            f"{RIGHT}{end}"
            for end in (".", "。", " \r\n", "<|im_end|>\n", "</s>", ".<end_of_turn>")
        ),
        *(f"```\n{RIGHT}\n```", f"{RIGHT}<｜end▁of▁sentence｜><pad><pad>"),
        [{"role": "assistant", "content": np.array([RIGHT[:9], RIGHT[9:]])}],
        providers.ended("openai", "length", RIGHT),
        "<answer>\r\n  Move disk 1 from A to C \r\n\r\n</answer>",
        [{"role": "assistant", "content": RIGHT}],
        [{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}],
        [{"role": "assistant", "content": RIGHT}, {"role": "tool", "content": "Thanks."}],
    ],
    ids=str,
)
def test_text_and_chats_score(completion):
    assert both(completion, **ONE_DISK) == [1, 1]


def junk(random, depth=0):
    words = ["<answer>", "</answer>", "<think>", "</think>", "Move disk ", " from ", " to ", "\n"]
    words += [*"ABC012[],\0\ud800٣", "9" * 5000, "moves = ", "[[1,0,1]", '"', "[" * 2000]
    names = ["role", "content", "type", "text", "tool_calls", "function", "arguments", "parts"]
    kinds = [
        lambda: "".join(random.choices(words, k=random.randrange(12))),
        lambda: f"<answer>{''.join(random.choices(words[4:], k=random.randrange(9)))}</answer>",
        lambda: random.choice([None, 3, float("nan"), b"\xff", "assistant", "text", object()]),
        lambda: random.choice([np.arange(4), np.array(words[:4]), np.array([]), np.array(None)]),
        lambda: [junk(random, depth + 1) for _ in range(random.randrange(3))],
        lambda: {name: junk(random, depth + 1) for name in random.sample(names, 3)},
        lambda: {"role": "assistant", random.choice(names[1:]): junk(random, depth + 1)},
    ]
    return random.choice(kinds[: 4 if depth > 3 else None])()


@pytest.mark.parametrize("form", FORMS, ids=str)
def test_no_junk_raises_or_scores(form):
    random = Random(3)
    completions = [junk(random) for _ in range(1500)]
    assert set(hanoi.reward(completions, pos="AAA", goal="CCC", **form)) == {0.0}
    partial = hanoi.partial_reward(completions, pos="AAA", goal="CCC", **form)
    assert all(type(score) is float and 0 <= score < 0.5 for score in partial)


@pytest.mark.parametrize("reward", ["reward", "partial_reward"])
def test_a_trainer_can_name_it_pickle_it_and_call_it(reward):
    function = pickle.loads(pickle.dumps(getattr(hanoi, reward)))
    rows = list(hanoi.puzzles(disks="0-4", size=2, seed=1, include="prompt,solution"))
    columns = columns_of(rows)
    completions = [f"<answer>{solution}</answer>" for solution in columns["solution"]]
    others = {"prompts": columns.pop("prompt"), "completion_ids": [[1]] * 10, "log_metric": print}
    assert function(completions=completions, trainer_state=None, **others, **columns) == [1] * 10
    assert function.__name__ == reward


def test_columns_may_be_spelt_as_anywhere_else_and_have_gaps():
    assert hanoi.reward(
        [RIGHT, "<answer>x z</answer>", RIGHT, RIGHT],
        pos=["a", "A", [[1], [], []], None],
        goal=np.array(["C"] * 4),
        pegs=np.array([3, 3, 3, np.nan]),
        notation=[None, "pair", "", float("nan")],
        peg_names=[None, ["x", "y", "z"], None, None],
    ) == [1, 1, 1, 1]
    assert hanoi.reward([RIGHT, RIGHT], disks=1, to=["C", "B"]) == [1, 0]
    assert hanoi.reward([], pos=[], goal=[]) == []


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"pos": "A" * 16, "goal": "D" * 16, "pegs": 4}, "up to 15 disks"),
        ({"pos": "A", "goal": "D"}, "pegs are A to C"),
        ({"pos": "AA", "goal": "C"}, "agree"),
        ({**ONE_DISK, "disks": 2}, "agree"),
        ({**ONE_DISK, "to": "B"}, "different goals"),
        ({**ONE_DISK, "pegs": [3, 3]}, "2 values for 1"),
        ({}, "Say which puzzle"),
    ],
)
def test_a_bad_row_is_an_error_whatever_the_completion(columns, message):
    with pytest.raises(hanoi.InputError, match=message):
        hanoi.reward([""], **columns)


def test_large_disks_at_home_may_lie_beyond_the_reach():
    assert both(RIGHT, pos="A" + "D" * 30, goal="C" + "D" * 30, pegs=4) == [1, 1]


def test_a_column_needs_only_a_length_and_items():
    class Column:
        def __len__(self):
            return 2

        def __getitem__(self, at):
            return "AB"[at]

    replies = ["<answer>Move disk 1 from A to C</answer>"] * 2
    assert hanoi.reward(replies, pos=Column(), goal="C") == [1, 0]
