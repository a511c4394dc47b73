"""Whether this process was forked from one that had polars loaded, and so cannot use it."""

import os
import sys

_inherited: list[bool] = []


def has_lost_polars() -> bool:
    return any(_inherited)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _inherited.append("polars" in sys.modules))
