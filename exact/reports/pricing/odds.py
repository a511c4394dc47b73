"""What `exact odds` shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from exact.basics.errors import InputError
from exact.basics.messages import Option
from exact.basics.numbers import Typed, exact_text, parse_amount
from exact.basics.words import counted, listed
from exact.engine.payouts import BetValue, table_wins
from exact.engine.valuation import BetValues, Odds
from exact.pricing.prices import REBATE
from exact.reports.cells import SMALL_CHANCE, Rounding, figure
from exact.reports.parts.measures import measure_column, names_column, one_in_if_rare
from exact.reports.parts.settings import (
    felt_facts,
    limits_facts,
    setting_data,
    setting_facts,
    skipped_notes,
)
from exact.reports.parts.wording import terms_notes
from exact.reports.pricing.chips import CHIP_FIGURES, chip_answer, chip_table
from exact.reports.pricing.return_tables import return_table, with_rarest
from exact.reports.report import Column, Fact, Report, Table, few, unless_blank
from exact.reports.view import Data, Dicts, View
from exact.rules.bet import paid_for
from exact.rules.coups import SIDES

UNFINISHED_NOTE = (
    "A hand is unfinished if the shoe runs out of cards. All stakes are then returned."
)
# Attributes of a BetValue.
_FIGURES_IN_JSON = (
    "ev", "house_edge", "house_edge_resolved", "return_to_player", "hit_rate", "push_rate",
    "true_odds", "variance", "favours_bettor",
)  # fmt: skip
_MOST_WINS_LISTED = 10
_MOST_EDGES_IN_A_SENTENCE = 3
_EXAMPLE_STAKE = Fraction(100)
_RARE_OUTCOME = SMALL_CHANCE / 2  # rarer than a tie is on any full shoe


def outcomes_table(odds: Odds, rounding: Rounding) -> Table:
    """The chances of Banker, Player and Tie, and of a coup that runs out of cards."""
    chances = [odds.probability(name) for name in odds.counts]
    columns = [
        Column("Outcome", [name.title() for name in odds.counts]),
        Column("Probability", [rounding.decimal(chance) for chance in chances]),
        Column("Exact probability", [figure(chance) for chance in chances], is_spare=True),
        Column("Combinations", [figure(count) for count in odds.counts.values()], is_spare=True),
    ]
    if min(odds.banker, odds.player, odds.tie) < _RARE_OUTCOME:
        columns += one_in_if_rare(chances, rounding)
    return Table("", columns)


def _bets_table(values: list[BetValue], rounding: Rounding, figures: list[Column]) -> Table:
    """A row for each bet: what it pays, its house edge, and then those figures."""
    offers = ["" if it.bet.offered is None else rounding.percent(it.offer_rate) for it in values]
    columns = [
        names_column(values),
        measure_column("payout_odds", values, rounding),
        measure_column("house_edge", values, rounding),
        *figures,
        *unless_blank(Column("Offer rate", offers)),
    ]
    notes = [f"{value.bet.name} favours the bettor." for value in values if value.favours_bettor]
    return Table("", columns, notes)


def _brief_table(values: list[BetValue], rounding: Rounding) -> Table:
    figures = [
        measure_column("hit_rate", values, rounding),
        measure_column("exact_ev", values, rounding, is_spare=True),
    ]
    return _bets_table(values, rounding, figures)


def _worth_table(values: list[BetValue], rounding: Rounding) -> Table:
    figures = [
        measure_column("ev", values, rounding),
        measure_column("exact_ev", values, rounding, is_spare=True),
    ]
    return _bets_table(values, rounding, figures)


def _spread_table(values: list[BetValue], rounding: Rounding) -> Table:
    """How often each bet wins, and how widely its results spread."""
    columns = [
        names_column(values),
        measure_column("house_edge_resolved", values, rounding),
        measure_column("return_to_player", values, rounding),
        measure_column("hit_rate", values, rounding),
        measure_column("true_odds", values, rounding),
        measure_column("variance", values, rounding),
        measure_column("standard_deviation", values, rounding),
        *one_in_if_rare([value.hit_rate for value in values], rounding, "Hits"),
    ]
    return Table("", columns)


def _wins_return(value: BetValue, stake: Fraction) -> list[Fraction]:
    """Each amount that a win can bring back, with the stake."""
    wins = table_wins(value)
    return sorted({stake * (1 + paid_for(value.bet, win, value.limits)) for win in wins if win > 0})


def _expected_loss(value: BetValue, stake: Fraction) -> Fraction:
    return stake * (1 + value.bet.fee) * value.house_edge


def _wins_text(value: BetValue, stake: Fraction, rounding: Rounding) -> str:
    amounts = [rounding.decimal(back, 2).text for back in _wins_return(value, stake)]
    if len(amounts) > _MOST_WINS_LISTED:
        return f"{amounts[0]} to {amounts[-1]}"
    return ", ".join(amounts)


def _stake_table(values: list[BetValue], stake: Fraction, rounding: Rounding) -> Table:
    fees = [rounding.decimal(stake * it.bet.fee, 2) if it.bet.fee else "" for it in values]
    columns = [
        Column("Bet", [value.bet.name for value in values]),
        Column("A win brings back", [_wins_text(value, stake, rounding) for value in values]),
        Column("Expected loss", [rounding.decimal(_expected_loss(it, stake), 2) for it in values]),
        *unless_blank(Column("Fee", fees)),
    ]
    return Table(f"On a stake of {exact_text(stake)}", columns)


def _cap_notes(values: list[BetValue], rounding: Rounding) -> list[str]:
    """A sentence for each bet whose edge the cap on wins raises."""
    notes = []
    for value in values:
        uncapped = replace(value, limits=replace(value.limits, max_win=None))
        if uncapped.house_edge != value.house_edge:
            low, high = (rounding.percent(it.house_edge) for it in (uncapped, value))
            notes.append(f"The cap raises the edge of {value.bet.name} from {low} to {high}.")
    return notes or ["No win reaches past the cap."]


def _bet_data(value: BetValue, rounding: Rounding, stake: Fraction | None = None) -> Data:
    data = {name: getattr(value, name) for name in _FIGURES_IN_JSON} | {
        "standard_deviation_rounded": rounding.root(value.variance, 7).text,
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
    if value.chip:
        data |= {name: getattr(value, name) for name in CHIP_FIGURES}
    if stake is not None:
        data["win_brings_back"] = _wins_return(value, stake)
        data["expected_loss"] = _expected_loss(value, stake)
    return data


def _stake_of(odds: Odds, stake: Typed | None) -> Fraction | None:
    """The stake that was given to `render`, or else the one that was given to `odds`."""
    amount = odds.stake if stake is None else parse_amount(stake, Option("stake"))
    if odds.limits and amount != odds.stake:
        raise InputError(
            "these wins were capped or rounded for another stake; give the stake to odds"
        )
    return amount


def _bet_answer(value: BetValue, stake: Fraction | None, rounding: Rounding) -> str:
    """One bet's edge, and what that means in money."""
    edge, staked = rounding.percent(value.house_edge), stake or _EXAMPLE_STAKE
    verb = "wins" if value.favours_bettor else "loses"
    amount = rounding.decimal(abs(_expected_loss(value, staked)), 2)
    return (
        f"The house edge on {value.bet.name} is {edge}. "
        f"On average, a stake of {exact_text(staked)} {verb} {amount}."
    )


def _answer(odds: Odds, stake: Fraction | None, rounding: Rounding) -> list[str]:
    """The sentence with which the report opens."""
    values = list(odds.bets.values())
    if odds.chip:
        return chip_answer(odds.chip, values, stake, rounding)
    if not values or (_is_partly_dealt(odds) and not odds.names_bets):
        banker, player, tie = map(rounding.percent, (odds.banker, odds.player, odds.tie))
        return [f"Banker wins {banker} of the time, Player wins {player}, and {tie} are ties."]
    if len(values) == 1:
        return [_bet_answer(values[0], stake, rounding)]

    def edge_on(value: BetValue) -> str:
        return f"{rounding.percent(value.house_edge)} on {value.bet.name}"

    if len(values) <= _MOST_EDGES_IN_A_SENTENCE:
        return [f"The house edge is {listed([edge_on(it) for it in values])}."]
    ranked = sorted(values, key=lambda value: value.house_edge)
    return [f"The house edge runs from {edge_on(ranked[0])} to {edge_on(ranked[-1])}."]


def _is_partly_dealt(odds: Odds) -> bool:
    return odds.position.felt != odds.game.felt


def _report(
    odds: Odds,
    stake: Fraction | None,
    rounding: Rounding,
    tables: list[Table],
    more_facts: Sequence[Fact] = (),
) -> Report:
    """Those tables, between the answer and the notes that every report of odds has."""
    values = list(odds.bets.values())
    facts = [
        *setting_facts(odds.game, odds.shoe),
        *felt_facts(odds.game, odds.position),
        *limits_facts(odds.limits, stake),
        *more_facts,
    ]
    # A chip's table says for itself which of its figures include a rebate.
    shows_only_the_chip = odds.chip and len(tables) == 1
    terms = terms_notes((value.bet for value in values), REBATE if shows_only_the_chip else "")
    notes = [*terms, *skipped_notes(odds.skipped.items())]
    if odds.limits.max_win:
        notes += _cap_notes(values, rounding)
    if odds.counts.get("unfinished"):
        notes.append(UNFINISHED_NOTE)
    lead = _answer(odds, stake, rounding)
    return Report(f"Exact odds: {odds.game.name}", facts, tables, notes, lead=lead)


def _deals_fact(odds: Odds) -> Fact:
    return "Deals", f"{odds.deals} ordered draws of {odds.position.depth} cards"


def _brief_report(
    odds: Odds, rounding: Rounding, *, stake: Typed | None = None, detail: bool | None = None
) -> Report:
    """One row for each bet, and the outcomes unless the question was about certain bets."""
    amount, values = _stake_of(odds, stake), list(odds.bets.values())
    if odds.chip and values:
        return _report(odds, amount, rounding, [chip_table(odds.chip, values, amount, rounding)])
    tables = [_brief_table(values, rounding)] if values else []
    if values and amount:
        tables.append(_stake_table(values, amount, rounding))
    if odds.names_bets:
        return _report(odds, amount, rounding, tables)
    tables.insert(0 if _is_partly_dealt(odds) else len(tables), outcomes_table(odds, rounding))
    return _report(odds, amount, rounding, tables, [_deals_fact(odds)])


def odds_report(
    odds: Odds, rounding: Rounding, *, stake: Typed | None = None, detail: bool | None = None
) -> Report:
    """Every figure. `stake` and `detail` replace those that were given to `odds`."""
    amount, values = _stake_of(odds, stake), list(odds.bets.values())
    tables = [outcomes_table(odds, rounding)]
    if values:
        tables += [_worth_table(values, rounding), _spread_table(values, rounding)]
    if values and amount:
        tables.append(_stake_table(values, amount, rounding))
    if values and odds.chip:
        tables.append(chip_table(odds.chip, values, amount, rounding))
    if odds.detail if detail is None else detail:
        tables += [with_rarest(return_table(it, rounding), it, rounding) for it in values]
    return _report(odds, amount, rounding, tables, [_deals_fact(odds)])


def odds_data(
    odds: Odds, rounding: Rounding, *, stake: Typed | None = None, detail: bool | None = None
) -> Data:
    """The same for JSON, which has every return table whatever `detail` says."""
    amount = _stake_of(odds, stake)
    hands = {name: odds.position.hand(side) for side, name in enumerate(SIDES)}
    data = setting_data(odds.game, odds.shoe) | {
        "felt": {name: [str(card) for card in cards] for name, cards in hands.items()},
        "deals": str(odds.deals),
        "outcomes": {
            name: {"count": str(count), "probability": odds.probability(name)}
            for name, count in odds.counts.items()
        },
        "bets": {it.bet.name: _bet_data(it, rounding, amount) for it in odds.bets.values()},
        "skipped": dict(odds.skipped),
    }
    if amount:
        data |= {"stake": amount, **vars(odds.limits)}
    if odds.chip:
        data |= {"chip": odds.chip.kind, "lost_on_push": odds.chip.lost_on_push}
    return data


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
    """A row of unrounded figures for each bet."""
    for name, value in values.items():
        keys = _FIGURES + CHIP_FIGURES if value.chip else _FIGURES
        yield {"bet": name} | {key: getattr(value, key) for key in keys}


def settled(odds: Odds) -> Odds:
    """The odds, with each of the game's own bets that the shoe cannot settle listed as skipped."""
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
    tables = [
        _worth_table([value], rounding),
        _spread_table([value], rounding),
        return_table(value, rounding),
    ]
    return Report(f"The value of {value.bet.name}", [], tables, terms_notes([value.bet]))


def _return_rows(value: BetValue) -> Dicts:
    return (vars(line) | {"return": line.contribution} for line in value.return_table)


VIEWS = {
    "Odds": View(
        summary=_odds_summary,
        rows=lambda odds: bet_rows(odds.bets),
        report=odds_report,
        brief=_brief_report,
        data=odds_data,
        preview=lambda odds: odds_report(settled(odds), Rounding()),
    ),
    "BetValues": View(lambda values: few(values, len(values)), bet_rows),
    "BetValue": View(_value_summary, _return_rows, _value_report, _bet_data),
}
