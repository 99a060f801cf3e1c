"""Starting the app."""

import gc
import importlib
import inspect
import os
import re
import threading
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from beliefscope_ui.player.assets import CONFIG, SHELL

MAIN = SHELL / "main.py"

warm = threading.Event()
"""A page waits for this, because two threads that import one library can each find it half made."""
warm.set()


def configuration(port: int | None, host: str | None, browser: bool) -> dict[str, Any]:
    """Streamlit's settings by dotted name. Without a host, only this computer can connect.

    Streamlit's environment variables overrule the defaults, and the arguments overrule both.
    """
    config = _dotted(tomllib.loads(CONFIG.read_text(encoding="utf-8")))
    local = config["server.allowedHosts"]
    address = host or os.environ.get(_variable("server.address")) or local[0]
    if address not in local:
        # A class reaches the server by whatever name or address its network gives it.
        config["server.allowedHosts"] = ["*"]
        # Without an address to print, Streamlit would ask a web service for this computer's.
        config["browser.serverAddress"] = "localhost" if address in ("0.0.0.0", "::") else address
    if address not in local or os.environ.get(_variable("server.allowedHosts")):
        config["client.showErrorDetails"] = "none"
    config = {name: value for name, value in config.items() if not os.environ.get(_variable(name))}
    given = {"server.port": port, "server.address": host, "server.headless": None if browser else True}
    return config | {name: value for name, value in given.items() if value is not None}


def fittings() -> dict[str, Any]:
    """The arguments of `st.App`, but for the script."""
    from starlette.middleware import Middleware

    from beliefscope_ui.hosts.app.access import NamedHosts
    from beliefscope_ui.hosts.app.routes import routes

    return {"routes": routes(), "middleware": [Middleware(NamedHosts)], "lifespan": _warming}


def serve(port: int | None = None, host: str | None = None, browser: bool = True) -> None:
    """Run the app until it is interrupted."""
    import streamlit as st

    st.App(MAIN, **fittings()).run(config=configuration(port, host, browser))


@asynccontextmanager
async def _warming(_: object) -> AsyncIterator[None]:
    """The server answers at once, and warms up while the first browser loads Streamlit."""
    warm.clear()
    threading.Thread(target=_warm_up, name="warm up", daemon=True).start()
    yield


def _warm_up() -> None:
    """Pay for the slow imports and the first lesson once, rather than under each of a class's first visits."""
    import streamlit as st
    from threadpoolctl import threadpool_limits

    try:
        from beliefscope_ui.hosts.app.reading import read_first

        read_first()
        if st.get_option("client.showErrorDetails") == "none":  # the server is shared, and started well beforehand
            importlib.import_module("beliefscope_ui.hosts.app.study.page")
            importlib.import_module("plotly.graph_objects").Figure({"type": "scatter"}).to_json()
        inspect.stack()  # Streamlit calls this in the first visit, and the first call indexes every module
        threadpool_limits(1)  # visitors share the cores, and BLAS's threads crawl when they have to wait for one
        gc.freeze()  # what is loaded by now stays, so no collection need go through it again
    finally:
        warm.set()


def _variable(name: str) -> str:
    """The environment variable for one of Streamlit's settings.

    >>> _variable("server.allowedHosts")
    'STREAMLIT_SERVER_ALLOWED_HOSTS'
    """
    return "STREAMLIT_" + re.sub(r"\.|(?<=[a-z])(?=[A-Z])", "_", name).upper()


def _dotted(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in table.items():
        flat |= _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat
