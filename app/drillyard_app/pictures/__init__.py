"""Charts as PNG files. Nothing here needs a window."""
