"""The Campaign screen, the mission card and the guided start."""
