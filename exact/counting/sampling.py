"""Dealing a sample of shoes, a batch at a time, with each bet valued before every coup."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.basics.threads import in_threads
from exact.counting.unseen_cards import UnseenCards
from exact.engine.distributions import BatchValue, batch_values, is_batched
from exact.engine.kernel import Workbench
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.dealer import Dealer, DealtShoes

_CARDS_A_COUP = 5  # roughly


@dataclass(frozen=True, eq=False)
class SampledShoes:
    """Some dealt shoes, with each bet's value before each of their coups."""

    dealer: Dealer
    unseen: UnseenCards
    values: Mapping[Bet, BatchValue]
    evs: Mapping[Bet, Array]

    @classmethod
    def of(
        cls, dealer: Dealer, unseen: UnseenCards, bets: Sequence[Bet], bench: Workbench
    ) -> "SampledShoes":
        values = dict(zip(bets, batch_values(dealer.game, bets, unseen.counts, bench), strict=True))
        return cls(dealer, unseen, values, {bet: value.evs() for bet, value in values.items()})


@dataclass(frozen=True)
class Sampler:
    """Deals shoes on several threads. It calls `advance` with the number that it has just done."""

    dealer: Dealer
    bets: Sequence[Bet]
    detail: Detail  # in which the unseen cards are counted
    workers: int
    advance: Callable[[int], None]

    def _dealt(self, series: int, first: int, shoes: int) -> DealtShoes:
        """So many shoes of that series, from the shoe numbered `first`, all in one batch."""
        batch, start = divmod(first, self.dealer.shoes_a_batch)
        dealt = self.dealer.deal(batch, series, start + shoes)
        return self.dealer.play(dealt.cards[start:]) if start else dealt

    def total(self, summary: Callable[[SampledShoes], Array], series: int, shoes: int) -> Array:
        """The sum of each batch's summary. They add up in order, whichever thread ran them."""
        dealer, bets = self.dealer, self.bets
        # A slow bet goes a shoe at a time, so that progress shows and Ctrl-C is soon obeyed.
        step = dealer.shoes_a_batch if all(is_batched(dealer.game, it) for it in bets) else 1

        def new_worker() -> Callable[[int], Array]:
            bench = Workbench(shoes * dealer.shoe.size // _CARDS_A_COUP)

            def work(first: int) -> Array:
                dealt = self._dealt(series, first, min(step, shoes - first))
                unseen = UnseenCards.of(dealer, dealt, self.detail)
                return summary(SampledShoes.of(dealer, unseen, bets, bench))

            return work

        total, firsts = np.zeros(()), range(0, shoes, step)
        for first, part in zip(firsts, in_threads(new_worker, firsts, self.workers), strict=True):
            total = total + part
            self.advance(min(step, shoes - first))
        return total
