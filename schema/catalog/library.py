"""Finding files of every kind: bundled, the user's own, in installed packs, or by path."""

import logging
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path

import platformdirs

from hexwright.schema.base.codecs import YAML_SUFFIXES, Context, Name
from hexwright.schema.base.data import value_at
from hexwright.schema.base.filenames import numbered
from hexwright.schema.base.migrations import upgraded
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import read_record
from hexwright.schema.catalog.documents import a_kind, read_source
from hexwright.schema.model.manifest import FOLDERS, MANIFEST, SUFFIX, Manifest
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.files import read_bytes, read_text
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import make_folder, write_atomically

OWN_ENDING = "-own"
"""What is added to the name of a user's file that has the name of a bundled one."""

_BUNDLED = {
    "scenario": "battles",
    "ruleset": "rulesets",
    "variant": "variants",
    "art-set": "art-sets",
    "campaign": "campaigns",
}
_ELSEWHERE = "elsewhere.txt"
_OURS = "bundled/"
_FIRST_BUNDLED = {
    "ruleset": "card-battles card-battles-expanded horse-and-musket squad-battles",
    "variant": """air-observers attrition blitz blown-bridge cliffs command-points commissar desert growing-hand
        gung-ho hit-back italian-army night no-air-power one-deck permanent-medals resistance-fighters round-robin
        short-rules slow-armor slow-landing teams weather""",
}


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    path: Path


def home() -> Path:
    """The user's folder for settings, autosaves and their own rules."""
    return Path(os.environ.get("HEXWRIGHT_HOME") or platformdirs.user_data_dir("Hexwright", appauthor=False))


@cache
def bundled_folder(kind: str) -> Path:
    return Path(str(resources.files("hexwright.scenarios"))) / _BUNDLED[kind]


@cache
def _real_bundled_folders() -> frozenset[Path]:
    return frozenset(bundled_folder(kind).resolve() for kind in _BUNDLED)


def is_bundled(path: Path) -> bool:
    """A campaign's own battles are in a folder beside it."""
    return not _real_bundled_folders().isdisjoint(path.resolve().parents[:2])


def own_folder(kind: str) -> Path:
    """Where the user keeps files of a kind that every scenario can then name."""
    return home() / f"{kind}s"


def bundled_files(kind: str) -> dict[str, Path]:
    return _files_in(bundled_folder(kind))


def own_files(kind: str) -> dict[str, Path]:
    """The user's own: those in their folder, and those that they have listed from elsewhere.

    One whose name is taken gets another, such as `night-own`.
    """
    bundled, found, renamed = bundled_files(kind), dict[str, Path](), []
    folder = own_folder(kind)
    for id_, name in _yaml_in(folder):
        if id_ in bundled or id_ in found:
            renamed.append((id_ + OWN_ENDING * (id_ in bundled), folder / name))
        else:
            found[id_] = folder / name
    listed = filter(os.path.isfile, listed_scenarios(kind))
    for stem, path in (*((id_from(path.stem), path) for path in listed), *renamed):
        found[next(id_ for id_ in numbered(stem) if id_ not in found and id_ not in bundled)] = path
    return found


def packed_files(kind: str) -> dict[str, Path]:
    """What the installed packs hold, in their order, by ids such as `normandy/raid`."""
    found = {}
    for pack, folder in pack_folders().items():
        order = _order_in(folder) if kind == "scenario" else {}
        files = _files_in(folder / FOLDERS[kind])
        for id_ in sorted(files, key=lambda id_: order.get(f"{FOLDERS[kind]}/{files[id_].name}", len(order))):
            if not _bundled_original(kind, files[id_]):
                found[f"{pack}/{id_}"] = files[id_]
    return found


def files_of(kind: str) -> dict[str, Path]:
    """Every bundled, own or installed file of a kind, by id. A bundled id always means the bundled file."""
    return bundled_files(kind) | own_files(kind) | packed_files(kind)


def _yaml_in(folder: Path) -> list[tuple[str, str]]:
    """The id and name of each file. Every look-up lists folders, so this makes no paths."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208
    except OSError:
        return []
    names = [name for name in names if name.lower().endswith(YAML_SUFFIXES) and not name.startswith(".")]
    return [(id_from(name.rpartition(".")[0]), name) for name in names]


def _files_in(folder: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for id_, name in _yaml_in(folder):
        found.setdefault(id_, folder / name)
    return found


def _file_in(folder: Path, id_: str) -> Path | None:
    return next((folder / name for each, name in _yaml_in(folder) if each == id_), None)


@lru_cache(maxsize=4096)
def id_from(name: str) -> str:
    return Name().read(name, Context())


def find(kind: str, name: str, folder: str = "") -> Path | None:
    """The file that an id names, or a path from `folder`. Within a pack, an id means the pack's own file first.

    Outside it, that is `pack/id`, or the id alone while nothing else has it.
    """
    if name.lower().endswith(YAML_SUFFIXES):
        path = Path(folder, name.replace("\\", "/"))
        # Unlike Path's, this test does not raise for a name that no file could have.
        return path if os.path.isfile(path) else None  # noqa: PTH113
    id_ = id_from(name.replace("\\", "/").removeprefix(_OURS))
    if (pack := pack_around(folder)) and (packed := _file_in(pack / FOLDERS[kind], id_)):
        return _bundled_original(kind, packed) or packed
    if found := bundled_files(kind).get(id_):
        if message := passed_over(kind, id_):
            _warn_once(message)
        return found
    if found := own_files(kind).get(id_):
        return found
    matches = list(_packed_as(kind, id_).values())
    return matches[0] if len(matches) == 1 else None


def passed_over(kind: str, name: str, folder: str = "") -> str:
    """If a name means a bundled file and the user has one of that name too, a sentence that names both."""
    id_, pack = id_from(name), pack_around(folder)
    own = own_folder(kind)
    namesakes = [own / file for each, file in _yaml_in(own) if each == id_]
    if kind == "scenario":
        namesakes += [path for path in listed_scenarios() if id_from(path.stem) == id_]
    if not namesakes or not (bundled := bundled_files(kind).get(id_)):
        return ""
    if pack and _file_in(pack / FOLDERS[kind], id_):
        return ""
    return " ".join(
        f"“{id_}” means the {kind} that comes with Hexwright, {bundled}, and not your own {path}. "
        f"To use yours, give “{own_id}”."
        for own_id, path in own_files(kind).items()
        if path in namesakes
    )


def _own_namesake(kind: str, name: str) -> str:
    """The id of a user's ruleset or variant whose name a bundled one has taken since release 1.0.0."""
    id_ = id_from(name)
    if id_ in _FIRST_BUNDLED[kind].split() or not (own := _file_in(own_folder(kind), id_)):
        return ""
    return next((each for each, path in own_files(kind).items() if path == own and each != id_), "")


def as_read(kind: str, name: str) -> str:
    """The id that a name in one of the user's files stands for. Theirs keep the meaning that they were saved with."""
    return name.removeprefix(_OURS) if name.startswith(_OURS) else _own_namesake(kind, name) or name


def as_written(kind: str, id_: str) -> str:
    return _OURS + id_ if _own_namesake(kind, id_) else id_


@cache
def _warn_once(message: str) -> None:
    """A name is looked up many times in one run."""
    logging.getLogger(__name__).warning(message)


def ambiguity(kind: str, name: str) -> str:
    """If several packs have a file of this name, a sentence that says how to choose."""
    ids = [f"“{id_}”" for id_ in _packed_as(kind, id_from(name))]
    return f"Several packs have {a_kind(kind)} of that name. Give {' or '.join(ids)}." if len(ids) > 1 else ""


# Packs


def pack_folders() -> dict[str, Path]:
    """Where each installed pack is, by its id."""
    return {id_from(path.name): path for path in sorted(own_folder("pack").glob("[!.]*")) if path.is_dir()}


def is_pack(name: str | Path) -> bool:
    """Whether a name is that of a pack's file, or the id of an installed pack and of nothing else."""
    name = str(name)
    if name.lower().endswith(SUFFIX):
        return True
    return id_from(name) in pack_folders() and not (os.path.isfile(name) or find("scenario", name))  # noqa: PTH113


def pack_around(folder: str | Path) -> Path | None:
    """The unpacked pack that a folder is part of."""
    folder = Path(folder)
    inside = folder.name in FOLDERS.values() and os.path.isfile(folder.parent / MANIFEST)  # noqa: PTH113
    return folder.parent if inside else None


def is_installed(path: Path) -> bool:
    """Whether a file is part of an installed pack."""
    return path.resolve().is_relative_to(own_folder("pack").resolve())


def _packed_as(kind: str, id_: str) -> dict[str, Path]:
    wanted, _, name = id_.rpartition("/")
    packs = ((pack, folder) for pack, folder in pack_folders().items() if wanted in ("", pack))
    return {f"{pack}/{name}": path for pack, at in packs if (path := _file_in(at / FOLDERS[kind], name))}


def _bundled_original(kind: str, packed: Path) -> Path | None:
    """The bundled rules file that a pack's is a copy of, whatever line endings each has."""
    bundled = bundled_folder(kind) / packed.name
    try:
        is_copy = kind != "scenario" and bundled.read_bytes().splitlines() == read_bytes(packed).splitlines()
    except (OSError, FileError):
        return None
    return bundled if is_copy else None


def _order_in(pack: Path) -> dict[str, int]:
    try:
        manifest = read_record(Manifest, upgraded("pack", read_source(pack / MANIFEST, "pack").data))
    except FileError:
        return {}
    return {content.file: position for position, content in enumerate(manifest.contents)}


# Scenarios that are listed from other folders


def listed_scenarios(kind: str = "scenario") -> list[Path]:
    try:
        return _listed(kind)
    except FileError:
        return []


def _listed(kind: str) -> list[Path]:
    file = own_folder(kind) / _ELSEWHERE
    lines = read_text(file).splitlines() if os.path.exists(file) and read_bytes(file).strip() else []  # noqa: PTH110
    # Windows copies a path with quotation marks round it.
    paths = (line.strip().strip('"') for line in lines)
    return list(dict.fromkeys(file.parent / path for path in paths if path))


def list_scenarios(add: Iterable[Path] = (), drop: Collection[Path] = (), kind: str = "scenario") -> None:
    """Change which scenarios, or campaigns, from other folders are in the library. Raises `FileError`."""
    file = own_folder(kind) / _ELSEWHERE
    make_folder(file.parent)
    with locked(file):
        lines = dict.fromkeys(f"{path.absolute()}\n" for path in (*_listed(kind), *add) if path not in drop)
        write_atomically(file, "".join(lines))


# Names for people


def listings(kind: str) -> list[Listing]:
    """What there is of a kind, with names for people. A damaged file is listed by its id."""
    files = files_of(kind).items()
    return [Listing(id_, told_apart(kind, id_, _name(kind, path) or id_), path) for id_, path in files]


def original_id(id_: str) -> str:
    """`night` for `night-own`, and nothing for an id that is not of that form."""
    match = re.fullmatch(rf"(.+){OWN_ENDING}(-\d+)?", id_)
    return match[1] if match else ""


def told_apart(kind: str, id_: str, name: str) -> str:
    """A file's name for people, marked if it is a copy that still has the name of the bundled original."""
    original = original_id(id_)
    return f"{name} (own copy)" if original and name == _bundled_name(kind, original) else name


@cache
def _bundled_name(kind: str, id_: str) -> str:
    path = bundled_files(kind).get(id_)
    return _name(kind, path) if path else ""


def names(kind: str) -> dict[str, str]:
    """The same names, by id."""
    return {each.id: each.name for each in listings(kind)}


def _name(kind: str, path: Path) -> str:
    try:
        data = read_source(path, kind).data
    except FileError:
        return ""
    if kind == "scenario":
        return read_scenario({key: data.get(key) for key in ("format", "text")}).title
    return str(value_at(data, ("name",)) or "")
