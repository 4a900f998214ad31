"""What an operator can set. Each field is a command-line flag and a HANOI_* variable."""

from dataclasses import dataclass, field
from typing import Any


def _setting(default: Any, meaning: str, *choices: str) -> Any:
    return field(default=default, metadata={"help": meaning, "choices": choices or None})


@dataclass(frozen=True)
class Settings:
    bind: str = _setting("127.0.0.1:8000", "HOST:PORT to listen on; 0.0.0.0:$PORT if that is set")
    workers: int = _setting(1, "worker processes; the default is one per usable core")
    max_streams: int = _setting(128, "long streams open at once, per worker")
    max_uploads: int = _setting(4, "large answers being graded at once, per worker")
    max_searches: int = _setting(32, "searches running or waiting, per worker")
    max_memory_mib: int = _setting(160, "memory that waiting requests may hold, per worker")
    max_disk_mib: int = _setting(1280, "request bodies in temporary files, per worker")
    stream_seconds: int = _setting(3600, "a stream is cut after this long")
    stall_seconds: int = _setting(30, "a client that stalls for this long is dropped")
    idle_seconds: int = _setting(75, "how long a connection stays open between requests")
    access_log: str = _setting("text", "one line per request, on stdout", "text", "json", "off")
