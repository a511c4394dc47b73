"""Odds as tables."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.basics.numbers import Typed, exact_text, parse_amount
from exact.basics.words import counted
from exact.engine.payouts import BetValue, table_lines
from exact.engine.valuation import BetValues, Odds
from exact.reports.cells import SMALL_CHANCE, Cell, Rounding, Worded, figure, worded
from exact.reports.measures import measures_table
from exact.reports.report import Dicts, Report, Table, few
from exact.reports.settings import felt_facts, setting_data, setting_facts, skipped_notes
from exact.reports.view import View
from exact.reports.wording import name_of, terms_notes
from exact.rules.bet import paid_for, win_of
from exact.rules.coups import SIDES
from exact.rules.row import pays_text

UNFINISHED_NOTE = "An unfinished coup runs out of cards, and all stakes are returned."
_MOST_WINS_LISTED = 10


def _net_text(value: BetValue, net: Fraction, rounding: Rounding) -> str:
    """After a fee or a rebate, a push or a loss is no longer just that."""
    if value.bet.fee or value.bet.rebate:
        return rounding.decimal(net, 4)
    return Cell(pays_text(net)).standing_for(net)


def _felt_pays(value: BetValue) -> Iterator[str]:
    """For each line of the return table and its total, where Pays is not what the felt says."""
    wins = [win_of(value.bet, row, multiplier) for row, multiplier, _ in table_lines(value)]
    if value.unfinished:
        wins.append(Fraction(0))
    for win in wins:
        yield Cell(pays_text(win)).standing_for(win) if value.bet.fee or value.bet.rebate else ""
    yield ""


def _event_text(event: str) -> Worded:
    """A label begins with a capital, and a bare condition stays as it was written."""
    is_label = not re.search(r"[._=<>(]", event)
    return Worded(event, event[:1].upper() + event[1:] if is_label else event)


def return_table(value: BetValue, rounding: Rounding) -> Table:
    lines = value.return_table
    rows = [
        [
            _event_text(line.event),
            _net_text(value, line.pays, rounding),
            figure(line.combinations),
            rounding.decimal(line.probability),
            rounding.decimal(line.contribution),
        ]
        for line in lines
    ]
    sums = [figure(value.deals), rounding.decimal(Fraction(1)), rounding.decimal(value.ev)]
    columns = ["Event", "Pays", "Combinations", "Probability", "Return"]
    spare = ["Combinations"] if value.bet.is_left_to_chance else []
    title, total = worded("Return table: {}", name_of(value.bet)), Worded("total", "Total")
    table = Table(title, columns, [*rows, [total, "", *sums]], [], spare, has_total=True)
    table = table.with_column("On the felt", _felt_pays(value))
    return table.with_column("Chance", [*(rounding.one_in(it.probability) for it in lines), ""])


def outcomes_table(odds: Odds, rounding: Rounding) -> Table:
    rows = [
        [name.title(), rounding.decimal(chance), figure(chance), figure(count)]
        for name, count in odds.counts.items()
        for chance in [odds.probability(name)]
    ]
    columns = ["Outcome", "Probability", "Exact probability", "Combinations"]
    table = Table("", columns, rows, spare=columns[2:])
    if min(odds.banker, odds.player, odds.tie) >= SMALL_CHANCE / 2:
        return table  # as it is for any full shoe
    return table.with_column(
        "Chance", (rounding.one_in(odds.probability(it)) for it in odds.counts)
    )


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
    offers = ["" if it.bet.offered is None else rounding.percent(it.offer_rate) for it in values]
    hits = (rounding.one_in(value.hit_rate) for value in values)
    return [
        replace(worth, notes=notes, spare=worth.columns[-1:]).with_column("Offer rate", offers),
        measures_table("", values, risk, rounding).with_column("Hits", hits),
    ]


def _wins_return(value: BetValue, stake: Fraction) -> list[Fraction]:
    wins = {win_of(value.bet, row, multiplier) for row, multiplier, _ in table_lines(value)}
    return sorted({stake * (1 + paid_for(value.bet, win, value.chip)) for win in wins if win > 0})


def _expected_loss(value: BetValue, stake: Fraction) -> Fraction:
    return stake * (1 + value.bet.fee) * value.house_edge


def _stake_table(values: list[BetValue], stake: Fraction, rounding: Rounding) -> Table:
    rows = []
    for value in values:
        amounts = [rounding.decimal(back, 2) for back in _wins_return(value, stake)]
        back = (
            ", ".join(amounts)
            if len(amounts) <= _MOST_WINS_LISTED
            else f"{amounts[0]} to {amounts[-1]}"
        )
        rows.append([value.bet.name, back, rounding.decimal(_expected_loss(value, stake), 2)])
    columns = ["Bet", "A win brings back", "Expected loss"]
    fees = (rounding.decimal(stake * it.bet.fee or None, 2) for it in values)
    return Table(f"On a stake of {exact_text(stake)}", columns, rows).with_column("Fee", fees)


def _bet_data(value: BetValue, stake: Fraction | None, rounding: Rounding) -> dict[str, Any]:
    measures = ("ev", "house_edge", "house_edge_resolved", "return_to_player", "hit_rate")
    measures_of_risk = ("push_rate", "true_odds", "variance", "favours_bettor")
    data = {name: getattr(value, name) for name in (*measures, *measures_of_risk)} | {
        "standard_deviation_rounded": rounding.root(value.variance, 7),
        "label": value.bet.label,
        "commission": value.bet.commission,
        "fee": value.bet.fee,
        "rebate": value.bet.rebate and vars(value.bet.rebate),
        "meter": value.bet.meter,
        "offered": value.bet.offered,
        "offer_rate": value.offer_rate,
        "one_in": 1 / value.hit_rate if value.hit_rate else None,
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
        data["win_brings_back"] = _wins_return(value, stake)
        data["expected_loss"] = _expected_loss(value, stake)
    return data


def odds_report(
    odds: Odds, rounding: Rounding, *, stake: Typed | None = None, detail: bool | None = None
) -> Report:
    amount = odds.stake if stake is None else parse_amount(stake, Option("stake"))
    detail = odds.detail if detail is None else detail
    values, position = list(odds.bets.values()), odds.position
    if odds.round_to and amount != odds.stake:
        raise InputError("these wins were rounded for another stake; give the stake to odds")
    facts = [*setting_facts(odds.game, odds.shoe), *felt_facts(odds.game, position)]
    hands = {name: position.hand(side) for side, name in enumerate(SIDES)}
    if odds.round_to and amount:
        chip, staked = exact_text(odds.round_to), exact_text(amount)
        facts.append(
            ("Wins", f"on a stake of {staked}, each is rounded down to a multiple of {chip}")
        )
    facts.append(("Deals", f"{odds.deals} ordered draws of {position.depth} cards"))

    tables = [outcomes_table(odds, rounding)]
    if values:
        tables += _bet_tables(values, rounding)
        tables += [_stake_table(values, amount, rounding)] if amount else []
        tables += [return_table(value, rounding) for value in values if detail]
    notes = [*terms_notes(value.bet for value in values), *skipped_notes(odds.skipped.items())]
    if odds.counts.get("unfinished"):
        notes.append(UNFINISHED_NOTE)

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
        data |= {"stake": amount, "round_to": odds.round_to}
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
    "offer_rate",
)


def bet_rows(values: Mapping[str, BetValue]) -> Dicts:
    for name, value in values.items():
        yield {"bet": name} | {key: getattr(value, key) for key in _FIGURES}


def settled(odds: Odds) -> Odds:
    """With any of the game's own bets that the shoe cannot settle listed as skipped."""
    assert isinstance(odds.bets, BetValues)
    reasons = odds.bets.unsettled()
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
    return Report(
        f"The value of {value.bet.name}",
        [],
        tables,
        _bet_data(value, None, rounding),
        terms_notes([value.bet]),
    )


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
