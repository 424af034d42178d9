"""A board's hexes as shapes in its plane."""

import math
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex
from hexwright.schema.formats.geo.extract import Floats, Shapes
from hexwright.schema.model.board import Board
from hexwright.schema.model.underlays import ROW_PITCH

RADIUS = 1 / math.sqrt(3)
CORNERS = RADIUS * np.array([(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6)])
_SAMPLES = np.vstack([(0, 0), CORNERS * 0.62])
_MARGIN = 2.5
"""Lines are followed this far off the board, to see where they leave it and whether they come back."""


def hexes_at(points: Floats, board: Board) -> list[Hex]:
    """The hex that holds each point. It may lie off the board."""
    rows = np.floor(points[:, 1] / ROW_PITCH) + np.array([[0], [1]])
    shifts = (rows + board.is_short(0)) % 2
    cols = 2 * np.round(points[:, 0] - shifts / 2) + shifts
    nearer = np.hypot(cols / 2 - points[:, 0], rows * ROW_PITCH - points[:, 1]).argmin(axis=0)
    return list(map(Hex, *(np.choose(nearer, each).astype(int).tolist() for each in (rows, cols))))


def hex_at(point: complex, board: Board) -> Hex:
    return hexes_at(np.array([[point.real, point.imag]]), board)[0]


def _centres(hexes: Any) -> Floats:
    return np.asarray(np.array(hexes)[:, ::-1] * (0.5, ROW_PITCH))


def samples_round(hexes: Any) -> Floats:
    """Seven points spread over each of some hexes, or rows of (row, column), one hex after another."""
    return np.asarray(_centres(hexes)[:, None] + _SAMPLES).reshape(-1, 2)


class Grid:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.hexes = list(board.hexes())
        self.centres = _centres(self.hexes)
        self.frame = shapely.box(*(self.centres.min(axis=0) - _MARGIN), *(self.centres.max(axis=0) + _MARGIN))

    @cached_property
    def samples(self) -> Floats:
        return samples_round(self.hexes)

    def means(self, sampled: Floats) -> Floats:
        """For each hex, the mean of those of its samples that are known. NaN if none is."""
        by_hex = sampled.reshape(-1, len(_SAMPLES))
        known = np.isfinite(by_hex).sum(axis=1)
        return np.asarray(np.nansum(by_hex, axis=1) / np.where(known, known, np.nan))

    def shares(self, polygons: Shapes) -> Floats:
        """How much of each hex some polygons cover. Where they overlap, they count once."""
        covered, tree, first = np.zeros(len(self.hexes)), shapely.STRtree(polygons), 0
        left, _, right, _ = self.frame.bounds
        # A row at a time, so that no hex is cut against the whole of a great forest.
        for row in range(self.board.rows):
            count = len(self.board.row_hexes(row))
            band = shapely.box(left, row * ROW_PITCH - RADIUS, right, row * ROW_PITCH + RADIUS)
            if len(near := polygons[tree.query(band)]):
                parts = shapely.get_parts(shapely.union_all(shapely.intersection(near, band)))
                outlines = np.asarray(shapely.polygons(self.centres[first : first + count, None] + CORNERS))
                hexes, touching = shapely.STRtree(parts).query(outlines, "intersects")
                areas = shapely.area(shapely.intersection(outlines[hexes], parts[touching]))
                np.add.at(covered, first + hexes, areas)
            first += count
        return covered / ROW_PITCH
