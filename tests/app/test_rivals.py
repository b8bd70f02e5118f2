from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.campaign.files import load_ladder
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.folders import assets_folder, shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import load_team

LADDER = load_ladder(assets_folder() / "ladder.toml")


def test_the_boss_beats_the_first_rung_on_either_side():
    first, *between, boss = (load_team(shipped("team")[rival.team]) for rival in LADDER.rivals)
    assert len(between) >= 4
    assert {team.rules for team in (first, *between, boss)} == {"standard"}
    field = replace(shipped_scenario(LADDER.map), army=20)
    assert Battle(boss, first, field).finish().winner == "blue"
    assert Battle(first, boss, field).finish().winner == "red"


def test_the_course_trains_against_the_shipped_boss():
    course = load_course(shipped("course")["beat-the-warlords"])
    *_, (_, arena) = course.scenarios()
    assert list(arena.teams.values()) == [load_team(shipped("team")[LADDER.rivals[-1].team])]
