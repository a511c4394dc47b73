"""One pass over the hands: every check is fed, and everything to be tested is counted."""

from collections import Counter
from fractions import Fraction

import numpy as np

from exact.core.bet import Bet
from exact.core.cards import Detail
from exact.core.coups import Coups, outcome_of
from exact.core.errors import InputError
from exact.core.tableau import Array
from exact.verification.checks.coups import CoupChecks, coups_of
from exact.verification.checks.payouts import PayoutChecks
from exact.verification.checks.repeats import RepeatedShoes
from exact.verification.checks.settlement import rows_by_cell, rows_met, totals_cell
from exact.verification.checks.shoes import CardChecks
from exact.verification.findings import UNREADABLE_ROW, Findings
from exact.verification.logs.hands import Hands
from exact.verification.logs.spellings import Codes
from exact.verification.model import TOTALS, WINNERS, Model

LAGS = (1, 2)
PAIRS = Bet("pairs", [("player.pair and banker.pair", 1), ("player.pair", 1), ("banker.pair", 1)])
# Hands of one shoe depend a little on each other, so a shoe is less surprising than the sum of its
# hands. Cards are too, and a log may sort them: each is counted as one choice in three.
_SURPRISE_MARGIN = 0.9
_CARD_SURPRISE = float(np.log(3))


class Evidence:
    def __init__(
        self, model: Model, codes: Codes, payout: str | None, round_to: Fraction | None
    ) -> None:
        self.model, self.findings = model, Findings()
        self.coups = CoupChecks(model.game, self.findings)
        self.payouts = PayoutChecks(model.game, codes, payout, round_to, self.findings)
        self.cards = CardChecks(model.game, model.shoe, self.findings)
        self.repeats = RepeatedShoes()
        self.hands = 0
        self.given: Counter[str] = Counter()  # hands for which the log gave each thing
        self.winners = np.zeros(3, dtype=object)
        self.rounding = 0.0  # of winners that were given as shares
        self.totals = np.zeros(100, dtype=np.int64)
        self.pairs = np.zeros(4, dtype=np.int64)
        self.bet_rows = {
            name: np.zeros(len(bet.nets), object) for name, bet in model.game.bets.items()
        }
        self.successions = {lag: np.zeros((3, 3), dtype=np.int64) for lag in LAGS}
        self._recent = np.zeros(0, dtype=np.int8)

    @property
    def unread(self) -> float:
        """The share of rows that could not be read, and so might have been anything."""
        rows = sum(it.count for it in self.findings.listed() if it.rule == UNREADABLE_ROW)
        return rows / (self.hands + rows)

    def _count_winners(self, counts: Array) -> None:
        if self.model.no_ties and counts[2]:
            raise InputError("--no-ties was given, but the log has ties; leave it out")
        self.winners += counts.astype(object)
        self.hands += int(counts.sum())

    def add_counts(self, counts: Array, rounding: float = 0.0) -> None:
        self._count_winners(counts)
        self.rounding = max(self.rounding, rounding)
        for name, bet in self.model.game.bets.items():
            if (rows := rows_by_cell(self.model.game, bet, False)) is not None:
                np.add.at(self.bet_rows[name], rows, counts)

    def add(self, hands: Hands) -> None:
        game = self.model.game
        sound = self.coups.check_cards(hands)
        first = np.ones(len(hands), dtype=bool) if hands.repeats is None else ~hands.repeats
        if hands.wagers:
            wagers = hands.where(sound)
            self.payouts.check(wagers, None if wagers.cards is None else coups_of(wagers, game))
        if (misdealt := first & ~sound).any():
            self._add_winners(hands.where(misdealt), None, in_order=False)
        if not len(hands := hands.where(first & sound)):
            return

        coups = None if hands.cards is None else coups_of(hands, game)
        self.coups.check(hands, coups)
        self.cards.check(hands)
        winners = self._add_winners(hands, coups)
        totals = coups.totals if coups else hands.totals
        cells = None if totals is None else totals_cell(*totals)
        if cells is not None:
            self.totals += np.bincount(cells, minlength=100)
        if coups and hands.detail >= Detail.RANK:
            self.pairs += np.bincount(PAIRS.conditions.decide(coups), minlength=4)
        for name, bet in game.bets.items():
            if (rows := rows_met(game, bet, hands, coups)) is not None:
                self.bet_rows[name] += np.bincount(rows, minlength=len(bet.nets)).astype(object)
        if hands.shoes is not None and not self.repeats.is_full:
            self._add_shoes(hands, winners, cells)
        given = {"cards": hands.cards, "shoes": hands.shoes, "order": winners}
        self.given.update({name: len(hands) for name, data in given.items() if data is not None})

    def _add_winners(self, hands: Hands, coups: Coups | None, in_order: bool = True) -> Array:
        """As the log gives them, else as its cards or totals imply."""
        winners = hands.winners
        if winners is None and hands.cards is not None:
            winners = (coups or coups_of(hands, self.model.game)).outcome
        elif winners is None:
            assert hands.totals is not None
            winners = outcome_of(*hands.totals)
        self._count_winners(np.bincount(winners, minlength=3))
        if in_order:
            run = np.concatenate([self._recent, winners.astype(np.int8)])
            for lag, table in self.successions.items():
                pairs = (3 * run[:-lag] + run[lag:])[max(len(self._recent) - lag, 0) :]
                table += np.bincount(pairs, minlength=9).reshape(3, 3)
            self._recent = run[-max(LAGS) :]
        return winners

    def _add_shoes(self, hands: Hands, winners: Array, totals: Array | None) -> None:
        if hands.cards is not None:
            contents = np.zeros(len(hands), dtype=np.int64)
            for codes in hands.cards:
                contents <<= 7
                contents += codes
            drawn = (hands.cards >= 0).sum(axis=0, dtype=np.int8) - len(self.model.game.printed)
            self.repeats.add(hands, contents, _CARD_SURPRISE * drawn)
        else:
            contents = winners if totals is None else totals
            chances = self.model.chances(WINNERS if totals is None else TOTALS)
            surprises = -_SURPRISE_MARGIN * np.log(np.where(chances > 0, chances, 1))
            self.repeats.add(hands, contents, surprises[contents])

    def end_file(self) -> None:
        self.cards.end_shoe()
        self.repeats.end_shoe()
        self._recent = self._recent[:0]
