"""Writes that are all or nothing."""

import contextlib
import errno
import os
import re
import secrets
import shutil
import time
from functools import cache
from pathlib import Path

from hexwright.schema.base.problems import FileError
from hexwright.schema.storage import locks
from hexwright.schema.storage.files import cause_of

Stamp = tuple[int, int, int]

_DRAFT = re.compile(r"\.hexwright-([0-9a-f]{12,16})(-[0-9a-f]{8})?(\.tmp)?")
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def stamp_of(path: Path) -> Stamp | None:
    """What changes whenever a file does. None if there is no file."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file in one step. If anything fails, the old file is whole."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    # Through a link, write the file that it points to and leave the link.
    target = Path(os.path.realpath(path))
    _clear_once(target.parent)
    draft = draft_beside(target)
    with locks.locked(target):
        try:
            if target.exists() and not target.is_file():
                raise OSError(errno.EISDIR, "")
            if target.exists() and not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, "")
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            move(draft, target)
        except OSError as error:
            raise FileError(path, f"It cannot be saved: {cause_of(error)}.") from None
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, f"This folder cannot be made: {error.strerror}.") from None


def move(source: Path, target: Path) -> None:
    """Rename a file or folder, over any file that is there. Raises `OSError`.

    Windows refuses while a virus scanner, the indexer or a viewer has either open, which seldom lasts long.
    """
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    raise OSError(errno.EBUSY, "another program has it open. Close it there, and try again")


def draft_beside(target: Path) -> Path:
    """A hidden name for what is to become `target`. Use it only while `target` is locked."""
    return target.parent / f".hexwright-{locks.key_of(target)}-{secrets.token_hex(4)}.tmp"


def clear_drafts(folder: Path) -> None:
    """Delete what killed programs left in a folder: the drafts that no other program has the lock for."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(".hexwright-*"):
            if match := _DRAFT.fullmatch(draft.name):
                with contextlib.suppress(OSError), locks.lock_of(match[1]).acquire(blocking=False):
                    shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


# Listing the folder at each write would make converting many files quadratic.
_clear_once = cache(clear_drafts)
