"""The rivals' styles, with their picture, or how often a course makes a team that beats the boss.

python -m tests.benchmarks.rivals styles|course
"""

import sys

import numpy as np
from PIL import Image

from drillyard_app.cli.arguments import team_named
from drillyard_app.pictures.animation import BRIGHT, Canvas, rgb
from drillyard_app.window.arena import palette
from drillyard_sim.battle import Battle
from drillyard_sim.campaign.files import load_ladder
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.folders import assets_folder, shipped
from drillyard_sim.files.scenarios import shipped_scenario

LADDER = load_ladder(assets_folder() / "ladder.toml")
FIELD = shipped_scenario(LADDER.map)
RIVALS = [team_named(rival.team) for rival in LADDER.rivals]


def opening(team, seed):
    """The first 20 s against the sentries, as (look, soldier) arrays of places, life and hits."""
    battle, frames = Battle(team, team_named("sentries"), FIELD, seed), []
    for _ in range(100):
        frames.append(battle.world.frame())
        battle.advance(6)
    places = np.array([frame.x + 1j * frame.y for frame in frames])
    alive, hits = (np.array([getattr(each, key) for each in frames]) for key in ("alive", "hits"))
    return frames[-1], places, alive, hits


def traits(places, alive, hits):
    ours, theirs = np.hsplit(np.where(alive, places, np.nan), 2)
    nearest = np.fmin.reduce(abs(ours[:, :, None] - theirs[:, None]), axis=2)
    hitting = np.diff(hits[:, : FIELD.army], axis=0) > 0
    early = ours[30]  # after 6 s
    return (
        np.nanmedian(nearest[:-1][hitting]),
        np.nanmean(early.imag) - FIELD.spawn_point[1],
        abs(np.nanmean(early.real) - FIELD.spawn_point[0]),
        np.nanmean(abs(early - np.nanmean(early))),
    )


def trails(team):
    last, places, _, _ = opening(team, 0)
    canvas, steps = Canvas(FIELD), np.stack([places[:-1], places[1:]], axis=-1)
    for side, strength in ((1, 0.25), (0, 0.55)):
        ends = steps[:, last.side == side]
        canvas.lines(np.stack([ends.real, ends.imag], axis=-1), rgb(palette.SIDES[side], strength))
    canvas.soldiers(last)
    canvas.write(team.name, 0, 24, 20, BRIGHT, "mm")
    return canvas.picture()


def styles():
    print("Team, range of hits, advance, swing, spread")
    sheet = Image.new("RGB", (3 * 480, 2 * 524))
    for number, team in enumerate(RIVALS, -1):
        means = np.mean([traits(*opening(team, seed)[1:]) for seed in range(5)], axis=0)
        print(team.name, *means.round().astype(int), sep=" | ")
        if number >= 0:
            sheet.paste(trails(team), (number % 3 * 480, number // 3 * 524))
    sheet.quantize(64).save("docs/images/rivals.png", optimize=True)


def course():
    plan, games, wins = load_course(shipped("course")["beat-the-warlords"]), 6, []
    for seed in range(8001, 8021):
        player = CoursePlayer.start(plan, seed=seed)
        player.advance(plan.most_ticks)
        pair = player.training.team(), RIVALS[-1]
        winners = [
            Battle(*pair[:: -1 if game % 2 else 1], FIELD, seed * games + game).finish().winner
            for game in range(games)
        ]
        wins.append(winners[::2].count("blue") + winners[1::2].count("red"))
        print(f"Seed {seed}: {wins[-1]} of {games}", flush=True)
    shares = np.random.default_rng(0).choice(wins, (10_000, len(wins))).mean(axis=1) / games
    low, high = np.percentile(shares, [2.5, 97.5])
    print(f"It won {sum(wins)} of {games * len(wins)} games ({low:.0%} to {high:.0%}).")


if __name__ == "__main__":
    {"styles": styles, "course": course}[sys.argv[1]]()
