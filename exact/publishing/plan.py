"""Plan files: which tables to publish."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from exact.basics.errors import InputError, InputWarning, located, quoted, unknown
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_confidence, parse_rate
from exact.engine.distributions import why_not
from exact.long_run.systems.system import System, load_system
from exact.long_run.terms_of_play import USUAL_CONFIDENCE, parse_hands
from exact.peeking.seen import BEST, Group, parse_groups, parse_places
from exact.publishing.namesakes import games_apart, systems_apart
from exact.reading.files.text import PathLike, decode, is_file, read_small
from exact.reading.files.toml import parse_toml, table, versioned_table
from exact.reading.games import CATALOGUE, STANDARD, choose_bets, load_game
from exact.reports.cells import Rounding
from exact.reports.parts.measures import MEASURES
from exact.reports.publishing.math_sheets import USUAL_FLOOR
from exact.rules.bet import Bet, parse_commission
from exact.rules.coups import SIDES
from exact.rules.game import Game
from exact.rules.names import checked_text, name_key
from exact.rules.position import Position
from exact.rules.row import parse_pays
from exact.rules.shoe import Shoe, decks_in

PlanSource = PathLike | Mapping[str, Any]
Item = TypeVar("Item")
Split = tuple[Group, ...] | str  # the groups of values that can be told apart, or BEST

USUAL_PLAN = Path("tables/plan.toml")
FILE_FORMATS = ("markdown", "csv", "json", "latex", "xlsx", "html")
DIMENSIONS = ("games", "decks", "commissions", "pays", "bets")
MAX_TABLES = 200
_USUAL_CONFIDENCE = parse_confidence(USUAL_CONFIDENCE)

_EVERY_KIND = ("name", "kind", "title", "note", "digits", "games", "group")
_OF_PLAY = ("stake", "bankroll", "goal", "stop_loss", "table_max")
_OF_DEALING = ("shoes", "cut", "burn", "extra_coup", "seed")
# The further keys that each kind of table takes.
TABLE_KINDS = {
    "sweep": ("decks", "bets", "commissions", "pays", "row", "columns", "across"),
    "returns": ("decks", "bets"),
    "totals": ("decks",),
    "openings": ("decks",),
    "tableau": ("decks", "bets"),
    "formulas": ("bets",),
    "removal": ("decks", "bets"),
    "sheet": ("decks", "bets", "floor"),
    "risk": ("decks", "bets", "hands", "confidence"),
    "systems": ("decks", "bets", "hands", "systems", *_OF_PLAY),
    "streaks": ("decks", "hands", "ties"),
    "insurance": ("decks", "pays"),
    "rebates": ("decks", "bets"),
    "chips": ("decks", "bets"),
    "counting": ("decks", "bets", *_OF_DEALING),
    "known_cards": ("decks", "bets", "see", "known_as", "must_bet"),
}
_OPTIONS = (*_OF_PLAY, *_OF_DEALING, "ties", "must_bet")
_USUAL_KNOWLEDGE = {"see": ["1", "2", "5", "6", "1-4"], "known_as": ["value", "6-9"]}
_SINGULARS = {key[:-1]: key for key in (*DIMENSIONS, "tables", "systems")}
_RESERVED = re.compile("readme|index|tables|calculator|con|prn|aux|nul|(com|lpt)[0-9]")
# Each table asks several times, and "all" takes a while to look up.
_chosen_bets = lru_cache(maxsize=64)(choose_bets)


@dataclass(frozen=True)
class Entry:
    """One [[tables]] of a plan. An empty sweep leaves that dimension as the game has it."""

    name: str
    kind: str
    title: str
    rounding: Rounding
    games: tuple[Game, ...]
    note: str = ""
    shoes: tuple[Shoe, ...] = ()
    bets: tuple[str, ...] = ()
    commissions: tuple[Fraction, ...] = ()
    pays: tuple[Fraction, ...] = ()
    row: int | None = None
    columns: tuple[str, ...] = ("house_edge",)
    across: str | None = None
    group: str = ""  # of the index
    hands: tuple[int, ...] = ()
    confidence: Fraction = _USUAL_CONFIDENCE
    floor: Fraction = USUAL_FLOOR
    systems: tuple[System, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # for the library call, as typed
    knowledge: tuple[tuple[tuple[int, ...], Split], ...] = ()  # the places known, and how well

    def shoes_of(self, game: Game) -> tuple[Shoe, ...]:
        return self.shoes or (game.shoe,)

    @property
    def settings(self) -> list[tuple[Game, Shoe]]:
        """Each game with each of its shoes."""
        return [(game, shoe) for game in self.games for shoe in self.shoes_of(game)]

    @property
    def first_game(self) -> Game:
        """On the table's own decks, if it has just one shoe."""
        if len(self.shoes) != 1:
            return self.games[0]
        [shoe] = self.shoes
        return self.games[0].vary(decks=decks_in(shoe))

    def named_bets(self, game: Game) -> list[Bet]:
        return list(_chosen_bets(game, self.bets)[0].values())

    def skipped(self, game: Game) -> dict[str, str]:
        """Why each bet that only "all" brought in cannot be valued, if it cannot."""
        bets, optional = _chosen_bets(game, self.bets)
        position = Position.of(game, self.shoes_of(game)[0])
        reasons = {name: why_not(game, bets[name], position) for name in bets if name in optional}
        return {name: reason for name, reason in reasons.items() if reason}

    def bets_of(self, game: Game) -> list[Bet]:
        skipped = self.skipped(game)
        return [bet for bet in self.named_bets(game) if bet.name not in skipped]


@dataclass(frozen=True)
class Plan:
    title: str
    entries: tuple[Entry, ...]
    calculator: Game
    formats: tuple[str, ...] = FILE_FORMATS
    unchecked: tuple[str, ...] = ()
    folder: Path = field(default=USUAL_PLAN.parent)  # where it is written, unless told otherwise
    rounding: Rounding = field(default_factory=Rounding)  # of the pages on games

    @property
    def games(self) -> list[Game]:
        """Each game that its tables name, once."""
        return list(dict.fromkeys(game for entry in self.entries for game in entry.games))


def load_plan(source: PlanSource | None) -> Plan:
    """A plan file or its keys as a dict; by default tables/plan.toml, else the built-in plan."""
    if isinstance(source, Mapping):
        return _plan(source, Path(), USUAL_PLAN.parent)
    if source is None and not is_file(USUAL_PLAN):
        built_in = parse_toml((CATALOGUE / "plan.toml").read_text(encoding="utf-8"))
        return _plan(built_in, Path(), USUAL_PLAN.parent)
    path = USUAL_PLAN if source is None else Path(source)
    with located(str(path)[:300]):
        return _plan(parse_toml(decode(read_small(path))), path.parent, path.parent)


def can_name_files(name: str) -> bool:
    """Whether a name in lower case is safe for a file, and is not one of publishing's own."""
    return bool(re.fullmatch(r"\w[\w-]{0,59}", name)) and not _RESERVED.fullmatch(name)


def parse_floor(typed: Typed | None) -> Fraction:
    """The return to player that a math sheet holds each bet against."""
    if typed is None:
        return USUAL_FLOOR
    if not 0 <= (floor := parse_rate(typed)) <= 1:
        raise InputError(f"{quoted(typed)} is not a floor; give a return from 0% to 100%")
    return floor


def _plurals(typed: object) -> dict[str, Any]:
    fields = table(typed)
    for key in fields.keys() & _SINGULARS.keys():
        if _SINGULARS[key] in fields:
            raise InputError(f"both {key} and {_SINGULARS[key]} are given; keep one")
        fields[_SINGULARS[key]] = fields.pop(key)
    return fields


def _each(fields: Mapping[str, Any], key: str, read: Callable[[Any], Item]) -> tuple[Item, ...]:
    """A list, or a lone value standing for a list of one. A repeated value counts once."""
    typed = fields.get(key, ())
    with located(key):
        if key in fields and typed == []:
            raise InputError("the list is empty; fill it, or leave the key out")
        listed = typed if isinstance(typed, list | tuple) else [typed]
        return tuple(dict.fromkeys(map(read, listed)))


def _systems(fields: Mapping[str, Any], folder: Path) -> tuple[System, ...]:
    sources: dict[System, object] = {}

    def read(typed: Any) -> System:
        system = load_system(typed, folder)
        sources.setdefault(system, typed)
        return system

    _each(fields, "systems", read)
    return systems_apart(sources)


def _split(typed: Any) -> Split:
    groups = parse_groups(None if str(typed).strip().lower() == "value" else typed)
    return BEST if groups is None else tuple(groups)


def _knowledge(typed: Mapping[str, Any]) -> tuple[tuple[tuple[int, ...], Split], ...]:
    """Each set of places with each split. As in `peek`, a list of plain numbers is one set."""
    fields = _USUAL_KNOWLEDGE | dict(typed)
    see = fields["see"]
    is_several = isinstance(see, list | tuple) and not all(isinstance(it, int) for it in see)
    try:
        places = dict.fromkeys(map(parse_places, see if is_several else [see]))
        return tuple(product(places, _each(fields, "known_as", _split)))
    except InputError as error:
        raise InputError(str(error)) from None  # a plan has keys, so spell no flags


def _one_of(what: str, choices: Iterable[str]) -> Callable[[Any], str]:
    def read(typed: Any) -> str:
        word = re.sub("[ -]", "_", str(typed).strip().lower())
        if (word := _SINGULARS.get(word, word)) not in choices:
            raise unknown(what, typed, choices)
        return word

    return read


def _plan(document: Mapping[str, Any], folder: Path, out: Path) -> Plan:
    keys = ("title", "digits", "formats", "unchecked", "calculator", "tables")
    if "tables" not in document and document.keys() & {"extends", "bets", "tableau"}:
        raise InputError(
            "it has no [[tables]], so it is not a plan; for a game file's math sheet, give it as ",
            Option("game"),
        )
    fields = versioned_table(_plurals(document), keys)
    tables = fields.get("tables")
    if isinstance(tables, Mapping):
        tables = [{"name": name} | table(entry) for name, entry in tables.items()]
    if not isinstance(tables, list) or not 1 <= len(tables) <= MAX_TABLES:
        raise InputError(
            f'give 1 to {MAX_TABLES} tables, each beginning [[tables]] and name = "edges"'
        )
    loaded: dict[str | Game, Game] = {}

    def game(typed: Any) -> Game:
        if isinstance(typed, Game):
            return loaded.setdefault(typed, typed)
        if checked_text("a game", typed, required=True) not in loaded:
            loaded[typed] = load_game(typed, folder=folder)
        return loaded[typed]

    entries: dict[str, Entry] = {}
    for number, typed in enumerate(tables, 1):
        with located(f"table {number}"):
            entry = _entry({"digits": fields.get("digits")} | _plurals(typed), game, folder)
            if entries.setdefault(entry.name, entry) is not entry:
                raise InputError(f"the name {quoted(entry.name)} is given twice; rename one")
    calculator = _each(fields, "calculator", game)
    labelled = games_apart({game: source for source, game in loaded.items()})
    tables = [
        replace(it, games=tuple(labelled[game] for game in it.games)) for it in entries.values()
    ]
    read_format = _one_of("format", FILE_FORMATS)
    plan = Plan(
        checked_text("title", fields.get("title", "Baccarat tables")),
        tuple(tables),
        labelled[calculator[0]] if calculator else tables[0].first_game,
        _each(fields, "formats", read_format) or FILE_FORMATS,
        _each(fields, "unchecked", read_format),
        out,
        Rounding.of(fields.get("digits"), "digits"),
    )
    _warn("the plan", _idle_in_plan(fields, plan))
    return plan


def _warn(place: str, complaints: Iterable[str]) -> None:
    """Keys that do nothing are not refused, since a stored plan must keep opening."""
    for complaint in complaints:
        warnings.warn(f"{place}: {complaint}", InputWarning, stacklevel=1)


def _only_first(fields: Mapping[str, Any], key: str) -> Iterator[str]:
    if len(_each(fields, key, str)) > 1:
        yield f"{key} takes one value, and only the first is used; keep one"


def _idle_in_plan(fields: Mapping[str, Any], plan: Plan) -> Iterator[str]:
    yield from _only_first(fields, "calculator")
    if "calculator" in fields and "html" not in plan.formats:
        yield "calculator does nothing without the site; add html to formats"
    has_index = "markdown" in plan.formats or "html" in plan.formats
    if any(entry.group for entry in plan.entries) and not has_index:
        yield "group does nothing without an index; add markdown or html to formats"
    for format in plan.unchecked:
        if format not in plan.formats:
            yield f"{format} is unchecked, but is not written either; add it to formats"


def _idle_in_entry(
    fields: Mapping[str, Any], entry: Entry, columns: Iterable[str]
) -> Iterator[str]:
    yield from _only_first(fields, "across")
    if entry.row is not None and not entry.pays:
        yield "row does nothing without pays; add pays, or take it out"
    for prices in ("commissions", "pays"):
        if prices in (entry.across, *columns) and prices not in fields:
            key = "across" if prices == entry.across else "columns"
            yield f"{key} names {prices}, but none are given; add some, or take it out"


def _entry(typed: dict[str, Any], game: Callable[[Any], Game], folder: Path) -> Entry:
    kind = _one_of("kind", TABLE_KINDS)(typed.get("kind", "sweep"))
    fields = table(typed, (*_EVERY_KIND, *TABLE_KINDS[kind]))
    if "name" not in fields:
        raise InputError('name is missing; add one for its files, like name = "edges"')
    given = checked_text("name", fields["name"], required=True)
    name = name_key(given)
    if not can_name_files(name):
        raise InputError(
            f"{quoted(given)} cannot name this table's files; use up to 60 letters, digits and "
            "hyphens, not index, readme, tables or calculator, and put other text in title"
        )
    # The dimensions label their rows by themselves.
    columns = _each(fields, "columns", _one_of("column", [*MEASURES, *DIMENSIONS]))
    with located("confidence"):
        confidence = parse_confidence(fields.get("confidence", USUAL_CONFIDENCE))
    with located("floor"):
        floor = parse_floor(fields.get("floor"))
    bets = _each(fields, "bets", lambda bet: checked_text("a bet", bet, required=True))
    entry = Entry(
        name,
        kind,
        checked_text("title", fields.get("title", given)),
        Rounding.of(fields["digits"], "digits"),
        _each(fields, "games", game) or (game(STANDARD),),
        checked_text("note", fields.get("note", "")),
        _each(fields, "decks", Shoe.from_decks),
        bets or (SIDES if kind == "systems" else ()),
        _each(fields, "commissions", parse_commission),
        _each(fields, "pays", parse_pays),
        fields.get("row"),
        tuple(column for column in columns if column in MEASURES) or Entry.columns,
        next(iter(_each(fields, "across", _one_of("dimension", DIMENSIONS))), None),
        checked_text("group", fields.get("group", "")),
        _each(fields, "hands", parse_hands),
        confidence,
        floor,
        _systems(fields, folder),
        {key: fields[key] for key in _OPTIONS if key in fields},
        _knowledge(fields) if kind == "known_cards" else (),
    )
    if len({each.name for each in entry.games}) < len(entry.games):
        raise InputError("games: two of them have the same name; give each its own")
    _warn(f"table {quoted(name)}", _idle_in_entry(fields, entry, columns))
    return entry
