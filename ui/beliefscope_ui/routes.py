"""What the player asks the server for outside Streamlit's reruns: its code, chunks of a scene, and files."""

import mimetypes
import zlib
from functools import cache
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from beliefscope import InputError
from beliefscope_ui.assets import PLAYER, vis_network
from beliefscope_ui.scene import Scene
from beliefscope_ui.scene.files import make_file

scenes: WeakValueDictionary[str, Scene] = WeakValueDictionary()
"""By secret token. A scene is here for only as long as a visitor's session, or the lessons' cache, holds it."""

VIS = "/beliefscope/vis/9.1.2"


@cache
def player_address() -> str:
    """It changes with the code, so a browser never mixes two releases' modules."""
    code = b"".join(path.read_bytes() for path in sorted(PLAYER.glob("*.js")))
    return f"/beliefscope/player/{zlib.crc32(code):08x}"


def routes() -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise
    return [
        Mount(player_address(), StaticFiles(directory=PLAYER)),
        Mount(VIS, StaticFiles(directory=vis_network().parent)),
        Route("/beliefscope/scene/{token}/{kind}/{name:path}", _from_scene),
    ]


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
