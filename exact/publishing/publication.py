"""`exact.publish`: write a plan's tables, or check those written earlier."""

from dataclasses import dataclass, replace
from pathlib import Path

from exact.basics.errors import InputError
from exact.basics.progress import Progress, no_progress
from exact.publishing import folder, texts
from exact.publishing.folder import Difference
from exact.publishing.pages import cell_count, checked_size, page_of
from exact.publishing.plan import PlanSource, load_plan, sheet_plan
from exact.publishing.site.files import can_draw, site_files
from exact.publishing.workbook import workbook_files
from exact.reading.games import GameSource, load_game
from exact.reading.shoes import choose_shoe
from exact.reading.text import PathLike
from exact.reports.report import Rounding
from exact.rules.game import Game

_WRITERS = {
    "markdown": texts.markdown_files,
    "csv": texts.csv_files,
    "json": texts.json_files,
    "latex": texts.latex_files,
    "xlsx": workbook_files,
    "html": site_files,
}


@dataclass(frozen=True)
class Publication:
    out: Path
    files: list[str]  # written, or compared
    checked: bool
    differences: list[Difference]
    notes: list[str]


def publish(
    plan: PlanSource | None = None,
    out: PathLike | None = None,
    *,
    check: bool = False,
    game: GameSource | None = None,
    decks: int | str | None = None,
    digits: int | str | None = None,
    progress: Progress = no_progress,
) -> Publication:
    """Publish a plan; or, given a `game` in place of one, that game's math sheet."""
    rounding = Rounding.of(digits)
    if game is None and decks is None:
        chosen = load_plan(plan)
        if digits is not None:
            entries = tuple(replace(entry, rounding=rounding) for entry in chosen.entries)
            chosen = replace(chosen, entries=entries)
    elif plan is None:
        rules: Game = load_game(game)
        chosen = sheet_plan(rules, choose_shoe(rules, None, decks), rounding)
    else:
        raise InputError(
            "a plan names its own games, decks and prices; give a plan or --game, not both"
        )

    formats = [each for each in chosen.formats if not (check and each in chosen.unchecked)]
    if not formats:
        raise InputError("the plan leaves every format unchecked; take one out of unchecked")
    # Writing the files out is reckoned as half as much again.
    cells, done, pages = checked_size(chosen), 0, []
    for entry in chosen.entries:
        progress(done, cells * 3 // 2)
        pages.append(page_of(entry))
        done += cell_count(entry)
    files = {}
    for at, format in enumerate(formats):
        progress(cells + cells * at // (2 * len(formats)), cells * 3 // 2)
        for name, content in _WRITERS[format](chosen, pages):
            files[name] = content if isinstance(content, bytes) else content.encode()

    notes = []
    if "html" in formats and not can_draw() and any(page.chart for page in pages):
        notes.append("The charts are left out: install matplotlib, which is the extra 'charts'.")
    place = chosen.folder if out is None else Path(out)
    if check:
        return Publication(place, list(files), True, folder.differences(place, files), notes)
    if stale := folder.replace_files(place, files):
        notes.append(f"Left as they were, though no longer in the plan: {', '.join(stale)}.")
    return Publication(place, list(files), False, [], notes)
