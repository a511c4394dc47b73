"""`publish --game`: one game's math sheet, in a few files with all it takes to rebuild them."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exact.basics.errors import located
from exact.basics.messages import Option
from exact.basics.numbers import Typed
from exact.basics.progress import Progress
from exact.pricing.design import parse_cap
from exact.publishing.pages import Page, report_of
from exact.publishing.plan import Entry, can_name_files, parse_floor
from exact.publishing.workbook import workbook
from exact.reading.files.text import decode, read_small
from exact.reading.files.toml import parse_toml, table
from exact.reading.games import (
    BetNames,
    GameSource,
    choose_bets,
    file_of_game,
    listed_bets,
    load_game,
    stands_alone,
)
from exact.reading.setting import Prices, Setting
from exact.reports.cells import Rounding, for_readers
from exact.reports.formats.documents import markdown_text
from exact.reports.formats.escaping import verbatim
from exact.reports.formats.game_toml import game_toml
from exact.reports.formats.web_page import html_body, html_page
from exact.reports.parts.settings import limits_facts, skipped_notes
from exact.reports.parts.wording import name_of
from exact.reports.publishing.math_sheets import Sheet, sheet_answer, sheet_tables
from exact.reports.report import Listing, Report, few
from exact.rules.bet import Bet
from exact.rules.game import Game
from exact.rules.shoe import Shoe, decks_in

SHEET = "math-sheet"  # the name of its files, and of its usual folder


@dataclass(frozen=True)
class SheetOptions:
    """The arguments of `publish` that ask for a math sheet, as they were given."""

    game: GameSource | None
    bet: BetNames
    decks: int | str | Iterable[int | str] | None
    stake: Typed | None
    max_win: Typed | None
    floor: Typed | None
    prices: Prices

    @property
    def given(self) -> list[str]:
        """The keywords of those that were given."""
        every = vars(self) | self.prices
        return [name for name, typed in every.items() if typed is not None and name != "prices"]


@dataclass(frozen=True)
class GameFile:
    """The game file that a sheet holds.

    Attributes:
        source: The user's file that the game was read from, if any.
        is_written_out: Whether `text` spells out every rule, in place of the user's own text.
    """

    name: str
    text: str
    game: Game
    source: Path | None
    is_written_out: bool


def is_of_a_sheet(folder: Path, name: str) -> bool:
    """Whether a published file belongs to a math sheet, which may share a folder with a plan."""
    is_a_page = name.startswith(f"{SHEET}.") and (folder / f"{SHEET}.html").exists()
    return is_a_page or name.endswith(".toml")


def _game_file(source: GameSource | None, bets: Sequence[str | Bet]) -> GameFile:
    """The user's own text if that is all of the game, and otherwise every rule written out."""
    game, path = load_game(source), file_of_game(source)
    stem = game.name if game.name.isascii() and can_name_files(game.name.lower()) else "game"
    if path is not None and all(isinstance(bet, str) for bet in bets):
        text = decode(read_small(path)).removesuffix("\n") + "\n"
        keys = table(parse_toml(text))
        keeps_its_name = "name" in keys or stem == game.name
        shows_as_it_is = all(verbatim(line) == line for line in text.split("\n"))
        if stands_alone(keys) and keeps_its_name and shows_as_it_is:
            return GameFile(f"{stem}.toml", text, game, path.resolve(), is_written_out=False)
    whole = _with_only(game, {**game.bets, **choose_bets(game, bets)[0]}.values())
    text = game_toml(whole, load_game())
    reloaded = load_game(parse_toml(text))
    return GameFile(f"{stem}.toml", text, reloaded, path and path.resolve(), is_written_out=True)


def _with_only(game: Game, bets: Iterable[Bet]) -> Game:
    return game.vary(bets=list(bets), label=game.label, description=game.description)


def _shoes(typed: int | str | Iterable[int | str] | None) -> list[Shoe]:
    if typed is None:
        return []
    sizes = [typed] if isinstance(typed, str) or not isinstance(typed, Iterable) else typed
    with located(Option("decks")):
        return list(dict.fromkeys(map(Shoe.from_decks, sizes)))


def _command(file: GameFile, given: dict[str, object]) -> str:
    """The command that checks the sheet, in its folder. A list stands for a repeated option."""
    flags = [Option("game", file.name).as_flag()]
    for name, typed in given.items():
        for each in typed if isinstance(typed, list) else [typed]:
            flags += [] if each is None else [Option(name, str(each)).as_flag()]
    return f"exact publish {' '.join(flags)} --out . --check"


def _with_origin(report: Report, file: GameFile, command: str) -> Report:
    """The report, with what it was made from and how to make it again."""
    facts = [
        *report.facts,
        ("Game file", f"{file.name}, listed at the end"),
        ("Its SHA-256", hashlib.sha256(file.text.encode()).hexdigest()),
    ]
    how = (
        "Run the command below in this sheet's folder, with the same version of exact. It works "
        "every figure out afresh, and compares each file. If you have only this page, save the "
        f"game file as {file.name}, and leave out --check to write the sheet again."
    )
    hashed = "The SHA-256 on the first page is of this text in UTF-8, with Unix line ends."
    listings = [
        Listing("Rebuild and check", command + "\n", "sh", lead=[how]),
        Listing(f"The game file, {file.name}", file.text, lead=[hashed]),
    ]
    return replace(report, facts=facts, listings=listings)


def _page(sheet: Sheet, rounding: Rounding, progress: Progress) -> Page:
    game = _with_only(sheet.game, sheet.bets)
    title = f"Math sheet: {for_readers(name_of(game))}"
    if sheet.names_bets:
        names = few((for_readers(name_of(bet)) for bet in sheet.bets), len(sheet.bets))
        title = f"Math sheet: {names}"
    entry = Entry(SHEET, "sheet", title, rounding, (game,), shoes=tuple(sheet.values))
    report = report_of(entry, list(sheet_tables(sheet, rounding, progress)))
    report = replace(
        report,
        lead=sheet_answer(sheet, rounding),
        facts=[*report.facts, *limits_facts(sheet.cap.in_money, sheet.cap.stake)],
        notes=[*report.notes, *skipped_notes(sheet.skipped.items())],
    )
    return Page(entry, report, [])


def sheet_files(
    options: SheetOptions, digits: int | str | None, progress: Progress
) -> tuple[dict[str, bytes], GameFile]:
    """Each file of the sheet by name, and the game file that is one of them."""
    rounding, cap = Rounding.of(digits), parse_cap(options.stake, options.max_win)
    with located(Option("floor")):
        floor = parse_floor(options.floor)
    bets, shoes = listed_bets(options.bet), _shoes(options.decks)
    file = _game_file(options.game, bets)
    names = [bet.name if isinstance(bet, Bet) else bet for bet in bets]
    setting = Setting.of(file.game, options.prices)
    sheet = Sheet.of(setting.game, shoes or [setting.shoe], names, floor, cap)
    setting.check_prices_used(sheet.bets)

    given: dict[str, object] = {"bet": names, "decks": [decks_in(shoe) for shoe in shoes]}
    given |= {"stake": options.stake, "max_win": options.max_win, "floor": options.floor}
    given |= dict(sorted(options.prices.items())) | {"digits": digits}
    page = _page(sheet, rounding, progress)
    page = replace(page, report=_with_origin(page.report, file, _command(file, given)))
    title = page.report.title
    texts = {
        f"{SHEET}.html": html_page(title, html_body(page.for_paper, has_separators=True)),
        f"{SHEET}.md": markdown_text(page.for_readers),
        f"{SHEET}.json": page.json,
        file.name: file.text,
    }
    files = {name: text.encode() for name, text in texts.items()}
    return files | {f"{SHEET}.xlsx": workbook(title, [page])}, file
