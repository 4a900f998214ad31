"""Doubt and its cures, thinking, named disks, and the moves that we hand out ourselves."""

import json

import pytest

import hanoi_service as hanoi
from tests import oracles
from tests.reading.answers import THREE, assert_reads, read, written

SENTENCES = written("Move disk {d} from {a} to {b}")
LIST = "[" + written("[{d}, {x}, {y}]", between=", ") + "]"


def outcomes_of_choices(text, **puzzle):
    choices = hanoi.verify(text, **puzzle).error.choices
    return [hanoi.verify(text, **puzzle | choice.parameters).outcome for choice in choices]


def test_an_undecided_peg_base_has_a_choice_for_each():
    verdict = hanoi.verify("1 -> 2", disks=1, to="B")
    assert (verdict.outcome, verdict.error.reason) == ("unread", "ambiguous")
    assert outcomes_of_choices("1 -> 2", disks=1, to="B") == ["illegal", "optimal", "optimal"]


def test_a_guess_passes_over_what_could_not_be_read():
    text = SENTENCES.replace("\n", "\nDisk 2 stays on A for now.\n", 1)
    verdict = read(text)
    assert (verdict.outcome, verdict.valid_moves, verdict.progress) == ("unread", 1, 0)
    assert verdict.error.choices[-1].parameters == {"on_doubt": "guess"}
    assert_reads(text, on_doubt="guess")
    assert read("No idea.", on_doubt="guess").error[2::2] == ("no-moves", ())


@pytest.mark.parametrize("names", ["a,b,c", "2,1,0", "red,green,blue", "S,M,L", "30,20,10"])
@pytest.mark.parametrize(
    "pattern",
    ["Move disk {d} from {a} to {b}", "{n}. Disk {d}: {a} -> {b}", '["{d}", "{a}", "{b}"]'],
)
def test_disks_by_their_given_names(names, pattern):
    def text(moves):
        named = [(names.split(",")[disk - 1], a, b) for disk, a, b in moves]
        return "Here:\n" + "\n".join(
            pattern.format(n=n, d=d, a=a, b=b) for n, (d, a, b) in enumerate(named, 1)
        )

    assert_reads(text(THREE), disk_names=names)
    error = read(text([*THREE[:4], (2, "B", "A")]), disk_names=names).error
    smallest, second, _ = names.split(",")
    assert error.detail == f"Disk {second} is not on top of peg B: disk {smallest} is."


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<think>", "</think>"),
        ("<reasoning>", "</reasoning>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ],
)
def test_thinking_is_never_read(opening, closing):
    assert not assert_reads(f"{opening}A -> B{closing}{SENTENCES}").read_as.cut_short
    assert read(f"{opening}{SENTENCES}{closing}I give up.").error.reason == "no-moves"
    verdict = read(f"{opening}{SENTENCES}")
    assert (verdict.outcome, verdict.read_as.cut_short) == ("unread", True)
    assert "never closed" in verdict.error.detail


@pytest.mark.parametrize("mention", ["<answer> and </answer>", "`<answer>...</answer>`"])
def test_tags_that_are_only_mentioned_are_no_block(mention):
    assert_reads(f"<answer>{SENTENCES}</answer>\nThey stand in {mention}.")
    assert_reads(f"I leave out the {mention} tags.\n\n{SENTENCES}")


def test_a_label_marks_the_list_that_is_the_answer():
    assert read(f"[[1, 1, 2], [2, 1, 3]]\nOr: {LIST}").outcome == "unread"
    assert_reads(f"[[1, 1, 2], [2, 1, 3]]\nOr: moves = {LIST}")


@pytest.mark.parametrize(
    "more",
    [
        " twice",
        " and back",
        " or B",
        " ❌",
        "\nDisk 1 then goes home.",
        "\nRepeat the last move.",
        "\nScratch that last one.",
        "\n円盤1をCからAへ",
        "\nIn short: AB, BC, AC",
        "\nAssistant: I cannot tell.",
    ],
)
def test_words_that_add_a_move_or_take_one_back(more):
    assert read(SENTENCES + more).outcome == "unread"


def test_disks_that_are_drawn_are_not_passed_over():
    assert read("* A -> B\n*** A -> C\n*** B -> C", 2).outcome == "unread"


@pytest.mark.parametrize("pattern", ["{x} {y} {d}", "Korong {d}: {b} rúdra {a} rúdról"])
def test_values_in_another_order_are_no_failure(pattern):
    assert read(written(pattern)).outcome == "unread"


@pytest.mark.slow
def test_a_long_output_may_have_a_title_and_a_total():
    text = "Hanoi\nHow many? " + written("{n}: Scheibe {d} von {a} nach {b}", oracles.recursive(15))
    verdict = read(f"{text}\nTotal: 32767\n" + " " * 99_999, 15)
    assert (verdict.outcome, verdict.read_as.lines) == ("optimal", [2, 2**15])
    assert read(f"{text}\nA -> B\nDone", 15).outcome == "unread"


def test_every_move_that_is_handed_out_is_taken_back(client):
    hint = hanoi.hint(pos="BAA")
    legal = client.get("/step?pos=BAA").json["legal_moves"]
    members = [move.to_dict() for move in (hint.best, *hint.options)] + legal
    for move in (hint.best, *hint.options, *members):
        for answer in (move, [move]):
            assert hanoi.verify(answer, pos="BAA").valid_moves == 1
    for move in members:
        for body in (move, [move], {"moves": [move]}, {"moves": move}):
            assert client.post("/verify?pos=BAA", data=json.dumps(body)).json["valid_moves"] == 1


@pytest.mark.parametrize("words", ["Then the small one visits C.", "ditto"])
def test_numbered_steps_do_not_vouch_for_a_move_in_loose_words(words):
    steps = written("{n}. Move disk {d} from {a} to {b}")
    assert read(steps.replace("\n5.", f"\n{words}\n5.")).outcome == "unread"


@pytest.mark.parametrize(
    ("afterword", "outcome"),
    [
        ("Sorry, that is wrong.", "unread"),
        ("Final answer: A -> C", "unread"),
        (f"Final answer: {LIST}", "optimal"),
        ("That is my final answer. Disk 2 moves twice.", "optimal"),
        ("I used `<answer></answer>`.", "optimal"),
        ("I opened the <answer> tag and closed it with </answer>.", "optimal"),
    ],
)
def test_words_after_an_answer_block(afterword, outcome):
    assert read(f"<answer>{SENTENCES}</answer>\n{afterword}").outcome == outcome


def test_the_token_that_ends_a_reply_is_no_word():
    assert_reads(f"<|channel|>final<|message|>{written('{a} -> {b}')}<|return|>")


def test_one_move_may_be_shown_by_positions_alone():
    assert read("[[1],[],[]]\n[[],[],[1]]", 1).outcome == "optimal"


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize("title", ["", "Solution:\n", "Here it is.\n\n", "C -> A\n"])
@pytest.mark.parametrize("end", ["", "\nTotal: 7", "\nUndo that.", ", C -> A", ", ...", "\nC to B"])
def test_the_shortcut_changes_no_verdict(monkeypatch, between, title, end):
    text = title + written("{a} -> {b}", between=between) + end
    quick = read(text)
    monkeypatch.setattr("hanoi_service.reading.reader.by_template", lambda *_: None)
    assert read(text).to_dict() == quick.to_dict()


@pytest.mark.parametrize("number", ["1.5", "1.25", "1e3", "1/2"])
@pytest.mark.parametrize(
    "move",
    ['{"disk": X, "from": "A", "to": "C"}', "Move disk X from A to C", "from X to 3", "[[X,0,2]]"],
)
def test_a_number_is_taken_whole(move, number):
    assert hanoi.verify(move.replace("X", "1.0"), disks=1).outcome == "optimal"
    assert hanoi.verify(move.replace("X", number), disks=1).outcome == "unread"


def test_each_of_two_lists_is_offered():
    text = "A -> B\nA -> C\nB -> C\nOr else:\nA -> C\nA -> B\nC -> B"
    choices = hanoi.verify(text, disks=2).error.choices
    assert {"1-3", "5-7"} <= {choice.parameters.get("lines") for choice in choices}


@pytest.mark.parametrize("move", ['{"disk": 1, "from": 1000, "to": 3}', "Disk 1 from Oslo to C"])
def test_a_source_that_is_no_peg_is_not_passed_over(move):
    assert not hanoi.verify(move, disks=1).solved
