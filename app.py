"""For `streamlit run app.py`."""

import streamlit as st

from beliefscope_ui.hosts.app.routes import routes
from beliefscope_ui.hosts.app.server import MAIN, warm_up

warm_up()
app = st.App(MAIN, routes=routes())
