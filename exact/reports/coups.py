"""Odds as tables."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.basics.numbers import Typed, exact_text, parse_amount
from exact.basics.words import counted
from exact.engine.payouts import BetValue
from exact.engine.valuation import BetValues, Odds
from exact.reports.measures import measures_table
from exact.reports.report import Dicts, Report, Rounding, Table, few, figure
from exact.reports.settings import setting_data, setting_facts, skipped_notes
from exact.reports.view import View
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


def odds_report(
    odds: Odds, rounding: Rounding, *, stake: Typed | None = None, detail: bool | None = None
) -> Report:
    amount = odds._stake if stake is None else parse_amount(stake, "--stake")
    detail = odds._detail if detail is None else detail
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


_FIGURES = (
    "house_edge",
    "house_edge_resolved",
    "ev",
    "return_to_player",
    "hit_rate",
    "push_rate",
    "true_odds",
    "variance",
    "standard_deviation",
)


def bet_rows(values: Mapping[str, BetValue]) -> Dicts:
    for name, value in values.items():
        yield {"bet": name} | {key: getattr(value, key) for key in _FIGURES}


def settled(odds: Odds) -> Odds:
    """With any of the game's own bets that the shoe cannot settle listed as skipped."""
    assert isinstance(odds.bets, BetValues)
    reasons = odds.bets._unsettled()
    values = {name: odds.bets[name] for name in odds.bets if name not in reasons}
    return replace(odds, bets=values, skipped={**odds.skipped, **reasons})


def _odds_summary(odds: Odds) -> str:
    percent, values = Rounding().percent, settled(odds).bets
    chances = ", ".join(f"{name} {percent(odds.probability(name))}" for name in odds.counts)
    edges = (f"{name} {percent(value.house_edge)}" for name, value in values.items())
    shoe = odds.shoe if odds.shoe.infinite else counted(odds.shoe.size, "card")
    return f"{odds.game.name}, {shoe}; {chances}; house edges {few(edges, len(values))}"


def _value_summary(value: BetValue) -> str:
    edge, hit_rate = map(Rounding().percent, (value.house_edge, value.hit_rate))
    return f"{value.bet.name}, house edge {edge}, hit rate {hit_rate}"


def _value_report(value: BetValue, rounding: Rounding) -> Report:
    tables = [*_bet_tables([value], rounding), return_table(value, rounding)]
    return Report(f"The value of {value.bet.name}", [], tables, _bet_data(value, None, rounding))


VIEWS = {
    "Odds": View(
        _odds_summary,
        lambda odds: bet_rows(odds.bets),
        odds_report,
        lambda odds: odds_report(settled(odds), Rounding()),
    ),
    "BetValues": View(lambda values: few(values, len(values)), bet_rows),
    "BetValue": View(
        _value_summary,
        lambda value: (vars(it) | {"return": it.contribution} for it in value.return_table),
        _value_report,
    ),
}
