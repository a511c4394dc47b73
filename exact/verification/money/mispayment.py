"""Why logged money differs from the rules. One diagnosis serves payouts, nets and bankrolls."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from exact.basics.arrays import Array
from exact.basics.numbers import exact_text
from exact.rules.bet import Bet, net_of
from exact.rules.coups import OUTCOMES
from exact.verification.findings import Findings
from exact.verification.money.schedules import Schedule
from exact.verification.money.stretch import Amounts

# Simulators compute in floats, and write 95.00000000000001 for 95.
FLOAT_NOISE = 1e-9
# A float32 is this far from the number that it stands for, after a step or two of arithmetic.
SINGLE_NOISE = 2.0**-22
LEAST_FOR_A_PATTERN = 5  # amounts; fewer may be alike by chance
NEARLY_ALL = 0.9  # leaves room for a top-up or two among the faulty steps
_MOST_FAULTS_NAMED = 4
# By what each does to a payout.
_MISCOUNTS = {-1: "counted with the wrong sign", 2: "counted twice", 0: "not counted"}
_UNITS = [Fraction(cents, 100) for cents in (1, 5, 10, 25, 50, 100, 500)]


def title_of(bet: Bet) -> str:
    return bet.name.title() if bet.name in OUTCOMES else bet.name


def _without_commission(schedule: Schedule) -> list[Fraction]:
    bet = schedule.shown.with_commission(0)
    return [schedule.outlay * net_of(bet, win) for win in schedule.wins]


@lru_cache(maxsize=64)
def known_mispayments(schedule: Schedule) -> list[tuple[str, list[Fraction]]]:
    return list(_mispayments(schedule))


def _mispayments(schedule: Schedule) -> Iterator[tuple[str, list[Fraction]]]:
    """Each way that simulators have paid a bet wrongly, with the net win of each line then."""
    bet, name = schedule.shown, title_of(schedule.bet)

    def paying(changed: Callable[[Fraction], Fraction], by: Bet = bet) -> list[Fraction]:
        return [schedule.outlay * net_of(by, changed(win)) for win in schedule.wins]

    def adding(to_wins: int, to_others: int = 0) -> list[Fraction]:
        lines = zip(schedule.nets, schedule.wins, strict=True)
        return [net + (to_wins if win > 0 else to_others) for net, win in lines]

    if bet.commission:
        pays = f"{exact_text(max(schedule.wins))} to 1, " if len(schedule.levels) <= 3 else ""
        yield f"{name} wins were paid {pays}with no commission", _without_commission(schedule)
    elif bet.name == "player":
        charged = paying(lambda win: win, bet.with_commission("5%"))
        yield "Player wins were charged Banker's commission", charged
    if max(schedule.wins) > 1:
        short = paying(lambda win: win - 1 if win > 1 else win)
        yield f'{name} wins were paid "for 1", not "to 1", which is one stake short', short
    else:
        yield f"{name} wins did not get their stake back", adding(-1)
        yield f"{name} wins were credited their stake twice", adding(1)
    if 0 in schedule.wins:
        yield f"pushes on {name} were settled as losses", paying(lambda win: win or Fraction(-1))
    yield f"the stake on {name} was never taken", adding(1, 1)
    yield f"the stake on {name} was taken twice", adding(-1, -1)


def are_singles(amounts: Array) -> Array:
    """Whether each is a float32, written in full or in its fewest digits."""
    with np.errstate(over="ignore"):
        singles = amounts.astype(np.float32)
    found: Array = (singles == amounts) | (singles.astype(str).astype(float) == amounts)
    return found


def is_multiple(amounts: Array, unit: float | Array, noise: Array) -> Array:
    return np.asarray(abs(amounts - np.round(amounts / unit) * unit) <= noise)


def line_text(schedule: Schedule, line: int) -> str:
    """As in "Banker wins" and "losses on Tie"."""
    name, win = title_of(schedule.bet), schedule.wins[line]
    text = f"{name} wins" if win > 0 else f"{'losses' if win else 'pushes'} on {name}"
    rows, row = schedule.bet.rows, schedule.lines[line][0]
    alike = sum((it > 0, it < 0) == (win > 0, win < 0) for it in schedule.wins)
    return f"{text} ({rows[row].when})" if alike > 1 and row < len(rows) else text


def _paid_text(schedule: Schedule, line: int, net: float) -> str:
    if net in (0, -1):
        paid = f"were settled as {'losses' if net else 'pushes'}"
    else:
        paid = f"were paid {net:g} to 1" if net > 0 else f"cost {-net:g} stakes"
    right = f", not {schedule.floats[line]:g} to 1" if schedule.wins[line] > 0 and net > 0 else ""
    return f"{line_text(schedule, line)} {paid}{right}"


@dataclass(frozen=True, eq=False)
class Mistake:
    """One way of paying wrongly, held against the logged amounts."""

    text: str
    is_known: bool  # simulators are known to make it; any other was read off the amounts
    amounts: Amounts
    concerns: Array  # the amounts that it would change
    explains: Array  # those of them that are just as it would make them
    exact_fits: int  # how many of those need no allowance for rounding

    @cached_property
    def occasion(self) -> str | None:
        """When it is made: "" for always, or words like "when Banker wins on 6, ", or None."""
        made = self.explains.sum()
        if made >= NEARLY_ALL * self.concerns.sum():
            return ""
        traits = self.amounts.stretch.traits if made >= LEAST_FOR_A_PATTERN else {}
        for trait, rows in traits.items():
            could_be_made = rows[self.amounts.rows] & self.concerns
            if could_be_made[self.explains].all() and made >= NEARLY_ALL * could_be_made.sum():
                return f"when {trait}, "
        return None

    @property
    def is_always_made(self) -> bool:
        """Whether it is made on nearly every hand where it can be, or every hand of some kind."""
        return self.occasion is not None

    def __str__(self) -> str:
        return ("on some hands, " if self.occasion is None else self.occasion) + self.text


def _faults_of_caps(amounts: Amounts, wrong: Array) -> Iterator[tuple[str, Array]]:
    """A stated cap that was not applied, or a cap that was not stated, and the excess of each."""
    stretch = amounts.stretch
    due = stretch.stakes * stretch.nets
    if any(schedule.max_win for schedule in stretch.schedules):
        in_full = np.zeros(len(due))
        for schedule in stretch.schedules:
            is_own = stretch.on(schedule)
            in_full[is_own] = stretch.stakes[is_own] * schedule.floats[stretch.lines[is_own]]
        yield "wins past the table's cap were paid in full", amounts.summed(in_full - due)
    owed = amounts.summed(due)[wrong]
    paid = (owed + amounts.excess[wrong]).round(6)
    cap = Counter(paid.tolist()).most_common(1)[0][0]
    # Only where it stands for different wins is one sum a cap, and not just a wrong pay.
    if cap > 0 and len(np.unique(owed[(paid == cap) & (owed > cap)])) > 1:
        text = (
            f"wins were capped at {cap:.12g}; if the table has that cap, give --max-win {cap:.12g}"
        )
        yield text, amounts.summed(np.minimum(due, cap) - due)


def _known_mistakes(amounts: Amounts, schedule: Schedule) -> Iterator[tuple[str, Array]]:
    """Each usual mistake in paying one bet, and the excess that it would give."""
    for text, nets in known_mispayments(schedule):
        yield text, amounts.excess_under(schedule, np.array(nets, dtype=float))
    for factor, how in _MISCOUNTS.items():
        text = f"wins and losses on {title_of(schedule.bet)} were {how}"
        yield text, amounts.excess_under(schedule, factor * schedule.floats)


def _other_pays(
    amounts: Amounts, schedule: Schedule, suspects: Array
) -> Iterator[tuple[str, Array]]:
    """The commonest pays that those wagers got in place of the right ones, and each excess."""
    stretch = amounts.stretch
    for line in np.unique(stretch.lines[suspects]).tolist():
        staked = amounts.summed(stretch.stakes * (suspects & (stretch.lines == line)))
        paid = schedule.floats[line] + amounts.excess[staked > 0] / staked[staked > 0]
        # Two places for amounts that are rounded, and six for a pay such as 0.975.
        counts = (Counter(paid.round(places).tolist()) for places in (2, 6))
        for net in dict.fromkeys(net for it in counts for net, _ in it.most_common(2)):
            nets = schedule.floats.copy()
            nets[line] = net
            yield _paid_text(schedule, line, net), amounts.excess_under(schedule, nets)


def _wrong_stakes(amounts: Amounts) -> Iterator[tuple[str, Array]]:
    """A betting system that changes its stake before the hand is logged, or before it is paid."""
    stakes, nets = amounts.stretch.stakes, amounts.stretch.nets
    for shift, which in ((1, "previous"), (-1, "next")):
        excess = amounts.summed((np.roll(stakes, shift) - stakes) * nets)
        yield f"wagers were paid on the {which} wager's stake", excess


def mistakes(amounts: Amounts, wrong: Array) -> Iterator[Mistake]:
    """What might explain the wrong amounts: a known mistake, another pay or stake, or one sum."""
    if not wrong.any():
        return
    stretch = amounts.stretch

    def tried(text: str, excess: Array, *, is_known: bool) -> Mistake:
        concerns = (excess != 0) & np.isfinite(amounts.excess)
        gaps = np.where(concerns, abs(amounts.excess - excess) - SINGLE_NOISE * abs(excess), np.inf)
        explains, exact_fits = gaps <= amounts.slack, int((gaps <= 0).sum())
        return Mistake(text, is_known, amounts, concerns, explains, exact_fits)

    for schedule in stretch.schedules:
        suspects = stretch.on(schedule) & (amounts.owners >= 0) & wrong[amounts.owners]
        if suspects.any():
            yield from (tried(*it, is_known=True) for it in _known_mistakes(amounts, schedule))
            others = _other_pays(amounts, schedule, suspects)
            yield from (tried(*it, is_known=False) for it in others)
    yield from (tried(*it, is_known=True) for it in _faults_of_caps(amounts, wrong))
    yield from (tried(*it, is_known=False) for it in _wrong_stakes(amounts))
    sum_ = Counter(amounts.excess[wrong].round(6).tolist()).most_common(1)[0][0]
    text = f"{abs(sum_):.12g} too {'much' if sum_ > 0 else 'little'} was paid, whatever the result"
    fixed = tried(text, np.full(len(wrong), sum_), is_known=False)
    due = (amounts.logged - amounts.excess)[fixed.explains].round(6)
    if (due > 0).any() and (due <= 0).any():
        yield fixed


def rounding_unit(amounts: Amounts, wrong: Array) -> Fraction | None:
    """A unit that nearly all the amounts are multiples of, and that the wrong ones are within."""
    staked = amounts.summed(amounts.stretch.stakes)
    excess, noise = abs(amounts.excess), FLOAT_NOISE * staked + 1e-6
    for unit in _UNITS:
        is_whole = is_multiple(amounts.logged, float(unit), noise)
        is_near = (noise < excess) & (excess < float(unit) - noise) & (float(unit) <= staked)
        if (is_near & is_whole)[wrong].all() and is_whole[excess <= noise].all():
            return unit
    return None


@dataclass(frozen=True, eq=False)
class Explanation:
    """`text` is empty where nothing explains most of the wrong amounts."""

    text: str
    rounding: Fraction | None = None  # a unit that would explain them too


def _best_mistakes(amounts: Amounts, wrong: Array) -> Iterator[list[Mistake]]:
    """The mistake that explains most, then the one that explains most of the rest, and so on.

    Each comes with any that fit just as well: one net for two flat bets cannot tell which of
    them was mispaid.
    """
    candidates, left = list(mistakes(amounts, wrong)), wrong.copy()

    def merit(mistake: Mistake) -> tuple[int, int, int, bool]:
        explained, contradicted = mistake.explains & left, mistake.concerns & ~mistake.explains
        return explained.sum(), -contradicted.sum(), mistake.exact_fits, mistake.is_known

    for turn in range(_MOST_FAULTS_NAMED):
        # Some pay fits any one amount, so one amount can name only a known mistake, and only one.
        least = {True: 1 if turn == 0 else 2, False: 2}
        candidates = [it for it in candidates if (it.explains & left).sum() >= least[it.is_known]]
        if not candidates:
            return
        best = max(candidates, key=merit)
        equals = (it for it in candidates if merit(it) == merit(best))
        yield [it for it in equals if it.explains[best.explains].all()]
        left &= ~best.explains


def explain(amounts: Amounts, wrong: Array) -> Explanation:
    """Name the few mistakes that explain most of the wrong amounts, the commonest first."""
    named = list(_best_mistakes(amounts, wrong))
    explains, concerns = np.zeros_like(wrong), np.zeros_like(wrong)
    for best, *_ in named:
        explains |= best.explains
        concerns |= best.concerns
    explained = (explains & wrong).sum()
    texts = (", or else ".join(dict.fromkeys(map(str, alike))) for alike in named)
    text = "; ".join(texts) if explained > wrong.sum() / 2 else ""
    explains_nearly_all = explained >= NEARLY_ALL * wrong.sum()
    is_sure = explains_nearly_all and explains.sum() >= NEARLY_ALL * concerns.sum()
    if is_sure and all(best.is_known for best, *_ in named):
        return Explanation(text)
    unit = rounding_unit(amounts, wrong)
    if unit and not is_sure:
        text = f"payouts seem to be rounded to {exact_text(unit)}"
    return Explanation(text, unit)


class Mispayments:
    """Enters wrong amounts as findings, and keeps count of what rounding did to the others."""

    def __init__(self, unit: Fraction | None, findings: Findings) -> None:
        self.unit, self._findings = unit, findings  # as the user says that payouts are rounded
        self._roundings: list[Fraction | None] = []  # that would explain each lot of wrong amounts
        self._staked, self.shortfall = Counter[str](), Counter[str]()
        self._shows_commission: dict[str, bool] = {}

    def enter(
        self,
        rule: str,
        message: str,
        found: Explanation,
        amounts: Amounts,
        wrong: Array,
        remark: Callable[[int], str],
    ) -> None:
        self._roundings += [found.rounding] if wrong.any() else []
        self._findings.add(
            "payout",
            rule,
            message,
            np.flatnonzero(wrong),
            lambda at: amounts.stretch.example(amounts.rows[at], remark(at)),
        )

    def accept(self, name: str, amounts: Amounts, right: Array) -> None:
        """Note what rounding, which was allowed, may have cost or hidden."""
        staked = amounts.summed(amounts.stretch.stakes)
        self._staked[name] += staked[right].sum()
        self.shortfall[name] -= amounts.excess[right].sum() if self.unit else 0
        for schedule in (it for it in amounts.stretch.schedules if it.shown.commission):
            owed = amounts.excess_under(schedule, np.array(_without_commission(schedule), float))
            if (is_owed := right & (owed > 0)).any():
                is_shown = (amounts.excess < owed - SINGLE_NOISE * staked)[is_owed].any()
                bet = schedule.bet.name
                self._shows_commission[bet] = self._shows_commission.get(bet) or bool(is_shown)

    def hints(self) -> Iterator[str]:
        if self._roundings and None not in self._roundings:
            unit = exact_text(max(filter(None, self._roundings)))
            yield f"If payouts are rounded, as they seem to be, give --round-to {unit}."
        for name, shortfall in self.shortfall.items():
            if self.unit and abs(shortfall) > FLOAT_NOISE * self._staked[name] > 0:
                yield (
                    f"Rounding to {exact_text(self.unit)} "
                    f"{'raises' if shortfall > 0 else 'lowers'} the house edge of {name} by about "
                    f"{abs(shortfall) / self._staked[name]:.3%} of the stakes in this log."
                )

    def doubts(self) -> Iterator[str]:
        hidden = [name for name, is_shown in self._shows_commission.items() if not is_shown]
        if not self._roundings:  # a payout that is wrong outright says more than this doubt
            for name in hidden:
                yield (
                    f"no win on {name} shows any commission, and at these stakes rounding could "
                    "hide that it was forgotten; log larger stakes"
                )
