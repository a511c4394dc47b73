"""Each table of a plan becomes a page: a report that names its games, shoes and rounding."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from exact.basics.errors import InputError, located, quoted
from exact.publishing.plan import Entry, Plan
from exact.publishing.sweeps import sweep
from exact.reports import math_sheets, studies
from exact.reports.cells import Figure, Rounding
from exact.reports.report import Chart, Report, Table
from exact.reports.settings import setting_facts
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.shoe import Shoe

MAX_CELLS = 20_000

Study = Callable[[Game, Shoe, list[Bet], Rounding], Iterator[Table]]


@dataclass(frozen=True)
class Page:
    name: str
    report: Report
    chart: Chart | None


def _formulas(game: Game, _: Shoe, bets: list[Bet], rounding: Rounding) -> Iterator[Table]:
    from exact.pricing.closed_forms import formula
    from exact.reports.formulas import FORMULA_COLUMNS, formula_row, outcome_rows

    forms = [formula(bet, game) for bet in bets]
    if forms:
        yield Table("Outcomes", FORMULA_COLUMNS, outcome_rows(forms[0], rounding))
    rows = [formula_row(form.bet.name, form.house_edge, form.limit, rounding) for form in forms]
    yield Table("House edges", FORMULA_COLUMNS, rows)


# How each kind is made for one game and shoe, and about how many cells it takes: fixed, and a bet.
_STUDIES: dict[str, tuple[Study, int, int]] = {
    "returns": (math_sheets.described_returns, 0, 20),
    "totals": (studies.final_totals, 200, 0),
    "openings": (studies.opening_totals, 400, 0),
    "tableau": (studies.tableau_costs, 0, 100),
    "formulas": (_formulas, 10, 20),
    "removal": (studies.removal_effects, 0, 50),
    "sheet": (math_sheets.math_sheet, 100, 30),
}


def cell_count(entry: Entry) -> int:
    _, fixed, each_bet = _STUDIES.get(entry.kind, (None, 0, len(entry.columns)))
    with located(f"table {quoted(entry.name)}"):
        one_shoe = sum(fixed + each_bet * len(entry.bets_of(game)) for game in entry.games)
    return (
        one_shoe
        * max(len(entry.shoes), 1)
        * max(len(entry.commissions), 1)
        * max(len(entry.pays), 1)
    )


def checked_size(plan: Plan) -> int:
    cells = 0
    for entry in plan.entries:
        if (cells := cells + cell_count(entry)) > MAX_CELLS:
            raise InputError(
                f"with table {quoted(entry.name)} the plan has {cells:,} cells, past the limit of "
                f"{MAX_CELLS:,}; sweep over fewer values, or split the plan"
            )
    return cells


def _studied(entry: Entry) -> Iterator[Table]:
    settings = [(game, shoe) for game in entry.games for shoe in entry.shoes_of(game)]
    for game, shoe in settings:
        where = game.name if entry.kind == "formulas" else f"{game.name}, {shoe}"
        for table in _STUDIES[entry.kind][0](game, shoe, entry.bets_of(game), entry.rounding):
            yield replace(table, title=f"{table.title} ({where})") if len(settings) > 1 else table


def _facts(entry: Entry) -> list[tuple[str, str]]:
    shoes = "; ".join(
        dict.fromkeys(str(shoe) for game in entry.games for shoe in entry.shoes_of(game))
    )
    facts = [fact for game in entry.games for fact in setting_facts(game, "") if fact[0] != "Shoe"]
    facts.append(("Shoe", "d full decks" if entry.kind == "formulas" else shoes))
    if entry.commissions or entry.pays:
        facts.append(("Prices", "as the table gives them, in place of the game's own"))
    places = (
        "the places shown" if entry.rounding.digits is None else f"{entry.rounding.digits} places"
    )
    facts.append(("Rounding", f"from exact fractions, half to even, to {places}"))
    if entry.note:
        facts.append(("Note", entry.note))
    return facts


def _exact(cell: str) -> Any:
    return cell.exact if isinstance(cell, Figure) and cell.exact is not None else cell


def page_of(entry: Entry) -> Page:
    with located(f"table {quoted(entry.name)}"):
        table, chart = sweep(entry) if entry.kind == "sweep" else (None, None)
        tables = [table] if table else list(_studied(entry))
    facts = _facts(entry)
    data = {
        "title": entry.title,
        "about": [f"{name}: {text}" for name, text in facts],
        "figures": "exact fractions, not percentages; only roots and true odds are rounded",
        "tables": [
            {
                "title": it.title,
                "columns": it.columns,
                "rows": [[*map(_exact, row)] for row in it.rows],
            }
            for it in tables
        ],
    }
    return Page(entry.name, Report(entry.title, facts, tables, data), chart)
