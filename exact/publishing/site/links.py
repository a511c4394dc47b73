"""Where each name on the site leads: a game to its page, and a bet to its return table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from exact.publishing.pages import Page
from exact.reports.cells import Cell, Name
from exact.reports.formats.web_page import anchors
from exact.reports.report import Section, Table


def sections(page: Page, section: Section) -> Iterator[tuple[Table, str]]:
    """Each of the page's tables of that section, with its address."""
    tables = page.for_paper.tables
    for table, anchor in zip(tables, anchors(tables), strict=True):
        if table.section is section:
            yield table, f"{page.name}.html#{anchor}"


def _return_tables(page: Page, others: Sequence[Page]) -> list[tuple[Table, str]]:
    """Those of the page's one game. Any for its decks come first, and of those its own."""
    [game], setting = page.entry.games, page.for_paper.tables[0].setting
    found = [
        (table, address)
        for other in (page, *others)
        if game in other.entry.games
        for table, address in sections(other, Section.RETURN_TABLE)
        if table.setting["Game"] == setting["Game"]
    ]
    return sorted(found, key=lambda it: it[0].setting != setting)


def addresses_for(page: Page, pages: Sequence[Page], games: Sequence[Page]) -> dict[str, str]:
    """By the key of each game and bet that the page may name, where to read more of it.

    A bet is linked only where it is sure which game's it is, and that its prices are the game's.
    """
    entry = page.entry
    own_games = (it for it in games if it.entry.games[0] in entry.games)
    found = {it.entry.games[0].name: f"{it.name}.html" for it in own_games}
    if page.report.tables and len(entry.games) == 1 and not (entry.commissions or entry.pays):
        for table, address in _return_tables(page, [*pages, *games]):
            assert table.subject
            found.setdefault(table.subject.key, address)
    return found


def with_links(table: Table, addresses: dict[str, str]) -> Table:
    def linked(cell: Cell) -> Cell:
        return (
            replace(cell, address=addresses.get(cell.key, "")) if isinstance(cell, Name) else cell
        )

    columns = [replace(it, cells=list(map(linked, it.cells))) for it in table.columns]
    return replace(table, columns=columns)
