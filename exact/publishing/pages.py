"""Each table of a plan becomes a page: a report that names its games, shoes and rounding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exact.basics.errors import located, quoted
from exact.basics.words import counted
from exact.pricing.prices import REBATE
from exact.publishing.data_files import json_file, tidy_files
from exact.publishing.kinds import KINDS_OF_STUDY, LONG_RUNS, group_of
from exact.publishing.plan import TABLE_KINDS, Entry
from exact.publishing.sweeps import sweep
from exact.reports.cells import Cell, Quantity, Text, worded
from exact.reports.formats.widths import for_paper
from exact.reports.parts.settings import (
    compared_fact,
    differences_table,
    setting_facts,
    skipped_notes,
)
from exact.reports.parts.wording import name_of, terms_notes
from exact.reports.report import Chart, Fact, Report, Table, readers_tables, report_for_readers
from exact.rules.game import Game
from exact.rules.shoe import Shoe, decks_in
from exact.version import MADE_WITH


@dataclass(frozen=True)
class Page:
    """One table of a plan, worked out once for all the formats.

    Attributes:
        report: Its tables, facts and notes, with bets and games named as options name them.
        tidy: The tables for CSV, with a row for each thing measured.
    """

    entry: Entry
    report: Report
    tidy: Sequence[Table]

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def group(self) -> str:
        return group_of(self.entry)

    @cached_property
    def tidy_files(self) -> dict[str, list[Table]]:
        """The tables of each tidy CSV file, by its name."""
        return tidy_files(self.name, self.tidy)

    @cached_property
    def json(self) -> str:
        """The text of its JSON file, which gives the games compared among its facts."""
        games = self.entry.games
        compared = map(compared_fact, games) if len(games) > 1 else ()
        report = replace(self.report, facts=[*compared, *self.report.facts])
        return json_file(report, has_long_runs=self.entry.kind in (*LONG_RUNS, "sheet"))

    @cached_property
    def for_readers(self) -> Report:
        """The report in readers' words, which gives the games compared in a table."""
        games = self.entry.games
        compared = [differences_table(games)] if len(games) > 1 else []
        return report_for_readers(replace(self.report, tables=[*self.report.tables, *compared]))

    @cached_property
    def for_paper(self) -> Report:
        """The report for readers, with no table too wide to print."""
        return for_paper(self.for_readers)


def _setting(entry: Entry, settings: Sequence[tuple[Game, Shoe]]) -> dict[str, Cell]:
    """The game and the decks, where these settings have just one of each."""
    games, sizes = {game for game, _ in settings}, {decks_in(shoe) for _, shoe in settings}
    setting: dict[str, Cell] = {"Game": name_of(games.pop())} if len(games) == 1 else {}
    if len(sizes) == 1 and entry.kind != "formulas":
        [decks] = sizes
        text = counted(decks, "deck") if isinstance(decks, int) else "infinite decks"
        setting["Decks"] = Quantity(text, float(decks))
    return setting


def _studied(entry: Entry) -> Iterator[Table]:
    """The tables for each game and shoe. If there are several, each title says which."""
    for game, shoe in entry.settings:
        name = name_of(game)
        where = name if entry.kind == "formulas" else worded("{}, {}", name, str(shoe))
        for table in KINDS_OF_STUDY[entry.kind].tables(entry, game, shoe):
            placed = table.in_setting(_setting(entry, [(game, shoe)]))
            yield placed.retitled("{} ({})", where) if len(entry.settings) > 1 else placed


def _facts(entry: Entry) -> list[Fact]:
    shoes = dict.fromkeys(str(shoe) for _, shoe in entry.settings)
    shoe = "d full decks" if entry.kind == "formulas" else "; ".join(shoes)
    facts: list[Fact] = [("Shoe", shoe)]
    if len(entry.games) == 1:
        facts = setting_facts(entry.games[0], shoe)
    if entry.kind == "sweep" and (entry.commissions or entry.pays):
        facts.append(("Prices", "as the table gives them, in place of the game's own"))
    places = (
        "the places shown" if entry.rounding.digits is None else f"{entry.rounding.digits} places"
    )
    source = "" if entry.kind in LONG_RUNS else "from exact fractions, "
    facts.append(("Rounding", f"{source}half to even, to {places}"))
    if entry.note:
        facts.append(("Note", entry.note))
    return [*facts, ("Made with", MADE_WITH)]


def _notes(entry: Entry) -> list[Text]:
    """The bets' terms, and the bets left out, unless this kind of table takes no bets."""
    if "bets" not in TABLE_KINDS[entry.kind]:
        return []
    notes: dict[Text, None] = {}
    for game in entry.games:
        bets = entry.bets_of(game)
        own = terms_notes(bets, leaving_out=REBATE if entry.kind == "rebates" else "")
        own += skipped_notes(entry.skipped(game).items())
        if not bets:
            own.append("The game has no bets.")
        if len(entry.games) > 1:
            own = [worded("{}. {}", name_of(game), note) for note in own]
        notes |= dict.fromkeys(own)
    return list(notes)


def report_of(entry: Entry, tables: Sequence[Table], charts: Sequence[Chart] = ()) -> Report:
    """These tables, with the entry's title, facts and notes."""
    setting = _setting(entry, entry.settings)
    placed = [table.in_setting(setting) for table in tables]
    return Report(entry.title, _facts(entry), placed, _notes(entry), charts)


def page_of(entry: Entry) -> Page:
    """Work out one table of a plan."""
    with located(f"table {quoted(entry.name)}"):
        if entry.kind == "sweep":
            table, tidy, chart = sweep(entry)
            return Page(entry, report_of(entry, [table], [chart] if chart else []), [tidy])
        tables = list(_studied(entry))
        bare = [replace(table, setting={}) for table in readers_tables(tables)]
        return Page(entry, report_of(entry, tables), bare)
