"""The site's pages as a reader meets them, on a phone and on a desktop."""

import io

import pytest
from PIL import Image

import exact

# In one worker, so that the tables are published once.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("published")]

PHONE, SMALL_PHONE, DESKTOP = (
    {"width": width, "height": height} for width, height in [(390, 700), (320, 568), (1280, 800)]
)


@pytest.fixture
def visit(page, built_in):
    return lambda address: page.goto(f"{(built_in / 'site').as_uri()}/{address}")


def is_in_view(page, locator):
    box, screen = locator.bounding_box(), page.viewport_size
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    return min(box["x"], box["y"]) >= -1 and right <= screen["width"] and bottom <= screen["height"]


@pytest.mark.parametrize("screen", [SMALL_PHONE, DESKTOP])
def test_the_front_page_opens_with_the_three_edges(page, visit, screen):
    page.set_viewport_size(screen)
    visit("index.html")
    tiles = [text.split() for text in page.locator(".edges li").all_inner_texts()]
    assert tiles == [["Banker", "1.0579%"], ["Player", "1.2351%"], ["Tie", "14.3596%"]]
    assert "8 decks" in page.inner_text("#edges")
    assert is_in_view(page, page.locator(".edges"))


def test_the_front_page_of_another_plan_has_that_games_edges(page, tmp_path):
    exact.publish({"formats": "html", "tables": [{"name": "a", "games": "7-up"}]}, tmp_path)
    page.goto((tmp_path / "site/index.html").as_uri())
    assert "7 Up, 6 decks" in page.inner_text("#edges")
    assert "2.6049%" in page.inner_text(".edges")
    ways = page.locator(".ways a").all_inner_texts()
    assert ways == ["Rules", "Third card", "Side bets", "Calculator"]


@pytest.mark.parametrize(
    ("words", "finds"),
    [
        ("Rules", "The higher total wins"),
        ("Third card", "On 3, Banker draws unless Player's third card is an 8."),
        ("Side bets", "7.6113%"),
        ("Variants", "1.4581%"),
        ("Calculator", "the odds are for the next"),
        ("Betting systems", "63.3414%"),
        ("Streaks", "45.3297%"),
        ("Card counting", "sampled from"),
        ("Known cards", "20.9281%"),
        ("Promotional chips", "47.9526%"),
    ],
)
def test_the_front_page_leads_on_in_a_readers_words(page, visit, words, finds):
    visit("index.html")
    page.click(f".ways a:text-is('{words}')")
    assert finds in page.locator("main", has_text=finds).inner_text()


@pytest.mark.parametrize("name", ["side-bets", "side-bets-by-decks"])
def test_side_bets_sort_by_edge_and_back(page, visit, name):
    def edges():
        return [float(it[:-1]) for it in page.locator("td:nth-child(2)").all_inner_texts()]

    visit(f"{name}.html")
    at_first = edges()
    assert at_first != sorted(at_first)
    for expected in (sorted(at_first), sorted(at_first, reverse=True), at_first):
        page.click("th:nth-child(2) button")
        assert edges() == expected


@pytest.mark.parametrize("name", ["side-bets", "side-bets-by-decks", "game.tiger"])
def test_each_bet_links_to_its_own_return_table(page, visit, name):
    visit(f"{name}.html")
    cells = page.locator("table:has(.edge) td:first-child")
    links = cells.evaluate_all("all => all.map((it) => [it.innerText, it.firstChild.href])")
    assert len(links) >= 8
    for label, address in links:
        page.goto(address)
        assert page.inner_text(":target") == f"Return table: {label}"


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("return-tables.html#return-table-dragon-7", "Punto banco, 8 decks"),
        ("game.7-up.html#return-table-tie", "7 Up, 6 decks"),
        ("insurance.html#the-fair-pay-for-a-bet-on-banker", "8 decks"),
    ],
)
def test_a_table_reached_by_a_link_says_its_decks(page, visit, address, says):
    visit(address)
    caption = page.locator(":target + .caption")
    assert says in caption.inner_text()
    assert is_in_view(page, caption)


def test_each_game_uses_its_own_names(page, visit):
    visit("game.tiger.html")
    assert "Tiger 6" in page.inner_text("main")
    assert "Lucky 6" not in page.inner_text("main")
    visit("calculator.html#game=tiger")
    assert "Tiger 6" in page.inner_text("#values")
    assert "Lucky 6" not in page.locator("#choices label").all_text_contents()


@pytest.mark.parametrize("name", ["return-tables", "math-sheet", "game.ez"])
def test_no_chance_is_blank(page, visit, name):
    visit(f"{name}.html")
    chances = page.locator("th:text-is('Chance')").evaluate_all(
        """all => all.flatMap((it) => [...it.closest("table").tBodies[0].rows].map(
          (row) => row.cells[it.cellIndex].innerText))"""
    )
    assert {"1 in 10.5", "90.5%"} <= set(chances)  # Tie wins, and Tie loses
    assert all(chances)


@pytest.mark.parametrize("screen", [SMALL_PHONE, PHONE])
def test_on_a_phone_no_page_is_too_wide_and_the_edge_needs_no_scrolling(
    page, visit, built_in, screen
):
    page.set_viewport_size(screen)
    rights = []
    for file in (built_in / "site").glob("*.html"):
        visit(file.name)
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"], file.name
        rights += page.locator("table:has(.edge)").evaluate_all(
            "all => all.map((it) => it.querySelector('td.edge').getBoundingClientRect().right)"
        )
    assert len(rights) > 10
    assert max(rights) <= screen["width"] - 20  # clear of the fade


def darkest(page, x, box):
    """The least brightness, from 0 to 255, in a strip 6 pixels wide."""
    clip = {"x": x, "y": box["y"] + 4, "width": 6, "height": box["height"] - 8}
    return Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("L").getextrema()[0]


def test_a_figure_that_is_cut_off_fades_at_either_edge(page, visit):
    page.set_viewport_size(SMALL_PHONE)
    visit("game.punto-banco.html#return-table-banker")
    table = page.locator(":target ~ .scroll")
    label, count = table.locator(".total .label"), table.locator(".total .figure").last
    label_ends = label.bounding_box()["x"] + label.bounding_box()["width"]

    def move(cell, left):
        table.evaluate("(it, by) => (it.scrollLeft += by)", cell.bounding_box()["x"] - left)
        page.wait_for_timeout(100)
        return cell.bounding_box()

    box = move(count, 230)
    assert box["x"] + box["width"] > 340
    assert darkest(page, 250, box) < 60
    assert darkest(page, 314, box) > 180

    # The count is the last column, so it is the probability that goes under the label.
    box = move(table.locator(".total .figure").first, label_ends - 25)
    assert label.bounding_box()["x"] + label.bounding_box()["width"] == pytest.approx(label_ends)
    assert darkest(page, label_ends + 35, box) < 60
    assert darkest(page, label_ends + 2, box) > 150


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_a_long_table_keeps_its_headings_in_view(page, visit, screen):
    page.set_viewport_size(screen)
    visit("opening-totals.html")
    for row in (40, 80):
        page.locator("tbody tr").nth(row).evaluate(
            "it => scrollBy(0, it.getBoundingClientRect().y - 300)"
        )
        page.wait_for_timeout(100)
        assert is_in_view(page, page.locator("tbody tr").nth(row).locator("td").first)
        assert page.locator("th").first.bounding_box()["y"] == pytest.approx(0, abs=1)


def test_the_front_page_links_the_workbook(page, visit, built_in):
    visit("index.html")
    with page.expect_download() as download:
        page.click("text=workbook")
    assert download.value.path().read_bytes() == (built_in / "tables.xlsx").read_bytes()


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    games = ["no-commission", "ez", "tiger"]
    tables = [
        {"name": "edges", "games": games, "decks": [1, "inf"], "columns": ["deals", "house_edge"]},
        {
            "name": "across",
            "games": [*games, exact.load_game({"include": "lucky-6"})],
            "across": "games",
        },
        {"name": "six", "games": "ez", "decks": 6},
        {"name": "returns", "kind": "returns", "games": games, "decks": [8, 6]},
    ]
    folder = exact.publish(
        {"formats": "html", "tables": tables}, tmp_path_factory.mktemp("three")
    ).out
    return (folder / "site").as_uri()


def test_three_labels_leave_a_small_phone_room_for_the_edge(page, three_games):
    page.set_viewport_size(SMALL_PHONE)
    page.goto(f"{three_games}/edges.html")
    edge = page.locator("td.edge").first.bounding_box()
    assert edge["x"] + edge["width"] <= SMALL_PHONE["width"] - 20


def test_games_side_by_side_keep_their_own_names_and_explain_their_blanks(page, three_games):
    page.goto(f"{three_games}/across.html")
    assert "Tiger 6 / Lucky 6" in page.locator("td:first-child").all_inner_texts()
    assert "A blank means that the game has no such bet" in page.inner_text("main")


def test_a_bet_links_to_the_return_table_of_its_own_game_and_decks(page, three_games):
    page.goto(f"{three_games}/six.html")
    page.click("td >> text=Banker")
    assert page.inner_text(":target + .caption span") == "EZ, 6 decks"


def test_each_bet_is_once_in_the_list_from_a_to_z(page, three_games):
    page.goto(f"{three_games}/index.html")
    listed = page.locator("#bets + ul a").all_inner_texts()
    assert [name for name in listed if "Banker" in name] == ["Banker"]


def test_a_fair_pay_that_is_blank_is_explained(page, visit):
    visit("insurance.html")
    assert "A blank means that the side cannot win" in page.locator("section").first.inner_text()
