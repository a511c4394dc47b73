"""What every result can do."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, ClassVar


def _as_float(cell: object) -> object:
    return float(cell) if isinstance(cell, Fraction) else cell


class Result:
    """The base of every result: it has a short `repr`, a notebook's table, and `to_dicts`."""

    # A result holds no layout. `exact/__init__.py` supplies the function that finds its view.
    view_of: ClassVar[Callable[["Result"], Any]]

    def to_dicts(self, exact: bool = False) -> list[dict[str, Any]]:
        """The result as rows, each a dict with the same keys.

        Args:
            exact: Keep fractions as they are. By default they become floats, ready to plot.

        >>> exact.odds(bet="player-pair").to_dicts(exact=True)[0]["house_edge"]
        Fraction(43, 415)
        """
        rows = list(Result.view_of(self).rows(self))
        if exact:
            return rows
        return [{key: _as_float(cell) for key, cell in row.items()} for row in rows]

    def _repr_html_(self) -> str:
        return str(Result.view_of(self).html(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {Result.view_of(self).summary(self)}>"
