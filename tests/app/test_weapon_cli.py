import json

from drillyard_sim.files.teams import load_team
from tests.app.test_cli import drillyard  # noqa: F401

ARM = "train shoot --team marksmen --out a.team --ticks 0 --name Snakes --weapon mint-serpent"


def test_train_arms_and_disarms(drillyard, tmp_path):  # noqa: F811
    def weapon_after(line):
        assert drillyard(f"train {line} --out a.team --ticks 30")[0] == 0
        weapon = load_team(tmp_path / "a.team").weapon
        return weapon and weapon.name

    (tmp_path / "c.toml").write_text('[[stages]]\nscenario="shoot"\nticks=30\nweapon="ember-dart"')
    assert weapon_after("c.toml") == "Ember Dart"
    assert weapon_after("c.toml --weapon mint-serpent") == "Mint Serpent"
    assert weapon_after("shoot --team a.team") == "Mint Serpent"
    assert weapon_after("shoot --team a.team --weapon Rifle") is None
    status, _, error = drillyard(
        "train shoot --out b.team --rules opennero-2011 --weapon ember-dart"
    )
    assert (status, "can't carry a weapon" in error) == (1, True)


def test_a_battle_uses_rifles_unless_told_otherwise(drillyard, tmp_path):  # noqa: F811
    drillyard(ARM)
    (tmp_path / "plain.toml").write_text("army = 3")
    (tmp_path / "custom.toml").write_text("army = 3\ncustom_weapons = true")
    unarmed, rifles, by_option, by_map = (
        drillyard(f"battle {blue} rushers --json --map {options}")[1:]
        for blue, options in [
            ("marksmen", "plain"),
            ("a.team", "plain"),
            ("a.team", "plain --custom-weapons"),
            ("a.team", "custom"),
        ]
    )
    assert unarmed[0] == rifles[0] != by_option[0] == by_map[0]
    assert "Snakes will fight with rifles" in rifles[1]
    assert "rifles" not in unarmed[1] + by_option[1] + by_map[1]


def test_a_tournament_plays_anew_when_the_setting_changes(drillyard, tmp_path):  # noqa: F811
    drillyard(ARM)
    line = "tournament a.team rushers --out cup --army 2 --seeds 1 --jobs 1 --json"
    assert "Snakes will fight with rifles" in drillyard(line)[2]
    assert "custom weapons" not in (tmp_path / "cup/index.html").read_text("utf-8")
    facts = json.loads(drillyard(f"{line} --custom-weapons")[1])
    assert (facts["reused"], facts["custom_weapons"]) == (0, True)
    assert "custom weapons" in (tmp_path / "cup/index.html").read_text("utf-8")


def test_sparring_keeps_the_weapon_and_says_which_were_used(drillyard, tmp_path):  # noqa: F811
    drillyard(ARM)
    line = "spar --team a.team --against rushers --out b.team --army 1 --matches 10 --jobs 1"
    _, out, error = drillyard(f"{line} --custom-weapons")
    assert ("10 matches with custom weapons" in out, "rifles" in error) == (True, False)
    assert load_team(tmp_path / "b.team").weapon.name == "Mint Serpent"
