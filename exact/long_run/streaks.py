"""`exact.streaks`: how likely runs are, whether one coup bears on the next, and a streak bet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from exact.basics.approximate import Number, printable
from exact.basics.errors import InputError, check_switch, check_type, located, unknown
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.basics.numbers import parse_whole
from exact.basics.results import Result
from exact.engine.distributions import bet_values, check_countable
from exact.engine.second_coup import Chances, first_coup, second_coup
from exact.long_run.runs import RunChances
from exact.long_run.terms_of_play import parse_hands
from exact.reading.games import GameSource
from exact.reading.setting import Setting
from exact.reading.shoes.one_shoe import ShoeSource
from exact.rules.bet import Bet
from exact.rules.cards import Cards
from exact.rules.game import Game
from exact.rules.row import parse_pays
from exact.rules.shoe import Shoe

USUAL_HANDS = 80
MAX_LENGTH = 100
SKIP, BREAK = "skip", "break"
_RAREST_LISTED = Fraction(1, 10**6)  # the list of runs ends with the first that is less likely
_CONDITIONS = {
    "banker": ["banker.wins"],
    "player": ["player.wins"],
    "either": ["banker.wins", "player.wins"],
    "tie": ["tie"],
}


class Run(NamedTuple):
    """Runs of that length or more: the chance of at least one, and their mean number."""

    length: int
    at_least_one: Number
    mean_count: Number


class StreakLine(NamedTuple):
    """A streak bet pays this from that length, up to the next line's."""

    length: int
    pays: Fraction
    probability: Fraction


@dataclass(frozen=True, repr=False)
class Streaks(Result):
    """What `streaks` gives.

    Attributes:
        runs: For each `length`, the chance of `at_least_one` run so long or longer, and their
            `mean_count`. Each is a `Fraction` up to 200 coups, and an `Approximate` beyond.
        first: The chance of each outcome on the first coup.
        after: For each outcome of that coup, those of the second, with the first's cards gone.
        lines: The streak bet's return table, if `pays` were given.
        ev, house_edge, hit_rate, variance: Of that bet, for a stake of 1. Otherwise None.

    >>> round(float(exact.streaks().after["banker"]["banker"]), 9)
    0.458596251
    """

    runs: tuple[Run, ...]
    first: Chances
    after: Mapping[str, Chances]
    lines: tuple[StreakLine, ...]
    hands: int
    of: str
    ties: str
    game: Game
    shoe: Shoe
    detail: bool = False

    def _mean_of(self, figure: Callable[[Fraction], Fraction | bool]) -> Fraction | None:
        """The mean of some figure of the streak bet's pay."""
        terms = (figure(line.pays) * line.probability for line in self.lines)
        return sum(terms, Fraction(0)) if self.lines else None

    @property
    def ev(self) -> Fraction | None:
        return self._mean_of(lambda pays: pays)

    @property
    def house_edge(self) -> Fraction | None:
        return self._mean_of(lambda pays: -pays)

    @property
    def hit_rate(self) -> Fraction | None:
        return self._mean_of(lambda pays: pays > 0)

    @property
    def variance(self) -> Fraction | None:
        mean = self.ev or 0
        return self._mean_of(lambda pays: (pays - mean) ** 2)

    @property
    def standard_deviation(self) -> float | None:
        return None if self.variance is None else sqrt(self.variance)


def _coups(setting: Setting, of: str, skips_ties: bool) -> RunChances:
    conditions = _CONDITIONS.get(of, [of])
    with located(Option("of")):
        bet = Bet("run", [(condition, 1) for condition in (*conditions, "tie")])
        check_countable(setting.game, bet, setting.position())
    [value] = bet_values(setting.game, setting.position(), [bet])
    *hits, other_ties, _ = (Fraction(count, value.deals) for count in value.counts)
    if not any(hits):
        raise InputError(
            Option("of", is_place=True), ": that never comes up with this shoe; give another"
        )
    return RunChances(hits, other_ties if skips_ties else Fraction(0))


def _runs(coups: RunChances, hands: int) -> Iterator[Run]:
    for length in range(1, min(hands, MAX_LENGTH) + 1):
        chance = coups.at_least_one(length, hands)
        yield Run(length, printable(chance), printable(coups.mean_count(length, hands)))
        if chance < _RAREST_LISTED:
            break


def _lines(coups: RunChances, typed: Pairs) -> Iterator[StreakLine]:
    """The streak bet's lines, the first of which loses."""
    pays = {0: Fraction(-1)}
    with located(Option("pays")):
        for length, pay in parse_pairs(typed, "4=10,5=15"):
            if (length := parse_whole(length, 1, MAX_LENGTH)) in pays:
                raise InputError(f"the length {length} is given twice; keep one")
            pays[length] = parse_pays(pay)
        if len(pays) == 1:
            raise InputError("there are no pays; write them like 4=10,5=15")
    lengths = sorted(pays)
    reaching = [Fraction(1), *map(coups.next_run_reaches, lengths[1:]), Fraction(0)]
    for at, length in enumerate(lengths):
        yield StreakLine(length, pays[length], reaching[at] - reaching[at + 1])


def streaks(
    hands: int | str = USUAL_HANDS,
    *,
    of: str = "banker",
    ties: str | None = None,
    pays: Pairs | None = None,
    shoe: ShoeSource | None = None,
    game: GameSource | None = None,
    decks: int | str | None = None,
    remove: Cards = (),
    detail: bool = False,
) -> Streaks:
    """The chances of runs in so many independent hands, and of a second hand given the first.

    Args:
        hands: The number of hands.
        of: What a run is of: "banker", "player", "either", "tie", or a condition.
        ties: "skip" a tie, as a scoreboard does, which is the default; or let it "break" the run.
        pays: For a bet on the run that starts with the next hand, the pay from each length up, as
            in {4: 10, 5: 15}. A shorter run loses.
        shoe, game, decks, remove: The cards and the rules, as `odds` takes them.
        detail: Have the terminal's report show every table.

    >>> six = exact.streaks(80).runs[5]
    >>> six.length, round(float(six.at_least_one), 7)
    (6, 0.4532973)
    """
    with located(Option("hands")):
        hands = parse_hands(hands)
    check_switch("detail", detail)
    check_type(of, str, 'give of="banker", "player", "either", "tie" or a condition')
    check_type(ties, str | None, f'give ties="{SKIP}" or "{BREAK}"')
    of = of.strip().lower() if of.strip().lower() in _CONDITIONS else of.strip()
    if (rule := SKIP if ties is None else ties.strip().lower()) not in (SKIP, BREAK):
        raise unknown(("choice for ", Option("ties"), ":"), ties, [SKIP, BREAK])
    if of == "tie" and ties is not None:
        raise InputError(Option("ties"), " has no effect on runs of ties; leave it out")
    setting = Setting.of(game, {}, shoe, decks, remove)
    if setting.shoe.size < (needed := 2 * setting.game.most_draws):
        raise InputError(f"two hands may take {needed} cards; give a shoe of at least that many")
    coups = _coups(setting, of, rule == SKIP)
    lines = () if pays is None else tuple(_lines(coups, pays))
    return Streaks(
        tuple(_runs(coups, hands)),
        first_coup(setting.game, setting.shoe),
        second_coup(setting.game, setting.shoe),
        lines,
        hands,
        of,
        rule,
        setting.game,
        setting.shoe,
        bool(detail),
    )
