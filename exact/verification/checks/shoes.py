"""Each shoe: more of a card than the decks hold, and what is left in it."""

from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import RANK_OF_CODE, SUIT_OF_CODE, VALUE_OF_CODE
from exact.logs.hands import Hands
from exact.logs.ledger import Example
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.verification import statistics
from exact.verification.findings import Findings

_SPREAD_MARGIN = 0.85  # the cut card makes shoes vary a little less than drawing at random does
_LEAST_FOR_LEFTOVERS = 10

# A card's place in CARD_KINDS by its code. No card falls in an extra place at the end.
KIND_OF_CODE = {
    detail: np.where(RANK_OF_CODE < 0, len(CARD_KINDS[detail]), places).astype(np.int8)
    for detail, places in {
        Detail.VALUE: VALUE_OF_CODE,
        Detail.RANK: RANK_OF_CODE - 1,
        Detail.CARD: 4 * (RANK_OF_CODE - 1) + SUIT_OF_CODE % 4,
    }.items()
}


@dataclass
class CardTally:
    """Counts of each kind of card, over all hands and, where shoes are marked, shoe by shoe.

    The share of a kind among the cards left is a martingale. So wherever the dealing stops, its
    mean is that of the full shoe, with a variance that is known, and far below that of a count.
    """

    held: Array
    seen: Array
    excess: Array  # of each kind's share of the cards left, summed over shoes
    variance: float = 0.0  # of `excess`, for each unit of a kind's share
    lumpiness: float = 0.0  # large if few cards are left, when the chi-square curve fits badly
    spread: float = 0.0  # chi-square statistics of single shoes, summed
    shoes: int = 0
    sound: bool = True  # every card was in a marked shoe that had some left

    @classmethod
    def of(cls, shoe: Shoe, detail: Detail) -> "CardTally":
        held = np.array(shoe.counts_by(detail))
        return cls(held, np.zeros(len(held), np.int64), np.zeros(len(held)))

    @property
    def shares(self) -> Array:
        shares: Array = self.held / self.held.sum()
        return shares

    def add_shoes(self, counts: Array) -> None:
        size, dealt = float(self.held.sum()), counts.sum(axis=1)
        self.sound &= bool((dealt < size).all() and (counts <= self.held).all())
        if self.sound:
            left, gaps = size - dealt, counts - dealt[:, None] * self.shares
            variances = dealt / (left * (size - 1))
            self.excess -= (1 / left) @ gaps
            self.variance += variances.sum()
            self.lumpiness += (variances / left**2).sum()
            self.spread += ((gaps**2 @ (1 / self.shares)) / (variances * left**2)).sum()
            self.shoes += len(counts)

    def fit(self, drift: float) -> float | None:
        """The p-value of the kinds' frequencies."""
        if self.sound and self.shoes:
            cards = min(self.variance**2 / self.lumpiness, self.seen.sum())
            if cards * self.shares.min() >= _LEAST_FOR_LEFTOVERS:
                statistic = (self.excess**2 / self.shares).sum() / self.variance
                return statistics.chi_square_tail(statistic, len(self.held) - 1)
        return statistics.goodness_of_fit(self.seen, self.shares, drift)

    def evenness(self) -> float | None:
        """The p-value of shoes being so alike, as they are when dealt from fewer decks."""
        if not self.sound or not self.shoes:
            return None
        freedom = self.shoes * (len(self.held) - 1)
        return statistics.low_chi_square_tail(self.spread / _SPREAD_MARGIN, freedom)


class CardChecks:
    def __init__(self, game: Game, shoe: Shoe, findings: Findings) -> None:
        self._shoe, self._findings = shoe, findings
        self._slots = [slot for slot, card in enumerate(game.felt) if card is None]
        self.tallies: dict[Detail, CardTally] = {}
        self._open: tuple[int, Detail, Array] | None = None  # the shoe that the last batch ended in
        self._open_has_gap = False
        # Shoes that are overfull, but where a new one may have begun among missing hands.
        self.overfull_with_gaps = 0
        self.hands_in_shoes = 0  # whose cards were held against what their shoe holds

    def _by_tally(self, counts: Array, detail: Detail) -> list[tuple[CardTally, Array]]:
        """Cards with suits are tallied by rank too, which is the sharper test of ranks."""
        levels = {detail: counts}
        if detail is Detail.CARD:
            levels[Detail.RANK] = counts.reshape(-1, 13, 4).sum(axis=2)
        for level in levels.keys() - self.tallies.keys():
            self.tallies[level] = CardTally.of(self._shoe, level)
        return [(self.tallies[level], by_level) for level, by_level in levels.items()]

    def check(self, hands: Hands) -> None:
        if hands.cards is None:
            return
        kinds, width = (
            KIND_OF_CODE[hands.detail].take(hands.cards[self._slots]),
            len(CARD_KINDS[hands.detail]) + 1,
        )
        marked = hands.shoes is not None and not self._shoe.infinite
        starts = hands.shoe_starts if marked else np.zeros(1, int)
        bounds = np.append(starts, len(hands))
        offsets = np.repeat(width * np.arange(len(starts)), np.diff(bounds))
        counts = np.bincount((kinds + offsets).ravel(), minlength=width * len(starts))
        counts = counts.reshape(-1, width)[:, :-1]
        for tally, by_level in self._by_tally(counts, hands.detail):
            tally.seen += by_level.sum(axis=0)
            tally.sound &= marked
        if not marked or hands.shoes is None:
            return

        self.hands_in_shoes += len(hands)
        before, has_gap = np.zeros_like(counts[0]), np.zeros(len(starts), dtype=bool)
        if hands.follows_gap is not None:
            has_gap = np.logical_or.reduceat(hands.follows_gap, starts)
        if self._open and self._open[0] == hands.shoes[0]:
            before, self._open = self._open[2], None
            has_gap[0] |= self._open_has_gap
        self._open_has_gap = has_gap[-1]
        self.end_shoe()
        counts[0] += before
        held = self.tallies[hands.detail].held
        overfull = np.any(counts > held, axis=1)
        overfull[0] &= not (before > held).any()
        self.overfull_with_gaps += int((overfull & has_gap).sum())
        overfull &= ~has_gap

        def example(shoe: int) -> Example:
            seen = before.copy() if shoe == 0 else np.zeros_like(before)
            for row in range(bounds[shoe], bounds[shoe + 1]):
                seen += np.bincount(kinds[:, row], minlength=width)[:-1]
                if (seen > held).any():
                    break
            kind = int(np.argmax(seen > held))
            name = CARD_KINDS[hands.detail][kind]
            return hands.example(
                row, f"that makes {seen[kind]} of {name} in this shoe, which holds {held[kind]}"
            )

        message = (
            f"some shoes show more copies of a card than there are in {self._shoe}; check "
            "--decks, and how the shoes are built and numbered"
        )
        self._findings.add("shoe", "shoe-overfull", message, np.flatnonzero(overfull), example)
        for tally, by_level in self._by_tally(counts[:-1], hands.detail):
            tally.add_shoes(by_level)
        self._open = int(hands.shoes[-1]), hands.detail, counts[-1].copy()

    def end_shoe(self) -> None:
        if self._open:
            for tally, by_level in self._by_tally(self._open[2][None], self._open[1]):
                tally.add_shoes(by_level)
        self._open = None
