"""Prints how many rows a second reasoning-gym's scorer grades.

It runs in that package's environment. Its arguments are the number of disks and of rows.
"""

import sys
import time

import reasoning_gym

if __name__ == "__main__":
    disks, size = map(int, sys.argv[1:])
    sizes = {"min_disks": disks, "max_disks": disks, "min_pegs": 3, "max_pegs": 3}
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=size, seed=0, **sizes)
    tasks = list(dataset)
    began = time.process_time()
    scores = [dataset.score_answer(task["answer"], task) for task in tasks]
    seconds = time.process_time() - began
    assert set(scores) == {1}
    print(size / seconds)
