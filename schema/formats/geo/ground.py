"""Measuring the ground under a board: all of an import that does not depend on the shares of terrain."""

from collections.abc import Collection, Iterator

import numpy as np
import shapely

from hexwright.schema.base.hexes import Hex, disc
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.areas import Cover, by_merit, cover_of, wood_cover
from hexwright.schema.formats.geo.borders import borders_along
from hexwright.schema.formats.geo.borrowing import WADI
from hexwright.schema.formats.geo.coasts import believable
from hexwright.schema.formats.geo.extract import Extract, Shapes
from hexwright.schema.formats.geo.hills import Relief, mapped_relief, relief_of
from hexwright.schema.formats.geo.layout import SEASONAL, Layout
from hexwright.schema.formats.geo.request import MapRequest
from hexwright.schema.formats.geo.settlements import Country, Settlement, in_order, settlements_of
from hexwright.schema.formats.geo.shares import HILL, TOWN, WOOD, Claim
from hexwright.schema.formats.geo.ways import Ways
from hexwright.schema.formats.mapping import AreaRule
from hexwright.schema.model.board import BEACH

_KINDS = {"forest": WOOD, "jungle": WOOD, "town": TOWN}
_MOST_OTHER, _MOST_COVERING = 0.12, 0.15
"""Shares of the land: for each other terrain such as marsh, and for a town over a river."""
_LEEWAY = 1.28
_URBAN = 1.4
"""How much more town a board may have if over a third of it is built on."""


def _usual(natural: int, most: int) -> int:
    """What is only a little over the limit keeps its shape."""
    return natural if natural <= _LEEWAY * most else most


class Ground(Layout):
    def __init__(self, extract: Extract, request: MapRequest) -> None:
        super().__init__(extract, request)
        self.settlements: list[Settlement] = []
        self._has_sea = False
        dry = list(self._flood())
        ways = Ways(self)
        self.path_rules, roads = ways.path_rules, ways.lay_rivers()
        ways.paint_lines()
        ways.lay_roads(roads)
        self.claims = [claim for rule in dry if (claim := self._claim(rule, roads))]
        towns = {at for claim in self.claims if claim.kind == TOWN for at in claim.hexes[: claim.usual]}
        ways.finish_roads(roads, towns, {each.hexes[0] for each in self.settlements if each.name} & towns)
        self.relief = self._relief()
        most = self.relief.natural if request.rise else self._most(HILL)
        self.claims.append(Claim(HILL, "", self.relief.hexes, _usual(self.relief.natural, most)))
        self.edges = list(self._edges())
        self.notes[:0] = self._notes_on_data()

    def _is_water(self, rule: AreaRule) -> bool:
        terrain = next((name for name in rule.terrain if name in self.rules.terrain), None)
        is_laid = terrain != WADI and any(path.lays == terrain for path in self.rules.paths.values())
        return bool(terrain and (rule.shores or is_laid or self.rules.terrain[terrain].impassable))

    def _coast(self, rule: AreaRule) -> Shapes:
        if not len(lines := self.features.lines(rule.shores, rule.unless, clipped=False)):
            return lines
        coast, strays = believable(
            shapely.reverse(lines) if self.request.site.mirrored else lines, self.features
        )
        if len(strays):
            where = self.projection.place_of(complex(*strays[0].coords[0]))
            more = f", and {len(strays) - 1} more" * (len(strays) > 1)
            self.notes.append(
                f"A stray coastline at {where} is ignored{more}, since it would flood dry land."
            )
        return coast

    def _flood(self) -> Iterator[AreaRule]:
        """Lay the areas that are as they are, whatever their share. Yields the rules for the others."""
        for rule in filter(self.request.uses, self.mapping.areas):
            is_water = self._is_water(rule)
            if not is_water and BEACH not in rule.terrain:
                yield rule
                continue
            polygons = self.features.polygons(rule.tags, rule.unless, seasonal=False if is_water else None)
            cover = cover_of(rule, self.features, self.grid, polygons, self._coast(rule))
            hexes = [at for at, share in cover.items() if share >= rule.share and at not in self.terrain]
            if terrain := self.type_for(rule, "areas", "terrain", "terrain", bool(hexes)):
                self.terrain |= dict.fromkeys(hexes, terrain)
            if is_water:
                self.still.update(hexes)
                self._has_sea |= bool(rule.shores and hexes)
                self.waters += list(polygons)
                dry = self.features.polygons(rule.tags, rule.unless, seasonal=True)
                if len(dry) and self.grid.shares(dry).max() >= rule.share:
                    self.notes.append(SEASONAL)
        self.wet |= self.still

    def _most(self, kind: str) -> int:
        percent = getattr(self.mapping.shares, kind) if kind else 100 * _MOST_OTHER
        return (
            len(self.land)
            if percent is None
            else max(int(percent > 0), round(percent * len(self.land) / 100))
        )

    def _claim(self, rule: AreaRule, roads: Collection[str]) -> Claim | None:
        kind = _KINDS.get(next((name for name in rule.terrain if name in self.rules.terrain), ""), "")
        kind = TOWN if rule.centres else kind
        polygons, hearts = self.features.polygons(rule.tags, rule.unless), list[Hex]()
        if kind == WOOD:
            cover, hearts = wood_cover(polygons, self.grid, rule.share)
        else:
            cover = cover_of(rule, self.features, self.grid, polygons, np.empty(0, object))
        cover = {at: share for at, share in cover.items() if at in self.land and at not in self.terrain}
        natural = sum(share >= rule.share for share in cover.values())
        if not (terrain := self.type_for(rule, "areas", "terrain", "terrain", bool(natural))):
            return None
        on_roads = {place for kind in roads for place in self.networks[kind]}
        if kind == TOWN:
            return Claim(kind, terrain, *self._towns(rule, cover, on_roads))
        # Each wood keeps a hex, unless that would leave too few for the great ones.
        most = self._most(kind)
        hexes = by_merit(cover, rule.share, set(hearts[: most * 2 // 5]), on_roads, clumps=kind == WOOD)
        return Claim(kind, terrain, hexes, _usual(natural, most))

    def _towns(self, rule: AreaRule, cover: Cover, roads: set[Hex]) -> tuple[list[Hex], int, int]:
        dry = {place for place in self.grid.hexes if place not in self.wet}
        country = Country(self.board, dry, shapely.MultiLineString(self.courses), roads)
        found = settlements_of(rule, self.features, cover, country)
        self.settlements += found
        # Shrunk, a town that a river runs under would leave a dry gap in the river.
        built = {place for place, share in cover.items() if share >= rule.share}
        over = built & self.over_rivers
        whole = built.intersection(near for place in over for near in disc(place, 1))
        fixed = whole if len(whole) <= _MOST_COVERING * len(self.land) else over
        most = round(self._most(TOWN) * (_URBAN if len(built) > len(self.land) / 3 else 1))
        return in_order(found, sorted(fixed), most, self.request.year)

    def _edges(self) -> Iterator[tuple[str, list[frozenset[Hex]]]]:
        crossed = {
            frozenset((place, place.step(side)))
            for exits in self.networks.values()
            for place, sides in exits.items()
            for side in sides
        }
        for rule in filter(self.request.uses, self.mapping.edges):
            borders = borders_along(self.features.lines(rule.tags, rule.unless), self.board)
            free = [border for border in borders if border not in crossed and not border <= self.wet]
            if kind := self.type_for(rule, "edges", "edge", "edges", bool(free)):
                yield kind, free

    def _relief(self) -> Relief:
        request, levels = self.request, len(self.mapping.levels)
        if not self.land or not levels:
            return Relief([], 0, {})
        if not request.elevations:
            shapes = self.features.matching(self.mapping.heights, ())
            points = shapely.get_coordinates(shapes[shapely.get_dimensions(shapes) == 0])
            ridges = self.features.lines(self.mapping.heights, ())
            return mapped_relief(
                (points @ (1, 1j)).tolist(), ridges, self.grid, self.land, request.site.hex_size
            )
        relief = relief_of(
            request.elevations,
            self.grid,
            self.projection,
            self.land,
            levels=levels,
            rise=request.rise,
            has_sea=self._has_sea,
        )
        heights = relief.heights.values()
        if unknown := len(self.land) - len(heights):
            self.notes.append(
                f"The elevation data has no height for {unknown} of the hexes. They are left low."
            )
        starts = " and ".join(f"{relief.low + relief.rise * level:.0f} m" for level in range(1, levels + 1))
        span = f"The ground runs from {min(heights):.0f} to {max(heights):.0f} m."
        self.notes.append(f"{span} High ground starts at {starts}." if request.rise else span)
        return relief

    def _notes_on_data(self) -> Iterator[str]:
        mended = list(self.extract.mended)
        if count := len(self.features.mended):
            mended.append(f"{count:,} invalid outline{'s' * (count > 1)} repaired")
        if mended:
            yield f"Faults in the data: {'; '.join(mended)}."
        if not (
            self.terrain or self.edges or any(self.networks.values()) or any(it.usual for it in self.claims)
        ):
            yield "The data has no terrain here that the mapping knows. It looks for tags such as landuse=forest."
        if count := len(self.features.later):
            yield f"Left out by the data's own dates: {count:,} feature{'s' * (count > 1)}."
        places = self.projection.to_earth(self.grid.centres).tolist()
        beyond = 1 - np.mean([self.extract.core.holds(LatLon(north, east)) for east, north in places])
        if beyond > 0.15:
            yield f"About {beyond:.0%} of the board lies beyond the data, so it may be emptier than the real ground."
