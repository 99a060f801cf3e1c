"""Writing a site into a folder that may hold an older one, and its owner's own files."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path

from beliefscope import InputError
from beliefscope.exports import save

LIST = "beliefscope-files.json"
"""Names the files that the last build wrote. No others are ever replaced or deleted."""


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files or none, and then delete those of the older site."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and a site needs a folder.")
    old = _written(folder)
    for name, data in files.items():
        path = folder / name
        if name not in old and path.exists() and not (path.is_file() and path.read_bytes() == data):
            raise InputError(f"Beliefscope did not write {path}, so it will not replace it. Choose another folder.")
    ours = [name for name in files if name in old or not (folder / name).exists()]
    save({folder / LIST: json.dumps(sorted(ours), indent=0).encode(), **{folder / n: files[n] for n in ours}}, True)
    for name in old - files.keys():
        with contextlib.suppress(OSError):  # it is gone already, or its folder is not empty
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def _written(folder: Path) -> set[str]:
    if not (folder / LIST).exists():
        return set()
    try:
        names = json.loads((folder / LIST).read_bytes())
        return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"{folder / LIST} cannot be read, so the old site's files cannot be told from yours. Choose another folder."
        ) from error
