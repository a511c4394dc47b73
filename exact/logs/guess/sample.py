"""A table's first records, and what kind of thing each of its fields holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import polars as pl

from exact.basics.arrays import Array
from exact.basics.errors import quoted
from exact.basics.messages import Message
from exact.logs import roles
from exact.logs.cells import results
from exact.logs.cells.amounts import as_floats, plain_amounts
from exact.logs.cells.bets import is_no_wager
from exact.logs.cells.cards import read_cards
from exact.logs.cells.lookup import lookup_of
from exact.logs.guess.headings import Surety, roles_of
from exact.logs.layout import Layout
from exact.logs.ledger import Doubt, Example, Question
from exact.logs.options import ReadingOptions
from exact.logs.read.naming import fields_read
from exact.logs.read.order import Runs
from exact.logs.sources.records import Records
from exact.rules.coups import OPENING_SLOTS, SLOTS

SAMPLE_ROWS = 1000  # enough for every outcome and kind of hand to turn up many times
MOST = 0.5  # a field holds a kind of thing if more than this share of its cells do
# Unrelated results agree at most 0.45 of the time, and most real faults spoil under 0.3 of hands.
GOOD_FIT = 0.7
FEWEST_ROWS = 12  # on fewer, a field may follow the results by chance
BEYOND_CHANCE = 20  # winners in a row; two runs share so many once in 30 million
MANY_WINNERS = 4  # in one cell: more than the letters of a short word
_CELLS_TRIED = 200
_BARE_AMOUNT = re.compile(r"[\W\d]*\d\W*\w{0,3}")  # unlike "Dragon 7"
_AMOUNT_WITH_UNIT = re.compile(r"\D{0,4}\d[\d\s.,'_/eE+-]*\D{0,8}")


def _is_hand(cell: str) -> bool:
    """Two cards or more, in the usual way, as bare numbers, or with nothing between them."""
    is_numbered = re.fullmatch(r"\W*\d{1,3}([\s,;|]+\d{1,3}){1,5}\W*|(?i:[\dajqkt]{2,6})", cell)
    return bool(is_numbered) or len(read_cards(cell) or ()) > 1


def _is_card(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{1,3}(\.0)?", cell.strip())) or len(read_cards(cell) or ()) == 1


def _is_amount(cell: str) -> bool:
    return bool(_AMOUNT_WITH_UNIT.fullmatch(cell))


def is_total(cell: str) -> bool:
    """Three cards come to 30 at most, even where the tens are not dropped."""
    return results.read_total(cell) in range(31)


def holds_many_winners(cells: Iterable[str], codes: results.Codes) -> list[bool]:
    lists = results.split_winners(pl.Series(list(cells), dtype=pl.String).str.head(500), codes)
    read = ([results.read_winner(it, codes) for it in each[:-1]] for each in lists.to_list())
    return [len(each) >= MANY_WINNERS and None not in each for each in read]


def cell_test(role: str, options: ReadingOptions) -> Callable[[str], bool]:
    """Whether a cell could be read as that role."""
    tests: dict[tuple[str, ...], Callable[[str], bool]] = {
        ("winner", "side"): lambda cell: results.read_winner(cell, options.codes) is not None,
        (*roles.HAND_ROLES, "cards"): _is_hand,
        (*SLOTS, "player_0", "banker_0", "card"): _is_card,
        (*roles.TOTAL_ROLES, "total"): is_total,
        ("stack",): lambda cell: len(read_cards(cell) or ()) >= len(OPENING_SLOTS),
        roles.FLAG_ROLES: lambda cell: results.read_flag(cell) is not None,
        (*roles.COUNT_ROLES, "count"): lambda cell: results.read_count(cell) is not None,
        ("result",): lambda cell: results.read_result(cell) is not None,
        ("bet",): lambda cell: not _BARE_AMOUNT.fullmatch(cell) or bool(options.bet_named(cell)),
        ("stake", "payout", "bankroll", "transfer"): _is_amount,
    }
    return next((test for names, test in tests.items() if role in names), lambda cell: True)


def _sampled_rows(records: Records) -> Array:
    """The first rows of each field, from where it is first filled."""
    is_taken = np.zeros(len(records), bool)
    for start in {0, *(cells.is_not_null().arg_max() or 0 for cells in records.fields)}:
        is_taken[start : start + SAMPLE_ROWS] = True
    return np.flatnonzero(is_taken)


class Sample:
    """`names` are the fields that are filled in it, and that the user has not left out."""

    def __init__(
        self, records: Records, options: ReadingOptions, file: str, is_whole: bool = False
    ) -> None:
        self.records = records if is_whole else records.take(_sampled_rows(records))
        self.options, self._file = options, file
        filled = (cells.name for cells in self.records.fields if cells.count())
        self.names = [name for name in filled if not options.ignoring.covers(name)]
        self._shares: dict[tuple[str, str], float] = {}

    def __len__(self) -> int:
        return len(self.records)

    def of(self, records: Records, is_whole: bool = False) -> "Sample":
        """Of other records in the same file."""
        return Sample(records, self.options, self._file, is_whole)

    def cells(self, name: str) -> Counter[str]:
        """How often each of the field's first filled cells turns up."""
        cells = self.records.column(name).drop_nulls().head(_CELLS_TRIED)
        return Counter(cell.strip() for cell in cells if not results.is_blank(cell) or cell == "-1")

    def share(self, name: str, role: str) -> float:
        """Of the field's filled cells, those that could be read as the role."""
        if (name, role) not in self._shares:
            cells, test = self.cells(name), cell_test(role, self.options)
            if role not in ("payout", "bankroll", "transfer"):
                del cells["-1"]
            if role == "bet":
                cells = Counter({cell: it for cell, it in cells.items() if not is_no_wager(cell)})
            fitting = sum(times for cell, times in cells.items() if test(cell))
            self._shares[name, role] = fitting / max(cells.total(), 1)
        return self._shares[name, role]

    def holds(self, name: str, role: str) -> bool:
        return self.share(name, role) > (GOOD_FIT if role in roles.FLAG_ROLES else MOST)

    def holds_shoes(self, name: str) -> bool:
        are_many = holds_many_winners(list(self.cells(name))[:20], self.options.codes)
        return sum(are_many) > MOST * len(are_many)

    def winners(self, name: str) -> Array:
        """The field read as winners, with a number below 0 for any other cell."""
        winner = lookup_of(lambda cell: results.read_winner(cell, self.options.codes))
        winners: Array = winner(self.records.column(name))[0]
        return winners

    def runs(self, names: Iterable[object]) -> Array:
        """Numbers from 0, which neighbouring rows share where the field does not change."""
        return np.unique(Runs()(self.records.cells(names)), return_inverse=True)[1]

    def is_filled(self, name: str) -> Array:
        return self.records.column(name).is_not_null().to_numpy()

    def varies(self, name: str) -> bool:
        return self.records.column(name).drop_nulls().n_unique() > 1

    def free(self, layout: Layout) -> list[str]:
        """The fields that the layout does not read."""
        taken = fields_read(layout)
        return [name for name in self.names if name not in taken]

    def named(self, role: str, layout: Layout) -> list[str]:
        """The free fields whose headings and cells suit the role, the surest first."""
        names = [name for name in self.free(layout) if role in roles_of(name)]
        is_believed = {
            name: roles_of(name)[role] is Surety.EXACT and bool(self.cells(name)) for name in names
        }
        suited = [name for name in names if is_believed[name] or self.holds(name, role)]
        return sorted(suited, key=lambda name: roles_of(name)[role])

    def with_named(self, layout: Layout, *wanted: str) -> Layout:
        """With the surest free field, if there is one, for each of those roles."""
        found = {role: names[0] for role in wanted if (names := self.named(role, layout))}
        return layout.with_columns(found)

    def amounts(self, name: str, layout: Layout) -> Array:
        return as_floats(plain_amounts(self.records.column(name), layout.decimal == ","))

    def question(self, problem: Message, rows: Array) -> Question:
        """With the first of those rows."""
        lines = self.records.first_line(rows)
        return Question(*(f"line {line}, {quoted(text, 100)}: " for line, text in lines), problem)

    def doubt(self, text: str, rows: Array | None = None) -> Doubt:
        """With the first of those rows as its example, or else the sample's first."""
        lines = self.records.first_line(np.ones(len(self), bool) if rows is None else rows)
        return Doubt(text, tuple(Example(self._file, line, shown[:200]) for line, shown in lines))
