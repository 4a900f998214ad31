"""Moves as text: writing solutions, and reading the answers that people send."""
