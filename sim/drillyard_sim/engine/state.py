"""The state of a world, as kernels see it.

Each army is one record of named arrays, with a column for every soldier that it may ever have.
Untouched pages cost no memory, a stage of the tick receives a whole army as one pointer, and
neighbouring soldiers load straight into SIMD lanes.
"""

from typing import Any, NamedTuple

import numpy as np

from drillyard_sim.engine.constants import (
    ACTIONS,
    DISTANCE_SLIDERS,
    MAX_ENEMIES,
    MAX_OWN_SLIDERS,
    MAX_POPULATION,
    MAX_WAYPOINTS,
    OUTCOMES,
    PATH_CELLS,
    RELOAD_TICKS,
    SHOT_RANGE,
    SHOT_STEP,
    SLIDERS,
    VOLLEY_TICKS,
)
from rtneat.core.compiling import Floats, record_type
from rtneat.core.lanes import WIDTH
from rtneat.core.networks import Networks

# The extra columns keep each array on a cache line's edge, and out of its neighbours' cache sets.
CAPACITY = MAX_POPULATION + MAX_ENEMIES + 4 * WIDTH
SHOTS_EACH = int(SHOT_RANGE / SHOT_STEP / RELOAD_TICKS)
VOLLEYS_EACH = VOLLEY_TICKS // RELOAD_TICKS
ALL_SLIDERS = len(SLIDERS) + MAX_OWN_SLIDERS
HISTORY_LENGTH = 512
MOST_MOVES = 64
SCRATCH_ROWS = 2  # of activations: one for each thread
NEVER = -(2**40)  # a tick long past
FOREVER = 2**40


def _floats(*rows: int) -> tuple[Any, tuple[int, ...]]:
    return np.float32, (*rows, CAPACITY)


def _ints(*rows: int) -> tuple[Any, tuple[int, ...]]:
    return np.int64, (*rows, CAPACITY)


ARMY = record_type(
    # Who each soldier is.
    controller=_ints(),
    brain=_ints(),  # a slot of the side's networks, or -1 for none
    squad=_ints(),
    weapon=_floats(),
    mortal=_floats(),  # 1, or 0 for a scripted enemy, which neither ages nor dies
    home_x=_floats(),  # its lives start within `home_radius` of here
    home_y=_floats(),
    home_radius=_floats(),
    layer=_floats(),  # added to x to give the body's place in pymunk's space
    # Its body.
    alive=_floats(),  # 1 or 0
    x=_floats(),
    y=_floats(),
    facing_x=_floats(),
    facing_y=_floats(),
    actions=_floats(len(ACTIONS)),  # each in -1..1
    reload=_floats(),  # ticks until it can fire
    # Its shots in flight.
    shot_x=_floats(SHOTS_EACH),
    shot_y=_floats(SHOTS_EACH),
    shot_dx=_floats(SHOTS_EACH),
    shot_dy=_floats(SHOTS_EACH),
    shot_left=_floats(SHOTS_EACH),  # distance to its wall or the end of its range; none if <= 0
    # Its volleys in flight, each from the place and direction in which it was fired.
    volley_x=_floats(VOLLEYS_EACH),
    volley_y=_floats(VOLLEYS_EACH),
    volley_dx=_floats(VOLLEYS_EACH),
    volley_dy=_floats(VOLLEYS_EACH),
    volley_pattern=_floats(VOLLEYS_EACH),  # a weapon's number times BEATS, plus the beat
    volley_age=_floats(VOLLEYS_EACH),
    volley_live=_floats(VOLLEYS_EACH),  # a bit for each pellet that still flies
    # Its automatic fire, under the 2011 rules.
    target=_floats(),  # a row of the other army, or -1
    beam=_floats(),  # the length of the shot that it fired on this tick, or 0
    # Its present life.
    age=_floats(),  # in ticks
    distance=_floats(DISTANCE_SLIDERS),  # now; infinite with nothing to measure to
    closest=_floats(DISTANCE_SLIDERS),
    samples=_floats(DISTANCE_SLIDERS),  # ticks counted in `total` and `error`
    error=_floats(DISTANCE_SLIDERS),  # summed gap from the preferred distance
    total=_floats(ALL_SLIDERS),  # each slider's raw measure, summed
    fired=_floats(),
    reached=_floats(),  # 1 once it has come as near as the goal asks
    strayed=_floats(),  # 1 once it has failed to keep the goal's distance
    # Its brain's record.
    lives=_ints(),
    tally=_floats(ALL_SLIDERS),  # smoothed over lives; more is better
    tallied=_floats(ALL_SLIDERS),  # lives in the tally
    score=_floats(ALL_SLIDERS),  # the tally's z-score times the slider
    # When things last happened to it.
    born_at=_ints(),
    spawned_at=_ints(),
    hit_at=_ints(),
    # Its script, if it is a scripted enemy.
    kind=_ints(),
    home_heading=_floats(),
    arc=_floats(),  # radians to each side
    pace=_floats(),  # a turret's radians a tick, or a walker's share of top speed
    waypoints=_floats(2 * MAX_WAYPOINTS),
    waypoint_count=_ints(),
    next_waypoint=_ints(),
    orders=_floats(4),  # while the player drives it: x and y to aim at, move and fire
    # The army's last finished lives, as a ring, and their means over time.
    outcomes=_floats(len(OUTCOMES)),
    history=(np.float32, (HISTORY_LENGTH, len(OUTCOMES))),
    history_count=np.int64,
    history_interval=np.int64,  # ticks
    finished=np.int64,
    successes=np.int64,
    # The army as a whole.
    count=np.int64,
    standing=np.int64,
    thinks=np.int64,
    first_body=np.int64,
    collides=np.int64,
    porous=np.int64,  # shots go on through its soldiers, so that none can shelter another
    held=np.int64,  # ticks in possession of the flag
    hit_points=np.float64,
    lifetime=np.float64,
    lives_each=np.int64,
    lives_remembered=np.float64,  # the newest life's share of a tally is at least 1 over this
    doubt=np.float64,  # scores count as if each brain had also lived this many average lives
    sliders=(np.float64, (ALL_SLIDERS,)),
    own_sliders=np.int64,  # how many are in use; Python adds to their totals on every tick
    preferred=(np.float64, (DISTANCE_SLIDERS,)),  # negative for none
    by_path=np.int64,  # its distances to the enemy and the flag are scored round the walls
    goal_reach=np.int64,  # a distance slider, or -1 for none
    goal_within=np.float64,
    goal_keep=np.int64,  # a distance slider, or -1 for none
    goal_least=np.float64,
    goal_most=np.float64,
    goal_from=np.float64,  # the age from which the distance must be kept
    goal_hits=np.float64,
    goal_damage=np.float64,
    birth_rate=np.float64,  # births a tick; 0 if it doesn't learn
    births_owed=np.float64,
    round_size=np.int64,
    born=_ints(),  # the rows of the latest round of births
    born_count=np.int64,
)

ARENA = record_type(
    # pymunk reads and writes these in place, a row for each body.
    motion=(np.float64, (2 * CAPACITY, 4)),  # x, y and velocity
    forces=(np.float64, (2 * CAPACITY, 2)),
    ray_cos=(np.float32, (WIDTH,)),
    ray_sin=(np.float32, (WIDTH,)),
    stream=(np.uint64, (1,)),
    tick=np.int64,
    stop_at=np.int64,
    # pymunk must take over these rows of `motion` or, if `teleported`, all of them.
    moves=(np.int64, (MOST_MOVES,)),
    move_count=np.int64,
    teleported=np.int64,
    shows_senses=np.int64,  # the loop yields between sensing and thinking
    is_battle=np.int64,
    hold_target=np.int64,  # ticks of holding the flag that win; 0 if it isn't fought over
    decided=np.int64,
    friendly_fire=np.int64,
    # The rules.
    rules=np.int64,
    thrust=np.float64,  # the force that holds a body at top speed
    reverse_share=np.float64,  # of top speed
    ray_range=np.float32,
    ray_at_touch=np.float32,  # what a wall ray reads; at its range it reads 1 minus this
    action_outputs=(np.int64, (len(ACTIONS),)),  # the output behind each action, or -1
    output_gain=np.float32,  # with the offset, this maps an output to -1..1
    output_offset=np.float32,
    has_flag=np.int64,
    flag_x=np.float32,
    flag_y=np.float32,
    # Paths to the enemy and to the flag.
    path_lengths=(np.float32, (2, PATH_CELLS**2)),  # from each cell; infinite with no way
    open_steps=(np.uint8, (PATH_CELLS**2,)),  # a bit for each neighbour that no wall hides
    path_targets=(np.int64, (2,)),  # a hash of the cells that the paths lead to
    new_walls=np.int64,  # since `open_steps` was worked out
)

Span = tuple[int, int]  # rows from a multiple of WIDTH, up to another or to the army's end


class Minds(NamedTuple):
    networks: Networks
    activations: Floats  # (soldiers in whole lanes + SCRATCH_ROWS, columns)
    inputs: int
