"""What lies under a board: the real ground that it represents, and a picture that it is traced from.

Both are placed in the board's plane, where neighbouring hexes are 1 apart, the first hex of a long top row is
the origin, and y runs down.
"""

import math
from collections.abc import Callable
from typing import TypeVar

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
