"""Installs what the checks need besides Python and Node.js: Chromium, Firefox, TeX and package.json's packages."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def run(program: str, *arguments: str) -> None:
    if status := subprocess.run([shutil.which(program) or program, *arguments], cwd=ROOT).returncode:
        sys.exit(status)


def from_debian(*packages: str) -> bool:
    """Install Debian's packages, if this is Debian and we may."""
    if not (Path("/etc/debian_version").exists() and os.geteuid() == 0 and "Debian" in Path("/etc/issue").read_text()):
        return False
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)
    return True


def prepare() -> None:
    browsers = [os.environ.get("BELIEFSCOPE_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not any(map(shutil.which, browsers)) and not from_debian("chromium"):
        run(sys.executable, "-m", "playwright", "install", "chromium")
    if not any(map(shutil.which, ["firefox-esr", "firefox"])):
        from_debian("firefox-esr")
    if not shutil.which("pdflatex"):
        from_debian("texlive-latex-recommended", "texlive-pictures")  # Beamer, and TikZ
    wanted = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["devDependencies"]
    manifests = {ROOT / "node_modules" / name / "package.json": version for name, version in wanted.items()}
    if not all(path.exists() and json.loads(path.read_bytes())["version"] == v for path, v in manifests.items()):
        run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund")


if __name__ == "__main__":
    prepare()
