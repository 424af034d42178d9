"""Telling a game log by its first lines, without the wait that importing the engine is."""

import re
from pathlib import Path

_KIND = re.compile(rb'"kind"\s*:\s*"game-log"')


def is_game_log(path: Path) -> bool:
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            # With the zeros gone, UTF-16 reads as ASCII.
            return bool(_KIND.search(file.read(1000).replace(b"\0", b"")))
    except OSError:
        return False
