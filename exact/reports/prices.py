"""Solved prices and pay tables, as tables."""

from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.engine.payouts import BetValue
from exact.pricing.pay_tables import MAX_TABLES_SEARCHED, PayTables
from exact.pricing.prices import METER, PAYS, REBATE
from exact.pricing.solve import Solution
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.report import Dicts, Report, Table
from exact.reports.settings import felt_facts, setting_data, setting_facts
from exact.reports.view import View
from exact.reports.wording import terms_notes
from exact.rules.row import pays_text


def _posted(solution: Solution, price: Fraction) -> str:
    if solution.price == METER:
        return exact_text(price)
    return pays_text(price) if solution.price == PAYS else rate_text(price)


def _about(solution: Solution, rounding: Rounding) -> str:
    if solution.price == METER:
        return f"about {rounding.decimal(solution.value, 2)} stakes"
    if solution.price == PAYS:
        return f"about {rounding.decimal(solution.value, 4)} to 1"
    return f"about {rounding.percent(solution.value)}"


def _sought(solution: Solution) -> str:
    if solution.row is not None:
        row = solution.bet.rows[solution.row - 1]
        return f"the pay of row {solution.row} ({row.label or row.when})"
    if solution.price == REBATE and solution.bet.rebate:
        return f"the rebate on {solution.bet.rebate.on}"
    return f"the {solution.price}"


def _setting(result: Solution | PayTables) -> list[tuple[str, str]]:
    return [*setting_facts(result.game, result.shoe), *felt_facts(result.game, result.position)]


def solution_report(solution: Solution, rounding: Rounding) -> Report:
    name, edge = solution.bet.name, rate_text(solution.house_edge)
    facts = [
        *_setting(solution),
        ("Solved", f"{_sought(solution)} that gives {name} an edge of {edge}"),
        ("Price", _about(solution, rounding)),
        ("Exactly", str(solution.value)),
    ]
    rows = [
        [_posted(solution, it.price), rounding.percent(it.house_edge), figure(it.house_edge)]
        for it in solution.nearest
    ]
    columns = ["Price", "House edge", "Exactly"]
    table = Table("Nearest prices that a table could offer", columns, rows, spare=["Exactly"])
    data = setting_data(solution.game, solution.shoe) | {
        "bet": name,
        "for": solution.price,
        "row": solution.row,
        "house_edge": solution.house_edge,
        "value": solution.value,
        "nearest": [vars(offer) for offer in solution.nearest],
    }
    if solution.bet.rebate:
        data["rebate_on"] = solution.bet.rebate.on
    notes = terms_notes([solution.bet], leaving_out=solution.price)
    return Report(f"A price for {name}", facts, [table], data, notes)


def _pays(result: PayTables, value: BetValue) -> dict[int, Fraction]:
    return {row: value.bet.rows[row - 1].pays for row in result.ranges}


def pay_tables_report(result: PayTables, rounding: Rounding) -> Report:
    name, edge = result.bet.name, rate_text(result.house_edge)
    bound = f"{result.searched:,} pay tables; no search tries more than {MAX_TABLES_SEARCHED:,}"
    facts = [
        *_setting(result),
        ("Sought", f"pays that give {name} an edge near {edge}"),
        ("Tried", bound),
    ]
    best = [
        [
            str(place),
            *(Figure(exact_text(pay)) for pay in _pays(result, value).values()),
            rounding.percent(value.house_edge),
            rounding.percent(value.hit_rate),
            rounding.root(value.variance),
        ]
        for place, value in enumerate(result.tables, 1)
    ]
    columns = [
        "Table",
        *(f"Row {row}" for row in result.ranges),
        "House edge",
        "Hit rate",
        "Std dev",
    ]
    tried = [
        [str(number), row.label or row.when, *(Figure(exact_text(it)) for it in (row.pays, *ends))]
        for number, ends in result.ranges.items()
        for row in [result.bet.rows[number - 1]]
    ]
    note = "Rows keep their order of size, and rows that pay alike stay alike. Pays are to 1."
    tables = [
        Table("The nearest pay tables", columns, best),
        Table("The pays that were tried", ["Row", "Event", "Now", "From", "To"], tried, [note]),
    ]
    data = setting_data(result.game, result.shoe) | {
        "bet": name,
        "for": PAYS,
        "house_edge": result.house_edge,
        "searched": result.searched,
        "search_limit": MAX_TABLES_SEARCHED,
        "rows": [
            {"row": row, "from": low, "to": high} for row, (low, high) in result.ranges.items()
        ],
        "tables": [
            {
                "pays": list(_pays(result, value).values()),
                "house_edge": value.house_edge,
                "hit_rate": value.hit_rate,
                "variance": value.variance,
                "standard_deviation_rounded": rounding.root(value.variance, 7),
            }
            for value in result.tables
        ],
    }
    return Report(f"Pay tables for {name}", facts, tables, data, terms_notes([result.bet]))


def _solution_summary(solution: Solution) -> str:
    edge, price = rate_text(solution.house_edge), _about(solution, Rounding())
    return f"{solution.bet.name} has an edge of {edge} with {_sought(solution)} at {price}"


def _tables_summary(result: PayTables) -> str:
    best = result.tables[0]
    pays = ", ".join(map(exact_text, _pays(result, best).values()))
    return f"{result.bet.name}; the nearest pays {pays}, for {Rounding().percent(best.house_edge)}"


def _table_rows(result: PayTables) -> Dicts:
    for value in result.tables:
        figures = {
            key: getattr(value, key) for key in ("house_edge", "hit_rate", "standard_deviation")
        }
        yield {f"row_{row}": pay for row, pay in _pays(result, value).items()} | figures


VIEWS = {
    "Solution": View(_solution_summary, lambda it: map(vars, it.nearest), solution_report),
    "PayTables": View(_tables_summary, _table_rows, pay_tables_report),
}
