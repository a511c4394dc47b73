"""What wagers come to over many hands, as sentences and tables."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exact.basics.approximate import Approximate
from exact.basics.numbers import exact_text, rate_text
from exact.basics.words import counted
from exact.long_run.figures import GOAL, PLAYED_ON, RUIN, STOP_LOSS
from exact.long_run.risk import Risk
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.long_run.numbers import bound_text, money
from exact.reports.long_run.risk_data import main_figures, risk_data, risk_rows
from exact.reports.long_run.risk_words import answer, sentences
from exact.reports.long_run.systems import reported_table, staking_facts
from exact.reports.long_run.won import FIXED_BEFOREHAND, won_table
from exact.reports.parts.measures import one_in_if_rare
from exact.reports.parts.settings import limits_facts, setting_facts
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Chart, Column, Fact, Report, Series, Table, unless_blank
from exact.reports.view import View

INDEPENDENT = "Hands are taken as independent: each is dealt from the same shoe, refilled."
_MORE = "--detail adds the quantiles and the other figures."
_MOST_RESULTS_LISTED = 12
_ENDINGS = {RUIN: "ruin", STOP_LOSS: "stop-loss", GOAL: "goal", PLAYED_ON: "plays every hand"}


def _endings_table(risk: Risk, rounding: Rounding) -> Table:
    endings = risk.endings.values()
    held = [money(risk, ending.mean_bankroll, rounding) for ending in endings]
    columns = [
        Column("Ending", [_ENDINGS[way] for way in risk.endings]),
        Column("Chance", [rounding.percent(ending.chance) for ending in endings]),
        *unless_blank(Column("Mean result", [money(risk, it.mean, rounding) for it in endings])),
        *unless_blank(Column("Mean bankroll at the end", held)),
    ]
    return Table("How play ends", columns)


def _stints_table(risk: Risk, rounding: Rounding) -> Table:
    """Each stint's result over all its hands, and that of all the stints together."""
    hands = [stint.hands or 0 for stint in risk.stints]
    means = [count * coup.ev for count, coup in zip(hands, risk.coups, strict=True)]
    variances = [count * coup.variance for count, coup in zip(hands, risk.coups, strict=True)]
    means.append(sum(means, Fraction(0)))
    variances.append(sum(variances, Fraction(0)))
    columns = [
        Column("Bet", [*(wager.bet.name for wager in risk.wagers), "together"]),
        Column(
            "Stake", [*(Figure(exact_text(wager.stake)) for wager in risk.wagers), figure(None)]
        ),
        Column("Hands", [*map(figure, hands), figure(risk.hands)]),
        Column("Mean", [money(risk, mean, rounding) for mean in means]),
        Column("Std dev", [rounding.root(variance, 2) for variance in variances]),
    ]
    return Table("What was played", columns, has_total=True)


def _wagers_table(risk: Risk, rounding: Rounding) -> Table:
    """Each wager's result on one hand, and that of all of them together."""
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
        Column("Mean", [money(risk, mean, rounding, 4) for mean in means]),
        Column("Std dev", [rounding.root(variance) for variance in variances]),
    ]
    squares = coup.signed_squares()
    for bet in bets[:-1]:
        correlations = [rounding.root(squares.get((bet, other))) for other in names]
        columns += unless_blank(Column(f"Correlation with {bet}", correlations))
    return Table("On one hand", columns)


def _results_table(risk: Risk, rounding: Rounding) -> Table:
    chances = list(risk.coup.distribution.values())
    columns = [
        Column("Net", [Figure(exact_text(net)) for net in risk.coup.distribution]),
        Column("Probability", [rounding.decimal(chance) for chance in chances]),
        Column("Exact probability", [figure(chance) for chance in chances], is_spare=True),
        *one_in_if_rare(chances, rounding),
    ]
    return Table("Each result of one hand", columns)


def _quantiles_table(risk: Risk, rounding: Rounding) -> Table:
    nets = risk.quantiles.values()
    columns = [
        Column("With this chance", [rate_text(chance) for chance in risk.quantiles]),
        Column("The result is at most", [money(risk, net, rounding) for net in nets]),
    ]
    return Table("Quantiles", columns)


def _one_hand_tables(risk: Risk, rounding: Rounding) -> Iterator[Table]:
    if risk.staking.is_flat and len(risk.stints) == 1:
        yield _wagers_table(risk, rounding)
        if risk.hands == 1 or len(risk.coup.distribution) <= _MOST_RESULTS_LISTED:
            yield _results_table(risk, rounding)


def _main_tables(risk: Risk, rounding: Rounding) -> Iterator[Table]:
    if risk.judgement:
        yield reported_table(risk.judgement, rounding)
    if risk.won:
        yield won_table(risk, risk.won, rounding)
    if len(risk.stints) > 1:
        yield _stints_table(risk, rounding)
    if risk.endings:
        yield _endings_table(risk, rounding)
    if risk.hands == 1:
        yield from _one_hand_tables(risk, rounding)


def _further_tables(risk: Risk, rounding: Rounding) -> Iterator[Table]:
    if risk.hands != 1:
        if risk.quantiles:
            yield _quantiles_table(risk, rounding)
        yield from _one_hand_tables(risk, rounding)


def _method(risk: Risk) -> str:
    """A note on how exact the figures are."""
    figures = [*main_figures(risk).values(), *risk.quantiles.values()]
    figures += [risk.won.chance, risk.won.chance_or_worse] if risk.won else []
    if not any(isinstance(each, Approximate) for each in figures):
        in_floats = ["the ranges for the reported figures"] if risk.judgement else []
        in_floats += ["the normal curve's"] if risk.won else []
        but = f", except {' and '.join(in_floats)}" if in_floats else ""
        return f"Every figure is rounded from an exact fraction{but}."
    chances = f"Each chance is within {bound_text(risk.error_bound)} of the truth. "
    return (
        "Figures over many hands are worked out in floating point. "
        f"{chances if risk.error_bound and not risk.won else ''}"
        "No digit is shown that the error could change."
    )


def _facts(risk: Risk) -> list[Fact]:
    facts = [*setting_facts(risk.game, risk.shoe)]
    if not risk.staking.is_flat:
        facts += staking_facts(risk)
    elif len(risk.stints) == 1:
        wagers = ", ".join(f"{exact_text(stake)} on {name}" for name, stake in risk.stakes.items())
        when = "on every hand" if risk.coup.action == risk.coup.outlay else "whenever offered"
        facts.append(("Wagers", f"{wagers}, {when}"))
    facts += limits_facts(risk.wagers[0].limits)
    if risk.bankroll is not None:
        ruin = f"; ruin is holding less than {exact_text(risk.coup.outlay)}"
        facts.append(
            ("Bankroll", exact_text(risk.bankroll) + (ruin if risk.staking.is_flat else ""))
        )
    if risk.goal_amount is not None:
        facts.append(("Goal", f"stop on holding {exact_text(risk.goal_amount)} or more"))
    if risk.stop_loss_amount is not None:
        facts.append(
            ("Stop-loss", f"stop on having lost {exact_text(risk.stop_loss_amount)} or more")
        )
    return facts


def _brief(risk: Risk, rounding: Rounding, detail: bool | None = None) -> Report:
    notes = [*terms_notes(dict.fromkeys(wager.bet for wager in risk.wagers))]
    notes += [FIXED_BEFOREHAND] if risk.won else []
    has_more = any(_further_tables(risk, Rounding()))
    return Report(
        "What the wagers come to",
        _facts(risk),
        list(_main_tables(risk, rounding)),
        [*notes, INDEPENDENT, _method(risk), *([_MORE] if has_more else [])],
        lead=[*answer(risk, rounding)] or [*sentences(risk, rounding)],
    )


def _report(risk: Risk, rounding: Rounding, detail: bool | None = None) -> Report:
    brief = _brief(risk, rounding)
    heights = {str(middle): 100 * chance for middle, chance in risk.bars.items()}
    places = {str(middle): float(middle) for middle in risk.bars}
    chart = Chart("Chance (%)", "The bettor's net result", [Series("", heights)], places)
    return replace(
        brief,
        tables=[*brief.tables, *_further_tables(risk, rounding)],
        notes=[note for note in brief.notes if note != _MORE],
        charts=[chart] if len(heights) > 1 else [],
        lead=[*answer(risk, rounding), *sentences(risk, rounding)],
    )


def _summary(risk: Risk) -> str:
    rounding = Rounding()
    wagers = ", ".join(f"{wager.bet.name} {exact_text(wager.stake)}" for wager in risk.wagers)
    length = counted(risk.hands, "hand") if risk.hands else "to the end"
    chances = {key: getattr(risk, key) for key in ("ahead", "ruin", "stop_loss", "goal")}
    figures = [f"{key} {rounding.percent(it)}" for key, it in chances.items() if it is not None]
    if risk.mean is not None:
        figures.append(f"mean {rounding.decimal(risk.mean, 2)}")
    if risk.won and risk.won.z is not None:
        figures.append(f"z {rounding.root(risk.won.signed_z_square, 2)}")
    wagers += "" if risk.staking.is_flat else f", by {risk.system}"
    figures += [risk.verdict] if risk.verdict else []
    return f"{wagers}; {length}; {', '.join(figures)}"


VIEWS = {"Risk": View(_summary, risk_rows, _report, risk_data, brief=_brief)}
