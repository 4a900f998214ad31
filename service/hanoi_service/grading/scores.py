"""The two measures of an answer, from 0 to 1, which verdicts and rewards share."""


def score_of(shortest: int, length: int) -> float:
    """Of an answer that solves the puzzle."""
    return min(shortest / length, 1.0) if length else 1.0


def progress_of(shortest: int, remaining: int) -> float:
    """Of an answer to a puzzle that was not solved from the start."""
    return max(shortest - remaining, 0) / shortest
