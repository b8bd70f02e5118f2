"""ImGui on arcade, our theme and our controls. Nothing here knows the game."""
