"""`exact.publish`: write a plan's tables, or check those written earlier."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from exact.basics.errors import InputError, check_switch, check_type, located
from exact.basics.messages import Option
from exact.basics.numbers import Typed
from exact.basics.progress import Progress, check_progress, no_progress
from exact.basics.results import Result
from exact.publishing import folder, texts
from exact.publishing.folder import Difference
from exact.publishing.kinds import cell_count, checked_size
from exact.publishing.pages import Page, page_of
from exact.publishing.plan import Entry, Plan, PlanSource, load_plan, parse_floor
from exact.publishing.sheet import SHEET, file_for_sheet, sheet_files
from exact.publishing.site.files import site_files
from exact.publishing.workbook import WORKBOOK, workbook, workbook_files
from exact.reading.files.text import PathLike
from exact.reading.games import GameSource
from exact.reading.setting import Prices, Setting, takes_prices
from exact.reports.cells import Rounding

_WRITERS = {
    "markdown": texts.markdown_files,
    "csv": texts.csv_files,
    "json": texts.json_files,
    "latex": texts.latex_files,
    "xlsx": workbook_files,
    "html": site_files,
}


@dataclass(frozen=True, repr=False)
class Publication(Result):
    """What `publish` gives.

    Attributes:
        out: The folder.
        files: The files that were written, or compared.
        differences: After a check, each file that is missing or differs.
        notes: What else there is to know, such as where copies of replaced files are.

    >>> plan = {"formats": "markdown", "tables": [{"name": "edges"}]}
    >>> exact.publish(plan, "edges").files
    ['edges.md', 'README.md']
    """

    out: Path
    files: list[str]  # written, or compared
    checked: bool
    differences: list[Difference]
    notes: list[str]


@takes_prices
def publish(
    plan: PlanSource | None = None,
    out: PathLike | None = None,
    *,
    check: bool = False,
    force: bool = False,
    game: GameSource | None = None,
    decks: int | str | None = None,
    floor: Typed | None = None,
    digits: int | str | None = None,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
) -> Publication:
    """Write a plan's tables as Markdown, CSV, JSON, LaTeX, a workbook and a site.

    Args:
        plan: A plan file's path, or a dict of its keys. By default tables/plan.toml, or else the
            built-in plan.
        out: The folder to write to. By default, the plan's own.
        check: Write nothing, and list the files that differ from what would be written.
        force: Also replace files that were edited, or are not ours. A copy of each is kept.
        game, decks: In place of a plan, the game whose math sheet is wanted.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        floor: The return to player that the sheet holds each bet against. By default, 75%.
        digits: Decimal places for every table.
        progress: Is called with the work done and the work in all.

    >>> plan = {"formats": "csv", "tables": [{"name": "edges", "decks": [6, 8]}]}
    >>> written = exact.publish(plan, "out")
    >>> exact.publish(plan, "out", check=True).differences
    []
    """
    check_switch("check", check)
    check_switch("force", force)
    check_type(plan, str | os.PathLike | Mapping | None, "give a plan's path, or a dict")
    check_type(out, str | os.PathLike | None, "give out a folder's path")
    check_progress(progress)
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
    rounding = Rounding.of(digits)
    options = {"decks": decks, **prices, "floor": floor}
    if all(given is None for given in (game, *options.values())):
        chosen = load_plan(plan)
        if digits is not None:
            entries = tuple(replace(entry, rounding=rounding) for entry in chosen.entries)
            chosen = replace(chosen, entries=entries, rounding=rounding)
        files, notes = _files_of_plan(chosen, check, progress)
        return _published(chosen.folder if out is None else Path(out), files, notes, check, force)
    if plan is not None:
        raise InputError(
            "a plan names its own games, decks, prices and floors; give a plan or ",
            Option("game"),
            ", not both",
        )

    with located(Option("floor")):
        least_return = parse_floor(floor)
    file, place = file_for_sheet(game), Path(SHEET if out is None else out)
    setting = Setting.of(file.game, prices, decks=decks)
    setting.check_prices_used(setting.game.bets.values())
    progress(0, 1)
    options = dict(sorted(options.items())) | {"digits": digits}
    files = sheet_files(file, setting.game, setting.shoe, least_return, rounding, options)
    is_the_source = file.source and file.source.resolve() == (place / file.name).resolve()
    return _published(place, files, [], check, force, file.name if is_the_source else None)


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
        files[f"site/{WORKBOOK}"] = files.get(WORKBOOK) or workbook(plan.title, pages)
    return files, list(_lost_in_csv(pages)) if set(plan.formats) == {"csv"} else []


def _published(
    place: Path,
    files: Mapping[str, bytes],
    notes: list[str],
    check: bool,
    force: bool,
    source: str | None = None,
) -> Publication:
    """Write the files, or compare them. `source` is the user's own, and is never taken for ours."""
    ours = {name: content for name, content in files.items() if name != source}
    if check:
        return Publication(place, list(files), True, folder.differences(place, ours), notes)
    if kept := folder.update(place, ours, force):
        notes.append(f"Copies of the files that were replaced by force are in {kept}.")
    if stale := folder.left_over(place, files):
        notes.append(f"No longer published, and left as they were: {', '.join(stale)}.")
    return Publication(place, list(files), False, [], notes)


def _lost_in_csv(pages: Sequence[Page]) -> Iterator[str]:
    """What a plan of CSV alone has no place for."""
    for page in pages:
        notes = filter(None, [page.entry.note, *page.report.notes])
        yield from (f"{page.name}: {note}" for note in notes)
    if any(page.entry.rounding.digits is not None for page in pages):
        yield "CSV holds exact figures unrounded, whatever digits are asked for."
