"""Games from game files, and the catalogue, which is written in the same format."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from exact.basics.errors import InputError, InputWarning, check_type, located, quoted, unknown
from exact.basics.messages import Option
from exact.basics.numbers import Typed
from exact.engine.dead_rows import unreachable_rows
from exact.reading.files.text import PathLike, decode, is_file, read_small
from exact.reading.files.toml import parse_toml, table, versioned_table
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.names import Catalogue, checked_names, checked_text, name_key
from exact.rules.row import Row
from exact.rules.tableau import Tableau

GameSource = Game | PathLike | Mapping[str, Any]
BetNames = str | Bet | Iterable[str | Bet] | None

STANDARD = "punto-banco"
MAX_EXTENDS = 20

CATALOGUE = Path(__file__).parent.parent / "catalogue"
_ABOUT_KEYS = ("label", "description", "aliases")
_GAME_KEYS = ("name", *_ABOUT_KEYS, "extends", "decks", "include", "exclude", "printed")
_TABLEAU_KEYS = ("naturals", "player_draws", "banker_draws_if_player_stood", "banker_draws")
_BLANK = Game("blank", Tableau((), (), (), ((),) * 10))


def load_game(
    source: GameSource | None = None,
    *,
    commission: Typed | None = None,
    tie_pays: Typed | None = None,
    rebate: Typed | None = None,
    rebate_on: str | None = None,
    meter: Typed | None = None,
    folder: PathLike = "",
) -> Game:
    """Find or read a game. Every call that takes a `game` takes what `source` does.

    Args:
        source: A built-in game's name, a game file's path, a dict of a game file's keys, or a
            `Game`. By default, punto banco.
        commission: Banker's commission, in place of the game's own, such as "4%".
        tie_pays: What Tie pays, such as 9 or "10 for 1".
        rebate: A rebate's rate, for every bet, such as "1.25%".
        rebate_on: What it is paid on: "stakes" (the default), "resolved", "losses" or
            "wins-and-losses".
        meter: The progressive jackpot, in stakes, for every bet that has one.
        folder: Where a game file is sought, if its path is relative.

    >>> exact.load_game("ez")
    <Game: ez, 8 decks (416 cards); bets banker, player, tie, dragon-7, panda-8>
    >>> exact.load_game({"decks": 6}, commission="4%").bets["banker"].commission
    Fraction(1, 25)
    """
    if source is None:
        game = _built_in(STANDARD)
    elif isinstance(source, Game):
        game = source
    else:
        game = _read(source, folder)
    if commission is not None:
        with located(Option("commission")):
            game = game.vary(commission=commission)
    if tie_pays is not None:
        with located(Option("tie_pays")):
            game = game.vary(tie_pays=tie_pays)
    if rebate is None and rebate_on is None and meter is None:
        return game
    return game.vary(rebate=rebate, rebate_on=rebate_on, meter=meter)


def _read(source: PathLike | Mapping[str, Any], folder: PathLike) -> Game:
    check_type(folder, str | os.PathLike, "give the folder's path")
    if isinstance(source, Mapping):
        return _reviewed(_build(source, "custom", Path(folder), ()), "the game")
    check_type(
        source, str | os.PathLike, 'give one game: a name like "ez", a path, a dict or a Game'
    )
    found = _find(source, Path(folder))
    return found if isinstance(found, Game) else _reviewed(_from_file(found, ()), str(found))


def games() -> Catalogue[Game]:
    """The built-in games, as a dict by name with the standard one first.

    >>> exact.games()["7-up"].decks
    6
    """
    names = sorted(path.stem for path in (CATALOGUE / "games").glob("*.toml"))
    return Catalogue((game, game) for game in map(_built_in, (STANDARD, *names)))


def bets() -> Catalogue[Bet]:
    """The built-in bets, as a dict by name with the standard game's first.

    >>> exact.bets()["dragon-7"]
    <Bet: dragon-7, pays 40 to 1>
    """
    return Catalogue((bet, bet) for bet in (*_built_in(STANDARD).bets.values(), *_side_bets()))


def built_in_game(name: str) -> Game | None:
    return _built_in(STANDARD) if name_key(name) == STANDARD else games().get(name)


def catalogue_bet(name: str) -> Bet | None:
    bet: Bet | None = bets().get(name)
    return bet


def known_bet(game: Game, name: str) -> Bet | None:
    """Find a bet by name or alias: the game's own version, or else the catalogue's."""
    if own := game.find_bet(name):
        return own
    listed = catalogue_bet(name)
    return listed and (game.find_bet(listed.name) or game.house_terms.applied(listed))


def find_bet(game: Game, name: str | Bet) -> Bet:
    """As `known_bet`, but an unknown name is an error."""
    if isinstance(name, Bet):
        return game.house_terms.applied(name)
    if bet := known_bet(game, checked_text("a bet's name", name)):
        return bet
    if built_in_game(name):
        raise InputError(
            f"{quoted(name)} is a game, not a bet; give it as ", Option("game"), " or extends"
        )
    known = [key for bet in (*game.bets.values(), *bets().values()) for key in sorted(bet.keys)]
    raise unknown("bet", name, known, "'exact games' lists the bets")


def listed_bets(names: BetNames) -> list[str | Bet]:
    """What a `bet` keyword holds, as a list. It is empty for the game's own bets."""
    if names is None or isinstance(names, str | Bet):
        return [] if names is None else [names]
    check_type(names, Iterable, 'give a bet\'s name like "tie", a Bet, or a list of them')
    return list(names)


def choose_bets(game: Game, names: BetNames) -> tuple[dict[str, Bet], set[str]]:
    """The bets that are named, and those of them that only "all" brought in."""
    chosen, named = dict[str, Bet](), set[str]()
    for name in listed_bets(names) or game.bets.values():
        if isinstance(name, str) and name_key(name) == "all":
            every = (find_bet(game, other) for other in (*game.bets, *bets()))
            chosen |= {bet.name: bet for bet in every if bet.name not in chosen}
        else:
            bet = find_bet(game, name)
            if bet.name in named and chosen[bet.name] != bet:
                raise InputError(f"two different bets are named {quoted(bet.name)}; rename one")
            chosen[bet.name] = bet
            named.add(bet.name)
    return chosen, set(chosen) - named


@cache
def _built_in(name: str) -> Game:
    document = parse_toml((CATALOGUE / "games" / f"{name}.toml").read_text(encoding="utf-8"))
    return _build(document, name, None, (), _BLANK if name == STANDARD else None)


@cache
def _side_bets() -> list[Bet]:
    document = parse_toml((CATALOGUE / "bets.toml").read_text(encoding="utf-8"))
    return [_bet(name, fields) for name, fields in document["bets"].items()]


@cache
def advice() -> dict[str, str]:
    """What to tell a user who gives, as a game, a well-known name that is no game here."""
    document = parse_toml((CATALOGUE / "advice.toml").read_text(encoding="utf-8"))
    return {name: entry["advice"] for entry in document["names"] for name in entry["for"]}


def _find(source: PathLike, folder: Path | None) -> Game | Path:
    """Find the built-in game or the file that a name means.

    A built-in name comes before a file, so that a name means the same in any folder.
    """
    if isinstance(source, str) and (game := built_in_game(source)):
        return game
    path = (folder or Path()) / source
    for candidate in (path, Path(f"{path}.toml")):
        if is_file(candidate):
            return candidate
    if not isinstance(source, str) or re.search(r"[./\\]", source):
        return path
    if words := advice().get(name_key(source)):
        raise InputError(f"{quoted(source)} {words}")
    if catalogue_bet(source):
        raise InputError(
            f"{quoted(source)} is a bet, not a game; give it as ", Option("bet"), " or include"
        )
    # "EZ Baccarat" is nearest to the standard game's alias, but means another game.
    if game := built_in_game(re.sub("(?i)baccarat", "", source).strip(" -_")):
        raise InputError(f"unknown game {quoted(source)}; did you mean {game.name!r}?")
    known = [name for game in games().values() for name in (game.name, *game.aliases)]
    raise unknown("game", source, known, f"use a game file, or one of {', '.join(games())}")


def file_of_game(source: GameSource | None) -> Path | None:
    """The file that `load_game` reads for this source, if it reads one."""
    found = _find(source, Path()) if isinstance(source, str | os.PathLike) else None
    return found if isinstance(found, Path) else None


def stands_alone(keys: Mapping[str, Any]) -> bool:
    """Whether a game file with these keys extends no other file."""
    return built_in_game(keys.get("extends", STANDARD)) is not None


def _from_file(path: Path, extending: tuple[Path, ...]) -> Game:
    with located(str(path)[:300]):
        text = decode(read_small(path))
        if path.resolve() in [earlier.resolve() for earlier in extending]:
            circle = " -> ".join(file.name for file in (*extending, path))
            raise InputError(f"extends makes a cycle ({circle}); have one extend a built-in game")
        if len(extending) >= MAX_EXTENDS:
            raise InputError(f"extends goes past the limit of {MAX_EXTENDS} files; merge some")
        if not (document := parse_toml(text)):
            raise InputError(
                f"the file is empty; 'exact games {STANDARD}' prints one to start from"
            )
        return _build(document, path.stem, path.parent, (*extending, path))


def _build(
    document: Mapping[str, Any],
    name: str,
    folder: Path | None,
    extending: tuple[Path, ...],
    base: Game | None = None,
) -> Game:
    """A game from a file's keys, laid over the game that it extends."""
    fields = versioned_table(document, (*_GAME_KEYS, "tableau", "dice", "multipliers", "bets"))
    if base is None:
        with located("extends"):
            parent = checked_text("it", fields.get("extends", STANDARD), required=True)
            # The catalogue's games name each other exactly, and cannot wait for the full list.
            found = _built_in(parent) if folder is None else _find(parent, folder)
            base = found if isinstance(found, Game) else _from_file(found, extending)
    with located("tableau"):
        rules = table(fields.get("tableau", {}), _TABLEAU_KEYS)
        with located("banker_draws"):
            rules["banker_draws"] = table(rules.get("banker_draws", {}))
        tableau = base.tableau.vary(**rules)
    with located("printed"):
        printed = table(fields.get("printed", base.printed))
    with located("dice"):
        dice = {**base.dice, **table(fields.get("dice", {}))}
    with located("multipliers"):
        struck = fields.get("multipliers")
        multipliers = base.multipliers if struck is None else table(struck, ("cards", "values"))
    game = Game(
        fields.get("name", name),
        tableau,
        _inherited_bets(base, fields),
        fields.get("decks", base.decks),
        {re.sub("[ -]", "_", slot): card for slot, card in printed.items()},
        dice=dice,
        multipliers=multipliers,
    )
    with located("bets"):
        own = table(fields.get("bets", {}))
    about = {key: fields[key] for key in _ABOUT_KEYS if key in fields}
    return game.with_bets(*_own_bets(game, own)).vary(**about)


def _inherited_bets(base: Game, fields: Mapping[str, Any]) -> dict[str, Bet]:
    kept = dict(base.bets)
    with located("exclude"):
        for name in checked_names("a bet's name", fields.get("exclude", [])):
            bet = find_bet(base, name)
            if bet.name not in list(base.bets):
                raise InputError(f"{quoted(name)} is not inherited from {base.name}; leave it out")
            kept.pop(bet.name, None)
    with located("include"):
        if names := checked_names("a bet's name", fields.get("include", [])):
            kept |= choose_bets(base.vary(bets=kept), names)[0]
    return kept


def _own_bets(game: Game, tables: Mapping[str, Any]) -> list[Bet]:
    own: dict[str, Bet] = {}
    for name, fields in tables.items():
        # [bets.banco] replaces the bet that answers to banco.
        replaced = game.find_bet(name)
        bet = _bet(replaced.name if replaced else name, fields, replaced)
        if own.setdefault(name_key(bet.name), bet) is not bet:
            raise InputError(f"bet {quoted(name)} is given twice, under two names; keep one")
    return list(own.values())


def _bet(name: str, typed: object, inherited: Bet | None = None) -> Bet:
    """Read a bet's table. With no rows, it changes just those keys of the inherited bet."""
    with located(f"bet {quoted(name)}"):
        fields = table(
            typed, ("rows", "commission", "fee", "rebate", "offered", "meter", *_ABOUT_KEYS)
        )
        rows = fields.pop("rows", None)
        if rows is None and inherited and fields:
            return inherited.vary(**fields)
        if rows is None and fields and catalogue_bet(name):
            raise InputError(f'the game has no such bet to change; add include = ["{name}"]')
        if not isinstance(rows, list | tuple):
            raise InputError('it needs a list of rows, like rows = [{ when = "tie", pays = 8 }]')
        return Bet(name, [_row(number, row) for number, row in enumerate(rows, 1)], **fields)


def _row(number: int, typed: object) -> Row:
    with located(f"row {number}"):
        fields = table(typed, ("when", "pays", "label", "multiplier", "less", "meter_share"))
        if "when" not in fields:
            raise InputError('when is missing; write a row like { when = "tie", pays = 8 }')
        return Row(**fields)


def _reviewed(game: Game, place: str) -> Game:
    """Warn of each row that no hand can reach, and give the game back."""
    for bet in game.bets.values():
        with located(place):
            rows = unreachable_rows(game, bet)
        for row in rows:
            warnings.warn(
                f"{place}: bet {quoted(bet.name)}: row {row + 1} can never be reached: no hand "
                "meets it, or an earlier row always holds first; mend it, move it up or remove it",
                InputWarning,
                stacklevel=3,
            )
    return game
