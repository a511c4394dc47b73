"""A table's records to batches of hands, by its reading. No row is dropped without an entry."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs import spellings
from exact.logs.amounts import as_floats, plain_amounts
from exact.logs.card_columns import CardColumns
from exact.logs.choosing.sample import NONE, Sample
from exact.logs.choosing.totals import winner_first
from exact.logs.choosing.winners import flagged_winners
from exact.logs.fields import Fields
from exact.logs.hands import NO_HAND, WINNER_ONLY, WITH_CARDS, WITH_TOTALS, Hands, totals_of
from exact.logs.headings import TOTAL_ROLES
from exact.logs.ledger import FirstHand
from exact.logs.lookup import BAD, Lookup, counts_of
from exact.logs.options import ReadingOptions
from exact.logs.reading import Reading
from exact.logs.shoe_marks import Runs, Shoes
from exact.logs.sorting import Sorter
from exact.logs.summaries import Tallies
from exact.logs.wager_columns import UNTOLD, wagers_of, winners_by
from exact.logs.winner_strings import split_winners
from exact.rules.cards import Detail
from exact.rules.coups import outcome_of

BLANK = -9998  # what an empty cell is read as
_SELDOM = 0.03
_WINNERS_A_BATCH = 500_000


def _or_bad(number: int | None, cell: str) -> list[int]:
    if number is None:
        return [BLANK if spellings.is_blank(cell) else BAD]
    return [number]


def _read_total(cell: str) -> list[int]:
    return [BLANK] if spellings.is_blank(cell) else _or_bad(spellings.read_total(cell), cell)


class Decoder:
    def __init__(
        self,
        reading: Reading,
        sample: Sample,
        options: ReadingOptions,
        tallies: Tallies,
        shoes: Shoes,
    ) -> None:
        self._options = options
        self._reading, self._account, self._shoes = reading, sample.table.account, shoes
        self._winner = Lookup(
            lambda cell: _or_bad(spellings.read_winner(cell, options.codes), cell)
        )
        self._flag = Lookup(lambda cell: _or_bad(spellings.read_flag(cell), cell))
        self._total = Lookup(_read_total)
        hands = (
            sample.filled(reading.columns["player_cards"]) if reading.has("player_cards") else []
        )
        self.cards = CardColumns(reading, hands[:50], options.game)
        self.sorter = Sorter(reading, sample, tallies)
        self._cards_are_a_key = False
        self._coups, self._first_good = Runs(), 0
        self._last_row: Array | None = None

    def _cells(self, fields: Fields, role: str) -> pl.Series:
        return self._reading.cells(fields, self._reading.columns[role])

    def hands(self, fields: Fields) -> Iterator[Hands]:
        token = self._reading.winner_token
        for hands in self._strings(fields, token) if token else self._rows(fields):
            if len(hands):
                self._note_first(fields, hands)
                yield hands

    def _note_first(self, fields: Fields, hands: Hands) -> None:
        if self._account.input.first_hand is None:
            line = int(hands.lines[0])
            source = fields.text(self._first_good)
            understood = hands.described(0) + "".join(it.described(0) for it in hands.wagers)
            if hands.counts is not None:
                understood += f", {hands.counts[0]:,} times"
            self._account.input.first_hand = FirstHand(line, source[:300], understood)

    def _sort(
        self, fields: Fields, bad: dict[str, Array], has_result: Array
    ) -> tuple[Array, Array]:
        if fields.damage is not None:
            bad["text"] = fields.damage
        good, marks = self.sorter.sort(fields, bad, has_result)
        self._first_good = int(np.argmax(good))
        self._account.use(fields.size(np.flatnonzero(good)))
        return good, marks

    def _strings(self, fields: Fields, token: str) -> Iterator[Hands]:
        """Many winners in a cell, which is taken as a shoe unless something else marks them."""
        winners, rows, bad = split_winners(self._cells(fields, "winner"), token, self._winner)
        has_result = np.bincount(rows, minlength=len(fields)) > 0
        _, marks = self._sort(fields, {"winner": bad}, has_result)
        shoes = self._shoes.of(fields, self._reading, has_result, marks)
        if shoes is None:
            shoes = self._shoes.one_each(int(has_result.sum()))
        shoes = shoes[np.cumsum(has_result) - 1] if len(shoes) else shoes
        for start in range(0, len(rows), _WINNERS_A_BATCH):
            part = slice(start, start + _WINNERS_A_BATCH)
            lines = fields.lines[rows[part]]
            yield Hands(self._account, lines, winners[part], shoes=shoes[rows[part]])

    def _winners(self, fields: Fields) -> Array | None:
        if flags := self._reading.winner_flags:
            read = {at: self._flag(fields.column(name))[0] for at, name in flags.items()}
            winners = flagged_winners(read)
            is_empty = np.all([fields.column(it).fill_null("") == "" for it in flags.values()], 0)
            return np.select([is_empty, winners == NONE], [BLANK, BAD], winners).astype(np.int16)
        if self._reading.has("winner"):
            return np.asarray(self._winner(self._cells(fields, "winner"))[0])
        return None

    def _totals(self, fields: Fields, winners: Array | None, bad: dict[str, Array]) -> Array:
        totals = np.vstack([self._total(self._cells(fields, role)) for role in TOTAL_ROLES])
        if self._reading.winner_total_first and winners is not None:
            totals = winner_first(totals, winners)
        unread = totals == BAD
        if not self._reading.lone_totals_are_usual and (is_blank := totals == BLANK).any():
            unread |= is_blank & ~is_blank[::-1]
        bad |= dict(zip(TOTAL_ROLES, unread, strict=True))
        return totals

    def _rows(self, fields: Fields) -> Iterator[Hands]:
        reading, bad = self._reading, dict[str, Array]()
        cards = misdealt = totals = counts = None
        depths = np.full(len(fields), WINNER_ONLY, dtype=np.int8)
        wagers = [wagers_of(fields, wager) for wager in reading.wagers]
        winners = self._winners(fields)
        if reading.winner_by_wager:
            winners = winners_by(wagers[0], self._options)
            depths[winners == UNTOLD], winners[winners == UNTOLD] = NO_HAND, 0
        has_result = np.zeros(len(fields), dtype=bool) if winners is None else winners >= 0
        if reading.has(*TOTAL_ROLES):
            totals = self._totals(fields, winners, bad)
            depths[(totals > BLANK).all(axis=0)] = WITH_TOTALS
            has_result |= depths == WITH_TOTALS
        if reading.has_cards:
            cards, misdealt, absent = self.cards.read(fields, bad)
            depths[~absent] = WITH_CARDS
            has_result |= (cards[1] >= 0) | (cards[4] >= 0)
        is_needed = (depths == WINNER_ONLY) | (not reading.winner_is_optional)
        if winners is None:
            bad[next(iter(bad))] |= depths == WINNER_ONLY
        else:
            bad["winner"] = (winners == BAD) | ((winners == BLANK) & is_needed)
        if reading.has("count"):
            counts = counts_of(self._cells(fields, "count"))
            bad["count"] = counts < 0
        good, marks = self._sort(fields, bad, has_result)
        detail = self.cards.detail or Detail.VALUE
        hands = Hands(self._account, fields.lines, winners, totals, cards, misdealt, detail, depths)
        if reading.has("bankroll"):
            amounts = plain_amounts(
                self._cells(fields, "bankroll"), reading.wagers[0].decimal_comma
            )
            hands = replace(
                hands, bankrolls=as_floats(amounts), bankroll_is_before=reading.bankroll_is_before
            )
        hands = _evened(
            replace(hands, counts=counts, rows=np.arange(len(fields)), wagers=wagers).where(good)
        )
        shoes = self._shoes.of(fields, reading, good, marks)
        if not len(hands):
            return
        hands = replace(hands, shoes=shoes)
        hands = replace(hands, repeats=self._repeats(fields, good, hands))
        if reading.winner_by_wager:
            keys = self._cells(fields, "coup").filter(good) if reading.has("coup") else None
            hands = replace(hands, numbers=np.arange(len(hands)) if keys is None else Runs()(keys))
        if counts is not None:
            yield replace(hands, shoes=None).where(counts[good] > 0)
        elif fields.may_be_cut and good[-1] and len(hands) > 1 and not self._ends_in_winner(fields):
            is_last = np.arange(len(hands)) == len(hands) - 1
            yield hands.where(~is_last)
            yield replace(hands.where(is_last), may_be_cut=True)
        else:
            yield hands

    def _ends_in_winner(self, fields: Fields) -> bool:
        """Cut anywhere, such a row could not be read at all."""
        last = self._reading.columns.get("winner", "")
        return last == list(fields.columns)[-1]

    def _repeats(self, fields: Fields, good: Array, hands: Hands) -> Array | None:
        """Rows that only add a wager: on the hand before, or on one that is not told."""
        is_told = (
            np.ones(len(hands), dtype=bool) if hands.depths is None else hands.depths > NO_HAND
        )
        has_key = self._reading.has("coup") or (hands.cards is not None and hands.depths is None)
        if not has_key or not self._reading.has_wager_fields or not is_told.any():
            return None if is_told.all() else ~is_told
        facts = [
            it for it in (hands.shoes, hands.winners, hands.totals, hands.cards) if it is not None
        ]
        if self._reading.has("coup"):
            facts.append(self._coups(self._cells(fields, "coup").filter(good)))
        rows = np.vstack(facts).compress(is_told, axis=1)
        before = rows[:, :1] - 1
        if self._last_row is not None and self._last_row.shape == before.shape:
            before = self._last_row
        self._last_row, repeats = rows[:, -1:].copy(), ~is_told
        repeats[is_told] = (rows == np.hstack([before, rows[:, :-1]])).all(axis=0)
        if self._reading.has("coup"):
            return repeats
        # With only the cards to go by: the same bet on them again is a hand dealt twice, and the
        # odd pair of like hands is chance.
        for bets in [wagers.bets for wagers in hands.wagers][:1]:
            repeats &= bets.ne_missing(bets.shift()).to_numpy()
        self._cards_are_a_key |= bool(hands.wagers and repeats.mean() > _SELDOM)
        return repeats if self._cards_are_a_key else None


def _evened(hands: Hands) -> Hands:
    """With blank totals and winners worked out from what lies deeper in their rows."""
    assert hands.depths is not None
    depths, totals, winners = hands.depths, hands.totals, hands.winners
    if not len(hands):
        return hands
    deepest, is_mixed = depths.max(), depths.min() < depths.max() or depths.min() == NO_HAND
    cards, misdealt = (hands.cards, hands.misdealt) if deepest == WITH_CARDS else (None, None)
    if deepest <= WINNER_ONLY:
        totals = None
    elif totals is not None and (is_blank := totals <= BLANK).any():
        totals = np.where(is_blank, 0 if cards is None else totals_of(cards), totals)
    if (winners is None and is_mixed) or (winners is not None and (winners < 0).any()):
        implied = totals if cards is None else totals_of(cards)
        if cards is not None and totals is not None:
            implied = np.where(depths == WITH_CARDS, totals_of(cards), totals)
        assert implied is not None
        outcomes = outcome_of(*implied)
        winners = outcomes if winners is None else np.where(winners < 0, outcomes, winners)
    return replace(
        hands,
        winners=winners,
        totals=totals,
        cards=cards,
        misdealt=misdealt,
        depths=depths if is_mixed else None,
    )
