"""Playing a recorded battle back, and exporting it."""
