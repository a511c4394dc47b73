"""What a heading, or the words before a value, say that it holds."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache

from exact.logs.roles import ROLES
from exact.logs.sources.nested import numbers_records
from exact.logs.words import WIN_WORDS, has_any, listed, outcome_named, words_of
from exact.rules.coups import OUTCOMES


class Surety(IntEnum):
    """How surely a heading names a role. The least is the surest."""

    EXACT = 0  # it is the role's own name
    SURE = 1
    LIKELY = 2
    WEAK = 3
    OPENING = 4  # it names only a hand's first two cards


_SURE, _LIKELY, _WEAK = Surety.SURE, Surety.LIKELY, Surety.WEAK
Roles = dict[str, Surety]

CARD_WORDS, THIRD_WORDS = listed("headings.cards"), listed("headings.third")
TOTAL_WORDS, VALUE_WORDS = listed("headings.total"), listed("headings.value")
BET_WORDS, CHOICE_WORDS = listed("headings.bet"), listed("headings.choice")
PAYOUT_WORDS, BANKROLL_WORDS = listed("headings.payout"), listed("headings.bankroll")
WINNER_WORDS, OTHER_HAND_WORDS = listed("headings.winner"), listed("headings.other_hand")
OPENING_WORDS = listed("headings.opening")
_SUMMED, _AMOUNTS, _SPOTS = (listed(f"headings.{it}") for it in ("summed", "amount", "spot"))
_TIMES_WON, _TIMES_SEEN = WIN_WORDS | listed("headings.times_won"), listed("headings.times_seen")
_NUMBERING, _TIME = listed("headings.numbering"), listed("headings.time")
_NUMBERED = {role: listed(f"headings.{role}") for role in ("run", "shoe", "coup")}
_PLACES = {"0": 0, "1": 1, "first": 1, "st": 1, "2": 2, "second": 2, "nd": 2, "3": 3, "rd": 3}
_TRANSFERS = listed("headings.transfer")
_SURELY_BANKROLLS = BANKROLL_WORDS - {"money", "chips", "cash", "credits"}  # these may be stakes
_PAIRS, _HOUSE = {"pair", "pairs"}, {"casino", "house"}
# As roles' own names these would mislead: a `bet` may be a stake, and a `result` a winner.
_AMBIGUOUS = {"bet", "result", "count", "side", "card", "cards", "total", "loss", "run", "stack"}


@lru_cache(maxsize=10_000)
def roles_of(heading: str) -> Mapping[str, Surety]:
    """The roles that a heading could mean, and how surely.

    Outer names that mean nothing to us are passed over, as in "data.hand.winner".
    """
    if heading in ROLES and heading not in _AMBIGUOUS:
        return _roles(words_of(heading)) | {heading: Surety.EXACT}
    if numbers_records(heading):
        return {"coup": _WEAK}
    parts = heading.split(".")[-8:]
    for start, part in enumerate(parts):
        if roles := _roles(words_of(".".join(parts[start:]))):
            return roles
        if has_any(part, OTHER_HAND_WORDS):
            break
    return {}


def _roles(ordered: Sequence[str]) -> Roles:
    words, named = set(ordered), outcome_named(ordered)
    if named and set(named[1]) - {"is", "has", "flag"} == {"pair"}:
        return {f"{OUTCOMES[named[0]]}_pair": _SURE}
    if "stack" in words and words <= CARD_WORDS | {"stack", "given", "input"}:
        return {"stack": _SURE}
    if words - _AMOUNTS == {"top", "up"} or (words & _TRANSFERS and words <= _TRANSFERS | _AMOUNTS):
        return {"transfer": _SURE}
    roles = _money_roles(words)
    if words & (OTHER_HAND_WORDS | BET_WORDS | PAYOUT_WORDS):
        return roles
    for role, names in _NUMBERED.items():
        if len(words - _NUMBERING) == 1 and words & names:
            roles[role] = _LIKELY if "game" in words else _SURE
    if words and (words <= _NUMBERING or words <= _TIME):
        roles["coup"] = _WEAK
    if words & _TIMES_SEEN and words <= (_TIMES_SEEN | _NUMBERING | {"total"}) - {"id"}:
        roles["count"] = _SURE if words & {"count", "frequency", "freq"} else _LIKELY
    if named:
        return roles | _sided_roles(OUTCOMES[named[0]], set(named[1]))
    if words & WINNER_WORDS or ("winning" in words and words & {"side", "hand"}):
        roles.pop("bet", None)
        roles["winner"] = _SURE if words & {"winner", "winning"} else _LIKELY
    elif words & WIN_WORDS and words <= WIN_WORDS | {"who", "by", "side"}:
        roles["winner"] = _WEAK
    return roles


def _money_roles(words: set[str]) -> Roles:
    is_running = bool(words & {"total", "cumulative", "cum", "running"})
    if is_running and words & {"profit", "net", "pnl"}:
        return {"bankroll": _WEAK}  # it moves as a bankroll does, from nothing
    is_summed = words & _SUMMED and not (is_running and words & BANKROLL_WORDS)
    if is_summed or words & (OTHER_HAND_WORDS - _PAIRS):
        return {}
    if words & BET_WORDS and words & _NUMBERING:
        return {"coup": _WEAK}
    if words & PAYOUT_WORDS or {"p", "l"} <= words:
        is_sure = words & {"payout", "profit", "net", "pnl"} and not words & _HOUSE
        return {"payout": _SURE if is_sure else _LIKELY}
    if words & {"win", "won"} and words & (_AMOUNTS | {"loss", "lost", "lose"}):
        return {"payout": _LIKELY, "result": _LIKELY}
    is_at_a_bet = not words & BET_WORDS or words & {"after", "before"}
    if words & BANKROLL_WORDS and is_at_a_bet and not words & _HOUSE:
        may_be_a_setting = words & (OPENING_WORDS | _NUMBERING)  # as "starting_bankroll" may
        return {"bankroll": _SURE if words & _SURELY_BANKROLLS and not may_be_a_setting else _WEAK}
    if words & {"result", "outcome", "win", "won", "status", "wl"} or words == {"w", "l"}:
        return {"payout": _WEAK, "result": _LIKELY}
    if words & BET_WORDS and words & (_SPOTS | CHOICE_WORDS) and not words & _AMOUNTS:
        return {"bet": _SURE, "stake": _WEAK}
    if words & BET_WORDS:
        is_stake = words & (_AMOUNTS | {"stake", "staked", "wagered"})
        return {"stake": _SURE} if is_stake else {"bet": _LIKELY, "stake": _LIKELY}
    if words & CHOICE_WORDS or words in ({"spot"}, {"on"}):
        return {"bet": _WEAK if words & {"side", "on"} else _LIKELY}
    return {"stake": _WEAK} if words & {"amount", "amt", "units"} else {}


def _sided_roles(side: str, words: set[str]) -> Roles:
    """`words` are the heading's others."""
    roles: Roles = {}
    is_a_hands_total = words == {"total"} and side != "tie"
    if words <= _TIMES_WON | {"total"} and not is_a_hands_total:
        roles |= {f"{side}_count": _SURE, f"{side}_won": _SURE}
    if side == "tie":
        return roles
    if words & OPENING_WORDS or {"first", "two"} <= words:
        is_cards = words - OPENING_WORDS <= CARD_WORDS | {"first", "two"}
        return {f"{side}_cards": Surety.OPENING} if is_cards else {}
    places = {_PLACES.get(word, 3) for word in words if word in _PLACES or word in THIRD_WORDS}
    if len(places) == 1 and words <= {*_PLACES, *CARD_WORDS, *VALUE_WORDS, *THIRD_WORDS, "no"}:
        roles[f"{side}_{places.pop()}"] = _LIKELY if words & VALUE_WORDS else _SURE
        roles |= {f"{side}_drew": _SURE} if words & THIRD_WORDS else {}
    elif words <= CARD_WORDS | VALUE_WORDS | TOTAL_WORDS and words & TOTAL_WORDS:
        roles[f"{side}_total"] = _SURE
    elif words <= CARD_WORDS | VALUE_WORDS and words & VALUE_WORDS:
        roles |= {f"{side}_cards": _WEAK, f"{side}_total": _LIKELY}
    elif words <= CARD_WORDS:  # "player" and "player hand" may hold cards or a total
        roles[f"{side}_cards"] = _SURE if words else _LIKELY
        roles |= {f"{side}_total": _WEAK} if words <= {"hand"} else {}
    return roles


def wager_name(heading: str) -> str:
    """What is left of a wager's heading without the words for its role: "tie" of "tie_profit"."""
    spare = BET_WORDS | PAYOUT_WORDS | _AMOUNTS | _SPOTS | CHOICE_WORDS | WIN_WORDS
    spare |= listed("headings.currency", "headings.settled")
    words = words_of(re.sub(r"(?i)\bp[/&]l\b", "", heading.replace("_", " ")))
    kept = [word for word in words if word not in spare]
    is_side_bet = words[:2] == ("side", "bet") and len(words) > 2
    return " ".join(["side", *kept] if is_side_bet else kept)
