"""The whole report of a verification, and the choice between it and the short one."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from math import floor, log10, sqrt
from pathlib import PurePath
from typing import Any

from exact.basics.arrays import Array
from exact.basics.numbers import exact_text, rate_text
from exact.basics.words import counted
from exact.logs.ledger import Input
from exact.pricing.odds import odds
from exact.reports.cells import Cell, Figure, Rounding, Text, figure
from exact.reports.parts.settings import setting_data, setting_facts
from exact.reports.parts.wording import tableau_rows, terms_notes
from exact.reports.report import Chart, Column, Fact, Report, Series, Table
from exact.reports.verification.money import money_tables
from exact.reports.verification.short_verdicts import (
    ignored_facts,
    lead_facts,
    money_facts,
    reading_facts,
    short_report,
    tableau_table,
    winnings_facts,
)
from exact.reports.view import Dicts, View
from exact.verification.frequencies import Rates
from exact.verification.judgement import Verification
from exact.version import __version__

_MOST_RATES_SHOWN = 4
_MOST_CELLS_NAMED = 12
_TESTS_NOTES = [
    "A p-value is the chance that a fair game looks at least this odd.",
    "'Bias allowed' is the room that a test leaves for the cut card and for missing hands. It is "
    "in standard deviations of one hand, so 0.0004 lets a rate of 50% be 49.98% or 50.02%.",
]
# The tests whose names do not say what they look at.
_TEST_TOPICS = {
    "cards-dealt": "how often a hand takes four, five or six cards",
    "cards": "how often each of the 52 cards comes",
    "shoe-evenness": "whether the shoes are too alike",
    "depth": "whether each rank is spread evenly through the shoe",
    "pack-places": "whether a card's place depends on its place in a new pack",
    "pack-neighbours": "whether neighbours in a new pack stay together",
    "last-shoe": "whether neighbours in one shoe stay together in the next",
    "lag-1": "whether a winner depends on the last one",
    "lag-2": "whether a winner depends on the last but one",
}
_NOT_A_CERTIFICATE = (
    "A log can show that a simulator is wrong, but not that it is right. 'exact prove' checks a "
    "simulator on every possible deal."
)


def _input_facts(record: Input) -> Iterator[Fact]:
    yield "Input", record.file
    yield from reading_facts(record)
    if record.used_rows or record.unreadable_rows:
        yield (
            "Rows",
            (
                f"{record.rows:,} in all: {record.used_rows:,} used, {record.unreadable_rows:,} "
                f"unreadable, {record.skipped_lines:,} ignored"
            ),
        )
    if record.sha256:
        yield "SHA-256", record.sha256


def _settings_text(settings: dict[str, Any]) -> str:
    given = [
        f"{name.replace('_', ' ')} {exact_text(value) if isinstance(value, Fraction) else value}"
        for name, value in settings.items()
        if value and name not in ("confidence", "no_ties", "top_ups", "detail")
    ]
    confidence = f"{rate_text(settings['confidence'])} confidence over all tests together"
    if settings["no_ties"]:
        given.insert(0, "no ties")
    if settings.get("top_ups"):
        given.insert(0, "top-ups allowed")
    return "; ".join([confidence, *given, f"exact {__version__}"])


def _findings_table(result: Verification) -> Table:
    rows: list[list[Cell]] = []
    for finding in result.findings:
        rows.append([finding.kind, figure(finding.count), "", finding.message])
        for example in finding.examples:
            place = f"{example.file}: " if len(result.inputs) > 1 else ""
            rows.append(["", "", figure(example.line), f"e.g. {place}{example.text}"])
    return Table.of_rows(
        "Findings", ["Kind", "Count", "Line", "The fault, and the first hands that show it"], rows
    )


def _diagnosis_tables(result: Verification, rounding: Rounding) -> Iterator[Table]:
    found = result.diagnosis
    yield tableau_table(result)
    if found and found.house_edges:
        values = odds(result.shoe, result.game).bets
        edges = found.house_edges
        columns = [
            Column("Bet", list(edges)),
            Column("Right", [rounding.percent(values[name].house_edge) for name in edges]),
            Column("Simulator", [rounding.percent(edge) for edge in edges.values()]),
            Column("Exactly", [figure(edge) for edge in edges.values()], is_spare=True),
        ]
        title = (
            "House edges if the guess is right"
            if found.is_guess
            else "House edges of the game that the simulator deals"
        )
        yield Table(title, columns)


def _sensitivity(rates: Rates, alpha: float) -> Iterator[dict[str, Any]]:
    """Each rate, the least error that would have shown, and what a finer check takes."""
    for at, error in enumerate(rates.smallest_errors(alpha).tolist()):
        if 0 < (chance := float(rates.expected.chances[at])) < 1:
            finer = 10.0 ** floor(log10(error / 2))
            yield {
                "rate": rates.cells[at],
                "count": int(rates.counts[at]),
                "observed": int(rates.counts[at]) / rates.size,
                "expected": chance,
                "smallest_error": error,
                "finer_error": finer,
                "hands_needed": rates.hands_to_show(finer / sqrt(chance * (1 - chance)), alpha),
            }


def _rates_table(result: Verification, rounding: Rounding) -> Table:
    rows: list[list[Cell]] = [
        [
            rate["rate"],
            *(
                rounding.percent(Fraction(rate[key]))
                for key in ("observed", "expected", "smallest_error")
            ),
            Figure(f"{exact_text(Fraction(str(rate['finer_error'])) * 100)}%"),
            Figure(f"{rate['hands_needed']:,}" if rate["hands_needed"] else "out of reach"),
        ]
        for test in result.tests
        if test.rates and len(test.rates.cells) <= _MOST_RATES_SHOWN
        for rate in _sensitivity(test.rates, test.alpha)
    ]
    columns = ["Rate", "Observed", "Exact", "Would catch", "Finer error", "Hands needed"]
    note = (
        "Nine times in ten, a log of this length catches a rate that is wrong by the amount under "
        "'Would catch'. 'Hands needed' is how long a log must be to catch the 'Finer error'. "
        "These three columns are approximate."
    )
    return Table.of_rows("Rates", columns, rows, [note])


def _tests_table(result: Verification) -> Table:
    rows: list[list[Cell]] = [
        [
            test.name,
            Figure("" if test.p_value is None else f"{test.p_value:.3g}"),
            Figure(f"{test.alpha:.2g}"),
            Figure(f"{test.rates.expected.drift:.1e}" if test.rates else ""),
            "too few hands" if test.p_value is None else "fails" if test.failed else "passes",
        ]
        for test in result.tests
    ]
    names = [test.name for test in result.tests if test.name in _TEST_TOPICS]
    topics = [f"'{name}' tests {_TEST_TOPICS[name]}." for name in names]
    return Table.of_rows(
        "Statistical tests",
        ["Test", "p-value", "Fails below", "Bias allowed", "Result"],
        rows,
        [*_TESTS_NOTES, *topics],
    )


def _returns_table(result: Verification, rounding: Rounding) -> Table:
    rows: list[list[Cell]] = [
        [
            each.bet,
            *(
                rounding.percent(Fraction(it))
                for it in (each.observed, each.exact, each.low, each.high)
            ),
        ]
        for each in result.returns
    ]
    return Table.of_rows(
        "Return to player on a flat stake",
        ["Bet", "Observed", "Exact", "Lowest by chance", "Highest by chance"],
        rows,
    )


def _notes(result: Verification) -> Iterator[Text]:
    if result.checked:
        yield f"Checked: {'; '.join(result.checked)}."
    yield from (f"Not checked: {what}." for what in result.not_checked)
    if result.rules_never_met:
        yield f"Drawing rules that never came up: {'; '.join(result.rules_never_met)}."
    elif any(test.name == "cards-dealt" for test in result.tests):
        yield "Every drawing rule came up."
    if cells := result.cells_never_met:
        named = "; ".join(cells[:_MOST_CELLS_NAMED])
        if len(cells) > _MOST_CELLS_NAMED:
            named += f" and {len(cells) - _MOST_CELLS_NAMED} more"
        yield (
            f"These cases of the drawing rules never came up: {named}. "
            "'exact deal --stacks' gives cards that reach every case."
        )
    yield from terms_notes(result.game.bets.values())
    yield _NOT_A_CERTIFICATE


def _comparison(what: str, cells: Sequence[str], observed: Array, exact: Array) -> Chart:
    seen, due = (dict(zip(cells, 100 * shares, strict=True)) for shares in (observed, exact))
    return Chart("Share (%)", what, [Series("observed", seen), Series("exact", due, "marks")])


def _charts(result: Verification) -> Iterator[Chart]:
    for test in result.tests:
        if not test.rates or test.name == "cards":
            continue
        observed, exact = (
            test.rates.counts.astype(float) / test.rates.size,
            test.rates.expected.chances,
        )
        if test.name != "totals":
            yield _comparison(
                test.name.replace("-", " ").capitalize(), test.rates.cells, observed, exact
            )
            continue
        for axis, side in ((1, "Player"), (0, "Banker")):
            sums = (shares.reshape(10, 10).sum(axis=axis) for shares in (observed, exact))
            yield _comparison(f"{side}'s final total", "0123456789", *sums)


def _data(result: Verification, rounding: Rounding, detail: bool | None = None) -> dict[str, Any]:
    found = result.diagnosis
    plain = (
        "verdict",
        "reasons",
        "hands",
        "faulty_hands",
        "counts",
        "hints",
        "not_checked",
        "cause",
        "doubts",
        "money",
        "checked",
    )
    return (
        {name: getattr(result, name) for name in plain}
        | setting_data(result.game, result.shoe)
        | {
            "findings": [
                asdict(each) | {"first_line": each.first_line} for each in result.findings
            ],
            "diagnosis": found
            and {
                "summary": found.summary,
                "is_guess": found.is_guess,
                "house_edges": found.house_edges,
                "tableau": found.tableau
                and {rule: sorted(row) for rule, row in tableau_rows(found.tableau).items()},
            },
            "tests": [
                {
                    "name": test.name,
                    "p_value": test.p_value,
                    "alpha": test.alpha,
                    "failed": bool(test.failed),
                }
                | ({"rates": list(_sensitivity(test.rates, test.alpha))} if test.rates else {})
                for test in result.tests
            ],
            "returns": [asdict(each) for each in result.returns],
            "wagers": [asdict(each) | {"failed": each.failed} for each in result.wagers],
            "winnings": result.winnings and asdict(result.winnings) | {"z": result.winnings.z},
            "claims": [asdict(each) for each in result.claims],
            "rules_never_met": result.rules_never_met,
            "cells_never_met": result.cells_never_met,
            "inputs": [asdict(record) for record in result.inputs],
            "ignored": [asdict(each) for each in result.ignored],
            "settings": result.settings,
            "version": __version__,
        }
    )


def _without_folders(result: Verification) -> Verification:
    """With each absolute path cut to as much as tells the files apart. Reports get passed on."""
    paths = {PurePath(it.file) for it in result.inputs} | {
        PurePath(it.file) for it in result.ignored
    }

    def name(file: str) -> str:
        path = PurePath(file)
        others = [other for other in paths if other != path]
        for size in range(1, len(path.parts)) if path.is_absolute() else ():
            if all(other.parts[-size:] != path.parts[-size:] for other in others):
                return PurePath(*path.parts[-size:]).as_posix()
        return file

    def renamed(item: Any) -> Any:
        changes = {"file": name(item.file)} if getattr(item, "file", None) else {}
        if hasattr(item, "examples"):
            return replace(item, **changes, examples=[*map(renamed, item.examples)])
        return replace(item, **changes)

    lists = ("inputs", "ignored", "findings", "doubts_with_lines")
    changed: dict[str, Any] = {it: [*map(renamed, getattr(result, it))] for it in lists}
    return replace(result, **changed)


def _brief(result: Verification, rounding: Rounding, detail: bool | None = None) -> Report:
    return short_report(_without_folders(result), rounding)


def _whole_report(result: Verification, rounding: Rounding, detail: bool | None = None) -> Report:
    result = _without_folders(result)
    found = result.diagnosis
    counts = ", ".join(f"{name} {count:,}" for name, count in result.counts.items())
    facts = [
        *lead_facts(result),
        *winnings_facts(result, rounding),
        *(fact for record in result.inputs for fact in _input_facts(record)),
        *money_facts(result),
        *ignored_facts(result),
        *setting_facts(result.game, result.shoe),
        ("Settings", _settings_text(result.settings)),
        (
            "Hands",
            f"{result.hands:,} ({counts}), of which {result.faulty_hands:,} faulty"
            if any(result.counts.values())
            else f"{result.hands:,}, with no winners given",
        ),
        *([("Diagnosis", found.summary)] if found and found.summary != result.cause else []),
    ]
    tables = [
        _findings_table(result),
        *_diagnosis_tables(result, rounding),
        *money_tables(result, rounding),
        _rates_table(result, rounding),
        _returns_table(result, rounding),
        _tests_table(result),
    ]
    shown = [table for table in tables if table.rows]
    return Report(
        f"Verification: {result.verdict}",
        facts,
        shown,
        list(_notes(result)),
        list(_charts(result)),
    )


def _summary(result: Verification) -> str:
    """A failed assert shows this."""
    summary = f"{result.verdict}, {counted(result.hands, 'hand')}"
    return "; ".join(filter(None, [summary, *result.reasons, result.cause]))


def _rows(result: Verification) -> Dicts:
    """Every rate that was tested, beside its exact value."""
    for test in result.tests:
        for rate in _sensitivity(test.rates, test.alpha) if test.rates else ():
            shown = {key: rate[key] for key in ("rate", "count", "observed", "expected")}
            yield {"test": test.name} | shown | {"p_value": test.p_value, "failed": test.failed}


VIEWS = {"Verification": View(_summary, _rows, _whole_report, _data, brief=_brief)}
