"""The game from a user's own Python. `drillyard_sim` exports it; docs/python.md is the manual."""
