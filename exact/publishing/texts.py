"""Pages as Markdown, CSV, JSON and LaTeX files."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.tidy import tidy_files
from exact.reports.formats.documents import latex_text, markdown_text
from exact.reports.formats.escaping import for_latex, for_markdown

Files = Iterator[tuple[str, str | bytes]]

INTRODUCTION = (
    "Every figure is worked out in exact arithmetic, by walking each way that the cards can fall, "
    "and is rounded only for display. The few that need floats say so. 'exact publish' writes "
    "these files, and 'exact publish --check' checks them."
)
_SUFFIXES = {
    "tidy.csv": ("CSV", "csv"),
    "json": ("JSON", "json"),
    "tex": ("LaTeX", "latex"),
}
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\begin{document}
\footnotesize
"""


def by_group(pages: Sequence[Page]) -> dict[str, list[Page]]:
    """In the plan's order."""
    groups: dict[str, list[Page]] = {}
    for page in pages:
        groups.setdefault(page.group, []).append(page)
    return groups


def markdown_files(plan: Plan, pages: Sequence[Page]) -> Files:
    yield from ((f"{page.name}.md", markdown_text(page.for_readers)) for page in pages)
    others = {suffix: name for suffix, (name, of) in _SUFFIXES.items() if of in plan.formats}
    lines = [f"# {for_markdown(plan.title)}", "", INTRODUCTION.replace("'", "`")]
    for group, own in by_group(pages).items():
        lines += ["", f"## {for_markdown(group)}", ""]
        for page in own:
            line = f"- [{for_markdown(page.report.title)}]({page.name}.md)"
            links = ", ".join(f"[{name}]({page.name}.{suffix})" for suffix, name in others.items())
            lines.append(f"{line} ({links})" if links else line)
    yield "README.md", "\n".join(lines) + "\n"


def csv_files(_: Plan, pages: Sequence[Page]) -> Files:
    for page in pages:
        yield from tidy_files(page)


def _json_lines(value: Any, indent: str = "") -> str:
    """Indented, but with a table's row on one line, so that a change can be reviewed."""
    inner = indent + "  "
    if isinstance(value, dict):
        lines = (f"{inner}{json.dumps(key)}: {_json_lines(it, inner)}" for key, it in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(it, list | dict) for it in value):
        return "[\n" + ",\n".join(inner + _json_lines(it, inner) for it in value) + f"\n{indent}]"
    return json.dumps(value, default=str)


def json_files(_: Plan, pages: Sequence[Page]) -> Files:
    return ((f"{page.name}.json", _json_lines(page.report.data) + "\n") for page in pages)


def latex_files(plan: Plan, pages: Sequence[Page]) -> Files:
    yield from ((f"{page.name}.tex", latex_text(page.for_paper)) for page in pages)
    inputs = "\\clearpage\n".join(f"\\input{{{page.name}.tex}}\n" for page in pages)
    title = f"\\noindent{{\\LARGE {for_latex(plan.title)}}}\n"
    yield "tables.tex", f"{_PREAMBLE}{title}{inputs}\\end{{document}}\n"
