"""`exact.publish`: write a plan's tables or a math sheet, or check those written earlier."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from exact.basics.errors import InputError, check_switch, check_type
from exact.basics.messages import Option
from exact.basics.numbers import Typed
from exact.basics.progress import Progress, check_progress, no_progress
from exact.publishing import folder, texts
from exact.publishing.folder import Fresh
from exact.publishing.kinds import cell_count, checked_size
from exact.publishing.pages import Page, page_of
from exact.publishing.plan import Entry, Plan, PlanSource, load_plan
from exact.publishing.sheet import SHEET, SheetOptions, is_of_a_sheet, sheet_files
from exact.publishing.site.files import site_files
from exact.publishing.texts import WORKBOOK
from exact.publishing.workbook import workbook_files, workbook_of_plan
from exact.reading.files.text import PathLike
from exact.reading.games import BetNames, GameSource
from exact.reading.setting import Prices, takes_prices
from exact.reports.cells import Rounding
from exact.reports.publishing.publications import Publication

_WRITERS = {
    "markdown": texts.markdown_files,
    "csv": texts.csv_files,
    "json": texts.json_files,
    "latex": texts.latex_files,
    "xlsx": workbook_files,
    "html": site_files,
}
_FORMAT_OF_SUFFIX = {"md": "markdown", "tex": "latex"}  # the others are named for their suffix


@takes_prices
def publish(
    plan: PlanSource | None = None,
    out: PathLike | None = None,
    *,
    check: bool = False,
    force: bool = False,
    game: GameSource | None = None,
    bet: BetNames = None,
    decks: int | str | Iterable[int | str] | None = None,
    stake: Typed | None = None,
    max_win: Typed | None = None,
    floor: Typed | None = None,
    digits: int | str | None = None,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Publication:
    """Write a plan's tables in six formats, with a site; or write one game's math sheet.

    Args:
        plan: A plan file's path, or a dict of its keys. By default tables/plan.toml, or else the
            built-in plan.
        out: The folder to write to. By default, the plan's own, or math-sheet for a sheet.
        check: Write nothing, and list the files that differ from what would be written.
        force: Also replace files that were edited or were not written by `publish`, and take out
            old files that it no longer writes. A copy of each is kept.
        game: In place of a plan, the game whose math sheet is wanted.
        bet: The bets on the sheet: a name, a `Bet`, or a list of them. By default, the game's own.
        decks: The sheet's number of decks, "inf", or a list of them. By default, the game's own.
        stake, max_win: A cap on wins, and the stake that the sheet's figures are then for.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        floor: The least return to player that the sheet accepts. By default, 75%.
        digits: Decimal places for every table.
        progress: Is called with the work done and the work in all.

    >>> plan = {"formats": "csv", "tables": [{"name": "edges", "decks": [6, 8]}]}
    >>> written = exact.publish(plan, "out")
    >>> exact.publish(plan, "out", check=True).differences
    []
    >>> exact.publish(bet="dragon-7", stake=100, max_win=2500, out="sheet").files[0]
    'math-sheet.html'
    """
    _check_arguments(plan, out, check, force)
    check_progress(progress)
    options = SheetOptions(game, bet, decks, stake, max_win, floor, prices)
    if not options.given:
        return _publish_plan(plan, out, digits, check, force, progress)
    if plan is not None:
        raise InputError(
            Option(options.given[0]),
            " is for a math sheet, and a plan names its own games, bets, decks and prices; "
            "give one or the other",
        )
    return _publish_sheet(options, out, digits, check, force, progress)


def _check_arguments(plan: object, out: object, check: bool, force: bool) -> None:
    check_switch("check", check)
    check_switch("force", force)
    check_type(plan, str | os.PathLike | Mapping | None, "give a plan's path, or a dict")
    check_type(out, str | os.PathLike | None, "give out a folder's path")
    if check and force:
        raise InputError(
            Option("check", True),
            " writes nothing, so ",
            Option("force", True),
            " has nothing to replace; keep one",
        )
    if out == "":
        raise InputError(
            Option("out", is_place=True), ": it is empty; name a folder, or . for this one"
        )


def _publish_sheet(
    options: SheetOptions,
    out: PathLike | None,
    digits: int | str | None,
    check: bool,
    force: bool,
    progress: Progress,
) -> Publication:
    place = Path(SHEET if out is None else out)
    files, game_file = sheet_files(options, digits, progress)

    def is_users_own(name: str) -> bool:
        """The user's game file may lie in the sheet's folder. It is never replaced or moved."""
        return (place / name).resolve() == game_file.source

    def has_dropped(name: str) -> bool:
        """A sheet's pages always have the same names, so only a game file can be left over."""
        return name.endswith(".toml") and not is_users_own(name)

    if is_users_own(game_file.name) and game_file.is_written_out:
        raise InputError(
            f"the sheet needs {game_file.name} with every rule written out, and that would replace "
            "your own file; give another ",
            Option("out"),
        )
    ours = {name: content for name, content in files.items() if not is_users_own(name)}
    published = _published(place, Fresh(ours, has_dropped), [], check, force)
    return replace(published, files=list(files))


def _publish_plan(
    source: PlanSource | None,
    out: PathLike | None,
    digits: int | str | None,
    check: bool,
    force: bool,
    progress: Progress,
) -> Publication:
    rounding, plan = Rounding.of(digits), load_plan(source)
    if digits is not None:
        entries = tuple(replace(entry, rounding=rounding) for entry in plan.entries)
        plan = replace(plan, entries=entries, rounding=rounding)
    place = plan.folder if out is None else Path(out)
    files, notes = _files_of_plan(plan, check, progress)
    passed_over = set(plan.unchecked) if check else set()

    def has_dropped(name: str) -> bool:
        return not (_formats_of(name) & passed_over or is_of_a_sheet(place, name))

    return _published(place, Fresh(files, has_dropped), notes, check, force)


def _formats_of(name: str) -> set[str]:
    """The formats that a plan's file goes with. The site has a copy of the workbook."""
    if name.startswith("site/"):
        return {"html", "xlsx"} if name.endswith(WORKBOOK) else {"html"}
    suffix = name.rpartition(".")[2]
    return {_FORMAT_OF_SUFFIX.get(suffix, suffix)}


def _page_of_plan(entry: Entry) -> Page:
    """A plan has keys in place of flags, so an error spells its options as keywords."""
    try:
        return page_of(entry)
    except InputError as error:
        raise InputError(str(error)) from None


def _files_of_plan(
    plan: Plan, check: bool, progress: Progress
) -> tuple[dict[str, bytes], list[str]]:
    """Each file of a plan by its name, and notes for the user."""
    formats = [each for each in plan.formats if not (check and each in plan.unchecked)]
    if not formats:
        raise InputError("the plan leaves every format unchecked; take one out of unchecked")
    # Writing the files out is reckoned as half as much again.
    cells, done, pages = checked_size(plan), 0, []
    for entry in plan.entries:
        progress(done, cells * 3 // 2)
        pages.append(_page_of_plan(entry))
        done += cell_count(entry)
    files = {}
    for at, format in enumerate(formats):
        progress(cells + cells * at // (2 * len(formats)), cells * 3 // 2)
        for name, content in _WRITERS[format](plan, pages):
            files[name] = content if isinstance(content, bytes) else content.encode()
    if "html" in formats and not (check and "xlsx" in plan.unchecked):
        files[f"site/{WORKBOOK}"] = files.get(WORKBOOK) or workbook_of_plan(plan, pages)
    return files, list(_lost_in_csv(pages)) if set(plan.formats) == {"csv"} else []


def _published(
    place: Path, fresh: Fresh, notes: list[str], check: bool, force: bool
) -> Publication:
    """Write the files, or compare them."""
    if check:
        return Publication(place, list(fresh.files), True, folder.differences(place, fresh), notes)
    if kept := folder.update(place, fresh, force):
        notes.append(f"Copies of the files that were replaced or taken out are in {kept}.")
    if stale := folder.left_over(place, fresh):
        notes.append(
            f"An earlier run wrote files that this one does not: {', '.join(stale)}. --check fails "
            "while they remain. Delete them, or add --force to move them into .replaced."
        )
    return Publication(place, list(fresh.files), False, [], notes)


def _lost_in_csv(pages: Sequence[Page]) -> Iterator[str]:
    """What a plan of CSV alone has no place for."""
    for page in pages:
        notes = filter(None, [page.entry.note, *page.report.notes])
        yield from (f"{page.name}: {note}" for note in notes)
    if any(page.entry.rounding.digits is not None for page in pages):
        yield "CSV holds exact figures unrounded, whatever digits are asked for."
