"""Weapons that evolve from what the player likes to use (cgNEAT)."""
