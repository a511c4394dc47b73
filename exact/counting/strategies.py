"""When a counter bets: each bet's tags and trigger, as the user gives them or as they are found."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, InputWarning, check_switch, located, quoted
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_number
from exact.counting.removal import removal
from exact.counting.tags import Tags, check_centre, given_tags
from exact.counting.unseen_cards import UnseenCards
from exact.reading.games import find_bet
from exact.rules.bet import Bet
from exact.rules.cards import parse_card
from exact.rules.dealer import Dealer
from exact.rules.game import Game
from exact.rules.names import ByName

MAX_TRIGGER = 2000
Triggers = Typed | Sequence[str] | Mapping[str, Typed]

_NAME_AND_COLON = re.compile(r"""\s*([^=:,;"'(\[{]+):(.*)""", re.DOTALL)
_ONE_TAG = re.compile(r"\W?\d+")


@dataclass(frozen=True)
class Strategy:
    """Stake one unit on the bet whenever the count by these tags reaches the trigger."""

    bet: Bet
    tags: Tags
    trigger: Fraction | None  # with None it never bets
    is_running: bool  # the trigger is a running count, and not a true count

    def _counts(self, unseen: UnseenCards) -> tuple[Array, Array | int]:
        """The count before each coup, as whole numerators and denominators."""
        tops, bottom = unseen.running_counts(self.tags)
        return (tops, bottom) if self.is_running else (52 * tops, bottom * unseen.sizes)

    def is_placed(self, unseen: UnseenCards) -> Array:
        """Whether it bets on each coup."""
        if self.trigger is None:
            return np.zeros(len(unseen.sizes), dtype=bool)
        tops, bottoms = self._counts(unseen)
        return self.trigger.denominator * tops >= self.trigger.numerator * bottoms

    def value_by_count(self, unseen: UnseenCards, evs: Array) -> Array:
        """The sum of the coups' expected values at each whole count, from -MAX_TRIGGER up."""
        counts = np.floor_divide(*self._counts(unseen))
        # No trigger bets below -MAX_TRIGGER, and every trigger bets above MAX_TRIGGER.
        places = np.minimum(counts, MAX_TRIGGER) + MAX_TRIGGER
        return np.bincount(places[places >= 0], evs[places >= 0], minlength=2 * MAX_TRIGGER + 1)


def best_trigger(value_by_count: Array) -> Fraction | None:
    """The count from which betting wins most. None if it never wins."""
    from_the_top = np.cumsum(value_by_count[::-1])
    return Fraction(MAX_TRIGGER - int(np.argmax(from_the_top))) if from_the_top.max() > 0 else None


def _is_a_bets_name(label: object) -> bool:
    """A label before a colon is a card in "8:2,9:2", and a bet in "dragon-7:8=2,9=2"."""
    if not isinstance(label, str):
        return False
    try:
        parse_card(label)
    except InputError:
        return True
    return False


def _entries(typed: Any) -> list[tuple[str | None, Any]]:
    """Each value that an option was given, after the name of the bet that it is for, if any."""
    if isinstance(typed, Mapping) and typed and all(map(_is_a_bets_name, typed)):
        return list(typed.items())
    texts = [typed] if isinstance(typed, str) else typed
    if not (isinstance(texts, list | tuple) and texts and all(isinstance(it, str) for it in texts)):
        return [] if typed is None else [(None, typed)]
    if len(texts) >= 10 and all(map(_ONE_TAG.fullmatch, texts)):  # one plain list of tags
        return [(None, texts)]
    entries: list[tuple[str | None, Any]] = []
    for text in texts:
        named = _NAME_AND_COLON.fullmatch(text)
        is_own = named and _is_a_bets_name(named[1])
        entries.append((named[1].strip(), named[2]) if named and is_own else (None, text))
    return entries


def bets_named_in(*options: Any) -> list[str]:
    """The bets to which these options give their own values."""
    return [name for typed in options for name, _ in _entries(typed) if name is not None]


def _for_each_bet(option: Option, typed: Any, game: Game, bets: Sequence[Bet]) -> dict[Bet, Any]:
    """Each bet's own value, or else the value with no name. `option` holds an example."""
    counted, given = ByName((bet, bet) for bet in bets), dict[Bet | None, Any]()
    with located(Option(option.name)):
        for name, value in _entries(typed):
            bet = None if name is None else counted.get(name) or find_bet(game, name)
            if bet is not None and bet not in bets:
                raise InputError(f"{bet.name} is not being counted; add it to ", Option("bet"))
            if bet in given:
                whose = "with no bet's name" if bet is None else f"for {bet.name}"
                raise InputError(f"two are given {whose}; give each bet one, like ", option)
            given[bet] = value
        if None in given and all(bet in given for bet in bets):
            raise InputError(
                f"every bet has its own, so {quoted(given[None])} is not used; drop it"
            )
    return {bet: given.get(bet, given.get(None)) for bet in bets}


def _parse_trigger(typed: Typed) -> Fraction:
    with located(Option("trigger")):
        trigger = parse_number(typed)
        if abs(trigger) > MAX_TRIGGER or trigger.denominator > 10**6:
            raise InputError(
                f"{quoted(typed)} is past the limit; give one within ±{MAX_TRIGGER}, to six places"
            )
    return trigger


def _check_balance(bet: Bet, tags: Tags, has_trigger: bool) -> None:
    """Tags that do not balance are mostly for a running count, but that is never assumed."""
    if not tags.in_a_deck:
        return
    drift = f"the tags for {bet.name} add up to {tags.in_a_deck} over a deck, and not to 0"
    if has_trigger:
        raise InputError(
            f"{drift}, so say which count the trigger is: add ",
            Option("running", True),
            " for a running count, which is usual with such tags, or ",
            Option("true_count", True),
            " for a true count",
        )
    warnings.warn(
        f"{drift}; the best true count is found for them, but such tags are usually played with "
        "--running (Python: running=True)",
        InputWarning,
        stacklevel=4,
    )


def parse_strategies(
    dealer: Dealer,
    bets: Sequence[Bet],
    tags: Any,
    trigger: Triggers | None,
    *,
    centre: bool,
    running: bool,
    true_count: bool,
) -> list[Strategy]:
    """A strategy for each bet. Tags that were not given are derived, and such a trigger is None."""
    check_switch("running", running)
    check_switch("true_count", true_count)
    if running and true_count:
        raise InputError(
            "a trigger is either a running count or a true count; leave out ",
            Option("running", True),
            " or ",
            Option("true_count", True),
        )
    check_centre(tags, centre)
    game, strategies = dealer.game, []
    typed_tags = _for_each_bet(Option("tags", "dragon-7:8=2,9=2"), tags, game, bets)
    typed_triggers = _for_each_bet(Option("trigger", "dragon-7:4"), trigger, game, bets)
    triggers = {bet: _parse_trigger(it) for bet, it in typed_triggers.items() if it is not None}
    given = {bet: given_tags(it, centre) for bet, it in typed_tags.items() if it is not None}
    if not (running or true_count):
        for bet, own in given.items():
            _check_balance(bet, own, bet in triggers)
    for bet in bets:
        own = given.get(bet) or removal(bet, dealer.shoe, game).bets[bet.name].tags
        strategies.append(Strategy(bet, own, triggers.get(bet), bool(running)))
    return strategies
