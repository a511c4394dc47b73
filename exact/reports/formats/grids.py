"""Cells as aligned text, by tabulate."""

from collections.abc import Sequence

import tabulate


def aligned(
    rows: Sequence[Sequence[str]], heads: Sequence[str], sides: Sequence[str], style: str = "simple"
) -> str:
    # Left alone, tabulate measures text one way if wcwidth happens to be installed, and another way
    # if not, and published files would differ from machine to machine.
    theirs, tabulate.WIDE_CHARS_MODE = tabulate.WIDE_CHARS_MODE, False
    try:
        return tabulate.tabulate(
            rows, heads, style, disable_numparse=True, colalign=sides if rows else None
        )
    finally:
        tabulate.WIDE_CHARS_MODE = theirs
