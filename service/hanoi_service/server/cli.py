"""The `hanoi-service` command."""

import argparse
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields

from hanoi_service import __version__
from hanoi_service.cpu_count import usable_cores
from hanoi_service.settings import Settings


def main() -> None:
    settings = read_settings(None, os.environ)
    if os.name != "posix":
        sys.exit("hanoi-service needs Unix: run it in WSL or Docker. The hanoi command runs here.")
    with suppress(KeyboardInterrupt):  # until gunicorn takes the signals over
        from hanoi_service.server.master import serve

        serve(settings)


def read_settings(flags: Sequence[str] | None, environment: Mapping[str, str]) -> Settings:
    """A flag wins over its HANOI_* variable, and that over PORT."""
    parser = argparse.ArgumentParser(
        "hanoi-service",
        description="Serve the Tower of Hanoi API and its player.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=__version__)
    defaults: dict[str, object] = {"workers": usable_cores()}
    if port := environment.get("PORT"):
        defaults["bind"] = f"0.0.0.0:{port}"
    for setting in fields(Settings):
        variable, choices = f"HANOI_{setting.name.upper()}", setting.metadata["choices"]
        if choices and environment.get(variable) not in (None, "", *choices):
            parser.error(f"{variable} must be one of: {', '.join(choices)}")
        text_type = _address if setting.name == "bind" else str
        parser.add_argument(
            "--" + setting.name.replace("_", "-"),
            type=_positive if setting.type is int else text_type,
            choices=choices,
            default=environment.get(variable) or defaults.get(setting.name, setting.default),
            help=f"{setting.metadata['help']} [{variable}]",
        )
    return Settings(**vars(parser.parse_args(flags)))


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _address(text: str) -> str:
    match = re.fullmatch(r".*:([0-9]{1,5})", text)
    if not match or int(match[1]) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:8000")
    return text
