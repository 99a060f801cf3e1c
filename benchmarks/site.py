"""The static site from a plain file server: a first picture, the wait for Python, and a slider."""

import gzip
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from tests.driving import in_player, launch_browser, watched_page
from tests.static_site import build, hosting, live, painted

from benchmarks.report import figure

# A message posted from an animation frame is handled once that frame has been painted.
_CLOCK = """
window.marks = {};
window.painted = () => new Promise((resolve) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now());
    channel.port2.postMessage(0);
}));
new MutationObserver(() => {
    if (document.querySelector('.player[aria-busy="false"]')) marks.picture ??= painted();
    if (document.querySelector('.site-status[data-state="ready"]')) marks.python ??= performance.now();
}).observe(document, {subtree: true, attributes: true});
"""
_SLIDE = """async (slider, value) => {
    const {player} = slider.closest(".player"), token = player.recording.scene.token, began = performance.now();
    const shown = Promise.withResolvers();
    player.parts.push({show: () => player.recording.scene.token !== token && shown.resolve()});
    slider.value = value;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    await shown.promise;
    player.parts.pop();
    return (await painted()) - began;
}"""


def _megabytes(files: Iterable[Path]) -> float:
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6


def _visit(browser: Browser, address: str) -> Page:
    page = watched_page(browser, service_workers="block")
    page.add_init_script(_CLOCK)
    page.goto(address)
    return live(painted(page))


def _new_visitor(browser: Browser, address: str, folder: Path) -> tuple[float, float, float]:
    """Seconds to a picture and to Python, and the megabytes that the picture took."""
    page = _visit(browser, f"{address}/averaging.html")
    picture, python = page.evaluate("Promise.all([marks.picture, marks.python])")
    asked = page.evaluate(f"performance.getEntries().filter(e => e.startTime < {picture}).map(e => e.name)")
    files = {folder / name.removeprefix(f"{address}/").partition("?")[0] for name in asked if name.startswith(address)}
    page.context.close()
    return picture / 1000, python / 1000, _megabytes(files)


def _slider(browser: Browser, address: str, query: str) -> float:
    page = _visit(browser, f"{address}/playground.html?{query}&method=loopy-bp&agreement=0.6&step=40")
    slider, times = page.get_by_role("slider", name="Agreement"), []
    for hundredths in range(61, 81):
        times.append(slider.evaluate(_SLIDE, hundredths / 100))
        page.wait_for_timeout(200)
    assert in_player(page, "player.recording.scene.link.agreement") == "0.8"
    page.context.close()
    return float(statistics.median(times))


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        build(folder := Path(temporary))
        with hosting(folder) as address, sync_playwright() as playwright:
            browser = launch_browser(playwright)
            visits = [_new_visitor(browser, address, folder) for _ in range(5)]
            picture, python, first = map(statistics.median, zip(*visits, strict=True))
            figure("a new visitor's first picture", picture, "s", at_most=0.5)
            figure("  its files, compressed", first, "MB", at_most=0.5)
            figure("until changes are computed", python, "s", at_most=5)
            figure(
                "  the whole site, compressed",
                _megabytes(p for p in folder.rglob("*") if p.is_file()),
                "MB",
                at_most=12,
            )
            figure(
                "a slider to paint: karate club, loopy BP",
                _slider(browser, address, "sample=karate"),
                "ms",
                at_most=100,
            )
            large = "generate=3000~0.5~0.9~0.3~3~0&known=0.2"
            figure("a slider to paint: 3,000 nodes, loopy BP", _slider(browser, address, large), "ms")
