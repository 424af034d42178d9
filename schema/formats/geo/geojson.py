"""GeoJSON, with OpenStreetMap's tags wherever the usual exporters put them."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
import shapely
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.formats.geo.extract import (
    GAPS,
    OSM_CREDIT,
    UNUSABLE,
    Collector,
    Floats,
    NoFeatures,
    check_remark,
    unwrapped,
)
from hexwright.schema.formats.geo.rings import Ring, area_of
from hexwright.schema.storage.json_text import explained

_BETWEEN_DOCUMENTS = re.compile(r"[\s\x1e]*")
_HSTORE = re.compile(r'"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"')
_NESTS = ("tags", "other_tags", "all_tags", "osm_tags")
_CREDITS = ("attribution", "copyright", "credit", "license", "licence")
_DELETED = [
    (at + key, marks)
    for at in ("", "@")
    for key, marks in (("action", ["delete"]), ("visible", ["no", "false"]))
]
# Layers that began as Geofabrik's shapefiles give only a tag's value, as `fclass`.
_KEYS_OF_CLASSES = {
    value: key
    for key, values in {
        "highway": "motorway trunk primary secondary tertiary unclassified living_street track",
        "railway": "rail light_rail narrow_gauge",
        "waterway": "river canal stream riverbank",
        "landuse": "forest residential industrial commercial retail farmland orchard vineyard quarry reservoir",
        "natural": "water wetland beach scrub heath peak",
        "place": "city town village hamlet suburb locality farm",
        "building": "building",
    }.items()
    for value in values.split()
}


def read_geojson(text: str, file: Path, collector: Collector) -> None:
    credit, found, usable = "", False, collector.usable
    for document in _documents(text, file):
        if isinstance(document, dict):
            check_remark(str(document.get("remark", "")), file)
            if "elements" in document or document.get("type") == "Topology":
                raise FileError(file, "This is JSON, but not GeoJSON. Export it again as GeoJSON.")
            credit = credit or _credit(document)
            collector.to_degrees = collector.to_degrees or _to_degrees(document.get("crs"), file)
        for feature in _features(document):
            found = True
            _take(feature, collector)
    collector.take_pending()
    collector.to_degrees = None
    if not found:
        raise NoFeatures(file, "It has no GeoJSON features in it.")
    if collector.usable == usable:
        hint = "Its coordinates must be longitude and latitude in degrees (WGS 84, or EPSG:4326)."
        raise FileError(file, f"It holds no map features that can be used. {hint}")
    collector.credits.append(credit or OSM_CREDIT)


def _documents(text: str, file: Path) -> Iterator[Any]:
    """One as a rule, or one to a line."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, at)) and gap.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise explained(error, file) from None
        except (RecursionError, ValueError):
            raise FileError(file, "This is not GeoJSON: its values are too long or too deep.") from None
        yield document


def _features(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return []
    if isinstance(features := document.get("features"), list):
        return features
    return [document] if "geometry" in document else []


def _credit(document: dict[str, Any]) -> str:
    said = next((value for key in _CREDITS if isinstance(value := document.get(key), str)), "")
    return OSM_CREDIT if "openstreetmap" in said.lower() else " ".join(said.split())[:200]


def _to_degrees(crs: Any, file: Path) -> Callable[[Floats], Floats] | None:
    """Older GeoJSON, and what QGIS writes, may name another coordinate system."""
    about = crs.get("properties") if isinstance(crs, dict) else None
    name = about.get("name") if isinstance(about, dict) else None
    if not isinstance(name, str) or name.endswith(("CRS84", "4326")):
        return None
    code = re.search(r"EPSG\D+(?:[\d.]+[:/])?(\d{4,6})$", name, re.IGNORECASE)
    try:
        transformer = pyproj.Transformer.from_crs(int(code[1]) if code else 0, 4326, always_xy=True)
    except pyproj.exceptions.ProjError:
        cause = f"Its coordinate system, {quoted(name)}, is unknown. Export it again in WGS 84."
        raise FileError(file, cause) from None
    return lambda points: np.column_stack(transformer.transform(points[:, 0], points[:, 1]))


def _take(feature: Any, collector: Collector) -> None:
    lost: list[Any] = []
    try:
        shapes = list(_shapes(feature["geometry"], lost))
    except (TypeError, ValueError, KeyError, IndexError, AttributeError, ArithmeticError, ShapelyError):
        shapes = []
    if lost or not shapes:
        collector.faults[GAPS if shapes else UNUSABLE] += 1
    tags = _tags(feature) if shapes else {}
    # Converters keep the marks of what an editor has deleted.
    if not any(tags.get(key) in marks for key, marks in _DELETED):
        for shape in shapes:
            collector.add(shape, tags)


def _points(positions: Any, lost: list[Any]) -> list[tuple[float, float]]:
    """Those that are not numbers are added to `lost`."""
    points = []
    for position in positions:
        try:
            x, y = float(position[0]), float(position[1])
        except (TypeError, ValueError, IndexError):
            x = y = math.nan
        if math.isfinite(x + y):
            points.append((x, y))
        else:
            lost.append(position)
    return points


def _shapes(geometry: Any, lost: list[Any]) -> Iterator[BaseGeometry]:
    kind = geometry["type"].strip().lower()
    if kind == "geometrycollection":
        for part in geometry["geometries"]:
            yield from _shapes(part, lost)
        return
    parts = geometry["coordinates"] if kind.startswith("multi") else [geometry["coordinates"]]
    # Shapely takes an array much faster than a list.
    if kind.endswith("point"):
        yield from map(shapely.Point, _points(parts, lost))
    elif kind.endswith("linestring"):
        yield from (
            shapely.LineString(np.array(line)) for part in parts if len(line := _points(part, lost)) > 1
        )
    elif kind.endswith("polygon"):
        polygons = [
            shapely.Polygon(np.array(outer), [hole for hole in holes if len(hole) > 2])
            for outer, *holes in ([_points(ring, lost) for ring in part] for part in parts if part)
            if len(outer) > 2
        ]
        yield from _nested(polygons) if len(parts) > 1 or (polygons and len(parts[0]) > 1) else polygons


def _nested(polygons: list[shapely.Polygon]) -> Sequence[BaseGeometry]:
    """Converters make a part of its own of an island that had no role, and some list a hole first."""
    whole = unwrapped(shapely.MultiPolygon(polygons))
    if whole.is_valid:
        return polygons
    rings = [
        Ring(shapely.Polygon(ring), at > 0)
        for part in shapely.get_parts(whole)
        for at, ring in enumerate(shapely.get_rings(part))
    ]
    return [area_of(rings)] if all(ring.shape.is_valid for ring in rings) else polygons


def _tags(feature: dict[str, Any]) -> dict[str, str]:
    given = _as_pairs(feature.get("properties"))
    for nest in (feature.get("tags"), *(given.pop(key, None) for key in _NESTS)):
        if nest:
            given |= _as_pairs(nest)
    if not given:
        given = _as_pairs({key: value for key, value in feature.items() if key != "type"})
    tags = {
        key: ("yes" if value else "no") if isinstance(value, bool) else text
        for key, value in given.items()
        if isinstance(value, str | int | float) and (text := str(value).strip())
    }
    if key := _KEYS_OF_CLASSES.get(tags.get("fclass", "")):
        tags.setdefault(key, tags["fclass"])
    return tags


def _as_pairs(nest: Any) -> dict[str, Any]:
    if isinstance(nest, str):
        try:
            nest = json.loads(nest)
        except (ValueError, RecursionError):
            nest = {key: value.replace('\\"', '"') for key, value in _HSTORE.findall(nest)}
    if not isinstance(nest, dict):
        return {}
    return {key.strip().lower(): value for key, value in nest.items() if value is not None}
