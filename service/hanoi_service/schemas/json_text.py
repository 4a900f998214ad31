"""Parsing the JSON that users send."""

import json
from typing import Any

from hanoi_service.errors import InputError, Malformed, shorten


def json_object(text: bytes | str) -> dict[str, Any]:
    """Read by json, not orjson, which would round large integers and refuse a byte order mark."""
    try:
        value = json.loads(text, object_pairs_hook=_without_conflicts)
    except InputError:
        raise
    except RecursionError:
        raise Malformed("The JSON is nested too deeply. Flatten it.", "body") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        detail = f'The body is not JSON: {error}. Send an object such as {{"disks":3}}.'
        raise Malformed(detail, "body") from None
    except ValueError:
        raise Malformed("A JSON number has thousands of digits. Shorten it.", "body") from None
    if not isinstance(value, dict):
        raise InputError('The body must be a JSON object, such as {"disks":3}.', "body")
    return value


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for name, value in pairs:
            if members[name] != value:
                name = shorten(name)
                raise InputError(f"The JSON gives {name} twice, differently. Give it once.", name)
    return members
