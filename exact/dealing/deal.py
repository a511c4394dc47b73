"""`exact.deal`: a correct, seeded log."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from exact.basics.errors import InputError, check_switch, located
from exact.basics.lazy_rows import LazyRows
from exact.basics.messages import Option, joined
from exact.basics.numbers import parse_whole
from exact.dealing.stacks import result_columns, stacks_frame
from exact.reading.games import GameSource, load_game
from exact.rules.cards import ABSENT, CARD_KINDS, Detail
from exact.rules.coups import SLOTS, Coups
from exact.rules.dealer import VALUE_OF_CARD, Dealer
from exact.rules.game import Game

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
        hands -= coups
        if hands <= 0:
            return


def parse_hands(typed: int | str) -> int:
    with located(Option("hands")):
        return parse_whole(typed, 1, 10**18)


def dealt_frames(
    game: Game,
    stacks: bool,
    hands: int | str | None,
    decks: int | str | None,
    cut: int | str | None,
    burn: int | str | None,
    seed: int | str | None,
    extra_coup: bool,
) -> Iterable[pl.DataFrame]:
    """The hands that the options of `deal` ask for. None stands for one that was not given."""
    check_switch("stacks", stacks)
    if stacks:
        options = {"hands": hands, "decks": decks, "cut": cut, "burn": burn, "seed": seed}
        options["extra_coup"] = extra_coup or None
        if given := [Option(name) for name, value in options.items() if value is not None]:
            raise InputError(
                Option("stacks", True),
                " deals fixed hands, from no shoe; leave out ",
                joined(" and ", given),
            )
        return [stacks_frame(game)]
    hands = parse_hands(USUAL_HANDS if hands is None else hands)
    return log_frames(Dealer.of(game, decks, cut, burn, seed, extra_coup), hands)


class DealtHands(LazyRows[dict[str, Any]]):
    """What `deal` gives: a dict for each hand, dealt as it is reached.

    >>> len(exact.deal(5).to_dicts())
    5
    """


def deal(
    hands: int | None = None,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    seed: int | None = None,
    cut: int | None = None,
    burn: int | str | None = None,
    extra_coup: bool = False,
    stacks: bool = False,
) -> DealtHands:
    """Deal a correct log: a dict for each hand, with its shoe, cards, totals and winner.

    Args:
        hands: How many to deal. By default, 1,000.
        game: Anything that `load_game` reads.
        decks: The number of decks, or "inf". By default, the game's own.
        seed: The same seed deals the same cards. By default, 0.
        cut: A coup starts only while more cards than this remain. By default, 14.
        burn: Cards burnt unseen after each shuffle; or "turned", to show a card and burn that many.
        extra_coup: Deal one more coup than `cut` alone would.
        stacks: Deal the fixed hands that `exact.stacks` gives. Only `game` goes with this.

    >>> list(next(exact.deal()))
    ['shoe', 'hand', 'player_1', ..., 'banker_3', 'player_total', 'banker_total', 'winner']
    """
    rules = load_game(game)
    frames = dealt_frames(rules, stacks, hands, decks, cut, burn, seed, extra_coup)
    return DealtHands((hand for frame in frames for hand in frame.iter_rows(named=True)), rules)
