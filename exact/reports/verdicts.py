"""A verification as tables."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from math import floor, log10, sqrt
from typing import Any

from exact.basics.arrays import Array
from exact.basics.numbers import exact_text, rate_text
from exact.basics.words import counted
from exact.logs.ledger import Input
from exact.pricing.next_coup import odds
from exact.reports.cells import Figure, Rounding, figure
from exact.reports.money import money_tables
from exact.reports.report import Chart, Dicts, Report, Series, Table
from exact.reports.settings import setting_data, setting_facts
from exact.reports.view import View
from exact.reports.wording import tableau_rows, terms_notes
from exact.rules.tableau import totals_text
from exact.verification.checks.frequencies import Rates
from exact.verification.faults import LateNatural, OpeningReading, TotalReading
from exact.verification.judgement import CONSISTENT, Verification
from exact.version import __version__

_MOST_RATES_SHOWN = 4
_MOST_CELLS_NAMED = 12
_EXTRA_RULES: dict[type, tuple[str, str, str]] = {
    TotalReading: ("Banker looks at Player's", "third card", "final total"),
    OpeningReading: ("Banker looks at Player's", "third card", "two-card total"),
    LateNatural: ("Player's three-card 8 or 9", "plays on", "ends the coup"),
}
_NOT_A_CERTIFICATE = "This report can prove a simulator wrong. It does not certify one as right."


def _read_as(record: Input) -> Iterator[tuple[str, str]]:
    yield "Input", record.file
    yield "Read as", "; ".join([record.kind, *record.notes])
    if record.columns:
        yield "Columns", record.columns
    if first := record.first_hand:
        yield f"Line {first.line}", first.source
        yield "Taken as", first.understood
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


def _ignored_facts(result: Verification) -> Iterator[tuple[str, str]]:
    files = dict.fromkeys(each.file for each in result.ignored)
    for file in files:
        named = [f"{it.what} ({it.count:,})" for it in result.ignored if it.file == file]
        place = f"in {file}: " if len({record.file for record in result.inputs}) > 1 else ""
        yield "Ignored", place + "; ".join(named)


def _settings_text(settings: dict[str, Any]) -> str:
    given = [
        f"{name.replace('_', ' ')} {exact_text(value) if isinstance(value, Fraction) else value}"
        for name, value in settings.items()
        if value and name not in ("confidence", "no_ties")
    ]
    confidence = f"{rate_text(settings['confidence'])} confidence over all tests together"
    if settings["no_ties"]:
        given.insert(0, "no ties")
    return "; ".join([confidence, *given, f"exact {__version__}"])


def _findings_table(result: Verification) -> Table:
    rows = []
    for finding in result.findings:
        rows.append([finding.kind, figure(finding.count), "", finding.message])
        for example in finding.examples:
            place = f"{example.file}: " if len(result.inputs) > 1 else ""
            rows.append(["", "", figure(example.line), f"e.g. {place}{example.text}"])
    return Table(
        "Findings", ["Kind", "Count", "Line", "Rule broken, and the first hands to break it"], rows
    )


def _diagnosis_tables(result: Verification, rounding: Rounding) -> Iterator[Table]:
    found = result.diagnosis
    if found and found.tableau:
        right, real = tableau_rows(result.game.tableau), tableau_rows(found.tableau)
        rows = [
            [
                rule,
                *(totals_text(it[rule]) or "none" for it in (right, real)),
                "" if right[rule] == real[rule] else "wrong",
            ]
            for rule in right
        ]
        if type(found.tableau) in _EXTRA_RULES:
            rows.append([*_EXTRA_RULES[type(found.tableau)], "wrong"])
        yield Table(
            "The tableau that the simulator follows",
            ["Rule", "Right", "Simulator", "Verdict"],
            rows,
        )
    if found and found.house_edges:
        values = odds(result.shoe, result.game).bets
        rows = [
            [name, rounding.percent(values[name].house_edge), rounding.percent(edge), figure(edge)]
            for name, edge in found.house_edges.items()
        ]
        title = (
            "House edges if the guess is right"
            if found.is_guess
            else "House edges of the game it deals"
        )
        yield Table(title, ["Bet", "Right", "Simulator", "Exactly"], rows, spare=["Exactly"])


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
    rows = [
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
    columns = ["Rate", "Observed", "Exact", "Error that shows", "A finer error", "Hands it needs"]
    note = "An error shows if it would be caught nine times in ten; these figures are approximate."
    return Table("Rates", columns, rows, [note])


def _tests_table(result: Verification) -> Table:
    rows = [
        [
            test.name,
            Figure("" if test.p_value is None else f"{test.p_value:.3g}"),
            Figure(f"{test.alpha:.2g}"),
            Figure(f"{test.rates.expected.drift:.1e}" if test.rates else ""),
            "too few hands" if test.p_value is None else "fails" if test.failed else "passes",
        ]
        for test in result.tests
    ]
    return Table(
        "Statistical tests", ["Test", "p-value", "Fails below", "Bias allowed", "Result"], rows
    )


def _returns_table(result: Verification, rounding: Rounding) -> Table:
    rows = [
        [
            each.bet,
            *(
                rounding.percent(Fraction(it))
                for it in (each.observed, each.exact, each.low, each.high)
            ),
        ]
        for each in result.returns
    ]
    return Table(
        "Return to player on a flat stake",
        ["Bet", "Observed", "Exact", "Band from", "Band to"],
        rows,
    )


def _notes(result: Verification) -> Iterator[str]:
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
            f"Cells of the tableau that never came up: {named}. "
            "'exact deal --stacks' reaches them all."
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


def _data(result: Verification) -> dict[str, Any]:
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
            "claims": [asdict(each) for each in result.claims],
            "rules_never_met": result.rules_never_met,
            "cells_never_met": result.cells_never_met,
            "inputs": [asdict(record) for record in result.inputs],
            "ignored": [asdict(each) for each in result.ignored],
            "settings": result.settings,
            "version": __version__,
        }
    )


def verification_report(result: Verification, rounding: Rounding) -> Report:
    found = result.diagnosis
    counts = ", ".join(f"{name} {count:,}" for name, count in result.counts.items())
    reasons = (
        "no check found a fault" if result.verdict == CONSISTENT else "; ".join(result.reasons)
    )
    facts = [
        ("Verdict", f"{result.verdict}: {reasons}"),
        *([("Cause", result.cause[0].upper() + result.cause[1:])] if result.cause else []),
        *(fact for record in result.inputs for fact in _read_as(record)),
        *_ignored_facts(result),
        *setting_facts(result.game, result.shoe),
        ("Settings", _settings_text(result.settings)),
        (
            "Hands",
            f"{result.hands:,} ({counts}), of which {result.faulty_hands:,} faulty"
            if any(result.counts.values())
            else f"{result.hands:,}, with no winners given",
        ),
        *([("Diagnosis", found.summary)] if found and found.summary != result.cause else []),
        *(("Hint", hint) for hint in result.hints),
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
        _data(result),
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


VIEWS = {"Verification": View(_summary, _rows, verification_report)}
