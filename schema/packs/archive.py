"""A pack as one zip file. Reading trusts nothing in it, and writes nothing to disk."""

import hashlib
import io
import os
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from hexwright.schema.base.filenames import folded
from hexwright.schema.base.migrations import upgraded
from hexwright.schema.base.problems import FileError, errors_in, quoted
from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.catalog.documents import kind_of
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.manifest import FOLDERS, LONGEST_ID, MANIFEST, Content, Manifest, is_id, kind_at
from hexwright.schema.storage.files import MAX_FILE_BYTES, read_bytes, text_of, too_large
from hexwright.schema.storage.pictures import NOT_A_PICTURE, suffixes_for
from hexwright.schema.storage.source import parse_yaml
from hexwright.schema.storage.writing import to_yaml

MAX_BYTES = 100_000_000
"""All of a pack's files together, unpacked."""
MAX_FILES = 1000
MAX_SCENARIOS = 500

_MAX_MANIFEST_BYTES = 300_000
_MAX_DIRECTORY_BYTES = 1_000_000
_ZIP_OPENING = b"PK"
_ENCRYPTED, _UTF_8 = 0x1, 0x800
# What a system adds to a folder that someone unzips and zips again.
_LITTER = re.compile(r"(^|/)(__MACOSX/.*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    OverflowError,
    RuntimeError,
    OSError,
)
_AGAIN = "Get a new copy from whoever made it."
_TOO_MANY = f"It holds more than the limit of {MAX_FILES:,} files."


@dataclass(frozen=True)
class Pack:
    manifest: Manifest
    files: Mapping[str, bytes]
    """By their paths in the pack, the manifest's too."""

    @classmethod
    def of(cls, about: Manifest, files: Mapping[str, bytes]) -> "Pack":
        """The pack that holds these files, in this order."""
        contents = tuple(Content(file=name, sha256=checksum(content)) for name, content in files.items())
        manifest = changed(about, contents=contents)
        text = to_yaml(write_record(manifest)).encode()
        whole = {MANIFEST: text, **files}
        check_sizes({name: len(content) for name, content in whole.items()}, "")
        return cls(read_manifest(text, ""), whole)

    def zipped(self) -> bytes:
        """The same on every machine: it has no dates, and no compression, which differs between libraries."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in self.files.items():
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
                archive.writestr(entry, content)
        return buffer.getvalue()

    def unpack(self, folder: Path) -> None:
        """Write the files into an empty folder. Raises `OSError`."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def check_sizes(sizes: Mapping[str, int], pack: object) -> None:
    if len(sizes) > MAX_FILES:
        raise FileError(pack, _TOO_MANY)
    if sum(kind_at(name) == "scenario" for name in sizes) > MAX_SCENARIOS:
        raise FileError(pack, f"It holds more than the limit of {MAX_SCENARIOS} scenarios.")
    if sum(sizes.values()) > MAX_BYTES:
        raise FileError(pack, f"Its contents are larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    for name, size in sizes.items():
        limit = _MAX_MANIFEST_BYTES if name == MANIFEST else MAX_FILE_BYTES
        if size > limit and kind_at(name) != "picture":
            raise FileError(pack, f"{quoted(name)} is larger than the limit of {limit / 1e6:g} MB.")


def read_manifest(content: bytes, pack: object) -> Manifest:
    """Raises `FileError`, naming the `pack`, unless it fits the schema and its paths stay in the pack."""
    try:
        source = parse_yaml(text_of(content, Path(MANIFEST)), MANIFEST)
        has_kind = isinstance(source.data, dict) and "kind" in source.data
        if not has_kind or kind_of(source, MANIFEST) != "pack":
            raise FileError(MANIFEST, "It does not start with “kind: pack”.")
        manifest = read_record(Manifest, upgraded("pack", source.data))
        for problem in errors_in(record_problems(write_record(manifest), Manifest)):
            raise FileError(MANIFEST, problem.message, source.line_of(problem.path))
        if not is_id(manifest.id):
            cause = f"“id” must be up to {LONGEST_ID} small letters, digits and dashes, not {quoted(manifest.id)}."
            raise FileError(MANIFEST, cause, source.line_of(("id",)))
    except FileError as error:
        # While a pack is being built, its manifest is no file that the designer could look at.
        raise FileError(pack, str(error) if pack else f"In the pack's details: {error.cause}") from None
    _check_names([content.file for content in manifest.contents], pack)
    for each in manifest.contents:
        if not each.kind:
            raise FileError(
                pack,
                f"{quoted(each.file)} is not allowed in a pack, which holds only .yaml files and pictures, with "
                f"names that every system allows, in the folders {', '.join(FOLDERS.values())}.",
            )
    return manifest


def _check_names(names: Collection[str], pack: object) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if ".." in name.split("/") or re.match(r"/|[A-Za-z]:", name):
            raise FileError(pack, f"The path {quoted(name)} leads out of the pack.")
        if (twin := seen.get(folded(name))) == name:
            raise FileError(pack, f"It holds {quoted(name)} twice.")
        if twin is not None:
            raise FileError(
                pack,
                f"{quoted(twin)} and {quoted(name)} differ only in case or in how a letter is stored, so on "
                "some computers one would replace the other.",
            )
        seen[folded(name)] = name


def read_pack(path: Path) -> Pack:
    """Raises `FileError` unless it is whole, within the limits, and just what its manifest says."""
    with _zip_at(path) as archive:
        entries = _entries(archive, path)
        check_sizes({name: entry.file_size for name, entry in entries.items()}, path)
        files = {MANIFEST: _extracted(archive, entries[MANIFEST], path)}
        manifest = read_manifest(files[MANIFEST], path)
        listed = [content.file for content in manifest.contents]
        for name in sorted(entries.keys() - {MANIFEST, *listed}):
            raise FileError(path, f"It holds {quoted(name)}, which its manifest does not list.")
        for name in (name for name in listed if name not in entries):
            raise FileError(path, f"{quoted(name)} is missing from it. {_AGAIN}")
        for content in manifest.contents:
            files[content.file] = _extracted(archive, entries[content.file], path)
            _check_content(content, files[content.file], path)
    return Pack(manifest, files)


def _check_content(listed: Content, content: bytes, path: Path) -> None:
    if checksum(content) != listed.sha256:
        cause = f"The checksum of {quoted(listed.file)} is wrong: it has been damaged or changed since it was packed."
        raise FileError(path, f"{cause} {_AGAIN}")
    if listed.kind == "picture" and PurePosixPath(listed.file).suffix.lower() not in suffixes_for(content):
        misnamed = "Its name does not end as that kind of picture's does."
        raise FileError(path, f"{listed.file}: {misnamed if suffixes_for(content) else NOT_A_PICTURE}")


class _LimitedReader(io.BufferedReader):
    """`zipfile` reads a zip's directory whole, at once. One of a million entries would take many seconds."""

    ration: int | None = _MAX_DIRECTORY_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if self.ration and (size or 0) > self.ration:
            raise FileError(self.name, _TOO_MANY)
        return super().read(size)


@contextmanager
def _zip_at(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        file = _LimitedReader(io.FileIO(path))
    except OSError:
        read_bytes(path, MAX_BYTES)  # It words the cause.
        raise FileError(path, "It cannot be opened.") from None
    with file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES + 2 * _MAX_DIRECTORY_BYTES:
            raise too_large(path, MAX_BYTES)
        opening = file.read(len(_ZIP_OPENING))
        try:
            archive = zipfile.ZipFile(file)
        except _DAMAGE:
            if _ZIP_OPENING.startswith(opening):
                cause = f"It is cut short or damaged, as by a download that did not finish. {_AGAIN}"
                raise FileError(path, cause) from None
            raise FileError(path, "This is not a Hexwright pack.") from None
        file.ration = None
        with archive:
            yield archive


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _UTF_8:
        # Many programs write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _entries(archive: zipfile.ZipFile, path: Path) -> dict[str, zipfile.ZipInfo]:
    """The files of a zip, by their paths from the folder that holds the manifest."""
    named = [(_name_of(entry), entry) for entry in archive.infolist()]
    _check_names([name for name, _ in named], path)
    for name, entry in named:
        if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise FileError(path, f"{quoted(name)} is a link or a device. A pack holds only plain files.")
        if entry.flag_bits & _ENCRYPTED:
            raise FileError(path, "It is locked with a password, which a pack cannot be.")
        # Only these can be stopped at the size that the zip states.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError(path, f"{quoted(name)} is compressed in a way that packs do not use.")
    entries = {name: entry for name, entry in named if not name.endswith("/") and not _LITTER.search(name)}
    if len(tops := {name.partition("/")[0] for name in entries}) == 1:
        top = f"{tops.pop()}/"
        entries = {name.removeprefix(top): entry for name, entry in entries.items()}
    if MANIFEST not in entries:
        raise FileError(path, f"This is not a Hexwright pack: it has no {MANIFEST}.")
    return entries


def _extracted(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise FileError(
            path, f"{quoted(_name_of(entry))} is damaged: it fails its checksum. {_AGAIN}"
        ) from None
