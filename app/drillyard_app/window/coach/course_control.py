"""Starting a course, skipping its stages, and telling the player how it goes."""

from drillyard_app.window import busy
from drillyard_app.window.train.session import Session
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.scenario import Scenario

_CANT_PLAY, _STARTING = "Can't play that course", "Starting the course"


def join_course(session: Session, course: Course) -> None:
    """Put the team in training through it."""
    left, training = session.scenario, session.training

    def join() -> None:
        player = session.all_or_nothing(_STARTING, lambda: CoursePlayer.join(course, training))
        _play(session, player, left)

    session.change(_CANT_PLAY, join)


def start_course(session: Session, course: Course) -> None:
    """In a new run, with the course's own seed and team where it has them."""
    left = session.scenario

    def begin() -> None:
        seed = session.services.next_seed() if course.seed is None else course.seed
        player = busy.cancellable(_STARTING, CoursePlayer.start, course, seed=seed)
        session.switch_to(player.training)
        _play(session, player, left)

    session.protect_training(lambda: session.services.dialogs.attempt(_CANT_PLAY, begin))


def skip_stage(session: Session) -> None:
    if player := session.stage.player:
        session.change("Can't skip that stage", lambda: busy.uninterrupted("Skipping", player.skip))


def tell_of_course(session: Session, left: Scenario | None = None) -> None:
    """Announce a new stage, and list its exercise."""
    stage, announce = session.stage, session.services.announce
    if not (player := stage.player):
        return
    told, stage.stages_told = stage.stages_told, len(player.progress.ends)
    if stage.stages_told > told:
        stages = player.course.stages
        if any(each.scenario for each in stages[told + 1 : stage.stages_told + 1]):
            session.exercises.switch(left, session.scenario.name, session.scenario)
            stage.camera.fit()
        announce(
            f"{player.course.name} is finished"
            if player.is_over
            else f"Stage {player.stage_number + 1} of {len(stages)}: {player.stage.name}"
        )
    if player.refusals:
        announce(f"Left out. {player.refusals[-1]}")
        player.refusals.clear()


def _play(session: Session, player: CoursePlayer, left: Scenario) -> None:
    stage = session.stage
    stage.player, stage.stages_told, stage.pacer.paused = player, -1, False
    tell_of_course(session, left)
