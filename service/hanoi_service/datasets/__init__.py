"""/puzzles: random puzzles, with their prompts and solutions."""
