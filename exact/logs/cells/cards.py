"""How logs write cards. A card's code is 5 * rank + suit."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from exact.logs.cells.results import BLANKS, MAX_CELL_LENGTH
from exact.logs.words import folded, listed, one_of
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
    "◆": 2,
    "◇": 2,
    "黑桃": 0,
    "红桃": 1,
    "紅心": 1,
    "红心": 1,
    "方块": 2,
    "方塊": 2,
    "梅花": 3,
}
_NOISE = listed("cells.beside_a_card")
_ATOM = re.compile(rf"[0-9]+|{one_of({*_RANKS, *_SUITS, *_NOISE})}|\w")
_ESCAPED_SUITS = {f"\\u{ord(symbol):x}": symbol for symbol in "♠♥♦♣"}  # as JSON writes them
_RANK_KEYS = ("rank", "face", "card", "code", "name", "number", "value", "r", "v")
_KEYED = re.compile(
    r"""(\w+)["']?\s*[:=]\s*["'<]?(?:(?:rank|suit)\.)?([^\s"',:;})>]+(?: of \w+)?)"""
)
_HAS_KEY = re.compile(rf"""\b(?:{"|".join(_RANK_KEYS)})["']?\s*[:=]""")

# The same grammar as regular expressions, for templates. They are matched in any case.
RANK = one_of(_RANKS)
_SUIT = rf"{one_of(_SUITS)}[\ufe0e\ufe0f]?"
_LONG_SUIT = one_of(_SUITS.keys() - {*"shdc"})
_OBJECT = r"[a-z]*[({][^(){}]*(?:rank|suit)[^(){}]*[)}]"
_TUPLE = rf"""\(['"]?(?:{RANK}['"]?, ?['"]?{_SUIT}|{_SUIT}['"]?, ?['"]?{RANK})['"]?\)"""
SUITED_FORMS = (
    f"{RANK}(?:[ _]of[ _]|[ _-])?{_SUIT}",
    f"(?:{_SUIT}|{_LONG_SUIT} ){RANK}",
    "[🂡-🃞]",
    _OBJECT,
    _TUPLE,
)


def card_text(code: int) -> str:
    rank, suit = divmod(code, 5)
    return f"0{RANKS}"[rank] + SUITS[suit : suit + 1]


@lru_cache(maxsize=4096)
def read_cards(cell: str) -> Sequence[int] | None:
    """The codes of the cards in a cell, however they are separated; None if it holds more."""
    if len(cell) > MAX_CELL_LENGTH:
        return None
    text = folded(cell)
    for escape, symbol in _ESCAPED_SUITS.items() if "\\" in text else ():
        text = text.replace(escape, symbol)
    if text in BLANKS:
        return []
    if _HAS_KEY.search(text):
        text = " ".join(_keyed_cards(text))
    text = re.sub(
        "[\U0001f0a1-\U0001f0de]", lambda face: f" {unicodedata.name(face[0], '?')} ", text
    )
    text = re.sub(r"(?<![\w♠-♧◆◇])-1\b|\.0\b", " ", text.lower())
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


def has_suits(cell: str) -> bool:
    return any(SUIT_OF_CODE[code] != NO_SUIT for code in read_cards(cell) or ())


def _keyed_cards(text: str) -> Iterator[str]:
    """From objects, as in {"rank": "K", "suit": "H", "value": 0} or Card(rank=K, suit=H)."""
    for part in re.split("[})]", text):
        if not _HAS_KEY.search(part):
            yield part  # the rest of an object whose start was taken for a heading
        elif fields := dict(_KEYED.findall(part)):
            rank = next((fields[key] for key in _RANK_KEYS if key in fields), "?")
            suit = fields.get("suit", fields.get("s", ""))
            # Suits may be numbered, and any fixed naming of them serves.
            suit = {"0": "s", "1": "h", "2": "d", "3": "c", "4": "s"}.get(suit, suit)
            yield f"{rank} {suit}" if rank in _RANKS else rank
