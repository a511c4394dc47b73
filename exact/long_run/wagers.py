"""Several wagers on one coup, and their exact joint result."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

from exact.basics.errors import InputError, located, quoted
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Message, Option
from exact.basics.numbers import parse_amount
from exact.engine.distributions import check_countable, joint_counts, net_at
from exact.engine.schemes import Line
from exact.reading.games import choose_bets
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.pay_limits import NO_LIMITS, PayLimits
from exact.rules.position import Position

MAX_WAGERS = 20
LEAST_STAKE, MOST_STAKE = Fraction(1, 10**12), 10**15
BANKER, PLAYER, TIE = range(3)  # the rows of WINNER, and places in OUTCOMES
WINNER = Bet("winner", [("banker.wins", 1), ("player.wins", 1), ("tie", 1)])


@dataclass(frozen=True)
class Wager:
    bet: Bet
    stake: Fraction
    limits: PayLimits = NO_LIMITS  # in money

    def net_at(self, line: Line) -> Fraction | None:
        """What it nets on that line of its bet, per unit of outlay. None if it is not offered."""
        return net_at(self.bet, line, self.limits.in_stakes(self.stake))

    @property
    def outlay(self) -> Fraction:
        """The stake and its fee."""
        return self.stake * (1 + self.bet.fee)


def parse_money(typed: object, place: Message) -> Fraction:
    """Read a stake, a bankroll or a goal. An error names `place`."""
    amount = parse_amount(str(typed), place)
    with located(place):
        if not LEAST_STAKE <= amount <= MOST_STAKE:
            raise InputError(f"{quoted(typed)} is past the limit; give from 1e-12 to 1e15")
    return amount


def parse_wager(game: Game, name: Any, stake: object, limits: PayLimits, example: Option) -> Wager:
    """Read a bet's name, or take a `Bet`, with its stake."""
    bets, from_all = choose_bets(game, name)
    if from_all or len(bets) != 1:
        raise InputError("a wager is on one bet; name each, like ", example)
    [bet] = bets.values()
    return Wager(bet, parse_money(stake, f"the stake on {bet.name}"), limits)


def parse_wagers(game: Game, typed: Pairs | None, limits: PayLimits) -> tuple[Wager, ...]:
    """Read wagers such as "banker=100,tie=10"."""
    with located(Option("wager")):
        pairs = [] if typed is None else parse_pairs(typed, "banker=100")
    if not 1 <= len(pairs) <= MAX_WAGERS:
        raise InputError(
            f"give from 1 to {MAX_WAGERS} wagers, each like ", Option("wager", "banker=100")
        )
    wagers: dict[str, Wager] = {}
    for name, stake in pairs:
        wager = parse_wager(game, name, stake, limits, Option("wager", "banker=100"))
        if wager.bet.name in wagers:
            raise InputError(
                f"there are two wagers on {quoted(wager.bet.name)}; add their stakes up"
            )
        wagers[wager.bet.name] = wager
    return tuple(wagers.values())


@dataclass(frozen=True)
class JointResult:
    """How the wagers can end together on one coup.

    `chances` has what each wager nets per unit of outlay, or None if it is not offered.
    """

    wagers: tuple[Wager, ...]
    chances: Mapping[tuple[Fraction | None, ...], Fraction]

    @classmethod
    def of(
        cls, game: Game, position: Position, wagers: tuple[Wager, ...], counts_ties: bool = True
    ) -> "JointResult":
        """If not `counts_ties`, the chances are those of a coup that is known to be no tie."""
        bets = tuple(wager.bet for wager in wagers)
        for bet in bets:
            check_countable(game, bet, position)
        counts, _ = joint_counts(game, position, bets if counts_ties else (*bets, WINNER))
        merged: dict[tuple[Fraction | None, ...], int] = defaultdict(int)
        for lines, count in counts.items():
            if counts_ties or lines[-1][0] in (BANKER, PLAYER):
                merged[tuple(map(Wager.net_at, wagers, lines))] += count
        deals = sum(merged.values())
        return cls(wagers, {nets: Fraction(it, deals) for nets, it in merged.items() if it})

    def _in_money(self) -> Iterator[tuple[Sequence[Fraction], Fraction]]:
        for nets, chance in self.chances.items():
            amounts = [it.outlay * (net or 0) for it, net in zip(self.wagers, nets, strict=True)]
            yield amounts, chance

    @property
    def outlay(self) -> Fraction:
        """What it takes to cover every wager."""
        return sum((wager.outlay for wager in self.wagers), Fraction(0))

    def offer_rate(self, at: int) -> Fraction:
        return sum((it for nets, it in self.chances.items() if nets[at] is not None), Fraction(0))

    @property
    def action(self) -> Fraction:
        """The mean outlay, which is less where a bet is not always offered."""
        return sum(
            (it.outlay * self.offer_rate(at) for at, it in enumerate(self.wagers)), Fraction(0)
        )

    def distribution(self) -> dict[Fraction, Fraction]:
        found: dict[Fraction, Fraction] = defaultdict(Fraction)
        for nets, chance in self._in_money():
            found[sum(nets, Fraction(0))] += chance
        return dict(sorted(found.items()))

    def moments(self) -> tuple[list[Fraction], dict[tuple[int, int], Fraction]]:
        """Each wager's mean, and the covariance of each with itself and with each later one."""
        places, results = range(len(self.wagers)), list(self._in_money())
        means = [sum((nets[at] * it for nets, it in results), Fraction(0)) for at in places]
        covariances = {
            (one, other): sum(nets[one] * nets[other] * it for nets, it in results)
            - means[one] * means[other]
            for one, other in [*zip(places, places, strict=True), *combinations(places, 2)]
        }
        return means, covariances
