"""`exact.removal`: what taking one card out of the shoe does to a bet's value."""

import warnings
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import copysign, sqrt
from typing import Unpack

from exact.basics.errors import InputError, InputWarning, located
from exact.basics.messages import Option
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.counting.tags import (
    Tags,
    TypedTags,
    check_centre,
    derived_tags,
    given_tags,
    kind_name,
    signed_square_correlation,
)
from exact.engine.payouts import BetValue
from exact.pricing.odds import odds
from exact.reading.games import BetNames, GameSource
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.bet import Bet
from exact.rules.cards import CARD_KINDS, COLOUR_OF_SUIT, Card, Cards, Detail
from exact.rules.conditions.terms import reads_a_rank, suits_named
from exact.rules.conditions.vocabulary import Need
from exact.rules.game import Game
from exact.rules.names import ByName
from exact.rules.shoe import Shoe


@dataclass(frozen=True, repr=False)
class Effects(Result):
    """One bet's effects of removal.

    Attributes:
        ev: The bet's expected value on the whole shoe.
        effects: For each kind of card in the shoe, what taking one out adds to `ev`.
        tags: The counting tags. `tags.by_name()` gives them as a dict.

    >>> effects = exact.removal("dragon-7").bets["dragon-7"]
    >>> max(effects.effects, key=effects.effects.get)
    '8'
    """

    ev: Fraction
    effects: Mapping[str, Fraction]
    tags: Tags
    signed_square_correlation: Fraction | None
    detail: Detail

    @property
    def correlation(self) -> float | None:
        """Of the tags with the effects, over the shoe's cards. Reports round from the square."""
        square = self.signed_square_correlation
        return None if square is None else copysign(sqrt(abs(square)), square)


@dataclass(frozen=True, repr=False)
class Removal(Result):
    """What `removal` gives: in `bets`, each bet's `Effects`, by name or alias.

    >>> list(exact.removal("tie").to_dicts()[0])
    ['bet', 'card', 'effect', 'tag']
    """

    bets: Mapping[str, Effects]
    skipped: Mapping[str, str]
    tags_were_given: bool
    game: Game
    shoe: Shoe


def _first_alike(traits: Mapping[int, Hashable], apart: Collection[int | None]) -> dict[int, int]:
    """For each key, the first key that has the same traits. Those that are `apart` stand alone."""
    firsts: dict[Hashable, int] = {}
    return {
        key: key if key in apart else firsts.setdefault(own, key) for key, own in traits.items()
    }


def _stand_ins(bet: Bet, shoe: Shoe, game: Game) -> dict[Card, Card]:
    """For each of the 52 cards, the first that must have the same effect on the bet.

    Two suits can swap places and change nothing if the shoe holds the same cards of each, neither
    is printed on the felt, and the bet does not tell them apart. So can two of the ranks that count
    zero. On full decks, most bets on suits then need 10 cards taken out, and not 52.
    """
    counts, printed = shoe.counts_by(Detail.CARD), game.printed.values()

    sees_colours = any(need & Need.COLOUR for need in bet.which_row.needs)
    colours = COLOUR_OF_SUIT if sees_colours else [None] * 4
    by_suit = {suit: (colour, counts[suit::4]) for suit, colour in enumerate(colours)}
    suits = _first_alike(by_suit, {*suits_named(bet.row_met), *(card.suit for card in printed)})

    told_apart = range(1, 14 if reads_a_rank(bet.row_met) else 10)
    by_rank = {rank: counts[4 * (rank - 1) : 4 * rank] for rank in range(1, 14)}
    ranks = _first_alike(by_rank, {*told_apart, *(card.rank for card in printed)})
    return {
        Card.of_rank(rank, suit): Card.of_rank(ranks[rank], suits[suit])
        for rank, suit in product(ranks, suits)
    }


def effects_of(value: BetValue, shoe: Shoe, game: Game, given: Tags | None = None) -> Effects:
    """Value the bet again with each kind of card taken out, and rate the tags against that.

    `value` is the bet's on the whole shoe. Any cap on its wins holds for the effects too.
    """
    bet, ev = value.bet, value.ev
    detail = min(bet.detail, max(shoe.detail, Detail.RANK))
    effects = dict.fromkeys(CARD_KINDS[detail], Fraction(0))
    held = [card for card, count in zip(effects, shoe.counts_by(detail), strict=True) if count]
    stand_ins = _stand_ins(bet, shoe, game) if detail is Detail.CARD else {}
    for card in held:
        if (stand_in := stand_ins.get(card, card)) != card:
            effects[card] = effects[stand_in]
            continue
        with located(f"with one {card} out"):
            after = odds(shoe.remove([card]), game, bet=bet).bets[bet.name]
        effects[card] = replace(after, limits=value.limits).ev - ev
    tags = given or derived_tags(list(effects.values()), shoe, detail)
    finest = max(detail, tags.detail)
    if not shoe.gives(finest):
        raise InputError(
            Option("tags"),
            " name ranks or suits, and this shoe does not give those; give tags by value",
        )
    kinds = CARD_KINDS[finest]
    square = signed_square_correlation(
        [effects[CARD_KINDS[detail][card.index(detail)]] for card in kinds],
        [tags.of(card) for card in kinds],
        shoe.counts_by(finest),
    )
    return Effects(
        ev, {kind_name(card, detail): effects[card] for card in held}, tags, square, detail
    )


@takes_prices
def removal(
    bet: BetNames = None,
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    *,
    tags: TypedTags | None = None,
    centre: bool = False,
    decks: int | str | None = None,
    remove: Cards = (),
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Removal:
    """What taking one card out of the shoe does to a bet's value, and counting tags from that.

    Args:
        bet: A name, a `Bet`, or a list of them. By default, the game's own.
        shoe, game, decks, remove: The shoe and the game, as `odds` takes them.
        tags: Your own tags, to be rated: "8=2,9=2,4=-1", or a list for A to 9 and then the tens. By
            default they are derived.
        centre: Subtract one amount from all your tags, so that they add up to zero over a deck.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        progress: Is called with the bets done and the number in all.

    >>> exact.removal("dragon-7", tags="4=-1,5=-1,6=-1,7=-1,8=2,9=2")
    <Removal: dragon-7, tags ... correlation 0.9...>
    """
    check_progress(progress)
    check_centre(tags, centre)
    given = None if tags is None else given_tags(tags, centre)
    if given and given.in_a_deck:
        warnings.warn(
            f"the tags add up to {given.in_a_deck} over a deck, and not to 0, so the count drifts "
            "as the shoe is dealt; they are used as given, unless you add --centre (Python: "
            "centre=True)",
            InputWarning,
            stacklevel=2,
        )
    setting = Setting.of(game, prices, shoe, decks, remove)
    before = odds(setting.shoe, setting.game, bet=bet)
    setting.check_prices_used([value.bet for value in before.bets.values()])
    found = []
    for done, value in enumerate(before.bets.values(), 1):
        found.append((value.bet, effects_of(value, before.shoe, before.game, given)))
        progress(done, len(before.bets))
    return Removal(ByName(found), before.skipped, given is not None, before.game, before.shoe)
