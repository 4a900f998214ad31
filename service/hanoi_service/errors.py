"""Refusals of bad input. Every door shows the same message, which says what to change."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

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

    def __init__(self, detail: str, *fields: str) -> None:
        super().__init__(detail)
        self.detail = detail
        self.errors = {field: [detail] for field in fields}

    @staticmethod
    def by_field(errors: dict[str, list[str]]) -> "InputError":
        error = InputError(" ".join(f"{name}: {' '.join(said)}" for name, said in errors.items()))
        error.errors = errors
        return error


class Malformed(InputError):
    """Input that cannot be parsed at all."""


class TooLarge(InputError):
    """Input past a stated limit of size."""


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
    return (
        f"Did you mean {spelt(meant)}?" if meant else f"Use one of: {', '.join(map(spelt, known))}."
    )
