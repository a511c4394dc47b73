"""A reported edge, return or net result: against the log beside it, or else against chance."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, log, sqrt
from statistics import NormalDist

import numpy as np

from exact.basics.arrays import Array
from exact.basics.bounds import mean_band
from exact.basics.errors import quoted
from exact.engine.payouts import BetValue, table_lines
from exact.logs.ledger import ignore_option
from exact.logs.summaries.claims import EDGE, NET, MoneyClaims, ReportedMoney
from exact.pricing.odds import odds
from exact.reading.games import find_bet, load_game
from exact.rules.bet import Bet, net_of
from exact.rules.coups import OUTCOMES
from exact.rules.pay_limits import PayLimits
from exact.verification import statistics
from exact.verification.fair_game import FairGame
from exact.verification.money.mispayment import known_mispayments
from exact.verification.money.schedules import Schedule

FITS, FAILS, IN_DOUBT = "fits", "fails", "in doubt"
_SOURCES = {
    "chance": "chance allows",
    "the hands": "a flat stake on the logged hands gives",
    "the wagers": "the logged wagers give",
}
_NOISE = 1e-9
_IS_THE_EXACT_EDGE = "it is the bet's exact edge, and not the result of this run"
# As shares of the stake. No real bet has a larger edge, or gives back less or more than this.
_MOST_EDGE, _LEAST_GROSS_RETURN, _MOST_GROSS_RETURN = Fraction(3, 10), Fraction(1, 2), 3

Band = Callable[[Sequence[Fraction]], tuple[float, float]]  # of the mean win, from each row's


@dataclass(frozen=True)
class LogTotals:
    """What claims are held against: hands by each bet's rows, and the wagers' sums by bet."""

    hands: int = 0
    rows: Mapping[str, Array] = field(default_factory=dict)
    rounding: float = 0  # of winners that were given as shares
    staked: Mapping[str, float] = field(default_factory=dict)
    won: Mapping[str, float] = field(default_factory=dict)
    is_whole: bool = True


@dataclass(frozen=True)
class Claim:
    """The figures are house edges. `result` is "fits", "fails" or "in doubt"."""

    text: str
    bet: str
    reported: float
    low: float
    high: float
    against: str
    result: str
    remark: str = ""

    @property
    def source(self) -> str:
        """The words that introduce `low` and `high`, as in "chance allows"."""
        return _SOURCES[self.against]


def hands_needed(alpha: float, rounding: float = 0) -> int | None:
    """To show the standard game's forgotten commission nine times in ten."""
    banker = odds(game=load_game()).bets["banker"]
    gap = float(banker.bet.commission * banker.hit_rate) - 2 * rounding
    reach = sqrt(2 * log(2 / alpha)) + NormalDist().inv_cdf(statistics.POWER)
    return ceil((reach * banker.standard_deviation / gap) ** 2) if gap > 0 else None


def _mean_win(figure: ReportedMoney, staked: Fraction | None) -> tuple[float, float] | None:
    """The bettor's mean net win for a stake of 1, and how far rounding may have moved it."""
    value, rounding = figure.value, figure.rounding
    if figure.kind == NET:  # a sum of money
        return (float(value / staked), float(rounding / staked)) if staked else None
    if figure.may_be_percent and _lacks_its_percent_sign(figure):
        value, rounding = value / 100, rounding / 100
    if figure.kind == EDGE:  # what the house keeps of each stake, as in 0.0106
        win = -value
    elif value > _LEAST_GROSS_RETURN:  # what comes back, with the stake, as in 0.9894
        win = value - 1
    else:  # a net return, as in -0.0106
        win = value
    return float(win), float(rounding)


def _lacks_its_percent_sign(figure: ReportedMoney) -> bool:
    """Whether a bare number is too large to be a share of the stake, as an edge of 1.06 is."""
    could_be_gross = figure.kind != EDGE and 0 < figure.value < _MOST_GROSS_RETURN
    return abs(figure.value) > _MOST_EDGE and not could_be_gross


def _other_readings(figure: ReportedMoney, win: float, pushes: float) -> dict[str, float]:
    """What else the simulator's author may have meant by a figure, and the mean win then."""
    readings = {"with its sign reversed": -win}
    if pushes and figure.kind != NET and not figure.is_per_resolved:
        readings["as an edge per resolved bet"] = win * (1 - pushes)
        readings["as an edge per resolved bet, with its sign reversed"] = -win * (1 - pushes)
    return readings


class ClaimJudge:
    """Judges the figures that one file reports, or that the user typed."""

    def __init__(
        self, fair: FairGame, claims: MoneyClaims, totals: LogTotals, alpha: float
    ) -> None:
        self._fair, self._claims, self._totals = fair, claims, totals
        self._alpha = alpha / max(len(claims.figures), 1)
        self._hands = claims.hands or totals.hands
        self.unjudged: list[str] = []  # each figure that could not be checked, with the remedy
        self.passed_over = list(claims.passed_over)

    def _by_chance(self, value: BetValue) -> Band:
        chances = np.array([count / value.deals for _, _, count in table_lines(value)])
        drift = self._fair.widest_drift * value.standard_deviation

        def band(nets: Sequence[Fraction]) -> tuple[float, float]:
            low, high = mean_band(np.array(nets, float), chances, self._hands, self._alpha)
            return low - drift, high + drift

        return band

    def _by_rows(self, rows: Array) -> Band:
        def band(nets: Sequence[Fraction]) -> tuple[float, float]:
            mean = float(
                sum(net * int(count) for net, count in zip(nets, rows, strict=True)) / self._hands
            )
            slack = self._totals.rounding * float(sum(map(abs, nets)))
            return mean - slack, mean + slack

        return band

    def _counted_rows(self, bet: Bet) -> Array | None:
        """How many hands met each of the bet's rows, if the log tells that for every hand."""
        rows = self._totals.rows.get(bet.name)
        is_whole = rows is not None and rows.sum() == self._hands and not self._fair.no_ties
        return rows if is_whole else None

    def _judged(self, figure: ReportedMoney, bet: Bet, win: float, rounding: float) -> Claim:
        """Hold a mean win against a flat stake on the logged hands, or else against chance."""
        value = odds(self._fair.shoe, self._fair.game, bet=bet).bets[bet.name]
        schedule = Schedule(bet, bet, Fraction(1), value)
        if self._fair.max_win and self._claims.stake:
            value = replace(value, limits=PayLimits(self._fair.max_win / self._claims.stake))
        right_nets = [net_of(bet, win, value.limits) for win in schedule.wins]
        if (rows := self._counted_rows(bet)) is None:
            against, band, pushes = "chance", self._by_chance(value), float(value.push_rate)
        else:
            against, band = "the hands", self._by_rows(rows)
            pushes = sum(rows[np.array(schedule.wins) == 0]) / self._hands
        scale = 1 - pushes if figure.is_per_resolved else 1

        def fits(mean: float, nets: Sequence[Fraction] = right_nets) -> bool:
            low, high = band(nets)
            return low - rounding - _NOISE <= mean * scale <= high + rounding + _NOISE

        readings = _other_readings(figure, win, pushes)
        reading = next((name for name, mean in readings.items() if fits(mean)), None)
        fault = next((name for name, nets in known_mispayments(schedule) if fits(win, nets)), None)
        # Where the hands themselves are checked, a figure beside them may be meant more loosely.
        may_be_loose = rows is not None and not fault
        if fits(win):
            result, remark = self._by_size(rounding) if rows is None else (FITS, "")
        elif may_be_loose and abs(win * scale - float(value.ev)) <= rounding:
            result, remark = FITS, _IS_THE_EXACT_EDGE
        elif may_be_loose and reading and figure.kind == EDGE and not figure.says_house:
            result, remark = FITS, f"it fits {reading}"
        elif fault:
            also = f"; it fits too {reading}" if reading else ""
            result, remark = FAILS, f"it fits if {fault}{also}"
        elif reading:
            result, remark = IN_DOUBT, f"it fits only {reading}"
        else:
            result, remark = FAILS, ""
        low, high = band(right_nets)
        edges = -win, -high / scale, -low / scale
        return Claim(figure.text, bet.name, *edges, against, result, remark)

    def _by_size(self, rounding: float) -> tuple[str, str]:
        """A figure that chance allows is still in doubt if chance would allow a gross fault."""
        needed = hands_needed(self._alpha, rounding)
        if needed is None:
            return IN_DOUBT, "it has too few digits to show even a forgotten commission; print more"
        if self._hands < needed:
            return IN_DOUBT, (
                f"too few hands: it takes {needed:,} hands to notice even a forgotten commission"
            )
        return FITS, ""

    def _is_exact_edge(self, win: float, rounding: float) -> bool:
        values = odds(self._fair.shoe, self._fair.game, bet=list(self._totals.staked)).bets
        return any(abs(float(value.ev) - win) <= rounding for value in values.values())

    def _against_wagers(self, figure: ReportedMoney) -> Claim | None:
        names = list(self._totals.staked)
        if figure.bet and (figure.kind != NET or figure.bet in figure.text.lower()):
            names = [figure.bet]
        staked, won = (
            sum(sums[name] for name in names) for sums in (self._totals.staked, self._totals.won)
        )
        found = _mean_win(figure, Fraction(staked))
        if not found or figure.is_per_resolved:
            return None
        mean, slack = won / staked, found[1] + 1e-6
        if abs(found[0] - mean) <= slack:
            result, remark = FITS, ""
        elif figure.kind == EDGE and self._is_exact_edge(*found):
            result, remark = FITS, _IS_THE_EXACT_EDGE
        elif not self._totals.is_whole:
            return None
        elif abs(found[0] + mean) <= slack:
            result, remark = IN_DOUBT, "it fits only with its sign reversed"
        elif figure.kind in (NET, EDGE):
            result, remark = FAILS, f"the wagers come to {won:+z,.2f}"
        else:
            return None  # a return may be on the bankroll
        return Claim(
            figure.text, ", ".join(names), -found[0], -mean, -mean, "the wagers", result, remark
        )

    def _claim(self, figure: ReportedMoney) -> Claim | str:
        """The figure as judged, or else why it could not be."""
        claims = self._claims
        if self._totals.staked and (figure.bet is None or figure.bet in self._totals.staked):
            return (
                self._against_wagers(figure)
                or "it is not the sum of the wagers, but it may include top-ups or other money"
            )
        flat = claims.stake and claims.stake * self._hands
        if not flat and claims.staked and (claims.staked * 100 / self._hands).denominator == 1:
            flat = claims.staked  # a whole number of cents for each hand is taken as a flat stake
        is_flat = claims.is_flat and (not flat or claims.staked in (None, flat))
        if not is_flat:
            return "the stakes or the bets changed during the run; log each wager"
        if not (found := _mean_win(figure, flat)) or (self._fair.max_win and not claims.stake):
            return "the stake is not given; give --stake"
        names = (
            [figure.bet] if figure.bet else [it for it in OUTCOMES if self._fair.game.find_bet(it)]
        )
        bets = [find_bet(self._fair.game, name) for name in names]
        if any(bet.offered is not None for bet in bets):
            return "it depends on which of the bet's offers were taken; log each wager"
        judged = []
        for bet in bets:
            outlay = float(1 + bet.fee) if figure.kind == NET else 1
            judged.append(self._judged(figure, bet, found[0] / outlay, found[1] / outlay))
        fitting = [each for each in judged if each.result == FITS]
        if figure.bet or fitting:
            return (fitting or judged)[0]
        return "no bet is named; give --bet"

    def claims(self) -> Iterator[Claim]:
        for figure in self._claims.figures:
            if isinstance(claim := self._claim(figure), Claim):
                yield claim
            else:
                remedy = f"or give {ignore_option(figure.label or 'NAME')} to leave it out"
                remedy = "or leave the option out" if figure.text.startswith("--") else remedy
                self.unjudged.append(f"{quoted(figure.text)} was not checked: {claim}, {remedy}")
