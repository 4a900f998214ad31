"""Only what the assistant shows is read from a provider's object, however it was saved."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_service.reading.chats import Chat, Reply
from hanoi_service.reading.objects import MAX_PYTHON, unpacked
from hanoi_service.reading.tool_calls import moves_of_call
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


@pytest.mark.parametrize(
    "line",
    [
        {"custom_id": "AC", "response": None, "error": {"code": "x", "message": "AC"}},
        {"custom_id": "AC", "response": {"status_code": 400, "body": {"error": {"message": "AC"}}}},
        {"custom_id": "AC", "result": {"type": "expired"}},
        [{"role": "user", "content": "AC"}],
    ],
)
def test_a_failed_request_has_no_reply(line):
    assert unpacked(line) == Chat([])


def test_a_reply_that_ran_out_of_tokens_says_so():
    assert unpacked(providers.anthropic_message("") | {"stop_reason": "max_tokens"}).last.cut_short


@pytest.mark.parametrize(
    "answer",
    ["A -> C", [["A", "C"]], [{"from": "A", "to": "C", "text": "go"}], '{"to":"B"}\n{"to":"C"}'],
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
