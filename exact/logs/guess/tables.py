"""How the tables of one file bear on each other, so that each hand counts once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs import roles
from exact.logs.guess.columns import TableGuess, gives_hands
from exact.logs.guess.money import outcomes_of
from exact.logs.guess.sample import GOOD_FIT, MOST
from exact.logs.guess.unread import holds_hands
from exact.logs.layout_values import RowKind
from exact.logs.ledger import Account, Doubt, Question, ignore_option
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import Decoder, has_results, has_winner
from exact.logs.read.table import has_counts

BEYOND_CHANCE = 20  # winners in a row; two runs share so many once in 30 million
SAME_HANDS = 0.85  # of the winners agree; those of two unrelated runs agree 0.42 of the time
_NAMES_TRIED = 100


def _depth(guess: TableGuess) -> tuple[bool, ...]:
    """Greatest for the table that should count the hands."""
    layout = guess.layout
    return (
        not layout.has("count"),
        has_cards(layout),
        layout.has(*roles.TOTAL_ROLES),
        has_winner(layout),
    )


def _names(guess: TableGuess, other: TableGuess) -> list[str] | None:
    """A name for each sampled row's hand, where both tables number their hands."""
    keys = [it for it in ("run", "shoe", "coup") if guess.layout.has(it) and other.layout.has(it)]
    if "coup" not in keys:
        return None
    cells = [guess.sample.records.cells(guess.layout.columns[role]) for role in keys]
    return pl.select(pl.concat_str(cells, separator="\t")).to_series().to_list()


def _winners(guess: TableGuess) -> Array:
    if guess.layout.row is not RowKind.SHOE:
        return np.nan_to_num(outcomes_of(guess.sample, guess.layout), nan=-1)
    decoder = Decoder(guess.layout, guess.sample.options.game)
    return decoder.decode_shoes(guess.sample.records, Account("", ""))[0].hands.outcomes


def _joins(guess: TableGuess, original: TableGuess) -> bool:
    """Whether a table is about the original's hands: by their numbers, or else by their order."""
    names, known = _names(guess, original), _names(original, guess)
    if not has_results(guess.layout):
        is_key = known is not None and len(set(known)) > GOOD_FIT * len(known)
        is_own_number = guess.layout.columns.get("coup") in (("id",), ("#",))
        if not is_key or is_own_number:
            return False
        return bool(np.isin((names or [])[:_NAMES_TRIED], known or []).mean() > MOST)
    own, theirs = _winners(guess), _winners(original)
    if names is None or known is None:
        pairs = list(zip(own[own >= 0], theirs[theirs >= 0], strict=False))
    else:
        winner_of = dict(zip(known, theirs, strict=True))
        pairs = [
            (one, winner_of[it]) for it, one in zip(names, own, strict=True) if it in winner_of
        ]
    are_enough = len(pairs) >= min(BEYOND_CHANCE, len(own))
    return are_enough and bool(np.mean([one == other for one, other in pairs]) > SAME_HANDS)


def _overlaps(guess: TableGuess, original: TableGuess) -> bool:
    """Whether the first winners of either table turn up among the other's."""
    own, theirs = (_winners(it).astype(np.int8).tobytes() for it in (guess, original))
    return any(
        len(one) >= BEYOND_CHANCE and one[: 2 * BEYOND_CHANCE] in other
        for one, other in ((own, theirs), (theirs, own))
    )


def _could_continue(guess: TableGuess, original: TableGuess) -> bool:
    """Whether a table could hold further hands: it has the same roles, or as much detail."""
    has_same_roles = guess.layout.columns.keys() == original.layout.columns.keys()
    is_as_detailed = _depth(guess) == _depth(original) and (
        has_cards(guess.layout) or guess.layout.has(*roles.TOTAL_ROLES)
    )
    return (has_same_roles or is_as_detailed) and not _overlaps(guess, original)


def _left_out(guess: TableGuess, why: str) -> Doubt:
    title = guess.table.title or "a table"
    remedy = (
        f"to read it, list it under `table` in a layout; or give {ignore_option(guess.table.name)}"
    )
    return guess.sample.doubt(f"{title} was not read, as it {why}; {remedy}")


def choose_tables(
    guesses: Sequence[TableGuess], stated: Sequence[TableGuess]
) -> tuple[list[TableGuess], list[Doubt]]:
    """The tables to read, with those that join another last. The `stated` ones hold hands."""
    originals = [each for each in stated if each.layout.joins is None]
    joined = [each for each in guesses if each.layout.joins is not None]
    figures, doubts = [], []
    undecided = [guess for guess in guesses if guess not in (*originals, *joined)]
    has_others = len(guesses) > 1
    for guess in sorted(undecided, key=_depth, reverse=True):
        layout = guess.layout
        is_joinable = (gives_hands(layout) or layout.every_wager) and not layout.has("count")
        original = next((it for it in originals if is_joinable and _joins(guess, it)), None)
        if original:
            guess.layout = replace(layout, joins=original.table.name)
            joined.append(guess)
        elif layout.row is RowKind.FIGURES or has_counts(layout) or layout.lines == ():
            figures.append(guess)
            if layout.row is RowKind.FIGURES and has_others and holds_hands(guess.sample):
                doubts.append(_left_out(guess, "was not understood"))
        elif not gives_hands(layout) or stated:
            may_matter = layout.every_wager or (not stated and holds_hands(guess.sample))
            if has_others and may_matter:
                doubts.append(_left_out(guess, "could not be matched with any hands"))
        elif not all(_could_continue(guess, it) for it in originals):
            doubts.append(_left_out(guess, "may be about the same hands as another"))
        else:
            originals.append(guess)
    if doubts and not stated and not any(it.has_stated_results for it in originals):
        raise Question(doubts[0].text)
    originals.sort(key=guesses.index)
    return [*originals, *joined, *figures], doubts
