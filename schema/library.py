"""Finding scenarios, rulesets and variants: bundled, in the user's own folder, or by path."""

import os
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import platformdirs

from hexwright.schema.codecs import YAML_SUFFIXES, Context, Name
from hexwright.schema.data import value_at
from hexwright.schema.documents import read_source
from hexwright.schema.model import read_scenario
from hexwright.schema.problems import FileError

_FOLDERS = {"scenario": "battles", "ruleset": "rulesets", "variant": "variants"}


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    path: Path


def home() -> Path:
    """The user's folder for settings, autosaves and their own rules."""
    return Path(os.environ.get("HEXWRIGHT_HOME") or platformdirs.user_data_dir("Hexwright", appauthor=False))


def bundled_folder(kind: str) -> Path:
    return Path(str(resources.files("hexwright.scenarios"))) / _FOLDERS[kind]


def is_bundled(path: Path) -> bool:
    return path.resolve().parent in (bundled_folder(kind).resolve() for kind in _FOLDERS)


def own_folder(kind: str) -> Path:
    """Where the user keeps files of a kind that every scenario can then name."""
    return home() / f"{kind}s"


def files_of(kind: str) -> dict[str, Path]:
    """Every bundled or installed file of a kind, by id. A bundled id always means the bundled file."""
    found: dict[str, Path] = {}
    for folder in (bundled_folder(kind), own_folder(kind)):
        for path in sorted(folder.glob("[!.]*")):
            if path.suffix.lower() in YAML_SUFFIXES:
                found.setdefault(_id(path.stem), path)
    return found


def _id(name: str) -> str:
    return Name().read(name, Context())


def find(kind: str, name: str, folder: str = "") -> Path | None:
    """The file that an id names, or a path from `folder`."""
    if name.lower().endswith(YAML_SUFFIXES):
        path = Path(folder, name.replace("\\", "/"))
        # Unlike Path's, this test does not raise for a name that no file could have.
        return path if os.path.isfile(path) else None  # noqa: PTH113
    return files_of(kind).get(_id(name))


def listings(kind: str) -> list[Listing]:
    """What there is of a kind, with names for people. A damaged file is listed by its id."""
    return [Listing(id_, _name(kind, path) or id_, path) for id_, path in files_of(kind).items()]


def _name(kind: str, path: Path) -> str:
    try:
        data = read_source(path, kind).data
    except FileError:
        return ""
    if kind == "scenario":
        return read_scenario({"text": data.get("text")}).title
    return str(value_at(data, ("name",)) or "")
