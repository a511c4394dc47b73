"""A record a hand, as arrays: its winner, totals, cards and money."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.cells.amounts import UNREADABLE, as_floats
from exact.logs.cells.lookup import BAD, BLANK, counts_of, lookup_of
from exact.logs.cells.notations import CARDS_AND_TOTAL, WITH_TOTAL
from exact.logs.cells.results import is_blank, read_flag, read_total, read_winner, split_winners
from exact.logs.hands import NO_HAND, WINNER_ONLY, WITH_CARDS, WITH_TOTALS, Hands, totals_of
from exact.logs.layout import Layout
from exact.logs.layout_values import DETAILS
from exact.logs.ledger import Account
from exact.logs.read.cards import CardReader, has_cards
from exact.logs.read.wagers import UNTOLD, amounts_in, wagers_in, winners_by
from exact.logs.sources.records import Records
from exact.logs.words import BANKER, TIE
from exact.rules.cards import Detail
from exact.rules.coups import outcome_of
from exact.rules.game import Game


def has_winner(layout: Layout) -> bool:
    return layout.has("winner") or layout.has(*roles.WON_ROLES[:2])


def has_results(layout: Layout) -> bool:
    """Whether a row gives a winner, both totals or the cards."""
    return has_winner(layout) or layout.has(*roles.TOTAL_ROLES) or has_cards(layout)


def wagers_tell_winners(layout: Layout) -> bool:
    firsts = layout.every_wager[:1]
    is_settled = any(wager.columns.keys() & {"result", "payout"} for wager in firsts)
    return is_settled and not has_results(layout) and layout.joins is None


@dataclass(frozen=True, eq=False)
class Decoded:
    """`hands` has an entry for every record, whether it could be read or not."""

    hands: Hands
    has_result: Array  # the record gives some part of a result
    bad: dict[str, Array]  # by role, the records whose cell cannot be read

    @property
    def is_good(self) -> Array:
        good: Array = self.has_result & ~np.any([*self.bad.values(), ~self.has_result], axis=0)
        return good


class Decoder:
    def __init__(self, layout: Layout, game: Game, winner_is_optional: bool = False) -> None:
        self.layout, self._game, self._winner_is_optional = layout, game, winner_is_optional
        codes = layout.outcome_of_code
        self._winner = lookup_of(lambda cell: read_winner(cell, codes))
        self._total = lookup_of(lambda cell: None if is_blank(cell) else read_total(cell))
        self._flag = lookup_of(lambda cell: read_flag(cell) if cell else None)
        self._cards = CardReader(layout.cards, game)

    def _flags(self, records: Records, names: tuple[str, ...]) -> Array:
        return np.vstack(
            [self._flag(records.cells(self.layout.columns.get(it, ()))) for it in names]
        )

    def winners(self, records: Records) -> Array | None:
        if self.layout.has("winner"):
            winners: Array = self._winner(records.cells(self.layout.columns["winner"]))[0]
            return winners
        if not has_winner(self.layout):
            return None
        flags = self._flags(records, roles.WON_ROLES)
        raised = (flags == 1).sum(axis=0)
        is_tie = (raised == 0) & (not self.layout.has("tie_won"))
        cases = [(flags == BLANK).all(axis=0), (flags == BAD).any(axis=0), is_tie, raised == 1]
        return np.select(cases, [BLANK, BAD, TIE, (flags == 1).argmax(axis=0)], BAD)

    def _total_after_cards(self, records: Records, role: str) -> Array:
        cells = records.cells(self.layout.columns[role])
        return self._total(cells.str.replace(CARDS_AND_TOTAL, "$2$3"))

    def totals(self, records: Records, winners: Array | None) -> Array | None:
        def read(names: tuple[str, ...]) -> Array:
            return np.vstack(
                [self._total(records.cells(self.layout.columns.get(it, ()))) for it in names]
            )

        totals = read(roles.TOTAL_ROLES) if self.layout.has(*roles.TOTAL_ROLES) else None
        if (
            totals is None
            and self.layout.cards == WITH_TOTAL
            and self.layout.has(*roles.HAND_ROLES)
        ):
            totals = np.vstack([self._total_after_cards(records, it) for it in roles.HAND_ROLES])
        if winners is None or not self.layout.has("winner_total"):
            return totals
        high, low = read(roles.SCORE_ROLES)
        low = np.where((winners == TIE) & (low == BLANK), high, low)
        scores = np.where(winners == BANKER, [low, high], [high, low])
        return scores if totals is None else np.where(totals == BLANK, scores, totals)

    def _with_money(self, hands: Hands, records: Records) -> Hands:
        layout = self.layout
        hands = replace(hands, wagers=[wagers_in(records, it, layout) for it in layout.every_wager])
        if layout.is_net_of_all:
            hands = replace(hands, net=amounts_in(records, layout.columns["payout"], layout))
        if layout.has("bankroll"):
            bankrolls = as_floats(amounts_in(records, layout.columns["bankroll"], layout))
            hands = replace(hands, bankrolls=bankrolls)
        return hands

    def decode(self, records: Records, account: Account) -> Decoded:
        layout, bad = self.layout, dict[str, Array]()
        hands = self._with_money(Hands(account, records.lines), records)
        depths = np.full(len(records), WINNER_ONLY, dtype=np.int8)
        winners = self.winners(records)
        if wagers_tell_winners(layout):
            winners = winners_by(hands.wagers[0], layout, self._game)
            depths[winners == UNTOLD], winners[winners == UNTOLD] = NO_HAND, 0
        has_result = np.zeros(len(records), bool) if winners is None else winners >= 0
        if (totals := self.totals(records, winners)) is not None:
            depths[(totals > BLANK).all(axis=0)] = WITH_TOTALS
            has_result |= depths == WITH_TOTALS
        if has_cards(layout):
            cards = self._cards.read(records, layout)
            depths[~cards.absent], bad = WITH_CARDS, cards.bad
            has_result |= (cards.codes[[1, 4]] >= 0).any(axis=0)
            detail = Detail(DETAILS.index(layout.detail or "value"))
            hands = replace(hands, cards=cards.codes, misdealt=cards.misdealt, detail=detail)
        if totals is not None:
            is_lone = (totals == BLANK) & (totals[::-1] != BLANK) & (depths < WITH_CARDS)
            bad |= dict(zip(roles.TOTAL_ROLES, (totals == BAD) | is_lone, strict=True))
        if winners is not None:
            is_needed = (depths == WINNER_ONLY) | (not self._winner_is_optional)
            bad["winner"] = (winners == BAD) | ((winners == BLANK) & is_needed)
        if layout.has("count"):
            counts = counts_of(records.cells(layout.columns["count"]))
            hands, bad["count"] = replace(hands, counts=counts), counts < 0
        if layout.has("stack"):
            stacks = self._cards.stacks(records.cells(layout.columns["stack"]))
            hands, bad["stack"] = replace(hands, stacks=stacks.astype(np.int8)), stacks[0] == BAD
        if layout.has("transfer"):
            amounts = amounts_in(records, layout.columns["transfer"], layout).fill_null("0")
            hands = replace(hands, transfers=as_floats(amounts))
            bad["transfer"] = (amounts == UNREADABLE).to_numpy()
        if layout.has_any(*roles.PAIR_ROLES):
            pairs = self._flags(records, roles.PAIR_ROLES)
            hands = replace(hands, pairs=np.maximum(pairs, -1).astype(np.int8))
            bad |= dict(zip(roles.PAIR_ROLES, pairs == BAD, strict=True))
        return Decoded(
            replace(hands, winners=winners, totals=totals, depths=depths), has_result, bad
        )

    def decode_shoes(self, records: Records, account: Account) -> tuple[Decoded, Array]:
        """For records that each hold many winners. Also gives each winner's record."""
        columns = [records.column(str(name)) for name in self.layout.columns["winner"]]
        cells = pl.select(pl.concat_str(columns, separator=" ", ignore_nulls=True)).to_series()
        lists = split_winners(cells, self.layout.outcome_of_code)
        sizes = lists.list.len().to_numpy()
        winners = self._winner(lists.filter(sizes > 0).explode().drop_nulls())[0]
        places = np.repeat(np.arange(len(records)), sizes)
        misses = np.bincount(places[winners < 0], minlength=len(records))
        hands = Hands(account, records.lines[places], winners.astype(np.int8))
        return Decoded(hands, sizes > 2 * misses, {"winner": misses > 0}), places


def evened(hands: Hands) -> Hands:
    """With blank totals and winners worked out from what lies deeper in their rows."""
    if hands.depths is None or not len(hands):
        return hands
    depths, totals, winners = hands.depths, hands.totals, hands.winners
    is_mixed = depths.min() < depths.max() or depths.min() == NO_HAND
    if depths.max() < WITH_CARDS:
        hands = replace(hands, cards=None, misdealt=None)
    if depths.max() < WITH_TOTALS:
        totals = None
    has_blank_totals = totals is not None and (totals == BLANK).any()
    needs_winners = is_mixed if winners is None else (winners < 0).any()
    if has_blank_totals or needs_winners:
        filled_in = np.zeros((3, len(hands)), bool)
        filled_in[0] = needs_winners if winners is None else winners < 0
        filled_in[1:] = False if totals is None else totals == BLANK
        hands = replace(hands, filled_in=filled_in)
        implied = (
            np.zeros((2, len(hands)), np.int16) if hands.cards is None else totals_of(hands.cards)
        )
        if totals is not None:
            totals = np.where(totals == BLANK, implied, totals)
            implied = np.where(depths == WITH_CARDS, implied, totals)
        outcomes = outcome_of(*implied)
        if needs_winners:
            winners = outcomes if winners is None else np.where(winners < 0, outcomes, winners)
    return replace(hands, winners=winners, totals=totals, depths=depths if is_mixed else None)
