"""Where the files that are not Python lie, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
PLAYER = PACKAGE / "player"
SHELL = PACKAGE / "hosts" / "app" / "shell"
"""Holds the main script. Beside a folder called pages, Streamlit would take over a cold server's deep links."""
_TOP = PACKAGE if (PACKAGE / "pages").is_dir() else PACKAGE.parents[1]
PAGES = _TOP / "pages"
CONFIG = _TOP / ".streamlit" / "config.toml"


def player_css() -> str:
    """Every sheet in styles/, with the layout first so that the others may overrule it."""
    sheets = sorted((PLAYER / "styles").glob("*.css"), key=lambda path: (path.stem != "layout", path.stem))
    return "\n".join(path.read_text(encoding="utf-8") for path in [PLAYER / "vendor" / "temml.css", *sheets])
