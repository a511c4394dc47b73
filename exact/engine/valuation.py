"""The odds of one position: its outcomes at once, and each bet when it is first asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from exact.basics.results import Result
from exact.engine.distributions import bet_values, check_countable, is_simple, why_not
from exact.engine.payouts import BetValue
from exact.engine.tallies import OUTCOME, tally
from exact.rules.bet import Bet
from exact.rules.chips import Chip
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.names import by_name
from exact.rules.pay_limits import NO_LIMITS, PayLimits
from exact.rules.position import Position
from exact.rules.shoe import Shoe


class BetValues(Result, Mapping[str, BetValue]):
    """Each bet's value by name or alias. A bet is counted when it is first read."""

    def __init__(
        self,
        game: Game,
        position: Position,
        bets: Mapping[str, Bet],
        limits: PayLimits = NO_LIMITS,
        chip: Chip | None = None,
    ) -> None:
        self._limits = limits  # in stakes
        self._chip = chip
        self._game, self._position, self._bets = game, position, dict(bets.items())
        self._values: dict[str, BetValue] = {}

    def __getitem__(self, name: str) -> BetValue:
        if value := self._values.get(name):
            return value
        bet = self._bets[name] if name in self._bets else by_name(self._bets.values())[name]
        if bet.name not in self._values:
            check_countable(self._game, bet, self._position)
            # All the bets that need only values cost little more than one of them.
            bets = list(filter(is_simple, self._bets.values())) if is_simple(bet) else [bet]
            for value in bet_values(self._game, self._position, bets):
                if self._limits or self._chip:
                    value = replace(value, limits=self._limits, chip=self._chip)
                self._values[value.bet.name] = value
        return self._values[bet.name]

    def __contains__(self, name: object) -> bool:
        return name in by_name(self._bets.values())

    def __iter__(self) -> Iterator[str]:
        return iter(self._bets)

    def __len__(self) -> int:
        return len(self._bets)

    def unsettled(self) -> dict[str, str]:
        """The bets that would raise when read, each with the reason."""
        reasons = {
            name: why_not(self._game, bet, self._position) for name, bet in self._bets.items()
        }
        return {name: reason for name, reason in reasons.items() if reason}


def outcome_deals(position: Position) -> tuple[int, dict[str, int]]:
    """The number of all deals, and the number that end in each outcome."""
    found, deals, _ = tally(position, OUTCOME)
    counts = {name: found.get((at,), 0) for at, name in enumerate(OUTCOMES)}
    if position.is_short:
        counts["unfinished"] = deals - sum(counts.values())
    return deals, counts


@dataclass(frozen=True, eq=False, repr=False)
class Odds(Result):
    """What `odds` gives. `banker`, `player`, `tie` and `unfinished` are the outcomes' chances.

    Attributes:
        deals: The ordered draws of as many cards as the coup can take.
        counts: Those deals, by outcome.
        bets: Each bet's `BetValue`, by name or alias.
        skipped: For each bet that "all" had to leave out, the reason.

    >>> odds = exact.odds(decks=1)
    >>> odds.counts["tie"], odds.deals
    (1372227328, 14658134400)
    >>> [row["bet"] for row in odds.to_dicts()]
    ['banker', 'player', 'tie']
    """

    game: Game
    position: Position
    deals: int
    counts: Mapping[str, int]
    bets: Mapping[str, BetValue]
    skipped: Mapping[str, str]
    stake: Fraction | None = None
    detail: bool = False
    limits: PayLimits = NO_LIMITS  # in money
    chip: Chip | None = None
    names_bets: bool = False  # whether the caller chose the bets

    @property
    def shoe(self) -> Shoe:
        """The cards that are left to deal."""
        return self.position.shoe

    def probability(self, outcome: str) -> Fraction:
        return Fraction(self.counts[outcome], self.deals)

    @property
    def banker(self) -> Fraction:
        return self.probability("banker")

    @property
    def player(self) -> Fraction:
        return self.probability("player")

    @property
    def tie(self) -> Fraction:
        return self.probability("tie")

    @property
    def unfinished(self) -> Fraction:
        return Fraction(self.counts.get("unfinished", 0), self.deals)
