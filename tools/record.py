"""Records the README's animation from the running app: python -m tools.record"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright
from tests.driving import APP, launch_browser, node_place, serving, visit, watched_page

OUTPUT = Path(__file__).parent.parent / "docs" / "lecture.gif"
SCRIPT = [
    *[("ArrowRight", 1500)] * 5,
    ("ArrowLeft", 700),
    ("ArrowRight", 700),
    *[("ArrowRight", 330)] * 15,
    ("End", 2500),
    ("w", 3500),
]
"""Each key, and the milliseconds for which its frame is shown."""


def record() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(APP, Path(folder)) as address,
        sync_playwright() as driver,
    ):
        page = visit(watched_page(launch_browser(driver), viewport={"width": 1366, "height": 680}), address)
        frames = []
        for key in ["Home", *(key for key, _ in SCRIPT)]:
            if key == "w":
                page.mouse.click(*node_place(page, "4"))
            page.keyboard.press(key)
            page.wait_for_timeout(2000 if key == "w" else 600)
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))

    first, *rest = (frame.quantize(255, dither=Image.Dither.NONE) for frame in frames)
    first.save(OUTPUT, save_all=True, append_images=rest, duration=[1500, *(time for _, time in SCRIPT)], loop=0)


if __name__ == "__main__":
    record()
