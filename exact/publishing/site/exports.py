"""What the calculator gets: the enumerator's coefficients, what they are worth, and no rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, with_flags
from exact.basics.numbers import exact_text, rate_text
from exact.engine import monomials
from exact.engine.distributions import UNFINISHED_ROW, net_at, polynomial_cases, why_not_counted
from exact.engine.schemes import Line
from exact.engine.tallies import OUTCOME, polynomial_tally
from exact.reading.games import choose_bets
from exact.reports.coups import UNFINISHED_NOTE
from exact.reports.wording import name_of, own_rules, pays_summary, terms_of
from exact.rules.bet import Bet, win_of
from exact.rules.cards import RANK_SPELLINGS, SUIT_SPELLINGS, Detail
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.names import name_key
from exact.rules.position import Position
from exact.rules.shoe import MAX_CARDS, MAX_DECKS, Shoe

# In characters of coefficients, so that the page stays under 2 MB.
_ROOM = 1_500_000
_NO_ROOM = "is left out to keep this page small; 'exact odds' prices it"
_NEEDS_SUITS = "needs suits, and this page tracks ranks; 'exact odds' prices it"
_KINDS = {Detail.VALUE: 10, Detail.RANK: 13}
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


@cache
def _real(detail: Detail, depth: int) -> Array:
    """The monomials that take no card of the fourteenth rank, which no shoe holds."""
    exponents = monomials.exponents(depth, monomials.WIDTHS[detail])
    return np.flatnonzero(exponents[:, _KINDS[detail] :].sum(axis=1) == 0)


def _halves(detail: Detail) -> list[list[str]]:
    """For each degree, how many cards of each kind each half of a monomial takes."""
    width = monomials.WIDTHS[detail]
    return [
        ["".join(map(str, each)) for each in monomials.half_exponents(degree, width)]
        for degree in range(monomials.MAX_DEGREE + 1)
    ]


@cache
def _word(number: int) -> str:
    """In base 26, with only its last letter small."""
    word = _LETTERS[number % 26]
    while number := number // 26:
        word = _LETTERS[number % 26].upper() + word
    return word


@lru_cache(maxsize=1024)
def _packed(buffer: bytes) -> str:
    """A list of the numbers that occur, the commonest first, and then a word for each place.

    Digits after a word say how many times it stands.
    """
    coefficients = np.frombuffer(buffer, np.int16)
    numbers, which, counts = np.unique(coefficients, return_inverse=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    words = np.argsort(order)[which]
    starts = np.flatnonzero(np.diff(words, prepend=-1))
    runs = zip(words[starts].tolist(), np.diff(starts, append=len(words)).tolist(), strict=True)
    text = "".join(_word(word) + str(times) if times > 1 else _word(word) for word, times in runs)
    return f"{','.join(map(str, numbers[order].tolist()))}:{text}"


@dataclass(frozen=True)
class _Repricing:
    """A bet's value is a straight line in its price, so one other price gives the slope."""

    option: str
    own: Fraction
    step: Fraction
    moved: Bet
    least: Fraction = Fraction(0)

    @classmethod
    def of(cls, game: Game, bet: Bet) -> "_Repricing | None":
        if bet == game.find_bet("banker"):
            other = Fraction(0 if bet.commission else 1)
            return cls(
                "commission", bet.commission, other - bet.commission, bet.with_commission(other)
            )
        if bet == game.find_bet("tie") and len(bet.paying_rows) == 1:
            row = bet.rows[at := bet.paying_rows[0]]
            if row.meter_share is None:
                other = (row.pays + row.less) / 2
                return cls(
                    "tie-pays", row.pays, other - row.pays, bet.with_pays(at, other), row.less
                )
        return None


def _worth(bet: Bet, repricing: _Repricing | None, chances: Mapping[Line, Fraction]) -> Array:
    """What a deal adds to the net win, to its slope in the price, to the wins and to the offers."""
    total = np.zeros(4, dtype=object)
    for line, chance in chances.items():
        if (net := net_at(bet, line)) is not None:
            slope = (
                ((net_at(repricing.moved, line) or 0) - net) / repricing.step if repricing else 0
            )
            is_win = line[0] != UNFINISHED_ROW and win_of(bet, *line) > 0
            total += chance * np.array([net, slope, int(is_win), 1], dtype=object)
    return total


def _depths(game: Game) -> range:
    """A shoe may hold as little as the opening deal."""
    return range(game.most_draws - 2, game.most_draws + 1)


def _why_left_out(game: Game, bet: Bet) -> str | None:
    if bet.detail is Detail.CARD:
        return _NEEDS_SUITS
    return why_not_counted(game, bet, Position.of(game, Shoe.from_decks(8)))


class _Exporter:
    """Equal polynomials and equal bets are kept once, whatever games share them."""

    def __init__(self) -> None:
        self.polynomials: dict[tuple[int, int, str], int] = {}
        self.bets: list[dict[str, Any]] = []
        self._places: dict[object, int] = {}
        self._room = _ROOM

    def _polynomial(self, coefficients: Array, detail: Detail, depth: int) -> int:
        # No coefficient is more than the 720 orders of six cards.
        packed = _packed(coefficients[_real(detail, depth)].astype(np.int16).tobytes())
        key = (_KINDS[detail], depth, packed)
        if key not in self.polynomials:
            self.polynomials[key] = len(self.polynomials)
            self._room -= len(packed)
        return self.polynomials[key]

    def outcomes(self, game: Game, depth: int) -> list[int | None]:
        counts = polynomial_tally(game, depth, OUTCOME).counts
        return [
            self._polynomial(counts[at,], Detail.VALUE, depth) if (at,) in counts else None
            for at in range(len(OUTCOMES))
        ]

    def _terms(self, game: Game, bet: Bet, depth: int) -> list[tuple[int | None, Array]]:
        """The commonest case has no polynomial: it counts every deal, and the others mend that."""
        repricing, worths = _Repricing.of(game, bet), dict[int | None, Array]()
        for detail, cases in polynomial_cases(game, bet, depth):
            *rarer, commonest = sorted(cases, key=lambda case: np.count_nonzero(case[0]))
            usual = _worth(bet, repricing, commonest[1])
            worths[None] = worths.get(None, 0) + usual
            for coefficients, chances in rarer:
                if (more := _worth(bet, repricing, chances) - usual).any():
                    place = self._polynomial(coefficients, detail, depth)
                    worths[place] = worths.get(place, 0) + more
        return list(worths.items())

    def _priced(self, game: Game, bet: Bet) -> dict[str, Any]:
        if reason := _why_left_out(game, bet) or (_NO_ROOM if self._room <= 0 else None):
            return {"reason": reason}
        kept, room = dict(self.polynomials), self._room
        terms = {depth: self._terms(game, bet, depth) for depth in _depths(game)}
        scale = lcm(*(it.denominator for own in terms.values() for _, worth in own for it in worth))
        whole = {
            depth: [[place, *(str(int(it * scale)) for it in worth)] for place, worth in own]
            for depth, own in terms.items()
        }
        self._room -= len(str(whole))
        if self._room < 0:
            self.polynomials, self._room = kept, 0 if room < _ROOM // 10 else room
            return {"reason": _NO_ROOM}
        return {"scale": str(scale), "terms": whole, "needsRanks": bet.detail is Detail.RANK}

    def bet(self, game: Game, bet: Bet) -> int:
        repricing = _Repricing.of(game, bet)
        chance = (tuple(game.dice.items()), game.multipliers) if bet.is_left_to_chance else None
        key = (bet, game.tableau, game.felt, chance, repricing)
        if key not in self._places:
            self._places[key] = len(self.bets)
            about: dict[str, Any] = {
                "name": bet.name,
                "keys": sorted(bet.keys),
                "label": name_of(bet).for_readers,
                "pays": pays_summary(replace(bet, commission=Fraction(0))),
                "commission": rate_text(bet.commission) if bet.commission else None,
                "notes": list(terms_of(bet)),
            }
            if repricing:
                prices = {"own": str(repricing.own), "least": str(repricing.least)}
                about["price"] = {"option": repricing.option, **prices}
            self.bets.append(about | self._priced(game, bet))
        return self._places[key]


def _price(game: Game, keyword: str) -> dict[str, str]:
    """The game's own, as its field shows it, or else why the option is refused."""
    try:
        prices: dict[str, Any] = {keyword: "5%" if keyword == "commission" else 10**6}
        game.vary(**prices)
    except InputError as error:
        return {"reason": with_flags(error).partition(";")[0]}  # its remedy is for the publisher
    repricing = _Repricing.of(game, game.bets["banker" if keyword == "commission" else "tie"])
    if repricing is None:
        return {"reason": "Tie pays from the meter in this game"}
    return {"own": (rate_text if keyword == "commission" else exact_text)(repricing.own)}


def _game(game: Game, exporter: _Exporter) -> dict[str, Any]:
    return {
        "name": game.name,
        "keys": [name_key(name) for name in (game.name, *game.aliases)],
        "label": name_of(game).for_readers,
        "description": game.description,
        "rules": list(own_rules(game)),
        "decks": str(game.decks),
        "prices": {"commission": _price(game, "commission"), "tie-pays": _price(game, "tie_pays")},
        "outcomes": {depth: exporter.outcomes(game, depth) for depth in _depths(game)},
        "own": [exporter.bet(game, bet) for bet in game.bets.values()],
    }


def _side_bets(game: Game, exporter: _Exporter) -> list[int]:
    every = choose_bets(game, "all")[0].values()
    return [exporter.bet(game, bet) for bet in every if bet.name not in game.bets]


def exported(games: Sequence[Game]) -> dict[str, Any]:
    """Every game's own bets get room before any side bet does."""
    exporter = _Exporter()
    described = [_game(game, exporter) for game in games]
    for game, own in zip(games, described, strict=True):
        own["side"] = _side_bets(game, exporter)
    return {
        "games": described,
        "bets": exporter.bets,
        "polynomials": list(exporter.polynomials),
        "halves": {kinds: _halves(detail) for detail, kinds in _KINDS.items()},
        "ranks": RANK_SPELLINGS,
        "suits": SUIT_SPELLINGS,
        "mostDecks": MAX_DECKS,
        "mostCards": MAX_CARDS,
        "unfinished": UNFINISHED_NOTE,
    }
