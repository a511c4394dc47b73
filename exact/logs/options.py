"""What the user has said about a log: a layout, with the options laid over it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from exact.basics.errors import InputError, located, quoted, unknown
from exact.basics.labels import parse_pairs
from exact.basics.messages import Option
from exact.logs.cells.bets import bet_named
from exact.logs.layout import Layout
from exact.logs.words import folded
from exact.reading.files.text import PathLike, decode, read_small
from exact.rules.bet import Bet
from exact.rules.game import Game

LayoutSource = Layout | PathLike | Mapping[str, Any]
_EXAMPLES = {"column": "winner=result", "code": "banker=0"}
_MOST_NAMES_KEPT = 10_000  # to offer in place of a misspelt one


def load_layout(source: LayoutSource | None) -> Layout:
    """From a file's path, a table of keys, or a Layout, which is checked as a file would be."""
    if source is None:
        return Layout()
    if isinstance(source, str | os.PathLike):
        with located(str(source)[:300]):
            return Layout.from_toml(decode(read_small(source)))
    with located(Option("layout")):
        return Layout.from_keys(source.to_keys() if isinstance(source, Layout) else source)


def _grouped(option: str, typed: Any) -> dict[str, list[str]]:
    """The values of a repeatable NAME=VALUE option, by name."""
    grouped: dict[str, list[str]] = {}
    for name, value in parse_pairs(typed, _EXAMPLES[option], of_text=True):
        values = grouped.setdefault(str(name).lower(), [])
        values += [] if str(value) in values else [str(value)]
        if option == "column" and len(values) > 1:
            raise InputError(f"{quoted(name)} is given twice; keep one")
    return grouped


def layout_of_options(**options: Any) -> Layout:
    """What the options state. None is an option that was not given."""
    layout = Layout()
    for option, value in options.items():
        if value is not None:
            with located(Option(option)):
                is_table = option in _EXAMPLES
                keys = {f"{option}s": _grouped(option, value)} if is_table else {option: value}
                layout = Layout.from_keys(keys).over(layout)
    return layout


def with_options(layout: Layout, options: Layout) -> Layout:
    """Options win over the layout, and over each of its parts."""
    parts = layout.parts and tuple(with_options(part, options) for part in layout.parts)
    return replace(options.over(layout), parts=parts)


class Ignoring:
    """The names that are to be left out. One that matches nothing is a mistake."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = {folded(name): name for name in names}
        self._asked: dict[str, None] = {}

    def __contains__(self, name: str) -> bool:
        key = folded(name)
        if self._names and (key in self._names or len(self._asked) < _MOST_NAMES_KEPT):
            self._asked[key] = None
        return key in self._names

    def covers(self, path: str) -> bool:
        """Whether a field or list is left out, by any run of the names in its dotted path."""
        names = path.split(".")[:8]
        ends = range(len(names) + 1)
        runs = [".".join(names[start:end]) for end in ends for start in range(end)]
        return sum(run in self for run in [path, *runs]) > 0

    def meet(self, paths: Iterable[str]) -> None:
        """Note names that the log has, so that `check_all_met` knows them."""
        for path in paths if self._names else ():
            self.covers(path)

    def check_all_met(self) -> None:
        for key, name in self._names.items():
            if key not in self._asked:
                remedy = "give the name of a column, table, bet or figure, as the report shows it"
                raise unknown(("name in ", Option("ignore")), name, self._asked, remedy)


def _ignored_in(layout: Layout) -> list[str]:
    return [
        *(layout.ignore or ()),
        *(it for part in layout.parts or () for it in _ignored_in(part)),
    ]


@dataclass
class ReadingOptions:
    """The game, and the layout as the user stated it."""

    game: Game
    layout: Layout = field(default_factory=Layout)

    def __post_init__(self) -> None:
        self.ignoring = Ignoring(_ignored_in(self.layout))
        self.bet, self.stake, self.hands = self.layout.bet, self.layout.stake, self.layout.hands
        self.no_ties = bool(self.layout.no_ties)
        self.codes = self.layout.outcome_of_code

    def bet_named(self, name: str) -> Bet | None:
        return bet_named(name, self.game, self.codes)
