"""Ways to see what evolution is doing. All of them only watch, and none needs a window."""
