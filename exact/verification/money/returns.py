"""The wagers really placed, against their exact value: overall, by bet and by size of stake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.rules.coups import SIDES
from exact.verification.fair_game import FairGame
from exact.verification.money.bands import Group, Sums, band
from exact.verification.money.placed import Placed
from exact.verification.money.schedules import Schedule
from exact.verification.money.seen import SeenCards

ALL_WAGERS = "all wagers"
_MOST_SIZES_SHOWN = 6
_MOST_SIZES_TESTED = 100  # a runaway Martingale has a thousand
_FITS_A_DECIMAL = r"^[0-9]{1,12}(\.[0-9]{0,20})?$"

Groups = dict[tuple[Schedule, int], Group]  # by bet, and by the doublings from the first stake


@dataclass(frozen=True)
class WagerReturn:
    """`won` is net, by the rules. Where `is_per_wager`, every stake counts as 1."""

    what: str
    wagers: int
    staked: Fraction
    won: Fraction
    expected: float
    low: float
    high: float
    is_per_wager: bool = False
    may_be_counted: bool = False  # it is a side bet, and its cards were not all known

    @property
    def is_outside(self) -> bool:
        slack = 1e-9 * float(self.staked)
        return not self.low - slack <= self.won <= self.high + slack

    @property
    def failed(self) -> bool:
        return self.is_outside and not (self.may_be_counted and self.won > self.high)


def _exact_sums(stakes: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    """Group by all columns but "text". Each row is a group, then its exact sum and its count.

    A group may come in several parts.
    """
    keys = [name for name in stakes.columns if name != "text"]
    fits = stakes["text"].str.contains(_FITS_A_DECIMAL)
    amounts = pl.col("text").cast(pl.Decimal(38, 20)).sum()
    for *group, total, count in stakes.filter(fits).group_by(keys).agg(amounts, pl.len()).rows():
        yield *group, Fraction(total), count
    for *group, text, count in stakes.filter(~fits).group_by(*keys, "text").len().rows():
        yield *group, Fraction(text) * count, count


def _is_main(schedule: Schedule) -> bool:
    return schedule.bet.name in SIDES


def _stakes_text(groups: Groups) -> str:
    least = min(it.smallest for it in groups.values())
    most = max(it.by_stake.heaviest for it in groups.values())
    return "stakes of " + " to ".join(dict.fromkeys(f"{it:,.10g}" for it in (least, most)))


def _share(place: int) -> float:
    """The share of the chance of a false alarm that a kind of wager gets, by when it first came.

    The shares are 1/2, 1/6, 1/12 and so on. They add up to 1, however many kinds there are.
    """
    return 1 / ((place + 1) * (place + 2))


@dataclass(frozen=True, eq=False)
class _Wagers:
    """Wagers on one bet, with an entry for each. The fields are as `Sums` takes them."""

    stakes: Array
    met: Array
    chances: Array
    is_blind: Array
    cuts: Array | None  # None where the table has no cap

    def add_to(self, group: Group, own: Array) -> None:
        stakes, met, chances = self.stakes[own], self.met[own], self.chances[own]
        group.by_stake.add(stakes, met, chances, self.is_blind[own])
        group.by_wager.add(np.ones(len(stakes)), met, chances, self.is_blind[own])
        if self.cuts is not None:
            group.by_stake.add_cuts(self.cuts[own], met, chances)
            group.by_wager.add_cuts(self.cuts[own] / stakes[:, None], met, chances)
        group.smallest = min(group.smallest, stakes.min())


class Returns:
    """Adds up the wagers in groups, by bet and by size of stake, and then tests each group.

    A stake's *size* is the number of doublings from the log's first stake: after a first stake of
    10, stakes of about 7 to 14 have size 0, and those of 14 to 28 have size 1. A wager is *blind*
    if the cards dealt before it are not known, so that it is valued on a full shoe.
    """

    def __init__(self, fair: FairGame) -> None:
        self._fair, self.seen = fair, SeenCards(fair)
        self._first_stake = 0.0
        self._all: Groups = {}
        # Wagers on one hand depend on each other, so tests across bets take only its largest.
        self._largest: Groups = {}
        self._is_one_a_hand = True

    def _chances(self, schedule: Schedule, rows: Array) -> tuple[Array, Array]:
        """Each wager's chance of each net win, and whether the cards before it are unknown."""
        chances = np.tile(schedule.chances, (len(rows), 1))
        is_known, known = self.seen.chances(schedule, rows)
        chances[is_known] = known
        return chances, ~is_known & (not self._fair.shoe.infinite)

    def add(self, placed: Sequence[Placed], hand_of_row: Array) -> None:
        # A bet that is offered once cards are out is worth more on some offers than on others.
        placed = [it for it in placed if it.schedule.value and it.bet.offered is None]
        if not placed:
            return
        self._first_stake = self._first_stake or float(
            min(placed, key=lambda it: it.at[0]).stakes[0]
        )
        top = np.zeros(hand_of_row.max() + 1)
        for each in placed:
            np.maximum.at(top, hand_of_row[each.at], each.stakes)
        is_taken = np.zeros(len(top), dtype=bool)
        for bet in dict.fromkeys(each.bet for each in placed):
            self._add_bet([it for it in placed if it.bet == bet], hand_of_row, top, is_taken)

    def _add_bet(
        self, placed: Sequence[Placed], hand_of_row: Array, top: Array, is_taken: Array
    ) -> None:
        """By hand, `top` is the largest stake, and `is_taken` says that it is in `_largest`."""
        schedule = placed[0].schedule
        levels = np.array(schedule.levels, dtype=float)
        at, stakes, lines = (
            np.concatenate([getattr(it, name) for it in placed])
            for name in ("at", "stakes", "lines")
        )
        met = schedule.level_of_line[lines]
        # Several stakes on one bet in one hand are one wager.
        hand_and_level = hand_of_row[at] * len(levels) + met
        _, firsts, merged = np.unique(hand_and_level, return_index=True, return_inverse=True)
        hands, weights = hand_of_row[at[firsts]], np.bincount(merged, stakes)
        sizes = np.floor(np.log2(weights / self._first_stake) + 0.5).astype(int)
        chances, is_blind = self._chances(schedule, at[firsts])
        is_largest = (weights >= top[hands]) & ~is_taken[hands] & (~is_blind | _is_main(schedule))
        is_taken[hands[is_largest]] = True
        self._is_one_a_hand &= bool(is_largest.all())
        cuts = None
        if schedule.max_win:
            cuts = np.zeros(chances.shape)
            by_level = stakes[:, None] * (levels - schedule.capped(levels, stakes[:, None]))
            np.add.at(cuts, merged, by_level)
        wagers = _Wagers(weights, met[firsts], chances, is_blind, cuts)
        kinds, first_seen = np.unique(sizes, return_index=True)
        for size in kinds[np.argsort(first_seen)].tolist():
            of_size = sizes == size
            for groups, own in ((self._all, of_size), (self._largest, of_size & is_largest)):
                if own.any():
                    empty = Group(Sums(levels), Sums(levels))
                    wagers.add_to(groups.setdefault((schedule, size), empty), own)
        each_stake = {
            "size": sizes[merged],
            "level": met,
            "is_largest": is_largest[merged],
            "is_capped": schedule.capped(levels[met], stakes) < levels[met],
            "text": pl.concat([it.logged.stakes.alias("text") for it in placed]),
        }
        self._add_exact_sums(schedule, pl.DataFrame(each_stake))

    def _add_exact_sums(self, schedule: Schedule, stakes: pl.DataFrame) -> None:
        """What was staked and won, as fractions, from the stakes as the log wrote them."""
        for size, level, is_largest, is_capped, staked, count in _exact_sums(stakes):
            share, fixed = schedule.capped_win if is_capped else (schedule.levels[level], 0)
            for groups in (self._all, self._largest) if is_largest else (self._all,):
                groups[schedule, size].staked += staked
                groups[schedule, size].won += staked * share + count * fixed

    @property
    def wagers(self) -> int:
        return round(sum(group.by_wager.weight for group in self._all.values()))

    @property
    def side_bets_with_unknown_cards(self) -> list[str]:
        blind = (bet for (bet, _), group in self._all.items() if group.by_wager.blind)
        return list(dict.fromkeys(it.bet.name for it in blind if not _is_main(it)))

    def _judged(
        self, what: str, groups: Groups, alpha: float, missing: int, is_per_wager: bool
    ) -> WagerReturn:
        sums = [
            (key[0], it.by_wager if is_per_wager else it.by_stake) for key, it in groups.items()
        ]
        low, high = band([it for _, it in sums], 1 if is_per_wager else self._first_stake, alpha)
        wagers = round(sum(group.by_wager.weight for group in groups.values()))
        for schedule, each in sums:
            drift = each.blind * self._fair.widest_drift * schedule.spread
            drift += missing / wagers * each.weight * max(each.levels[-1], 1)
            # Counting gains little on Banker or Player: 1/cards of the stakes is allowed for it.
            counted = each.blind / self._fair.shoe.size if _is_main(schedule) else 0
            low, high = low - drift, high + drift + counted
        staked, won = (
            sum((getattr(it, name) for it in groups.values()), Fraction(0))
            for name in ("staked", "won")
        )
        if is_per_wager:
            staked, won = (
                Fraction(wagers),
                Fraction(sum(it.won - it.cut for _, it in sums)).limit_denominator(10**6),
            )
        is_blind = any(it.blind and not _is_main(schedule) for schedule, it in sums)
        expected = sum(it.expected - it.expected_cut for _, it in sums)
        return WagerReturn(what, wagers, staked, won, expected, low, high, is_per_wager, is_blind)

    def _by_size(self, alpha: float, missing: int) -> Iterator[WagerReturn]:
        """Test each size of stake alone, with all larger ones, and with all smaller ones.

        Only the commonest sizes, and any test that fails, are given.
        """
        sizes = list(dict.fromkeys(size for _, size in self._largest))
        wagers = {
            size: sum(it.by_wager.weight for key, it in self._largest.items() if key[1] == size)
            for size in sizes
        }
        shown = sorted(sizes, key=wagers.__getitem__)[-_MOST_SIZES_SHOWN:]
        if len(sizes) < 2:
            return
        for size in sorted(sizes)[:_MOST_SIZES_TESTED]:
            own_alpha = alpha * _share(sizes.index(size)) / 3
            ranges = (size, size), (size, max(sizes)), (min(sizes), size)
            for least, most in dict.fromkeys(ranges):
                groups = {key: it for key, it in self._largest.items() if least <= key[1] <= most}
                found = self._judged(_stakes_text(groups), groups, own_alpha, missing, least < most)
                if found.failed or (least == most and size in shown):
                    yield found

    def _both_ways(
        self, what: str, groups: Groups, alpha: float, missing: int
    ) -> list[WagerReturn]:
        """One huge stake swamps the money, so wagers are also tested with every stake as 1."""
        by_stake, by_wager = (
            self._judged(what, groups, alpha / 2, missing, it) for it in (False, True)
        )
        return (
            [by_stake, by_wager] if by_wager.is_outside and not by_stake.is_outside else [by_stake]
        )

    def judged(self, alpha: float, missing: int) -> list[WagerReturn]:
        """All the tests together fail with chance `alpha` at most. `missing` wagers were unread."""
        by_bet, overall, bets = [], [], list(dict.fromkeys(bet for bet, _ in self._all))
        for place, schedule in enumerate(bets):
            groups = {key: group for key, group in self._all.items() if key[0] is schedule}
            by_bet += self._both_ways(
                schedule.bet.name, groups, 0.4 * alpha * _share(place), missing
            )
        if len(bets) > 1 and self._largest:
            what = ALL_WAGERS if self._is_one_a_hand else "each hand's largest wager"
            overall = self._both_ways(what, self._largest, 0.2 * alpha, missing)
        if len(bets) > 1 and not self._is_one_a_hand:
            overall = [_added(by_bet), *(each for each in overall if each.failed)]
        by_size = list(self._by_size(0.4 * alpha, missing))
        sizes = [each for each in by_size if not each.is_per_wager]
        ranges = [each for each in by_size if each.is_per_wager]
        if ranges and not any(each.failed for each in sizes):
            sizes.append(min(ranges, key=lambda each: each.wagers))  # the narrowest that failed
        return [*overall, *by_bet, *sizes]


def _added(by_bet: Sequence[WagerReturn]) -> WagerReturn:
    """Where every bet is within its band, their sum is within the sum of the bands."""
    own = [each for each in by_bet if not each.is_per_wager]
    return WagerReturn(
        ALL_WAGERS,
        sum(each.wagers for each in own),
        sum((each.staked for each in own), Fraction(0)),
        sum((each.won for each in own), Fraction(0)),
        sum(each.expected for each in own),
        sum(each.low for each in own),
        sum(each.high for each in own),
        may_be_counted=any(each.may_be_counted for each in own),
    )
