"""The ways to install and start it, outside the checkout."""

import json
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from driving import press, serving, visit
from support import ROOT


def run(*command, cwd):
    return subprocess.run([*map(str, command)], cwd=cwd, check=True, capture_output=True, text=True).stdout


def check_app(page, address, folder):
    """A deep link is the cold server's first visit, and the server listens on loopback alone."""
    visit(page, f"{address}/messages?case=loopy-bp&step=1")
    expect(page.locator(".heading")).to_have_text("Iteration 1 · node 3")
    press(visit(page, address), "ArrowRight")
    expect(page.locator(".answer")).to_have_text("0.17")
    server = psutil.Process(int((folder / "server.pid").read_text()))
    sockets = [each for process in (server, *server.children()) for each in process.net_connections()]
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(page, tmp_path, source):
    """The new environment borrows this one's libraries, but not its editable install."""
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT, cwd=tmp_path)
        (wanted,) = tmp_path.glob("*.whl")
    else:
        wanted = f"git+{ROOT.as_uri()}"
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    (Path(paths["purelib"]) / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    python = shutil.which("python", path=paths["scripts"])
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        wanted,
        cwd=tmp_path,
    )
    assert paths["purelib"] in run(python, "-c", "import beliefscope_ui as ui; print(ui.__file__)", cwd=tmp_path)
    command = shutil.which("beliefscope", path=paths["scripts"])
    assert json.loads(run(command, "run", "lecture", "--format", "json", cwd=tmp_path))["predictions"]["3"] == "red"
    with serving([command, "--no-browser", "--port"], tmp_path) as address:
        check_app(page, address, tmp_path)


def test_streamlit_run(page, tmp_path):
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(ROOT / "app.py"),
        "--server.headless=true",
        "--server.port",
    ]
    with serving(command, tmp_path) as address:
        check_app(page, address, tmp_path)
