"""Compiling what we export in Beamer frames, as a lecturer would."""

import re
import shutil
import subprocess

import pytest

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def compiled(folder, frames, document="beamer"):
    """The number of pages. Fails on any error, overfull box or missing character."""
    body = "\n".join(rf"\begin{{frame}}{{A title}}{'\n'}{frame}\end{{frame}}" for frame in frames)
    body = body if document == "beamer" else "\n".join(frames)
    packages = r"\usepackage{tikz}" * ("tikzpicture" in body)
    text = rf"\documentclass{{{document}}}{packages}\begin{{document}}{'\n'}{body}{'\n'}\end{{document}}"
    (folder / "talk.tex").write_text(text, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "talk.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    log = (folder / "talk.log").read_text(encoding="utf-8", errors="replace")
    assert not done.returncode, log[-2000:]
    assert re.findall(r"(?m)^(?:Overfull|Missing character).*", log) == []
    return int(re.search(r"Output written on talk.pdf \((\d+) page", log)[1])
