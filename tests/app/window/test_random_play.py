import random

from drillyard_sim.files.scenarios import load_scenario, save_scenario

KEYS = ["ESCAPE", "DELETE", "SPACE", "PERIOD", "F", *(f"_{digit}" for digit in range(1, 9))]


def play_at_random(player, seed, moves):
    rng = random.Random(seed)

    def somewhere():
        return player.on_map(rng.uniform(-40, 840), rng.uniform(-40, 840))

    for _ in range(moves):
        roll = rng.random()
        if "File name" in player.controls:  # stray clicks would lead out of the test's folders
            player.press(rng.choice(["ENTER", "ESCAPE"]))
        elif roll < 0.45:
            player.click(rng.choice(sorted(player.controls.keys() - {"Tournament"})), rng.random())
        elif roll < 0.7:
            player.drag(somewhere(), somewhere())
        elif roll < 0.75:
            player.scroll(somewhere(), rng.choice([-2, 2]))
        else:
            player.press(rng.choice(KEYS))


def test_random_play_leaves_a_game_that_runs_and_saves(player, tmp_path):
    play_at_random(player, seed=1, moves=80)
    training = player.training
    tick = training.tick
    training.advance(10)
    assert training.tick == tick + 10
    save_scenario(training.scenario, tmp_path / "after.toml")
    assert len(load_scenario(tmp_path / "after.toml").walls) == len(training.scenario.walls)
