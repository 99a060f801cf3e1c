"""Starting the app."""

import gc
import importlib
import inspect
import tomllib
from typing import Any

from beliefscope_ui.player.assets import CONFIG, SHELL

MAIN = SHELL / "main.py"


def configuration(port: int | None, host: str | None, browser: bool) -> dict[str, Any]:
    """Streamlit's settings by dotted name. Without a host, only this computer can connect."""
    config = _dotted(tomllib.loads(CONFIG.read_text(encoding="utf-8")))
    config["server.headless"] = not browser
    if port is not None:
        config["server.port"] = port
    if host is not None and host not in config["server.allowedHosts"]:
        # A class reaches the server by whatever name or address its network gives it.
        config |= {"server.address": host, "server.allowedHosts": ["*"], "client.showErrorDetails": "none"}
        # Without an address to print, Streamlit would ask a web service for this computer's.
        config["browser.serverAddress"] = "localhost" if host in ("0.0.0.0", "::") else host
    return config


def serve(port: int | None = None, host: str | None = None, browser: bool = True) -> None:
    """Run the app until it is interrupted."""
    import streamlit as st

    from beliefscope_ui.hosts.app.routes import routes

    warm_up()
    st.App(MAIN, routes=routes()).run(config=configuration(port, host, browser))


def warm_up() -> None:
    """Pay for the slow imports and the lessons' graphs now, rather than under a class's first visits."""
    import plotly.graph_objects as go
    from threadpoolctl import threadpool_limits

    from beliefscope_ui.course.page import read_graphs

    importlib.import_module("beliefscope_ui.hosts.app.study.page")
    read_graphs()
    go.Figure(go.Scatter()).to_json()
    inspect.stack()  # Streamlit calls this in the first visit, and the first call indexes every module
    threadpool_limits(1)  # visitors share the cores, and BLAS's threads crawl when they have to wait for one
    gc.freeze()  # what is loaded by now stays, so no collection need go through it again


def _dotted(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in table.items():
        flat |= _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat
