"""Rules with senses and sliders that a user has written in Python."""

import dataclasses
import inspect
import re
from collections.abc import Collection, Mapping

from drillyard_sim.engine.constants import MAX_OWN_SLIDERS, SLIDERS
from drillyard_sim.errors import UserError
from drillyard_sim.rules import RULES, SHIPPED_RULES, STANDARD, Measure, Rules

MAX_OWN_SENSES = 100
_RULES_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")
_MEASURE_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")  # so that advice and TOML can name it


def define_rules(
    name: str,
    senses: Mapping[str, Measure] | None = None,
    sliders: Mapping[str, Measure] | None = None,
) -> Rules:
    """The standard rules with more senses and sliders. They replace any own rules of this name.

    Each function takes a `View`, and returns an array with a number for each soldier.
    """
    if not (isinstance(name, str) and _RULES_NAME.fullmatch(name)):
        raise UserError(f"A name for rules is up to 40 letters, digits and -_. but not {name!r}.")
    if name.lower() in SHIPPED_RULES:
        raise UserError(f"The name {name} belongs to shipped rules. Choose another.")
    senses = _checked("sense", senses, [*STANDARD.senses, *STANDARD.actions], MAX_OWN_SENSES)
    sliders = _checked("slider", sliders, SLIDERS, MAX_OWN_SLIDERS)
    *shipped, bias = STANDARD.senses.items()
    own = [(sense, _meaning(measure)) for sense, measure in senses.items()]
    RULES[name] = dataclasses.replace(
        STANDARD,
        name=name,
        senses=dict([*shipped, *own, bias]),
        own_senses=senses,
        own_sliders=sliders,
    )
    return RULES[name]


def _meaning(measure: Measure) -> str:
    return (inspect.getdoc(measure) or "A sense of these rules' own").splitlines()[0]


def _checked(
    kind: str, measures: Mapping[str, Measure] | None, taken: Collection[str], most: int
) -> dict[str, Measure]:
    if not isinstance(measures, Mapping | None):
        raise UserError(f"{kind}s must be a dict from names to functions, not {measures!r:.60}")
    measures = dict(measures or {})
    if len(measures) > most:
        raise UserError(f"There are {len(measures)} own {kind}s, and the limit is {most}.")
    for name, measure in measures.items():
        if not (isinstance(name, str) and _MEASURE_NAME.fullmatch(name)):
            raise UserError(
                f"A {kind}'s name is a small letter, then up to 39 small letters, digits and "
                f"underscores, but not {name!r}."
            )
        if name in taken:
            raise UserError(f"The standard rules already use the name `{name}`. Choose another.")
        if not callable(measure):
            raise UserError(f"The {kind} `{name}` must be a function, not {measure!r:.60}")
    return measures
