"""A bet's rows as the levels of a search: which pays are left open, and what each could be."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from math import ceil, lcm

from exact.basics.errors import InputError, quoted
from exact.basics.messages import Option
from exact.basics.numbers import percent_text
from exact.engine.payouts import BetValue, table_lines
from exact.pricing.prices import priced_rows
from exact.pricing.table_search import Cost, Level, Pays, Search, in_order
from exact.rules.bet import Bet
from exact.rules.pay_limits import NO_LIMITS
from exact.rules.row import MAX_PAYS

MAX_PAY_LEVELS = 12
NO_TOP = Fraction(MAX_PAYS + 1)  # above every pay
_MOST_MULTIPLES = 2**62  # of a step; a longer range has no len
# Up to each bound, the step between pays that a felt could show. Further up, it grows tenfold.
_FINE_STEPS = ((2, Fraction(1, 20)), (5, Fraction(1, 2)))
_WHOLE_STEPS = ((30, 1), (100, 5), (300, 10))


def _step_at(pay: Fraction, is_whole: bool) -> Fraction:
    """The step from this pay to the next that a felt could show."""
    for bound, step in _WHOLE_STEPS if is_whole else (*_FINE_STEPS, *_WHOLE_STEPS):
        if pay < bound:
            return Fraction(step)
    return 10 * _step_at(pay / 10, True) if pay >= 1000 else Fraction(50)


@cache
def _round_pays(is_whole: bool) -> tuple[Fraction, ...]:
    """Every pay that a felt is likely to show, rising."""
    pays = [_step_at(Fraction(0), is_whole)]
    while (pay := pays[-1] + _step_at(pays[-1], is_whole)) <= MAX_PAYS:
        pays.append(pay)
    return tuple(pays)


def with_pays(bet: Bet, pays: Mapping[int, Fraction]) -> Bet:
    """The bet with new pays for the rows at those indexes."""
    return bet.vary(
        rows=[replace(it, pays=pays.get(at, it.pays)) for at, it in enumerate(bet.rows)]
    )


@dataclass(frozen=True)
class OpenPay:
    """One pay that is sought, for one row or for several that pay alike.

    Attributes:
        rows: Their indexes.
        now: What they pay now.
        costs: What the house edge falls by for each unit that they pay, in parts. Each part is
            keyed by its top: the pay past which a cap on wins leaves it no more to pay.
        above, below: The pay must lie strictly between these.
    """

    rows: tuple[int, ...]
    now: Fraction
    costs: Mapping[Fraction, Fraction]
    above: Fraction
    below: Fraction


def alike_rows(bet: Bet) -> dict[Fraction, list[int]]:
    """The indexes of the paying rows, by their pay, with the least pay first."""
    pays = sorted({bet.rows[at].pays for at in priced_rows(bet)})
    return {pay: [at for at, row in enumerate(bet.rows) if row.pays == pay] for pay in pays}


def open_pays(value: BetValue, before: Bet, fixed: Mapping[int, Fraction]) -> list[OpenPay]:
    """The pays that are left to seek, rising. The rows keep the order of size that they had.

    Args:
        value: Of the bet with its `fixed` pays.
        before: The bet without them.
    """
    free = {now: rows for now, rows in alike_rows(before).items() if rows[0] not in fixed}
    costs = {now: costs_of(value, rows) for now, rows in free.items()}
    # A row that no hand meets moves no edge, and so keeps its pay.
    sought = [now for now in free if costs[now]]
    held = [(before.rows[at].pays, pay) for at, pay in fixed.items() if pay > 0]
    held = [(old, new) for old, new in held if old > 0]
    held += [(now, now) for now in free if now not in sought]
    found = []
    for now in sought:
        floors = [
            *(before.rows[at].less for at in free[now]),
            *(new for old, new in held if old < now),
        ]
        ceiling = min((new for old, new in held if old > now), default=NO_TOP)
        found.append(OpenPay(tuple(free[now]), now, costs[now], max(floors), ceiling))
    if not found:
        raise InputError(
            f"{quoted(before.name)} has an edge of {percent_text(value.house_edge, 4)}, and no "
            "pay that is free to change would move it",
            ("; rows that pay alike stay alike, so leave a row out of ", Option("fix"))
            if fixed
            else "; choose another bet or shoe",
        )
    if len(found) > MAX_PAY_LEVELS:
        raise InputError(
            f"{quoted(before.name)} has {len(found)} different pays to seek, past the limit of "
            f"{MAX_PAY_LEVELS}; hold some with ",
            Option("fix"),
            ", or choose one row with ",
            Option("row"),
        )
    return found


def costs_of(value: BetValue, rows: Sequence[int]) -> dict[Fraction, Fraction]:
    """The `costs` of an `OpenPay` for those winning rows; empty if their pay moves no edge."""
    bet, cap = value.bet, value.limits.max_win

    def uncapped_edge(more: int) -> Fraction:
        repriced = with_pays(bet, {at: bet.rows[at].less + more for at in rows})
        return replace(value, bet=repriced, limits=NO_LIMITS).house_edge

    # With no cap the edge is linear in the pay. Each line of the return table has a share.
    if not (cost := uncapped_edge(1) - uncapped_edge(2)):
        return {}
    shares: dict[Fraction, Fraction] = defaultdict(Fraction)
    for row, multiplier, count in table_lines(value):
        if row in rows and count:
            top = (cap / (1 - bet.commission) + bet.rows[row].less) / multiplier if cap else NO_TOP
            shares[top] += multiplier * count
    return {top: cost * share / sum(shares.values()) for top, share in shares.items()}


@dataclass(frozen=True)
class TableSpace:
    """The tables that a bet could have, with pays and edges as the whole numbers of a `Search`.

    Attributes:
        value: The bet as it is.
        pays: Those that are left open.
        step: The spacing of pays that the user gave, if any.
    """

    value: BetValue
    pays: Sequence[OpenPay]
    step: Fraction | None

    @cached_property
    def _per_stake(self) -> int:
        """The whole numbers of the search in a pay of 1."""
        steps = [self.step or _FINE_STEPS[0][1], *(each.now for each in self.pays)]
        tops = [top for each in self.pays for top in each.costs]
        return lcm(*(number.denominator for number in steps + tops))

    @cached_property
    def per_edge(self) -> int:
        """The whole numbers of the search in an edge of 100%."""
        costs = (cost for each in self.pays for cost in each.costs.values())
        return self._per_stake * lcm(*(cost.denominator for cost in costs))

    @cached_property
    def highest_edge(self) -> Fraction:
        """The house edge with every open pay at nothing."""
        spent = (cost * min(it.now, top) for it in self.pays for top, cost in it.costs.items())
        return self.value.house_edge + sum(spent)

    @cached_property
    def lowest_edge(self) -> Fraction:
        """The house edge with every open pay at the cap."""
        spent = (cost * top for it in self.pays for top, cost in it.costs.items())
        return self.highest_edge - sum(spent)

    def cost_at(self, edge: Fraction) -> Fraction:
        """What a table with that edge costs."""
        return (self.highest_edge - edge) * self.per_edge

    def round_pays(self, pay: OpenPay) -> Sequence[int]:
        """The round pays, and the present one. They are whole if that is."""
        pays = (pay.now, *_round_pays(is_whole=pay.now.denominator == 1))
        return sorted({each.numerator * self._per_stake // each.denominator for each in pays})

    def every_pay(self, pay: OpenPay) -> Sequence[int]:
        """Each multiple of the step. By default that is 1, or 1/2 for a pay like 3/2, and so on."""
        step = int((self.step or Fraction(1, pay.now.denominator)) * self._per_stake)
        return range(step, min(MAX_PAYS * self._per_stake, step * _MOST_MULTIPLES) + 1, step)

    def _level(self, pay: OpenPay, choices: Sequence[int], lower: Level | None) -> Level:
        """The level for one open pay. `lower` is the level for the next smaller pay, if any."""
        per_pay = self.per_edge // self._per_stake
        cost = Cost(
            (int(top * self._per_stake), int(it * per_pay)) for top, it in pay.costs.items()
        )
        start = bisect_right(choices, pay.above * self._per_stake)
        stop = bisect_left(choices, pay.below * self._per_stake)
        aim = min(int(pay.now * self._per_stake), cost.tops[-1])
        level = Level(choices[start:stop], cost, float(aim))
        last = level.last_to_try(lower.pays[-1] if lower and lower.pays else 0)
        return replace(level, pays=level.pays[: last + 1])

    def search(
        self, choices: Callable[[OpenPay], Sequence[int]], edge: Fraction, reach: int | None = None
    ) -> Search | None:
        """A search that starts from the present pays, all scaled alike to give about that edge.

        Args:
            choices: Gives the pays that a level may have.
            reach: A pay may be this many times less or more than it is, or than it is scaled to.

        Returns:
            None if no such pays keep the rows in order.
        """
        levels: list[Level] = []
        for pay in self.pays:
            levels.append(self._level(pay, choices(pay), levels[-1] if levels else None))
        if (ordered := in_order(levels)) is None:
            return None
        aimed = _aimed(ordered, self.cost_at(edge))
        if reach:
            aimed = [
                _within_reach(it, old.aim, reach) for it, old in zip(aimed, levels, strict=True)
            ]
        return None if (ordered := in_order(aimed)) is None else Search(ordered)

    def by_row(self, table: Sequence[int]) -> dict[int, Fraction]:
        """A table's pays in stakes, by the index of each row.

        Under a cap of 40, a row that pays 50 now and 40 in the table is unchanged, so it keeps 50.
        """
        pays: dict[int, Fraction] = {}
        higher = NO_TOP
        for each, whole in reversed(list(zip(self.pays, table, strict=True))):
            pay = Fraction(whole, self._per_stake)
            if max(each.costs) <= pay < each.now < min(higher, each.below):
                pay = each.now
            pays |= dict.fromkeys(each.rows, pay)
            higher = pay
        return pays

    def valued(self, table: Pays) -> BetValue:
        """The bet with those pays. Pays change no count, so nothing is counted again."""
        return replace(self.value, bet=with_pays(self.value.bet, self.by_row(table)))


def _aimed(levels: Sequence[Level], cost: Fraction) -> list[Level]:
    """The levels with their aims scaled alike, as far as their pays go, to come to that cost."""

    def aims(scale: float) -> list[float]:
        return [min(max(it.aim * scale, it.pays[0]), it.pays[-1]) for it in levels]

    def cost_at(doublings: float) -> int:
        scaled = zip(levels, aims(2**doublings), strict=True)
        return sum(level.cost.of(round(aim)) for level, aim in scaled)

    low, high = -128.0, 128.0  # doublings that span every ratio of two pays
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if cost_at(middle) < cost else (low, middle)
    return [replace(level, aim=aim) for level, aim in zip(levels, aims(2**high), strict=True)]


def _within_reach(level: Level, now: float, reach: int) -> Level:
    """The level with only the pays near its aim or its present pay, and the next one below them."""
    low, high = min(now, level.aim) / reach, ceil(max(now, level.aim) * reach)
    start = max(bisect_right(level.pays, low) - 1, 0)
    return replace(level, pays=level.pays[start : bisect_right(level.pays, high)])
