"""A piece of map data: tagged shapes in degrees, whatever kind of file they came from."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.mapping import Tags

Shapes: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]

OSM_CREDIT = "Map data © OpenStreetMap contributors, ODbL"
MAX_FEATURES = 400_000
_BATCH = 5_000
METRES_IN_A_DEGREE = 110_500
_WIDEST_OVER_THE_DATE_LINE = 10
"""Degrees."""

INVALID = "invalid {polygon} repaired"
GAPS = "{way} with missing nodes repaired"
OPEN_RINGS = "{multipolygon} with missing parts repaired"
LOST = "{way} with missing nodes skipped"
UNUSABLE = "{feature} with no usable shape skipped"


class TooMuchGround(FileError):
    """The file could be read if only the part near some point were asked for."""


class NoFeatures(FileError):
    """The file is sound, but there is nothing in it for a map."""


def check_remark(remark: str, file: Path) -> None:
    """A server that gives up half way still sends a well-formed file, and says so only in a remark."""
    if re.search(r"error|timed out|out of memory|incomplete|abort", remark, re.IGNORECASE):
        cause = (
            f"The download is incomplete: the server's remark in it says {quoted(' '.join(remark.split()))}."
        )
        raise FileError(file, f"{cause} Download a smaller area, or try again later.")


def _longitude(degrees: float) -> float:
    return degrees if abs(degrees) <= 180 else (degrees + 180) % 360 - 180


class Bounds(NamedTuple):
    """Across the date line, longitudes run on past 180, so that `west` is always the lesser."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, centre: LatLon, metres: float) -> "Bounds":
        up = metres / METRES_IN_A_DEGREE
        across = up / math.cos(math.radians(min(abs(centre.latitude) + up, 89.9)))
        latitude, longitude = centre
        return cls(longitude - across, latitude - up, longitude + across, latitude + up)

    @property
    def centre(self) -> LatLon:
        return LatLon((self.south + self.north) / 2, _longitude((self.west + self.east) / 2))

    def holds(self, point: LatLon) -> bool:
        is_between = (point.longitude - self.west) % 360 <= self.east - self.west
        return is_between and self.south <= point.latitude <= self.north

    def joined(self, other: "Bounds") -> "Bounds":
        """Round both, by the shorter way round the Earth."""
        shift = 360 * round((self.west + self.east - other.west - other.east) / 720)
        west, east = min(self.west, other.west + shift), max(self.east, other.east + shift)
        return Bounds(west, min(self.south, other.south), east, max(self.north, other.north))

    def __str__(self) -> str:
        west, east = _longitude(self.west), _longitude(self.east)
        return f"latitude {self.south:.4f} to {self.north:.4f} and longitude {west:.4f} to {east:.4f}"


@dataclass(frozen=True, eq=False)
class Extract:
    file: Path
    shapes: Shapes
    tags: list[Tags]
    bounds: Bounds
    """Round all that the file holds."""
    core: Bounds
    """The area that was cut out. Long ways run on beyond it."""
    credit: str
    mended: tuple[str, ...]
    """What was repaired or skipped, in words."""

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.shapes)

    def within(self, bounds: Bounds) -> list[int]:
        """The features that may reach into some bounds, which may cross the date line."""
        west, south, east, north = bounds
        boxes = [shapely.box(west + shift, south, east + shift, north) for shift in (-360, 0, 360)]
        return sorted(set(self._tree.query(boxes)[1].tolist()))


class Collector:
    """Takes a reader's features, repairs them, and keeps those that are `near`."""

    def __init__(self, file: Path, near: Bounds | None, heartbeat: Callable[[], object]) -> None:
        self.file, self.near, self.heartbeat = file, near, heartbeat
        self.faults = Counter[str]()
        self.credits: list[str] = []
        self.cuts: list[Bounds] = []
        """The area that each file says it was cut to."""
        self.usable = 0
        """How many features have had a place on Earth, near or not."""
        self.to_degrees: Callable[[Floats], Floats] | None = None
        self._pending: list[tuple[BaseGeometry, Tags]] = []
        self._shapes: list[BaseGeometry] = []
        self._tags: list[Tags] = []
        self._extremes: list[Floats] = []

    def add(self, shape: BaseGeometry, tags: Tags) -> None:
        self._pending.append((shape, tags))
        if len(self._pending) == _BATCH:
            self.take_pending()

    def take_pending(self) -> None:
        self.heartbeat()
        pending, self._pending = self._pending, []
        shapes = np.array([shape for shape, _ in pending], dtype=object)
        if self.to_degrees:
            shapes = shapely.transform(shapes, self.to_degrees)
        boxes = shapely.bounds(shapes).reshape(-1, 4)
        usable = (np.abs(boxes) <= (360, 90, 360, 90)).all(axis=1)
        for index in np.flatnonzero(usable & (boxes[:, 2] - boxes[:, 0] > 180)):
            shapes[index] = unwrapped(shapes[index])
            boxes[index] = shapes[index].bounds
        self.faults[UNUSABLE] += int((~usable).sum())
        self.usable += int(usable.sum())
        boxes[~usable] = 0
        if usable.any():
            views = np.array([_seen_from(meridian, boxes[usable]) for meridian in (0, 180)])
            self._extremes += [views.min(axis=1), views.max(axis=1)]
        if near := self.near:
            boxes = _seen_from((near.west + near.east) / 2, boxes)
            usable &= (boxes[:, :2] <= near[2:]).all(axis=1) & (boxes[:, 2:] >= near[:2]).all(axis=1)
        kept = np.flatnonzero(usable)
        for index, is_valid in zip(kept, shapely.is_valid(shapes[kept]), strict=True):
            shape = shapes[index] if is_valid else repaired(shapes[index])
            if not is_valid:
                self.faults[UNUSABLE if shape.is_empty else INVALID] += 1
            if not shape.is_empty:
                self._shapes.append(shape)
                self._tags.append(pending[index][1])
        if len(self._shapes) > MAX_FEATURES:
            cause = f"It has more than the limit of {MAX_FEATURES:,} features{' there' * bool(near)}."
            raise TooMuchGround(self.file, f"{cause} Use a smaller area.")

    def extract(self) -> Extract:
        self.take_pending()
        if not self._extremes:
            raise FileError(self.file, "It holds no map features that can be used.")
        views = zip(
            np.min(self._extremes, axis=0).tolist(), np.max(self._extremes, axis=0).tolist(), strict=True
        )
        least, most = min(views, key=lambda view: round(view[1][2] - view[0][0], 6))
        bounds = Bounds(*least[:2], *most[2:])
        # Every feature touches the area that was cut out, so the smallest box that touches them all is in it.
        core = Bounds(*least[2:], *most[:2])
        if core.west >= core.east or core.south >= core.north:
            core = bounds
        if self.cuts:
            core = reduce(Bounds.joined, self.cuts)
            bounds = bounds.joined(core)
        shapes, credit = np.array(self._shapes, dtype=object), "; ".join(dict.fromkeys(self.credits))
        return Extract(self.file, shapes, self._tags, bounds, core, credit, tuple(self._mended()))

    def _mended(self) -> Iterator[str]:
        for fault, count in sorted(self.faults.items()):
            if count:
                yield f"{count:,} " + fault.replace("{", "").replace("}", "s" * (count > 1))


def _seen_from(meridian: float, boxes: Floats) -> Floats:
    """The same boxes, with the longitudes that put each within half a turn of a meridian."""
    turns = np.round(((boxes[:, 0] + boxes[:, 2]) / 2 - meridian) / 360)
    return np.asarray(boxes - np.outer(turns, (360, 0, 360, 0)))


def unwrapped(shape: BaseGeometry) -> BaseGeometry:
    """A shape that steps from 179° to −179° crosses the date line, and does not go round the Earth."""
    west, _, east, _ = shape.bounds
    if not east - west > 180:
        return shape
    moved = shapely.transform(shape, lambda points: np.column_stack([points[:, 0] % 360, points[:, 1]]))
    return moved if 0 < moved.bounds[2] - moved.bounds[0] < _WIDEST_OVER_THE_DATE_LINE else shape


def repaired(shape: BaseGeometry) -> BaseGeometry:
    """A valid shape of the same kind. Parts that overlap are joined, and holes stay holes."""
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)
