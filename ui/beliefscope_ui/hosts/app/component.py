"""The player as a Streamlit component. Once it is on the page, it talks to its desk without a rerun."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import streamlit as st

from beliefscope.workspace import Workspace
from beliefscope_ui.desk import parts
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Part
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.state import Case, State
from beliefscope_ui.hosts.app import access, routes
from beliefscope_ui.hosts.file import saving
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


def player(scene: Scene, **fields: Any) -> None:
    """Show a scene's runs, with no controls. `fields` are those of `Scene` in player/state/types.js."""
    shown = st.session_state.get("shown scene")
    if shown is None or shown[0] != (scene.token, fields):
        each = {trace.method.name: trace.settings for trace in scene.traces}
        words = {name: scene.header[name] for name in ("title", "caption", "printed")}
        saved = Workspace(
            scene.graph, next(iter(each)), scene.traces[0].settings, fields.get("step", 0), tuple(each), each
        )
        state = replace(
            State.of(saved, Case(fields=words | {k: v for k, v in fields.items() if k != "step"})),
            view=fields.get("view", scene.token),
        )
        desk = Desk(state, (saving.PLAYGROUND, *parts.CASE, Part({"link": lambda desk, _: desk.open(state)})))
        shown = st.session_state["shown scene"] = (scene.token, fields), desk
    desk_player(shown[1], None)
