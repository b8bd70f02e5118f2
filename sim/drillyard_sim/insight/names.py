"""Names for species and neurons."""

from drillyard_sim.rules import Rules

# The lists' lengths share no factor, so neighbouring species differ in both words.
_TRAITS = (
    *("Swift", "Bold", "Wily", "Keen", "Grim", "Lucky", "Quiet", "Wild", "Proud", "Stout"),
    *("Nimble", "Sly", "Brave", "Restless", "Steady", "Fierce", "Wary", "Hardy", "Eager"),
    *("Lone", "Sharp", "Daring", "Rugged"),
)
_ANIMALS = (
    *("Foxes", "Otters", "Hawks", "Badgers", "Lynxes", "Herons", "Wolves", "Hares", "Ravens"),
    *("Bison", "Vipers", "Owls", "Stoats", "Boars", "Cranes", "Jackals", "Moles", "Falcons"),
    *("Ibexes", "Wasps", "Pumas", "Newts", "Rooks", "Martens", "Geckos", "Elks", "Terns"),
    *("Beetles", "Seals", "Wrens", "Yaks", "Sharks"),
)


def species_name(id: int) -> str:
    """It depends on the id alone, so it survives a rewind and a restart."""
    name = f"{_TRAITS[id % len(_TRAITS)]} {_ANIMALS[id % len(_ANIMALS)]}"
    lap = id // (len(_TRAITS) * len(_ANIMALS))
    return f"{name} {lap + 1}" if lap else name


def node_names(rules: Rules, hidden: int) -> list[str]:
    """In a genome's order: senses, actions, then hidden neurons."""
    fixed = [name.replace("_", " ") for name in (*rules.senses, *rules.actions)]
    return fixed + [f"neuron {number}" for number in range(1, hidden + 1)]
