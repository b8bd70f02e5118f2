"""A long training under random commands: memory must stay flat, and speed within 2x of its start.

python tests/benchmarks/soak.py [--ticks N] [--seed N]
"""

import argparse
import contextlib
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from drillyard_sim import commands
from drillyard_sim.errors import UserError
from drillyard_sim.files.examples import load_example
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.runs import capture, load_run, save_run
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.weapons import load_weapon
from drillyard_sim.scenario import Enemy, Fitness, Wall
from drillyard_sim.training import Training

ROWS = 10
MEAN_GAP = 1000  # ticks between two things that the player does
WALLS, ENEMIES = 6, 3  # the scenery hovers round these numbers
EXERCISES = "seek", "wall", "shoot", "turret", "flag", "chaser", "dodge", "maze", "formation"


class Player:
    """Each public method is one thing to do, and `ODDS` says how often."""

    ODDS = {  # noqa: RUF012
        "wall": 200, "enemy": 150, "drag": 50, "flag": 60, "spawn": 30, "slider": 200, "undo": 80,
        "redo": 40, "exercise": 30, "smite": 80, "converge": 10, "revive": 10, "drive": 15,
        "milestone": 15, "weapon": 15, "advice": 4, "example": 1, "rewind": 5, "save": 5,
    }  # fmt: skip

    def __init__(self, training, seed, path):
        self.training, self.dice, self.path = training, random.Random(seed), path
        self.done = Counter()
        self.exercises = [shipped_scenario(name) for name in EXERCISES]
        self.weapons = [None, *map(load_weapon, shipped("weapon").values())]
        self.examples = [*map(load_example, shipped("example").values())]
        self.texts = [path.read_text() for path in shipped("advice").values()]

    def act(self):
        (name,) = self.dice.choices([*self.ODDS], [*self.ODDS.values()])
        with contextlib.suppress(UserError):  # such as a milestone before any life has ended
            getattr(self, name)()
            self.done[name] += 1

    def wall(self):
        scenario = self.training.scenario
        if not self._thin_out(scenario.walls, WALLS):
            self._put_wall(scenario.next_id())

    def drag(self):
        for wall in self.training.scenario.walls[:1]:
            for step in range(5):
                self._put_wall(wall.id, continuing=step > 0)

    def enemy(self):
        scenario = self.training.scenario
        if not self._thin_out(scenario.enemies, ENEMIES):
            kind = self.dice.choice(["dummy", "patrol", "chaser", "turret", "aiming-turret"])
            route = (self._place(),) if kind == "patrol" else ()
            enemy = Enemy(kind=kind, at=self._place(), waypoints=route, id=scenario.next_id())
            self.training.send(commands.PutEnemy(enemy))

    def flag(self):
        self.training.send(commands.Set("flag", self._place()))

    def spawn(self):
        self.training.send(commands.Set("spawn", self._place()))

    def slider(self):
        key = f"fitness.{self.dice.choice(Fitness.__struct_fields__)}"
        self.training.send(commands.Set(key, self.dice.choice([0, self.dice.uniform(-1, 1)])))

    def undo(self):
        self.training.undo()

    def redo(self):
        self.training.undo()
        self.training.redo()

    def exercise(self):
        self.training.send(commands.LoadScenario(self.dice.choice(self.exercises)))

    def smite(self):
        self.training.send(commands.Smite(self._soldier()))

    def converge(self):
        self.training.send(commands.Converge(self._soldier()))

    def revive(self):
        if hall := self.training.chronicle.champions:
            self.training.send(commands.Revive(self.dice.choice(hall).brain))

    def drive(self):
        for enemy in self.training.scenario.enemies[:1]:
            self.training.send(commands.Drive(enemy.id, self._place(), 1.0, fire=True))
            self.training.advance(60)
            self.training.send(commands.Release(enemy.id))

    def milestone(self):
        name = self.dice.choice("ABC")
        is_kept = any(each.name == name for each in self.training.milestones)
        self.training.send((commands.DropMilestone if is_kept else commands.SetMilestone)(name))

    def weapon(self):
        self.training.send(commands.Arm(self.dice.choice(self.weapons)))

    def advice(self):
        self.training.send(commands.Advise(self.dice.choice(self.texts)))

    def example(self):
        self.training.send(commands.Imitate(self.dice.choice(self.examples)))

    def rewind(self):
        tick = max(0, self.training.tick - self.dice.randrange(9000))
        self.training.rewind(tick)
        self.training.advance(tick - self.training.tick)

    def save(self):
        save_run(capture(self.training, "Soak"), self.path)

    def _thin_out(self, items, usual):
        if is_due := self.dice.random() < len(items) / (2 * usual):
            self.training.send(commands.Remove(self.dice.choice(items).id))
        return is_due

    def _put_wall(self, id, continuing=False):
        start, far = self._place(), self._place()
        end = tuple((2 * here + there) / 3 for here, there in zip(start, far, strict=True))
        self.training.send(commands.PutWall(Wall(start=start, end=end, id=id)), continuing)

    def _place(self):
        return tuple(self.dice.uniform(0.05, 0.95) * side for side in self.training.scenario.size)

    def _soldier(self):
        return self.training.brain(self.dice.randrange(self.training.population)).birth


def soak(ticks, seed, path):
    """Prints a row for each tenth, and returns the memory and the time per tick of each."""
    training = Training(shipped_scenario("seek"), seed=seed)
    player, rows = Player(training, seed, path), []
    print("| Ticks | Memory, MB | CPU per tick, us | Mean genes | Log entries | Saved run, MB |")
    print("|---|---|---|---|---|---|")
    for row in range(1, ROWS + 1):
        spent = ticked = 0
        while training.tick < ticks * row // ROWS:
            gap, start = 1 + round(player.dice.expovariate(1 / MEAN_GAP)), time.process_time()
            training.advance(gap)
            spent, ticked = spent + time.process_time() - start, ticked + gap
            player.act()
        player.save()
        memory, cost = psutil.Process().memory_info().rss / 2**20, 1e6 * spent / ticked
        rows.append((memory, cost))
        print(
            f"| {ticks * row // ROWS:,} | {memory:.0f} | {cost:.1f} "
            f"| {training.network_size()[1]:.0f} | {len(training.timeline.log):,} "
            f"| {path.stat().st_size / 2**20:.1f} |",
            flush=True,
        )
    print(", ".join(f"{name} {count}" for name, count in player.done.most_common()))
    resumed, tick = load_run(path).resume(seed)
    resumed.advance(tick - resumed.tick)
    assert resumed.state_hash() == training.state_hash(), "the saved run resumes differently"
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = soak(options.ticks, options.seed, Path(folder) / "soak.run")
    memory, cost = (max(column) / column[0] for column in zip(*rows, strict=True))
    print(f"At worst, {memory:.2f} times the first row's memory and {cost:.2f} times its time.")
    sys.exit(memory > 1.25 or cost > 2)


if __name__ == "__main__":
    main()
