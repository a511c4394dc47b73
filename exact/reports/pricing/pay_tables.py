"""What `exact solve` shows of whole pay tables."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exact.basics.numbers import exact_text, rate_text
from exact.basics.words import counted, listed
from exact.engine.payouts import BetValue
from exact.pricing.pay_tables import PayTables
from exact.pricing.prices import PAYS
from exact.pricing.table_search import MAX_STEPS
from exact.reports.cells import Figure, Rounding
from exact.reports.formats.game_toml import bet_toml
from exact.reports.parts.measures import measure_column
from exact.reports.parts.settings import felt_facts, limits_facts, setting_data, setting_facts
from exact.reports.parts.wording import terms_notes
from exact.reports.report import Column, Listing, Report, Table, unless_blank
from exact.reports.view import Data, Dicts, View
from exact.rules.pay_limits import NO_LIMITS

_FIGURES = ("house_edge", "hit_rate", "standard_deviation")
_ORDER = "A row that pays more than another still does in each table, and equal pays stay equal."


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


def _uncapped_edge(value: BetValue) -> Fraction | None:
    """The edge at a stake too small to reach the cap, if there is a cap."""
    return replace(value, limits=NO_LIMITS).house_edge if value.limits else None


def _without_cap(value: BetValue) -> Data:
    return {"house_edge_uncapped": _uncapped_edge(value)} if value.limits else {}


def _answer(result: PayTables, rounding: Rounding) -> str:
    """The first table that is listed, in a sentence."""
    value = result.tables[0]
    pays = listed([exact_text(pay) for pay in _pays(result, value).values()])
    edge = rounding.percent(value.house_edge)
    answer = f"Paying {pays} to 1 gives {result.bet.name} a house edge of {edge}."
    if (uncapped := _uncapped_edge(value)) not in (None, value.house_edge):
        answer += f" At a stake too small to reach the cap, it is {rounding.percent(uncapped)}."
    return answer


def _toml(result: PayTables, value: BetValue) -> str:
    """The bet with that table's pays. It keeps its label and description, which `vary` dropped."""
    return bet_toml(replace(value.bet, label=result.bet.label, description=result.bet.description))


def _outcome(result: PayTables, rounding: Rounding) -> Iterator[str]:
    """Sentences on what was found, and on whether that is all there is."""
    if result.has_more:
        yield (
            f"More than {counted(len(result.tables), 'pay table')} have {_sought(result)}. Round "
            "pays come first, and then those nearest to the present ones. --tables lists more."
        )
    elif result.edge_range and result.was_cut_short:
        yield f"The search found {counted(len(result.tables), 'pay table')} with {_sought(result)}."
    elif result.edge_range and result.tables:
        yield f"These are all the pay tables with {_sought(result)}."
    elif result.edge_range:
        yield f"No pay table has {_sought(result)}."
        for side in sorted({"below", "above"} - {_side(result, it) for it in result.nearest}):
            yield f"None has an edge {side} that, either."
    else:
        yield f"No table that was tried comes nearer to {rate_text(result.house_edge)}."
    highest_sought = result.edge_range[1] if result.edge_range else result.house_edge
    if result.lowest_edge is not None and highest_sought < result.lowest_edge:
        yield f"Under this cap, no pays give an edge below {rounding.percent(result.lowest_edge)}."
    if result.was_cut_short:
        yield (
            f"The search stopped at its limit of {MAX_STEPS:,} pays, so it tried only the tables "
            "nearest to the present one. With more rows held by --fix it can try them all."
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
        measure_column("house_edge", values, rounding),
        *unless_blank(
            Column("Edge uncapped", [rounding.percent(_uncapped_edge(it)) for it in values])
        ),
        measure_column("hit_rate", values, rounding, is_spare=True),
        measure_column("standard_deviation", values, rounding, is_spare=True),
    ]
    is_in_range = result.edge_range and result.tables
    return Table("Pay tables in the range" if is_in_range else "The nearest pay tables", columns)


def _rows_table(result: PayTables) -> Table:
    """Which event each row number stands for."""
    rows = [result.bet.rows[number - 1] for number in result.ranges]
    held = dict.fromkeys(result.fixed, "fixed") | dict.fromkeys(result.kept, "kept")
    columns = [
        Column("Row", [str(number) for number in result.ranges]),
        Column("Event", [row.label or row.when for row in rows]),
        Column("Pays now", [Figure(exact_text(row.pays)) for row in rows]),
        *unless_blank(Column("Held", [held.get(number, "") for number in result.ranges])),
    ]
    return Table("The rows", columns, list(_search_notes(result)))


def _search_notes(result: PayTables) -> Iterator[str]:
    """What the search left as it was."""
    if sum(low != high for low, high in result.ranges.values()) > 1:
        yield _ORDER
    if result.kept:
        yield "A row that never wins on this shoe is kept as it is. --fix gives it another pay."
    if cap := result.cap.in_stakes.max_win:
        yield (
            f"The cap is {exact_text(cap)} times the stake. Tables that differ only in pays above "
            "the cap are listed once."
        )


def _report(result: PayTables, rounding: Rounding, *, detail: bool | None = None) -> Report:
    detail = result.detail if detail is None else detail
    facts = [
        *setting_facts(result.game, result.shoe),
        *felt_facts(result.game, result.position),
        *limits_facts(result.cap.in_money, result.cap.stake),
    ]
    values = _listed(result)
    listings = [
        Listing(f"Table {number}, for a game file", _toml(result, value))
        for number, value in enumerate(values if detail else values[:1], 1)
    ]
    notes = terms_notes([result.bet])
    if result.bet.description:
        notes.append("The label and description are unchanged, so check any pay that they quote.")
    if len(listings) < len(values):
        notes.append("--detail gives every table as lines for a game file.")
    return Report(
        f"Pay tables for {result.bet.name}",
        facts,
        [_found_table(result, rounding), _rows_table(result)],
        notes,
        lead=[*([_answer(result, rounding)] if result.tables else []), *_outcome(result, rounding)],
        listings=listings,
    )


def _data(result: PayTables, rounding: Rounding, *, detail: bool | None = None) -> Data:
    """The same for JSON, which has every table's lines whatever `detail` says."""

    def table(value: BetValue) -> Data:
        return {
            "pays": list(_pays(result, value).values()),
            "house_edge": value.house_edge,
            **_without_cap(value),
            "hit_rate": value.hit_rate,
            "variance": value.variance,
            "standard_deviation_rounded": rounding.root(value.variance, 7).text,
            "toml": _toml(result, value),
        }

    return setting_data(result.game, result.shoe) | {
        "bet": result.bet.name,
        "for": PAYS,
        "house_edge": result.house_edge,
        "edge_range": result.edge_range,
        **(result.cap._asdict() if result.cap.max_win else {}),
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
        yield pays | {key: getattr(value, key) for key in _FIGURES} | _without_cap(value)


VIEWS = {"PayTables": View(_summary, _rows, _report, _data)}
