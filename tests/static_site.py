"""Building a site and serving it as a plain file server would, for the browser tests and the benchmarks."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page


def build(output: Path, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "beliefscope_ui", "site", *arguments, "--output", output], check=True)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    """Serve a folder with no special headers, and give its address."""
    with _Server(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def painted(page: Page) -> Page:
    """Wait until the player has its reply, and has drawn it."""
    page.locator('.player[aria-busy="false"]:not([data-sending="true"])').wait_for(state="attached", timeout=90_000)
    return page


def live(page: Page) -> Page:
    """Wait until the site's Python has started."""
    page.locator('.site-status[data-state="ready"]').wait_for(state="attached", timeout=90_000)
    return page


def run_rule(page: Page, code: str) -> None:
    """On the page Write it."""
    page.get_by_role("textbox", name="Your rule").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.get_by_role("button", name="Run", exact=True).click()
