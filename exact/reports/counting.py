"""A count as tables and a chart."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exact.basics.numbers import decimal_text, exact_text
from exact.counting.count import BetCount, Count
from exact.counting.estimates import Winnings
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.report import Chart, Dicts, Report, Series, Table, few
from exact.reports.settings import setting_data, setting_facts, skipped_notes
from exact.reports.view import View
from exact.reports.wording import terms_notes
from exact.rules.names import owners_of

_SAMPLED = (
    "These are estimates, with standard errors after +/-. The value of the bet before each coup is "
    "exact, but which shoes occur is sampled."
)


def _cells(won: Winnings, rounding: Rounding) -> list[str]:
    def decimal(mean: float, error: float) -> Figure:
        return Figure(" +/- ".join(rounding.decimal(Fraction(it), 4) for it in (mean, error)))

    def percent(mean: float, error: float) -> Figure:
        return Figure(" +/- ".join(rounding.percent(Fraction(it), 2) for it in (mean, error)))

    return [
        percent(won.bet_frequency, won.bet_frequency_error),
        percent(won.mean_edge, won.mean_edge_error) if won.bet_frequency else "",
        decimal(won.units_per_shoe, won.standard_error),
        decimal(won.units_per_100_hands, won.units_per_100_hands_error),
    ]


def _system_text(counted: BetCount, trial_shoes: int) -> str:
    if not any(counted.tags_used.weights) and counted.trigger is None:
        return "Every card has the same effect of removal, so no tags can follow this bet."
    if counted.trigger is None:
        return f"Tags {counted.tags_used} won nothing at any trigger, so they never bet."
    chosen = f", the best whole number on {trial_shoes:,} other shoes" if trial_shoes else ""
    trigger = exact_text(counted.trigger)
    return f"Tags {counted.tags_used} bet at a true count of {trigger} or more{chosen}."


def _tables(name: str, counted: BetCount, trial_shoes: int, rounding: Rounding) -> Iterator[Table]:
    rows = [
        ["perfect", *_cells(counted.perfect, rounding)],
        ["tags", *_cells(counted.tags, rounding)],
    ]
    columns = ["Play", "Hands bet", "Mean edge", "Units a shoe", "Units per 100 hands"]
    yield Table(
        f"{name}: one unit staked when the count says so",
        columns,
        rows,
        [_system_text(counted, trial_shoes)],
    )
    rows = [
        [figure(cut), *(_cells(won, rounding)[2] for won in plays)]
        for cut, plays in counted.by_cut.items()
    ]
    yield Table(f"{name}: units a shoe by cut card", ["Cut", "Perfect", "Tags"], rows)


def _chart(name: str, counted: BetCount) -> Chart:
    perfect, tagged = (
        {str(cut): plays[at].units_per_shoe for cut, plays in counted.by_cut.items()}
        for at in (0, 1)
    )
    series = [Series("perfect", perfect), Series("tags", tagged, "marks")]
    return Chart(f"{name}: estimated units a shoe", "Cut card, from the end", series)


def _bet_data(counted: BetCount) -> dict[str, Any]:
    return {
        "perfect": vars(counted.perfect),
        "tags": vars(counted.tags)
        | {"tags": counted.tags_used.by_name(), "trigger": counted.trigger},
        "by_cut": [
            {"cut": cut, "perfect": vars(perfect), "tags": vars(tagged)}
            for cut, (perfect, tagged) in counted.by_cut.items()
        ],
    }


def count_report(result: Count, rounding: Rounding) -> Report:
    dealer, bets = result.dealer, result.bets.items()
    sample = (
        f"{result.shoes:,} shoes from seed {dealer.seed}, "
        f"cut card {dealer.cut} from the end, {dealer.burn} burnt"
    )
    data = setting_data(dealer.game, dealer.shoe) | {
        "sampled": True,
        "shoes": result.shoes,
        "trial_shoes": result.trial_shoes,
        "seed": dealer.seed,
        "cut": dealer.cut,
        "burn": dealer.burn,
        "bets": {name: _bet_data(counted) for name, counted in bets},
        "skipped": result.skipped,
    }
    return Report(
        "Card counting",
        [*setting_facts(dealer.game, dealer.shoe), ("Sample", sample)],
        [
            table
            for name, counted in bets
            for table in _tables(name, counted, result.trial_shoes, rounding)
        ],
        data,
        [*terms_notes(owners_of(result.bets)), *skipped_notes(result.skipped.items()), _SAMPLED],
        [_chart(name, counted) for name, counted in bets],
    )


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


VIEWS = {"Count": View(_summary, _rows, count_report), "BetCount": View(_bet_summary, _cut_rows)}
