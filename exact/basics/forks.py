"""Polars in a forked process, where it may wait for ever on threads that were not copied.

Each call that needs those threads asks here first, and if need be runs in a fresh process.
"""

import os
import sys

_inherited: list[bool] = []


def has_lost_polars() -> bool:
    """Whether this process was forked from one that had polars loaded."""
    return any(_inherited)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _inherited.append("polars" in sys.modules))
