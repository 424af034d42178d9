"""What lies under a board: the real ground that it represents, and a picture that it is traced from.

Both are placed in the board's plane, where neighbouring hexes are 1 apart, the first hex of a long top row is
the origin, and y runs down.
"""

import cmath
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import Record, changed, entry, record

ROW_PITCH = math.sqrt(3) / 2
MIN_HEX_SIZE, MAX_HEX_SIZE = 5, 20_000
EARLIEST_YEAR, LATEST_YEAR = -3000, 2100
WIDEST_TRACING = 10_000
_FAR = 100_000

U = TypeVar("U", bound="Underlay")


def plane_point(place: Hex) -> complex:
    return complex(place.col / 2, place.row * ROW_PITCH)


@record
class Underlay(Record):
    x: float = entry(0.0, "Where its centre is: hexes to the right of the first hex.", low=-_FAR, high=_FAR)
    y: float = entry(0.0, "Where its centre is: hexes below the first hex.", low=-_FAR, high=_FAR)
    turn: float = entry(0.0, "How far the grid is turned clockwise on it, in degrees.", low=-360, high=360)
    mirrored: bool = entry(False, "The board shows it flipped from left to right.")

    def on_board(self, offset: complex) -> complex:
        """Where a point lies that is `offset` hexes right of its centre and below it."""
        turned = offset * complex(math.cos(angle := math.radians(self.turn)), -math.sin(angle))
        return complex(self.x, self.y) + (-turned.conjugate() if self.mirrored else turned)

    def offset_of(self, point: complex) -> complex:
        """The inverse of `on_board`."""
        moved = point - complex(self.x, self.y)
        return (-moved.conjugate() if self.mirrored else moved) * cmath.rect(1, math.radians(self.turn))


@record
class Site(Underlay):
    latitude: float = entry(
        0.0, "Of its centre, in degrees north.", required=True, always=True, low=-90, high=90
    )
    longitude: float = entry(
        0.0, "Of its centre, in degrees east.", required=True, always=True, low=-180, high=180
    )
    hex_size: float = entry(
        200.0, "Metres from one hex's centre to the next.", always=True, low=MIN_HEX_SIZE, high=MAX_HEX_SIZE
    )
    credit: str = entry("", "Whose map data it was made from. Pictures of the map show this.")


@record
class Tracing(Underlay):
    picture: str = entry("", "The picture's file, from the scenario's folder.", required=True)
    width: float = entry(
        13.0, "How many hexes wide the picture is.", always=True, low=0.1, high=WIDEST_TRACING
    )
    opacity: int = entry(70, "How strongly it shows, in percent.", high=100)


@record
class Shares(Record):
    """In percent of the land."""

    wood: float | None = entry(None, "How much of the land is wood, in percent.", high=100)
    town: float | None = entry(None, "How much is town.", high=100)
    hill: float | None = entry(None, "How much is hill.", high=100)
    open: float | None = entry(None, "How much is open.", high=100)


@record
class MapSource(Record):
    """What a map was imported from, and how, so that it can be shown and imported again."""

    file: str = entry("", "The map data's file, from the scenario's folder.")
    elevations: tuple[str, ...] = entry((), "The files of its elevation grids.")
    elevation_crs: str = entry("", "Their coordinate system, if it had to be named.")
    hill_height: float | None = entry(None, "The rise to each level of hills, in metres.", high=5000)
    mapping: str = entry("", "The mapping's file, if one was named.")
    year: int | None = entry(None, "The year that the map shows.", low=EARLIEST_YEAR, high=LATEST_YEAR)
    modern: bool | None = entry(None, "Whether modern features were asked for.")
    switches: Mapping[str, bool] = entry(EMPTY, "The mapping's rules that were switched on or off.")
    shares: Shares = entry(Shares(), "The shares of terrain that were asked for.")
    opacity: int = entry(0, "How strongly the editor shows the data, in percent.", high=100)
    sketch: str = entry("", "The data round the board, packed. Do not edit it.")
    imported: str = entry("", "The map as it was imported, packed, to tell later edits by. Do not edit it.")

    def with_files(self, rename: Callable[[str], str]) -> "MapSource":
        """With a new name for each file that it names."""
        elevations = tuple(filter(None, map(rename, self.elevations)))
        return replace(self, file=rename(self.file), mapping=rename(self.mapping), elevations=elevations)


def half_turns(degrees: float) -> float:
    """The same angle, from −180 to 180."""
    return round((degrees + 180) % 360 - 180, 4)


def following(underlay: U | None, motion: Callable[[Hex], Hex]) -> U | None:
    """An underlay after the whole board has been shifted or flipped, so that each hex keeps its ground."""
    if underlay is None:
        return None
    origin, beyond = motion(Hex(0, 0)), motion(Hex(1, 1))
    across, down, start = beyond.col - origin.col, beyond.row - origin.row, plane_point(origin)
    if (origin, across, down) == (Hex(0, 0), 1, 1):
        return underlay
    return changed(
        underlay,
        x=round(start.real + across * underlay.x, 4),
        y=round(start.imag + down * underlay.y, 4),
        turn=half_turns(underlay.turn + 180) if down < 0 else underlay.turn,
        mirrored=underlay.mirrored != (across != down),
    )
