"""/step and `Game`: one move at a time."""
