"""The sum of many coups in floats, by Fourier's transform.

The sum nearly always lies in a window, which is wrapped round a circle. The transform has one
term for each frequency on that circle, and each term of the sum's transform is that of one coup,
raised to the number of coups. For coups of several kinds, those powers are multiplied.

Each term's rounding error is carried through the power. A chance is a running total, in which
quick oscillations mostly cancel, so the error of frequency k counts for only 1/k of its size.
"""

from functools import reduce
from math import exp, expm1, log, log2

import numpy as np

from exact.basics.approximate import EPSILON
from exact.basics.arrays import Array
from exact.long_run.spreads import InFloats, Listed
from exact.long_run.steps import NEGLIGIBLE, Steps, Sum, TooMuchWork

MAX_GRID = 2**23
_MOST_GRIDS = 16  # of the largest size, one for each kind of coup: about ten seconds
_WIDEST_WINDOW = 2**44
_MOST_SINES = 4_000_000
_MOST_TERMS = 20_000


def transform_error(size: int) -> float:
    """A bound on a fast transform's error, relative to its input.

    Higham's bound is less than half of this.
    """
    return 8 * EPSILON * (log2(size) + 1)


def power_of_two(least: int) -> int:
    return 1 << max(least - 1, 1).bit_length()


def _window(total: Sum) -> range:
    """The places where the sum nearly always lies. Their number is a power of two."""
    low, high = -total.reach(-1), total.reach(1)
    low -= (low - total.least) % total.spacing
    size = power_of_two((high - low) // total.spacing + 1)
    return range(low, low + size * total.spacing, total.spacing)


def _size_of(window: range) -> int:
    return (window.stop - window.start) // window.step  # too long, perhaps, for len()


def fits_a_grid(total: Sum) -> bool:
    """Whether `sum_in_floats` is sure to manage."""
    size = _size_of(_window(total))
    return size <= MAX_GRID and size * len(total.parts) <= _MOST_GRIDS * MAX_GRID


def _angles(frequencies: Array, times: Array | int, size: int) -> Array:
    """The angle of each frequency after so many places.

    Within half a turn of zero. `size` is a power of two, so overflow loses only whole turns.
    """
    turned = frequencies.astype(np.uint64) * np.asarray(times, np.uint64) + np.uint64(size // 2)
    angles: Array = ((turned % np.uint64(size)).astype(float) - size // 2) * (2 * np.pi / size)
    return angles


class _Part:
    """So many coups of one kind, on a circle of `size` places, with the sum moved down by `start`.

    Steps are measured from the likeliest one, which keeps the angles that matter small.
    """

    def __init__(self, steps: Steps, coups: int, spacing: int, size: int, start: int) -> None:
        self.steps, self.coups, self.size = steps, coups, size
        likeliest = steps.sizes[int(np.argmax(steps.chances))]
        self._moves = [(each - likeliest) // spacing for each in steps.sizes]
        self._shift = (coups * (likeliest - steps.sizes[0]) - start) // spacing % size

    def one_coup(self, size: int) -> tuple[Array, float]:
        """Every term of one coup's transform on a circle of that size, and the error of each."""
        wrapped = np.bincount([it % size for it in self._moves], self.steps.chances, size)
        return np.fft.rfft(wrapped), transform_error(size) + len(self._moves) * EPSILON

    def powers(self, frequencies: Array, logs: Array, doubt: Array | float) -> tuple[Array, Array]:
        """From the logarithms of one coup's terms, those of the sum, and the error of each."""
        turned = self.coups * logs.imag - _angles(frequencies, self._shift, self.size)
        found = np.exp(self.coups * logs.real + 1j * turned)
        steepest = self.coups * np.minimum(np.exp(logs.real) + doubt, 1) ** (self.coups - 1)
        return found, 2 * steepest * doubt + 8 * EPSILON * (self.coups * abs(logs) + 4) * abs(found)

    def precisely(self, frequencies: Array) -> tuple[Array, Array]:
        """As `powers`, from how far each term is from 1, which keeps many more digits."""
        moves = np.array([it % self.size for it in self._moves])
        angles, chances = _angles(frequencies[:, None], moves, self.size), self.steps.chances
        real, imaginary = -2 * np.sin(angles / 2) ** 2 @ chances, -np.sin(angles) @ chances
        square_less_one = np.maximum(2 * real + real**2 + imaginary**2, EPSILON - 1)
        logs = np.log1p(square_less_one) / 2 + 1j * np.arctan2(imaginary, 1 + real)
        doubt = (len(moves) + 16) * EPSILON * (abs(angles) @ chances) / np.exp(logs.real)
        return self.powers(frequencies, logs, doubt)


def _multiplied(one: tuple[Array, Array], other: tuple[Array, Array]) -> tuple[Array, Array]:
    """The products of two rows of terms, each given with its errors, and the products' errors."""
    (terms, errors), (others, their_errors) = one, other
    product = terms * others
    carried = errors * (abs(others) + their_errors) + abs(terms) * their_errors
    return product, carried + 2 * EPSILON * abs(product)


class _Circle:
    """The window, wrapped round a circle."""

    def __init__(self, total: Sum) -> None:
        self.total, self.window = total, _window(total)
        self.size = _size_of(self.window)
        # The first part is moved so that the whole sum is measured from the window's start.
        starts = [self.window.start - total.least] + [0] * (len(total.parts) - 1)
        self.parts = [
            _Part(steps, coups, total.spacing, self.size, start)
            for (steps, coups), start in zip(total.parts, starts, strict=True)
        ]

    def large_terms(self) -> Array | None:
        """The frequencies whose terms are not negligible, found on a smaller circle, if few are."""
        variances = [float(it.steps.variance) / self.total.spacing**2 for it in self.parts]
        coarse = min(power_of_two(int(2048 * max(variances) ** 0.5) + 2048), MAX_GRID // 2)
        if not coarse < self.size <= _WIDEST_WINDOW:
            return None
        logs = np.zeros(coarse // 2)  # of a bound on the sum's terms, in each gap of that circle
        each, steps = self.size // coarse, sum(len(it.steps.sizes) for it in self.parts)
        for part, variance in zip(self.parts, variances, strict=True):
            terms, doubt = part.one_coup(coarse)
            # A term's squared size bends by at most twice the variance, which bounds it in between.
            squares = (abs(terms) + doubt) ** 2 + variance * (2 * np.pi / coarse) ** 2 / 4
            logs += part.coups * np.log(np.maximum(squares[:-1], squares[1:])) / 2
            gaps = np.flatnonzero(logs > log(NEGLIGIBLE))
            # No term is above 1, so the bound holds without the parts that are still to come.
            if len(gaps) * each * steps <= _MOST_SINES:
                return (gaps[:, None] * each + np.arange(1, each + 1)).ravel()
        return None


def _error_of_chances(frequencies: Array, errors: Array) -> float:
    """The most by which these terms' errors can move a running total.

    The term of frequency k, with its conjugate, moves one by at most its size divided by k.
    """
    left_out = NEGLIGIBLE * (4 + log(_WIDEST_WINDOW))  # the tails, and the negligible terms
    return float(np.sum(errors / frequencies)) + left_out


class FromFewTerms(InFloats):
    """Running totals straight from the terms, so that the window may be of any size."""

    def __init__(self, circle: _Circle, frequencies: Array, terms: Array, errors: Array) -> None:
        self.places, self.floor = circle.window, circle.total.least
        self._frequencies, self._size = frequencies, circle.size
        # Each term stands for its conjugate too, except the last, which has none.
        self._terms = terms * np.where(2 * frequencies == circle.size, 1, 2) / circle.size
        half = np.pi * frequencies / circle.size
        self._gap = -2j * np.sin(half) * np.exp(1j * half)  # 1 less the turn for one place
        self.error = (
            _error_of_chances(frequencies, errors + 64 * EPSILON * abs(terms)) + 4 * EPSILON
        )

    def _turned(self, count: int) -> Array:
        return np.exp(1j * _angles(self._frequencies, count, self._size))

    def share(self, count: int) -> float:
        series = (1 - self._turned(count)) / self._gap
        return count / self._size + float(np.sum(self._terms * series).real)

    def faded_share(self, count: int, rate: float) -> float:
        series = (exp(-rate * count) - self._turned(count)) / (self._gap + expm1(-rate))
        constant = expm1(-rate * count) / expm1(-rate) / self._size
        return constant + float(np.sum(self._terms * series).real)

    def _area(self, count: int) -> float:
        if not count:
            return 0.0
        # The shares of 1 to count - 1 places, added up as geometric series.
        series = (count - (1 - self._turned(count)) / self._gap) / self._gap
        shares = count * (count - 1) / 2 / self._size + float(np.sum(self._terms * series).real)
        spacing, last = self.places[1] - self.places[0], self.places[count - 1]
        return shares * spacing - last * self.share(count)


def _powers_on_a_grid(
    part: _Part, frequencies: Array, terms: Array, doubt: float
) -> tuple[Array, Array]:
    """The part's terms and their errors, from one coup's `terms` at those frequencies."""
    errors = np.zeros(len(terms))
    # The lowest frequencies move a running total most, so they get the precise treatment.
    batch = max(_MOST_SINES // 4 // len(part.steps.sizes), 1)
    terms[:batch], errors[:batch] = part.precisely(frequencies[:batch])
    for start in range(batch, len(terms), batch):
        at = slice(start, start + batch)
        terms[at], errors[at] = part.powers(frequencies[at], np.log(terms[at] + NEGLIGIBLE), doubt)
    return terms, errors


def _on_a_grid(circle: _Circle) -> Listed:
    """List the chance of every place in the window, by one inverse transform."""
    frequencies, found = np.arange(1, circle.size // 2 + 1), None
    for part in circle.parts:
        terms, doubt = part.one_coup(circle.size)
        terms = terms[frequencies]
        # No term is above 1, so one that is negligible for this part is so for the whole sum.
        strong = np.flatnonzero(abs(terms) + doubt > NEGLIGIBLE ** (1 / part.coups))
        frequencies = frequencies[strong]
        own = _powers_on_a_grid(part, frequencies, terms[strong], doubt)
        found = own if found is None else _multiplied((found[0][strong], found[1][strong]), own)
    assert found is not None
    terms = np.zeros(circle.size // 2 + 1, complex)
    terms[0], terms[frequencies] = 1, found[0]
    chances = np.fft.irfft(terms, circle.size)
    del terms
    error = _error_of_chances(frequencies, found[1])
    error += transform_error(circle.size) * (circle.size * float(chances @ chances)) ** 0.5
    return Listed(circle.window, chances, error, circle.total.least)


def sum_in_floats(total: Sum) -> InFloats:
    """The spread of the sum: from few terms if they serve, or on a grid."""
    circle = _Circle(total)
    if (frequencies := circle.large_terms()) is not None:
        terms, errors = reduce(_multiplied, (it.precisely(frequencies) for it in circle.parts))
        kept = abs(terms) + errors > NEGLIGIBLE
        if np.count_nonzero(kept) <= _MOST_TERMS:
            return FromFewTerms(circle, frequencies[kept], terms[kept], errors[kept])
    if not fits_a_grid(total):
        raise TooMuchWork
    return _on_a_grid(circle)
