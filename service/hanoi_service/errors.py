"""Refusals of bad input. Every door shows the same message, which says what to change."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from http import HTTPStatus
from typing import Any, NamedTuple

# What other tools call our parameters and formats. Spelling alone would not lead to these.
_OUR_NAMES = {
    "n": "disks",
    "source": "from",
    "target": "to",
    "offset": "start",
    "state": "pos",
    "stacks": "pos",
    "page_size": "per_page",
    "pagesize": "per_page",
    "size": "per_page",
    "jsonl": "ndjson",
    "jsonlines": "ndjson",
    "text": "txt",
}


class InputError(ValueError):
    """Input that is refused. `detail` says what to change, and `errors` says it by field."""

    __module__ = "hanoi_service"  # by which a pickle names it
    status = 422

    def __init__(self, detail: str, *fields: str) -> None:
        super().__init__(detail)
        self.detail = detail
        self.errors = {field: [detail] for field in fields}

    @staticmethod
    def by_field(errors: dict[str, list[str]]) -> "InputError":
        error = InputError(" ".join(f"{name}: {' '.join(said)}" for name, said in errors.items()))
        error.errors = errors
        return error

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, self.args, vars(self) | {"status": self.status}


class Malformed(InputError):
    """Input that cannot be parsed at all."""

    status = 400


class TooLarge(InputError):
    """Input past a stated limit of size."""

    status = 413


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def nearest(name: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """The name that a mistaken one probably means."""
    known = sorted(names)
    if _OUR_NAMES.get(name) in known:
        return _OUR_NAMES[name]
    return next(iter(get_close_matches(shorten(name), known, 1, likeness)), None)


def suggestion(
    name: str, names: Iterable[str], likeness: float = 0.6, spelt: Callable[[str], str] = str
) -> str:
    """A sentence that leads from a mistaken name to the right one."""
    known = sorted(names)
    meant = nearest(name, known, likeness)
    if meant:
        return f"Did you mean {spelt(meant)}?"
    return f"Use one of: {', '.join(map(spelt, known))}." if known else "Leave it out."


class Problem(NamedTuple):
    """A refusal, as an RFC 9457 problem document.

    Attributes:
        type: Always `about:blank`: the status says what kind of problem it is.
        title: The name of the status.
        status: The HTTP status.
        detail: What is wrong, and what to change.
        errors: The same, by field.
    """

    type: str
    title: str
    status: int
    detail: str
    errors: dict[str, list[str]]


def problem_document(status: int, detail: str, errors: dict[str, list[str]]) -> dict[str, Any]:
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, errors)._asdict()
