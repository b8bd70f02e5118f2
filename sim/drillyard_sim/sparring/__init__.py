"""Evolving a team on the results of whole battles."""
