import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

import exact
from tests.publishing.conftest import program


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.set_default_timeout(20_000)
    yield page
    page.close()
    assert not errors


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    plan = {"formats": "html", "tables": [{"name": "edges"}]}
    return exact.publish(plan, tmp_path_factory.mktemp("small")).out / "site"


@pytest.fixture
def calculator(page, small_site):
    page.goto((small_site / "calculator.html").as_uri())
    return page


@contextmanager
def serving(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def served(small_site):
    with serving(small_site) as address:
        yield address


@pytest.fixture(scope="module")
def display():
    """A display of its own, since WebKit has no headless mode."""
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def webkit(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    with webdriver.WebKitGTK(service=service) as driver:
        yield driver
