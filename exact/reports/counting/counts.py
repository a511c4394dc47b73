"""A count as tables and a chart."""

from collections.abc import Callable
from fractions import Fraction

from exact.basics.numbers import decimal_text, exact_text
from exact.counting.count import BetCount, Count
from exact.counting.estimates import Winnings
from exact.reports.cells import BLANK, Figure, Rounding, figure
from exact.reports.parts.settings import setting_data, setting_facts, skipped_notes
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Chart, Column, Report, Series, Table, few
from exact.reports.view import Data, Dicts, View
from exact.rules.dealer import TURNED
from exact.rules.names import owners_of

_SAMPLED = (
    "These are estimates, with standard errors after +/-. The value of the bet before each coup is "
    "exact, but which shoes occur is sampled."
)


def _estimate(mean: float, error: float, rounded: Callable[[Fraction], Figure]) -> Figure:
    return Figure(f"{rounded(Fraction(mean))} +/- {rounded(Fraction(error))}")


def _units(mean: float, error: float, rounding: Rounding) -> Figure:
    return _estimate(mean, error, lambda number: rounding.decimal(number, 4))


def _share(mean: float, error: float, rounding: Rounding) -> Figure:
    return _estimate(mean, error, lambda number: rounding.percent(number, 2))


def _units_a_shoe(won: Winnings, rounding: Rounding) -> Figure:
    return _units(won.units_per_shoe, won.standard_error, rounding)


def _system_text(counted: BetCount, trial_shoes: int) -> str:
    """The tags and the trigger, in a sentence."""
    if not any(counted.tags_used.weights) and counted.trigger is None:
        return "Every card has the same effect of removal, so no tags can follow this bet."
    if counted.trigger is None:
        return f"Tags {counted.tags_used} won nothing at any trigger, so they never bet."
    chosen = f", the best whole number on {trial_shoes:,} other shoes" if trial_shoes else ""
    trigger = exact_text(counted.trigger)
    return f"Tags {counted.tags_used} bet at a true count of {trigger} or more{chosen}."


def _plays_table(name: str, counted: BetCount, trial_shoes: int, rounding: Rounding) -> Table:
    """What perfect play wins, and what the tags win."""
    plays = (counted.perfect, counted.tags)
    hands_bet = [_share(it.bet_frequency, it.bet_frequency_error, rounding) for it in plays]
    edges = [
        _share(it.mean_edge, it.mean_edge_error, rounding) if it.bet_frequency else BLANK
        for it in plays
    ]
    rates = [_units(it.units_per_100_hands, it.units_per_100_hands_error, rounding) for it in plays]
    columns = [
        Column("Play", ["perfect", "tags"]),
        Column("Hands bet", hands_bet),
        Column("Mean edge", edges),
        Column("Units a shoe", [_units_a_shoe(it, rounding) for it in plays]),
        Column("Units per 100 hands", rates),
    ]
    title = f"{name}: one unit staked when the count says so"
    return Table(title, columns, [_system_text(counted, trial_shoes)])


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


def _data(result: Count, _: Rounding) -> Data:
    dealer = result.dealer
    return setting_data(dealer.game, dealer.shoe) | {
        "sampled": True,
        "shoes": result.shoes,
        "trial_shoes": result.trial_shoes,
        "seed": dealer.seed,
        "cut": dealer.cut,
        "burn": dealer.burn,
        "extra_coup": dealer.extra_coup,
        "coups_per_shoe": result.coups_per_shoe,
        "coups_per_shoe_error": result.coups_per_shoe_error,
        "bets": {name: _bet_data(counted) for name, counted in result.bets.items()},
        "skipped": result.skipped,
    }


def _report(result: Count, rounding: Rounding) -> Report:
    dealer = result.dealer
    burnt = "a turned card says how many are" if dealer.burn == TURNED else dealer.burn
    sample = (
        f"{result.shoes:,} shoes from seed {dealer.seed}, cut card {dealer.cut} from the end"
        f"{' and an extra coup' if dealer.extra_coup else ''}, {burnt} burnt"
    )
    coups = _estimate(
        result.coups_per_shoe, result.coups_per_shoe_error, lambda it: rounding.decimal(it, 2)
    )
    facts = [*setting_facts(dealer.game, dealer.shoe), ("Sample", sample)]
    facts.append(("Coups", f"{coups} a shoe"))
    tables, charts = [], []
    for name, counted in result.bets.items():
        tables.append(_plays_table(name, counted, result.trial_shoes, rounding))
        tables.append(_cuts_table(name, counted, rounding))
        charts.append(_chart(name, counted))
    notes = [*terms_notes(owners_of(result.bets)), *skipped_notes(result.skipped.items()), _SAMPLED]
    return Report("Card counting", facts, tables, notes, charts)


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


VIEWS = {"Count": View(_summary, _rows, _report, _data), "BetCount": View(_bet_summary, _cut_rows)}
