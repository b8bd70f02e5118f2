"""Round robins: who enters, the games, the ratings, and the folder of results."""
