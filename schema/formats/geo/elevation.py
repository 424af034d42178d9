"""Grids of heights: SRTM tiles (.hgt) and Esri's text grids (.asc)."""

import math
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyproj
from numpy.typing import NDArray

from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.formats.geo.extract import METRES_IN_A_DEGREE, Bounds, Floats
from hexwright.schema.formats.geo.unpacking import Download, downloads
from hexwright.schema.storage.files import MAX_FILE_BYTES, read_text, text_of

MAX_CELLS = 16_000_000
_HGT_VOID = -32768
_LOWEST, _HIGHEST = -450, 8_850
"""Metres. No land lies beyond these, so such a height is the sea bed or some program's mark for no data."""
_SPIKE = 100
"""Metres, or a cell's width if that is more. A cell that stands out so far from smooth ground is a fault."""
_AROUND = np.mgrid[-2:3, -2:3].reshape(2, 1, -1)
_HEADING = re.compile(r"\s*([a-z_]+)[ \t]+(\S+)[ \t]*[\r\n]", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class HeightGrid:
    heights: NDArray[Any]
    """Rows from the north."""
    void: float
    west: float
    north: float
    """The middle of the first cell, in the grid's own coordinates."""
    cell: tuple[float, float]
    crs: pyproj.CRS | None = None

    @property
    def bounds(self) -> Bounds:
        rows, columns = self.heights.shape
        box = (self.west, self.north - (rows - 1) * self.cell[1], self.west + (columns - 1) * self.cell[0])
        if not self.crs:
            return Bounds(*box, self.north)
        transformer = pyproj.Transformer.from_crs(self.crs, 4326, always_xy=True)
        return Bounds(*transformer.transform_bounds(*box, self.north))

    def at(self, places: Floats) -> tuple[Floats, Floats]:
        """The height at each (longitude, latitude) from the cells round it, and the share of those that are known."""
        x, y = places.T
        if self.crs:
            x, y = pyproj.Transformer.from_crs(4326, self.crs, always_xy=True).transform(x, y)
        if self._is_in_degrees:
            middle = self.west + self.heights.shape[1] * self.cell[0] / 2
            x = x - 360 * np.round(np.nan_to_num(x - middle) / 360)
        row, column = np.nan_to_num(
            np.clip([(self.north - y) / self.cell[1], (x - self.west) / self.cell[0]], -9, 1e9)
        )
        total, weights = np.zeros(len(places)), np.zeros(len(places))
        for down, across in np.ndindex(2, 2):
            r, c = np.floor(row).astype(int) + down, np.floor(column).astype(int) + across
            height = self._without_spikes(r, c)
            known = np.isfinite(height)
            weight = (1 - abs(row - r)) * (1 - abs(column - c)) * known
            total += weight * np.where(known, height, 0)
            weights += weight
        return np.asarray(total / np.where(weights > 0, weights, np.nan)), weights.round(6)

    @property
    def _is_in_degrees(self) -> bool:
        return not self.crs or self.crs.is_geographic

    def _cells(self, rows: NDArray[Any], columns: NDArray[Any]) -> Floats:
        """NaN for those that are off the grid, or hold no height that land can have."""
        inside = (
            (rows >= 0) & (rows < self.heights.shape[0]) & (columns >= 0) & (columns < self.heights.shape[1])
        )
        heights = self.heights[rows * inside, columns * inside].astype(float)
        return np.where(
            inside & (heights != self.void) & (heights >= _LOWEST) & (heights <= _HIGHEST), heights, np.nan
        )

    def _without_spikes(self, rows: NDArray[Any], columns: NDArray[Any]) -> Floats:
        heights = self._cells(rows, columns)
        jump = max(_SPIKE, self.cell[1] * (METRES_IN_A_DEGREE if self._is_in_degrees else 1))
        # Medians are slow, so they are taken only where there is a jump to explain.
        steps = [abs(self._cells(rows + step, columns + step) - heights) for step in (-2, 2)]
        odd = np.flatnonzero(np.fmax(*steps) > jump)
        if len(odd):
            around = self._cells(rows[odd, None] + _AROUND[0], columns[odd, None] + _AROUND[1])
            usual = np.nanmedian(around, axis=1)
            roughness = np.nanmedian(abs(around - usual[:, None]), axis=1)
            heights[odd[abs(heights[odd] - usual) > jump + 5 * roughness]] = np.nan
        return heights


class Elevation(NamedTuple):
    """The grids in one file. An archive may hold several."""

    file: Path
    grids: list[HeightGrid]
    crs: str = ""


def read_elevation(path: Path, crs: str = "") -> Elevation:
    """`crs` names the coordinate system of a .asc grid that is not in degrees and has no .prj."""
    with downloads(path, (".hgt", ".asc", ".prj")) as files:
        systems = [data for data in files if data.name.lower().endswith(".prj")]
        heights = (data for data in files if data not in systems)
        grids = [_read_grid(data, crs, partial(_prj_of, data, systems, path)) for data in heights]
    if not grids:
        raise FileError(
            path, "It has no heights, only a coordinate system. Choose the .asc grid that goes with it."
        )
    return Elevation(path, grids, crs)


def _read_grid(data: Download, crs: str, prj: Callable[[], str]) -> HeightGrid:
    if ".hgt" in data.path.name.lower():
        return _read_hgt(data.path, data.name, data.read())
    sides = re.findall(rb"(?i)n(?:cols|rows)[ \t]+(\d{1,12})", data.start.replace(b"\0", b""))
    _check_cells(data.path, math.prod(map(int, sides[:2])))
    return _read_asc(data.path, text_of(data.read(), data.path), crs, prj)


def _prj_of(grid: Download, packed: list[Download], download: Path) -> str:
    """The text of a grid's .prj file: its namesake in the archive, the archive's only one, or one beside it."""
    stem = Path(grid.name).stem
    own = [data for data in packed if Path(data.name).stem.lower() == stem.lower()]
    for found in ([data for data in own if data.path.parent == grid.path.parent], own, packed):
        if len(found) == 1:
            return text_of(found[0].read(MAX_FILE_BYTES), found[0].path)
    beside = (
        download.with_name(name + suffix) for name in (stem, download.stem) for suffix in (".prj", ".PRJ")
    )
    return next(map(read_text, filter(os.path.isfile, beside)), "")


def _check_cells(path: Path, cells: int) -> None:
    if cells > MAX_CELLS:
        raise FileError(path, f"It has more than the limit of {MAX_CELLS:,} cells.")


def _read_hgt(path: Path, name: str, content: bytes) -> HeightGrid:
    corner = re.search(r"([NS])(\d\d)_?([EW])(\d{3})", name.upper())
    if not corner:
        raise FileError(
            path, "Only its name says where a .hgt tile lies. Name it as it came, such as N50E011.hgt."
        )
    side = math.isqrt(len(content) // 2)
    if side < 2 or 2 * side * side != len(content):
        raise FileError(path, "It is damaged or cut short: a .hgt tile is a square of heights.")
    south, west = (int(corner[n + 1]) * (-1 if corner[n] in "SW" else 1) for n in (1, 3))
    heights = np.frombuffer(content, ">i2").reshape(side, side)
    return HeightGrid(heights, _HGT_VOID, west, south + 1, (1 / (side - 1),) * 2)


def _read_asc(path: Path, text: str, crs: str, prj: Callable[[], str]) -> HeightGrid:
    text, heading, at = text.replace(",", "."), {}, 0
    try:
        while (match := _HEADING.match(text, at)) and match[1].lower() != "nan":
            heading[match[1].lower()], at = float(match[2]), match.end()
        columns, rows = int(heading["ncols"]), int(heading["nrows"])
        cell = (heading.get("dx") or heading["cellsize"], heading.get("dy") or heading["cellsize"])
        west, south = (
            heading[f"{xy}llcenter"] if f"{xy}llcenter" in heading else heading[f"{xy}llcorner"] + size / 2
            for xy, size in zip("xy", cell, strict=True)
        )
        if not all(0 < number < math.inf for number in (columns, rows, *cell)):
            raise ValueError
    except (KeyError, ValueError, OverflowError):
        cause = (
            "This is not a .hgt tile, nor a .asc grid, which starts with ncols, nrows, xllcorner, yllcorner"
        )
        raise FileError(path, f"{cause} and cellsize.") from None
    _check_cells(path, columns * rows)
    lines = [np.zeros(0, np.float32)]
    for number, row in enumerate(text[at:].split("\n"), text.count("\n", 0, at) + 1):
        try:
            lines.append(np.array(row.split(), dtype=np.float32))
        except ValueError:
            raise FileError(path, "Something here is not a height.", number) from None
    heights = np.concatenate(lines)
    if len(heights) != columns * rows:
        raise FileError(
            path, f"It has {len(heights):,} heights, and its heading promises {columns * rows:,}."
        )
    in_degrees = abs(west) <= 360 and abs(south) <= 90 and max(cell) <= 1
    void, north = float(np.float32(heading.get("nodata_value", -9999))), south + (rows - 1) * cell[1]
    system = None if in_degrees and not crs else _system(path, crs, "" if crs else prj())
    return HeightGrid(heights.reshape(rows, columns), void, west, north, cell, system)


class UnknownSystem(FileError):
    """A grid could be read if its coordinate system were named."""


def _system(path: Path, crs: str, prj: str) -> pyproj.CRS:
    if not crs and not prj:
        cause = "Its coordinates are not degrees. Put its .prj file beside it, or name its coordinate system"
        raise UnknownSystem(path, f"{cause}, such as EPSG:25832.")
    try:
        system = pyproj.CRS.from_user_input(crs or prj)
        pyproj.Transformer.from_crs(4326, system)
    except pyproj.exceptions.ProjError:
        named = quoted(crs) if crs else "in its .prj file"
        raise UnknownSystem(path, f"The coordinate system {named} is unknown.") from None
    return system


def heights_at(grids: Sequence[HeightGrid], places: Floats) -> Floats:
    """From the first of the grids that know each place best, so that no tile spills over the next. Else NaN."""
    heights, best = np.full(len(places), np.nan), np.zeros(len(places))
    for grid in grids:
        if len(unsure := np.flatnonzero(best < 1)):
            found, known = grid.at(places[unsure])
            heights[unsure] = np.where(known > best[unsure], found, heights[unsure])
            best[unsure] = np.maximum(known, best[unsure])
    return heights
