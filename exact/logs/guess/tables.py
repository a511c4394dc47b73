"""Which of a file's tables to read, so that each hand counts once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exact.basics.errors import quoted
from exact.logs import roles
from exact.logs.guess.columns import TableGuess, gives_hands
from exact.logs.guess.contents import holds_results
from exact.logs.guess.headings import roles_of
from exact.logs.guess.money import outcomes_of
from exact.logs.guess.sample import BEYOND_CHANCE
from exact.logs.layout_values import RowKind
from exact.logs.ledger import Doubt, Question, ignore_option
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import has_results
from exact.logs.read.table import has_counts


def _detail(guess: TableGuess) -> tuple[bool, ...]:
    """Greatest for the table that should count the hands."""
    layout = guess.layout
    has_totals = layout.has(*roles.TOTAL_ROLES)
    return not layout.has("count"), has_cards(layout), has_totals, has_results(layout)


def _holds_wagers_on(guess: TableGuess, hands: TableGuess) -> bool:
    """Whether a table has only wagers, and names their hands as the table of hands does."""
    keys = [it for it in ("run", "shoe", "coup") if guess.layout.has(it) and hands.layout.has(it)]
    is_own_number = guess.layout.columns.get("coup") in (("id",), ("#",))
    if "coup" not in keys or is_own_number or has_results(guess.layout):
        return False
    cells = [hands.sample.records.cells(hands.layout.columns[role]) for role in keys]
    return len(set(zip(*cells, strict=True))) == len(hands.sample)


def _continues(guess: TableGuess, hands: TableGuess) -> bool:
    """Whether a table has the same roles as another, and is no copy of it."""
    own, theirs = (
        np.nan_to_num(outcomes_of(it.sample, it.layout), nan=-1).astype(np.int8).tobytes()
        for it in (guess, hands)
    )
    overlaps = own[:BEYOND_CHANCE] in theirs or theirs[:BEYOND_CHANCE] in own
    return guess.layout.columns.keys() == hands.layout.columns.keys() and not overlaps


def _left_out(guess: TableGuess, why: str) -> Doubt:
    name = guess.table.name
    text = f"{guess.table.title or 'a table'} was not read, as it {why}"
    return guess.sample.doubt(f"{text}; or give {ignore_option(name)}")


def choose_tables(
    guesses: Sequence[TableGuess], stated: Sequence[TableGuess]
) -> tuple[list[TableGuess], list[Doubt]]:
    """The tables to read, with those that join another last. The `stated` ones hold hands."""
    originals = [each for each in stated if each.layout.joins is None]
    joined = [each for each in guesses if each.layout.joins is not None]
    figures, doubts = [], []
    undecided = [guess for guess in guesses if guess not in (*originals, *joined)]
    for guess in sorted(undecided, key=_detail, reverse=True):
        layout = guess.layout
        if layout.row is RowKind.FIGURES or has_counts(layout) or layout.lines == ():
            figures.append(guess)
        elif originals and layout.every_wager and _holds_wagers_on(guess, originals[0]):
            guess.layout = replace(layout, joins=originals[0].table.name)
            joined.append(guess)
        elif gives_hands(layout) and not stated and all(_continues(guess, it) for it in originals):
            originals.append(guess)
        elif originals and (layout.every_wager or (gives_hands(layout) and not stated)):
            name = originals[0].table.name
            why = (
                f"may be about the hands of {quoted(name)}; if it is, add joins = "
                f"{quoted(name)} to its part of the draft; if it has other hands, list both under "
                "`table`"
            )
            doubts.append(_left_out(guess, why))
    for guess in () if stated or len(guesses) == 1 else undecided:
        is_money = roles_of(guess.table.name).keys() & {"payout", "bankroll"}
        may_matter = holds_results(guess.sample) or (is_money and len(guess.sample.names) == 1)
        if not gives_hands(guess.layout) and guess not in joined and may_matter:
            doubts.append(_left_out(guess, "was not understood; name its columns in a layout"))
    if doubts and not stated and not any(it.has_stated_results for it in originals):
        raise Question(doubts[0].text)
    originals.sort(key=guesses.index)
    return [*originals, *joined, *figures], doubts
