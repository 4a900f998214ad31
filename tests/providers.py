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


def gemini_interaction(text, hidden="", calls=()):
    asked = {"type": "user_input", "content": [{"type": "text", "text": hidden}]}
    thought = {"type": "thought", "summary": [{"type": "text", "text": hidden}]}
    said = {"type": "model_output", "content": [{"type": "text", "text": text}]}
    called = [{"type": "function_call", "id": "c", "name": "move", "arguments": c} for c in calls]
    return {"id": "i", "status": "completed", "steps": [asked, thought, said, *called]}


def openai_mcp_response(text, hidden="", calls=()):
    """Its commentary is thinking, and a call holds the tool's output."""
    reasoning, message, *called = openai_items(text, hidden, calls)
    commentary = openai_items(hidden)[1] | {"phase": "commentary"}
    served = {"type": "mcp_call", "id": "c", "server_label": "s", "output": hidden}
    output = [reasoning, commentary, *(call | served for call in called), message]
    return openai_response("") | {"output": output}


def langchain_chat(text, hidden="", calls=()):
    """The calls are both among the provider's own parts and in a list of LangChain's."""
    listed = [{"name": "move", "args": call, "id": "t", "type": "tool_call"} for call in calls]
    return [
        {"content": hidden, "type": "human"},
        {"content": anthropic_blocks(text, hidden, calls), "type": "ai", "tool_calls": listed},
        {"content": hidden, "type": "tool", "tool_call_id": "t"},
    ]


def stored_langchain_chat(*reply):
    return [{"type": message["type"], "data": message} for message in langchain_chat(*reply)]


def sharegpt_chat(text, hidden=""):
    return [{"from": "human", "value": hidden}, {"from": "gpt", "value": text}]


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
    *(openai_mcp_response, gemini_interaction, langchain_chat, stored_langchain_chat),
    *(whole_chat, logged_chat),
]


def ended(provider, reason, text=""):
    """A response whose provider gives this reason for its end."""
    match provider:
        case "openai":
            choice = {"index": 0, "finish_reason": reason, "message": openai_message(text or None)}
            return openai_completion("") | {"choices": [choice]}
        case "responses":
            details = {"status": "incomplete", "incomplete_details": {"reason": reason}}
            return openai_response(text) | details | ({} if text else {"output": []})
        case "anthropic":
            return anthropic_message(text) | {"stop_reason": reason}
        case "gemini":
            content = {"content": gemini_content(text)} if text else {}
            return {"candidates": [content | {"finishReason": reason}]}
        case "interactions":
            return gemini_interaction(text) | {"status": reason}
        case "langchain":
            return {"type": "ai", "content": text, "response_metadata": {"finish_reason": reason}}
        case "ollama":
            return {"message": {"role": "assistant", "content": text}, "done_reason": reason}
        case "bedrock":
            message = {"role": "assistant", "content": [{"text": text}]}
            return {"output": {"message": message}, "stopReason": reason}


LIMITS = [
    *(("openai", "length"), ("openai", "model_length"), ("responses", "max_output_tokens")),
    *(("anthropic", "max_tokens"), ("anthropic", "model_context_window_exceeded")),
    *(("gemini", "MAX_TOKENS"), ("interactions", "incomplete")),
    *(("interactions", "budget_exceeded"), ("langchain", "length")),
    *(("ollama", "length"), ("bedrock", "max_tokens")),
]
BLOCKS = [
    *(("openai", "content_filter"), ("responses", "content_filter"), ("anthropic", "refusal")),
    *(("gemini", reason) for reason in ("SAFETY", "RECITATION", "PROHIBITED_CONTENT", "OTHER")),
    *(("interactions", "failed"), ("interactions", "cancelled"), ("langchain", "content_filter")),
    ("bedrock", "guardrail_intervened"),
]
_ERROR = {"code": "server_error", "message": "Try later."}
_ANTHROPIC_ERROR = {"type": "error", "error": {"type": "api_error", "message": "Try later."}}
# Each with some of the provider's words.
FAILURES = [
    ({"custom_id": "one", "response": None, "error": _ERROR}, "server_error: Try later."),
    ({"custom_id": "one", "response": {"status_code": 500, "body": {"error": _ERROR}}}, "later"),
    ({"custom_id": "one", "result": {"type": "errored", "error": _ANTHROPIC_ERROR}}, "later"),
    ({"custom_id": "one", "result": {"type": "canceled"}}, "canceled"),
    ({"custom_id": "one", "result": {"type": "expired"}}, "expired"),
    ({"key": "one", "error": {"code": 8, "message": "Try later."}}, "later"),
    ({"key": "one", "response": {"promptFeedback": {"blockReason": "BLOCKLIST"}}}, "BLOCKLIST"),
    ({"request": {"contents": []}, "processed_time": "", "status": "Try later."}, "later"),
    ({"error": _ERROR}, "later"),
    (_ANTHROPIC_ERROR, "later"),
    (openai_response("") | {"output": [], "status": "failed", "error": _ERROR}, "later"),
    (openai_response("") | {"output": [], "status": "cancelled"}, "cancelled"),
    *((ended(provider, reason), reason) for provider, reason in BLOCKS),
]
