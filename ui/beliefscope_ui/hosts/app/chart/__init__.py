"""A plotly chart that stays on the page when its figure changes.

`st.plotly_chart` makes a new widget for every new figure, and drops a click that was made on the old one.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import plotly.graph_objects as go
import streamlit as st

from beliefscope_ui.hosts.app import routes


@cache
def _source() -> str:
    code = (files(__name__) / "chart.js").read_text(encoding="utf-8")
    return f"await import({routes.ROOT} + '{routes.PLOTLY}');\n{code}"


def chart(figure: go.Figure, key: str, name: str = "", on_pick: Callable[[str], None] = lambda _: None) -> None:
    """Draw a figure. `on_pick` gets the `customdata` of a clicked mark, untrusted. `name` serves if it has no title."""

    def picked() -> None:
        if isinstance(value := st.session_state[key]["pick"], str):
            on_pick(value)

    st.components.v2.component("beliefscope_chart", js=_source(), isolate_styles=False)(
        key=key,
        data={"figure": figure.to_json(validate=False), "label": f"Chart: {figure.layout.title.text or name}"},
        height=figure.layout.height,
        on_pick_change=picked,
    )
