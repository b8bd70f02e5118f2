"""A plain genetic algorithm, with no networks: rtneat chooses parents and says when to stop."""

import random
import string

import rtneat

GOAL = "small steps climb any hill"
LETTERS = string.ascii_lowercase + " "
SIZE = 100

rng = random.Random(1)
selector = rtneat.Selector(rtneat.Settings(selection="tournament", tournament_size=4), seed=1)
stop = rtneat.Stop(target=len(GOAL), budget=100_000)


def fitness(sentence: str) -> int:
    return sum(letter == wanted for letter, wanted in zip(sentence, GOAL, strict=True))


def child(mother: str, father: str) -> str:
    """Each letter comes from either parent or, now and then, from nowhere."""
    pairs = zip(mother, father, strict=True)
    return "".join(rng.choice(LETTERS if rng.random() < 0.03 else pair) for pair in pairs)


sentences = ["".join(rng.choices(LETTERS, k=len(GOAL))) for _ in range(SIZE)]
evaluations = 0
while True:
    scores = [fitness(sentence) for sentence in sentences]
    evaluations += SIZE
    best = sentences[scores.index(max(scores))]
    print(f"{evaluations:>6} {best}")
    if reason := stop.reason(evaluations, max(scores)):
        break
    parents = [sentences[place] for place in selector.choose(scores, 2 * SIZE)]
    sentences = [child(parents.pop(), parents.pop()) for _ in range(SIZE)]
print(f"Stopped on the {reason}")
