"""Polars in a forked process, where it may wait for ever on threads that were not copied."""

import os
import sys
import threading

TRIAL_SECONDS = 10.0  # for a sum that takes a millisecond, even on a busy machine

_inherited: list[bool] = []


def has_lost_polars() -> bool:
    """Whether this process was forked from one that had polars loaded."""
    return any(_inherited)


def check_polars() -> None:
    """Raise where polars would hang. It is tried, since it still runs if it was only imported."""
    if not has_lost_polars():
        return
    polars = sys.modules["polars"]
    query = polars.LazyFrame({"it": [1, 2]}).select(polars.all().sum(), one=1)
    trial = threading.Thread(target=query.collect, daemon=True)
    trial.start()
    trial.join(TRIAL_SECONDS)
    if trial.is_alive():
        raise RuntimeError(
            "this needs polars, which cannot run in a worker forked after it was used; start "
            'workers with multiprocessing.get_context("spawn")'
        )


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _inherited.append("polars" in sys.modules))
