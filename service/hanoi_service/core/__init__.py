"""The mathematics: positions, solutions, grading and the recursion.

Pegs count from 0 and disks from 1, the smallest. A move's *number* counts from 1 and its *index*
from 0; a range of moves is the indexes from `start` up to, but not including, `stop`.
"""
