"""A pack's manifest, and the layout of its folders."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from hexwright.schema.base.codecs import Text
from hexwright.schema.base.filenames import is_portable
from hexwright.schema.base.migrations import FORMAT
from hexwright.schema.base.records import Record, entry, record

SUFFIX = ".hexpack"
MANIFEST = "manifest.yaml"
FOLDERS = {
    "campaign": "campaigns",
    "scenario": "scenarios",
    "ruleset": "rulesets",
    "variant": "variants",
    "art-set": "art-sets",
    "picture": "pictures",
}
USUAL_ID_ENDING = "-pack"
"""Of an id that was not chosen, but made from a file's name."""
LONGEST_ID = 80
LONGEST_TITLE = 200


@dataclass(frozen=True)
class _Matching(Text):
    pattern: str
    expects: str

    def schema(self) -> dict[str, Any]:
        # To Python, $ alone would let a line break follow.
        return {"type": "string", "pattern": rf"^({self.pattern})$(?!\n)", "x-expects": self.expects}


@record
class Content(Record):
    file: str = entry("", "Its path in the pack, such as `scenarios/raid.yaml`.", required=True)
    sha256: str = entry(
        "",
        "The checksum of its bytes.",
        title="SHA-256",
        required=True,
        codec=_Matching("[0-9a-f]{64}", "64 of the digits 0-9 and a-f"),
    )

    @property
    def kind(self) -> str:
        return kind_at(self.file)


@record
class PlugIn(Record):
    seam: Literal["command", "combat", "victory"] = entry(
        "victory", "The part of the rules that it supplies.", required=True, always=True
    )
    use: str = entry("", "What the rules call it.", required=True, refers="id")
    package: str = entry("", "The Python package that it comes in.")


@record
class Manifest(Record):
    kind: Literal["pack"] = entry("pack", "What the file holds.", always=True)
    format: int = entry(FORMAT, "The version of the file format.", always=True, low=1, high=FORMAT)
    id: str = entry(
        "",
        "The short name that it is installed under: small letters, digits and dashes. An upgrade has the same.",
        required=True,
    )
    version: str = entry(
        "",
        "Which edition of the pack this is, such as `1.2`.",
        required=True,
        codec=_Matching("[0-9][0-9A-Za-z.+-]{0,31}", "a number such as 1.0 or 2.1-beta"),
    )
    title: str = entry(
        "",
        "Its name, for people.",
        required=True,
        codec=_Matching(f".{{1,{LONGEST_TITLE}}}", f"one line of up to {LONGEST_TITLE} letters"),
    )
    authors: tuple[str, ...] = entry((), "Who made it.", always=True)
    licence: str = entry("", "What others may do with it.", always=True)
    description: str = entry("", "What it is, in a few lines.", long=True)
    plug_ins: tuple[PlugIn, ...] = entry(
        (), "Plug-ins that its rules need. They are never in the pack.", title="Plug-ins"
    )
    contents: tuple[Content, ...] = entry(
        (), "Every other file in the pack. Scenarios are shown in this order.", required=True
    )

    def files(self, kind: str) -> list[str]:
        return [content.file for content in self.contents if content.kind == kind]

    @property
    def name(self) -> str:
        return f"{self.title} {self.version}"

    @property
    def next_version(self) -> str:
        """`1.10` after `1.9`."""
        return re.sub(r"[0-9]{1,9}(?=[^0-9]*$)", lambda last: str(int(last[0]) + 1), self.version)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The version in a form that sorts: 1.10 comes after 1.9, and 2 is 2.0."""
        dotted = re.split(r"[^0-9.]", self.version)[0]
        return tuple(map(int, re.findall(r"[0-9]+", re.sub(r"(\.0*)+$", "", dotted))))


def is_id(text: str) -> bool:
    shaped = re.fullmatch(rf"\w[\w-]{{0,{LONGEST_ID - 1}}}", text)
    return bool(shaped) and text == text.lower() and is_portable(text)


@lru_cache(maxsize=2048)
def kind_at(path: str) -> str:
    """What a file of a pack is, going by its path. Nothing, if a pack has no place for it."""
    folder, _, name = path.partition("/")
    kind = next((kind for kind, each in FOLDERS.items() if each == folder), "")
    return kind if is_portable(name) and (kind == "picture" or name.endswith(".yaml")) else ""
