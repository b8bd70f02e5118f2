"""MultiNEAT has no build for a Python after 3.12, so it times itself in one that uv provides."""

import atexit
import json
import pickle
import shutil
import subprocess
import tempfile
from functools import cache, partial

FIRST_RESULT = """
import multineat
parameters, sigmoid = multineat.Parameters(), multineat.ActivationFunction.UNSIGNED_SIGMOID
parameters.PopulationSize = 150
first = multineat.Genome(0, 3, 0, 1, False, sigmoid, sigmoid, 0, parameters, 0)
population = multineat.Population(first, parameters, True, 1.0, 1)
genome, network = population.AccessGenomeByIndex(0), multineat.NeuralNetwork()
genome.BuildPhenotype(network)
network.Input([0.0, 1.0, 1.0])
network.Activate()
genome.SetFitness(network.Output()[0])
"""


@cache
def interpreter():
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp())
    subprocess.run(["uv", "venv", "-q", "--no-project", "--python", "3.12", folder], check=True)
    python = f"{folder}/bin/python"
    subprocess.run(
        ["uv", "pip", "install", "-q", "--python", python, "multineat==0.12", "numpy"], check=True
    )
    return python


def _call(name, *arguments):
    command = [interpreter(), "-m", f"{__package__}.multineat_side"]
    output = subprocess.check_output(command, input=pickle.dumps((name, arguments)))
    return json.loads(output.splitlines()[-1])


tick_seconds = partial(_call, "tick_seconds")
offspring_by_tick = partial(_call, "offspring_by_tick")
offspring_by_epoch = partial(_call, "offspring_by_epoch")
