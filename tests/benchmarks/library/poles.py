"""Two poles on a cart, as in Stanley and Miikkulainen (2002). The long pole starts at 1 degree."""

import itertools
import math

import numba
import numpy as np

import rtneat

START = np.array([0.0, 0.0, math.radians(1), 0.0, 0.0, 0.0])  # x, angle, angle; each with its rate
FOREVER = 100_000  # steps of 0.02 s
_SPANS = 2.16, 1.35, math.radians(3.6), math.radians(8.6)
_SHARES = 0.05, 0.25, 0.5, 0.75, 0.95
OTHER_STARTS = np.array(
    [
        [*(span * (2 * share - 1) for span, share in zip(_SPANS, shares, strict=True)), 0, 0]
        for shares in itertools.product(_SHARES, repeat=4)
    ]
)


_compiled = numba.njit(fastmath=True, error_model="numpy")


@_compiled
def _sin_and_cos(angle):
    """Taylor's series: exact to rounding while a pole is up, and thrice as quick as libm."""
    square, sin, cos = angle * angle, 1.0, 1.0
    for power in range(14, 0, -2):
        sin = 1 - sin * square * (1 / (power * (power + 1)))
        cos = 1 - cos * square * (1 / (power * (power - 1)))
    return angle * sin, cos


@_compiled
def _pole(angle, rate, mass, half_length):
    sin, cos = _sin_and_cos(angle)
    torque = 2e-6 * rate / (mass * half_length) - 9.8 * sin
    push = mass * half_length * rate * rate * sin + 0.75 * mass * torque * cos
    return push, mass * (1 - 0.75 * cos * cos), torque, cos


@_compiled
def _rates(state, force):
    _, speed, long, long_rate, short, short_rate = state
    long_push, long_mass, long_torque, long_cos = _pole(long, long_rate, 0.1, 0.5)
    short_push, short_mass, short_torque, short_cos = _pole(short, short_rate, 0.01, 0.05)
    cart = (force + long_push + short_push) / (1 + long_mass + short_mass)
    long_turn = -0.75 * (cart * long_cos + long_torque) / 0.5
    short_turn = -0.75 * (cart * short_cos + short_torque) / 0.05
    return speed, cart, long_rate, long_turn, short_rate, short_turn


@_compiled
def _moved(a, b, time):
    return (
        *(a[0] + time * b[0], a[1] + time * b[1], a[2] + time * b[2]),
        *(a[3] + time * b[3], a[4] + time * b[4], a[5] + time * b[5]),
    )


@_compiled
def _runge_kutta(state, force, time):
    first = _rates(state, force)
    second = _rates(_moved(state, first, time / 2), force)
    third = _rates(_moved(state, second, time / 2), force)
    fourth = _rates(_moved(state, third, time), force)
    total = _moved(_moved(_moved(first, second, 2.0), third, 2.0), fourth, 1.0)
    return _moved(state, total, time / 6)


@_compiled
def balance(network, inputs, lowest, start, steps):
    """The steps survived, and the wobble in the last 100. Outputs run from `lowest` to 1."""
    rtneat.reset(network)
    state = start[0], start[1], start[2], start[3], start[4], start[5]
    senses, output, wobble = np.empty(6), np.empty(1), np.zeros(100)
    for step in range(steps):
        x, speed, long, long_rate, short, short_rate = state
        senses[0], senses[1], senses[2] = x / 4.8, long / 0.52, short / 0.52
        senses[3], senses[4], senses[5] = speed / 2, long_rate / 2, short_rate / 2
        rtneat.step(network, senses[:inputs], output)
        force = 20 * ((output[0] - lowest) / (1 - lowest) - 0.5)
        state = _runge_kutta(_runge_kutta(state, force, 0.01), force, 0.01)
        wobble[step % 100] = abs(state[0]) + abs(state[1]) + abs(state[2]) + abs(state[3])
        if abs(state[0]) > 2.4 or max(abs(state[2]), abs(state[4])) > math.radians(36):
            return step, wobble.sum()
    return steps, wobble.sum()


def damping_fitness(network, lowest):
    steps, wobble = balance(network.compiled, 3, lowest, START, 1000)
    return 0.1 * steps / 1000 + (0.9 * 0.75 / wobble if steps > 100 else 0.0)


def generalises(network, lowest):
    """It lasts 100,000 steps, and 1,000 steps from at least 200 of 625 other starts."""
    if balance(network.compiled, 3, lowest, START, FOREVER)[0] < FOREVER:
        return False
    lasted = (balance(network.compiled, 3, lowest, each, 1000)[0] for each in OTHER_STARTS)
    return sum(steps == 1000 for steps in lasted) >= 200
