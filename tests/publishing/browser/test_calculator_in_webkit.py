"""The calculator in WebKit, which is Safari's engine."""

import time
from fractions import Fraction

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import exact
from tests.publishing.browser.reading import CALCULATOR_MARKS

pytestmark = CALCULATOR_MARKS


def shown_edges(driver):
    cells = driver.find_elements(By.CSS_SELECTOR, "#values .exactly")
    return [Fraction(cell.get_attribute("textContent")) for cell in cells]


def edges_of(**options):
    return [value.house_edge for value in exact.odds(**options).bets.values()]


def test_a_hand_on_the_felt(webkit, served):
    webkit.get(f"{served}/calculator.html#game=tiger")
    for control in ("take-5", "take-6", "take-K", "take-T"):
        webkit.find_element(By.ID, control).click()
    assert webkit.find_element(By.ID, "banker-chance").get_attribute("textContent") == "66.0023%"
    assert shown_edges(webkit) == edges_of(game="tiger", player="5 K", banker="6 T")


def test_a_shoe_outlasts_the_limit_on_replace_state(webkit, served):
    cards = "A5K"
    webkit.get(f"{served}/calculator.html")
    webkit.find_element(By.ID, "to-remove").click()
    # The limit is used up first, since on a slow machine taps alone never reach it.
    script = """const isRefused = () => {
            try { history.replaceState(history.state, "", location.hash) } catch { return true }
        };
        for (let calls = 0; calls < 200; calls++) isRefused();
        for (const it of arguments[0]) byId(`take-${it}`).click();
        return isRefused();"""
    assert webkit.execute_script(script, cards)
    time.sleep(0.2)  # for the events that each new address brings
    assert webkit.current_url.endswith(f"remove={','.join(cards)}")
    webkit.refresh()
    assert shown_edges(webkit) == edges_of(remove=" ".join(cards))


def test_back_to_an_earlier_visit_keeps_the_cards_entered_since(webkit, served):
    """WebKit keeps the earlier page in memory, with the shoe as it was then."""
    webkit.get(f"{served}/calculator.html#remove=K")
    for link in ("Games", "Calculator"):
        webkit.find_element(By.LINK_TEXT, link).click()
    webkit.find_element(By.ID, "take-5").click()
    for _ in range(2):
        webkit.back()
    WebDriverWait(webkit, 20).until(lambda it: it.current_url.endswith("remove=K&player=5"))
    assert shown_edges(webkit) == edges_of(remove="K", player="5")
