"""The reader's rules, each as an answer that someone might send."""

import pytest

from tests import oracles
from tests.reading.answers import THREE, Unsure, assert_reads, base_of, read, written
from tests.reading.patterns import ENGLISH_WITH_DISK, ENGLISH_WITHOUT_DISK


@pytest.mark.parametrize("pattern", ENGLISH_WITH_DISK + ENGLISH_WITHOUT_DISK)
@pytest.mark.parametrize("count", [3, 7, 1])
def test_one_move_a_line(pattern, count):
    moves = oracles.recursive(count)
    assert_reads(written(pattern, moves), moves, peg_base=base_of(pattern))


@pytest.mark.parametrize("pattern", ENGLISH_WITH_DISK)
def test_the_disk_is_checked(pattern):
    moves = [*THREE[:4], (2, "B", "A"), *THREE[5:]]
    verdict = read(written(pattern, moves), peg_base=base_of(pattern))
    assert (verdict.error.move, verdict.error.reason) == (5, "not-on-top")


def test_two_labels_of_a_disk_must_agree():
    text = written("Move disk-{d} (small) from Rod{a} (source) to Rod{b}")
    assert read(text).error[:3] == (2, 2, "unreadable")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pattern", "between"),
    [
        ("{a}→{b}", ", "),
        ("{a} -> {b}", " "),
        ("{a}{b}", " "),
        ("{d}{a}{b}", " "),
        ("{x} {y}", ", "),
        ("{x},{y}", " "),
        ("{x}-{y}", ";"),
        ("[{a} {b}]", " "),
        ("({a} . {b})", " "),
        ("{{{x}, {y}}}", ", "),
        ("move({p},{q})", ","),
        ("({d}, {x}, {y})", ", "),
        ("{n}. {a} to {b}", " "),
        ("Move disk {d} from {a} to {b}", ". "),
        ("move disk {d} from peg {x} to peg {y}", ", then "),
        ('{{"from":"{a}","to":"{b}"}}', " "),
    ],
)
@pytest.mark.parametrize("count", [3, 13])
def test_many_moves_on_one_line(pattern, between, count):
    moves = oracles.recursive(count)
    assert assert_reads(written(pattern, moves, between), moves).read_as.lines == [1, 1]


def test_pegs_by_their_place():
    assert_reads("leftmost peg to right-hand peg\nleft-most to centre", THREE[:2])


def test_notations_may_be_mixed():
    text = "[1,1,3]\n(2,'A','B')\n[C B]\nA → C\nBA\nB C\nStep 7: Move disk 1 from Peg 1 to Peg 3."
    assert_reads(text)


@pytest.mark.parametrize(
    ("title", "prompt", "total"),
    [
        ("Towers of Hanoi", "How many disks? ", "Total moves: 7"),
        ("*** Hanoi: 3 disks from A to C ***", "Enter the number of disks (1-10): ", "7 moves"),
        ("Türme von Hanoi", "Anzahl der Scheiben: ", "Züge insgesamt: 1 023"),
        (Unsure("Tours de Hanoï : A -> C"), "Combien de disques ? ", "Durée : 0,5 s"),
        ("Torres de Hanói", "¿Cuántos discos? ", "Total = 8 - 1 = 7"),
        ("汉诺塔", "请输入盘子数：", "总共移动 7 次"),
        ("ハノイの塔", "円盤の枚数は？", "合計 7 手"),
        ("Ханойская башня", "Сколько дисков? ", "Всего ходов -> 7"),
        ("برج هانوي", "كم عدد الأقراص؟ ", "المجموع: ٧"),
        ("=====", "n = ", "=> 7"),
        (Unsure("Torre di Hanoi da A a C"), "Quanti dischi ", "7 mosse"),
        (Unsure("Start peg A, target peg C"), "Enter the total number of disks to move: ", "Done"),
        ("河內塔", "請輸入盤數", "總共7步"),
        (Unsure("Exercise 2-1"), "Aantal schijven (max 9) ", "hanoi(3, 1, 3)"),
        ("3", ">>> ", "1,023"),
        ("Hanoi", "Enter a number between 1 and 10: ", "Bye"),
        ("Hanoi", "Scheiben [3]: ", "Ende"),
        ("Hanoi", "Enter the board size: ", "Bye"),
        ("Hanoi", "Number of disks on the pegs: ", "Bye"),
        ("Hanoi", "Enter the number of disks to move from A to C: ", "Bye"),
    ],
)
@pytest.mark.parametrize(
    "pattern",
    [
        "{n}: {x} -> {y}",
        "{d}: {x} -> {y}",
        "Move disk {d} from {a} to {b}",
        "{x} {y}",
        "{a} -> {b}",
    ],
)
@pytest.mark.parametrize("count", [2, 3])
def test_console_output_in_any_language(title, prompt, total, pattern, count):
    moves = oracles.recursive(count)
    text = f"{title}\n\n{prompt}{written(pattern, moves)}\n{total}\n"
    if pattern == "{x} {y}" and prompt in ("n = ", ">>> "):  # Its first number may be the input.
        text = Unsure(text)
    if verdict := assert_reads(text, moves, [title]):
        assert verdict.read_as.lines == [3, 2 + len(moves)]


@pytest.mark.parametrize(
    "aside",
    [
        "",
        "---",
        "## Phase 2",
        "Phase 2",
        "Now the largest disk:",
        "**Rebuild**",
        "# A -> C is next",
        "// comment",
        "(the big one is free)",
        "The largest disk is now free.",
        Unsure("Move 2 disks from B to C"),
        "next_state = [[3, 2], [], [1]]",
        "[[3, 2], [4, 1], [6, 5]]",
        "[3] [2] [1]",
        "State: A=[3,2] B=[] C=[1]",
        "Peg 1: [3, 2, 1]\nPeg 2: []\nPeg 3: []",
        "A: 3 2\nB:\nC: 1",
        "[3, 2]\n[]\n[1]",
        Unsure("  |   |   |\n  2   |   |\n  3   |   1\n-----------"),
        Unsure("  |   |   |\n  1   |   |\n  3   2   |\n-----------\n  1   2   3"),
        "A 3 2\nB\nC 1",
        "Tower A -> 3, 2\nTower B ->\nTower C -> 1",
        "A [3, 2] B [] C [1]",
        "Peg 1 [3, 2]\nPeg 2 []\nPeg 3 [1]",
        "→ A=[3, 2], B=[], C=[1]",
        "=> [[3, 2], [4, 1], [6, 5]]",
        "CBA",
        "{'A': [3, 2], 'B': [], 'C': [1]}",
        "Now disk 1 is on C.",
        "We cannot move disk 3 from A to C.",
        "Don't move disk 3 from A to C",
        "Part 2 (B → C):",
        "```\n```",
    ],
)
def test_what_may_stand_between_moves(aside):
    assert_reads(
        written("Move disk {d} from Peg {x} to Peg {y}", between=f"\n{aside}\n"), parts=[aside]
    )


@pytest.mark.parametrize(
    ("pattern", "broken"),
    [
        ("Move disk {d} from {a} to {b}", "Move disk 2 from A to"),
        ("Move disk {d} from {a} to {b}", "Move disk x from A to B"),
        ("{n}: {x} -> {y}", "4: 1 -> ?"),
        ("{n}. {x} -> {y}", "4. ???"),
        ("{a} -> {b}", "A -> B -> C"),
        ("{a} -> {b}", "A ->"),
        ("{a} -> {b}", "A -> 3"),
        ("{d},{i},{j}", "2,0"),
        ("{d},{a},{b}", "1,,B"),
        ("{d},{a},{b}", "1,#N/A,B"),
        ("{x} {y}", "1 x"),
        ("{n}. **Move disk {d} from {a} to {b}**", "4. **Move disk 3 from A to**"),
        ("{d},{i},{j}", "2,0,1,1"),
        ("[{d},{i},{j}]", "[2,0]"),
        ("[{d},{i},{j}]", "[2,x,1]"),
        ("[{d},{i},{j}]", "[2,,1]"),
        ("[{d},{i},{j}]", "[2,NaN,1]"),
        ("[{d},{i},{j}]", "[2.5,0,1]"),
        ('{{"disk":{d},"from":"{a}","to":"{b}"}}', '{"disk":2,"from":"A"}'),
        ('{{"disk":{d},"from":"{a}","to":"{b}"}}', '{"disk":true,"from":"A","to":"B"}'),
    ],
)
@pytest.mark.parametrize("at", [0, 3, 6])
def test_a_broken_line_is_never_skipped(pattern, broken, at):
    lines = written(pattern).split("\n")
    lines[at] = broken
    verdict = read("Title\n" + "\n".join(lines) + "\nTotal: 7", peg_base=base_of(pattern))
    assert verdict.outcome == "unread"
    assert str(at + 2) in f"{verdict.error.line} {verdict.error.detail}" or broken == "4. ???"


@pytest.mark.parametrize("step", ["5. Move 2 disks from B to C", "Step 5: move disks 1 and 2 to C"])
def test_a_last_step_that_moves_several_disks_is_broken(step):
    error = read(
        written("{n}. Move disk {d} from {a} to {b}", THREE[:4]) + f"\n{step}\nDone!"
    ).error
    assert error[:3] == (5, 5, "unreadable")
    assert step in error.detail


@pytest.mark.parametrize("junk", ["banana", "1", "nothing here", "???", "4. what", "@@@"])
def test_junk_is_broken_only_between_moves(junk):
    verdict = read(f"{junk}\n1 3\n{junk}\n1 2\n{junk}")
    assert (verdict.error[:3], verdict.length) == ((2, 3, "unreadable"), 3)
    assert junk in verdict.error.detail


@pytest.mark.parametrize(
    ("text", "meaning", "legal"),
    [
        ("1: 1 -> 3\n2: 1 -> 2\n3: 3 -> 2", "moves", 3),
        ("15: 1 -> 3\n16: 1 -> 2", "moves", 2),
        ("1: 1 -> 3\n2: 1 -> 2\n1: 3 -> 2", "disks", 3),
        ("1 1 3\n2 1 2", "disks", 2),
        ("1 1 3\n2 1 2\n3 3 2", "moves", 3),
        ("[1,1,3]\n[2,1,2]\n[3,3,2]", None, 2),
    ],
)
def test_leading_numbers(text, meaning, legal):
    verdict = read(text)
    assert (verdict.read_as.leading_numbers, verdict.valid_moves) == (meaning, legal)


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("disk_id,from_peg,to_peg", "{d},{x},{y}"),
        ("TO;Disk;FROM;Move", "{b};{d};{a};{n}"),
        ("sep=;\nMy moves;;\n;;\nfrom;to;", "{a};{b};"),
        ('"from","to","note"', '"{a}","{b}","from C, to A"'),
        (",move,disk,from,to", "{n},{n},{d}.0,{a},{b}"),
        ("Source\tDestination", "Peg {x}\tPeg {y}"),
        ("move disk from to\n---- ---- ---- --", "{n}  {d}  {a}  {b}"),
        ("| Step | Disk | From | To |\n|---|---|---|---|", "| {n} | {d} | {a} | {b} |"),
        (Unsure("2. Move disk 3 from peg 1 to peg 3.\n```csv\ndisk,from,to"), "{d},{x},{y} # fine"),
        (Unsure("```\nfrom,to\nA,B\n```\nOr better:\n```\nfrom,to"), "{a},{b}"),
    ],
)
def test_tables(header, pattern):
    after = "Total;7;;\nMove disk 3 from A to C was the key."
    text = f"{header}\n{written(pattern)}\n{after}"  # The mention fits only pegs that are letters.
    assert_reads(text if "{a}" in pattern else Unsure(text), parts=[header])
    if verdict := assert_reads(f"{header}\n{written(pattern)}\nTotal;7;;", parts=[header]):
        assert verdict.read_as.layout == "table"


def test_a_repeated_header_joins_two_pages():
    assert_reads(
        "\n".join("from,to\n" + written("{a},{b}", part) for part in (THREE[:4], THREE[4:]))
    )


PLAN = """1. Move the top 2 disks from A to B.
2. Move disk 3 from A to C.
3. Move 2 disks from B to C."""
SENTENCES = written("Move disk {d} from {a} to {b}")


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAN}\n\nHere it is:\n{SENTENCES}",
        f"{SENTENCES}\n\nIn short:\n{PLAN}",
        Unsure(
            f"The key is to move disk 3 from A to C.\n{SENTENCES}\n"
            "We had to move disk 3 from A to C."
        ),
        Unsure(f"From A to C\n{SENTENCES}"),
        Unsure("Exercise 1: A -> B\n\n" + written("{a} -> {b}")),
        "Number of disks" + written("{a} -> {b}"),
        f"Start peg A\nThe goal is C\n{SENTENCES}\nTower C",
        Unsure("Move every disk from A to C\n" + written("{a} to {b}")),
        f"{SENTENCES}\nThe tower has been moved from A to C!",
        f"{SENTENCES}\nThe largest disk has been moved from A to C.",
        f"{SENTENCES}\nTower moved from A to C",
        f"Disk 3 must go from A to C.\n{SENTENCES}",
        Unsure(
            f"Move disk X from Peg Y to Peg Z\n{SENTENCES}\nSummary: "
            + written("{a}→{b}", between=", ")
        ),
        Unsure(f'print(f"Move disk 1 from {{a}} to {{c}}")\n{SENTENCES}'),
        Unsure(f"from,to\nA,B\n\nWait, corrected:\n{SENTENCES}"),
        "The moves are " + written("({x},{y})", between=", ") + ".",
        r"\boxed{" + written(r"{a} \to {b}", between=", ") + "}",
        written("Move disk {d} from {a} to {b}", between=r"\n"),
        written("Move disk {d} from {a} to {b}", between=""),
        f"A -> B\nNo, that fails.\n\n**Final answer:**\n{SENTENCES}",
        f"<think>\nA -> B\n</think>\n<answer>{SENTENCES}</answer>\nA -> C",
        f"<answer>{SENTENCES}\nA\nB\nC 3 2 1</answer>\nA -> C",
        f"A -> C\nA -> B\n\n## Solution\n{SENTENCES}",
        written("{n}. {a} -> {b}") + f"\n{PLAN}",
        Unsure(f"{SENTENCES}\n\n### Verification\n{SENTENCES}"),
        written("**Move disk {d} from {a} to {b}**\n[{d}, {a}, {b}]"),
        "Solution: " + written("{a}→{b}", between=", "),
        "(" + written("({x}, {y})", between=", ") + ")",
    ],
)
def test_moves_that_are_only_talked_about(text):
    assert_reads(text)


LIST = "[" + written("[{d}, {i}, {j}]", between=", ") + "]"


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        f"Say [[1, 0, 1], [2, 0, 2]]. Or [1, 0, 2].\nmoves = {LIST}\nSo [3, 0, 2][1][2].",
        Unsure(f"{LIST}\nLast moves: [..., [2, 1, 2], [1, 0, 2]]"),
        f"{LIST}\nFinal: [[], [], [3, 2, 1]] and [[3], [2, 1], []] and moves = []",
        Unsure(
            f"{LIST}\ndef hanoi(n, a, c):\n    return [[1, a, c]]\n    x = [[n, source, target]]"
        ),
        f"[[1, 0, 1], [2, 0\n\nSorry, again: moves = {LIST}",
        Unsure(f"[[1, 0, 1], ... and so on. In full: {LIST}"),
        f"[{LIST}]",
        r"\left[ &" + written("[{d},{i},{j}]", between=", \\\\\n&") + r"\right]",
        Unsure(f'{{"answer": {LIST}}}'),
        rf"\[ \text{{moves}} = {LIST} \]",
        "[\n  # clear the way\n" + written("  ({d}, {i}, {j}),  # move [{n}]") + "\n]",
        "[" + written('"{a}->{b}"', between=",") + "]",
        "[" + written("{a} → {b}", between=", ") + "]",
        "[" + written('"Move disk {d} from {a} to {b}"', between=",\n") + "]",
        "[" + written('{{\n "disk": {d},\n "from": {i},\n "to": {j}\n}}', between=",\n") + "]",
    ],
)
def test_a_bracketed_list(text):
    if verdict := assert_reads(text, peg_base=0):
        assert (verdict.read_as.layout, verdict.read_as.cut_short) == ("list", False)


@pytest.mark.parametrize(
    "text",
    [
        "[[1,0,2], [2,0,1], ..., [1,0,2]]",
        "[[1,0,2], [2,0,1], …]",
        "[[1,0,2], [2,0,1],\n # ... and so on\n [1,0,2]]",
        "[[1,0,2], [2,0,1]",
        "[[1,0,2], [2,0,1], [1, 2",
        "[[1,0,2], [2,0,1], [1, 2, 1",
        Unsure("```\n[[1,0,2], [2,0,1], [1,\n```\nThen [3,0,2] follows."),
        Unsure("[[1,0,2], [2,0,1],\n\nThen, in time, [3,0,2] follows."),
        '[{"from":0,"to":2},{"from":0,"to":1},{"from":2,"to":1',
        Unsure('["A->C", "A->B", "C->B'),
        "A->C\nA->B\n...\nB->C",
        "A->C, A->B, ...",
    ],
)
def test_an_answer_ends_at_an_ellipsis_or_where_it_is_cut(text):
    if verdict := assert_reads(text, THREE[:2], peg_base=0):
        assert verdict.read_as.cut_short


@pytest.mark.parametrize(
    "broken", ["[2,0]", "[]", "null", '"x"', "[2,0,1,1]", "[2,0,1", "oops", "7"]
)
@pytest.mark.parametrize("at", [0, 2])
def test_a_broken_item_is_never_skipped(broken, at):
    items = written("[{d},{i},{j}]").split("\n")
    items[at] = broken
    error = read("[" + ",\n".join(items) + "]", peg_base=0).error
    assert error[:3] == (at + 1, at + 1, "unreadable")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no-moves"),
        ("None", "no-moves"),
        ("I cannot move the tower from A to C.", "no-moves"),
        (PLAN, "no-moves"),
        ("[[3, 2, 1], [], []]", "no-moves"),
        ("[..., [2,1,2],\n[1,0,2]]", "unreadable"),
        ("[]", None),
        ("move,disk,from,to\r\n", None),
    ],
)
def test_texts_without_moves(text, reason):
    verdict = read(text)
    assert (verdict.valid_moves, verdict.error and verdict.error.reason) == (0, reason)


@pytest.mark.parametrize("padding", range(2**15 - 40, 2**15 + 10, 13))
def test_the_edges_of_slices_change_nothing(padding):
    moves = oracles.recursive(12)
    listed = "[" + written("[{d}, {x}, {y}]", moves, ",\n") + "]"
    for text in (listed, written("{n}: {x} -> {y}", moves)):
        verdict = assert_reads("\n" * padding + text, moves)
        assert verdict.read_as.lines == [padding + 1, padding + len(moves)]
