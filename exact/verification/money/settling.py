"""Which line of its bet each wager met: by its hand, and by its payout where chance has a say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.engine.schemes import not_offered
from exact.logs.cells.amounts import as_floats
from exact.logs.hands import Hands, Wagers
from exact.logs.read.wagers import results_of
from exact.rules.bet import Bet
from exact.rules.coups import Coups
from exact.verification.checks.coups import coups_of
from exact.verification.checks.settlement import possible_lines, rows_met
from exact.verification.fair_game import FairGame
from exact.verification.money.schedules import Schedule, schedules_of

UNSETTLED, NOT_ON_OFFER = -1, -2
_ROUGHLY = 0.004  # of the stake; near enough to tell one way of accounting from another


def _rows_by_result(schedule: Schedule, wagers: Wagers, ratios: Array) -> Array:
    """With no hand to go by: the row with that result whose pay is nearest, if any."""
    nets, results = np.array(schedule.shown.nets, dtype=float), results_of(wagers)
    due = schedule.capped(nets, as_floats(wagers.stakes)[:, None])
    gaps = np.minimum(abs(ratios[:, None] - due), abs(ratios[:, None] - 1 - due))
    gaps = np.where(np.sign(nets) == results[:, None], np.nan_to_num(gaps), np.inf)
    is_open = np.isnan(ratios) & (results == 1) & (len({*nets[nets > 0]}) > 1)
    return np.where(np.isinf(gaps).all(axis=1) | is_open, UNSETTLED, gaps.argmin(axis=1))


def _is_plain(bet: Bet) -> bool:
    return not (bet.fee or bet.rebate or bet.is_left_to_chance)


class Settler:
    def __init__(self, fair: FairGame, convention: str | None) -> None:
        self._fair, self._conventions = fair, [convention] if convention else ["net", "gross"]
        self._options = cache(partial(schedules_of, fair))
        self.chosen: dict[Bet, tuple[Schedule, str]] = {}  # with the convention that fitted it

    def _parts(self, hands: Hands) -> Iterator[tuple[Hands, Coups | None, bool]]:
        """The hands by how deep they go, with their coups, and whether they show a hand at all.

        Each part has, for `lines`, its rows' places in the batch.
        """
        for part in replace(hands, lines=np.arange(len(hands)), wagers=(), net=None).by_depth():
            coups = None if part.cards is None else coups_of(part, self._fair.game)
            yield part, coups, not (part.winners is None and part.totals is None and coups is None)

    def _by_hands(self, schedule: Schedule, hands: Hands, wagers: Wagers, ratios: Array) -> Array:
        bet, rows = schedule.shown, np.full(len(hands), UNSETTLED)
        for part, coups, has_hands in self._parts(hands):
            if not has_hands:
                rows[part.lines] = _rows_by_result(schedule, wagers, ratios)[part.lines]
            elif (met := rows_met(self._fair.game, bet, part, coups)) is not None:
                rows[part.lines] = met
        return np.where(rows == not_offered(bet), NOT_ON_OFFER, rows)

    def _groups(self, schedule: Schedule, hands: Hands) -> Iterator[tuple[Array, Array]]:
        """Hands that allow the same lines, and the places of those lines."""
        for part, coups, has_hands in self._parts(hands):
            if not has_hands:
                yield part.lines, np.arange(len(schedule.lines))
            elif found := possible_lines(self._fair.game, schedule.bet, part, coups):
                for group, allowed in enumerate(found[1]):
                    yield part.lines[found[0] == group], schedule.places_of(allowed)

    def _by_payouts(self, bet: Bet, hands: Hands, ratios: Array, stakes: Array) -> Array:
        """`ratios` are NaN for hands with no wager on this bet."""
        lines, options = np.full(len(hands), UNSETTLED), self._options(bet)
        groups = list(self._groups(options[0], hands))

        def fit(choice: tuple[Schedule, str]) -> tuple[int, int]:
            schedule, convention = choice
            open_groups = (it for it in groups if len(it[1]))
            gaps = [
                schedule.nearest(it, ratios[at], stakes[at], convention)[1]
                for at, it in open_groups
            ]
            near, exact = (sum(int((gap < it).sum()) for gap in gaps) for it in (_ROUGHLY, 1e-9))
            return near, exact

        if bet not in self.chosen:
            self.chosen[bet] = max(product(options, self._conventions), key=fit)
        schedule, convention = self.chosen[bet]
        for at, places in groups:
            lines[at] = (
                schedule.nearest(places, ratios[at], stakes[at], convention)[0]
                if len(places)
                else NOT_ON_OFFER
            )
        return lines

    def settle(
        self, bet: Bet, hands: Hands, wagers: Wagers, ratios: Array
    ) -> tuple[Schedule, Array]:
        """For every hand of the batch, its line; or else UNSETTLED or NOT_ON_OFFER."""
        fullest, *others = self._options(bet)
        if _is_plain(bet):
            return fullest, self._by_hands(fullest, hands, wagers, ratios)
        if wagers.payouts is not None and fullest.value is not None:
            lines = self._by_payouts(bet, hands, ratios, as_floats(wagers.stakes))
            return self.chosen[bet][0], lines
        if bet.is_left_to_chance:
            return fullest, np.full(len(hands), UNSETTLED)
        # With no payouts, nothing shows a fee or a rebate.
        schedule, _ = self.chosen.setdefault(bet, (others[-1], "gross"))
        return schedule, self._by_hands(schedule, hands, wagers, ratios)
