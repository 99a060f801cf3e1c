"""Files as bytes, and bytes as text."""

import codecs
import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from beliefscope.core.errors import InputError
from beliefscope.formats import limits


class UnsupportedError(InputError):
    """A file that is not broken, but is of no kind that holds a graph. In an archive it is passed over."""


@dataclass(frozen=True)
class File:
    """An upload, a file from disk or from an archive, or pasted text."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    def text(self, encoding: str | None) -> str:
        """The contents, with one spelling for line ends, spaces and accented letters."""
        allowed = [_codec(encoding)] if encoding else ["utf_8", "utf_16", any_specified_encoding(self.data) or "cp1252"]
        match = from_bytes(self.data, cp_isolation=allowed, threshold=10).best()
        if match is None:
            raise InputError(
                f"{self.name} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
                "Save it as UTF-8, or name its encoding."
            )
        return as_it_looks(str(match).replace("\r\n", "\n").replace("\r", "\n"))


def as_it_looks(text: str) -> str:
    """Without the differences that no one can see, which copying from a web page or joining files leaves."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "").replace("\u00a0", " "))


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name.removesuffix("-sig")
    except LookupError, ValueError:
        raise InputError(f"There is no encoding '{encoding[:60]}'. Usual ones: utf-8, cp1252, mac-roman.") from None


def open_files(paths: Iterable[str | os.PathLike[str]]) -> list[File]:
    """Read files from disk, once their sizes are known to be within the limit."""
    files: list[File] = []
    total = 0
    for path in map(Path, paths):
        try:
            if path.is_dir():
                raise InputError(f"{path} is a folder. Name the files in it.")
            limits.check(total + path.stat().st_size, limits.BYTES, "bytes", str(path))
            with path.open("rb") as stream:
                # A pipe has no size until it is read.
                data = stream.read(path.stat().st_size or limits.BYTES + 1)
        except FileNotFoundError:
            raise InputError(f"There is no file {path}.") from None
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
        total += len(data)
        files.append(File(path.name, data))
    return files
