"""`exact.count`: what a card counter wins, and risks.

Each coup's value is exact, given the cards seen. Which shoes occur is sampled.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Unpack

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, check_switch, located, quoted
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_whole
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.basics.threads import parse_workers
from exact.counting.estimates import Earnings, coups_per_shoe
from exact.counting.plays import Tallier
from exact.counting.sampling import SampledShoes, Sampler
from exact.counting.strategies import (
    Strategy,
    Triggers,
    best_trigger,
    bets_named_in,
    parse_strategies,
)
from exact.counting.tags import Tags, TypedTags
from exact.engine.distributions import is_batched, why_not_counted
from exact.long_run.wagers import Wager, parse_money, parse_wager
from exact.reading.games import BetNames, GameSource, choose_bets, listed_bets
from exact.reading.setting import Prices, Setting, takes_prices
from exact.rules.bet import Bet
from exact.rules.dealer import Dealer
from exact.rules.names import ByName
from exact.rules.pay_limits import NO_LIMITS
from exact.rules.position import Position


@dataclass(frozen=True)
class SampleSizes:
    """In shoes. Triggers are chosen on a quarter as many as are measured, within the bounds."""

    usual: int
    most: int
    fewest_for_triggers: int
    most_for_triggers: int

    def for_triggers(self, shoes: int) -> int:
        return min(max(shoes // 4, self.fewest_for_triggers), self.most_for_triggers)


QUICK = SampleSizes(usual=10_000, most=10**9, fewest_for_triggers=500, most_for_triggers=20_000)
# A bet that needs suits is valued one coup at a time, which can take a second for each shoe.
SLOW = SampleSizes(usual=200, most=100_000, fewest_for_triggers=50, most_for_triggers=2_000)

_MEASURING, _TRIAL = 0, 1  # series of shoes from one seed
_OTHER_CUTS = (14, 20, 26, 52, 78, 104, 156)


@dataclass(frozen=True, repr=False)
class BetCount(Result):
    """What counting wins and risks on one bet, with any main bet. The figures are estimates.

    Attributes:
        perfect: The `Earnings` from staking one unit whenever the bet's exact value is above zero.
        tags: Those from staking it whenever the count by `tags_used` reaches `trigger`.
        by_cut: Both of those, for the chosen cut card and for shallower ones.
        trigger: The count from which it bets. None if none was given, and no trigger won anything.
        trigger_was_given: If not, it is the one that won most on other shoes.

    >>> counted = exact.count("dragon-7", shoes=200, trigger=4).bets["dragon-7"]
    >>> counted.perfect.units_per_shoe > counted.tags.units_per_shoe > 0
    True
    """

    perfect: Earnings
    tags: Earnings
    by_cut: Mapping[int, tuple[Earnings, Earnings]]
    tags_used: Tags
    trigger: Fraction | None
    trigger_was_given: bool


@dataclass(frozen=True, repr=False)
class Count(Result):
    """What `count` gives.

    Attributes:
        bets: Each bet's `BetCount`, by name or alias.
        team: The `Earnings` of all the bets together, each by its tags, with any main bet placed
            once. None if there is only one bet.
        perfect_team: The same with perfect play.
        coups_per_shoe: The mean number of hands in a shoe.

    >>> row = exact.count("dragon-7", shoes=100, trigger=4).to_dicts()[0]
    >>> row["bet"], row["play"], row["cut"]
    ('dragon-7', 'perfect', 14)
    """

    bets: Mapping[str, BetCount]
    team: Earnings | None
    perfect_team: Earnings | None
    skipped: Mapping[str, str]
    shoes: int
    trial_shoes: int  # on which triggers were chosen; 0 if all were given
    dealer: Dealer
    coups_per_shoe: float
    coups_per_shoe_error: float
    running: bool
    main_bets: tuple[Wager, ...]
    bankroll: Fraction | None
    detail: bool


def _why_not_served(dealer: Dealer, bet: Bet) -> str | None:
    if bet.offered is not None:
        return "is offered only once cards are out, but a counter bets before the hand"
    return why_not_counted(dealer.game, bet, Position.of(dealer.game, dealer.shoe))


def _served(dealer: Dealer, names: BetNames) -> tuple[list[Bet], dict[str, str]]:
    """The bets to count, and why "all" leaves out each of the others."""
    chosen, optional = choose_bets(dealer.game, names)
    if not chosen:
        raise InputError("the game has no bets; name one with ", Option("bet"))
    skipped = {}
    for name, bet in chosen.items():
        if name in optional and bet.offered is None and not is_batched(dealer.game, bet):
            skipped[name] = "needs suits, which is slow, so it is counted only if you name it"
        elif reason := _why_not_served(dealer, bet):
            if name not in optional:
                raise InputError(f"bet {quoted(name)} {reason}; count another bet")
            skipped[name] = reason
    return [bet for name, bet in chosen.items() if name not in skipped], skipped


def _parse_main_bets(dealer: Dealer, typed: Pairs | None) -> tuple[Wager, ...]:
    example, wagers = "banker=0.5", dict[Bet, Wager]()
    with located(Option("main_bet")):
        for name, stake in [] if typed is None else parse_pairs(typed, example):
            wager = parse_wager(dealer.game, name, stake, NO_LIMITS, Option("main_bet", example))
            if reason := _why_not_served(dealer, wager.bet):
                raise InputError(f"bet {quoted(wager.bet.name)} {reason}; give another bet")
            if wagers.setdefault(wager.bet, wager) is not wager:
                raise InputError(f"{quoted(wager.bet.name)} is given twice; add its stakes up")
    return tuple(wagers.values())


def _with_best_triggers(
    sampler: Sampler, strategies: Sequence[Strategy], shoes: int
) -> list[Strategy]:
    """Find the missing triggers, on shoes of their own so that luck does not flatter them."""

    def by_count(batch: SampledShoes) -> Array:
        return np.array([it.value_by_count(batch.unseen, batch.evs[it.bet]) for it in strategies])

    return [
        replace(strategy, trigger=best_trigger(sums)) if strategy.trigger is None else strategy
        for strategy, sums in zip(strategies, sampler.total(by_count, _TRIAL, shoes), strict=True)
    ]


def _cuts_measured(dealer: Dealer) -> list[int]:
    """The dealer's cut card, and the usual shallower ones up to half the shoe."""
    half = (dealer.shoe.size - dealer.most_burnt) / 2
    return [dealer.cut, *(cut for cut in _OTHER_CUTS if dealer.cut < cut <= half)]


def _moments(
    strategies: Sequence[Strategy], main_bets: Sequence[Wager], batch: SampledShoes
) -> Array:
    """The moments of perfect play and of the tags: for each bet, and then for any team."""
    tallier = Tallier(batch, _cuts_measured(batch.dealer), main_bets)
    perfect = {it.bet: batch.evs[it.bet] > 0 for it in strategies}
    tagged = {it.bet: it.is_placed(batch.unseen) for it in strategies}
    pairs = [({bet: perfect[bet]}, {bet: tagged[bet]}) for bet in perfect]
    if len(pairs) > 1:
        pairs.append((perfect, tagged))
    return np.array([[tallier.per_shoe(placed).moments() for placed in pair] for pair in pairs])


def _by_cut(
    dealer: Dealer, moments: Array, bankroll: Fraction | None
) -> dict[int, tuple[Earnings, Earnings]]:
    """From one pair of `_moments`, summed over all the shoes."""
    return {
        cut: (Earnings.of(perfect, bankroll), Earnings.of(tagged, bankroll))
        for cut, perfect, tagged in zip(_cuts_measured(dealer), *moments, strict=True)
    }


@takes_prices
def count(
    bet: BetNames = None,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    tags: TypedTags | None = None,
    centre: bool = False,
    trigger: Triggers | None = None,
    running: bool = False,
    true_count: bool = False,
    main_bet: Pairs | None = None,
    bankroll: Typed | None = None,
    shoes: int | str | None = None,
    cut: int | str | None = None,
    burn: int | str | None = None,
    extra_coup: bool = False,
    seed: int | str | None = None,
    detail: bool = False,
    workers: int | str | None = None,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Count:
    """Estimate what a card counter wins and risks, by staking one unit when the count is high.

    The bet's value before each hand is exact, but the shoes are sampled.

    Args:
        bet: A name, a `Bet`, or a list of them. By default, the bets that `tags` and `trigger`
            name, or else the game's own.
        game: Anything that `load_game` reads.
        decks: The number of decks. By default, the game's own.
        tags: What each card adds to the count: "8=2,9=2,4=-1", or a list for A to 9 and then the
            tens. A dict by the bets' names gives each bet its own. By default they are derived.
        centre: Subtract one amount from all your tags, so that they add up to zero over a deck.
        trigger: The count from which to bet, or a dict of them by the bets' names. By default, the
            one that wins most on other shoes.
        running: The trigger is a running count: the sum of the tags of the cards seen.
        true_count: The trigger is a true count: the running count for each deck unseen. That is
            the default, but it must be said if the tags do not add up to zero over a deck.
        main_bet: A stake that must be placed on every hand, in units: {"banker": 0.5}.
        bankroll: In units. Each play then has `ruin`, roughly the chance of ever losing it.
        shoes: How many shoes to deal. By default 10,000, or 200 if a bet is slow for its suits.
        cut: A hand starts only while more cards than this remain. By default, 14.
        burn: Cards burnt unseen after each shuffle; or "turned", to show a card and burn that many.
        extra_coup: Deal one more hand after the cut card comes out.
        seed: The same seed deals the same cards. By default, 0.
        detail: Whether `render` shows every figure, and the results for other cut cards.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        workers: Threads to use. They never change a result.
        progress: Is called with the shoes done and the number in all.

    >>> exact.count("dragon-7", tags="4=-1,5=-1,6=-1,7=-1,8=2,9=2", trigger=4, shoes=500)
    <Count: 500 shoes; dragon-7 about 0... units a shoe, or 0... with tags>
    >>> found = exact.count(trigger={"dragon-7": 8, "panda-8": 11}, shoes=500)
    >>> found.team.n0 < found.bets["panda-8"].tags.n0
    True
    """
    setting = Setting.of(game, prices)
    dealer = Dealer.of(setting.game, decks, cut, burn, seed, extra_coup)
    if dealer.shoe.infinite:
        raise InputError(
            "the infinite shoe never changes, so it cannot be counted; give ", Option("decks")
        )
    threads = parse_workers(workers)
    check_progress(progress)
    check_switch("detail", detail)
    funds = None if bankroll is None else parse_money(bankroll, Option("bankroll"))
    main_bets = _parse_main_bets(dealer, main_bet)
    counted, skipped = _served(dealer, listed_bets(bet) or bets_named_in(tags, trigger))
    valued = list(dict.fromkeys([*counted, *(wager.bet for wager in main_bets)]))
    setting.check_prices_used(valued)
    sizes = QUICK if all(is_batched(dealer.game, it) for it in valued) else SLOW
    with located(Option("shoes")):
        shoes = parse_whole(sizes.usual if shoes is None else shoes, 2, sizes.most)
    given = parse_strategies(
        dealer, counted, tags, trigger, centre=centre, running=running, true_count=true_count
    )

    trial_shoes = sizes.for_triggers(shoes) if any(it.trigger is None for it in given) else 0
    done = 0

    def advance(more: int) -> None:
        nonlocal done
        done += more
        progress(done, trial_shoes + shoes)

    finest = max(*(it.detail for it in valued), *(it.tags.detail for it in given))
    sampler = Sampler(dealer, valued, finest, threads, advance)
    strategies = _with_best_triggers(sampler, given, trial_shoes) if trial_shoes else given
    moments = sampler.total(partial(_moments, strategies, main_bets), _MEASURING, shoes)

    plays = [_by_cut(dealer, pair, funds) for pair in moments]
    perfect_team, team = plays.pop()[dealer.cut] if len(counted) > 1 else (None, None)
    bets = ByName(
        (it.bet, BetCount(*own[dealer.cut], own, it.tags, it.trigger, typed.trigger is not None))
        for it, typed, own in zip(strategies, given, plays, strict=True)
    )
    return Count(
        bets,
        team,
        perfect_team,
        skipped,
        shoes,
        trial_shoes,
        dealer,
        *coups_per_shoe(moments[0, 0, 0]),
        running=bool(running),
        main_bets=main_bets,
        bankroll=funds,
        detail=bool(detail),
    )
