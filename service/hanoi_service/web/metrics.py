"""What /metrics reports. Labels never hold what a client sent."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from hanoi_service import shared_metrics

_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}
_SECONDS = (0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30, float("inf"))

# A tally's name is its metric's, and then the values of its labels, with tabs between.
_COUNTERS = {
    "requests": ("Requests served.", "route", "method", "status"),
    "moves_sent": ("Moves written in pages and streams.",),
    "cache_hits": ("Requests served from a worker's cache.",),
    "refusals": ("Requests refused because a cap was reached.", "cap"),
}
_GAUGES = {
    "open_streams": "Long streams being sent.",
    "open_uploads": "Large answers being received or graded.",
    "open_searches": "Searches running or waiting.",
    "held_memory_bytes": "Memory set aside for requests that wait.",
    "held_disk_bytes": "Request bodies in temporary files.",
}


def record(route: str, method: str, status: int, seconds: float) -> None:
    requests, total, buckets = _names(route, method if method in _METHODS else "other", status)
    counts = shared_metrics.own.counts
    counts.add(requests)
    counts.add(total, seconds)
    counts.add(buckets[bisect_left(_SECONDS, seconds)])


def count(counter: str, amount: int = 1, *labels: str) -> None:
    shared_metrics.own.counts.add("\t".join((counter, *labels)), amount)


def shift(gauge: str, amount: int) -> None:
    shared_metrics.own.levels.add(gauge, amount)


def report() -> bytes:
    return generate_latest(_AllWorkers())


@cache
def _names(route: str, method: str, status: int) -> tuple[str, str, list[str]]:
    buckets = [f"within\t{route}\t{bound}" for bound in _SECONDS]
    return f"requests\t{route}\t{method}\t{status}", f"seconds\t{route}", buckets


class _AllWorkers(Collector):
    def collect(self) -> Iterator[Metric]:
        totals = shared_metrics.totals()
        for name, (meaning, *labels) in _COUNTERS.items():
            counter = CounterMetricFamily(f"hanoi_{name}", meaning, labels=labels)
            for values, number in _series(totals, name) if labels else [([], totals[name])]:
                counter.add_metric(values, number)
            yield counter
        for name, meaning in _GAUGES.items():
            yield GaugeMetricFamily(f"hanoi_{name}", meaning, totals[name])
        yield _durations(totals)


def _durations(totals: dict[str, float]) -> Metric:
    meaning = "Time until the response is ready, or its stream is."
    histogram = HistogramMetricFamily("hanoi_request_duration_seconds", meaning, labels=["route"])
    for (route,), seconds in _series(totals, "seconds"):
        counts = accumulate(totals[f"within\t{route}\t{bound}"] for bound in _SECONDS)
        buckets = list(zip(map(floatToGoString, _SECONDS), counts, strict=True))
        histogram.add_metric([route], buckets, seconds)
    return histogram


def _series(totals: dict[str, float], name: str) -> list[tuple[list[str], float]]:
    found = sorted(key for key in totals if key.startswith(f"{name}\t"))
    return [(key.split("\t")[1:], totals[key]) for key in found]
