import csv
import json
from itertools import product
from operator import itemgetter

import pytest

from tests import oracles


def plain(moves):
    return [(int(move["disk"]), move["from"], move["to"]) for move in moves]


def test_known_counts(ask):
    counts = {
        "pos=CBBAA": "30",
        "pos=CCA&goal=AAC": "5",
        "disks=100": "1267650600228229401496703205375",
        "disks=64&pegs=4": "18433",
        "disks=10000": str(2**10000 - 1),
    }
    assert {query: ask(f"/count?{query}").json["count"] for query in counts} == counts


def test_the_legend(ask):
    members = ask("/count?disks=64&rate=1e9").json
    assert members["count"] == "18446744073709551615"
    assert members["time"] == {
        "rate": 10**9,
        "seconds": "18446744073.709551615",
        "text": "about 585 years",
    }
    assert (members["recursion"]["calls"], members["recursion"]["depth"]) == (
        "36893488147419103231",
        65,
    )


def test_what_count_adds(ask):
    members = ask("/count?disks=3&include=per_disk").json
    assert members["per_disk"] == ["4", "2", "1"]
    assert members["recursion"] == {"calls": "15", "calls_base_one": "7", "depth": 4, "steps": "43"}
    for query in ("pos=AB", "disks=3&pegs=4", "disks=3&to=A"):
        assert ask(f"/count?{query}").json["recursion"] is None


def test_ten_thousand_disks_on_many_pegs(ask):
    """Disks that move 1, 2, 4, 8 and 16 times: comb(t + 23, t) of each, until they run out."""
    expected = 1 + 2 * 24 + 4 * 300 + 8 * 2600 + 16 * (10_000 - 2925)
    assert ask("/count?disks=10000&pegs=26").json["count"] == str(expected)


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("/count?disks=10001", "disks"),
        ("/count?disks=1001&include=per_disk", "include"),
        *((f"/count?disks=3&rate={rate}", "rate") for rate in ("0", "-1", "nan", "1e19", "1e-10")),
        ("/solve?disks=3&pegs=4&include=plan", "include"),
        ("/moves?disks=3&page=0", "page"),
        ("/moves?disks=3&page=1&start=1", "start"),
        ("/moves?disks=3&limit=2", "limit"),
        ("/moves?disks=3&format=csv&limit=2&per_page=2", "limit"),
        ("/moves?disks=3&per_page=10001", "per_page"),
        ("/moves?disks=3&notation=pair", "notation"),
        ("/moves?disks=3&format=txt&include=pos", "include"),
        ("/moves?disks=101&per_page=10000&include=pos", "per_page"),
        ("/moves?disks=27&format=csv", "limit"),
        ("/moves?disks=27&format=txt", "limit"),
    ],
)
def test_refusals(refusal, url, field):
    refusal(url, field)


def test_only_what_is_proved_is_called_shortest(ask):
    queries = ["disks=9", "disks=9&pegs=4", "disks=9&pegs=5", "pos=AB&pegs=5"]
    assert [ask(f"/solve?{q}").json["proven_shortest"] for q in queries] == [
        True,
        True,
        False,
        True,
    ]


def test_the_links_of_a_summary_are_plain_gets(ask):
    summary = ask("/solve", json={"pos": [[5, 4], [3, 2], [1]], "per_page": 20}).json
    links = summary["links"]
    everything = [json.loads(line) for line in ask(links["ndjson"]).text.splitlines()]
    assert summary["moves"] + ask(links["next"]).json["moves"] == everything
    assert oracles.replay("CBBAA", plain(everything))[-1] == "CCCCC"
    assert links["last"] == links["next"]
    assert len(ask(links["txt"]).text.splitlines()) == 30


def test_no_link_leads_to_a_huge_download(ask):
    assert ask("/solve?disks=26").json["links"]["csv"]
    assert ask("/solve?disks=27").json["links"]["csv"] is None


def test_the_longest_plan_covers_every_move(ask):
    members = ask(f"/solve?pos={'AB' * 499}CA&goal={'BC' * 499}AC&include=plan").json
    ends = [int(piece["start"]) + int(piece["length"]) for piece in members["plan"]]
    assert [1, *ends] == [
        *(int(piece["start"]) for piece in members["plan"]),
        int(members["count"]) + 1,
    ]


@pytest.mark.parametrize("goal", ["CCCC", "ABCA", "BBAC", "AABB"])
def test_a_plan_spelled_out_by_the_recursion_is_the_solution(client, goal):
    def spelled_out(smallest, largest, source, target):
        if smallest <= largest:
            (spare,) = set("ABC") - {source, target}
            yield from spelled_out(smallest, largest - 1, source, spare)
            yield largest, source, target
            yield from spelled_out(smallest, largest - 1, spare, target)

    for start in map("".join, product("ABC", repeat=4)):
        solved = client.get(f"/solve?pos={start}&goal={goal}&include=plan").json
        pieces = map(itemgetter("smallest", "largest", "from", "to"), solved["plan"])
        assert [move for piece in pieces for move in spelled_out(*piece)] == plain(solved["moves"])


def test_the_plan(ask):
    plan = ask("/solve?disks=5&include=plan").json["plan"]
    assert [(piece["start"], piece["length"], piece["text"]) for piece in plan] == [
        ("1", "15", "disks 1-4 from A to B"),
        ("16", "1", "disk 5 from A to C"),
        ("17", "15", "disks 1-4 from B to C"),
    ]


@pytest.mark.parametrize(("begin", "skipped"), [("page=1", 0), ("start=3", 2)])
def test_following_links_visits_every_move_once(ask, begin, skipped):
    pages = [ask(f"/moves?disks=5&per_page=4&include=pos&{begin}").json]
    while url := pages[-1]["links"]["next"]:
        pages.append(ask(url).json)
        assert ask(pages[-1]["links"]["prev"]).json == pages[-2]
    moves = [move for page in pages for move in page["moves"]]
    assert plain(moves) == oracles.recursive(5)[skipped:]
    assert moves[-1]["pos"] == "CCCCC"
    assert ask(pages[0]["links"]["last"]).json == pages[-1]
    assert (pages[0]["page"] is None) == bool(skipped)


def test_the_last_page_of_64_disks(ask):
    page = ask(ask("/moves?disks=64").json["links"]["last"]).json
    assert page["page"] == page["pages"] == "184467440737095517"
    assert page["moves"][-1] == {"move": str(2**64 - 1), "disk": 1, "from": "B", "to": "C"}
    assert page["links"]["next"] is None


@pytest.mark.parametrize("past", ["page=9", "start=8", "start=" + "9" * 400])
def test_past_the_end_there_are_no_moves(ask, past):
    page = ask(f"/moves?disks=3&{past}").json
    assert (page["moves"], page["links"]["next"]) == ([], None)
    assert ask(f"/moves?disks=3&format=csv&{past}").text == "move,disk,from,to\r\n"


def test_a_page_too_large_to_make_at_once(ask):
    start = 3**600
    page = ask(f"/moves?disks=1000&per_page=10000&start={start}").json
    assert [move["move"] for move in page["moves"]] == [str(start + n) for n in range(10_000)]
    assert plain(page["moves"][-1:]) == [oracles.nth_move(1000, start + 9999)]


def test_the_link_header_stays_small(ask):
    page = ask("/moves?disks=5&per_page=4&page=2")
    expected = [f'<{url}>; rel="{name}"' for name, url in page.json["links"].items()]
    assert page.headers["Link"].split(", ") == expected
    page = ask(f"/moves?pos={'AB' * 500}&goal={'BC' * 500}&page={10**290}")
    assert page.headers["Link"] == f'<{page.json["links"]["next"]}>; rel="next"'
    assert len(str(page.headers)) < 3500


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("format=ndjson", '{"move":"16","disk":5,"from":"A","to":"C"}\n'),
        ("format=csv", "move,disk,from,to\r\n16,5,A,C\r\n"),
        ("format=txt", "16. Move disk 5 from A to C\n"),
        ("format=txt&notation=arrow", "16: 1 -> 3\n"),
        ("format=txt&notation=pair", "1 3\n"),
        ("format=TXT&notation=triple", "[5,0,2]\n"),
    ],
)
@pytest.mark.parametrize("where", ["start=16&limit=1", "page=16&per_page=1", "start=16&per_page=1"])
def test_streams(ask, options, text, where):
    stream = ask(f"/moves?disks=5&{where}&{options}")
    assert stream.text == text
    headers = [
        stream.headers[name] for name in ("X-Total-Count", "Cache-Control", "X-Accel-Buffering")
    ]
    assert headers == ["1", "no-store", "no"]
    assert ("Content-Disposition" in stream.headers) == ("ndjson" not in options)


def test_a_long_stream_is_whole_where_its_chunks_grow(ask):
    lines = ask("/moves?disks=19&format=txt").text.splitlines()
    moves = enumerate(oracles.recursive(19), 1)
    assert lines == [f"{n}. Move disk {disk} from {a} to {b}" for n, (disk, a, b) in moves]


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("application/x-ndjson", "application/x-ndjson"),
        ("text/csv; charset=utf-8", "text/csv"),
        ("application/json;q=0.1, text/plain", "text/plain"),
        ("application/json, text/plain, */*", "application/json"),
        ("text/html,*/*;q=0.8", "application/json"),
        ("image/png", "application/json"),
    ],
)
def test_accept_chooses_the_format(ask, accept, media_type):
    assert ask("/moves?disks=2", headers={"Accept": accept}).mimetype == media_type


def test_annotations_of_a_tower(ask):
    moves = ask("/moves?disks=3&include=why&include=pos").json["moves"]
    assert [move["pos"] for move in moves] == oracles.replay("AAA", oracles.recursive(3))[1:]
    assert [move["phase"] for move in moves] == [1, 1, 1, 2, 3, 3, 3]
    assert [move["rule"] == "smallest" for move in moves] == [move["disk"] == 1 for move in moves]
    assert " ".join(move["binary"] for move in moves) == "001 010 011 100 101 110 111"
    assert " ".join(move["gray"] for move in moves) == "001 011 010 110 111 101 100"
    assert [move["why"] for move in moves[1:4]] == [
        "Disk 2 moves to B to uncover disk 3.",
        "Disk 1 joins disk 2 on B to make way for disk 3.",
        "Disk 3 goes home to C: it is the largest one out of place.",
    ]


@pytest.mark.parametrize(
    "puzzle", ["disks=5", "pos=CCAB&goal=AACB", "disks=9&pegs=5", "pos=BCAD&pegs=4"]
)
def test_annotations_agree_across_formats_and_pages(ask, puzzle):
    url = f"/moves?{puzzle}&include=pos,why"
    moves = ask(url).json["moves"]
    assert (moves[0]["phase"] is None) == (puzzle != "disks=5")
    assert [json.loads(line) for line in ask(f"{url}&format=ndjson").text.splitlines()] == moves
    as_cells = [{name: str(value or "") for name, value in move.items()} for move in moves]
    assert list(csv.DictReader(ask(f"{url}&format=csv").text.splitlines())) == as_cells
    for number, move in enumerate(moves, 1):
        assert ask(f"{url}&start={number}&per_page=1").json["moves"] == [move]


def test_downloads_of_other_rules_or_ranges_have_other_names(client):
    queries = ["", "rules=cyclic", "rules=AB,BC,CA,AC", "limit=3", "start=2&limit=3"]
    queries += [f"disks=999&start={'7' * 299}{last}&limit=1" for last in "12"]
    names = []
    for query in queries:
        size = "" if "disks" in query else "disks=3"
        headers = client.get(f"/moves?{size}&format=csv&{query}", buffered=True).headers
        names.append(headers["Content-Disposition"].split('"')[1])
    assert names[:2] == ["hanoi-3-disks.csv", "hanoi-3-disks-cyclic.csv"]
    assert len(set(names)) == len(names) and max(map(len, names)) < 100
