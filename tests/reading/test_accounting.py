"""What is not understood is never held against the author, and what is no move is not read."""

import pytest

import hanoi_service as hanoi
from tests.reading.answers import THREE, assert_reads, written


@pytest.mark.parametrize(
    "odd",
    [
        "Disk {d} then joins the others on {b}.",
        "Now disk {d} gets nudged along until it rests there.",
        "The {size} one joins it there.",
        "It hops over to {b}.",
    ],
)
@pytest.mark.parametrize("at", range(7))
def test_a_story_with_a_move_that_was_missed_is_unread(odd, at):
    story = written("Then move disk {d} from {a} to {b}.").split("\n")
    story[at] = written(odd).split("\n")[at]
    verdict = hanoi.verify(" ".join(story), disks=3)
    assert verdict.outcome == "unread" and story[at][:20] in verdict.error.detail


def test_a_story_is_judged_where_all_before_its_mistake_was_read():
    story = "Move disk 1 to C. Then move disk 2 to C. Disk 1 then joins the others on B."
    assert hanoi.verify(story, disks=3).error.reason == "larger-on-smaller"
    assert hanoi.verify("Move disk 1 to C, then disk 2 to B.", disks=3).outcome == "unfinished"


CODE = """def hanoi(n, source, target, spare):
    if n == 1:
        print(f"Move disk 1 from {source} to {target}")
        System.out.println("Move disk 1 from A to C");
hanoi(3, "A", "C", "B")
"""


def test_code_is_no_move():
    assert hanoi.verify(CODE, disks=3).error.reason == "no-moves"
    assert hanoi.verify(CODE + written("Move disk {d} from {a} to {b}"), disks=3).optimal


@pytest.mark.parametrize(
    "text",
    [
        "1. A -> B\n2. A -> C\n3. B -> C\nLet me start over.\n" + written("{n}. {a} -> {b}"),
        "CL-USER> (hanoi 3)\n" + written("Move from {p} to {q}."),
        written("Step {n}: {a} -> {b}   A: [3, 1], B: [3, 2], C: []"),
        "moves:\n" + written("  - disk: {d}\n    from: {a}\n    to: {b}"),
        written("- **Move {n}**\n  - Disk: {d}\n  - From: {a}\n  - To: {b}"),
        "n=" + written("Step {n}: disk {d} {a}->{b}"),
        "   disk from to\n" + written("{n}     {d}    {a}  {b}"),
        written("tower: height {d} from {a} to {b} with B\nmoving disk {d} from {a} to {b}"),
        written("move {d} from {a} to {b}\n{{'A': [3, {d}], 'B': [{n}], 'C': [{i}]}}"),
        written("Ring {d}: {p} -> {q}", names=["I", "II", "III"]),
        written("{n}. lépés: a(z) {d}. korongot a(z) {a} rúdról a(z) {b} rúdra"),
        written("{d}番の円盤を{p}から{q}に移す", names=["左", "中央", "右"]),
        "val m: List[(Char, Char)] = List(" + written("({a},{b})", between=", ") + ")",
        "(" + written("[:{p} :{q}]", between=" ") + ")",
    ],
)
def test_what_stands_around_the_moves_does_not_change_them(text):
    assert_reads(text)


@pytest.mark.parametrize("extra", ["- from: A\n  to: C", "- from: A\n  to:", "- from: A"])
@pytest.mark.parametrize("at", [0, 3, 7])
def test_a_further_record_is_not_passed_over(extra, at):
    records = written("- from: {a}\n  to: {b}", between="|").split("|")
    assert hanoi.verify("\n".join(records), disks=3).solved
    assert not hanoi.verify("\n".join([*records[:at], extra, *records[at:]]), disks=3).solved


@pytest.mark.parametrize(
    "above", ["Disk 1 must go from A to C.\n", "Call them from left to right:"]
)
def test_a_mention_does_not_stand_in_for_a_missing_first_step(above):
    steps = written("{n}. Move disk {d} from {a} to {b}").partition("\n")[2]
    assert not hanoi.verify(f"{above}\n{steps}", disks=3).solved


def test_a_move_just_after_a_list_belongs_to_it_in_any_brackets():
    for item in ("({d}, '{a}', '{b}')", "{{{d},{a},{b}}}"):
        text = f"[{written(item, between=',')}]"
        assert hanoi.verify(text, disks=3).solved
        assert not hanoi.verify(f"{text}\n{written(item, THREE[:1])}", disks=3).solved


def test_a_faulty_program_that_never_changes_its_source_is_read():
    moves = [(disk, "A", target) for disk, _, target in THREE]
    verdict = hanoi.verify(written("Flytt ring {d} fra {a} til {b}", moves=moves), disks=3)
    assert (verdict.outcome, verdict.valid_moves, verdict.length) == ("illegal", 2, 7)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{'SML'[disk - 1]} → {target}" for disk, _, target in THREE),
        written("{n}. {a} -> {b}").replace("5.", "5. B -> C\nOops, that is wrong.\n5."),
        "| 1 | A→C | 5 | B→A |\n| 2 | A→B | 6 | B→C |\n| 3 | C→B | 7 | A→C |\n| 4 | A→C |",
        written("{d}番の円盤を{p}から{q}に移す", names=["左", "真ん中", "右"]),
    ],
)
def test_a_right_answer_in_a_form_that_is_not_understood_is_not_called_wrong(text):
    assert hanoi.verify(text, disks=3).outcome in ("unread", "optimal")


def test_a_document_is_not_quoted_as_text():
    said = hanoi.verify(b"PK\3\4\x14\0\6\0\x08\0word/", disks=3).error.detail
    assert said.startswith("This is a zip") and "PK" not in said


TOWER = [
    "Move disk {} from {} to {}".format(*move)
    for move in ("1AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC")
]


@pytest.mark.parametrize("usual", ["", " - done"])
@pytest.mark.parametrize("remark", [", or perhaps B", " but it failed", ", then straight back"])
@pytest.mark.parametrize("at", [0, 3, 6])
def test_a_remark_on_one_move_alone_is_not_passed_over(usual, remark, at):
    lines = [line + usual for line in TOWER]
    assert hanoi.verify("\n".join(lines), disks=3).outcome == "optimal"
    lines[at] = TOWER[at] + remark
    assert hanoi.verify("\n".join(lines), disks=3).outcome == "unread"


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        ("A=[] B=[] C=[3, 2, 1]", "optimal"),
        ("A=[] B=[] C=[3, 2, 1]\nA=[1] B=[] C=[3, 2]", "unread"),
        ("\nMove 3 is the smallest disk, C to B.", "optimal"),
        ("\nMove 8 is the smallest disk, C to B.", "unread"),
        ("\nPlease disregard all that.", "unread"),
    ],
)
def test_what_follows_the_moves_may_recall_them_but_not_add_one(after, outcome):
    assert hanoi.verify("\n".join([*TOWER, after]), disks=3).outcome == outcome


def test_a_column_of_sizes_names_the_disks():
    table = "Size,From,To\n1,A,B\n2,A,C\n{},B,C"
    outcomes = [hanoi.verify(table.format(disk), disks=2).outcome for disk in (1, 2)]
    assert outcomes == ["optimal", "illegal"]
