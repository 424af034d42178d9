"""Sizing and turning the grid so that it suits the forces and holds their places."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from hexwright.editor.dialogs.importing.battle.plan import Muster
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.formats.forces.fitting import rounded
from hexwright.schema.formats.forces.places import Gazetteer, key_of
from hexwright.schema.formats.geo.drafting import Draft, MapRequest
from hexwright.schema.formats.geo.extract import Extract
from hexwright.schema.formats.geo.projection import Projection
from hexwright.schema.model.board import Board
from hexwright.schema.model.underlays import (
    MAX_HEX_SIZE,
    MIN_HEX_SIZE,
    ROW_PITCH,
    Site,
    half_turns,
    plane_point,
)

LARGEST = 6
"""How many times the usual hex size a fitted one can be."""
_ASKEW = 50
"""Degrees. North stays up unless the attack runs further from north or south than this."""
_TURN_STEP = 15


def gazetteer_of(extract: Extract, drawn: Draft) -> Gazetteer:
    """Of things that share a name, a settlement is meant, or else the one nearest to the board's middle."""
    site = drawn.scenario.site or Site()
    named = [index for index, tags in enumerate(extract.tags) if "name" in tags or "ref" in tags]
    points = shapely.get_coordinates(shapely.centroid(extract.shapes[named])).tolist()

    def rank(found: tuple[int, list[float]]) -> tuple[bool, float]:
        index, (east, north) = found
        return "place" in extract.tags[index], -abs(complex(east - site.longitude, north - site.latitude))

    positions = {
        extract.tags[index][key]: LatLon(north, east)
        for index, (east, north) in sorted(zip(named, points, strict=True), key=rank)
        for key in ("ref", "name")
        if key in extract.tags[index]
    }
    return Gazetteer(drawn.landmarks, positions)


def _points(muster: Muster, site: Site) -> Iterator[tuple[str, complex]]:
    """Where each row that has a place starts, in the board's plane, though that may be off the board."""
    positions = {key_of(name): at for name, at in muster.gazetteer.positions.items()}
    for entry in muster.forces.entries:
        if entry.side and entry.troops and not entry.coming.how:
            real = positions.get(key_of(entry.row.place)) or parse_position(entry.row.place)
            if real and abs(real.latitude) <= 90 and abs(real.longitude) <= 180:
                point = Projection(site).point_of(real)
                if abs(point - site.on_board(0)) < LARGEST * muster.scenario.board.columns / 2:
                    yield entry.side.id, point
            elif entry.spot.hexes:
                yield entry.side.id, plane_point(entry.spot.hexes[0])


def fitted_site(muster: Muster, extract: Extract, request: MapRequest, *, size: bool, turn: bool) -> Site:
    """A table that names hexes was written for the grid as it is."""
    site = request.site
    if any(entry.spot.is_exact for entry in muster.forces.entries):
        return site
    points = [(side, point - site.on_board(0)) for side, point in _points(muster, site)]
    extra = _turn(points, muster.attacker) if turn else 0
    turned = replace(site, turn=half_turns(site.turn + extra))
    if not size:
        return turned
    usual, board = request.mapping, request.board
    wanted = usual.hex_size * math.sqrt(muster.choices.ratio("men") / usual.ratios.men)
    core = extract.core
    corners = (
        Projection(site).point_of(LatLon(*it)) for it in ((core.south, core.west), (core.north, core.east))
    )
    diagonal = abs(next(corners) - next(corners)) * site.hex_size
    covered = max(usual.hex_size / 2, diagonal / abs(complex(board.columns, board.rows * ROW_PITCH)))
    about = complex(math.cos(math.radians(extra)), -math.sin(math.radians(extra)))
    needed = site.hex_size * max((_outside(point * about, board) for _, point in points), default=0)
    metres = rounded(min(max(min(wanted, covered), needed), 2 * covered, LARGEST * usual.hex_size))
    return replace(turned, hex_size=float(max(MIN_HEX_SIZE, min(metres, MAX_HEX_SIZE))))


def _outside(offset: complex, board: Board) -> float:
    """1 on the board's edge."""
    return max(
        abs(offset.real) / ((board.columns - 1) / 2), abs(offset.imag) / ((board.rows - 1) * ROW_PITCH / 2)
    )


def _turn(points: list[tuple[str, complex]], attacker: str) -> float:
    """The sides sit at the top and the bottom, so an attack across the board needs the grid turned."""
    start, aim = (
        sum(own) / len(own) if (own := [at for side, at in points if (side == attacker) == attacks]) else 0j
        for attacks in (True, False)
    )
    way = aim - start
    bearing = math.degrees(math.atan2(way.real, -way.imag))
    has_start = any(side == attacker for side, _ in points)
    if not has_start or abs(way) < 2 or not _ASKEW < abs(bearing) < 180 - _ASKEW:
        return 0
    return _TURN_STEP * round(bearing / _TURN_STEP)
