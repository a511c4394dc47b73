"""Faults that no tableau can express, told from the cards of the hands themselves."""

from collections.abc import Iterator

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import RANK_OF_CODE
from exact.logs.hands import Hands, totals_of
from exact.rules.cards import ABSENT
from exact.rules.coups import THIRD_SLOTS, openings_of, outcome_of
from exact.rules.tableau import Tableau

_MOSTLY = 0.7
_LEAST_FAULTS = 3  # with fewer, chance explains them as well as any fault


def _sums(hands: Hands) -> Iterator[tuple[str, Array]]:
    """Each card's worth by slot, as simulators have wrongly had it; 0 for no card."""
    assert hands.cards is not None
    ranks = np.maximum(RANK_OF_CODE.take(hands.cards), 0).astype(int)
    yield "", np.maximum(hands.values, 0).astype(int)
    yield ", with tens and pictures as 10", np.minimum(ranks, 10)
    yield ", with blackjack's card values", np.where(ranks == 1, 11, np.minimum(ranks, 10))


def _draws(tableau: Tableau, player: Array, banker: Array, third: Array) -> Array:
    return np.array(
        [tableau.player_hits(player, banker), tableau.banker_hits(player, banker, third)]
    )


def _faulty_draws(hands: Hands, tableau: Tableau) -> Iterator[tuple[str, Array]]:
    """Each fault, and who would have drawn under it."""
    values = hands.values
    player, banker = openings_of(values)
    for slot, place in ((4, "second"), (3, "first")):
        own = np.where(values[2] == ABSENT, ABSENT, values[slot])
        yield (
            f"Banker reads its own {place} card for Player's third",
            _draws(tableau, player, banker, own),
        )
    for how, worths in _sums(hands):
        sums = worths[0] + worths[1], worths[3] + worths[4]
        # A sum past 9 matches no rule, or else passes a test for "8 or more".
        for stand_in in (7, 9):
            player, banker = (np.where(it > 9, stand_in, it) for it in sums)
            yield f"totals are not taken modulo 10{how}", _draws(tableau, player, banker, values[2])


def _stale_third_cards(hands: Hands, wrong: Array) -> Array:
    """The hands whose undue third card is the one that the row before had there."""
    assert hands.cards is not None
    thirds = hands.cards[list(THIRD_SLOTS)]
    is_same = (thirds == np.roll(thirds, 1, axis=1)) & (thirds >= 0)
    stale: Array = (is_same & wrong).any(axis=0) | (is_same[0] & wrong[1])
    return stale


def fault_in_draws(hands: Hands, tableau: Tableau) -> str | None:
    values = hands.values
    player, banker = openings_of(values)
    drew = values[list(THIRD_SLOTS)] != ABSENT
    wrong = _draws(tableau, player, banker, values[2]) != drew
    if (faults := wrong.any(axis=0).sum()) < _LEAST_FAULTS:
        return None
    for fault, draws in _faulty_draws(hands, tableau):
        if (draws == drew).all():
            return fault
    if _stale_third_cards(hands, wrong).sum() > _MOSTLY * faults:
        return "a third card is left over from the last hand; clear both hands before each coup"
    is_asked = drew[0] & drew[1]
    fits_own = tableau.banker_hits(player, banker, values[5])[is_asked]
    if (
        not wrong[0].any()
        and not wrong[1][~drew[0]].any()
        and fits_own.all()
        and is_asked.sum() > 50
    ):
        return "Banker reads the card that it would draw, not Player's third"
    return None


def fault_in_totals(hands: Hands) -> str | None:
    """For wrong totals or winners."""
    right = hands.totals if hands.cards is None else totals_of(hands.cards)
    if right is None:
        return None
    if hands.cards is None and (right > 9).any():
        return "totals are not taken modulo 10"
    for fault, totals in _faulty_totals(hands):
        fits = (
            np.ones(len(hands), dtype=bool)
            if hands.totals is None or hands.cards is None
            else (hands.totals == totals).all(axis=0)
        )
        if hands.winners is not None:
            fits &= hands.winners == outcome_of(*totals)
        if fits.all():
            return fault
    if hands.winners is None or (hands.totals is not None and (hands.totals != right).any()):
        return None
    outcomes = outcome_of(*right)
    wrong = hands.winners != outcomes
    if (
        wrong.sum() >= _LEAST_FAULTS
        and (outcomes[wrong] == 2).all()
        and len({*hands.winners[wrong]}) == 1
    ):
        return f"ties are given to {('Banker', 'Player')[hands.winners[wrong][0]]}"
    return (
        "Banker and Player are swapped"
        if (hands.winners == outcome_of(*right[::-1])).all()
        else None
    )


def _faulty_totals(hands: Hands) -> Iterator[tuple[str, Array]]:
    if hands.cards is None:
        return
    for how, worths in _sums(hands):
        by_side = worths.reshape(2, 3, -1)
        yield f"totals are not taken modulo 10{how}", by_side.sum(axis=1)
        if not how:
            openings = by_side[:, :2].sum(axis=1) % 10
            yield "the third card is added with no modulo 10", openings + by_side[:, 2]
            yield "the third card is left out of the total", openings
    ranks = np.maximum(RANK_OF_CODE.take(hands.cards), 0).astype(int).reshape(2, 3, -1)
    yield "jacks, queens and kings count 11, 12 and 13", ranks.sum(axis=1) % 10
