"""Each wager's exact chances, given the cards that its shoe had shown before it."""

from functools import cache

import numpy as np

from exact.basics.arrays import Array
from exact.basics.threads import parse_workers
from exact.engine.distributions import batch_values, is_batched
from exact.engine.kernel import threaded
from exact.logs.hands import Hands
from exact.rules.cards import CARD_KINDS, Detail
from exact.verification.checks.shoes import KIND_OF_CODE
from exact.verification.fair_game import FairGame
from exact.verification.money.schedules import Schedule


class SeenCards:
    def __init__(self, fair: FairGame) -> None:
        self._fair = fair
        self._slots = [slot for slot, card in enumerate(fair.game.felt) if card is None]
        self._open: tuple[int, Array] | None = None  # the last shoe, and its hands so far
        self._left = cache(self._left_before)
        self._cards: Array = np.zeros((0, 0), dtype=int)
        self._starts = self._hand_of_row = np.zeros(0, dtype=int)
        self._detail: Detail | None = None  # of this batch, if its shoes can be followed
        self._has_gap = False  # in this file; the bettor then saw cards that the log does not show
        self._rows_before_gap = 0  # in this batch

    def follow(self, hands: Hands) -> None:
        """Take the next batch, which `chances` is then about."""
        self._left.cache_clear()
        gaps = [] if hands.follows_gap is None else np.flatnonzero(hands.follows_gap).tolist()
        self._rows_before_gap = 0 if self._has_gap else min(gaps, default=len(hands))
        self._has_gap |= bool(gaps)
        is_whole = hands.depths is None and hands.numbers is None and not self._fair.shoe.infinite
        if hands.cards is None or hands.shoes is None or not is_whole:
            self._detail = self._open = None
            return
        is_new = np.ones(len(hands), dtype=bool) if hands.repeats is None else ~hands.repeats
        cards, shoes = hands.cards[self._slots].compress(is_new, axis=1), hands.shoes[is_new]
        earlier = self._open[1] if self._open and self._open[0] == hands.shoes[0] else cards[:, :0]
        self._cards = np.hstack([earlier, cards])
        shoes = np.append(np.full(earlier.shape[1], hands.shoes[0]), shoes)
        is_start = np.append(True, shoes[1:] != shoes[:-1])[: len(shoes)]
        self._starts = np.maximum.accumulate(np.where(is_start, np.arange(len(shoes)), 0))
        self._hand_of_row = np.maximum(earlier.shape[1] + np.cumsum(is_new) - 1, 0)
        self._detail = hands.detail if len(shoes) else None
        if len(shoes):
            self._open = (
                int(shoes[-1]),
                self._cards[:, self._starts[-1] :][:, -self._fair.shoe.size :],
            )

    def end_file(self) -> None:
        self._open, self._has_gap = None, False

    def _left_before(self, detail: Detail) -> Array:
        """What the shoe held before each hand."""
        assert self._detail is not None
        size, width = self._cards.shape[1], len(CARD_KINDS[detail]) + 1
        kinds = KIND_OF_CODE[detail].take(self._cards) + width * np.arange(size)
        dealt = np.bincount(kinds.ravel(), minlength=width * size).reshape(size, width)[:, :-1]
        before = np.cumsum(dealt, axis=0) - dealt
        left: Array = np.array(self._fair.shoe.counts_by(detail)) - before + before[self._starts]
        return left

    def chances(self, schedule: Schedule, rows: Array) -> tuple[Array, Array]:
        """Which of those rows have their cards known; and for those, each level's chance."""
        game, bet, levels = self._fair.game, schedule.shown, schedule.levels
        if self._detail is None or bet.detail > self._detail or not is_batched(game, bet):
            return np.zeros(len(rows), dtype=bool), np.zeros((0, len(levels)))
        left = self._left(bet.detail)[self._hand_of_row[rows]]
        sizes = left.sum(axis=1)
        is_known = (left.min(axis=1) >= 0) & (sizes >= game.most_draws)
        is_known &= rows < self._rows_before_gap
        chances = np.zeros((int(is_known.sum()), len(levels)))
        if is_known.any():
            [found] = batch_values(game, [bet], left[is_known], threaded(parse_workers(None)))
            for counts, by_net in found.cases:
                for net, chance in by_net.items():
                    chances[:, levels.index(net * schedule.outlay)] += (
                        float(chance) * counts / found.deals
                    )
        return is_known, chances
