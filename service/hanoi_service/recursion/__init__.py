"""/calls and /trace: the textbook recursion, call by call and step by step."""
