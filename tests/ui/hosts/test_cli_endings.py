"""How the command ends when the disk is full or the user interrupts it. Each test is a real process."""

import os
import signal
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")
COMMAND = [sys.executable, "-m", "beliefscope_ui"]


def on_a_small_disk(*arguments, room=200, **more):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run([*COMMAND, *map(str, arguments)], preexec_fn=limit, stderr=subprocess.PIPE, text=True, **more)


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (tmp_path / "lesson.html").write_text("the old lesson")
    done = on_a_small_disk("export", "lecture", "--output", tmp_path / "lesson.html")
    assert (done.returncode, "lesson.html cannot be written" in done.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the old lesson"]


@pytest.mark.parametrize(("format", "unbuffered"), [("csv", "1"), ("csv", ""), ("table", "1")])
def test_cut_output_gets_one_message_and_a_failing_status(tmp_path, format, unbuffered):
    with (tmp_path / "out").open("wb") as out:
        environment = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
        done = on_a_small_disk("run", "lecture", "--format", format, stdout=out, env=environment)
    assert done.returncode == 1
    assert done.stderr.splitlines()[1:] == ["Error: File too large. The output is incomplete."]


def test_ctrl_c_while_it_starts_is_silent():
    program = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, about: event == "import" and about[0] == "numpy" and os.kill(os.getpid(), signal.SIGINT))
from beliefscope_ui.hosts.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "run", "lecture"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGINT, "", "")
