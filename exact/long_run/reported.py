"""A simulator's figures, held against the computed distribution; and the cause, if they fail."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from exact.basics.approximate import Number
from exact.basics.arrays import Array
from exact.basics.bounds import mean_band
from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import parse_rounded, parse_whole
from exact.basics.progress import Progress
from exact.basics.verdicts import CONSISTENT, INCONCLUSIVE, INCONSISTENT
from exact.long_run.session import Played, Session
from exact.long_run.spreads import sides_of
from exact.long_run.steps import Steps, TooMuchWork
from exact.long_run.sums import sum_of
from exact.long_run.systems.cases import TIE, Side
from exact.long_run.systems.solving import variance_of_length
from exact.long_run.systems.staking import ALL_IN, STOP
from exact.long_run.terms_of_play import CHARTED_TAIL, TermsOfPlay
from exact.rules.bet import Bet
from exact.rules.row import Row

CHANCES = ("ruin", "goal", "ahead")
FIGURES = (*CHANCES, "mean", "mean-coups")
FALSE_ALARMS = 0.01  # at most, over all the figures together
MAX_TRIALS = 10**15
_NO_CAUSE = "None of the usual causes fits. Check the system's rules, and when play stops."


class Claim(NamedTuple):
    """A figure as it was reported. `rounding` is half of its last digit."""

    name: str
    text: str
    value: Fraction
    rounding: Fraction


class Sampled(NamedTuple):
    """What one trial can give for a figure: the sum of so many `draws` of these values."""

    values: Array
    chances: Array
    draws: int = 1


@dataclass(frozen=True)
class Checked:
    """A claim beside its computed value, and the range that so many trials allow."""

    claim: Claim
    computed: float
    low: float
    high: float
    could_fail: bool

    @property
    def fits(self) -> bool:
        slack = float(self.claim.rounding) + 1e-9 * max(abs(self.computed), 1)
        return self.low - slack <= self.claim.value <= self.high + slack


@dataclass(frozen=True)
class Judgement:
    trials: int
    checked: tuple[Checked, ...]
    verdict: str
    cause: str | None


def _claim(name: str, text: str, terms: TermsOfPlay) -> Claim:
    if name not in FIGURES:
        raise unknown("figure", name, FIGURES)
    needs = {"ruin": "bankroll", "mean-coups": "bankroll", "goal": "goal"}.get(name)
    if needs and getattr(terms, needs) is None:
        raise InputError(f"there is no {name} without a {needs}; give ", Option(needs))
    value, last_digit = parse_rounded(text)
    if name in CHANCES and not 0 <= value <= 1:
        raise InputError(f"{quoted(text)} is not a chance; give one from 0 to 1, or like 38%")
    is_bare_certainty = name in CHANCES and text in ("0", "1")
    return Claim(name, text, value, Fraction(0) if is_bare_certainty else last_digit / 2)


def parse_claims(
    trials: int | str | None, reported: Pairs | None, terms: TermsOfPlay
) -> tuple[int, list[Claim]] | None:
    """The number of trials and their figures. None if neither is given."""
    if trials is None and reported is None:
        return None
    if trials is None or reported is None:
        raise InputError(
            "a figure is judged by the runs of play behind it; give both, as in ",
            Option("trials", 10000),
            " ",
            Option("reported", "ruin=38%"),
        )
    with located(Option("trials")):
        count = parse_whole(trials, 1, MAX_TRIALS)
    with located(Option("reported")):
        pairs = parse_pairs(reported, "ruin=38%")
        names = [str(name).lower().replace("_", "-") for name, _ in pairs]
        if len(set(names)) < len(names) or not names:
            raise InputError("give each figure once; write it like ruin=38%")
        return count, [
            _claim(name, str(it), terms) for name, (_, it) in zip(names, pairs, strict=True)
        ]


def _flag(chance: Number) -> Sampled:
    return Sampled(np.array([1.0, 0.0]), np.array([float(chance), 1 - float(chance)]))


def _lengths(played: Played, progress: Progress) -> Sampled:
    """The number of coups. Where play was solved and not stepped, its shape is approximate."""
    if reaching := played.play.lengths:
        return Sampled(np.arange(1.0, len(reaching) + 1), -np.diff(reaching, append=0).clip(max=0))
    # The time for a drifting walk to cross a line is inverse Gaussian. Fit its mean and variance.
    mean, variance = played.play.coups, variance_of_length(played.play.chain, progress)
    if variance <= 1e-9 * mean**2:
        return Sampled(np.array([mean]), np.ones(1))
    shape, scale = mean**3 / variance, variance / mean
    coups = np.geomspace(mean**2 / (mean + 100 * scale), mean + 100 * scale, 4000)
    chances = np.exp(-shape * (coups - mean) ** 2 / (2 * mean**2 * coups)) / np.sqrt(coups)
    chances /= chances.sum()
    return Sampled(coups * mean / (coups @ chances), chances)


def _with_no_stops(session: Session) -> dict[str, Sampled]:
    """Flat stakes and no bankroll: a plain sum, which may be of any length."""
    table, hands = session.table(), session.terms.hands or 1
    nets: dict[Fraction, Fraction] = {}
    for case in table.cases:
        net = table.settled(0, case, 1)[0]
        nets[net] = nets.get(net, Fraction(0)) + case.chance
    ahead = sides_of(sum_of(Steps.of(nets), hands, float(CHARTED_TAIL)))[0]
    values, chances = np.array(list(nets.items()), float).T
    return {"ahead": _flag(ahead), "mean": Sampled(values, chances, hands)}


def _sampled(
    session: Session, names: Sequence[str], progress: Progress, played: Played | None = None
) -> Mapping[str, Sampled]:
    if session.staking.is_flat and session.terms.bankroll is None:
        return _with_no_stops(session)
    played = played or session.play(progress)
    ended, unit = played.play.ended, float(played.play.chain.unit)
    found = {
        "ruin": _flag(played.ruin),
        "goal": _flag(played.goal),
        "ahead": _flag(sides_of(played.spread)[0]),
        "mean": Sampled(unit * np.arange(ended.start, ended.stop), ended.each / ended.sum()),
    }
    return found | ({"mean-coups": _lengths(played, progress)} if "mean-coups" in names else {})


def _checked(
    claims: Sequence[Claim], trials: int, sampled: Mapping[str, Sampled]
) -> Iterator[Checked]:
    for claim in claims:
        values, chances, draws = sampled[claim.name]
        low, high = mean_band(values, chances, trials * draws, FALSE_ALARMS / len(claims))
        possible, rounding = values[chances > 0], float(claim.rounding) / draws + 1e-9
        allows_any = low - rounding <= possible.min() and high + rounding >= possible.max()
        could_fail = len(possible) == 1 or not allows_any
        yield Checked(claim, draws * float(values @ chances), draws * low, draws * high, could_fail)


def _with_bets(session: Session, changed: Callable[[Bet], Bet]) -> Session:
    def side_of(wagers: Side) -> Side:
        return tuple(replace(wager, bet=changed(wager.bet)) for wager in wagers)

    sides = tuple(map(side_of, session.sides))
    return replace(session, wagers=side_of(session.wagers), sides=sides)


def _losing_ties(bet: Bet) -> Bet:
    """The bet, with each row that pushes on a tie made to lose there."""
    rows = []
    for row in bet.rows:
        is_a_push = row.pays == 0 and row.meter_share is None
        rows += [Row(f"tie and ({row.when})", -1), row] if is_a_push else [row]
    return bet.vary(rows=rows) if len(rows) > len(bet.rows) else bet


def _usual_causes(session: Session) -> Iterator[tuple[str, Session]]:
    """Each thing that simulators do otherwise, with the session that it would give."""
    staking, convention = session.staking, "That is another convention, and no bug"
    yield (
        "Ties are settled as losses. A tie should return the stake.",
        _with_bets(session, _losing_ties),
    )
    yield (
        "No commission is taken from wins.",
        _with_bets(session, lambda bet: bet.vary(commission=0) if bet.commission else bet),
    )
    if any(case.winner != TIE for case in session.table().cases):
        yield (
            f"Ties are not counted as coups. {convention}.",
            replace(session, staking=replace(staking, counts_ties=False)),
        )
    if session.terms.bankroll is not None and not staking.is_flat:
        other, does = (ALL_IN, "goes all in") if staking.when_short == STOP else (STOP, "stops")
        yield (
            f"The bettor {does} when short. {convention}: give --when-short {other}.",
            replace(session, staking=replace(staking, when_short=other)),
        )
    yield (
        f"There is no table limit. {convention}: leave out --table-max.",
        replace(session, staking=replace(staking, table_max=None)),
    )


def _cause(session: Session, trials: int, claims: Sequence[Claim], progress: Progress) -> str:
    fitting = []
    for text, other in _usual_causes(session):
        if other != session:
            with suppress(TooMuchWork, InputError):  # then that cause cannot be tried
                sampled = _sampled(other, [claim.name for claim in claims], progress)
                if all(each.fits for each in _checked(claims, trials, sampled)):
                    fitting.append(text)
    if len(fitting) > 1:
        return f"More than one cause fits. {' Or else: '.join(fitting)}"
    return fitting[0] if fitting else _NO_CAUSE


def judged(
    session: Session,
    played: Played | None,
    trials: int,
    claims: Sequence[Claim],
    progress: Progress,
) -> Judgement:
    """`played` is the session's own, if that has been worked out."""
    sampled = _sampled(session, [claim.name for claim in claims], progress, played)
    checked = tuple(_checked(claims, trials, sampled))
    if not all(each.fits for each in checked):
        return Judgement(trials, checked, INCONSISTENT, _cause(session, trials, claims, progress))
    verdict = CONSISTENT if all(each.could_fail for each in checked) else INCONCLUSIVE
    return Judgement(trials, checked, verdict, None)
