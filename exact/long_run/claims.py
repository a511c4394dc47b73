"""A simulator's figures, and the range in which a correct simulator's would lie.

Each range is Chernoff's bound on the computed distribution of one trial. It assumes no shape, so
it holds for few trials and for a figure as skewed as the length of play.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np

from exact.basics.approximate import Number, ends_of, error_of
from exact.basics.arrays import Array
from exact.basics.bounds import mean_band
from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import parse_rounded, parse_whole, refuse_percentage
from exact.long_run.figures import Figures
from exact.long_run.flat import fixed_sum
from exact.long_run.session import Session
from exact.long_run.spreads import Counted, Listed
from exact.long_run.terms_of_play import TermsOfPlay

CHANCES = ("ruin", "goal", "stop-loss", "ahead")
FIGURES = (*CHANCES, "mean", "mean-coups")
FALSE_ALARMS = 0.01  # at most, over all the figures together
MAX_TRIALS = 10**15
_MOST_DRAWS = 10**13  # floats cannot find a narrower range, so any more count as this many
_FLOAT_SLACK = 1e-9  # as a share of a figure: far more than rounding can move its range
_OPTION_NEEDED = {"ruin": "bankroll", "stop-loss": "stop_loss", "goal": "goal"}


class ReportedFigure(NamedTuple):
    """A figure as it was reported. `rounding` is half of its last digit."""

    name: str
    text: str
    value: Fraction
    rounding: Fraction


class ReportedFigures(NamedTuple):
    trials: int
    each: Sequence[ReportedFigure]


class _Range(NamedTuple):
    """A figure's true value, the range for a mean of trials, and the range for one trial."""

    computed: float
    low: float
    high: float
    least: float
    most: float


@dataclass(frozen=True)
class Checked:
    """A claim beside its computed value, and the range that so many trials allow.

    It is not `telling` if that range is so wide that even an absurd figure would fit: any result
    that a trial can have, or play that always stops after one hand.
    """

    claim: ReportedFigure
    computed: float
    low: float
    high: float
    fits: bool
    telling: bool


def _claim(name: str, typed: object, terms: TermsOfPlay) -> ReportedFigure:
    if name not in FIGURES:
        raise unknown("figure", name, FIGURES)
    needed = _OPTION_NEEDED.get(name)
    if needed and getattr(terms, needed) is None:
        raise InputError(f"there is no {name} to judge; give ", Option(needed))
    if name == "mean-coups" and not terms.can_stop:
        raise InputError("every session has the same length; give ", Option("bankroll"))
    text = str(typed)
    if name not in CHANCES:
        refuse_percentage(text, f"the {name} of one trial as a plain number, like {name}=49.6")
    value, last_digit = parse_rounded(text)
    if name in CHANCES and not 0 <= value <= 1:
        raise InputError(f"{quoted(text)} is not a chance; give one from 0 to 1, or like 38%")
    is_bare_certainty = name in CHANCES and last_digit >= 1  # a plain 0 or 1 means none or all
    return ReportedFigure(name, text, value, Fraction(0) if is_bare_certainty else last_digit / 2)


def parse_claims(
    trials: int | str | None, reported: Pairs | None, terms: TermsOfPlay
) -> ReportedFigures | None:
    """The number of trials and their figures. None if neither is given."""
    if trials is None and reported is None:
        return None
    if trials is None or reported is None:
        raise InputError(
            "a figure is judged by how many sessions were simulated; give both, as in ",
            Option("trials", 10000),
            " ",
            Option("reported", "ruin=38%"),
        )
    with located(Option("trials")):
        count = parse_whole(trials, 1, MAX_TRIALS)
    with located(Option("reported")):
        pairs = parse_pairs(reported, "ruin=38%")
        named = {str(name).lower().replace("_", "-"): figure for name, figure in pairs}
        if len(named) < len(pairs) or not named:
            raise InputError("give each figure once; write it like ruin=38%")
        return ReportedFigures(
            count, [_claim(name, figure, terms) for name, figure in named.items()]
        )


def _drawn(values: Array, chances: Array, mean: Number, draws: int, alpha: float) -> _Range:
    """For the mean of so many draws of those values, whose true mean is `mean`."""
    chances = np.maximum(chances, 0) / np.maximum(chances, 0).sum()
    low, high = mean_band(values, chances, min(draws, _MOST_DRAWS), alpha)
    doubt, possible = error_of(mean) + abs(values @ chances - float(mean)), values[chances > 0]
    return _Range(float(mean), low - doubt, high + doubt, possible.min(), possible.max())


def _of_a_chance(chance: Number, trials: int, alpha: float) -> _Range:
    def band(end: Fraction) -> tuple[float, float]:
        share = min(max(end, Fraction(0)), Fraction(1))
        chances = np.array([float(share), float(1 - share)])
        return mean_band(np.array([1.0, 0.0]), chances, min(trials, _MOST_DRAWS), alpha)

    least, most = ends_of(chance)
    if least == most and chance in (0, 1):
        return _Range(*[float(chance)] * 5)
    return _Range(float(chance), band(least)[0], band(most)[1], 0, 1)


def _of_the_mean(session: Session, found: Figures, trials: int, alpha: float) -> _Range:
    assert found.mean is not None
    if session.is_fixed:
        # Each stint's hands are so many draws of one hand, and the stints share the false alarms.
        parts, ranges = fixed_sum(session).parts, []
        for steps, hands in parts:
            nets = np.array(steps.sizes, float) * float(steps.unit)
            mean = steps.mean * steps.unit
            one_hand = _drawn(nets, steps.chances, mean, trials * hands, alpha / len(parts))
            ranges.append(hands * np.array(one_hand))
        return _Range(*np.sum(ranges, axis=0))
    if isinstance(found.spread, Counted | Listed):
        places, chances = found.spread.listed()
        return _drawn(places * float(found.unit), chances, found.mean, trials, alpha)
    # All that is known is where ruin can leave the bettor. Every trial ends there.
    least, most = map(float, ends_of(found.mean))
    return _Range(float(found.mean), least, most, least, most)


def _of_the_length(found: Figures, trials: int, alpha: float) -> _Range:
    assert found.coups is not None
    if isinstance(found.lengths, Mapping):
        lengths, chances = np.array(list(found.lengths.items()), float).T
        return _drawn(lengths, chances, found.coups, trials, alpha)
    mean, error = float(found.coups), error_of(found.coups)
    if found.lengths is None:  # only the mean is known, so this is Markov's bound
        return _Range(mean, 1, (mean + error) / alpha, 1, inf)
    low, high = found.lengths.mean_length_band(trials, alpha)
    return _Range(mean, low - error, high + error, 1, inf)


def checked(
    claim: ReportedFigure, claims: ReportedFigures, session: Session, found: Figures
) -> Checked:
    """Hold one of the claims against the figures that were found for the session."""
    trials, alpha = claims.trials, FALSE_ALARMS / len(claims.each)
    if claim.name == "ahead":
        allowed = _of_a_chance(found.ahead_level_behind[0], trials, alpha)
    elif claim.name in CHANCES:
        allowed = _of_a_chance(found.endings[claim.name.replace("-", "_")].chance, trials, alpha)
    elif found.mean is None:
        raise InputError(
            f"the mean length of this play is infinite, so it has no {claim.name} to judge; give "
            "the simulator's own limit as ",
            Option("hands"),
            " or ",
            Option("goal"),
        )
    elif claim.name == "mean":
        allowed = _of_the_mean(session, found, trials, alpha)
    else:
        allowed = _of_the_length(found, trials, alpha)
    computed, low, high, least, most = map(float, allowed)
    slack = float(claim.rounding) + _FLOAT_SLACK * max(abs(computed), 1)

    def allows(figure: Fraction | float) -> bool:
        return low - slack <= figure <= high + slack

    is_too_wide = (allows(least) and allows(most)) or (claim.name == "mean-coups" and allows(1))
    telling = least == most or not is_too_wide
    return Checked(claim, computed, low, high, allows(claim.value), telling)
