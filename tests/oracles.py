"""Slow, obvious methods to check the fast ones against. They import nothing from the service.

A position is a string of peg letters, smallest disk first; a move is (disk, source, target).
"""

from collections import deque
from functools import cache
from itertools import combinations, permutations, product
from string import ascii_uppercase


def all_positions(disks, pegs=3):
    return ["".join(letters) for letters in product(ascii_uppercase[:pegs], repeat=disks)]


def play(position, move):
    """The position after a move. Fails unless the move is legal."""
    disk, source, target = move
    assert source != target
    assert position[disk - 1] == source
    assert source not in position[: disk - 1]
    assert target not in position[: disk - 1]
    return position[: disk - 1] + target + position[disk:]


def replay(position, moves):
    """The start, and the position after each move."""
    positions = [position]
    for move in moves:
        positions.append(play(positions[-1], move))
    return positions


def legal_moves(position, pegs=3, allowed=None):
    """`allowed` is text such as "AB,BC,CA", or None for the classic rules."""
    for source, target in permutations(ascii_uppercase[:pegs], 2):
        if source in position and (allowed is None or source + target in allowed):
            disk = position.index(source) + 1
            if target not in position[:disk]:
                yield disk, source, target


@cache
def distances_to(goal, pegs=3, allowed=None):
    """By playing backwards from the goal."""
    backwards = allowed and allowed[::-1]
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        position = queue.popleft()
        for move in legal_moves(position, pegs, backwards):
            if (reached := play(position, move)) not in distances:
                distances[reached] = distances[position] + 1
                queue.append(reached)
    return distances


def first_shortest(start, goal, pegs, allowed=None):
    """Of moves that tie, the first in (source, target) order."""
    distances, route = distances_to(goal, pegs, allowed), []
    while start != goal:
        legal = legal_moves(start, pegs, allowed)
        route.append(min(legal, key=lambda move: distances[play(start, move)]))
        start = play(start, route[-1])
    return route


def sets_of_moves(pegs=3):
    """Every set of moves, as text, and whether it lets one disk go from any peg to any other."""
    pairs = ["".join(pair) for pair in permutations(ascii_uppercase[:pegs], 2)]
    for size in range(1, len(pairs) + 1):
        for allowed in map(",".join, combinations(pairs, size)):
            reached = [distances_to(peg, pegs, allowed) for peg in ascii_uppercase[:pegs]]
            yield allowed, all(len(distances) == pegs for distances in reached)


CONNECTED = [allowed for allowed, connected in sets_of_moves() if connected]


def recursive(disks, source="A", target="C", spare="B"):
    if not disks:
        return []
    clear = recursive(disks - 1, source, spare, target)
    return [*clear, (disks, source, target), *recursive(disks - 1, spare, target, source)]


def two_rules(disks):
    """From A to C: the smallest disk goes round on odd moves; even ones have no choice."""
    circuit = "ACB" if disks % 2 else "ABC"
    position, moves = "A" * disks, []
    while position != "C" * disks:
        if len(moves) % 2 == 0:
            move = 1, position[0], circuit[(circuit.index(position[0]) + 1) % 3]
        else:
            (move,) = (move for move in legal_moves(position) if move[0] != 1)
        position = play(position, move)
        moves.append(move)
    return moves


def nth_move(disks, number, source="A", target="C", spare="B"):
    """One move of the recursion, by going down into the half that holds it."""
    while number != (middle := 2 ** (disks - 1)):
        if number < middle:
            target, spare = spare, target
        else:
            number, source, spare = number - middle, spare, source
        disks -= 1
    return disks, source, target


def frame_stewart_counts(most_disks, pegs):
    """The count for 0 to `most_disks` disks, trying every split."""
    if pegs == 3:
        return [2**disks - 1 for disks in range(most_disks + 1)]
    fewer, counts = frame_stewart_counts(most_disks, pegs - 1), [0]
    for disks in range(1, most_disks + 1):
        counts.append(min(2 * counts[parked] + fewer[disks - parked] for parked in range(disks)))
    return counts


def recorded_recursion(disks, source="A", target="C", spare="B"):
    """The calls and the steps of a real recursive function, as /calls and /trace write them."""
    calls, steps, stack, moves = [], [], [], []

    def hanoi(n, source, target, spare):
        call = {"call": str(len(calls) + 1), "n": n, "source": source, "target": target}
        call |= {"spare": spare, "depth": len(stack) + 1}
        frame = call | {"move": None}
        calls.append(frame)
        stack.append(frame)

        def record(event):
            step = {"step": str(len(steps) + 1), "event": event, "moves_made": str(len(moves))}
            steps.append(step | call | {"stack": list(stack)})

        if n == 0:
            record("base")
        else:
            record("enter")
            record("clear")
            hanoi(n - 1, source, spare, target)
            moves.append(n)
            frame["move"] = str(len(moves))
            record("move")
            record("rebuild")
            hanoi(n - 1, spare, target, source)
            record("return")
        stack.pop()

    hanoi(disks, source, target, spare)
    return calls, steps
