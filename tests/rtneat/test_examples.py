import runpy
from pathlib import Path
from statistics import mean

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name):
    return runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_xor_is_solved():
    result = run("xor.py")
    assert all(result["best"](x)[0] * y > 0 for x, y in result["CASES"])
    assert result["population"].best.fitness > -1


def test_the_pole_stays_up_in_fresh_episodes():
    result = run("cartpole.py")
    assert result["reason"] == "target"
    assert mean(result["scores"]) >= result["environment"].spec.reward_threshold


def test_the_sentence_is_found():
    result = run("sentence.py")
    assert (result["best"], result["reason"]) == (result["GOAL"], "target")
