"""Pages as Markdown, CSV, JSON and LaTeX files."""

from collections.abc import Iterator, Sequence

from exact.engine.distributions import why_not
from exact.engine.payouts import BetValue
from exact.pricing.odds import value_of
from exact.publishing.data_files import csv_file
from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.reports.cells import for_readers
from exact.reports.formats.documents import latex_text, markdown_text
from exact.reports.formats.escaping import for_latex, for_markdown
from exact.reports.formats.widths import for_latex_paper
from exact.reports.publishing.answers import label, who_gains
from exact.rules.coups import OUTCOMES
from exact.rules.position import Position

Files = Iterator[tuple[str, str | bytes]]  # each name and content

WORKBOOK = "tables.xlsx"
METHOD = (
    "The figures come from counting every way that the cards can fall, in exact fractions, and are "
    "rounded only for display. A page says so if any of its figures are sampled, or worked out in "
    "floating-point arithmetic. The command 'exact publish' writes these files, and "
    "'exact publish --check' checks them."
)
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\begin{document}
\footnotesize
"""


def main_values(plan: Plan) -> list[BetValue]:
    """Banker, Player and Tie, in the game that the calculator opens on."""
    game = plan.calculator
    main = filter(None, map(game.find_bet, OUTCOMES))
    bets = [bet for bet in main if not why_not(game, bet, Position.of(game, game.shoe))]
    return [value_of(game, game.shoe, bet) for bet in bets]


def welcome(plan: Plan) -> str:
    """The opening of an index, for a reader who may never have played."""
    opening = (
        "Baccarat is a casino card game in which you bet on which of two sides, Banker or Player, "
        "will end nearer to 9, or on a Tie."
    )
    if not (values := main_values(plan)):
        return opening
    best = min(values, key=lambda value: value.house_edge)
    return (
        f"{opening} The best of these bets is {label(best.bet)}, and on average "
        f"{who_gains(best.house_edge)} of the money bet on it."
    )


def by_group(pages: Sequence[Page]) -> dict[str, list[Page]]:
    """The pages under each heading of the index, in the plan's order."""
    groups: dict[str, list[Page]] = {}
    for page in pages:
        groups.setdefault(page.group, []).append(page)
    return groups


def _other_formats(plan: Plan, page: Page) -> Iterator[str]:
    """Links to the page's other files. Of several CSV files, each is named by its first table."""
    if "csv" in plan.formats:
        for name, [first, *others] in page.tidy_files.items():
            text = "CSV"
            if len(page.tidy_files) > 1:
                text += f": {for_readers(first.title)}"
                text += " and the like" if others else ""
            yield f"[{for_markdown(text)}]({name})"
    if "json" in plan.formats:
        yield f"[JSON]({page.name}.json)"
    if "latex" in plan.formats:
        yield f"[LaTeX]({page.name}.tex)"


def markdown_files(plan: Plan, pages: Sequence[Page]) -> Files:
    """A file for each page, and README.md as their index."""
    yield from ((f"{page.name}.md", markdown_text(page.for_readers)) for page in pages)
    lines = [f"# {for_markdown(plan.title)}", "", for_markdown(welcome(plan))]
    for group, own in by_group(pages).items():
        lines += ["", f"## {for_markdown(group)}", ""]
        for page in own:
            line = f"- [{for_markdown(page.report.title)}]({page.name}.md)"
            links = ", ".join(_other_formats(plan, page))
            lines.append(f"{line} ({links})" if links else line)
    lines += ["", "## How the figures are made", "", METHOD.replace("'", "`")]
    yield "README.md", "\n".join(lines) + "\n"


def csv_files(_: Plan, pages: Sequence[Page]) -> Files:
    for page in pages:
        yield from ((name, csv_file(tables)) for name, tables in page.tidy_files.items())


def json_files(_: Plan, pages: Sequence[Page]) -> Files:
    return ((f"{page.name}.json", page.json) for page in pages)


def latex_files(plan: Plan, pages: Sequence[Page]) -> Files:
    """A fragment for each page, and tables.tex as a document that holds them all."""
    yield from (
        (f"{page.name}.tex", latex_text(for_latex_paper(page.for_readers))) for page in pages
    )
    inputs = "\\clearpage\n".join(f"\\input{{{page.name}.tex}}\n" for page in pages)
    title = f"\\noindent{{\\LARGE {for_latex(plan.title)}}}\n"
    yield "tables.tex", f"{_PREAMBLE}{title}{inputs}\\end{{document}}\n"
