"""The packs in the user's folder. Each is put in or taken out in one step, and nothing that it replaces is lost."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from hexwright.schema.base.filenames import file_stem, folded, numbered
from hexwright.schema.base.problems import FileError, HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.campaign_files import battles_named_in
from hexwright.schema.catalog import library
from hexwright.schema.edits.art_sets import named_in
from hexwright.schema.edits.references import references
from hexwright.schema.model.manifest import MANIFEST, Manifest, kind_at
from hexwright.schema.opening import open_scenario
from hexwright.schema.packs.archive import MAX_BYTES, Pack, checksum, read_manifest
from hexwright.schema.packs.upgrades import is_edition_of
from hexwright.schema.storage.files import read_bytes
from hexwright.schema.storage.locks import locked
from hexwright.schema.storage.saving import clear_drafts, draft_beside, move

_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")
_EARLIER = ".earlier-"
"""How a pack's folder is named for the instant between the renames of an upgrade."""

OnClash = Literal["refuse", "replace", "keep-both"]
"""What to do with a pack that is no upgrade of the installed one with its id."""


@dataclass(frozen=True)
class Installed:
    folder: Path
    manifest: Manifest
    """With the id that it is installed under."""
    packed_id: str
    """The id that its maker gave it, which another pack may have had first."""
    damage: str = ""
    """Why its manifest cannot be read, if it cannot. All its files then count as edited."""

    def edited(self) -> list[str]:
        """The files that the user has changed or added, by their paths in the pack."""
        packed = {content.sha256 for content in self.manifest.contents}
        files = (path for path in self.folder.rglob("*") if path.is_symlink() or not path.is_dir())
        names = {path.relative_to(self.folder).as_posix(): path for path in files if path.name not in _LITTER}
        return sorted(
            name for name, path in names.items() if name != MANIFEST and _checksum(path) not in packed
        )

    def dependants(self) -> list[Path]:
        """The user's scenarios in the library that use its files, and so cannot be played without it."""
        found, root = [], self.folder.resolve()
        for path in library.own_files("scenario").values():
            with suppress(FileError):
                used = (
                    each.find()
                    for each in references(open_scenario(path).scenario)
                    if each.in_use and each.needed
                )
                if any(file and file.resolve().is_relative_to(root) for file in used):
                    found.append(path)
        return found


@dataclass(frozen=True)
class Installation:
    pack: Installed
    replaced: Manifest | None
    kept: dict[str, str]
    """The user's files, which stay where they were, each with where the pack's own went instead, if it has one."""
    set_aside: Path | None = None
    """Where the pack that it replaced now is."""


class Plan(NamedTuple):
    """What installing a pack would come to."""

    earlier: Installed | None = None
    objection: str = ""
    """Why it is no upgrade of that."""


class Clash(HexwrightError):
    """A pack is no upgrade of the installed one with its id."""


def _checksum(path: Path) -> str:
    with suppress(FileError):
        if path.is_file() and not path.is_symlink():
            return checksum(read_bytes(path, MAX_BYTES))
    return ""


def _read(folder: Path) -> Installed:
    try:
        manifest = read_manifest(read_bytes(folder / MANIFEST), folder)
    except FileError as error:
        unknown = Manifest(id=folder.name, title=folder.name, version="0")
        return Installed(folder, unknown, folder.name, str(error))
    return Installed(folder, changed(manifest, id=library.id_from(folder.name)), manifest.id)


def _turn() -> Path:
    """What is locked to change any pack. Drafts are named after it."""
    return library.own_folder("pack") / ".changing"


def _recover() -> None:
    """Clear up after a killed program, and undo or finish an upgrade that it left half done."""
    packs = library.own_folder("pack")
    clear_drafts(packs)
    for earlier in list(packs.glob(f"{_EARLIER}*")):
        folder = packs / earlier.name.removeprefix(_EARLIER)
        with locked(_turn()), suppress(OSError):
            if earlier.exists():
                _set_aside(earlier, folder.name) if folder.exists() else move(earlier, folder)


def installed_packs() -> list[Installed]:
    _recover()
    return [_read(folder) for folder in library.pack_folders().values()]


def find_pack(pack_id: str) -> Installed | None:
    _recover()
    folder = next(
        (each for name, each in library.pack_folders().items() if folded(name) == folded(pack_id)), None
    )
    return _read(folder) if folder else None


def installed_pack(pack_id: str) -> Installed:
    if pack := find_pack(pack_id):
        return pack
    known = library.pack_folders()
    hint = suggestion(pack_id, known) if known else "None is installed."
    raise FileError("", f"There is no installed pack called {quoted(pack_id)}. {hint}")


def plan_for(pack: Pack) -> Plan:
    new, holder = pack.manifest, find_pack(pack.manifest.id)
    beside = (each for name, each in library.pack_folders().items() if name.startswith(f"{new.id}-"))
    namesakes = [*filter(None, [holder]), *(each for each in map(_read, beside) if each.packed_id == new.id)]
    editions = [each for each in namesakes if is_edition_of(pack, each.manifest, _scenarios_as_packed(each))]
    if editions := [each for each in editions if not each.damage]:
        same = max(editions, key=lambda each: each.manifest.contents == new.contents)
        is_later = same.manifest.numbers > new.numbers
        return Plan(same, f"A later version is installed: {same.manifest.name}." * is_later)
    if holder is None or holder.damage:
        return Plan(holder)
    old = holder.manifest
    credit = f", by {', '.join(old.authors)}" * bool(old.authors)
    return Plan(holder, f"Another pack with the id {quoted(old.id)} is installed: {old.name}{credit}.")


def _scenarios_as_packed(pack: Installed) -> Iterator[bytes]:
    for content in pack.manifest.contents:
        if content.kind == "scenario" and _checksum(pack.folder / content.file) == content.sha256:
            yield read_bytes(pack.folder / content.file)


@contextmanager
def _changing(failure: str) -> Iterator[Path]:
    """Take a turn at the packs. Gives the name of a spare folder, which is deleted afterwards."""
    place, spare = library.own_folder("pack"), draft_beside(_turn())
    with locked(_turn()):
        _recover()
        try:
            yield spare
        except OSError as error:
            cause = f"In {place}: {error.strerror or error}."
            raise HexwrightError(f"{failure}, and nothing has changed. {cause}") from None
        finally:
            shutil.rmtree(spare, ignore_errors=True)


def put_in(pack: Pack, on_clash: OnClash = "refuse") -> Installation:
    """Install a pack that has been checked. It is all or nothing, and what it replaces is set aside."""
    with _changing(f"{pack.manifest.name} could not be installed") as draft:
        earlier, objection = plan_for(pack)
        if objection and on_clash == "refuse":
            raise Clash(objection)
        if objection and on_clash == "keep-both":
            earlier = None
        draft.mkdir(parents=True)
        pack.unpack(draft)
        if earlier is None:
            folder = _unused(library.own_folder("pack"), pack.manifest.id)
            move(draft, folder)
            return Installation(_read(folder), None, {})
        kept = _keep_edits(earlier, draft)
        aside = _swap(draft, earlier.folder)
        now, set_aside = _read(earlier.folder), None
        # The pack is in by now. If this fails, the next run finishes it.
        with suppress(OSError):
            if now.manifest == earlier.manifest:
                move(aside, draft)
            else:
                set_aside = _set_aside(aside, earlier.folder.name)
        return Installation(now, earlier.manifest, kept, set_aside)


def _swap(draft: Path, folder: Path) -> Path:
    """Gives where the folder that was there now is."""
    aside = folder.with_name(_EARLIER + folder.name)
    move(folder, aside)
    try:
        move(draft, folder)
    except BaseException:
        move(aside, folder)
        raise
    return aside


def _unused(folder: Path, stem: str) -> Path:
    return next(folder / name for name in numbered(stem) if not os.path.lexists(folder / name))


def _set_aside(folder: Path, name: str) -> Path:
    shelf = library.home() / "removed-packs"
    shelf.mkdir(exist_ok=True)
    target = _unused(shelf, f"{name}-{file_stem(_read(folder).manifest.version)}")
    move(folder, target)
    return target


def _keep_edits(earlier: Installed, draft: Path) -> dict[str, str]:
    def differs(name: str) -> bool:
        return (_checksum(draft / name) or None) != _checksum(earlier.folder / name)

    edited = list(filter(differs, earlier.edited()))
    dropped = sorted(name for name in _needed_by(edited, earlier.folder) if not (draft / name).exists())
    kept = dict.fromkeys([*edited, *dropped], "")
    for name in kept:
        target = draft / name
        if target.exists():
            names = (
                target.with_name(f"{stem}{target.suffix}") for stem in numbered(f"{target.stem}-as-packed")
            )
            beside = next(
                path for path in names if not path.exists() and path.relative_to(draft).as_posix() not in kept
            )
            move(target, beside)
            kept[name] = beside.relative_to(draft).as_posix()
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(earlier.folder / name, target, follow_symlinks=False)
    return kept


def _needed_by(names: list[str], folder: Path) -> set[str]:
    """The files of a pack that some of its files name, at first or second hand."""
    pending, root = list(names), folder.resolve()
    for name in pending:
        kind, named = kind_at(name), []
        with suppress(FileError):
            if kind == "scenario":
                named = references(open_scenario(folder / name).scenario)
            elif kind == "campaign":
                named = battles_named_in(folder / name)
            elif kind not in ("", "picture"):
                named = named_in(folder / name, kind)
        paths = (path.resolve() for reference in named if (path := reference.find()))
        within = {path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root)}
        pending += within - set(pending)
    return set(pending) - set(names)


def remove(pack: Installed) -> Path | None:
    """Uninstall a pack. If the user has edited it, it is moved whole to a folder that this gives."""
    with _changing(f"{pack.manifest.name} could not be removed") as spare:
        now = installed_pack(pack.manifest.id)
        # Another program may have put a different one there since it was chosen.
        if now.edited() or now.manifest != pack.manifest:
            return _set_aside(now.folder, now.folder.name)
        move(now.folder, spare)
        return None
