"""Real Chromium. Every test fails on a console error, or on a request to anywhere else."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

_PATIENCE_MS = 90_000
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--no-pings"]


# Not for the whole session: Playwright holds the thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    program = next(filter(None, found), None) or pytest.skip("Chromium is not installed")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_OFFLINE)


@pytest.fixture
def visit(browser):
    """Open a URL. `refusals` are the HTTP statuses that the test provokes, which Chromium logs."""
    contexts, faults = [], []

    def open_page(url, *, refusals=(), width=1100):
        origin = re.match(r"\w+://[^/]*", url)[0]

        def heard(message):
            status = re.match(r"Failed to load resource: .* status of (\d+)", message.text)
            if message.type in ("error", "warning") and not (status and int(status[1]) in refusals):
                faults.append(message.text)

        def stopped(route):
            faults.append(f"A request left the server: {route.request.url}")
            route.abort()

        contexts.append(browser.new_context(viewport={"width": width, "height": 800}))
        contexts[-1].route(re.compile(rf"^(?!{re.escape(origin)}/)"), stopped)
        page = contexts[-1].new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.on("console", heard)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
