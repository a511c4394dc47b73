"""Tables that look inside one game on one shoe."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from exact.counting.removal import removal
from exact.engine.distributions import bet_values, check_countable
from exact.engine.totals import by_ending, by_opening
from exact.pricing.odds import value_of
from exact.reports.cells import Cell, Phrase, Rounding, Text, figure, joined, worded
from exact.reports.counting.effect_grids import effects_tables, tags_table
from exact.reports.parts.wording import name_of
from exact.reports.pricing.third_cards import cards_in_words
from exact.reports.report import Column, Table
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau


def final_totals(game: Game, shoe: Shoe, rounding: Rounding) -> Iterator[Table]:
    """The chance of each pair of final totals, and then its count, in two halves to fit a page."""
    counts = by_ending(game, shoe).sum(axis=2)  # by Player's total, then Banker's
    deals = counts.sum()
    players = Column("Player", [str(total) for total in range(10)])
    shares, combinations = [], []
    for total, own in enumerate(counts.T):
        heading = f"Banker {total}"
        shares.append(Column(heading, [rounding.percent(Fraction(it, deals)) for it in own]))
        combinations.append(Column(heading, [figure(count) for count in own]))
    yield Table("Probability of each pair of final totals", [players, *shares])
    out_of = Phrase(str(deals), f"{deals:,}")
    for low, high in ((0, 4), (5, 9)):
        title = worded("Combinations out of {}, Banker {} to {}", out_of, str(low), str(high))
        yield Table(title, [players, *combinations[low : high + 1]])


def opening_totals(game: Game, shoe: Shoe, rounding: Rounding) -> Iterator[Table]:
    """The chance of each pair of two-card totals, and of each outcome after it."""
    counts = by_opening(game, shoe)
    deals = counts.sum()
    rows: list[list[Cell]] = []
    for player, banker in np.ndindex(10, 10):
        if opened := counts[player, banker].sum():
            chance = rounding.percent(Fraction(opened, deals))
            outcomes = [rounding.percent(Fraction(it, opened)) for it in counts[player, banker]]
            rows.append([str(player), str(banker), chance, *outcomes])
    headings: list[Text] = [
        Phrase("Player opens", "Player has"),
        Phrase("Banker opens", "Banker has"),
        "Probability",
        "Then Banker wins",
        "Then Player wins",
        "Then tie",
    ]
    yield Table.of_rows("Each pair of totals after two cards, and who then wins", headings, rows)


class _Change(NamedTuple):
    """One cell of the tableau, what it would do instead, and the tableau with that change."""

    cell: Phrase
    instead: Phrase
    tableau: Tableau


def _single_changes(tableau: Tableau) -> Iterator[_Change]:
    def instead(side: str, drawn_on: Collection[int], number: int) -> Phrase:
        move = "stands" if number in drawn_on else "draws"
        return Phrase(move, f"{side} {move}")

    for total in sorted(tableau.naturals):
        changed = tableau.vary(naturals=set(tableau.naturals) - {total})
        cell = Phrase(f"Natural {total}", f"Either side has {total}")
        yield _Change(cell, Phrase("plays on", "the hand goes on"), changed)
    totals = [total for total in range(10) if total not in tableau.naturals]
    for total in totals:
        draws = frozenset(tableau.player_draws)
        changed = replace(tableau, player_draws=draws ^ {total})
        cell = Phrase(f"Player {total}", f"Player has {total}")
        yield _Change(cell, instead("Player", draws, total), changed)
    for total in totals:
        draws = frozenset(tableau.banker_draws_if_player_stood)
        changed = replace(tableau, banker_draws_if_player_stood=draws ^ {total})
        cell = Phrase(f"Banker {total}, Player stood", f"Banker has {total} and Player stood")
        yield _Change(cell, instead("Banker", draws, total), changed)
    for total, third in product(totals, range(10)):
        draws = frozenset(tableau.banker_draws[total])
        changed = tableau.vary(banker_draws={total: draws ^ {third}})
        drew = f"Banker has {total} and Player drew {cards_in_words([third])}"
        cell = Phrase(f"Banker {total} against {third}", drew)
        yield _Change(cell, instead("Banker", draws, third), changed)


def tableau_costs(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    """How each bet's edge moves when one cell of the tableau is reversed."""
    edges = {bet: value_of(game, shoe, bet).house_edge for bet in bets}
    rows: list[list[Cell]] = []
    for change in _single_changes(game.tableau):
        changed = game.vary(tableau=change.tableau)
        position = Position.of(changed, shoe)
        for bet in bets:
            check_countable(changed, bet, position)
        moves = [it.house_edge - edges[it.bet] for it in bet_values(changed, position, bets)]
        rows.append([change.cell, change.instead, *map(rounding.percent, moves)])
    unchanged = (worded("{} {}", name_of(bet), rounding.percent(it)) for bet, it in edges.items())
    note = worded(
        "Add each figure to the house edge under the game's own rules: {}.",
        joined(", ", unchanged),
    )
    headings: list[Text] = [Phrase("Cell", "When"), Phrase("Instead", "New rule")]
    headings += [worded("Change: {}", name_of(bet)) for bet in bets]
    yield Table.of_rows("Change in house edge when one rule is reversed", headings, rows, [note])


def removal_effects(game: Game, shoe: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    """Each bet's effects of removal, and then its tags."""
    by_name = removal(bets, shoe, game).bets
    found = {name_of(bet): by_name[bet.name] for bet in bets}
    yield from effects_tables(found, rounding)
    yield tags_table(found, rounding)
