"""The example notebook, in a real JupyterLab and converted to HTML."""

import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from driving import free_port, watched_page
from support import ROOT

LAB = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@pytest.fixture
def jupyter(tmp_path):
    """Starts one of Jupyter's programs beside the notebook, away from the user's own settings."""
    shutil.copy(ROOT / "examples" / "tour.ipynb", tmp_path)
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env, started = os.environ | {name: str(tmp_path / ".home" / name) for name in homes}, []

    def start(*command):
        started.append(subprocess.Popen([sys.executable, "-m", *command], cwd=tmp_path, env=env))
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.wait()


def click_node(frame, node):
    x, y = frame.locator(".player").evaluate(
        "({player: {stage, recording: {graph}}}, node) => stage.camera.place(graph, graph.ids.indexOf(node))", node
    )
    frame.locator(".surface").click(position={"x": x, "y": y})


def test_an_edit_in_jupyterlab_is_read_in_the_next_cell(browser, jupyter, tmp_path):
    port, token = free_port(), secrets.token_hex(16)
    lab = jupyter("jupyterlab", *LAB, f"--port={port}", f"--IdentityProvider.token={token}")
    while not list(tmp_path.glob(".home/*/jpserver-*.json")):
        assert lab.poll() is None
        time.sleep(0.2)
    page = watched_page(browser, viewport={"width": 1366, "height": 1500})
    page.set_default_timeout(90_000)
    page.goto(f"http://127.0.0.1:{port}/lab/tree/tour.ipynb?token={token}")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'")

    def run(index, code=None):
        page.evaluate(
            """async ([index, code]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                if (code) notebook.activeCell.model.sharedModel.setSource(code);
                await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            [index, code],
        )
        return page.locator(".jp-Cell.jp-mod-active .jp-OutputArea-output")

    expect(run(1)).to_contain_text("9 nodes, 14 edges")
    run(3)
    frame = page.frame_locator(".jupyter-widgets iframe, .lm-Widget > iframe:not([class])")
    frame.get_by_role("button", name="Next", exact=True).click()
    expect(frame.locator(".answer")).to_have_text("0.17")
    expect(page.locator("iframe[title=Beliefscope]")).to_have_count(1)
    click_node(frame, "6")
    frame.locator('.editor button[data-key="1"]').click()
    expect(frame.get_by_role("button", name="Undo")).to_be_enabled()
    expect(run(5, "player.trace.predictions[6], player.trace.predictions[4], player.step")).to_have_text(
        "('red', 'red', 1)"
    )
    run(5, "player.step = 3")
    expect(frame.locator(".player")).to_have_attribute("data-step", "3")
    run(5, "player.trace = bs.run(bs.sample('karate'), 'loopy-bp')")
    expect(frame.get_by_role("button", name="Mr. Hi")).to_be_visible()
    assert not [fault for fault in page.faults if not fault.startswith("console")]
    page.context.close()


def test_the_example_runs_and_plays_as_html_without_a_network(browser, jupyter, tmp_path):
    assert jupyter("nbconvert", "--to=html", "--execute", "tour.ipynb").wait() == 0
    page = watched_page(browser, offline=True)
    page.goto((tmp_path / "tour.html").as_uri())
    expect(page.get_by_text("Your rule matches relational")).to_be_visible()
    first, second = (page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))
    first.get_by_role("button", name="Next", exact=True).click()
    expect(first.locator(".answer")).to_have_text("0.17")
    expect(second.locator(".pane-title").last).to_contain_text("Agreement 0.9")
    page.context.close()
