"""How simulators write cards. A card's code is 5 * rank + suit."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from exact.logs.spellings import BLANKS, MAX_CELL_LENGTH, folded
from exact.rules.cards import ABSENT, RANK_SPELLINGS, RANKS, SUIT_SPELLINGS, SUITS

# Rank 0 is a bare "0", and suit 4 is none.
NO_SUIT, NO_CARD = 4, -1
# By a card's code; NO_CARD picks the last entry. Among ranks, "0" is a ten.
_CODES = np.arange(5 * 14)
RANK_OF_CODE = np.append(np.where(_CODES < 5, 10, _CODES // 5), ABSENT).astype(np.int8)
VALUE_OF_CODE = np.where(RANK_OF_CODE < 10, RANK_OF_CODE, 0).astype(np.int8)
SUIT_OF_CODE = np.append(_CODES % 5, ABSENT).astype(np.int8)

_RANKS = RANK_SPELLINGS | {"0": 0, "11": 11, "12": 12, "13": 13, "14": 1, "deuce": 2}
_RANKS |= {f"0{rank}": rank for rank in range(1, 10)}
_SUITS = SUIT_SPELLINGS | {
    "黑桃": 0,
    "红桃": 1,
    "紅心": 1,
    "红心": 1,
    "方块": 2,
    "方塊": 2,
    "梅花": 3,
}
_NOISE = (
    "playing",
    "cards",
    "card",
    "rank",
    "suit",
    "of",
    "and",
    "none",
    "null",
    "nan",
    "nil",
    "n/a",
    "na",
    "x",
)
_ATOM = re.compile(
    r"[0-9]+|" + "|".join(sorted({*_RANKS, *_SUITS, *_NOISE}, key=len, reverse=True)) + r"|\w"
)
ESCAPED_SUITS = {f"\\u{ord(symbol):x}": symbol for symbol in "♠♥♦♣"}  # as JSON writes them
RANK_KEYS = ("rank", "face", "card", "code", "name", "number", "value", "r", "v")
_KEYED = re.compile(
    r"""(\w+)["']?\s*[:=]\s*["'<]?(?:(?:rank|suit)\.)?([^\s"',:;})>]+(?: of \w+)?)"""
)
_HAS_KEY = re.compile(rf"""\b(?:{"|".join(RANK_KEYS)})["']?\s*[:=]""")


def card_text(code: int) -> str:
    rank, suit = divmod(code, 5)
    return f"0{RANKS}"[rank] + SUITS[suit : suit + 1]


@lru_cache(maxsize=4096)
def read_cards(cell: str) -> Sequence[int] | None:
    """The codes of the cards in a cell, however they are separated; None if it holds more."""
    if len(cell) > MAX_CELL_LENGTH:
        return None
    text = folded(cell)
    for escape, symbol in ESCAPED_SUITS.items() if "\\" in text else ():
        text = text.replace(escape, symbol)
    if text in BLANKS:
        return []
    if _HAS_KEY.search(text):
        text = " ".join(_keyed_cards(text))
    text = re.sub(
        "[\U0001f0a1-\U0001f0de]", lambda face: f" {unicodedata.name(face[0], '?')} ", text
    )
    text = re.sub(r"(?<![\w♠-♧])-1\b|\.0\b", " ", text.lower())
    if re.search(r"[?!*#@%\ufffd]|[0-9]\.[0-9]|^-[0-9]|[0-9]:[0-9]", text):
        return None
    atoms = [atom for atom in _ATOM.findall(text.replace("_", " ")) if atom not in _NOISE]
    ranks = [_RANKS[atom] for atom in atoms if atom in _RANKS]
    suits = [_SUITS[atom] for atom in atoms if atom in _SUITS]
    if len(ranks) + len(suits) < len(atoms):
        return None
    if len(suits) in (0, len(ranks)):
        pairs = zip(ranks, suits or [NO_SUIT] * len(ranks), strict=True)
        return [5 * rank + suit for rank, suit in pairs]
    # A card printed on the felt has no suit, beside others that have.
    words = re.findall(r"[^\s,;|]+", text)
    each = [read_cards(word) for word in words] if len(words) > 1 else [None]
    return None if None in each else [code for codes in each for code in codes or ()]


def _keyed_cards(text: str) -> Iterator[str]:
    """From objects, as in {"rank": "K", "suit": "H", "value": 0} or Card(rank=K, suit=H)."""
    for part in re.split("[})]", text):
        if not _HAS_KEY.search(part):
            yield part  # the rest of an object whose start was taken for a heading
        elif fields := dict(_KEYED.findall(part)):
            rank = next((fields[key] for key in RANK_KEYS if key in fields), "?")
            suit = fields.get("suit", fields.get("s", ""))
            # Suits may be numbered, and any fixed naming of them serves.
            suit = {"0": "s", "1": "h", "2": "d", "3": "c", "4": "s"}.get(suit, suit)
            yield f"{rank} {suit}" if rank in _RANKS else rank


@dataclass(frozen=True)
class Numbering:
    """A way to write cards that only the hands' results can tell from the usual one."""

    note: str
    respelt: Callable[[str], str]  # a cell, in the usual way

    def read(self, cell: str) -> Sequence[int] | None:
        return read_cards(self.respelt(cell[: MAX_CELL_LENGTH + 1]))


USUAL = Numbering("", str)


def _numbered(note: str, numbers: range, card_of: Callable[[int], str]) -> Numbering:
    def card(found: re.Match[str]) -> str:
        number = int(found[1])
        return card_of(number - numbers.start) if number in numbers else "?"

    return Numbering(note, lambda cell: re.sub(r"(?<![\d.-])(\d{1,9})(?:\.0)?", card, cell))


def _packs(first: int, ranks: str) -> Iterator[Numbering]:
    """Past 52, the numbers are those of further packs."""
    numbers, order = range(first, first + 52 * 20), f"{ranks[0]} to {ranks[-1]}"
    yield _numbered(
        f"cards are numbered from {first}, suit by suit, {order}",
        numbers,
        lambda card: ranks[card % 13] + SUITS[card % 52 // 13],
    )
    yield _numbered(
        f"cards are numbered from {first}, four of each rank, {order}",
        numbers,
        lambda card: ranks[card % 52 // 4] + SUITS[card % 4],
    )


def _glued(note: str, card: str) -> Numbering:
    return Numbering(note, lambda cell: " ".join(re.findall(card, cell.removesuffix(".0"))))


def numberings(cells: Sequence[str]) -> Iterator[Numbering]:
    """Those that could explain these cells, beside the usual one."""
    numbers = {int(number) for cell in cells for number in re.findall(r"\d{1,9}", cell)}
    if any(re.fullmatch(r"\w*\d\d\w*", cell) and cell != "10" for cell in cells):
        yield _glued("a hand's cards are written with nothing between them", r"10|\S")
        yield _glued("each character of a hand is a card", r"\S")
    if not numbers or any(re.search("[KQJkqj]", cell) for cell in cells):
        return
    aces_high = RANKS[1:] + RANKS[0]
    if max(numbers) > 14:
        for first in (0, 1):
            yield from (*_packs(first, RANKS), *_packs(first, aces_high))
        yield _numbered(
            "a card is 100 times its suit, plus its rank",
            range(500),
            lambda card: f"?{RANKS}A"[min(card % 100, 14)] + SUITS[card // 100 % 4],
        )
    elif max(numbers) == 11 and 1 not in numbers:
        yield Numbering("an ace is written as 11", lambda cell: cell.replace("11", "A"))
    elif max(numbers) == 12:
        for ranks in (RANKS, aces_high):
            note = f"ranks are numbered from 0, {ranks[0]} to {ranks[-1]}"
            yield _numbered(note, range(13), ranks.__getitem__)
