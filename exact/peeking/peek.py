"""`exact.peek`: what it is worth to know some of the coming cards before the bet."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Unpack

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, check_switch, quoted
from exact.basics.messages import Option
from exact.basics.results import Result
from exact.basics.words import counted
from exact.engine.distributions import questions_of, value_by_sight, why_not
from exact.engine.sights import VALUES, slots_in_dealing_order
from exact.peeking.seen import Group, Groups, Places, group_text, parse_groups, parse_places
from exact.peeking.splits import best_split, by_group
from exact.reading.games import BetNames, GameSource, choose_bets, listed_bets
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.bet import Bet
from exact.rules.cards import Cards, Detail
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.position import Position
from exact.rules.shoe import Shoe

MOST_SIGHTS = 10_000_000  # over all the bets; that many take about a gigabyte
_SIT_OUT = -1


@dataclass(frozen=True)
class Sight:
    """One thing that the bettor can see, and what each bet is then worth.

    Attributes:
        seen: The value or group of each known card, in dealing order, as in "9 T" or "6-9 A-5,T".
        chance: How often it is seen. This includes the other order of one hand's opening cards.
        ev: Each bet's expected value. It is None for a bet that is then never offered.
        best: The bet to place, or None to sit out.

    >>> nine = exact.peek(see=1).rows[8]
    >>> nine.seen, nine.chance, nine.best
    ('9', Fraction(1, 13), 'player')
    """

    seen: str
    chance: Fraction
    ev: dict[str, Fraction | None]
    best: str | None


@dataclass(frozen=True, eq=False)
class _Counts:
    """Whole numbers on one scale, with a column for each sight that can happen."""

    groups: Array  # a row for each known card: which group it is in
    deals: Array
    wins: Array  # a row for each bet: its net win, added up over those deals
    offers: Array  # a row for each bet: the deals on which it is offered
    merges_orders: bool


@dataclass(frozen=True, eq=False, repr=False)
class Peek(Result):
    """What `peek` gives. Its figures are exact fractions, for a stake of 1.

    Attributes:
        places: The known cards' places in dealing order, from 1.
        groups: The values that the bettor can tell apart, with 0 for a ten-valued card.
        is_best_split: Whether the groups were searched for.
        skipped: For each bet that "all" had to leave out, the reason.

    >>> exact.peek(see=1, must_bet=True).share_bet
    Fraction(1, 1)
    """

    game: Game
    position: Position
    places: tuple[int, ...]
    groups: list[Group]
    is_best_split: bool
    must_bet: bool
    bets: dict[str, Bet]
    skipped: dict[str, str]
    detail: bool
    _counts: _Counts = field(compare=False)

    @property
    def shoe(self) -> Shoe:
        return self.position.shoe

    @cached_property
    def _choices(self) -> Array:
        """For each sight, the index of the best bet, or _SIT_OUT."""
        wins = self._counts.wins
        return np.where((wins.max(axis=0) > 0) | self.must_bet, wins.argmax(axis=0), _SIT_OUT)

    def _when_chosen(self, by_bet: Array) -> dict[str, Fraction]:
        deals = self._counts.deals.sum()
        return {
            name: Fraction(by_bet[at, self._choices == at].sum(), deals)
            for at, name in enumerate(self.bets)
        }

    @cached_property
    def share_by_bet(self) -> dict[str, Fraction]:
        """The share of all hands on which each bet is placed."""
        return self._when_chosen(self._counts.offers)

    @cached_property
    def ev_by_bet(self) -> dict[str, Fraction]:
        """Each bet's part of `ev_per_coup`."""
        return self._when_chosen(self._counts.wins)

    @property
    def ev_per_coup(self) -> Fraction:
        """The bettor's mean win for each hand dealt, including those that are sat out."""
        return sum(self.ev_by_bet.values(), Fraction(0))

    @property
    def share_bet(self) -> Fraction:
        """The share of hands on which a bet is placed."""
        return sum(self.share_by_bet.values(), Fraction(0))

    @property
    def ev_per_wager(self) -> Fraction | None:
        """The bettor's mean win for each bet placed; None if no bet ever is."""
        return self.ev_per_coup / self.share_bet if self.share_bet else None

    @property
    def merges_orders(self) -> bool:
        """Whether some row stands for both orders of a hand's opening cards."""
        return self._counts.merges_orders

    @property
    def row_count(self) -> int:
        """How many `rows` there are, without making them."""
        return len(self._counts.deals)

    @cached_property
    def rows(self) -> list[Sight]:
        """A `Sight` for each thing that can be seen."""
        counts, names = self._counts, list(self.bets)
        labels, all_deals = [group_text(it) for it in self.groups], counts.deals.sum()
        columns = (counts.groups.T, counts.deals, counts.wins.T, counts.offers.T, self._choices)
        rows = []
        for groups, deals, wins, offers, choice in zip(
            *(it.tolist() for it in columns), strict=True
        ):
            ev = {
                name: Fraction(won, offered) if offered else None
                for name, won, offered in zip(names, wins, offers, strict=True)
            }
            best = None if choice == _SIT_OUT else names[choice]
            seen = " ".join(labels[group] for group in groups)
            rows.append(Sight(seen, Fraction(deals, all_deals), ev, best))
        return rows


@takes_prices
def peek(
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    *,
    see: Places | None = None,
    group: Groups = None,
    bet: BetNames = None,
    must_bet: bool = False,
    decks: int | str | None = None,
    remove: Cards = (),
    detail: bool = False,
    **prices: Unpack[Prices],
) -> Peek:
    """What it is worth to know some of the next six cards before betting.

    For each thing that can be seen, the bettor puts 1 on the best bet, or sits out if no bet is
    worth more than zero.

    Args:
        shoe, game, decks, remove: As for `odds`.
        see: The places of the known cards, from 1 to 6, as in "1,2,3,4" or [1, 3]. Places count
            the cards in dealing order, which is Player, Banker, Player, Banker, then third cards.
        group: By default the cards are known by value. With "6-9" or [6, 7, 8, 9], each is known
            only as in that group or not. Several groups go in a list, as in ["A-3", "6-9"].
            "best" tries every way to split the values in two.
        bet: The bets to choose from, which must need no suits. By default, Banker, Player and Tie.
        must_bet: The bettor may not sit out, and takes the least bad bet.
        detail: Whether `render` shows every row of a long table.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.

    >>> first_card = exact.peek(see=1, group="6-9")
    >>> first_card.ev_per_coup
    Fraction(6604082064256, 97624966318425)
    >>> [(row.seen, row.best) for row in first_card.rows]
    [('6-9', 'player'), ('A-5,T', 'banker')]
    """
    check_switch("must_bet", must_bet)
    check_switch("detail", detail)
    places, groups = parse_places(see), parse_groups(group)
    setting = Setting.of(game, prices, shoe, decks, remove)
    position = setting.position()
    bets, skipped = _chosen(setting.game, position, bet)
    setting.check_prices_used(bets.values())
    _check_size(position.shoe, places, len(bets))

    deals, wins, offers = _by_value(setting.game, position, list(bets.values()), places)
    told_apart = groups or best_split(wins, must_bet)
    deals, wins, offers = (by_group(it, told_apart, len(places)) for it in (deals, wins, offers))
    return Peek(
        setting.game,
        position,
        places,
        told_apart,
        is_best_split=groups is None,
        must_bet=bool(must_bet),
        bets=bets,
        skipped=skipped,
        detail=bool(detail),
        _counts=_merged(deals, wins, offers, _axes_of_hands(position, places)),
    )


def _why_not_peeked(game: Game, bet: Bet, position: Position) -> str | None:
    if any(questions.detail is Detail.CARD for questions in questions_of(game, bet)):
        why = " through its multipliers" if any(row.multiplier for row in bet.rows) else ""
        return f"depends on suits{why}, and peek does not count suits; choose another bet"
    return why_not(game, bet, position)


def _chosen(
    game: Game, position: Position, names: BetNames
) -> tuple[dict[str, Bet], dict[str, str]]:
    """The bets to choose from, and why "all" leaves out each of the others."""
    main_bets = [bet for name, bet in game.bets.items() if name in OUTCOMES]
    bets, optional = choose_bets(game, listed_bets(names) or main_bets)
    reasons = {name: _why_not_peeked(game, bet, position) for name, bet in bets.items()}
    skipped = {name: reason for name, reason in reasons.items() if reason}
    for name, reason in skipped.items():
        if name not in optional or len(skipped) == len(bets):
            raise InputError(f"bet {quoted(name)} {reason}")
    return {name: bet for name, bet in bets.items() if name not in skipped}, skipped


def _check_size(shoe: Shoe, places: tuple[int, ...], bets: int) -> None:
    if max(places) > shoe.size:
        raise InputError(
            f"the shoe holds {counted(shoe.size, 'card')}, so there is no card {max(places)}; "
            "leave that place out of ",
            Option("see"),
        )
    if bets > (most := MOST_SIGHTS // VALUES ** len(places)):
        raise InputError(
            f"with {len(places)} known cards the limit is {most} bets, and {bets} are named; "
            "name fewer bets, or fewer places"
        )


def _by_value(
    game: Game, position: Position, bets: list[Bet], places: tuple[int, ...]
) -> tuple[Array, Array, Array]:
    """The deals, and each bet's wins and offers, with an axis for each known card's value."""
    from_zero, shape = tuple(place - 1 for place in places), [VALUES] * len(places)
    found = [value_by_sight(game, position, bet, from_zero).exact_evs() for bet in bets]
    # Each bet has scaled the deals so that its own wins are whole. They need one common scale.
    totals = [deals.sum() for _, _, deals in found]
    factors = [lcm(*totals) // total for total in totals]
    wins, offers, deals = np.array(found).swapaxes(0, 1) * np.array(factors, object)[:, None]
    return deals[0].reshape(shape), wins.reshape(-1, *shape), offers.reshape(-1, *shape)


def _axes_of_hands(position: Position, places: tuple[int, ...]) -> list[tuple[int, int]]:
    """For each hand whose two opening cards are both known, their axes, counted from the last."""
    slot_at = dict(enumerate(slots_in_dealing_order(position), 1))
    axis_of = {slot_at.get(place): axis for axis, place in enumerate(places, -len(places))}
    openings = ((0, 1), (3, 4))
    return [(axis_of[one], axis_of[two]) for one, two in openings if {one, two} <= set(axis_of)]


def _merged(deals: Array, wins: Array, offers: Array, hands: list[tuple[int, int]]) -> _Counts:
    """List the sights that can happen, with one for both orders of a hand's opening cards.

    The orders stay apart if they change a figure, as they do for a bet on Player's first card.
    """
    groups = np.indices(deals.shape)
    orders = np.ones(deals.shape, np.int8)
    for one, two in hands:
        if all((it == it.swapaxes(one, two)).all() for it in (wins, offers)):
            orders[groups[one] < groups[two]] *= 2
            orders[groups[one] > groups[two]] = 0
    kept = (orders > 0) & (deals > 0)
    deals, wins, offers = (it[..., kept] * orders[kept] for it in (deals, wins, offers))
    return _Counts(groups[:, kept], deals, wins, offers, bool((orders > 1).any()))
