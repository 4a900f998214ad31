"""Only what the assistant shows is read from a provider's object, however it was saved."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hanoi_service as hanoi
from hanoi_service.reading.chats import Chat, Reply, is_chat, moves_of_call
from hanoi_service.reading.objects import MAX_PYTHON, unpacked
from hanoi_service.reading.scope import split_thinking
from tests import providers

SAVED = {
    "object": lambda value: value,
    "sdk": lambda value: SimpleNamespace(model_dump=lambda: value),
    "json": json.dumps,
    "indented": lambda value: "\ufeff" + json.dumps(value, indent=2),
    "pandas": repr,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("shape", providers.SHAPES)
def test_only_visible_text_and_tool_calls_are_read(shape, saved):
    calls = [{"source": "A", "target": "C", "why": "hidden"}, {"thought": "hidden"}]
    assert unpacked(SAVED[saved](shape("it's\nshown", "hidden"))) == Chat([Reply("it's\nshown")])
    chat = unpacked(SAVED[saved](shape("shown", "hidden", calls)))
    assert chat.actions == [{"from": "A", "to": "C"}, None]
    assert chat.last.answer == [{"from": "A", "to": "C"}]


def test_a_chat_may_be_an_array_or_have_a_message_on_each_line():
    chat = providers.whole_chat("shown", "hidden")
    for answer in (np.array(chat), str(np.array(chat)), "\n".join(map(json.dumps, chat))):
        assert unpacked(answer) == Chat([Reply("shown")])


def test_a_tools_output_parts_the_turns_of_responses():
    output = {"type": "function_call_output", "call_id": "c", "output": [{"text": "hidden"}]}
    first, second = (providers.openai_items("so", "", [{"move": move}]) for move in ("AB", "AC"))
    chat = unpacked([*first, output, *second[2:], output, *providers.openai_items("done")])
    assert chat.actions == ["AB", "AC", "done"]


@pytest.mark.parametrize(
    "answer",
    [
        repr(providers.whole_chat("AB", "AC"))[:-20],
        json.dumps(providers.openai_line("AB", "AC"))[:-20],
        repr(providers.whole_chat("AB", "AC " * MAX_PYTHON)),
        "[{'role': 'user', 'content': array([{'text': 'AC'}], dtype=object)}]",
        "ChatCompletionMessage(content='AB', role='assistant', reasoning_content='AC')",
        {"reasoning": "AC", "answer": "AC"},
        '{"response": "AC"}',
    ],
    ids=range(7),
)
def test_what_cannot_be_told_apart_is_not_read(answer):
    chat = unpacked(answer)
    assert chat.flaw and not chat.replies


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(("line", "words"), providers.FAILURES, ids=lambda _: "")
def test_a_failure_has_the_providers_words_and_no_reply(line, words, saved):
    chat = unpacked(SAVED[saved](line))
    assert words in chat.failure and not chat.replies


@pytest.mark.parametrize(("provider", "reason"), providers.LIMITS + providers.BLOCKS)
def test_a_reply_that_its_provider_ended_is_cut_short(provider, reason):
    assert unpacked(providers.ended(provider, reason, "AB")) == Chat([Reply("AB", cut_short=True)])


@pytest.mark.parametrize(("provider", "reason"), providers.LIMITS)
def test_tokens_that_all_went_on_thinking_are_no_failure(provider, reason):
    assert unpacked(providers.ended(provider, reason)) == Chat([Reply(cut_short=True)])


@pytest.mark.parametrize("own", [{"error": "timeout"}, {"error": {"message": "timeout"}}])
@pytest.mark.parametrize("text", ["", "AB"])
def test_a_users_own_columns_mean_nothing(own, text):
    row = {"id": 1, "status": "failed", "reason": "length"} | own
    assert unpacked(row | providers.logged_chat(text)) == Chat([Reply(text)])
    assert unpacked(row | {"messages": [{"role": "user", "content": text}]}) == Chat([])
    assert not is_chat(row | {"response": text})


def test_a_request_that_was_tried_again_has_not_failed():
    failed, answered = providers.ended("gemini", "OTHER"), providers.gemini_response("AB")
    assert unpacked([failed, answered]) == Chat([Reply("AB")])


PARTS = [{"type": "text", "text": text} for text in ("A -", "> C")]
CHUNKS = [{"role": "model", "parts": [{"text": part["text"]}]} for part in PARTS]
ASKED = {"role": "user", "parts": [{"text": "Go."}]}


@pytest.mark.parametrize(
    ("chat", "texts"),
    [
        (PARTS, ["A -> C"]),
        ({"role": "assistant", "content": PARTS}, ["A -> C"]),
        ({"type": "ai", "content": ["A -", "> C"]}, ["A -> C"]),
        ({"role": "assistant", "content": np.array(["A -", "> C"])}, ["A -> C"]),
        ([ASKED, *CHUNKS, ASKED, *CHUNKS], ["A -> C"] * 2),
        (CHUNKS, ["A -", "> C"]),
        (providers.openai_mcp_response("A -> C", "hidden")["output"], ["A -> C"]),
    ],
)
def test_the_parts_of_a_reply_are_joined_with_nothing_between(chat, texts):
    assert unpacked(chat).actions == texts


@pytest.mark.parametrize("saved", ["object", "json", "pandas"])
@pytest.mark.parametrize(
    ("name", "holder"),
    [("from", "value"), ("speaker", "text"), ("sender", "message"), ("role", "content")],
)
def test_no_list_that_names_speakers_is_free_text(name, holder, saved):
    def read(*speakers):
        return unpacked(SAVED[saved]([{name: one, holder: one} for one in speakers]))

    assert read("human", "gpt", "human") == Chat([Reply("gpt")])
    assert read("Ann", "Bob") == Chat([])


def test_a_sharegpt_row_is_a_chat():
    row = {"id": 1, "conversations": providers.sharegpt_chat("shown", "hidden")}
    assert unpacked(row) == unpacked(json.dumps(row)) == Chat([Reply("shown")])


def test_an_object_deep_in_lists_is_looked_at_no_more_often():
    def looks(depth):
        seen = []
        value = SimpleNamespace(model_dump=lambda: seen.append(depth) or {})
        for _ in range(depth):
            value = [value]
        unpacked(value)
        return len(seen)

    assert looks(8) == looks(1)


@pytest.mark.parametrize(
    "answer",
    [
        *("A -> C", [["A", "C"]], [{"from": "A", "to": "C", "text": "go"}]),
        *('{"to":"B"}\n{"to":"C"}', [{"from": "A", "to": "C", "value": 1}]),
    ],
)
def test_other_answers_stay_as_they_are(answer):
    assert unpacked(answer) is answer


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        ({"from_peg": 0, "to_peg": 2}, {"from": 0, "to": 2}),
        ({"diskId": 1, "toRod": "C", "fromRod": "A"}, {"disk": 1, "from": "A", "to": "C"}),
        ({"moves": ["AC"], "source": "A", "target": "C"}, ["AC"]),
        ({"from": "A", "source": "B", "to": "C"}, None),
        ({"code": "print('A -> C')"}, None),
        ('{"source": "A", "tar', None),
    ],
)
def test_the_moves_of_a_tool_call(arguments, moves):
    assert moves_of_call(arguments) == moves


NAMES = "role type content parts output choices message text tool_calls function arguments moves"
JUNK = st.recursive(
    st.sampled_from([None, 1, True, "", "assistant", "text", "function", "{", "AC"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES.split()), inner)
    ),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(JUNK)
def test_any_object_is_read_like_its_json(value):
    direct = unpacked(value)
    if isinstance(direct, Chat) and isinstance(value, dict):
        saved = unpacked(json.dumps(value))
        assert not value or (saved.actions, saved.last.answer) == (
            direct.actions,
            direct.last.answer,
        )


THINKING = [
    *(("<think>", "</think>"), ("<seed:think>", "</seed:think>"), ("[THINK]", "[/THINK]")),
    *(("<|START_THINKING|>", "<|END_THINKING|>"), ("<|channel>thought\n", "<channel|>")),
    *(("<|begin_of_thought|>", "<|end_of_thought|>"), ("◁think▷", "◁/think▷")),
    *(('<Reasoning effort="low">', "</Reasoning>"), ("<inner-scratchpad>", "</inner-scratchpad>")),
    *(("<ThinkingProcess>", "</ThinkingProcess>"), ("<innerThought>", "</innerThought>")),
    *(("<|content_thinking|>", "<|content_text|>"), ("<|channel|>analysis", "assistantfinal")),
    *(("```thinking\n", "\n```"), ("~~~ thought\n", "\n~~~"), ("````think\n```\n", "\n````")),
]


@pytest.mark.parametrize(("opening", "closing"), THINKING)
def test_thinking_is_dropped_whatever_marks_it(opening, closing):
    text = f"Well.\n{opening}draft{closing}\nshown"
    shown, is_open = split_thinking(text)
    assert (shown.split(), is_open) == (["Well.", "shown"], False)
    assert shown.count("\n") == text.count("\n")
    assert split_thinking(f"{opening}draft")[1]
    if opening[0] not in "`~":  # The prompt may have opened it.
        assert split_thinking(f"draft{closing}shown")[0].strip() == "shown"


@pytest.mark.parametrize("mark", {mark.strip(): 0 for pair in THINKING[:-3] for mark in pair})
def test_no_move_is_written_with_a_mark_of_thinking(mark):
    with pytest.raises(hanoi.InputError, match="whole reply"):
        hanoi.verify("", disks=1, notation=mark + " {from} {to}")


@pytest.mark.parametrize(
    "mark",
    [
        *("<no_think>", "</no_think>", "<|no-thinking|>", "<nothink>", "<rethink>", "<think/>"),
        *("<NoThink>", "<Rethink>", "<THINKER>"),
        *("/think", "[Reasoning]", "```text\nthinking\n```", "1 < 2, I think, and A -> C"),
    ],
)
def test_what_only_looks_like_thinking_stays(mark):
    assert split_thinking(f"A B {mark} A C") == (f"A B {mark} A C", False)
