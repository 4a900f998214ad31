"""Pickles what a release hands out. Run it with that release first on PYTHONPATH.

Beside each pickle goes what its values said then. It never replaces a record.
"""

import json
import pickle
from pathlib import Path

import hanoi_service as hanoi

FOLDER = Path(__file__).with_name("pickles")
ANSWERS = [
    ("A -> B\nA -> C\nB -> C", {"disks": 2, "include": "moves"}),
    ("1 3\n1 3\n1 2", {"pos": "AAB", "on_illegal": "skip", "peg_base": 1}),
    ("Rome -> Oslo\nRome -> Lima\nOslo -> Lima", {"disks": 2}),
    ("A -> B", {"disks": 100, "rules": "cyclic"}),
]
GAMES = [
    ({"disks": 3, "max_turns": 20}, ["I choose [A C]", "A C", "Hmm.", {"from": "A", "to": "B"}]),
    ({"pos": [[2], [1], []], "peg_names": "L,M,R", "disk_names": "s,m"}, ["L to R"]),
    ({"disks": 2}, ["1 2", "1 3"]),
    ({"disks": 2}, ["1 2"]),
    ({"disks": 4, "pegs": 4, "rules": "cyclic", "notation": "pair", "peg_base": 0}, ["0 1"]),
    ({"disks": 1}, ["A C"]),
]


def values():
    kept = {"verdicts": [hanoi.verify(answer, **asked) for answer, asked in ANSWERS]}
    rows = [{"id": "a", "moves": "A -> C", "model": "m"}, {"disks": "x", "moves": ""}]
    kept["results"] = list(hanoi.grade(rows, disks=1, include="input"))
    if hasattr(hanoi, "Game"):
        kept["verdicts"].append(hanoi.verify("A -> B", disks=1, include="diagnosis"))
        kept["games"] = [hanoi.Game(**asked) for asked, _ in GAMES]
        plays = zip(kept["games"], GAMES, strict=True)
        kept["steps"] = [game.step(action) for game, (_, actions) in plays for action in actions]
    return kept


def said_by(value):
    if hasattr(value, "to_dict"):
        return value.to_dict()
    state = {name: getattr(value, name) for name in ("pos", "text", "turns", "done", "max_turns")}
    return state | {"prompt": value.prompt, "verdict": value.verdict().to_dict()}


if __name__ == "__main__":
    kept = values()
    with (FOLDER / f"{hanoi.__version__}.json").open("x") as file:
        json.dump({name: list(map(said_by, kept[name])) for name in kept}, file)
    with (FOLDER / f"{hanoi.__version__}.pickle").open("xb") as file:
        pickle.dump(kept, file)
    with (FOLDER / f"{hanoi.__version__}-protocol-0.pickle").open("xb") as file:
        pickle.dump({"verdicts": kept["verdicts"]}, file, 0)
