"""File locks, so that programs which run together lose none of each other's work."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.files import cause_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 60.0
"""Seconds to wait for a lock."""


def key_of(path: Path) -> str:
    """The same for every spelling of a path. Case is ignored, as Windows and macOS ignore it."""
    return _digest(os.path.realpath(path).casefold())


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lock a file or folder against other Hexwrights, from reading it to writing it back. It may be nested."""
    lock = lock_of(key_of(path))
    try:
        lock.acquire(timeout=PATIENCE, poll_interval=0.01)
    except TimeoutError:
        raise FileError(path, "It was not changed: another Hexwright is still working on it.") from None
    except OSError as error:
        cause = f"It was not changed: {tempfile.gettempdir()} cannot be used, because {cause_of(error)}."
        raise FileError(path, cause) from None
    try:
        yield
    finally:
        lock.release()


def lock_of(key: str) -> "BaseFileLock":
    # Imported here, so that commands which only read do not wait for it.
    from filelock import FileLock

    # Lock files cannot safely be deleted, so they are kept out of the designer's folders.
    folder = Path(tempfile.gettempdir(), f"locks-hexwright-{_digest(os.path.expanduser('~'))}")  # noqa: PTH111
    return FileLock(folder / key, is_singleton=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:16]
