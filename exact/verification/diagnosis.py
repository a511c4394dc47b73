"""What game a faulty simulator really deals: read off its cards, or guessed from its counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.engine.distributions import why_not
from exact.pricing.odds import odds
from exact.rules.cards import Detail
from exact.rules.shoe import INFINITE, Shoe
from exact.rules.tableau import Tableau
from exact.verification import statistics
from exact.verification.checks.coups import wrong_draws
from exact.verification.evidence import Evidence
from exact.verification.fair_game import TOTALS, WINNERS, FairGame
from exact.verification.frequencies import RateTest
from exact.verification.hand_faults import cause_of
from exact.verification.tableau_faults import known_faults

_SHOES_THAT_OVERFLOW = 5


@dataclass(frozen=True)
class Diagnosis:
    """What the simulator does wrong. `tableau` is None for a guess.

    `house_edges` are exact, for the game as described.
    """

    summary: str
    is_guess: bool
    tableau: Tableau | None = None
    house_edges: Mapping[str, Fraction] | None = None


def _misfits(tableau: Tableau, draws: Array) -> int:
    return int(draws[np.logical_or(*wrong_draws(tableau))].sum())


def _edges(fair: FairGame) -> dict[str, Fraction]:
    found = odds(fair.shoe, fair.game)
    return {
        name: found.bets[name].house_edge
        for name, bet in fair.game.bets.items()
        if bet.detail is Detail.VALUE and not why_not(fair.game, bet, found.position)
    }


def from_hands(evidence: Evidence) -> Diagnosis | None:
    """For a log in which some hands have wrong cards, draws, totals or winners."""
    fair, hands, draws = evidence.fair, evidence.coups.suspects, evidence.coups.draws
    if hands is None:
        return None
    cause = cause_of(fair.game, hands, draws if hands.stacks is None else None)
    if cause is None:
        return None
    if cause.tableau is None:
        return Diagnosis(cause.summary, False)
    played = FairGame(fair.game.vary(tableau=cause.tableau), fair.shoe)
    return Diagnosis(cause.summary, False, cause.tableau, _edges(played))


def _suspects(evidence: Evidence) -> Iterator[tuple[str, FairGame]]:
    """The games that the rest of the log leaves open."""
    fair, draws = evidence.fair, evidence.coups.draws
    for name, tableau in known_faults(fair.game.tableau).items():
        if not _misfits(tableau, draws):
            yield name, FairGame(fair.game.vary(tableau=tableau), fair.shoe, fair.no_ties)
    for decks in (1, 2, 4, 6, 8, INFINITE):
        shoe = Shoe.from_decks(decks)
        if (
            shoe.infinite
            and evidence.given["cards"]
            and evidence.repeats.shoes > _SHOES_THAT_OVERFLOW
        ):
            continue  # some would have shown more of a card than they hold
        if shoe != fair.shoe and (shoe.infinite or shoe.size >= evidence.most_cards_a_shoe):
            name = "drawing with replacement" if shoe.infinite else f"a shoe of {shoe}"
            yield name, FairGame(fair.game, shoe, fair.no_ties)


def from_counts(evidence: Evidence, test: RateTest) -> Diagnosis:
    """`test` is that of totals where there are any, else that of winners."""
    assert test.rates is not None
    fair, has_cards = evidence.fair, evidence.given["cards"] == evidence.hands
    counts, cells = test.rates.counts.astype(float), TOTALS if test.name == "totals" else WINNERS
    suspects = dict(_suspects(evidence))
    chances = {name: suspect.chances(cells) for name, suspect in suspects.items()}
    if not evidence.coups.draws.any():
        right = fair.chances(cells)
        swapped = right.reshape(10, 10).T.ravel() if cells is TOTALS else right[[1, 0, 2]]
        chances["Banker and Player are swapped"] = swapped
    best = max(chances, key=lambda name: counts @ np.log(chances[name] + 1e-300), default="")
    fit = (
        statistics.goodness_of_fit(counts, chances[best], test.rates.expected.drift) if best else 0
    )
    if fit is not None and fit < test.alpha:
        where = (
            "Every draw is right, so look at the shuffle, the pack, or which hands are logged."
            if has_cards
            else "Log the cards to find it, or run 'exact prove'."
        )
        return Diagnosis(f"No known fault or deck count fits the {test.name}. {where}", True)
    to_be_sure = "Log the cards to be sure, or run 'exact prove'."
    remedy = "Check how the shoe is built." if has_cards else to_be_sure
    summary = f"A guess from the {test.name} alone: {best}. {remedy}"
    return Diagnosis(summary, True, None, _edges(suspects[best]) if best in suspects else None)
