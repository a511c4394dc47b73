"""The wagers of some records, and what they tell of the winner where nothing else does."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.cells.amounts import as_floats, plain_amounts
from exact.logs.cells.bets import bet_named
from exact.logs.cells.lookup import BAD, Lookup, lookup_of
from exact.logs.cells.results import PUSHED, WON, read_result
from exact.logs.hands import Wagers
from exact.logs.layout import Layout
from exact.logs.layout_values import Column, WagerColumns
from exact.logs.sources.records import Records
from exact.logs.words import TIE
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game

UNTOLD = -1  # the wager is whole, but does not say who won


def amounts_in(records: Records, columns: Iterable[Column], layout: Layout) -> pl.Series:
    return plain_amounts(records.cells(columns), decimal_comma=layout.decimal == ",")


def wagers_in(records: Records, wager: WagerColumns, layout: Layout) -> Wagers:
    columns = wager.columns
    bets, stakes = records.cells(columns.get("bet", ())), records.cells(())
    if wager.on:
        bets = bets.fill_null(wager.on)
    if "stake" in columns:
        stakes = amounts_in(records, columns["stake"], layout)
    elif layout.stake or "result" in columns:  # a result alone is of a stake of 1
        stakes = stakes.fill_null(layout.stake or "1")
    payouts = amounts_in(records, columns["payout"], layout) if "payout" in columns else None
    if "loss" in columns:
        lost = amounts_in(records, columns["loss"], layout).str.strip_chars_start("+-")
        is_loss = pl.Series(as_floats(lost) > 0)
        payouts = ("-" + lost).zip_with(is_loss, lost if payouts is None else payouts)
    results = (
        lookup_of(read_result)(records.cells(columns["result"]))[0] if "result" in columns else None
    )
    says_gross = any("return" in str(name).lower() for name in columns.get("payout", ()))
    return Wagers(bets, stakes, payouts, results, says_gross)


def results_of(wagers: Wagers) -> Array:
    """As logged, or else by the payouts, which hold the stake if none is below zero."""
    if wagers.results is not None:
        return np.where(wagers.results < -1, BAD, wagers.results)
    if wagers.payouts is None:
        return np.full(len(wagers.bets), BAD)
    paid = as_floats(wagers.payouts)
    net = paid if (paid < 0).any() else paid - as_floats(wagers.stakes)
    return np.where(np.isnan(net), BAD, np.sign(net)).astype(np.int16)


def sides_backed(wagers: Wagers, layout: Layout, game: Game) -> Array:
    """The outcome of each plain wager on Banker or Player, and UNTOLD for any other."""

    def side(name: str) -> list[int]:
        bet = bet_named(name, game, layout.outcome_of_code)
        if bet is None or bet.name not in OUTCOMES[:2] or bet.fee or bet.rebate:
            return [UNTOLD]
        pushes = [row.when for row in bet.rows if row.pays <= 0]
        return [OUTCOMES.index(bet.name) if pushes == ["tie"] else UNTOLD]

    sides: Array = Lookup(side)(wagers.bets)[0]
    return sides


def winners_by(wagers: Wagers, layout: Layout, game: Game) -> Array:
    """Only a plain bet on Banker or Player tells every winner. Others would tell a biased few."""
    sides, results = sides_backed(wagers, layout, game), results_of(wagers)
    cases = [results == BAD, sides == UNTOLD, results == WON, results == PUSHED]
    return np.select(cases, [BAD, UNTOLD, sides, TIE], 1 - sides).astype(np.int16)
