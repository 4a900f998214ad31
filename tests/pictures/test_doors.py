"""Pictures over HTTP and from the command."""

import sys

import pytest

import hanoi_service as hanoi
from hanoi_service.cli.main import main
from hanoi_service.settings import Settings
from hanoi_service.web.app import create_app
from tests.contract import DOCUMENT
from tests.pictures.seeing import SVG, cards, images, parsed, stacks_in, words

SOLUTION, NAMES = hanoi.solve(disks=3), "left,middle,right"
KINDS = [
    ("position", "svg", "image/svg+xml", SOLUTION.picture(4, peg_names=NAMES)),
    ("position", "png", "image/png", SOLUTION.picture(4, peg_names=NAMES)),
    ("moves", "svg", "image/svg+xml", SOLUTION.frames(peg_names=NAMES)),
    ("moves", "gif", "image/gif", SOLUTION.frames(peg_names=NAMES)),
]


@pytest.fixture
def get(client):
    return lambda url, **options: client.get(url, buffered=True, **options)


@pytest.mark.parametrize(("name", "format", "media_type", "drawable"), KINDS)
def test_all_doors_give_one_picture(client, capsysbinary, name, format, media_type, drawable):
    given = {"disks": 3, "format": format, "peg_names": NAMES}
    given |= {"after": 4} if name == "position" else {}
    for options in {"query_string": given}, {"json": given, "method": "POST"}:
        response = client.open(f"/{name}", buffered=True, **options)
        assert (response.mimetype, response.data) == (media_type, drawable.to_bytes(format))
        assert response.headers["Content-Disposition"].endswith(f'.{format}"')
    assert (
        main([name, *(f"--{key.replace('_', '-')}={value}" for key, value in given.items())]) == 0
    )
    assert capsysbinary.readouterr().out == drawable.to_bytes(format)


@pytest.mark.parametrize(
    ("name", "format", "status"), [("position", "png", 2), ("moves", "gif", 2), ("moves", "svg", 0)]
)
def test_the_command_writes_no_binary_to_a_terminal(capsys, monkeypatch, name, format, status):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main([name, "--disks", "3", "--format", format]) == status
    out, err = capsys.readouterr()
    assert (out == "") == (f"> hanoi.{format}" in err) == bool(status)


@pytest.mark.parametrize("path", ["/position?disks=3&after=1", "/moves?disks=3"])
@pytest.mark.parametrize("accept", ["image/svg+xml", "image/png", "image/gif", "image/*"])
def test_accept_never_chooses_a_picture(get, path, accept):
    assert get(path, headers={"Accept": accept}).mimetype == "application/json"
    assert get(f"{path}&format=svg", headers={"Accept": accept}).mimetype == "image/svg+xml"


def test_any_position_is_drawn_without_solving_it(get):
    url = f"/position?pegs=9&pos={'ABCDEFGH' * 4}&format=svg"
    assert stacks_in(parsed(get(url).data))["B"] == [26, 18, 10, 2]
    assert get(f"{url}&after=1").status_code == 422


@pytest.mark.parametrize(
    ("query", "captions"),
    [
        ("disks=32&start=1001&limit=1", ["After move 1,000", "1,001. Move disk 1 from C to A"]),
        ("disks=3&per_page=3&page=3", ["After move 6", "7. Move disk 1 from A to C"]),
        ("disks=1&limit=999", ["Start", "1. Move disk 1 from A to C"]),
        ("pos=CCC", ["Start"]),
    ],
)
def test_paging_chooses_the_frames(get, query, captions):
    assert [words(card)[0] for card in cards(get(f"/moves?{query}&format=svg").data)] == captions
    assert len(images(get(f"/moves?{query}&format=gif").data)) == len(captions)


def test_256_moves_are_drawn(get):
    assert len(cards(get("/moves?disks=32&limit=256&format=svg").data)) == 257


@pytest.mark.parametrize(
    ("url", "field", "cure"),
    [
        ("/position?disks=33&format=png", "disks", "at most 32 disks"),
        ("/position?disks=3&after=8&format=svg", "after", "from 0 to 7"),
        ("/position?disks=3&format=gif", "format", "not a choice"),
        ("/position?disks=3&format=json", "after", "Add the parameter"),
        ("/moves?disks=3&format=svg&peg_base=0", "peg_base", "peg_names=0,1,2"),
        ("/position?disks=3&after=1&peg_names=a,b,c", "peg_names", "format=svg"),
        ("/position?disks=3&pegs=4&peg_names=a,b,c&format=svg", "peg_names", "3 names for 4"),
        ("/position?disks=3&peg_names=a,b,柱&format=png", "peg_names", "no '柱' (U+67F1)"),
        ("/moves?disks=3&peg_names=a,b,🙂&format=gif", "peg_names", "SVG"),
        ("/moves?disks=33&limit=1&format=svg", "disks", "at most 32 disks"),
        ("/moves?disks=9&format=gif", "limit", "limit=256"),
        ("/moves?disks=9&limit=257&format=svg", "limit", "limit=256"),
        ("/moves?disks=9&per_page=257&format=svg", "per_page", "per_page=256"),
        ("/moves?disks=3&start=8&format=svg", "start", "past the last move"),
        ("/moves?disks=3&page=2&format=gif", "page", "past the last move"),
        ("/moves?disks=3&format=png", "format", "not a choice"),
        ("/moves?disks=3&format=svg&include=why", "include", "format=json"),
        ("/moves?disks=3&format=svg&notation=arrow", "notation", "format=txt"),
        ("/moves?disks=3&format=gif&disk_base=0", "disk_base", "format=txt"),
        ("/moves?disks=3&format=gif&disk_names=a,b,c", "disk_names", "format=txt"),
    ],
)
def test_what_cannot_act_is_refused(get, url, field, cure):
    response = get(url)
    assert response.status_code == 422
    assert cure in response.json["errors"][field][0]


@pytest.mark.parametrize("name", ["<script>", '"/><a b="', "&amp;", "]]>", "柱", "é🙂"])
def test_a_name_stays_text(get, name):
    for path in "/position", "/moves":
        query = {"disks": 1, "format": "svg", "peg_names": f"{name},b,c"}
        picture = parsed(get(path, query_string=query).data)
        assert name in words(picture)
        tags = {element.tag.removeprefix(SVG) for element in picture.iter()}
        assert tags <= {"svg", "title", "style", "g", "rect", "polygon", "text"}


@pytest.mark.parametrize(
    ("name", "shown"), [("a\tb", r"a\tb"), ("\uffff", r"\uffff"), ("\u202eb", r"\u202eb")]
)
def test_a_character_that_cannot_be_shown_is_spelt_out(get, name, shown):
    query = {"disks": 1, "format": "svg", "peg_names": f"{name},b,c"}
    assert shown in words(parsed(get("/moves", query_string=query).data))


def test_a_picture_may_be_cached(get):
    etag = get("/moves?disks=3&format=gif").headers["ETag"]
    assert get("/moves?disks=3&format=gif", headers={"If-None-Match": etag}).status_code == 304
    assert get("/moves?disks=3&format=svg", headers={"If-None-Match": etag}).status_code == 200


def test_an_animation_needs_room_in_the_memory_budget():
    app = create_app(Settings())
    memory, client = app.extensions["hanoi"].waiting, app.test_client()
    with memory.held(memory.size * 7 // 8 - 2**20):
        assert client.get("/moves?disks=8&format=gif", buffered=True).status_code == 503
        assert client.get("/position?disks=8&format=svg", buffered=True).status_code == 200
    assert client.get("/moves?disks=2&format=gif", buffered=True).status_code == 200
    assert memory.taken == 0


def test_openapi_lets_a_picture_leave_out_after(get):
    parameters = DOCUMENT["paths"]["/position"]["get"]["parameters"]
    assert [one["name"] for one in parameters if one.get("required")] == []
    assert get("/position?disks=3&format=svg").status_code == 200
