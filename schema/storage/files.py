"""Reading a file within a limit, and its text as people really save it."""

import contextlib
import errno
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from hexwright.schema.base.problems import FileError

MAX_FILE_BYTES = 8_000_000

_NEVER = (
    # It is mistaken for the Windows code page that Polish and Czech files are really in.
    "iso-8859-2"
    # These are written in ASCII signs, so UTF-8 with a + or a ~ in it could pass for one.
    " utf-7 hz iso2022_jp_2 iso2022_jp_2004 iso2022_jp_ext iso2022_kr"
    # These are little used, and would take Western files that have few accents. cp850 reads cp437's letters.
    " cp1257 cp1258 iso8859-3 iso8859-4 iso8859-10 iso8859-13 iso8859-14 iso8859-16 hp-roman8 koi8-t kz1048 ptcp154"
    " cp437 cp720 cp737 cp775 cp852 cp855 cp856 cp858 cp860 cp861 cp862 cp863 cp864 cp865 cp869 cp1006 cp1125"
    " mac-greek mac-iceland mac-turkish"
)
_NAME_END = r"""[\t\r\n,;:"<>{}]"""
_NOT_TEXT = "It is not a text file, or it is damaged."


def cause_of(error: OSError) -> str:
    # Windows refuses to open a folder as it refuses a forbidden file.
    if os.name == "nt" and error.errno == errno.EACCES and error.filename and Path(error.filename).is_dir():
        return "that is a folder, not a file"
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
                raise too_large(path, limit)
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
        raise too_large(path, limit)
    return content


def too_large(path: Path, limit: int) -> FileError:
    return FileError(path, f"It is larger than the limit of {limit // 1_000_000} MB.")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, in whichever encoding it was saved."""
    return text_of(read_bytes(path, limit), path)


def text_of(content: bytes, path: Path) -> str:
    """The same, for bytes that have been read from `path` already. The designer is told of any doubt."""
    text = detected_text(content, path)
    if doubt := doubt_about(text, content):
        logging.getLogger(__name__).warning("%s: %s", path.name, doubt)
    return text


def doubt_about(text: str, content: bytes) -> str:
    """Only Unicode can be told for sure. For any other encoding, this shows a name as it was read."""
    letter = None if text.isascii() or b"\0" in content else re.search(r"[^\0-\x7f]", text)
    if letter is None or letter[0].encode() in content:
        return ""
    before, after = text[: letter.start()][-40:], text[letter.start() :][:40]
    name = re.split(_NAME_END, before)[-1] + re.split(_NAME_END, after)[0]
    return f"It is not saved as UTF-8, so its letters were worked out. If “{name.strip()}” is wrong, save it as UTF-8."


def read_utf8(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file that comes with Hexwright, or that only Hexwright writes. It spares loading chardet."""
    return _decoded(read_bytes(path, limit), "utf-8", path)


def detected_text(content: bytes, path: Path) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=len(content) or 1, exclude_encodings=_NEVER.split())
    if not found["encoding"]:
        raise FileError(path, _NOT_TEXT)
    return _decoded(content, found["encoding"], path)


def _decoded(content: bytes, encoding: str, path: Path) -> str:
    try:
        text = content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise FileError(path, _NOT_TEXT) from None
    if "\0" in text:
        raise FileError(path, _NOT_TEXT)
    # Old DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\x1a\s*\Z", "", text)
    if not text.strip():
        raise FileError(path, "The file is empty.")
    return text
