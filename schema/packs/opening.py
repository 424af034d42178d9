"""Opening a pack's scenarios, from a file that is not installed or from a pack that is."""

import atexit
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.campaign_files import battles_named_in
from hexwright.schema.catalog import library
from hexwright.schema.edits.art_sets import named_in
from hexwright.schema.edits.references import Reference, references
from hexwright.schema.model.manifest import FOLDERS, SUFFIX, Manifest, kind_at
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened, open_scenario
from hexwright.schema.packs.archive import Pack, read_pack
from hexwright.schema.packs.installed import Installed, installed_pack
from hexwright.schema.storage.files import cause_of
from hexwright.schema.storage.locks import key_of, locked
from hexwright.schema.storage.saving import clear_drafts, draft_beside


@dataclass(frozen=True)
class OpenedPack:
    manifest: Manifest
    folder: Path
    opened: Mapping[str, Opened]
    """Its scenarios in order, by their paths in the pack."""

    @property
    def scenarios(self) -> tuple[Scenario, ...]:
        return tuple(each.scenario for each in self.opened.values())


def open_pack(name: str | Path) -> OpenedPack:
    """A pack by its file or installed id. Its files last until the program ends. Raises `FileError`."""
    if not str(name).lower().endswith(SUFFIX) and not os.path.isfile(name):  # noqa: PTH113
        return open_installed(installed_pack(str(name)))
    pack = read_pack(Path(name))
    return _open_in(_temporary_folder(), pack, name)


def open_installed(pack: Installed) -> OpenedPack:
    files = [file for file in pack.manifest.files("scenario") if (pack.folder / file).is_file()]
    return OpenedPack(pack.manifest, pack.folder, {file: open_scenario(pack.folder / file) for file in files})


@contextmanager
def unpacked(pack: Pack, name: object) -> Iterator[OpenedPack]:
    """A pack's scenarios, for a while. Raises `FileError`, with its `name`, if one names a file outside it."""
    folder = _temporary_folder()
    try:
        yield _open_in(folder, pack, name)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _temporary_folder() -> Path:
    folder = _folder_of_this_run()
    try:
        for each in (folder.parent, folder):
            each.mkdir(mode=0o700, exist_ok=True)
        return Path(tempfile.mkdtemp(dir=folder)).resolve()
    except OSError as error:
        raise FileError(folder.parent, f"A pack cannot be opened here: {cause_of(error)}.") from None


@cache
def _folder_of_this_run() -> Path:
    """It stays locked until the program ends, so that the next can tell if it was left by one that was killed."""
    shared = Path(tempfile.gettempdir(), f"packs-hexwright-{key_of(Path.home())}")
    clear_drafts(shared)
    run, ending = shared / secrets.token_hex(8), ExitStack()
    ending.enter_context(locked(run))
    folder = draft_beside(run)
    ending.callback(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(ending.close)
    return folder


def _open_in(folder: Path, pack: Pack, name: object) -> OpenedPack:
    try:
        pack.unpack(folder)
    except OSError as error:
        raise FileError(name, f"It cannot be unpacked into {folder.parent}: {error.strerror}.") from None
    opened = {}
    for content in pack.manifest.contents:
        path, named = folder / content.file, []
        try:
            if content.kind == "scenario":
                opened[content.file] = open_scenario(path)
                named = references(opened[content.file].scenario)
            elif content.kind == "campaign":
                named = battles_named_in(path)
            elif content.kind != "picture":
                named = named_in(path, content.kind)
            for reference in named:
                _insist_within(pack, content.file, reference)
        except FileError as error:
            raise FileError(name, str(FileError(content.file, error.cause, error.line))) from None
    return OpenedPack(pack.manifest, folder, opened)


def _insist_within(pack: Pack, file: str, reference: Reference) -> None:
    """This goes by the name alone, so that nothing outside the pack is so much as looked at."""
    kind, name = reference.kind, reference.name
    if kind not in FOLDERS:
        raise FileError(file, f"It names the file {quoted(name)}, which is outside the pack.")
    if reference.is_path:
        target = name.removeprefix("../") if name.startswith("../") else f"{file.partition('/')[0]}/{name}"
        if kind_at(target) != kind:
            raise FileError(
                file, f"It names the {kind} {quoted(name)}, which is outside the pack's {FOLDERS[kind]}."
            )
    elif name in library.bundled_files(kind):
        return
    else:
        target = f"{FOLDERS[kind]}/{name}.yaml"
    if reference.in_use and reference.needed and target not in pack.files:
        raise FileError(file, f"It needs the {kind} {quoted(name)}, which is not in the pack.")
