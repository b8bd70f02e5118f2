"""The tick as one would plainly write it: neat-python networks and per-body pymunk calls.

It has the same senses, movement and shots as the standard rules, but no evolution. It is the
yardstick for speed, and the tests also check the compiled senses against it. Don't tune it.
"""

import math
import random

import neat
import pymunk
from pymunk import Vec2d

from drillyard_sim.engine import constants as game

WALLS_ONLY = pymunk.ShapeFilter(mask=0b01)
SECTORS = ("ahead", "left", "right", "behind_left", "behind_right")


def neat_network(genome, inputs, outputs):
    links = {node: [] for node in range(inputs, inputs + len(genome.functions))}
    genes = zip(genome.sources, genome.targets, genome.weights, genome.enabled, strict=True)
    for source, target, weight, enabled in genes:
        if enabled:
            links[target].append((source, weight))
    tanh = neat.activations.tanh_activation
    neurons = [(node, tanh, sum, 0.0, 1.0, incoming) for node, incoming in links.items()]
    return neat.nn.RecurrentNetwork(
        list(range(inputs)), list(range(inputs, inputs + outputs)), neurons
    )


def closeness(distance, reach):
    return max(0.0, 1 - distance / reach)


class Soldier:
    def __init__(self, space, network):
        self.network = network
        self.body = pymunk.Body(1, math.inf)
        circle = pymunk.Circle(self.body, game.RADIUS)
        circle.filter = pymunk.ShapeFilter(categories=0b10, mask=0b01)
        space.add(self.body, circle)
        self.age = self.reload = self.hits = self.damage = 0
        self.distance_sum, self.closest = 0.0, math.inf


class PlainWorld:
    """Enemies stand still. Each is a position and an aim, which is zero if it is unarmed."""

    def __init__(self, scenario, team, seed=0):
        self.scenario, self.random = scenario, random.Random(seed)
        self.space = pymunk.Space()
        self.space.iterations = 2
        self.space.damping = 0.5**game.TICKS_PER_SECOND
        width, height = scenario.size
        corners = [(0, 0), (width, 0), (width, height), (0, height)]
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        for start, end in [*edges, *((wall.start, wall.end) for wall in scenario.walls)]:
            segment = pymunk.Segment(self.space.static_body, start, end, game.WALL_HALF_WIDTH)
            segment.filter = pymunk.ShapeFilter(categories=0b01)
            self.space.add(segment)
        self.enemies = [
            (Vec2d(*enemy.at), Vec2d(enemy.kind == "turret", 0).rotated_degrees(enemy.heading))
            for enemy in scenario.enemies
        ]
        shape = len(team.senses), len(team.actions)
        self.soldiers = [Soldier(self.space, neat_network(b.genome, *shape)) for b in team.brains]
        self.shots = []
        for soldier in self.soldiers:
            self.respawn(soldier)
            soldier.age = self.random.randrange(scenario.lifetime)

    def close(self):
        self.space.remove(*self.space.shapes, *self.space.bodies)

    def respawn(self, soldier):
        offset = Vec2d(self.scenario.spawn_radius * math.sqrt(self.random.random()), 0)
        x, y = offset.rotated(self.random.uniform(0, math.tau)) + self.scenario.spawn_point
        width, height = self.scenario.size
        soldier.body.position = min(max(x, 8), width - 8), min(max(y, 8), height - 8)
        soldier.body.velocity = 0, 0
        soldier.body.angle = self.random.uniform(0, math.tau)
        soldier.network.reset()
        soldier.age = soldier.hits = 0
        soldier.distance_sum, soldier.closest = 0.0, math.inf

    def wall_distance(self, x, y, angle, reach):
        end = x + reach * math.cos(angle), y + reach * math.sin(angle)
        hit = self.space.segment_query_first((x, y), end, 0, WALLS_ONLY)
        return reach * hit.alpha if hit else reach

    def sense(self, soldier, centre):
        (x, y), angle = soldier.body.position, soldier.body.angle
        cos, sin = math.cos(angle), math.sin(angle)

        def locate(point):
            dx, dy = point[0] - x, point[1] - y
            return dx * cos + dy * sin, dy * cos - dx * sin, math.hypot(dx, dy)

        rays = [
            closeness(self.wall_distance(x, y, angle + math.radians(bearing), 150), 150)
            for bearing in game.RAY_BEARINGS
        ]
        radar = dict.fromkeys(SECTORS, 0.0)
        nearest, target, enemy, threat = math.inf, math.inf, [0.0] * 3, [0.0] * 2
        for place, aim in self.enemies:
            ahead, left, distance = locate(place)
            bearing = math.degrees(math.atan2(left, ahead))
            side = "left" if left > 0 else "right"
            sector = "ahead" if abs(bearing) < 15 else side if ahead > 0 else f"behind_{side}"
            radar[sector] = max(radar[sector], closeness(distance, game.RADAR_RANGE))
            if ahead > 0 and abs(left) < game.RADIUS:
                target = min(target, distance)
            if distance < nearest:
                nearest = distance
                enemy = [left / distance, ahead / distance, closeness(distance, 300)]
                towards = (place - (x, y)) / distance
                threat = [max(0.0, -aim.dot(towards)), towards.cross(aim)]
        on_target = target < game.SHOT_RANGE and self.wall_distance(x, y, angle, target) == target
        flag = [0.0] * 3
        if self.scenario.flag:
            ahead, left, distance = locate(self.scenario.flag)
            flag = [left / distance, ahead / distance, closeness(distance, 300)]
        ahead, left, distance = locate(centre)
        friends = [left / max(distance, 100), ahead / max(distance, 100)]
        soldier.distance_sum += nearest
        soldier.closest = min(soldier.closest, nearest)
        wounds = soldier.damage / self.scenario.hit_points
        return [*rays, *radar.values(), *enemy, on_target, *threat, *flag, *friends, wounds, 1.0]

    def centre(self):
        places = [soldier.body.position for soldier in self.soldiers]
        return sum(p.x for p in places) / len(places), sum(p.y for p in places) / len(places)

    def tick(self):
        centre = self.centre()
        for soldier in self.soldiers:
            body = soldier.body
            turn, move, fire = soldier.network.activate(self.sense(soldier, centre))
            body.angle = angle = body.angle + turn * game.TURN_RATE
            push = (move if move > 0 else move / 2) * game.TOP_SPEED * game.TICKS_PER_SECOND / 2
            body.force = push * math.cos(angle), push * math.sin(angle)
            soldier.reload -= 1
            if fire > 0 and soldier.reload <= 0:
                soldier.reload = game.RELOAD_TICKS
                x, y = body.position
                flight = self.wall_distance(x, y, angle, game.SHOT_RANGE)
                self.shots.append([x, y, math.cos(angle), math.sin(angle), flight, soldier])
            soldier.age += 1
            if soldier.age >= self.scenario.lifetime:
                self.respawn(soldier)
        self.shots = [shot for shot in self.shots if self.fly(shot)]
        self.space.step(1 / game.TICKS_PER_SECOND)

    def fly(self, shot):
        x, y, dx, dy, flight, shooter = shot
        step = min(flight, game.SHOT_STEP)
        for (enemy_x, enemy_y), _ in self.enemies:
            along = (enemy_x - x) * dx + (enemy_y - y) * dy
            if 0 <= along < step and abs((enemy_y - y) * dx - (enemy_x - x) * dy) < game.RADIUS:
                shooter.hits += 1
                return False
        shot[:2], shot[4] = (x + dx * step, y + dy * step), flight - step
        return shot[4] > 0
