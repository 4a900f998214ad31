"""Compares the service with the reasoning-gym package, which has an environment of its own.

gym.py time FILE   prints how many moves a second its scorer grades in a shortest answer
gym.py rows DISKS  prints how many of its own tasks a second it grades
gym.py check URL   checks that each accepts the other's solutions, and that both judge alike
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from urllib.request import urlopen

import reasoning_gym


def time_scorer(file):
    answer = Path(file).read_text()
    moves = answer.count("\n")
    facts = {"num_disks": moves.bit_length(), "num_pegs": 3, "start_peg": 1, "target_peg": 3}
    task = {"metadata": facts | {"solution_length": moves}}
    scorer = reasoning_gym.create_dataset("tower_of_hanoi", size=1, seed=0)
    repeats = max(2**17 // moves, 1)
    began = time.perf_counter()
    for _ in range(repeats):
        score = scorer.score_answer(answer, task)
    seconds = time.perf_counter() - began
    assert score == 1
    print(repeats * moves / seconds)


def time_rows(disks):
    disks = int(disks)
    sizes = {"min_disks": disks, "max_disks": disks, "min_pegs": 3, "max_pegs": 3}
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=2**16 >> disks, seed=0, **sizes)
    tasks = list(dataset)
    began = time.process_time()
    scores = [dataset.score_answer(task["answer"], task) for task in tasks]
    seconds = time.process_time() - began
    assert set(scores) == {1}
    print(len(tasks) / seconds)


def score(verdict):
    """Our verdict on their scale."""
    if verdict["solved"]:
        return int(verdict["shortest"]) / verdict["length"]
    return 0.05 if verdict["valid"] else 0


def damaged(lines, pegs, random):
    at = random.randrange(len(lines) - 1)
    _, _, disk, _, _, source, _, _, target = lines[at].split()
    back = f"Move disk {disk} from Peg {target} to Peg {source}"
    elsewhere = random.choice([peg for peg in range(1, pegs + 1) if str(peg) != source])
    changes = {
        "whole": [lines[at]],
        "dropped": [],
        "repeated": [lines[at]] * 2,
        "detour": [lines[at], back, lines[at]],
        "reversed": [back],
        "wrong disk": [f"Move disk {int(disk) + 1} from Peg {source} to Peg {target}"],
        "other peg": [f"Move disk {disk} from Peg {source} to Peg {elsewhere}"],
        "broken": [f"Move disk {disk} from Peg {source} to"],
    }
    yield "cut short", lines[: at + 1]
    for name, change in changes.items():
        yield name, lines[:at] + change + lines[at + 1 :]


def check(url):
    def ask(path, body=None):
        with urlopen(url + path, body) as response:
            return json.load(response)

    random = Random(0)
    for pegs in (3, 4, 5):
        sizes = {"min_pegs": pegs, "max_pegs": pegs, "min_disks": 3, "max_disks": 12}
        tasks = reasoning_gym.create_dataset("tower_of_hanoi", size=100, seed=pegs, **sizes)
        agreed = Counter()
        for task in tasks:
            puzzle = "disks={num_disks}&pegs={num_pegs}&from={start_peg}&to={target_peg}&peg_base=1"
            puzzle = puzzle.format(**task["metadata"])
            ours = "\n".join(
                f"Move disk {move['disk']} from Peg {ord(move['from']) - 64} "
                f"to Peg {ord(move['to']) - 64}"
                for move in ask(f"/moves?{puzzle}&per_page=10000")["moves"]
            )
            assert tasks.score_answer(ours, task) == 1, puzzle
            agreed["our solutions with full marks"] += 1
            for name, lines in damaged(task["answer"].split("\n"), pegs, random):
                answer = "\n".join(lines)
                verdict = ask(f"/verify?{puzzle}", answer.encode())
                assert score(verdict) == tasks.score_answer(answer, task), (name, puzzle, verdict)
                agreed["of its answers scored alike"] += 1
        print(f"{pegs} pegs:", ", ".join(f"{count} {what}" for what, count in agreed.items()))


if __name__ == "__main__":
    {"time": time_scorer, "rows": time_rows, "check": check}[sys.argv[1]](sys.argv[2])
