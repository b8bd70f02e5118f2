"""Family trees. A weapon names its parents by fingerprint, and some of them may be unknown."""

from collections.abc import Callable, Iterable

from drillyard_sim.armoury.weapon import Weapon

TREE_DEPTH = 3  # back to the great-grandparents

Finder = Callable[[str], Weapon | None]


def parents_of(weapon: Weapon) -> list[str]:
    """Each once: a weapon may have been crossed with itself."""
    return list(dict.fromkeys(weapon.parents))


def ancestry(weapons: Iterable[Weapon], find: Finder) -> dict[str, Weapon]:
    """The known ancestors that these weapons' trees show, by fingerprint."""
    found: dict[str, Weapon] = {}
    for _ in range(TREE_DEPTH):
        wanted = {parent for weapon in weapons for parent in weapon.parents} - found.keys()
        parents = {each: parent for each in wanted if (parent := find(each))}
        found |= parents
        weapons = parents.values()
    return found
