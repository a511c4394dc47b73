"""The values that the keys of a layout can take."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

Column = str | int  # a heading or a dotted path, or a number from 1
Columns = Mapping[str, tuple[Column, ...]]  # by role; a row's first filled cell among them is read


class Form(StrEnum):
    """What kind of text a file is."""

    TABLE = "table"
    JSON = "json"
    JSON_LINES = "json lines"
    PRINTED = "printed"


class RowKind(StrEnum):
    """What one row of a table is."""

    HAND = "hand"
    WAGER = "wager"  # neighbouring rows that tell of the same hand are wagers on it
    PART = "part"  # rows with one `coup` each give a card, a side or an event of that hand
    SHOE = "shoe"  # its `winner` holds many
    SQUARE = "square"  # one side's total, then a count under each total of the other side
    FIGURES = "figures"  # labelled figures of a summary


class Order(StrEnum):
    OLDEST_FIRST = "oldest first"
    NEWEST_FIRST = "newest first"


class Zero(StrEnum):
    """What 0 means as a third card."""

    TEN = "ten"
    NO_CARD = "no card"
    EITHER = "either"  # whichever breaks no rule


class Tallies(StrEnum):
    """What several sets of counts come to."""

    ADDED = "added"
    RUNNING = "running"  # each includes those before it, unless it is smaller
    LAST = "last"


@dataclass(frozen=True)
class WagerColumns:
    """The columns of one of a row's wagers. `on` names its bet, where no column does."""

    columns: Columns
    on: str | None = None


DETAILS = ("value", "rank", "suit")  # how much is known of each card, in the order of `Detail`
