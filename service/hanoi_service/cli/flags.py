"""The command line, made from the operations' schemas. Values are left for those to check."""

import argparse
import glob
import os
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

from hanoi_service import __version__
from hanoi_service.catalog import GRADINGS, HOMES, operation_named
from hanoi_service.errors import InputError, suggestion
from hanoi_service.questions.fields import OneOf, Parameter, SomeOf
from hanoi_service.questions.loading import Arguments, checked, gathered, parameters
from hanoi_service.questions.operation import Operation

_ABOUT = "Solve the Tower of Hanoi from any position, and grade answers."
_EXAMPLE = "Try: hanoi moves --disks 3. Each command has its own --help."
_FORMAT = "What the service would send. Default: text for people."


class Command(NamedTuple):
    operation: Operation[..., Any]
    arguments: Arguments
    format: str | None  # None is for people
    files: list[str]
    jobs: int | None = None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def parse(words: Sequence[str]) -> Command:
    named = [name for name in words[:1] if name in HOMES]  # so that no other has to be loaded
    namespace, unknown = _parser(named or HOMES).parse_known_args(words)
    flags = vars(namespace)
    operation, files = operation_named(flags.pop("command")), flags.pop("paths", [])
    jobs = flags.pop("jobs", None)
    if jobs is not None and jobs < 1:
        raise InputError("--jobs must be a whole number from 1 up.")
    if flag := next((word for word in unknown if word.startswith("-") and word != "-"), None):
        raise _unknown(operation, flag)
    if unknown and operation.name not in GRADINGS:
        raise InputError(f"{unknown[0]} needs a flag before it, as in --disks 3.")
    files = _expanded(files + unknown)  # argparse takes only one run of file names
    arguments = gathered((name, value) for name, values in flags.items() for value in values)
    format = None
    if "format" in flags and "format" in parameters(operation.input):
        format = checked(operation.input, "format", arguments["format"])
    elif "format" in flags:
        if any(format.lower() != "json" for format in flags["format"]):
            raise InputError(f"{operation.name} has only --format json.", "format")
        format = "json"
        del arguments["format"]
    return Command(operation, arguments, format, files, jobs)


def _parser(names: Iterable[str]) -> argparse.ArgumentParser:
    parser = _Parser("hanoi", description=_ABOUT, epilog=_EXAMPLE)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in names:
        operation = operation_named(name)
        command = commands.add_parser(
            name, help=operation.summary, description=operation.description, allow_abbrev=False
        )
        if name in GRADINGS:
            kinds = "The answer." if name == "verify" else "Files, folders or zips."
            about = f"{kinds} Default: standard input."
            command.add_argument("paths", nargs="*", metavar="FILE", help=about)
        if name == "grade":
            command.add_argument("--jobs", type=int, help="Processes. Default: one for each core.")
        for parameter, field in _fields(operation).items():
            _add_flag(command, parameter, field)
    return parser


def _fields(operation: Operation[..., Any]) -> dict[str, Parameter]:
    """Every command has a format, if only JSON."""
    format = OneOf(_FORMAT, operation.formats + operation.pictures)
    return parameters(operation.input) | {"format": format}


def _add_flag(command: argparse.ArgumentParser, name: str, field: Parameter) -> None:
    flag = command.add_argument(
        _flag(name),
        dest=name,
        action="append",
        default=argparse.SUPPRESS,
        help=field.description.replace("%", "%%").replace("`", ""),
    )
    if isinstance(field, OneOf | SomeOf):
        flag.metavar = "|".join(field.choices)
    elif field.metadata.get("type") == "boolean":
        flag.nargs, flag.const, flag.metavar = "?", "true", "true|false"


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _unknown(operation: Operation[..., Any], word: str) -> InputError:
    flag = word.partition("=")[0]
    cure = suggestion(flag.lstrip("-").replace("-", "_").lower(), _fields(operation), spelt=_flag)
    return InputError(f"{operation.name} has no flag {flag}. {cure}")


def _expanded(words: list[str]) -> list[str]:
    """Windows' shells leave wildcards to the program. A name that matches nothing stays."""
    names = []
    for word in words:
        matches = [] if os.path.lexists(word) else sorted(glob.glob(word))  # noqa: PTH207
        names += matches or [word]
    return names
