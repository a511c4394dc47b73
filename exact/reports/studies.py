"""Tables that look inside one game on one shoe."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from exact.counting.removal import removal
from exact.engine.totals import by_ending, by_opening
from exact.pricing.odds import value_of
from exact.reports.cells import Rounding, Worded, figure, joined, worded
from exact.reports.effects import correlation_figure
from exact.reports.report import Table
from exact.reports.wording import name_of
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau

_TENS = "The value 0 is any ten or picture, and 1 is an ace."


def final_totals(game: Game, shoe: Shoe, _: list[Bet], rounding: Rounding) -> Iterator[Table]:
    counts = by_ending(game, shoe).sum(axis=2)
    columns, deals = ["Player", *(f"Banker {total}" for total in range(10))], counts.sum()
    shares = [
        [str(total), *(rounding.percent(Fraction(it, deals)) for it in row)]
        for total, row in enumerate(counts)
    ]
    yield Table("Probability of each pair of final totals", columns, shares)
    for half in (slice(0, 5), slice(5, 10)):
        rows = [[str(total), *map(figure, row[half])] for total, row in enumerate(counts)]
        title = worded(
            "Combinations out of {}, Banker {} to {}",
            Worded(str(deals), f"{deals:,}"),
            str(half.start),
            str(half.stop - 1),
        )
        yield Table(title, ["Player", *columns[1:][half]], rows)


def opening_totals(game: Game, shoe: Shoe, _: list[Bet], rounding: Rounding) -> Iterator[Table]:
    counts = by_opening(game, shoe)
    deals = counts.sum()
    rows = [
        [
            str(player),
            str(banker),
            rounding.percent(Fraction(opened, deals)),
            *(rounding.percent(Fraction(it, opened)) for it in counts[player, banker]),
        ]
        for player, banker in np.ndindex(10, 10)
        if (opened := counts[player, banker].sum())
    ]
    columns = [
        "Player opens",
        "Banker opens",
        "Probability",
        "Then Banker wins",
        "Then Player wins",
        "Then tie",
    ]
    yield Table("Odds given the two-card totals", columns, rows)


def _single_changes(tableau: Tableau) -> Iterator[tuple[str, str, Tableau]]:
    """Each cell, what it would do instead, and the tableau with that one change."""
    for total in sorted(tableau.naturals):
        yield f"Natural {total}", "plays on", tableau.vary(naturals=set(tableau.naturals) - {total})
    totals = [total for total in range(10) if total not in tableau.naturals]
    for name, key in (
        ("Player {}", "player_draws"),
        ("Banker {}, Player stood", "banker_draws_if_player_stood"),
    ):
        for total in totals:
            draws = set(getattr(tableau, key)) ^ {total}
            changes: dict[str, Any] = {key: draws}
            yield (
                name.format(total),
                "draws" if total in draws else "stands",
                replace(tableau, **changes),
            )
    for total in totals:
        for third in range(10):
            draws = set(tableau.banker_draws[total]) ^ {third}
            changed = tableau.vary(banker_draws={total: draws})
            yield (
                f"Banker {total} against {third}",
                "draws" if third in draws else "stands",
                changed,
            )


def tableau_costs(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    edges = {bet: value_of(game, shoe, bet).house_edge for bet in bets}
    rows = [
        [
            cell,
            act,
            *(
                rounding.percent(value_of(game.vary(tableau=tableau), shoe, bet).house_edge - edge)
                for bet, edge in edges.items()
            ),
        ]
        for cell, act, tableau in _single_changes(game.tableau)
    ]
    unchanged = (worded("{} {}", name_of(bet), rounding.percent(it)) for bet, it in edges.items())
    note = worded(
        "Each figure adds to the house edge under the unchanged tableau: {}.",
        joined(", ", unchanged),
    )
    columns = ["Cell", "Instead", *(worded("Change: {}", name_of(bet)) for bet in bets)]
    yield Table("Change in house edge when one cell is reversed", columns, rows, [note])


def removal_effects(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    by_name = removal(bets, shoe, game).bets
    found, tag_tables = {name_of(bet): by_name[bet.name] for bet in bets}, []
    for detail in sorted({each.detail for each in found.values()}):
        alike = {name: each for name, each in found.items() if each.detail is detail}
        first, by = next(iter(alike.values())), detail.name.lower()
        rows = [
            [name, *map(rounding.percent, each.effects.values())] for name, each in alike.items()
        ]
        title = f"Change in expected value with one card out, by {by}"
        yield Table(title, ["Bet", *first.effects], rows, [_TENS] if by == "value" else [])
        rows = [
            [name, *map(figure, each.tags.weights), correlation_figure(each, rounding)]
            for name, each in alike.items()
        ]
        columns = ["Bet", *first.tags.by_name(), "Correlation"]
        tag_tables.append(Table(f"Tags derived from the effects, by {by}", columns, rows))
    lines = [
        [name, str(each.tags), correlation_figure(each, rounding)] for name, each in found.items()
    ]
    columns = ["Bet", "Tags", "Correlation"]
    yield Table("Tags derived from the effects", columns, lines, for_readers=tag_tables)
