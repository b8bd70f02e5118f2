"""The numbers and names of the game."""

TICKS_PER_SECOND = 30

MAX_POPULATION = 5_000
MAX_WALLS = 2_000
MAX_ENEMIES = 1_000
MAX_WAYPOINTS = 16
MAX_WEAPONS = 32  # different ones among the enemies of an exercise

RADIUS = 5.0
WALL_HALF_WIDTH = 2.0
TURN_RATE = 0.2  # radians a tick
TOP_SPEED = 60.0  # units a second; half of it in reverse
RELOAD_TICKS = 10
SHOT_STEP = 15.0  # units a tick
SHOT_RANGE = 300.0
PELLETS = 8  # in a volley, which together do the harm of one rifle shot
VOLLEY_TICKS = 40  # the longest that a pellet flies
BEATS = 8  # a weapon's pattern repeats after this many volleys
RAY_RANGE = 150.0
RAY_BEARINGS = (90, 45, 0, -45, -90)  # degrees to the left
RADAR_RANGE = 1200.0
HOLD_RADIUS = 60.0  # round the flag
PATH_CELLS = 64  # along each side of the grid on which paths are measured

SLIDERS = (
    "approach_enemy",
    "approach_flag",
    "stick_together",
    "hit_target",
    "avoid_fire",
    "stand_ground",
    "meet_goal",
)
ENEMY, FLAG, FRIENDS, HITS, DAMAGE, SPEED, SUCCESS = range(len(SLIDERS))
MAX_OWN_SLIDERS = 4  # those of a user's own rules, which follow ours in the arrays
DISTANCE_SLIDERS = 3  # the first three
# What a finished life reports: the raw measure behind each slider.
OUTCOMES = (
    "enemy_distance",
    "flag_distance",
    "friend_distance",
    "hits",
    "damage",
    "speed",
    "success",
)
RECENT_LIVES = 50  # outcomes are averaged over this many lives, or one per soldier if that is more

STANDARD_RULES, OPENNERO_RULES = range(2)
BLUE, RED = 0, 1
LEARNING, FROZEN, SCRIPTED, EXTERNAL = range(4)
UNARMED, RIFLE, FIRST_PATTERN = range(3)  # weapons from there on are rows of the world's patterns
PATTERN_TRACKS = ("ahead", "left", "red", "green", "blue")  # of the muzzle; then 0 to 1
AHEAD, LEFT, COLOUR = 0, 1, slice(2, 5)
ENEMY_KINDS = ("dummy", "patrol", "turret", "chaser", "aiming-turret")
ARMED_KINDS = ("turret", "aiming-turret", "soldier")
DUMMY, PATROL, TURRET, CHASER, AIMING_TURRET = range(len(ENEMY_KINDS))
NOT_AN_ENEMY = -1  # the kind of any soldier that has a brain

ACTIONS = ("turn", "move", "fire")
TURN, MOVE, FIRE = range(len(ACTIONS))

# name: what it reads. A sense whose meaning changes must get a new name.
STANDARD_SENSES = {
    "wall_left": "How near a wall is, straight to the left: 0 at 150 units or more, 1 at touch",
    "wall_ahead_left": "The same, 45 degrees to the left",
    "wall_ahead": "The same, straight ahead",
    "wall_ahead_right": "The same, 45 degrees to the right",
    "wall_right": "The same, straight to the right",
    "enemy_ahead": "How near an enemy is within 15 degrees of ahead: 0 at 1,200 units, 1 at touch",
    "enemy_left": "The same, from 15 to 90 degrees to the left",
    "enemy_right": "The same, from 15 to 90 degrees to the right",
    "enemy_behind_left": "The same, behind and to the left",
    "enemy_behind_right": "The same, behind and to the right",
    "enemy_side": "The nearest enemy's side: 1 straight left, -1 straight right",
    "enemy_front": "The nearest enemy is ahead (1) or behind (-1)",
    "enemy_near": "How near the nearest enemy is: 0 at 300 units or more, 1 at touch",
    "on_target": "1 if a shot fired now would reach an enemy that stood still",
    "threat": "How squarely the nearest enemy aims this way, if it is armed: 0 to 1",
    "threat_side": "Which way that enemy's line of fire passes: 1 to its left, -1 to its right",
    "flag_side": "The flag's side: 1 straight left, -1 straight right",
    "flag_front": "The flag is ahead (1) or behind (-1)",
    "flag_near": "How near the flag is: 0 at 300 units or more, 1 at touch",
    "friends_side": "How far left (1) or right (-1) the team's centre is; full at 100 units",
    "friends_front": "How far ahead (1) or behind (-1) the team's centre is; full at 100 units",
    "wounds": "The share of its own hit points that it has lost",
    "bias": "Always 1",
}

_SECTORS = {
    "left": "12 to 90 degrees to the left",
    "ahead_left": "3 degrees right to 18 left",
    "ahead_right": "18 degrees right to 3 left",
    "right": "12 to 90 degrees to the right",
    "behind": "more than 87 degrees to either side",
}
OPENNERO_SENSES = {
    **{
        f"clear_{name}": f"The distance to a wall at {bearing} degrees, over 50; at most 1"
        for name, bearing in zip(
            ("left", "ahead_left", "ahead", "ahead_right", "right"), RAY_BEARINGS, strict=True
        )
    },
    **{f"flag_{name}": f"30 over the flag's distance, {arc}" for name, arc in _SECTORS.items()},
    **{f"enemy_{name}": f"30 over each enemy's distance, {arc}" for name, arc in _SECTORS.items()},
    "friends_distance": "The distance to the team's centre, over 15; 0 beyond 15",
    "friends_bearing": "The bearing of the team's centre, from 0 to 1 with 0.5 ahead; 0 beyond 15",
    "has_target": "1 if an enemy is within 2 degrees of ahead",
    "bias": "Always 0.3",
}
