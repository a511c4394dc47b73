"""What a field of a log can hold."""

from exact.rules.coups import OUTCOMES, SLOTS

HAND_ROLES = ("player_cards", "banker_cards")
CARD_ROLES = (*HAND_ROLES, *SLOTS)
DREW_ROLES = ("player_drew", "banker_drew")
TOTAL_ROLES = ("player_total", "banker_total")
SCORE_ROLES = ("winner_total", "loser_total")
WON_ROLES = tuple(f"{outcome}_won" for outcome in OUTCOMES)
PAIR_ROLES = ("player_pair", "banker_pair")
FLAG_ROLES = (*WON_ROLES, *DREW_ROLES, *PAIR_ROLES)  # their cells are true or false
COUNT_ROLES = tuple(f"{outcome}_count" for outcome in OUTCOMES)
WAGER_ROLES = ("bet", "stake", "payout", "result")
MONEY_ROLES = (*WAGER_ROLES, "loss", "bankroll", "transfer")
# Where a hand takes several rows or lines. Each of the first two adds one card to a hand.
ADDED_CARD_ROLES = ("player_card", "banker_card")
SIDED_ROLES = ("card", "cards", "total")  # of whichever side the role `side` names

RESULT_ROLES = (
    "winner",
    *TOTAL_ROLES,
    *CARD_ROLES,
    *ADDED_CARD_ROLES,
    *SIDED_ROLES,
    *SCORE_ROLES,
    *WON_ROLES,
)
ROLES = (
    "run",
    "shoe",
    "coup",
    *RESULT_ROLES,
    "side",
    "stack",
    *DREW_ROLES,
    *PAIR_ROLES,
    *COUNT_ROLES,
    "count",
    *MONEY_ROLES,
)
