"""What each selection does, in a player's words."""

from drillyard_sim.evolution import Evolution


def how_parents_are_drawn(settings: Evolution) -> str:
    among = "a species" if settings.species else "the team"
    entrants = settings.tournament_size
    if settings.selection == "random":
        return "Parents are drawn by lot, whatever their fitness."
    how = {
        "truncation": f"is any of the best {settings.survival:.0%} of {among}",
        "roulette": f"is drawn from {among}, with a chance in proportion to its fitness",
        "rank": f"is drawn from {among}, with a chance that rises with its rank",
        "tournament": f"is the best of {entrants:,} drawn by lot from {among}",
        "boltzmann": f"is drawn from {among}, with a chance that grows exponentially with fitness",
    }
    return f"A parent {how[settings.selection]}." + " Fit species breed most." * settings.species
