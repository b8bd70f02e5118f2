"""What the survey does in the window. A tour is a visit to several features, on one input."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from drillyard_app.places import home_folder
from drillyard_sim.coaching.advice import shipped_advice
from drillyard_sim.commands import Remove
from drillyard_sim.files.examples import shipped_examples
from drillyard_sim.files.scenarios import save_scenario, shipped_scenario
from drillyard_sim.files.teams import encode_team, save_team
from drillyard_sim.files.weapons import save_weapon, shipped_weapons
from drillyard_sim.tournament.folder import ResultsFolder
from drillyard_sim.tournament.ratings import standings_of
from drillyard_sim.tournament.results import Entrant, Results
from drillyard_sim.training import SNAPSHOT_TICKS
from tests.benchmarks.armoury.collection import fill
from tests.benchmarks.survey import inputs

TOURS = []  # what is scaled, a function of a surveyor and a size, and its further arguments
_SHORT_LIFE = 30  # ticks, so that everyone is soon judged


def along(*axes):
    def register(tour):
        for axis in axes:
            small, large = (getattr(size, axis) for size in inputs.sizes(0))
            TOURS.append((f"{small:,} to {large:,} {axis}", tour, [axis]))
        return tour

    return register


def scaling(what):
    return lambda tour: TOURS.append((what, tour, []))


def scene_files(size, axis, **changes):
    exercise, team = inputs.scene(size, axis)
    save_scenario(replace(exercise, lifetime=_SHORT_LIFE, **changes), Path("scene.toml"))
    save_team(team, Path("scene.team"))
    return Path("scene.toml").absolute(), Path("scene.team").absolute()


def scroll_to_end(p, chooser):
    """Open a drop-down list, at its last entries."""
    p.click(chooser)
    p.scroll(p.place_of(next(name for name in p.controls if name.startswith(f"{chooser}: "))), -50)


def begin(p, size, axis):
    exercise, team = scene_files(size, axis)
    p.launch()
    p.pick_file("Load scenario", exercise)
    p.pick_file("Load team", team)
    p.run_on(_SHORT_LIFE + 2)


@along("soldiers", "walls", "enemies", "neurons")
def training(p, size, axis):
    exercise, team = scene_files(size, axis)
    p.launch()
    with p.timing("drop a scenario"):
        p.drop(exercise)
        p.run_on()
    with p.timing("load a team"):
        p.pick_file("Load team", team)
        p.run_on()
    with p.timing("watch 10 ticks"):
        p.run_on(10)
    with p.timing("slider"):
        p.click("Rewards")
        p.drag(p.place_of("Stand ground", 0.6), p.place_of("Stand ground", 0.9))
    with p.timing("autosave"):
        p.session.autosave.write(p.session.capture(), p.session.autosave.claim.path)
        p.idle_until(p.session.autosave.claim.path.exists)
    p.training.world.arena.tick = SNAPSHOT_TICKS - 40  # to get there would take too long
    with p.timing("top speed, across a snapshot"):
        p.click("Speed", 1)
        p.wait_until(lambda: p.training.tick > SNAPSHOT_TICKS + 40)
        p.click("Pause")
    with p.timing("rewind, to 20 ticks after a snapshot"):
        p.session.go_to(SNAPSHOT_TICKS + 20)
        p.wait_for_timeline()
    with p.timing("export the run"):
        p.click("History")
        p.pick_file("Export", Path("shared").absolute())
    with p.timing("quit"):
        p.quit()
    with p.timing("resume at launch"):
        p.launch(seed=None)
        p.wait_for_timeline()
    with p.timing("drop a run"):
        p.drop(Path("shared.run").absolute())
        p.wait_for_timeline()
    with p.timing("switch exercise"):
        p.choose("Exercise", "Turret")
        p.run_on()


@along("soldiers", "walls", "enemies")
def editing(p, size, axis):
    begin(p, size, axis)
    p.session.send(Remove(p.session.scenario.walls[0].id))  # to make room under the limit
    with p.timing("draw a wall"):
        p.click("Wall")
        p.drag(p.on_map(10, 10), p.on_map(300, 10))
    with p.timing("drag a wall"):
        p.click("Select")
        p.drag(p.on_map(100, 10), p.on_map(100, 20))
    with p.timing("select all, and nudge it"):
        p.chord("A")
        p.press("RIGHT")
        p.run_on()
    with p.timing("undo"):
        p.click("Undo")
        p.run_on()
    with p.timing("select by a box"):
        p.press("ESCAPE")
        p.drag(p.on_map(-5, -5), p.on_map(*p.session.scenario.size))
    with p.timing("save the scenario"):
        p.pick_file("Save scenario", "Edited")
    with p.timing("open the example studio"):
        p.click("Coach")
        p.click("Record example")
        p.wait(5)


@along("soldiers", "neurons")
def coaching(p, size, axis):
    begin(p, size, axis)
    with p.timing("brain view"):
        p.press("C")
        p.click("Enlarge")
    p.click("Close")
    with p.timing("the other tabs"):
        for tab in ("Species", "Brains", "Fame", "Progress"):
            p.click(f"{tab} tab")
    with p.timing("export the charts"):
        p.pick_file("Export PNG", "charts")
    with p.timing("milestone"):
        p.click("Coach")
        p.click("Set milestone")
    with p.timing("one replacement"):
        p.press("N")
        p.wait_until(lambda: p.game.train.right.lesson.replacement)
    p.click("Close")
    for feature, button, file in (
        ("advice", "Give advice", shipped_advice()["wall"]),
        ("imitation", "Imitate", shipped_examples()["turret"]),
    ):
        with p.timing(feature):
            p.drop(file)
            p.click(button)
    with p.timing("save the team"):
        p.pick_file("Save team", "Coached")
    p.click("Exams tab")
    for feature, button in (("exam", "Sit the exam"), ("report card", "Run the drills")):
        with p.timing(f"{feature}, its first second"):
            p.click(button)
            p.idle(1)
        p.game.train.right.exams.close()
        p.wait(2)
    with p.timing("new team"):
        p.click("New team")
        p.click("Recruit")
        p.run_on()
    p.click("Settings")
    p.scroll(p.place_of("Description"), -3)
    with p.timing("population, less one"):
        wanted = p.training.population - 1
        p.pick_file("Population", wanted)
        p.run_on()
    assert p.training.population == wanted


@scaling("100 to 1,000 edits")
def courses(p, size):
    p.launch()
    for edit in inputs.random_edits(size.seed, p.session.scenario, 100 * size.times):
        p.training.send(edit)
        p.training.advance(2)
    p.click("Coach")
    with p.timing("save a course"):
        p.pick_file("Save as course", "Mine")
    with p.timing("drop a course, and play it at top speed"):
        p.drop(home_folder() / "courses" / "Mine.toml")
        p.click("Play in a new run")
        p.click("Speed", 1)
        p.wait_until(lambda: p.session.stage.player.is_over)


@along("soldiers")
def team_files(p, size, axis):
    _, team = scene_files(size, axis)
    Path("old.txt").write_text(inputs.opennero_text(size.seed, size.soldiers))
    p.launch()
    for feature, path in (("an OpenNERO team", Path("old.txt").absolute()), ("a team", team)):
        with p.timing(f"drop {feature}"):
            p.drop(path)
            p.idle_until(lambda: "Duplicate" in p.controls)
    with p.timing("build an army, and save it"):
        p.click("Roster")
        p.choose("Add a squad", "scene")
        p.pick_file("Save army", "Army")
    p.click("Campaign")
    with p.timing("campaign, start a ladder battle"):
        scroll_to_end(p, "Your team")
        p.click("Your team: scene")
        p.click("Fight")
        p.run_on()
    bout = p.game.campaign.rivals.bout
    bout.recorder.battle.time_limit = 300
    with p.timing("campaign, 300 ticks of it and the debrief"):
        p.click("Speed", 1)
        p.wait_until(lambda: bout.report)
    p.click("Back to the campaign")
    with p.timing("campaign, start a mission"):
        p.click("Mission 1")
    p.click("Tournament")
    p.click("Sparring")
    with p.timing("sparring, start and cancel"):
        p.choose("Start from", "From: scene")
        p.pick_file("Add team", team)
        p.click("Start sparring")
        p.click("Cancel sparring")
        p.idle_until(lambda: not p.game.tournament.sparring.run)


@along("soldiers", "walls")
def battles(p, size, axis):
    army = size.soldiers // 2 if axis == "soldiers" else 50
    field, team = scene_files(size, axis, army=army, enemies=())
    p.launch()
    p.click("Battle")
    with p.timing("line up a battle"):
        for place, path in (("Blue", team), ("Map", field)):
            scroll_to_end(p, place)
            p.pick_file(f"{place}: Open a file…", path)
    battle = p.game.battle.match.battle
    battle.time_limit = 60
    with p.timing("fight it for 60 ticks, and see the report"):
        p.click("Fight")
        p.click("Speed", 1)
        p.wait_until(lambda: "Save replay" in p.controls)
    with p.timing("save the replay"):
        p.pick_file("Save replay", Path("kept").absolute())
    with p.timing("drop a replay"):
        p.drop(Path("kept.replay").absolute())
    with p.timing("replay, 3 seeks"):
        for along_it in np.random.default_rng(size.seed).random(3):
            p.click("Timeline", along_it)
    with p.timing("GIF export"):
        p.click("Export a GIF")
        p.pick_file("Whole battle", "battle")


@scaling("500 to 5,000 files")
def library(p, size):
    (folder := home_folder() / "teams").mkdir(parents=True)
    data = encode_team(inputs.random_team(size.seed, 2))
    for number in range(500 * size.times):
        (folder / f"Team {number}.team").write_bytes(data)
    p.launch()
    with p.timing("team library"):
        p.click("Teams")
        p.idle_until(lambda: not p.game.teams.library.shelf.is_reading)
    with p.timing("duplicate a team"):
        p.click("Duplicate")
    with p.timing("a list of teams to choose from"):
        p.click("Battle")
        p.click("Blue")
        p.press("ESCAPE")
    with p.timing("tournament line-up"):
        p.click("Tournament")
        p.click("Add library")
        p.wait(10)


@scaling("9,900 to 98,910 games")
def tournament(p, size):
    teams = round((9900 * size.times) ** 0.5 + 0.5)
    games = inputs.made_up_games(size.seed, teams)
    (folder := home_folder() / "tournaments" / "Large").mkdir(parents=True)
    results = Results(
        sources=(),
        skipped=(),
        entrants=tuple(Entrant(f"Team {n}", f"{n}.team", f"{n:032x}") for n in range(teams)),
        games=games,
        rules="standard",
        scenario=shipped_scenario("pillars"),
        seeds=(0,),
        standings=standings_of(teams, games),
    )
    ResultsFolder(folder).write(results)
    p.launch()
    p.click("Tournament")
    with p.timing("tournament report"):
        p.choose("Earlier", "Large")
        for tab in ("Head to head", "Games"):
            p.click(tab)


@scaling("100 to 999 weapons")
def armoury(p, size):
    home_folder().mkdir()
    fill(home_folder() / "weapons", min(100 * size.times, 999))
    gift = shipped_weapons()[0]
    weights = [0.9 * weight for weight in gift.genome.weights]
    save_weapon(replace(gift, genome=replace(gift.genome, weights=weights)), Path("gift.weapon"))
    p.launch()
    with p.timing("firing range, 60 ticks"):
        p.click("Armoury")
        p.click("Start")
        p.drag(p.on_map(300, 300))
        p.run_on(60)
    with p.timing("collection"):
        p.click("Collection")
    with p.timing("drop a weapon"):
        p.drop(Path("gift.weapon").absolute())
