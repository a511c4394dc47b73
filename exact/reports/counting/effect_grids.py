"""Several bets' effects of removal as tables to publish, with a column for each kind of card."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.counting.removal import Effects
from exact.reports.cells import BLANK, Cell, Name, Rounding, figure
from exact.reports.counting.alike_cards import alike_ranks, alike_suits
from exact.reports.counting.effects import VALUES_NOTE, best_cards, correlation_figure
from exact.reports.report import Column, Table, unless_blank
from exact.rules.cards import Detail

ByBet = Mapping[Name, Effects]


def _by_detail(found: ByBet) -> Iterator[tuple[Detail, ByBet]]:
    """The bets that need values, then ranks, then suits. Each such group shares its columns."""
    for detail in sorted({each.detail for each in found.values()}):
        yield detail, {name: each for name, each in found.items() if each.detail is detail}


def _grid(
    figures: Mapping[Name, Mapping[str, Any]], detail: Detail, cell: Callable[[Any], Cell]
) -> list[Column]:
    """A row for each bet, or one for each group of suits that it tells apart. The shoe is full."""
    every = list(figures.values())
    ranks = {value: value for value in every[0]} if detail is Detail.VALUE else alike_ranks(every)
    rows = [(bet, *suits) for bet, own in figures.items() for suits in alike_suits(own).items()]
    return [
        Column("Bet", [bet for bet, _, _ in rows]),
        *unless_blank(Column("Suits", [name for _, name, _ in rows])),
        *(
            Column(heading, [cell(figures[bet][rank + suit]) for bet, _, suit in rows])
            for heading, rank in ranks.items()
        ),
    ]


def effects_tables(found: ByBet, rounding: Rounding) -> Iterator[Table]:
    """The effects of removal. Programs get every card, and readers get alike cards merged."""
    for detail, alike in _by_detail(found):
        effects = {name: each.effects for name, each in alike.items()}
        cards = next(iter(effects.values()))
        rows: list[list[Cell]] = [
            [name, *map(rounding.percent, own.values())] for name, own in effects.items()
        ]
        title = f"Change in expected value with one card out, by {detail.name.lower()}"
        notes = [VALUES_NOTE] if detail is Detail.VALUE else []
        merged = Table(title, _grid(effects, detail, rounding.percent), notes)
        yield replace(Table.of_rows(title, ["Bet", *cards], rows, notes), for_readers=[merged])


def _tags_grid(detail: Detail, alike: ByBet, rounding: Rounding) -> Table:
    columns = _grid({name: each.tags.by_name() for name, each in alike.items()}, detail, figure)
    by_name: dict[Cell, Effects] = dict(alike.items())
    correlations = [correlation_figure(by_name[name], rounding) for name in columns[0].cells]
    title = f"Tags derived from the effects, by {detail.name.lower()}"
    return Table(title, [*columns, Column("Correlation", correlations)])


def tags_table(found: ByBet, rounding: Rounding) -> Table:
    """Each bet's tags: for programs as --tags takes them, and for readers as a grid."""
    columns = [
        Column("Bet", list(found)),
        Column("Tags", [str(each.tags) for each in found.values()]),
        Column("Correlation", [correlation_figure(each, rounding) for each in found.values()]),
    ]
    grids = [_tags_grid(detail, alike, rounding) for detail, alike in _by_detail(found)]
    return Table("Tags derived from the effects", columns, for_readers=grids)


def _openness(effects: Effects, rounding: Rounding) -> list[Cell]:
    if not (cards := best_cards(effects)):
        return ["none", BLANK, BLANK]
    best = max(effects.effects.values())
    to_break_even: Fraction | None = -effects.ev / best if effects.ev < 0 else None
    return [cards, rounding.percent(best), rounding.decimal(to_break_even, 0)]


def openness_table(found: ByBet, rounding: Rounding) -> Table:
    """For each bet, the card whose removal helps it most, and how many must go to break even."""
    rows = [[name, *_openness(effects, rounding)] for name, effects in found.items()]
    headings = ["Bet", "Best card out", "Its effect", "Cards to break even"]
    note = (
        "The best card is the one whose removal helps the bettor most. Cards to break even is an "
        "estimate of how many of them must leave the shoe: the house edge divided by the effect. "
        "The fewer, the more open the bet is to counting. It is blank if the house has no edge."
    )
    notes = [note]
    if any(not best_cards(effects) for effects in found.values()):
        notes.append(
            "Where there is none, no single card helps. Such a bet may still gain when the shoe "
            "grows rich in a few ranks or suits, as a pair bet does."
        )
    return Table.of_rows("Openness to counting", headings, rows, notes)
