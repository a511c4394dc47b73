"""Tables on a narrow screen, in Chromium and in WebKit, which is Safari's engine."""

import time

import pytest

import exact
from tests.publishing.browser.conftest import serving

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("phone")]

BETS = ["banker", "tie", "dragon-bonus-player", "tiger-pair", "lucky-6", "dragon-7"]
TABLES = [
    {"name": "side", "bets": BETS, "columns": ["house_edge", "hit_rate", "payout_odds"]},
    {"name": "pays", "bets": BETS, "columns": ["house_edge", "payout_odds", "hit_rate", "deals"]},
    {"name": "decks", "bets": BETS, "decks": [1, 2, 4, 6, 8], "across": "decks"},
    {"name": "openings", "kind": "openings"},
]
# WebKit's window cannot be as narrow as a phone, so each page is shown in a frame that is.
FRAME = '<iframe style="border: 0; height: 560px"></iframe>'
HELPERS = """
const view = document.querySelector("iframe").contentWindow;
const all = (selector) => [...view.document.querySelectorAll(selector)];
const words = (cell) => {
  const range = view.document.createRange();
  range.selectNodeContents(cell);
  return range.getBoundingClientRect();
};
"""


class Phone:
    def __init__(self, run):
        self.run = run

    def ask(self, expression):
        return self.run(f"{HELPERS} return {expression};")

    def wait_until(self, expression):
        deadline = time.monotonic() + 20
        while not self.ask(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.05)

    def leave(self, expression):
        """Do something that loads another page, and wait until that has been drawn."""
        self.ask(f"void (view.document.body.id = 'left', {expression})")
        self.wait_until("view.document.readyState == 'complete' && view.document.body.id != 'left'")
        self.next_frames()

    def next_frames(self):
        frames = "requestAnimationFrame(() => requestAnimationFrame(() => (window.drawn = true)))"
        self.ask(f"void (window.drawn = false, {frames})")
        self.wait_until("window.drawn")

    def open(self, name, width):
        self.ask(f"void (view.frameElement.width = {width})")
        self.leave(f"view.location.href = new URL('{name}.html', location)")

    def swipe(self, pixels):
        self.ask(f"all('.scroll').forEach((box) => (box.scrollLeft = {pixels}))")
        self.next_frames()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    plan = {"formats": "html", "tables": TABLES}
    folder = exact.publish(plan, tmp_path_factory.mktemp("phone")).out / "site"
    (folder / "frame.html").write_text(FRAME, encoding="utf-8")
    with serving(folder) as address:
        yield address


@pytest.fixture(params=["page", "webkit"], ids=["chromium", "webkit"])
def phone(request, site):
    browser = request.getfixturevalue(request.param)
    if request.param == "webkit":
        browser.get(f"{site}/frame.html")
        return Phone(browser.execute_script)
    browser.goto(f"{site}/frame.html")
    return Phone(lambda body: browser.evaluate(f"() => {{ {body} }}"))


def test_a_heading_that_sorts_goes_under_the_pinned_column(phone):
    phone.open("decks", 320)
    phone.ask("all('th')[0].scrollIntoView({block: 'center'})")
    phone.swipe(90)
    covered, on_top = phone.ask(
        """(([pinned, next]) => {
          const {right, bottom} = pinned.getBoundingClientRect();
          const found = view.document.elementFromPoint(right - 10, bottom - 10);
          return [right - next.getBoundingClientRect().left, found.textContent];
        })(all('th'))"""
    )
    assert covered > 10
    assert on_top == "Bet"


def test_a_full_swipe_cuts_no_cell_in_two(phone):
    for width in (320, 390):
        for name in ("side", "pays"):
            phone.open(name, width)
            phone.swipe(10_000)
            pinned = phone.ask("all('td.label')[0].getBoundingClientRect().right")
            cells = phone.ask(
                "all('td:not(.label)').map((it) => [it.textContent, words(it).left, "
                "words(it).right])"
            )
            shown = [(text, left, right) for text, left, right in cells if right > pinned]
            assert [text for text, left, right in shown if left < pinned or right > width] == []
            if name == "side":
                assert "up to 30 to 1" in [text.lower() for text, _, _ in shown]


def test_a_pinned_heading_is_not_broken_in_mid_word(phone):
    phone.open("openings", 320)
    lines = phone.ask(
        """all('th.label').map((it) => {
          const range = view.document.createRange();
          range.setStart(it.firstChild, 0);
          range.setEnd(it.firstChild, it.textContent.indexOf(' '));
          return [String(range), range.getClientRects().length];
        })"""
    )
    assert lines == [["Player", 1], ["Banker", 1]]


def test_a_return_table_shows_the_chance_and_the_return_unswiped(phone):
    for width in (320, 390):
        phone.open("game.punto-banco", width)
        ends = dict(
            phone.ask(
                "all('#return-table-tie ~ .scroll th').map((it) => [it.textContent, "
                "words(it).right])"
            )
        )
        assert max(ends["Pays"], ends["Probability"], ends["Return"]) < width - 20
        assert list(ends)[-1] == "Combinations"


def test_a_sort_outlasts_going_back_and_reloading(phone):
    def edges():
        return phone.ask("all('td.edge').map((it) => parseFloat(it.textContent))")

    phone.open("side", 390)
    at_first = edges()
    assert at_first != sorted(at_first, reverse=True)
    phone.ask("[1, 2].forEach(() => all('th button')[0].click())")
    phone.leave("all('td a')[0].click()")
    assert phone.ask("view.location.pathname") == "/game.punto-banco.html"
    for step in ("view.history.back()", "view.location.reload()"):
        phone.leave(step)
        assert edges() == sorted(at_first, reverse=True)
        assert phone.ask("all('th.edge')[0].getAttribute('aria-sort')") == "descending"
    phone.ask("all('th button')[0].click()")
    assert edges() == at_first


def test_the_grid_of_draws_is_headed_and_shaded_and_fits(phone):
    phone.open("game.punto-banco", 320)
    grid = "#tableau ~ .scroll"
    [(heading, left, right)] = phone.ask(
        f"""all('{grid} th[colspan="10"]').map((it) => {{
          const {{left, right}} = it.getBoundingClientRect();
          return [it.textContent, left, right];
        }})"""
    )
    lefts = dict(
        phone.ask(
            f"all('{grid} th').map((it) => [it.textContent, it.getBoundingClientRect().left])"
        )
    )
    assert heading == "Player's third card"
    assert lefts["0"] == pytest.approx(left, abs=1)
    assert lefts["9"] < right <= 320
    colours = phone.ask(
        f"all('{grid} td.mark').map((it) => [it.textContent, "
        "view.getComputedStyle(it).backgroundColor])"
    )
    draws, stands = ({colour for text, colour in colours if text == it} for it in "DS")
    assert len(draws) == len(stands) == 1
    assert draws != stands
