"""Opening map data. A file's kind is told from what it holds, since downloads are often misnamed."""

import bz2
import gzip
import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from hexwright.schema.formats.geo.extract import Bounds, Collector, Extract
from hexwright.schema.problems import FileError
from hexwright.schema.storage.files import read_bytes, text_of

MAX_BYTES = 250_000_000
MAX_GEOJSON_BYTES = 50_000_000
_KINDS = "Hexwright reads GeoJSON, .osm, .osm.gz and .osm.pbf files."
_MAP_SUFFIXES = (".geojson", ".json", ".osm", ".pbf")


def unpacked(path: Path, suffixes: tuple[str, ...]) -> tuple[str, bytes]:
    """A file's name and bytes or, if it is compressed, those of the file inside."""
    name, content = path.name, read_bytes(path, MAX_BYTES)
    try:
        if content.startswith(b"PK\3\4"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            names = [each for each in archive.namelist() if each.lower().endswith(suffixes)]
            if not names:
                raise FileError(path, f"This archive holds no {' or '.join(suffixes)} file.")
            name, content = Path(names[0]).name, archive.open(names[0]).read(MAX_BYTES + 1)
        elif content.startswith((b"\x1f\x8b", b"BZh")):
            opener = bz2.open if content.startswith(b"BZh") else gzip.open
            content = opener(io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile):
        raise FileError(
            path, "It cannot be unpacked: it is damaged or cut short. Download it again."
        ) from None
    if len(content) > MAX_BYTES:
        raise FileError(path, f"Unpacked, it is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    return name, content


def read_extract(
    path: Path, near: Bounds | None = None, heartbeat: Callable[[], object] = lambda: None
) -> Extract:
    """Read map data, or only what is `near`. `heartbeat` is called often, and may raise to stop the work."""
    _, content = unpacked(path, _MAP_SUFFIXES)
    collector = Collector(path, near, heartbeat)
    start = content[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0\x1e \t\r\n")
    is_pbf = b"OSMHeader" in content[:32]
    if is_pbf or (start.startswith(b"<") and b"<osm" in start.replace(b"\0", b"")):
        from hexwright.schema.formats.geo.osm import read_osm

        return read_osm(content, "pbf" if is_pbf else "osm", collector)
    if start and not start.startswith((b"{", b"[", b"/")):
        raise FileError(path, f"This is not map data, or it is damaged. {_KINDS}")
    if len(content) > MAX_GEOJSON_BYTES:
        limit = f"{MAX_GEOJSON_BYTES // 1_000_000} MB"
        raise FileError(
            path, f"It is larger than the limit of {limit} for GeoJSON. Use .osm.pbf for a big area."
        )
    from hexwright.schema.formats.geo.geojson import read_geojson

    return read_geojson(text_of(content, path), collector)
