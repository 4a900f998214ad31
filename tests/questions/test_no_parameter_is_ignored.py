"""Every parameter of every operation, in every format, changes the response or is refused.

The exception is `from` beside `pos`, on which released requests rely.
"""

import json

import pytest

from hanoi_service.catalog import HOMES, operation_named
from hanoi_service.questions.loading import parameters

OPERATIONS = {one.name: one for one in map(operation_named, HOMES) if parameters(one.input)}
MOVES = ("1AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC")
ANSWER = "\n".join("Move disk {} from {} to {}".format(*move) for move in MOVES)
ROW = {"id": "first", "other": ANSWER.replace("B", "C"), "n": 2, "model": "small"}
CHAT = [{"role": "assistant", "content": line} for line in ANSWER.splitlines()]

# What each operation needs. `moves` is the answer, for those that grade.
REQUESTS = {
    "position": {"after": 1},
    "locate": {"at": "CAA"},
    "puzzles": {"seed": 1, "size": 20, "distance": "1-7"},
    "step": {"action": "A to C"},
    "verify": {"moves": ANSWER},
    "grade": {"moves": ANSWER},
}
# A value that is not the default, and what else the request needs for the value to matter.
VALUES = {
    "disks": (4, {}),
    "pegs": (4, {}),
    "rules": ("cyclic", {}),
    "from": ("B", {}),
    "to": ("B", {}),
    "pos": ("ABA", {}),
    "goal": ("BBB", {}),
    "peg_base": (0, {"to": 1}),
    "order": ("largest-first", {"pos": "BAA"}),
    "rate": (5, {}),
    "page": (2, {"per_page": 2}),
    "per_page": (2, {}),
    "start": (3, {}),
    "limit": (2, {}),
    "move": (3, {}),
    "after": (2, {}),
    "at": ("CBA", {}),
    "notation": ("pair", {}),
    "peg_names": ("C,A,B", {}),
    "disk_names": ("3,2,1", {}),
    "disk_base": (0, {}),
    "size": (3, {}),
    "seed": (2, {}),
    "goals": ("any", {}),
    "distance": (3, {}),
    "distinct": ("true", {}),
    "split": ("test", {}),
    "action": ("A to B", {}),
    "moves": ("A -> C", {}),
    "lines": ("1-2", {}),
    "on_illegal": ("skip", {"moves": "A -> C, A -> C, A -> B"}),
    "on_doubt": ("guess", {"moves": "1 2\n2 1"}),
    "check": ("positions", {"moves": "A -> C\nA: [3, 2] B: [1] C: []"}),
    "turns": ("all", {"moves": CHAT[:2] * 2}),
    "answer_field": ("other", {}),
    "id_field": ("model", {}),
    "disks_field": ("n", {}),
    "keep": ("model", {}),
    "group_by": ("model", {}),
    "files": ("*.txt", {}),
    "ignore": ("to", {"row": {"to": "B"}}),
}


NUMBERED = {"step": {"action": "1 2"}, "verify": {"moves": "1 2"}, "grade": {"moves": "1 2"}}


def changes(operation):
    for name, field in parameters(operation.input).items():
        if name == "include":
            yield from ((name, choice, {}) for choice in field.choices)
        elif name != "format":
            yield name, *VALUES[name]
    if {"notation", "peg_base"} <= parameters(operation.input).keys():  # with no other number
        yield "peg_base", 0, {"notation": "pair", **NUMBERED.get(operation.name, {})}


def response_to(client, operation, request):
    if operation.name != "grade":
        return client.post(f"/{operation.name}", json=request, buffered=True)
    query = {name: value for name, value in request.items() if name not in ("moves", "row")}
    rows = json.dumps([ROW | request.get("row", {}) | {"moves": request["moves"]}])
    return client.post("/grade", query_string=query, data=rows, buffered=True)


@pytest.mark.parametrize(
    ("name", "format"),
    [(name, to) for name, one in OPERATIONS.items() for to in (*one.formats, *one.pictures)],
)
def test_each_parameter_acts_or_is_refused(client, name, format):
    operation = OPERATIONS[name]
    usual = {"disks": 3, **REQUESTS.get(name, {})}
    if "format" in parameters(operation.input):
        usual["format"] = format
    assert response_to(client, operation, usual).status_code == 200
    ignored = set()
    for parameter, value, needed in changes(operation):
        before = response_to(client, operation, usual | needed)
        after = response_to(client, operation, usual | needed | {parameter: value})
        assert after.status_code in (200, 422)
        if after.status_code == 200 and after.data == before.data:
            ignored.add(f"include={value}" if parameter == "include" else parameter)
    assert not ignored


def test_from_is_ignored_beside_pos(ask):
    assert ask("/count?pos=CBA&from=B").json == ask("/count?pos=CBA").json
