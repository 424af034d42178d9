"""Saving a pack's scenario as one's own, so that it outlasts an upgrade or removal of the pack."""

import os
from dataclasses import replace
from pathlib import Path

from hexwright.schema.base.filenames import numbered
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import ruleset_chain
from hexwright.schema.edits.art_sets import relinked_file
from hexwright.schema.edits.references import Reference, name_from, path_from, references, relinked
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.files import read_bytes
from hexwright.schema.storage.saving import make_folder, write_atomically

_MOST_BYTES = 1 << 30


def moved_to(scenario: Scenario, path: Path) -> Scenario:
    """The scenario as it must be to be saved at `path`. Raises `FileError`.

    Files of a pack that it names are copied to a folder beside it. All other files stay put.
    """
    folder = path.absolute().parent
    beside = folder / f"{path.stem}-files"
    staying = library.pack_around(folder.resolve())

    def rename(reference: Reference, seen_from: Path = folder) -> str:
        found = reference.find()
        if found is None or library.pack_around(found.resolve().parent) in (None, staying):
            return name_from(seen_from, reference)
        if reference.kind in ("picture", "data"):
            content = read_bytes(found, _MOST_BYTES)
        else:
            if reference.kind == "ruleset":
                ruleset_chain(reference.name, reference.folder)  # It refuses one that extends itself.
            content = relinked_file(found, reference.kind, lambda base: rename(base, beside)).text.encode()
        return path_from(seen_from, _copy(content, beside / found.name))

    return replace(relinked(scenario, rename), folder=str(folder))


def reaches_into_pack(scenario: Scenario) -> bool:
    """Whether it names a file of an installed pack by a path, as it does if undone to before it was moved."""
    paths = (reference.find() for reference in references(scenario) if reference.is_path)
    return any(path and library.is_installed(path) for path in paths)


def _copy(content: bytes, wanted: Path) -> Path:
    """Write a file, under another name if a different one has that."""
    paths = (wanted.with_stem(stem) for stem in numbered(wanted.stem))
    path = next(
        path for path in paths if not os.path.lexists(path) or read_bytes(path, _MOST_BYTES) == content
    )
    make_folder(path.parent)
    write_atomically(path, content)
    return path
