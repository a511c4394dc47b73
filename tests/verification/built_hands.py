"""Rows of the small simulator, handed to the verifier with no reader between."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

import numpy as np
import polars as pl

import exact
from exact.logs.cells.cards import NO_CARD, read_cards
from exact.logs.hands import Hands, Wagers
from exact.logs.ledger import Input
from exact.logs.log import FileEnd, Log
from exact.logs.options import ReadingOptions
from exact.rules.cards import Detail
from exact.verification.evidence import Evidence
from exact.verification.fair_game import FairGame
from exact.verification.judgement import judged

OUTCOMES, SIDES = ("banker", "player", "tie"), ("player", "banker")
FILE = "log.csv"


class _Hands(Hands):
    file = FILE


@dataclass
class _Ledger:
    """All that the verifier may ask of the reader."""

    inputs: list
    doubts: list
    unreadable: int = 0
    missing_hands: int = 0
    examples: list = field(default_factory=list)
    ignored: list = field(default_factory=list)


@cache
def _fair_game():
    return FairGame(exact.load_game(), exact.Shoe.from_decks(8))


def _batch(rows, first_line, may_be_cut):
    def numbers(key, kind=float):
        return np.array([row[key] for row in rows], kind) if key in rows[0] else None

    def texts(key):
        cells = [None if row.get(key) is None else str(row[key]) for row in rows]
        return pl.Series(cells, dtype=pl.String) if key in rows[0] else None

    def codes(row):
        hands = ([*read_cards(row[f"{side}_cards"]), NO_CARD][:3] for side in SIDES)
        return [code for hand in hands for code in hand]

    has_cards = "player_cards" in rows[0]
    wagers = [Wagers(texts("bet"), texts("stake"), texts("payout"))] if "bet" in rows[0] else []
    for bet in (bet for bet in OUTCOMES if f"{bet}_stake" in rows[0]):
        wagers.append(Wagers(pl.Series([bet] * len(rows)), texts(f"{bet}_stake"), None))
    flags = [numbers(f"{side}_pair", int) for side in SIDES]
    return _Hands(
        "the table",
        first_line + np.arange(len(rows)),
        winners=np.array([OUTCOMES.index(row["winner"]) for row in rows]),
        cards=np.array([codes(row) for row in rows], np.int8).T if has_cards else None,
        misdealt=np.zeros(len(rows), bool) if has_cards else None,
        detail=Detail.CARD if has_cards else Detail.VALUE,
        shoes=numbers("shoe", int),
        repeats=numbers("repeats", bool),
        wagers=wagers,
        net=texts("net"),
        pairs=None if flags[0] is None else np.array(flags),
        follows_gap=numbers("follows_gap", bool),
        bankrolls=numbers("bankroll"),
        transfers=numbers("transfer"),
        runs=numbers("run", int),
        may_be_cut=may_be_cut,
    )


def verified(rows, doubts=(), round_to=None, batch=10**6, last_may_be_cut=False, top_ups=False):
    """The first row is line 1. Keys are roles, `BET_stake`, `net`, `follows_gap` or `repeats`."""
    fair = _fair_game()
    ledger = _Ledger([Input(FILE, "rows", sha256="0" * 64)], list(doubts))
    log = Log(ReadingOptions(fair.game), ledger=ledger)
    evidence = Evidence(log, fair, round_to and Fraction(round_to), top_ups)
    whole = len(rows) - last_may_be_cut
    for start in range(0, whole, batch):
        evidence.take(_batch(rows[start : min(start + batch, whole)], start + 1, False))
    if last_may_be_cut:
        evidence.take(_batch(rows[-1:], len(rows), True))
    evidence.take(FileEnd())
    return judged(evidence, 0.01, {"confidence": Fraction(99, 100), "no_ties": False})


def played(log, is_played):
    """Only some of the hands, each marked if any are missing just before it."""
    kept = [at for at in range(len(log)) if is_played(at)]
    befores = [-1, *kept]
    return [log[at] | {"follows_gap": at > it + 1} for at, it in zip(kept, befores, strict=False)]
