"""Which fields hold the wagers and the bankroll."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np

from exact.basics.arrays import Array
from exact.logs.cells.amounts import UNREADABLE, as_floats
from exact.logs.guess.headings import Surety, roles_of, wager_name
from exact.logs.guess.sample import FEWEST_ROWS, GOOD_FIT, Sample
from exact.logs.layout import Layout
from exact.logs.layout_values import WagerColumns
from exact.logs.ledger import Account
from exact.logs.read.decoding import Decoder, evened, has_results, wagers_tell_winners
from exact.logs.read.naming import columns_read
from exact.logs.read.wagers import UNTOLD, amounts_in, sides_backed, wagers_in
from exact.logs.roles import WAGER_ROLES
from exact.logs.words import TIE

NEAR = 0.06  # of the stake: a payout is of the right size, with the commission or without
_FOLLOWS = 0.9  # of the wagers, for a field to move with them; top-ups spoil a few
_AMOUNT_ROLES = ("stake", "payout", "loss", "bankroll", "transfer")


def outcomes_of(sample: Sample, layout: Layout) -> Array:
    """Each record's winner, or NaN."""
    outcomes = np.full(len(sample), np.nan)
    if has_results(layout) or wagers_tell_winners(layout):
        decoded = Decoder(layout, sample.options.game, True).decode(sample.records, Account("", ""))
        if decoded.is_good.any():
            outcomes[decoded.is_good] = evened(decoded.hands.where(decoded.is_good)).outcomes
    return outcomes


def even_money_nets(sample: Sample, layout: Layout, wager: WagerColumns) -> tuple[Array, Array]:
    """The stakes, and about what each wager on Banker or Player wins. Others have NaN."""
    wagers, outcomes = wagers_in(sample.records, wager, layout), outcomes_of(sample, layout)
    sides, stakes = sides_backed(wagers, layout, sample.options.game), as_floats(wagers.stakes)
    cases = [(sides == UNTOLD) | np.isnan(outcomes), outcomes == TIE, outcomes == sides]
    return stakes, stakes * np.select(cases, [np.nan, 0, 1], -1)


def _fit(amounts: Array, nets: Array, stakes: Array) -> float:
    """The share of amounts that are near the nets; 1 where none can be compared."""
    known = ~np.isnan(amounts + nets) & (stakes > 0)
    return float((np.abs(amounts - nets) <= NEAR * stakes)[known].mean()) if known.any() else 1


def payout_fit(sample: Sample, layout: Layout) -> float:
    """How often the first wager's payout is of the right size."""
    for wager in layout.every_wager[:1]:
        if (payouts := wagers_in(sample.records, wager, layout).payouts) is not None:
            stakes, nets = even_money_nets(sample, layout, wager)
            is_winnings = layout.payout == "winnings"
            conventions = [np.maximum(nets, 0)] if is_winnings else [nets, nets + stakes]
            return max(_fit(as_floats(payouts), each, stakes) for each in conventions)
    return 1


def steps_of(amounts: Array) -> list[Array]:
    """Into each row, and out of it."""
    return [np.diff(amounts, prepend=np.nan), np.diff(amounts, append=np.nan)]


def bankroll_fit(sample: Sample, layout: Layout) -> float:
    """How often the bankroll's step, before or after a lone wager, is of the right size."""
    if len(layout.every_wager) != 1 or not layout.has("bankroll"):
        return 1
    stakes, nets = even_money_nets(sample, layout, layout.every_wager[0])
    sums = as_floats(amounts_in(sample.records, layout.columns["bankroll"], layout))
    return max(_fit(sign * each, nets, stakes) for each in steps_of(sums) for sign in (1, -1))


def _with_decimal(sample: Sample, layout: Layout) -> Layout:
    """The mark under which most amounts can be read, and then most are of the right size."""
    names = [name for role, name in columns_read(layout) if role in _AMOUNT_ROLES]

    def merit(marked: Layout) -> tuple[int, float]:
        unread = sum((amounts_in(sample.records, [it], marked) == UNREADABLE).sum() for it in names)
        return -int(unread), payout_fit(sample, marked) + bankroll_fit(sample, marked)

    has_marks = any(sample.records.column(it).str.contains(r",|\.\d{3}\b").any() for it in names)
    if layout.decimal or not has_marks:
        return layout
    return max(layout, replace(layout, decimal=","), key=merit)


def _surely_names_bets(sample: Sample, name: str) -> bool:
    """A weak heading, like "side", needs cells that name bets."""
    is_weak = roles_of(name)["bet"] >= Surety.WEAK
    return not is_weak or any(map(sample.options.bet_named, sample.cells(name)))


def _groups(sample: Sample, layout: Layout) -> dict[str, dict[str, tuple[str, ...]]]:
    """The fields for each role of a wager, by what else their headings say, such as "tie"."""
    groups: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    taken: set[str] = set()
    for role in ("bet", "stake", "result", "payout"):
        names = [name for name in sample.named(role, layout) if name not in taken]
        if role == "bet":
            names = [name for name in names if _surely_names_bets(sample, name)]
        for name in names:
            if role not in (group := groups[wager_name(name)]):
                group[role] = (name,)
                taken.add(name)
    return groups


def _with_wagers(sample: Sample, layout: Layout) -> Layout:
    """A group that has a stake and names its bet is one of `wagers`. The rest make one wager."""
    wagers, own = [], dict[str, tuple[str, ...]]()
    groups = _groups(sample, layout) if layout.wagers is None else {}
    has_plain_bet = "bet" in groups.get("", {}) or layout.has("bet")
    has_plain_stake = "stake" in groups.get("", {}) or layout.has("stake")
    for name, columns in sorted(groups.items(), key=lambda group: bool(group[0])):
        bet = sample.options.bet_named(name) if name else None
        # In "player_stake" beside one bet column, the player is the bettor.
        has_other_bet = "bet" in columns or (has_plain_bet and not has_plain_stake)
        is_bettor = name == "player" and has_other_bet
        is_apart = bet is not None or ("bet" in columns and has_plain_stake)
        if name and "stake" in columns and is_apart and not is_bettor:
            wagers.append(WagerColumns(columns, None if "bet" in columns or not bet else bet.name))
        elif bet is None or is_bettor:
            own = columns | own
    if len(wagers) == 1 and not own.keys() & {"bet", "stake"} and not layout.has_any(*WAGER_ROLES):
        wagers, own = [WagerColumns(own | dict(wagers[0].columns), wagers[0].on)], {}
    if wagers and any("payout" in each.columns for each in wagers) and "stake" not in own:
        own = {}  # a sum of the payouts is not read, but is held against them
    guessed = Layout(columns=own, wagers=tuple(wagers) or None)
    return layout.over(guessed)


def may_pay_all(layout: Layout, stated: Layout) -> bool:
    """Whether a guessed payout is read as the first wager's, though other wagers have none."""
    is_guessed = layout.has("payout") and not stated.has("payout") and stated.wagers is None
    has_unpaid = any("payout" not in wager.columns for wager in layout.wagers or ())
    return is_guessed and has_unpaid and layout.has("bet", "stake")


def _with_net_of_all(sample: Sample, layout: Layout) -> Layout:
    """A payout is for all of a row's wagers if it seldom fits the first, where there are others."""
    others = layout.wagers or ()
    stakes = [as_floats(wagers_in(sample.records, wager, layout).stakes) for wager in others]
    with_others = sample.of(sample.records.where(np.nansum(stakes, axis=0) > 0))
    if payout_fit(with_others, layout) > GOOD_FIT:
        return layout
    first = {role: layout.columns[role] for role in ("bet", "stake", "result") if layout.has(role)}
    return replace(layout.without(*first), wagers=(WagerColumns(first), *others))


def _is_believed(layout: Layout, role: str, fit: float) -> bool:
    """A field under an unsure heading is read only if it fits. If not, it is left to be doubted."""
    surety = roles_of(str(layout.columns[role][0]))[role]
    wagers = len(layout.every_wager)
    can_be_tried = wagers == 1 or (wagers > 1 and surety < Surety.WEAK)
    return surety <= Surety.SURE or (can_be_tried and fit > GOOD_FIT)


def _with_bankroll(sample: Sample, layout: Layout) -> Layout:
    for name in [] if layout.has("bankroll") else sample.named("bankroll", layout):
        tried = _with_decimal(sample, layout.with_columns({"bankroll": name}))
        if tried.every_wager and _is_believed(tried, "bankroll", bankroll_fit(sample, tried)):
            return tried
    return layout


def _only_the_bankroll_fits(sample: Sample, layout: Layout) -> bool:
    """Then a column like "profit" is no payout, but something else, such as a running sum."""
    if not layout.has("bankroll") or len(layout.every_wager) != 1:
        return False
    return payout_fit(sample, layout) < GOOD_FIT < bankroll_fit(sample, layout)


def guess_money(sample: Sample, stated: Layout) -> Layout:
    """With the fields of each wager and of the bankroll, and the decimal mark."""
    layout = _with_decimal(sample, _with_wagers(sample, stated))
    if may_pay_all(layout, stated):
        layout = _with_net_of_all(sample, layout)
    is_guessed = layout.has("payout") and not stated.has("payout")
    if is_guessed and not _is_believed(layout, "payout", payout_fit(sample, layout)):
        layout = layout.without("payout")
    layout = _with_bankroll(sample, layout)
    if is_guessed and _only_the_bankroll_fits(sample, layout):
        layout = layout.without("payout")
    return layout


def roles_followed(sample: Sample, name: str, layout: Layout) -> set[str]:
    """A field is like a payout if its sign follows a wager, and like a bankroll if its steps do."""
    amounts, found = sample.amounts(name, layout), set()
    ways = [("payout", amounts), *(("bankroll", steps) for steps in steps_of(amounts))]
    for wager, (role, series) in product(layout.every_wager, ways):
        nets = even_money_nets(sample, layout, wager)[1]
        agree = ((series > 0) == (nets > 0))[~np.isnan(series + nets) & (nets != 0)]
        if len(agree) >= FEWEST_ROWS and max(agree.mean(), 1 - agree.mean()) > _FOLLOWS:
            found.add(role)
    return found
