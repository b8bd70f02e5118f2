"""Runs `drillyard` unchanged, and answers each line on stdin with what the window shows.

It only looks: all input reaches the game through the X server.
"""

import json
import math
import select
import sys

import numpy as np
import pyglet

from drillyard_app.cli import main


def describe(window):
    train, ui = window.game.train, window.gui.widgets
    session, camera = train.session, train.stage.camera
    scenario, frame = session.scenario, train.stage.frame()
    left, top = window.get_location()

    def on_screen(x, y):
        return left + x, top + y

    def clearance(at):
        """From all that the editor would select in a soldier's place."""
        middles = [np.mean([wall.start, wall.end], axis=0) for wall in scenario.walls]
        points = [point for _, point in scenario.points()] + middles
        return min(math.dist(at, point) for point in points)

    soldiers = np.column_stack([frame.x, frame.y])[frame.side == 0].tolist()
    return {
        "is_settled": not (window.gui._input.has_news or session.is_winding),
        "controls": {name: (*on_screen(*box[:2]), *box[2:]) for name, box in ui.controls.items()},
        "texts": ui.texts,
        "origin": on_screen(*camera.to_window((0, 0))),
        "scale": camera.scale,
        "free_soldier": max(soldiers, key=clearance),
        "inspected": train.right.selection.slot,
        "paused": train.stage.pacer.paused,
        "tick": session.training.tick,
        "end": session.training.timeline.end,
        "commands": [
            (type(entry.command).__name__, entry.tick) for entry in session.training.timeline.log
        ],
        "success": session.training.success_rate or 0,
        "hash": session.training.state_hash(),
        "enemies": [(enemy.kind, enemy.at) for enemy in scenario.enemies],
        "walls": len(scenario.walls),
        "approach": scenario.fitness.approach_enemy,
        "exercise": session.exercise_label,
    }


def answer(_):
    for window in pyglet.app.windows:
        if window.game and select.select([sys.stdin], [], [], 0)[0] and sys.stdin.readline():
            print(json.dumps(describe(window)), flush=True)


if __name__ == "__main__":
    pyglet.clock.schedule_interval(answer, 0.02)
    main()
