import pytest
from msgspec.structs import replace

from drillyard_sim.armoury.family import TREE_DEPTH
from drillyard_sim.errors import UserError
from drillyard_sim.files import collection as module
from drillyard_sim.files.collection import Collection
from drillyard_sim.files.folders import find
from drillyard_sim.files.kinds import describe, load_any
from drillyard_sim.files.weapons import WEAPON, save_weapon, shipped_weapons

STOCK = shipped_weapons()[0]


def variant(number, name=None, parents=()):
    genome = replace(STOCK.genome, weights=[number / 100, *STOCK.genome.weights[1:]])
    prints = tuple(parent.fingerprint for parent in parents)
    return replace(STOCK, name=name or f"W{number}", genome=genome, parents=prints)


def line_of(length):
    line = [variant(0)]
    for number in range(1, length):
        line.append(variant(number, parents=line[-1:]))
    return line


def names(collection):
    return sorted(weapon.name for weapon in collection.weapons)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "weapons"


def test_a_kept_weapon_is_there_next_time_and_is_found_by_name(folder):
    Collection(folder).keep(variant(1, "Épée"))
    assert Collection(folder).weapons == [variant(1, "Épée")]
    path = find("Épée", "weapon", home=folder.parent)
    assert describe(load_any(path)).startswith("a valid weapon, Épée")


def test_nothing_is_kept_twice_and_namesakes_are_told_apart(folder):
    armoury = Collection(folder)
    first = armoury.keep(variant(1, "Fan"))
    assert armoury.keep(variant(1, "Other")) == first
    assert armoury.keep(replace(STOCK, name="Mine")) == STOCK
    assert armoury.keep(variant(2, "FAN")).name == "FAN (2)"
    assert armoury.keep(variant(3, STOCK.name)).name == f"{STOCK.name} (2)"
    assert len(list(folder.glob("*.weapon"))) == 3
    save_weapon(first, folder / "copy.WEAPON")
    save_weapon(variant(4, "Fan"), folder / "other.weapon")
    assert len({name.lower() for name in names(Collection(folder))}) == 4
    armoury.delete(first)
    assert not Collection(folder).holds(first)


@pytest.mark.parametrize("name", ["../up", "CON", "a##b%s", ".", "語" * 60])
def test_any_name_stays_in_the_folder(folder, name):
    armoury = Collection(folder)
    kept = armoury.keep(variant(1, name)), armoury.keep(variant(2, name))
    assert kept[0].name == name != kept[1].name
    assert set(Collection(folder).weapons) == set(kept)
    assert list(folder.parent.iterdir()) == [folder]


def test_two_games_keep_each_others_weapons(folder):
    one, other = Collection(folder), Collection(folder)
    assert one.weapons == other.weapons == []
    first, second = one.keep(variant(1, "Fan")), other.keep(variant(2, "Fan"))
    one.rename(first, "Lance")
    assert names(one) == ["Fan (2)", "Lance"]
    other.delete(first)
    with pytest.raises(UserError, match="isn't among"):
        one.rename(first, "Dart")
    assert one.weapons == [second]


def test_renaming_moves_the_file_and_refuses_a_bad_name(folder):
    armoury = Collection(folder)
    weapon, _ = armoury.keep(variant(1)), armoury.keep(variant(2))
    for bad in ("w2", STOCK.name, " ", "x" * 61):
        with pytest.raises(UserError):
            armoury.rename(weapon, bad)
    armoury.rename(armoury.rename(weapon, "lance"), " Lance ")
    assert names(Collection(folder)) == ["Lance", "W2"]
    assert sorted(path.stem.lower() for path in folder.glob("*.weapon")) == ["lance", "w2"]


def test_damaged_and_newer_files_are_reported_and_left_alone(folder):
    parent, child = line_of(2)
    Collection(folder).keep(child, [parent])
    newer = WEAPON.wrap(child).replace(b'"version":1', b'"version":9')
    bad = {folder / "W1.weapon": newer, folder / "W2.weapon": b'{"format'}
    for path, data in bad.items():
        path.write_bytes(data)
    armoury = Collection(folder)
    armoury.delete(armoury.rename(armoury.keep(variant(2)), "W1"))
    assert {path: path.read_bytes() for path in bad} == bad
    assert len(armoury.problems) == 2
    assert "newer Drillyard" in " ".join(armoury.problems)
    assert armoury.find(parent.fingerprint) == parent


def test_ancestors_are_kept_as_deep_as_the_tree_and_go_with_their_last_descendant(folder):
    line, armoury = line_of(7), Collection(folder)
    armoury.keep(line[-1], line)
    known = [each for each in line if Collection(folder).find(each.fingerprint)]
    assert known == line[-1 - TREE_DEPTH :]
    armoury.delete(armoury.keep(line[-2]))
    assert armoury.find(line[-2].fingerprint) == line[-2]
    assert armoury.children_of(line[-2]) == armoury.weapons == [line[-1]]
    armoury.delete(line[-1])
    assert not list(folder.rglob("*.weapon"))


def test_a_full_collection_says_so(folder, monkeypatch):
    monkeypatch.setattr(module, "MOST_WEAPONS", 2)
    armoury = Collection(folder)
    for number in (1, 2, 1):
        armoury.keep(variant(number))
    with pytest.raises(UserError, match="full: it holds 2 weapons"):
        armoury.keep(variant(3))
    assert len(list(folder.glob("*.weapon"))) == 2


def test_files_are_read_a_few_at_a_time_and_only_once(folder, monkeypatch):
    for number in range(20):
        save_weapon(variant(number), folder / f"{number}.weapon")
    read, load = [], module.load_weapon
    monkeypatch.setattr(module, "load_weapon", lambda path: read.append(path) or load(path))
    armoury = Collection(folder)
    assert not read
    armoury.read_ahead()
    assert 0 < len(read) < 20
    assert len(armoury.weapons) == len(read) == 20
