"""The sentences with which the report of `exact risk` opens."""

from collections.abc import Iterator
from fractions import Fraction

from exact.basics.approximate import Number
from exact.basics.numbers import exact_text, rate_text
from exact.basics.words import counted
from exact.long_run.figures import GOAL, RUIN, STOP_LOSS, Ending
from exact.long_run.risk import Risk, share_kept
from exact.reports.cells import Rounding
from exact.reports.long_run.numbers import chance_text, gain, money, one_in, roughly, size_of, span
from exact.reports.long_run.systems import edge_sentence, verdict_sentences
from exact.reports.long_run.won import won_sentences

_TOO_RARE = 1e-6  # an ending that is rarer is not worth more words than "almost no bettor"


def _bettors(chance: Number) -> str:
    """So many bettors, in round numbers."""
    if isinstance(chance, Fraction) and chance in (0, 1):
        return "Every bettor" if chance else "No bettor"
    if (in_100 := round(100 * chance)) == 100:
        return "Almost every bettor"
    if in_100 > 1:
        return f"About {in_100} bettors in 100"
    many = one_in(chance, 2) if chance > _TOO_RARE else None
    return f"About 1 bettor in {many}" if many else "Almost no bettor"


def _ending_sentence(risk: Risk, way: str, ending: Ending) -> str:
    happens = {
        RUIN: "be ruined: unable to afford the next bet",
        STOP_LOSS: "reach the stop-loss",
        GOAL: "reach the goal",
    }.get(way, f"play all {counted(risk.hands or 0, 'hand')}")
    sentence = f"{_bettors(ending.chance)} will {happens}."
    if ending.mean is None or ending.chance <= _TOO_RARE:
        return sentence
    if way == RUIN and ending.mean_bankroll is not None and risk.bankroll:
        left = roughly(ending.mean_bankroll)
        if not ending.mean_bankroll:
            return f"{sentence} They leave with nothing."
        of_all = exact_text(risk.bankroll)
        return f"{sentence} They leave with about {left} of their {of_all}." if left else sentence
    size = roughly(size_of(ending.mean))
    result = f"They {'win' if ending.mean > 0 else 'lose'} about {size} on average."
    return f"{sentence} {result}" if size and ending.mean else sentence


def _how_play_ends(risk: Risk, rounding: Rounding) -> Iterator[str]:
    for way, ending in risk.endings.items():
        yield _ending_sentence(risk, way, ending)
    if risk.mean_coups is None:
        yield "The mean length of play is infinite, so there is no mean result."
    else:
        yield f"On average, play lasts {rounding.decimal(risk.mean_coups, 1)} hands."


def _the_result(risk: Risk, rounding: Rounding) -> Iterator[str]:
    when = "In the end" if risk.endings else f"After {counted(risk.hands or 0, 'hand')}"
    ahead, level, behind = (
        chance_text(it, rounding) for it in (risk.ahead, risk.level, risk.behind)
    )
    yield (
        f"{when} the chance of being ahead is {ahead}, of being level {level}, and of being behind "
        f"{behind}."
    )
    if risk.mean is None:
        return
    if not risk.won:  # whose sentences give the mean
        yield f"The mean result is {gain(risk, risk.mean, rounding)}."
    if not risk.band:
        yield "The range of results is left out, since it is past the limit of work."
        return
    low, high = (money(risk, end, rounding) for end in risk.band)
    result = low.text if low == high else f"from {span([low, high])}"
    text = f"At least {rate_text(risk.confidence)} of the time, the result is {result}"
    if risk.return_band:
        ends = span(rounding.percent(end, 2) for end in risk.return_band)
        text += f", which is a return of {ends} of the money wagered"
    yield f"{text}."


def _the_house(risk: Risk, rounding: Rounding) -> Iterator[str]:
    if risk.mean is None or risk.mean_wagered is None:
        if risk.loss_rebate is not None:
            yield "With no mean result, the loss rebate has no mean either; give --hands or --goal."
        return
    kept = share_kept(risk.mean, risk.mean_wagered)
    if not risk.staking.is_flat:
        wagered, share = money(risk, risk.mean_wagered, rounding), rounding.percent(size_of(kept))
        who = "the house keeps" if kept >= 0 else "the bettor wins"
        yield f"On average {wagered} is wagered, and {who} {share} of that."
        yield edge_sentence(risk, rounding)
    elif len(risk.stints) == 1:
        kept = -risk.coup.ev / risk.coup.action  # the same, but always exact
    if risk.loss_rebate is not None and risk.mean_with_rebate is not None:
        yield (
            f"With {rate_text(risk.loss_rebate)} of a final loss given back, the mean is "
            f"{gain(risk, risk.mean_with_rebate, rounding)}, and the house's edge is "
            f"{rounding.percent(risk.edge_with_rebate)} in place of {rounding.percent(kept)}."
        )


def sentences(risk: Risk, rounding: Rounding) -> Iterator[str]:
    """What the wagers come to."""
    if risk.endings:
        yield from _how_play_ends(risk, rounding)
    yield from _the_result(risk, rounding)
    yield from _the_house(risk, rounding)


def answer(risk: Risk, rounding: Rounding) -> Iterator[str]:
    """The answer to --reported or --won, if either was asked. It comes before all else."""
    if risk.judgement:
        yield from verdict_sentences(risk.judgement)
    if risk.won:
        yield from won_sentences(risk, risk.won, rounding)
