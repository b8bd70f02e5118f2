"""The Tournament screen."""
