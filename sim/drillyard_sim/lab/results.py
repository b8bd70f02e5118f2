"""What one run of an experiment measured."""

from typing import Literal, NamedTuple


class Sample(NamedTuple):
    """A point of a learning curve."""

    seconds: float  # since the run began
    stage: int  # from 1
    success_rate: float | None
    hidden_neurons: float
    genes: float


class Mark(NamedTuple):
    exam: str
    lives: int
    successes: int


class Game(NamedTuple):
    battle: str
    opponent_stage: int | None  # for a team of the same run
    side: Literal["blue", "red"]
    battle_seed: int
    score: int
    opponent_score: int
    points: float  # 1 for a win, and a half for a draw


class StageResult(NamedTuple):
    name: str
    started: float  # seconds since the run began
    seconds: float
    has_goal: bool
    seconds_to_learn: float | None  # since the stage began; None if it never did
    success_rate: float | None
    marks: tuple[Mark, ...]
    games: tuple[Game, ...]
    refusals: tuple[str, ...]  # of commands that the course sent


class RunResult(NamedTuple):
    stages: tuple[StageResult, ...]
    curve: tuple[Sample, ...]
    state_hash: str
