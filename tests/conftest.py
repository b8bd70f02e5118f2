import os

from hypothesis import HealthCheck, settings

# Kernels index without checks. The suite, and every process that it starts, compiles them in.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("ARCADE_SOUND_BACKENDS", "silent")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile before the workers start, or each of them would."""
    from drillyard_sim import warmup

    if not (warmup.is_warm() or session.config.option.collectonly):
        warmup.warm_up(lambda step: None)
