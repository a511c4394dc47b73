"""`exact.removal`: what taking one card out of the shoe does to a bet's value."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import copysign, sqrt

from exact.analysis.tags import Tags, TypedTags, derived_tags, kind_name, signed_square_correlation
from exact.core.bet import Bet
from exact.core.cards import KINDS, Detail
from exact.core.errors import InputError, located
from exact.core.game import Game
from exact.core.shoe import Shoe
from exact.output.progress import Progress, no_progress
from exact.output.report import Figure, Report, Rounding, Table, figure
from exact.pricing.calculation import odds
from exact.pricing.odds_report import setting_data, setting_facts, skipped_notes
from exact.reading.games import BetNames, GameSource
from exact.reading.shoes import ShoeSource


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
    effects = dict.fromkeys(KINDS[detail], Fraction(0))
    held = [card for card, count in zip(effects, shoe.counts_by(detail), strict=True) if count]
    for card in held:
        with located(f"with one {card} out"):
            effects[card] = odds(shoe.remove([card]), game, bets=bet).bets[bet.name].ev - ev
    tags = given or derived_tags(list(effects.values()), shoe, detail)
    finest = max(detail, tags.detail)
    if not shoe.gives(finest):
        raise InputError("--tags tell apart cards that this shoe does not; give tags by value")
    kinds = KINDS[finest]
    square = signed_square_correlation(
        [effects[KINDS[detail][card.index(detail)]] for card in kinds],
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


def correlation_figure(effects: Effects, rounding: Rounding) -> Figure:
    square = effects.signed_square_correlation
    return Figure("" if square is None else "-" * (square < 0) + rounding.root(abs(square)))


def _table(name: str, effects: Effects, given: bool, rounding: Rounding) -> Table:
    tags = effects.tags.by_name() if effects.tags.detail is effects.detail else {}
    rows = [
        [kind, rounding.percent(effect), figure(tags.get(kind)), figure(effect)]
        for kind, effect in effects.effects.items()
    ]
    if correlation := correlation_figure(effects, rounding):
        origin = "given" if given else "derived"
        note = f"The {origin} tags {effects.tags} have correlation {correlation}."
    else:
        note = "The effects or the tags are all alike, so they have no correlation."
    title = f"{name}: change in its value of {rounding.percent(effects.ev)} with one card out"
    return Table(title, ["Card", "Effect", "Tag", "Exact effect"], rows, [note], ["Exact effect"])


def removal_report(result: Removal, rounding: Rounding) -> Report:
    bets = result.bets.items()
    data = setting_data(result.game, result.shoe) | {
        "bets": {name: each.effects for name, each in bets},
        "tags": {name: each.tags.by_name() for name, each in bets},
        "correlations_rounded": {
            name: correlation_figure(each, rounding) or None for name, each in bets
        },
        "skipped": result.skipped,
    }
    tables = [_table(name, each, result.tags_were_given, rounding) for name, each in bets]
    facts = setting_facts(result.game, result.shoe)
    return Report("Effects of removal", facts, tables, data, skipped_notes(result.skipped.items()))
