"""Which fields number a table's hands and shoes, and which way they run."""

from dataclasses import replace

import numpy as np
import polars as pl

from exact.basics.errors import quoted
from exact.basics.messages import Option
from exact.logs import roles
from exact.logs.guess.headings import Surety, roles_of
from exact.logs.guess.money import outcomes_of
from exact.logs.guess.sample import BEYOND_CHANCE, GOOD_FIT, MOST, Sample
from exact.logs.layout import Layout
from exact.logs.layout_values import Form, Order, RowKind
from exact.logs.ledger import Question
from exact.logs.read.cards import has_cards
from exact.logs.read.decoding import Decoder
from exact.logs.read.folding import is_folded
from exact.logs.read.order import Runs, whole_numbers
from exact.logs.sources.nested import numbers_records
from exact.logs.sources.records import Records
from exact.logs.words import has_any, listed, words_of

HANDS_OF_A_SHOE = range(50, 105)  # six or eight decks; a list of another length may be a session
SELDOM = 0.03  # two hands running have the same cards far less often than this
_TIME_WORDS = listed("headings.time")
_BETTOR_WORDS = listed("headings.bettor") | {"player"}
_BESIDE_A_BETTOR = listed("headings.numbering") | {"name"}


def counts_by_one(cells: pl.Series) -> bool:
    """Whether most changes down a field are one up, or most are one down."""
    steps = np.diff(whole_numbers(cells.drop_nulls()))
    return bool(max((steps == 1).sum(), (steps == -1).sum()) > MOST * np.count_nonzero(steps))


def _groups_wagers(sample: Sample, name: str, layout: Layout) -> bool:
    """Whether neighbouring rows share this field's value, and then always share their winner."""
    is_same = np.diff(sample.runs([name])) == 0
    winners = Decoder(layout, sample.options.game).winners(sample.records)
    if winners is None:
        return bool(is_same.any())
    differ = (np.diff(winners) != 0) & (np.minimum(winners[1:], winners[:-1]) >= 0)
    return bool(is_same.any() and not (is_same & differ).any())


def _coup(sample: Sample, layout: Layout) -> str | None:
    """A weak heading, such as "id" or "time", serves only if it counts hands or groups wagers."""
    names = [name for name in sample.named("coup", layout) if sample.varies(name)]
    for name in sorted(names, key=lambda it: (roles_of(it)["coup"], not numbers_records(it))):
        is_sure = roles_of(name)["coup"] <= Surety.SURE
        has_repeats = (np.diff(sample.runs([name])) == 0).any()
        is_a_counter = counts_by_one(sample.records.column(name)) and not has_repeats
        if is_sure or is_a_counter or (layout.every_wager and _groups_wagers(sample, name, layout)):
            return name
    return None


def _shoe(sample: Sample, layout: Layout, table_name: str) -> str | None:
    """A field, or else the number of a record that holds a shoe's list of hands."""
    if names := sample.named("shoe", layout):
        return names[0]
    for name in reversed(list(filter(numbers_records, sample.free(layout)))):
        sizes = np.bincount(sample.runs([name]))
        list_name = (name.rstrip(".#") or table_name).rpartition(".")[2]
        is_named = has_any(list_name, {"shoe", "shoes"}) and sizes.max() > 1
        if is_named or (len(sizes) > 1 and all(size in HANDS_OF_A_SHOE for size in sizes[:-1])):
            return name
    return None


def _runs_backwards(sample: Sample, layout: Layout) -> bool:
    """By the hands' numbers, or else by their times."""
    times = [
        name for name in sample.names if has_any(name, _TIME_WORDS) and "coup" in roles_of(name)
    ]
    cells = sample.records.cells(layout.columns.get("coup", times[:1])).drop_nulls()
    are_times = len(cells) > 0 and cells.str.contains(r"^\d{4}-\d\d|^\d\d:\d\d").all()
    numbers = cells.rank("dense").to_numpy().astype(int) if are_times else whole_numbers(cells)
    steps = np.diff(numbers)
    return bool((steps < 0).sum() > max(GOOD_FIT * np.count_nonzero(steps), 1))


def _repeats_cards(sample: Sample, layout: Layout) -> bool:
    columns = [
        sample.records.cells(layout.columns[it]) for it in roles.CARD_ROLES if layout.has(it)
    ]
    is_same = np.all([cells.eq_missing(cells.shift()) for cells in columns], axis=0)
    return has_cards(layout) and float(is_same.mean()) > SELDOM


def guess_order(sample: Sample, layout: Layout, table_name: str) -> Layout:
    """With the fields that number shoes and hands, the order, and whether rows are wagers."""
    if not layout.has("shoe") and (shoe := _shoe(sample, layout, table_name)):
        layout = layout.with_columns({"shoe": shoe})
    for name in sample.named("run", layout)[:1]:
        # Sessions follow one another. Tables that take turns are no sessions of one bankroll.
        are_in_order = sample.runs([name]).max() < sample.records.column(name).n_unique()
        if layout.has("shoe") or (layout.has("bankroll") and are_in_order):
            layout = layout.with_columns({"run": name})
    if (
        not layout.has("coup")
        and layout.row is not RowKind.SHOE
        and (coup := _coup(sample, layout))
    ):
        layout = layout.with_columns({"coup": coup})
    if layout.order is None and _runs_backwards(sample, layout):
        layout = replace(layout, order=Order.NEWEST_FIRST)
    named = {role for heading in sample.records.fields.columns for role in roles_of(heading)}
    has_wagers = layout.every_wager or named & {"bet", "stake"}
    has_a_key = layout.has("coup") or _repeats_cards(sample, layout)
    are_wagers = layout.row is None and has_wagers and has_a_key
    return replace(layout, row=RowKind.WAGER) if are_wagers else layout


def _names_bettors(heading: str) -> bool:
    words = set(words_of(heading)) - _BESIDE_A_BETTOR
    return bool(words) and words <= _BETTOR_WORDS


def check_hands_are_not_replayed(sample: Sample, records: Records, layout: Layout) -> None:
    """Several strategies may play the same hands, one after another. Those would count twice."""
    if not layout.every_wager or is_folded(layout):
        return
    for name in filter(_names_bettors, sample.free(layout)):
        turns = Runs()(records.column(name))  # a number that rises whenever the bettor changes
        first_rows = np.flatnonzero(turns == turns[0])[:BEYOND_CHANCE]
        second_rows = np.flatnonzero(turns == turns[0] + 1)[:BEYOND_CHANCE]
        if len(second_rows) < BEYOND_CHANCE:
            continue
        first_winners = outcomes_of(sample.of(records.take(first_rows)), layout)
        second_winners = outcomes_of(sample.of(records.take(second_rows)), layout)
        if np.array_equal(first_winners, second_winners):
            raise Question(
                f"each {quoted(name)} seems to play the same hands; verify the rows of each by "
                "themselves, or if their hands should differ, give ",
                Option("ignore", name),
            )


def check_order(sample: Sample, layout: Layout) -> None:
    """Ask where rows that were taken for hands, one after another, may be something else."""
    if layout.has("coup") and layout.row is None and layout.form is not Form.PRINTED:
        runs = [sample.runs(layout.columns[role]) for role in ("shoe", "coup") if layout.has(role)]
        is_numbered = sample.records.cells(layout.columns["coup"]).is_not_null().to_numpy()
        is_same = is_numbered & ~np.isnan(outcomes_of(sample, layout))
        is_same[is_same] = np.diff(np.sum(runs, axis=0)[is_same], prepend=-1) == 0
        if is_same.any():
            problem = (
                "this row has the same hand number as the row before it; say in a layout what a "
                'row is: row = "hand", "wager" (one of several on a hand) or "part" (of a hand)'
            )
            raise sample.question(problem, is_same)
    for name in sample.free(layout) if layout.has("bankroll") else ():
        take_turns = sample.runs([name]).max() >= 2 * sample.records.column(name).n_unique()
        if _names_bettors(name) and take_turns:
            raise Question(
                f"{quoted(name)} may name several bettors, who take turns in one bankroll column; "
                "sort the rows by it, or if they share the bankroll, give ",
                Option("ignore", name),
            )
