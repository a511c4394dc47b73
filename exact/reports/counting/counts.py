"""A count as sentences, tables and a chart."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from exact.basics.numbers import decimal_text, exact_text
from exact.counting.count import BetCount, Count
from exact.counting.estimates import Earnings
from exact.reports.cells import BLANK, Figure, Rounding, Text, figure
from exact.reports.counting.count_sentences import answer, chance_of_ruin, strategy_text, terms
from exact.reports.parts.settings import setting_data, setting_facts, skipped_notes
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Chart, Column, Fact, Report, Series, Table, few, unless_blank
from exact.reports.view import Data, Dicts, View
from exact.rules.dealer import TURNED
from exact.rules.names import owners_of

_SAMPLED = (
    "These are estimates, with standard errors after +/-. The value of the bet before each hand is "
    "exact, but which shoes occur is sampled."
)
_MORE = "Add --detail for the edge on each bet made, and for other cut cards."


class _Play(NamedTuple):
    name: str
    won: Earnings


def _plays(result: Count) -> Iterator[_Play]:
    for name, counted in result.bets.items():
        yield _Play(f"{name}, tags", counted.tags)
        yield _Play(f"{name}, perfect", counted.perfect)
    if result.team and result.perfect_team:
        yield _Play("team, tags", result.team)
        yield _Play("team, perfect", result.perfect_team)


def _estimate(
    mean: float, error: float, rounded: Callable[[Fraction, int], Figure], places: int
) -> Figure:
    return Figure(f"{rounded(Fraction(mean), places)} +/- {rounded(Fraction(error), places)}")


def _rounded(number: float | None, rounding: Rounding, places: int) -> Figure:
    return BLANK if number is None else rounding.decimal(Fraction(number), places)


def _units_a_shoe(won: Earnings, rounding: Rounding, places: int = 4) -> Figure:
    return _estimate(won.units_per_shoe, won.standard_error, rounding.decimal, places)


def _names(plays: list[_Play]) -> Column:
    return Column("Play", [it.name for it in plays])


def _n0(won: Earnings) -> Figure:
    """To three figures, since the others are noise."""
    return figure(None if won.n0 is None else round(Fraction(f"{won.n0:.3g}")))


def _risk_columns(wins: list[Earnings], rounding: Rounding) -> list[Column]:
    return [
        Column("Desirability", [_rounded(it.desirability, rounding, 2) for it in wins]),
        Column("N0", list(map(_n0, wins))),
        *unless_blank(Column("Ruin, approx.", [chance_of_ruin(it, rounding) for it in wins])),
    ]


def _brief_table(plays: list[_Play], rounding: Rounding) -> Table:
    wins = [it.won for it in plays]
    hands_bet = [rounding.percent(Fraction(it.bet_frequency), 1) for it in wins]
    columns = [
        _names(plays),
        Column("Hands bet", hands_bet, is_spare=True),
        Column("Units a shoe", [_units_a_shoe(it, rounding, 3) for it in wins]),
        Column("SD a shoe", [_rounded(it.sd_per_shoe, rounding, 1) for it in wins]),
        *_risk_columns(wins, rounding),
    ]
    return Table("", columns)


def _winnings_table(plays: list[_Play], rounding: Rounding) -> Table:
    hands_bet, edges, rates = [], [], []
    for _, it in plays:
        hands_bet.append(_estimate(it.bet_frequency, it.bet_frequency_error, rounding.percent, 2))
        edge = _estimate(it.mean_edge, it.mean_edge_error, rounding.percent, 2)
        edges.append(edge if it.bet_frequency else BLANK)
        rates.append(
            _estimate(it.units_per_100_hands, it.units_per_100_hands_error, rounding.decimal, 4)
        )
    columns = [
        _names(plays),
        Column("Hands bet", hands_bet),
        Column("Mean edge", edges),
        Column("Units a shoe", [_units_a_shoe(it.won, rounding) for it in plays]),
        Column("Units per 100 hands", rates),
    ]
    return Table("What each play wins", columns)


def _risks_table(plays: list[_Play], rounding: Rounding) -> Table:
    wins = [it.won for it in plays]
    spreads = [_estimate(it.sd_per_shoe, it.sd_per_shoe_error, rounding.decimal, 2) for it in wins]
    columns = [_names(plays), Column("SD a shoe", spreads), *_risk_columns(wins, rounding)]
    return Table("What each play risks", columns)


def _cuts_table(name: str, counted: BetCount, rounding: Rounding) -> Table:
    plays = counted.by_cut.values()
    columns = [
        Column("Cut", [figure(cut) for cut in counted.by_cut]),
        Column("Perfect", [_units_a_shoe(perfect, rounding) for perfect, _ in plays]),
        Column("Tags", [_units_a_shoe(tagged, rounding) for _, tagged in plays]),
    ]
    return Table(f"{name}: units a shoe by cut card", columns)


def _chart(name: str, counted: BetCount) -> Chart:
    perfect = {str(cut): won.units_per_shoe for cut, (won, _) in counted.by_cut.items()}
    tagged = {str(cut): won.units_per_shoe for cut, (_, won) in counted.by_cut.items()}
    series = [Series("perfect", perfect), Series("tags", tagged, "marks")]
    return Chart(f"{name}: estimated units a shoe", "Cut card, from the end", series)


def _facts(result: Count, rounding: Rounding) -> list[Fact]:
    dealer = result.dealer
    cut = f"{dealer.cut} cards from the end{', then one more hand' if dealer.extra_coup else ''}"
    burn = "one card is turned, and that many are burnt" if dealer.burn == TURNED else dealer.burn
    hands = _estimate(result.coups_per_shoe, result.coups_per_shoe_error, rounding.decimal, 2)
    facts = [
        *setting_facts(dealer.game, dealer.shoe),
        ("Cut", cut),
        ("Burn", str(burn or "none")),
        ("Sample", f"{result.shoes:,} shoes from seed {dealer.seed}, of {hands} hands each"),
    ]
    if result.bankroll is not None:
        facts.append(("Bankroll", f"{exact_text(result.bankroll)} units"))
    return facts


def _report_of(result: Count, rounding: Rounding, tables: list[Table], *more: str) -> Report:
    valued = dict.fromkeys([*owners_of(result.bets), *(it.bet for it in result.main_bets)])
    notes: list[Text] = [
        *(strategy_text(name, result) for name in result.bets),
        *terms(result),
        *terms_notes(valued),
        *skipped_notes(result.skipped.items()),
        " ".join([_SAMPLED, *more]),
    ]
    facts = _facts(result, rounding)
    return Report("Card counting", facts, tables, notes, lead=answer(result, rounding))


def _brief(result: Count, rounding: Rounding, *, detail: bool | None = None) -> Report:
    return _report_of(result, rounding, [_brief_table(list(_plays(result)), rounding)], _MORE)


def _report(result: Count, rounding: Rounding, *, detail: bool | None = None) -> Report:
    plays, bets = list(_plays(result)), result.bets.items()
    tables = [_winnings_table(plays, rounding), _risks_table(plays, rounding)]
    tables += [_cuts_table(name, counted, rounding) for name, counted in bets]
    charts = [_chart(name, counted) for name, counted in bets]
    return replace(_report_of(result, rounding, tables), charts=charts)


def _bet_data(counted: BetCount) -> Data:
    return {
        "perfect": vars(counted.perfect),
        "tags": vars(counted.tags)
        | {"tags": counted.tags_used.by_name(), "trigger": counted.trigger},
        "by_cut": [
            {"cut": cut, "perfect": vars(perfect), "tags": vars(tagged)}
            for cut, (perfect, tagged) in counted.by_cut.items()
        ],
    }


def _data(result: Count, _: Rounding, *, detail: bool | None = None) -> Data:
    dealer, teams = result.dealer, {"team": result.team, "perfect_team": result.perfect_team}
    return setting_data(dealer.game, dealer.shoe) | {
        "sampled": True,
        "shoes": result.shoes,
        "trial_shoes": result.trial_shoes,
        "seed": dealer.seed,
        "cut": dealer.cut,
        "burn": dealer.burn,
        "extra_coup": dealer.extra_coup,
        "running": result.running,
        "main_bet": {wager.bet.name: wager.stake for wager in result.main_bets},
        "bankroll": result.bankroll,
        **({} if result.bankroll is None else {"ruin_is_approximate": True}),
        "coups_per_shoe": result.coups_per_shoe,
        "coups_per_shoe_error": result.coups_per_shoe_error,
        "bets": {name: _bet_data(counted) for name, counted in result.bets.items()},
        **{key: vars(won) for key, won in teams.items() if won},
        "skipped": result.skipped,
    }


def _cut_rows(counted: BetCount) -> Dicts:
    for cut, plays in counted.by_cut.items():
        for play, won in zip(("perfect", "tags"), plays, strict=True):
            yield {"play": play, "cut": cut} | vars(won)


def _bet_summary(counted: BetCount) -> str:
    perfect, tagged = counted.perfect.units_per_shoe, counted.tags.units_per_shoe
    return f"about {decimal_text(perfect, 3)} units a shoe, or {decimal_text(tagged, 3)} with tags"


def _summary(result: Count) -> str:
    bets = (f"{name} {_bet_summary(counted)}" for name, counted in result.bets.items())
    return f"{result.shoes:,} shoes; {few(bets, len(result.bets), '; ')}"


def _rows(result: Count) -> Dicts:
    return ({"bet": name} | row for name, it in result.bets.items() for row in _cut_rows(it))


VIEWS = {
    "Count": View(_summary, _rows, _report, _data, brief=_brief),
    "BetCount": View(_bet_summary, _cut_rows),
}
