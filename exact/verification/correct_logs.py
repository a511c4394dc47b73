"""`exact.deal`: a correct, seeded log."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from exact.basics.errors import located
from exact.basics.numbers import parse_whole
from exact.reading.games import GameSource, load_game
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.coups import OUTCOMES, SLOTS, Coups
from exact.rules.dealer import USUAL_CUT, VALUE_OF_CARD, Dealer

USUAL_HANDS = 1000
_CARD_NAMES = pl.Series([*map(str, CARD_KINDS[Detail.CARD]), None])


def result_columns(coups: Coups) -> dict[str, Any]:
    return {
        "player_total": coups.totals[0],
        "banker_total": coups.totals[1],
        "winner": pl.Series(OUTCOMES).gather(coups.outcome),
    }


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


def deal(
    hands: int = USUAL_HANDS,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    seed: int = 0,
    cut: int = USUAL_CUT,
    burn: int = 0,
) -> Iterator[dict[str, Any]]:
    """Correctly dealt hands, one dict each, with the columns of `exact deal`."""
    frames = log_frames(Dealer.of(load_game(game), decks, cut, burn, seed), parse_hands(hands))
    return (hand for frame in frames for hand in frame.iter_rows(named=True))
