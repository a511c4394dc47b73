"""`exact.compare`: the same bets in several games or shoes, each against the first."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Unpack

from exact.basics.errors import InputError, located, quoted
from exact.basics.messages import Option
from exact.basics.results import Result
from exact.engine.distributions import why_not
from exact.engine.payouts import BetValue
from exact.pricing.odds import value_of
from exact.reading.games import BetNames, GameSource, bets, find_bet, listed_bets
from exact.reading.setting import Prices, Setting, takes_prices
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.names import name_key
from exact.rules.position import Position
from exact.rules.shoe import Shoe, decks_in

MAX_COMPARED = 10_000  # rows: games times shoes times bets
LACKING = "is not a bet of this game"


@dataclass(frozen=True)
class ComparedBet:
    """One bet in one game on one shoe.

    Attributes:
        game: The game.
        shoe: Its full shoe. `decks` gives the size.
        bet: The bet's name.
        value: Its `BetValue`, or None where it is missing.
        difference: Its `house_edge` less that of the same bet in the first game and shoe. None
            where either is missing.
        why_missing: Why it has no value, if it has none.

    >>> row = exact.compare("punto-banco", "ez", bet="dragon-7").rows[0]
    >>> row.game.name, row.decks, row.house_edge, row.why_missing
    ('punto-banco', 8, None, 'is not a bet of this game')
    """

    game: Game
    shoe: Shoe
    bet: str
    value: BetValue | None
    difference: Fraction | None = None
    why_missing: str | None = None

    @property
    def decks(self) -> int | str:
        """A number, or "inf"."""
        return decks_in(self.shoe)

    @property
    def house_edge(self) -> Fraction | None:
        return None if self.value is None else self.value.house_edge


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """What `compare` gives.

    Attributes:
        games: The games, in the order given.
        rows: A `ComparedBet` for each game, shoe and bet, in that order.

    >>> [row["decks"] for row in exact.compare("ez", decks=[6, 8], bet="tie").to_dicts()]
    [6, 8]
    """

    games: tuple[Game, ...]
    rows: tuple[ComparedBet, ...]


def compared_bets(game: Game, shoe: Shoe, named: Mapping[str, Bet | None]) -> Iterator[ComparedBet]:
    """Value each bet in one game on one shoe. None stands for a bet that the game lacks."""
    position = Position.of(game, shoe)
    for name, bet in named.items():
        if bet is None:
            yield ComparedBet(game, shoe, name, None, why_missing=LACKING)
        elif reason := why_not(game, bet, position):
            yield ComparedBet(game, shoe, name, None, why_missing=reason)
        else:
            yield ComparedBet(game, shoe, name, value_of(game, shoe, bet))


def _with_differences(rows: Iterable[ComparedBet]) -> Iterator[ComparedBet]:
    firsts: dict[str, Fraction | None] = {}
    for row in rows:
        edge = row.house_edge
        first = firsts.setdefault(row.bet, edge)
        yield row if edge is None or first is None else replace(row, difference=edge - first)


def _as_list(given: Any) -> list[Any]:
    """One value or several, as a list."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    return list(given) if is_several else [given]


def _named_apart(games: Sequence[Game], sources: Sequence[GameSource]) -> list[Game]:
    """The games, with no name twice: a copy of a game's file often keeps the game's name."""
    apart: dict[str, Game] = {}
    for at, (game, source) in enumerate(zip(games, sources, strict=True)):
        is_typed = isinstance(source, str | os.PathLike)
        if is_typed and source in sources[:at]:
            raise InputError(f"{quoted(source)} is given twice; keep one")
        name = game.name
        if name in apart and is_typed:
            name = str(source)
        if name in apart:
            name = f"{name} ({at + 1})"
        apart[name] = game if name == game.name else game.vary(name=name)
    return list(apart.values())


def _bets_by_game(games: Sequence[Game], asked: BetNames) -> list[dict[str, Bet | None]]:
    """For each game, its version of each bet that is compared, or None if it lacks the bet.

    A bet that no game has comes from the catalogue, and is then valued in all of them.
    """
    own: list[str | Bet] = [name for game in games for name in game.bets]
    wanted: list[str | Bet] = []
    for each in listed_bets(asked) or own:
        is_all = isinstance(each, str) and name_key(each) == "all"
        wanted += [*own, *bets()] if is_all else [each]
    by_name: dict[str, list[Bet | None]] = {}
    for each in wanted:
        versions = [game.find_bet(each) if isinstance(each, str) else None for game in games]
        if not any(versions):
            versions = [find_bet(game, each) for game in games]
        name = next(bet.name for bet in versions if bet)
        if isinstance(each, str):  # it may be an alias that only some of the games know
            versions = [
                bet or game.find_bet(name) for bet, game in zip(versions, games, strict=True)
            ]
        if by_name.setdefault(name, versions) != versions and isinstance(each, Bet):
            raise InputError(f"two different bets are named {quoted(name)}; rename one")
    return [{name: it[at] for name, it in by_name.items()} for at in range(len(games))]


@takes_prices
def compare(
    games: GameSource | Iterable[GameSource] = (),
    *more_games: GameSource,
    decks: int | str | Iterable[int | str] | None = None,
    bet: BetNames = None,
    **prices: Unpack[Prices],
) -> Comparison:
    """Set games side by side: each bet's house edge, and its difference from the first game's.

    Args:
        games, more_games: The games, as a list or one by one. Each is anything that `load_game`
            reads. One is enough with several `decks`.
        decks: A number of decks, "inf", or a list of them. By default, each game's own.
        bet: A name, a `Bet`, or a list of them. By default, every bet of any of the games. One that
            only some of them have is missing from the others. One that none has comes from the
            catalogue, and "all" adds the whole catalogue.
        commission, tie_pays, rebate, rebate_on, meter: Prices for every game, as `load_game`
            takes them.

    >>> nine = exact.load_game().vary(name="nine", tie_pays=9)
    >>> exact.compare("punto-banco", nine, bet="tie").rows[1].difference == -exact.odds().tie
    True
    """
    sources = [*_as_list(games), *more_games]
    settings = [Setting.of(source, prices) for source in sources]
    with located(Option("decks")):
        sizes = [] if decks is None else _as_list(decks)
        shoes = list(dict.fromkeys(map(Shoe.from_decks, sizes)))
    if len(settings) * max(len(shoes), 1) < 2:
        raise InputError(
            "there is nothing to compare; give two games or more, or one game and several ",
            Option("decks"),
        )
    chosen = _named_apart([setting.game for setting in settings], sources)
    named = _bets_by_game(chosen, bet)
    if not named[0]:
        raise InputError("these games have no bets; name one with ", Option("bet"))
    settings[0].check_prices_used([it for own in named for it in own.values() if it])
    if (size := len(chosen) * max(len(shoes), 1) * len(named[0])) > MAX_COMPARED:
        raise InputError(
            f"that is {size:,} edges, past the limit of {MAX_COMPARED:,}; "
            "compare fewer games, shoes or bets"
        )
    rows = (
        row
        for game, own in zip(chosen, named, strict=True)
        for shoe in shoes or [game.shoe]
        for row in compared_bets(game, shoe, own)
    )
    return Comparison(tuple(chosen), tuple(_with_differences(rows)))
