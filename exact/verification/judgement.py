"""From the evidence to a verdict, its reasons and its likeliest cause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exact.basics.errors import quoted
from exact.basics.numbers import percent_text
from exact.basics.results import Result
from exact.basics.verdicts import CONSISTENT, INCONCLUSIVE, INCONSISTENT
from exact.logs.ledger import Doubt, Ignored, Input
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.shoe import Shoe
from exact.verification import coverage, diagnosis
from exact.verification.checks import order
from exact.verification.diagnosis import Diagnosis
from exact.verification.evidence import Evidence
from exact.verification.findings import FINDING_KINDS, STACK, UNREADABLE_ROW, Finding
from exact.verification.frequencies import JudgedRates, RateTest, Return, judge_rates
from exact.verification.money.claims import FAILS, IN_DOUBT, Claim, ClaimJudge, hands_needed
from exact.verification.money.returns import ALL_WAGERS, WagerReturn
from exact.verification.money.winnings import Winnings

_NO_TIES_HINT = "The log has no ties at all. If it leaves them out on purpose, give --no-ties."
_FAULTS = {  # by the kind of finding
    "card": "wrong cards",
    "draw": "wrong draws",
    "total": "wrong totals",
    "winner": "wrong winners",
    "shoe": "a faulty shoe or shuffle",
    "payout": "wrong payouts",
    "frequency": "rates that chance cannot explain",
    "sequence": "hands that depend on each other",
    "claim": "a wrong reported result",
}
_MOST_CAUSES = 3
_SURELY_WITHOUT_TIES = 100  # hands; all of them miss a tie once in 20,000 logs


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """What `verify` gives. It is true only if the verdict is "consistent".

    Attributes:
        verdict: "consistent", "inconsistent" or "inconclusive".
        reasons: Why it is not "consistent".
        cause: The likeliest cause of the findings, in words.
        doubts: What in the log could not be accounted for, each with its remedy.
        findings: Each rule that was broken, with its count and its first examples.
        hands, faulty_hands, counts: The hands read, those that break a rule, and wins by outcome.
        inputs, money, ignored: How each file and its money were read, and what was left out.
        winnings: For a log with wagers: what they `won`, what was `expected`, and `z`.
        checked, not_checked: What the log could show, and what it could not.

    >>> result = exact.verify(["banker", "player", "tie"] * 10)
    >>> bool(result), result.hands
    (False, 30)
    """

    verdict: str
    reasons: list[str]
    hands: int
    faulty_hands: int
    counts: dict[str, int]
    findings: list[Finding]
    diagnosis: Diagnosis | None
    hints: list[str]
    tests: list[RateTest]
    returns: list[Return]
    not_checked: list[str]
    rules_never_met: list[str]
    cells_never_met: list[str]
    inputs: list[Input]
    game: Game
    shoe: Shoe
    settings: dict[str, object]
    ignored: list[Ignored]
    wagers: list[WagerReturn]
    winnings: Winnings | None
    claims: list[Claim]
    cause: str | None
    money: list[str]
    checked: list[str]
    doubts_with_lines: list[Doubt]

    @property
    def doubts(self) -> list[str]:
        return [doubt.text for doubt in self.doubts_with_lines]

    @property
    def detail(self) -> bool:
        return bool(self.settings.get("detail"))

    def __bool__(self) -> bool:
        return self.verdict == CONSISTENT


@dataclass(frozen=True)
class _Money:
    """The tests of what the wagers won and of reported results, once the whole log is read."""

    wagers: list[WagerReturn]
    claims: list[Claim]
    passed_over: list[str]
    unjudged: list[str]
    alpha: float  # of the wagers

    @classmethod
    def of(cls, evidence: Evidence, shares: dict[str, float]) -> "_Money":
        missing = evidence.money.placer.unread + evidence.missing_hands
        wagers = evidence.money.returns.judged(shares.get("wagers", 0), missing)
        judges = [
            ClaimJudge(evidence.fair, *pair, shares["claims"] / len(evidence.claims))
            for pair in evidence.claims
        ]
        claims = [claim for judge in judges for claim in judge.claims()]
        passed_over = [it for judge in judges for it in judge.passed_over]
        return cls(
            wagers,
            claims,
            passed_over,
            [it for judge in judges for it in judge.unjudged],
            shares.get("wagers", 0),
        )

    def findings(self) -> Iterator[Finding]:
        for wagers in self.wagers:
            if wagers.failed:
                rule = f"frequency-wagers-{wagers.what.replace(' ', '-')}"
                yield Finding("frequency", rule, _wagers_fault(wagers), 1)
        for claim in self.claims:
            if claim.result == FAILS:
                yield Finding("claim", f"claim-{claim.bet}", _claim_fault(claim), 1)

    def doubts(self) -> Iterator[str]:
        yield from self.unjudged
        for each in self.wagers:
            if each.is_outside and not each.failed and each.what != ALL_WAGERS:
                yield (
                    f"{each.what} won more than chance allows, unless the bettor counts cards; "
                    "log the cards and number the shoes, so that counting can be allowed for"
                )
        for claim in self.claims:
            if claim.result == IN_DOUBT:
                yield f"{quoted(claim.text)}: {claim.remark}"


def _wagers_fault(wagers: WagerReturn) -> str:
    def returned(net_win: float) -> str:
        return percent_text(1 + net_win / float(wagers.staked), 2)

    stakes = "their stakes, counting each stake as 1" if wagers.is_per_wager else "their stakes"
    return (
        f"{wagers.what}: {wagers.wagers:,} wagers returned {returned(float(wagers.won))} of "
        f"{stakes}, where chance allows {returned(wagers.low)} to {returned(wagers.high)}"
    )


def _claim_fault(claim: Claim) -> str:
    edges = dict.fromkeys(percent_text(it, 3) for it in (claim.low, claim.high))
    message = (
        f"{quoted(claim.text)} means a house edge of {percent_text(claim.reported, 3)}, "
        f"but {claim.source} {' to '.join(edges)}"
    )
    return f"{message}; {claim.remark}" if claim.remark else message


def _fault_in_brief(finding: Finding) -> str:
    return "hands that differ from their stacks" if finding.rule == STACK else _FAULTS[finding.kind]


def _findings(evidence: Evidence, rates: JudgedRates, money: _Money) -> list[Finding]:
    findings = [*evidence.findings.listed(), *rates.findings, *money.findings()]
    ledger = evidence.ledger
    if ledger.unreadable:
        message, examples = "rows could not be read, and were not checked", ledger.examples
        findings.append(
            Finding(
                "unreadable", UNREADABLE_ROW, message, ledger.unreadable, examples, examples[0].file
            )
        )
    if len(files := {record.file for record in ledger.inputs}) == 1:
        findings = [replace(each, file=min(files)) for each in findings]
    return sorted(findings, key=lambda each: (FINDING_KINDS.index(each.kind), each.first_line or 0))


def _doubts(evidence: Evidence, money: _Money) -> Iterator[Doubt]:
    yield from evidence.ledger.doubts
    yield from evidence.money.doubts()
    yield from map(Doubt, dict.fromkeys(money.doubts()))
    with_stacks = evidence.coups.compared[STACK]
    if evidence.given["stacks"] and with_stacks < evidence.hands:
        yield Doubt(
            f"{evidence.hands - with_stacks:,} of the hands have no stack, or too short a one, "
            "while other hands have one; give every hand a stack of six cards, or verify the "
            "two kinds of hand separately"
        )
    if shoes := evidence.cards.overfull_with_gaps:
        yield Doubt(
            f"{shoes:,} of the shoes show more copies of a card than there are in "
            f"{evidence.fair.shoe}, but the log skips hands there, which could hide a new shoe; "
            "log every hand, and check --decks"
        )


def _why_too_little_money(evidence: Evidence, money: _Money) -> str | None:
    """For a log with no hands: why its wagers or reported results are not enough to pass it."""
    if money.wagers and (needed := hands_needed(money.alpha)):
        if evidence.money.returns.wagers >= needed:
            return None
        return (
            f"too few wagers: without the hands, it takes {needed:,} wagers to notice a forgotten "
            "commission; log each hand's winner or cards"
        )
    return None if money.claims else ": ".join(["nothing could be checked", *money.passed_over[:1]])


def _never_met_text(rules: list[str]) -> str:
    if len(rules) == 1:
        return f"the drawing rule '{rules[0]}' never came up; log more hands"
    return f"{len(rules)} drawing rules never came up, such as '{rules[0]}'; log more hands"


def _why_too_few_hands(
    evidence: Evidence, never_met: list[str], counted: list[RateTest]
) -> str | None:
    """Why the hands are not enough to pass. `counted` are the tests of winners and totals."""
    unmet = _never_met_text(never_met) if never_met else None
    has_cards = bool(evidence.coups.draws.any())
    if has_cards and not never_met:
        return None
    if not evidence.has_rates or 2 * evidence.given["cards"] > evidence.hands:
        return unmet
    # Where few hands have cards, the winners or totals of the rest may be enough.
    too_few = coverage.too_few(evidence.fair, counted)
    return unmet if too_few and has_cards else too_few


def _diagnosis(
    evidence: Evidence, findings: Sequence[Finding], counted: list[RateTest]
) -> Diagnosis | None:
    kinds = {each.kind for each in findings} - {"claim"}
    if kinds & {"draw", "total", "winner"} or any(it.rule == STACK for it in findings):
        return diagnosis.from_hands(evidence)
    failed = [test for test in counted if test.failed]
    only_rates_are_wrong = kinds <= {"frequency", "sequence"}
    if failed and only_rates_are_wrong and not _lacks_ties(evidence):
        return diagnosis.from_counts(evidence, failed[-1])
    return None


def _causes(findings: Sequence[Finding], found: Diagnosis | None) -> Iterator[str]:
    """The likeliest first: what single rows prove comes before what rates suggest."""
    by_rule = {each.rule: each for each in findings}
    if found and not found.is_guess:
        yield found.summary
    by_row = [it for it in findings if it.examples and it.kind != "shoe"]
    if alike := [it.message for it in by_row if it.kind == by_row[0].kind]:
        yield f"{'; '.join(alike[:_MOST_CAUSES])}."
    for rule in ("shoe-overfull", "shoe-repeated"):
        if rule in by_rule:
            yield f"{by_rule[rule].message}."
    for test, cause in order.CAUSES.items():
        if f"shoe-{test}" in by_rule:
            yield f"Probably {cause}."
    if found:
        yield found.summary
    if too_alike := by_rule.get("frequency-shoe-evenness"):
        yield f"{too_alike.message}."
    # A size of stake that fails says more than the bet that it is on.
    for prefix in ("frequency-wagers-stakes", "frequency-wagers"):
        for each in findings:
            if each.rule.startswith(prefix):
                yield f"The wagers won more or less than a fair game allows ({each.message})."
    yield from (f"{each.message}." for each in findings)


def _lacks_ties(evidence: Evidence) -> bool:
    has_none = not (evidence.fair.no_ties or evidence.winners[2])
    return has_none and evidence.has_rates and evidence.hands >= _SURELY_WITHOUT_TIES


def judged(evidence: Evidence, alpha: float, settings: dict[str, object]) -> Verification:
    """The verdict on a log that has been read. A fair log fails with chance `alpha` at most."""
    evidence.fair = replace(evidence.fair, picked=evidence.picked)
    fair, draws, ledger = evidence.fair, evidence.coups.draws, evidence.ledger
    rates = judge_rates(evidence, alpha)
    tests, money = rates.tests, _Money.of(evidence, rates.shares)
    findings = _findings(evidence, rates, money)
    never_met = coverage.rules_never_met(fair, draws) if draws.any() else []
    counted = [test for test in tests if test.name in ("winners", "totals")]
    faults = [each for each in findings if each.kind != "unreadable"]
    doubts = list(_doubts(evidence, money))
    if faults:
        verdict, reasons = INCONSISTENT, list(dict.fromkeys(map(_fault_in_brief, faults)))
    else:
        unreadable = sum(each.count for each in findings if each.kind == "unreadable")
        reasons = [f"{unreadable:,} of the rows could not be read"] if unreadable else []
        reasons += [doubt.text for doubt in doubts]
        if evidence.hands:
            too_little = _why_too_few_hands(evidence, never_met, counted)
        else:
            too_little = _why_too_little_money(evidence, money)
        reasons += [too_little] if too_little else []
        verdict = INCONCLUSIVE if reasons else CONSISTENT
    hints = [_NO_TIES_HINT] if _lacks_ties(evidence) else []
    found = _diagnosis(evidence, faults, counted) if faults else None
    return Verification(
        verdict=verdict,
        reasons=reasons,
        hands=evidence.hands or sum(record.hands for record in ledger.inputs),
        faulty_hands=evidence.coups.faulty_hands,
        counts=dict(zip(OUTCOMES, map(int, evidence.winners), strict=True)),
        findings=findings,
        diagnosis=found,
        hints=[*hints, *evidence.money.mispayments.hints()],
        tests=tests,
        returns=rates.returns,
        not_checked=[*money.passed_over, *coverage.not_checked(evidence, tests)],
        rules_never_met=never_met,
        cells_never_met=coverage.cells_never_met(fair, draws) if draws.any() else [],
        inputs=ledger.inputs,
        game=fair.game,
        shoe=fair.shoe,
        settings=settings,
        ignored=[*ledger.ignored, *evidence.money.placer.ignored],
        wagers=money.wagers,
        winnings=evidence.money.winnings.total(),
        claims=money.claims,
        cause=next(_causes(faults, found), None),
        money=evidence.money.notes(),
        checked=list(coverage.checked(evidence, tests, len(money.claims))),
        doubts_with_lines=doubts,
    )
