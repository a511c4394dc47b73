"""The odds of one position: its outcomes at once, and each bet when it is first asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from exact.basics.errors import InputError, quoted
from exact.engine.payouts import BetValue
from exact.engine.polynomial import Polynomial
from exact.engine.ranks_and_suits import refined_counts, too_much_work
from exact.engine.walk import outcome_polynomial, walk
from exact.rules.bet import Bet
from exact.rules.cards import Detail
from exact.rules.conditions.terms import Conditions
from exact.rules.conditions.vocabulary import Need
from exact.rules.coups import OUTCOMES, SLOTS
from exact.rules.game import Game
from exact.rules.position import Known, Position
from exact.rules.shoe import Shoe
from exact.rules.tableau import Tableau


@lru_cache(maxsize=256)
def row_polynomial(
    tableau: Tableau, known: Known, depth: int, conditions: Conditions
) -> Polynomial:
    """Deals decided by each row of a bet that needs only values."""
    paths = walk(tableau, known, conditions.ordered)
    rows = len(conditions.terms)
    return paths.polynomial(conditions.decide(paths.coups), rows + 1, depth).only(slice(rows))


@lru_cache(maxsize=8)
def _joint_polynomial(
    tableau: Tableau, known: Known, depth: int, bets: tuple[Conditions, ...]
) -> Polynomial:
    return Polynomial.stack([row_polynomial(tableau, known, depth, bet) for bet in bets])


def why_not(bet: Bet, position: Position) -> str | None:
    """Why the bet cannot be valued in this position, if it cannot."""
    if bet.detail is Detail.VALUE:
        return None
    for slot, need in enumerate(bet.conditions.needs):
        if not need:
            continue
        detail, facts, example = (
            (Detail.RANK, "ranks", "by rank, naming T, J, Q and K")
            if need == Need.RANK
            else (Detail.CARD, "suits", 'by card, as in "AS=8,AH=8,..."')
        )
        card = position.felt[slot]
        if card and card.detail < detail:
            return f"needs {facts}, and {SLOTS[slot]} is known only as {card}; name it in full"
        if not card and not position.shoe.gives(detail):
            return (
                f"needs {facts}, which this shoe does not give; use full decks or give the shoe "
                f"{example}, and name the {facts} of any cards taken out"
            )
    return too_much_work(position, bet.conditions)


def check_countable(bet: Bet, position: Position) -> None:
    if reason := why_not(bet, position):
        raise InputError(f"bet {quoted(bet.name)} {reason}")


class BetValues(Mapping[str, BetValue]):
    """Each bet's value by name. A bet is counted when it is first read."""

    def __init__(self, position: Position, bets: Mapping[str, Bet], finished: int) -> None:
        self._position, self._bets, self._finished = position, bets, finished
        self._values: dict[str, BetValue] = {}

    def __getitem__(self, name: str) -> BetValue:
        if name not in self._values:
            bet = self._bets[name]
            if bet.detail is Detail.VALUE:
                self._count_value_bets()
            else:
                self._values[name] = self._refined(bet)
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._bets

    def __iter__(self) -> Iterator[str]:
        return iter(self._bets)

    def __len__(self) -> int:
        return len(self._bets)

    def __repr__(self) -> str:
        return f"BetValues({', '.join(self._bets)})"

    def _count_value_bets(self) -> None:
        # All together, since they share the shoe's monomials.
        position, deals = self._position, self._position.deals
        bets = [bet for bet in self._bets.values() if bet.detail is Detail.VALUE]
        conditions = tuple(bet.conditions for bet in bets)
        joint = _joint_polynomial(position.tableau, position.known, position.depth, conditions)
        counts, start = joint.at(position.shoe), 0
        for bet in bets:
            rows = counts[start : start + len(bet.rows)]
            self._values[bet.name] = BetValue(bet, (*rows, self._finished - sum(rows)), deals)
            start += len(rows)

    def _refined(self, bet: Bet) -> BetValue:
        position = self._position
        check_countable(bet, position)
        # Suits that only cards on the felt must show are not asked of the shoe.
        detail = min(bet.detail, position.shoe.detail)
        counts = refined_counts(position, bet.conditions, detail)
        return BetValue(bet, tuple(counts), position.shoe.ways(position.depth, detail))


@dataclass(frozen=True, eq=False)
class Odds:
    """`counts` holds deals by outcome; `skipped` holds the reason for each bet left out."""

    game: Game = field(repr=False)
    position: Position = field(repr=False)
    deals: int
    counts: Mapping[str, int]
    bets: Mapping[str, BetValue]
    skipped: Mapping[str, str]

    @classmethod
    def of(
        cls, game: Game, position: Position, bets: Mapping[str, Bet], skipped: Mapping[str, str]
    ) -> "Odds":
        polynomial = outcome_polynomial(position.tableau, position.known, position.depth)
        finished, deals = polynomial.at(position.shoe), position.deals
        counts = dict(zip(OUTCOMES, finished, strict=True))
        if position.depth < position.known.count(None):
            counts["unfinished"] = deals - sum(finished)
        return cls(game, position, deals, counts, BetValues(position, bets, sum(finished)), skipped)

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
