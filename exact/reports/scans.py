"""Scanned shoes as a long table."""

from math import gcd

import polars as pl

from exact.analysis.scanning import ScannedPart
from exact.basics.numbers import ratio_text
from exact.reading.rows import distinct
from exact.rules.coups import OUTCOMES


def _fraction_text(top: int, bottom: int) -> str:
    common = gcd(top, bottom)
    return f"{top // common}/{bottom // common}" if common != bottom else str(top // common)


def scan_frame(part: ScannedPart, digits: int) -> tuple[pl.DataFrame, list[str]]:
    """The file's columns and then ours, all as text; and the names of the file's."""
    ours = {"deals": list(map(str, part.deals))}
    ours |= {
        name: list(map(str, counts))
        for name, counts in zip(OUTCOMES, part.counts.T.tolist(), strict=True)
    }
    for name, (tops, bottoms) in part.evs.items():
        ours[f"{name}_ev"] = list(map(_fraction_text, tops, bottoms))
        ours[f"{name}_ev_rounded"] = [
            ratio_text(*ratio, digits) for ratio in zip(tops, bottoms, strict=True)
        ]
    theirs = part.rows.columns.clone()
    theirs.columns = distinct(theirs.columns, list(ours))
    return theirs.hstack(pl.DataFrame(ours)), theirs.columns
