"""A slider and an edit, to paint; and from the command to the first picture."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from tests.driving import APP, choose, launch_browser, new_run, serving, upload, visit, watched_page

import beliefscope as bs
from beliefscope.exports import tables_zip
from benchmarks import graphs
from benchmarks.report import figure

_TIMES = 9
_STARTS = 3

# A message posted from an animation frame is handled once that frame has been painted.
_CHANGE = """async (root, [kind, turn]) => {
    const {player} = root;
    const {graph, scene} = player.recording;
    const began = performance.now();
    const shown = new Promise((resolve) => {
        const stop = player.store.subscribe(() => player.recording.scene.token !== scene.token && resolve(stop()));
    });
    const [source, target] = [graph.ids[2], graph.ids[20]];
    if (kind === "edit") player.editor.send({op: "edge", source, target, weight: 1.5 - turn % 2});
    else {
        const slider = [...root.querySelectorAll("label")].find((it) => it.textContent === "Agreement").control;
        slider.value = 0.6 + turn / 50;
        slider.dispatchEvent(new Event("input"));
    }
    await shown;
    while (root.ariaBusy === "true") await new Promise(requestAnimationFrame);
    await new Promise((resolve) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(0);
    }));
    return performance.now() - began;
}"""


def _changes(page: Page, what: str, target: float) -> None:
    """Edits come first, while ψ is still learned."""
    with new_run(page):
        choose(page, "Method", bs.methods.find("loopy-bp").title)
    page.keyboard.press("ArrowRight")
    for kind in ("edit", "slider"):
        times = []
        for turn in range(_TIMES):
            page.wait_for_timeout(600)
            times.append(page.locator(".player").evaluate(_CHANGE, [kind, turn]))
        detail = f"fastest {min(times):.0f} ms, slowest of {_TIMES} {max(times):.0f} ms"
        figure(f"{what}: {kind} to paint", statistics.median(times), "ms", at_most=target, detail=detail)
    page.context.close()


def _start(browser: Browser, folder: Path) -> float:
    """Seconds until a browser that is already open, with an empty cache, has painted the first lesson."""
    page, began = watched_page(browser), time.perf_counter()
    with serving(APP, folder) as address:
        visit(page, address)
        seconds = time.perf_counter() - began
        page.context.close()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        starts = [_start(browser, Path(folder)) for _ in range(_STARTS)]
        figure("from the command to the first picture", statistics.median(starts), "s", at_most=4)
        with serving(APP, Path(folder)) as address:
            _changes(visit(watched_page(browser), f"{address}/playground?sample=karate"), "karate club", 60)
            others = {"power law": graphs.power_law(2_700, 7), **graphs.shapes(2_700, 7, known=0.1)}
            for name, graph in [("power law", graphs.power_law(40, 3, known=0.2)), *others.items()]:
                page = visit(watched_page(browser), f"{address}/playground")
                with new_run(page):
                    upload(page, {"graph.zip": tables_zip(graph)})
                _changes(page, f"{name}, {len(graph):,} nodes", 60 if len(graph) < 100 else 300)
