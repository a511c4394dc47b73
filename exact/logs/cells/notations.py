"""Ways to write cards in a cell, such as bare numbers, each under its name."""

import re
from collections.abc import Callable, Iterator, Sequence

from exact.logs.cells.cards import read_cards
from exact.logs.cells.results import MAX_CELL_LENGTH
from exact.rules.cards import RANKS, SUITS

Respelling = Callable[[str], str]  # turns a cell into the usual spelling

USUAL, WITH_TOTAL = "usual", "with total"
CARDS_AND_TOTAL = r"^([^(=]+)(?:\((\d+)\)|= ?(\d+))\s*$"  # "5H 9C (4)" or "5H 9C = 4"
_ORDERS = {"ace low": RANKS, "ace high": RANKS[1:] + RANKS[0]}
_MOST_PACKS = 20


def _numbered(numbers: range, card_of: Callable[[int], str]) -> Respelling:
    """`card_of` takes a number's place among `numbers`."""

    def card(found: re.Match[str]) -> str:
        number = int(found[1])
        return card_of(number - numbers.start) if number in numbers else "?"

    return lambda cell: re.sub(r"(?<![\d.-])(\d{1,9})(?:\.0)?", card, cell)


def _packs(first: int, order: str) -> Iterator[tuple[str, Respelling]]:
    """Past 52, the numbers are those of further packs."""
    numbers, ranks = range(first, first + 52 * _MOST_PACKS), _ORDERS[order]
    span = f"{first}-{first + 51}"
    by_suit = _numbered(numbers, lambda card: ranks[card % 13] + SUITS[card % 52 // 13])
    by_rank = _numbered(numbers, lambda card: ranks[card % 52 // 4] + SUITS[card % 4])
    yield f"{span} by suit, {order}", by_suit
    yield f"{span} by rank, {order}", by_rank


def _glued(card: str) -> Respelling:
    return lambda cell: " ".join(re.findall(card, cell.removesuffix(".0")))


NOTATIONS: dict[str, Respelling] = {
    USUAL: str,
    WITH_TOTAL: lambda cell: re.sub(CARDS_AND_TOTAL, r"\1", cell),
    "glued": _glued(r"10|\S"),
    "a character a card": _glued(r"\S"),
    "ace is 11": lambda cell: cell.replace("11", "A"),
    **{f"0-12, {order}": _numbered(range(13), it.__getitem__) for order, it in _ORDERS.items()},
    **dict(pair for first in (0, 1) for order in _ORDERS for pair in _packs(first, order)),
    "100 times suit plus rank": _numbered(
        range(500), lambda card: f"?{RANKS}A"[min(card % 100, 14)] + SUITS[card // 100 % 4]
    ),
}


def cards_in(cell: str, notation: str) -> Sequence[int] | None:
    """The codes of a cell's cards; None if it holds anything else."""
    return read_cards(NOTATIONS[notation](cell[: MAX_CELL_LENGTH + 1]))
