"""Downloads, which are often compressed. Their size and kind are known before they are held in memory."""

import bz2
import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from typing import IO

from hexwright.schema.problems import FileError
from hexwright.schema.storage.files import opened

MAX_BYTES = 250_000_000
_CHUNK = 1 << 18


class Download:
    """A file or, if it is compressed, the file inside. Of an archive, the first with one of `suffixes`."""

    def __init__(self, path: Path, suffixes: tuple[str, ...]) -> None:
        self.path, self._suffixes = path, suffixes
        self.name = path.name
        self._stated_size: int | None = None
        with self._stream() as stream:
            self.start = stream.read(4096)
            self.size = self._stated_size or len(self.start)
            while self._stated_size is None and self.size <= MAX_BYTES and (chunk := stream.read(_CHUNK)):
                self.size += len(chunk)
        if self.size > MAX_BYTES:
            raise FileError(path, f"Unpacked, it is larger than the limit of {MAX_BYTES // 1_000_000} MB.")

    def read(self) -> bytes:
        with self._stream() as stream:
            return stream.read(self.size)

    @contextmanager
    def _stream(self) -> Iterator[IO[bytes] | BufferedIOBase]:
        with opened(self.path, MAX_BYTES) as file:
            mark = file.read(4)
            file.seek(0)
            try:
                if mark == b"PK\3\4":
                    yield self._member(zipfile.ZipFile(file))
                elif mark.startswith((b"\x1f\x8b", b"BZh")):
                    yield bz2.BZ2File(file) if mark.startswith(b"BZh") else gzip.GzipFile(fileobj=file)
                else:
                    self._stated_size = self.path.stat().st_size
                    yield file
            except (OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile):
                cause = "It cannot be unpacked: it is damaged or cut short. Download it again."
                raise FileError(self.path, cause) from None

    def _member(self, archive: zipfile.ZipFile) -> IO[bytes]:
        for member in archive.infolist():
            name = member.filename.rpartition("/")[2]
            # A Mac puts a hidden twin beside each file.
            if name.lower().endswith(self._suffixes) and not name.startswith("._"):
                self.name, self._stated_size = name, member.file_size
                return archive.open(member)
        raise FileError(self.path, f"This archive holds no {' or '.join(self._suffixes)} file.")
