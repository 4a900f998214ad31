"""Whole replies, as language models write them. They are model-written."""

import pytest

from tests import oracles
from tests.reading.answers import THREE, Unsure, assert_reads, read, written

SENTENCES = written("Move disk {d} from {a} to {b}")
STEPS = written("{n}. Move disk {d} from {a} to {b}")
ARROWS = written("{a} → {b}", between=", ")
LIST = "[" + written("[{d}, {x}, {y}]", between=", ") + "]"
WRONG = written("{n}. Move disk {d} from {a} to {b}", oracles.recursive(3)[:3] + THREE[4:])
RULES = """### Rules
1. Only one disk can be moved at a time.
2. Each move takes the upper disk from one stack and places it on top of another.
3. No disk may be placed on top of a smaller disk.
"""
OUTLINE = """1. Move the top two disks from the left peg to the middle peg (3 moves).
2. Move the largest disk from the left peg to the right peg (1 move).
3. Move the two disks from the middle peg to the right peg (3 moves).
"""
RECURSION = """1. Move \\(n-1\\) disks from the source to the auxiliary peg.
2. Move the nth (largest) disk from the source to the destination.
3. Move the \\(n-1\\) disks from the auxiliary peg to the destination.
"""


def phases(first, second, third, pattern, restart=False):
    lines = written(pattern).split("\n")
    if restart:
        lines = [*lines[:3], *(written(pattern, part) for part in (THREE[3:4], THREE[4:]))]
    return "\n".join([first, *lines[:3], "", second, lines[3], "", third, *lines[4:]])


HEADINGS = (
    "**Step 1: Move the top 2 disks from A to B**",
    "**Step 2: Move the largest disk from A to C**",
    "**Step 3: Move the 2 disks from B to C**",
)
NESTED = (
    "1. **Move the top two disks to the middle stick**:",
    "2. **Move the largest disk to the rightmost stick**:",
    "3. **Move the two disks from the middle stick to the rightmost stick**:",
)
READ = [
    f"{RULES}\n{STEPS}\n\nThe final answer is $\\boxed{{7}}$.",
    f"{RULES}\n{OUTLINE}\nIn detail:\n\n{STEPS}\n\nSo 2^3 - 1 = 7.",
    f"{RECURSION}\nFor 3 disks:\n{STEPS}",
    f"{STEPS}\n\nWhy this works:\n{OUTLINE}",
    f"{STEPS}\n\nIn general:\n{RECURSION}",
    Unsure(
        f"{STEPS}\n\nNotice that disk 1 moves from A to C, then C to B, then B to A, and A to C."
    ),
    f"- Move 2 disks to B\n- Move the largest disk to C\n- Move the 2 disks on top\n\n{STEPS}",
    Unsure(written("Move disk {d} from {a} to {b}\n0  0  0\n2  0  0\n3  0  1")),
    Unsure(written("{n}. Take the {size} disk and move it to the {q} stick.\n   (3,2 | - | 1)")),
    f"The exact sequence for us from peg A to peg C, following the rules:\n\n{SENTENCES}",
    written("{n}. **Move disk {d}** from {a} to {b}.\n   - Good.")
    + "\n\nAll have moved from A to C!",
    Unsure(f"First moves: {LIST}\n\n**Last 2 moves**:\n```\n[[2, 2, 3], [1, 1, 3]]\n```"),
    f"{STEPS}\n\nNote how step 4 moves disk 3 from A to C.",
    Unsure(f"{STEPS}\n8. All disks are now on C."),
    f"{STEPS}\n\nIn short: {ARROWS}.",
    f"{STEPS}\n\nLet me verify:\n{SENTENCES}",
    f"{STEPS}\n\nThat is, {LIST}",
    f"{WRONG}\n\nWait, that is wrong. Here is the corrected solution:\n{STEPS}",
    f"[[1, 1, 2]]\nNo.\n\nFinal answer:\n{SENTENCES}",
    Unsure(
        f"For 1 disk it takes 1 move: A to C.\nFor 2, 3 moves (A to B, A to C, B to C).\n\n{STEPS}"
    ),
    f"The smallest disk moves in a cycle: A → C → B → A.\n\n{STEPS}",
    f"The goal is to move the tower from peg A to peg C.\nDisk 3 has to go from A to C.\n{STEPS}",
    f"Start:\nA: [3, 2, 1]\nB: []\nC: []\n\n{STEPS}\n\nEnd:\nA: []\nB: []\nC: [3, 2, 1]",
    Unsure(
        f"Format: [disk, from, to], e.g. [1, 1, 3] moves disk 1 from peg 1 to peg 3.\n\n{STEPS}"
    ),
    f"```python\ndef hanoi(n, a, b, c):\n    print(f'Move disk 1 from {{a}} to {{b}}')\n"
    f"    hanoi(n - 1, a, c, b)\nhanoi(3, 'A', 'C', 'B')\n```\nOutput:\n```\n{SENTENCES}\n```",
    f"```python\nprint('Move disk 1 from', source, 'to', target)\n```\n\n{SENTENCES}",
    phases(*HEADINGS, "{n}. Move disk {d} from {a} to {b}"),
    Unsure(phases(*HEADINGS, "{n}. Move disk {d} from {a} to {b}", restart=True)),
    phases(*HEADINGS, "- Move disk {d} from {a} to {b}"),
    phases(*HEADINGS, "- Disk {d}: {a} → {b}"),
    phases(*NESTED, "   - Move the {size} disk from the {p} stick to the {q} stick."),
    phases(*NESTED, "   - Move disk {d} to the {q} stick (1 move)"),
    phases("Phase 1", "Phase 2", "Phase 3", "{a} -> {b}"),
    written("**Move {n}:** Move disk {d} from {a} to {b}.\n- A: [3]\n- B: [2, 1]\n- C: []\n"),
    written("**Move {n}**: Disk {d} ({size}) → {q} stick"),
    written(
        "### Move {n}\nMove the {size} disk from {a} to {b}.\n\nState: A (3), B (2, 1), C ()\n"
    ),
    written("{n}. **Move disk {d} to {b}**\n   - Move disk {d} from {a} to {b}."),
    written("{n}. Move disk {d} from {a} to {b}.\n   - Disk {d} is now on {b}."),
    written("{n}. Move disk {d} from {a} to {b}. ({a} → {b})"),
    written("{n}. Move disk {d} from the {p} stick ({a}) to the {q} stick ({b})."),
    written("{n}. {size} disk: {p} → {q}"),
    written("{n}. {size} → {q}"),
    written("{n}. {size} to {q}"),
    written("{n}. Move {size} from {a} to {b}"),
    written("{n}. The {size} disk goes from {p} to {q}."),
    written("{n}. We move disk {d} from stick {x} to stick {y}, so that stick {x} is lighter."),
    written("{n}. Move D{d} from {a} to {b} (A: D3; B: D2, D1; C: empty)"),
    written("{n}. Move disk {d} from {a} to {b} → A: [3], B: [2, 1], C: []"),
    written("{n}. **{a} → {b}** (move the {size} disk)"),
    written("{n}. Move disk {d}: {a} to {b}"),
    written("{n}. Place the {size} disk on the {q} stick."),
    written("{n}\\. Move disk {d} from {a} to {b}"),
    written("- **Step {n}**: move disk {d} from peg {x} to peg {y}"),
    written("{n}. Mueve el disco {d} de la varilla {a} a la varilla {b}.")
    + "\n\nSon 7 movimientos.",
    Unsure("将3个盘子从A移到C：\n\n" + written("{n}. 将盘子{d}从{a}移到{b}") + "\n\n共7步。"),
    "| Step | Move | A | B | C |\n|--|--|--|--|--|\n| 0 | - | 3,2,1 | - | - |\n"
    + written("| {n} | Disk {d}: {a} → {b} | 3 | 2,1 | - |"),
    "| Move | Disk | From | To |\n|--|--|--|--|\n" + written("| {n} | {size} | {p} | {q} |"),
    "| # | Action |\n|--|--|\n" + written("| {n} | Move disk {d} from {a} to {b} |"),
    Unsure(
        "We start by moving disk 1 from A to C. Then we move disk 2 from A to B, and disk 1 "
        "from C to B."
        "\n\nNow we can move disk 3 from A to C.\n\nNext, disk 1 goes from B to A and disk 2 "
        "from B to C. Finally, move disk 1 from A to C."
    ),
    "1. Move the smallest disk to the right peg.\n2. Move the second smallest disk to the "
    "middle peg.\n3. Move the smallest disk onto the middle disk.\n4. Move the largest disk to "
    "the third peg.\n5. Move the smallest disk back to the first peg.\n6. Move the second "
    "largest disk on top of the largest disk.\n7. Move the smallest disk onto disk 2.",
    f"<think>{WRONG}</think>{SENTENCES}",
    f"{WRONG}\n</think>\n{SENTENCES}",
    f"I put it in <answer> tags.\n<answer>{WRONG}</answer>\nNo:\n<answer>\n{SENTENCES}\n</answer>",
    f"{WRONG}\n<answer>\n{SENTENCES}",
    f"{SENTENCES}\nThat goes in the <answer> tag.",
    f'{{"reasoning": "not [[1, 1, 2]]", "goal": "AAA", "moves": {LIST}}}',
]


@pytest.mark.parametrize("text", READ, ids=range(len(READ)))
def test_replies(text):
    assert_reads(text)


@pytest.mark.parametrize(
    "text",
    [
        f"<think>{LIST}</think>I cannot solve this.",
        f"<think>{LIST}",
        f"{LIST}</think>",
        f"<THINK><answer>{LIST}</answer></THINK>",
        f"{LIST}<answer>7</answer>",
        f"{RULES}\n{OUTLINE}\nThe answer is 7.",
        f"{RECURSION}\n\\[\n2^3 - 1 = 8 - 1 = 7\n\\]",
        "Initial state: [[3, 2, 1], [], []]\nFinal state: [[], [], [3, 2, 1]]\nIt takes 7 moves.",
    ],
)
def test_replies_without_an_answer(text):
    assert read(text).error.reason == "no-moves"


@pytest.mark.parametrize(
    "text",
    [
        f"{WRONG}\n\nHmm.\n\n{STEPS}",
        f"{STEPS}\n\nHmm.\n\n{WRONG}",
        f"{SENTENCES}\nOr else:\n{written('Move disk {d} from {a} to {b}', THREE[1:])}",
        f"{STEPS}\n\nIn short: {ARROWS[7:]}",
        "For 2 disks:\n" + written("{a}→{b}", oracles.recursive(2)) + f"\nFor 3 disks:\n{ARROWS}",
        f"Task: A -> C\n{written('{a} -> {b}')}",
    ],
)
def test_rivals_are_named_and_each_choice_settles_it(text):
    verdict = read(text)
    assert (verdict.outcome, verdict.error.reason, verdict.score) == ("unread", "ambiguous", 0)
    *rivals, guess = verdict.error.choices
    assert guess.parameters == {"on_doubt": "guess"}
    outcomes = {read(text, **choice.parameters).outcome for choice in rivals}
    assert {"optimal"} < outcomes <= {"optimal", "illegal", "unfinished"}
    assert all(choice.parameters["lines"] in verdict.error.detail for choice in rivals)


@pytest.mark.parametrize(
    "text",
    [
        f"{STEPS}\nMove disk 3 from C to A",
        f"{STEPS}\n7. Move disk 1 from A to C",
        written("{n}. **Move disk {d} from {a} to {b}**", THREE + THREE[-1:])
        + "\nIt has gone from A to C!",
        f"{STEPS}\n8. Swap the two disks.",
        f"{SENTENCES}\nC -> C",
        f"{SENTENCES}\n\nAnd then move disk 3 from C to A.",
        f"{SENTENCES}\nMove disk 3 from C to",
        f"{SENTENCES}\n...\nMove disk 3 from C to A",
        f"{LIST}\n[3, 3, 1]",
        f"{LIST[:-1]}, ..., [3, 3, 1]]",
        f"{LIST}\nFinal answer: Move disk 2 from A to C",
        SENTENCES.replace("\n", "\nMove disks 1 and 2 from B to C\n", 1),
        SENTENCES.replace("\n", "\nOops, also move disk 3 from A to B\n", 1),
        SENTENCES.replace("disk 3", "the smallest disk"),
        STEPS.replace("\n4.", "\n3. Move disk 1 from C to B\n4."),
    ],
)
def test_a_flaw_beside_a_solution_is_never_passed(text):
    assert not read(text).solved
