"""Courses: stages of training, to be played on a team or recorded from a run."""
