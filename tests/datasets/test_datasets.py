"""A row's task, its solution and its columns agree, in any notation."""

import csv
import io
from urllib.parse import urlencode

import pytest

import hanoi_service as hanoi

NOTATIONS = [None, "sentence", "arrow", "pair", "triple", "list", "- {disk} goes to {to}"]
NAMES = [
    {},
    {"peg_base": 0},
    {"peg_base": 1},
    {"peg_names": "left,middle,right"},
    {"peg_names": "C,A,B", "disk_names": "a,b,c"},
    {"peg_names": "from,via,to"},
    {"peg_names": "3,2,1", "disk_names": "1,0,2"},
    {"peg_names": "左,中,右", "disk_names": "小,中,大"},
    {"peg_names": "=a b,{to},(x)", "disk_names": "01,1,+1"},
    {"disk_names": "3,2,1"},
]


@pytest.mark.slow
@pytest.mark.parametrize("names", NAMES, ids=str)
@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_solution_is_optimal_from_its_own_row(ask, notation, names):
    wording = names | ({"notation": notation} if notation else {})
    keywords = {"disks": "1-3", "goals": "any", "size": 8, "seed": 1, "include": "prompt,solution"}
    for format in "csv", "ndjson":
        download = ask(f"/puzzles?{urlencode(keywords | wording)}&format={format}").data
        results = ask("/grade?answer_field=solution", data=download).json["results"]
        assert [one for one in results if one.get("outcome") != "optimal"] == []
    rows = list(hanoi.puzzles(**keywords, **wording))
    replies = [f"{row['prompt']}\n<answer>\n{row['solution']}\n</answer>" for row in rows]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    assert hanoi.reward(replies, **columns) == [1] * 24
    assert all(hanoi.verify(reply, **row).optimal for reply, row in zip(replies, rows, strict=True))


@pytest.mark.parametrize(
    ("wording", "columns", "solution"),
    [
        ({"peg_base": 1}, {}, "Move disk 1 from A to C"),
        ({"notation": "LIST"}, {"notation": "list", "peg_base": 0}, "[[1, 0, 2]]"),
        ({"notation": "list", "peg_base": 1}, None, "[[1, 1, 3]]"),
        ({"notation": "list", "peg_names": "x,y,z", "disk_names": "0"}, None, '[[0, "x", "z"]]'),
        ({"notation": "sentence", "peg_base": 0}, None, "1. Move disk 1 from 0 to 2"),
        ({"notation": "pair", "peg_base": 0}, None, "0 2"),
        ({"peg_names": ["x", "y", "z"]}, {"peg_names": "x,y,z"}, "Move disk 1 from x to z"),
    ],
)
def test_what_a_task_follows_is_a_column(wording, columns, solution):
    (row,) = hanoi.puzzles(pos="A", size=1, seed=1, include="solution", **wording)
    (plain,) = hanoi.puzzles(pos="A", size=1, seed=1)
    assert row == plain | (wording if columns is None else columns) | {"solution": solution}


def test_a_prompt_uses_the_names_throughout():
    names = {"peg_names": "x,y,z", "disk_names": "red,blue", "notation": "{disk}: {to}"}
    prompt = next(hanoi.puzzles(pos="BB", rules="cyclic", include="prompt", **names))["prompt"]
    assert "named x, y and z, and 2 disks, named red and blue, from the smallest" in prompt
    assert "only from x to y, from y to z or from z to x." in prompt
    assert "Peg x: empty\nPeg y: blue, red\nPeg z: empty\n" in prompt
    assert prompt.endswith("lands on in place of {to}:\n{disk}: {to}")


def test_no_cell_of_a_sheet_is_a_formula(ask):
    wording = {"notation": "={disk}+{to}", "peg_names": "@a,b,c", "disk_names": "-1,0"}
    sheet = ask(f"/puzzles?disks=2&from=A&include=solution&format=csv&{urlencode(wording)}").text
    cells = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row]
    assert " @a,b,c" in cells
    assert not [cell for cell in cells if cell[0] in "=+-@"]


def test_a_row_can_be_given_whole():
    wording = {"notation": "list", "disk_names": "a,b,c", "include": "prompt,solution"}
    for row in hanoi.puzzles(disks=3, rules="cyclic", goals="any", seed=1, **wording):
        solutions = hanoi.solve(row), hanoi.solve(puzzle=row), hanoi.solve(**row)
        assert [solution.count for solution in solutions] == [row["count"]] * 3
        assert hanoi.Game(row).remaining == hanoi.Game(**row).remaining == row["count"]
    with pytest.raises(hanoi.InputError, match="rules"):
        hanoi.solve(**row, rule="classic")
    with pytest.raises(hanoi.InputError, match="notation"):
        hanoi.solve(disks=3, notation="list")


def test_a_row_may_have_columns_of_its_own_and_empty_cells():
    (row,) = hanoi.puzzles(disks=3, from_="A", size=1, include="prompt")
    row |= {
        "model": "m",
        "completion": "A C",
        "turns": 9,
        "notation": None,
        "peg_base": float("nan"),
    }
    assert hanoi.solve(row).count == hanoi.hint(row).count == hanoi.Game(row).remaining == 7
    with pytest.raises(hanoi.InputError, match="Did you mean rules"):
        hanoi.Game(row | {"rule": "cyclic"})
