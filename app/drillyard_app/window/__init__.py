"""The game window. It reads the state of the sim and sends it commands."""
