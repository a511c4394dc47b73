"""How simulators write winners, cards and amounts. A reader gives None where it cannot read."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from exact.core.cards import RANK_SPELLINGS, SUIT_SPELLINGS
from exact.core.errors import InputError
from exact.core.numbers import parse_number, parse_whole

Codes = Mapping[str, int]  # outcomes, by the text that the user says stands for them

COLOUR_CODE = "\x1b\\[[0-9;]*m"  # as console output has
# In the order of OUTCOMES.
OUTCOME_WORDS = (
    ("banker", "b", "bank", "banco", "banca", "banque", "banquier", "dealer", "莊", "庄", "뱅커"),
    ("player", "p", "punto", "ponte", "joueur", "jugador", "spieler", "閒", "闲", "閑", "플레이어"),
    ("tie", "t", "ties", "tied", "draw", "draws", "egalite", "empate", "push", "和", "타이"),
)
OUTCOME_OF_WORD = {word: at for at, words in enumerate(OUTCOME_WORDS) for word in words}
_WINNER_FILLERS = {"win", "wins", "won", "winner", "is", "a", "the", "it", "s", "game", "hand"}
_WINNER_FILLERS |= {"result", "outcome", "natural", "家", "贏", "赢", "勝", "胜", "局"}
BLANKS = {
    "",
    "x",
    "xx",
    "-",
    "--",
    "–",
    "—",
    "na",
    "n/a",
    "nan",
    "none",
    "null",
    "nil",
    "-1",
    "_",
    ".",
}

# A card's code is 5 * rank + suit. Rank 0 is a bare "0", and suit 4 is none.
NO_SUIT, NO_CARD = 4, -1
_NUMBERED_RANKS = {"0": 0, "11": 11, "12": 12, "13": 13, "14": 1} | {
    f"0{n}": n for n in range(1, 10)
}
_RANKS = RANK_SPELLINGS | _NUMBERED_RANKS
_SUITS = SUIT_SPELLINGS | {
    "黑桃": 0,
    "红桃": 1,
    "紅心": 1,
    "红心": 1,
    "方块": 2,
    "方塊": 2,
    "梅花": 3,
}
_NOISE = ("playing", "cards", "card", "rank", "suit", "of", "none", "null", "nan", "n/a", "na", "x")
_ATOM = re.compile(
    r"[0-9]+|" + "|".join(sorted({*_RANKS, *_SUITS, *_NOISE}, key=len, reverse=True)) + r"|\w"
)
_RANK_KEYS = ("rank", "face", "card", "code", "name", "number", "value", "r", "v")
_MAX_CELL_LENGTH = 2000


def folded(text: str) -> str:
    """Lower case, without accents, emoji selectors or colour codes."""
    text = re.sub(COLOUR_CODE, "", text)
    if text.isascii():
        return text.strip().lower()
    letters = unicodedata.normalize("NFKD", text.strip().lower())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\ufe0e\ufe0f\ufeff]", "", letters))


def code_key(cell: str) -> str:
    return re.sub(r"\.0+$", "", folded(cell))


def read_winner(cell: str, codes: Codes) -> int | None:
    """An index into OUTCOMES."""
    if code_key(cell) in codes:
        return codes[code_key(cell)]
    text = re.sub("(?<=[a-z])(wins?|won)", r" \1", folded(cell[:_MAX_CELL_LENGTH]))
    words = set(re.findall(r"[a-z0-9]+|[가-힣]+|[^\W_]", text)) - _WINNER_FILLERS
    return OUTCOME_OF_WORD.get(words.pop()) if len(words) == 1 else None


def read_total(cell: str) -> int | None:
    """Any whole number, since a total of 14 is a fault to report and not a misreading."""
    found = re.fullmatch(r"(-?[0-9]{1,3})(?:[.,]0{1,2})?", cell.strip())
    return int(found[1]) if found else None


def read_count(cell: str) -> int | None:
    try:
        return parse_whole(folded(cell), 0, 10**18)
    except InputError:
        return None


def read_amount(cell: str) -> Fraction | None:
    """Money, as in 95, -100.00, (100), $1,250.50, 100- or 1.250,50."""
    text = re.sub(r"[$€£¥₩\s']", "", cell)
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[+-]?[0-9]{1,3}(\.[0-9]{3})+,[0-9]*", text):
        text = text.replace(".", "")
    try:
        return parse_number(text) if not re.search("[:%]|to|for", text) else None
    except InputError:
        return None


@lru_cache(maxsize=4096)
def read_cards(cell: str) -> Sequence[int] | None:
    """The codes of the cards in a cell, however they are separated."""
    if len(cell) > _MAX_CELL_LENGTH:
        return None
    text = folded(cell)
    if text in BLANKS:
        return []
    if "{" in text:
        return _structured_cards(text)
    text = re.sub(
        "[\U0001f0a1-\U0001f0de]", lambda face: f" {unicodedata.name(face[0], '?')} ", text
    )
    text = re.sub(r"(?<![\w♠-♧])-1\b|\.0\b", " ", text.lower())
    if re.search(r"[?!*#@%\ufffd]|[0-9]\.[0-9]|^-[0-9]", text):
        return None
    atoms = [atom for atom in _ATOM.findall(text.replace("_", " ")) if atom not in _NOISE]
    ranks = [_RANKS[atom] for atom in atoms if atom in _RANKS]
    suits = [_SUITS[atom] for atom in atoms if atom in _SUITS]
    if len(ranks) + len(suits) < len(atoms):
        return None
    if len(suits) in (0, len(ranks)):
        return [
            5 * rank + suit
            for rank, suit in zip(ranks, suits or [NO_SUIT] * len(ranks), strict=True)
        ]
    # A card printed on the felt has no suit, beside others that have.
    words = re.findall(r"[^\s,;|]+", text)
    each = [read_cards(word) for word in words] if len(words) > 1 else [None]
    return None if None in each else [code for codes in each for code in codes or ()]


def _structured_cards(text: str) -> Sequence[int] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        try:
            with warnings.catch_warnings(action="ignore"):
                data = ast.literal_eval(text.replace("none", "None"))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return None
    words = " ".join(_card_texts(data))
    return None if "{" in words else read_cards(words)


def _card_texts(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        key = next((key for key in _RANK_KEYS if key in data), None)
        if key is None:
            yield from _card_texts(list(data.values())) if len(data) == 1 else "?"
            return
        rank, suit = str(data[key]), str(data.get("suit", data.get("s", "")))
        # Suits may be numbered, and any fixed naming of them serves.
        suit = {"0": "s", "1": "h", "2": "d", "3": "c", "4": "s"}.get(suit, suit)
        yield f"{rank} {suit}" if rank in _RANKS else rank
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _card_texts(item)
    else:
        yield str(data)
