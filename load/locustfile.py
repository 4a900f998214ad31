"""Realistic users, each of whom checks what the service sends. `make load` runs them."""

import json
import random
import re
from urllib.parse import urlencode

from locust import FastHttpUser, between, task

from tests import oracles

RULES = {
    "cyclic": {"AB", "BC", "CA"},
    "adjacent": {"AB", "BA", "BC", "CB"},
    "AB,BC,CA,AC": {"AB", "BC", "CA", "AC"},
}
ITALIAN = "Sposta il disco {disk} da {from} a {to}"
PEG_NAMES = {"A": "sinistra", "B": "centro", "C": "destra"}


def as_move(fields):
    return fields["disk"], fields["from"], fields["to"]


def random_position(disks, pegs="ABC"):
    return "".join(random.choices(pegs, k=disks))


class Client(FastHttpUser):
    """A failed assertion counts as an error of the run."""

    abstract = True
    wait_time = between(0.05, 0.3)

    def get(self, path, name=None):
        return self._send("GET", path, name)

    def post(self, path, text, name=None):
        return self._send("POST", path, name, data=text.encode())

    def _send(self, method, path, name, **options):
        response = self.client.request(method, path, name or path.partition("?")[0], **options)
        assert response.status_code == 200, (path, response.status_code)
        return response


class Gamer(Client):
    """A game that deals a puzzle, and gives hints until it is solved."""

    weight = 4

    @task(4)
    def play_by_hints(self):
        (puzzle,) = self.get("/puzzles?disks=6&size=1&distance=9").json()["puzzles"]
        position = puzzle["pos"]
        for left in range(9, 0, -1):
            hint = self.get(f"/hint?pos={position}").json()
            assert hint["count"] == str(left)
            position = oracles.play(position, as_move(hint["best"]))
        assert position == puzzle["goal"]

    @task
    def solve_under_other_rules(self):
        rules, allowed = random.choice(list(RULES.items()))
        start, goal = random_position(5), random_position(5)
        moves = self.get(f"/solve?rules={rules}&pos={start}&goal={goal}&per_page=300").json()[
            "moves"
        ]
        assert all(move["from"] + move["to"] in allowed for move in moves)
        assert oracles.replay(start, map(as_move, moves))[-1] == goal

    @task
    def solve_on_four_pegs(self):
        start, goal = random_position(8, "ABCD"), random_position(8, "ABCD")
        answer = self.get(f"/solve?pegs=4&pos={start}&goal={goal}").json()
        assert oracles.replay(start, map(as_move, answer["moves"]))[-1] == goal


class Student(Client):
    """The player, jumping about in large solutions and in the recursion."""

    weight = 4

    @task(4)
    def read_a_page(self):
        page = random.randint(1, 2**57)
        moves = self.get(f"/moves?disks=64&page={page}").json()["moves"]
        assert as_move(moves[-1]) == oracles.nth_move(64, page * 100)

    @task(2)
    def scrub(self):
        puzzle, after = f"pos={random_position(39)}A", random.getrandbits(39)
        position = self.get(f"/position?{puzzle}&after={after}").json()["pos"]
        moves = self.get(f"/moves?{puzzle}&start={after + 1}&per_page=20&include=pos,why").json()[
            "moves"
        ]
        assert oracles.replay(position, map(as_move, moves))[1:] == [move["pos"] for move in moves]

    @task(2)
    def trace(self):
        move = random.randint(1, 2**10 - 1)
        step = self.get(f"/trace?disks=10&move={move}&include=stack").json()["steps"][0]
        assert (step["n"], step["source"], step["target"]) == oracles.nth_move(10, move)

    @task
    def count(self):
        disks = random.randint(1, 200)
        assert self.get(f"/count?disks={disks}").json()["count"] == str(2**disks - 1)


class Grader(Client):
    """A script that grades answers, half of which repeat a move."""

    weight = 2

    @task
    def grade(self):
        disks = random.randint(3, 10)
        moves = oracles.recursive(disks)
        at = random.choice([None, random.randrange(1, len(moves))])
        if at:
            moves.insert(at, moves[at - 1])
        reply = f"Here is my answer:\n```\nmoves = {[list(move) for move in moves]}\n```"
        verdict = self.post(f"/verify?disks={disks}", reply).json()
        assert (verdict["optimal"], verdict["valid_moves"]) == (not at, at or len(moves))


class Teacher(Client):
    """Writes an exercise's expected output from a template, and grades it with the same one."""

    weight = 1

    @task
    def write_and_grade(self):
        disks = random.randint(3, 8)
        names = ",".join(PEG_NAMES.values())
        query = urlencode({"disks": disks, "notation": ITALIAN, "peg_names": names})
        text = self.get(f"/moves?format=txt&{query}", name="/moves (template)").text
        assert text.splitlines() == [
            f"Sposta il disco {disk} da {PEG_NAMES[source]} a {PEG_NAMES[target]}"
            for disk, source, target in oracles.recursive(disks)
        ]
        assert self.post(f"/verify?{query}", text, "/verify (template)").json()["optimal"]


class Trainer(Client):
    """Takes a dataset, and has a batch graded in which every third answer lacks its last move."""

    weight = 1
    wait_time = between(1, 3)

    @task
    def make_and_grade(self):
        rules = random.choice(["classic", *RULES])
        query = f"disks=5&rules={rules}&size=90&distinct=true&include=solution&format=ndjson"
        lines = self.get(f"/puzzles?{query}", name="/puzzles (stream)").text.splitlines()
        rows = [json.loads(line) for line in lines]
        assert len({row["pos"] for row in rows}) == 90
        for number, row in enumerate(rows):
            moves = re.findall(r"disk (\d) from (\w) to (\w)", row["solution"])
            moves = [(int(disk), source, target) for disk, source, target in moves]
            assert oracles.replay(row["pos"], moves)[-1] == row["goal"]
            assert len(moves) == int(row["count"])
            row["moves"] = moves if number % 3 else moves[:-1]
        results = self.post("/grade", "\n".join(map(json.dumps, rows))).json()["results"]
        assert [result["optimal"] for result in results] == [False, True, True] * 30


class Agent(Client):
    """Plays the first moves of a tower one at a time, and looks at the board."""

    weight = 1

    @task
    def play(self):
        disks = random.randint(3, 8)
        start = position = "A" * disks
        moves = oracles.recursive(disks)[:7]
        for _, source, target in moves:
            action = {"pos": position, "action": f"I choose [{source} {target}]"}
            position = self.post("/step", json.dumps(action)).json()["pos"]
        assert position == oracles.replay(start, moves)[-1]
        picture = self.get(f"/position?pos={position}&format=svg", name="/position (picture)")
        assert picture.text.count("</text>") >= disks


class Downloader(Client):
    """Takes 200,000 moves from deep in a stream."""

    weight = 1
    wait_time = between(1, 3)

    @task
    def download(self):
        start, limit = random.getrandbits(63), 200_000
        path = f"/moves?disks=64&format=ndjson&start={start}&limit={limit}"
        lines = self.get(path, name="/moves (stream)").content.splitlines()
        assert len(lines) == limit
        assert as_move(json.loads(lines[-1])) == oracles.nth_move(64, start + limit - 1)
