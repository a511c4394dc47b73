"""Each hand against the rules: its cards, its draws, its totals, its winner and its stack."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.cards import NO_CARD, NO_SUIT, RANK_OF_CODE, SUIT_OF_CODE, card_text
from exact.logs.hands import Hands
from exact.logs.ledger import Example
from exact.rules.cards import ABSENT, Detail
from exact.rules.coups import OUTCOMES, SIDES, SLOTS, THIRD_SLOTS, Coups, outcome_of
from exact.rules.game import Game
from exact.rules.tableau import Tableau, totals_text
from exact.verification.findings import STACK, Findings
from exact.verification.replay import Method

# A draw cell is Player's opening, Banker's opening, Player's third card and whether Banker drew.
DRAW_SHAPE = (10, 10, 11, 2)
PLAYER_OPENING, BANKER_OPENING, THIRD, BANKER_DREW = (a.ravel() for a in np.indices(DRAW_SHAPE))
THIRD = np.where(THIRD == 10, ABSENT, THIRD)
PLAYER_DREW = THIRD != ABSENT


def draw_cells(coups: Coups) -> Array:
    player, banker = (opening.astype(np.int16) for opening in coups.openings)
    third = coups.values[2] + np.int8(11) * ~coups.drew[0]
    cells: Array = 220 * player + 22 * banker + 2 * third + coups.drew[1]
    return cells


def wrong_draws(tableau: Tableau) -> tuple[Array, Array]:
    """By draw cell: whether Player, and whether Banker, acted against the tableau."""
    return (
        tableau.player_hits(PLAYER_OPENING, BANKER_OPENING) != PLAYER_DREW,
        tableau.banker_hits(PLAYER_OPENING, BANKER_OPENING, THIRD) != BANKER_DREW,
    )


def natural_cells(tableau: Tableau) -> Array:
    cells: Array = tableau.is_natural(PLAYER_OPENING) | tableau.is_natural(BANKER_OPENING)
    return cells


def coups_of(hands: Hands, game: Game) -> Coups:
    """Ranks and suits are looked up only for the slots that something reads."""
    assert hands.cards is not None
    return Coups(
        game.tableau,
        list(hands.values),
        _BySlot(RANK_OF_CODE, hands.cards),
        _BySlot(SUIT_OF_CODE % 4, hands.cards),
    )


def count_logged(hands: Hands, row: int) -> int:
    """The hands that give their own winner (row 0), Player's total (1) or Banker's total (2)."""
    is_logged = np.ones(len(hands), bool) if hands.filled_in is None else ~hands.filled_in[row]
    return int(hands.tally(is_logged, 2)[1])


class _BySlot(dict[int, Array]):
    def __init__(self, table: Array, cards: Array) -> None:
        self._table, self._cards = table, cards

    def __missing__(self, slot: int) -> Array:
        return self.setdefault(slot, self._table.take(self._cards[slot]))


class CoupChecks:
    def __init__(self, game: Game, findings: Findings) -> None:
        self._game, self._findings = game, findings
        self._wrong = wrong_draws(game.tableau)
        self._any_wrong = self._wrong[0] | self._wrong[1]
        self.draws = np.zeros(len(THIRD), dtype=np.int64)  # hands by draw cell
        self.faulty_hands = 0
        self.compared = Counter[str]()  # logged cells that were checked: "total", "winner", ...
        self.suspects: Hands | None = None  # the first batch with a faulty hand, to diagnose by

    def check_cards(self, hands: Hands) -> Array:
        """Which hands have cards that make a hand of this game."""
        if hands.cards is None or hands.misdealt is None:
            return np.ones(len(hands), dtype=bool)
        faults = [
            ("card-count", "a hand has fewer than two cards, or more than three", hands.misdealt)
        ]
        for slot, card in enumerate(self._game.felt):
            if card:
                differs = hands.values[slot] != card.value
                if card.suit is not None:
                    differs |= ~np.isin(SUIT_OF_CODE[hands.cards[slot]], (card.suit, NO_SUIT))
                faults.append(
                    (f"printed-{SLOTS[slot]}", f"{SLOTS[slot]} is not the printed {card}", differs)
                )
        for rule, message, broken in faults:
            rows = np.flatnonzero(broken)
            self._findings.add("card", rule, message, rows, partial(hands.example, remark=message))
        faulty: Array = np.logical_or.reduce([broken for _, _, broken in faults])
        self.faulty_hands += int(faulty.sum())
        return ~faulty

    def check(self, hands: Hands, coups: Coups | None) -> None:
        faulty = np.zeros(len(hands), dtype=bool)
        if coups is not None:
            faulty |= self._check_draws(hands, coups)
        if hands.totals is not None:
            for side in range(2):
                faulty |= self._check_total(hands, hands.totals[side], side, coups)
                self.compared["total"] += count_logged(hands, 1 + side) if coups else 0
        totals = coups.totals if coups else hands.totals
        if hands.winners is not None and totals is not None:
            right = outcome_of(*totals)
            wrong = hands.winners != right
            self._findings.add(
                "winner",
                "winner",
                "the logged winner is not the side with the higher total",
                np.flatnonzero(wrong),
                lambda row: hands.example(row, f"the result should be {OUTCOMES[right[row]]}"),
            )
            faulty |= wrong
            self.compared["winner"] += count_logged(hands, 0)
        suspects = replace(hands, stacks=None)
        if hands.stacks is not None:
            has_stack, differs = self._check_stacks(hands, faulty)
            faulty |= differs
            suspects = hands.where(has_stack) if faulty[has_stack].any() else suspects
        if self.suspects is None and faulty.any():
            self.suspects = suspects
        if hands.pairs is not None and hands.cards is not None:
            for side in range(2):
                faulty |= self._check_pair_flags(hands, side)
        self.faulty_hands += int(hands.tally(faulty, 2)[1] if faulty.any() else 0)

    def _check_stacks(self, hands: Hands, is_faulty: Array) -> tuple[Array, Array]:
        """Which hands have a stack that is long enough, and which of those differ from it.

        A hand that `is_faulty` by itself is not reported again.
        """
        assert hands.stacks is not None
        right = Method.of(self._game).play(hands.stacks)
        dealt = Hands(hands.account, hands.lines, right.winners, right.totals, right.cards)
        runs_out = np.array(right.drew) & (right.cards[list(THIRD_SLOTS)] == NO_CARD)
        has_stack = (hands.stacks[0] != NO_CARD) & ~runs_out.any(axis=0)
        differs = has_stack & ~is_faulty & right.differs_from(hands)
        stacked = hands.where(has_stack)
        self.compared[STACK] += int(hands.tally(has_stack, 2)[1])
        kind = "card"
        if hands.cards is None:  # the stack stands in for the cards
            cells = draw_cells(coups_of(dealt, self._game))[has_stack]
            self.draws += np.bincount(cells, minlength=len(self.draws))
            kind = "winner" if hands.totals is None else "total"
            for row in (0,) if hands.totals is None else (1, 2):
                self.compared[kind] += count_logged(stacked, row)

        def example(row: int) -> Example:
            stack = " ".join(card_text(it) for it in stacks[:, row].tolist() if it != NO_CARD)
            return hands.example(row, f"the stack {stack} gives {dealt.described(row)}")

        stacks, message = hands.stacks, "a hand is not the one that its stack of cards gives"
        self._findings.add(kind, STACK, message, np.flatnonzero(differs), example)
        return has_stack, differs

    def _check_pair_flags(self, hands: Hands, side: int) -> Array:
        assert hands.pairs is not None
        assert hands.cards is not None
        name, flags, opening = SIDES[side].title(), hands.pairs[side], slice(3 * side, 3 * side + 2)
        values, ranks = hands.values[opening], RANK_OF_CODE.take(hands.cards[opening])
        is_alike, is_pair = values[0] == values[1], ranks[0] == ranks[1]
        # Values alone do not tell tens and pictures apart.
        is_known = (hands.detail >= Detail.RANK) | ~is_alike | (values[0] != 0)
        wrong: Array = is_known & (flags >= 0) & (flags != is_pair)
        self.compared["pair flag"] += hands.tally(is_known & (flags >= 0), 2)[1]
        by_value = "cards of equal value, such as a king and a queen, were flagged as a pair"
        faults = {
            "pair-by-value": (by_value, wrong & is_alike & ~is_pair),
            "pair-invented": ("cards that differ were flagged as a pair", wrong & ~is_alike),
            "pair-missed": ("a pair was not flagged", wrong & is_pair),
        }

        def example(row: int) -> Example:
            return hands.example(
                row, f"{name}'s first two cards are {'a' if is_pair[row] else 'no'} pair"
            )

        for rule, (message, broken) in faults.items():
            self._findings.add("card", rule, message, np.flatnonzero(broken), example)
        return wrong

    def _check_total(self, hands: Hands, logged: Array, side: int, coups: Coups | None) -> Array:
        right = coups.totals[side] if coups else logged % 10
        wrong: Array = logged != right
        name = SIDES[side].title()
        self._findings.add(
            "total",
            f"{SIDES[side]}-total",
            f"{name}'s total is not the last digit of the sum of its cards",
            np.flatnonzero(wrong),
            lambda row: hands.example(row, f"{name}'s total should be {right[row]}"),
        )
        return wrong

    def _check_draws(self, hands: Hands, coups: Coups) -> Array:
        cells = draw_cells(coups)
        counts = np.bincount(cells, minlength=len(self.draws))
        self.draws += counts
        by_rule: dict[tuple[str, str], dict[int, str]] = {}
        for cell in np.flatnonzero(self._any_wrong & (counts > 0)).tolist():
            for rule, message, remedy in self._broken_rules(cell):
                by_rule.setdefault((rule, message), {})[cell] = remedy
        if not by_rule:
            return np.zeros(len(hands), dtype=bool)
        faulty: Array = self._any_wrong.take(cells)
        rows = np.flatnonzero(faulty)
        for (rule, message), remedies in by_rule.items():

            def example(row: int, remedies: dict[int, str] = remedies) -> Example:
                return hands.example(row, remedies[int(cells[row])])

            self._findings.add(
                "draw", rule, message, rows[np.isin(cells[rows], list(remedies))], example
            )
        return faulty

    def _broken_rules(self, cell: int) -> list[tuple[str, str, str]]:
        """Each rule's name, the fault in words, and what should have happened."""
        tableau = self._game.tableau
        player, banker, third = PLAYER_OPENING[cell], BANKER_OPENING[cell], THIRD[cell]
        if tableau.is_natural(player) or tableau.is_natural(banker):
            return [
                (
                    "natural",
                    "a third card was drawn after a natural",
                    "no third card should have been dealt",
                )
            ]
        broken = []
        if self._wrong[0][cell]:
            act, past = ("drew", "stood") if PLAYER_DREW[cell] else ("stood", "drawn")
            broken.append(
                (
                    f"player-{player}",
                    f"Player {act} on {player}",
                    f"Player should have {past} on {player}",
                )
            )
        if self._wrong[1][cell]:
            act, past = ("drew", "stood") if BANKER_DREW[cell] else ("stood", "drawn")
            remedy = f"Banker should have {past} on {banker}"
            if third == ABSENT:
                broken.append(
                    (
                        f"banker-{banker}-player-stood",
                        f"Banker {act} on {banker} when Player stood",
                        remedy,
                    )
                )
            else:
                against = totals_text(tableau.banker_draws[banker])
                message = (
                    f"Banker drew or stood wrongly on {banker}, where it should draw against "
                    f"{against or 'no card'}"
                )
                broken.append((f"banker-{banker}", message, f"{remedy} against {third}"))
        return broken
