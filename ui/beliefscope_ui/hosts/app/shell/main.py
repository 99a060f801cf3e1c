"""The script that Streamlit reruns: the frame around every page."""

import streamlit as st

from beliefscope_ui.hosts.app import navigation, server
from beliefscope_ui.player.assets import SHELL

st.set_page_config(page_icon=SHELL / "logo.svg", layout="wide")
st.logo(SHELL / "logo.svg", size="large")
# st.html would do, but its code loads late, and the page would first show without its style.
st.markdown(f"<style>{(SHELL / 'page.css').read_text(encoding='utf-8')}</style>", unsafe_allow_html=True)
server.warm.wait()
navigation.run()
