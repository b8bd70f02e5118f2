import numpy as np
import pytest

from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.training import Training

pytestmark = pytest.mark.usefixtures("display")  # the drawing modules load OpenGL


def test_watching_at_any_speed_gives_the_headless_run(player):
    for along in (0.4, 1):
        player.click("Speed", along=along)
        player.wait(4)
    headless = Training(shipped_scenario("seek"), seed=1)
    headless.advance(player.training.tick)
    assert player.training.state_hash() == headless.state_hash()


def test_the_picture_shows_things_where_the_pointer_finds_them(player):
    player.choose("Exercise", "Round the wall")
    player.click("Pause")
    player.scroll(player.on_map(400, 450), 3)
    red, green, blue = player.colour_at(player.on_map(400, 550))
    assert red > 200 > green > blue, "the dummy is orange"
    assert min(player.colour_at(player.on_map(300, 350))) > 140, "the wall is pale"
    assert max(player.colour_at(player.on_map(320, 420))) < 50, "the ground is dark"
    assert player.colour_at(player.place_of("Fight now", 0.1))[1] > 200, "the button is green"


def test_trails_neither_cross_a_respawn_nor_bridge_a_gap():
    from drillyard_app.window.arena.trails import STRIDE, Trails

    def place(tick):  # the second soldier respawns far away at tick 45
        return np.array([(tick, 0), (tick if tick < 45 else 700 + tick, 9)], np.float32)

    trails = Trails(2)
    for tick in [*range(13), *range(30, 62)]:
        trails.record(tick, place(tick))
    rows = trails.rows(62, place(62), np.array([-1, 45]), np.ones((2, 4), np.float32))
    assert (rows[:, 2] - rows[:, 0]).max() == STRIDE
    assert rows[rows[:, 1] == 0, 0].tolist() == [0, 6, 30, 36, 42, 48, 54, 60]
    assert rows[rows[:, 1] == 9, 0].tolist() == [748, 754, 760]


def test_living_species_keep_distinct_colours():
    from drillyard_app.window.arena.palette import SpeciesColours

    colours = SpeciesColours()
    survivor = colours.of([0, 1])[1]
    later = colours.of([11, 1, 21])
    assert later[1].tolist() == survivor.tolist()
    assert len(np.unique(later, axis=0)) == 3
    assert colours.of([0]).tolist() == SpeciesColours().of([0]).tolist(), "the extinct keep theirs"
