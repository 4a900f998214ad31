"""What /metrics reports. Labels never hold what a client sent."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}
_SECONDS = (0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30)

_registry = CollectorRegistry()
_requests = Counter(
    "hanoi_requests", "Requests answered.", ["route", "method", "status"], registry=_registry
)
_latency = Histogram(
    "hanoi_request_duration_seconds",
    "Time until the answer is ready, or its stream is.",
    ["route"],
    buckets=_SECONDS,
    registry=_registry,
)
moves_sent = Counter("hanoi_moves_sent", "Moves written in pages and streams.", registry=_registry)
refusals = Counter(
    "hanoi_refusals", "Requests refused because a cap was reached.", ["cap"], registry=_registry
)
in_progress = {
    cap: Gauge(f"hanoi_open_{cap}", meaning, multiprocess_mode="livesum", registry=_registry)
    for cap, meaning in {
        "streams": "Long streams being sent.",
        "uploads": "Large answers being received or graded.",
        "searches": "Searches running or waiting.",
    }.items()
}


def record(route: str, method: str, status: int, seconds: float) -> None:
    requests, latency = _series(route, method if method in _METHODS else "other", status)
    requests.inc()
    latency.observe(seconds)


def report() -> bytes:
    """Under `hanoi-service`, workers count in files, and any of them can add those up."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_registry)
    return generate_latest(MultiProcessCollector(None))  # type: ignore[no-untyped-call]


@cache
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(route, method, status), _latency.labels(route)
