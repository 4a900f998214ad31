"""What the assistant said, in the shapes of OpenAI, Anthropic, Gemini, LangChain and ShareGPT.

Only the places that are named here are read. So reasoning, the user's words and a tool's stay
unread, and so does any kind of part that a provider adds later.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from hanoi_service.reading.entries import quoted
from hanoi_service.reading.scope import answer_tags, plain, split_thinking

_Members: TypeAlias = dict[Any, Any]

_ASSISTANT = ("assistant", "model", "gpt", "ai", "aimessagechunk", "bot", "chatbot", "model_output")
SPEAKERS = (*_ASSISTANT, "system", "developer", "user", "human", "tool", "function")
SPEAKER_NAMES = ("role", "speaker", "sender", "author")
# The types of a part.
_CALLS = (
    "function",
    "custom",
    "function_call",
    "custom_tool_call",
    "mcp_call",
    "tool_use",
    "mcp_tool_use",
    "tool_call",
    "mcp_server_tool_call",
)
_SPOKEN = ("text", "output_text", *_CALLS)
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning", "thought")
# Gemini's parts have no type, so its text is known by having no members but these.
_GEMINI_TEXT = {"text", "thought", "thought_signature", "thoughtSignature"}
# The members that hold something: a tool call, the parts of a message, and whatever leads to a
# message from a line of a batch or a log.
_CALL_HOLDERS = ("function", "custom", "function_call", "functionCall", "toolUse")
_PART_HOLDERS = ("content", "parts", "value", "text", "message")
_WRAPPERS = (
    "response",
    "result",
    "body",
    "message",
    "messages",
    "contents",
    "steps",
    "output",
    "conversations",
    "data",
    "kwargs",
    "modelOutput",
)

_FEEDBACK = ("prompt_feedback", "promptFeedback")  # all that Gemini sends for a blocked prompt
# The members that say why a reply ended. A user's row may have a `status` or a `reason` too.
_STOP_NOTES = (
    "finish_reason",
    "finishReason",
    "stop_reason",
    "stopReason",
    "done_reason",
    *_FEEDBACK,
    "block_reason",
    "blockReason",
)
_RESPONSE_NOTES = (*_STOP_NOTES, "status", "incomplete_details", "reason", "response_metadata")
_ERROR_NOTES = [
    "error",
    "result",
    "response",
    "body",
    "status",
    "status_code",
    "type",
    "code",
    "message",
    "errorMessage",
]
_LINE_IDS = {"custom_id", "key", "recordId"}
_ERROR_BODY = {"error", "type", "request_id", "metadata"}  # all that a bare error holds
# Each provider has its own name for a limit, and for an error or a block.
_LIMIT = re.compile(r"(?i)length|max_|limit|exceeded|too_many|incomplete|continuation|pause")
_FAILURE = re.compile(
    r"""(?ix) error | fail | cancel | abort | expire | timeout | insufficient | queued | in_progress
    | filter | safety | block | prohibited | refusal | guardrail | armor | jailbreak | recitation
    | spii | escalation | disabled | language | missing | malformed_response | other"""
)
# What may follow an answer block: white space, a fence, a template's tokens and one full stop.
_FILLER = r"(?> (?: \s | `{3,} | ~{3,} | < (?!answer) [^<>\s]+ > | \[\| \w+ \|\] | \[EOS\] )* )"
_ENDING = re.compile(rf"(?ix) {_FILLER} [.。]? {_FILLER}")
# The arguments of a tool call that hold a whole move or all of them, and those that hold a part.
_WHOLE = ("moves", "move", "action", "answer", "solution")
_PEG = r"(?:pegs?|rod|tower|pole|stack|post|index|idx|id|name|number)*"
_ROLE = re.compile(
    rf"""(?x) (?P<disk> dis[ck] (?: id | number | size )? )
    | {_PEG} (?: (?P<from> from | source | src | start | origin )
        | (?P<to> to | target | destination | dest | dst | end ) ) {_PEG}"""
)
_LISTS = (list, tuple)
_HOLDERS = (*_LISTS, Mapping)
_JSON_TYPES = (str, int, float, *_HOLDERS)
_MAX_DEPTH = 8
_MAX_QUOTED = 300  # characters


class Reply(NamedTuple):
    """One message of the assistant's."""

    text: str = ""
    calls: tuple[Any, ...] = ()  # what each tool call says to play, or None
    cut_short: bool = False
    failure: str = ""  # the provider's words, if an error or a block left it empty

    @property
    def answer(self) -> Any:
        """The moves of its tool calls, or else its text."""
        calls = [call for call in self.calls if call is not None]
        if not calls:
            return self.text
        if len(calls) == 1 and isinstance(calls[0], str):
            return calls[0]
        return [move for call in calls for move in (call if is_move_list(call) else [call])]

    @property
    def is_draft(self) -> bool:
        """Whether it was cut off, and had gone on past its <answer> block."""
        return self.cut_short and not self.calls and last_block(self.text)[1]

    @property
    def actions(self) -> Sequence[Any]:
        """One for each tool call, or else its text. Text beside a tool call is no action."""
        return self.calls or [DRAFT if self.is_draft else self.text]


class Chat(NamedTuple):
    replies: list[Reply]
    flaw: str = ""  # why there are none, if it could not be read
    failure: str = ""  # why there are none, in the provider's words, if the provider failed

    @property
    def last(self) -> Reply:
        return self.replies[-1] if self.replies else Reply()

    @property
    def actions(self) -> list[Any]:
        return [action for reply in self.replies for action in reply.actions]

    @property
    def why_unread(self) -> tuple[str, str]:
        """The reason and the detail, if it has no replies."""
        if self.failure:
            return "no-moves", f"The provider gave no reply: {quoted(self.failure, _MAX_QUOTED)}."
        if self.flaw:
            return "unreadable", self.flaw
        return "no-moves", "The chat holds no reply from the assistant."


DRAFT = Chat([], "The reply was cut off after going on past its <answer>, which may be a draft.")


def chat_in(value: Any) -> Chat | None:
    """The chat, if the value is a message, a list of them, a response or a line of a batch.

    >>> chat_in({"custom_id": "one", "result": {"type": "expired"}}).failure
    'expired'
    """
    if not is_chat(value):
        return None
    try:
        replies = _replies(value)
    except RecursionError:
        return Chat([])
    if replies and replies[-1].failure:
        return Chat([], failure=replies[-1].failure)
    return Chat([reply for reply in replies if not reply.failure])


def last_block(text: str) -> tuple[str | None, bool]:
    """What the last <answer> outside any thinking holds, and whether the text goes on past it.

    Many templates open the thinking in the prompt. So only what follows a block can tell an answer
    from a draft in thinking that was cut off.

    >>> last_block("<answer>A C</answer><|im_end|>"), last_block("<answer>A C</answer> Or")
    (('A C', False), ('A C', True))
    """
    text = plain(text)
    shown, is_thinking = split_thinking(text)
    block, _ = answer_tags(shown)
    if not block:
        return None, False
    start, stop = block
    ending = shown[stop:]  # unlike the text's own, if thinking was dropped from it
    is_last = text.endswith(ending) and (ending == "</answer>" or _ENDING.fullmatch(ending))
    return shown[start:stop], is_thinking or not is_last


def is_chat(value: Any, depth: int = 0) -> bool:
    value = as_data(value)
    if depth > _MAX_DEPTH:
        return False
    if isinstance(value, _LISTS):
        ends = value[:: max(len(value) - 1, 1)]  # a list of moves may have millions of items
        return any(_names_a_speaker(_members(end)) or is_chat(end, depth + 1) for end in ends)
    members = _members(value)
    if not members or "moves" in members:
        return False
    return bool(
        _speaker(members) in SPEAKERS
        or _is_part(members)
        or _sample_in(members)
        or _is_failed_line(members)
        or members.get("object") in ("response", "interaction")
        or not members.keys().isdisjoint(_FEEDBACK)
        or any(is_chat(inner, depth + 1) for inner in _wrapped(members))
    )


def as_data(value: Any) -> Any:
    """An SDK's object as a dict, and an array as a list. LangChain takes a pair for a message."""
    if hasattr(value, "tolist"):
        return value.tolist()
    match value:
        case [str(role), content] if role in SPEAKERS:
            return {"role": role, "content": content}
    return value.model_dump() if hasattr(value, "model_dump") else value


def moves_of_call(arguments: Any) -> Any:
    """A move, a list of moves or a text; or None for a tool call that is about something else.

    Other arguments are left out, since they often hold the model's reasons.

    >>> moves_of_call('{"why": "B to C comes later", "from_peg": 0, "to_peg": 2}')
    {'from': 0, 'to': 2}
    """
    if isinstance(arguments, str):
        if not arguments.lstrip().startswith("{"):
            return arguments  # a tool that takes free text
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError):
            return None
    named = {
        re.sub(r"[\W_]", "", str(name).lower()): one for name, one in _members(arguments).items()
    }
    parts = [(role.lastgroup, named[role[0]]) for role in map(_ROLE.fullmatch, named) if role]
    move = dict(parts)
    if "moves" not in named and "to" in move and len(move) == len(parts) > 1:
        return move
    return next((named[name] for name in _WHOLE if name in named), None)


def is_move_list(value: Any) -> bool:
    """Whether it lists moves, as ["AC"] does, and not the parts of one, as ["A", "C"] does."""
    match value:
        case [str(first), *_]:  # A peg's name is one character, a number or one word.
            return len(first) == 2 or (len(first) > 2 and not first.isalnum())
        case [int() | float(), *_]:
            return False
    return isinstance(value, _LISTS)


def _replies(value: Any) -> list[Reply]:
    value = as_data(value)
    if isinstance(value, _LISTS):
        return _conversation(value)
    members = _members(value)
    if speaker := _speaker(members):
        return [_stopped(_message(members), members)] if speaker in _ASSISTANT else []
    if _is_part(members):
        return [*_said([members])]
    if sample := _sample_in(members):
        message = _members(sample.get("message") or sample.get("content")) or sample
        is_assistants = _speaker(message) in ("", *_ASSISTANT)
        return [_stopped(_message(message) if is_assistants else Reply(), sample)]
    return _unwrapped(members)


def _unwrapped(members: _Members) -> list[Reply]:
    """The replies in a response, a line of a batch or a user's row."""
    if members.keys() >= {"type", "output"}:  # a tool's
        return []
    replies: list[Reply] = next(filter(None, map(_replies, _wrapped(members))), [])
    if not replies and _is_failed_line(members):
        return [Reply(failure=": ".join(_notes(members, _ERROR_NOTES)) or "no reply")]
    if replies and _items(members.get("output")):
        replies = [_joined(*replies, gap="\n")]
    is_response = members.keys() & {"object", "output", "steps"}
    *earlier, last = replies or [Reply()]
    last = _stopped(last, members, _RESPONSE_NOTES if is_response else _STOP_NOTES)
    return [*earlier, last] if replies or last.cut_short else []


def _wrapped(members: _Members) -> list[Any]:
    return [members[name] for name in _WRAPPERS if name in members]


def _conversation(items: Sequence[Any]) -> list[Reply]:
    """Several items may make one reply.

    In OpenAI's Responses, a tool call stands alone after its message, and so does the thinking
    before it. Gemini's history keeps each chunk of a stream as a message.
    """
    items = [item for item in map(as_data, items) if isinstance(item, _HOLDERS) and item]
    listed = list(map(_members, items))
    has_user = "user" in map(_speaker, listed)
    messages: list[list[Reply]] = []
    before: _Members = {}  # the last item, if it was the assistant's
    for item, members in zip(items, listed, strict=True):
        is_part, said = _is_part(members), _replies(item)
        is_chunk = has_user and _speaker(members) == _speaker(before) == "model"
        if before and (is_part or is_chunk or _is_thinking(before)):
            messages[-1] += said
        else:
            messages += ([reply] for reply in said)
        if said or not is_part:
            before = members if said else {}
    return [_joined(*pieces) for pieces in messages]


def _message(message: _Members) -> Reply:
    held: Any = next((message[name] for name in _PART_HOLDERS if name in message), [])
    held = _members(held).get("parts", held)
    said = _joined(*_said(_items(held) or [held]))
    # LangChain lists the calls that are among the parts once more.
    if listed := _items(message.get("tool_calls")) or ([message] if _call_in(message) else ()):
        said = said._replace(calls=_joined(*_said(listed)).calls)
    return said._replace(text="") if _is_thinking(message) else said


def _said(parts: Iterable[Any]) -> Iterator[Reply]:
    """The text or the call of each part that has one."""
    for value in parts:
        part = {"text": value} if isinstance(value, str) else _members(value)
        kind, call = part.get("type", "text"), _call_in(part)
        if _is_thinking(part) or kind not in _SPOKEN:
            continue
        if call or kind in _CALLS:
            call = call or part
            arguments = call.get("arguments") or call.get("input") or call.get("args")
            yield Reply(calls=(moves_of_call(arguments),))
        elif isinstance(text := part.get("text"), str):
            yield Reply(text)


def _call_in(part: _Members) -> _Members:
    return next((_members(part[name]) for name in _CALL_HOLDERS if name in part), {})


def _joined(*pieces: Reply, gap: str = "") -> Reply:
    """A provider may part a text anywhere, so its packages put nothing between the parts."""
    if len(pieces) == 1:
        return pieces[0]
    return Reply(
        gap.join(piece.text for piece in pieces if piece.text),
        tuple(call for piece in pieces for call in piece.calls),
        any(piece.cut_short for piece in pieces),
    )


def _stopped(reply: Reply, holder: _Members, names: Sequence[str] = _RESPONSE_NOTES) -> Reply:
    """With what its holder says of an early end."""
    reasons = ": ".join(_notes(holder, names))
    is_failure = _FAILURE.search(reasons)
    if is_failure and not (reply.text or reply.calls):
        error = _notes(holder.get("error"), _ERROR_NOTES)
        reply = reply._replace(failure=": ".join([reasons, *error]))
    return reply._replace(cut_short=True) if is_failure or _LIMIT.search(reasons) else reply


def _notes(holder: Any, names: Sequence[str]) -> Iterator[str]:
    """The provider's words under these names, however they are nested."""
    for name, member in _members(holder).items():
        if name in names and isinstance(member, str | int):
            yield str(getattr(member, "value", member))  # Gemini's package has enums
        elif name in names:
            yield from _notes(member, names)


def _is_failed_line(members: _Members) -> bool:
    """Whether it is a provider's failure if it holds no reply. A user's own `error` is none."""
    objects = {name for name, member in members.items() if isinstance(member, Mapping)}
    is_providers = members.keys() & _LINE_IDS or members.keys() <= _ERROR_BODY
    return bool(
        (is_providers and objects & {"error", "status"})
        or ("custom_id" in members and objects & {"response", "result"})
        or ("processed_time" in members and "request" in objects)  # Vertex AI
    )


def _speaker(members: _Members) -> str:
    """Only `role` always names one. LangChain has `type`, and ShareGPT has `from`."""
    if role := members.get("role") or _members(members.get("author")).get("role"):
        return str(role).lower()
    is_wrapper = members.keys().isdisjoint(_PART_HOLDERS) or _members(members.get("message"))
    if is_wrapper or "to" in members:
        return ""
    named = (str(members.get(name)).lower() for name in (*SPEAKER_NAMES, "from", "type"))
    return next(filter(SPEAKERS.__contains__, named), "")


def _names_a_speaker(item: _Members) -> bool:
    """Whoever that is, unless the item of a list is a move."""
    has_name = item.keys() & SPEAKER_NAMES or item.keys() >= {"from", "value"}
    return bool(has_name) and item.keys().isdisjoint(("to", "moves"))


def _is_thinking(members: _Members) -> bool:
    """As Gemini, gpt-oss and OpenAI mark it."""
    return (
        bool(members.get("thought"))
        or members.get("channel") == "analysis"
        or members.get("phase") == "commentary"
    )


def _sample_in(members: _Members) -> _Members:
    """The first of several replies to one prompt. One of Gemini's may also stand alone."""
    if samples := _items(members.get("choices", members.get("candidates"))):
        return _members(samples[0])
    return members if "parts" in _members(members.get("content")) else {}


def _is_part(members: _Members) -> bool:
    if _speaker(members):
        return False
    if "type" in members:
        return members["type"] in (*_SPOKEN, *_THOUGHTS)
    is_text = "text" in members and members.keys() <= _GEMINI_TEXT
    return is_text or bool(_call_in(members))


def _members(value: Any) -> _Members:
    """An object's members that JSON could hold, but for nulls. Anything else has none."""
    value = as_data(value)
    items = value.items() if isinstance(value, Mapping) else ()
    return {name: data for name, one in items if isinstance(data := as_data(one), _JSON_TYPES)}


def _items(value: Any) -> Sequence[Any]:
    return value if isinstance(value, _LISTS) else ()
