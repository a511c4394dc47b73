"""What a heading, or the words before a value, say that it holds."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from exact.logs.spellings import OUTCOME_OF_WORD, WIN_WORDS, folded, split_words, vocabulary
from exact.rules.coups import OUTCOMES, SLOTS

HAND_ROLES = ("player_cards", "banker_cards")
TOTAL_ROLES = ("player_total", "banker_total")
WAGER_ROLES = ("bet", "stake", "payout")
COUNT_ROLES = tuple(f"{outcome}_count" for outcome in OUTCOMES)
CARD_ROLES = (*HAND_ROLES, *SLOTS)
RESULT_ROLES = ("winner", *TOTAL_ROLES, *CARD_ROLES)
ROLES = ("shoe", "coup", *RESULT_ROLES, *COUNT_ROLES, "count", *WAGER_ROLES, "result", "bankroll")

# How surely a heading names a role. Lower is surer.
SURE, LIKELY, WEAK, OPENING = 0, 1, 2, 9  # the last names only a hand's first two cards

CARD_WORDS = vocabulary("card cards hand hands c rank ranks carte cartes cartas karten 牌")
TOTAL_WORDS = vocabulary(
    "total totals tot score scores points point pts sum punkte summe puntos 點 点"
)
VALUE_WORDS = vocabulary("value values val")
THIRD_WORDS = vocabulary("third draw draws drew drawn hit hits extra")
OPENING_WORDS = vocabulary("initial opening starting start init")
WINNER_WORDS = vocabulary(
    "winner winners outcome outcomes result results res w ganador resultado vencedor gagnant "
    "resultat gewinner sieger ergebnis vincitore 果"
)
BET_WORDS = vocabulary("bet bets betting wager wagers wagered stake staked stakes einsatz mise 注")
CHOICE_WORDS = vocabulary("choice pick picked picks selection backed backing backs chose side")
PAYOUT_WORDS = vocabulary(
    "payout payouts payoff profit pnl pl net winnings paid pay pays return returned gain delta "
    "change gewinn auszahlung"
)
BANKROLL_WORDS = vocabulary("bankroll balance purse money chips cash funds wallet credits bal")
# These make a value something other than this hand's own.
OTHER_HAND_WORDS = vocabulary(
    "prev previous last next predicted prediction guess expected theoretical streak pair pairs "
    "strategy burn burned burnt cut remaining left"
)
_SUMMED = vocabulary("total cumulative cum running max min avg average mean overall session worth")
_SUMMED |= vocabulary("rate pct percent ratio count commission base limit odds multiplier time")
_AMOUNTS = vocabulary("amount amt size value units unit")
_SPOTS = vocabulary("on type name target position spot placed kind")
_UNITS = vocabulary("usd eur gbp hkd dollars in")
_COUNTS = WIN_WORDS | vocabulary("count n num number hands is flag times")
_HANDS = vocabulary(
    "count counts n freq frequency occurrences times hands rounds games coups cases wins weight "
    "observed tally anzahl"
)
_PLACES = {"1": 1, "first": 1, "st": 1, "2": 2, "second": 2, "nd": 2, "3": 3, "third": 3, "rd": 3}
_FILLERS = vocabulary("final s the of 家 數 数")
_NUMBERING = vocabulary("id no nr num number index idx n seq 號 号")
_NUMBERED = {
    "shoe": vocabulary("shoe sabot schlitten zapato 靴"),
    "coup": vocabulary("coup hand round rounds deal game trial runde mano ronda partie 局"),
    "table": vocabulary("table run session sim simulation worker thread"),
}
_GLUED = re.compile(
    r"(player|banker|dealer|bank|p|b)(cards?|hand|total|tot|score|points|pts|value|val|sum|wins?|c)"
    r"|(shoe|hand|round|coup|game|bet|win)(id|no|num|number|amount|type|side|size|result|on)"
)


def words_of(heading: str) -> list[str]:
    return list(_words(heading[:200]))


@lru_cache(maxsize=10_000)
def _words(heading: str) -> Sequence[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", heading)
    words: list[str] = []
    for word in split_words(folded(spaced.replace("#", " no "))):
        glued = _GLUED.fullmatch(word)
        words += filter(None, glued.groups()) if glued else [word]
    return [word for word in words if word not in _FILLERS]


def outcome_named(words: Sequence[str]) -> tuple[int, list[str]] | None:
    """The one outcome that the words name, and the other words."""
    named = [word for word in words if word in OUTCOME_OF_WORD]
    if len(named) > 1:
        # Beside a side, "draw" is its third card.
        named = [word for word in named if word not in THIRD_WORDS]
    if len(named) != 1:
        return None
    return OUTCOME_OF_WORD[named[0]], [word for word in words if word != named[0]]


def side_of(heading: str) -> str | None:
    named = outcome_named(words_of(heading))
    return OUTCOMES[named[0]] if named and OUTCOMES[named[0]] != "tie" else None


@lru_cache(maxsize=10_000)
def roles_of(heading: str) -> Mapping[str, int]:
    """The roles that a heading could mean, and how surely.

    Outer names that mean nothing to us are passed over, as in "data.hand.winner".
    """
    parts = heading.split(".")[-8:]
    for start in range(len(parts)):
        words = words_of(".".join(parts[start:]))
        if roles := _roles(words):
            return roles
        if OTHER_HAND_WORDS.intersection(words_of(parts[start])):
            break
    return {}


def _roles(listed: list[str]) -> dict[str, int]:
    words = set(listed)
    roles = _wager_roles(words)
    if words & OTHER_HAND_WORDS or words & (BET_WORDS | PAYOUT_WORDS):
        return roles
    for role, names in _NUMBERED.items():
        if len(words - _NUMBERING) == 1 and words & names:
            roles[role] = LIKELY if "game" in words else SURE
    if words == {"id"} or (
        words
        and words <= {"time", "timestamp", "ts", "date", "datetime", "at", "dealt"}
        and words != {"dealt"}
    ):
        roles["coup"] = WEAK
    if words & _HANDS and words <= _HANDS | _NUMBERING | {"total"} and "id" not in words:
        roles["count"] = SURE if words & {"count", "frequency", "freq"} else LIKELY
    if named := outcome_named(listed):
        return roles | _sided_roles(OUTCOMES[named[0]], set(named[1]))
    if words & WINNER_WORDS or ("winning" in words and words & {"side", "hand"}):
        roles = {role: rank for role, rank in roles.items() if role != "bet"}
        roles["winner"] = SURE if words & {"winner", "winning"} else LIKELY
    elif words & WIN_WORDS and words <= WIN_WORDS | {"who", "by", "side"}:
        roles["winner"] = WEAK
    return roles


def _wager_roles(words: set[str]) -> dict[str, int]:
    if words & {"total", "cumulative", "cum", "running"} and words & {"profit", "net", "pnl"}:
        return {"bankroll": WEAK}  # it moves as a bankroll does, from nothing
    if words & (
        _SUMMED - ({"running", "total"} if words & BANKROLL_WORDS else set())
        | OTHER_HAND_WORDS - {"pair", "pairs"}
    ):
        return {}
    if words & BET_WORDS and words & _NUMBERING:
        return {"coup": WEAK}
    if words & PAYOUT_WORDS or {"p", "l"} <= words:
        return {"payout": SURE if words & {"payout", "profit", "net", "pnl"} else LIKELY}
    if words & {"win", "won"} and words & (_AMOUNTS | {"loss", "lost", "lose"}):
        return {"payout": LIKELY}
    if (
        words & BANKROLL_WORDS
        and not words & {"casino", "house"}
        and (not words & BET_WORDS or words & {"after", "before"})
    ):
        return {"bankroll": SURE if words & {"bankroll", "balance", "purse", "bal"} else WEAK}
    if words & {"result", "outcome", "win", "won", "status", "wl"} or words == {"w", "l"}:
        return {"payout": WEAK, "result": LIKELY}
    if words & BET_WORDS:
        if words & (_SPOTS | CHOICE_WORDS) and not words & _AMOUNTS:
            return {"bet": SURE, "stake": WEAK}
        is_stake = words & (_AMOUNTS | {"stake", "staked", "wagered"})
        return {"stake": SURE} if is_stake else {"bet": LIKELY, "stake": LIKELY}
    if words & CHOICE_WORDS or words == {"spot"}:
        return {"bet": WEAK if "side" in words else LIKELY}
    return {"stake": WEAK} if words & {"amount", "amt", "units"} else {}


def wager_name(heading: str) -> str:
    """What is left of a wager's heading without the words for its role: "tie" of "tie_profit"."""
    spare = BET_WORDS | PAYOUT_WORDS | _AMOUNTS | _SPOTS | _UNITS | CHOICE_WORDS | WIN_WORDS
    spare |= vocabulary("result outcome status loss lost lose or")
    words = words_of(re.sub(r"(?i)\bp[/&]l\b", "", heading.replace("_", " ")))
    is_side_bet = words[:2] == ["side", "bet"] and len(words) > 2
    kept = [word for word in words if word not in spare]
    return " ".join(["side", *kept] if is_side_bet else kept)


def _sided_roles(side: str, words: set[str]) -> dict[str, int]:
    roles = {}
    if words <= _COUNTS or (words <= _COUNTS | {"total"} and (words & _COUNTS or side == "tie")):
        roles[f"{side}_count"] = SURE
    if side == "tie":
        return roles
    if words & OPENING_WORDS or {"first", "two"} <= words:
        is_cards = words - OPENING_WORDS <= CARD_WORDS | {"first", "two"}
        return {f"{side}_cards": OPENING} if is_cards else {}
    places = {_PLACES.get(word, 3) for word in words if word in _PLACES or word in THIRD_WORDS}
    if len(places) == 1 and words <= {*_PLACES, *CARD_WORDS, *VALUE_WORDS, *THIRD_WORDS, "no"}:
        roles[f"{side}_{places.pop()}"] = LIKELY if words & VALUE_WORDS else SURE
    elif words <= CARD_WORDS | VALUE_WORDS | TOTAL_WORDS:
        # "player" and "player hand" may hold cards or a total; the cells decide.
        if not words & TOTAL_WORDS:
            roles[f"{side}_cards"] = WEAK if words & VALUE_WORDS else SURE if words else LIKELY
        if words & TOTAL_WORDS:
            roles[f"{side}_total"] = SURE
        elif words & VALUE_WORDS or words <= {"hand"}:
            roles[f"{side}_total"] = LIKELY if words & VALUE_WORDS else WEAK
    return roles
