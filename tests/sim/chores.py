"""Jobs for the runner's tests. Workers import this, so it stays light."""

import os
import time
from pathlib import Path

from drillyard_sim.errors import UserError


def scaled(data, factor):
    print("chatter")
    return int(data) * factor


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os._exit(9)
    return 1


def die():
    os._exit(9)


def refuse():
    raise UserError("No such luck")


def nap(seconds):
    time.sleep(seconds)
    return seconds
