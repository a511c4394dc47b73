"""`exact.removal`: what taking one card out of the shoe does to a bet's value."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import copysign, sqrt

from exact.analysis.tags import Tags, TypedTags, derived_tags, kind_name, signed_square_correlation
from exact.basics.errors import InputError, located
from exact.basics.progress import Progress, no_progress
from exact.pricing.next_coup import odds
from exact.reading.games import BetNames, GameSource
from exact.reading.shoes import ShoeSource
from exact.rules.bet import Bet
from exact.rules.cards import CARD_KINDS, Detail
from exact.rules.game import Game
from exact.rules.shoe import Shoe


@dataclass(frozen=True)
class Effects:
    """`effects` is the ev with one such card out, less `ev`, for each kind that the shoe holds."""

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


@dataclass(frozen=True)
class Removal:
    bets: Mapping[str, Effects]
    skipped: Mapping[str, str]
    tags_were_given: bool
    game: Game
    shoe: Shoe


def _effects(bet: Bet, ev: Fraction, shoe: Shoe, game: Game, given: Tags | None) -> Effects:
    detail = min(bet.detail, max(shoe.detail, Detail.RANK))
    effects = dict.fromkeys(CARD_KINDS[detail], Fraction(0))
    held = [card for card, count in zip(effects, shoe.counts_by(detail), strict=True) if count]
    for card in held:
        with located(f"with one {card} out"):
            effects[card] = odds(shoe.remove([card]), game, bets=bet).bets[bet.name].ev - ev
    tags = given or derived_tags(list(effects.values()), shoe, detail)
    finest = max(detail, tags.detail)
    if not shoe.gives(finest):
        raise InputError("--tags tell apart cards that this shoe does not; give tags by value")
    kinds = CARD_KINDS[finest]
    square = signed_square_correlation(
        [effects[CARD_KINDS[detail][card.index(detail)]] for card in kinds],
        [tags.of(card) for card in kinds],
        shoe.counts_by(finest),
    )
    return Effects(
        ev, {kind_name(card, detail): effects[card] for card in held}, tags, square, detail
    )


def removal(
    bets: BetNames = None,
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    *,
    tags: TypedTags | None = None,
    progress: Progress = no_progress,
) -> Removal:
    """Exact effects of removal, with tags derived from them unless `tags` are given."""
    given = None if tags is None else Tags.parse(tags)
    before = odds(shoe, game, bets=bets)
    found = {}
    for done, (name, value) in enumerate(before.bets.items(), 1):
        found[name] = _effects(value.bet, value.ev, before.shoe, before.game, given)
        progress(done, len(before.bets))
    return Removal(found, before.skipped, given is not None, before.game, before.shoe)
