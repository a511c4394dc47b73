"""Solved prices and pay tables, as tables."""

from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.engine.payouts import BetValue
from exact.pricing.pay_tables import MAX_TABLES_SEARCHED, PayTables
from exact.pricing.prices import METER, PAYS, REBATE
from exact.pricing.solve import Solution
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.measures import measure_column
from exact.reports.report import Column, Fact, Report, Table
from exact.reports.settings import felt_facts, setting_data, setting_facts
from exact.reports.view import Data, Dicts, View
from exact.reports.wording import terms_notes
from exact.rules.row import pays_text


def _posted(solution: Solution, price: Fraction) -> str:
    """A price as a table would post it: 5%, 8 to 1, or a meter's reading."""
    if solution.price == METER:
        return exact_text(price)
    return pays_text(price) if solution.price == PAYS else rate_text(price)


def _about(solution: Solution, rounding: Rounding) -> str:
    """The solved price, rounded."""
    if solution.price == METER:
        return f"about {rounding.decimal(solution.value, 2)} stakes"
    if solution.price == PAYS:
        return f"about {rounding.decimal(solution.value, 4)} to 1"
    return f"about {rounding.percent(solution.value)}"


def _sought(solution: Solution) -> str:
    """The price that was solved for, in words."""
    if solution.row is not None:
        row = solution.bet.rows[solution.row - 1]
        return f"the pay of row {solution.row} ({row.label or row.when})"
    if solution.price == REBATE and solution.bet.rebate:
        return f"the rebate on {solution.bet.rebate.on}"
    return f"the {solution.price}"


def _setting(result: Solution | PayTables) -> list[Fact]:
    return [*setting_facts(result.game, result.shoe), *felt_facts(result.game, result.position)]


def _solution_report(solution: Solution, rounding: Rounding) -> Report:
    name, edge = solution.bet.name, rate_text(solution.house_edge)
    facts = [
        *_setting(solution),
        ("Solved", f"{_sought(solution)} that gives {name} an edge of {edge}"),
        ("Price", _about(solution, rounding)),
        ("Exactly", str(solution.value)),
    ]
    offers = solution.nearest
    columns = [
        Column("Price", [_posted(solution, offer.price) for offer in offers]),
        Column("House edge", [rounding.percent(offer.house_edge) for offer in offers]),
        Column("Exactly", [figure(offer.house_edge) for offer in offers], is_spare=True),
    ]
    table = Table("Nearest prices that a table could offer", columns)
    notes = terms_notes([solution.bet], leaving_out=solution.price)
    return Report(f"A price for {name}", facts, [table], notes)


def _solution_data(solution: Solution, _: Rounding) -> Data:
    data = setting_data(solution.game, solution.shoe) | {
        "bet": solution.bet.name,
        "for": solution.price,
        "row": solution.row,
        "house_edge": solution.house_edge,
        "value": solution.value,
        "nearest": [vars(offer) for offer in solution.nearest],
    }
    if solution.bet.rebate:
        data["rebate_on"] = solution.bet.rebate.on
    return data


def _pays(result: PayTables, value: BetValue) -> dict[int, Fraction]:
    """One pay table's pays, by the number of each row that was searched."""
    return {row: value.bet.rows[row - 1].pays for row in result.ranges}


def _nearest_table(result: PayTables, rounding: Rounding) -> Table:
    values = result.tables
    pays = [_pays(result, value) for value in values]
    columns = [
        Column("Table", [str(place) for place in range(1, len(values) + 1)]),
        *(
            Column(f"Row {row}", [Figure(exact_text(each[row])) for each in pays])
            for row in result.ranges
        ),
        measure_column("house_edge", values, rounding),
        measure_column("hit_rate", values, rounding),
        measure_column("standard_deviation", values, rounding),
    ]
    return Table("The nearest pay tables", columns)


def _tried_table(result: PayTables) -> Table:
    rows = [result.bet.rows[number - 1] for number in result.ranges]
    columns = [
        Column("Row", [str(number) for number in result.ranges]),
        Column("Event", [row.label or row.when for row in rows]),
        Column("Now", [Figure(exact_text(row.pays)) for row in rows]),
        Column("From", [Figure(exact_text(low)) for low, _ in result.ranges.values()]),
        Column("To", [Figure(exact_text(high)) for _, high in result.ranges.values()]),
    ]
    note = "Rows keep their order of size, and rows that pay alike stay alike. Pays are to 1."
    return Table("The pays that were tried", columns, [note])


def _tables_report(result: PayTables, rounding: Rounding) -> Report:
    name, edge = result.bet.name, rate_text(result.house_edge)
    bound = f"{result.searched:,} pay tables; no search tries more than {MAX_TABLES_SEARCHED:,}"
    facts = [
        *_setting(result),
        ("Sought", f"pays that give {name} an edge near {edge}"),
        ("Tried", bound),
    ]
    tables = [_nearest_table(result, rounding), _tried_table(result)]
    return Report(f"Pay tables for {name}", facts, tables, terms_notes([result.bet]))


def _tables_data(result: PayTables, rounding: Rounding) -> Data:
    return setting_data(result.game, result.shoe) | {
        "bet": result.bet.name,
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
                "standard_deviation_rounded": rounding.root(value.variance, 7).text,
            }
            for value in result.tables
        ],
    }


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
    "Solution": View(
        _solution_summary, lambda it: map(vars, it.nearest), _solution_report, _solution_data
    ),
    "PayTables": View(_tables_summary, _table_rows, _tables_report, _tables_data),
}
