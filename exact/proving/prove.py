"""`exact.prove`: check a simulator's answer to every stack."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Unpack

import numpy as np

from exact.basics.errors import InputError, InputWarning, check_switch, check_type, located, quoted
from exact.basics.messages import Option
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.basics.verdicts import CONSISTENT, INCONSISTENT
from exact.dealing.every_stack import STACKS, SUIT_OF_PLACE, every_stack_ranks
from exact.logs.roles import HAND_ROLES, PAIR_ROLES, TOTAL_ROLES
from exact.pricing.odds import odds
from exact.proving.answers import AnswerReader
from exact.proving.edges import ProvedBet, proved_bets
from exact.proving.fields import PAYOUT, ROLES_IN_WORDS, Fields
from exact.proving.marking import Marking, WrongStack
from exact.proving.payouts import Payouts
from exact.proving.sources import Batch, Play, batches_of_calls, batches_of_lines
from exact.reading.files.streams import open_stream, stream_name
from exact.reading.files.text import PathLike
from exact.reading.games import GameSource, find_bet
from exact.reading.setting import Prices, Setting, takes_prices
from exact.rules.coups import OUTCOMES, SLOTS
from exact.rules.game import Game
from exact.rules.names import ByName
from exact.rules.shoe import Shoe
from exact.verification.hand_faults import cause_of, sentence

_BEYOND_ANY_STACK = ("the shuffle", "anything that depends on suits", "state kept between hands")


@dataclass(frozen=True, repr=False)
class Proof(Result):
    """What `prove` gives. It is true only if the simulator answered every stack rightly.

    Attributes:
        verdict: "consistent" or "inconsistent".
        stacks, wrong_stacks: How many stacks were answered, and how many of them wrongly.
        cause: The fault in words, or None.
        simplest: The wrong stack that takes the fewest cards: `stack`, `answer`, `right_answer`.
        outcomes, right_outcomes: The chances of "banker", "player" and "tie" in the game that the
            simulator plays, and in the right one.
        bets: By name, each bet's `house_edge` in the simulator's game, and its `right_house_edge`.
        checked, not_checked: What the answers could show, and what they could not.
        unread_fields: The answers' fields whose names `prove` does not know, and did not check.

    >>> proof = exact.prove(lambda stack: "tie")  # doctest: +SKIP
    >>> proof.outcomes["tie"], proof.bets["tie"].house_edge  # doctest: +SKIP
    (Fraction(1, 1), Fraction(-8, 1))
    """

    verdict: str
    stacks: int
    wrong_stacks: int
    cause: str | None
    simplest: WrongStack | None
    outcomes: Mapping[str, Fraction]
    right_outcomes: Mapping[str, Fraction]
    bets: Mapping[str, ProvedBet]
    checked: list[str]
    not_checked: list[str]
    unread_fields: list[str]
    game: Game
    shoe: Shoe
    detail: bool = False

    def __bool__(self) -> bool:
        return self.verdict == CONSISTENT


def _payouts_by_role(game: Game, fields: Fields) -> dict[str, Payouts]:
    found: dict[str, Payouts] = {}
    for role in (role for role in fields.roles if role.startswith(PAYOUT)):
        with located(f"the field {quoted(role)}"):
            bet = find_bet(game, role.removeprefix(PAYOUT))
            if any(bet == other.bet for other in found.values()):
                raise InputError(f"another field gives the payouts of {bet.name} too; keep one")
            found[role] = Payouts(game, bet)
    return found


def _marked(
    setting: Setting, batches: Iterable[Batch], name: str, progress: Progress
) -> tuple[Marking, Fields]:
    stacks = 5 * every_stack_ranks() + np.array(SUIT_OF_PLACE, np.int8)[:, None]  # as card codes
    for batch in batches:
        if batch.first == 0:
            payouts = _payouts_by_role(setting.game, batch.fields)
            setting.check_prices_used(
                [*setting.game.bets.values(), *(it.bet for it in payouts.values())]
            )
            reader = AnswerReader(name, {role: it.read for role, it in payouts.items()})
            marking = Marking(setting.game, setting.shoe, payouts)
        done = batch.first + len(batch.row_of_stack)
        marking.take(reader.read(batch, stacks[:, batch.first : done]))
        progress(done, STACKS)
    return marking, batch.fields


def _coverage(marking: Marking, fields: Fields) -> Iterator[tuple[str, bool]]:
    """Each thing that a user may think is proved, and whether these answers show it."""
    roles, bets = set(fields.roles), [it.bet for it in marking.payouts.values()]
    yield "the winner", "winner" in roles
    yield "the totals", TOTAL_ROLES[0] in roles
    yield "the cards dealt", bool({HAND_ROLES[0], SLOTS[0]} & roles)
    yield from ((role, True) for role in PAIR_ROLES if role in roles)
    if fixed := [bet.name for bet in bets if not bet.is_left_to_chance]:
        yield f"the payouts of {', '.join(fixed)}", True
    if rolled := [bet.name for bet in bets if bet.is_left_to_chance]:
        yield f"that the dice or multipliers allow each payout of {', '.join(rolled)}", True
    if unpaid := [name for name, bet in marking.game.bets.items() if bet not in bets]:
        yield f"the payouts of {', '.join(unpaid)}" if bets else "the payouts", False
    if any(bet.is_left_to_chance for bet in (*bets, *marking.game.bets.values())):
        yield "how the dice or multipliers fall", False
    yield from ((it, False) for it in _BEYOND_ANY_STACK)


def _proof_of(marking: Marking, fields: Fields) -> Proof:
    game, shoe = marking.game, marking.shoe
    cause = cause_of(game, marking.all_hands()) if marking.wrong_hands else None
    causes = [*([cause.summary] if cause else []), *map(sentence, marking.other_faults())]
    tableau = cause.tableau if cause and cause.explains_all else None
    bets = proved_bets(marking, tableau if marking.wrong_hands else game.tableau)
    right, deals = odds(shoe, game), sum(marking.outcome_ways)
    coverage = dict(_coverage(marking, fields))
    return Proof(
        verdict=INCONSISTENT if marking.wrong_stacks else CONSISTENT,
        stacks=sum(map(len, marking.batches)),
        wrong_stacks=marking.wrong_stacks,
        cause=" ".join(causes) or None,
        simplest=marking.simplest,
        outcomes={
            it: Fraction(ways, deals)
            for it, ways in zip(OUTCOMES, marking.outcome_ways, strict=True)
        },
        right_outcomes={name: right.probability(name) for name in OUTCOMES},
        bets=ByName((it.bet, it) for it in bets),
        checked=[what for what, is_shown in coverage.items() if is_shown],
        not_checked=[what for what, is_shown in coverage.items() if not is_shown],
        unread_fields=fields.unread,
        game=game,
        shoe=shoe,
    )


@takes_prices
def prove(
    simulator: Play | PathLike,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    encoding: str | None = None,
    detail: bool = False,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Proof:
    """Check a simulator on all 4,826,809 orders of six ranks, and give the odds of its game.

    Args:
        simulator: A function that is called with each stack, a list like
            ["AS", "AH", "AD", "AC", "AS", "2H"], and deals one hand from the front of it. It
            returns the winner, or (player_cards, banker_cards), or a dict or object with fields
            such as winner, player_total and payout_banker. Or else the path of a file with the
            answers to `exact deal --every-stack`; "-" is standard input.
        game: Anything that `load_game` reads.
        decks: The shoe for the odds: a number of decks, or "inf". By default, the game's own.
        encoding: The file's encoding, if it is not UTF-8 or UTF-16.
        detail: Its report also shows each probability and edge as a fraction.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        progress: Is called with the stacks done and the number in all.

    >>> def two_cards_each(stack):
    ...     return stack[0:4:2], stack[1:4:2]
    >>> proof = exact.prove(two_cards_each)  # doctest: +SKIP
    >>> bool(proof), proof.cause  # doctest: +SKIP
    (False, 'No third cards. This known fault explains every wrong draw.')
    """
    setting = Setting.of(game, prices, decks=decks)
    check_progress(progress)
    check_switch("detail", detail)
    if callable(simulator):
        if encoding is not None:
            raise InputError("a function has no encoding; leave out ", Option("encoding"))
        marking, fields = _marked(setting, batches_of_calls(simulator), "the simulator", progress)
        marking.simplest = marking.simplest and replace(marking.simplest, line=None)
    else:
        remedy = "give a function that plays one stack, or the path of a file of answers"
        check_type(simulator, str | os.PathLike, remedy)
        check_type(encoding, str | None, 'give an encoding\'s name, like "utf-16"')
        name = stream_name(simulator)
        with located(name), open_stream(simulator, encoding, "replace") as stream:
            marking, fields = _marked(setting, batches_of_lines(stream), name, progress)
    if fields.unread:
        names = ", ".join(map(quoted, fields.unread[:10]))
        message = f"these fields were not checked: {names}; to check one, name it {ROLES_IN_WORDS}"
        warnings.warn(message, InputWarning, stacklevel=2)
    return replace(_proof_of(marking, fields), detail=bool(detail))
