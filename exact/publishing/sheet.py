"""`publish --game`: one game's math sheet, in a few files with all it takes to rebuild them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from exact.basics.messages import Option
from exact.publishing.pages import Page, page_of
from exact.publishing.plan import Entry, can_name_files
from exact.publishing.workbook import workbook
from exact.reading.files.text import decode, read_small
from exact.reading.files.toml import parse_toml, table
from exact.reading.games import GameSource, file_of_game, load_game, stands_alone
from exact.reports.cells import Rounding
from exact.reports.formats.documents import markdown_text
from exact.reports.formats.escaping import verbatim
from exact.reports.formats.game_toml import game_toml
from exact.reports.formats.web_page import html_body, html_page
from exact.reports.report import Listing
from exact.rules.game import Game
from exact.rules.shoe import Shoe, decks_in

SHEET = "math-sheet"  # the name of its files, and of its usual folder


@dataclass(frozen=True)
class GameFile:
    """The game file that a sheet holds. `source` is the user's own file, if it is that."""

    name: str
    text: str
    game: Game
    source: Path | None = None


def file_for_sheet(source: GameSource | None) -> GameFile:
    """The user's own text if that is all of the game, and otherwise every rule written out."""
    game, path = load_game(source), file_of_game(source)
    stem = game.name if game.name.isascii() and can_name_files(game.name.lower()) else "game"
    if path is not None:
        text = decode(read_small(path)).removesuffix("\n") + "\n"
        keys = table(parse_toml(text))
        keeps_its_name = "name" in keys or stem == game.name
        shows_as_it_is = all(verbatim(line) == line for line in text.split("\n"))
        if stands_alone(keys) and keeps_its_name and shows_as_it_is:
            return GameFile(f"{stem}.toml", text, game, path)
    text = game_toml(game, load_game())
    return GameFile(f"{stem}.toml", text, load_game(parse_toml(text)))


def _command(file: GameFile, options: Mapping[str, object]) -> str:
    given = {"game": file.name, **options}
    flags = (Option(name, str(it)).as_flag() for name, it in given.items() if it is not None)
    return f"exact publish {' '.join(flags)} --out . --check"


def _with_origin(page: Page, file: GameFile, options: Mapping[str, object]) -> Page:
    """The page, with what it was made from and how to make it again."""
    digest = hashlib.sha256(file.text.encode()).hexdigest()
    facts = [
        *page.report.facts,
        ("Game file", f"{file.name}, listed at the end"),
        ("Its SHA-256", digest),
    ]
    note = (
        "Run the command below in this sheet's folder, with the same version of exact. It works "
        "every figure out afresh, and compares each file byte for byte. If you have only this "
        f"page, save the game file as {file.name}, and leave out --check to write the sheet again."
    )
    listings = [
        Listing("Rebuild and check", _command(file, options) + "\n", "sh"),
        Listing(f"The game file, {file.name}", file.text),
    ]
    report = replace(page.report, facts=facts, notes=[*page.report.notes, note], listings=listings)
    return replace(page, report=report)


def sheet_files(
    file: GameFile,
    game: Game,
    shoe: Shoe,
    floor: Fraction,
    rounding: Rounding,
    options: Mapping[str, object],
) -> dict[str, bytes]:
    """Each file of the sheet, by name.

    Args:
        game, shoe: The file's game, with the prices and decks of the options.
        options: As they were given, by keyword, for the command that rebuilds the sheet.
    """
    title = f"Math sheet: {game.label or game.name}"
    games = (game.vary(decks=decks_in(shoe)),)
    entry = Entry(SHEET, "sheet", title, rounding, games, shoes=(shoe,), floor=floor)
    page = _with_origin(page_of(entry), file, options)
    texts = {
        f"{SHEET}.html": html_page(title, html_body(page.for_paper, has_separators=True)),
        f"{SHEET}.md": markdown_text(page.for_readers),
        f"{SHEET}.json": page.json,
        file.name: file.text,
    }
    files = {name: text.encode() for name, text in texts.items()}
    return files | {f"{SHEET}.xlsx": workbook(title, [page])}
