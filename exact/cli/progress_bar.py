"""A progress bar on stderr, shown on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from exact.basics.progress import Progress, no_progress


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    from tqdm import tqdm

    with tqdm(unit=f" {unit}", unit_scale=True, leave=False, delay=0.3) as bar:

        def show(done: int, total: int | None) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
