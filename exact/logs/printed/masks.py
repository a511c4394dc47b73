"""Each line as its shape, which is what remains once its cards and numbers are masked."""

import re
from dataclasses import dataclass

import polars as pl

from exact.logs.cards import ESCAPED_SUITS
from exact.logs.spellings import TERMINAL_CODE

CARDS, NUMBER = "\x01", "\x02"
MAX_LINE_READ = 2000  # characters

_EDGE = r"(?-u:\b)"  # far faster than Unicode's
_PICTURE = "(?:[KQJ]|(?i:king|queen|jack))"
_NAMES = "(?i:ace|deuce|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)"
_RANK = f"(?:1[0-4]|0?[0-9]|{_NAMES}|[AKQJT])"
_SUITS = {
    "symbol": "[♠♥♦♣♤♡♢♧]\ufe0f?",
    "word": "(?i:spades?|hearts?|diamonds?|clubs?)",
    "letter": "[SHDCshdc]",
}
# What may stand between a rank and its suit, as in "K of H" or "rank='K', suit=Suit.H".
_FILLER = r"""(?:[ '":=,_.<>(-]|of|OF|Of|(?i:suit|rank|value|face))"""
_BETWEEN = r"""['"]?(?:, ?| |-| ?\+ ?|/|,? and )['"]?"""
_BETWEEN_OBJECTS = (
    r"""['")>\]}]{0,2}(?:, ?| |,? and )(?:[(<\[{ '"]|Card|(?i:rank|suit)[.=:]?){0,7}"""
)
_UNICODE_CARD = "[\U0001f0a1-\U0001f0de]"
_UNICODE_CARDS = f"{_UNICODE_CARD}(?:[ ,]*{_UNICODE_CARD})*"
_NUMBER = (
    rf"{_EDGE}[0-9a-f]{{8}}(?:-[0-9a-f]{{4,12}})+|{_EDGE}[0-9]*[a-f][0-9]+[a-f][0-9a-f]{{2,}}"
    rf"|[0-9]{{1,3}}(?:,[0-9]{{3}})+(?:\.[0-9]+)?{_EDGE}|[0-9]+(?:\.[0-9]+)?(?:e[+-][0-9]+)?"
)
_STAMP = r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ]?|[0-9]{2}:[0-9]{2}:[0-9]{2}(?:[.,][0-9]+)?Z?"


def _card(rank: str, kind: str, is_suit_first: bool, is_glued: bool) -> str:
    parts = (_SUITS[kind], rank) if is_suit_first else (rank, _SUITS[kind])
    return ("" if is_glued else f"{_FILLER}{{1,14}}").join(parts)


def _bounded(cards: str, kind: str, is_suit_first: bool) -> str:
    opens, closes = (kind == "symbol" and it for it in (is_suit_first, not is_suit_first))
    return f"{'' if opens else _EDGE}{cards}{'' if closes else _EDGE}"


def _suited_run(sample: str, kind: str, is_lower: bool) -> tuple[str, str] | None:
    """Regexes for a run of cards with that kind of suit, and for one, as the sample has them."""
    rank = f"(?:{_RANK}|[akqjt])" if is_lower else _RANK
    # A suit symbol makes any number a card. Letters do not: 5s may be seconds.
    telling = rank if kind == "symbol" else f"(?:{_PICTURE}|[kqj])" if is_lower else _PICTURE

    def cards_seen(way: tuple[bool, bool]) -> float:
        others = f"(?:{_card(rank, kind, *way)})*" if way[1] else ""
        found = _bounded(others + _card(telling, kind, *way) + others, kind, way[0])
        matches = pl.Series([sample]).str.extract_all(found).explode().drop_nulls()
        return float(matches.str.count_matches(_SUITS[kind] if kind == "symbol" else "^").sum())

    ways = [
        (is_suit_first, is_glued) for is_glued in (True, False) for is_suit_first in (False, True)
    ]
    way = max(ways, key=cards_seen)
    if not cards_seen(way):
        return None
    card = _card(rank, kind, *way)
    between = _BETWEEN if way[1] else f"(?:{_BETWEEN}|{_BETWEEN_OBJECTS})"
    return _bounded(f"{card}(?:(?:{between})?{card})*", kind, way[0]), card


@dataclass(frozen=True)
class CardStyle:
    """How a text writes its cards, as its kings, queens and jacks show."""

    hands: str  # a regex for a run of cards
    card: str = _RANK  # and for one
    has_suits: bool = False
    has_letters: bool = False

    @classmethod
    def of(cls, sample: str) -> "CardStyle":
        is_lower = len(re.findall(r"\b[kq](?:[shdc]\b|[♠♥♦♣])", sample)) > 2
        runs = [run for kind in _SUITS if (run := _suited_run(sample, kind, is_lower))]
        if re.search(_UNICODE_CARDS, sample):
            runs.append((_UNICODE_CARDS, _UNICODE_CARD))
        if runs:
            hands, cards = zip(*runs, strict=True)
            return cls("|".join(hands), "|".join(cards), has_suits=True, has_letters=True)
        if len(re.findall(rf"\b{_PICTURE}\b", sample)) < 2:
            return cls("")
        letter, any_rank = f"(?:{_NAMES}|[AKQJ])", f"{_RANK}{_EDGE}"
        number = f"(?:10|[0-9T]){_BETWEEN}"
        listed = (
            f"(?:(?:{number})+{letter}|{letter}{_BETWEEN}{_RANK}){_EDGE}(?:{_BETWEEN}{any_rank})*"
        )
        return cls(_EDGE + listed, has_letters=True)


def masked(lines: pl.Series, style: CardStyle, has_stamps: bool) -> pl.DataFrame:
    """Each line's `text` and `shape`, and the `cards` and `numbers` that the masks stand for."""
    text = lines.str.slice(0, MAX_LINE_READ).str.replace_all(
        f"{TERMINAL_CODE}|[{CARDS}{NUMBER}]", ""
    )
    if text.str.contains("\\u26", literal=True).any():
        text = text.str.replace_many(ESCAPED_SUITS)
    rest = text.str.replace_all(_STAMP, "") if has_stamps else text
    frame = pl.DataFrame({"text": text, "rest": rest})
    hands = style.hands or CARDS
    frame = frame.with_columns(
        cards=pl.col("rest").str.extract_all(hands),
        rest=pl.col("rest").str.replace_all(hands, CARDS),
    )
    return frame.select(
        "text",
        "cards",
        numbers=pl.col("rest").str.extract_all(_NUMBER),
        shape=pl.col("rest").str.replace_all(_NUMBER, NUMBER),
    )


def as_displayed(text: str) -> str:
    for escape, symbol in ESCAPED_SUITS.items():
        text = text.replace(escape, symbol)
    return re.sub(TERMINAL_CODE, "", text)


def has_stamps(sample: str) -> bool:
    """A logger's dates and times, which are dropped."""
    return bool(re.search(_STAMP, sample))
