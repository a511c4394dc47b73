"""The ways in which a table's fields could give the winners, the totals and the cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product

import numpy as np

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.cells.cards import NO_SUIT, RANK_OF_CODE, SUIT_OF_CODE, VALUE_OF_CODE
from exact.logs.cells.notations import CARDS_AND_TOTAL, NOTATIONS, USUAL, WITH_TOTAL
from exact.logs.guess.headings import OTHER_HAND_WORDS, Surety, roles_of
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.hands import totals_of
from exact.logs.layout import Layout
from exact.logs.layout_values import Zero
from exact.logs.read.cards import CardReader, has_cards
from exact.logs.read.decoding import Decoder, has_winner
from exact.logs.words import has_any
from exact.rules.coups import SLOTS, THIRD_SLOTS, openings_of, outcome_of

ENOUGH_TENS = 12  # with so many ten-valued cards and no picture among them, a log gives values
_MOST_UNNAMED = 10  # fields that are tried for a role which no heading names
RESPELLINGS = [name for name in NOTATIONS if name not in (USUAL, WITH_TOTAL)]
# The orders in which six fields may give the cards, as places in SLOTS.
_CARD_ORDERS = ((0, 1, 2, 3, 4, 5), (3, 4, 5, 0, 1, 2), (0, 3, 1, 4, 2, 5), (0, 1, 3, 4, 2, 5))


@dataclass(frozen=True, eq=False)
class Proposal:
    """One way to read the winners, the totals or the cards, and what it gives for the sample."""

    keys: Layout  # what it adds to the layout
    surety: Surety | None  # of its least sure heading; None where a field has no such heading
    outcomes: Array  # below 0 where a row could not be read
    totals: Array | None = None
    follows_rules: float | None = None  # the share of hands whose cards do

    @property
    def is_sure(self) -> bool:
        return self.surety is not None and self.surety <= Surety.LIKELY

    def agreement(self, other: "Proposal") -> float | None:
        """Over the rows that both can read, if there are any."""
        both = (self.outcomes >= 0) & (other.outcomes >= 0)
        if self.totals is not None and other.totals is not None:
            alike = (self.totals == other.totals).all(axis=0)
        else:
            alike = self.outcomes == other.outcomes
        return float(alike[both].mean()) if both.any() else None


def _keys(**columns: Sequence[str]) -> Layout:
    return Layout(columns={role: tuple(names) for role, names in columns.items() if names})


def _best_named(sample: Sample, role: str, layout: Layout) -> tuple[str, ...]:
    return () if layout.has(role) else tuple(sample.named(role, layout)[:1])


def _unnamed(sample: Sample, role: str, layout: Layout) -> list[str]:
    """The fields that hold such cells under a heading that says nothing."""
    names = [it for it in sample.free(layout) if not roles_of(it) and sample.holds(it, role)]
    return [name for name in names if sample.varies(name)][:_MOST_UNNAMED]


def winner_proposals(sample: Sample, layout: Layout) -> Iterator[Proposal]:
    def proposal(keys: Layout, surety: Surety | None = Surety.SURE) -> Proposal:
        winners = Decoder(keys.over(layout), sample.options.game).winners(sample.records)
        assert winners is not None
        return Proposal(keys, surety, winners)

    names = sample.named("winner", layout)
    flags = _keys(**{role: _best_named(sample, role, layout) for role in roles.WON_ROLES})
    if has_winner(layout):
        yield proposal(Layout())
    elif names:
        surest = [it for it in names if roles_of(it)["winner"] == roles_of(names[0])["winner"]]
        yield from (proposal(_keys(winner=[it])) for it in surest)
    elif has_winner(flags.over(layout)):
        yield proposal(flags)
    else:
        for name in sample.free(layout):
            is_other = "bet" in roles_of(name) or has_any(name, OTHER_HAND_WORDS)
            is_constant = not sample.varies(name) and len(sample.names) > 1
            if not is_other and not is_constant and sample.holds(name, "winner"):
                yield proposal(_keys(winner=[name]), None)


def total_proposals(sample: Sample, layout: Layout) -> Iterator[Proposal]:
    decoder = Decoder(layout, sample.options.game)
    winners = decoder.winners(sample.records)

    def proposal(keys: Layout, surety: Surety | None) -> Proposal:
        decoder.layout = keys.over(layout)
        totals = decoder.totals(sample.records, winners)
        assert totals is not None
        outcomes = np.where((totals >= 0).all(axis=0), outcome_of(*totals), -1)
        return Proposal(keys, surety, outcomes, totals)

    named = _keys(**{role: _best_named(sample, role, layout) for role in roles.TOTAL_ROLES})
    lacking = [role for role in roles.TOTAL_ROLES if not named.over(layout).has(role)]
    if layout.has("winner", "winner_total"):
        yield proposal(Layout(), Surety.SURE)
    elif not lacking:
        sureties = (roles_of(str(names[0]))[role] for role, names in named.columns.items())
        yield proposal(named, max(sureties, default=Surety.SURE))
    else:
        for names in permutations(_unnamed(sample, "total", layout), len(lacking)):
            yield proposal(named.with_columns(dict(zip(lacking, names, strict=True))), None)


def _named_cards(sample: Sample, layout: Layout, side: str) -> Layout:
    """One side's: a field a card, numbered from 1 or from 0, or one for the hand."""
    drew = _keys(**{f"{side}_drew": _best_named(sample, f"{side}_drew", layout)})
    slots = [_best_named(sample, f"{side}_{place}", drew.over(layout)) for place in range(4)]
    first, second, third = slots[:3] if slots[0] else slots[1:]
    whole = _best_named(sample, f"{side}_cards", layout)
    has_third = bool(third) or layout.has(f"{side}_3")
    keys = _keys(**{f"{side}_3": third}).over(drew if has_third else Layout())
    if not layout.has(f"{side}_cards") and (first or layout.has(f"{side}_1")):
        return keys.over(_keys(**{f"{side}_1": first, f"{side}_2": second}))
    is_opening = bool(whole) and roles_of(whole[0])[f"{side}_cards"] is Surety.OPENING
    return keys.over(_keys(**{f"{side}_cards": () if is_opening and not has_third else whole}))


def _unnamed_cards(sample: Sample, layout: Layout) -> Iterator[Layout]:
    hands = [it for it in _unnamed(sample, "cards", layout) if not sample.holds(it, "card")]
    for player, banker in permutations(hands[:4], 2):
        yield _keys(player_cards=[player], banker_cards=[banker])
    cards = _unnamed(sample, "card", layout)
    for start, order in product(range(len(cards) - len(SLOTS) + 1), _CARD_ORDERS):
        yield _keys(
            **{SLOTS[slot]: [name] for slot, name in zip(order, cards[start:], strict=False)}
        )


def _zero(codes: Array, layout: Layout) -> Zero | None:
    """Where no third card is ever blank, 0 must stand for a card that was not drawn."""
    thirds, is_zero = list(THIRD_SLOTS), codes == NO_SUIT
    is_settled = layout.zero or layout.has_any(*roles.DREW_ROLES) or not layout.has("player_3")
    has_blanks = (codes[thirds][:, codes[0] >= 0] < 0).any()
    if is_settled or has_blanks or not is_zero[thirds].any():
        return layout.zero
    return Zero.EITHER if np.delete(is_zero, thirds, axis=0).any() else Zero.NO_CARD


def _detail(codes: Array, sample: Sample) -> str:
    dealt = codes[[slot for slot, card in enumerate(sample.options.game.felt) if card is None]]
    ranks, suits = RANK_OF_CODE[dealt[dealt >= 0]], SUIT_OF_CODE[dealt[dealt >= 0]]
    are_suited = (suits != NO_SUIT).sum() > GOOD_FIT * len(suits)
    if not (ranks > 10).any() and (not are_suited or (ranks == 10).sum() >= ENOUGH_TENS):
        return "value"
    return "suit" if are_suited else "rank"


def _read_cards(sample: Sample, keys: Layout, layout: Layout, reader: CardReader) -> Proposal:
    cards = reader.read(sample.records, keys.over(layout))
    if zero := _zero(cards.codes, keys.over(layout)):
        cards = reader.read(sample.records, replace(keys, zero=zero).over(layout))
    is_read = ~np.any([cards.absent, cards.misdealt, *cards.bad.values()], axis=0)
    tableau, values = sample.options.game.tableau, VALUE_OF_CODE.take(cards.codes)
    (player, banker), (player_third, banker_third) = openings_of(values), values[list(THIRD_SLOTS)]
    is_right = is_read & (tableau.player_hits(player, banker) == (player_third >= 0))
    is_right &= tableau.banker_hits(player, banker, player_third) == (banker_third >= 0)
    totals = totals_of(cards.codes)
    return Proposal(
        replace(keys, zero=zero, detail=layout.detail or _detail(cards.codes, sample)),
        None,
        np.where(is_read, outcome_of(*totals), -1),
        totals,
        float(is_right.sum() / max((~cards.absent).sum(), 1)),
    )


def _end_in_totals(sample: Sample, layout: Layout) -> bool:
    """A third card may be in brackets too, but only half of the hands have one."""
    cells = sample.records.cells(layout.columns.get("player_cards", ()))
    return bool(cells.str.contains(CARDS_AND_TOTAL).sum() > GOOD_FIT * cells.count())


def card_proposals(sample: Sample, layout: Layout) -> Iterator[Proposal]:
    """Other notations are tried only for bare numbers or letters that fit badly as they stand."""
    named = _named_cards(sample, layout, "player").over(_named_cards(sample, layout, "banker"))
    is_named = has_cards(named.over(layout))
    readers = {name: CardReader(name, sample.options.game) for name in NOTATIONS}
    for keys in [named] if is_named else _unnamed_cards(sample, layout):
        if not layout.cards and _end_in_totals(sample, keys.over(layout)):
            keys = replace(keys, cards=WITH_TOTAL)
        stated = keys.over(layout).cards
        usual = _read_cards(sample, keys, layout, readers[stated or USUAL])
        is_clear = stated or usual.keys.detail == "suit" or (usual.follows_rules or 0) > GOOD_FIT
        is_numbered = is_named or keys.has("player_cards") or not (usual.outcomes >= 0).any()
        others = RESPELLINGS if is_numbered and not is_clear else []
        proposals = [
            usual,
            *(_read_cards(sample, replace(keys, cards=it), layout, readers[it]) for it in others),
        ]
        sizes = [(each.outcomes >= 0).sum() for each in proposals]
        could_be_totals = any(sample.holds(str(it[0]), "total") for it in keys.columns.values())
        is_weak = keys.has("player_cards") and could_be_totals and not sizes[0]
        surety = None if not is_named else Surety.WEAK if is_weak else Surety.SURE
        if sizes[0] >= GOOD_FIT * max(sizes) and is_named and _has_pictures(usual):
            proposals = [usual]
        # Named cards that can be read as they stand are not respelt merely to fit less badly.
        must_fit = is_named and sizes[0] == max(sizes)
        for each, size in zip(proposals, sizes, strict=False):
            fits = each is usual or not must_fit or (each.follows_rules or 0) > GOOD_FIT
            if fits and size >= GOOD_FIT * max(sizes):
                yield replace(each, surety=surety)


def _has_pictures(proposal: Proposal) -> bool:
    return proposal.keys.detail != "value"
