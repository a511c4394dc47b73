"""A shoe's cards in a given order, for `deal --order`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from math import ceil

from exact.basics.errors import InputError, located
from exact.basics.messages import Option
from exact.reading.files.text import PathLike, decode, is_file, read_small
from exact.rules.cards import CARD_KINDS, Card, Cards, Detail, parse_cards
from exact.rules.shoe import Shoe

Order = PathLike | Cards


def _from_file(path: PathLike) -> list[Card]:
    cards: list[Card] = []
    with located(str(path)[:300]):
        for number, line in enumerate(decode(read_small(path)).split("\n"), 1):
            with located(f"line {number}"):
                cards += parse_cards(line.partition("#")[0])
    return cards


def _check_held(cards: Sequence[Card], shoe: Shoe) -> None:
    """Refuse more of a card than the decks hold. "K" counts among kings, and "0" among tens."""
    for detail in reversed(Detail):
        counts = Counter(card.index(detail) for card in cards if card.detail >= detail)
        for place, count in counts.most_common():
            if count > (held := shoe.counts_by(detail)[place]):
                kind = CARD_KINDS[detail][place]
                raise InputError(
                    f"{kind if kind.rank else 'a ten-valued card'} comes {count} times, but a shoe "
                    f"of {shoe} has only {held}; take some out, or give ",
                    Option("decks", ceil(count / held * shoe.size / 52)),
                )


def load_order(source: Order, shoe: Shoe) -> Sequence[Card]:
    """The cards of a file, of text like "K K 5 9h" or of a list, from the top of the shoe down."""
    with located(Option("order")):
        if isinstance(source, Mapping | Set):
            raise InputError("a dict or a set gives no order; give a list of cards, or a file")
        is_name = isinstance(source, str) and (is_file(source) or len(source.split()) == 1)
        if isinstance(source, os.PathLike) or is_name:
            cards: Sequence[Card] = _from_file(source)  # type: ignore[arg-type]
        else:
            cards = parse_cards(source)
        if not shoe.infinite:
            _check_held(cards, shoe)
    return cards
