"""Opening map data. A file's kind is told from what it holds, since downloads are often misnamed."""

from collections.abc import Callable
from pathlib import Path

from hexwright.schema.base.problems import FileError
from hexwright.schema.formats.geo.extract import Bounds, Collector, Extract, NoFeatures
from hexwright.schema.formats.geo.geojson import read_geojson
from hexwright.schema.formats.geo.unpacking import Download, downloads
from hexwright.schema.formats.map_libraries import require
from hexwright.schema.storage.files import text_of
from hexwright.schema.storage.json_text import NEAR_JSON

MAX_GEOJSON_BYTES = 50_000_000
_KINDS = "Hexwright reads GeoJSON, .osm, .osm.gz and .osm.pbf files."
_MAP_SUFFIXES = (".geojson", ".geojsonl", ".json", ".osm", ".pbf")


def read_extract(
    path: Path, near: Bounds | None = None, heartbeat: Callable[[], object] = lambda: None
) -> Extract:
    """Read map data, or only what is `near`. `heartbeat` is called often, and may raise to stop the work."""
    collector = Collector(path, near, heartbeat)
    with downloads(path, _MAP_SUFFIXES) as files:
        for data in files:
            try:
                _read(data, collector)
            except NoFeatures:
                # An archive may hold an empty layer, or JSON that describes the export.
                if len(files) == 1:
                    raise
    return collector.extract()


def _read(data: Download, collector: Collector) -> None:
    start = data.start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe\x1e \t\r\n")
    is_pbf = b"OSMHeader" in data.start[:32]
    if is_pbf or (start.startswith(b"<") and b"<osm" in start):
        require("osmium", needed_for="Reading OpenStreetMap's own files, unlike GeoJSON,")
        from hexwright.schema.formats.geo.osm import read_osm

        read_osm(data.read(), "pbf" if is_pbf else "osm", data.path, collector)
    elif start and not start.decode("latin-1").startswith(NEAR_JSON):
        raise FileError(data.path, f"This is not map data, or it is damaged. {_KINDS}")
    elif data.size > MAX_GEOJSON_BYTES:
        limit = f"{MAX_GEOJSON_BYTES // 1_000_000} MB"
        raise FileError(
            data.path, f"It is larger than the limit of {limit} for GeoJSON. Use .osm.pbf for a big area."
        )
    else:
        read_geojson(text_of(data.read(), data.path), data.path, collector)
