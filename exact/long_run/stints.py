"""What a bettor played, as stints: so many coups with one wager, then so many with another."""

import re
from collections import Counter
from typing import NamedTuple

from exact.basics.errors import InputError, located, quoted
from exact.basics.labels import Pairs, parse_pairs
from exact.basics.messages import Option
from exact.long_run.terms_of_play import parse_hands
from exact.long_run.wagers import Wager, parse_wager
from exact.rules.game import Game
from exact.rules.pay_limits import PayLimits

MAX_STINTS = 100
_EXAMPLE = "banker=100x300"


class Stint(NamedTuple):
    """So many coups, each with the same wagers. With no number, they go on until play stops."""

    wagers: tuple[Wager, ...]
    hands: int | None


def _stake_and_hands(typed: object) -> tuple[object, object]:
    both = typed if isinstance(typed, tuple | list) else re.split("[xX×*]", str(typed))
    if len(both) != 2:
        raise InputError(
            f"{quoted(typed)} is not a stake and a number of hands; write 300 hands with 100 on "
            f"Banker as {_EXAMPLE}"
        )
    return both[0], both[1]


def parse_played(game: Game, typed: Pairs, limits: PayLimits) -> tuple[Stint, ...]:
    """Read stints such as "banker=100x300,tie=25x40". Those of one bet and stake are joined."""
    played = Counter[Wager]()
    with located(Option("played")):
        for name, text in parse_pairs(typed, _EXAMPLE):
            stake, hands = _stake_and_hands(text)
            wager = parse_wager(game, name, stake, limits, Option("played", _EXAMPLE))
            with located(f"the hands on {wager.bet.name}"):
                played[wager] += parse_hands(hands)
        if not 1 <= len(played) <= MAX_STINTS:
            raise InputError(
                f"there are {len(played):,} different bets and stakes; give from 1 to "
                f"{MAX_STINTS}, each like {_EXAMPLE}"
            )
        with located("the hands in all"):
            parse_hands(played.total())
    return tuple(Stint((wager,), hands) for wager, hands in played.items())
