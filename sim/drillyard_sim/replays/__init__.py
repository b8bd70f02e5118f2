"""Recorded battles: making them, playing them and reporting on them."""
