"""Each table of a plan becomes a page: a report that names its games, shoes and rounding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exact.basics.errors import located, quoted
from exact.pricing.prices import REBATE
from exact.publishing.data_files import json_file, tidy_files
from exact.publishing.kinds import KINDS_OF_STUDY, group_of
from exact.publishing.plan import TABLE_KINDS, Entry
from exact.publishing.sweeps import sweep
from exact.reports.cells import Cell, Phrase, Quantity, Text, worded
from exact.reports.formats.widths import for_paper
from exact.reports.parts.settings import (
    compared_fact,
    differences_table,
    setting_facts,
    skipped_notes,
)
from exact.reports.parts.wording import name_of, terms_notes
from exact.reports.publishing.answers import PageContent, decks_text, label
from exact.reports.publishing.terms import with_terms_explained
from exact.reports.report import Chart, Fact, Report, Table, readers_tables, report_for_readers
from exact.rules.game import Game
from exact.rules.shoe import Shoe, decks_in
from exact.version import MADE_WITH

_ROUNDING = "Rounding"
_EXACT = "exact fractions, not percentages; only roots and true odds are rounded"
_OVER_MANY_HANDS = ("risk", "systems", "streaks", "sheet")  # the kinds that may need floats
_FLOATS = (
    "Some figures over many hands are worked out in floating-point arithmetic, with a bound on "
    "their error. No digit is shown that the error could change, but a chance may be rounded to "
    "0% or 100%."
)
_FIGURES_IN_JSON = {
    **dict.fromkeys(_OVER_MANY_HANDS, f"{_EXACT}, and figures over many hands, which are decimals"),
    "counting": "sampled estimates, as decimals, not percentages",
}


@dataclass(frozen=True)
class Page:
    """One table of a plan, worked out once for all the formats.

    Attributes:
        report: Its tables, facts and notes, with bets and games named as options name them.
        tidy: The tables for CSV, with a row for each thing measured.
        in_short: The front page's reply to this page's question, if it has one.
    """

    entry: Entry
    report: Report
    tidy: Sequence[Table]
    in_short: str = ""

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
        return json_file(report, _FIGURES_IN_JSON.get(self.entry.kind, _EXACT))

    @cached_property
    def for_readers(self) -> Report:
        """The report in readers' words, with its terms explained and its small print last."""
        games = self.entry.games
        compared = [differences_table(games)] if len(games) > 1 else []
        facts = [fact for fact in self.report.facts if fact[0] != _ROUNDING]
        small_print = [f"{name}: {text}." for name, text in self.report.facts if name == _ROUNDING]
        tables, notes = [*self.report.tables, *compared], [*self.report.notes, *small_print]
        report = report_for_readers(replace(self.report, facts=facts, tables=tables, notes=notes))
        return with_terms_explained(report, games)

    @cached_property
    def for_paper(self) -> Report:
        """The report for readers, with no table too wide to print."""
        return for_paper(self.for_readers)


def _setting(entry: Entry, settings: Sequence[tuple[Game, Shoe]]) -> dict[str, Cell]:
    """The game and the decks, where these settings have just one of each."""
    games, shoes = {game for game, _ in settings}, {shoe for _, shoe in settings}
    setting: dict[str, Cell] = {"Game": name_of(games.pop())} if len(games) == 1 else {}
    if len(shoes) == 1 and entry.kind != "formulas":
        [shoe] = shoes
        setting["Decks"] = Quantity(decks_text(shoe), float(decks_in(shoe)))
    return setting


def _studied(entry: Entry) -> PageContent:
    """The tables for each game and shoe, and the answer for the first.

    If there are several, each title says which it is for, and so does the answer.
    """
    found = [KINDS_OF_STUDY[entry.kind].findings(entry, *setting) for setting in entry.settings]
    tables = []
    for (game, shoe), findings in zip(entry.settings, found, strict=True):
        name = name_of(game)
        decks_of = Phrase(str(shoe), decks_text(shoe))
        where = name if entry.kind == "formulas" else worded("{}, {}", name, decks_of)
        for table in findings.tables:
            placed = table.in_setting(_setting(entry, [(game, shoe)]))
            tables.append(placed.retitled("{} ({})", where) if len(found) > 1 else placed)
    answer = list(found[0].answer)
    if len(found) > 1 and answer:
        game, shoe = entry.settings[0]
        decks = "" if entry.kind == "formulas" else f" with {decks_text(shoe)}"
        others = "games" if len(entry.games) > 1 else "numbers of decks"
        answer.append(f"That is for {label(game)}{decks}; the tables cover other {others} too.")
    notes = dict.fromkeys(note for findings in found for note in findings.notes)
    # The front page names no game or shoe, so its reply must hold for all of them.
    in_short = found[0].in_short if all(findings.in_short for findings in found) else ""
    return PageContent(answer, tables, list(notes), in_short, found[0].terms)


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
    source = "" if entry.kind in _FIGURES_IN_JSON else "from exact fractions, "
    facts.append((_ROUNDING, f"{source}half to even, to {places}"))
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
    floats = [_FLOATS] if entry.kind in _OVER_MANY_HANDS else []
    return Report(entry.title, _facts(entry), placed, [*_notes(entry), *floats], charts)


def page_of(entry: Entry) -> Page:
    """Work out one table of a plan."""
    with located(f"table {quoted(entry.name)}"):
        if entry.kind == "sweep":
            found, tidy_table, charts = sweep(entry)
            tidy = [tidy_table]
        else:
            found, charts = _studied(entry), []
            tidy = [replace(table, setting={}) for table in readers_tables(found.tables)]
        report = report_of(entry, found.tables, charts)
    lead = [" ".join(found.answer)] if found.answer else []
    report = replace(report, lead=lead, notes=[*found.notes, *report.notes], terms=found.terms)
    return Page(entry, report, tidy, found.in_short)
