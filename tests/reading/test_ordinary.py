"""Ordinary lines cost a right answer nothing, and what is no answer is not called illegal."""

import pytest

import hanoi_service as hanoi
from tests.reading.answers import THREE, assert_reads, read, written

LINES = [written(pattern) for pattern in ("{n}. Move disk {d} from {a} to {b}", "{a} -> {b}")]
LIST = "moves = [" + written("[{d}, {i}, {j}]", between=", ") + "]"


@pytest.mark.parametrize("moves", LINES)
@pytest.mark.parametrize(
    "before",
    [
        "Source: A, Destination: C, Auxiliary: B",
        "Source A, auxiliary B, destination C",
        "Source peg: A\nAuxiliary peg: B\nDestination peg: C",
        "Pegs: A (source), B (auxiliary), C (destination)",
        "Let the pegs be A, B and C.",
        "src=A dst=C aux=B",
        "Show steps? (y/n): y",
    ],
)
def test_what_lists_the_pegs_or_names_none_is_no_move(before, moves):
    assert_reads(f"{before}\n{moves}")


@pytest.mark.parametrize("moves", LINES)
@pytest.mark.parametrize(
    "after",
    [
        "Run again? (y/n): n",
        "Try again? (y/n): n",
        "Continue? [y/N]",
        "Press q to quit",
        "Elapsed: 0.003 s",
        "Now pegs A and B are empty.",
        "The final step moves disk 1 onto C.",
        "Final answer: 7 moves, ending with disk 1 from A to C.",
    ],
)
def test_a_question_or_a_recap_may_follow(moves, after):
    assert_reads(f"{moves}\n{after}")


@pytest.mark.parametrize("line", ["Pegs 1, 2 and 3", "Pegs 1 and 2 are for spare disks."])
def test_numbered_pegs_may_be_listed_too(line):
    assert_reads(f"{line}\n{written('Move disk {d} from peg {x} to peg {y}')}\n{line}")


@pytest.mark.parametrize("moves", LINES)
@pytest.mark.parametrize("remark", [" — done!", " (puzzle solved)", " ✓", ", completing it."])
def test_a_remark_that_names_nothing_changes_nothing(moves, remark):
    assert_reads(moves + remark)


@pytest.mark.parametrize("moves", LINES)
@pytest.mark.parametrize("remark", [" — or not", " (twice)", ", maybe", " (failed)", " and back"])
def test_a_remark_that_repeats_or_doubts_is_not_passed_over(moves, remark):
    assert read(moves + remark).outcome == "unread"


def test_a_mark_of_a_final_answer_does_not_trade_a_list_for_a_mention():
    assert_reads(f"{LIST}\nThe final move transfers disk 1 to peg 2.", peg_base=0)


def test_a_recap_may_say_where_the_last_disk_lies_but_moves_no_other():
    assert_reads(f"{LINES[0]}\nThe final move puts disk 1 on top of disk 2.")
    assert read(f"{LINES[0]}\nThe final move puts disk 2 on top of disk 3.").outcome == "unread"


@pytest.mark.parametrize(
    "row",
    ["0|-|-|-", "0|Start||", "Initial|||", "0|n/a|n/a|n/a", "-|Setup|-|-", "start|—|—|—"],
)
@pytest.mark.parametrize("mark", [" | ", ",", "\t"])
def test_a_table_may_have_a_start_row(row, mark):
    assert_reads(f"Step|Disk|From|To\n{row}\n{written('{n}|{d}|{a}|{b}')}".replace("|", mark))


def test_the_middle_step_of_a_plan_may_be_a_move():
    first, last = (written("- Disk {d} from {a} to {b}", part) for part in (THREE[:3], THREE[4:]))
    assert_reads(
        f"1. Move two disks to B:\n{first}\n2. Move disk 3 from A to C\n"
        f"3. Move two disks to C:\n{last}"
    )


@pytest.mark.parametrize("missing", ["NA", "#N/A", "N/A", "n/a", "<NA>", "NaN"])
def test_a_missing_value_is_no_move(missing):
    assert read(missing).error.reason == "no-moves"


def test_a_notation_holds_for_a_list_of_lines():
    lines = written("{b} <= {a}").split("\n")
    assert hanoi.verify(lines, disks=3, notation="{to} <= {from}").optimal
    assert hanoi.verify(lines, disks=3, notation="{from} -> {to}").outcome == "unread"


@pytest.mark.parametrize("more", ["", "\n|-|3|1,2|\n|-|3,2|1|\n|-|3,2,1|-|"])
def test_positions_may_show_a_larger_disk_on_a_smaller(more):
    error = read(f"|A|B|C|\n|-|-|-|\n|3,2,1|-|-|\n|3,2|-|1|\n|3|-|1,2|{more}").error
    assert error[:3] == (2, 5, "larger-on-smaller")
