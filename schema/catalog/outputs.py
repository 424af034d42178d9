"""The one rule for every file that a designer asks us to write.

A file of another kind is never replaced. One of the same kind is first copied to a backup, unless it is a picture,
sheet or page that is still just as Hexwright made it.
"""

import contextlib
import hashlib
import json
import logging
import os
import re
from collections.abc import Iterable
from enum import Enum
from itertools import count
from pathlib import Path

from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import kind_of
from hexwright.schema.storage.files import MAX_FILE_BYTES, detected_text, read_bytes
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import write_atomically
from hexwright.schema.storage.source import parse_yaml

_MOST_BYTES = 1 << 30
_ROSTER_STEPS = ("sign-up", "add-bots", "play-event")


class Kind(Enum):
    SCENARIO = "a scenario"
    RULESET = "a ruleset"
    VARIANT = "a variant"
    PACK = "a pack"
    M44 = "a .m44 scenario"
    GAME = "a game log"
    EVENT = "a saved event"
    GAMES = "a table of games"
    STANDINGS = "a table of standings"
    PNG = "a PNG picture"
    SVG = "an SVG drawing"
    PDF = "a PDF"
    PAGE = "a web page"
    SCHEMA = "a JSON Schema"


_REMADE = (Kind.PNG, Kind.SVG, Kind.PDF, Kind.PAGE, Kind.SCHEMA)
_SIGNATURES = {
    Kind.PNG: rb"\x89PNG",
    Kind.PDF: rb"%PDF",
    Kind.PACK: rb"PK\x03\x04.{26}(manifest\.yaml|scenarios/|rulesets/|variants/|pictures/)",
}
_OPENINGS = {
    Kind.SVG: r"(<\?xml[^>]*>\s*)?<(!doctype )?svg",
    Kind.PAGE: r"<(!doctype )?html",
    Kind.GAMES: r'("?scenario"?\W)?"?game"?\W"?seed',
    Kind.STANDINGS: r'"?rank"?\W"?name',
}


def write_output(path: Path, content: str | bytes, kind: Kind, inputs: Iterable[Path] = ()) -> Path | None:
    """Write a file, and give the backup if one was made. Raises `FileError`, and then nothing has changed."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    with locked(path):
        earlier = check_output(path, kind, inputs)
        is_spare = earlier in (b"", data) or (kind in _REMADE and os.path.exists(_receipt(earlier)))  # noqa: PTH110
        backup = None if is_spare else back_up(path, earlier)
        write_atomically(path, data)
    if kind in _REMADE:
        with contextlib.suppress(OSError):
            _receipt(data).parent.mkdir(parents=True, exist_ok=True)
            _receipt(data).touch()
    if backup:
        logging.getLogger(__name__).warning("What was there before is now %s.", backup)
    return backup


def check_output(path: Path, kind: Kind, inputs: Iterable[Path] = ()) -> bytes:
    """What the file holds now. Raises `FileError` if it may not be replaced: ask before any long work."""
    # Unlike Path's, these tests do not raise for a name that no file could have.
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise FileError(path, "It cannot be saved: there is no such file or folder.")
    if not os.path.isfile(path):  # noqa: PTH113
        return b""
    if any(os.path.exists(each) and path.samefile(each) for each in inputs):  # noqa: PTH110
        raise FileError(path, "That is a file that this is made from. Choose another name.")
    earlier = read_bytes(path, _MOST_BYTES)
    if earlier.strip() and (found := kind_in(earlier)) is not kind:
        what = found.value if found else "a file of another kind"
        raise FileError(
            path, f"That is {what}, and {kind.value} is not written over it. Choose another name."
        )
    return earlier


def back_up(path: Path, content: bytes) -> Path:
    """Keep what a file held beside it, as `NAME.bak`, `NAME.2.bak` and so on."""
    names = (path.with_name(f"{path.name}{f'.{number}' * (number > 1)}.bak") for number in count(1))
    with locked(path):
        backup = next(name for name in names if not os.path.lexists(name))
        write_atomically(backup, content)
    return backup


def kind_in(content: bytes) -> Kind | None:
    """What a file is, by what it holds. Its name may say anything."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            return kind
    try:
        text = detected_text(content, Path()).lstrip()
    except FileError:
        return None
    for kind, opening in _OPENINGS.items():
        if re.match(opening, text, re.IGNORECASE):
            return kind
    return _kind_of_json(text) or _kind_of_yaml(text)


def _kind_of_json(text: str) -> Kind | None:
    try:
        data = json.loads(text, strict=False)
        if data.get("kind") == "game-log":
            hosted = any(step.get("by_hand") and step["do"] in _ROSTER_STEPS for step in data["steps"])
            return Kind.EVENT if hosted else Kind.GAME
        if "game_info" in data:
            return Kind.M44
        return Kind.SCHEMA if "json-schema.org" in data["$schema"] else None
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        return None


def _kind_of_yaml(text: str) -> Kind | None:
    try:
        name = kind_of(parse_yaml(text[:MAX_FILE_BYTES]), "")
    except FileError:
        # A draft that cannot be read is still somebody's work.
        stated = re.search(r"^kind:\W*(\w+)", text, re.MULTILINE)
        name = stated[1] if stated else ""
    return {"scenario": Kind.SCENARIO, "ruleset": Kind.RULESET, "variant": Kind.VARIANT}.get(name)


def _receipt(content: bytes) -> Path:
    """An empty file that says that Hexwright made these very bytes."""
    return library.home() / "cache" / "made" / hashlib.sha256(content).hexdigest()
