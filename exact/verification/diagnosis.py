"""What game a faulty simulator really deals: read off its cards, or guessed from its counts."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.engine.distributions import why_not
from exact.pricing.odds import odds
from exact.rules.cards import ABSENT, Detail
from exact.rules.shoe import INFINITE, Shoe
from exact.rules.tableau import Tableau
from exact.verification import arithmetic_faults, statistics
from exact.verification.checks.coups import (
    BANKER_DREW,
    BANKER_OPENING,
    PLAYER_DREW,
    PLAYER_OPENING,
    THIRD,
    natural_cells,
    wrong_draws,
)
from exact.verification.evidence import Evidence
from exact.verification.fair_game import TOTALS, WINNERS, FairGame
from exact.verification.frequencies import RateTest
from exact.verification.tableau_faults import TotalReading, known_faults

_SHOES_THAT_OVERFLOW = 5
_MOST_DRAWS_NAMED = 3
_CELLS_A_MISREADING = 5  # so that a fault in a cell or two is the simpler account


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


def _votes(tableau: Tableau, draws: Array) -> tuple[Array, Array]:
    """Stands and draws in each cell of Player's row, and of Banker's rows, the last for "stood"."""
    live = draws * ~natural_cells(tableau)
    column = (
        tableau.looked_up(PLAYER_OPENING, THIRD) if isinstance(tableau, TotalReading) else THIRD
    )
    player, banker = np.zeros((10, 2), np.int64), np.zeros((10, 11, 2), np.int64)
    np.add.at(player, (PLAYER_OPENING, PLAYER_DREW.astype(int)), live)
    np.add.at(banker, (BANKER_OPENING, column, BANKER_DREW), live)
    return player, banker


def _refitted(start: Tableau, draws: Array) -> Tableau:
    """Each cell goes the way that most hands went, and stays as it is where none came."""

    def drawn(votes: Array, before: Collection[int]) -> list[int]:
        return [at for at in range(10) if (votes[at, 1] - votes[at, 0] or at in before) > 0]

    player, banker = _votes(start, draws)
    return start.vary(
        player_draws=drawn(player, start.player_draws),
        banker_draws_if_player_stood=drawn(banker[:, ABSENT], start.banker_draws_if_player_stood),
        banker_draws={
            total: drawn(banker[total], row) for total, row in enumerate(start.banker_draws)
        },
    )


def _changed_cells(tableau: Tableau, right: Tableau) -> int:
    def rows(of: Tableau) -> list[set[int]]:
        return list(
            map(
                set,
                (of.naturals, of.player_draws, of.banker_draws_if_player_stood, *of.banker_draws),
            )
        )

    changed = sum(len(one ^ other) for one, other in zip(rows(tableau), rows(right), strict=True))
    return changed + _CELLS_A_MISREADING * (type(tableau) is not type(right))


def _unseen_cells(tableau: Tableau, draws: Array) -> int:
    allowed = ~np.logical_or(*wrong_draws(tableau))
    pairs = zip(_votes(tableau, allowed.astype(int)), _votes(tableau, draws), strict=True)
    return sum(int((possible.any(axis=-1) & ~seen.any(axis=-1)).sum()) for possible, seen in pairs)


def _edges(fair: FairGame) -> dict[str, Fraction]:
    found = odds(fair.shoe, fair.game)
    return {
        name: found.bets[name].house_edge
        for name, bet in fair.game.bets.items()
        if bet.detail is Detail.VALUE and not why_not(fair.game, bet, found.position)
    }


def _past_naturals(right: Tableau, draws: Array) -> str | None:
    """Who draws past whose natural, if every wrong draw is of that kind."""
    if _misfits(right, draws * ~natural_cells(right)):
        return None
    drew = {"Banker": BANKER_DREW == 1, "Player": PLAYER_DREW}
    drawers = [name for name, cells in drew.items() if draws[cells & natural_cells(right)].any()]
    is_wrong = (draws > 0) & np.logical_or(*wrong_draws(right))
    openings = {"Player": PLAYER_OPENING, "Banker": BANKER_OPENING}
    holders = [
        name for name, totals in openings.items() if right.is_natural(totals[is_wrong]).all()
    ]
    return (
        f"{drawers[0] if len(drawers) == 1 else 'Either side'} draws a third card though "
        f"{holders[0] if holders else 'one side'} has a natural, which should end the coup."
    )


def from_cards(evidence: Evidence) -> Diagnosis:
    fair, draws, suspects = evidence.fair, evidence.coups.draws, evidence.coups.suspects
    right = fair.game.tableau
    faults = known_faults(right)
    starts = [right, right.vary(naturals=())]
    starts += [right.vary(naturals=set(right.naturals) ^ {total}) for total in range(10)]
    fitted = [_refitted(start, draws) for each in starts for start in (each, TotalReading.of(each))]
    # Of tableaux that fit equally, a known fault is likelier than a new one, and fewer changes
    # than more.
    best = min(
        [*faults.values(), *fitted],
        key=lambda it: (_misfits(it, draws), it not in faults.values(), _changed_cells(it, right)),
    )
    is_known = best in faults.values() and not _misfits(best, draws)
    if (
        not is_known
        and suspects
        and suspects.cards is not None
        and (fault := arithmetic_faults.fault_in_draws(suspects, right))
    ):
        return Diagnosis(f"{fault}. This is a known fault.", False)
    if _misfits(best, draws) and (summary := _past_naturals(right, draws)):
        return Diagnosis(summary, False)
    if misfits := _misfits(best, draws):
        summary = (
            f"No drawing rules explain these hands: the closest leave {misfits:,} of "
            f"{draws.sum():,} unexplained. The same totals lead to different draws, so look for "
            "cards logged in the wrong place, or state kept from an earlier hand."
        )
        return Diagnosis(summary, False)
    wrongs = [each.message for each in evidence.findings.listed() if each.kind == "draw"]
    more = "; and more" if len(wrongs) > _MOST_DRAWS_NAMED else ""
    summary = (
        f"{'; '.join(wrongs[:_MOST_DRAWS_NAMED])}{more}. Other drawing rules explain every hand."
    )
    if name := next((name for name, fault in faults.items() if fault == best), None):
        summary = f"{name}. This known fault explains every hand."
        if others := sum(not _misfits(fault, draws) for fault in faults.values()) - 1:
            summary += f" Others fit too ({others}); more hands would tell them apart."
    if unseen := _unseen_cells(best, draws):
        summary += f" Cases that never came up ({unseen}) are assumed to follow suit."
    return Diagnosis(
        summary, False, best, _edges(FairGame(fair.game.vary(tableau=best), fair.shoe))
    )


def from_totals(evidence: Evidence) -> Diagnosis | None:
    suspects = evidence.coups.suspects
    fault = suspects and arithmetic_faults.fault_in_totals(suspects)
    return Diagnosis(f"{fault}. This is a known fault.", False) if fault else None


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
            else "Log the cards to find it."
        )
        return Diagnosis(f"No known fault or deck count fits the {test.name}. {where}", True)
    remedy = "Check how the shoe is built." if has_cards else "Log the cards to be sure."
    summary = f"A guess from the {test.name} alone: {best}. {remedy}"
    return Diagnosis(summary, True, None, _edges(suspects[best]) if best in suspects else None)
