"""What a column's heading, or a count's label, says that it holds."""

import re

from exact.core.coups import OUTCOMES, SLOTS
from exact.verification.logs.spellings import OUTCOME_OF_WORD, folded

HAND_ROLES = ("player_cards", "banker_cards")
TOTAL_ROLES = ("player_total", "banker_total")
WAGER_ROLES = ("bet", "stake", "payout")
COUNT_ROLES = tuple(f"{outcome}_count" for outcome in OUTCOMES)
RESULT_ROLES = ("winner", *TOTAL_ROLES, *HAND_ROLES, *SLOTS, *COUNT_ROLES)
ROLES = ("shoe", "coup", *RESULT_ROLES, *WAGER_ROLES)

_PLACES = {"1": 1, "first": 1, "st": 1, "2": 2, "second": 2, "nd": 2, "3": 3, "third": 3, "rd": 3}
_CARDS = {
    "card",
    "cards",
    "hand",
    "c",
    "rank",
    "ranks",
    "carte",
    "cartes",
    "cartas",
    "karten",
    "牌",
}
_TOTALS = {"total", "tot", "score", "points", "point", "pts", "sum", "punkte", "點", "点"}
_OPENING = {"initial", "opening", "starting"}
OPENING_RANK = 9  # of a heading that names only the first two cards
_VALUES = {"value", "values", "val"}
_COUNTS = {"wins", "win", "won", "count", "n", "num", "number", "hands", "勝", "胜", "贏", "赢"}
_FILLERS = {"final", "s", "the", "of", "家", "數", "数"}
_NUMBERING = {"id", "no", "nr", "num", "number", "index", "idx", "n", "號", "号"}
_GLUED = re.compile(
    r"(player|banker|dealer|bank|p|b)(cards?|hand|total|score|points|value|sum|wins?|c)"
    r"|(shoe|hand|round|coup|game|bet|win)(id|no|num|number|amount|type|side|size|result)"
)

# Whole headings. Of two columns for one role, the earlier heading here wins.
_NAMES = {
    "winner": "winner,winning side,winning hand,who won,hand winner,game winner,round winner,"
    "outcome,game outcome,hand outcome,round outcome,result,game result,hand result,round result,"
    "results,outcomes,winners,win,won,w,res,ganador,resultado,gagnant,resultat,gewinner,ergebnis,"
    "結 果,结 果,贏,赢",
    "bet": "bet side,bet type,bet on,bet name,bet,wager type,wager on,wager,side,"
    "bet choice,choice,pick",
    "stake": "stake,bet amount,wager amount,amount bet,wagered,bet amt,bet,wager,amount,bet size",
    "payout": "payout,payout amount,pay out,net,net win,net result,win amount,profit,pnl,p l,"
    "payoff,return,returned,winnings,paid,win loss,win,result",
}
_NUMBERED = {
    "shoe": ("shoe", "sabot", "靴"),
    "coup": ("coup", "hand", "round", "rounds", "deal", "game", "局"),
}


def words_of(heading: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:200])
    words: list[str] = []
    for word in re.findall(r"[a-z]+|[0-9]+|[가-힣]+|[^\W_]", folded(spaced)):
        glued = _GLUED.fullmatch(word)
        words += filter(None, glued.groups()) if glued else [word]
    return [word for word in words if word not in _FILLERS]


def outcome_named(words: list[str]) -> tuple[int, list[str]] | None:
    """The one outcome that the words name, and the other words."""
    named = [word for word in words if word in OUTCOME_OF_WORD]
    if len(named) != 1:
        return None
    return OUTCOME_OF_WORD[named[0]], [word for word in words if word != named[0]]


def roles_of(heading: str) -> dict[str, int]:
    """The roles that a heading could mean, each with its rank: lower is surer."""
    words = words_of(heading)
    roles = {
        role: names.split(",").index(" ".join(words))
        for role, names in _NAMES.items()
        if " ".join(words) in names.split(",")
    }
    bare = [word for word in words if word not in _NUMBERING]
    for role, names in _NUMBERED.items():
        if len(bare) == 1 and bare[0] in names:
            roles[role] = names.index(bare[0])
    if not roles and (named := outcome_named(words)):
        return _sided_roles(OUTCOMES[named[0]], set(named[1]))
    return roles


def _sided_roles(side: str, words: set[str]) -> dict[str, int]:
    roles = {}
    if words <= _COUNTS or (words <= _COUNTS | {"total"} and (words & _COUNTS or side == "tie")):
        roles[f"{side}_count"] = 0
    if side == "tie":
        return roles
    if words & _OPENING and words - _OPENING <= _CARDS:
        return {f"{side}_cards": OPENING_RANK}
    places = {_PLACES[word] for word in words if word in _PLACES}
    if len(places) == 1 and words <= {*_PLACES, *_CARDS, *_VALUES}:
        roles[f"{side}_{places.pop()}"] = bool(words & _VALUES)
    elif words <= _CARDS | _VALUES | _TOTALS:
        # "player" and "player hand" may hold cards or a total; the cells decide.
        if not words & _TOTALS:
            roles[f"{side}_cards"] = 2 * bool(words & _VALUES) + (not words)
        if words & (_TOTALS | _VALUES) or words <= {"hand"}:
            roles[f"{side}_total"] = 0 if words & _TOTALS else 1 if words & _VALUES else 2
    return roles
