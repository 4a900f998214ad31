"""What programs print, in any language. The lines are model-written."""

import pytest

from tests import oracles
from tests.reading.answers import THREE, Unsure, assert_reads, base_of, read, written
from tests.reading.patterns import PRINTED_WITH_DISK, PRINTED_WITHOUT_DISK


@pytest.mark.parametrize("pattern", PRINTED_WITH_DISK + PRINTED_WITHOUT_DISK)
@pytest.mark.parametrize("disks", [2, 3, 5])
def test_the_pattern_that_lines_repeat(pattern, disks):
    moves = oracles.recursive(min(disks, 3) if "size" in pattern else disks)
    text = f"HANOI\nn? {disks}\n{written(pattern, moves)}\nTotal: {len(moves)}\n"
    assert_reads(text, moves, peg_base=base_of(pattern))


@pytest.mark.parametrize("pattern", PRINTED_WITH_DISK)
def test_the_disk_is_checked(pattern):
    assert not read(written(pattern, [*THREE[:4], (3, "B", "A"), *THREE[5:]])).solved


@pytest.mark.parametrize("pattern", PRINTED_WITH_DISK + PRINTED_WITHOUT_DISK)
def test_a_program_that_swaps_source_and_target_never_passes(pattern):
    assert not read(written(pattern, [(disk, b, a) for disk, a, b in THREE])).solved


@pytest.mark.parametrize(
    "names",
    [
        *("XYZ", "xyz", "PQR", "АБВ", "АВС", "αβγ", "甲乙丙", "左中右", "LMR", "LCR", "SAD", "SHD"),
        ("source", "auxiliary", "destination"),
        ("SRC", "TMP", "DST"),
        ("start", "spare", "goal"),
        ("first", "second", "third"),
        ("links", "Mitte", "rechts"),
    ],
)
@pytest.mark.parametrize("pattern", ["{p} -> {q}", "Move disk {d} from {p} to {q}", "De {p} a {q}"])
def test_names_that_say_which_peg_is_which(names, pattern):
    assert assert_reads(written(pattern, names=names)).read_as.peg_names == list(names)


def test_roles_follow_the_puzzle():
    text = written("{p} to {q}", names=("source", "helper", "target"))
    assert read(text, from_="C", to="B").optimal
    assert read(text, pos="AAB").error.reason == "ambiguous"


@pytest.mark.parametrize(
    "pattern", ["{p} => {q}", "Move disk {d} from {p} to {q}", "von {p} zu {q}"]
)
@pytest.mark.parametrize("names", [("Rome", "Oslo", "Lima"), "FTV"])
def test_unknown_names_are_asked_for(pattern, names):
    text = written(pattern, names=names)
    error = read(text).error
    assert (error.reason, "peg_names" in error.detail) == ("ambiguous", True)
    assert sum(read(text, **choice.parameters).optimal for choice in error.choices) == 1
    assert_reads(text, peg_names=list(names))


@pytest.mark.parametrize("pattern", ["{p} => {q}", "Move disk {d} from {p} to {q}"])
@pytest.mark.parametrize(
    ("names", "stray"), [("ABC", "D"), ("LMR", "Q"), (("Rome", "Oslo", "Lima"), "Bern")]
)
def test_a_stray_name_among_known_ones(pattern, names, stray):
    text = written(pattern, names=names) + "\n" + pattern.format(d=1, p=names[2], q=stray)
    error = read(text, peg_names=names if len(stray) > 1 else None).error
    assert error.move == 8 and stray in error.detail
    assert error.reason in ("unknown-peg", "unreadable")


@pytest.mark.parametrize(
    "between",
    [
        " <br>",
        Unsure(". "),
        Unsure(", "),
        Unsure("; "),
        "\\n",
        "\n\n",
        "\nTorre A: 3 2\nTorre B:\n",
    ],
)
def test_what_stands_between_learned_lines(between):
    text = "Número de discos: " + written("Mover disco {d} de {a} a {b}", between=between)
    assert_reads(text, parts=[between])


def test_the_pegs_are_the_two_slots_that_never_agree():
    assert_reads(written("{x} 기둥에서 {d} {y}기둥으로 옮깁니다."))


def test_two_format_strings():
    lines = [
        f"Mueva el disco 1 de {a} a {b}" if disk == 1 else f"Mover disco {disk} desde {a} hasta {b}"
        for disk, a, b in THREE
    ]
    assert_reads("\n".join(lines))


def test_a_call_trace_is_no_move():
    def trace(disks, a, b, c):
        if disks:
            yield f"{'  ' * (3 - disks)}hanoi({disks}, {a}, {b}, {c})"
            yield f"Calling with n={disks} from {a} to {b} via {c}"
            yield from trace(disks - 1, a, c, b)
            yield f"{'  ' * (3 - disks)}Mover disco {disks} de {a} a {b}"
            yield from trace(disks - 1, c, b, a)

    assert_reads(Unsure("\n".join(trace(3, "A", "C", "B"))))


def test_disks_that_count_from_the_largest_are_asked_about():
    text = written("Move disk {d} from {a} to {b}", [(4 - disk, a, b) for disk, a, b in THREE])
    error = read(text).error
    assert error.reason == "ambiguous"
    assert read(text, **error.choices[0].parameters).optimal


@pytest.mark.parametrize("peg", ["peg", "rod", "p"])
def test_a_plan_that_names_what_lies_under_each_disk_is_not_misread(peg):
    plan = "d1 d2 P3,d2 d3 P2,d1 P3 d2,d3 P1 P3,d1 d2 P1,d2 P2 d3,d1 P1 d2".replace("P", peg)
    assert read("\n".join(f"(move {step})" for step in plan.split(","))).outcome == "unread"
