"""Reading a file within a limit, and its text as people really save it."""

import codecs
import contextlib
import errno
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hexwright.schema.problems import FileError

MAX_FILE_BYTES = 8_000_000

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Bytes that are not UTF-8, as `surrogateescape` marks them. No Western word has four in a row.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_ANOTHER_ALPHABET = re.compile("[\udca1-\udcff]{4}")


def cause_of(error: OSError) -> str:
    causes = {
        errno.ENOENT: "there is no such file or folder",
        errno.EISDIR: "that is a folder, not a file",
        errno.ENOSPC: "the disk is full",
        errno.ENOTDIR: "there is no such file or folder",
        errno.EACCES: "you do not have permission",
        errno.EROFS: "the disk is read-only",
    }
    return causes.get(error.errno or 0, (error.strerror or str(error)).lower())


@contextlib.contextmanager
def opened(path: Path, limit: int) -> Iterator[IO[bytes]]:
    """A file to read from, unless it is larger than the limit."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise _too_large(path, limit)
            yield file
    except OSError as error:
        raise FileError(path, f"It cannot be opened: {cause_of(error)}.") from None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with opened(path, limit) as file:
        return read_within(file, path, limit)


def read_within(stream: IO[bytes], path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """All of a stream, such as a pipe, whose size cannot be known beforehand."""
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise _too_large(path, limit)
    return content


def _too_large(path: Path, limit: int) -> FileError:
    return FileError(path, f"It is larger than the limit of {limit // 1_000_000} MB.")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, from UTF-8, UTF-16 or Western Windows bytes."""
    return text_of(read_bytes(path, limit), path)


def text_of(content: bytes, path: Path) -> str:
    """The same, for bytes that have been read from `path` already."""
    text = _decode(content)
    if text is None or "\0" in text:
        raise FileError(path, "It is not a text file, or it is damaged.")
    text = (text if text.isascii() else _as_western(text, path)).lstrip("\ufeff")
    # Old DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\x1a\s*\Z", "", text)
    if not text.strip():
        raise FileError(path, "The file is empty.")
    return text


def _as_western(text: str, path: Path) -> str:
    if foreign := _ANOTHER_ALPHABET.search(text):
        cause = "Its letters are in an encoding that cannot be told for sure. Save it as UTF-8."
        raise FileError(path, cause, text.count("\n", 0, foreign.start()) + 1)
    # Byte by byte, because one pasted line may differ from the rest.
    return _STRAY_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text)


def _decode(content: bytes) -> str | None:
    marked = [encoding for mark, encoding in _MARKS if content.startswith(mark)]
    if not marked and b"\0" in content[:2]:
        marked = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    try:
        return content.decode(marked[0]) if marked else content.decode("utf-8", "surrogateescape")
    except UnicodeDecodeError:
        return None
