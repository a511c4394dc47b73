"""Odds as tables."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.basics.errors import InputError, located, quoted
from exact.basics.numbers import Typed, exact_text, parse_number
from exact.engine.payouts import BetValue
from exact.engine.valuation import Odds
from exact.reports.measures import measures_table
from exact.reports.report import Report, Rounding, Table, figure
from exact.reports.settings import setting_data, setting_facts, skipped_notes
from exact.rules.bet import Bet, pays_text
from exact.rules.cards import cards_text
from exact.rules.coups import SIDES


def return_table(value: BetValue, rounding: Rounding) -> Table:
    rows = [
        [
            line.event,
            pays_text(line.pays),
            figure(line.combinations),
            rounding.decimal(line.probability),
            rounding.decimal(line.contribution),
        ]
        for line in value.return_table
    ]
    total = ["total", "", figure(value.deals), rounding.decimal(Fraction(1))]
    columns = ["Event", "Pays", "Combinations", "Probability", "Return"]
    return Table(
        f"Return table: {value.bet.name}", columns, [*rows, [*total, rounding.decimal(value.ev)]]
    )


def outcomes_table(odds: Odds, rounding: Rounding) -> Table:
    rows = [
        [name.title(), rounding.decimal(chance), figure(chance), figure(count)]
        for name, count in odds.counts.items()
        for chance in [odds.probability(name)]
    ]
    columns = ["Outcome", "Probability", "Exact probability", "Combinations"]
    return Table("", columns, rows, spare=columns[2:])


def _bet_tables(values: list[BetValue], rounding: Rounding) -> list[Table]:
    worth = measures_table("", values, ["payout_odds", "house_edge", "ev", "exact_ev"], rounding)
    notes = [f"{value.bet.name} favours the bettor." for value in values if value.favours_bettor]
    risk = [
        "house_edge_resolved",
        "return_to_player",
        "hit_rate",
        "true_odds",
        "variance",
        "standard_deviation",
    ]
    return [
        replace(worth, notes=notes, spare=worth.columns[-1:]),
        measures_table("", values, risk, rounding),
    ]


def _wins_return(bet: Bet, stake: Fraction) -> list[Fraction]:
    return sorted({stake * (1 + bet.nets[row]) for row in bet.paying_rows})


def _stake_table(values: list[BetValue], stake: Fraction, rounding: Rounding) -> Table:
    rows = [
        [
            value.bet.name,
            ", ".join(rounding.decimal(back, 2) for back in _wins_return(value.bet, stake)),
            rounding.decimal(stake * value.house_edge, 2),
        ]
        for value in values
    ]
    return Table(
        f"On a stake of {exact_text(stake)}", ["Bet", "A win brings back", "Expected loss"], rows
    )


def _bet_data(value: BetValue, stake: Fraction | None, rounding: Rounding) -> dict[str, Any]:
    measures = ("ev", "house_edge", "house_edge_resolved", "return_to_player", "hit_rate")
    measures_of_risk = ("push_rate", "true_odds", "variance", "favours_bettor")
    data = {name: getattr(value, name) for name in (*measures, *measures_of_risk)} | {
        "standard_deviation_rounded": rounding.root(value.variance, 7),
        "label": value.bet.label,
        "commission": value.bet.commission,
        "deals": str(value.deals),
        "return_table": [
            {
                "event": line.event,
                "pays": line.pays,
                "combinations": str(line.combinations),
                "probability": line.probability,
                "return": line.contribution,
            }
            for line in value.return_table
        ],
    }
    if stake is not None:
        data["win_brings_back"] = _wins_return(value.bet, stake)
        data["expected_loss"] = stake * value.house_edge
    return data


def _parse_stake(typed: Typed) -> Fraction:
    with located("--stake"):
        if (stake := parse_number(typed)) <= 0:
            raise InputError(f"{quoted(typed)} is no stake; give an amount above 0, such as 100")
    return stake


def odds_report(
    odds: Odds, rounding: Rounding, *, stake: Typed | None = None, detail: bool = False
) -> Report:
    amount = None if stake is None else _parse_stake(stake)
    values, position = list(odds.bets.values()), odds.position
    facts = setting_facts(odds.game, odds.shoe)
    hands = {name: position.hand(side) for side, name in enumerate(SIDES)}
    if position.felt != odds.game.felt:
        facts += [(name.title(), cards_text(cards)) for name, cards in hands.items() if cards]
    facts.append(("Deals", f"{odds.deals} ordered draws of {position.depth} cards"))

    tables = [outcomes_table(odds, rounding)]
    if values:
        tables += _bet_tables(values, rounding)
        tables += [_stake_table(values, amount, rounding)] if amount else []
        tables += [return_table(value, rounding) for value in values if detail]
    notes = skipped_notes(odds.skipped.items())
    if odds.counts.get("unfinished"):
        notes.append("An unfinished coup runs out of cards, and all stakes are returned.")

    data = setting_data(odds.game, odds.shoe) | {
        "felt": {name: [str(card) for card in cards] for name, cards in hands.items()},
        "deals": str(odds.deals),
        "outcomes": {
            name: {"count": str(count), "probability": odds.probability(name)}
            for name, count in odds.counts.items()
        },
        "bets": {value.bet.name: _bet_data(value, amount, rounding) for value in values},
        "skipped": dict(odds.skipped),
    }
    if amount:
        data["stake"] = amount
    return Report(f"Exact odds: {odds.game.name}", facts, tables, data, notes)
