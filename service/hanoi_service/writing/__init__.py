"""Moves, calls, puzzles and verdicts as text."""
