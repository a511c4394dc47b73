"""`exact.deal`: a correct, seeded log."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from exact.basics.errors import located
from exact.basics.lazy_rows import LazyRows
from exact.basics.numbers import Typed, parse_whole
from exact.reading.games import GameSource, load_game
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.coups import SLOTS, Coups
from exact.rules.dealer import USUAL_CUT, VALUE_OF_CARD, Dealer
from exact.verification.stacked_hands import result_columns, stacks_frame

USUAL_HANDS = 1000
_CARD_NAMES = pl.Series([*map(str, CARD_KINDS[Detail.CARD]), None])


def log_frames(dealer: Dealer, hands: int) -> Iterator[pl.DataFrame]:
    """The log, a part at a time. A longer log from the same seed begins with this one."""
    for batch in count():
        dealt = dealer.deal(batch)
        cards, coups = dealer.slot_cards(dealt), len(dealt.shoe)
        names, values = {}, []
        for slot, printed in enumerate(dealer.game.felt):
            if printed:
                names[SLOTS[slot]] = pl.repeat(str(printed), coups, eager=True)
                values.append(np.full(coups, printed.value, np.int8))
            else:
                names[SLOTS[slot]] = _CARD_NAMES.gather(cards[slot] % len(_CARD_NAMES))
                values.append(np.where(cards[slot] == ABSENT, ABSENT, VALUE_OF_CARD[cards[slot]]))
        numbers = {
            "shoe": batch * dealer.shoes_a_batch + dealt.shoe + 1,
            "hand": np.arange(coups) - np.searchsorted(dealt.shoe, dealt.shoe) + 1,
        }
        yield pl.DataFrame(
            numbers | names | result_columns(Coups(dealer.game.tableau, values))
        ).head(hands)
        if (hands := hands - coups) <= 0:
            return


def parse_hands(typed: int | str) -> int:
    with located("--hands"):
        return parse_whole(typed, 1, 10**18)


class DealtHands(LazyRows[dict[str, Any]]):
    """What `deal` gives: a dict for each hand, dealt as it is reached.

    >>> len(exact.deal(5).to_dicts())
    5
    """


def deal(
    hands: int = USUAL_HANDS,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    seed: int = 0,
    cut: int = USUAL_CUT,
    burn: int = 0,
    stacks: bool = False,
    commission: Typed | None = None,
    tie_pays: Typed | None = None,
) -> DealtHands:
    """Deal a correct log: a dict for each hand, with its shoe, cards, totals and winner.

    Args:
        hands: How many to deal.
        game: Anything that `load_game` reads.
        decks: The number of decks, or "inf". By default, the game's own.
        seed: The same seed deals the same cards.
        cut: A coup starts only while more cards than this remain.
        burn: Cards burnt unseen after each shuffle.
        stacks: Deal the fixed hands that `exact.stacks` gives, and no shuffled ones.
        commission, tie_pays: Accepted as the command accepts them. They change no card.

    >>> list(next(exact.deal()))
    ['shoe', 'hand', 'player_1', ..., 'banker_3', 'player_total', 'banker_total', 'winner']
    """
    rules = load_game(game, commission=commission, tie_pays=tie_pays)
    dealer = Dealer.of(rules, decks, cut, burn, seed)
    frames = [stacks_frame(rules)] if stacks else log_frames(dealer, parse_hands(hands))
    return DealtHands((hand for frame in frames for hand in frame.iter_rows(named=True)), rules)
