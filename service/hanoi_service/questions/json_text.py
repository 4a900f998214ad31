"""Parsing the JSON that users send."""

import json
from typing import Any

from hanoi_service.errors import InputError, Malformed, shorten


def json_object(text: bytes | str) -> dict[str, Any]:
    """Read by json, which takes a byte order mark and can report a repeated name."""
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


def json_row(text: str) -> Any:
    try:
        # Files that were joined with cat keep their byte order marks.
        return _ROW_DECODER.decode(text.lstrip("\ufeff"))
    except InputError:
        raise
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise Malformed(f"This row is not JSON: {where}.", "row") from None
    except (RecursionError, ValueError):
        detail = "This row is nested too deeply, or has a number with thousands of digits."
        raise Malformed(detail, "row") from None


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for name, value in pairs:
            if members[name] != value:
                name = shorten(name)
                raise InputError(f"The JSON gives {name} twice, differently. Give it once.", name)
    return members


_ROW_DECODER = json.JSONDecoder(object_pairs_hook=_without_conflicts, strict=False)
