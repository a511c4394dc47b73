import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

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


@pytest.fixture
def served(small_site):
    handler = partial(SimpleHTTPRequestHandler, directory=small_site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
