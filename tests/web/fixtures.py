"""A real browser: the `chromium` on the PATH, driven by Playwright."""

import os
import shutil

import pytest

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        (pytest.fail if "CI" in os.environ else pytest.skip)("needs chromium")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    """One for each module, since no other event loop can run in a thread while Playwright's does."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Makes pages that share nothing, given the options of a Playwright context. An error in one fails the test."""
    pages, errors = [], []

    def make(**options):
        pages.append(page := browser.new_page(**{"viewport": {"width": 960, "height": 600}, **options}))
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return page

    yield make
    for page in pages:
        page.context.close()
    assert not errors, "\n".join(errors)
