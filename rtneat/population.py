"""A population that hands out candidates and is told how they did."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from rtneat import storage
from rtneat.cache import CORE, cache_folder
from rtneat.candidate import Candidate, HallOfFame
from rtneat.checks import LARGEST_FITNESS, fitness_value, whole_number, within_schema
from rtneat.core.desk import BREED_GENERATION, BREED_ROUND, serve
from rtneat.core.genomes import MAX_INPUTS, MAX_NEURONS
from rtneat.core.networks import FEED_FORWARD
from rtneat.core.parcels import parcel_for
from rtneat.core.pool import NOBODY, Pool
from rtneat.core.realtime import round_size
from rtneat.core.settings import Settings
from rtneat.founding import first_pool, restarted
from rtneat.genome import Genome
from rtneat.network import Network, pack_genome, plan_of
from rtneat.pools import with_room
from rtneat.progress import ProgressBar
from rtneat.stopping import Reason, Stop, Watched

MAX_SIZE = 100_000

Founder = Candidate | Network | Genome


class Population:
    """`ask` for a candidate, try its network, and `tell` its fitness. Higher is better."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: int = 150,
        *,
        recurrent: bool = False,
        seed: int | None = None,
        settings: Settings | None = None,
        founders: Iterable[Founder] = (),
        hall_of_fame: int = 10,
    ) -> None:
        inputs = whole_number("inputs", inputs, 0, MAX_INPUTS)
        outputs = whole_number("outputs", outputs, 1, MAX_NEURONS)
        size = whole_number("size", size, 2, MAX_SIZE)
        places = whole_number("hall_of_fame", hall_of_fame, 1, MAX_SIZE)
        rng = np.random.default_rng(None if seed is None else whole_number("seed", seed, 0))
        settings = within_schema("settings", Settings() if settings is None else settings, Settings)
        genomes = [_genome_of(each, inputs, outputs, recurrent) for each in founders]
        if len(genomes) > size:
            raise ValueError(f"there are {len(genomes)} founders for a population of {size}")

        _announce_compiling()
        pool = first_pool(inputs + 1, outputs, size, plan_of(recurrent), settings, genomes, rng)
        self._begin(pool, settings, range(size), HallOfFame(places), 0)
        self._started_at = 0  # evaluations, at the latest restart

    def _begin(
        self, pool: Pool, settings: Settings, waiting: Iterable[int], hall: HallOfFame, told: int
    ) -> None:
        self._settings, self._hall, self._evaluations = settings, hall, told
        self._lock = threading.RLock()
        self._size = len(pool.members) // 2
        self._generational = settings.scheduler == "generational"
        self._born = np.zeros(self._size if self._generational else round_size(self._size), int)
        self._waiting = deque(waiting)  # slots that have yet to be handed out
        self._out: dict[int, tuple[int, Candidate]] = {}  # by birth, with their slots
        self._adopt(pool)

    def _adopt(self, pool: Pool) -> None:
        request, parcel = np.zeros(1, np.int64), parcel_for(pool)
        self._pool, self._request, self._parcel = pool, request.data, parcel.data
        self._desk = serve(pool, request, self._born, parcel)
        members = pool.members
        self._births, self._fitness = members["birth"].data, members["fitness"].data
        self._rows, self._species_ids = members["species"].data, pool.species["id"].data
        self._eligible, self._needs_room = members["eligible"].data, pool.state["needs_room"].data

    def ask(self) -> Candidate:
        """The next candidate to try. Up to `size` may be out at a time."""
        with self._lock:
            out = len(self._out)
            if out >= self._size or (self._generational and out and not self._waiting):
                raise RuntimeError(
                    f"{out} still out; tell their fitness first, or call take_back()"
                )
            try:
                if not self._waiting:
                    self._breed()
                slot = self._waiting.popleft()
                candidate = self._candidate(slot)
            except BaseException:
                self._mend()
                raise
            self._out[candidate.birth] = slot, candidate
            return candidate

    def _mend(self) -> None:
        """Ctrl-C can stop Python anywhere, though not a kernel. So the arrays have the truth."""
        self._adopt(self._pool)
        members = self._pool.members
        untold = np.flatnonzero((members["birth"] != NOBODY) & ~members["eligible"]).tolist()
        known = {*self._waiting, *(slot for slot, _ in self._out.values())}
        self._waiting.extendleft(slot for slot in reversed(untold) if slot not in known)

    def take_back(self) -> None:
        """Give up on the candidates that are out. They are asked again, in the same order."""
        with self._lock:
            self._waiting, self._out = deque(self._untold()), {}

    def _untold(self) -> list[int]:
        return [*(slot for slot, _ in self._out.values()), *self._waiting]

    def _candidate(self, slot: int) -> Candidate:
        self._request[0] = slot
        parcel = bytes(self._parcel[: next(self._desk)])
        return Candidate(parcel, self._births[slot], self._species_ids[self._rows[slot]])

    def _breed(self) -> None:
        span = self._settings.restart_every * self._size
        if span and not self._out and self._evaluations >= self._started_at + span:
            self._pool, self._started_at = restarted(self._pool, self._settings), self._evaluations
            self._adopt(self._pool)
            self._waiting.extend(range(self._size))
            return
        if self._needs_room[0]:
            self._adopt(with_room(self._pool))
        self._request[0] = BREED_GENERATION if self._generational else BREED_ROUND
        next(self._desk)
        self._waiting.extend(self._born.tolist())

    def tell(self, candidate: Candidate, fitness: float) -> None:
        """Say how a candidate did, once. Any finite number will do."""
        if type(fitness) is not float or not -LARGEST_FITNESS <= fitness <= LARGEST_FITNESS:
            fitness = fitness_value(fitness)
        with self._lock:
            slot, original = self._claim(candidate)
            # Ctrl-C arrives only at a call, so it can't come between these four lines.
            del self._out[candidate.birth]
            candidate.fitness = original.fitness = self._fitness[slot] = fitness  # type: ignore[call-overload]
            self._eligible[slot] = True
            self._evaluations += 1
            if fitness > self._hall.bar:
                try:
                    self._hall.admit(original)
                except KeyboardInterrupt:
                    self._hall.admit(original)
                    raise

    def _claim(self, candidate: Candidate) -> tuple[int, Candidate]:
        """It may be a copy that has been to another process."""
        if not isinstance(candidate, Candidate):
            raise TypeError(f"tell takes a candidate from ask, not {candidate!r:.80}")
        if candidate.fitness is not None:
            raise ValueError(f"the fitness of candidate {candidate.birth} has already been told")
        entry = self._out.get(candidate.birth)
        if entry is None or not (entry[1] is candidate or entry[1].is_copy_of(candidate)):
            raise ValueError(f"this population isn't waiting for candidate {candidate.birth}")
        return entry

    def ask_many(self, count: int | None = None) -> list[Candidate]:
        """By default, as many as may be out: `size`, or what is left of the generation."""
        with self._lock:
            in_generation = self._generational and (self._waiting or self._out)
            most = len(self._waiting) if in_generation else self._size - len(self._out)
            count = max(most, 1) if count is None else whole_number("count", count, 0)
            if count > most:
                raise RuntimeError(f"only {most} more candidates can be out until some are told")
            return [self.ask() for _ in range(count)]

    def tell_many(self, candidates: Sequence[Candidate], fitnesses: Iterable[float]) -> None:
        """If this raises an error, nothing has been told."""
        scores = [fitness_value(fitness) for fitness in fitnesses]
        if len(scores) != len(candidates):
            raise ValueError(f"there are {len(candidates)} candidates but {len(scores)} fitnesses")
        if len({self._claim(candidate)[0] for candidate in candidates}) != len(candidates):
            raise ValueError("a candidate is listed twice")
        for candidate, fitness in zip(candidates, scores, strict=True):
            self.tell(candidate, fitness)

    def run(
        self,
        evaluate: Callable[[Network], float],
        *,
        target: float | None = None,
        budget: int | None = None,
        patience: int | None = None,
        watch: Watched = "best",
        tolerance: float = 0.0,
        progress: bool = True,
    ) -> Reason:
        """Ask, evaluate and tell until there is a reason to `Stop`, and return that reason.

        It first takes back the candidates that are out, and so it does after an error or Ctrl-C.
        """
        stop = Stop(
            target=target, budget=budget, patience=patience, watch=watch, tolerance=tolerance
        )
        self.take_back()
        try:
            with ProgressBar(budget, shown=progress) as bar:
                while not (reason := self._reason_to(stop, watch)):
                    bar.show(self._evaluations, self._hall.record)
                    candidate = self.ask()
                    self.tell(candidate, evaluate(candidate.network()))
        finally:
            self.take_back()
        return reason

    def _reason_to(self, stop: Stop, watch: Watched) -> Reason | None:
        looks_at_mean = watch == "mean" and self._evaluations % self._size == 0
        mean = self.mean_fitness if looks_at_mean else None
        return stop.reason(self._evaluations, self._hall.record, mean)

    @property
    def best(self) -> Candidate:
        """The candidate with the highest fitness ever told."""
        if not self._evaluations:
            raise RuntimeError("there is no best candidate until a fitness has been told")
        return self._hall.candidates[0]

    @property
    def hall_of_fame(self) -> list[Candidate]:
        """The candidates with the highest fitness ever told, best first."""
        return list(self._hall.candidates)

    @property
    def members(self) -> list[Candidate]:
        """The living members whose fitness has been told, best first."""
        with self._lock:
            table = self._pool.members
            slots = np.flatnonzero(table["eligible"])
            members = []
            for slot in slots[np.argsort(-table["fitness"][slots], kind="stable")].tolist():
                members.append(self._candidate(slot))
                members[-1].fitness = self._fitness[slot]
        return members

    @property
    def mean_fitness(self) -> float | None:
        """Of `members`; None while there are none."""
        fitness = self._pool.members["fitness"][self._pool.members["eligible"]]
        return float(fitness.mean()) if len(fitness) else None

    @property
    def species(self) -> dict[int, int]:
        """The number of members in each living species, by an id that is never reused."""
        table = self._pool.species
        return dict(sorted(table[["id", "headcount"]][table["headcount"] > 0].tolist()))

    @property
    def evaluations(self) -> int:
        """How many fitnesses have been told."""
        return self._evaluations

    @property
    def size(self) -> int:
        return self._size

    @property
    def settings(self) -> Settings:
        return self._settings

    def save(self, path: str | Path) -> None:
        """Write JSON from which `load` goes on exactly. Candidates that are out are asked again."""
        with self._lock:
            storage.write(path, self.__getstate__())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        population = cls.__new__(cls)
        with storage.reading(path, storage.StoredPopulation) as stored:
            population.__setstate__(stored)
        return population

    def __getstate__(self) -> storage.StoredPopulation:
        pool = self._pool
        return storage.StoredPopulation(
            inputs=pool.genomes.inputs - 1,
            outputs=pool.genomes.outputs,
            size=self._size,
            recurrent=pool.networks.plan != FEED_FORWARD,
            settings=storage.in_full(self._settings),
            evaluations=self._evaluations,
            started_at=self._started_at,
            hall_places=self._hall.places,
            hall_of_fame=[
                storage.Famous(each.birth, each.species, each.fitness or 0.0, each.genome)
                for each in self._hall.candidates
            ],
            waiting=self._untold(),
            **storage.pool_fields(pool),
        )

    def __setstate__(self, stored: storage.StoredPopulation) -> None:
        pool, settings = storage.restored(stored, plan_of(stored.recurrent))
        hall = HallOfFame(stored.hall_places)
        for birth, species, fitness, genome in map(storage.fields_of, stored.hall_of_fame):
            genome.validate(stored.inputs + 1, stored.outputs)
            parcel = pack_genome(genome, stored.inputs, stored.recurrent)
            hall.admit(Candidate(parcel, birth, species, fitness))
        self._begin(pool, settings, stored.waiting, hall, stored.evaluations)
        self._started_at = stored.started_at

    def __repr__(self) -> str:
        best = f", best fitness {self.best.fitness:g}" if self._evaluations else ""
        return (
            f"<Population of {self._size}: {self._evaluations:,} evaluations, "
            f"{len(self.species)} species{best}>"
        )


@cache
def _announce_compiling() -> None:
    if not any(cache_folder(CORE).rglob("desk.serve*")):
        notice = "Compiling rtneat for this machine, once. It takes about 20 s."
        logging.getLogger(__name__).warning(notice)


def _genome_of(founder: Any, inputs: int, outputs: int, recurrent: bool) -> Genome:
    if isinstance(founder, Candidate):
        founder = founder.network()
    if isinstance(founder, Network):
        if (founder.inputs, founder.outputs) != (inputs, outputs):
            raise ValueError(
                f"a founder has {founder.inputs} inputs and {founder.outputs} outputs, where "
                f"the population has {inputs} and {outputs}"
            )
        founder = founder.genome
    if not isinstance(founder, Genome):
        raise TypeError(f"a founder must be a candidate, network or genome, not {founder!r:.80}")
    return founder.checked(inputs + 1, outputs, acyclic=not recurrent)
