"""Which hexes are high ground: crests and brows first, and then what is merely high."""

from collections.abc import Collection, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.base.problems import FileError
from hexwright.schema.formats.geo.chains import Water, network_of
from hexwright.schema.formats.geo.elevation import Elevation, heights_at
from hexwright.schema.formats.geo.extract import Bounds, Floats, Shapes
from hexwright.schema.formats.geo.grid import Grid, hex_at, samples_round
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.formats.geo.shares import ranked
from hexwright.schema.model.underlays import plane_point

LEAST_RISE = 8
"""Metres. On flatter ground there are no hills, unless the designer asks."""
_REACH = 2
"""Hexes each way that a crest is compared with."""
_CHAINS = (0, 0.28, 0.32, 0.15, 0.1, 0.15, 0.25)
_PEAK = 200
"""Metres round a mapped peak that are taken for its hill, where there are no heights."""


class Relief(NamedTuple):
    hexes: list[Hex]
    """All that could be called high, by merit."""
    natural: int
    """How many of them clearly are."""
    heights: dict[Hex, float]
    low: float = 0
    rise: float = 0

    def levels(self, hills: Collection[Hex], most: int, *, exact: bool) -> dict[Hex, int]:
        """Unless the rise is `exact`, each level has at most a third of the hexes of the one below."""
        found, level = dict.fromkeys(hills, 1), sorted(self.heights.keys() & hills)
        for number in range(2, most + 1):
            high = [place for place in level if self.heights[place] >= self.low + number * self.rise]
            level = high if exact else sorted(high, key=lambda at: -self.heights[at])[: -(-len(level) // 3)]
            found |= dict.fromkeys(level, number)
        return found


def relief_of(
    files: Sequence[Elevation],
    grid: Grid,
    projection: Projection,
    land: Collection[Hex],
    *,
    levels: int,
    rise: float | None,
    has_sea: bool,
) -> Relief:
    """With a `rise`, all that is so far above the low ground is hill. Raises `FileError` if nothing is known."""
    grids, board = [each for file in files for each in file.grids], grid.board
    # In doubled columns, with a margin. Every other cell is no hex.
    shape = (board.rows + 2 * _REACH, board.last_col + 1 + 4 * _REACH)
    rows, cols = np.nonzero(np.indices(shape).sum(axis=0) % 2 == board.is_short(-_REACH))
    points = samples_round(np.column_stack([rows - _REACH, cols - 2 * _REACH]))
    samples = heights_at(grids, projection.to_earth(points))
    places = sorted(land)
    row, col = np.add(places, (_REACH, 2 * _REACH)).T

    def as_table(values: Floats) -> Floats:
        table = np.full(shape, np.nan)
        table[rows, cols] = values
        return table

    means = as_table(grid.means(samples))
    if np.isnan(means[row, col]).all():
        covered = reduce(Bounds.joined, (each.bounds for each in grids))
        names = ", ".join(str(each.file) for each in files)
        raise FileError(names, f"There are no heights for the board. The data covers {covered}.")
    if has_sea:
        # A hex on the shore takes in some of the sea bed. Land that is itself below sea level stays so.
        samples = np.maximum(samples, min(0, np.nanmedian(means[row, col])))
        means = as_table(grid.means(samples))
    heights = means[row, col]
    low, high = np.nanpercentile(heights, (10, 100)).tolist()
    step = rise or max(LEAST_RISE, round((high - low) / (levels + 0.8)))
    # A ridge that is narrower than a hex hardly shows in the mean.
    tops = (means + as_table(np.fmax.reduce(samples.reshape(len(rows), -1), axis=1))) / 2
    steps = np.array(Hex(0, 0).neighbours())
    near, far = (
        np.nan_to_num([tops[row, col] - tops[row + n * down, col + n * across] for down, across in steps])
        for n in (1, _REACH)
    )
    # How far the ground falls on both sides, along the line where it does so most.
    crest, broad = (np.minimum(drops[:3], drops[3:]).max(axis=0) for drops in (near, far))
    # On the shoulder of a round hill it falls on both sides too, but climbs more in a third direction.
    is_crest = (crest >= 0) & (broad >= np.maximum(max(0.75 * LEAST_RISE, step / 4), -1.2 * near.min(axis=0)))
    above = np.nan_to_num(heights - low)
    is_hill = (above >= step) if rise else (above >= step) | (is_crest & (above >= LEAST_RISE / 2))
    merit = _scaled(above) + 0.7 * _scaled(far.mean(axis=0)) + 0.5 * _scaled(broad) + 0.7 * is_crest
    scores = dict(zip(places, (merit / 2).tolist(), strict=True))
    hills = {place: scores[place] for place, is_so in zip(places, is_hill, strict=True) if is_so}
    slopes = [at for at, metres in zip(places, above, strict=True) if metres >= LEAST_RISE / 2]
    rest = sorted(set(slopes).difference(hills), key=lambda place: (-scores[place], place))
    known = {at: height for at, height in zip(places, heights.tolist(), strict=True) if height == height}
    return Relief(ranked(hills, _CHAINS) + rest, len(hills), known, low, step)


def _scaled(values: Floats) -> Floats:
    return np.asarray(values / max(values.max(), LEAST_RISE))


def mapped_relief(
    peaks: list[complex], ridges: Shapes, grid: Grid, land: Collection[Hex], size: float
) -> Relief:
    """With no heights to go by: the peaks and ridges that the map data names."""
    spines = [*network_of(ridges, grid.board, Water()), *(hex_at(peak, grid.board) for peak in peaks)]
    spines = [place for place in dict.fromkeys(spines) if place in land]
    slopes = sorted({near for place in spines for near in disc(place, 1) if near in land}.difference(spines))
    if not slopes:
        return Relief(spines, len(spines), {})
    tops = shapely.GeometryCollection([*ridges, *(shapely.Point(peak.real, peak.imag) for peak in peaks)])
    centres = shapely.points([(point.real, point.imag) for point in map(plane_point, slopes)])
    away = dict(zip(slopes, (np.asarray(shapely.distance(centres, tops)) * size).tolist(), strict=True))
    near = min(sum(metres <= _PEAK for metres in away.values()), 3 * len(peaks))
    return Relief(spines + sorted(slopes, key=away.__getitem__), len(spines) + near, {})
