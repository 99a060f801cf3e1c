"""For `streamlit run app.py`."""

import streamlit as st

from beliefscope_ui.hosts.app.server import MAIN, fittings

app = st.App(MAIN, **fittings())
