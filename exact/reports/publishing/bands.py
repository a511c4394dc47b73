"""How far each bet's return may stray over many wagers, as tables to publish."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from exact.basics.approximate import linear
from exact.basics.numbers import rate_text
from exact.engine.payouts import BetValue
from exact.long_run.spreads import Spread, sides_of
from exact.long_run.steps import Steps, TooMuchWork
from exact.long_run.sums import EXACT_WORK, sum_of
from exact.reports.cells import BLANK, Cell, Phrase, Rounding, with_decimal_in_json
from exact.reports.long_run.risks import INDEPENDENT
from exact.reports.parts.measures import names_column, one_in_column
from exact.reports.parts.wording import name_of
from exact.reports.report import Column, Table

USUAL_HANDS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
_METHOD = (
    f"{INDEPENDENT} Long runs are worked out in floats with a bound on their error, and no digit "
    "is shown that the error could change."
)
_BEYOND = "A blank is past the limit of work: the bet's pays are too far apart for so many coups."


def _spread(steps: Steps, hands: int, tail: Fraction) -> Spread | None:
    """The spread of the net result of so many coups; None if that is past the limit of work."""
    try:
        # Floats give the same digits, and a plan has many cells to fill.
        return sum_of(steps, hands, float(tail), EXACT_WORK // 50)
    except TooMuchWork:
        return None


def _runs(
    value: BetValue, hands: Sequence[int], confidence: Fraction, rounding: Rounding
) -> Iterator[list[Cell]]:
    """A row of the table for each number of coups."""
    steps, tail = Steps.of(value.distribution), (1 - confidence) / 2
    for count in hands:
        cells = [BLANK] * 5
        if spread := _spread(steps, count, tail):
            ends = (linear(1, (steps.unit / count, spread.quantile(it))) for it in (tail, 1 - tail))
            shares = map(rounding.percent, (*ends, *sides_of(spread)))
            cells = [with_decimal_in_json(share) for share in shares]
        yield [name_of(value.bet), Phrase(str(count), f"{count:,}"), *cells]


def bands_table(
    values: Sequence[BetValue], hands: Sequence[int], confidence: Fraction, rounding: Rounding
) -> Table:
    """Each bet's band of return, and its chances of being ahead, for each number of `hands`."""
    rows = [row for value in values for row in _runs(value, hands, confidence, rounding)]
    band = (
        f"With the same stake on every coup, the return to the bettor lies in the band with at "
        f"least {rate_text(confidence)} chance. Ahead, level and behind are the bettor's chances."
    )
    notes = [band, _METHOD]
    if not all(row[-1] for row in rows):
        notes.append(_BEYOND)
    if any(value.bet.offered for value in values):
        notes.append("Only the coups on which a bet is offered are counted.")
    columns = ["Bet", "Coups", "Return from", "Return to", "Ahead", "Level", "Behind"]
    return Table.of_rows("The band of return over many coups", columns, rows, notes)


def top_awards_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    """Each bet's largest win, and its chance."""
    awards = [max(value.distribution.items()) for value in values]
    columns = [
        names_column(values),
        Column("Top award", [rounding.decimal(net, 2) for net, _ in awards]),
        Column("Probability", [rounding.decimal(chance, 10) for _, chance in awards]),
        one_in_column([chance for _, chance in awards], rounding, "Odds"),
    ]
    note = "The top award is the largest net win for each unit wagered, counting any fee."
    return Table("Top awards", columns, [note])
