"""Downloads, which are often compressed. Their size and kind are known before they are held in memory."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO

from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.files import opened

MAX_BYTES = 250_000_000
_MOST_FILES = 1_000
_CHUNK = 1 << 18
_DEEPEST = 2
"""Tiles come zipped one by one, and people zip those together."""


def plain_name(name: str) -> str:
    """A file's name as it was before it was compressed."""
    file = PurePosixPath(name)
    return file.stem if file.suffix.lower() in (".gz", ".bz2", ".zip") else file.name


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile):
        raise FileError(
            path, "It cannot be unpacked: it is damaged or cut short. Download it again."
        ) from None


def _mark(file: IO[bytes]) -> bytes:
    mark = file.read(4)
    file.seek(0)
    return mark


class Download:
    """One file, unpacked. The `path` of an archive's member runs on from the archive's, for messages."""

    def __init__(self, path: Path, file: IO[bytes], size: int) -> None:
        self.path, self.name, self.size = path, plain_name(path.name), size
        self._stream: IO[bytes] | BufferedIOBase = file
        with _unpacking(path):
            if (mark := _mark(file)).startswith((b"\x1f\x8b", b"BZh")):
                self._stream = bz2.BZ2File(file) if mark.startswith(b"BZh") else gzip.GzipFile(fileobj=file)
                self.size = 0
                while self.size <= MAX_BYTES and (chunk := self._stream.read(_CHUNK)):
                    self.size += len(chunk)
        self.start = self.read(4096)

    def read(self, most: int | None = None) -> bytes:
        with _unpacking(self.path):
            self._stream.seek(0)
            return self._stream.read(most or self.size)


@contextmanager
def downloads(path: Path, suffixes: tuple[str, ...]) -> Iterator[list[Download]]:
    """A file or, if it is an archive, every member that has one of `suffixes`."""
    with opened(path, MAX_BYTES) as file:
        found, total = [], 0
        with _unpacking(path):
            for each in _files_in(path, file, path.stat().st_size, suffixes):
                found.append(each)
                if len(found) > _MOST_FILES:
                    raise FileError(path, f"It holds more than the limit of {_MOST_FILES:,} files.")
                if (total := total + each.size) > MAX_BYTES:
                    raise _too_large(path)
        if not found:
            raise FileError(path, f"This archive holds no {' or '.join(suffixes)} file.")
        yield found


def _too_large(path: Path) -> FileError:
    return FileError(path, f"Unpacked, it is larger than the limit of {MAX_BYTES // 1_000_000} MB.")


def _files_in(
    path: Path, file: IO[bytes], size: int, suffixes: tuple[str, ...], depth: int = 0
) -> Iterator[Download]:
    if depth == _DEEPEST or _mark(file) != b"PK\3\4":
        yield Download(path, file, size)
        return
    archive = zipfile.ZipFile(file)
    for member in archive.infolist():
        name = member.filename.replace("\\", "/").lstrip("/")
        last = name.rpartition("/")[2].lower()
        is_wanted = plain_name(last).endswith(suffixes) or (last.endswith(".zip") and not depth)
        # A Mac puts a hidden twin beside each file.
        if is_wanted and not last.startswith("._") and "__MACOSX/" not in name:
            if member.flag_bits & 1:
                raise FileError(path, "It is locked with a password. Unpack it first.")
            if member.file_size > MAX_BYTES:
                raise _too_large(path)
            yield from _files_in(path / name, archive.open(member), member.file_size, suffixes, depth + 1)
