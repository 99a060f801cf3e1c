"""Who may reach a desk: whoever has its secret token, for as long as the page that was given it is connected."""

import secrets
from weakref import WeakKeyDictionary, WeakValueDictionary

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from beliefscope_ui.desk.desk import Desk

_desks: WeakValueDictionary[str, Desk] = WeakValueDictionary()
_granted: WeakKeyDictionary[Desk, tuple[str, str]] = WeakKeyDictionary()
"""Each desk's token, and its session's id."""


def grant(desk: Desk) -> str:
    """The desk's token. The session must keep the desk."""
    if desk not in _granted:
        context = get_script_run_ctx()
        assert context is not None
        _granted[desk] = secrets.token_urlsafe(16), context.session_id
        _desks[_granted[desk][0]] = desk
    return _granted[desk][0]


def find(token: str) -> Desk | None:
    """Streamlit keeps a closed session for an unstated time, so being in memory is not enough."""
    desk = _desks.get(token)
    return desk if desk and runtime.get_instance().is_active_session(_granted[desk][1]) else None
