"""A game: a tableau, a shoe size, cards printed on the felt, and its bets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from exact.basics.errors import InputError, check_type, located, quoted, unknown
from exact.basics.numbers import Typed
from exact.basics.results import Result
from exact.rules.bet import Bet
from exact.rules.cards import Card, parse_card
from exact.rules.chance import Multipliers, Weights, parse_dice
from exact.rules.conditions.parser import parse_condition
from exact.rules.conditions.terms import dice_in
from exact.rules.coups import OPENING_SLOTS, SLOTS
from exact.rules.house_terms import HouseTerms
from exact.rules.names import by_name, checked_names, checked_text, name_key
from exact.rules.row import parse_pays
from exact.rules.shoe import Shoe, parse_decks
from exact.rules.tableau import Tableau

MAX_GAME_ROWS = 2000
_RULES = ("tableau", "printed", "dice", "multipliers")
_PRINTABLE = [SLOTS[slot] for slot in OPENING_SLOTS]


@dataclass(frozen=True, init=False, repr=False)
class Game(Result):
    """The rules of one table. It is usually easier to `vary` one from `load_game`.

    Args:
        name: What reports call it.
        tableau: The drawing rules.
        bets: The bets on its felt.
        decks: Its usual shoe: a number of decks, or "inf".
        printed: Opening cards that are printed on the felt and not dealt, as in {"player_1": "7"}.
        label: Its name as a casino shows it.
        description: A sentence on how it differs.
        aliases: Other names that find it.
        dice: By name, each die's faces and their weights, as in {"power": {1: 5, 2: 1}}. They are
            rolled anew for each coup, and conditions read them as `dice.power`.
        multipliers: A `Multipliers`, or a dict of its arguments.

    >>> standard = exact.load_game()
    >>> exact.Game("ties-only", standard.tableau, [standard.bets["tie"]], decks=6)
    <Game: ties-only, 6 decks (312 cards); bets tie>
    """

    name: str
    tableau: Tableau
    bets: Mapping[str, Bet]
    decks: int | str  # a number, or "inf"
    printed: Mapping[str, Card]  # by the slot's name
    label: str
    description: str
    aliases: tuple[str, ...]
    dice: Mapping[str, Weights]
    multipliers: Multipliers | None
    house_terms = HouseTerms()  # kept for bets that are brought in from the catalogue

    def __init__(
        self,
        name: str,
        tableau: Tableau,
        bets: Iterable[Bet] | Mapping[str, Bet] = (),
        decks: int | str = 8,
        printed: Mapping[str, Card | str] | None = None,
        label: str = "",
        description: str = "",
        aliases: Sequence[str] = (),
        dice: Mapping[str, Any] | None = None,
        multipliers: Multipliers | Mapping[str, Any] | None = None,
    ) -> None:
        check_type(tableau, Tableau, "give a Tableau, such as exact.load_game().tableau")
        check_type(printed, Mapping | None, 'give printed cards like {"player_1": "7"}')
        check_type(dice, Mapping | None, 'give dice like {"power": {1: 5, 2: 1}}')
        listed = _listed(bets)
        _check_bets(listed)
        with located("decks"):
            vars(self).update(decks=parse_decks(decks))
        with located("printed"):
            vars(self).update(printed=MappingProxyType(_printed_cards(printed or {})))
        vars(self).update(
            name=checked_text("name", name, required=True).strip(),
            tableau=tableau,
            bets=MappingProxyType(by_name(listed)),
            label=checked_text("label", label),
            description=checked_text("description", description),
            aliases=checked_names("an alias", aliases),
        )
        with located("dice"):
            vars(self).update(dice=MappingProxyType(parse_dice(dice or {})))
        with located("multipliers"):
            vars(self).update(multipliers=_parse_multipliers(multipliers))
        for bet in listed:
            check_fits(self, bet)

    def __hash__(self) -> int:
        return hash((self.name, self.tableau))

    def __reduce__(self) -> tuple[Any, ...]:
        # A mapping proxy cannot be pickled, and users send games to worker processes.
        rules = (self.name, self.tableau, dict(self.bets), self.decks, dict(self.printed))
        texts = (self.label, self.description, self.aliases)
        return (
            Game,
            (*rules, *texts, dict(self.dice), self.multipliers),
            {"house_terms": self.house_terms},
        )

    def _changed(self, **fields: Any) -> "Game":
        """A copy with those fields changed, less any text that may no longer be true."""
        game = replace(self, **fields)
        if untrue := [key for key in self._outdated_by(game) if key not in fields]:
            blank: dict[str, Any] = {"label": "", "description": "", "aliases": ()}
            game = replace(game, **{key: blank[key] for key in untrue})
        vars(game).update(house_terms=self.house_terms)
        return game

    def _outdated_by(self, variant: "Game") -> tuple[str, ...]:
        """Those of this game's texts that may not be true of the variant. More bets change none."""
        if variant.name != self.name:
            return "label", "description", "aliases"
        keeps_rules = all(getattr(variant, key) == getattr(self, key) for key in _RULES)
        keeps_bets = all(variant.bets.get(name) == bet for name, bet in self.bets.items())
        if not (keeps_rules and keeps_bets):
            return "label", "description"
        return ("description",) if variant.decks != self.decks else ()

    @property
    def shoe(self) -> Shoe:
        """The game's own full shoe."""
        return Shoe.from_decks(self.decks)

    @cached_property
    def felt(self) -> tuple[Card | None, ...]:
        """The printed cards, by slot."""
        return tuple(self.printed.get(slot) for slot in SLOTS)

    @cached_property
    def most_draws(self) -> int:
        """The most cards that a coup can take from the shoe."""
        return len(SLOTS) - len(self.printed)

    def find_bet(self, name: str) -> Bet | None:
        """One of its own bets, by name or alias."""
        return self.bets.get(name)

    def with_bets(self, *bets: Bet) -> "Game":
        """A copy with those bets added. One of the same name is replaced, in its place.

        Args:
            bets: Each a `Bet`.

        >>> list(exact.load_game().with_bets(exact.bets()["dragon-7"]).bets)
        ['banker', 'player', 'tie', 'dragon-7']
        """
        merged = {name_key(bet.name): bet for bet in (*self.bets.values(), *_listed(bets))}
        return self._changed(bets=merged)

    def vary(
        self,
        *,
        commission: Typed | None = None,
        tie_pays: Typed | None = None,
        rebate: Typed | None = None,
        rebate_on: str | None = None,
        meter: Typed | None = None,
        **fields: Any,
    ) -> "Game":
        """A copy with other prices, or with any of the constructor's arguments changed.

        A label or description that may no longer be true goes, unless it is given anew.

        Args:
            commission: Banker's commission.
            tie_pays: What Tie pays, where it has one paying row.
            rebate, rebate_on: A rebate's rate and basis, for every bet.
            meter: The meter, in stakes, for every bet that has one.
            fields: Any of the constructor's arguments, such as `decks` or `tableau`.

        >>> exact.load_game().vary(tie_pays=9).bets["tie"].rows[0].pays
        Fraction(9, 1)
        """
        game = self._changed(**fields) if fields else self
        if commission is not None:
            game = game.with_bets(_main_bet(game, "banker").with_commission(commission))
        if tie_pays is not None:
            game = game.with_bets(_tie_paying(game, tie_pays))
        if rebate is not None or rebate_on is not None or meter is not None:
            game = game.with_house_terms(game.house_terms.varied(rebate, rebate_on, meter))
        # New prices drop a label, even one that was given just now.
        texts = {key: fields[key] for key in ("label", "description") if key in fields}
        is_lost = any(getattr(game, key) != text for key, text in texts.items())
        return game.vary(**texts) if is_lost else game

    def with_house_terms(self, terms: HouseTerms) -> "Game":
        """A copy with that rebate and meter on its own bets, and on any that are brought in."""
        game = self._changed(bets=[terms.applied(bet) for bet in self.bets.values()])
        vars(game).update(house_terms=terms)
        return game


def _main_bet(game: Game, name: str) -> Bet:
    if bet := game.find_bet(name):
        return bet
    raise InputError(f"{quoted(game.name)} has no {name} bet; include one in its game file")


def _tie_paying(game: Game, pays: Typed) -> Bet:
    """The game's Tie bet, at that price."""
    tie = _main_bet(game, "tie")
    if len(tie.paying_rows) != 1:
        raise InputError(
            f"Tie has {len(tie.paying_rows)} paying rows in {quoted(game.name)}, so one "
            "price cannot set it; change its rows in a game file"
        )
    if parse_pays(pays) <= 0:
        raise InputError(f"{quoted(pays)} is not a win; give a price such as 8 or 9:1")
    return tie.with_pays(tie.paying_rows[0], pays)


def _parse_multipliers(typed: Any) -> Multipliers | None:
    if typed is None or isinstance(typed, Multipliers):
        return typed
    if not isinstance(typed, Mapping) or set(typed) != {"cards", "values"}:
        raise InputError(
            "it takes cards and values; write them like cards = { 8 = 1 } and values = { 2 = 1 }"
        )
    return Multipliers(**typed)


def check_fits(game: Game, bet: Bet) -> None:
    """Refuse a bet that needs dice or multipliers that the game lacks."""
    if not bet.is_left_to_chance:
        return
    places: dict[str, str | None] = {f"row {at}": row.when for at, row in enumerate(bet.rows, 1)}
    places["offered"] = bet.offered
    with located(f"bet {quoted(bet.name)}"):
        for place, condition in places.items():
            for die in dice_in(parse_condition(condition or "true")):
                if die not in game.dice:
                    remedy = f"add it under [dice], like {die} = {{ 1 = 1, 2 = 1 }}"
                    with located(place):
                        raise unknown("die", die, game.dice, remedy)
        for at, row in enumerate(bet.rows, 1):
            if row.multiplier and game.multipliers is None:
                raise InputError(
                    f"row {at}: multiplier needs the game's [multipliers]; add that table, with "
                    "the weights of its cards and values"
                )


def _printed_cards(printed: Mapping[str, Card | str]) -> dict[str, Card]:
    for slot in printed:
        if slot not in _PRINTABLE:
            if slot in SLOTS:
                raise InputError(f"{slot} is not always dealt; use {', '.join(_PRINTABLE)}")
            raise unknown("place", slot, _PRINTABLE)
    return {slot: parse_card(printed[slot]) for slot in _PRINTABLE if slot in printed}


def _listed(bets: Iterable[Bet] | Mapping[str, Bet]) -> list[Bet]:
    remedy = 'give each bet as a Bet, such as exact.bets()["dragon-7"]'
    check_type(bets, Iterable, f"{remedy}, in a list")
    listed = list(bets.values() if isinstance(bets, Mapping) else bets)
    for bet in listed:
        check_type(bet, Bet, remedy)
    return listed


def _check_bets(bets: Sequence[Bet]) -> None:
    """Refuse two bets that answer to one name, or too many rows in all."""
    owners: dict[str, Bet] = {}
    for bet in bets:
        for key in sorted(bet.keys):
            if key in owners:
                raise InputError(
                    f"bets {quoted(owners[key].name)} and {quoted(bet.name)} both answer to "
                    f"{quoted(key)}; rename one"
                )
            owners[key] = bet
    if sum(len(bet.rows) for bet in bets) > MAX_GAME_ROWS:
        raise InputError(f"the bets have more than {MAX_GAME_ROWS:,} rows in all; split the game")
