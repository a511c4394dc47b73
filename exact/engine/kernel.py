"""A polynomial evaluated for many shoes at once, exactly at every size.

Each monomial is a low half times a high half (see `monomials`), so a block of shoes costs the
halves, seven small matrix products, and a short sum. docs/method.md proves that nothing is
rounded.

An evaluator plans its NumPy calls once, and replays them for each block. Suppose that a half had
only the kinds a and b, and that a2 is a(a-1). The halves of each degree are laid out as

    halves[0] = [1]    halves[1] = [a, b]    halves[2] = [a2, ab, b2]

Those that lack a come last, and they are planned first: b = 1 * b, then b2 = b * (b-1). Each of the
others is then one multiplication: a = 1 * a, a2 = a * (a-1), and ab = a times the end of halves[1].
A count of degree 2 is (low 0, high 2) + (low 1, high 1) + (low 2, high 0). In each of those three a
matrix of coefficients sums over the longer half, and the result is weighted by the shorter one.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import comb, perm
from typing import Any

import numpy as np

from exact.basics.arrays import Array, row_sums
from exact.basics.threads import in_threads
from exact.engine.compiled import chooser
from exact.engine.polynomial import Polynomial, exact_type, low_is_longer

# Shoes at a time: between Python's overhead and the cache's size, and no power of two, whose rows
# would all fall on the same cache lines.
BLOCK = 1032
_SMALL_BLOCK = 72  # for few shoes, many events, or Python integers
_EVENTS_FOR_BIG_BLOCKS = 24
_EVALUATORS_KEPT = 4
FEWEST_FOR_BLOCKS = 24
SHOES_A_JOB = 32 * BLOCK
_TABLED_SIZES = 1000


def _terms(variables: int, degree: int) -> int:
    """How many monomials of that degree there are."""
    return comb(variables - 1 + degree, degree)


class Evaluator:
    """Buffers, and the NumPy calls over them, for one polynomial. One thread uses it at a time."""

    def __init__(self, polynomial: Polynomial, dtype: type[Any], block: int) -> None:
        degree, events = polynomial.degree, len(polynomial.coefficients)
        self._block, self._dtype, self._events = block, dtype, events
        self._width = width = polynomial.width
        # The low half's shoes and the high half's lie side by side, so one call serves both.
        self._counts = np.zeros((width, 2, block), dtype)
        halves = [np.ones((_terms(width, k), 2 * block), dtype) for k in range(degree + 1)]
        self._steps: list[tuple[Callable[..., Any], tuple[Any, ...]]] = []
        self._plan_halves(halves)
        self._plan_products(polynomial, halves)

    def _plan_halves(self, halves: list[Array]) -> None:
        """Plan the multiplications that form every half.

        `halves[k]` ends with the halves that lack its first value, and so on inwards.

        So each half is one multiplication: a falling power of one value, times a half of the
        later values, which is already in place at the end of a lower degree's array.
        """
        counts = self._counts.reshape(self._width, -1)
        lowered = np.empty((len(halves) - 1, *counts.shape), self._dtype)
        taken = np.arange(len(halves) - 1).astype(self._dtype)[:, None, None]
        self._steps.append((np.subtract, (counts, taken, lowered)))
        for value in reversed(range(self._width)):
            later = self._width - 1 - value
            powers = [half[-_terms(later + 1, k)] for k, half in enumerate(halves)]
            for k in range(1, len(halves)):
                self._steps.append((np.multiply, (powers[k - 1], lowered[k - 1, value], powers[k])))
                start = len(halves[k]) - _terms(later + 1, k) + 1
                for rest in range(1, k) if later else ():
                    size = _terms(later, rest)
                    target = halves[k][start : start + size]
                    self._steps.append(
                        (np.multiply, (halves[rest][-size:], powers[k - rest], target))
                    )
                    start += size

    def _plan_products(self, polynomial: Polynomial, halves: list[Array]) -> None:
        """Plan a matrix product for each split of the degree. It sums over the longer half."""
        block, events, degree = self._block, self._events, polynomial.degree
        self._sums = np.empty((len(halves), events, block), self._dtype)
        for low, matrix in enumerate(polynomial.blocks(self._dtype)):
            pair, total = (halves[low][:, :block], halves[degree - low][:, block:]), self._sums[low]
            long, short = pair if low_is_longer(low, degree) else pair[::-1]
            if len(short) == 1:
                # A row at a time, BLAS does not copy the long half first.
                self._steps.append((np.matmul, (matrix[:, None], long, total[:, None])))
                continue
            product = np.empty((len(matrix), block), self._dtype)
            self._steps.append((np.matmul, (matrix, long, product)))
            self._steps.append((_weighted_sum, (product.reshape(-1, events, block), short, total)))

    def __call__(self, shoes: Array, out: Array) -> None:
        """Fill `out`, a row a shoe, from `shoes`, a row of counts each."""
        with np.errstate():  # restores the buffer size
            # With its usual buffer, NumPy copies short rows before it multiplies them.
            np.setbufsize(16)
            for start in range(0, len(shoes), self._block):
                part = shoes[start : start + self._block]
                self._counts[:, :, : len(part)] = part.reshape(-1, 2, self._width).T
                for step, arguments in self._steps:
                    step(*arguments)
                totals = self._sums.sum(axis=0)[:, : len(part)].T
                if out.dtype == object and self._dtype is np.float64:
                    totals = totals.astype(np.int64)
                out[start : start + len(part)] = totals


def _weighted_sum(products: Array, halves: Array, out: Array) -> None:
    np.einsum("hes,hs->es", products, halves, out=out)


@cache
def _deals_by_size(degree: int) -> Array:
    return np.array([perm(size, degree) for size in range(_TABLED_SIZES)])


def deals_of(sizes: Array, degree: int) -> Array:
    """Ordered draws of `degree` cards from shoes of those sizes, in a type that holds them."""
    if (largest := int(sizes.max(initial=0))) < _TABLED_SIZES:
        return _deals_by_size(degree).take(sizes)
    sizes = sizes.astype(_count_type(exact_type(perm(largest, degree))))
    deals = np.ones_like(sizes)
    for taken in range(degree):
        deals *= sizes - taken
    return deals


def _count_type(dtype: type[Any]) -> type[Any]:
    return object if dtype is object else np.int64


class Workbench:
    """One thread's evaluators, kept from batch to batch: their buffers are costly to set up.

    It hands over to the compiled kernel where that pays. `expected` is the shoes in the whole job.
    """

    def __init__(self, expected: int = 0) -> None:
        self._expected = expected
        self._evaluator: Callable[..., Evaluator] = lru_cache(maxsize=_EVALUATORS_KEPT)(Evaluator)

    def _evaluate_as(self, dtype: type[Any], polynomial: Polynomial, shoes: Array) -> Array:
        if compiled := chooser.CHOOSER.kernel(polynomial, dtype, len(shoes), self._expected):
            return compiled(shoes)
        counts = np.empty((len(shoes), len(polynomial.coefficients)), _count_type(dtype))
        if len(shoes) < FEWEST_FOR_BLOCKS:
            counts[:] = [polynomial.at(shoe) for shoe in shoes.tolist()]
        else:
            small = (
                dtype is object or len(shoes) < BLOCK or counts.shape[1] > _EVENTS_FOR_BIG_BLOCKS
            )
            self._evaluator(polynomial, dtype, _SMALL_BLOCK if small else BLOCK)(shoes, counts)
        return counts

    def __call__(self, polynomial: Polynomial, shoes: Array) -> Array:
        """Each event's count for each row of counts, each shoe in the fastest exact type."""
        sizes = row_sums(shoes)
        smallest, largest = (
            exact_type(perm(int(size), polynomial.degree)) for size in (sizes.min(), sizes.max())
        )
        if smallest is largest:
            return self._evaluate_as(largest, polynomial, shoes)
        distinct = np.unique(sizes)
        types = [exact_type(perm(size, polynomial.degree)) for size in distinct.tolist()]
        counts = np.empty((len(shoes), len(polynomial.coefficients)), _count_type(largest))
        for dtype in dict.fromkeys(types):
            chosen = np.isin(sizes, distinct[[each is dtype for each in types]])
            counts[chosen] = self._evaluate_as(dtype, polynomial, shoes[chosen])
        return counts


Evaluate = Callable[[Polynomial, Array], Array]


def in_parts(
    work: Callable[[Workbench, slice], Array], shoes: int, workers: int, step: int = SHOES_A_JOB
) -> Array:
    """Share the rows of a batch among threads, and join the counts that `work` gives for each part.

    The result is int64, unless some part needs Python integers.
    """
    parts = [slice(first, first + step) for first in range(0, shoes, step)]
    done = in_threads(lambda: partial(work, Workbench(shoes)), parts, workers)
    counts = np.empty(0)
    for part, found in zip(parts, done, strict=True):
        if part.start == 0:
            counts = np.empty((shoes, found.shape[1]), np.int64)
        if found.dtype == object:
            counts = counts.astype(object, copy=False)
        counts[part] = found
    return counts


def threaded(workers: int) -> Evaluate:
    """What a `Workbench` does, shared among threads."""

    def evaluate(polynomial: Polynomial, shoes: Array) -> Array:
        def work(bench: Workbench, part: slice) -> Array:
            return bench(polynomial, shoes[part])

        return in_parts(work, len(shoes), workers, SHOES_A_JOB // 4)

    return evaluate
