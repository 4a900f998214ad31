from urllib.parse import urlencode

import pytest


def text(**parameters):
    return "/moves?" + urlencode({"disks": 2, "format": "txt"} | parameters)


@pytest.mark.parametrize(
    ("parameters", "lines"),
    [
        (
            {"notation": "Sposta {disk} da {from} a {to}"},
            ["Sposta 1 da A a B", "Sposta 2 da A a C"],
        ),
        (
            {"notation": "PAIR", "peg_names": "links, Mitte, rechts"},
            ["links Mitte", "links rechts"],
        ),
        ({"notation": "triple", "disk_base": 0}, ["[0,0,1]", "[1,0,2]"]),
        ({"notation": "triple", "disk_names": "1,0"}, ["[1,0,1]", "[0,0,2]"]),
        ({"disk_names": "a, b"}, ["1. Move disk a from A to B", "2. Move disk b from A to C"]),
        (
            {"peg_names": "左,中,右"},
            ["1. Move disk 1 from 左 to 中", "2. Move disk 2 from 左 to 右"],
        ),
        ({"notation": ' {"n":{move}} %d\\n{0} '}, [' {"n":1} %d\\n{0} ', ' {"n":2} %d\\n{0} ']),
    ],
)
def test_text_as_an_exercise_asks_for_it(ask, parameters, lines):
    assert ask(text(**parameters, limit=2)).text == "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("disks", [{"disk_base": 0}, {"disk_names": "0,1"}])
def test_links_carry_the_notation(ask, disks):
    url = text(notation="<{disk}>; a+b&c=#%20 →{to}", peg_names="x y,&,é", per_page=1, **disks)
    lines = []
    while url:
        response = ask(url)
        lines.append(response.text)
        links = [link.split(">; rel=") for link in response.headers["Link"].split(", ")]
        url = next((target[1:] for target, relation in links if relation == '"next"'), None)
    assert lines == [f"<{disk}>; a+b&c=#%20 →{to}\n" for disk, to in ("0&", "1é", "0é")]


def test_a_long_stream_keeps_the_names_of_the_disks(ask):
    names = ["é" * (disk % 5) + f"d{disk}" for disk in range(1, 16)]
    numbered = ask(text(disks=15, notation="{move} {disk} {to}")).text.splitlines()
    named = ask(text(disks=15, notation="{move} {disk} {to}", disk_names=",".join(names)))
    assert named.text.splitlines() == [
        f"{move} {names[int(disk) - 1]} {to}" for move, disk, to in map(str.split, numbered)
    ]


def test_names_may_be_a_list(ask):
    body = {"disks": 1, "format": "txt", "notation": "{from}{to}", "peg_names": [7, 8, "z"]}
    assert ask("/moves", json=body).text == "7z\n"


@pytest.mark.parametrize(
    ("parameters", "field", "cure"),
    [
        ({"notation": "arow"}, "notation", "arrow"),
        ({"notation": "{_} {to}"}, "notation", "reading only"),
        ({"notation": "{to}\r\nSet-Cookie: x"}, "notation", "one line"),
        ({"notation": "x" * 300 + "{to}"}, "notation", "at most 200"),
        ({"peg_names": "a,b,c,d"}, "peg_names", "4 names for 3 pegs"),
        ({"peg_names": "a b c"}, "peg_names", "left,middle,right"),
        ({"disk_names": "a,b,c"}, "disk_names", "3 names for 2 disks"),
        ({"disk_names": "a,b", "disk_base": 0}, "disk_names", "Give one of them"),
        ({"disk_names": "a,b", "notation": "pair"}, "notation", "names no disk"),
        ({"disk_names": "a,b", "format": "json"}, "disk_names", "format=txt"),
        ({"disk_base": 2}, "disk_base", "0 to 1"),
        ({"disk_base": 0, "format": "csv"}, "disk_base", "format=txt"),
    ],
)
def test_refusals(refusal, parameters, field, cure):
    assert cure in refusal(text(**parameters), field)


@pytest.mark.parametrize(("field", "value"), [("notation", 5), ("peg_names", [[], 1, None])])
def test_values_that_are_no_text(refusal, field, value):
    assert "Must be" in refusal("/moves", field, json={"disks": 1, "format": "txt", field: value})


@pytest.mark.parametrize(
    ("window", "name"), [("start=2&limit=3", "-moves-2-to-4"), ("start=9", ""), ("limit=9", "")]
)
def test_a_download_is_named_for_the_moves_that_it_holds(client, window, name):
    headers = client.get(f"/moves?disks=3&format=txt&{window}").headers
    assert headers["Content-Disposition"] == f'attachment; filename="hanoi-3-disks{name}.txt"'
