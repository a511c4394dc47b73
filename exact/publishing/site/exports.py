"""What the calculator gets: the engine's decision trees, and what each of their events is worth."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from exact.basics.arrays import Array
from exact.basics.errors import InputError, with_flags
from exact.basics.numbers import exact_text, rate_text
from exact.engine.decision_trees import DecisionTree, decision_tree
from exact.engine.distributions import UNFINISHED_ROW, bet_trees, net_at, why_not_counted
from exact.engine.schemes import Line
from exact.engine.tallies import OUTCOME
from exact.reading.games import choose_bets
from exact.reports.parts.wording import name_of, own_rules, pays_summary, terms_of
from exact.reports.pricing.odds import UNFINISHED_NOTE
from exact.rules.bet import Bet, win_of
from exact.rules.cards import ABSENT, RANK_SPELLINGS, SUIT_SPELLINGS, Detail
from exact.rules.coups import OUTCOMES
from exact.rules.game import Game
from exact.rules.names import name_key
from exact.rules.position import Position
from exact.rules.shoe import MAX_CARDS, MAX_DECKS, Shoe
from exact.rules.tableau import Tableau

ROOM = 1_500_000  # characters of trees and worths, so that the page stays under 2 MB
_NO_ROOM = "is left out to keep this page small; the command 'exact odds' prices it"
_NEEDS_SUITS = "needs suits, which this page does not follow; the command 'exact odds' prices it"


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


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


def _why_left_out(game: Game, bet: Bet) -> str | None:
    if bet.detail is Detail.CARD:
        return _NEEDS_SUITS
    return why_not_counted(game, bet, Position.of(game, Shoe.from_decks(8)))


def _levels_json(tree: DecisionTree) -> str:
    return compact_json([level.tolist() for level in tree.levels])


class _Exporter:
    """Equal trees and equal bets are kept once, whatever games share them."""

    def __init__(self) -> None:
        self.trees: dict[str, int] = {}  # the place of each, by its JSON
        self.bets: list[dict[str, Any]] = []
        self._places: dict[object, int] = {}
        self._room = ROOM

    def _tree_place(self, levels: str) -> int:
        return self.trees.setdefault(levels, len(self.trees))

    def outcomes(self, game: Game) -> dict[str, Any]:
        """The tree that says who wins, and the name of each of its events."""
        tree = decision_tree(game.tableau, OUTCOME.terms)
        names = ["unfinished" if ran_out else OUTCOMES[at] for at, ran_out in tree.events]
        return {"tree": self._tree_place(_levels_json(tree)), "names": names}

    def _priced(self, game: Game, bet: Bet) -> dict[str, Any]:
        """The bet's trees with each event's worth in whole numbers, or why it is left out."""
        if reason := _why_left_out(game, bet):
            return {"reason": reason}
        repricing, worths = _Repricing.of(game, bet), dict[str, Array]()
        for tree, chances in bet_trees(game, bet):
            levels = _levels_json(tree)
            by_event = np.array([_worth(bet, repricing, each) for each in chances])
            worths[levels] = worths.get(levels, 0) + by_event
        scale = lcm(*(it.denominator for own in worths.values() for it in own.flat))
        whole = [(own * scale // 1).astype(str).tolist() for own in worths.values()]
        size = sum(len(it) for it in worths if it not in self.trees) + len(compact_json(whole))
        if size > self._room:
            return {"reason": _NO_ROOM}
        self._room -= size
        terms = list(zip(map(self._tree_place, worths), whole, strict=True))
        return {"scale": str(scale), "terms": terms, "needsRanks": bet.detail is Detail.RANK}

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


def _who_draws(tableau: Tableau) -> dict[str, Any]:
    """The tableau's answer in every case, so that the page needs no drawing rules of its own.

    `player` is indexed by Player's two-card total and then Banker's. `banker` has one more index:
    the value of Player's third card, or 10 where Player stood.
    """
    totals = np.arange(10)
    thirds = np.array([*totals, ABSENT])
    return {
        "isNatural": tableau.is_natural(totals).astype(int).tolist(),
        "player": tableau.player_hits(*np.ix_(totals, totals)).astype(int).tolist(),
        "banker": tableau.banker_hits(*np.ix_(totals, totals, thirds)).astype(int).tolist(),
    }


def _game(game: Game, exporter: _Exporter) -> dict[str, Any]:
    return {
        "name": game.name,
        "keys": [name_key(name) for name in (game.name, *game.aliases)],
        "label": name_of(game).for_readers,
        "description": game.description,
        "rules": list(own_rules(game)),
        "decks": str(game.decks),
        "prices": {"commission": _price(game, "commission"), "tie-pays": _price(game, "tie_pays")},
        "printed": [card and str(card) for card in game.felt],
        "draws": _who_draws(game.tableau),
        "outcomes": exporter.outcomes(game),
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
        "trees": [json.loads(levels) for levels in exporter.trees],
        "ranks": RANK_SPELLINGS,
        "suits": SUIT_SPELLINGS,
        "mostDecks": MAX_DECKS,
        "mostCards": MAX_CARDS,
        "unfinished": UNFINISHED_NOTE,
    }
