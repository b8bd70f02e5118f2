"""The colours that teams and squads are marked with."""

from drillyard_app.window.gui import theme
from drillyard_sim.team import Team

COLOURS = {
    "Teal": "#4fd1b5",
    "Amber": "#f2c14e",
    "Violet": "#b197fc",
    "Coral": "#f0876a",
    "Sky": "#63b3ff",
    "Lime": "#a9e34b",
    "Pink": "#f783ac",
    "White": "#e3e9f0",
}
_IN_TURN = [theme.colour(code) for code in COLOURS.values()]


def team_colour(team: Team) -> theme.Colour:
    return theme.colour(team.colour) if team.colour else theme.CONTROL_HELD


def squad_colour(index: int) -> theme.Colour:
    return _IN_TURN[index % len(_IN_TURN)]
