"""Starting the app and driving it, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

APP = [sys.executable, "-m", "beliefscope_ui", "--no-browser", "--port"]
"""For `serving`."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LOCAL = (
    "http://127.0.0.1:",
    "ws://127.0.0.1:",
    "http://class.localhost:",
    "ws://class.localhost:",
    "blob:",
    "data:",
    "file:",
    "about:",
)
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(command: Sequence[str], folder: Path, env: Mapping[str, str] | None = None, port: int = 0) -> Iterator[str]:
    """Run a command whose last argument is to be the port, and give its address. Downloads go nowhere."""
    port, log = port or free_port(), folder / "server.log"
    offline = {
        "BELIEFSCOPE_MIRROR": f"http://127.0.0.1:{free_port()}",
        "BELIEFSCOPE_CACHE": str(folder / "cache"),
    }
    with log.open("w") as output:
        environment = {**os.environ, **offline, **(env or {})}
        process = subprocess.Popen([*command, str(port)], cwd=folder, env=environment, stdout=output, stderr=output)
    (folder / "server.pid").write_text(str(process.pid))
    address = f"http://127.0.0.1:{port}/{environment.get('STREAMLIT_SERVER_BASE_URL_PATH', '')}".rstrip("/")
    try:
        deadline = time.monotonic() + 90
        while not _answers(address):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield address
    finally:
        process.kill()
        process.wait()


def _answers(address: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address}/_stcore/health", timeout=2):
            return True
    except OSError:
        return False


def installed_chromium() -> str | None:
    return os.environ.get("BELIEFSCOPE_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)


def launch_browser(playwright: Playwright) -> Browser:
    """The machine's Chromium, else Playwright's own. With neither, this fails."""
    return playwright.chromium.launch(executable_path=installed_chromium(), args=QUIET)


def watched_page(browser: Browser, **options: Any) -> Page:
    """A page with `faults`, its errors and outside requests, and `traffic`, all that it sends."""
    page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}).new_page()
    faults: list[str] = []
    traffic: list[str] = []

    def sent(url: str) -> None:
        traffic.append(url)
        if not url.startswith(LOCAL):
            faults.append(f"outside request: {url}")

    def logged(message: Any) -> None:
        # From a deep link, Streamlit first tries its endpoints under the page's own path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            faults.append(f"console: {message.text} {message.location['url']}")

    page.on("request", lambda request: sent(request.url))
    page.on("websocket", lambda socket: socket.on("framesent", lambda _: sent(socket.url)))
    page.on("console", logged)
    page.on("pageerror", lambda error: faults.append(f"exception: {error.stack}"))
    vars(page).update(faults=faults, traffic=traffic)
    return page


def ready(page: Page, timeout: float = 60_000) -> None:
    """Wait until the server is idle and the player has painted."""
    page.locator(
        '[data-test-script-state="notRunning"] .player[aria-busy="false"]:not([data-sending="true"])'
    ).wait_for(timeout=timeout)


def in_player(page: Page, expression: str) -> Any:
    """Evaluate JavaScript in which `player` is the player."""
    return page.locator(".player").evaluate(f"({{player}}) => {expression}")


def node_place(page: Page, node: str, pane: int = 0) -> tuple[float, float]:
    """Where a node is on the screen."""
    x, y = page.locator(".player").evaluate(
        """({player: {stage, recording: {graph}}}, [node, pane]) => {
            const [x, y] = stage.camera.place(graph, graph.ids.indexOf(node));
            const box = stage.panes[pane].surface.getBoundingClientRect();
            return [box.x + x, box.y + y];
        }""",
        [node, pane],
    )
    return x, y


def visit(page: Page, url: str) -> Page:
    page.goto(url)
    ready(page)
    return page


def show(page: Page, folder: Path, *traces: Any, **fields: Any) -> Page:
    """Open runs in a file of their own, which needs no server. `fields` go into the scene's header."""
    from beliefscope_ui.desk.scene import Scene
    from beliefscope_ui.hosts.file.standalone import run_page

    file = folder / "run.html"
    file.write_text(run_page(Scene(traces), **fields).html, encoding="utf-8")
    page.goto(file.as_uri())
    page.locator('.player[aria-busy="false"]').wait_for()
    page.locator(".explanation p").filter(has_not_text="…").first.wait_for()
    return page


def press(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)


@contextmanager
def new_run(page: Page) -> Iterator[None]:
    """Wait, after the block, until the player shows another scene."""
    token = in_player(page, "player.recording.scene.token")
    yield
    page.wait_for_function(
        """(token) => [...document.querySelectorAll("[class*=st-key-player] *")].some((element) => {
            const player = element.shadowRoot?.querySelector(".player")?.player;
            return player && player.recording.scene.token !== token;
        })""",
        arg=token,
        timeout=60_000,
    )
    ready(page)


def choose(page: Page, label: str, option: str) -> None:
    """Pick from one of the desk's menus, or of Streamlit's."""
    box, item = page.get_by_role("combobox", name=label), page.get_by_role("option", name=option, exact=True)
    if box.evaluate("box => box.tagName") == "SELECT":
        box.dispatch_event("pointerdown")
        box.focus()
        box.select_option(label=option)
        return
    for _ in range(3):  # a menu closes when the page scrolls under it, as it does while an expander opens
        box.click()
        with suppress(PlaywrightTimeout):
            item.click(timeout=5_000)
            return
    raise AssertionError(f"The menu {label} never offered {option}.")


def save(page: Page, item: str) -> bytes:
    """The file that an item of the player's Save menu gives."""
    page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name=item).click()
    return download.value.path().read_bytes()


def upload(page: Page, files: dict[str, bytes]) -> None:
    """Give the playground some files, by name."""
    page.get_by_role("radio", name="Your files").click()
    payloads: Any = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").set_input_files(payloads)
