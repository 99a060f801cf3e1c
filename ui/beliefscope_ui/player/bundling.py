"""The player's modules as one piece of text, for a page that must not ask for them one by one."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from beliefscope_ui.player.assets import PLAYER

_IMPORT = re.compile(r'(?:(?<=from ")|(?<=await import\("))\.[^"]+')
_DOCUMENTATION = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_AS_IS = " !\"$&'()*+,/:;=>@[\\]^`{|}"
"""In a data URL inside a script. Unlike base64, this leaves the code small, and easy to compress."""


def import_map(entry: str) -> str:
    """JSON that holds a module and all that it needs, each under the name player/PATH.

    A data URL cannot import a relative path, so those become names too.
    """
    found, waiting = dict[str, str](), [PLAYER / entry]
    while waiting:
        if (name := _module_name(module := waiting.pop())) not in found:
            source = _DOCUMENTATION.sub("", module.read_text(encoding="utf-8"))
            waiting += [module.parent / path for path in _IMPORT.findall(source)]
            found[name] = "data:text/javascript;charset=utf-8," + quote(_with_names(source, module.parent), _AS_IS)
    return json.dumps({"imports": found})


def _module_name(path: Path) -> str:
    return f"player/{path.resolve().relative_to(PLAYER.resolve()).as_posix()}"


def _with_names(source: str, folder: Path) -> str:
    return _IMPORT.sub(lambda found: _module_name(folder / found[0]), source)
