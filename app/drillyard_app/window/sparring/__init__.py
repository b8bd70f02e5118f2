"""Sparring, on the Tournament screen."""
