"""`exact.verify`: from a simulator's output to a verdict."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from exact.core.coups import OUTCOMES
from exact.core.errors import InputError, located, quoted, unknown
from exact.core.game import Game
from exact.core.numbers import Typed, exact_text, parse_number
from exact.core.shoe import Shoe
from exact.forks import has_lost_polars
from exact.logs.ledger import Ignored, Input
from exact.logs.options import Ignoring, Pairs, ReadingOptions, parse_codes, parse_columns
from exact.logs.summaries import typed_summary
from exact.output.progress import Progress, no_progress
from exact.reading.games import GameSource, find_bet, load_game
from exact.reading.shoes import choose_shoe
from exact.verification import coverage, diagnosis, forking
from exact.verification.checks.frequencies import RateTest, Return, judge_rates
from exact.verification.checks.payouts import CONVENTIONS
from exact.verification.diagnosis import Diagnosis
from exact.verification.evidence import Evidence
from exact.verification.findings import UNREADABLE_ROW, Finding
from exact.verification.intake import Intake, Source, paths_in
from exact.verification.model import Model
from exact.verification.reference import parse_hands

CONSISTENT, INCONSISTENT, INCONCLUSIVE = "consistent", "inconsistent", "inconclusive"
USUAL_CONFIDENCE = "99%"
_SURELY_WITHOUT_TIES = 100  # hands; all of them miss a tie once in 20,000 logs


@dataclass(frozen=True)
class Verification:
    verdict: str
    reasons: list[str]
    hands: int
    faulty_hands: int
    counts: dict[str, int]
    findings: list[Finding]
    diagnosis: Diagnosis | None = field(repr=False)
    hints: list[str] = field(repr=False)
    tests: list[RateTest] = field(repr=False)
    returns: list[Return] = field(repr=False)
    not_checked: list[str] = field(repr=False)
    rules_never_met: list[str] = field(repr=False)
    cells_never_met: list[str] = field(repr=False)
    inputs: list[Input] = field(repr=False)
    game: Game = field(repr=False)
    shoe: Shoe = field(repr=False)
    settings: dict[str, object] = field(repr=False)
    ignored: list[Ignored] = field(default_factory=list, repr=False)


def _parse_confidence(typed: Typed) -> Fraction:
    with located("--confidence"):
        confidence = parse_number(typed)
        if not Fraction(1, 2) <= confidence <= 1 - Fraction(1, 10**9):
            raise InputError(f"{quoted(typed)} is out of range; give 50% to 99.9999999%, as in 99%")
    return confidence


def _parse_unit(typed: Typed | None) -> Fraction | None:
    with located("--round-to"):
        if typed is not None and parse_number(typed) <= 0:
            raise InputError(f"{quoted(typed)} is no unit of money; give one like 0.01")
        return None if typed is None else parse_number(typed)


def _parse_stake(typed: Typed | None) -> str | None:
    with located("--stake"):
        if typed is not None and parse_number(typed) <= 0:
            raise InputError(f"{quoted(typed)} is no stake; give one like 10")
        return None if typed is None else exact_text(parse_number(typed))


def verify(
    source: Source | None = None,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    counts: str | Mapping[str, object] | None = None,
    hands: int | str | None = None,
    confidence: Typed = USUAL_CONFIDENCE,
    no_ties: bool = False,
    encoding: str | None = None,
    columns: Pairs = None,
    codes: Pairs = None,
    pattern: str | None = None,
    payout: str | None = None,
    round_to: Typed | None = None,
    ignore: str | Iterable[str] | None = None,
    bet: str | None = None,
    stake: Typed | None = None,
    progress: Progress = no_progress,
) -> Verification:
    """Judge a log's path, a list of paths, any iterable of hands, or `counts` of winners."""
    keywords = {name: value for name, value in locals().items() if name != "progress"}
    if (source is None) == (counts is None):
        raise InputError("give one thing to verify: a log, - for standard input, or --counts")
    if payout is not None and (payout := payout.lower()) not in CONVENTIONS:
        raise unknown("--payout", payout, CONVENTIONS)
    rules, level, unit = load_game(game), _parse_confidence(confidence), _parse_unit(round_to)
    size = None if hands is None else parse_hands(hands)
    options = ReadingOptions(
        rules, parse_columns(columns), parse_codes(codes), Ignoring(ignore), pattern, encoding,
        size, no_ties, None if bet is None else find_bet(rules, bet).name, _parse_stake(stake),
    )  # fmt: skip
    if has_lost_polars() and source is not None:
        are_files = paths_in(source, options) is not None
        keywords |= {"game": rules, "columns": options.columns, "ignore": options.ignoring.names}
        result: Verification = forking.in_a_fresh_process(
            None if are_files else source,
            keywords | {"source": source if are_files else None},  # type: ignore[arg-type]
        )
        return result
    evidence = Evidence(
        Model(rules, choose_shoe(rules, None, decks), no_ties), options, payout, unit
    )
    intake = Intake(evidence, options, progress)
    if counts is not None:
        intake.typed(typed_summary(counts, size, no_ties))
    elif source is not None:
        intake.read(source)

    settings: dict[str, object] = {
        "confidence": level,
        "no_ties": no_ties,
        "hands": size,
        "encoding": encoding,
        "columns": dict(options.columns),
        "codes": {code: OUTCOMES[outcome] for code, outcome in options.codes.items()},
        "pattern": pattern,
        "payout": payout,
        "round_to": unit,
        "ignore": options.ignoring.names,
        "bet": options.bet,
        "stake": options.stake,
    }
    return _judged(evidence, float(1 - level), settings)


def _judged(evidence: Evidence, alpha: float, settings: dict[str, object]) -> Verification:
    model, draws = evidence.model, evidence.coups.draws
    tests, returns = judge_rates(evidence, alpha)
    findings, ledger = evidence.findings.listed(), evidence.ledger
    inputs = ledger.inputs
    if ledger.unreadable:
        message, examples = "rows could not be read, and were not checked", ledger.examples
        findings.append(
            Finding(
                "unreadable", UNREADABLE_ROW, message, ledger.unreadable, examples, examples[0].file
            )
        )
    if len({record.file for record in inputs}) == 1:
        findings = [replace(each, file=inputs[0].file) for each in findings]
    never_met = coverage.rules_never_met(model, draws) if draws.any() else []
    counted = [test for test in tests if test.name in ("winners", "totals")]
    if faults := list(dict.fromkeys(each.kind for each in findings if each.kind != "unreadable")):
        verdict, reasons = INCONSISTENT, [f"findings on {', '.join(faults)}"]
    else:
        reasons = list(_doubts(evidence, findings, never_met, counted))
        verdict = INCONCLUSIVE if reasons else CONSISTENT

    hints = list(_hints(evidence, faults))
    if "draw" in faults:
        found = diagnosis.from_cards(model, draws)
    elif (
        any(test.failed for test in counted)
        and set(faults) <= {"frequency", "sequence"}
        and not hints
    ):
        found = diagnosis.from_counts(model, [test for test in counted if test.failed][-1])
    else:
        found = None
    return Verification(
        verdict,
        reasons,
        evidence.hands,
        evidence.coups.faulty_hands,
        dict(zip(OUTCOMES, map(int, evidence.winners), strict=True)),
        findings,
        found,
        hints,
        tests,
        returns,
        list(coverage.not_checked(evidence, tests)),
        never_met,
        coverage.cells_never_met(model, draws) if draws.any() else [],
        inputs,
        model.game,
        model.shoe,
        settings,
        ledger.ignored,
    )


def _doubts(
    evidence: Evidence, findings: list[Finding], never_met: list[str], counted: list[RateTest]
) -> Iterator[str]:
    if unreadable := sum(finding.count for finding in findings):
        yield f"{unreadable:,} of the rows could not be read"
    yield from evidence.ledger.doubts
    has_cards = bool(evidence.coups.draws.any())
    if has_cards and not never_met:
        return
    # Where few hands have cards, the others may be enough by themselves.
    too_few = 2 * evidence.given["cards"] > evidence.hands or coverage.too_few(
        evidence.model, counted
    )
    if too_few:
        yield f"{len(never_met)} of the drawing rules never came up" if has_cards else str(too_few)


def _hints(evidence: Evidence, faults: list[str]) -> Iterator[str]:
    if (
        not evidence.model.no_ties
        and not evidence.winners[2]
        and evidence.hands >= _SURELY_WITHOUT_TIES
    ):
        yield "The log has no ties at all. If it leaves them out on purpose, give --no-ties."
    if "payout" in faults and (gap := evidence.payouts.widest_gap) < 1:
        unit = next(
            Fraction(cents, 100) for cents in (1, 5, 10, 25, 50, 100) if gap < Fraction(cents, 100)
        )
        yield f"If payouts are rounded, as they seem to be, give --round-to {exact_text(unit)}."
