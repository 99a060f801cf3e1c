"""Writing files whole or not at all."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from beliefscope.core.errors import InputError


def save(files: Mapping[Path, bytes], make_folders: bool = False) -> None:
    """Write the files. If one cannot be written, none is changed.

    Each is first written in full beside its place, and only then do they all take their names.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            if make_folders:
                path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and not path.is_file():  # a pipe or a device has no old contents to keep
                path.write_bytes(data)
            else:
                drafts[path] = path.resolve().with_name(f".{secrets.token_hex(8)}.part")
                _draft(drafts[path], path, data)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _draft(draft: Path, path: Path, data: bytes) -> None:
    """The new contents, with the old file's permissions."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with draft.open("xb") as stream:
        if path.exists():
            shutil.copymode(path, draft)
        stream.write(data)
