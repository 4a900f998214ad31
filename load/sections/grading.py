"""Grading and the reward, beside reasoning-gym's scorer."""

import time
from functools import partial

import hanoi_service as hanoi
from load.comparing import HEADER, compare
from load.meters import HERE, graded_per_second, output_of

GYM = ".venv/gym/bin/python", HERE / "gym.py"
MOVES = 2**16  # in one measurement


def gym(*arguments):
    return float(output_of(*GYM, *map(str, arguments)))


def sentences(disks):
    """The shortest solution, as reasoning-gym writes it."""
    return "".join(
        f"Move disk {disk} from Peg {'ABC'.index(source) + 1} to Peg {'ABC'.index(target) + 1}\n"
        for _, disk, source, target in hanoi.solve(disks=disks)
    )


def run(service, plain, scratch):
    def row(work, ours, theirs, unit, floor):
        compare(work, ours, "reasoning-gym", theirs, unit, floor)

    print(HEADER)
    (answer := scratch / "sentences").write_text(sentences(20))
    (download := scratch / "ndjson").write_text(service.get("/moves?disks=20&format=ndjson").text)
    for work, file, floor in ("sentences", answer, 2.9), ("NDJSON", download, 1.7):
        ours = partial(graded_per_second, service, "disks=20", file)
        row(f"`/verify`, 20 disks, {work}", ours, partial(gym, "time", answer), "M moves/s", floor)
    answer.write_text(text := sentences(7))
    ours = partial(verified_per_second, text, 7)
    row("`hanoi.verify`, 7 disks", ours, partial(gym, "time", answer), "M moves/s", 1.25)
    for disks, floor in (3, 1.15), (7, 3.5), (10, 5.3):
        ours, theirs = partial(rewarded_per_second, disks), partial(gym, "rows", disks)
        row(f"`hanoi.reward`, {disks} disks", ours, theirs, "rows/s", floor)
    print("\n" + output_of(*GYM, "check", service.url), end="")


def verified_per_second(text, disks):
    began = time.perf_counter()
    verdicts = [hanoi.verify(text, disks=disks, peg_base=1) for _ in range(MOVES >> disks)]
    seconds = time.perf_counter() - began
    assert verdicts[-1].optimal
    return len(verdicts) * verdicts[-1].length / seconds


def rewarded_per_second(disks):
    """Each row has a puzzle of its own, as long as the towers that reasoning-gym grades."""
    kind = {"disks": disks, "goals": "any", "distance": 2**disks - 1}
    rows = list(hanoi.puzzles(**kind, size=MOVES >> disks, include="solution"))
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    completions = [f"<answer>\n{row['solution']}\n</answer>" for row in rows]
    began = time.process_time()
    scores = hanoi.reward(completions, **columns)
    seconds = time.process_time() - began
    assert set(scores) == {1}
    return len(rows) / seconds
