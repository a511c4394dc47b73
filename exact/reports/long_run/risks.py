"""What wagers come to over many coups, as sentences and tables."""

from collections.abc import Iterable, Iterator
from decimal import ROUND_CEILING, Context, Decimal
from fractions import Fraction
from math import floor, log10

from exact.basics.approximate import Approximate, Number, linear, supported_places
from exact.basics.numbers import decimal_text, exact_text, percent_text, rate_text
from exact.basics.words import counted
from exact.long_run.risk import Risk, share_kept
from exact.reports.cells import SMALL_CHANCE, USUAL_PLACES, Figure, Rounding, figure
from exact.reports.long_run.systems import (
    edge_sentence,
    judgement_data,
    reported_table,
    staking_data,
    staking_facts,
    verdict_facts,
)
from exact.reports.parts.measures import one_in_if_rare
from exact.reports.parts.settings import limits_facts, setting_data, setting_facts
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Chart, Column, Report, Series, Table, unless_blank
from exact.reports.view import Data, Dicts, View

INDEPENDENT = "Coups are taken as independent: each is dealt from the same shoe, refilled."
_MOST_RESULTS_LISTED = 12
_CHANCES = ("ahead", "level", "behind", "ruin", "goal")
_AMOUNTS = ("mean", "mean_coups", "mean_wagered", "mean_with_rebate", "edge_with_rebate")


def bound_text(error: float) -> str:
    """An error bound, rounded up to one significant figure."""
    return f"{Context(1, ROUND_CEILING).plus(Decimal(error)):f}"


def _chance(chance: Number, rounding: Rounding) -> str:
    """A chance as a percentage, with "1 in N" beside it if it is small and exact."""
    shown = rounding.percent(chance).text
    if isinstance(chance, Approximate) or 0 < chance < 1:
        # Say so where a chance that may not be nil or certain is rounded to one of those.
        places = len(shown.partition(".")[2].rstrip("%"))
        least = Fraction(1, 100 * 10**places)
        if shown == percent_text(Fraction(0), places):
            return f"less than {percent_text(least, places)}"
        if shown == percent_text(Fraction(1), places):
            return f"more than {percent_text(1 - least, places)}"
    if isinstance(chance, Fraction) and 0 < chance < SMALL_CHANCE:
        return f"{shown} ({rounding.one_in(chance)})"
    return shown


def _money(risk: Risk, amount: Number, rounding: Rounding, usual: int = 2) -> Figure:
    """An amount of money, with more places where a stake is below 1."""
    smallest = min(risk.stakes.values())
    return rounding.decimal(amount, usual + max(-floor(log10(smallest)), 0))


def _gain(risk: Risk, amount: Number, rounding: Rounding) -> str:
    """A net result in words, like "a loss of 84.63"."""
    if not amount:
        return "zero"
    size = _money(risk, linear(0, (1 if amount > 0 else -1, amount)), rounding)
    return f"a {'win' if amount > 0 else 'loss'} of {size}"


def _span(ends: Iterable[Figure]) -> str:
    """ "Low to high". Where an end is itself a range, its outer side is given."""
    low, high = ends
    return f"{low.text.split(' to ')[0]} to {high.text.split(' to ')[-1]}"


def _stops(risk: Risk, rounding: Rounding) -> Iterator[str]:
    """Sentences on ruin and on the goal, if play can stop at either."""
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
    """The answers in words, with which the report opens."""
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
    if risk.mean is not None and risk.mean_wagered is not None and not risk.staking.is_flat:
        wagered = _money(risk, risk.mean_wagered, rounding)
        share = rounding.percent(share_kept(risk.mean, risk.mean_wagered))
        yield f"On average {wagered} is wagered, and the house keeps {share} of that."
        yield edge_sentence(risk, rounding)
    if risk.loss_rebate is not None and risk.mean is None:
        yield "With no mean result, the loss rebate has no mean either; give --hands or --goal."
    if risk.loss_rebate is not None and risk.mean_with_rebate is not None:
        assert risk.mean is not None and risk.mean_wagered is not None
        without = share_kept(risk.mean, risk.mean_wagered)
        if risk.staking.is_flat:
            without = -risk.coup.ev / risk.coup.action
        edge, whole = rounding.percent(risk.edge_with_rebate), rounding.percent(without)
        yield (
            f"With {rate_text(risk.loss_rebate)} of a final loss given back, the mean is "
            f"{_gain(risk, risk.mean_with_rebate, rounding)}, and the house's edge is {edge} in "
            f"place of {whole}."
        )


def _wagers_table(risk: Risk, rounding: Rounding) -> Table:
    """Each wager's result on one coup, and that of all of them together."""
    coup, bets = risk.coup, list(risk.stakes)
    names, stakes = list(bets), list(risk.stakes.values())
    means = [coup.means[bet] for bet in bets]
    variances = [coup.covariances[bet, bet] for bet in bets]
    if len(bets) > 1:
        names.append("together")
        stakes.append(sum(stakes, Fraction(0)))
        means.append(coup.ev)
        variances.append(coup.variance)
    columns = [
        Column("Wager", names),
        Column("Stake", [Figure(exact_text(stake)) for stake in stakes]),
        Column("Mean", [_money(risk, mean, rounding, 4) for mean in means]),
        Column("Std dev", [rounding.root(variance) for variance in variances]),
    ]
    squares = coup.signed_squares()
    for bet in bets[:-1]:
        correlations = [rounding.root(squares.get((bet, other))) for other in names]
        columns += unless_blank(Column(f"Correlation with {bet}", correlations))
    return Table("On one coup", columns)


def _results_table(risk: Risk, rounding: Rounding) -> Table:
    chances = list(risk.coup.distribution.values())
    columns = [
        Column("Net", [Figure(exact_text(net)) for net in risk.coup.distribution]),
        Column("Probability", [rounding.decimal(chance) for chance in chances]),
        Column("Exact probability", [figure(chance) for chance in chances], is_spare=True),
        *one_in_if_rare(chances, rounding),
    ]
    return Table("Each result of one coup", columns)


def _quantiles_table(risk: Risk, rounding: Rounding) -> Table:
    nets = risk.quantiles.values()
    columns = [
        Column("With this chance", [rate_text(chance) for chance in risk.quantiles]),
        Column("The result is at most", [_money(risk, net, rounding) for net in nets]),
    ]
    return Table("Quantiles", columns)


def _tables(risk: Risk, rounding: Rounding) -> Iterator[Table]:
    if risk.judgement:
        yield reported_table(risk.judgement, rounding)
    if risk.quantiles and risk.hands != 1:
        yield _quantiles_table(risk, rounding)
    if not risk.staking.is_flat:
        return
    yield _wagers_table(risk, rounding)
    if risk.hands == 1 or len(risk.coup.distribution) <= _MOST_RESULTS_LISTED:
        yield _results_table(risk, rounding)


def json_decimal(number: Number | None, rounding: Rounding) -> str | None:
    """A decimal with no digit that its error could change: "0.4752", or even "123e2"."""
    if number is None:
        return None
    places = supported_places(number, rounding.places(USUAL_PLACES))
    if places < 0:
        return f"{round(Fraction(number) / 10**-places)}e{-places}"
    return decimal_text(Fraction(number), places)


def _data(risk: Risk, rounding: Rounding) -> Data:
    def text(number: Number | None) -> str | None:
        return json_decimal(number, rounding)

    def ends(band: tuple[Number, Number] | None) -> dict[str, str | None] | None:
        return None if band is None else {"low": text(band[0]), "high": text(band[1])}

    coup = risk.coup
    correlations = [
        {
            "bets": list(pair),
            "covariance": coup.covariances[pair],
            "correlation": rounding.root(square, USUAL_PLACES).text or None,
        }
        for pair, square in coup.signed_squares().items()
    ]
    return setting_data(risk.game, risk.shoe) | {
        "wagers": risk.stakes,
        **vars(risk.wagers[0].limits),
        "coup": {
            "ev": coup.ev,
            "variance": coup.variance,
            "outlay": coup.outlay,
            "distribution": [
                {"net": net, "probability": it} for net, it in coup.distribution.items()
            ],
            "correlations": correlations,
        },
        **staking_data(risk),
        **judgement_data(risk.judgement),
        "hands": risk.hands,
        "bankroll": risk.bankroll,
        "goal_amount": risk.goal_amount,
        "loss_rebate": risk.loss_rebate,
        "confidence": risk.confidence,
        **{key: text(number) for key, number in _figures(risk).items()},
        "quantiles": {exact_text(chance): text(it) for chance, it in risk.quantiles.items()},
        "band": ends(risk.band),
        "return_band": ends(risk.return_band),
        "error_bound": bound_text(risk.error_bound),
    }


def _figures(risk: Risk) -> dict[str, Number | None]:
    return {key: getattr(risk, key) for key in (*_CHANCES, *_AMOUNTS)}


def _method(risk: Risk) -> str:
    """A note on how exact the figures are."""
    figures = [*_figures(risk).values(), *risk.quantiles.values()]
    if not any(isinstance(each, Approximate) for each in figures):
        return "Every figure is rounded from an exact fraction."
    chances = f"Each chance is within {bound_text(risk.error_bound)} of the truth. "
    return (
        f"Figures over many coups are worked out in floats. {chances if risk.error_bound else ''}"
        "No digit is shown that the error could change."
    )


def _report(risk: Risk, rounding: Rounding) -> Report:
    wagers = ", ".join(f"{exact_text(stake)} on {name}" for name, stake in risk.stakes.items())
    when = "on every coup" if risk.coup.action == risk.coup.outlay else "whenever offered"
    facts = [*verdict_facts(risk.judgement), *setting_facts(risk.game, risk.shoe)]
    facts += [("Wagers", f"{wagers}, {when}")] if risk.staking.is_flat else staking_facts(risk)
    facts += limits_facts(risk.wagers[0].limits)
    if risk.bankroll is not None:
        stop = f"play stops below {exact_text(risk.coup.outlay)}"
        stop = stop if risk.staking.is_flat else "play stops at ruin"
        if risk.goal_amount is not None:
            stop += f", or at {exact_text(risk.goal_amount)} or more"
        facts.append(("Bankroll", f"{exact_text(risk.bankroll)}; {stop}"))
    heights = {str(middle): 100 * chance for middle, chance in risk.bars.items()}
    places = {str(middle): float(middle) for middle in risk.bars}
    chart = Chart("Chance (%)", "The bettor's net result", [Series("", heights)], places)
    return Report(
        "What the wagers come to",
        facts,
        list(_tables(risk, rounding)),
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
    wagers += "" if risk.staking.is_flat else f", by {risk.system}"
    figures += [risk.verdict] if risk.verdict else []
    return f"{wagers}; {length}; {', '.join(figures)}"


def _rows(risk: Risk) -> Dicts:
    low, high = risk.band or (None, None)
    quantiles = {f"quantile_{exact_text(chance)}": it for chance, it in risk.quantiles.items()}
    yield {"hands": risk.hands, **_figures(risk), "band_low": low, "band_high": high, **quantiles}


VIEWS = {"Risk": View(_summary, _rows, _report, _data)}
