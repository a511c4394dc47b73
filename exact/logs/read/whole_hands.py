"""Printed hands of several lines, which must be whole before they can be judged."""

import numpy as np

from exact.basics.arrays import Array
from exact.logs.layout import Layout
from exact.logs.roles import RESULT_ROLES
from exact.logs.sources.records import Records

_DEEPEST_FIRST = ("player_cards", "player_1", "player_total", "winner_total", "coup")


def _gives(hands: Records, role: str) -> Array:
    return hands.column(role).is_not_null().to_numpy()


def _deepest(layout: Layout) -> list[str]:
    """The role that tells most of a hand, if the layout has any but the winner."""
    return [role for role in _DEEPEST_FIRST if layout.has(role)][:1]


def hold_unread_lines(hands: Records, unread: Array, layout: Layout) -> Array:
    """The hands with an unreadable line among their own, which may have dealt a third card.

    `unread` holds line numbers. A hand that lacks its winner or its cards may also own the
    lines just after it or before it.
    """
    if not len(hands) or hands.dealt_at is None or hands.spans is None:
        return np.zeros(len(hands), bool)
    may_go_on = ~_gives(hands, "winner") & ((hands.spans > 1) | layout.has("winner"))
    ends = np.where(may_go_on, np.append(hands.lines[1:], hands.dealt_at[-1] + 2), hands.dealt_at)
    starts = hands.lines
    for role in _deepest(layout):
        starts = np.where(_gives(hands, role), starts, np.append(0, hands.dealt_at[:-1]))
    holds: Array = np.searchsorted(unread, ends) > np.searchsorted(unread, starts)
    return holds


def check_no_closing_winner(lines: Records) -> None:
    """A closing "Banker wins!", for the whole match, is no hand's winner."""
    has_winner = _gives(lines, "winner")
    others = [role for role in ("coup", *RESULT_ROLES) if role != "winner"]
    tells_more = lines.cells(others).is_not_null().to_numpy()
    if lines.is_last and tells_more.any():
        *earlier, last = np.bincount(np.cumsum(tells_more), has_winner)
        if last > max(earlier) > 0:
            lines.ask_about(
                has_winner & (np.cumsum(has_winner) == has_winner.sum()),
                "names a winner after the last hand has its own; list the line that follows the "
                "last hand under `stops`",
            )


def check_cut_alike(hands: Records, layout: Layout) -> None:
    """With no `starts`, a result that is printed twice would cut one hand into two unlike ones."""
    if layout.starts is not None or layout.ends or _gives(hands, "coup").all():
        return
    for role in filter(layout.has, ("winner", *_deepest(layout))):
        lacks = ~_gives(hands, role)
        lacks[-1] &= not (role == "winner" and hands.is_last)  # the file may stop in a hand
        hands.ask_about(
            lacks,
            f"was read as a hand with no {role}, so a hand may have been cut in two; say which "
            "line begins each hand with `starts`, or finishes it with `ends`",
        )
