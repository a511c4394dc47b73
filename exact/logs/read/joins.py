"""A table about the hands of another: it may repeat them, or hold their wagers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.logs.hands import Hands, totals_of
from exact.logs.ledger import MAX_EXAMPLES, Entries
from exact.logs.read.order import KeyedHands
from exact.logs.words import folded

MAX_HANDS_JOINED = 3_000_000


@dataclass(frozen=True)
class Disagreement:
    """Rows of one table that differ from another table's rows for the same hands."""

    rows: Hands
    others: Hands


def _shared_keys(one: KeyedHands, other: KeyedHands) -> list[str]:
    """The roles by which both tables name a hand. With none, hands are matched by their order."""
    roles = [role for role in one.keys if role in other.keys]
    return roles if "coup" in roles else []


def _names_of(batch: KeyedHands, roles: Sequence[str], before: int = 0) -> pl.Series:
    """A name for each row's hand. `before` is how many hands the table's earlier batches held."""
    if not roles:
        return pl.Series(before + batch.hands.hand_of_row + (batch.hands.repeats is None))
    return pl.select(pl.concat_str([batch.keys[it] for it in roles], separator="\t")).to_series()


def _gives_results(hands: Hands) -> bool:
    return any(it is not None for it in (hands.winners, hands.totals, hands.cards))


def _differ(one: Hands, other: Hands) -> Array:
    differ: Array = one.outcomes != other.outcomes
    if one.depths is not None or other.depths is not None:
        return differ
    totals = [it.totals if it.cards is None else totals_of(it.cards) for it in (one, other)]
    if totals[0] is not None and totals[1] is not None:
        differ |= (totals[0] != totals[1]).any(axis=0)
    if one.cards is not None and other.cards is not None:
        values = [np.sort(it.values.reshape(2, 3, -1), axis=1) for it in (one, other)]
        differ |= (values[0] != values[1]).any(axis=(0, 1))
    return differ


class Joins:
    """Keeps in memory the hands of each table that another joins, without their wagers."""

    def __init__(self, names: Iterable[str | None]) -> None:
        self._kept: dict[str, list[KeyedHands]] = {folded(it): [] for it in names if it is not None}
        self._hands_passed = Counter[str]()  # by table

    def through(
        self, batches: Iterable[KeyedHands], table: str, joins: str | None
    ) -> Iterator[Hands | Disagreement]:
        """A table's batches, in order. If it `joins` another, they are held against that."""
        for batch in batches:
            hands = batch.hands
            is_new = np.ones(len(hands), bool) if hands.repeats is None else ~hands.repeats
            if joins is None:
                yield hands
            else:
                yield from _joined(batch, self._kept[folded(joins)], self._hands_passed[table])
            self._hands_passed[table] += int(is_new.sum())
            if folded(table) not in self._kept:
                continue
            if self._hands_passed[table] > MAX_HANDS_JOINED:
                raise InputError(
                    f"two tables describe the same hands, past the limit of {MAX_HANDS_JOINED:,}; "
                    "give ",
                    Option("ignore"),
                    " and the name of one",
                )
            bare = replace(
                hands, wagers=(), net=None, bankrolls=None, repeats=None, may_be_cut=False
            )
            self._kept[folded(table)].append(
                KeyedHands(bare, batch.keys).gather(np.flatnonzero(is_new))
            )


def _joined(
    batch: KeyedHands, originals: Sequence[KeyedHands], before: int
) -> Iterator[Hands | Disagreement]:
    """Its wagers beside their hands, and whatever in it is new or differs."""
    own, is_new, passed = batch.hands, np.ones(len(batch.hands), bool), 0
    for original in originals:
        roles = _shared_keys(original, batch)
        known, passed = _names_of(original, roles, passed), passed + len(original.hands)
        rows = known.is_first_distinct().arg_true().cast(pl.Int64)
        names = _names_of(batch, roles, before)
        places = names.replace_strict(known.gather(rows), rows, default=-1).to_numpy()
        if (is_here := (places >= 0) & is_new).any():
            is_new &= ~is_here
            yield from _matched(own.where(is_here), original.hands, places[is_here])
    if _gives_results(own) and is_new.any():
        yield own.where(is_new)
    elif lost := int(is_new.sum()):
        lines = own.lines[is_new][:MAX_EXAMPLES].tolist()
        troubles = [(line, "no hand was read for this wager") for line in lines]
        own.account.enter(Entries(-lost, unreadable=lost, unreadable_rows=lost, troubles=troubles))


def _matched(own: Hands, originals: Hands, places: Array) -> Iterator[Hands | Disagreement]:
    theirs = originals.gather(places)
    if _gives_results(own) and (differ := _differ(own, theirs)).any():
        yield Disagreement(own.where(differ), theirs.where(differ))
    if own.wagers:
        yield replace(
            theirs,
            account=own.account,
            lines=own.lines,
            repeats=np.ones(len(own), dtype=bool),
            numbers=places,
            follows_gap=None,
            wagers=own.wagers,
            net=own.net,
            bankrolls=own.bankrolls,
            transfers=own.transfers,
            runs=own.runs,
        )
