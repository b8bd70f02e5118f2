"""Charts as PNG files, and the arena as GIFs. Nothing here needs a window."""
