"""The stamped streams, beside rows written one by one."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_service.recursion import rows as recursion
from hanoi_service.recursion.rows import call_rows, step_rows
from hanoi_service.recursion.tree import Recursion
from hanoi_service.solving.annotated import annotated_rows
from hanoi_service.writing import encoder, moves
from hanoi_service.writing.moves import move_rows, text_rows
from hanoi_service.writing.notation import Notation, parse_notation
from tests import letters, oracles
from tests.letters import solve

# Over the number, the disk, and the pegs as letters, from 0 and from 1.
LINES = {
    "json": '{{"move":"{0}","disk":{1},"from":"{2}","to":"{3}"}},',
    "ndjson": '{{"move":"{0}","disk":{1},"from":"{2}","to":"{3}"}}\n',
    "csv": "{0},{1},{2},{3}\r\n",
    "sentence": "{0}. Move disk {1} from {2} to {3}\n",
    "arrow": "{0}: {6} -> {7}\n",
    "pair": "{6} {7}\n",
    "triple": "[{1},{4},{5}]\n",
    "{move}": "{0}\n",
    "円盤{disk}を{to}へ %s \\1 {{move}0} {move}": "円盤{1}を{3}へ %s \\1 {{{0}0}} {0}\n",
}
TOWER = solve("A" * 64, "C" * 64)
SOLUTIONS = [
    TOWER,
    solve("B" * 1000, "A" * 1000),
    solve("ABCCB" * 20, "CABBA" * 20),
    solve("ABCCB" * 8, "CABBA" * 8, 3, "AB,BC,CA"),
    solve("A" * 64, "C" * 64, 3, "AB,BA,BC,CB"),
    solve("A" * 500, "D" * 500, 4),
    solve("A" * 1000, "E" * 1000, 5),
    solve("Z" * 1000, "K" * 1000, 26),
]
CHUNK_BYTES = st.sampled_from([2**6, 2**13, 2**16, 2**19])


@pytest.fixture(scope="module", autouse=True)
def stamped_at_any_length():
    """Long ranges alone are stamped, and these tests could afford few of those."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(moves, "MIN_REPEATING", 0)
        patch.setattr(moves, "MIN_REPEAT", 3)
        patch.setattr(recursion, "MIN_REPEATING", 0)
        yield


def rows_of(name, solution):
    if name in moves.FORMATS:
        return move_rows(solution, name)
    return text_rows(solution, parse_notation(name, solution.puzzle.pegs))


def slowly(name, first, route):
    lines = []
    for number, (disk, source, target) in enumerate(route, first):
        a, b = ord(source) - ord("A"), ord(target) - ord("A")
        lines.append(LINES[name].format(number, disk, source, target, a, b, a + 1, b + 1))
    return "".join(lines).splitlines(keepends=True)


def quickly(rows, start, stop, chunk_bytes):
    chunks = list(rows.chunks(start, stop, chunk_bytes))
    assert sum(count for _, count in chunks) == stop - start
    assert all(len(text) <= count * rows.width for text, count in chunks)
    assert all(len(text) <= 4 * max(chunk_bytes, 2 * rows.width) for text, _ in chunks)
    return b"".join(text for text, _ in chunks).decode().splitlines(keepends=True)


def window(data, count, reach, more_landmarks=()):
    """Around a place where the text changes its shape."""
    landmarks = [
        st.integers(0, count),
        st.integers(0, count.bit_length() - 1).map(lambda n: 2**n),
        st.integers(0, len(str(count)) - 1).map(lambda n: 10**n),
        st.integers(0, count // 10**8).map(lambda n: n * 10**8),
        st.sampled_from([count, *more_landmarks]),
    ]
    landmark = min(data.draw(st.one_of(landmarks)), count)
    before, after = (reach - data.draw(st.integers(0, reach - 1)) for _ in range(2))
    return max(landmark - before, 0), min(landmark + after, count)


def legs(solution):
    return [leg.end for leg in solution.legs(0)] if hasattr(solution, "legs") else []


@pytest.mark.parametrize("name", LINES)
def test_a_whole_solution(name):
    written = quickly(rows_of(name, solve("A" * 14, "C" * 14)), 0, 2**14 - 1, 2**14)
    assert written == slowly(name, 1, oracles.recursive(14))


@pytest.mark.slow
@pytest.mark.parametrize("name", LINES)
@settings(max_examples=25)
@given(st.sampled_from(SOLUTIONS), CHUNK_BYTES, st.data())
def test_windows_across_landmarks(name, solution, chunk_bytes, data):
    start, stop = window(data, solution.count, 2000, legs(solution))
    expected = slowly(name, start + 1, letters.moves(solution, start, stop))
    assert quickly(rows_of(name, solution), start, stop, chunk_bytes) == expected


@pytest.mark.parametrize("start", [0, 10**5 - 30_000, 10**8 - 30_000, 10**19 - 30_000])
def test_long_windows_in_large_chunks(start):
    expected = slowly("ndjson", start + 1, letters.moves(TOWER, start, start + 90_000))
    assert quickly(move_rows(TOWER, "ndjson"), start, start + 90_000, 2**19) == expected


def test_a_long_stream_writes_few_of_its_rows(monkeypatch):
    written = []
    write = moves.Template.write
    monkeypatch.setattr(
        moves.Template,
        "write",
        lambda self, block, *rest: written.append(len(block)) or write(self, block, *rest),
    )
    for rows in move_rows(TOWER, "csv"), annotated_rows(TOWER, "csv", ["pos", "why"]):
        assert sum(count for _, count in rows.chunks(10**18, 10**18 + 200_000, 2**16)) == 200_000
    assert sum(written) < 20_000


@settings(max_examples=120)
@given(
    st.sampled_from(SOLUTIONS),
    st.sampled_from([["pos"], ["why"], ["pos", "why"]]),
    st.sampled_from(["ndjson", "csv"]),
    st.sampled_from([2**13, 2**16]),
    st.data(),
)
def test_stamped_notes_are_those_written_one_by_one(solution, include, format, chunk_bytes, data):
    start, stop = window(data, solution.count, 400, legs(solution))
    rows = annotated_rows(solution, format, include)
    written = quickly(rows, start, stop, chunk_bytes)
    assert written == quickly(rows, start, stop, 1)  # too small for a motif
    if format == "ndjson" and "pos" in include:
        first = letters.letters(solution.position(start))
        positions = oracles.replay(first, letters.moves(solution, start, stop))
        assert [json.loads(line)["pos"] for line in written] == positions[1:]


def test_the_recursion_as_a_real_function_runs_it():
    calls, steps = oracles.recorded_recursion(10, "C", "A", "B")
    tower = Recursion(10, *"CAB")
    for step in steps:
        del step["stack"]
    for rows, expected in (
        (call_rows(tower, "ndjson"), calls),
        (step_rows(tower, "ndjson", False), steps),
    ):
        assert [json.loads(line) for line in quickly(rows, 0, rows.total, 2**15)] == expected


@settings(max_examples=60)
@given(
    st.sampled_from([Recursion(64, *"ACB"), Recursion(64, *"BCA"), Recursion(33, *"ACB")]),
    st.sampled_from([call_rows, lambda *both: step_rows(*both, False)]),
    st.sampled_from(["json", "ndjson"]),
    st.data(),
)
def test_stamped_calls_and_steps_are_those_written_one_by_one(tower, rows_in, format, data):
    rows = rows_in(tower, format)
    # Each counter has its own landmarks: two calls and six steps go to a move.
    turns = [times * 10**n for times in (2, 3, 6) for n in (4, 8, 9)]
    start, stop = window(data, rows.total, 800, turns)
    assert quickly(rows, start, stop, 2**15) == quickly(rows, start, stop, 1)


def test_ever_new_templates_keep_the_caches_bounded():
    many_pegs = SOLUTIONS[-2]
    for n in range(60):
        notation = parse_notation(f"{n} {{move}} {{disk}} {{from}} {{to}} {'x' * 150}", 5)
        for solution in TOWER, many_pegs:
            assert all(islice(text_rows(solution, notation).chunks(10**6, 10**7, 2**19), 2))
    assert encoder.CACHE_BYTES // 2 < encoder._stencils._kept.currsize <= encoder.CACHE_BYTES
    assert moves.text_template.cache_info().currsize < 60


def test_threads_share_tables_that_keep_overflowing(monkeypatch):
    template = moves.Template(Notation("{move},{disk},{from},{to}"), "\r\n", table_bytes=1000)
    monkeypatch.setitem(moves.FORMATS, "csv", template)
    solution, starts = SOLUTIONS[-2], range(0, 16 * 10**6, 10**6)

    def write(start):
        return quickly(move_rows(solution, "csv"), start, start + 4000, 2**12)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            written = list(pool.map(write, starts))
    finally:
        sys.setswitchinterval(interval)
    assert written == [slowly("csv", n + 1, letters.moves(solution, n, n + 4000)) for n in starts]
