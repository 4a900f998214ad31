"""Times GEM's Tower of Hanoi, apart from the service's packages.

Each line of its input is JSON: the number of disks, and the actions of a solution. For each it
prints the steps a second.
"""

import json
import sys
import time

from gem.envs.game_env.tower_of_hanoi import TowerofHanoiEnv

SECONDS = 0.2


def steps_a_second(disks, actions):
    env = TowerofHanoiEnv(disks, max_turns=len(actions) + 1)
    steps, began = 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        env.reset()
        for action in actions:
            env.step(action)  # which writes the board's text
        steps += len(actions)
    seconds = time.perf_counter() - began
    assert env.turn_count == len(actions) and len(env.board["A"]) < disks
    return steps / seconds


if __name__ == "__main__":
    for line in sys.stdin:
        print(steps_a_second(*json.loads(line)), flush=True)
