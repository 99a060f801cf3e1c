"""The libraries inside the player are those that package.json pins."""

import json
import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_each_vendored_file_is_its_pinned_package_with_its_licence():
    tool, pins = runpy.run_path(ROOT / "tools" / "vendor.py"), json.loads((ROOT / "package.json").read_bytes())
    shipped = {path.name: path.read_text(encoding="utf-8") for path in tool["VENDOR"].iterdir()}
    assert [name for name, text in tool["files"]().items() if shipped[name] != text] == []
    for text in (text for name, text in shipped.items() if name.endswith(".js")):
        package, version = re.search(r"/\*! (\S+) (\S+),", text).groups()
        assert pins["devDependencies"][package] == version
        assert "Permission is hereby granted" in text
