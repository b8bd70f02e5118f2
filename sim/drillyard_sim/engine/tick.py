"""The one tick loop. Training, exams and battles are settings of it."""

from collections.abc import Iterator

from drillyard_sim.engine.compiling import kernel
from drillyard_sim.engine.constants import BLUE, OPENNERO_RULES, RED
from drillyard_sim.engine.goals import watch_goal
from drillyard_sim.engine.lives import end_lives, measure_distances, record_history
from drillyard_sim.engine.movement import follow_bodies, read_actions, steer
from drillyard_sim.engine.opennero import fire_2011, sense_2011
from drillyard_sim.engine.paths import lengthen_distances
from drillyard_sim.engine.scripts import follow_scripts
from drillyard_sim.engine.senses import sense_enemies, sense_flag_friends_and_self, sense_walls
from drillyard_sim.engine.shots import fire, fly_shots
from drillyard_sim.engine.spawning import forget_brain, start_life
from drillyard_sim.engine.state import Minds, Span
from drillyard_sim.engine.victory import is_decided
from drillyard_sim.engine.volleys import fly_volleys
from drillyard_sim.engine.walls import Walls
from rtneat.core.compiling import Floats, Record, Records, inner
from rtneat.core.lanes import WIDTH
from rtneat.core.networks import think

# What the loop asks of Python. A request that is a side means: breed that side's next round.
STEP, TELEPORT_AND_STEP, SENSED, FORK, JOIN = range(-1, -6, -1)
# Whose senses and networks a loop works out. The loop of the second half does nothing else.
EVERYONE, FIRST_HALF, SECOND_HALF = range(3)


@inner
def _rows_of(army: Record, part: int) -> Span:
    middle = army.count // (2 * WIDTH) * WIDTH
    return middle if part == SECOND_HALF else 0, middle if part == FIRST_HALF else army.count


@kernel
def run_ticks(
    arenas: Records,
    armies: Records,
    walls: Walls,
    minds: tuple[Minds, Minds],
    patterns: Floats,
    part: int,
) -> Iterator[int]:
    """Run until the arena's `stop_at`, yielding whenever pymunk or evolution must act.

    As a generator it unpacks its arguments once, where a call per tick would cost more than the
    work. No record may be held in a variable across a yield, because numba would copy it.
    """
    while arenas[0].tick < arenas[0].stop_at:
        if part == FIRST_HALF:
            yield FORK
        for side in range(2):  # sense
            if armies[side].thinks:
                senses, rows = minds[side].activations, _rows_of(armies[side], part)
                sense_walls(arenas[0], armies[side], rows, walls, senses)
                if arenas[0].rules == OPENNERO_RULES:
                    sense_2011(arenas[0], armies[side], rows, armies[1 - side], senses)
                else:
                    sense_enemies(armies[side], rows, armies[1 - side], walls, senses)
                    sense_flag_friends_and_self(arenas[0], armies[side], rows, senses)
                watch_goal(armies[side], rows)
                if armies[side].by_path:
                    lengthen_distances(arenas[0], armies[side], armies[1 - side], walls)
                measure_distances(armies[side], rows)
        if arenas[0].shows_senses:
            yield SENSED

        for side in range(2):  # think
            if armies[side].thinks:
                mind, (start, stop) = minds[side], _rows_of(armies[side], part)
                own = mind.activations[start : len(mind.activations) - (part == SECOND_HALF)]
                think(mind.networks, armies[side].brain[start:stop], own, armies[side].age[start:])
                read_actions(arenas[0], armies[side], (start, stop), mind)
        if part != EVERYONE:
            yield JOIN
            if part == SECOND_HALF:
                continue
        for side in range(2):
            follow_scripts(armies[side], armies[1 - side], arenas[0].tick)

        for side in range(2):  # act
            if arenas[0].rules == OPENNERO_RULES:
                fire_2011(arenas[0], armies[side], armies[1 - side], walls)
            steer(arenas[0], armies[side])
            fire(armies[side], walls)
        for side in range(2):
            fly_shots(arenas[0], armies[side], armies[1 - side])
            fly_volleys(arenas[0], armies[side], armies[1 - side], walls, patterns)

        yield TELEPORT_AND_STEP if arenas[0].teleported or arenas[0].move_count else STEP  # move
        arenas[0].teleported = arenas[0].move_count = 0
        arenas[0].tick += 1

        for side in range(2):  # score and replace
            follow_bodies(arenas[0], armies[side], walls)
            end_lives(arenas[0], armies[side], walls, minds[side].activations)
            if armies[side].thinks and arenas[0].tick % armies[side].history_interval == 0:
                record_history(armies[side])
            armies[side].births_owed += armies[side].birth_rate
            while armies[side].births_owed >= armies[side].round_size:
                armies[side].births_owed -= armies[side].round_size
                yield side
                for birth in range(armies[side].born_count):
                    row = armies[side].born[birth]
                    forget_brain(arenas[0], armies[side], row)
                    start_life(arenas[0], armies[side], walls, minds[side].activations, row)

        if is_decided(arenas[0], armies[BLUE], armies[RED]):
            arenas[0].decided = True
            return
