"""The calculator in WebKit, which is Safari's engine."""

import subprocess
import time
from fractions import Fraction

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

import exact
from tests.publishing.browser.reading import CALCULATOR_MARKS
from tests.publishing.conftest import program

pytestmark = CALCULATOR_MARKS


@pytest.fixture(scope="module")
def screen():
    """A display of its own, since this browser has no headless mode."""
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def webkit(screen, monkeypatch):
    monkeypatch.setenv("DISPLAY", screen)
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    with webdriver.WebKitGTK(service=service) as driver:
        yield driver


def shown_edges(driver):
    cells = driver.find_elements(By.CSS_SELECTOR, "#values .exactly")
    return [Fraction(cell.get_attribute("textContent")) for cell in cells]


def edges_of(**options):
    return [value.house_edge for value in exact.odds(**options).bets.values()]


def test_a_coup_on_the_felt(webkit, served):
    webkit.get(f"{served}/calculator.html#game=tiger")
    for control in ("to-felt", "take-5", "take-6", "take-K", "take-T"):
        webkit.find_element(By.ID, control).click()
    assert webkit.find_element(By.ID, "banker-chance").get_attribute("textContent") == "66.0023%"
    assert shown_edges(webkit) == edges_of(game="tiger", player="5 K", banker="6 T")


def test_a_shoe_outlasts_the_limit_on_replace_state(webkit, served):
    cards = "A23456789TJQK" * 12
    webkit.get(f"{served}/calculator.html")
    webkit.execute_script("for (const it of arguments[0]) byId(`take-${it}`).click()", cards)
    is_refused = "try { history.replaceState(null, '', location.hash) } catch { return true }"
    assert webkit.execute_script(is_refused)
    time.sleep(0.2)  # for the events that each new address brings
    assert webkit.current_url.endswith(f"remove={','.join(cards)}")
    webkit.refresh()
    assert shown_edges(webkit) == edges_of(remove=" ".join(cards))
