"""Real Chromium against a real server. A console error or a request to elsewhere fails the test."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import Running

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# The browser's own line for a refusal. A missing static file is never expected.
REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")
PATIENCE_MS = 15_000


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    return path


# For one module: while Playwright runs, no other test can start an event loop in this thread.
@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def server(tmp_path):
    running = Running(tmp_path / "home")
    yield running
    running.stop()


@contextmanager
def watched_page(browser, server, **options):
    """`page.expected_errors` takes the patterns of console errors that a test provokes on purpose."""
    context = browser.new_context(base_url=server.url, locale="fr-FR", **options)
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []
    page.expected_errors, page.origins = [], [server.url]

    def on_console(message):
        refused = REFUSAL.match(message.text) and "/static/" not in message.location["url"]
        expected = refused or any(re.search(pattern, message.text) for pattern in page.expected_errors)
        if message.type == "error" and not expected:
            faults.append(f"{message.text} ({message.location['url']})")

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith(("data:", *(f"{url}/" for url in page.origins))):
            faults.append(f"request to {request.url}")

    context.on("console", on_console)
    context.on("weberror", lambda fault: faults.append(fault.error.stack or fault.error.message))
    context.on("request", on_request)
    yield page
    context.close()
    assert not faults


@pytest.fixture
def gm(browser, server):
    """Signed in, on no page yet: `gm.goto(server.new_campaign(...))`."""
    with watched_page(browser, server, viewport={"width": 1366, "height": 768}) as page:
        assert page.request.get(f"/?token={server.token}").ok
        yield page


@pytest.fixture
def phone(browser, server):
    """With no token: `phone.goto(server.seat_url(name, who))`."""
    with watched_page(browser, server, viewport={"width": 360, "height": 740}, has_touch=True) as page:
        yield page
