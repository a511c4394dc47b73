"""The wagers of a part's rows, and what they tell of the winner where nothing else does."""

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.amounts import as_floats, plain_amounts
from exact.logs.bets import bet_named
from exact.logs.fields import Fields
from exact.logs.hands import Wagers
from exact.logs.lookup import BAD, Lookup
from exact.logs.options import ReadingOptions
from exact.logs.reading import WagerFields
from exact.logs.spellings import TIE, read_result
from exact.rules.coups import OUTCOMES

UNTOLD = -1  # the wager is whole, but does not say who won


def _result_of(cell: str) -> list[int]:
    return [BAD if (result := read_result(cell)) is None else result]


def wagers_of(fields: Fields, wager: WagerFields) -> Wagers:
    def filled(name: str | None, usual: str | None) -> pl.Series:
        cells = fields.column(name or "")
        return cells.str.strip_chars().replace("", None).fill_null(usual) if usual else cells

    def amounts(name: str) -> pl.Series:
        return plain_amounts(fields.column(name), wager.decimal_comma)

    return Wagers(
        filled(wager.bet, wager.usual_bet),
        amounts(wager.stake) if wager.stake else filled(None, wager.usual_stake),
        amounts(wager.payout) if wager.payout else None,
        Lookup(_result_of)(fields.column(wager.result))[0] if wager.result else None,
        says_gross="return" in (wager.payout or "").lower(),
    )


def results_of(wagers: Wagers) -> Array:
    """As logged, or else by the payouts, which hold the stake if none is below zero."""
    if wagers.results is not None or wagers.payouts is None:
        return np.full(len(wagers.bets), BAD) if wagers.results is None else wagers.results
    paid = as_floats(wagers.payouts)
    net = paid if (paid < 0).any() else paid - as_floats(wagers.stakes)
    return np.where(np.isnan(net), BAD, np.sign(net)).astype(np.int16)


def winners_by(wagers: Wagers, options: ReadingOptions) -> Array:
    """Only a plain bet on Banker or Player tells every winner. Others would tell a biased few."""

    def side(name: str) -> list[int]:
        bet = bet_named(name, options)
        if bet is None or bet.name not in OUTCOMES[:2] or bet.fee or bet.rebate:
            return [UNTOLD]
        pushes = [row.when for row in bet.rows if row.pays <= 0]
        return [OUTCOMES.index(bet.name) if pushes == ["tie"] else UNTOLD]

    sides, results = Lookup(side)(wagers.bets)[0], results_of(wagers)
    cases = [results == BAD, sides == UNTOLD, results == 1, results == 0]
    return np.select(cases, [BAD, UNTOLD, sides, TIE], 1 - sides).astype(np.int16)
