"""Chats and providers' objects, through every door."""

import csv
import io
import json
from types import SimpleNamespace

import pytest

import hanoi_service as hanoi
from hanoi_service.cli.main import main
from tests import providers

RIGHT = "A -> B\nA -> C\nB -> C"


def chat_of(*replies):
    asked = {"role": "user", "content": "Your move, such as [A C]?"}
    return [one for reply in replies for one in (asked, {"role": "assistant", "content": reply})]


def sheet_of(cell):
    file = io.StringIO()
    csv.writer(file).writerows([["id", "moves"], [1, cell]])
    return file.getvalue()


@pytest.mark.parametrize("shape", providers.SHAPES)
@pytest.mark.parametrize(
    ("shown", "hidden", "outcome"), [(RIGHT, "A -> C", "optimal"), ("No idea.", RIGHT, "unread")]
)
def test_every_door_reads_only_what_is_shown(
    client, tmp_path, capsys, shape, shown, hidden, outcome
):
    answer = shape(shown, hidden)
    text = json.dumps(answer)
    (file := tmp_path / "reply.json").write_text(text)
    main(["verify", "--disks=2", "--format=json", str(file)])
    rows = [json.dumps({"moves": answer}), sheet_of(text), sheet_of(repr(answer))]
    rows += [text] * shape.__name__.endswith("_line")
    results = [
        json.loads(capsys.readouterr().out),
        hanoi.verify(answer, disks=2).to_dict(),
        hanoi.verify(SimpleNamespace(model_dump=lambda: answer), disks=2).to_dict(),
        *hanoi.grade([{"moves": answer}], disks=2),
        client.post("/verify?disks=2", json=answer).json,
        client.post("/verify", json={"disks": 2, "moves": answer}).json,
        client.post("/verify?disks=2", data={"moves": (io.BytesIO(text.encode()), "a.json")}).json,
        *(
            client.post("/grade?disks=2", data=row, buffered=True).json["results"][0]
            for row in rows
        ),
    ]
    assert [result["outcome"] for result in results] == [outcome] * len(results)


@pytest.mark.parametrize("shape", providers.SHAPES)
@pytest.mark.parametrize(
    "calls",
    [
        [{"source": source, "target": target} for source, target in ("AB", "AC", "BC")],
        [{"from_peg": source, "to_peg": target} for source, target in ((0, 1), (0, 2), (1, 2))],
        [{"from_peg": source, "to_peg": target} for source, target in ((1, 2), (1, 3), (2, 3))],
    ],
)
def test_each_tool_call_is_a_turn_and_text_beside_it_is_none(shape, calls):
    one_message = shape("[C A]", "[C B]", calls)
    many_messages = [shape("[C A]", "[C B]", [call]) for call in calls]
    assert hanoi.verify(one_message, disks=2).optimal
    for chat in (one_message, many_messages):
        assert hanoi.verify(chat, disks=2, turns="all").optimal


def test_bad_turns_are_counted_and_play_ends_at_the_goal():
    chat = chat_of("[A B]", "Hmm.", "[A B]", "[A C]", "[B C]", "Done! [C A]")
    verdict = hanoi.verify(chat, disks=2, turns="all", include=["moves"])
    assert (verdict.outcome, verdict.score, verdict.illegal_moves) == ("solved", 3 / 5, 2)
    assert (verdict.error.move, verdict.error.reason, len(verdict.moves)) == (2, "no-moves", 3)
    assert hanoi.verify(chat[:8], disks=2, turns="all").outcome == "illegal"
    assert hanoi.verify(chat, disks=2, turns="all", on_illegal="stop").pos == "BA"
    assert hanoi.verify(chat_of("Hmm.", "No."), disks=2, turns="all").outcome == "unread"


@pytest.mark.parametrize(
    ("replies", "outcomes"),
    [(("[A B]", "[A C]", "[B C]"), ["optimal", "illegal"]), (("1 2", "1 2"), None)],
)
def test_every_choice_for_a_chat_leads_to_a_verdict(replies, outcomes):
    chat, turns = chat_of(*replies), None if outcomes else "all"
    error = hanoi.verify(chat, disks=2, turns=turns).error
    asked = [{"turns": turns} | choice.parameters for choice in error.choices]
    assert error.reason == "ambiguous"
    assert [hanoi.verify(chat, disks=2, **one).outcome for one in asked] == (
        outcomes or ["illegal"] * 2
    )


def test_a_last_message_that_solves_it_is_the_answer():
    assert hanoi.verify(chat_of("[A C]", RIGHT), disks=2).optimal


def test_a_rows_turns_are_a_count():
    rows = [{"turns": 3, "moves": chat_of("[A B]", "[A C]", "[B C]")}]
    assert [result.outcome for result in hanoi.grade(rows, disks=2, turns="all")] == ["optimal"]


def test_what_only_one_text_has_is_refused_for_turns():
    with pytest.raises(hanoi.InputError, match="turns=last"):
        hanoi.verify(chat_of("AC"), disks=1, turns="all", lines="1")


@pytest.mark.parametrize(("line", "words"), providers.FAILURES, ids=lambda _: "")
def test_every_door_gives_the_words_of_a_provider_that_failed(client, line, words):
    verdicts = [hanoi.verify(line, disks=2, turns=turns) for turns in (None, "all", "last")]
    assert {verdict.outcome for verdict in verdicts} == {"unread"}
    details = [verdict.error.detail for verdict in verdicts]
    details.append(hanoi.Game(disks=2).step(line).error.detail)
    details.append(client.post("/step", json={"disks": 2, "action": line}).json["error"]["detail"])
    assert all("provider" in detail and words in detail for detail in details)


@pytest.mark.parametrize("turns", [None, "all"])
@pytest.mark.parametrize(("provider", "reason"), providers.LIMITS)
def test_a_reply_that_hit_a_limit_is_cut_short_and_has_no_diagnosis(provider, reason, turns):
    def verdict(text, disks=1):
        reply = providers.ended(provider, reason, text)
        return hanoi.verify(reply, disks=disks, turns=turns, include="diagnosis")

    draft = "<answer>A -> C</answer>\nLet me che"
    verdicts = [verdict(""), verdict("A -> C", 3), verdict("<answer>A C</answer>"), verdict(draft)]
    assert [one.outcome for one in verdicts] == ["unread", "unfinished", "optimal", "unread"]
    assert all(one.read_as.cut_short and one.to_dict()["diagnosis"] is None for one in verdicts)
    assert (
        "cut off" in hanoi.Game(disks=1).step(providers.ended(provider, reason, draft)).error.detail
    )


def test_a_draft_is_graded_only_if_that_is_asked_for():
    reply = providers.ended("openai", "length", f"<answer>{RIGHT}</answer>\nLet me che")
    (choice,) = hanoi.verify(reply, disks=2).error.choices
    assert hanoi.verify(reply, disks=2, **choice.parameters).optimal
