"""A math sheet: all that a test lab needs to rebuild a game's bets and check their figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from exact.basics.numbers import parse_confidence, rate_text
from exact.counting.removal import removal
from exact.engine.distributions import why_not
from exact.engine.examples import ExampleCoup, example_coups
from exact.engine.payouts import BetValue, table_lines
from exact.long_run.terms_of_play import USUAL_CONFIDENCE
from exact.pricing.odds import value_of
from exact.reports.cells import BLANK, Cell, Rounding, worded
from exact.reports.counting.effect_grids import effects_tables, openness_table
from exact.reports.parts.measures import measure_column, names_column, one_in_column
from exact.reports.parts.wording import name_of, row_pays_text
from exact.reports.pricing.game_rules import described_returns, rules_and_summary
from exact.reports.publishing.bands import USUAL_HANDS, bands_table, top_awards_table
from exact.reports.publishing.condition_words import words_tables
from exact.reports.report import Column, Table, unless_blank
from exact.rules.cards import Card, hand_total
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.row import Row
from exact.rules.shoe import INFINITE, Shoe, decks_in

USUAL_FLOOR = Fraction(3, 4)
_DECKS = (1, 2, 4, 6, 8)
_NO_ROW = "no row above holds"


def _with_conditions(table: Table, value: BetValue, rounding: Rounding) -> Table:
    """A return table, with each line's place in the order of precedence, and its condition."""
    rows = [row for row, _, _ in table_lines(value)]
    conditions = [*(row.when for row in value.bet.rows), _NO_ROW]
    chances = [*(line.probability for line in value.return_table), Fraction(1)]
    event, *figures = table.columns
    columns = [
        Column("Row", [*(str(row + 1) for row in rows), ""]),
        event,
        Column("Condition", [*(conditions[row] for row in rows), ""]),
        *(column for column in figures if not column.is_restatement),
        one_in_column(chances, rounding),
    ]
    return replace(table, columns=columns)


def _hand_text(cards: Sequence[Card]) -> str:
    return f"{' '.join(map(str, cards))} ({hand_total(*(card.value for card in cards))})"


def _example_cells(coup: ExampleCoup | None) -> tuple[str, str, str]:
    if coup is None:
        return "cannot come up", "", ""
    dice = ", ".join(f"{name} shows {face}" for name, face in coup.dice.items())
    return _hand_text(coup.player), _hand_text(coup.banker), dice


def _pay_in_words(row: Row) -> str:
    return row_pays_text(row) + (f" (cards that count: {row.multiplier})" if row.multiplier else "")


def _examples_table(game: Game, shoe: Shoe, value: BetValue) -> Table:
    """A coup that each row decides, and what the felt then pays."""
    bet, found = value.bet, example_coups(game, value.bet, shoe)
    rows = range(len(bet.rows) + 1)
    player, banker, dice = zip(*(_example_cells(found.get(row)) for row in rows), strict=True)
    columns = [
        Column("Row", [str(row + 1) for row in rows]),
        Column("Player", player),
        Column("Banker", banker),
        *unless_blank(Column("Dice", dice)),
        Column("The felt pays", [*map(_pay_in_words, bet.rows), "loses"]),
    ]
    return Table(worded("Example coups: {}", name_of(bet)), columns)


def _floor_table(values: Sequence[BetValue], floor: Fraction, rounding: Rounding) -> Table:
    answers = ["yes" if value.return_to_player >= floor else "no" for value in values]
    columns = [
        names_column(values),
        measure_column("return_to_player", values, rounding),
        Column("Meets the floor", answers),
    ]
    note = "This compares the unrounded return with a figure. It is no claim of approval by anyone."
    return Table(f"Return against a floor of {rate_text(floor)}", columns, [note])


def _decks_table(game: Game, shoe: Shoe, values: Sequence[BetValue], rounding: Rounding) -> Table:
    own = decks_in(shoe)
    sizes: list[int | str] = [*sorted({*_DECKS, own} if isinstance(own, int) else _DECKS), INFINITE]
    columns = [names_column(values)]
    for decks in sizes:
        other = Shoe.from_decks(decks)
        edges = [_edge_or_blank(game, other, value, rounding) for value in values]
        columns.append(Column("Infinite" if other.infinite else str(decks), edges, is_edge=True))
    return Table("House edge by number of decks", columns, setting={"Game": name_of(game)})


def _edge_or_blank(game: Game, shoe: Shoe, value: BetValue, rounding: Rounding) -> Cell:
    if why_not(game, value.bet, Position.of(game, shoe)):
        return BLANK
    return rounding.percent(value_of(game, shoe, value.bet).house_edge)


def _removal_tables(
    game: Game, shoe: Shoe, values: Sequence[BetValue], rounding: Rounding
) -> Iterator[Table]:
    """The effects of removal, and what they say about counting. An infinite shoe has none."""
    if shoe.infinite or not values:
        return
    by_name = removal([value.bet for value in values], shoe, game).bets
    found = {name_of(value.bet): by_name[value.bet.name] for value in values}
    yield from effects_tables(found, rounding)
    yield openness_table(found, rounding)


def math_sheet(
    game: Game, shoe: Shoe, values: Sequence[BetValue], floor: Fraction, rounding: Rounding
) -> Iterator[Table]:
    """The rules, each bet's rows with examples, and then the figures that follow from them."""
    yield from rules_and_summary(game, shoe, values, rounding)
    for value, table in zip(values, described_returns(values, rounding), strict=True):
        yield _with_conditions(table, value, rounding)
        yield _examples_table(game, shoe, value)
    yield from words_tables(value.bet for value in values)
    yield top_awards_table(values, rounding)
    yield bands_table(values, USUAL_HANDS, parse_confidence(USUAL_CONFIDENCE), rounding)
    yield _floor_table(values, floor, rounding)
    yield _decks_table(game, shoe, values, rounding)
    yield from _removal_tables(game, shoe, values, rounding)
