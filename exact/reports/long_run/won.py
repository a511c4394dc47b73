"""What `exact risk --won` says of a result."""

from collections.abc import Iterator
from fractions import Fraction

from exact.basics.approximate import Approximate, Number, ends_of, quotient
from exact.basics.numbers import exact_text
from exact.basics.words import counted
from exact.long_run.risk import Risk
from exact.long_run.tails import LEAST_CHANCE
from exact.long_run.won import Won
from exact.reports.cells import BLANK, SMALL_CHANCE, USUAL_PLACES, Figure, Rounding
from exact.reports.long_run.numbers import gain, json_decimal, money, one_in, significant
from exact.reports.report import Table
from exact.reports.view import Data

FIXED_BEFOREHAND = (
    "The stakes and the number of hands are taken as fixed beforehand. The chance is different for "
    "a bettor who chose them by how play was going, or who was picked out from many for winning."
)
_FIGURES = 5  # significant ones, in a table


def _normal(chance: float | None) -> Number | None:
    return None if chance is None else Approximate(chance, 1e-12 * chance + LEAST_CHANCE)


def _scientific(number: Number | None, figures: int) -> str | None:
    """Like "0.25" or "1.6353e-17". None if no figure of it is known."""
    rounded = None if number is None else significant(number, max(figures, 1))
    return None if rounded is None else f"{rounded:{'e' if 0 < rounded < 0.001 else 'g'}}"


def _ceiling(chance: Number) -> str:
    """For a chance too small to be found: a figure that it is surely below."""
    return f"less than {2 * float(ends_of(chance)[1]):.0e}"


def _how_often(chance: Number) -> str:
    if isinstance(chance, Fraction) and chance in (0, 1):
        return "is certain" if chance else "is impossible"
    if chance >= SMALL_CHANCE:
        return f"comes by luck about {round(100 * chance)} times in 100"
    if odds := one_in(chance):
        return f"comes by luck about 1 time in {odds}"
    return f"comes by luck with a chance of {_ceiling(chance)}"


def won_sentences(risk: Risk, won: Won, rounding: Rounding) -> Iterator[str]:
    """The chance of the tail that the result lies in, and then how far out it lies."""
    is_above, size = won.amount >= won.mean, exact_text(abs(won.amount))
    verb, further = "Winning" if won.amount > 0 else "Losing", "better" if is_above else "worse"
    if not won.amount:
        result = f"Breaking even or {further}"
    elif is_above == (won.amount > 0):
        result = f"{verb} {size} or more"
    else:
        result = f"{verb} {size}, or doing {further},"
    often = _how_often(won.chance if is_above else won.chance_or_worse)
    yield f"{result} in {counted(risk.hands or 1, 'hand')} {often}."
    mean = f"The mean result is {gain(risk, won.mean, rounding)}"
    if won.signed_z_square is None:
        yield f"{mean}, and these wagers give no other."
        return
    yield (
        f"{mean}, with a standard deviation of {rounding.root(won.variance, 2)}. This result is "
        f"{rounding.root(abs(won.signed_z_square), 2)} standard deviations "
        f"{'above' if is_above else 'below'} the mean."
    )


def _chance_cell(chance: Number | None, rounding: Rounding) -> Figure:
    if chance is None:
        return BLANK
    text = _scientific(chance, rounding.places(_FIGURES))
    return Figure(text, Fraction(text)) if text else Figure(_ceiling(chance))


def _one_in_cell(chance: Number | None) -> Figure:
    odds = one_in(chance) if chance is not None and chance < SMALL_CHANCE else None
    return Figure(f"1 in {odds}") if odds else BLANK


def won_table(risk: Risk, won: Won, rounding: Rounding) -> Table:
    rows = [
        ("Result", money(risk, won.amount, rounding), BLANK),
        ("Mean", money(risk, won.mean, rounding), BLANK),
        ("Standard deviation", rounding.root(won.variance, 2), BLANK),
        ("z", rounding.root(won.signed_z_square), BLANK),
    ]
    chances = {"Chance of that or better": won.chance}
    normal = won.normal_chance
    if won.amount < won.mean:
        chances["Chance of that or worse"], normal = won.chance_or_worse, won.normal_chance_or_worse
    for name, chance in (chances | {"The same, by the normal curve": _normal(normal)}).items():
        rows.append((name, _chance_cell(chance, rounding), _one_in_cell(chance)))
    note = "The normal curve is shown only for comparison. It can be far out."
    return Table.of_rows(
        "How unlikely the result is", ["Figure", "Value", "How often"], rows, [note]
    )


def won_data(won: Won, rounding: Rounding) -> Data:
    def text(number: Number | None) -> str | None:
        return _scientific(number, rounding.places(USUAL_PLACES))

    is_possible = ends_of(won.chance)[0] > 0
    return {
        "amount": won.amount,
        "mean": json_decimal(won.mean, rounding),
        "standard_deviation": rounding.root(won.variance, USUAL_PLACES).text,
        "z": rounding.root(won.signed_z_square, USUAL_PLACES).text or None,
        "chance": text(won.chance),
        "one_in": text(quotient(Fraction(1), won.chance)) if is_possible else None,
        "chance_or_worse": text(won.chance_or_worse),
        "normal_chance": text(_normal(won.normal_chance)),
    }
