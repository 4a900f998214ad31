"""What the assistant said, in the shapes of OpenAI, Anthropic and Gemini.

Only the places that are named here are read. So reasoning, the user's words and a tool's stay
unread, and so does any kind of part that a provider adds later.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.reading.tool_calls import is_move_list, moves_of_call
from hanoi_service.yielding import in_turns

_Members: TypeAlias = dict[Any, Any]

_ASSISTANT = ("assistant", "model")
_ROLES = (*_ASSISTANT, "system", "developer", "user", "human", "tool", "function")
# The types of a part.
_TEXTS = ("text", "output_text")
_CALLS = ("function", "custom", "function_call", "custom_tool_call", "tool_use")
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning", "thought")
# Gemini's parts have no type, so its text is known by having no members but these.
_GEMINI_TEXT = {"text", "thought", "thought_signature", "thoughtSignature"}
# The members that hold something: a tool call, the parts of a message, several replies to one
# prompt, and whatever leads to those from a line of a batch or a log.
_CALL_HOLDERS = ("function", "custom", "function_call", "functionCall")
_PART_HOLDERS = ("content", "parts", "output", "tool_calls")
_SAMPLE_HOLDERS = ("choices", "candidates")
_WRAPPERS = ("response", "result", "body", "message", "messages", "contents", "steps")

_STOP_REASONS = ("finish_reason", "finishReason", "stop_reason", "status")
_OUT_OF_TOKENS = ("length", "max_tokens", "MAX_TOKENS", "incomplete")
_MAX_DEPTH = 8


class Reply(NamedTuple):
    """One message of the assistant's."""

    text: str = ""
    calls: tuple[Any, ...] = ()  # what each tool call says to play, or None
    cut_short: bool = False

    @property
    def answer(self) -> Any:
        """The moves of its tool calls, or else its text."""
        calls = [call for call in self.calls if call is not None]
        if not calls:
            return self.text
        if len(calls) == 1 and isinstance(calls[0], str):
            return calls[0]
        return [move for call in calls for move in (call if is_move_list(call) else [call])]


class Chat(NamedTuple):
    replies: list[Reply]
    flaw: str = ""  # why there are none, if it could not be read

    @property
    def last(self) -> Reply:
        return self.replies[-1] if self.replies else Reply()

    @property
    def actions(self) -> list[Any]:
        """One for each message, or for each tool call. Text beside a tool call is no action."""
        return [action for reply in self.replies for action in reply.calls or [reply.text]]


def chat_in(value: Any) -> Chat | None:
    """The chat, if the value is a message, a list of them, a response or a line of a batch."""
    return Chat(_replies(value)) if is_chat(value) else None


def is_chat(value: Any, depth: int = 0) -> bool:
    value = as_data(value)
    if depth > _MAX_DEPTH:
        return False
    if isinstance(value, list | tuple):
        ends = [*value[:1], *value[-1:]]  # a list of moves may have millions of items
        return any(is_chat(end, depth + 1) for end in ends)
    members = _members(value)
    if not members or "moves" in members:
        return False
    return (
        str(members.get("role")).lower() in _ROLES
        or _is_part(members)
        or _is_candidate(members)
        or any(_items(members.get(name)) for name in _SAMPLE_HOLDERS)
        or members.get("type") == "model_output"
        or any(is_chat(members.get(name), depth + 1) for name in (*_WRAPPERS, "output"))
        or ("custom_id" in members and _has_failed(members))
    )


def as_data(value: Any) -> Any:
    """An SDK's object as a dict, and an array of objects, which pandas makes, as a list."""
    if hasattr(value, "model_dump"):
        return value.model_dump()
    return value.tolist() if getattr(value, "dtype", None) == "object" else value


def _has_failed(line: _Members) -> bool:
    """A line of a batch whose request got no reply."""
    return any(_members(line.get(name)) for name in ("error", "response", "result"))


def _replies(value: Any, depth: int = 0) -> list[Reply]:
    value = as_data(value)
    if depth > _MAX_DEPTH:
        return []
    if isinstance(value, list | tuple):
        return _conversation(value, depth + 1)
    members = _members(value)
    if "role" in members:
        return [_reply(members, members)] if _is_assistant(members) else []
    if members.get("type") == "model_output" or (
        "type" not in members and _items(members.get("output"))
    ):
        return [_reply(members, members)]
    if _is_part(members):
        return _conversation([members], depth + 1)
    if _is_candidate(members):
        return [_sample(members)]
    for name in _SAMPLE_HOLDERS:
        if samples := _items(members.get(name)):
            return [_sample(_members(samples[0]))]
    inner = (_replies(members[name], depth + 1) for name in _WRAPPERS if name in members)
    return next(filter(None, inner), [])


def _conversation(items: Sequence[Any], depth: int) -> list[Reply]:
    """Parts that stand alone, as tool calls do in OpenAI's Responses, join the message before."""
    messages: list[list[Reply]] = []
    is_speaking = False
    for item in in_turns(items, 256):
        members = _members(item)
        if not _is_part(members):
            replies = _replies(members or item, depth)
            messages += ([reply] for reply in replies)
            is_speaking = bool(replies)
        elif said := list(_said(members)):
            if not is_speaking:
                messages.append([])
            messages[-1] += said
            is_speaking = True
    return list(map(_joined, messages))


def _sample(sample: _Members) -> Reply:
    message = _members(sample.get("message") or sample.get("content"))
    return _reply(message or {"content": sample.get("text")}, sample)


def _reply(message: _Members, holder: _Members) -> Reply:
    """`holder` is the object that says why the model stopped."""
    cut_short = any(holder.get(name) in _OUT_OF_TOKENS for name in _STOP_REASONS)
    return _joined(list(_pieces(message)))._replace(cut_short=cut_short)


def _pieces(message: _Members, is_nested: bool = False) -> Iterator[Reply]:
    if not _is_assistant(message) or message.get("channel") == "analysis":  # gpt-oss's reasoning
        return
    for held in filter(None, map(message.get, _PART_HOLDERS)):
        for part in in_turns(_items(held) or [held], 256):
            if isinstance(part, str):
                yield Reply(part)
            elif "role" not in (members := _members(part)):
                yield from _said(members)
            elif not is_nested:  # a message in a response's output
                yield from _pieces(members, is_nested=True)
    if not message.get("tool_calls"):
        yield from _said({"function_call": message.get("function_call")})


def _said(part: _Members) -> Iterator[Reply]:
    kind = part.get("type", "text")
    if part.get("thought") or kind not in (*_TEXTS, *_CALLS):
        return
    call = next(filter(None, map(_members, map(part.get, _CALL_HOLDERS))), None)
    if call or kind in _CALLS:
        call = call or part
        arguments = call.get("arguments") or call.get("input") or call.get("args")
        yield Reply(calls=(moves_of_call(arguments),))
    elif isinstance(part.get("text"), str):
        yield Reply(part["text"])


def _joined(pieces: list[Reply]) -> Reply:
    return Reply(
        "\n".join(piece.text for piece in pieces if piece.text),
        tuple(call for piece in pieces for call in piece.calls),
        any(piece.cut_short for piece in pieces),
    )


def _is_assistant(message: _Members) -> bool:
    return str(message.get("role", "assistant")).lower() in _ASSISTANT


def _is_candidate(members: _Members) -> bool:
    """One of Gemini's replies to a prompt."""
    return "parts" in _members(members.get("content"))


def _is_part(members: _Members) -> bool:
    if "role" in members:
        return False
    if "type" in members:
        return members["type"] in (*_TEXTS, *_CALLS, *_THOUGHTS)
    is_text = "text" in members and members.keys() <= _GEMINI_TEXT
    return is_text or any(_members(members.get(name)) for name in _CALL_HOLDERS)


def _members(value: Any) -> _Members:
    """An object's members that are not null. Anything else has none."""
    value = as_data(value)
    if not isinstance(value, Mapping):
        return {}
    return {name: as_data(member) for name, member in value.items() if member is not None}


def _items(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else ()
