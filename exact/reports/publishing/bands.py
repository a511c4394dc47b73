"""How far each bet's return may stray over many wagers, as tables to publish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from exact.basics.approximate import linear
from exact.basics.numbers import rate_text
from exact.basics.words import counted
from exact.engine.payouts import BetValue
from exact.long_run.spreads import Spread, ahead_level_behind
from exact.long_run.steps import Steps, TooMuchWork
from exact.long_run.sums import EXACT_WORK, sum_of
from exact.reports.cells import BLANK, Cell, Figure, Phrase, Rounding, Text, with_decimal_in_json
from exact.reports.parts.measures import names_column, one_in_column
from exact.reports.parts.wording import name_of
from exact.reports.publishing.answers import INDEPENDENT, who_gains
from exact.reports.report import Column, Table

USUAL_HANDS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
_BEYOND = "A blank means that the bet's pays are too far apart to work out so many hands."
_HEADINGS: list[Text] = [
    "Bet",
    Phrase("Coups", "Hands"),
    Phrase("Return from", "Lowest likely return"),
    Phrase("Return to", "Highest likely return"),
    Phrase("Ahead", "Ends ahead"),
    Phrase("Level", "Ends level"),
    Phrase("Behind", "Ends behind"),
]


def _spread(steps: Steps, hands: int, tail: Fraction) -> Spread | None:
    """The spread of the net result of so many hands; None if that is past the limit of work."""
    try:
        # Floats give the same digits, and a plan has many cells to fill.
        return sum_of(steps, hands, float(tail), EXACT_WORK // 50)
    except TooMuchWork:
        return None


def _runs(
    value: BetValue, hands: Sequence[int], confidence: Fraction, rounding: Rounding
) -> Iterator[list[Cell]]:
    """A row of the table for each number of hands."""
    steps, tail = Steps.of(value.distribution), (1 - confidence) / 2
    for count in hands:
        cells = [BLANK] * 5
        if spread := _spread(steps, count, tail):
            ends = (linear(1, (steps.unit / count, spread.quantile(it))) for it in (tail, 1 - tail))
            shares = map(rounding.percent, (*ends, *ahead_level_behind(spread)))
            cells = [with_decimal_in_json(share) for share in shares]
        yield [name_of(value.bet), Phrase(str(count), f"{count:,}"), *cells]


def bands_table(
    values: Sequence[BetValue], hands: Sequence[int], confidence: Fraction, rounding: Rounding
) -> Table:
    """Each bet's band of return, and its chances of being ahead, for each number of `hands`."""
    rows = [row for value in values for row in _runs(value, hands, confidence, rounding)]
    lead = (
        "The bettor stakes the same on every hand. With a chance of at least "
        f"{rate_text(confidence)}, the share of that money that comes back lies between the two "
        "returns shown. A return above 100% is a profit."
    )
    notes = [INDEPENDENT]
    if not all(row[-1] for row in rows):
        notes.append(_BEYOND)
    if any(value.bet.offered for value in values):
        notes.append("Only the hands on which a bet is offered are counted.")
    table = Table.of_rows("The band of return over many hands", _HEADINGS, rows, notes)
    return replace(table, lead=[lead])


def bands_answer(values: Sequence[BetValue], bands: Table) -> list[str]:
    """The first bet's chance of being ahead, after its fewest hands and after its most."""
    if not values:
        return []
    name = name_of(values[0].bet)
    columns = (bands.column(heading).cells for heading in ("Bet", "Coups", "Ahead"))
    ahead = {
        int(str(hands)): Fraction(chance.number)
        for bet, hands, chance in zip(*columns, strict=True)
        if bet == name and isinstance(chance, Figure) and chance.number is not None
    }
    sentences = [
        f"In the long run {who_gains(values[0].house_edge)} of the money bet on "
        f"{name.for_readers}, but luck decides a short visit."
    ]
    for hands in sorted({min(ahead), max(ahead)} if ahead else ()):
        # A chance that the table rounds to 0% or 100% may not be quite that.
        chance = f"about {Rounding(0).percent(ahead[hands])}"
        chance = {"about 0%": "under 1%", "about 100%": "over 99%"}.get(chance, chance)
        sentences.append(
            f"After {counted(hands, 'hand')} of equal bets, the chance of being ahead is {chance}."
        )
    return sentences


def top_awards_table(values: Sequence[BetValue], rounding: Rounding) -> Table:
    """Each bet's largest win, and its chance."""
    awards = [max(value.distribution.items()) for value in values]
    columns = [
        names_column(values),
        Column("Top award", [rounding.decimal(net, 2) for net, _ in awards]),
        Column("Probability", [rounding.decimal(chance, 10) for _, chance in awards]),
        one_in_column([chance for _, chance in awards], rounding, "Odds"),
    ]
    note = "The top award is the largest net win for each 1 staked, counting any fee."
    return Table("Top awards", columns, [note])
