"""How logs write money: 95, -100.00, (100), $1,250.50, 20 USD, 100- or 1.250,50."""

from fractions import Fraction

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.logs.cells.results import BLANKS

UNREADABLE = "?"
_EXPONENT = "(?:[eE][+-]?[0-9]{1,2})?"
_PLAIN = rf"^[+-]?(?:(?:[0-9]{{1,99}}(?:\.[0-9]{{0,99}})?|\.[0-9]{{1,99}}){_EXPONENT}|[0-9]{{1,99}}/[1-9][0-9]{{0,99}})$"  # noqa: E501
_CURRENCY = r"(?:HK|US|AU|R|S)?[$€£¥₩₹₱₽元]|[\s'’_]|^[A-Z]{3}\b|[A-Z]{3}$|(?i:units?|chips?|credits?|kr|zł|u)$"  # noqa: E501
# An amount as a template finds it in a line.
AMOUNT = r"[+−-]?[$€£¥]?[+−-]?[0-9](?:[0-9.,]*[0-9])?(?:e[+-]?[0-9]+)?"
_GROUPED = {
    mark: rf"^[+-]?[1-9][0-9]{{0,2}}(?:\{mark}[0-9]{{3}})+(?:[.,][0-9]*)?$" for mark in ".,"
}


def plain_amounts(cells: pl.Series, decimal_comma: bool = False) -> pl.Series:
    """Each as text that Fraction reads; null where blank, and UNREADABLE where it is no amount."""
    cells = cells.alias("amount")
    if not decimal_comma and cells.str.contains(_PLAIN).all():
        return cells
    group, point = ".," if decimal_comma else ",."
    text = pl.first().str.strip_chars()
    is_blank = text.is_null() | text.str.to_lowercase().is_in(list(BLANKS - {"-1"}))
    steps = [
        pl.when(~is_blank).then(text.str.replace_all(_CURRENCY, "").str.replace("[−–]", "-")),
        pl.first().str.replace(r"^\((.*)\)$|^(.+)-$", "-${1}${2}"),
        pl.when(pl.first().str.contains(_GROUPED[group]))
        .then(pl.first().str.replace_all(group, "", literal=True))
        .otherwise(pl.first().str.replace(group, UNREADABLE, literal=True))
        .str.replace(point, ".", literal=True),
        pl.when(~pl.first().str.contains(_PLAIN)).then(pl.lit(UNREADABLE)).otherwise(pl.first()),
    ]
    frame = cells.to_frame()
    for step in steps:
        frame = frame.select(step.alias("amount"))
    return frame.to_series()


def as_floats(amounts: pl.Series) -> Array:
    """What `plain_amounts` gives, as floats, with NaN where there is no amount."""
    numbers = amounts.cast(pl.Float64, strict=False)
    floats = numbers.fill_null(np.nan).to_numpy(writable=True)
    if numbers.null_count() > amounts.null_count():
        for row in amounts.str.contains("/", literal=True).arg_true():
            floats[row] = Fraction(amounts[row])
    return floats
