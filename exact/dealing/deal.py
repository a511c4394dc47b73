"""`exact.deal`: correct hands, from a seed, from a given order of cards, or from stacks."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError, InputWarning, check_switch, located
from exact.basics.lazy_rows import LazyRows
from exact.basics.messages import Option, joined
from exact.basics.numbers import parse_whole
from exact.dealing.every_stack import every_stack_text
from exact.dealing.order import Order, load_order
from exact.dealing.stacks import result_columns, stacks_frame
from exact.reading.games import GameSource, load_game
from exact.reading.shoes.one_shoe import choose_shoe
from exact.rules.cards import ABSENT, CARD_KINDS, Card, Detail
from exact.rules.coups import SLOTS, Coups
from exact.rules.dealer import VALUE_OF_CARD, Dealer, DealtShoes
from exact.rules.game import Game

USUAL_HANDS = 1000
_CARD_NAMES = pl.Series([*map(str, CARD_KINDS[Detail.CARD]), None])
# For each option that replaces the shuffle: what it does, and the other options that go with it.
_IN_PLACE_OF_A_SHUFFLE = {
    "every_stack": ("writes every order of six ranks", {"decks"}),
    "stacks": ("deals fixed hands, from no shoe", set()),
    "order": ("deals the cards as given", {"hands", "decks", "cut", "burn", "extra_coup"}),
}


def _log_frame(
    dealer: Dealer, dealt: DealtShoes, names: Mapping[int, pl.Series], first_shoe: int = 1
) -> pl.DataFrame:
    """`names` has a column of cards for each slot that the shoe fills."""
    cards, coups = dealer.slot_cards(dealt), len(dealt.shoe)
    columns: dict[str, Array | pl.Series] = {
        "shoe": first_shoe + dealt.shoe,
        "hand": np.arange(coups) - np.searchsorted(dealt.shoe, dealt.shoe) + 1,
    }
    values = []
    for slot, printed in enumerate(dealer.game.felt):
        if printed:
            columns[SLOTS[slot]] = pl.repeat(str(printed), coups, eager=True)
            values.append(np.full(coups, printed.value, np.int8))
        else:
            columns[SLOTS[slot]] = names[slot]
            values.append(np.where(cards[slot] == ABSENT, ABSENT, VALUE_OF_CARD[cards[slot]]))
    return pl.DataFrame(columns | result_columns(Coups(dealer.game.tableau, values)))


def _named(names: pl.Series, by_slot: Mapping[int, Array]) -> dict[int, pl.Series]:
    """ABSENT picks the last of the names, which is blank."""
    return {slot: names.gather(indexes % len(names)) for slot, indexes in by_slot.items()}


def log_frames(dealer: Dealer, hands: int) -> Iterator[pl.DataFrame]:
    """The log, a part at a time. A longer log from the same seed begins with this one."""
    for batch in count():
        dealt = dealer.deal(batch)
        names = _named(_CARD_NAMES, dealer.slot_cards(dealt))
        yield _log_frame(dealer, dealt, names, batch * dealer.shoes_a_batch + 1).head(hands)
        hands -= len(dealt.shoe)
        if hands <= 0:
            return


def _ordered_frame(dealer: Dealer, cards: Sequence[Card], hands: int | None) -> pl.DataFrame:
    """One shoe of those cards. The dealer plays a stand-in for each, since some may lack a suit."""
    stand_ins = [Card.of_rank(card.value or 10, 0).index(Detail.CARD) for card in cards]
    dealt = dealer.play(np.array([stand_ins], np.int8))
    names = _named(pl.Series([*map(str, cards), None]), dealer.slot_places(dealt))
    if hands is not None and hands > len(dealt.shoe):
        raise InputError(
            f"those cards make {len(dealt.shoe):,} hands before the cut card; ask for fewer, or "
            "leave out ",
            Option("hands"),
        )
    return _log_frame(dealer, dealt, names)[:hands]


def parse_hands(typed: int | str) -> int:
    with located(Option("hands")):
        return parse_whole(typed, 1, 10**18)


def check_options(game: GameSource | None, options: Mapping[str, Any]) -> None:
    """Refuse options of `deal` that do not go together. None stands for one that was not given."""
    switches = ("stacks", "every_stack", "extra_coup")
    for name in switches:
        check_switch(name, options.get(name))
    given = [name for name, it in options.items() if (it if name in switches else it is not None)]
    for name, (does, partners) in _IN_PLACE_OF_A_SHUFFLE.items():
        if name in given and (idle := [it for it in given if it not in {name, *partners}]):
            own = Option(name, True if name in switches else None)
            raise InputError(own, f" {does}; leave out ", joined(" and ", map(Option, idle)))
    if "every_stack" in given and (game is not None or "decks" in given):
        message = "the stacks are the same for every game and shoe; it is prove that needs those"
        warnings.warn(message, InputWarning, stacklevel=3)


def dealt_frames(game: Game, options: Mapping[str, Any]) -> Iterable[pl.DataFrame]:
    """The hands that the options of `deal` ask for, once `check_options` has passed them."""
    if options.get("every_stack"):
        return (pl.DataFrame({"stack": lines.splitlines()}) for lines in every_stack_text())
    if options.get("stacks"):
        return [stacks_frame(game)]
    typed_hands, decks, cut, burn, seed = map(
        options.get, ("hands", "decks", "cut", "burn", "seed")
    )
    hands = None if typed_hands is None else parse_hands(typed_hands)
    extra_coup = bool(options.get("extra_coup"))
    if (order := options.get("order")) is None:
        return log_frames(Dealer.of(game, decks, cut, burn, seed, extra_coup), hands or USUAL_HANDS)
    cards = load_order(order, choose_shoe(game, decks=decks))
    dealer = Dealer.of(game, decks, cut, burn, None, extra_coup, size=len(cards))
    return [_ordered_frame(dealer, cards, hands)]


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
    order: Order | None = None,
    stacks: bool = False,
    every_stack: bool = False,
) -> DealtHands:
    """Deal a correct log: a dict for each hand, with its shoe, cards, totals and winner.

    Args:
        hands: How many to deal. By default, 1,000, or all that `order` makes.
        game: Anything that `load_game` reads.
        decks: The number of decks, or "inf". By default, the game's own.
        seed: The same seed deals the same cards. By default, 0.
        cut: A hand starts only while more cards than this remain. By default, 14.
        burn: Cards burnt unseen after each shuffle; or "turned", to show a card and burn that many.
        extra_coup: Deal one more hand after the cut card comes out.
        order: One shoe's cards, to deal in place of a shuffle: a file's path, or a list of cards.
        stacks: Deal the fixed hands that `exact.stacks` gives. Only `game` goes with this.
        every_stack: Give each order of six ranks as a `stack`, with no result, for `exact.prove`.

    >>> list(next(exact.deal()))
    ['shoe', 'hand', 'player_1', ..., 'banker_3', 'player_total', 'banker_total', 'winner']
    >>> next(exact.deal(order="9 K K 5 2 3", cut=5))["winner"]
    'player'
    """
    options = {
        "hands": hands,
        "decks": decks,
        "seed": seed,
        "cut": cut,
        "burn": burn,
        "extra_coup": extra_coup,
        "order": order,
        "stacks": stacks,
        "every_stack": every_stack,
    }
    rules = load_game(game)
    check_options(game, options)
    frames = dealt_frames(rules, options)
    return DealtHands((hand for frame in frames for hand in frame.iter_rows(named=True)), rules)
