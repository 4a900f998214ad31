"""What one door writes, each of the others reads with the same parameters."""

from itertools import product

import pytest

import hanoi_service as hanoi

NOTATIONS = ["sentence", "arrow", "pair", "triple", "{to} <- {from}"]
NAMINGS = [{}, {"peg_base": 0}, {"peg_base": 1}, {"peg_base": 0, "peg_names": "L,M,R"}]


@pytest.mark.parametrize(("notation", "naming"), list(product(NOTATIONS, NAMINGS)), ids=str)
def test_written_moves_are_read_back_by_all(ask, notation, naming):
    asked = {"disks": 2, "notation": notation, **naming}
    text = ask("/moves", query_string=asked | {"format": "txt"}).text
    assert next(hanoi.puzzles(**asked, from_="A", include="solution"))["solution"] == text.strip()
    assert hanoi.verify(text, **asked).optimal
    assert hanoi.verify(text.splitlines(), **asked, turns="all").optimal
    assert hanoi.reward([f"<answer>{text}</answer>"], **asked) == [1]
    game = hanoi.Game(**asked)
    assert [game.step(line).pos for line in text.splitlines()] == ["BA", "BC", "CC"]
    assert ask("/step", json=asked | {"action": text.splitlines()[0]}).json["pos"] == "BA"


def test_beside_a_notation_peg_base_numbers_the_pegs_on_every_page(client):
    first = client.get("/moves?disks=2&format=txt&notation=pair&peg_base=0&per_page=2")
    following = first.headers["Link"].split('>; rel="next"')[0].rpartition("<")[2]
    assert (first.text, client.get(following).text) == ("0 1\n0 2\n", "1 2\n")


def test_letters_are_then_read_by_none():
    line, asked = "1. Move disk 1 from A to C", {"disks": 1, "notation": "sentence", "peg_base": 0}
    assert not hanoi.verify(line, **asked).solved
    assert not hanoi.verify(line, **asked, turns="all").solved
    assert not hanoi.Game(**asked).step(line).legal
