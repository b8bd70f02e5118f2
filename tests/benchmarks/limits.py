"""Each limit on a file, from both sides, in child processes with capped memory and processor time.

    python -m tests.benchmarks.limits [WORD ...]

A file at a limit must load, train, save and load again. One past it must be refused, as must
files that are made to be costly to read. Words choose cases by name. It needs Linux.
"""

import base64
import gzip
import json
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from drillyard_sim.armoury.weapon import INPUTS, OUTPUTS, Weapon
from drillyard_sim.coaching.example import Example
from drillyard_sim.commands import Advise, Arm
from drillyard_sim.courses.course import Course
from drillyard_sim.errors import UserError
from drillyard_sim.files.course_writer import save_course
from drillyard_sim.files.examples import save_example
from drillyard_sim.files.kinds import AdviceFile, describe, load_any
from drillyard_sim.files.scenarios import save_scenario, shipped_scenario
from drillyard_sim.files.teams import save_team
from drillyard_sim.files.weapons import save_weapon
from drillyard_sim.rules import STANDARD
from drillyard_sim.scenario import Fitness, Scenario
from drillyard_sim.team import Team, new_team
from drillyard_sim.training import Training

MB = 2**20
MOST_SECONDS = 60
MOST_BYTES_TO_READ, MOST_BYTES_TO_TRAIN = 2560 * MB, 8192 * MB
_SENSES, _ACTIONS = list(STANDARD.senses), STANDARD.actions


def wrapped(noun, content):
    return msgspec.json.encode({"format": f"drillyard-{noun}", "version": 1, noun: content})


def genome(genes=10, neurons=0, ends=(_SENSES, _ACTIONS)):
    """As JSON. `neurons` includes the outputs."""
    inputs, outputs = map(len, ends)
    neurons = max(neurons, outputs)
    parts = {
        "hidden": list(range(neurons - outputs)),
        "functions": ["tanh"] * neurons,
        "sources": [gene % inputs for gene in range(genes)],
        "targets": [inputs + gene // inputs % neurons for gene in range(genes)],
        "weights": [(gene % 97 - 48) / 9700 for gene in range(genes)],
        "enabled": [True] * genes,
    }
    return msgspec.Raw(msgspec.json.encode(parts))


def team(*genomes, **more):
    brains = [{"genome": each, "birth": birth} for birth, each in enumerate(genomes)]
    head = {"rules": "standard", "senses": _SENSES, "actions": _ACTIONS}
    return wrapped("team", head | {"brains": brains} | more)


def dealt(genes, each):
    """Genomes with so many genes in all."""
    return [genome(each)] * (genes // each - 1) + [genome(each + genes % each)]


def milestones(genomes, each=50):
    pools = [genomes[start : start + each] for start in range(0, len(genomes), each)]
    memories = [[0] * len(_SENSES)]
    return [
        {"name": f"No. {number}", "brains": [{"genome": g} for g in pool], "memories": memories}
        for number, pool in enumerate(pools)
    ]


def weapon(genes=10, hidden=0, name="Probe"):
    shape = genome(genes, len(OUTPUTS) + hidden, (INPUTS, OUTPUTS))
    return wrapped("weapon", {"name": name, "genome": shape})


def example(samples, lives=1):
    table = bytes(2 * (len(_SENSES) + len(_ACTIONS)) * samples)
    head = {"rules": "standard", "exercise": "", "senses": _SENSES, "actions": _ACTIONS}
    return wrapped("example", head | {"lives": [{"met_goal": None, "table": table}] * lives})


def opennero(genes=1, neurons=2, same_id=False):
    roles = [1] * 18 + [3, 2, 2] + [0] * (neurons - 2)
    ids = [min(id, 21) if same_id else id for id in range(len(roles))]
    nodes = "".join(f"node {id} 1 0 {role} 0\n" for id, role in zip(ids, roles, strict=True))
    links = "".join(f"gene 1 {n % 19} {19 + n % 2} 0.01 0 0 0 1\n" for n in range(genes))
    return f"genomestart 1\n{nodes}{links}genomeend 1\n"


def packed(title, files):
    codes = (base64.b64encode(gzip.compress(data, 1)).decode() for data in files)
    return f"[{title}]\n" + "".join(f"'{name}' = '{code}'\n" for name, code in enumerate(codes))


def padded(data, size):
    """In gzip, with spaces up to this size."""
    blocks, rest = divmod(size - len(data), MB)
    return gzip.compress(data + b" " * rest) + gzip.compress(b" " * MB) * blocks


def _wall(number):
    x, y = 20 + number % 50 * 55, 20 + number // 50 * 55
    return f"{{ from = [{x}, {y}], to = [{x + 20}, {y + 9}] }}"


def walls(count):
    return f"size = [3000, 3000]\nwalls = [{', '.join(map(_wall, range(count)))}]\n"


def enemies(count, keys=lambda number: 'kind = "turret"'):
    places = (f"at = [{20 + n % 40 * 19}, {300 + n // 40 * 19}]" for n in range(count))
    return "".join(f"[[enemies]]\n{at}\n{keys(n)}\n" for n, at in enumerate(places))


def _squad_of(number):
    return f'kind = "soldier"\nteam = "{number}"'


def _armed_turrets(count):
    turrets = enemies(count, lambda number: f'kind = "turret"\nweapon = "{number}"')
    return turrets + packed("weapons", [weapon(name=f"No. {n}") for n in range(count)])


def _wall_by_wall(count):
    steps = "".join(f"{{ tick = {n}, walls = [{_wall(n)}] }},\n" for n in range(count))
    return f"[[stages]]\nscenario.size = [3000, 3000]\nticks = {count}\nsteps = [\n{steps}]\n"


def _copied_up(genes):
    return f'team = "0"\n{_STAGE}set.population = 5000\n' + packed("teams", [team(genome(genes))])


def _conditions(count, seeds=1):
    return f"seeds = {seeds}\n" + "".join(f'{_CONDITION}name = "{n}"\n' for n in range(count))


_STAGE = '[[stages]]\nscenario = "seek"\nticks = 1\n'
_CONDITION = '[[conditions]]\nscenario = "seek"\nticks = 1\n'
_PATROL = '[[enemies]]\nkind = "patrol"\nat = [9, 9]\n'


class Limit(NamedTuple):
    ending: str
    most: int
    make: Callable[[int], str | bytes]  # a file with so many


SMALL_LIMITS = {
    "population": Limit(".toml", 5000, lambda n: f"population = {n}"),
    "army": Limit(".toml", 5000, lambda n: f"army = {n}"),
    "walls": Limit(".toml", 2000, walls),
    "enemies": Limit(".toml", 1000, enemies),
    "soldiers": Limit(
        ".toml", 1000, lambda n: enemies(1, lambda _: f'kind="soldier"\nteam="swarm"\ncount={n}')
    ),
    "side": Limit(".toml", 10_000, lambda n: f"size = [{n}, {n}]"),
    "lifetime": Limit(".toml", 100_000, lambda n: f"lifetime = {n}"),
    "waypoints": Limit(".toml", 15, lambda n: f"{_PATROL}waypoints = {[[50, 50]] * n}"),
    "enemy weapons": Limit(".toml", 32, _armed_turrets),
    "bytes of TOML": Limit(".toml", 4 * MB, lambda n: "#" * n),
    "stages": Limit(".toml", 1000, lambda n: _STAGE * n),
    "seeds": Limit(".toml", 1000, partial(_conditions, 1)),
    "variants": Limit(".toml", 200, _conditions),
    "runs": Limit(".toml", 10, partial(_conditions, seeds=1000)),
    "brains": Limit(".team", 5000, lambda n: team(*[genome()] * n)),
    "neurons": Limit(".team", 1000, lambda n: team(genome(neurons=n), genome())),
    "genes": Limit(".team", 10_000, lambda n: team(genome(n), genome())),
    "squads": Limit(
        ".team", 32, lambda n: team(genome(), genome(), squads=[{"name": "", "soldiers": 1}] * n)
    ),
    "milestones": Limit(
        ".team", 16, lambda n: team(genome(), genome(), milestones=milestones([genome()] * n, 1))
    ),
    "OpenNERO neurons": Limit(".txt", 1000, lambda n: opennero(neurons=n) * 2),
    "OpenNERO genes": Limit(".txt", 10_000, lambda n: opennero(n) * 2),
    "weapon's genes": Limit(".weapon", 160, weapon),
    "weapon's neurons": Limit(".weapon", 32, lambda n: weapon(hidden=n)),
    "example's samples": Limit(".example", 6000, example),
    "example's lives": Limit(".example", 100, lambda n: example(1, n)),
    "advice's characters": Limit(".txt", 20_000, lambda n: "always fire".ljust(n)),
    "advice's branches": Limit(".txt", 40, lambda n: "always fire\n" * n),
    "advice's comparisons": Limit(
        ".txt", 8, lambda n: f"if {' and '.join(['threat > 0'] * n)} then fire"
    ),
}
LARGE_LIMITS = {
    "team's genes in 200 brains": Limit(
        ".team", 2_000_000, lambda n: team(*[genome(10_000, 1000)] * 200, genome(n - 2_000_000))
    ),
    "team's genes in 5,000 brains": Limit(".team", 2_000_000, lambda n: team(*dealt(n, 400))),
    "milestones' genes": Limit(
        ".team",
        2_000_000,
        lambda n: team(*dealt(2_000_000, 5000), milestones=milestones(dealt(n, 5000))),
    ),
    "one huge genome among 5,000": Limit(
        ".team", 10_000, lambda n: team(genome(n, 1000), *[genome()] * 4999)
    ),
    "bytes unpacked": Limit(".team", 256 * MB, lambda n: padded(team(genome(), genome()), n)),
    "OpenNERO genomes": Limit(".txt", 5000, lambda n: opennero(400) * n),
    "walls added by steps": Limit(".toml", 2000, _wall_by_wall),
    "a small team copied up": Limit(".toml", 400, _copied_up),
    "all of a scenario's at once": Limit(
        ".toml", 5000, lambda n: f"population = {n}\n{walls(2000)}{enemies(1000)}"
    ),
}


def _filled(place, item, size=250 * MB):
    """A team in which the list at this key has countless items."""
    head, _, tail = team(genome()).partition(b'"%s":[' % place)
    return head + b'"%s":[' % place + item * (size // len(item)) + tail


def _bombs(count):
    bomb = base64.b64encode(padded(team(genome()), 200 * MB)).decode()
    return (
        enemies(count, _squad_of) + "[teams]\n" + "".join(f"{n}='{bomb}'\n" for n in range(count))
    )


HOSTILE = {
    "tiny brains.team": lambda: _filled(b"brains", b'{"genome":%s},' % bytes(genome(0))),
    "countless weights.team": lambda: _filled(b"weights", b"0,"),
    "29 million senses.team": lambda: _filled(b"senses", b'"ab",', 5 * 29_000_000),
    "wide characters.team": lambda: team(genome(), notes="\U0001f600" + "a" * 250 * MB, x=1),
    "brackets.team": lambda: b'{"team":' + b"[" * 250 * MB,
    "countless keys.team": lambda: json.dumps(dict.fromkeys(range(5_000_000), 0)),
    "gzip of 10 GB.team": lambda: padded(b"{", 10_000 * MB),
    "packed bombs.toml": lambda: _bombs(100),
    "tiny walls.toml": lambda: "walls = [" + "{}," * 1_390_000 + "]",
    "tiny enemies.toml": lambda: "enemies = [" + "{}," * 1_390_000 + "]",
    "250 MB of walls.toml": lambda: "[[walls]]\n" * 25 * MB,
    "deep key.toml": lambda: "a." * 2_000_000 + "a = 1",
    "deep quoted key.toml": lambda: '"a,".' * 800_000 + "a = 1",
    "open quotes.toml": lambda: 'a = "' + '\\"' * 2_000_000,
    "huge number.toml": lambda: "population = " + "9" * 4_000_000,
    "long key.toml": lambda: "a" * 4_000_000 + " = 1",
    "piled accents.toml": lambda: "a = '" + "\u0301\u0316" * 1_000_000 + "'",
    "last of a million tokens.toml": lambda: "walls = [" + "0," * 2_000_000 + "nan]",
    "blank lines.pop": lambda: "genomestart 1\n" + "\n" * 250 * MB + "genomeend 1",
    "countless ends.pop": lambda: "genomeend 1\n" * 20 * MB,
    "loose nodes.pop": lambda: "node\n" * 50 * MB,
    "repeated ids.pop": lambda: opennero(neurons=1000, same_id=True) * 500 + "genomeend",
    "long number.advice": lambda: "always fire " + "0" * 19_900 + "x",
    "countless words.advice": lambda: "if " + "a " * 9990,
    "250 MB.advice": lambda: "always fire\n" * 20 * MB,
}


def write(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def _train(scenario, team=None, command=None, ticks=5):
    training = Training(scenario, team or new_team(scenario.population))
    if command:
        training.send(command)
    training.advance(ticks)
    return training.team()


def _kept(content, path):
    savers = {Team: save_team, Scenario: save_scenario, Course: save_course}
    (savers | {Weapon: save_weapon, Example: save_example})[type(content)](content, path)
    assert load_any(path) == content, "it loads differently"


def use(path):
    """Train with it, and save and load what can be saved."""
    content, seek = load_any(path), shipped_scenario("seek")
    copy = path.with_name(f"copy{path.suffix}")
    if isinstance(content, Team):
        _kept(_train(seek, content), copy.with_suffix(".team"))
    elif isinstance(content, Scenario):
        _train(content)
    elif isinstance(content, Course):
        _train(content.first_scenario(), content.first_team(0))
    elif isinstance(content, AdviceFile):
        _train(seek, command=Advise(content.text))
    elif isinstance(content, Weapon):
        _train(seek, command=Arm(content))
    if isinstance(content, Scenario | Course | Weapon | Example):
        _kept(content, copy)


def refuse(path):
    try:
        load_any(path)
    except UserError as error:
        return str(error).removeprefix(f"{path}: ")
    raise AssertionError("it was accepted")


def bred(genomes, ticks):
    """The team after so long with every chance to grow."""
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, "bred.team"), team(*genomes))
        seek = shipped_scenario("seek")
        eager = replace(seek.evolution, add_node=0.5, add_link=1.0, delete_per_node=0.0)
        moving = replace(seek, lifetime=30, evolution=eager, fitness=Fitness(stand_ground=-1))
        result = _train(moving, load_any(path), ticks=ticks)
        _kept(result, path)
    assert result.births > 0, "nobody was born"
    return result


def _breeding(genomes, ticks):
    result = bred(genomes(), ticks)
    return f"{result.births:,} births, {result.gene_count:,} genes"


BREEDING = {
    "mutation at a genome's limits": partial(_breeding, lambda: [genome(9999, 999)] * 20, 300),
    "mutation at a team's limit": partial(_breeding, lambda: [genome(399)] * 5000, 150),
    "large genomes spreading": partial(
        _breeding, lambda: [genome(9000)] * 221 + [genome(0)] * 79, 100
    ),
}


def _child(work, most_bytes, pipe):
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    try:
        passed, said = True, work()
    except Exception as error:
        passed, said = False, repr(error)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    pipe.send((passed, f"{time.process_time():6.2f} s {peak:5,} MB  {said or ''!s:.110}"))


def capped(work, most_bytes=MOST_BYTES_TO_READ):
    """Whether it passed, and a line about it."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=_child, args=(work, most_bytes, theirs))
    child.start()
    child.join()
    return ours.recv() if ours.poll() else (False, f"killed by signal {-child.exitcode}")


def _trials(folder):
    """Each as a name, a file with what makes its content, the work, and the cap on memory."""
    for name, (ending, most, make) in (SMALL_LIMITS | LARGE_LIMITS).items():
        path = folder / f"file{ending}"
        load = partial(lambda path: describe(load_any(path)).splitlines()[0], path)
        yield f"{name}: load", path, partial(make, most), load, MOST_BYTES_TO_READ
        yield f"{name}: use", path, None, partial(use, path), MOST_BYTES_TO_TRAIN
        past = partial(make, most + 1)
        yield f"{name}: one more", path, past, partial(refuse, path), MOST_BYTES_TO_READ
    for name, make in HOSTILE.items():
        path = folder / name
        yield f"hostile {name}", path, make, partial(refuse, path), MOST_BYTES_TO_READ
    for name, work in BREEDING.items():
        yield name, None, None, work, MOST_BYTES_TO_TRAIN


def main(words):
    _train(shipped_scenario("seek"))  # so that no child pays for loading the kernels
    failures, last = 0, None
    with tempfile.TemporaryDirectory() as folder:
        for name, path, make, work, most_bytes in _trials(Path(folder)):
            if words and not any(word in name for word in words):
                continue
            if make:
                if last:
                    last.unlink()
                capped(lambda: write(path, make()), MOST_BYTES_TO_TRAIN)  # noqa: B023
                last = path
            passed, line = capped(work, most_bytes)
            failures += not passed
            print(f"{'ok  ' if passed else 'FAIL'} {name:42} {line}", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(sys.argv[1:])))
