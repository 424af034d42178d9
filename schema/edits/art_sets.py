"""Saving an art set with its pictures, and following the files that it names."""

import io
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from hexwright.schema.base.filenames import file_stem, numbered
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed, write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.art_sets import read_art_set
from hexwright.schema.catalog.layers import read_rules_file
from hexwright.schema.catalog.outputs import Kind, check_output, write_output
from hexwright.schema.edits.references import Reference, Rename, path_from
from hexwright.schema.edits.rules_files import base_of, relinked_rules, rewritten
from hexwright.schema.model.art_sets import ART_SET, USUAL_ART, ArtPicture, ArtSet
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.files import read_bytes
from hexwright.schema.storage.pictures import ART_SIDE, MAX_PICTURE_BYTES, read_picture
from hexwright.schema.storage.saving import make_folder, write_atomically
from hexwright.schema.storage.source import Source
from hexwright.schema.storage.writing import to_yaml

_JPEG_QUALITY = 90


def _reference(art: ArtSet, picture: ArtPicture) -> Reference:
    return Reference("picture", picture.file, art.folder, needed=False)


def named_in(path: Path, kind: str) -> list[Reference]:
    """The files that a ruleset, variant or art set names. Raises `FileError` if it cannot be read."""
    if kind != ART_SET:
        return [base] if (base := base_of(path, kind)) else []
    art = read_art_set(path)
    return [_reference(art, picture) for picture in art.pictures if picture.file]


def relinked_file(path: Path, kind: str, rename: Rename) -> Source:
    """Such a file with its comments, and a new name for each of those. A picture that gets none is left out."""
    if kind != ART_SET:
        return relinked_rules(path, kind, rename)
    art, (old, source) = read_art_set(path), read_rules_file(path, kind)
    renamed = (changed(each, file=rename(_reference(art, each))) for each in art.pictures if each.file)
    new = changed(old, pictures=tuple(each for each in renamed if each.file))
    return source if new == old else rewritten(source, old, new)


def drawn_with(scenario: Scenario, path: Path) -> Scenario:
    """It names the art set by its id if that finds it, and otherwise by its path."""
    ids = (id_ for id_, each in library.files_of(ART_SET).items() if each.resolve() == path.resolve())
    name = next(ids, "") or (
        path_from(Path(scenario.folder), path) if scenario.folder else str(path.absolute())
    )
    return changed(scenario, art="" if name == USUAL_ART else name)


def place_in_library(name: str) -> Path:
    """Where a new art set of this name is kept, so that every scenario can use it."""
    taken = library.files_of(ART_SET)
    return (
        library.own_folder(ART_SET) / f"{next(s for s in numbered(file_stem(name)) if s not in taken)}.yaml"
    )


def pictures_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-pictures")


def save_art_set(
    art: ArtSet,
    path: Path,
    progress: Callable[[int], object] = lambda done: None,
    kept: Iterable[ArtPicture] = (),
) -> None:
    """Write it, with a small copy of each picture in a folder beside it. Raises `FileError`.

    The copies have no camera data, and the set no longer needs the originals. Those `kept` are not copied.
    """
    path = path.absolute()
    if path.parent == library.own_folder(ART_SET).absolute():
        make_folder(path.parent)
    check_output(path, Kind.ART_SET)
    folder, pictures = pictures_folder(path), list[ArtPicture]()
    for picture in art.pictures:
        progress(len(pictures))
        file = Path(os.path.normpath(art.path_of(picture).absolute()))
        copy = file if file.parent == folder else _copy(file, folder)
        pictures.append(changed(picture, file=path_from(path.parent, copy)))
    art = replace(art, pictures=(*pictures, *kept), folder="")
    try:
        old, source = read_rules_file(path, ART_SET)
        text = rewritten(source, old, art).text
    except FileError:
        text = to_yaml(write_record(art))
    write_output(path, text, Kind.ART_SET)


def _copy(original: Path, folder: Path) -> Path:
    """No other picture is written over."""
    image, saved = read_picture(original, ART_SIDE), io.BytesIO()
    is_photograph = image.mode == "RGB" and image.getcolors(4096) is None
    image.save(saved, "JPEG" if is_photograph else "PNG", quality=_JPEG_QUALITY, compress_level=3)
    content, suffix = saved.getvalue(), ".jpg" if is_photograph else ".png"
    paths = (folder / f"{stem}{suffix}" for stem in numbered(file_stem(original.stem)))
    path = next(
        each for each in paths if not os.path.lexists(each) or read_bytes(each, MAX_PICTURE_BYTES) == content
    )
    make_folder(folder)
    write_atomically(path, content)
    return path
