"""Evolve a network that computes XOR, which takes a hidden neuron."""

import rtneat

# Outputs lie in -1..1, so -1 stands for false.
CASES = [((0, 0), -1), ((0, 1), 1), ((1, 0), 1), ((1, 1), -1)]

population = rtneat.Population(inputs=2, outputs=1, size=150, seed=1)
for _ in range(10_000):
    candidate = population.ask()
    network = candidate.network()
    error = sum(abs(network(x)[0] - y) for x, y in CASES)
    population.tell(candidate, -error)  # higher is better

best = population.best.network()
print(best)
for x, y in CASES:
    print(f"{x} gives {best(x)[0]:+.3f}, and should give {y:+}")
