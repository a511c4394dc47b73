"""How one table is read: which field holds what, and how it is spelled."""

from dataclasses import dataclass, field
from enum import Enum, auto

import polars as pl

from exact.basics.errors import quoted
from exact.logs.cards import USUAL, Numbering
from exact.logs.fields import Fields
from exact.logs.headings import COUNT_ROLES, RESULT_ROLES, TOTAL_ROLES, WAGER_ROLES, roles_of
from exact.rules.coups import OUTCOMES, SIDES


class Zero(Enum):
    """What 0 means as a third card."""

    TEN = auto()
    NO_CARD = auto()
    EITHER = auto()


@dataclass(frozen=True)
class WagerFields:
    """The fields of one wager a row. Where there is no field, `usual_...` stands for all rows."""

    bet: str | None
    stake: str | None
    payout: str | None
    usual_bet: str | None = None
    usual_stake: str | None = None
    decimal_comma: bool = False
    result: str | None = None

    @property
    def named(self) -> dict[str, str]:
        roles = {"bet": self.bet, "stake": self.stake, "payout": self.payout, "result": self.result}
        return {role: name for role, name in roles.items() if name}


@dataclass(frozen=True)
class Unused:
    """`holds` is set where a field plainly holds hands, cards or wagers."""

    holds: str = ""
    remedy: str = ""


@dataclass
class Reading:
    columns: dict[str, str] = field(default_factory=dict)  # a field, by its role
    stand_ins: dict[str, list[str]] = field(default_factory=dict)  # other names for one field
    winner_flags: dict[int, str] = field(default_factory=dict)  # a field, by its outcome
    winner_token: str | None = None  # what one winner looks like, in a cell of many
    winner_is_optional: bool = False
    winner_total_first: bool = False  # the totals are the winner's and the loser's
    lone_totals_are_usual: bool = False
    numbering: Numbering = USUAL
    zero: Zero = Zero.TEN
    drew_flags: dict[str, str] = field(default_factory=dict)  # a field, by its side
    wagers: list[WagerFields] = field(default_factory=list)
    bankroll_is_before: bool = False  # the wagers of its row, and not after them
    winner_by_wager: bool = False  # the bet and how it went are all that tell the winner
    lists_are_shoes: bool = False
    unused: dict[str, Unused] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def has(self, *roles: str) -> bool:
        return all(role in self.columns for role in roles)

    def has_cards_of(self, side: str) -> bool:
        return self.has(f"{side}_cards") or self.has(f"{side}_1", f"{side}_2")

    @property
    def has_cards(self) -> bool:
        return all(map(self.has_cards_of, SIDES))

    @property
    def has_winner(self) -> bool:
        return self.has("winner") or bool(self.winner_flags) or self.winner_by_wager

    @property
    def has_hands(self) -> bool:
        return self.has_winner or self.has(*TOTAL_ROLES) or self.has_cards

    @property
    def has_counts(self) -> bool:
        return not self.has_hands and self.has(*COUNT_ROLES[:2])

    @property
    def has_wager_fields(self) -> bool:
        """Read or not. Only then can two rows be one hand."""
        return bool(self.wagers) or any(roles_of(name).keys() & WAGER_ROLES for name in self.unused)

    @property
    def depth(self) -> int:
        """Greater for a reading that checks more."""
        return self.has_winner + 2 * self.has(*TOTAL_ROLES) + 4 * self.has_cards

    @property
    def result_fields(self) -> list[str]:
        names = [name for role, name in self.columns.items() if role in RESULT_ROLES]
        by_wager = [it.result or it.payout or "" for it in self.wagers if self.winner_by_wager]
        return [*names, *self.winner_flags.values(), *by_wager]

    @property
    def roles(self) -> list[tuple[str, str]]:
        """Every field that is read, after what it is read as."""
        return [
            *self.columns.items(),
            *((f"{OUTCOMES[outcome]} won", name) for outcome, name in self.winner_flags.items()),
            *((f"{side} drew", name) for side, name in self.drew_flags.items()),
            *(pair for wager in self.wagers for pair in wager.named.items()),
        ]

    def cells(self, fields: Fields, name: str) -> pl.Series:
        column = fields.column(name)
        for other in self.stand_ins.get(name, ()):
            is_filled = (column.str.strip_chars() != "").fill_null(False)
            column = column.zip_with(is_filled, fields.column(other))
        return column

    def described(self, order: list[str]) -> str:
        in_order = sorted(self.roles, key=lambda pair: order.index(pair[1]))
        return ", ".join(
            role if name == role else f"{role} = {quoted(name)}" for role, name in in_order
        )
