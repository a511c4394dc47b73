"""The site's pages."""

from collections.abc import Sequence

from exact.publishing.pages import Page
from exact.publishing.plan import Plan
from exact.publishing.site.calculator import calculator_body
from exact.publishing.texts import INTRODUCTION, Files
from exact.reports.formats.charts import chart_svg
from exact.reports.formats.escaping import for_html
from exact.reports.formats.web_page import html_body, html_page


def site_files(plan: Plan, pages: Sequence[Page]) -> Files:
    title = for_html(plan.title)
    links = (
        f'<nav><a href="index.html">{title}</a> <a href="calculator.html">Calculator</a></nav>\n'
    )
    for page in pages:
        body = links + html_body(page.report)
        if page.chart:
            yield f"site/{page.name}.svg", chart_svg(page.chart, as_file=True) + "\n"
            body += (
                f'\n<figure><img src="{page.name}.svg" alt="A chart of the house edges"></figure>'
            )
        yield f"site/{page.name}.html", html_page(page.report.title, body)
    yield "site/calculator.html", html_page("Calculator", links + calculator_body(plan.calculator))
    items = [(page.name, page.report.title) for page in pages] + [
        ("calculator", "Calculator: exact odds for any shoe")
    ]
    listing = "\n".join(
        f'<li><a href="{name}.html">{for_html(text)}</a></li>' for name, text in items
    )
    body = f"<h1>{title}</h1>\n<p>{for_html(INTRODUCTION)}</p>\n<ul>\n{listing}\n</ul>"
    yield "site/index.html", html_page(plan.title, body)
