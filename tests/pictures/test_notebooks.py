"""What a notebook shows."""

import os
import sys
from itertools import repeat
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import hanoi_service as hanoi
from tests.pictures.seeing import SVG, parsed, stacks_in, words

ROWS = [{"moves": "A -> C", "model": "<b>\x1b"}, {"moves": "A -> B", "model": "b"}, {"disks": -1}]


def shown(value):
    """Our HTML is also well-formed XML, so text that escaped into the markup would fail here."""
    return parsed(value._repr_html_())


def text_of(page):
    return " ".join(page.itertext())


def boards(page):
    return list(page.iter(f"{SVG}svg"))


def table_of(page):
    names, *rows = ([cell.text for cell in row] for row in page.iter("tr"))
    return [dict(zip(names, row, strict=True)) for row in rows]


@pytest.mark.parametrize("disks", [0, 1, 3, 32, 33, 64, 1000])
def test_a_solution_shows_its_count_and_first_frames_at_any_size(disks):
    solution = hanoi.solve(disks=disks)
    page = shown(solution)
    assert f"in {2**disks - 1:,} move" in text_of(page)
    assert len(boards(page)) == min(2**disks, 8)
    assert stacks_in(boards(page)[0])["A"] == (list(range(disks, 0, -1)) if disks <= 32 else [])
    assert len(solution._repr_html_()) < 150_000


def test_a_slice_shows_its_own_moves():
    solution = hanoi.solve(disks=64)
    page = shown(solution[4:6])
    assert text_of(page).startswith("2 moves of the solution")
    assert [words(board)[0] for board in boards(page)] == [
        "After move 4",
        "5. Move disk 1 from C to A",
        "6. Move disk 2 from C to B",
    ]
    assert words(boards(shown(solution[::-1]))[0])[0].startswith(f"{2**64 - 1:,}. ")
    for empty in solution[5:5], solution[9:2], solution[2**70 :], solution[2:9:-1]:
        assert text_of(shown(empty)).startswith("0 moves")


def test_a_verdict_shows_its_reason_and_the_board_at_the_mistake():
    verdict = hanoi.verify("1 3, 1 3, 1 2", disks=3)
    page = shown(verdict)
    assert text_of(page).startswith("illegal: larger-on-smaller, move 2")
    assert verdict.error.detail in text_of(page)
    mistake, goal = boards(page)
    assert (words(mistake)[0], words(goal)[0]) == ("Before move 2", "Goal")
    assert stacks_in(mistake) == {"1": [3, 2], "2": [], "3": [1]}
    assert stacks_in(goal) == {"1": [], "2": [], "3": [3, 2, 1]}


def test_a_verdict_says_when_the_board_numbers_the_disks_otherwise():
    verdict = hanoi.verify("Move disk 1 from A to C", disks=2, disk_base=0)
    assert "the board from 1" in text_of(shown(verdict))


def test_a_board_that_play_went_on_from_is_not_called_the_mistakes():
    verdict = hanoi.verify("A -> C, A -> C, A -> B", disks=3, on_illegal="skip")
    assert words(boards(shown(verdict))[0])[0] == "After 2 legal moves"


@pytest.mark.parametrize(
    ("answer", "keywords"),
    [
        ("A -> C", {"disks": 1}),
        ("", {"disks": 0}),
        ("A -> C", {"disks": 1000}),
        ("A -> B", {"pegs": 9, "pos": "ABCDEFGH" * 3, "goal": "BA" * 12}),
        ("<img src=x> \x00\x1b\uffff </div>", {"disks": 3}),
        ("<i> -> &\n<i> -> &", {"disks": 2, "peg_names": "<i>,b,&", "notation": "{from} -> {to}"}),
    ],
)
def test_every_kind_of_verdict_shows_as_text(answer, keywords):
    verdict = hanoi.verify(answer, **keywords)
    page = shown(verdict)
    assert text_of(page).startswith(verdict.outcome)
    assert bool(boards(page)) == (verdict.outcome != "unread")


def test_results_show_their_summary_and_lose_nothing():
    results = hanoi.grade(iter(ROWS), disks=1, group_by="model")
    first = next(results)
    for _ in range(2):
        table = {row[None]: row for row in table_of(shown(results))}
        assert [table["all"][name] for name in ("rows", "optimal", "problems")] == ["3", "1", "1"]
        assert table[r"<b>\x1b"]["mean_score"] == "1.000"
    unshown = hanoi.grade(ROWS, disks=1, group_by="model")
    assert list(map(dict, [first, *results])) == list(map(dict, unshown))
    assert results.summary == unshown.summary


@pytest.mark.slow
def test_results_without_an_end_show_their_first_rows():
    results = hanoi.grade(repeat(ROWS[0]), disks=1)
    assert "the first 10,000 rows" in text_of(shown(results))
    assert next(results).row == 1


@pytest.mark.slow
def test_a_real_notebook_shows_them_all(tmp_path, monkeypatch):
    for name in "IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    cells = {
        "import hanoi_service as hanoi; hanoi.solve(disks=64)": ("text/html", "<svg"),
        "hanoi.solve(disks=3).picture(after=4)": ("image/svg+xml", "A: [], B: [2, 1], C: [3]"),
        "hanoi.solve(disks=3).frames()": ("image/svg+xml", "7. Move disk 1"),
        "hanoi.verify('A -> C, A -> C', disks=3)": ("text/html", "Before move 2"),
        "results = hanoi.grade([{'moves': 'AC'}] * 5, disks=1); results": ("text/html", "5 rows"),
        "len(list(results))": ("text/plain", "5"),
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, kernel_name="python3", timeout=120).execute()
    for cell, (media_type, part) in zip(notebook.cells, cells.values(), strict=True):
        (output,) = cell.outputs
        assert part in output.data[media_type]
