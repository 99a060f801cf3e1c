"""The player as a Streamlit component. Once it is on the page, it talks to its desk without a rerun."""

import secrets
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import streamlit as st

from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.hosts.app import access, routes
from beliefscope_ui.player.assets import player_css

_KEY = "player"


@cache
def _source(module: str) -> dict[str, Any]:
    js = (
        f"const root = {routes.ROOT};\n"
        f"const player = import(root + '{routes.player_address()}/{module}');\n"
        "export default (await player).mount;\n"
    )
    return {"js": js, "css": player_css()}


def desk_player(
    desk: Desk,
    query: Mapping[str, str] | None,
    module: str = "hosts/app.js",
    on: Mapping[str, Callable[[Any], None]] | None = None,
    **data: Any,
) -> None:
    """Show a desk, which the session must keep.

    `query` is the link to follow, if the visitor has just come. `module` has the `mount` that is given `data`, and
    `on` has a callback for each trigger that it sets. Those get untrusted JSON.
    """
    token, state = access.grant(desk), st.session_state
    if query is not None or state.get("visit", {}).get("desk") != token:
        state["visit"] = {"desk": token, "query": dict(query or {}), "visit": secrets.token_hex(4)}
    data = {**state["visit"], "session": state.setdefault("session", secrets.token_hex(4)), **data}
    mount(module, {"wake": lambda _: None, **(on or {})}, data)


def mount(module: str, on: Mapping[str, Callable[[Any], None]], data: Mapping[str, Any]) -> None:
    """Show one of the player's modules, with or without a desk."""
    key = _KEY if module == "hosts/app.js" else f"{_KEY} {module}"
    callbacks: dict[str, Any] = {
        f"on_{name}_change": lambda name=name, act=act: act(st.session_state[key][name]) for name, act in on.items()
    }
    name = f"beliefscope_{module.removesuffix('.js').replace('/', '_')}"
    st.components.v2.component(name, **_source(module))(key=key, data=data, **callbacks)
