"""Other rules on three pegs: streams beside the textbook recursion in C, pages beside a bare view."""

import json
import time
from functools import partial
from urllib.parse import parse_qsl

from hanoi_service.core.solvers import Solver
from hanoi_service.questions.keywords import from_keywords
from hanoi_service.solving.moves import list_moves
from load.comparing import HEADER, compare, far_apart, random
from load.meters import printed_per_second, requests_per_second, streamed_per_second
from tests import oracles

ALLOWED = {"cyclic": "AB,BC,CA", "adjacent": "AB,BA,BC,CB", "AB,BC,CA,AC": "AB,BC,CA,AC"}


def run(service, plain, scratch):
    def stream(rules):
        puzzle, start = f"rules={rules}&{far_apart(64)}", random.randrange(2**61)
        check(service, puzzle, start, ALLOWED[rules])
        return streamed_per_second(
            service, f"/moves?{puzzle}&format=ndjson&start={start + 1}", 5 * 10**7
        )

    def rate(server, make_path):
        """Every request of a round has a path of its own."""
        return requests_per_second(server, [make_path() for _ in range(10_000)])

    def page(rules, disks=64):
        """No rules make a puzzle shorter than the classic ones do."""
        return f"/moves?rules={rules}&{far_apart(disks)}&page={random.randint(1, 2 ** (disks - 2) // 100)}"

    print(HEADER)
    in_c, bare = (
        partial(printed_per_second, scratch / "hanoi", "ndjson", 22),
        partial(rate, plain, lambda: "/bare"),
    )
    for rules, target in zip(ALLOWED, (3, 3, None), strict=True):
        compare(
            f"NDJSON, {rules}, any position, 64 disks",
            partial(stream, rules),
            "C",
            in_c,
            "M moves/s",
            target,
        )
    for work, make_path, target in [
        ("100 moves, cyclic, any position, 64 disks", partial(page, "cyclic"), 0.35),
        ("100 moves, adjacent, any position, 64 disks", partial(page, "adjacent"), 0.35),
        ("100 moves, cyclic, any position, 1,000 disks", partial(page, "cyclic", 1000), 0.12),
        ("/hint, cyclic, any goal, 64 disks", lambda: f"/hint?rules=cyclic&{far_apart(64)}", None),
    ]:  # fmt: skip
        compare(work, partial(rate, service, make_path), "bare view", bare, "requests/s", target)
    cyclic, classic = (partial(pages_per_second, rules) for rules in ("cyclic", "classic"))
    compare(
        "The page of 1,000 disks, in process", cyclic, "classic rules", classic, "pages/s", 0.25
    )


def pages_per_second(rules, disks=1000, pages=300):
    """What /moves does between reading a request and sending its response."""
    solver, asked = Solver(), []
    for _ in range(pages):
        keywords = dict(parse_qsl(far_apart(disks)), rules=rules)
        keywords["page"] = random.randint(1, 2 ** (disks - 2) // 100)
        asked.append(from_keywords(list_moves.input, keywords))
    began = time.perf_counter()
    for arguments in asked:
        listing = list_moves(arguments, solver)
        b"".join(listing.text(listing.chunks(2**16)))
    return pages / (time.perf_counter() - began)


def check(service, puzzle, start, allowed):
    """A stream's moves are numbered, allowed and legal, and lead to the right position."""
    length = 30_000
    lines = service.get(
        f"/moves?{puzzle}&format=ndjson&start={start + 1}&limit={length}"
    ).text.splitlines()
    rows = list(map(json.loads, lines))
    assert [int(row["move"]) for row in rows] == list(range(start + 1, start + length + 1))
    assert all(row["from"] + row["to"] in allowed for row in rows)
    before, after = (
        service.get(f"/position?{puzzle}&after={n}").json()["pos"] for n in (start, start + length)
    )
    assert (
        oracles.replay(before, [(row["disk"], row["from"], row["to"]) for row in rows])[-1] == after
    )
