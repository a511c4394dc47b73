"""Rates against the exact distribution, with all tests together holding one confidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, sqrt

import numpy as np

from exact.basics.arrays import Array
from exact.basics.bounds import mean_band
from exact.basics.numbers import percent_text
from exact.engine.distributions import why_not
from exact.engine.payouts import BetValue
from exact.pricing.odds import odds
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.coups import OUTCOMES
from exact.verification import statistics
from exact.verification.checks import order
from exact.verification.checks.coups import BANKER_DREW, PLAYER_DREW
from exact.verification.evidence import PAIRS, Evidence
from exact.verification.fair_game import CARDS_DEALT, TOTALS, WINNERS, Expected
from exact.verification.findings import Finding

_KIND_TESTS = {Detail.VALUE: "values", Detail.RANK: "ranks", Detail.CARD: "cards"}
_COUNTED = {"cards-dealt": "the numbers of cards in a hand", "values": "the cards' values"}
# The allowed chance of a false alarm is split among the tests in these proportions.
_WEIGHTS: dict[str, float] = {
    "winners": 12,
    "totals": 12,
    "shoe-repeated": 1,
    "shoe-evenness": 1,
    "lag-2": 1,
}
_WEIGHTS |= dict.fromkeys(order.MESSAGES, 0.5)
_USUAL_WEIGHT = 2
MOST_TESTED_EXACTLY = 20_000  # hands
_ALWAYS_EXACT = 1000  # hands; with fewer, pooling could hide a rare cell
_EXACT_BELOW = 0.1  # a p-value; above it, the chi-square curve is close enough


@dataclass(frozen=True)
class Rates:
    """Observed counts beside their exact chances."""

    cells: Sequence[str]
    counts: Array
    expected: Expected

    @property
    def size(self) -> int:
        return int(self.counts.sum())

    def furthest(self) -> str:
        chances, size = self.expected.chances, self.size
        gaps = abs(self.counts.astype(float) / size - chances) / np.sqrt(chances + 1e-30)
        at = int(np.argmax(gaps))
        seen = self.counts[at] / size
        return f"the rate of '{self.cells[at]}' is {seen:.4%}, and should be {chances[at]:.4%}"

    def reach(self, alpha: float) -> float:
        """The hands times squared distance that the test catches nine times in ten."""
        return statistics.detectable(
            max(int(np.count_nonzero(self.expected.chances)) - 1, 1), alpha
        )

    def smallest_errors(self, alpha: float) -> Array:
        """For each cell, the least error in its rate that would have shown."""
        distance = sqrt(self.reach(alpha) / self.size) + self.expected.drift
        errors: Array = distance * np.sqrt(self.expected.chances * (1 - self.expected.chances))
        return errors

    def hands_to_show(self, distance: float, alpha: float) -> int | None:
        """None where an error of that chi distance is lost in the cut-card allowance."""
        clear = distance - self.expected.drift
        return ceil(self.reach(alpha) / clear**2) if clear > 1e-12 else None


@dataclass(frozen=True)
class RateTest:
    """`p_value` is None where the data were too few. The test fails below `alpha`."""

    name: str
    p_value: float | None
    alpha: float
    rates: Rates | None

    @property
    def failed(self) -> bool:
        return self.p_value is not None and self.p_value < self.alpha


@dataclass(frozen=True)
class Return:
    """What a flat stake on a bet would have brought back, and the band that chance allows."""

    bet: str
    hands: int
    observed: Fraction
    exact: Fraction
    low: float
    high: float

    @property
    def failed(self) -> bool:
        slack = 1e-9 * max(1, self.high)
        return not self.low - slack <= self.observed <= self.high + slack


def _chances(value: BetValue) -> Array:
    return np.array([count / value.deals for count in value.counts])


def _counted_rates(evidence: Evidence) -> Iterator[tuple[str, Rates]]:
    fair = evidence.fair
    winners = fair.expected(WINNERS)
    rounded = evidence.rounding * sqrt((1 / winners.chances[winners.chances > 0]).sum())
    yield (
        "winners",
        Rates(OUTCOMES, evidence.winners, Expected(winners.chances, winners.drift + rounded)),
    )
    if evidence.totals.any():
        cells = [f"Player {cell // 10} Banker {cell % 10}" for cell in range(100)]
        yield "totals", Rates(cells, evidence.totals, fair.expected(TOTALS))
    if evidence.coups.draws.any():
        counts = np.bincount(PLAYER_DREW + BANKER_DREW, evidence.coups.draws).astype(np.int64)
        cells = ["four cards", "five cards", "six cards"]
        yield "cards-dealt", Rates(cells, counts, fair.expected(CARDS_DEALT))
    ranked_felt = all(card.rank for card in fair.game.printed.values())
    if evidence.pairs.any() and ranked_felt and not fair.no_ties:
        pairs = odds(fair.shoe, fair.game, bet=PAIRS).bets[PAIRS.name]
        cells = ["two pairs", "Player pair alone", "Banker pair alone", "no pair"]
        yield "pairs", Rates(cells, evidence.pairs, Expected(_chances(pairs), fair.widest_drift))


def _fit(rates: Rates) -> float | None:
    """The p-value of those counts. On short logs, chi-square makes odd counts look too rare."""
    facts = rates.counts, rates.expected.chances, rates.expected.drift
    fit = statistics.goodness_of_fit(*facts)
    can_be_exact = len(rates.cells) == 3 and rates.size <= MOST_TESTED_EXACTLY
    if fit and can_be_exact and (fit < _EXACT_BELOW or rates.size < _ALWAYS_EXACT):
        return statistics.exact_fit(*facts)
    return fit


def _tests_of_cards(evidence: Evidence) -> Iterator[tuple[str, float | None, Rates | None]]:
    """How often each card comes, how alike the shoes are, and the order within them."""
    missing = evidence.share_without("cards")
    # A lost hand moves every card after it, and may have been lost for its cards.
    is_whole = not missing and not evidence.skips
    tallies = dict(sorted(evidence.cards.tallies.items()))
    if not is_whole:
        tallies = {detail: replace(tally, sound=False) for detail, tally in tallies.items()}
    for detail, tally in tallies.items():
        cells = list(map(str, CARD_KINDS[detail]))
        expected = Expected(tally.shares, evidence.fair.widest_drift).without(missing)
        yield _KIND_TESTS[detail], tally.fit(expected.drift), Rates(cells, tally.seen, expected)
    if tallies and (evenness := tallies[min(tallies)].evenness()) is not None:
        yield "shoe-evenness", evenness, None
    if is_whole:
        yield from ((name, p_value, None) for name, p_value in evidence.order.p_values())


def _p_values(evidence: Evidence) -> Iterator[tuple[str, float | None, Rates | None]]:
    missing = {"winners": evidence.unread, "totals": evidence.share_without("totals")}
    for name, rates in _counted_rates(evidence):
        expected = rates.expected.without(missing.get(name, evidence.share_without("cards")))
        with_room = replace(rates, expected=expected)
        yield name, _fit(with_room), with_room
    if not evidence.fair.no_ties:
        yield from _tests_of_cards(evidence)
    if evidence.given["order"]:
        for lag, table in evidence.successions.items():
            yield f"lag-{lag}", statistics.independence(table, evidence.fair.serial_drift), None


def _returns(evidence: Evidence, alpha: float) -> Iterator[Return]:
    fair = evidence.fair
    exact = odds(fair.shoe, fair.game)
    counted = {
        name: rows
        for name, rows in evidence.bet_rows.items()
        if rows.any() and not why_not(fair.game, fair.game.bets[name], exact.position)
    }
    for name, rows in counted.items():
        value = exact.bets[name]
        size, backs = int(rows.sum()), [1 + net for net in value.bet.nets]
        low, high = mean_band(np.array(backs, float), _chances(value), size, alpha / len(counted))
        missing = evidence.missing_hands + min(evidence.hands - size, evidence.gaps.total())
        unknown = evidence.rounding + missing / size
        drift = fair.widest_drift * value.standard_deviation + unknown * float(sum(backs))
        observed = sum(back * int(count) for back, count in zip(backs, rows, strict=True)) / size
        yield Return(
            name,
            size,
            Fraction(observed),
            value.return_to_player,
            max(low - drift, 0),
            high + drift,
        )


def _message(test: RateTest) -> tuple[str, str]:
    chance = f"p = {test.p_value:.2g}" if test.p_value else "p < 1e-300"
    if test.rates:
        what = _COUNTED.get(test.name, f"the {test.name}")
        return (
            "frequency",
            f"{what} stray from their exact odds by more than chance allows ({chance}): "
            f"{test.rates.furthest()}",
        )
    if test.name in order.MESSAGES:
        return "shoe", f"{order.MESSAGES[test.name]} ({chance})"
    if test.name == "shoe-evenness":
        return (
            "frequency",
            f"the shoes are too alike, as if they held fewer decks ({chance}); check --decks",
        )
    back = "the hand before" if test.name == "lag-1" else "the hand before last"
    return "sequence", f"a hand's winner depends on {back} ({chance})"


@dataclass(frozen=True)
class JudgedRates:
    tests: list[RateTest]
    returns: list[Return]
    findings: list[Finding]
    shares: dict[str, float]  # of the chance of a false alarm, with "wagers" and "claims"


def _shares(evidence: Evidence, tests: list[str], alpha: float) -> dict[str, float]:
    others = {
        "shoe-repeated": evidence.repeats.shoes > 1,
        "returns": evidence.has_rates and not evidence.fair.no_ties,
        "wagers": evidence.money.returns.wagers,
        "claims": evidence.claims,
    }
    names = [*tests, *(name for name, is_run in others.items() if is_run)]
    weights = {name: _WEIGHTS.get(name, _USUAL_WEIGHT) for name in names}
    return {name: alpha * weight / sum(weights.values()) for name, weight in weights.items()}


def _findings(tests: list[RateTest], returns: list[Return]) -> Iterator[Finding]:
    for test in tests:
        if test.failed:
            kind, message = _message(test)
            yield Finding(kind, f"{kind}-{test.name}", message, 1)
    for each in returns:
        if each.failed:
            message = (
                f"a flat bet on {each.bet} would have returned {percent_text(each.observed, 4)} "
                f"of its stakes, where chance allows {percent_text(each.low, 4)} to "
                f"{percent_text(each.high, 4)}"
            )
            yield Finding("frequency", f"frequency-return-{each.bet}", message, 1)


def judge_rates(evidence: Evidence, alpha: float) -> JudgedRates:
    """Run every test that the data allow. The evidence is only read."""
    results = list(_p_values(evidence)) if evidence.has_rates else []
    shares = _shares(evidence, [name for name, _, _ in results], alpha)
    tests = [RateTest(name, p_value, shares[name], rates) for name, p_value, rates in results]
    returns = list(_returns(evidence, shares["returns"])) if "returns" in shares else []
    findings = list(_findings(tests, returns))
    if "shoe-repeated" in shares:
        findings = [*evidence.repeats.findings(shares["shoe-repeated"]), *findings]
    return JudgedRates(tests, returns, findings, shares)
