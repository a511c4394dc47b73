"""One bet's payouts: each against its stack, and all of them weighed into a house edge."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, quoted
from exact.basics.numbers import Rounded, exact_text, parse_rounded
from exact.engine.schemes import not_offered
from exact.logs.cells.results import BLANKS
from exact.logs.hands import Hands
from exact.proving.weights import Weights
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.coups import Coups
from exact.rules.game import Game
from exact.rules.shoe import INFINITE, Shoe
from exact.verification.checks.settlement import possible_lines
from exact.verification.fair_game import FairGame
from exact.verification.money.mispayment import (
    SINGLE_NOISE,
    known_mispayments,
    line_text,
    title_of,
)
from exact.verification.money.schedules import schedules_of

Amount = Fraction | None  # the net win of a stake of 1; None for a bet that is not on offer

MAX_WRONG_AMOUNTS = 1000
_DIGITS_OF_A_FLOAT = 6  # what C's printf and C++'s streams print unless they are told otherwise
_MOST_LINES_NAMED = 3


def _stands_for(printed: Rounded, amount: Fraction) -> bool:
    """Whether a float that was meant to be `amount` could have been printed so."""
    gap, size = abs(printed.value - amount), abs(amount)
    if not printed.last_digit:  # a fraction
        return not gap
    has_all_digits = printed.last_digit * 10**_DIGITS_OF_A_FLOAT <= max(10 * size, 1)
    is_rounded = has_all_digits and 2 * gap <= printed.last_digit
    return is_rounded or gap <= SINGLE_NOISE * max(size, Fraction(1))


def amount_text(amount: Amount) -> str:
    return "nothing" if amount is None else exact_text(amount)


class Payouts:
    """Reads and checks the field `payout_NAME` of every answer."""

    def __init__(self, game: Game, bet: Bet) -> None:
        if bet.which_row.detail is Detail.CARD:
            raise InputError(
                f"{bet.name} depends on suits, and the stacks hold only one order of those; leave "
                "this field out, and check that bet with 'exact verify'"
            )
        self._game, self.bet = game, bet
        # An infinite shoe can deal every stack, so its schedule has every line.
        self._schedule = schedules_of(FairGame(game, Shoe.from_decks(INFINITE)), bet)[0]
        if self._schedule.value is None:
            raise InputError(f"{bet.name} is too much work to count; leave this field out")
        mispaid = (net for _, nets in known_mispayments(self._schedule) for net in nets)
        self._likely = list(dict.fromkeys([*self._schedule.nets, *mispaid]))
        self.amounts: list[Amount] = []  # each different one that was paid
        self._ways = Counter[Fraction]()
        self._paid_by_line: dict[int | None, set[Amount]] = defaultdict(set)
        self._is_paid_by_value = bet.detail is Detail.RANK and not bet.is_left_to_chance
        self.is_mispaid = False  # on a hand that was played rightly

    def _amount(self, cell: str) -> Amount:
        if cell.strip().lower() in BLANKS - {"-1"}:
            if self.bet.offered is None:
                raise InputError(
                    f"{quoted(cell)} is not a payout; give -1 for a loss, and 0 for a push"
                )
            return None
        printed = parse_rounded(cell)
        nearest = min(self._likely, key=lambda it: abs(it - printed.value))
        shortest = Fraction(f"{float(printed.value):.{_DIGITS_OF_A_FLOAT}g}")
        return next((it for it in (nearest, shortest) if _stands_for(printed, it)), printed.value)

    def read(self, cell: str) -> int:
        """The cell's place among `amounts`."""
        if (amount := self._amount(cell)) not in self.amounts:
            if len(self.amounts) > len(self._likely) + MAX_WRONG_AMOUNTS:
                raise InputError(
                    f"more than {MAX_WRONG_AMOUNTS:,} different amounts have been paid; give each "
                    "hand's net win on a stake of 1, and not a running total"
                )
            self.amounts.append(amount)
        return self.amounts.index(amount)

    def due(self, right: Hands, coups: Coups) -> tuple[Array, list[dict[Amount, int | None]]]:
        """The stacks in groups, and what each group may be paid, with the schedule's line for it.

        Dice and multipliers allow several amounts. The line is None where the bet is not on offer.
        """
        found = possible_lines(self._game, self.bet, right, coups)
        assert found
        groups, allowed = found
        amounts: list[dict[Amount, int | None]] = []
        for lines in allowed:
            amounts.append({self._schedule.nets[at]: at for at in self._schedule.places_of(lines)})
            if any(row == not_offered(self.bet) for row, _ in lines):
                amounts[-1] = {None: None, Fraction(0): None} | amounts[-1]
        return groups, amounts

    def _wrong(self, paid: Array, groups: Array, due: list[dict[Amount, int | None]]) -> Array:
        is_wrong = np.array([[amount not in each for amount in self.amounts] for each in due])
        wrong: Array = is_wrong[groups, paid]
        return wrong

    def check(
        self, paid: Array, right: Hands, coups: Coups, weights: Weights, is_played_rightly: Array
    ) -> Array:
        """Which stacks were paid wrongly. `paid` is what `read` gave for each."""
        groups, due = self.due(right, coups)
        wrong = self._wrong(paid, groups, due)
        self.is_mispaid |= bool((wrong & is_played_rightly).any())
        if self.bet.is_left_to_chance:
            return wrong
        # With no dice, each group has one line.
        lines = [next(iter(each.values())) for each in due]
        cases, size = groups * len(self.amounts) + paid, len(due) * len(self.amounts)
        ways, seen = weights.ways_by(cases, size), np.bincount(cases[is_played_rightly], None, size)
        for case in np.flatnonzero(np.bincount(cases)).tolist():
            group, at = divmod(case, len(self.amounts))
            line, amount = lines[group], self.amounts[at]
            if amount is not None and (amount or line is not None):  # a wager was taken
                self._ways[amount] += ways[case]
            if seen[case]:
                self._paid_by_line[line].add(amount)
        if self._is_paid_by_value:
            ranks = {slot: np.minimum(coups.ranks[slot], 10) for slot in range(6)}
            by_value = self.due(right, replace(coups, ranks=ranks))
            self._is_paid_by_value = not (self._wrong(paid, *by_value) & is_played_rightly).any()
        return wrong

    @property
    def house_edge(self) -> Fraction | None:
        """Of the payouts as they were given, for each unit of stake and fee."""
        if not self._ways.total():
            return None
        won = sum(amount * ways for amount, ways in self._ways.items())
        return Fraction(-won, self._ways.total()) / (1 + self.bet.fee)

    def _mispaid_lines(self) -> Iterator[str]:
        for line, paid in self._paid_by_line.items():
            if line is None:
                if paid - {None, Fraction(0)}:
                    yield f"{title_of(self.bet)} is settled on hands where it is not on offer"
            elif wrong := paid - {due := self._schedule.nets[line]}:
                some = "some " if len(paid) > 1 else ""
                amounts = " or ".join(sorted(map(amount_text, wrong))[:_MOST_LINES_NAMED])
                hands = line_text(self._schedule, line)
                yield f"{some}{hands} pay {amounts}, not {amount_text(due)}"

    def fault(self) -> str:
        """What is wrong with the payouts of hands that were played rightly."""
        name = title_of(self.bet)
        if self.bet.is_left_to_chance:
            return f"some payouts of {name} are none of those that its dice or multipliers allow"
        if self._is_paid_by_value:
            return f"{name} is paid by value, as if a king and a queen were of one rank"
        offered = {line: it for line, it in self._paid_by_line.items() if line is not None}
        if all(paid == {self._schedule.nets[line] + 1} for line, paid in offered.items()):
            return f"the payouts of {name} include the stake, but should be net: -1 for a loss"
        if self._paid_by_line.get(None, set()) <= {None, Fraction(0)}:
            for text, nets in known_mispayments(self._schedule):
                if all(paid == {nets[line]} for line, paid in offered.items()):
                    return text
        return "; ".join(list(self._mispaid_lines())[:_MOST_LINES_NAMED])
