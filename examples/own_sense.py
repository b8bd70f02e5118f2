"""Give soldiers a sense and a slider of your own: find a well that the game knows nothing of."""

import numpy as np

import drillyard_sim as drillyard

WELL = (620, 380)


def well_side(view: drillyard.View) -> np.ndarray:
    """The well's side: 1 straight left, -1 straight right"""
    return np.sin(view.bearing_to(*WELL))


def near_well(view: drillyard.View) -> np.ndarray:
    return -view.distance_to(*WELL)  # more is better


drillyard.define_rules("dowsers", senses={"well_side": well_side}, sliders={"near_well": near_well})
drillyard.define_rules("blind", sliders={"near_well": near_well})


def distance_after_training(rules: str, weight: float, seed: int = 0) -> float:
    """The team's mean distance from the well over a life, which starts 318 units away."""
    training = drillyard.Training("sandbox", seed=seed, rules=rules)
    training.set_sliders(near_well=weight)
    training.advance(4000)
    return -training.own_outcomes()["near_well"]


if __name__ == "__main__":
    distances = {
        "sense and slider": distance_after_training("dowsers", 1),
        "slider alone": distance_after_training("blind", 1),
        "sense alone": distance_after_training("dowsers", 0),
    }
    for given, distance in distances.items():
        print(f"With the {given}, soldiers are {distance:.0f} units from the well.")
