"""How a long job says how far it has come."""

from collections.abc import Callable

from exact.basics.errors import check_type

# Long jobs call this with the work done so far and the whole, where that is known.
Progress = Callable[[int, int | None], None]


def no_progress(done: int, total: int | None) -> None:
    """The default for library calls."""


def check_progress(progress: Progress) -> None:
    check_type(progress, Callable, "give progress a function of the work done and the work in all")
