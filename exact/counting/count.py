"""`exact.count`: what a card counter can win.

Each coup's value is exact, given the cards seen. Which shoes occur is sampled.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Unpack

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_number, parse_whole
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.basics.threads import in_threads, parse_workers
from exact.counting.estimates import Winnings, coups_per_shoe, moments_of
from exact.counting.removal import removal
from exact.counting.tags import Tags, TypedTags, given_tags
from exact.counting.unseen_cards import UnseenCards
from exact.engine.distributions import batch_values, is_batched, why_not_counted
from exact.engine.kernel import Workbench
from exact.reading.games import BetNames, GameSource, choose_bets
from exact.reading.setting import Prices, Setting, takes_prices
from exact.rules.bet import Bet
from exact.rules.dealer import Dealer
from exact.rules.names import ByName
from exact.rules.position import Position

USUAL_SHOES = 10_000
MAX_SHOES = 10**9
MAX_TRIGGER = 2000
# The trigger is chosen on a quarter as many shoes as are measured, within these bounds.
_TRIAL_SHOES = (2_000, 20_000)
_MEASURING, _TRIAL = 0, 1  # series of shoes from one seed
_CARDS_A_COUP = 5  # roughly
_OTHER_CUTS = (14, 20, 26, 52, 78, 104, 156)


@dataclass(frozen=True, repr=False)
class BetCount(Result):
    """What counting wins on one bet. The figures are estimates, each with its standard error.

    Attributes:
        perfect: The winnings from staking one unit whenever the bet's exact value is above zero.
        tags: Those from staking it whenever the true count reaches `trigger`.
        by_cut: Both of those, for the chosen cut card and for shallower ones.

    >>> counted = exact.count("dragon-7", shoes=200, trigger=4).bets["dragon-7"]
    >>> counted.perfect.units_per_shoe > counted.tags.units_per_shoe > 0
    True
    """

    perfect: Winnings
    tags: Winnings
    by_cut: Mapping[int, tuple[Winnings, Winnings]]
    tags_used: Tags
    trigger: Fraction | None  # None where no trigger won anything


@dataclass(frozen=True, repr=False)
class Count(Result):
    """What `count` gives: in `bets`, each bet's `BetCount`, by name or alias; and `coups_per_shoe`.

    >>> row = exact.count("dragon-7", shoes=100, trigger=4).to_dicts()[0]
    >>> row["bet"], row["play"], row["cut"]
    ('dragon-7', 'perfect', 14)
    """

    bets: Mapping[str, BetCount]
    skipped: Mapping[str, str]
    shoes: int
    trial_shoes: int  # on which triggers were chosen; 0 if one was given
    dealer: Dealer
    coups_per_shoe: float  # the mean, and its standard error
    coups_per_shoe_error: float


@dataclass(frozen=True)
class _System:
    """A way to play one bet: stake it whenever the true count by these tags reaches the trigger."""

    bet: Bet
    tags: Tags
    trigger: Fraction | None


BatchSums = Callable[[UnseenCards, _System, Array], Array]


def _totals(
    dealer: Dealer,
    systems: Sequence[_System],
    shoes: int,
    series: int,
    summary: BatchSums,
    workers: int,
    advance: Callable[[int], None],
) -> Array:
    """Each system's summary over all shoes. Batches add up in order, whichever thread ran them."""
    detail = max(max(system.bet.detail, system.tags.detail) for system in systems)
    step = dealer.shoes_a_batch

    def new_worker() -> Callable[[int], Array]:
        bench = Workbench(shoes * dealer.shoe.size // _CARDS_A_COUP)

        def work(batch: int) -> Array:
            unseen = UnseenCards.of(
                dealer, dealer.deal(batch, series, shoes - batch * step), detail
            )
            values = batch_values(dealer.game, [it.bet for it in systems], unseen.counts, bench)
            return np.array(
                [
                    summary(unseen, it, value.evs())
                    for it, value in zip(systems, values, strict=True)
                ]
            )

        return work

    total = np.zeros(())
    for batch, part in enumerate(in_threads(new_worker, range(ceil(shoes / step)), workers)):
        total = total + part
        advance(min(step, shoes - batch * step))
    return total


def _by_true_count(unseen: UnseenCards, system: _System, evs: Array) -> Array:
    """The sum of the coups' expected values at each whole true count."""
    counts = np.floor_divide(*unseen.true_counts(system.tags)).clip(-MAX_TRIGGER, MAX_TRIGGER)
    return np.bincount(counts + MAX_TRIGGER, evs, minlength=2 * MAX_TRIGGER + 1)


def _best_trigger(by_true_count: Array) -> Fraction | None:
    """The true count from which betting wins most. None if it never wins."""
    from_the_top = np.cumsum(by_true_count[::-1])
    return Fraction(MAX_TRIGGER - int(np.argmax(from_the_top))) if from_the_top.max() > 0 else None


def _by_cut(cuts: Sequence[int], dealer: Dealer) -> BatchSums:
    """Make the summary that measures perfect play and the tags, for each cut card.

    A shoe dealt to a deep cut card passes through every shallower one.
    """
    size = dealer.shoe.size
    bands = (size - np.arange(size)[:, None] <= np.array(cuts[1:], dtype=int)).sum(axis=1)

    def summary(unseen: UnseenCards, system: _System, evs: Array) -> Array:
        shoes = len(unseen.dealt.cards)
        cells = unseen.dealt.shoe * len(cuts) + bands[dealer.deciding_places(unseen.dealt)]

        def per_shoe(bet: Array | slice, weights: Array | None = None) -> Array:
            sums = np.bincount(cells[bet], weights, minlength=shoes * len(cuts))
            return np.cumsum(sums.reshape(shoes, -1), axis=1)[:, ::-1]

        counted = np.zeros(len(evs), dtype=bool)
        if (trigger := system.trigger) is not None:
            tops, bottoms = unseen.true_counts(system.tags)
            counted = trigger.denominator * tops >= trigger.numerator * bottoms
        coups = per_shoe(slice(None))
        return np.array(
            [
                moments_of(coups, per_shoe(bet), per_shoe(bet, evs[bet]))
                for bet in (evs > 0, counted)
            ]
        )

    return summary


def _cuts_measured(dealer: Dealer) -> list[int]:
    """The dealer's cut card, and the usual shallower ones up to half the shoe."""
    half = (dealer.shoe.size - dealer.most_burnt) / 2
    return [dealer.cut, *(cut for cut in _OTHER_CUTS if dealer.cut < cut <= half)]


def _bet_count(system: _System, cuts: Sequence[int], sums: Array) -> BetCount:
    """One bet's result, from the sums of `_by_cut` over all the shoes."""
    perfect, tagged = (map(Winnings.of, moments) for moments in sums)
    by_cut = dict(zip(cuts, zip(perfect, tagged, strict=True), strict=True))
    return BetCount(*by_cut[cuts[0]], by_cut, system.tags, system.trigger)


def _parse_trigger(typed: Typed) -> Fraction:
    with located(Option("trigger")):
        trigger = parse_number(typed)
        if abs(trigger) > MAX_TRIGGER or trigger.denominator > 10**6:
            raise InputError(
                f"{quoted(typed)} is past the limit; give one within ±{MAX_TRIGGER}, to six places"
            )
    return trigger


def _why_not_served(dealer: Dealer, bet: Bet) -> str | None:
    if bet.offered is not None:
        return "is offered only once cards are out, and a count is taken before the coup"
    if not is_batched(dealer.game, bet):
        return "needs the suits of more than pairs, which is too slow to value before every coup"
    return why_not_counted(dealer.game, bet, Position.of(dealer.game, dealer.shoe))


def _served(dealer: Dealer, names: BetNames) -> tuple[list[Bet], dict[str, str]]:
    """The bets that can be counted, and why "all" leaves out each of the others."""
    chosen, optional = choose_bets(dealer.game, names)
    reasons = {name: _why_not_served(dealer, bet) for name, bet in chosen.items()}
    skipped = {name: reason for name, reason in reasons.items() if reason}
    for name, reason in skipped.items():
        if name not in optional:
            raise InputError(f"bet {quoted(name)} {reason}; 'exact removal' serves every bet")
    if not chosen:
        raise InputError("the game has no bets; name one with ", Option("bet"))
    return [bet for name, bet in chosen.items() if name not in skipped], skipped


@takes_prices
def count(
    bet: BetNames = None,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    tags: TypedTags | None = None,
    centre: bool = False,
    trigger: Typed | None = None,
    shoes: int | str = USUAL_SHOES,
    cut: int | str | None = None,
    burn: int | str | None = None,
    extra_coup: bool = False,
    seed: int | str | None = None,
    workers: int | str | None = None,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Count:
    """Estimate what a card counter wins. Each coup's value is exact, but the shoes are sampled.

    Args:
        bet: A name, a `Bet`, or a list of them. By default, the game's own.
        game: Anything that `load_game` reads.
        decks: The number of decks. By default, the game's own.
        tags: Your own tags: "8=2,9=2,4=-1", or a list for A to 9 and then the tens. By default they
            are derived.
        centre: Take the same off each of your tags, so that they add up to zero over a deck.
        trigger: The true count from which to bet. By default, the best on separate shoes.
        shoes: How many shoes to deal.
        cut: A coup starts only while more cards than this remain. By default, 14.
        burn: Cards burnt unseen after each shuffle; or "turned", to show a card and burn that many.
        extra_coup: Deal one more coup than `cut` alone would.
        seed: The same seed deals the same cards. By default, 0.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        workers: Threads to use. They never change a result.
        progress: Is called with the shoes done and the number in all.

    >>> exact.count("dragon-7", tags="4=-1,5=-1,6=-1,7=-1,8=2,9=2", trigger=4, shoes=500)
    <Count: 500 shoes; dragon-7 about 0... units a shoe, or 0... with tags>
    """
    setting = Setting.of(game, prices)
    dealer = Dealer.of(setting.game, decks, cut, burn, seed, extra_coup)
    threads = parse_workers(workers)
    if dealer.shoe.infinite:
        raise InputError(
            "the infinite shoe never changes, so it cannot be counted; give ", Option("decks")
        )
    with located(Option("shoes")):
        shoes = parse_whole(shoes, 2, MAX_SHOES)
    check_progress(progress)
    given = given_tags(tags, centre)
    fixed = None if trigger is None else _parse_trigger(trigger)
    served, skipped = _served(dealer, bet)
    setting.check_prices_used(served)
    systems = [
        _System(it, given or removal(it, dealer.shoe, dealer.game).bets[it.name].tags, fixed)
        for it in served
    ]
    fewest, most = _TRIAL_SHOES
    trial = min(max(shoes // 4, fewest), most) if fixed is None else 0
    done = 0

    def advance(more: int) -> None:
        nonlocal done
        done += more
        progress(done, trial + shoes)

    if trial:
        sums = _totals(dealer, systems, trial, _TRIAL, _by_true_count, threads, advance)
        systems = [
            replace(system, trigger=_best_trigger(by_true_count))
            for system, by_true_count in zip(systems, sums, strict=True)
        ]
    cuts = _cuts_measured(dealer)
    summary = _by_cut(cuts, dealer)
    sums = _totals(dealer, systems, shoes, _MEASURING, summary, threads, advance)
    results = [(it.bet, _bet_count(it, cuts, own)) for it, own in zip(systems, sums, strict=True)]
    return Count(ByName(results), skipped, shoes, trial, dealer, *coups_per_shoe(sums[0, 0, 0]))
