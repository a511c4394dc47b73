"""What was checked, and what was not: rules that never came up, and errors too small to see."""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

import numpy as np

from exact.basics.arrays import Array
from exact.basics.words import counted
from exact.engine.walk import walk
from exact.reading.games import load_game
from exact.rules.cards import ABSENT, Detail
from exact.rules.position import known_values
from exact.verification.checks.coups import (
    BANKER_OPENING,
    PLAYER_DREW,
    PLAYER_OPENING,
    THIRD,
    draw_cells,
    natural_cells,
)
from exact.verification.checks.order import MAX_HANDS_IN_ORDER, PACK_NEIGHBOURS
from exact.verification.checks.repeats import MAX_SHOES_COMPARED
from exact.verification.evidence import Evidence
from exact.verification.fair_game import TOTALS, WINNERS, FairGame
from exact.verification.findings import STACK
from exact.verification.frequencies import Rates, RateTest
from exact.verification.tableau_faults import NO_THIRD_CARDS, known_faults

_GROSS_FAULT = "even a gross fault, such as never dealing a third card"


def _rules(fair: FairGame) -> Iterator[tuple[str, Array]]:
    """Each drawing rule, and the draw cells that put it to the test."""
    tableau = fair.game.tableau
    live = ~natural_cells(tableau)
    yield "a natural ends the hand", ~live
    player = tableau.player_hits(PLAYER_OPENING, BANKER_OPENING)
    banker = tableau.banker_hits(PLAYER_OPENING, BANKER_OPENING, THIRD)
    for act, hits in (("draws", True), ("stands", False)):
        yield f"Player {act}", live & (player == hits)
        yield f"Banker {act} when Player stood", live & ~PLAYER_DREW & (banker == hits)
    for total in range(10):
        for act, hits in (("draws", True), ("stands", False)):
            cells = live & PLAYER_DREW & (total == BANKER_OPENING) & (banker == hits)
            yield f"Banker {act} on {total} against a third card", cells


def _reachable(fair: FairGame) -> Array:
    coups = walk(fair.game.tableau, known_values(fair.game.felt)).coups
    return np.bincount(draw_cells(coups), minlength=len(THIRD)) > 0


def rules_never_met(fair: FairGame, draws: Array) -> list[str]:
    reachable = _reachable(fair)
    return [
        rule for rule, cells in _rules(fair) if reachable[cells].any() and not draws[cells].any()
    ]


def cells_never_met(fair: FairGame, draws: Array) -> list[str]:
    """Finer than rules: a Banker total against one third card, and so on."""
    live, reachable = ~natural_cells(fair.game.tableau), _reachable(fair)
    cells = {f"Player {total}": total == PLAYER_OPENING for total in range(10)}
    for total in range(10):
        for third in (ABSENT, *range(10)):
            name = f"Banker {total} " + (
                "when Player stood" if third == ABSENT else f"against {third}"
            )
            cells[name] = (total == BANKER_OPENING) & (third == THIRD)
    return [
        name
        for name, cell in cells.items()
        if reachable[cell & live].any() and not draws[cell & live].any()
    ]


def _hands_needed(fair: FairGame, test: RateTest, rates: Rates) -> int | None:
    """Hands that the test of totals or winners needs to catch a game with no third cards."""
    cells = TOTALS if test.name == "totals" else WINNERS
    # A game that has no third cards anyway is held to the standard game's measure.
    for game in (fair.game, load_game()):
        if fault := known_faults(game.tableau).get(NO_THIRD_CARDS):
            right, wrong = (
                FairGame(each, fair.shoe, fair.no_ties).chances(cells)
                for each in (game, game.vary(tableau=fault))
            )
            distance = sqrt(((wrong - right)[right > 0] ** 2 / right[right > 0]).sum())
            if hands := rates.hands_to_show(distance, test.alpha):
                return hands
    return None


def too_few(fair: FairGame, tests: list[RateTest]) -> str | None:
    """Why the tests of winners and totals could miss even a game with no third cards."""
    for test in tests:
        assert test.rates is not None
        if (needed := _hands_needed(fair, test, test.rates)) and test.rates.size >= needed:
            return None
    test = tests[-1]
    assert test.rates is not None
    # Without the allowance for unread rows and rounded shares, which no number of hands outgrows.
    clean = replace(
        test.rates, expected=fair.expected(TOTALS if test.name == "totals" else WINNERS)
    )
    needed = _hands_needed(fair, test, clean)
    if needed is None or clean.size >= needed:
        return (
            f"too many hands are missing, or the figures are too rounded, for the {test.name} to "
            f"show {_GROSS_FAULT}; log every hand, or log the cards"
        )
    return (
        f"too few hands: with {test.name} alone, it takes {needed:,} hands to notice "
        f"{_GROSS_FAULT}; log more hands, or log the cards"
    )


def _money_not_checked(evidence: Evidence) -> Iterator[str]:
    money = evidence.money
    if not (money.payouts_checked or money.steps_checked or money.placer.unchecked):
        yield "payouts: the log does not give a bet, a stake and a payout"
    if (steps := money.steps - money.steps_checked) > 0:
        yield (
            f"{counted(steps, 'step')} of the bankroll: the bankroll is not given there, or it "
            "moves by something other than a payout"
        )
    for reason, wagers in sorted(money.placer.unchecked.items()):
        yield f"the payouts of {wagers:,} wagers {reason}"
    yield from money.not_checked()
    if side_bets := money.returns.side_bets_with_unknown_cards:
        yield (
            f"whether the bets on {', '.join(side_bets)} were chosen by counting cards: the log "
            "does not show all the cards dealt before each wager"
        )


def _cells_not_checked(evidence: Evidence) -> Iterator[str]:
    """Winners with nothing to check them by, and totals or winners that the log leaves empty."""
    compared = evidence.coups.compared
    with_cards = max(evidence.given["cards"], compared[STACK])
    with_totals = max(evidence.given["totals"], with_cards)
    if (bare := evidence.hands - with_totals) > 0:
        winners = "each winner" if bare == evidence.hands else counted(bare, "winner")
        yield f"{winners}: no cards or totals are given"
    checkable = {"total": 2 * with_cards, "winner": with_totals}
    for thing, count in checkable.items():
        if count and not compared[thing]:
            yield f"the simulator's own {thing}s: the log gives none"
        elif count > compared[thing]:
            yield f"{counted(count - compared[thing], thing)}: the log leaves them empty"


def _not_checked_in_stacks(evidence: Evidence) -> Iterator[str]:
    if evidence.given["cards"] < evidence.hands:
        yield "wrong draws that leave the result as it was: no cards are given"
    yield from _cells_not_checked(evidence)
    yield from _money_not_checked(evidence)
    yield "rates, streaks and the shuffle: the hands were dealt from given stacks"


def _for_some(evidence: Evidence, thing: str) -> str:
    """As in ", for 12 hands", where only some of the hands lack that thing."""
    missing = evidence.hands - evidence.given[thing]
    return "" if missing == evidence.hands else f", for {counted(missing, 'hand')}"


def _hands_not_checked(evidence: Evidence) -> Iterator[str]:
    if evidence.given["cards"] < evidence.hands:
        yield f"draws, totals and the shuffle{_for_some(evidence, 'cards')}: no cards are given"
    yield from _cells_not_checked(evidence)
    if evidence.given["pair flags"] and not evidence.given["cards"]:
        yield "the pair flags: no cards are given"
    details = evidence.cards.tallies
    if Detail.RANK in details and Detail.CARD not in details:
        yield "suits: cards are logged as ranks only"
    elif details and Detail.RANK not in details:
        yield "pairs, ranks and suits: cards are logged as values only"


def _shoes_not_checked(evidence: Evidence, tests: list[RateTest]) -> Iterator[str]:
    has_cards = bool(evidence.cards.tallies)
    if evidence.given["shoes"] < evidence.hands:
        what = "repeated shoes"
        if has_cards:
            what = "the cards in each shoe, repeated shoes and the shuffle"
        yield f"{what}{_for_some(evidence, 'shoes')}: the shoes are not numbered"
    elif evidence.repeats.is_full:
        yield f"repeats among shoes after the first {MAX_SHOES_COMPARED:,}"
    if has_cards and evidence.given["shoes"]:
        yield "burn cards: the log does not show them"
        if evidence.order.is_full and evidence.hands > MAX_HANDS_IN_ORDER:
            yield f"the shuffle after the first {MAX_HANDS_IN_ORDER:,} hands"
        if not any(test.name == PACK_NEIGHBOURS for test in tests):
            yield "the order of the cards: hands are missing, too few, or have their cards sorted"


def _rates_not_checked(evidence: Evidence, tests: list[RateTest]) -> Iterator[str]:
    if evidence.given["order"] < evidence.hands:
        yield f"streaks{_for_some(evidence, 'order')}: the order of the hands is not given"
    if evidence.picked:
        yield "small errors in rates: the log skips hands, and may have picked them by the cards"
    if evidence.fair.no_ties:
        yield "the rate of ties, pairs, ranks and each bet's return: the log leaves ties out"
    elif unsettled := [name for name, rows in evidence.bet_rows.items() if not rows.any()]:
        yield f"the return of {', '.join(unsettled)}: the log does not show when that bet wins"
    if untested := sum(test.p_value is None for test in tests):
        yield f"{untested} of the statistical tests: there are too few hands"


def not_checked(evidence: Evidence, tests: list[RateTest]) -> Iterator[str]:
    """Each thing that this log could not show, and after a colon the reason."""
    if evidence.missing_hands:
        yield f"{counted(evidence.missing_hands, 'row')} that could not be read"
    if not evidence.hands:
        yield "the hands themselves: the log gives no winners, totals or cards"
        yield from _money_not_checked(evidence)
    elif evidence.given["stacks"]:
        yield from _not_checked_in_stacks(evidence)
    else:
        yield from _hands_not_checked(evidence)
        yield from _money_not_checked(evidence)
        yield from _shoes_not_checked(evidence, tests)
        yield from _rates_not_checked(evidence, tests)
        yield "whether the shuffle can be predicted"


def _each(thing: str, checked: int, in_all: int, of: str = "") -> str:
    """As in "each winner", or "12 of 3,000 winners". It is empty if none was checked."""
    if not checked:
        return ""
    return f"each {thing}{of}" if checked >= in_all else f"{checked:,} of {in_all:,} {thing}s{of}"


def checked(evidence: Evidence, tests: list[RateTest], claims: int) -> Iterator[str]:
    """Only what was really checked, with a count wherever that is not the whole log."""
    run, money = {test.name for test in tests if test.p_value is not None}, evidence.money
    hands, with_cards, compared = evidence.hands, evidence.given["cards"], evidence.coups.compared
    payouts = money.payouts_checked
    rates = [
        name for name in ("winners", "totals", "pairs", "values", "ranks", "cards") if name in run
    ]
    draws = (
        "each draw" if with_cards == hands else f"the draws of {_each('hand', with_cards, hands)}"
    )
    in_shoes = evidence.cards.hands_in_shoes
    shoes = "" if in_shoes == hands else f", for {_each('hand', in_shoes, hands)}"
    stacks = "its stack" if compared[STACK] >= hands else "their stacks"
    checks = [
        _each("hand", compared[STACK], hands, f" against {stacks}"),
        with_cards and draws,
        _each("total", compared["total"], 2 * hands),
        _each("winner", compared["winner"], hands),
        _each("pair flag", compared["pair flag"], 2 * hands),
        _each("payout", payouts, payouts + money.payouts_unchecked),
        _each("step", money.steps_checked, money.steps, " of the bankroll"),
        money.returns.wagers and "what the wagers won in all",
        claims and counted(claims, "reported result"),
        rates and f"the rates of {', '.join(rates)}",
        in_shoes and f"the cards in each shoe{shoes}",
        PACK_NEIGHBOURS in run and "the shuffle",
        evidence.repeats.shoes > 1 and "repeated shoes",
        "lag-1" in run and "streaks",
    ]
    for check in (str(it) for it in checks if it):
        is_overstated = evidence.missing_hands and check.startswith("each")
        yield f"{check}, in the readable rows" if is_overstated else check
