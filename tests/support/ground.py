"""Made-up map data. Points are metres east and north of `CENTRE`, or labels of a standard board of 200 m hexes."""

import json
import math
from dataclasses import replace

from hexwright.schema.model.board import Board
from hexwright.schema.model.paths import networks
from hexwright.schema.opening import open_scenario
from support.commands import run

CENTRE = (49.2, -0.3)
HEX = 200


def metres(point):
    if not isinstance(point, str):
        return point
    row, col = Board().parse(point)
    return (col - 12) * HEX / 2, (4 - row) * HEX * math.sqrt(3) / 2


def degrees(point):
    """By the lengths of a degree at this latitude, not by the projection under test."""
    east, north = metres(point)
    return [round(CENTRE[1] + east / 72_878, 7), round(CENTRE[0] + north / 111_214, 7)]


def ring(centre, half_width, half_height=None):
    (x, y), half_height = metres(centre), half_height or half_width
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    return [(x + across * half_width, y + up * half_height) for across, up in signs]


def feature(kind, coordinates, tags):
    return {"type": "Feature", "properties": tags, "geometry": {"type": kind, "coordinates": coordinates}}


def area(*rings, **tags):
    return feature("Polygon", [list(map(degrees, each)) for each in rings], tags)


def way(*points, **tags):
    return feature("LineString", list(map(degrees, points)), tags)


def place(point, name, kind="village"):
    return feature("Point", degrees(point), {"name": name, "place": kind})


def valley():
    """A river from west to east, a road over it, a village, and a wood with a clearing."""
    return [
        way((-1600, 0), "D5", "J5", (1600, 0), waterway="river"),
        way((-400, -1039), "G7", "H5", (800, 1039), highway="secondary"),
        area(ring("C2", 320, 260), ring("C2", 110), landuse="forest"),
        area(ring("K7", 190, 90), landuse="residential"),
        place("K7", "Pont-l'Évêque"),
    ]


def write_geojson(folder, features, name="ground.geojson", **members):
    """Two far corners give the data bounds that hold the whole board."""
    corners = [feature("Point", degrees((side * 2000, side * 2000)), {}) for side in (-1, 1)]
    document = {"type": "FeatureCollection", **members, "features": [*features, *corners]}
    (folder / name).write_text(json.dumps(document, ensure_ascii=False), "utf-8")
    return folder / name


class Osm:
    def __init__(self, first_id=1, step=1):
        self.nodes, self.ways, self.relations = {}, [], []
        self._last, self._step = first_id - step, step
        for side in (-1, 1):
            self.node((side * 2000, side * 2000), name="Corner")

    def _id(self):
        self._last += self._step
        return self._last

    def node(self, point, **tags):
        if point not in self.nodes:
            number, (lon, lat) = self._id(), degrees(point)
            self.nodes[point] = number, f'<node id="{number}" lat="{lat}" lon="{lon}">{_tags(tags)}</node>'
        return self.nodes[point][0]

    def way(self, *points, **tags):
        """A point of None is a node that the file lacks."""
        refs = "".join(f'<nd ref="{self.node(point) if point else self._id()}"/>' for point in points)
        self.ways.append(f'<way id="{self._id()}">{refs}{_tags(tags)}</way>')
        return self._last

    def multipolygon(self, outer, inner=(), **tags):
        roles = (("outer", outer), ("inner", inner))
        members = "".join(
            f'<member type="way" ref="{n}" role="{role}"/>' for role, ways in roles for n in ways
        )
        self.relations.append(
            f'<relation id="{self._id()}">{members}{_tags({"type": "multipolygon", **tags})}</relation>'
        )

    def write(self, folder, *, ways_first=False):
        nodes = [text for _, text in self.nodes.values()]
        parts = (
            [*self.relations, *self.ways, *nodes[::-1]]
            if ways_first
            else [*nodes, *self.ways, *self.relations]
        )
        lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">', *parts, "</osm>"]
        (folder / "ground.osm").write_text("\n".join(lines), "utf-8")
        return folder / "ground.osm"


def _tags(tags):
    return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())


def import_map(data, *options, status=0, out=None):
    """The scenario without its source, or None if there is none, and what the command said."""
    out = out or data.with_name("made.yaml")
    out.unlink(missing_ok=True)
    centre = ",".join(map(str, CENTRE))
    result = run(
        "import-map", data, "--center", centre, "--hex-size", HEX, "-o", out, *options, status=status
    )
    return replace(open_scenario(out).scenario, source=None) if out.exists() else None, result.output


def hexes_with(scenario, terrain):
    return {place.label for place in scenario.board.hexes() if scenario.terrain_at(place) == terrain}


def hexes_along(scenario, path):
    return {place.label for place in networks(scenario.paths).get(path, {})}


def crossings(scenario):
    return {obstacle.at.label: obstacle.type for obstacle in scenario.obstacles}


def pieces_of(scenario, path):
    """How many separate pieces a network is in."""
    exits = networks(scenario.paths).get(path, {})
    left, pieces = set(exits), 0
    while left:
        pieces, reached = pieces + 1, [left.pop()]
        for here in reached:
            onward = left.intersection(here.step(side) for side in exits[here])
            left -= onward
            reached += onward
    return pieces
