"""Fields that a layout does not read, and whether they hold cards, results or money."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.basics.messages import Option
from exact.logs import roles
from exact.logs.cells.amounts import as_floats
from exact.logs.cells.cards import has_suits
from exact.logs.guess.headings import OTHER_HAND_WORDS, PAYOUT_WORDS, THIRD_WORDS, Surety, roles_of
from exact.logs.guess.money import even_money_nets, outcomes_of
from exact.logs.guess.sample import GOOD_FIT, MOST, Sample
from exact.logs.layout import Layout
from exact.logs.ledger import Question, ignore_option
from exact.logs.read.cards import has_cards
from exact.logs.read.wagers import amounts_in, wagers_in
from exact.logs.sources.records import Records
from exact.logs.words import OUTCOME_OF_WORD, has_any, listed
from exact.rules.coups import OUTCOMES

FOLLOWS = 0.9  # of the rows, for a field to move with the results; top-ups spoil a few
FEWEST_ROWS = 12  # on fewer, a field may follow the results by chance
_A_CENT = 0.0101  # a copy of an amount may be rounded
_NOT_MONEY = listed("headings.tally") | {*OUTCOME_OF_WORD}
_MONEY_WORDS = PAYOUT_WORDS | listed("headings.bankroll", "headings.amount")
_NOT_WINS = listed("summaries.not_wins") - listed("summaries.money")


def _steps(amounts: Array) -> list[Array]:
    """Into each row, and out of it."""
    return [np.diff(amounts, prepend=np.nan), np.diff(amounts, append=np.nan)]


def _tells_the_sign(results: Array, amounts: Array) -> bool:
    """Whether knowing the result tells an amount's sign, which is not always the same."""
    known = ~np.isnan(amounts + results)
    table = np.zeros((3, 3))
    np.add.at(table, (results[known].astype(int), np.sign(amounts[known]).astype(int)), 1)
    with_result, without = table.max(axis=1).sum(), table.sum(axis=0).max()
    return bool(known.sum() >= FEWEST_ROWS and with_result >= FOLLOWS * known.sum() > without)


def moves_with(amounts: Array, results: Array) -> bool:
    """Whether amounts, or their steps, rise and fall with the results. Flags and tallies do not."""
    for series in (amounts, *_steps(amounts)):
        is_a_flag = np.isin(series[~np.isnan(series)], (0, 1)).all()
        if not is_a_flag and _tells_the_sign(results, series):
            return True
    return False


def is_money(sample: Sample, name: str, layout: Layout) -> bool:
    """By its heading, beside wagers; or because it moves with the winners or the wagers."""
    if not sample.holds(name, "payout") or not sample.varies(name):
        return False
    if layout.every_wager and roles_of(name).keys() & {"payout", "bankroll", "stake"}:
        return True
    if has_any(name, _NOT_MONEY) and not has_any(name, _MONEY_WORDS):
        return False
    wagers = (np.sign(even_money_nets(sample, layout, it)[1]) for it in layout.every_wager)
    amounts = sample.amounts(name, layout)
    return any(moves_with(amounts, each) for each in (outcomes_of(sample, layout), *wagers))


def _money_read(records: Records, layout: Layout) -> Iterator[Array]:
    """Each amount that follows from the money that is read, row by row."""
    wagers = [wagers_in(records, wager, layout) for wager in layout.every_wager]
    payouts = [each.payouts for each in wagers if each.payouts is not None]
    if layout.is_net_of_all:
        payouts = [amounts_in(records, layout.columns["payout"], layout)]
    if layout.has("bankroll"):
        yield from _steps(as_floats(amounts_in(records, layout.columns["bankroll"], layout)))
    stake = np.nansum([as_floats(each.stakes) for each in wagers], axis=0)
    paid = np.nansum(list(map(as_floats, payouts)), axis=0)
    yield from [stake] if wagers else []
    for net in [paid, paid - stake] if payouts else []:
        commission, won = np.where((net > 0) & (net < stake), stake - net, 0), np.maximum(net, 0)
        yield from (net, net + stake, net + commission, np.minimum(net, 0), commission)
        yield from (won, won + commission, np.where(net > 0, net + stake, 0))


def repeats_money_read(records: Records, name: str, layout: Layout) -> bool:
    """Whether a field only repeats, or sums up, money that is checked."""

    def equal(one: Array, other: Array) -> Array:
        is_near: Array = np.isclose(one, other, rtol=1e-6, atol=_A_CENT)
        return np.where(np.isnan(one + other), True, is_near)

    amounts = as_floats(amounts_in(records, [name], layout))
    step_in, step_out = _steps(amounts)
    for read in (sign * each for each in _money_read(records, layout) for sign in (1, -1)):
        is_copy = equal(amounts, read)  # as a running sum is, where it starts again
        if is_copy.all() or (equal(step_in, read) | is_copy).all() or equal(step_out, read).all():
            return True
    return False


def _shows_suits(sample: Sample, name: str) -> bool:
    cells = list(sample.cells(name))[:30]
    suited = sum(has_suits(cell) for cell in cells if re.search(r"[\d♠-♧◆◇ ]", cell))
    return suited > MOST * max(len(cells), FEWEST_ROWS)


def remedy_for(name: str, holds: str) -> str:
    return (
        f"column {quoted(name)} seems to hold {holds}, and was not read; name its role with "
        f"--column, or give {ignore_option(name)}"
    )


def _suits_any(sample: Sample, name: str, among: tuple[str, ...]) -> bool:
    return any(role in roles_of(name) and sample.holds(name, role) for role in among)


def _holds_other_winners(sample: Sample, name: str, layout: Layout) -> bool:
    own = roles_of(name)
    if not sample.holds(name, "winner"):  # perhaps in codes
        is_named = own.get("winner", Surety.WEAK) <= Surety.LIKELY and not layout.has("winner")
        has_few_words = len(sample.cells(name)) in (2, 3)
        return is_named and has_few_words and not _suits_any(sample, name, ("result",))
    winners, read = sample.winners(name), outcomes_of(sample, layout)
    differ = (winners != read) & (winners >= 0) & (read >= 0)
    return "bet" not in own and sample.varies(name) and bool(differ.any())


def codes_of_winners(sample: Sample, name: str, layout: Layout) -> Option | None:
    """--code options for a field whose three values go with the winners that the hands give."""
    if len(sample.cells(name)) != len(OUTCOMES):
        return None
    cells, outcomes = sample.records.column(name).to_list(), outcomes_of(sample, layout)
    pairs = Counter(pair for pair in zip(outcomes, cells, strict=True) if pair[0] >= 0 and pair[1])
    usual = {int(outcome): cell for (outcome, cell), _ in reversed(pairs.most_common())}
    are_distinct = len({*usual.values()}) == len(OUTCOMES)
    if not are_distinct or sum(pairs[it] for it in usual.items()) < GOOD_FIT * pairs.total():
        return None
    return Option("code", [f"{OUTCOMES[at]}={usual[at][:60]}" for at in sorted(usual)])


def _holds_cards(sample: Sample, name: str, layout: Layout) -> bool:
    is_named = _suits_any(sample, name, roles.CARD_ROLES) and not has_cards(layout)
    are_hands = sample.holds(name, "stack") or any("," in cell for cell in sample.cells(name))
    are_bare_hands = are_hands and sample.holds(name, "cards") and not sample.holds(name, "payout")
    return is_named or _shows_suits(sample, name) or (are_bare_hands and not has_cards(layout))


def _suggests_winners_are_bets(sample: Sample, name: str, layout: Layout) -> bool:
    """Beside Win and Loss, a column of outcomes with no heading may be what was bet on."""
    is_unnamed = any(not roles_of(str(it)) for it in layout.columns.get("winner", ()))
    holds_results = sample.holds(name, "result") and not sample.holds(name, "winner")
    return is_unnamed and holds_results and not layout.every_wager


def _holds_counts(sample: Sample, name: str, layout: Layout) -> bool:
    """Small counts, and those beside cards or hand numbers, are more likely a card counter's."""
    is_named = roles_of(name).get("count") is Surety.SURE and sample.holds(name, "count")
    if not is_named or has_cards(layout) or layout.has("coup"):
        return False
    return bool(np.nanmedian(sample.amounts(name, layout)) > FEWEST_ROWS)


def results_in(sample: Sample, name: str, layout: Layout) -> str | None:
    """What is wrong with leaving a field unread that holds cards, totals or winners."""
    is_taken = layout.has("winner") or has_any(name, _MONEY_WORDS | OTHER_HAND_WORDS)
    if not is_taken and (codes := codes_of_winners(sample, name, layout)):
        column = Option("column", f"winner={sample.records.fields.columns.index(name) + 1}")
        return (
            f"column {quoted(name)} seems to hold the winners in codes, and was not read; give "
            f"{ignore_option(name)}, or {column.as_flag()} {codes.as_flag()}"
        )
    if has_any(name, OTHER_HAND_WORDS):
        return None
    if _holds_cards(sample, name, layout):
        return remedy_for(name, "cards")
    if _suits_any(sample, name, roles.TOTAL_ROLES) and not layout.has(*roles.TOTAL_ROLES):
        return remedy_for(name, "totals")
    return remedy_for(name, "winners") if _holds_other_winners(sample, name, layout) else None


def check_changes_nothing(sample: Sample, name: str, layout: Layout) -> None:
    """Ask about an unread field that would give another meaning to the fields that are read."""
    may_be_thirds = has_any(name, THIRD_WORDS) or not layout.has("player_3")
    has_blanks = sample.records.column(name).null_count() > 0
    if layout.has("count") and has_any(name, _NOT_WINS):  # as in a table of streaks
        raise Question(remedy_for(name, "what the rows count"))
    if has_any(name, OTHER_HAND_WORDS):
        return
    if may_be_thirds and has_blanks and sample.holds(name, "card") and _shows_suits(sample, name):
        raise Question(remedy_for(name, "third cards"))
    if _suggests_winners_are_bets(sample, name, layout):
        raise Question(remedy_for(name, "the results of wagers"))
    if _holds_counts(sample, name, layout):
        raise Question(remedy_for(name, "counts of hands"))


def holds_hands(sample: Sample) -> bool:
    """Whether a table that is not read could be about hands or wagers."""

    def is_of_hands(name: str) -> bool:
        is_named = roles_of(name).get("winner", Surety.WEAK) <= Surety.SURE
        has_winners = is_named or sample.holds(name, "winner") or sample.holds_shoes(name)
        has_money = _suits_any(sample, name, ("stake", "payout"))
        return has_winners or has_money or _holds_cards(sample, name, Layout())

    return len(sample) >= FEWEST_ROWS and any(map(is_of_hands, sample.names))
