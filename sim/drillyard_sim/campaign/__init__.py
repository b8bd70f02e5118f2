"""The campaign: missions that teach the game, then a ladder of rivals."""
