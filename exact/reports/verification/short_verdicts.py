"""The report of a verification that fits a screen, and the parts that the whole one shares."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from exact.basics.verdicts import CONSISTENT
from exact.basics.words import counted
from exact.logs.ledger import Example, Input
from exact.reports.cells import Rounding, Text
from exact.reports.formats.escaping import plain
from exact.reports.formats.terminal import WIDTH, terminal_text
from exact.reports.parts.settings import setting_facts
from exact.reports.parts.wording import tableau_rows
from exact.reports.report import Fact, Report, Table, few
from exact.rules.tableau import totals_text
from exact.verification.findings import Finding
from exact.verification.judgement import Verification
from exact.verification.money.claims import IN_DOUBT, Claim
from exact.verification.tableau_faults import (
    DifferenceReading,
    LateNatural,
    OpeningReading,
    TotalReading,
)

SCREEN_LINES = 24
MOST_IGNORED = 10  # kinds of line or column that are named; --detail has the rest
_MOST_OTHER_FINDINGS = 4
_OF_A_HAND = ("card", "draw", "total", "winner")  # the kinds of finding that make it faulty
_EXTRA_RULES: dict[type, tuple[str, str, str]] = {
    TotalReading: ("Banker looks at Player's", "third card", "final total"),
    OpeningReading: ("Banker looks at Player's", "third card", "two-card total"),
    LateNatural: ("Player's three-card 8 or 9", "plays on", "ends the hand"),
    DifferenceReading: ("Banker looks at Player's", "third card", "change in total"),
}
_WAGERS = "Wagers"
_RARE_Z = 3  # by the normal curve, about one log in 370 is as far from its average
_RARE_LUCK = "such a result is rare, but proves no fault; 'exact risk --played' gives its chance"
_MORE = "Add --detail for every test and figure."


def _example_text(result: Verification, example: Example) -> str:
    has_several = len({record.file for record in result.inputs}) > 1
    file = f"{example.file}, " if has_several else ""
    return f"{file}line {example.line}: {example.text}"


def _proven(result: Verification) -> list[Finding]:
    """Those that single rows prove come first, and those about a hand before all."""
    proven = [it for it in result.findings if it.kind != "unreadable"]
    return sorted(proven, key=lambda it: (not it.examples, it.kind == "shoe"))


def _fault_facts(result: Verification) -> Iterator[Fact]:
    """The cause, the first faulty hand, and how many there are."""
    if result.cause:
        yield "Cause", result.cause[0].upper() + result.cause[1:]
    if not (shown := [each for each in _proven(result) if each.examples]):
        return
    kinds = _OF_A_HAND if shown[0].kind in _OF_A_HAND else (shown[0].kind,)
    alike = [each for each in shown if each.kind in kinds]
    files = [record.file for record in result.inputs]
    first = min(
        (example for each in alike for example in each.examples),
        key=lambda it: (files.index(it.file) if it.file in files else 0, it.line),
    )
    yield "First", _example_text(result, first)
    count = sum(each.count for each in alike)
    if kinds == _OF_A_HAND:
        yield "Faulty", f"{result.faulty_hands or count:,} of {counted(result.hands, 'hand')}"
    elif kinds == ("shoe",):
        yield "Faulty", counted(count, "shoe")
    else:  # a payout may be wrong in its own column and again in the bankroll
        steps = sum(each.count for each in alike if each.rule == "payout-bankroll")
        parts = [counted(count - steps, "payout")] if count > steps else []
        parts += [f"{counted(steps, 'step')} of the bankroll"] if steps else []
        yield "Faulty", f"{' and '.join(parts)}, in {counted(result.hands, 'hand')}"


def lead_facts(result: Verification) -> Iterator[Fact]:
    """The verdict, its cause or its doubts, and what to do."""
    reasons = [reason for reason in result.reasons if reason not in result.doubts]
    if result.verdict == CONSISTENT:
        reasons = ["no check found a fault"]
    elif len(reasons) < len(result.reasons):
        reasons.insert(0, f"{counted(len(result.doubts), 'doubt')} to settle")
    yield "Verdict", f"{result.verdict}: {'; '.join(reasons)}"
    yield from _fault_facts(result)
    for doubt in result.doubts_with_lines:
        yield "Doubt", doubt.text
        yield from (("Such as", _example_text(result, it)) for it in doubt.examples)
    if result.hints:
        yield "Hint", " ".join(result.hints)


def reading_facts(record: Input) -> Iterator[Fact]:
    yield "Read as", "; ".join([record.kind, *record.notes])
    if record.columns:
        yield "Columns", record.columns
    if first := record.first_hand:
        yield f"Line {first.line}", first.source
        yield "Taken as", first.understood


def money_facts(result: Verification) -> Iterator[Fact]:
    if result.money:
        yield "Money", "; ".join(result.money)


def winnings_facts(result: Verification, rounding: Rounding) -> Iterator[Fact]:
    """What the wagers won, what they should have won, and z."""
    if not (winnings := result.winnings):
        return

    def signed(number: float) -> str:
        return "+" * (number > 0) + rounding.decimal(Fraction(number), 2).text

    staked = rounding.decimal(Fraction(winnings.staked), 2)
    text = f"won {signed(winnings.won)} on stakes of {staked}"
    should = "and should have won"
    if any(finding.kind == "payout" for finding in result.findings):
        text, should = f"with correct payouts they would have {text}", "against"
    if winnings.expected is not None:
        text += f", {should} {signed(winnings.expected)} on average"
    if winnings.z is not None:
        text += f"; z = {signed(winnings.z)} standard deviations"
    yield _WAGERS, text
    if abs(winnings.z or 0) >= _RARE_Z and not result.findings:
        yield "Luck", _RARE_LUCK


def ignored_facts(result: Verification) -> Iterator[Fact]:
    for file in dict.fromkeys(each.file for each in result.ignored):
        named = [f"{it.what} ({it.count:,})" for it in result.ignored if it.file == file]
        place = f"in {file}: " if len({record.file for record in result.inputs}) > 1 else ""
        yield "Ignored", place + "; ".join(named)


def tableau_table(result: Verification, only_wrong: bool = False) -> Table:
    """The right drawing rules beside the simulator's. It has no rows unless some differ."""
    rows = []
    if (found := result.diagnosis) and found.tableau:
        right, real = tableau_rows(result.game.tableau), tableau_rows(found.tableau)
        for rule in right:
            texts = (totals_text(it[rule]) or "none" for it in (right, real))
            rows.append([rule, *texts, "" if right[rule] == real[rule] else "wrong"])
        if type(found.tableau) in _EXTRA_RULES:
            rows.append([*_EXTRA_RULES[type(found.tableau)], "wrong"])
    if only_wrong:
        rows = [row for row in rows if row[-1]]
    columns = ["Rule", "Right", "Simulator", "Verdict"]
    return Table.of_rows("The drawing rules that the simulator follows", columns, rows)


def _how_often(finding: Finding) -> str:
    if finding.count == 1:
        return f" (on line {finding.first_line})"
    return f" ({finding.count:,} times, first on line {finding.first_line})"


def _other_findings(result: Verification) -> Iterator[Fact]:
    """What the cause does not already say. Wrong hands move every rate, so those are left out."""
    proven = _proven(result)
    if proven and proven[0].kind in _OF_A_HAND:
        proven = [it for it in proven if it.examples and it.kind != proven[0].kind]
    others = [each for each in proven if each.message not in (result.cause or "")]
    for each in others[:_MOST_OTHER_FINDINGS]:
        where = _how_often(each) if each.examples else ""
        yield "Finding", each.message + where
    if len(others) > _MOST_OTHER_FINDINGS:
        yield "And", counted(len(others) - _MOST_OTHER_FINDINGS, "more finding")
    for each in result.findings:
        if each.kind == "unreadable":
            first = _example_text(result, each.examples[0])
            yield "Unread", f"{counted(each.count, 'row')}, such as {first}"


def _what_was_read(result: Verification, rounding: Rounding) -> Iterator[Fact]:
    files = list(dict.fromkeys(record.file for record in result.inputs))
    yield "Input", f"{few(files, len(files))}: {counted(result.hands, 'hand')}"
    for record in result.inputs[:1]:
        yield from reading_facts(record)
    yield from money_facts(result)
    most_ignored = sorted(result.ignored, key=lambda it: -it.count)[:MOST_IGNORED]
    shown = replace(result, ignored=[it for it in result.ignored if it in most_ignored])
    if ignored := [str(text) for _, text in ignored_facts(shown)]:
        more = len(result.ignored) - len(shown.ignored)
        yield "Ignored", "; ".join([*ignored, f"and {more:,} more"] if more else ignored)
    (_, game), (_, shoe), *own_rules = setting_facts(result.game, result.shoe)
    decks = str(shoe).partition(" (")[0]
    yield "Game", "; ".join([f"{game}, {decks}", *(f"{name}: {it}" for name, it in own_rules)])
    if result.claims:
        yield "Reported", "; ".join(_claim_text(claim, rounding) for claim in result.claims)


def _claim_text(claim: Claim, rounding: Rounding) -> str:
    edges = dict.fromkeys(rounding.percent(Fraction(it)).text for it in (claim.low, claim.high))
    result = f"is {IN_DOUBT}" if claim.result == IN_DOUBT else claim.result
    return f"{claim.text} {result}: {claim.source} a house edge of {' to '.join(edges)}"


def _winners(result: Verification, rounding: Rounding) -> Iterator[Fact]:
    for rates in (test.rates for test in result.tests if test.name == "winners" and test.rates):
        for name, count, chance in zip(
            rates.cells, rates.counts, rates.expected.chances, strict=True
        ):
            seen, due = map(rounding.percent, (Fraction(count, rates.size), Fraction(chance)))
            yield name.title(), f"{seen:>8} of hands ({count:,}); the exact chance is {due}"


def _cut_to_one_screen(report: Report) -> Report:
    """With its longest facts cut, a line at a time, to fit the screen. The notes stay whole."""
    width = WIDTH - max(len(name) for name, _ in report.facts) - 2

    def lines(text: Text, most: int | None = None) -> list[str]:
        return textwrap.wrap(
            plain(text), width, max_lines=most, placeholder=" ...", break_on_hyphens=False
        )

    facts = list(report.facts)
    sizes = {at: len(lines(text)) for at, (name, text) in enumerate(facts) if name != _WAGERS}
    for _ in range(terminal_text(report).count("\n") - SCREEN_LINES):
        longest = max(sizes, key=sizes.__getitem__)
        sizes[longest] = max(sizes[longest] - 1, 1)
        name, text = report.facts[longest]
        facts[longest] = name, " ".join(lines(text, sizes[longest]))
    return replace(report, facts=facts)


def short_report(result: Verification, rounding: Rounding) -> Report:
    wrong_rules = tableau_table(result, only_wrong=True)
    tables = [wrong_rules] if wrong_rules.rows else []
    notes = [f"Checked: {'; '.join(result.checked)}."] if result.checked else []
    unchecked = (what.rpartition(": ")[0] or what for what in result.not_checked)
    notes += [f"Not checked: {'; '.join(unchecked)}.", _MORE]
    facts = [
        *lead_facts(result),
        *_other_findings(result),
        *winnings_facts(result, rounding),
        *_what_was_read(result, rounding),
    ]
    facts += _winners(result, rounding)
    report = Report(f"Verification: {result.verdict}", facts, tables, notes)
    return _cut_to_one_screen(report) if result.verdict == CONSISTENT else report
