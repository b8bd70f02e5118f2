"""The firing range, where weapons evolve from what the player fires."""
