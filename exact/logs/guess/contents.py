"""What a column holds, where no role names it."""

import re

import numpy as np

from exact.logs import roles
from exact.logs.cells.cards import has_suits
from exact.logs.guess import money
from exact.logs.guess.headings import OTHER_HAND_WORDS, Surety, roles_of
from exact.logs.guess.sample import FEWEST_ROWS, MOST, Sample
from exact.logs.layout import Layout
from exact.logs.read.cards import has_cards
from exact.logs.read.naming import columns_read
from exact.logs.words import has_any, listed

MONEY, RESULTS = "money", ("cards", "totals", "winners")
_NOT_MONEY = listed("headings.tally")
_NOT_WINS = listed("summaries.not_wins") - listed("summaries.money")


def _results_in(sample: Sample, name: str, layout: Layout) -> str | None:
    named = {role: surety for role, surety in roles_of(name).items() if sample.holds(name, role)}
    cells = list(sample.cells(name))[:30]
    with_suits = sum(has_suits(cell) for cell in cells if re.search(r"[\d♠-♧◆◇ ]", cell))
    if with_suits > MOST * max(len(cells), FEWEST_ROWS):
        may_be_thirds = sample.holds(name, "card") and not sample.is_filled(name).all()
        return "third cards" if may_be_thirds else "cards"
    are_lists = sample.holds(name, "stack") or any("," in cell for cell in cells)
    are_hands = are_lists and sample.holds(name, "cards") and not sample.holds(name, "payout")
    if (are_hands or named.keys() & {*roles.CARD_ROLES}) and not has_cards(layout):
        return "cards"
    if named.keys() & {*roles.TOTAL_ROLES} and not layout.has(*roles.TOTAL_ROLES):
        return "totals"
    if sample.holds(name, "winner"):
        return "winners" if sample.varies(name) and "bet" not in named else None
    is_named = roles_of(name).get("winner", Surety.WEAK) <= Surety.LIKELY and "result" not in named
    are_words = len(cells) > 1 and not sample.holds(name, "payout")
    may_be_winners = is_named and (len(cells) in (2, 3) or are_words)
    return "winners" if may_be_winners and not layout.has("winner") else None


def _is_unchecked_money(sample: Sample, name: str, layout: Layout) -> bool:
    """Payouts or a bankroll where none are read, or the payouts of some other wager."""
    read, named = {role for role, _ in columns_read(layout)}, roles_of(name).keys()
    followed = set() if has_any(name, _NOT_MONEY) else money.roles_followed(sample, name, layout)
    if "payout" in named and "payout" not in followed:
        return True
    return bool((followed | named & {"payout", "bankroll"}) - read)


def contents_of(sample: Sample, name: str, layout: Layout) -> str | None:
    """In words, to follow "seems to hold". None if the verdict could not depend on it."""
    if layout.has("count") and has_any(name, _NOT_WINS):  # as in a table of streaks
        return "what the rows count"
    if has_any(name, OTHER_HAND_WORDS):
        return None
    if results := _results_in(sample, name, layout):
        return results
    # Beside Win and Loss, a column of outcomes with no heading may be what was bet on.
    is_unnamed = any(not roles_of(str(it)) for it in layout.columns.get("winner", ()))
    if is_unnamed and sample.holds(name, "result") and not layout.every_wager:
        return None if sample.holds(name, "winner") else "the results of wagers"
    amounts = sample.amounts(name, layout)
    amounts = amounts[~np.isnan(amounts)]
    is_a_setting = not sample.varies(name) and "bankroll" not in roles_of(name)
    if not sample.holds(name, "payout") or is_a_setting or {*amounts} <= {0, 1}:
        return None
    # Small counts, and those beside cards or hand numbers, are more likely a card counter's.
    are_counts = roles_of(name).get("count") is Surety.SURE and np.median(amounts) > FEWEST_ROWS
    if are_counts and not has_cards(layout) and not layout.has("coup"):
        return "counts of hands"
    return MONEY if _is_unchecked_money(sample, name, layout) else None


def repeats_winners(sample: Sample, name: str, layout: Layout) -> bool:
    winners = sample.winners(name)
    are_same = winners == money.outcomes_of(sample, layout)
    return sample.holds(name, "winner") and bool(are_same[winners >= 0].all())


def holds_results(sample: Sample) -> bool:
    """Whether a table that is not read could be about hands or wagers."""
    holds_any = (contents_of(sample, it, Layout()) or sample.holds_shoes(it) for it in sample.names)
    return len(sample) >= FEWEST_ROWS and any(holds_any)
