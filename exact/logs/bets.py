"""How simulators name their bets."""

from exact.logs.headings import words_of
from exact.logs.options import ReadingOptions
from exact.logs.spellings import BLANKS, code_key, folded, outcome_word
from exact.reading.games import known_bet
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES

_NO_WAGER = BLANKS | {"skip", "no bet", "no_bet", "pass", "observe", "wait", "sit out", "watch"}
_FILLERS = ("bet", "bets", "on", "type", "side")


def is_no_wager(name: str) -> bool:
    return folded(name) in _NO_WAGER


def bet_named(name: str, options: ReadingOptions) -> Bet | None:
    """Of the game or the catalogue."""
    words = [word for word in words_of(name) if word not in _FILLERS]
    outcome = options.codes.get(code_key(name), outcome_word(words))
    for guess in (name[:200] if outcome is None else OUTCOMES[outcome], "-".join(words)):
        if bet := known_bet(options.game, guess):
            return bet
    return None
