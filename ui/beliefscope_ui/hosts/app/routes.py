"""What the browser asks the server for outside Streamlit's reruns: scripts, and all that passes to and from a desk."""

import gzip
import json
import mimetypes
import zlib
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles

from beliefscope import InputError
from beliefscope.core import limits
from beliefscope.core.untrusted import Fields
from beliefscope_ui.desk.part import Attached
from beliefscope_ui.hosts.app import access
from beliefscope_ui.hosts.site import code, runtime
from beliefscope_ui.player.assets import PLAYER

PLOTLY = f"beliefscope/plotly/{version('plotly')}/plotly.min.js"
RUNTIME, CODE = f"beliefscope/{runtime.NAME}", "beliefscope/python.bin"
"""The browser's Python, and ours for it."""

ROOT = "performance.getEntriesByType('resource').find((it) => it.name.includes('/static/js/')).name"
ROOT += ".replace(/static\\/js\\/[^/]*$/, '')"
"""JavaScript for the app's address as the browser sees it, whatever a proxy has put in front: where Streamlit's own
scripts came from. The addresses here are relative to it."""

_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_LONGEST_MESSAGE = 2**24


@cache
def player_address() -> str:
    """It changes with the code, so a browser never mixes two releases' modules."""
    code = b"".join(path.read_bytes() for path in sorted(PLAYER.rglob("*.js")))
    return f"beliefscope/player/{zlib.crc32(code):08x}"


def routes() -> list[BaseRoute]:
    """Each answers under any prefix, since Streamlit's `server.baseUrlPath` applies to its own routes alone."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise
    answers = {
        f"{player_address()}/{{name:path}}": _files_in(PLAYER),
        f"{RUNTIME}/{{name:path}}": _files_in(runtime.place()),
        CODE: _code,
        PLOTLY: _plotly,
        "beliefscope/desk/{token}/{kind}/{name:path}": _from_desk,
        "beliefscope/desk/{token}/{kind}": _from_desk,
    }
    return [Route(f"/{{prefix:path}}{path}", answer, methods=["GET", "POST"]) for path, answer in answers.items()]


def _files_in(folder: Path) -> Callable[[Request], Awaitable[Response]]:
    files = StaticFiles(directory=folder, check_dir=False)

    async def answer(request: Request) -> Response:
        response = await files.get_response(request.path_params["name"], request.scope)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response

    return answer


@cache
def _packed_plotly() -> bytes:
    """Streamlit would compress these 5 MB again for each visitor, while the others wait."""
    from plotly.offline import get_plotlyjs

    return gzip.compress(get_plotlyjs().encode(), compresslevel=1)


def _plotly(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_packed_plotly(), media_type="text/javascript", headers=headers)


@cache
def _packed_code() -> bytes:
    return code.archive(code.bundled())


def _code(_: Request) -> Response:
    return Response(_packed_code(), headers={"Cache-Control": "no-cache"}, media_type="application/octet-stream")


async def _from_desk(request: Request) -> Response:
    desk, name = access.find(request.path_params["token"]), request.path_params.get("name", "")
    if desk is None:
        return PlainTextResponse("The server no longer holds this desk.", 404)
    data: bytes | None
    try:
        match request.method, request.path_params["kind"]:
            case "POST", "message":
                data = await run_in_threadpool(desk.handle, *_opened(await _body(request)))
            case "GET", "chunk":
                data = await run_in_threadpool(desk.chunk, *name.partition("/")[::2])
            case "GET", "file":
                data = await run_in_threadpool(desk.file, name, request.query_params)
            case "GET", "progress":
                data = desk.progress.encode()
            case _:
                raise InputError("A desk has no such address.")
    except InputError as error:
        return PlainTextResponse(str(error), 400)
    return Response(data, 204 if data is None else 200, _PRIVATE, "application/octet-stream")


async def _body(request: Request) -> bytes:
    length = request.headers.get("content-length", "")
    if not length.isdecimal():
        raise InputError("A message must state its length.")
    if int(length) > limits.BYTES + _LONGEST_MESSAGE:
        limits.check(int(length), limits.BYTES, "bytes", "The upload")
    return await request.body()


def _opened(body: bytes) -> tuple[object, list[Attached]]:
    """A line of JSON with the message and its files' names and sizes, and then those files."""
    start = body.find(b"\n") + 1 or len(body)
    limits.check(start, _LONGEST_MESSAGE, "bytes", "The message")
    try:
        head = Fields(json.loads(body[:start]), "The message")
        listed = [Fields(each, "A file") for each in head.value("files")]
    except ValueError, RecursionError, TypeError:
        raise InputError("The message is damaged.") from None
    files = []
    for file in listed:
        files.append(Attached(file.text("name"), body[start : start + file.count("size")]))
        start += file.count("size")
    return head.value("message"), files
