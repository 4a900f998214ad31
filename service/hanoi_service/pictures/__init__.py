"""Pictures of positions and moves. `board.py` lays them out as shapes, which the others draw."""
