"""The player as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.files import FILES
from beliefscope_ui.hosts.app import routes
from beliefscope_ui.player.assets import player_css

_KEY = "player"


@cache
def _source() -> dict[str, Any]:
    js = (
        f"const player = import(location.origin + '{routes.player_address()}/hosts/app.js');\n"
        f"await import(location.origin + '{routes.VIS}/vis-network.min.js');\n"
        "export default (await player).mount;\n"
    )
    return {"js": js, "css": player_css()}


def player(
    scene: Scene,
    on_case: Callable[[Any], None] = lambda _: None,
    on_edit: Callable[[Any], None] = lambda _: None,
    **fields: Any,
) -> None:
    """Show a scene. `fields` are those of `Scene` in player/state/types.js; the callbacks get untrusted JSON."""
    routes.scenes[scene.token] = st.session_state["shown scene"] = scene
    files = {name: label for name, (label, _) in FILES.items()}
    st.components.v2.component("beliefscope_player", **_source())(
        key=_KEY,
        data=scene.payload(files=scene.header.get("files", files), **fields),
        on_case_change=lambda: on_case(st.session_state[_KEY]["case"]),
        on_edit_change=lambda: on_edit(st.session_state[_KEY]["edit"]),
    )
