"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "sample_graphs" / "README.md"]

WITH_A_NEW_METHOD = """
import sys
import beliefscope.methods
beliefscope.methods.__path__.append(sys.argv[1])

from beliefscope_ui.desk import parts, recipes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.resources import Resources
desk = Desk(recipes.make(recipes.FIRST, Resources()), parts.PLAYGROUND)
assert b'{"do":"set","name":"inertia"}' in desk.handle({"do": "method", "value": "stubborn"})
desk.handle({"do": "set", "name": "inertia", "value": 4})
assert b"gives its belief from these" in desk.outcome.scene.chunk("0/sums/1/0")
assert desk.outcome.traces[0].settings["inertia"] == 4

from beliefscope_ui.hosts.cli import main
sys.argv[1:] = "run lecture --method stubborn --inertia 2 --max-iterations 1".split()
main()
"""


def examples(name):
    return re.findall(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "docs/rules.md"])
def test_examples_print_what_they_say(name, capsys):
    example = "\n".join(examples(name))
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example, re.MULTILINE)


@pytest.mark.parametrize(
    "name",
    ["usage", "formats", "relational", "iterative", "markov", "more-methods", "defaults", "saving", "notebooks", "why"],
)
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(examples(f"docs/{name}.md")), names)
    assert names["trace"].status == "converged"


def test_a_method_in_one_file_reaches_the_controls_the_player_and_the_command_line(tmp_path):
    (tmp_path / "stubborn.py").write_text(examples("docs/architecture.md")[0], encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", WITH_A_NEW_METHOD, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[3].split() == ["3", "red", "0.3000", "0.7000"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
