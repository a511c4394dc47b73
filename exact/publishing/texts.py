"""Pages as Markdown, CSV, JSON and LaTeX files."""

from collections.abc import Iterator, Sequence

from exact.publishing.data_files import csv_file
from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.reports.cells import for_readers
from exact.reports.formats.documents import latex_text, markdown_text
from exact.reports.formats.escaping import for_latex, for_markdown

Files = Iterator[tuple[str, str | bytes]]  # each name and content

WORKBOOK = "tables.xlsx"
INTRODUCTION = (
    "Every figure is worked out in exact arithmetic, by walking each way that the cards can fall, "
    "and is rounded only for display. The few that need floats say so. 'exact publish' writes "
    "these files, and 'exact publish --check' checks them."
)
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\begin{document}
\footnotesize
"""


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
    lines = [f"# {for_markdown(plan.title)}", "", INTRODUCTION.replace("'", "`")]
    for group, own in by_group(pages).items():
        lines += ["", f"## {for_markdown(group)}", ""]
        for page in own:
            line = f"- [{for_markdown(page.report.title)}]({page.name}.md)"
            links = ", ".join(_other_formats(plan, page))
            lines.append(f"{line} ({links})" if links else line)
    yield "README.md", "\n".join(lines) + "\n"


def csv_files(_: Plan, pages: Sequence[Page]) -> Files:
    for page in pages:
        yield from ((name, csv_file(tables)) for name, tables in page.tidy_files.items())


def json_files(_: Plan, pages: Sequence[Page]) -> Files:
    return ((f"{page.name}.json", page.json) for page in pages)


def latex_files(plan: Plan, pages: Sequence[Page]) -> Files:
    """A fragment for each page, and tables.tex as a document that holds them all."""
    yield from ((f"{page.name}.tex", latex_text(page.for_paper)) for page in pages)
    inputs = "\\clearpage\n".join(f"\\input{{{page.name}.tex}}\n" for page in pages)
    title = f"\\noindent{{\\LARGE {for_latex(plan.title)}}}\n"
    yield "tables.tex", f"{_PREAMBLE}{title}{inputs}\\end{{document}}\n"
