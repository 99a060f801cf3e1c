"""Unpacking, in memory and within a budget. Nothing is written to disk."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable
from typing import IO, Any

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.files import File

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]1AY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_CHUNK = 1 << 22


class Unpacker:
    """Opens all the archives of one reading, which share the limit on unpacked bytes."""

    _bytes = _files = 0

    def members(self, file: File) -> list[File] | None:
        """What an archive or a compressed file holds, or None if the file is neither."""
        try:
            if file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                return self._zip(file)
            for magic, opener in _COMPRESSIONS.items():
                if re.match(magic, file.data):
                    inner = File(file.stem, self._read(opener(io.BytesIO(file.data)), file.name))
                    return self._tar(inner) if _is_tar(inner) else [inner]
            return self._tar(file) if _is_tar(file) else None
        except InputError:
            raise
        except Exception as error:  # each kind of archive has its own errors
            raise InputError(f"{file.name} is damaged or cut short ({str(error)[:100]}).") from error

    def _zip(self, file: File) -> list[File]:
        # Counting the directory's entries first keeps zipfile from building an object for each.
        self._count(file.data.count(b"PK\x01\x02"), file.name)
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            entries = [entry for entry in archive.infolist() if entry.filename and not entry.is_dir()]
            self._reserve(sum(entry.file_size for entry in entries), file.name)
            if any(entry.flag_bits & 1 for entry in entries):
                raise InputError(f"{file.name} is protected by a password. Unpack it first.")
            if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
                raise InputError(f"{file.name} uses an unusual kind of compression. Unpack it first.")
            return [File(entry.filename, self._read(archive.open(entry), file.name)) for entry in entries]

    def _tar(self, file: File) -> list[File]:
        members = []
        with tarfile.open(fileobj=io.BytesIO(file.data), mode="r:") as archive:
            for entry in archive:
                self._count(1, file.name)
                if entry.isfile() and not entry.issparse():
                    data = file.data[entry.offset_data : entry.offset_data + entry.size]
                    if len(data) != entry.size:
                        raise EOFError(f"{entry.name} is incomplete")
                    members.append(File(entry.name.encode(errors="replace").decode().removeprefix("./"), data))
        return members

    def _read(self, stream: IO[bytes], origin: str) -> bytes:
        """Read by pieces, because a declared size may be false."""
        unpacked = io.BytesIO()
        while piece := stream.read(_CHUNK):
            self._reserve(len(piece), origin)
            self._bytes += unpacked.write(piece)
        return unpacked.getvalue()

    def _reserve(self, size: int, origin: str) -> None:
        limits.check(self._bytes + size, limits.UNPACKED_BYTES, "unpacked bytes", origin)

    def _count(self, files: int, origin: str) -> None:
        self._files += files
        limits.check(self._files, limits.FILES, "files", origin)


def _is_tar(file: File) -> bool:
    return file.data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.data[:257]
