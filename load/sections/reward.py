"""The rewards, beside reasoning-gym's scorer.

Each row has a puzzle of its own, as long as the towers that reasoning-gym grades.
"""

import time
from functools import partial

import hanoi_service as hanoi
from load.comparing import HEADER, compare
from load.meters import HERE, output_of
from load.sections.grading import GYM_PYTHON

MOVES = 2**16  # in all rows of one measurement


def run(service, plain, scratch):
    print(HEADER)
    for reward, wording, disks, target in [
        (hanoi.reward, {}, 3, 2),
        (hanoi.reward, {}, 7, 4),
        (hanoi.reward, {}, 10, 4),
        (hanoi.reward, {"notation": "list"}, 7, None),
        (hanoi.reward, {"notation": "sentence"}, 7, None),
        (hanoi.partial_reward, {}, 7, None),
    ]:
        work = ", ".join([f"`hanoi.{reward.__name__}`", f"{disks} disks", *wording.values()])
        size = MOVES >> disks
        ours = partial(rows_per_second, reward, disks, size, wording)
        compare(work, ours, "reasoning-gym", partial(gym, disks, size), "rows/s", target)


def rows_per_second(reward, disks, size, wording):
    kind = {"disks": disks, "goals": "any", "distance": 2**disks - 1}
    rows = list(hanoi.puzzles(**kind, **wording, size=size, include="solution"))
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    completions = [f"<answer>\n{row['solution']}\n</answer>" for row in rows]
    began = time.process_time()
    scores = reward(completions, **columns)
    seconds = time.process_time() - began
    assert set(scores) == {1}
    return size / seconds


def gym(disks, size):
    return float(output_of(GYM_PYTHON, HERE / "gym_rows.py", str(disks), str(size)))
