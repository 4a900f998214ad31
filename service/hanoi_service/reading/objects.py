"""Taking an answer out of the object that holds it, which may have been saved as text."""

import ast
import json
import re
from collections.abc import Mapping
from typing import Any

from hanoi_service.reading.chats import (
    SPEAKER_NAMES,
    SPEAKERS,
    Chat,
    as_data,
    chat_in,
    moves_of_call,
)

MAX_JSON = 8 * 2**20
# Python's syntax is slow to parse, except in strings.
MAX_PYTHON = 2**18
_MAX_OUTSIDE_STRINGS = 2**15
_MAX_OTHER_OBJECT = 2**20  # a larger one is a page of moves, which is quicker read as text

_HEAD = 4096
_OBJECTS = re.compile(r"""\ufeff?\s*(?P<list>\[\s*)?\{\s*(?P<quote>["'])""")
_CHAT_MEMBER = re.compile(
    rf"""["'] (?: {"|".join(SPEAKER_NAMES)} | parts | choices | candidates | custom_id | tool_calls
    | thinking | thought | reasoning_content | function_?[cC]all | conversations ) ["'] \s* :
    | ["'] (?: type | from ) ["'] \s* : \s* ["'] (?i: {"|".join(SPEAKERS)}
        | text | output_text | reasoning | function_call | mcp_call | tool_use ) ["']
    | ["'] from ["'] \s* : \s* ["'] \w+ ["'] , \s* ["'] value ["'] \s* : \s* ["']
    | ^ \W* text ["'] \s* :""",
    re.VERBOSE,
)
# How an SDK's object prints, as in ChatCompletion(id='...', or only its members.
_PRINTED_OBJECT = re.compile(r"\s*\[?(?:[A-Z]\w+\(\s*)?\w+=")
_PRINTED_MEMBER = re.compile(
    r"\b(?:role|thinking|thought|choices|candidates|summary|custom_id|additional_kwargs)="
)
# A file with a message on each line has no commas between them, and nor has a NumPy array.
_NO_COMMA = re.compile(r"\}[ \r]*\n\s*\{")
_PYTHON_STRING = re.compile(r"""'[^'\\]*(?:\\.[^'\\]*)*'?|"[^"\\]*(?:\\.[^"\\]*)*"?""")

_UNREADABLE = Chat(
    [],
    "This looks like a chat, but it is broken, too long or not JSON, so the assistant's words "
    "cannot be told from the rest. Save it as JSON of at most 8 MiB, or send the reply alone.",
)
_NO_MOVES = Chat([], 'Of an object only "moves" is read, and this one has none.')


def unpacked(answer: Any, *, only_chats: bool = False, is_action: bool = False) -> Any:
    """A `Chat`, if the answer is one. Of any other object, its `moves`. Else the answer itself.

    With `only_chats`, text that holds another object stays text, as a given notation needs.
    With `is_action`, an object is read as a tool call's arguments are, so `action` counts too.

    >>> unpacked('{"role": "assistant", "reasoning_content": "A B", "content": "A C"}').last.text
    'A C'
    >>> unpacked({"notes": "A B", "moves": ["A C"]})
    ['A C']
    """
    if isinstance(answer, str):
        value = _object_in(answer)
        if value is None or isinstance(value, Chat):
            return value or answer
        is_kept = only_chats or isinstance(value, list)
        return chat_in(value) or (answer if is_kept else _moves_of(value, is_action))
    answer = as_data(answer)
    return chat_in(answer) or (
        _moves_of(answer, is_action) if isinstance(answer, Mapping) else answer
    )


def _moves_of(members: Mapping[Any, Any], is_action: bool) -> Any:
    named = {str(name).lower(): as_data(value) for name, value in members.items()}
    if isinstance(moves := named.get("moves"), str | list | tuple):
        return chat_in(moves) or moves
    move = moves_of_call(named)  # the object may be one move itself
    if is_action and move is not None:
        return move
    is_move = isinstance(move, Mapping) or (move is not None and move is named.get("move"))
    return [move] if is_move else _NO_MOVES


def _object_in(text: str) -> Any:
    """The object or the list of messages that the whole text spells, if it does."""
    opening = _OBJECTS.match(text, 0, _HEAD)
    if not opening:
        is_printed = _PRINTED_OBJECT.match(text, 0, _HEAD)
        return _UNREADABLE if is_printed and _PRINTED_MEMBER.search(text, 0, MAX_PYTHON) else None
    text, is_python = text.lstrip("\ufeff"), opening["quote"] == "'"
    if not _CHAT_MEMBER.search(text[:_HEAD] + text[-_HEAD:]):
        is_object = not opening["list"] and len(text) <= _MAX_OTHER_OBJECT
        value = _parsed(text, is_python) if is_object else None
        return value if isinstance(value, dict) else None
    if len(text) > MAX_JSON:
        return _UNREADABLE
    listed = _NO_COMMA.sub("},{", text)
    items = _parsed(listed if opening["list"] else f"[{listed}]", is_python)
    if not isinstance(items, list):
        return _UNREADABLE
    is_one_object = len(items) == 1 and isinstance(items[0], dict) and not opening["list"]
    return items[0] if is_one_object else items


def _parsed(text: str, is_python: bool) -> Any:
    """JSON, or Python's way of writing the same, which pandas saves. None if it is broken."""
    try:
        if not is_python:
            return json.loads(text, strict=False)
        if len(text) > MAX_PYTHON or len(_PYTHON_STRING.sub("''", text)) > _MAX_OUTSIDE_STRINGS:
            return None
        return ast.literal_eval(text.strip())
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None
