"""The three tasks of the 2002 paper. Each gives the evaluations that a population took, or None."""

from tests.benchmarks.library import poles

XOR = [((0, 0), 0), ((0, 1), 1), ((1, 0), 1), ((1, 1), 0)]
TEST_EVERY = 1000  # evaluations; the paper tests one champion in each generation of that size


def lowest_output(population):
    return 0.0 if population.settings.function.endswith("sigmoid") else -1.0


def xor(population, limit, cases=None):
    """Solved when all four outputs are nearer the right answer than the wrong one."""
    lowest = lowest_output(population)
    cases = cases or [(inputs, 1.0 if answer else lowest) for inputs, answer in XOR]
    half_gap = abs(cases[0][1] - cases[1][1]) / 2
    for evaluation in range(1, limit + 1):
        candidate = population.ask()
        network = candidate.network()
        errors = [abs(network(inputs)[0] - answer) for inputs, answer in cases]
        if max(errors) < half_gap:
            return evaluation
        population.tell(candidate, -sum(errors) if lowest else (4 - sum(errors)) ** 2)
    return None


def with_velocities(population, limit, goal=poles.FOREVER):
    lowest = lowest_output(population)
    for evaluation in range(1, limit + 1):
        candidate = population.ask()
        steps, _ = poles.balance(candidate.network().compiled, 6, lowest, poles.START, goal)
        if steps == goal:
            return evaluation
        population.tell(candidate, steps)
    return None


def without_velocities(population, limit):
    """The best untested candidate of each `TEST_EVERY` takes the generalisation test."""
    lowest, tested, recent = lowest_output(population), set(), []
    for evaluation in range(1, limit + 1):
        candidate = population.ask()
        population.tell(candidate, poles.damping_fitness(candidate.network(), lowest))
        if candidate.birth not in tested:
            recent.append(candidate)
        if evaluation % TEST_EVERY == 0:
            champion, recent = max(recent, key=lambda each: each.fitness), []
            tested.add(champion.birth)
            if poles.generalises(champion.network(), lowest):
                return evaluation
    return None
