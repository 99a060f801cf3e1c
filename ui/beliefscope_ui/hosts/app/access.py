"""Who may reach the app, and who may reach a desk.

A desk is for whoever has its secret token, for as long as the page that was given it is connected.
"""

import secrets
from weakref import WeakKeyDictionary, WeakValueDictionary

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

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


class NamedHosts:
    """Streamlit refuses a page's connection under a name that it was not given. That page would stay blank."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        answer = self._app
        if "text/html" in headers.get("accept", "") and not is_host_allowed(headers.get("host")):
            answer = PlainTextResponse(
                f"This Beliefscope server does not answer to the name in {headers.get('host')}. To allow it, "
                "put the name in the environment variable STREAMLIT_SERVER_ALLOWED_HOSTS and start the server again.",
                403,
            )
        await answer(scope, receive, send)
