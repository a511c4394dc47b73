"""Sharing NumPy work among cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from exact.basics.errors import located
from exact.basics.messages import Option
from exact.basics.numbers import parse_whole

MAX_WORKERS = 64
# Threads share the interpreter's lock between NumPy calls, so more than a few gain nothing.
_USUAL_WORKERS = 4

Job = TypeVar("Job")
Done = TypeVar("Done")

_blas_lock = threading.Lock()
_blas_limits: list[Any] = []


def parse_workers(typed: int | str | None) -> int:
    """Read a number of threads. By default, the usable cores or a lower OMP_NUM_THREADS."""
    if typed is not None:
        with located(Option("workers")):
            return parse_whole(typed, 1, MAX_WORKERS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores or 1, _USUAL_WORKERS, max(int(asked), 1) if asked.isdecimal() else MAX_WORKERS)


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """Hold BLAS to one thread, since more only slow products this small.

    The last caller out restores its threads.
    """
    with _blas_lock:
        _blas_limits.append(_thread_pools().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _blas_lock:
            _blas_limits.pop().restore_original_limits()


def ahead(work: Callable[[Job], Done], jobs: Iterable[Job], workers: int = 1) -> Iterator[Done]:
    """Results in the jobs' order, worked out a little before they are asked for."""
    from concurrent.futures import Future, ThreadPoolExecutor

    pool, is_abandoned = ThreadPoolExecutor(workers), False
    try:
        waiting: deque[Future[Done]] = deque()
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) > workers:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()
    except GeneratorExit:
        is_abandoned = True
        raise
    finally:
        # The garbage collector may close this anywhere, even under the lock that joining needs.
        pool.shutdown(wait=not is_abandoned, cancel_futures=True)


def in_threads(
    new_worker: Callable[[], Callable[[Job], Done]], jobs: Sequence[Job], workers: int
) -> Iterator[Done]:
    """Results in the jobs' order. Each thread makes one worker, and keeps it."""
    with _one_blas_thread():
        if workers == 1 or len(jobs) == 1:
            yield from map(new_worker(), jobs)
            return
        own = threading.local()

        def work(job: Job) -> Done:
            if not hasattr(own, "worker"):
                own.worker = new_worker()
            done: Done = own.worker(job)
            return done

        yield from ahead(work, jobs, workers)
