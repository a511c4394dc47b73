"""How logs name their bets."""

from exact.logs.cells.results import BESIDE_A_WINNER, Codes, code_key, is_blank
from exact.logs.words import OUTCOME_OF_WORD, listed, words_of
from exact.reading.games import known_bet
from exact.rules.bet import Bet
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game

_NO_WAGER, _BESIDE_A_BET = listed("cells.no_wager"), listed("cells.beside_a_bet")


def is_no_wager(name: str) -> bool:
    return is_blank(name) or "".join(words_of(name)) in _NO_WAGER


def bet_named(name: str, game: Game, codes: Codes) -> Bet | None:
    """The bet of that name, in the game or the catalogue."""
    words = [word for word in words_of(name) if word not in _BESIDE_A_BET]
    bare = " ".join(word for word in words if word not in BESIDE_A_WINNER)
    outcome = codes.get(code_key(name), OUTCOME_OF_WORD.get(bare))
    spelling = name[:200] if outcome is None else OUTCOMES[outcome]
    return known_bet(game, spelling) or known_bet(game, "-".join(words))
