"""What a counter knows before each coup of a batch of shoes."""

from dataclasses import dataclass

import numpy as np

from exact.basics.arrays import Array
from exact.counting.tags import Tags
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.dealer import TURNED, Dealer, DealtShoes


@dataclass(frozen=True, eq=False)
class UnseenCards:
    """The cards that a counter has not seen, before each coup of some dealt shoes."""

    dealt: DealtShoes
    detail: Detail
    full: Array  # the counts of the full shoe
    counts: Array  # a row a coup, a column a kind of card
    sizes: Array  # for each coup, the unseen cards in all

    @classmethod
    def of(cls, dealer: Dealer, dealt: DealtShoes, detail: Detail) -> "UnseenCards":
        kinds, (shoes, size) = len(CARD_KINDS[detail]), dealt.cards.shape
        # A card is first known at the next coup to start after it, in the whole batch.
        bounds = np.concatenate([[0], dealt.shoe * size + dealt.start, [shoes * size]])
        cells = np.repeat(np.arange(0, kinds * (len(bounds) - 1), kinds), np.diff(bounds))
        kind_of = np.array([card.index(detail) for card in CARD_KINDS[Detail.CARD]], dtype=np.int8)
        cells += kind_of.take(dealt.cards).ravel()
        newly_seen = np.bincount(cells, minlength=kinds * (len(bounds) - 1)).reshape(-1, kinds)
        # One running total serves the batch: a shoe's first coup puts the last shoe's cards back.
        changes, full = newly_seen[:-1], np.array(dealer.shoe.counts_by(detail))
        np.negative(changes, out=changes)
        firsts = dealt.firsts
        changes[firsts] = 0
        changes[firsts] = np.vstack([full, -np.add.reduceat(changes, firsts)[:-1]])
        unseen = np.cumsum(changes, axis=0, out=changes)
        if dealer.burn == TURNED:
            unseen[np.arange(len(unseen)), kind_of[dealt.cards[dealt.shoe, 0]]] -= 1
        return cls(dealt, detail, full, unseen, size + dealt.burnt[dealt.shoe] - dealt.start)

    def running_counts(self, tags: Tags) -> tuple[Array, int]:
        """The sum of the tags seen before each coup, as whole numerators over one denominator."""
        scale = tags.less.denominator
        weights = np.array([int(scale * tags.of(card)) for card in CARD_KINDS[self.detail]])
        return self.full @ weights - self.counts @ weights, scale
