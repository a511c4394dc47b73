"""Which columns of a table count cards: the one recogniser, for shoe files, scans and frames."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from exact.basics.errors import InputError, InputWarning, quoted
from exact.reading.shoes.order import check_numbered_from_one
from exact.rules.cards import CARD_KINDS, Card, Detail, parse_card
from exact.rules.shoe import kinds_named

_PREFIXED = re.compile(r"(?:n|v|c|value|val|rank|card|count)[ _]?(\d\d?|[atjqk])", re.I)
_PLURAL = re.compile(r"([a-z]{3,5}?)e?s", re.I)
_STEMS = {"ac": "A", "thre": "3", "fiv": "5", "nin": "9"}
_ONE_TO_TEN = [str(number) for number in range(1, 11)]
_PICTURES_BY_NUMBER = {"11": "J", "12": "Q", "13": "K"}

_PICTURE_WORD = re.compile(
    "(face|picture|court|paint|monkey|jack|queen|king)(card)?s?|t?[jqk]{2,3}"
)
# A heading made of these words alone counts no kind of card.
_BOOKKEEPING = re.compile(
    "(shoe|hand|coup|round|game|table|deck|card|row|line)s?|id|no|number|index|unnamed|seed"
    "|running|true|count|rc|tc|total|sum|size|left|remaining|dealt|penetration|date|time"
)
_COUNT = re.compile(r"\d+([.,]0+)?|\d\.\d+[eE]\+\d+|\d{1,3}([.,' ]\d{3})+")
# With this many more tens than twice the mean of the other values, it is about a thousand times
# likelier that they are four ranks than one. A single full deck passes.
_SPARE_TENS = 6


def _is_card(cell: str) -> bool:
    try:
        parse_card(cell)
    except InputError:
        return False
    return True


def _undecorated(heading: str) -> str:
    """The card in a heading like "7.0", "n7", "count_A", "Aces" or NumPy's "# A"."""
    heading = re.sub(r"^# |\.0+$", "", heading.strip())
    if prefixed := _PREFIXED.fullmatch(heading):
        return prefixed[1]
    if plural := _PLURAL.fullmatch(heading):
        return _STEMS.get(plural[1].lower(), plural[1])
    return heading


def _cards(names: Sequence[str]) -> dict[int, str]:
    # With no 13, an 11 may be an ace, as in blackjack, or ranks may be numbered from 0.
    if "13" in names:
        names = [_PICTURES_BY_NUMBER.get(name, name) for name in names]
    return {at: name for at, name in enumerate(names) if _is_card(name)}


def cards_among(headings: Sequence[str]) -> dict[int, str]:
    """By place, the card that each heading names: all as they stand, or all undecorated."""
    return max(_cards(headings), _cards([_undecorated(it) for it in headings]), key=len)


def is_count(cell: str) -> bool:
    return bool(_COUNT.fullmatch(cell.strip()))


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def _names_pictures(heading: str) -> bool:
    """Whether a heading means picture cards, as "Faces" and "J/Q/K" do."""
    words = _words(heading)
    return any(map(_PICTURE_WORD.fullmatch, [*words, "".join(words)]))


def names_cards(cell: str) -> bool:
    """Whether a cell names any cards, as "K", "Aces" and "Faces" do."""
    return bool(cards_among([cell])) or _names_pictures(cell)


def _is_bookkeeping(heading: str, at: int) -> bool:
    if not heading:
        return at == 0  # where pandas and R write the number of each row
    words = _words(heading)
    return bool(words) and all(map(_BOOKKEEPING.fullmatch, words))


def _sum_of(cells: Sequence[str]) -> int:
    """Add cells up, near enough to judge proportions by. A bad cell is refused later."""
    return sum(map(int, re.findall(r"(?m)^\s*(\d{1,9})", "\n".join(cells))))


def warn_of_unread(columns: Mapping[str, Sequence[str]]) -> None:
    """Name the columns of numbers that a single shoe leaves aside. A scan carries its own along."""
    unread = {
        at: heading
        for at, (heading, cells) in enumerate(columns.items())
        if heading and not _is_bookkeeping(heading, at) and any(map(is_count, cells))
    }
    if unread:
        message = f"the numbers under {_listed(unread)} were not counted as cards of the shoe"
        warnings.warn(message, InputWarning, stacklevel=2)


def _may_lack_pictures(cards: Mapping[int, str], cells: Sequence[Sequence[str]]) -> bool:
    """Whether the column of tens could be just that rank, to judge by its heading and counts."""
    tens = others = 0
    for at, name in cards.items():
        card = parse_card(name)
        if card == Card(0):
            return False
        if card.value:
            others += _sum_of(cells[at])
        else:
            tens += _sum_of(cells[at])
    return tens < 2 * others / 9 + _SPARE_TENS


@dataclass(frozen=True)
class CardColumns:
    """Which columns of a table count which cards."""

    detail: Detail
    places: dict[int, int]  # for each column of counts, its place in CARD_KINDS[detail]

    @classmethod
    def of(cls, headings: Sequence[str], cells: Sequence[Sequence[str]]) -> "CardColumns":
        """Find the columns that count cards, and refuse any other that might count some.

        `cells` has the first cells of each column.
        """
        cards = cards_among(headings)
        detail, places = kinds_named(cards.values())
        missing = [str(card) for at, card in enumerate(CARD_KINDS[detail]) if at not in places]
        others = {
            at: heading
            for at, heading in enumerate(headings)
            if at not in cards and (heading or (at > 0 and any(map(is_count, cells[at]))))
        }
        # Where every heading is a card, none can be a misspelt one.
        if missing and others:
            unknown = {at: it for at, it in others.items() if not _is_bookkeeping(it, at)}
            raise InputError(
                f"no column counts {' '.join(missing)}, and no card is named by "
                f"{_listed(unknown or others)}; mend the heading, or add a column of zeros"
            )
        if numbered := {
            at: it for at, it in others.items() if re.fullmatch(r"\d\d?", _undecorated(it))
        }:
            raise InputError(
                f"cannot tell which cards are counted under {_listed(numbered)}; "
                "head the columns 0 to 9, 1 to 13, A to K, or AS to KC"
            )
        if detail is Detail.VALUE and others:
            _check_no_pictures(others, cards, cells)
        if list(map(_undecorated, cards.values())) == _ONE_TO_TEN:
            check_numbered_from_one([_sum_of(cells[at]) for at in cards])
        return cls(detail, dict(zip(cards, places, strict=True)))


def _check_no_pictures(
    others: Mapping[int, str], cards: Mapping[int, str], cells: Sequence[Sequence[str]]
) -> None:
    """Refuse a column beside the ten values that may count picture cards.

    Ten columns make a whole shoe, so jacks, queens and kings beside them would not be missed.
    """
    counting = {at: it for at, it in others.items() if any(map(is_count, cells[at]))}
    if named := {at: it for at, it in counting.items() if _names_pictures(it)}:
        raise InputError(
            f"cannot read the cards under {_listed(named)}; give J, Q and K a column each, "
            "or count every ten-valued card in one column headed 0"
        )
    unknown = {at: it for at, it in counting.items() if not _is_bookkeeping(it, at)}
    if unknown and _may_lack_pictures(cards, cells):
        raise InputError(
            f"there may be cards under {_listed(unknown)}; head jacks, queens and kings J, Q and "
            "K, or else head the column of tens 0, to say that it counts every ten-valued card"
        )


def _listed(headings: Mapping[int, str], most: int = 4) -> str:
    names = [quoted(it) if it else f"column {at + 1}" for at, it in headings.items()]
    return ", ".join(names[:most]) + (" and more" if names[most:] else "")
