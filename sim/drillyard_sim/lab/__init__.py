"""Experiments: courses run over many seeds, with exams, battles and intervals."""
