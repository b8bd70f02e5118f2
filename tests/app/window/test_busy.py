"""Long work behind the progress dialog."""

import itertools
import time

import pytest

from drillyard_sim import learners
from drillyard_sim.commands import Advise, Set
from drillyard_sim.errors import UserError
from drillyard_sim.files.runs import load_run
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from drillyard_sim.world import World
from tests.app.window.player import endless

ADVICE = Advise("if wall_ahead > 0.5 then turn left")


@pytest.mark.parametrize("command", [ADVICE, Set("population", 200)])
def test_a_command_that_is_cancelled_half_way_leaves_no_trace(player, monkeypatch, command):
    player.click("Pause")
    twin = Training(player.training.scenario, player.training.first_team, player.training.seed)
    player.training.advance(400)
    with monkeypatch.context() as patch, player.cancelling() as seen:
        start_lives = World.start_lives
        patch.setattr(World, "start_lives", lambda *a, **k: (start_lives(*a, **k), endless()))
        assert not player.session.send(command)
    assert any("so far" in text for text in seen)
    player.wait(3)
    assert not player.game.services.dialogs.is_open
    assert not player.training.timeline.log
    player.training.advance(400)
    twin.advance(player.training.tick)
    assert player.training.state_hash() == twin.state_hash()


def test_a_cancelled_load_keeps_the_run_and_the_click_reaches_nothing_else(player, monkeypatch):
    training = player.training
    monkeypatch.setattr(learners, "enlist_learners", endless)
    player.click("Dummy")
    with player.cancelling():
        player.pick_file("Load team", player.game.services.library.teams.shipped[0])
    player.wait(3)
    assert player.training is training
    assert not training.timeline.log
    tick = training.tick
    player.wait_until(lambda: training.tick > tick)


def test_an_error_in_long_work_is_shown_and_a_quit_waits_for_it(player, monkeypatch):
    def refuse(*_):
        raise UserError("No room in the barracks")

    monkeypatch.setattr(learners, "enlist_learners", refuse)
    player.click("New team")
    player.click("Recruit")
    assert player.sees("No room in the barracks")
    player.click("OK")

    def slowly(*_):
        player.window.dispatch_event("on_close")
        time.sleep(0.2)
        assert not player.window.closed

    monkeypatch.setattr(learners, "pace_births", slowly)
    assert player.session.send(Set("flag", (90, 90)))
    player.wait(2)
    assert player.window.closed
    assert load_run(player.session.autosave.claim.path).scenario.flag == (90, 90)


def test_physics_is_built_between_frames_and_never_by_a_tick(player, monkeypatch):
    get_ready, unready_ticks, refusals = World.get_ready, [], itertools.cycle([True, False])

    def watched(world, seconds=None):
        if seconds is None:
            unready_ticks.extend([world.tick] * bool(world.physics._chores))
            return get_ready(world)
        return not (world.physics._chores and next(refusals)) and get_ready(world, seconds)

    player.training.advance(SNAPSHOT_TICKS - 100)
    monkeypatch.setattr(World, "get_ready", watched)
    player.session.stage.pacer.set_notch(99)
    player.wait_until(lambda: player.sees("preparing"))
    assert player.training.tick == SNAPSHOT_TICKS
    player.wait_until(lambda: player.training.tick > SNAPSHOT_TICKS)
    player.session.go_to(50)
    player.wait_for_timeline()
    assert not unready_ticks
