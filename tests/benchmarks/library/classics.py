"""The three tasks of the 2002 paper. Each gives the evaluations that a population took, or None."""

from tests.benchmarks.library import poles

XOR = [((0, 0), 0), ((0, 1), 1), ((1, 0), 1), ((1, 1), 0)]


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


def without_velocities(population, limit, test_every=None):
    """Each generation, the champion of the best species that has improved takes the test."""
    lowest, tested, recent = lowest_output(population), {}, []
    for evaluation in range(1, limit + 1):
        candidate = population.ask()
        population.tell(candidate, poles.damping_fitness(candidate.network(), lowest))
        if candidate.fitness > tested.get(candidate.species, 0):
            recent.append(candidate)
        if evaluation % (test_every or population.size) == 0 and recent:
            champion, recent = max(recent, key=lambda each: each.fitness), []
            tested[champion.species] = champion.fitness
            if poles.generalises(champion.network(), lowest):
                return evaluation
    return None
