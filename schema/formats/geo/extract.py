"""A piece of map data: tagged shapes in degrees, whatever kind of file they came from."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.mapping import Tags
from hexwright.schema.problems import FileError

Shapes: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]

OSM_CREDIT = "Map data © OpenStreetMap contributors, ODbL"
MAX_FEATURES = 400_000
_BATCH = 5_000
_METRES_IN_A_DEGREE = 110_500

INVALID = "invalid {polygon} repaired"
GAPS = "{way} with missing nodes repaired"
OPEN_RINGS = "{multipolygon} with missing parts repaired"
LOST = "{way} with missing nodes skipped"
UNUSABLE = "{feature} with no usable shape skipped"


class TooMuchGround(FileError):
    """The file could be read if only the part near some point were asked for."""


class Bounds(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, centre: LatLon, metres: float) -> "Bounds":
        up = metres / _METRES_IN_A_DEGREE
        across = up / math.cos(math.radians(min(abs(centre.latitude) + up, 89.9)))
        latitude, longitude = centre
        return cls(longitude - across, latitude - up, longitude + across, latitude + up)

    @property
    def centre(self) -> LatLon:
        return LatLon((self.south + self.north) / 2, (self.west + self.east) / 2)

    def holds(self, point: LatLon) -> bool:
        return self.south <= point.latitude <= self.north and self.west <= point.longitude <= self.east

    def __str__(self) -> str:
        return (
            f"latitude {self.south:.4f} to {self.north:.4f} and longitude {self.west:.4f} to {self.east:.4f}"
        )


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
        self.to_degrees: Callable[[Floats], Floats] | None = None
        self._pending: list[tuple[BaseGeometry, Tags]] = []
        self._shapes: list[BaseGeometry] = []
        self._tags: list[Tags] = []
        self._extremes: list[Floats] = []

    @property
    def has_bounds(self) -> bool:
        """Whether enough has been seen to say roughly where the data lies."""
        return bool(self._extremes)

    def add(self, shape: BaseGeometry, tags: Tags) -> None:
        self._pending.append((shape, tags))
        if len(self._pending) == _BATCH:
            self._take_pending()

    def _take_pending(self) -> None:
        self.heartbeat()
        pending, self._pending = self._pending, []
        shapes = np.array([shape for shape, _ in pending], dtype=object)
        if self.to_degrees:
            shapes = shapely.transform(shapes, self.to_degrees)
        boxes = shapely.bounds(shapes).reshape(-1, 4)
        usable = (np.abs(boxes) <= (180.001, 90, 180.001, 90)).all(axis=1)
        self.faults[UNUSABLE] += int((~usable).sum())
        if usable.any():
            self._extremes += [boxes[usable].min(axis=0), boxes[usable].max(axis=0)]
        if near := self.near:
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

    def extract(self, credit: str, cut_to: Bounds | None = None) -> Extract:
        self._take_pending()
        if not self._extremes:
            raise FileError(self.file, "It holds no map features that can be used.")
        least, most = np.min(self._extremes, axis=0).tolist(), np.max(self._extremes, axis=0).tolist()
        bounds = Bounds(*least[:2], *most[2:])
        # Every feature touches the area that was cut out, so the smallest box that touches them all is in it.
        core = Bounds(*least[2:], *most[:2])
        if core.west >= core.east or core.south >= core.north:
            core = bounds
        if cut_to:
            bounds = Bounds(*map(min, bounds[:2], cut_to[:2]), *map(max, bounds[2:], cut_to[2:]))
        shapes = np.array(self._shapes, dtype=object)
        return Extract(self.file, shapes, self._tags, bounds, cut_to or core, credit, tuple(self._mended()))

    def _mended(self) -> Iterator[str]:
        for fault, count in sorted(self.faults.items()):
            if count:
                yield f"{count:,} " + fault.replace("{", "").replace("}", "s" * (count > 1))


def repaired(shape: BaseGeometry) -> BaseGeometry:
    """A valid shape of the same kind. Parts that overlap are joined, and holes stay holes."""
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)
