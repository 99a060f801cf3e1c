"""A real server and a real browser. A page fails its test on any console error or outside request."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from beliefscope_ui.hosts.site import runtime
from driving import APP, launch_browser, serving, watched_page

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    shutil.copytree(runtime.fetch(), folder / "cache" / runtime.NAME)
    with serving(APP, folder) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture
def open_page(browser):
    """Opens pages, each in a browser context of its own. Takes Playwright's context options."""
    opened = []

    def open_one(**options):
        opened.append(watched_page(browser, **options))
        return opened[-1]

    yield open_one
    faults = [fault for page in opened for fault in page.faults]
    for page in opened:
        page.context.close()
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()
