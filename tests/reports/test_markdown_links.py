"""Notes as GitHub's own Markdown parser shows them."""

import html
import re

import pytest
from cmarkgfm import github_flavored_markdown_to_html as rendered

import exact
from exact.reports.formats.escaping import for_markdown


def links_in(page):
    return [html.unescape(link) for link in re.findall('href="([^"]*)"', page)]


def text_of(page):
    return html.unescape(re.sub("<[^>]*>", "", page)).strip()


@pytest.mark.parametrize(
    "address",
    [
        "https://example.com/rules#tableau",
        "https://example.com/~lab/_drafts_/a_b?x=1&y=2",
        "http://example.com/wiki/Baccarat_(card_game)",
        "https://example.com/$5*2",
    ],
)
@pytest.mark.parametrize(
    "sentence", ["{}", "See {}.", "(at {}), or", "[the rules]({})", "<{}>!", "详见{}。谢谢"]
)
def test_an_address_leads_where_it_says(address, sentence):
    note = sentence.format(address)
    page = rendered(for_markdown(note))
    assert links_in(page) == [address]
    assert text_of(page) == note


def test_an_address_with_no_scheme_is_linked_too():
    page = rendered(for_markdown("See www.example.com/a_#b, please!"))
    assert links_in(page) == ["http://www.example.com/a_#b"]


@pytest.mark.parametrize(
    "note",
    [
        "Look!www.example.com/a",
        "https://a.b/<b>x</b>",
        "[x](javascript:alert(1))",
        "https://a.b/`c`*d*",
    ],
)
def test_no_address_lets_markup_in(note):
    page = rendered(for_markdown(note))
    assert set(re.findall(r"<(\w+)", page)) <= {"p", "a"}
    assert all(link.startswith("http") for link in links_in(page))
    assert text_of(page) == note


def test_a_plans_note_and_title_keep_their_links(tmp_path):
    address = "https://example.com/rules_(2026)#ties"
    table = {"name": "edges", "title": f"As at {address}", "note": f"From {address}."}
    exact.publish({"formats": "markdown", "tables": [table]}, tmp_path)
    assert links_in(rendered((tmp_path / "edges.md").read_text("utf-8"))) == [address, address]
    assert "edges.md" in links_in(rendered((tmp_path / "README.md").read_text("utf-8")))
