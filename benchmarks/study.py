"""The generator's growth, and how soon a cold server shows the study's curves."""

import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from tests.driving import APP, launch_browser, ready, serving, watched_page

from beliefscope.study import generate
from benchmarks.report import figure, timed

_PATIENCE = 600_000


def main() -> None:
    small, large = (timed(partial(generate, n, alpha=0.5), 3)[0] for n in (20_000, 200_000))
    detail = f"{small:.2f} s for 20,000 nodes, {large:.2f} s for 200,000"
    figure("Generator: time for ten times the edges", large / small, at_most=20, detail=detail)

    with (
        tempfile.TemporaryDirectory() as folder,
        serving(APP, Path(folder)) as address,
        sync_playwright() as playwright,
    ):
        page = watched_page(launch_browser(playwright))
        page.goto(address)
        ready(page)
        page.get_by_role("link", name="Experiments").first.click()
        began = time.perf_counter()
        # A locator would look only every half second.
        page.wait_for_function("document.querySelector('.js-line')", polling=20, timeout=_PATIENCE)
        figure("From the click on Experiments to the first curves", time.perf_counter() - began, "s", at_most=3)
        page.get_by_text("runs are done").wait_for(timeout=_PATIENCE)
        figure("To the last run of all the default panels", time.perf_counter() - began, "s", at_most=60)
