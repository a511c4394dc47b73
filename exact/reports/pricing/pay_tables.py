"""What `exact solve` shows of whole pay tables."""

from collections.abc import Iterator
from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.basics.words import counted
from exact.engine.payouts import BetValue
from exact.pricing.pay_tables import PayTables
from exact.pricing.prices import PAYS
from exact.pricing.table_search import MAX_STEPS
from exact.reports.cells import Figure, Rounding
from exact.reports.formats.game_toml import bet_toml
from exact.reports.parts.measures import measure_column
from exact.reports.parts.settings import felt_facts, setting_data, setting_facts
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Column, Listing, Report, Table, unless_blank
from exact.reports.view import Data, Dicts, View

_FIGURES = ("house_edge", "hit_rate", "standard_deviation")
_ORDER = "Rows keep their order of size, and rows that pay alike stay alike. Pays are to 1."


def _listed(result: PayTables) -> tuple[BetValue, ...]:
    return result.tables or result.nearest


def _pays(result: PayTables, value: BetValue) -> dict[int, Fraction]:
    """One pay table's pays, by the number of each paying row."""
    return {row: value.bet.rows[row - 1].pays for row in result.ranges}


def _side(result: PayTables, value: BetValue) -> str:
    """Where a table that is outside the range lies."""
    return "below" if value.house_edge < result.house_edge else "above"


def _sought(result: PayTables) -> str:
    if result.edge_range:
        return "an edge from {} to {}".format(*map(rate_text, result.edge_range))
    return f"an edge near {rate_text(result.house_edge)}"


def _outcome(result: PayTables) -> Iterator[str]:
    """Sentences on what was found, and on whether that is all there is."""
    if result.has_more:
        yield (
            f"More than {counted(len(result.tables), 'pay table')} have {_sought(result)}. Round "
            "pays come first, and then the least changed. --tables lists more."
        )
    elif result.edge_range and result.was_cut_short:
        yield f"The search found {counted(len(result.tables), 'pay table')} with {_sought(result)}."
    elif result.edge_range and result.tables:
        yield f"These are all the pay tables with {_sought(result)}."
    elif result.edge_range:
        yield f"No pay table has {_sought(result)}."
        for side in sorted({"below", "above"} - {_side(result, it) for it in result.nearest}):
            yield f"None has an edge {side} that, either."
    if result.was_cut_short:
        yield (
            f"It stopped at its limit of {MAX_STEPS:,} pays, so it tried only the least changed "
            "tables. With more rows held by --fix it can try them all."
        )


def _found_table(result: PayTables, rounding: Rounding) -> Table:
    values = _listed(result)
    pays = [_pays(result, value) for value in values]
    columns = [
        Column("Table", [str(place) for place in range(1, len(values) + 1)]),
        *unless_blank(Column("Side", [_side(result, value) for value in result.nearest])),
        *(
            Column(f"Row {row}", [Figure(exact_text(each[row])) for each in pays])
            for row in result.ranges
        ),
        *(measure_column(name, values, rounding) for name in _FIGURES),
    ]
    is_in_range = result.edge_range and result.tables
    return Table("Pay tables in the range" if is_in_range else "The nearest pay tables", columns)


def _tried_table(result: PayTables) -> Table:
    rows = [result.bet.rows[number - 1] for number in result.ranges]
    columns = [
        Column("Row", [str(number) for number in result.ranges]),
        Column("Event", [row.label or row.when for row in rows]),
        Column("Now", [Figure(exact_text(row.pays)) for row in rows]),
        Column("From", [Figure(exact_text(low)) for low, _ in result.ranges.values()]),
        Column("To", [Figure(exact_text(high)) for _, high in result.ranges.values()]),
        *unless_blank(
            Column("Fixed", ["yes" if it in result.fixed else "" for it in result.ranges])
        ),
    ]
    return Table("The pays that were tried", columns, [_ORDER])


def _report(result: PayTables, rounding: Rounding, *, detail: bool | None = None) -> Report:
    detail = result.detail if detail is None else detail
    facts = [
        *setting_facts(result.game, result.shoe),
        *felt_facts(result.game, result.position),
        ("Sought", f"pays that give {result.bet.name} {_sought(result)}"),
    ]
    values = _listed(result)
    listings = [
        Listing(f"Table {number}, for a game file", bet_toml(value.bet))
        for number, value in enumerate(values if detail else values[:1], 1)
    ]
    notes = terms_notes([result.bet])
    if len(listings) < len(values):
        notes.append("--detail gives every table as lines for a game file.")
    return Report(
        f"Pay tables for {result.bet.name}",
        facts,
        [_found_table(result, rounding), _tried_table(result)],
        notes,
        lead=list(_outcome(result)),
        listings=listings,
    )


def _data(result: PayTables, rounding: Rounding, *, detail: bool | None = None) -> Data:
    """The same for JSON, which has every table's lines whatever `detail` says."""

    def table(value: BetValue) -> Data:
        return {
            "pays": list(_pays(result, value).values()),
            "house_edge": value.house_edge,
            "hit_rate": value.hit_rate,
            "variance": value.variance,
            "standard_deviation_rounded": rounding.root(value.variance, 7).text,
            "toml": bet_toml(value.bet),
        }

    return setting_data(result.game, result.shoe) | {
        "bet": result.bet.name,
        "for": PAYS,
        "house_edge": result.house_edge,
        "edge_range": result.edge_range,
        "searched": result.searched,
        "search_limit": MAX_STEPS,
        "was_cut_short": result.was_cut_short,
        "has_more": result.has_more,
        "rows": [
            {"row": row, "from": low, "to": high, "fixed": row in result.fixed}
            for row, (low, high) in result.ranges.items()
        ],
        "tables": [table(value) for value in result.tables],
        "nearest": [{"side": _side(result, value)} | table(value) for value in result.nearest],
    }


def _summary(result: PayTables) -> str:
    if not result.tables:
        return f"{result.bet.name}; none found with {_sought(result)}"
    best = result.tables[0]
    pays = ", ".join(map(exact_text, _pays(result, best).values()))
    which = "first" if result.edge_range else "nearest"
    return f"{result.bet.name}; the {which} pays {pays}, for {Rounding().percent(best.house_edge)}"


def _rows(result: PayTables) -> Dicts:
    for value in result.tables:
        pays = {f"row_{row}": pay for row, pay in _pays(result, value).items()}
        yield pays | {key: getattr(value, key) for key in _FIGURES}


VIEWS = {"PayTables": View(_summary, _rows, _report, _data)}
