"""Text as plain words, and the lists in words.toml that say what those words mean."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files

from exact.rules.coups import OUTCOMES

_LISTS = tomllib.loads(files("exact.logs").joinpath("words.toml").read_text("utf-8"))


def listed(*names: str) -> frozenset[str]:
    """The words of one or more lists, each named as in "headings.cards"."""
    paths = (name.split(".") for name in names)
    return frozenset(word for section, key in paths for word in _LISTS[section][key].split())


BANKER, PLAYER, TIE = range(3)  # places in OUTCOMES
OUTCOME_OF_WORD = {
    word: outcome for outcome, name in enumerate(OUTCOMES) for word in listed(f"outcomes.{name}")
}
WIN_WORDS = listed("cells.win")
# Wins that a game pays apart, and that a log may name in place of the side.
NAMED_WINS = {
    r"(?:dragon|fortune)[ _-]?(?:7|seven)s?": BANKER,
    r"(?:super|lucky)[ _-]?(?:6|six)(?:e?s)?": BANKER,
    r"(?:panda|golden)[ _-]?(?:8|eight)s?": PLAYER,
}
TERMINAL_CODE = "\x1b\\[[0-9;?]*[A-Za-z]"  # colours and cursor moves

_WORD = re.compile(r"[a-z]+|[0-9]+|[가-힣]+|[ァ-ー]+|[а-яё]+|[^\W_]")
_GLUED = re.compile(
    r"(player|banker|dealer|bank|p|b)(cards?|hand|total|tot|score|points|pts|value|val|sum|wins?|c)"
    r"|(shoe|hand|round|coup|game|bet|win)(id|no|num|number|amount|type|side|size|result|on)"
)
_FILLERS, _THIRD_WORDS = listed("headings.filler"), listed("headings.third")


def folded(text: str) -> str:
    """Lower case, without accents, emoji selectors or colour codes."""
    text = re.sub(TERMINAL_CODE, "", text) if "\x1b" in text else text
    if text.isascii():
        return text.strip().lower()
    letters = unicodedata.normalize("NFKD", text.strip().lower())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\ufe0e\ufe0f\ufeff]", "", letters))


def split_words(folded_text: str) -> list[str]:
    """Runs of letters or of digits. Each Chinese character is a word."""
    return _WORD.findall(folded_text)


@lru_cache(maxsize=10_000)
def words_of(label: str) -> tuple[str, ...]:
    """The words of a heading or label: "playerTotal" and "ptotal" have two each."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", label[:300])
    words: list[str] = []
    for word in split_words(folded(spaced.replace("#", " no "))):
        glued = _GLUED.fullmatch(word)
        words += filter(None, glued.groups()) if glued else [word]
    return tuple(word for word in words if word not in _FILLERS)


def has_any(label: str, words: Iterable[str]) -> bool:
    return not set(words_of(label)).isdisjoint(words)


def outcome_named(words: Sequence[str]) -> tuple[int, list[str]] | None:
    """The one outcome that the words name, and the other words."""
    named = [word for word in words if word in OUTCOME_OF_WORD]
    if len(named) > 1:
        # Beside a side, "draw" is its third card.
        named = [word for word in named if word not in _THIRD_WORDS]
    if len(named) != 1:
        return None
    return OUTCOME_OF_WORD[named[0]], [word for word in words if word != named[0]]


def named_win(label: str) -> int | None:
    """The side whose wins a label like "Dragon 7s" counts."""
    return next((side for name, side in NAMED_WINS.items() if re.search(name, folded(label))), None)


def one_of(words: Iterable[str]) -> str:
    """A regular expression for any of the words, which Python and polars read alike."""
    return f"(?:{'|'.join(map(escaped, sorted(words, key=lambda word: (-len(word), word))))})"


def escaped(text: str) -> str:
    """Like re.escape, whose output polars does not always accept."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)
