"""A board on its data, and what an import has laid on it so far."""

from functools import cached_property

import shapely

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import FileError, HexwrightError, likely, quoted, suggestion
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.borrowing import Borrowing
from hexwright.schema.formats.geo.extract import Extract
from hexwright.schema.formats.geo.features import Features
from hexwright.schema.formats.geo.grid import Grid
from hexwright.schema.formats.geo.projection import Projection, reach_of
from hexwright.schema.formats.geo.request import MapRequest
from hexwright.schema.formats.mapping import Rule
from hexwright.schema.model.board import BEACH
from hexwright.schema.model.paths import Exits

SEASONAL = "Seasonal water is shown dry, so it can be crossed: a river as a wadi, and a lake as open ground."


def _check_centre(extract: Extract, centre: LatLon) -> None:
    if abs(centre.longitude) <= 180 and extract.bounds.holds(centre):
        return
    cause = f"The centre {centre} is outside the data, which covers {extract.bounds}."
    if extract.bounds.holds(swapped := LatLon(*centre[::-1])):
        raise FileError(
            extract.file, f"{cause} The two numbers look swapped: latitude comes first, as in {swapped}."
        )
    middle = LatLon(*(round(angle, 4) for angle in extract.core.centre))
    raise FileError(extract.file, f"{cause} Its middle is {middle}.")


class Layout:
    """Raises `HexwrightError` if the centre is off the data, or the request names what there is not."""

    def __init__(self, extract: Extract, request: MapRequest) -> None:
        _check_centre(extract, LatLon(request.site.latitude, request.site.longitude))
        known = [rule.id for rule in request.mapping.rules]
        for name in request.switches:
            if name not in known:
                raise HexwrightError(
                    f"The mapping has nothing called {quoted(name)}. {suggestion(name, known)}"
                )
        self.extract, self.request, self.mapping, self.board = (
            extract,
            request,
            request.mapping,
            request.board,
        )
        self.borrowing = Borrowing(request.ruleset, self.mapping.borrows)
        self.rules = self.borrowing.rules
        self.grid, self.projection = Grid(self.board), Projection(request.site)
        reach = reach_of(request.site, self.board)
        left_out = () if request.keeps_modern else self.mapping.modern
        self.features = Features(extract, request.site, reach, self.grid.frame, left_out, request.year)
        self.terrain: dict[Hex, str] = {}
        """What is there whatever the shares: water, beaches, and lines such as hedgerows."""
        self.wet: set[Hex] = set()
        self.still: set[Hex] = set()
        """The wet hexes that are sea, lake or wide river."""
        self.networks: dict[str, Exits] = {}
        self.crossings: dict[Hex, str] = {}
        self.notes: list[str] = []
        self.waters: list[shapely.Geometry] = []
        self.courses: list[shapely.LineString] = []
        self.over_rivers: set[Hex] = set()

    @cached_property
    def land(self) -> set[Hex]:
        """What the shares of terrain are of. Ask only once the water is laid."""
        return {at for at in self.grid.hexes if at not in self.wet and self.terrain.get(at) != BEACH}

    def type_for(self, rule: Rule, section: str, key: str, table: str, is_met: bool) -> str:
        """The first of a rule's names that the ruleset has. A user's misspelling of one is refused."""
        names, types = getattr(rule, key), getattr(self.rules, table)
        if found := next((name for name in names if name in types), ""):
            return str(found)
        mapping = self.mapping
        cause = f"The rules have no {key} called {quoted(names[0] if names else '')}."
        guess = likely("".join(names[:1]), types)
        if guess and mapping.source and not mapping.is_bundled and section in mapping.source.data:
            line = mapping.source.line_of((section, getattr(mapping, section).index(rule), key))
            raise FileError(mapping.file, f"{cause} Did you mean {quoted(guess)}?", line)
        if is_met:
            self.notes.append(f"{rule.title} are left out. {cause}")
        return ""
