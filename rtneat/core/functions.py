"""Activation functions, eight neurons at a time."""

from typing import Literal, get_args

from rtneat.core.compiling import inner
from rtneat.core.lanes import Lanes, maximum, minimum

Function = Literal["tanh", "sigmoid"]
FUNCTIONS = get_args(Function)
TANH, SIGMOID = range(len(FUNCTIONS))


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
def activate(function: int, total: Lanes) -> Lanes:
    """`tanh` is tanh(2.5 x), and `sigmoid` is 1 / (1 + exp(-x))."""
    if function == TANH:
        return _tanh_of_double(1.25 * total)
    return 0.5 + 0.5 * _tanh_of_double(0.25 * total)
