"""Thirty visitors at once on loopback, each opening a lesson and changing a setting.

The visitors speak Streamlit's protocol, since thirty browsers would measure this computer's browsers.
"""

import asyncio
import json
import random
import tempfile
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from tests.driving import APP, launch_browser, serving, upload, visit, watched_page
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.report import figure

VISITORS = 30
ROUNDS = 10
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_CASES = ("ica", "mean-field", "loopy-bp", "tree", "clique", "stuck")


async def _page(socket: ClientConnection, query: str) -> str:
    """Open a lesson, and give its desk's token. A page with an error raises."""
    request, token = BackMsg(), ""
    request.rerun_script.page_name, request.rerun_script.query_string = "messages", query
    await socket.send(request.SerializeToString())
    while True:
        data = await asyncio.wait_for(socket.recv(), 60)
        assert isinstance(data, bytes)
        message = ForwardMsg.FromString(data)
        element = message.delta.new_element
        if element.HasField("bidi_component"):
            token = json.loads(element.bidi_component.json).get("desk", token)
        if element.HasField("exception"):
            raise RuntimeError(f"The page showed an error: {element}")
        if message.WhichOneof("type") == "script_finished":
            if not token:
                raise RuntimeError("The page had no player.")
            return token


def _ask(address: str, token: str, message: dict[str, object]) -> None:
    body = json.dumps({"message": message, "files": []}).encode()
    with _DIRECT.open(f"{address}/beliefscope/desk/{token}/message", body, timeout=60) as reply:
        if b'"problem":""' not in reply.read():
            raise RuntimeError(f"The desk refused {message}.")


async def _visit(address: str, rng: random.Random) -> list[float]:
    """Seconds to a lesson's first scene, and to the scene for a slider."""
    case, agreement = rng.choice(_CASES), rng.randrange(51, 99) / 100
    async with connect(f"ws{address[4:]}/_stcore/stream", max_size=None, proxy=None) as socket:
        began = time.perf_counter()
        token = await _page(socket, f"case={case}")
        await asyncio.to_thread(_ask, address, token, {"do": "link", "query": {"case": case}})
        opened = time.perf_counter()
        await asyncio.to_thread(_ask, address, token, {"do": "set", "name": "agreement", "value": agreement})
        return [opened - began, time.perf_counter() - opened]


def _round(address: str, rng: random.Random) -> list[float]:
    async def together() -> list[list[float]]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(VISITORS))
        return await asyncio.gather(*(_visit(address, rng) for _ in range(VISITORS)))

    return [seconds for times in asyncio.run(together()) for seconds in times]


def _heavy(address: str, job: str, begun: threading.Event, ended: threading.Event) -> None:
    """One more visitor, in a real browser, with a 16 MB GML file or the study's sweep."""
    try:
        with sync_playwright() as playwright:
            page = visit(watched_page(launch_browser(playwright)), f"{address}/playground")
            if job == "sweep":
                page.goto(f"{address}/experiments")
                page.locator(".js-plotly-plot").first.wait_for(timeout=120_000)
                begun.set()
                page.wait_for_timeout(12_000)
                return
            nodes = "".join(f"node [ id {n} value {n % 3} ]\n" for n in range(80_000))
            ends = np.random.default_rng(0).integers(80_000, size=(400_000, 2)).tolist()
            text = f"graph [\n{nodes}" + "".join(f"edge [ source {a} target {b} ]\n" for a, b in ends) + "]"
            upload(page, {"big.gml": text.encode()})
            begun.set()
            page.locator(".title", has_text="big").wait_for(timeout=300_000)
    finally:
        begun.set()
        ended.set()


def main() -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder, serving(APP, Path(folder)) as address:
        server = psutil.Process(int((Path(folder) / "server.pid").read_text()))
        rounds, memory = [], []
        for _ in range(ROUNDS):
            rounds.append(_round(address, rng))
            memory.append(server.memory_info().rss / 2**20)
        detail = f"the first round, on a cold server, {np.percentile(rounds[0], 95):.2f} s; no error"
        figure("95th percentile of a page", float(np.percentile(rounds, 95)), "s", at_most=2, detail=detail)
        detail = " ".join(f"{size:.0f}" for size in memory) + " MB"
        figure("memory, the tenth round over the fifth", memory[-1] / memory[4], at_most=1.05, detail=detail)
        for job in ("upload", "sweep"):
            begun, ended, times = threading.Event(), threading.Event(), list[float]()
            threading.Thread(target=_heavy, args=(address, job, begun, ended), daemon=True).start()
            begun.wait()
            while not times or (not ended.is_set() and len(times) < 60 * ROUNDS):
                times += _round(address, rng)
            ended.wait()
            detail = f"slowest of {len(times)} {max(times):.2f} s"
            figure(f"95th percentile beside one heavy {job}", float(np.percentile(times, 95)), "s", detail=detail)
