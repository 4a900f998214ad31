"""Replies in the shapes of the providers' Python packages, each with `hidden` wherever it fits."""

import json


def openai_message(text, hidden="", calls=()):
    tool_calls = [
        {"id": "c", "type": "function", "function": {"name": "move", "arguments": json.dumps(call)}}
        for call in calls
    ]
    message = {"content": text, "refusal": None, "role": "assistant", "function_call": None}
    return message | {"reasoning_content": hidden, "tool_calls": tool_calls or None}


def openai_completion(*reply):
    choice = {"index": 0, "finish_reason": "stop", "message": openai_message(*reply)}
    return {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}


def openai_items(text, hidden="", calls=()):
    reasoning = {
        "id": "r",
        "type": "reasoning",
        "summary": [{"type": "summary_text", "text": hidden}],
        "content": [{"type": "reasoning_text", "text": hidden}],
    }
    content = [{"type": "output_text", "text": text, "annotations": []}]
    message = {"id": "m", "type": "message", "role": "assistant", "status": "completed"}
    called = {"type": "function_call", "call_id": "c", "name": "move"}
    items = [called | {"arguments": json.dumps(call)} for call in calls]
    return [reasoning, message | {"content": content}, *items]


def openai_response(text, hidden="", calls=()):
    about = {"id": "r", "object": "response", "created_at": 1, "model": "m", "instructions": hidden}
    tools = {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    output = openai_items(text, hidden, calls)
    return about | tools | {"text": {"format": {"type": "text"}}, "output": output}


def openai_line(*reply):
    response = {"status_code": 200, "request_id": "r", "body": openai_completion(*reply)}
    return {"id": "b", "custom_id": "one", "response": response, "error": None}


def anthropic_blocks(text, hidden="", calls=()):
    uses = [{"type": "tool_use", "id": "t", "name": "move", "input": call} for call in calls]
    thinking = {"type": "thinking", "thinking": hidden, "signature": "s"}
    return [thinking, {"type": "text", "text": text}, *uses]


def anthropic_message(*reply):
    about = {"id": "m", "type": "message", "role": "assistant", "model": "m"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    return about | {"content": anthropic_blocks(*reply), "stop_reason": "end_turn", "usage": usage}


def anthropic_line(*reply):
    return {
        "custom_id": "one",
        "result": {"type": "succeeded", "message": anthropic_message(*reply)},
    }


def gemini_content(text, hidden="", calls=()):
    called = [{"functionCall": {"name": "move", "args": call}} for call in calls]
    return {"role": "model", "parts": [{"text": hidden, "thought": True}, {"text": text}, *called]}


def gemini_response(*reply):
    return {"candidates": [{"content": gemini_content(*reply), "finishReason": "STOP"}]}


def gemini_line(text, hidden="", calls=()):
    request = {"contents": [{"role": "user", "parts": [{"text": hidden}]}]}
    return {"key": "one", "request": request, "response": gemini_response(text, hidden, calls)}


def whole_chat(text, hidden="", calls=()):
    return [
        {"role": "system", "content": hidden},
        {"role": "user", "content": [{"type": "text", "text": hidden}]},
        openai_message(text, hidden, calls),
        {"role": "tool", "tool_call_id": "c", "content": hidden},
    ]


def logged_chat(*reply):
    return {"messages": whole_chat(*reply)}


SHAPES = [
    *(openai_message, openai_completion, openai_items, openai_response, openai_line),
    *(anthropic_blocks, anthropic_message, anthropic_line),
    *(gemini_content, gemini_response, gemini_line),
    *(whole_chat, logged_chat),
]
