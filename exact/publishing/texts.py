"""Pages as Markdown, CSV, JSON and LaTeX files."""

import re
from collections.abc import Iterator, Sequence

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.reports.formats.documents import csv_text, json_text, latex_text, markdown_text
from exact.reports.formats.escaping import for_latex, for_markdown

Files = Iterator[tuple[str, str | bytes]]

INTRODUCTION = (
    "Every figure is worked out in exact arithmetic, by walking each way that the cards can fall, "
    "and is rounded only for display. 'exact publish' writes these files, and 'exact publish "
    "--check' checks them."
)
_SUFFIXES = {"csv": "CSV", "json": "JSON", "tex": "LaTeX"}
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\begin{document}
\footnotesize
"""


def markdown_files(plan: Plan, pages: Sequence[Page]) -> Files:
    others = {suffix: name for suffix, name in _SUFFIXES.items() if name.lower() in plan.formats}
    lines = [f"# {for_markdown(plan.title)}", "", INTRODUCTION.replace("'", "`"), ""]
    for page in pages:
        yield f"{page.name}.md", markdown_text(page.report)
        links = ", ".join(f"[{name}]({page.name}.{suffix})" for suffix, name in others.items())
        lines.append(
            f"- [{for_markdown(page.report.title)}]({page.name}.md)" + f" ({links})" * bool(links)
        )
    yield "README.md", "\n".join(lines) + "\n"


def csv_files(_: Plan, pages: Sequence[Page]) -> Files:
    return ((f"{page.name}.csv", csv_text(page.report)) for page in pages)


def json_files(_: Plan, pages: Sequence[Page]) -> Files:
    for page in pages:
        # A row to a line, so that a change can be reviewed. Cells are indented ten spaces.
        text = re.sub(r"\n {10}(?=\")", " ", json_text(page.report))
        yield f"{page.name}.json", re.sub(r"(?<=\")\n {8}\]", " ]", text)


def latex_files(plan: Plan, pages: Sequence[Page]) -> Files:
    yield from ((f"{page.name}.tex", latex_text(page.report)) for page in pages)
    inputs = "\\clearpage\n".join(f"\\input{{{page.name}.tex}}\n" for page in pages)
    title = f"\\noindent{{\\LARGE {for_latex(plan.title)}}}\n"
    yield "tables.tex", f"{_PREAMBLE}{title}{inputs}\\end{{document}}\n"
