from drillyard_sim.commands import Advise, Set
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.files.courses import load_course

COURSE = """name = "Drill"
stages = [
  { scenario = "wall", seconds = 60, success = 0.9 },
  { name = "Stand still", fitness.stand_ground = 1, ticks = 20 },
  { scenario = "flag", ticks = 20 },
]
"""


def test_a_course_is_played_skipped_rewound_resumed_and_recorded(start, home, tmp_path):
    from drillyard_app.window.train.reopening import open_run  # which needs a display

    player = start()
    (tmp_path / "drill.toml").write_text(COURSE)
    player.click("Coach")
    player.drop(tmp_path / "drill.toml")
    assert player.sees("Play a course")
    player.click("Train this team")
    assert player.sees("Waits for 90% success")
    assert player.session.exercise_label == "Round the wall"

    pacer, inside = player.session.stage.pacer, player.training.tick
    player.click("Skip stage")
    assert player.training.scenario.fitness.stand_ground == 1
    player.wait_until(lambda: player.sees("Finished: Drill"))
    assert pacer.paused

    player.pick_file("Save as course", "mine")
    again = CoursePlayer.start(load_course(home / "courses" / "mine.toml"))
    again.advance(10**6)
    assert again.training.team() == player.training.team()

    player.session.go_to(inside)
    player.wait_for_timeline()
    player.session.send(Set("doubt", 1))
    assert player.session.stage.player.progress.ends == [], "the skip lay in the forgotten future"

    run = player.session.autosave.claim.path
    player.session.replace_team(player.session.team())
    assert player.session.stage.player is None
    open_run(player.session, run)
    player.wait_for_timeline()
    assert player.sees("Waits for 90% success")
    player.click("Stop course")
    assert "Play course" in player.controls

    (tmp_path / "hint.txt").write_text("always fire")
    player.drop(tmp_path / "hint.txt")
    player.click("Give advice")
    assert player.training.timeline.log[-1].command == Advise("always fire")
