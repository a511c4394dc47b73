"""A layout: all that reading a log needs to be told."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import takewhile
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import Any

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.logs.cells.results import code_key
from exact.logs.layout_file import checked_keys, keys_in, text_of
from exact.logs.layout_values import Columns, Form, Order, RowKind, Tallies, WagerColumns, Zero
from exact.logs.roles import WAGER_ROLES
from exact.rules.coups import OUTCOMES

_TABLES = ("columns", "codes", "summary")


def names_in_common(path: str, file: str) -> int:
    """How many names end both paths: 2 for a/log.csv and runs/a/log.csv."""
    pairs = zip(PurePath(path).parts[::-1], Path(file).absolute().parts[::-1], strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


@dataclass(frozen=True)
class Layout:
    """How to read a log. Each attribute is a key of a layout file, and None leaves it to a guess.

    docs/layouts.md explains the keys. `from_toml` checks them, and so does `verify`.

    >>> layout = exact.Layout.from_toml('lines = ["{winner} wins{}"]')
    >>> layout.lines
    ('{winner} wins{}',)
    >>> exact.Layout.from_toml(layout.to_toml()) == layout
    True
    """

    proposal: bool | None = None  # it is a draft, which the user has not yet checked
    complete: bool | None = None  # nothing is guessed: a key that is left out has its default
    # Which file or table this is for.
    file: str | None = None
    table: tuple[str, ...] | None = None
    ignore: tuple[str, ...] | None = None
    # How text becomes records.
    encoding: str | None = None
    form: Form | None = None
    separator: str | None = None
    headings: tuple[int, ...] | None = None
    row_names: bool | None = None
    pattern: str | None = None
    starts: str | None = None
    ends: tuple[str, ...] | None = None
    lines: tuple[str, ...] | None = None
    # Lines that are no part of a hand.
    stops: tuple[str, ...] | None = None
    shuffles: tuple[str, ...] | None = None
    reports: tuple[str, ...] | None = None
    skip: tuple[str, ...] | None = None
    # How records become hands.
    row: RowKind | None = None
    order: Order | None = None
    joins: str | None = None
    cards: str | None = None
    detail: str | None = None
    zero: Zero | None = None
    no_ties: bool | None = None
    # Money.
    decimal: str | None = None
    payout: str | None = None
    bet: str | None = None
    stake: str | None = None
    # Summaries.
    hands: int | None = None
    tallies: Tallies | None = None
    columns: Columns = field(default_factory=dict)
    codes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by outcome
    summary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # labels, by meaning
    wagers: tuple[WagerColumns, ...] | None = None
    parts: tuple["Layout", ...] | None = None

    def __post_init__(self) -> None:
        for key in _TABLES:
            object.__setattr__(self, key, MappingProxyType(dict(getattr(self, key))))

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout.from_keys, (self.to_keys(),)

    def __repr__(self) -> str:
        return f"Layout.from_keys({self.to_keys()!r})"

    def __hash__(self) -> int:
        return hash(tuple(self.stated()))

    @classmethod
    def from_toml(cls, text: str) -> "Layout":
        """The layout that the text of a layout file states."""
        return cls._of(keys_in(text))

    @classmethod
    def from_keys(cls, keys: object) -> "Layout":
        """The layout that a dict states, with the keys and values that its file would have."""
        return cls._of(checked_keys(keys))

    @classmethod
    def _of(cls, keys: dict[str, Any]) -> "Layout":
        parts = tuple(map(cls._of, keys.pop("parts", ())))
        return cls(**keys, parts=parts or None)

    def to_keys(self) -> dict[str, Any]:
        """What `from_keys` takes."""
        keys = {key: dict(it) if key in _TABLES else it for key, it in self.stated().items()}
        if self.parts:
            keys["parts"] = [part.to_keys() for part in self.parts]
        if self.wagers:
            keys["wagers"] = [
                ({"on": it.on} if it.on else {}) | {**it.columns} for it in self.wagers
            ]
        return keys

    def to_toml(self, comments: Iterable[str] = ()) -> str:
        """The text of this layout's file, below any comments."""
        return text_of(self.to_keys(), comments)

    def stated(self) -> dict[str, Any]:
        """The keys that are not left out."""
        every = {each.name: getattr(self, each.name) for each in fields(self)}
        return {key: value for key, value in every.items() if value is not None and value != {}}

    def over(self, under: "Layout") -> "Layout":
        """This layout, with what it leaves out taken from another."""
        keys = self.stated()
        for key in _TABLES:
            keys[key] = {**getattr(under, key), **getattr(self, key)}
        keys["ignore"] = tuple(dict.fromkeys((*(under.ignore or ()), *(self.ignore or ())))) or None
        return replace(under, **keys)

    def for_file(self, file: str) -> "Layout":
        """With any part that is for that file laid over it.

        A file is known by its name. Among parts for that name, the folders choose.
        """
        shared = replace(self, parts=tuple(it for it in self.parts or () if not it.file) or None)
        fits = [(names_in_common(it.file, file), it) for it in self.parts or () if it.file]
        most = max((names for names, _ in fits), default=0)
        if not most:
            return shared
        own, *others = [part for names, part in fits if names == most]
        if rivals := [it.file for it in others if it.file != own.file]:
            raise InputError(
                f"the parts for {quoted(own.file)} and {quoted(rivals[0])} both fit "
                f"{quoted(file, 300)}; give one of them that path as its `file` in the ",
                Option("layout"),
                " file",
            )
        return replace(own.over(shared), file=None)

    def with_columns(self, columns: Mapping[str, str]) -> "Layout":
        """With a column for each of those roles that has none."""
        return self.over(Layout(columns={role: (name,) for role, name in columns.items()}))

    def without(self, *roles: str) -> "Layout":
        """With no column for those roles."""
        columns = {role: names for role, names in self.columns.items() if role not in roles}
        return replace(self, columns=columns)

    def has(self, *roles: str) -> bool:
        return all(role in self.columns for role in roles)

    def has_any(self, *roles: str) -> bool:
        return any(role in self.columns for role in roles)

    @property
    def has_templates(self) -> bool:
        return any(each is not None for each in (self.lines, self.starts, self.ends))

    @property
    def outcome_of_code(self) -> dict[str, int]:
        """By each code's plain form, and by its own spelling, which templates must match."""
        return {
            spelling: OUTCOMES.index(outcome)
            for outcome, codes in self.codes.items()
            for code in codes
            for spelling in (code_key(code), code_key(code) if code.isascii() else code.lower())
        }

    @property
    def is_net_of_all(self) -> bool:
        """Whether the `payout` column is one sum for all of a row's `wagers`."""
        return bool(self.wagers) and self.has("payout") and not self.has_any("stake", "bet")

    @property
    def every_wager(self) -> list[WagerColumns]:
        """The wager that `columns` describes, if it describes one, and then `wagers`."""
        own = {role: self.columns[role] for role in (*WAGER_ROLES, "loss") if self.has(role)}
        has_bet, has_stake = self.has("bet") or self.bet, self.has("stake") or self.stake
        has_money = self.has_any(*WAGER_ROLES, "bankroll")
        is_whole = has_bet and (has_stake or self.has("result")) and has_money
        is_own = is_whole and not self.is_net_of_all and (own or not self.wagers)
        return [*([WagerColumns(own, self.bet)] if is_own else []), *(self.wagers or ())]
