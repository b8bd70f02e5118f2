"""Activation functions, eight neurons at a time. All are bounded, so no loop can overflow."""

import math
from typing import Literal, get_args

from rtneat.core.compiling import inner
from rtneat.core.lanes import Lanes, maximum, minimum

Function = Literal["tanh", "sigmoid", "steep-sigmoid", "gaussian", "sine", "clamped"]
FUNCTIONS = get_args(Function)
TANH, SIGMOID, STEEP_SIGMOID, GAUSSIAN, SINE, CLAMPED = range(len(FUNCTIONS))
_ROUNDER = 1.5 * 2**23  # a float32 this large has no room for a fraction


@inner
def _tanh_of_double(half: Lanes) -> Lanes:
    """tanh(2 * half), to float32 precision.

    Lambert's continued fraction gives tanh(half) as a ratio. The doubling formula then shrinks
    its error, and keeps the result within -1..1.
    """
    half = minimum(maximum(half, -4.97), 4.97)
    square = half * half
    fourth = square * square
    top = half * ((135135.0 + 17325.0 * square) + fourth * (378.0 + square))
    bottom = (135135.0 + 62370.0 * square) + fourth * (3150.0 + 28.0 * square)
    return minimum(maximum(2.0 * top * bottom / (top * top + bottom * bottom), -1.0), 1.0)


@inner
def _sine_of_turns(turns: Lanes) -> Lanes:
    turns = minimum(maximum(turns, -1e5), 1e5)
    turns -= (turns + _ROUNDER) - _ROUNDER
    angle = math.tau * minimum(maximum(turns, -0.5 - turns), 0.5 - turns)  # within a quarter turn
    square = angle * angle
    tail = 1.0 - square / 42.0 * (1.0 - square / 72.0 * (1.0 - square / 110.0))
    return angle * (1.0 - square / 6.0 * (1.0 - square / 20.0 * tail))


@inner
def activate(function: int, total: Lanes) -> Lanes:
    """docs/rtneat-settings.md has the formulas."""
    if function == TANH:
        return _tanh_of_double(1.25 * total)
    if function <= STEEP_SIGMOID:
        slope = 1.0 if function == SIGMOID else 4.9
        return 0.5 + 0.5 * _tanh_of_double(0.25 * slope * total)
    if function == GAUSSIAN:
        tanh = _tanh_of_double(1.25 * total * total)
        return (1.0 - tanh) / (1.0 + tanh)  # exp(-2 u), from tanh(u)
    if function == SINE:
        total = _sine_of_turns(5.0 / math.tau * total)
    return minimum(maximum(total, -1.0), 1.0)
