"""The walks through the window that `screenshots.py` photographs."""

from unittest.mock import patch

from msgspec.structs import replace

from drillyard_app.window import busy
from drillyard_app.window.loading import Compilation, LoadingScreen
from drillyard_sim import warmup
from drillyard_sim.files.folders import find
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.files.weapons import load_weapon
from tests.app.window.player import LEFT, endless
from tests.app.window.test_tournaments import wait_for

LONG = "Les Éclaireurs de Saint-Étienne-du-Rouvray"


def stock_library(home):
    scythe = load_weapon(find("crimson-scythe", "weapon"))
    for name, source in {LONG: "marksmen", "Åsa": "rushers", "Night shift": "rookies"}.items():
        team = replace(load_team(find(source, "team")), name=name, author=name)
        save_team(replace(team, weapon=scythe), home / "teams" / f"{name}.team")


def open_each(player, *buttons):
    """Photograph the dialog or list of each."""
    for button in buttons:
        player.click(button)
        player.shoot(button.lower().replace(" ", "-"))
        player.press("ESCAPE")


def show_each(player, prefix, *tabs):
    for tab in tabs:
        player.click(tab)
        player.shoot(f"{prefix}-{tab.lower().replace(' ', '-')}")


def train_on(player, exercise, ticks):
    player.choose("Exercise", exercise)
    player.training.advance(ticks)
    player.click("Speed", along=0.6)
    player.wait(20)  # for trails
    player.click("Pause")


def start(player, home):
    loading = LoadingScreen()
    loading._compilation = Compilation.__new__(Compilation)
    vars(loading._compilation).update(steps_begun=[], notice=warmup.prepare())
    with patch.multiple(player.game, draw=loading.draw, paint_arena=lambda: None):
        player.shoot("loading")
    player.game.welcome.offer_if_first_launch(player.game.services.library)
    player.shoot("welcome")
    show_each(player, "empty", "Soldier tab", "Species tab", "Brains tab", "Exams tab", "Fame tab")
    open_each(player, "History", "Help", "New team", "Load team", "Save team", "Exercise")

    def flip():
        if "Cancel" in player.window.veil.gui.widgets.controls:
            player.save("busy")
            cancel()

    with player.cancelling(), player.rasterizing():
        cancel, player.window.flip = player.window.flip, flip
        player.game.services.dialogs.attempt(
            "", lambda: busy.cancellable(f"Opening {LONG}", endless)
        )
    player.drop(home / "missing.team")
    player.shoot("error")


def train(player, home):
    train_on(player, "Round the wall", 9000)
    player.pick_file("Save team", LONG)
    player.shoot("train")
    for left, right in {"Rewards": "Species", "Coach": "Brains", "Settings": "Fame"}.items():
        player.click(left)
        show_each(player, left.lower(), f"{right} tab")
    player.scroll(player.place_of("Description"), 0)
    player.scroll((20, 400), -30)
    player.click("Evolution settings")
    player.scroll((20, 400), -5)
    player.press("C")
    player.shoot("soldier")
    show_each(player, "soldier", "Enlarge")
    player.press("N")
    player.wait_until(lambda: player.sees("CHILD"))
    player.shoot("replacement")
    player.click("Close")
    for button in ("Exams tab", "Sit the exam", "Run the drills"):
        player.click(button)
    exams = player.game.train.right.exams
    wait_for(player, lambda: not (exams.exam.is_running or exams.card.sitting.is_running))
    player.click("Coach")
    player.click("Set milestone")
    player.shoot("exams")
    player.click("Write advice")
    player.type("if wall_ahead > 0.5 the turn left")
    player.shoot("advice")
    player.press("ESCAPE")
    player.drop(find("basic-training", "course"))
    player.shoot("course")
    player.click("Train this team")
    player.shoot("course-playing")
    player.click("Record example")
    player.shoot("example")


def editor(player, home):
    player.click("Pause")
    player.choose("Exercise", "Sandbox")
    player.click("Wall")
    player.drag(player.on_map(200, 400), player.on_map(600, 400))
    player.shoot("tool-wall")
    for index, tool in enumerate(("Dummy", "Flag", "Spawn", "Chaser", "Aimer", "Patrol", "Turret")):
        place = player.on_map(100 + 90 * index, 600)
        for button in (tool, "Select"):
            player.click(button)
            player.drag(place)
        player.shoot(f"tool-{tool.lower()}")
    player.choose("Turret weapon", "Crimson Scythe")
    player.shoot("armed-turret")
    open_each(player, "Turret weapon", "Team weapon")
    show_each(player, "tool", "Squad")
    player.click("Select")
    player.drag(player.on_map(20, 780), player.on_map(780, 300))
    player.shoot("several")
    player.choose("Exercise", "Fight from a distance")
    player.click("Wall")
    player.drag(player.on_map(200, 400), player.on_map(600, 400))
    player.shoot("edited")
    player.choose("Exercise", "Dodge")
    player.shoot("five-charts")
    player.choose("Exercise", "Shoot")
    player.click("Rewards")
    player.click("Red team learns too")
    player.training.advance(1500)
    player.shoot("red-team")
    player.click("New team")
    player.click("Recruit")
    player.click("History")
    player.shoot("history-of-runs")


def teams(player, home):
    player.click("Teams")
    player.wait_for_library()
    player.shoot("teams-empty")
    stock_library(home)
    player.game.teams.library.reveal(home / "teams" / f"{LONG}.team")
    player.wait_for_library()
    player.shoot("teams")
    open_each(player, "Rename or edit")
    player.click("Roster")
    player.choose("Add a squad", "Rushers (shipped)")
    player.shoot("roster")


def fight_on_the_range(player):
    player.click("Start")
    field = player.game.armoury.range.outfit.field
    for slot in range(3):
        field.rack.fired(slot, slot + 2)
    player.press("_2")
    player.wait_until(lambda: field.enemies_left)
    field.advance(130)
    player._mouse("on_mouse_press", aim := player.on_map(150, 170), LEFT, 0)
    player.wait(30)
    player._mouse("on_mouse_release", aim, LEFT, 0)
    field.offers = [field.rack.drop().weapon for _ in range(3)][1:]
    return field


def breed_a_family(player, field):
    for slot in (0, 1, 2) * 4:
        field.offers = [field.rack.drop().weapon]
        player.game.armoury.range.outfit.take(slot)
        field.rack.fired(slot, 2)
    own = player.game.services.armoury.weapons
    player.game.armoury.reveal(max(own, key=lambda each: (len(each.parents), each.generation)))
    player.wait(12)


def armoury(player, home):
    show_each(player, "empty", "Armoury", "Collection")
    player.click("Weapon: Mint Serpent")
    player.shoot("shipped-weapon")
    player.click("Firing range")
    field = fight_on_the_range(player)
    player.shoot("range")
    breed_a_family(player, field)
    player.shoot("collection")
    open_each(player, "Open a file", "Delete")


def battle(player, home):
    stock_library(home)
    player.click("Battle")
    player.choose("Blue", LONG)
    player.choose("Red", "Åsa")
    player.shoot("line-up")
    player.click("Custom weapons")
    player.click("Fight")
    player.game.battle.stage.advance(200)
    player.shoot("fight")
    player.game.battle.stage.advance(3600)
    player.shoot("report")
    player.click("Watch replay")
    player.click("Timeline", along=0.4)
    show_each(player, "replay", "Best of blue")
    open_each(player, "Export a GIF")


def tournament(player, home):
    stock_library(home)
    (home / "teams" / "torn.team").write_text("{")
    show_each(player, "empty", "Tournament", "Sparring")
    player.click("Round robin")
    player.pick_file("Add folder", home / "teams")
    player.choose("Tournament army", "5 soldiers a side")
    player.click("Start tournament")
    player.shoot("tournament-progress")
    wait_for(player, lambda: not player.game.tournament.round_robin.run)
    show_each(player, "results", "Standings", "Head to head", "Games", "Notes")
    player.click("Sparring")
    player.pick_file("Add team", home / "teams" / f"{LONG}.team")
    player.choose("Sparring army", "5 soldiers a side")
    player.click("Start sparring")
    screen = player.game.tournament
    wait_for(player, lambda: screen.stage and screen.stage.tick)
    player.shoot("sparring")
    player.click("Cancel sparring")
    wait_for(player, lambda: not screen.sparring.run)
    player.shoot("sparring-stopped")


def campaign(player, home):
    stock_library(home)
    show_each(player, "empty", "Campaign")
    open_each(player, "Your team")
    player.click("Fight")
    player.game.campaign.rivals.bout.recorder.advance(3600)
    player.shoot("debrief")
    missions = player.game.missions
    for index in (0, 5, 7):
        missions.start(missions.all[index])
        player.shoot(f"mission-{index + 1}")
    missions.start(missions.all[0])
    missions.take_exam()
    missions.exam.wait()
    player.shoot("mission-exam")


def manual(player, home):
    player.game.services.announce = lambda _: None
    train_on(player, "Round the wall", 9000)
    player.click("Rewards")
    player.press("C")
    player.shoot("training.png")
    player.click("Campaign")
    player.shoot("campaign.png", colours=128)
    player.click("Armoury")
    field = fight_on_the_range(player)
    player.shoot("firing-range.png")
    breed_a_family(player, field)
    player.shoot("armoury.webp")


TOURS = {
    tour.__name__: tour
    for tour in (start, train, editor, teams, armoury, battle, tournament, campaign, manual)
}
