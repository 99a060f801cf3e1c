"""The app behind a proxy, under another name, after a restart, and once a visitor has gone."""

import select
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from beliefscope_ui.hosts.app import server as launcher
from driving import APP, choose, free_port, in_player, new_run, serving, visit


@contextmanager
def proxy(address, prefix, strip):
    """Forwards what lies under the prefix, and nothing else. / is a page that frames the playground."""

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            head = b""
            while b"\r\n\r\n" not in head and (more := self.request.recv(65536)):
                head += more
            method, _, rest = head.partition(b" ")
            if not rest.startswith(prefix.encode()):
                frame = (
                    f'<link rel=icon href="data:,"><iframe src="{prefix}/playground" width=1300 height=700></iframe>'
                )
                answer = f"200 OK\r\n\r\n<!doctype html>{frame}" if rest.startswith(b"/ ") else "404 Not Found\r\n\r\n"
                self.request.sendall(f"HTTP/1.0 {answer}".encode())
                return
            rest = rest.replace(b"Connection: keep-alive", b"Connection: close")
            with socket.create_connection(("127.0.0.1", int(address.split(":")[2].split("/")[0]))) as app:
                app.sendall(method + b" " + rest[len(prefix) * strip :])
                with suppress(OSError):
                    while data := (end := select.select([app, self.request], [], [])[0][0]).recv(65536):
                        (self.request if end is app else app).sendall(data)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 64

    with Server(("127.0.0.1", 0), Forward) as front:
        threading.Thread(target=front.serve_forever, daemon=True).start()
        yield front.server_address[1]
        front.shutdown()


def steps_and_answers(page):
    page.get_by_role("button", name="Next", exact=True).click()
    choose(page, "Method", "Mean field")
    expect(page.locator(".title")).to_contain_text("Mean field")
    expect(page.locator(".player")).to_have_attribute("data-step", "1")


def test_in_a_frame_under_a_prefix_that_is_stripped(page, server):
    with proxy(server, "/~/+", strip=True) as port:
        page.goto(f"http://127.0.0.1:{port}/")
        steps_and_answers(page.frames[1])
        page.goto("about:blank")


def test_the_manuals_recipe_for_a_proxy_and_then_a_restart(page, tmp_path):
    env = {"STREAMLIT_SERVER_BASE_URL_PATH": "course", "STREAMLIT_SERVER_ALLOWED_HOSTS": "class.localhost"}
    inner = free_port()
    with proxy(f"http://127.0.0.1:{inner}", "/course", strip=False) as port:
        with serving(APP, tmp_path, env, inner):
            visit(page, f"http://class.localhost:{port}/course/playground?generate=900~0.3~0.9~0.3~2~0&known=0.2")
            with new_run(page):
                in_player(page, "player.editor.send({op: 'remove-node', node: '5'})")
            with new_run(page):
                choose(page, "Method", "Mean field")
            page.get_by_role("button", name="Next", exact=True).click()
            step = in_player(page, "player.state.step")
            while not in_player(page, "player.keeper.safe"):
                page.wait_for_timeout(50)
            page.wait_for_url(f"**step={step}")
            assert not page.faults
        with serving(APP, tmp_path, env, inner):
            in_player(page, "player.editor.send({op: 'remove-node', node: '6'})")
            deadline = time.monotonic() + 60
            while in_player(page, "player.recording.graph.ids.length") != 898:
                assert time.monotonic() < deadline
                page.wait_for_timeout(100)
            expect(page.locator(".title")).to_contain_text("Mean field")
            assert in_player(page, "player.state.step") > 0
            page.close()
    page.faults[:] = [fault for fault in page.faults if not fault.startswith("console")]  # of the time away


def test_another_name_is_told_how_to_be_allowed(page, server):
    answer = page.request.get(server, headers={"Host": "class.localhost", "Accept": "text/html"})
    assert answer.status == 403
    assert "STREAMLIT_SERVER_ALLOWED_HOSTS" in answer.text()


@pytest.mark.parametrize(
    ("env", "host", "expected"),
    [
        ({}, None, ("127.0.0.1", ["localhost", "127.0.0.1"])),
        ({"STREAMLIT_SERVER_ALLOWED_HOSTS": "a.example"}, None, ("127.0.0.1", None)),
        ({"STREAMLIT_SERVER_ALLOWED_HOSTS": "a.example"}, "0.0.0.0", ("0.0.0.0", None)),
        ({"STREAMLIT_SERVER_ADDRESS": "0.0.0.0"}, None, (None, ["*"])),
    ],
)
def test_the_environment_overrules_the_defaults(monkeypatch, env, host, expected):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    config = launcher.configuration(None, host, browser=False)
    assert (config.get("server.address"), config.get("server.allowedHosts")) == expected
    assert (config.get("client.showErrorDetails") == "none") == bool(env)


def test_a_token_ends_when_its_page_closes(open_page, server):
    page, other = visit(open_page(), f"{server}/playground"), open_page()
    address = f"{server}/beliefscope/desk/{in_player(page, 'player.host.data.desk')}/file/workspace.json"
    assert other.request.get(address).ok
    page.close()
    deadline = time.monotonic() + 5
    while other.request.get(address).status != 404:
        assert time.monotonic() < deadline
