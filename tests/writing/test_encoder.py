import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_service.writing.encoder import encode
from hanoi_service.writing.templates import FORMATS, NOTATIONS
from tests import oracles
from tests.letters import moves, solve

LINES = {
    "json": '{{"move":"{0}","disk":{1},"from":"{2}","to":"{3}"}},',
    "ndjson": '{{"move":"{0}","disk":{1},"from":"{2}","to":"{3}"}}\n',
    "csv": "{0},{1},{2},{3}\r\n",
    "sentence": "{0}. Move disk {1} from {2} to {3}\n",
    "arrow": "{0}: {6} -> {7}\n",
    "pair": "{6} {7}\n",
    "triple": "[{1},{4},{5}]\n",
}
SOLUTIONS = [
    solve("A" * 64, "C" * 64),
    solve("B" * 1000, "A" * 1000),
    solve("ABCCB" * 20, "CABBA" * 20),
    solve("A" * 500, "D" * 500, 4),
    solve("A" * 1000, "E" * 1000, 5),
    solve("Z" * 1000, "K" * 1000, 26),
]


def slowly(name, first, route):
    lines = []
    for number, (disk, source, target) in enumerate(route, first):
        a, b = ord(source) - ord("A"), ord(target) - ord("A")
        lines.append(LINES[name].format(number, disk, source, target, a, b, a + 1, b + 1))
    return "".join(lines).encode()


def quickly(name, solution, start, stop, chunk_bytes):
    chunks = list(encode(solution, (FORMATS | NOTATIONS)[name], start, stop, chunk_bytes))
    assert sum(count for _, count in chunks) == stop - start
    assert all(len(text) <= 3 * max(chunk_bytes, 1000) for text, _ in chunks)
    return b"".join(text for text, _ in chunks)


@pytest.mark.parametrize("name", LINES)
def test_a_whole_solution(name):
    written = quickly(name, solve("A" * 15, "C" * 15), 0, 2**15 - 1, 2**14)
    assert written == slowly(name, 1, oracles.recursive(15))


@pytest.mark.parametrize("name", LINES)
@settings(max_examples=50)
@given(st.sampled_from(SOLUTIONS), st.sampled_from([2**6, 2**13, 2**16, 2**19]), st.data())
def test_windows_across_landmarks(name, solution, chunk_bytes, data):
    count = solution.count
    landmarks = [
        st.integers(0, count),
        st.integers(0, count.bit_length() - 1).map(lambda n: 2**n),
        st.integers(0, len(str(count)) - 1).map(lambda n: 10**n),
        st.integers(0, count // 10**8).map(lambda n: n * 10**8),
    ]
    if hasattr(solution, "legs"):
        landmarks.append(st.sampled_from([leg.offset for leg in solution.legs()]))
    landmark = data.draw(st.one_of(landmarks))
    start = max(min(landmark, count) - data.draw(st.integers(1, 5000)), 0)
    stop = min(landmark + data.draw(st.integers(1, 5000)), count)
    expected = slowly(name, start + 1, moves(solution, start, stop))
    assert quickly(name, solution, start, stop, chunk_bytes) == expected


@pytest.mark.parametrize("start", [0, 10**5 - 30_000, 10**8 - 30_000, 10**19 - 30_000])
def test_long_windows_that_reuse_their_motifs(start):
    expected = slowly("ndjson", start + 1, moves(SOLUTIONS[0], start, start + 90_000))
    assert quickly("ndjson", SOLUTIONS[0], start, start + 90_000, 2**19) == expected
