"""An action is played only if it names one move, beyond doubt."""

from itertools import permutations, product

import pytest

import hanoi_service as hanoi
from tests import providers

TALK = "I think that the smallest disk should go first, and a larger one after it. " * 9
FORMS = [
    *("{0} {1}", "{0}{1}", "[{0} {1}]", "[{0}{1}]", "{0} -> {1}", "I choose [{0}, {1}]."),
    *(r"\boxed{{{0} {1}}}", r"So $\boxed{{{0}{1}}}$", "Action: {0} {1}", "I play {0} {1}."),
    *("Move disk 1 from {0} to {1}", 'move(source="{0}", target="{1}")', '{{"move": "{0}{1}"}}'),
    "Disk 3 cannot move, so I choose [{0} {1}]",
    "This frees disk 2. [{0} {1}]",
    TALK + "[{0} {1}]",
]


@pytest.mark.parametrize("form", FORMS)
def test_one_move_is_played(form):
    for source, target in permutations("ABC", 2):
        game = hanoi.Game(pos=source + "CC", goal="ABA")
        assert game.step(form.format(source, target)).played == (1, source, target)


def test_two_different_moves_are_never_played():
    unmarked = [form for form in FORMS if "boxed" not in form and "Action" not in form]
    for first, second, between in product(FORMS, unmarked, ["\n", ". Or maybe:\n", ". ", " or "]):
        action = first.format("A", "B") + between + second.format("A", "C")
        assert not hanoi.Game(disks=3).step(action).legal, action


@pytest.mark.parametrize(
    "action",
    [
        *(("A", "C"), [0, 2], [1, 0, 2], ["AC"], {"source": "A", "target": "C"}, "left to right"),
        "<think>[A B]</think>[A C]",
        "I need to move the largest disk to C. [A C]",
        "Disk 2 must go to B eventually, so I move disk 1 from A to C.",
        "To get disk 3 to C, I first move disk 1. [A C]",
        "I need to get the largest disk to the target peg. " + TALK + "[A C]",
        TALK * 99 + "Move disk 1 from A to C.",
        "I need to move disk 1 to C.",
        '{"reasoning": "A to B is slower.", "action": "[A C]"}',
        {"reasoning": "A to B is slower.", "action": {"from": "A", "to": "C"}},
        "[A C]. That is my final answer.",
        "A to B is slower.\n<answer>[A C]</answer>",
        "A to B is slower.\nFinal answer: A C",
        r"A to B is slower. \boxed{A C}",
        "A: [3, 2, 1]\nB: []\nC: []\nI move disk 1 from A to C. [A C]",
        providers.anthropic_message("[A C]", "[A B]"),
        providers.openai_completion("[A B]", "", [{"from_peg": 0, "to_peg": 2}]),
    ],
    ids=lambda action: str(action)[:30],
)
def test_only_what_is_meant_is_read(action):
    assert hanoi.Game(disks=3).step(action).played == (1, "A", "C")


@pytest.mark.parametrize(
    "action",
    [
        *("Don't play [A C]", "[A C] is illegal.", "Last turn I moved A to C.", "A to C?"),
        *("Peg A has [3, 2].", "1 2", "<think>[A C]", "Move all disks from A to C.", "A B C"),
        *(r"\boxed{A C} \boxed{A B}", "I choose [A C] then B A", ["AC", "AB"], "\ud800"),
        *("I must move disk 1 to B. [A C]", "I need to move disk 3 from B to C. [A C]"),
        *(None, 5, [], {}, [None], {"from": None, "to": []}, {"role": "user", "content": "AC"}),
    ],
    ids=ascii,
)
def test_a_doubtful_action_is_a_bad_one(action):
    step = hanoi.Game(pos="ACB").step(action)
    assert step.error.reason in ("no-moves", "unreadable", "ambiguous") and step.pos == "ACB"


def test_a_notation_that_begins_with_the_target_is_never_turned_round():
    game = hanoi.Game(pos="AC", notation="[{to} {from}]")
    assert not game.step("I choose [A B]").legal
    assert game.step("[B A]").pos == "BC"


def test_a_disk_may_land_on_a_disk():
    game = hanoi.Game(pos="ABB")
    assert game.step("Move disk 1 onto disk 3").error.reason == "not-on-top"
    assert game.step("Move disk 1 onto disk 2").played == (1, "A", "B")


@pytest.mark.parametrize("rival", ["left to middle", "from a to b", "(left, middle)", "A to B"])
@pytest.mark.parametrize(
    "move", ["[A C]", 'move(source="A", target="C")', '{"from": "A", "to": "C"}']
)
def test_a_rival_is_seen_however_it_is_worded_and_wherever_it_stands(rival, move):
    for action in (f"Move {rival}. {TALK}{move}", f"Move {rival}, {move}", f"{move} move {rival}"):
        assert not hanoi.Game(disks=3).step(action).legal, action


MOVES = ["Move disk 1 from A to C", "A -> C", "[A C]"]
HEDGED = [
    *("{} would be a blunder.", "{} is a bad idea.", "{} might work.", "{} was my last move."),
    *("Maybe {}.", "Suppose I play {}.", "If I play {}, I lose.", "I could play {}."),
    *("For example, {}.", "Write it as e.g. {}.", "I should have played {}.", "~~{}~~", "❌ {}"),
    *("Earlier, I played {}.", "Earlier I played {}. Now I pass.", "{}. I give up."),
    *("{}. Actually, B.", "{}. No, B.", "{}. Sorry, to B.", "{}, I mean B.", "{}. Make that B."),
    *("{}. Put it on B instead.", "{} or B", "{}, or maybe to peg B.", "{} (or B)", "{}, maybe B"),
    *("{}. Scratch that.", "{}. Oops!", "{}. Wait, no.", "{}. Never mind.", "Disregard {}."),
    *("{}. That would be illegal.", "{}, which is a mistake.", "{}. But that isn't allowed."),
    *("{} loses.", "Should I play {}", "I almost played {}.", "I played {} two turns ago."),
    *("Hypothetically, {}.", "My opponent played {}.", "I decline to play {}.", "You said {}."),
    *("One option is {}.", "{} (just kidding)", "{}. On second thought, B.", "{}. B is better."),
]
PLAIN = [
    *("I would play {}.", "The best move would be {}.", "I should play {}.", "{} is best."),
    *(
        "Disk 1 was on top, {}.",
        "Actually, {}.",
        "Oops, my mistake. {}.",
        "Wait, let me see. {}.",
        "Correction: {}",
    ),
    *("My last move was illegal, so {}.", "That was wrong. I play {} instead.", "{}, not B."),
    *("{}, which would be best.", "{} as C was empty.", "{} since it is not covered."),
    *("{}. This would free disk 2.", "{}. It does not break a rule.", "{} to undo that."),
    *("{}. Let me know if you want more.", "{}. What is the board now?", "{}, leaving B empty."),
    *("{}. Disk 2 stays on A.", "Either B or C is free. {}.", "If I am right, {}.", "No. {}."),
    *("{}. There is no better move.", "{}. I will wait for the board.", "{}, which is not taken."),
    *("{} begins the solution.", "{} leaves B empty.", "{} thanks", "With 3 disks, I play {}."),
    *("Considering the board, {}.", "I have already checked. {}.", "{} rather than B."),
]


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("form", HEDGED)
def test_a_move_that_is_hedged_or_taken_back_is_not_played(form, move):
    assert not hanoi.Game(disks=3).step(form.format(move)).legal


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("form", PLAIN)
def test_a_hedge_about_something_else_changes_nothing(form, move):
    assert hanoi.Game(disks=3).step(form.format(move)).played == (1, "A", "C")


@pytest.mark.parametrize("pegs", [("A", "B", "C"), ("1", "2", "3"), ("Red", "Green", "Blue")])
@pytest.mark.parametrize("form", ["{0} to {1} or {2}", "{1} or {0} to {2}", "{0} to {1}/{2}"])
def test_a_choice_of_pegs_is_no_move(form, pegs):
    game = hanoi.Game(disks=3, peg_names=pegs)
    assert not game.step("Move disk 1 from " + form.format(*pegs)).legal
    assert game.step("Move disk 1 from {} to {}".format(*pegs)).legal
