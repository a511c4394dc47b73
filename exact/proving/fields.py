"""What each field of an answer holds, by its name alone."""

import re
from collections.abc import Iterable
from typing import Any

from exact.basics.errors import InputError, quoted
from exact.logs.roles import HAND_ROLES, PAIR_ROLES, TOTAL_ROLES
from exact.rules.coups import SLOTS

PAYOUT = "payout_"
ROLES_IN_WORDS = "winner, player_total, banker_total, player_cards, banker_cards or payout_NAME"
_ROLES = ("winner", "stack", *TOTAL_ROLES, *HAND_ROLES, *SLOTS, *PAIR_ROLES)
_ROLE_OF_LETTERS = {role.replace("_", ""): role for role in _ROLES}
_GIVEN_TOGETHER = (TOTAL_ROLES, HAND_ROLES, SLOTS)


def role_of(name: object) -> str | None:
    """Letter case and separators do not matter: "Player Total" and playerTotal are one role."""
    text = str(name).strip()
    if bet := re.fullmatch(r"(?i:payouts?[\W_]+|payout(?=(?-i:[A-Z])))(.+)", text):
        return PAYOUT + re.sub("(?<=[a-z])(?=[A-Z0-9])", "_", bet[1]).lower()
    return _ROLE_OF_LETTERS.get(re.sub(r"[\W_]", "", text.lower()))


class Fields:
    """The roles that the first answer gives, and the names of all fields that have no role."""

    def __init__(self, names: Iterable[Any]) -> None:
        self.unread: list[str] = []
        self.roles = list(self._by_role(names))
        self.is_winner_alone = self.roles == ["winner"]
        for together in _GIVEN_TOGETHER:
            given = [role for role in together if role in self.roles]
            if given and (missing := [role for role in together if role not in given]):
                raise InputError(
                    f"{given[0]} is given without {', '.join(missing)}; give them all, with an "
                    "empty field for a card that was not dealt"
                )
        if {HAND_ROLES[0], SLOTS[0]} <= set(self.roles):
            raise InputError("player_cards and player_1 both give the cards; keep one of the forms")
        if not {"winner", TOTAL_ROLES[0], HAND_ROLES[0], SLOTS[0]} & set(self.roles):
            raise InputError(
                "no field gives the hand's result; name one winner, or give player_cards and "
                "banker_cards"
            )

    def _by_role(self, names: Iterable[Any]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name in names:
            if (role := role_of(name)) is None:
                self.unread += [] if str(name) in self.unread else [str(name)]
            elif role in found:
                raise InputError(
                    f"{quoted(found[role])} and {quoted(name)} name the same field; keep one"
                )
            else:
                found[role] = name
        return found

    def keys_among(self, names: Iterable[Any]) -> list[Any]:
        """For each role, the name that one answer gives it. A role that it lacks stays as it is."""
        found = self._by_role(names)
        if new := [name for role, name in found.items() if role not in self.roles]:
            raise InputError(
                f"it gives {quoted(new[0])}, which the first answer does not; give the same "
                "fields every time"
            )
        return [found.get(role, role) for role in self.roles]
