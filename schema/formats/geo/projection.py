"""Between places on Earth and the board's plane."""

from functools import lru_cache

import numpy as np
import pyproj

from hexwright.schema.base.hexes import Hex, middle_of
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.extract import Bounds, Floats
from hexwright.schema.model.board import Board
from hexwright.schema.model.underlays import ROW_PITCH, Site, half_turns, plane_point


def middle_hex(board: Board) -> Hex:
    return middle_of(board.row_hexes((board.rows - 1) // 2))


def site_for(board: Board, centre: LatLon, hex_size: float, turn: float = 0) -> Site:
    """The site that puts a place on the board's middle hex."""
    at = plane_point(middle_hex(board))
    return Site(
        x=round(at.real, 4),
        y=round(at.imag, 4),
        turn=half_turns(turn),
        latitude=round(centre.latitude, 6),
        longitude=round(centre.longitude, 6),
        hex_size=hex_size,
    )


def reach_of(site: Site, board: Board) -> Bounds:
    """The ground that a board can cover, with a margin, however it is turned."""
    across, down = max(site.x, board.columns - site.x), max(site.y, board.rows * ROW_PITCH - site.y)
    return Bounds.around(
        LatLon(site.latitude, site.longitude), (abs(complex(across, down)) + 3) * site.hex_size
    )


@lru_cache(maxsize=8)
def _true_about(latitude: float, longitude: float) -> pyproj.Proj:
    """Distances and bearings from the centre are exact."""
    return pyproj.Proj(proj="aeqd", lat_0=latitude, lon_0=longitude, ellps="WGS84")


class Projection:
    """Points are rows of (longitude, latitude) on Earth, and of (x, y) in the plane."""

    def __init__(self, site: Site) -> None:
        self._proj = _true_about(site.latitude, site.longitude)
        origin = site.on_board(0)
        east, north = (site.on_board(metre / site.hex_size) - origin for metre in (1, -1j))
        self._origin = np.array([origin.real, origin.imag])
        self._axes = np.array([[east.real, east.imag], [north.real, north.imag]])

    def to_plane(self, points: Floats) -> Floats:
        metres = np.column_stack(self._proj(points[:, 0], points[:, 1]))
        return np.asarray(metres @ self._axes + self._origin)

    def to_earth(self, points: Floats) -> Floats:
        metres = (points - self._origin) @ np.linalg.inv(self._axes)
        return np.column_stack(self._proj(metres[:, 0], metres[:, 1], inverse=True))

    def point_of(self, place: LatLon) -> complex:
        return complex(*self.to_plane(np.array([[place.longitude, place.latitude]]))[0])

    def place_of(self, point: complex) -> LatLon:
        longitude, latitude = self.to_earth(np.array([[point.real, point.imag]]))[0].tolist()
        return LatLon(latitude, longitude)


def in_metres(centre: LatLon) -> Projection:
    """Its plane is in metres east and south of a place."""
    return Projection(Site(latitude=centre.latitude, longitude=centre.longitude, hex_size=1))
