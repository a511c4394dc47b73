"""How a long job says how far it has come."""

from collections.abc import Callable

# Long jobs call this with the work done so far and the whole, where that is known.
Progress = Callable[[int, int | None], None]


def no_progress(done: int, total: int | None) -> None:
    """The default for library calls."""
