"""The parameters of grading, the scores, and answers that are positions."""

import io
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_service as hanoi
from tests import oracles
from tests.reading.answers import THREE, assert_reads, read, written

PAIRS = written("{a}{b}")
STRINGS = list(accumulate(THREE, oracles.play, initial="AAA"))
STACKS = [[[d for d in (3, 2, 1) if pos[d - 1] == peg] for peg in "ABC"] for pos in STRINGS]


@pytest.mark.parametrize(
    ("text", "puzzle", "expected"),
    [
        (PAIRS, {}, ("optimal", 1, 1)),
        (f"AB\nBA\n{PAIRS}", {}, ("solved", 7 / 9, 1)),
        ("AC AB", {}, ("unfinished", 0, 2 / 7)),
        ("AC AB AB", {}, ("illegal", 0, 2 / 7)),
        ("AB", {"pos": "ACC", "goal": "CCC", "rules": "AC,CB,BA,AB"}, ("unfinished", 0, 0)),
        ("No idea.", {}, ("unread", 0, 0)),
        ("", {"to": "A"}, ("optimal", 1, 1)),
        ("AB BA", {"to": "A"}, ("solved", 0, 1)),
        ("AB", {"to": "A"}, ("unfinished", 0, 0)),
    ],
)
def test_outcome_score_and_progress(text, puzzle, expected):
    verdict = read(text, **puzzle)
    assert (verdict.outcome, verdict.score, verdict.progress) == expected


@given(st.sampled_from(["AB,BC,CA", "AB,BA,BC,CB"]), st.lists(st.permutations("ABC"), max_size=30))
def test_a_log_with_illegal_moves_is_judged_as_a_search_judges_it(rules, tries):
    distances, at, illegal, detours = oracles.distances_to("CC", 3, rules), "AA", [], []
    for number, (source, target, _) in enumerate(tries, 1):
        moves = [move for move in oracles.legal_moves(at, 3) if move[1:] == (source, target)]
        if moves and source + target in rules.split(","):
            before, at = at, oracles.play(at, moves[0])
            detours += [number] * (distances[at] >= distances[before])
        else:
            illegal.append(number)
    verdict = read([pegs[:2] for pegs in tries], 2, rules=rules, on_illegal="skip")
    assert (verdict.pos, verdict.solved, verdict.length) == (at, at == "CC", len(tries))
    assert (verdict.illegal_moves, verdict.valid_moves) == (len(illegal), len(tries) - len(illegal))
    assert (verdict.error and verdict.error.move) == next(iter(illegal), None)
    assert verdict.first_detour == next(iter(detours), None)
    assert verdict.wasted == verdict.valid_moves + distances[at] - distances["AA"]


def test_skipping_excuses_an_illegal_move_but_not_an_unreadable_one():
    verdict = read(f"BC\n{PAIRS}", on_illegal="skip")
    assert (verdict.outcome, verdict.score, verdict.valid) == ("solved", 7 / 8, False)
    assert read(f"BC\nAB\nA,,\nBA\n{PAIRS}", on_illegal="skip").outcome == "unread"


def test_a_forbidden_move():
    error = read("AC", rules="cyclic").error
    assert error[2:4] == ("forbidden-move", "The rules (cyclic) allow no move from peg A to peg C.")


def test_any_peg_may_be_the_goal():
    to_b = PAIRS.translate(str.maketrans("BC", "CB"))
    for text, peg, remaining in [
        (PAIRS, "C", 0),
        (to_b, "B", 0),
        (to_b[:11], "B", 3),
        ("AB BA", "C", 7),
    ]:
        verdict = read(text, to="any")
        assert (verdict.puzzle.to, verdict.remaining, verdict.optimal) == (
            peg,
            remaining,
            not remaining,
        )
    assert read("CA", 1, from_="C", to="any").optimal
    assert read("AB BC", 1, to="any", rules="adjacent").score == 1 / 2
    with pytest.raises(hanoi.InputError, match="to=any"):
        read(PAIRS, to="any", goal="CCC")


def test_lines_count_in_the_text_as_it_was_sent():
    text = f"<think>\nAB\n</think>\nBA\n{PAIRS}\nBA"
    assert assert_reads(text, lines="5-11").read_as.lines == [5, 11]
    assert read(text, lines="5-").error[:2] == (8, 12)
    assert read(text, lines="2").error.reason == read(text, lines="99").error.reason == "no-moves"
    for lines in ("0-3", "5-4", "x", "1,2"):
        with pytest.raises(hanoi.InputError, match="5-11"):
            read(text, lines=lines)


def test_with_a_notation_every_line_must_fit():
    notation, text = (
        "{_} Sposta {disk}: {to} <= {from}",
        written("1{n}:00 h Sposta {d}: {b} <= {a}"),
    )
    told = {"notation": notation, "peg_base": None}
    assert assert_reads(f"\n {text} \n\n", **told).read_as.template == notation
    assert_reads(f"Talk.<answer>{text}</answer>", **told)
    assert read(f"{text}\nDone!", **told).error[:3] == (8, 8, "unreadable")
    assert read(f"Here:\n{text}", **told).error[:3] == (1, 1, "unreadable")
    assert read(text.replace("B", "D"), **told).error.reason == "unknown-peg"
    assert_reads(written("Peg {i} to {j}"), notation="Peg {from} to {to}", peg_base=0)
    assert_reads(written("{x} {y}"), notation="pair", peg_base=None)
    assert read(PAIRS, notation="pair").outcome == "unread"


def test_notation_list_takes_one_list_and_nothing_else():
    text = "[" + written("[{d}, {x}, {y}]", between=",\n") + "]"
    assert_reads(f" {text}\n", notation="list")
    assert_reads(f"moves = {text}", notation="list")
    for other in (f"Here: {text}", f"{text}\nDone", text[:-1], text + text, PAIRS):
        assert read(other, notation="list").error.reason == "unreadable"


def test_disks_may_count_from_0():
    text = written("disk {d}: {a} -> {b}", [(disk - 1, a, b) for disk, a, b in THREE])
    assert assert_reads(text).read_as.disk_base == 0
    assert read(text, disk_base=1).error.reason == "unknown-disk"
    assert read(text.replace("disk 2", "disk 3")).error.choices[0].parameters == {
        "disk_names": "0,1,3"
    }
    assert read("disk 1: A -> C", disk_base=0).error.detail.endswith("disk 0 is.")


def test_a_disk_lands_only_on_a_top_disk():
    error = read("Move disk 1 to C\nMove disk 1 onto disk 3").error
    assert error[2:4] == ("not-on-top", "Disk 2 covers the disk that this move would land on.")
    for text in ("Move disk 1 onto disk 9", "Move disk 9 onto disk 2"):
        assert read(text).error.detail.startswith("There is no disk 9")


def labelled(stacks, between):
    piles = (" ".join(map(str, stack)) for stack in stacks)
    return between.join(f"{peg}: {pile}" for peg, pile in zip("ABC", piles, strict=True))


@pytest.mark.parametrize(
    "positions",
    [
        STRINGS,
        [str(stacks) for stacks in STACKS],
        [f"Step {n}: {stacks}" for n, stacks in enumerate(STACKS)],
        [str([stack[::-1] for stack in stacks]) for stacks in STACKS],
        [str(dict(zip("ABC", stacks, strict=True))) for stacks in STACKS],
        ["\n".join(map(str, stacks)) + "\n" for stacks in STACKS],
        [labelled(stacks, "\n") + "\n" for stacks in STACKS],
        [labelled(stacks, " | ") for stacks in STACKS],
    ],
)
def test_an_answer_of_positions_alone(positions):
    assert assert_reads("\n".join(positions)).read_as.layout == "positions"
    assert_reads("\n".join(positions[1:3] + positions[2:]))
    error = read("\n".join(positions[:3] + positions[4:])).error
    assert (error.move, error.reason) == (3, "not-one-move")


def test_positions_in_other_guises():
    for answer in (STACKS, str(STACKS), STRINGS, " -> ".join(STRINGS), f"Goal: CCC\n{STRINGS}"):
        assert_reads(answer)
    assert_reads("\n".join(string[::-1] for string in STRINGS), order="largest-first")
    assert read("AAA\nAAC\nCCC").error.reason == "not-on-top"
    assert not read(str(STACKS).replace("[3], [2, 1]", "[3], [1, 2]")).solved


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        (f"start = {STACKS[0]}\n", "move = [{d}, {x}, {y}]\nnext_state = {stacks}"),
        ("", "Move disk {d} from {a} to {b}: {stacks}"),
        ("", "{a} -> {b}\n{piles}"),
        ("move,from,to,peg1,peg2,peg3\n", "1,{x},{y},{cells}"),
        ("from,to,pos\n", "{a},{b},{pos}"),
        ("", '{{"from":"{a}","to":"{b}","pos":"{pos}"}}'),
    ],
)
def test_the_positions_shown_are_checked_on_request(header, pattern):
    def text(order):
        lines = []
        for (d, a, b), at in zip(THREE, order, strict=True):
            cells = ",".join(" ".join(map(str, stack)) for stack in STACKS[at])
            shown = {"stacks": STACKS[at], "pos": STRINGS[at], "piles": labelled(STACKS[at], "\n")}
            x, y = "-ABC".index(a), "-ABC".index(b)
            lines.append(pattern.format(d=d, a=a, b=b, x=x, y=y, cells=cells, **shown))
        return header + "\n".join(lines)

    assert_reads(text(range(1, 8)), check="positions")
    assert_reads(wrong := text([1, 2, 3, 3, 5, 6, 7]))
    verdict = read(wrong, check="positions")
    assert (verdict.outcome, verdict.error.move, verdict.error.reason) == (
        "illegal",
        4,
        "wrong-position",
    )


def test_an_answer_may_be_any_python_value(tmp_path):
    (path := tmp_path / "answer").write_text(PAIRS, "utf-16")
    triples = [(disk, "-ABC".index(a), "-ABC".index(b)) for disk, a, b in THREE]
    solution = hanoi.solve(disks=3)
    with path.open("rb") as file:
        for answer in (
            *(file, PAIRS.encode(), io.StringIO(PAIRS), PAIRS.split(), iter(PAIRS.split())),
            *(THREE, np.array(triples), list(np.array(triples)), solution, list(solution)),
        ):
            assert_reads(answer)
    for answer in (None, 7, {"AC"}):
        with pytest.raises(hanoi.InputError, match="list of moves"):
            read(answer)


def test_an_item_that_holds_several_moves_is_unreadable():
    for item in ({"content": "A->B\nA->C\nB->C"}, "A->B\nA->C", "A->B and maybe A->C"):
        assert read([item], 2).error.reason == "unreadable"


def test_a_file_without_end_is_refused():
    class Endless(io.TextIOBase):
        def read(self, size):
            return " " * size

    with pytest.raises(hanoi.InputError, match="64 MiB"):
        read(Endless())


def test_an_answer_for_more_disks_offers_them():
    error = read(written("{d}{a}{b}", oracles.recursive(4))).error
    assert error.choices[0].parameters == {"disks": 4}


def test_the_template_that_was_read_reads_the_answer_again():
    for pattern in (
        "{n}. Bewege Scheibe {d} von {a} nach {b}.",
        "{d}: {p} -> {q}",
        "t=1{n}s {a}>{b}",
    ):
        read_as = read(text := written(pattern)).read_as
        assert_reads(text, notation=read_as.template, peg_names=read_as.peg_names)


def test_threads_share_the_readers_caches():
    def length(disks):
        verdict = read(
            written("{n}: Scheibe {d} von {a} nach {b}", oracles.recursive(disks)), disks
        )
        return verdict.optimal and verdict.length

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(length, [8, 9, 10, 11] * 2)) == [255, 511, 1023, 2047] * 2
