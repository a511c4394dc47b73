"""How simulators write winners, totals and counts. A reader gives None where it cannot read."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from exact.basics.errors import InputError
from exact.basics.numbers import parse_whole

Codes = Mapping[str, int]  # outcomes, by the text that the user says stands for them

BANKER, PLAYER, TIE = range(3)  # places in OUTCOMES
OUTCOME_OF_SIDE = (PLAYER, BANKER)
TERMINAL_CODE = "\x1b\\[[0-9;?]*[A-Za-z]"  # colours and cursor moves, as console output has
MAX_CELL_LENGTH = 2000


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_OUTCOME_WORDS = (
    "banker b bankers bank bnk banco banca banque banquier bankier bankhalter dealer "
    "莊 庄 뱅커 バンカー банкир банк",
    "player p players ply plr punto ponte joueur jugador jogador giocatore spieler "
    "閒 闲 閑 플레이어 プレイヤー игрок",
    "tie t ties tied draw draws egalite empate pareggio unentschieden push pushes standoff "
    "和 타이 タイ ничья",
)
OUTCOME_OF_WORD = {word: at for at, words in enumerate(_OUTCOME_WORDS) for word in words.split()}
WIN_WORDS = vocabulary(
    "win wins won victory victorious gewinnt gagne gana ganha vence vince 贏 赢 勝 胜 승"
)
_WINNER_FILLERS = WIN_WORDS | vocabulary(
    "winner is a the it its s game hand round result outcome side natural with by on 家 局"
)
# Wins that a game pays apart, and that a log may name in place of the side.
NAMED_WINS = {
    r"(?:dragon|fortune)[ _-]?(?:7|seven)s?": BANKER,
    r"(?:super|lucky)[ _-]?(?:6|six)(?:e?s)?": BANKER,
    r"(?:panda|golden)[ _-]?(?:8|eight)s?": PLAYER,
}
_SCORE = r"\b\d ?(?:-|–|:|to|over|vs?\.?) ?\d\b|(?<=natural)[ _]?[89]\b|(?<=with) \d\b|\(\d\)"
BLANKS = vocabulary("x xx - -- --- – — na n/a <na> nan none null nil undefined -1 _ . []") | {""}
_FLAGS = dict.fromkeys(vocabulary("1 1.0 true t yes y x ✓ wahr vrai"), True) | dict.fromkeys(
    vocabulary("0 0.0 false f no n - falsch faux") | {""}, False
)
_RESULTS = {
    word: result
    for result, words in enumerate(
        ("loss lose lost l loses", "push pushed tie draw p t void", "win won w wins"), -1
    )
    for word in words.split()
}
_WORD = re.compile(r"[a-z]+|[0-9]+|[가-힣]+|[ァ-ー]+|[а-яё]+|[^\W_]")
_TERMINAL_CODE = re.compile(TERMINAL_CODE)


def folded(text: str) -> str:
    """Lower case, without accents, emoji selectors or colour codes."""
    text = _TERMINAL_CODE.sub("", text) if "\x1b" in text else text
    if text.isascii():
        return text.strip().lower()
    letters = unicodedata.normalize("NFKD", text.strip().lower())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\ufe0e\ufe0f\ufeff]", "", letters))


def split_words(folded_text: str) -> list[str]:
    """Runs of letters or of digits. Each Chinese character is a word."""
    return _WORD.findall(folded_text)


def is_blank(cell: str) -> bool:
    return folded(cell[:100]) in BLANKS


def code_key(cell: str) -> str:
    return re.sub(r"\.0+$", "", folded(cell))


def read_winner(cell: str, codes: Codes) -> int | None:
    """An index into OUTCOMES."""
    if len(cell) > MAX_CELL_LENGTH:
        return None
    if codes and code_key(cell) in codes:
        return codes[code_key(cell)]
    return _winner_named(cell)


@lru_cache(maxsize=4096)
def _winner_named(cell: str) -> int | None:
    text = re.sub("(?<=[a-z])(wins?|won|natural)", r" \1", folded(cell))
    for name, outcome in NAMED_WINS.items():
        text = re.sub(name, f" {'bp'[outcome]} ", text)
    words = set(split_words(re.sub(_SCORE, " ", text))) - _WINNER_FILLERS
    named = {OUTCOME_OF_WORD.get(word) for word in words}
    return named.pop() if len(named) == 1 else None


def read_total(cell: str) -> int | None:
    """Any whole number, since a total of 14 is a fault to report and not a misreading."""
    found = re.fullmatch(
        r"[\[(]?(?:natural )?(-?[0-9]{1,3})(?:[.,]0{1,2})?(?: ?(?:n|\*|\(?natural\)?))?[\])]?",
        folded(cell[:100]),
    )
    return int(found[1]) if found else None


def read_count(cell: str) -> int | None:
    """Thousands may be grouped, by points too."""
    text = folded(cell)
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        text = text.replace(".", ",")
    try:
        return parse_whole(text, 0, 10**18)
    except InputError:
        return None


def read_flag(cell: str) -> bool | None:
    return _FLAGS.get(folded(cell[:100]))


def outcome_word(words: Sequence[str]) -> int | None:
    """The outcome that the words name, if they say no more."""
    rest = [word for word in words if word not in _WINNER_FILLERS]
    return OUTCOME_OF_WORD.get(rest[0]) if len(rest) == 1 else None


def read_result(cell: str) -> int | None:
    """For the bettor: 1 for a win, 0 for a push and -1 for a loss."""
    return _RESULTS.get(folded(cell[:100]).strip("!. ").removeprefix("you ").removeprefix("bet "))
