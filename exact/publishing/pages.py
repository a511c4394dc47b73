"""Each table of a plan becomes a page: a report that names its games, shoes and rounding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import MAX_PREC, Context, Decimal
from functools import cached_property
from typing import Any

from exact.basics.errors import located, quoted
from exact.pricing.prices import REBATE
from exact.publishing.kinds import KINDS_OF_STUDY, group_of
from exact.publishing.plan import Entry
from exact.publishing.sweeps import sweep
from exact.reports.cells import Figure, worded
from exact.reports.formats.widths import printable_parts
from exact.reports.report import Report, Table, as_read
from exact.reports.settings import compared_fact, differences_table, setting_facts, skipped_notes
from exact.reports.wording import name_of, terms_notes


@dataclass(frozen=True)
class Page:
    """`report` names bets and games as options do, for programs."""

    entry: Entry
    report: Report
    tidy: Sequence[Table]  # with a row for each thing measured

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def group(self) -> str:
        return group_of(self.entry)

    @cached_property
    def for_readers(self) -> Report:
        if len(self.entry.games) == 1:
            return as_read(self.report)
        facts = [fact for fact in self.report.facts if fact[0] != "Game"]
        tables = [*self.report.tables, differences_table(self.entry.games)]
        return as_read(replace(self.report, facts=facts, tables=tables))

    @cached_property
    def for_paper(self) -> Report:
        """For readers, with no table too wide to print."""
        tables = [part for table in self.for_readers.tables for part in printable_parts(table)]
        return replace(self.for_readers, tables=tables)


def _titled(table: Table, where: str) -> Table:
    others = [_titled(each, where) for each in table.for_readers]
    return replace(table, title=worded("{} ({})", table.title, where), for_readers=others)


def _studied(entry: Entry) -> Iterator[Table]:
    settings = [(game, shoe) for game in entry.games for shoe in entry.shoes_of(game)]
    for game, shoe in settings:
        where = name_of(game)
        if entry.kind != "formulas":
            where = worded("{}, {}", where, str(shoe))
        for table in KINDS_OF_STUDY[entry.kind].study(entry, game, shoe):
            yield _titled(table, where) if len(settings) > 1 else table


def _facts(entry: Entry) -> list[tuple[str, str]]:
    shoes = dict.fromkeys(str(shoe) for game in entry.games for shoe in entry.shoes_of(game))
    shoe = "d full decks" if entry.kind == "formulas" else "; ".join(shoes)
    if len(entry.games) == 1:
        facts = setting_facts(entry.games[0], shoe)
    else:
        facts = [*map(compared_fact, entry.games), ("Shoe", shoe)]
    if entry.kind == "sweep" and (entry.commissions or entry.pays):
        facts.append(("Prices", "as the table gives them, in place of the game's own"))
    places = (
        "the places shown" if entry.rounding.digits is None else f"{entry.rounding.digits} places"
    )
    source = "" if entry.kind == "risk" else "from exact fractions, "
    facts.append(("Rounding", f"{source}half to even, to {places}"))
    if entry.note:
        facts.append(("Note", entry.note))
    return facts


def _notes(entry: Entry) -> list[str]:
    if entry.kind in ("totals", "openings", "insurance"):
        return []
    notes: dict[str, None] = {}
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


def _exact(cell: str) -> Any:
    if not isinstance(cell, Figure):
        return cell
    if cell.exact is None and cell.number is not None and cell.endswith("%"):
        return f"{Decimal(cell[:-1]).scaleb(-2, Context(MAX_PREC)):f}"
    return cell if cell.exact is None else cell.exact


def page_with(entry: Entry, tables: list[Table]) -> Page:
    facts, notes = _facts(entry), _notes(entry)
    figures = "exact fractions, not percentages; only roots and true odds are rounded"
    if entry.kind in ("risk", "sheet"):
        figures += ", and figures over many coups, which are decimals"
    data = {
        "title": entry.title,
        "about": [*(f"{name}: {text}" for name, text in facts), *notes],
        "figures": figures,
        "tables": [
            {
                "title": it.title,
                "columns": it.columns,
                "rows": [[*map(_exact, row)] for row in it.rows],
            }
            for it in tables
        ],
    }
    tidy = [each for table in tables for each in table.for_readers or [table]]
    return Page(entry, Report(entry.title, facts, tables, data, notes), tidy)


def page_of(entry: Entry) -> Page:
    with located(f"table {quoted(entry.name)}"):
        if entry.kind != "sweep":
            return page_with(entry, list(_studied(entry)))
        table, tidy, chart = sweep(entry)
        page = page_with(entry, [table])
    return Page(entry, replace(page.report, charts=[chart] if chart else []), [tidy])
