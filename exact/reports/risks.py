"""What wagers come to over many coups, as sentences and tables."""

from collections.abc import Iterable, Iterator
from decimal import ROUND_CEILING, Context, Decimal
from fractions import Fraction
from math import floor, log10
from typing import Any

from exact.basics.approximate import Approximate, Number, linear, supported_places
from exact.basics.numbers import decimal_text, exact_text, percent_text, rate_text
from exact.basics.words import counted
from exact.long_run.risk import Risk
from exact.reports.cells import USUAL_PLACES, Figure, Rounding, figure
from exact.reports.report import Chart, Dicts, Report, Series, Table
from exact.reports.settings import setting_data, setting_facts
from exact.reports.view import View
from exact.reports.wording import terms_notes

INDEPENDENT = "Coups are taken as independent: each is dealt from the same shoe, refilled."
_MOST_RESULTS_LISTED = 12
_CHANCES = ("ahead", "level", "behind", "ruin", "goal")
_AMOUNTS = ("mean", "mean_coups", "mean_with_rebate", "edge_with_rebate")


def _bound_text(error: float) -> str:
    """Rounded up, to one figure."""
    return f"{Context(1, ROUND_CEILING).plus(Decimal(error)):f}"


def _chance(chance: Number, rounding: Rounding) -> str:
    shown = rounding.percent(chance)
    if isinstance(chance, Approximate) or 0 < chance < 1:
        # Say so where a chance that may not be nil or certain is rounded to one of those.
        places = len(shown.partition(".")[2].rstrip("%"))
        least = Fraction(1, 100 * 10**places)
        if shown == percent_text(Fraction(0), places):
            return f"less than {percent_text(least, places)}"
        if shown == percent_text(Fraction(1), places):
            return f"more than {percent_text(1 - least, places)}"
    odds = rounding.one_in(chance) if isinstance(chance, Fraction) else ""
    return f"{shown} ({odds})" if odds else shown


def _money(risk: Risk, amount: Number, rounding: Rounding, usual: int = 2) -> Figure:
    """Stakes below 1 get more places."""
    smallest = min(risk.stakes.values())
    return rounding.decimal(amount, usual + max(-floor(log10(smallest)), 0))


def _gain(risk: Risk, amount: Number, rounding: Rounding) -> str:
    if not amount:
        return "zero"
    size = _money(risk, linear(0, (1 if amount > 0 else -1, amount)), rounding)
    return f"a {'win' if amount > 0 else 'loss'} of {size}"


def _span(ends: Iterable[str]) -> str:
    """Where an end is itself in doubt, the outer side of it."""
    low, high = ends
    return f"{low.split(' to ')[0]} to {high.split(' to ')[-1]}"


def _stops(risk: Risk, rounding: Rounding) -> Iterator[str]:
    if risk.ruin is not None:
        when = f"within {counted(risk.hands, 'coup')}" if risk.hands else "sooner or later"
        yield f"The chance of ruin {when} is {_chance(risk.ruin, rounding)}."
        if risk.goal is not None:
            yield f"The chance of reaching the goal first is {_chance(risk.goal, rounding)}."
        if risk.mean_coups is None:
            yield "The mean length of play is infinite, so there is no mean result and no band."
        else:
            yield f"On average, play lasts {rounding.decimal(risk.mean_coups, 1)} coups."


def _sentences(risk: Risk, rounding: Rounding) -> Iterator[str]:
    yield from _stops(risk, rounding)
    is_fixed = risk.hands and risk.bankroll is None
    when = f"After {counted(risk.hands or 0, 'coup')}" if is_fixed else "In the end"
    ahead, level, behind = (_chance(it, rounding) for it in (risk.ahead, risk.level, risk.behind))
    yield f"{when} the bettor is ahead with chance {ahead}, level {level} and behind {behind}."
    if risk.mean is not None:
        yield f"The mean result is {_gain(risk, risk.mean, rounding)}."
    if risk.band:
        span = _span(_money(risk, end, rounding) for end in risk.band)
        text = f"With at least {rate_text(risk.confidence)} chance it lies from {span}"
        if risk.return_band:
            span = _span(rounding.percent(end, 2) for end in risk.return_band)
            text += f", a return of {span} of the money wagered"
        yield f"{text}."
    elif risk.mean is not None:
        yield "Just where ruin leaves the bankroll is past the limit of work, so there is no band."
    if risk.loss_rebate is not None and risk.mean is None:
        yield "With no mean result, the loss rebate has no mean either; give --hands or --goal."
    if risk.loss_rebate is not None and risk.mean_with_rebate is not None:
        edge, whole = map(
            rounding.percent, (risk.edge_with_rebate, -risk.coup.ev / risk.coup.action)
        )
        yield (
            f"With {rate_text(risk.loss_rebate)} of a final loss given back, the mean is "
            f"{_gain(risk, risk.mean_with_rebate, rounding)}, and the house's edge is {edge} in "
            f"place of {whole}."
        )


def _correlation(square: Fraction | None, rounding: Rounding, usual: int = 4) -> Figure:
    return Figure("") if square is None else rounding.root(square, usual)


def _coup_tables(risk: Risk, rounding: Rounding) -> Iterator[Table]:
    coup = risk.coup
    lines = [
        (it, stake, coup.means[it], coup.covariances[it, it]) for it, stake in risk.stakes.items()
    ]
    if len(lines) > 1:
        lines.append(("together", sum(risk.stakes.values(), Fraction(0)), coup.ev, coup.variance))
    rows = [
        [name, Figure(exact_text(stake)), _money(risk, mean, rounding, 4), rounding.root(variance)]
        for name, stake, mean, variance in lines
    ]
    table = Table("On one coup", ["Wager", "Stake", "Mean", "Std dev"], rows)
    names, squares = list(risk.stakes), coup.signed_squares()
    for name in names[:-1]:
        cells = (_correlation(squares.get((name, row[0])), rounding) for row in rows)
        table = table.with_column(f"Correlation with {name}", cells)
    yield table
    if risk.hands == 1 or len(coup.distribution) <= _MOST_RESULTS_LISTED:
        rows = [
            [Figure(exact_text(net)), rounding.decimal(chance), figure(chance)]
            for net, chance in coup.distribution.items()
        ]
        columns = ["Net", "Probability", "Exact probability"]
        table = Table("Each result of one coup", columns, rows, spare=columns[2:])
        yield table.with_column("Chance", map(rounding.one_in, coup.distribution.values()))


def _json_text(number: Number | None, rounding: Rounding) -> str | None:
    if number is None:
        return None
    places = supported_places(number, rounding.places(USUAL_PLACES))
    if places < 0:
        return f"{round(Fraction(number) / 10**-places)}e{-places}"
    return decimal_text(Fraction(number), places)


def _data(risk: Risk, rounding: Rounding) -> dict[str, Any]:
    def text(number: Number | None) -> str | None:
        return _json_text(number, rounding)

    def ends(band: tuple[Number, Number] | None) -> dict[str, str | None] | None:
        return None if band is None else {"low": text(band[0]), "high": text(band[1])}

    coup = risk.coup
    correlations = [
        {
            "bets": list(pair),
            "covariance": coup.covariances[pair],
            "correlation": _correlation(square, rounding, USUAL_PLACES) or None,
        }
        for pair, square in coup.signed_squares().items()
    ]
    return setting_data(risk.game, risk.shoe) | {
        "wagers": risk.stakes,
        "coup": {
            "ev": coup.ev,
            "variance": coup.variance,
            "outlay": coup.outlay,
            "distribution": [
                {"net": net, "probability": it} for net, it in coup.distribution.items()
            ],
            "correlations": correlations,
        },
        "hands": risk.hands,
        "bankroll": risk.bankroll,
        "goal_amount": risk.goal_amount,
        "loss_rebate": risk.loss_rebate,
        "confidence": risk.confidence,
        **{key: text(getattr(risk, key)) for key in (*_CHANCES, *_AMOUNTS)},
        "quantiles": {exact_text(chance): text(it) for chance, it in risk.quantiles.items()},
        "band": ends(risk.band),
        "return_band": ends(risk.return_band),
        "error_bound": _bound_text(risk.error_bound),
    }


def _figures(risk: Risk) -> dict[str, Number | None]:
    return {key: getattr(risk, key) for key in (*_CHANCES, *_AMOUNTS)}


def _method(risk: Risk) -> str:
    figures = [*_figures(risk).values(), *risk.quantiles.values()]
    if not any(isinstance(each, Approximate) for each in figures):
        return "Every figure is rounded from an exact fraction."
    chances = f"Each chance is within {_bound_text(risk.error_bound)} of the truth. "
    return (
        f"Figures over many coups are worked out in floats. {chances if risk.error_bound else ''}"
        "No digit is shown that the error could change."
    )


def risk_report(risk: Risk, rounding: Rounding) -> Report:
    wagers = ", ".join(f"{exact_text(stake)} on {name}" for name, stake in risk.stakes.items())
    when = "on every coup" if risk.coup.action == risk.coup.outlay else "whenever offered"
    facts = [*setting_facts(risk.game, risk.shoe), ("Wagers", f"{wagers}, {when}")]
    if risk.bankroll is not None:
        stop = f"play stops below {exact_text(risk.coup.outlay)}"
        if risk.goal_amount is not None:
            stop += f", or at {exact_text(risk.goal_amount)} or more"
        facts.append(("Bankroll", f"{exact_text(risk.bankroll)}; {stop}"))
    tables = list(_coup_tables(risk, rounding))
    if risk.quantiles and risk.hands != 1:
        rows = [[rate_text(it), _money(risk, net, rounding)] for it, net in risk.quantiles.items()]
        tables.insert(0, Table("Quantiles", ["With this chance", "The result is at most"], rows))
    heights = {str(middle): 100 * chance for middle, chance in risk.bars.items()}
    places = {str(middle): float(middle) for middle in risk.bars}
    chart = Chart("Chance (%)", "The bettor's net result", [Series("", heights)], places)
    return Report(
        "What the wagers come to",
        facts,
        tables,
        _data(risk, rounding),
        [*terms_notes(wager.bet for wager in risk.wagers), INDEPENDENT, _method(risk)],
        [chart] if len(heights) > 1 else [],
        lead=list(_sentences(risk, rounding)),
    )


def _summary(risk: Risk) -> str:
    rounding = Rounding()
    wagers = ", ".join(f"{name} {exact_text(stake)}" for name, stake in risk.stakes.items())
    length = counted(risk.hands, "coup") if risk.hands else "to the end"
    chances = {key: getattr(risk, key) for key in ("ahead", "ruin", "goal")}
    figures = [f"{key} {rounding.percent(it)}" for key, it in chances.items() if it is not None]
    if risk.mean is not None:
        figures.append(f"mean {rounding.decimal(risk.mean, 2)}")
    return f"{wagers}; {length}; {', '.join(figures)}"


def _rows(risk: Risk) -> Dicts:
    low, high = risk.band or (None, None)
    quantiles = {f"quantile_{exact_text(chance)}": it for chance, it in risk.quantiles.items()}
    yield {"hands": risk.hands, **_figures(risk), "band_low": low, "band_high": high, **quantiles}


VIEWS = {"Risk": View(_summary, _rows, risk_report)}
