"""Scanned shoes and dealt hands, as long tables."""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd
from typing import Any

import polars as pl

from exact.basics.lazy_rows import LazyRows
from exact.basics.numbers import ratio_text
from exact.counting.scan import ScannedPart, ScannedShoe
from exact.reading.files.rows import distinct
from exact.reports.cells import Rounding
from exact.reports.formats.frames import format_frames
from exact.reports.report import Report, few
from exact.reports.view import Data, View, rows_report
from exact.rules.coups import OUTCOMES

_ROWS_PREVIEWED = 20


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


@dataclass(frozen=True)
class _LongView(View):
    """The view of a long result: one table of its rows, as its command prints it."""

    cells: Callable[[Any, Rounding], Data] = lambda item, _: item

    def text(self, result: Any, format: str, rounding: Rounding, **options: Any) -> str:
        items = result if isinstance(result, list) else result.upcoming()
        frame = pl.DataFrame([self.cells(it, rounding) for it in items], infer_schema_length=None)
        title = self.summary(result).capitalize()
        texts = [name for name, kind in frame.schema.items() if kind == pl.String]
        return "".join(format_frames([frame], format, title, [], texts, **options))


def _long_view(what: str, row_of: Callable[[Any], Data], **more: Any) -> View:
    """A view of rows that are made on demand, so that a notebook shows only the first few."""

    def preview(result: LazyRows[Any]) -> Report:
        first = result.upcoming(_ROWS_PREVIEWED + 1)
        has_more = len(first) > _ROWS_PREVIEWED
        title = f"The first {_ROWS_PREVIEWED} {what}" if has_more else what.title()
        return rows_report(title, map(row_of, first[:_ROWS_PREVIEWED]), Rounding())

    return _LongView(
        lambda result: f"{what} of {result.game.name}",
        lambda result: map(row_of, result.upcoming()),
        preview=preview,
        **more,
    )


VIEWS = {
    "Scan": _long_view("shoes", _shoe_row, cells=_scanned_cells),
    "ScannedShoe": View(_shoe_summary, lambda shoe: [_shoe_row(shoe)]),
    "DealtHands": _long_view("hands", dict),
    "Stacks": _LongView(lambda hands: f"{len(hands)} stacked hands", lambda it: map(dict, it)),
}
