"""Opening map data. A file's kind is told from what it holds, since downloads are often misnamed."""

from collections.abc import Callable
from pathlib import Path

from hexwright.schema.formats.geo.extract import Bounds, Collector, Extract
from hexwright.schema.formats.geo.unpacking import Download
from hexwright.schema.problems import FileError
from hexwright.schema.storage.files import text_of
from hexwright.schema.storage.json_text import NEAR_JSON

MAX_GEOJSON_BYTES = 50_000_000
_KINDS = "Hexwright reads GeoJSON, .osm, .osm.gz and .osm.pbf files."
_MAP_SUFFIXES = (".geojson", ".json", ".osm", ".pbf")


def read_extract(
    path: Path, near: Bounds | None = None, heartbeat: Callable[[], object] = lambda: None
) -> Extract:
    """Read map data, or only what is `near`. `heartbeat` is called often, and may raise to stop the work."""
    data = Download(path, _MAP_SUFFIXES)
    collector = Collector(path, near, heartbeat)
    start = data.start.lstrip(b"\xef\xbb\xbf\xff\xfe\0\x1e \t\r\n")
    is_pbf = b"OSMHeader" in data.start[:32]
    if is_pbf or (start.startswith(b"<") and b"<osm" in start.replace(b"\0", b"")):
        from hexwright.schema.formats.geo.osm import read_osm

        return read_osm(data.read(), "pbf" if is_pbf else "osm", collector)
    if start and not start.replace(b"\0", b"").decode("latin-1").startswith(NEAR_JSON):
        raise FileError(path, f"This is not map data, or it is damaged. {_KINDS}")
    if data.size > MAX_GEOJSON_BYTES:
        limit = f"{MAX_GEOJSON_BYTES // 1_000_000} MB"
        raise FileError(
            path, f"It is larger than the limit of {limit} for GeoJSON. Use .osm.pbf for a big area."
        )
    from hexwright.schema.formats.geo.geojson import read_geojson

    return read_geojson(text_of(data.read(), path), collector)
