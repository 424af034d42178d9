"""Telling a game's file by its name or its first lines, without the wait that importing the engine is."""

import re
from pathlib import Path

_KIND = re.compile(rb'"kind"\s*:\s*"game-log"')
_FEEDBACK = re.compile(rb'"playtest"\s*:\s*\{')


def _start_of(path: Path, length: int) -> bytes:
    try:
        if path.suffix.lower() != ".json" or not path.is_file():
            return b""
        with path.open("rb") as file:
            # With the zeros gone, UTF-16 reads as ASCII.
            return file.read(length).replace(b"\0", b"")
    except OSError:
        return b""


def is_game_log(path: Path) -> bool:
    return bool(_KIND.search(_start_of(path, 1000)))


def is_turn(path: Path) -> bool:
    """A mail program may have added an ending of its own."""
    return ".hexturn" in [suffix.lower() for suffix in path.suffixes]


def is_result(path: Path) -> bool:
    """Whether a game log was made to be sent to the designer."""
    return bool(_FEEDBACK.search(_start_of(path, 20_000)))
