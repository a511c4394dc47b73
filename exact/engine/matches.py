"""Bets that ask only which opening cards match, counted for many shoes at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import combinations
from math import factorial, prod
from typing import TypeVar

import numpy as np

from exact.basics.arrays import Array
from exact.rules.bet import Bet
from exact.rules.cards import ABSENT, CARD_KINDS
from exact.rules.conditions.terms import words_in
from exact.rules.coups import OPENING_SLOTS, Coups
from exact.rules.game import Game

Item = TypeVar("Item")
# Opening cards of one kind: how many come from the shoe, and the kind if one of them is printed.
Block = tuple[int, int]
_ANY_KIND = -1
_LINKS = list(combinations(OPENING_SLOTS, 2))


def _partitions(items: Sequence[Item]) -> Iterator[list[list[Item]]]:
    if not items:
        yield []
        return
    for groups in _partitions(items[1:]):
        yield [[items[0]], *groups]
        for at, group in enumerate(groups):
            yield [*groups[:at], [items[0], *group], *groups[at + 1 :]]


@dataclass(frozen=True)
class PairBet:
    """Each pattern of matches, as its blocks, with the row that it meets."""

    patterns: tuple[tuple[tuple[Block, ...], int], ...]
    draws: int

    def row_counts(self, shoes: Array, rows: Sequence[int]) -> dict[int, Array]:
        """Ordered opening deals that meet each of those rows."""
        counts = np.ascontiguousarray(shoes.T)
        falling = [np.ones_like(counts)]
        for taken in range(self.draws):
            falling.append(falling[-1] * (counts - taken))

        @cache
        def on_one_kind(blocks: tuple[Block, ...]) -> Array:
            ways = reduce(np.multiply, (falling[size] for size, _ in blocks))
            printed = {kind for _, kind in blocks} - {_ANY_KIND}
            total: Array = ways[min(printed)] * (len(printed) == 1) if printed else ways.sum(axis=0)
            return total

        found = {row: np.zeros_like(counts[0]) for row in rows}
        for blocks, row in self.patterns:
            # Blocks are of distinct kinds: include and exclude the ways that they could coincide.
            for groups in _partitions(blocks) if row in found else ():
                sign = prod(
                    (-1) ** (len(group) - 1) * factorial(len(group) - 1) for group in groups
                )
                found[row] += sign * prod(on_one_kind(tuple(group)) for group in groups)
        return found


@lru_cache(maxsize=64)
def as_pair_bet(game: Game, bet: Bet) -> PairBet | None:
    """None unless every opening with the same pattern of matches meets the same row."""
    for word in (word for term in bet.conditions.terms for word in words_in(term)):
        if not set(word.needs or [word.slot]) <= set(OPENING_SLOTS):
            return None
    if any(card.detail < bet.detail for card in game.printed.values()):
        return None
    kinds = CARD_KINDS[bet.detail]
    printed = {slot: card.index(bet.detail) for slot, card in enumerate(game.felt) if card}
    choices = ([printed[slot]] if slot in printed else range(len(kinds)) for slot in OPENING_SLOTS)
    grids = dict(zip(OPENING_SLOTS, np.ix_(*map(np.array, choices)), strict=True))

    def field(name: str) -> dict[int, Array]:
        table = np.array([getattr(card, name) or 0 for card in kinds], dtype=np.int8)
        return {slot: table[grid] for slot, grid in grids.items()}

    values = [field("value").get(slot, np.array(ABSENT)) for slot in range(6)]
    rows = bet.conditions.decide(Coups(game.tableau, values, field("rank"), field("suit")))
    codes = sum((grids[a] == grids[b]) * np.uint8(1 << bit) for bit, (a, b) in enumerate(_LINKS))
    row_of_code = np.full(1 << len(_LINKS), -1, dtype=np.int16)
    row_of_code[codes] = rows
    if (row_of_code[codes] != rows).any():
        return None

    patterns = []
    for groups in _partitions(OPENING_SLOTS):
        linked = (
            bit for bit, link in enumerate(_LINKS) if any(set(link) <= set(g) for g in groups)
        )
        if (row := int(row_of_code[sum(1 << bit for bit in linked)])) >= 0:
            blocks = (
                (
                    len(set(group) - set(printed)),
                    max(printed.get(slot, _ANY_KIND) for slot in group),
                )
                for group in groups
            )
            patterns.append((tuple(sorted(blocks)), row))
    return PairBet(tuple(patterns), len(OPENING_SLOTS) - len(printed))
