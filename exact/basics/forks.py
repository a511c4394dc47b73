"""Polars in a forked process, where it may wait for ever on threads that were not copied.

Each call that needs those threads asks here first, and if need be runs in a fresh process.
"""

import os
import sys

_FORKED_WITHOUT_EXEC = 0x40  # PF_FORKNOEXEC, among the flags that Linux keeps for a process


def _was_forked() -> bool:
    """Whether this process is a copy of its parent. Only Linux says, and only there is it usual."""
    try:
        with open("/proc/self/stat", "rb") as status:  # noqa: PTH123 (basics has no pathlib)
            after_name = status.read().rpartition(b")")[2].split()
    except OSError:
        return False
    return bool(int(after_name[6]) & _FORKED_WITHOUT_EXEC)


# A worker that is the first to import `exact` was forked before the hook below could see it.
_inherited = ["polars" in sys.modules and _was_forked()]


def has_lost_polars() -> bool:
    """Whether this process may have been forked from one that had polars loaded."""
    return any(_inherited)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _inherited.append("polars" in sys.modules))
