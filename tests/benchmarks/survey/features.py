"""What the survey does from Python. Each function readies its input, and returns the work to time.

They run in an empty folder.
"""

from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

import drillyard_sim as drillyard
import rtneat
from drillyard_app.pictures.time_lapse import TimeLapse
from drillyard_app.window.replay.gif import Clip, render_gif
from drillyard_sim import commands
from drillyard_sim.armoury.breeding import founder
from drillyard_sim.armoury.firing_range import FiringRange
from drillyard_sim.battle import Battle
from drillyard_sim.courses.recording import record_course
from drillyard_sim.files.collection import Collection
from drillyard_sim.files.course_writer import save_course
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.replays import load_replay, save_replay
from drillyard_sim.files.weapons import shipped_weapons
from drillyard_sim.insight.papers import card_papers
from drillyard_sim.replays.recorder import Recorder
from drillyard_sim.replays.report import report_on
from drillyard_sim.tournament.folder import ResultsFolder
from drillyard_sim.tournament.ratings import standings_of
from drillyard_sim.tournament.results import Entrant, Results
from tests.benchmarks.armoury.collection import fill
from tests.benchmarks.survey import inputs

FEATURES = []  # the name, what is scaled, and a function of a size
EVERY_WAY = ("soldiers", "walls", "enemies", "neurons")
TEAMS, ARENAS = ("soldiers", "neurons"), ("walls", "enemies")


def in_scenes(name, axes):
    """A row for each axis. The function gets an exercise and a team that are large in that way."""

    def register(prepare):
        for axis in axes:
            small, large = (getattr(size, axis) for size in inputs.sizes(0))
            scaled = f"{small:,} to {large:,} {axis}"
            FEATURES.append((name, scaled, lambda size, a=axis: prepare(*inputs.scene(size, a))))

    return register


def counted(name, small, unit):
    """The function gets a count of something, and the seed."""

    def register(prepare):
        scaled = f"{small:,} to {10 * small:,} {unit}"
        FEATURES.append((name, scaled, lambda size: prepare(small * size.times, size.seed)))

    return register


def trained(exercise, team, ticks=100):
    """Lives are short, so that by default each soldier has finished one."""
    training = drillyard.Training(replace(exercise, lifetime=90), team)
    training.advance(ticks)
    return training


def edited_run(edits, seed):
    training = trained(inputs.random_exercise(seed), None)
    for edit in inputs.random_edits(seed, training.scenario, edits):
        training.send(edit)
        training.advance(3)
    return training


def battle_in(exercise, team):
    """The exercise's soldiers are shared between the sides."""
    field = replace(exercise, army=exercise.population // 2, enemies=())
    return Battle(team, team, field)


def recorded(exercise, team, ticks=30):
    battle = battle_in(exercise, team)
    battle.time_limit = ticks
    return Recorder(battle, 0).finish()


in_scenes("start training", EVERY_WAY)(lambda *scene: partial(trained, *scene, 1))
in_scenes("train, 100 ticks", EVERY_WAY)(lambda *scene: partial(trained(*scene).advance, 100))
counted("train", 3000, "ticks")(
    lambda ticks, seed: partial(drillyard.Training(inputs.random_exercise(seed)).advance, ticks)
)
counted("co-evolution", 1000, "ticks")(
    lambda ticks, seed: partial(drillyard.Training("duel", seed=seed).advance, ticks)
)


def _edits(exercise, team, kind):
    training = trained(exercise, team, 1)
    wall, enemy = training.scenario.walls[0], training.scenario.enemies[0]
    edit = {
        "slider": commands.Set("fitness.stand_ground", 0.5),
        "wall": commands.PutWall(replace(wall, start=(20.0, 20.0), end=(50.0, 20.0))),
        "enemy": commands.PutEnemy(replace(enemy, at=(20.0, 20.0))),
    }[kind]
    return lambda: (training.send(edit), training.undo(), training.world.get_ready())


for _kind in ("slider", "wall", "enemy"):
    in_scenes(f"edit and undo, {_kind}", ("soldiers", *ARENAS))(partial(_edits, kind=_kind))


@in_scenes("population, halved and restored", TEAMS)
def _(exercise, team):
    training, edit = trained(exercise, team, 1), commands.Set("population", len(team.brains) // 2)
    return lambda: (training.send(edit), training.undo(), training.world.get_ready())


@in_scenes("converge", TEAMS)
def _(*scene):
    return partial(trained(*scene, 1).send, commands.Converge(0))


in_scenes("advice", TEAMS)(lambda *scene: partial(trained(*scene, 1).advise, "wall"))
in_scenes("imitation", TEAMS)(lambda *scene: partial(trained(*scene, 1).imitate, "turret"))
in_scenes("set a milestone", TEAMS)(lambda *scene: partial(trained(*scene).set_milestone, "Kept"))


@in_scenes("train with a milestone, 100 ticks", TEAMS)
def _(*scene):
    (training := trained(*scene)).set_milestone("Kept")
    return partial(training.advance, 100)


def _saving_and_loading(kind, axes, content_of, name, load, save=drillyard.save):
    def saving(*scene):
        return partial(save, content_of(*scene), Path(name))

    def loading(*scene):
        saving(*scene)()
        return partial(load, Path(name))

    in_scenes(f"save a {kind}", axes)(saving)
    in_scenes(f"load a {kind}", axes)(loading)


_saving_and_loading("team", TEAMS, lambda _, team: team, "a.team", drillyard.load_team)
_saving_and_loading("scenario", ARENAS, lambda arena, _: arena, "a.toml", drillyard.load_scenario)
_saving_and_loading("run", EVERY_WAY, partial(trained, ticks=30), "a.run", drillyard.Training.load)
_saving_and_loading("replay", ("soldiers",), recorded, "a.replay", load_replay, save_replay)


@counted("import from OpenNERO", 500, "soldiers")
def _(soldiers, seed):
    Path("old.txt").write_text(inputs.opennero_text(seed, soldiers))
    return partial(drillyard.load_team, "old.txt")


@counted("record and save a course", 100, "edits")
def _(*count_and_seed):
    training = edited_run(*count_and_seed)
    return lambda: save_course(record_course(training), Path("a.toml"))


def _course(use):
    def prepare(*count_and_seed):
        save_course(record_course(edited_run(*count_and_seed)), Path("a.toml"))
        return partial(use, Path("a.toml"))

    return prepare


counted("load a course", 100, "edits")(_course(load_course))
counted("play a course", 100, "edits")(_course(drillyard.Training.from_course))


def _rewinding(training):
    tick = training.tick - 1
    return lambda: (training.rewind(tick), training.advance(tick - training.tick))


in_scenes("rewind to tick 29", EVERY_WAY)(lambda *scene: _rewinding(trained(*scene, 30)))
counted("rewind", 100, "edits")(lambda *count_and_seed: _rewinding(edited_run(*count_and_seed)))


@in_scenes("exam, lives of 30 ticks", EVERY_WAY)
def _(exercise, team):
    return partial(drillyard.examine, team, replace(exercise, lifetime=30))


@counted("exam on unseen layouts", 4, "layouts")
def _(layouts, seed):
    return partial(drillyard.examine, inputs.random_team(seed), "wall", unseen=layouts)


@counted("report card", 10, "soldiers")
def _(soldiers, seed):
    team = inputs.random_team(seed, soldiers)

    def sit():
        for job in card_papers(team, None).values():
            job.function(*(blob.data for blob in job.blobs), *job.arguments)

    return sit


for _ticks in (1, 30):
    in_scenes(f"battle, up to tick {_ticks}", (*TEAMS, "walls"))(
        lambda *scene, ticks=_ticks: lambda: battle_in(*scene).advance(ticks)
    )
in_scenes("record a battle, 30 ticks", ("soldiers",))(lambda *scene: partial(recorded, *scene))


def _with_replay(work, *scene):
    return partial(work, recorded(*scene))


def _seek(replay):
    for tick in np.random.default_rng(0).uniform(0, replay.ticks, 100).tolist():
        replay.frame(tick)


def _export(replay):
    render_gif(replay, Clip(0, replay.ticks, 1.5, (400, 400)), lambda share: None)


in_scenes("battle report", ("soldiers",))(partial(_with_replay, report_on))
in_scenes("replay, 100 seeks", ("soldiers",))(partial(_with_replay, _seek))
in_scenes("GIF of a replay, 11 pictures", ("soldiers", "walls"))(partial(_with_replay, _export))


@in_scenes("GIF time-lapse, 11 pictures", ("soldiers", *ARENAS))
def _(*scene):
    training = trained(*scene, 60)
    (film := TimeLapse(training, training.advance, 10)).advance(10)
    return film.gif


@counted("tournament report", 9_900, "games, of 100 to 315 teams")
def _(games, seed):
    teams = round(games**0.5 + 0.5)
    entrants = tuple(Entrant(f"Team {n}", f"{n}.team", f"{n:032x}") for n in range(teams))
    setting = {"rules": "standard", "scenario": drillyard.load_scenario("pillars"), "seeds": (0,)}
    games = inputs.made_up_games(seed, teams)
    results = Results(sources=(), skipped=(), entrants=entrants, games=games, **setting)
    write = ResultsFolder(Path()).write
    return lambda: write(replace(results, standings=standings_of(teams, games)))


@counted("PettingZoo, a reset and 100 steps", 50, "agents")
def _(agents, seed):
    env = drillyard.parallel_env(inputs.random_exercise(seed), agents=agents)

    def play():
        env.reset(seed=seed)
        for _ in range(100):
            env.step(dict.fromkeys(env.agents, (0.1, 1, 0)))

    return play


@counted("weapons, breed", 5, "weapons")
def _(count, seed):
    rng = np.random.default_rng(seed)
    return lambda: [founder(rng) for _ in range(count)]


@in_scenes("weapons, train armed for 100 ticks", ("soldiers",))
def _(exercise, team):
    return partial(trained(exercise, drillyard.arm(team, "mint-serpent"), 30).advance, 100)


@counted("weapons, firing range", 100, "ticks")
def _(ticks, seed):
    return partial(FiringRange(seed, stock=shipped_weapons()).advance, ticks)


@counted("weapons, open the collection", 50, "weapons")
def _(count, _):
    fill(Path("weapons"), count)
    return Collection(Path("weapons")).refresh


def _evolved(size, seed):
    population = rtneat.Population(10, 2, size, seed=seed)
    cases = np.random.default_rng(seed).uniform(-1, 1, (4, 10)).tolist()
    population.run(lambda net: sum(net(x)[0] for x in cases), budget=5 * size, progress=False)
    return population


counted("rtneat, 5 generations", 500, "members")(lambda *given: partial(_evolved, *given))


@counted("rtneat, save and load", 500, "members")
def _(*size_and_seed):
    population = _evolved(*size_and_seed)
    return lambda: (population.save("all.json"), rtneat.Population.load("all.json"))


@in_scenes("rtneat, build a network and call it 1,000 times", ("neurons",))
def _(_, team):
    senses = [0.5] * (len(team.senses) - 1)

    def call():
        network = rtneat.Network(team.brains[0].genome, len(senses), recurrent=True)
        for _ in range(1000):
            network(senses)

    return call
