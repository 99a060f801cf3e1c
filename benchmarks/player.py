"""Key press to paint in the player, against a rerun with a pyvis iframe; and the time to a first picture."""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from tests.driving import (
    APP,
    choose,
    in_player,
    launch_browser,
    new_run,
    press,
    ready,
    serving,
    upload,
    visit,
    watched_page,
)

import beliefscope as bs
from beliefscope.exports import tables_zip
from beliefscope.samples.downloads import cache_folder
from benchmarks import graphs
from benchmarks.report import figure

FRAME = 1000 / 60
BASELINE = [sys.executable, "-m", "benchmarks.pyvis_baseline"]
SIZES = {9: (1, 10), 2_700: (1, 40), 20_000: (2, 150), 100_000: (2, None)}
"""By nodes: the frames that a step may take, and how many times quicker than the baseline it must be."""

# A message posted from an animation frame is handled once that frame has been painted.
_CLOCK = """() => {
    window.times = [];
    let began = 0;
    window.painted = () => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => times.push(performance.now() - began);
        channel.port2.postMessage(0);
    });
    for (const kind of ["keydown", "click"]) addEventListener(kind, (event) => (began = event.timeStamp), true);
    addEventListener("message", ({data}) => data === "drawn" && painted());
}"""
_WATCH = "new MutationObserver(painted).observe(player.root, {attributeFilter: ['data-step']}) ?? 0"


def _timed_presses(page: Page, keys: list[str]) -> list[float]:
    """Milliseconds from each key's time stamp to the end of the frame that shows its step."""
    times = []
    for key in keys:
        page.wait_for_timeout(450 + random.random() * FRAME)
        page.evaluate("times.length = 0")
        page.keyboard.press(key)
        page.wait_for_timeout(100)
        page.wait_for_function("times.length > 0", polling=50)
        times.append(page.evaluate("times[0]"))
    return times


def _player(browser: Browser, address: str, source: int | bs.Graph) -> tuple[float, list[float]]:
    """Seconds to a picture of a generated or an uploaded graph, and the times of steps by node and by iteration."""
    page = visit(watched_page(browser), f"{address}/playground")  # Streamlit's own code is now in the browser's cache
    if isinstance(source, int):
        began = time.perf_counter()
        visit(page, address if source == 9 else f"{address}/playground?generate={source}~0.5~0.9~0.3~7~0&known=0.2")
    else:
        data = tables_zip(source)
        began = time.perf_counter()
        with new_run(page):
            upload(page, {"graph.zip": data})
    opening = time.perf_counter() - began
    page.evaluate(_CLOCK)
    in_player(page, _WATCH)
    times = []
    for _ in ("by node", "by iteration"):
        times += _timed_presses(page, ["ArrowRight"] * 7 + ["ArrowLeft"] * 3)
        press(page, "Home", "i")
    page.context.close()
    return opening, times


def _report(what: str, opening: float, times: list[float], frames: int) -> float:
    median = statistics.median(times)
    detail = f"median {median:.1f} ms, slowest of {len(times)} {max(times):.1f} ms"
    figure(f"{what}: time to a picture", opening, "s", at_most=20)
    figure(f"{what}: key press to paint, in frames", median / FRAME, "", at_most=frames, detail=detail)
    return median


def _baseline(browser: Browser, address: str, size: int, kind: str, shape: str = "") -> float:
    page = watched_page(browser)
    page.add_init_script(f"if (window === top) ({_CLOCK})()")
    page.goto(f"{address}/?size={size}&page={kind}&shape={shape}")
    for done in range(1, 7):
        page.wait_for_function(f"times.length >= {done}", polling=100, timeout=60_000)
        page.wait_for_timeout(500)
        if done < 6:
            page.get_by_role("button", name="Next").click(timeout=60_000)
    times: list[float] = page.evaluate("times.slice(1)")
    assert not [fault for fault in vars(page)["faults"] if fault.startswith("outside")]
    page.context.close()
    return statistics.median(times)


def _empty_page(browser: Browser) -> float:
    """The least that any step can take: one number changes on a page with nothing else."""
    page = watched_page(browser)
    page.evaluate(_CLOCK)
    page.evaluate("addEventListener('keydown', () => (document.body.textContent++, painted()))")
    times = _timed_presses(page, ["ArrowRight"] * 20)
    page.context.close()
    return statistics.median(times)


def _cora(browser: Browser, folder: Path) -> None:
    """On a cold server, with the file already downloaded."""
    if not bs.gallery()["cora"].downloaded:
        print("  Cora is not downloaded, so choosing it is not timed: run `beliefscope inspect cora` first.")
        return
    with serving(APP, folder, {"BELIEFSCOPE_CACHE": str(cache_folder())}) as address:
        page = visit(watched_page(browser), f"{address}/playground")
        began = time.perf_counter()
        with new_run(page):
            choose(page, "Sample", bs.gallery()["cora"].title)
        page.get_by_role("button", name="Next", exact=True).click()
        ready(page)
        figure("choosing Cora, to its first iteration", time.perf_counter() - began, "s", at_most=3)
        page.context.close()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as one,
        tempfile.TemporaryDirectory() as other,
        sync_playwright() as playwright,
    ):
        browser, path = launch_browser(playwright), {"PYTHONPATH": str(Path(__file__).parent.parent)}
        figure("an empty page: key press to paint", _empty_page(browser), "ms")
        _cora(browser, Path(one))
        with serving(APP, Path(one)) as app, serving(BASELINE, Path(other), path) as usual:
            for size, (frames, ratio) in SIZES.items():
                median = _report(f"{size:,} nodes", *_player(browser, app, size), frames)
                for kind, target in {"pyvis": ratio, "bare": None}.items() if ratio else ():
                    slow = _baseline(browser, usual, size, kind)
                    what, detail = f"{size:,} nodes: against a rerun with a {kind} iframe", f"{slow:,.0f} ms"
                    figure(what, slow / median, at_least=target, detail=detail)
            for size, (frames, ratio) in list(SIZES.items())[1:]:
                for name, graph in graphs.shapes(size, 7, known=0.2 if ratio else 0.001).items():
                    median = _report(f"{name}, {size:,} nodes", *_player(browser, app, graph), frames)
                    if ratio:
                        slow = _baseline(browser, usual, size, "pyvis", name)
                        what, detail = f"{name}, {size:,} nodes: against the pyvis iframe", f"{slow:,.0f} ms"
                        figure(what, slow / median, at_least=ratio, detail=detail)
