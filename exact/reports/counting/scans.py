"""Scanned shoes, as a long table."""

from math import gcd
from typing import Any

import polars as pl

from exact.basics.numbers import ratio_text
from exact.counting.scan import ScannedPart, ScannedShoe
from exact.reading.files.rows import distinct
from exact.reports.cells import Rounding
from exact.reports.long_view import long_view
from exact.reports.report import few
from exact.reports.view import Data, View
from exact.rules.coups import OUTCOMES


def _fraction_text(top: int, bottom: int) -> str | None:
    """What `str(Fraction(top, bottom))` gives, but faster. None if `bottom` is zero."""
    if not bottom:
        return None
    common = gcd(top, bottom)
    return f"{top // common}/{bottom // common}" if common != bottom else str(top // common)


def scan_frame(part: ScannedPart, digits: int) -> tuple[pl.DataFrame, list[str]]:
    """Part of a scan as a frame of text, with the file's columns and then ours.

    Also gives the names of the file's columns, which hold users' text.
    """
    ours: dict[str, list[Any]] = {"deals": list(map(str, part.deals))}
    ours |= {
        name: list(map(str, counts))
        for name, counts in zip(OUTCOMES, part.counts.T.tolist(), strict=True)
    }
    for bet, (tops, bottoms, whole) in part.evs.items():
        ours[f"{bet.name}_ev"] = list(map(_fraction_text, tops, bottoms))
        ours[f"{bet.name}_ev_rounded"] = [
            ratio_text(*it, digits) if it[1] else None for it in zip(tops, bottoms, strict=True)
        ]
        if bet.offered is not None:
            ours[f"{bet.name}_offer_rate"] = list(map(_fraction_text, bottoms, whole))
    theirs = part.rows.columns.clone()
    theirs.columns = distinct(theirs.columns, list(ours))
    return theirs.hstack(pl.DataFrame(ours, dict.fromkeys(ours, pl.String))), theirs.columns


def _shoe_row(shoe: ScannedShoe) -> Data:
    ours: Data = {"line": shoe.line, "deals": shoe.deals, **shoe.counts}
    ours |= {f"{name}_ev": ev for name, ev in shoe.ev.items()}
    ours |= {f"{name}_offer_rate": rate for name, rate in shoe.offer_rates.items()}
    theirs = distinct(list(shoe.columns), list(ours))
    return dict(zip(theirs, shoe.columns.values(), strict=True)) | ours


def _shoe_summary(shoe: ScannedShoe) -> str:
    evs = (f"{name} {Rounding().percent(ev)}" for name, ev in shoe.ev.items())
    return f"line {shoe.line}; expected values {few(evs, len(shoe.ev))}"


def _scanned_cells(shoe: ScannedShoe, rounding: Rounding) -> Data:
    """One shoe's row, with the cells that `scan_frame` would give it."""
    cells = {}
    evs = {f"{name}_ev" for name in shoe.ev}
    for name, cell in _shoe_row(shoe).items():
        if name != "line":
            cells[name] = None if cell is None else str(cell)
        if name in evs:
            cells[f"{name}_rounded"] = rounding.decimal(cell).text or None
    return cells


VIEWS = {
    "Scan": long_view("shoes", _shoe_row, cells=_scanned_cells),
    "ScannedShoe": View(_shoe_summary, lambda shoe: [_shoe_row(shoe)]),
}
