"""Drawing the arena and looking around in it."""
