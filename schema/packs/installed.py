"""The packs in the user's folder. Each is put in or taken out in one step, and no edit of the user's is lost."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hexwright.schema import library
from hexwright.schema.edits.references import references
from hexwright.schema.filenames import file_stem, folded, numbered
from hexwright.schema.opening import open_scenario
from hexwright.schema.packs.archive import MAX_BYTES, Pack, checksum, read_manifest
from hexwright.schema.packs.manifest import MANIFEST, Manifest, kind_at
from hexwright.schema.packs.rules_files import base_of
from hexwright.schema.problems import FileError, HexwrightError, quoted, suggestion
from hexwright.schema.storage.files import read_bytes

_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")
_EARLIER = ".earlier-"
"""How a pack's folder is named for the instant between the two renames of an upgrade."""


@dataclass(frozen=True)
class Installed:
    folder: Path
    manifest: Manifest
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
                used = (each.find() for each in references(open_scenario(path).scenario) if each.in_use)
                if any(file and file.resolve().is_relative_to(root) for file in used):
                    found.append(path)
        return found


@dataclass(frozen=True)
class Installation:
    pack: Installed
    replaced: Manifest | None
    kept: dict[str, str]
    """The user's files, which stay where they were, each with where the pack's own went instead, if it has one."""


def _checksum(path: Path) -> str:
    with suppress(FileError):
        if path.is_file() and not path.is_symlink():
            return checksum(read_bytes(path, MAX_BYTES))
    return ""


def _read(folder: Path) -> Installed:
    try:
        return Installed(folder, read_manifest(read_bytes(folder / MANIFEST), folder))
    except FileError as error:
        return Installed(folder, Manifest(id=folder.name, title=folder.name, version="0"), str(error))


def _recover() -> None:
    """Put back a pack whose upgrade was cut off half way."""
    for earlier in library.own_folder("pack").glob(f"{_EARLIER}*"):
        with suppress(OSError):
            earlier.rename(earlier.with_name(earlier.name.removeprefix(_EARLIER)))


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


def objection(manifest: Manifest, earlier: Installed | None) -> str:
    """Why a pack may not be the upgrade of the one with its id that it seems to be."""
    if earlier is None or earlier.damage:
        return ""
    old = earlier.manifest
    if (
        old.authors
        and manifest.authors
        and not {*map(folded, old.authors)} & {*map(folded, manifest.authors)}
    ):
        return f"Another pack with the id {quoted(old.id)} is installed: {old.name}, by {', '.join(old.authors)}."
    if manifest.numbers < old.numbers:
        return f"A later version is installed: {old.name}."
    return ""


@contextmanager
def _failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = library.own_folder("pack")
        raise HexwrightError(
            f"{what}, and nothing has changed. In {place}: {error.strerror or error}."
        ) from None


def _spare_folder() -> Path:
    return library.own_folder("pack") / f".hexwright-{secrets.token_hex(6)}"


def put_in(pack: Pack) -> Installation:
    """Install a pack that has been checked, in place of any with its id. It is all or nothing."""
    earlier, draft = find_pack(pack.manifest.id), _spare_folder()
    folder = earlier.folder if earlier else library.own_folder("pack") / pack.manifest.id
    with _failing_as(f"{pack.manifest.name} could not be installed"):
        try:
            draft.mkdir(parents=True)
            pack.unpack(draft)
            kept = _keep_edits(earlier, draft) if earlier else {}
            _swap(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return Installation(Installed(folder, pack.manifest), earlier.manifest if earlier else None, kept)


def _swap(draft: Path, folder: Path) -> None:
    """Afterwards, `draft` is whatever is to be deleted."""
    if not folder.exists():
        draft.rename(folder)
        return
    aside = folder.with_name(_EARLIER + folder.name)
    shutil.rmtree(aside, ignore_errors=True)
    folder.rename(aside)
    try:
        draft.rename(folder)
    except BaseException:
        aside.rename(folder)
        raise
    with suppress(OSError):
        aside.rename(draft)


def _keep_edits(earlier: Installed, draft: Path) -> dict[str, str]:
    edited = [
        name
        for name in earlier.edited()
        if (_checksum(draft / name) or None) != _checksum(earlier.folder / name)
    ]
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
            kept[name] = target.rename(beside).relative_to(draft).as_posix()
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
            elif kind == "ruleset" and (base := base_of(folder / name, kind)):
                named = [base]
        paths = (path.resolve() for reference in named if (path := reference.find()))
        within = {path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root)}
        pending += within - set(pending)
    return set(pending) - set(names)


def remove(pack: Installed) -> Path | None:
    """Uninstall a pack. If the user has edited it, it is moved whole to a folder that this gives."""
    with _failing_as(f"{pack.manifest.name} could not be removed"):
        if not pack.edited():
            shutil.rmtree(pack.folder.rename(_spare_folder()), ignore_errors=True)
            return None
        shelf = library.home() / "removed-packs"
        shelf.mkdir(exist_ok=True)
        stems = numbered(f"{pack.folder.name}-{file_stem(pack.manifest.version)}")
        return pack.folder.rename(next(shelf / stem for stem in stems if not os.path.lexists(shelf / stem)))
