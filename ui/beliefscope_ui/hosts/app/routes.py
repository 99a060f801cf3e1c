"""What the browser asks the server for outside Streamlit's reruns: scripts, chunks of a scene, and files."""

import gzip
import mimetypes
import zlib
from functools import cache
from weakref import WeakValueDictionary

from plotly.offline import get_plotlyjs, get_plotlyjs_version
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from beliefscope import InputError
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.files import make_file
from beliefscope_ui.player.assets import PLAYER, vis_network

scenes: WeakValueDictionary[str, Scene] = WeakValueDictionary()
"""By secret token. A scene is here for only as long as a visitor's session, or the lessons' cache, holds it."""

VIS = "/beliefscope/vis/9.1.2"
PLOTLY = f"/beliefscope/plotly/{get_plotlyjs_version()}/plotly.min.js"


@cache
def player_address() -> str:
    """It changes with the code, so a browser never mixes two releases' modules."""
    code = b"".join(path.read_bytes() for path in sorted(PLAYER.rglob("*.js")))
    return f"/beliefscope/player/{zlib.crc32(code):08x}"


def routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise
    return [
        Mount(player_address(), StaticFiles(directory=PLAYER)),
        Mount(VIS, StaticFiles(directory=vis_network().parent)),
        Route(PLOTLY, _plotly),
        Route("/beliefscope/scene/{token}/{kind}/{name:path}", _from_scene),
    ]


@cache
def _packed_plotly() -> bytes:
    """Streamlit would compress these 5 MB again for each visitor, while the others wait."""
    return gzip.compress(get_plotlyjs().encode(), compresslevel=1)


def _plotly(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_packed_plotly(), media_type="text/javascript", headers=headers)


def _from_scene(request: Request) -> Response:
    scene, name = scenes.get(request.path_params["token"]), request.path_params["name"]
    if scene is None:
        return PlainTextResponse("The server no longer holds this run. Reload the page.", 404)
    try:
        if request.path_params["kind"] == "chunk":
            data = scene.chunk(name)
        else:
            data = make_file(scene, name, request.query_params)
    except InputError as error:
        return PlainTextResponse(str(error), 400)
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(data, media_type="application/octet-stream", headers=headers)
