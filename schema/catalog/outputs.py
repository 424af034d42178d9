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
from dataclasses import dataclass
from enum import Enum
from itertools import count
from pathlib import Path

from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import kind_of
from hexwright.schema.storage.files import MAX_FILE_BYTES, detected_text, read_bytes
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import make_folder, write_atomically
from hexwright.schema.storage.source import parse_yaml

_MOST_BYTES = 1 << 30
_ROSTER_STEPS = ("sign-up", "add-bots", "play-event")


@dataclass(frozen=True)
class FileKind:
    title: str
    signature: bytes = b""
    """A pattern that such a file's bytes start with."""
    opening: str = ""
    """A pattern that such a file's text starts with."""
    remade: bool = False
    """It can be made again, so one that is still as Hexwright wrote it needs no backup."""

    def signs(self, content: bytes) -> bool:
        return bool(self.signature and re.match(self.signature, content, re.DOTALL))


class Kind(FileKind, Enum):
    """The kinds that a refusal can name. An export format may make a `FileKind` with a signature instead."""

    SCENARIO = "a scenario"
    RULESET = "a ruleset"
    VARIANT = "a variant"
    ART_SET = "an art set"
    CAMPAIGN = "a campaign"
    PROGRESS = "a campaign in progress", b"", r'\{\s*"kind":\s*"campaign-progress"'
    PACK = (
        "a pack",
        rb"PK\x03\x04.{26}(manifest\.yaml|campaigns/|scenarios/|rulesets/|variants/|art-sets/|pictures/)",
    )
    M44 = "a .m44 scenario"
    GAME = "a game log"
    EVENT = "a saved event"
    GAMES = "a table of games", b"", r'("?scenario"?\W)?"?game"?\W"?seed'
    STANDINGS = "a table of standings", b"", r'"?rank"?\W"?name'
    PNG = "a PNG picture", rb"\x89PNG", "", True
    SVG = "an SVG drawing", b"", r"(<\?xml[^>]*>\s*)?<(!doctype )?svg", True
    PDF = "a PDF", rb"%PDF", "", True
    PAGE = "a web page", b"", r"<(!doctype )?html", True
    SCHEMA = "a JSON Schema", b"", "", True


def write_output(
    path: Path, content: str | bytes, kind: FileKind, inputs: Iterable[Path] = ()
) -> Path | None:
    """Write a file, and give the backup if one was made. Raises `FileError`, and then nothing has changed."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    with locked(path):
        earlier = check_output(path, kind, inputs)
        is_spare = earlier in (b"", data) or (kind.remade and os.path.exists(_receipt(earlier)))  # noqa: PTH110
        backup = None if is_spare else back_up(path, earlier)
        write_atomically(path, data)
    if kind.remade:
        receipt = _receipt(data)
        with contextlib.suppress(OSError, FileError):
            make_folder(receipt.parent)
            receipt.touch()
    if backup:
        logging.getLogger(__name__).warning("What was there before is now %s.", backup)
    return backup


def check_output(path: Path, kind: FileKind, inputs: Iterable[Path] = ()) -> bytes:
    """What the file holds now. Raises `FileError` if it may not be replaced: ask before any long work."""
    # Unlike Path's, these tests do not raise for a name that no file could have.
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise FileError(path, "It cannot be saved: there is no such file or folder.")
    if not os.path.isfile(path):  # noqa: PTH113
        return b""
    if any(os.path.exists(each) and path.samefile(each) for each in inputs):  # noqa: PTH110
        raise FileError(path, "That is a file that this is made from. Choose another name.")
    earlier = read_bytes(path, _MOST_BYTES)
    if earlier.strip() and not kind.signs(earlier) and (found := kind_in(earlier)) is not kind:
        what = found.title if found else "a file of another kind"
        raise FileError(
            path, f"That is {what}, and {kind.title} is not written over it. Choose another name."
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
    for kind in Kind:
        if kind.signs(content):
            return kind
    try:
        text = detected_text(content, Path()).lstrip()
    except FileError:
        return None
    for kind in Kind:
        if kind.opening and re.match(kind.opening, text, re.IGNORECASE):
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
    # This spares parsing the file, and also knows a draft that cannot be parsed.
    if stated := re.search(r"^kind:[^\w\n]*([\w-]+)", text, re.MULTILINE):
        name = stated[1].lower()
    else:
        try:
            name = kind_of(parse_yaml(text[:MAX_FILE_BYTES]), "")
        except FileError:
            return None
    kinds = {"scenario": Kind.SCENARIO, "ruleset": Kind.RULESET, "variant": Kind.VARIANT}
    return (kinds | {"art-set": Kind.ART_SET, "campaign": Kind.CAMPAIGN}).get(name)


def _receipt(content: bytes) -> Path:
    """An empty file that says that Hexwright made these very bytes."""
    return library.home() / "cache" / "made" / hashlib.sha256(content).hexdigest()
