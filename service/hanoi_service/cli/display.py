"""Results as text for people, made from the same JSON that the service sends.

An operation's result is shown by the function of its name.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
Show: TypeAlias = Callable[[Json], Iterator[str]]


def count(result: Json) -> Iterator[str]:
    time = result["time"]
    yield _length(result)
    yield f"{time['text']}, at {time['rate']:g} a second"
    if recursion := result["recursion"]:
        yield f"{recursion['calls']} recursive calls, {recursion['depth']} deep"
    for disk, moves in enumerate(result.get("per_disk", ()), 1):
        yield f"disk {disk}: {_moves(moves)}"
    for size in result.get("sizes", ()):
        yield f"a tower of {size['disks']}: {_moves(size['count'])}, {size['time']['text']}"


def solve(result: Json) -> Iterator[str]:
    yield _length(result)
    for piece in result.get("plan", ()):
        yield f"From move {piece['start']}: {piece['text']}, in {_moves(piece['length'])}"
    yield from map(_numbered, result["moves"])
    if left := int(result["count"]) - len(result["moves"]):
        yield f"... and {left} more. hanoi moves writes them all."


def position(result: Json) -> Iterator[str]:
    yield f"{result['pos']} after {_moves(result['after'])}, with {result['remaining']} left"
    for peg, disks in result["stacks"].items():
        yield " ".join([f"{peg}:", *map(str, disks)])
    if result["next"]:
        yield f"Next: {_sentence(result['next'])}"


def locate(result: Json) -> Iterator[str]:
    yield f"After {_moves(result['after'])}" if result["on_path"] else "Not on the way"


def hint(result: Json) -> Iterator[str]:
    if best := result["best"]:
        yield f"{_sentence(best)}. The goal is {_moves(result['count'])} away."
    else:
        yield "It is solved." if result["count"] else "The best move is not known."
    for option in result["options"]:
        left = f"{option['count'] or 'unknown'} left{', best' * option['best']}"
        yield f"  disk {option['disk']} from {option['from']} to {option['to']}: {left}"


def step(result: Json) -> Iterator[str]:
    if error := result["error"]:
        yield f"{error['reason']}: {error['detail']}"
    elif result["played"]:
        yield f"{_sentence(result['played'])}."
    yield from result["text"].split("\n")
    if result["solved"]:
        yield "It is solved."
    else:
        yield f"The position is {result['pos']}{_to_go(result)}."


def verify(result: Json) -> Iterator[str]:
    length, shortest = _moves(result["length"]), result["shortest"]
    if result["optimal"]:
        yield f"Solved in {length}, the fewest possible."
    elif result["solved"]:
        yield f"Solved in {length}." + f" The shortest solution has {shortest}." * bool(shortest)
    elif not result["error"]:
        yield f"Unfinished after {length}{_to_go(result)}."
    if error := result["error"]:
        place = "".join(f", {name} {error[name]}" for name in ("move", "line") if error[name])
        yield f"{error['reason']}{place}: {error['detail']}"
    if diagnosis := result.get("diagnosis"):
        yield diagnosis["detail"]
    if result["first_detour"]:
        yield f"The first detour is move {result['first_detour']}."
    yield from map(_numbered, result.get("moves", ()))


def result(row: Json) -> Iterator[str]:
    name = f"row {row['row']}" if row["id"] is None else row["id"]
    if "problem" in row:
        yield f"{name}: problem. {row['problem']['detail']}"
    else:
        yield f"{name}: {row['outcome']}. {' '.join(verify(row))}"


def printable(line: str) -> str:
    """What an answer or an id holds must not steer the terminal."""
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def puzzle(row: Json) -> Iterator[str]:
    yield f"{row['id']}: {row['pos']} to {row['goal']} in {_moves(row['count'])}"
    for name in ("prompt", "solution"):
        if name in row:
            yield from ("", *row[name].splitlines(), "")


def _length(result: Json) -> str:
    return _moves(result["count"]) + ", presumed the fewest" * (not result["proven_shortest"])


def _moves(number: int | str) -> str:
    return f"{number} move{'s' * (str(number) != '1')}"


def _sentence(move: Json) -> str:
    return f"Move disk {move['disk']} from {move['from']} to {move['to']}"


def _numbered(move: Json) -> str:
    return f"{move['move']}. {_sentence(move)}"


def _to_go(result: Json) -> str:
    return f", with {left} to go" if (left := result["remaining"]) else ""
