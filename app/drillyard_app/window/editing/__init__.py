"""The exercise editor: the pointer and keys in the arena, and the panels beside it."""
