"""Which columns of a table count cards: the one recogniser, for shoe files, scans and frames."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from exact.basics.errors import InputError, quoted
from exact.rules.cards import CARD_KINDS, Detail, parse_card
from exact.rules.shoe import kinds_named

_DECORATED = re.compile(
    r"(?:n|v|c|value|val|rank|card|count)[ _]?(10|[0-9atjqk])|(\w{3,5}?)e?s", re.I
)
_PLURALS = {"ac": "A", "thre": "3", "fiv": "5", "nin": "9"}


def is_card(cell: str) -> bool:
    try:
        parse_card(cell)
    except InputError:
        return False
    return True


def _undecorated(heading: str) -> str:
    """The card in a heading like "7.0", "n7", "count_A" or "Aces"."""
    heading = re.sub(r"\.0+$", "", heading)
    found = _DECORATED.fullmatch(heading)
    return (found[1] or _PLURALS.get(found[2].lower(), found[2])) if found else heading


def cards_among(headings: Sequence[str]) -> dict[int, str]:
    """By place, the card that each names: all as they stand, or all undecorated."""
    readings = (
        {at: name for at, heading in enumerate(headings) if is_card(name := read(heading))}
        for read in (str, _undecorated)
    )
    return max(readings, key=len)


@dataclass(frozen=True)
class CardColumns:
    detail: Detail
    places: dict[int, int]  # for each column of counts, its place in CARD_KINDS[detail]

    @classmethod
    def of(cls, headings: Sequence[str]) -> "CardColumns":
        cards = cards_among(headings)
        detail, places = kinds_named(cards.values())
        missing = [str(card) for at, card in enumerate(CARD_KINDS[detail]) if at not in places]
        others = [heading for at, heading in enumerate(headings) if heading and at not in cards]
        # Where every heading is a card, none can be a misspelt one.
        if missing and others:
            raise InputError(
                f"no column counts {' '.join(missing)}, and {quoted(', '.join(others))} "
                "names no card; mend the heading, or add a column of zeros"
            )
        return cls(detail, dict(zip(cards, places, strict=True)))
