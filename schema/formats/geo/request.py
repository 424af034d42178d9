"""What a designer asks of an import, and how a scenario remembers it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexwright.schema.base.data import EMPTY, freeze
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.edits.references import Reference
from hexwright.schema.formats.coordinates import LatLon
from hexwright.schema.formats.geo.elevation import Elevation, read_elevation
from hexwright.schema.formats.geo.projection import Projection, middle_hex, site_for
from hexwright.schema.formats.geo.shares import KINDS
from hexwright.schema.formats.mapping import ImportMapping, Rule, mapping_for, own_folder, read_mapping
from hexwright.schema.model.board import OPEN, Board, Size
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario
from hexwright.schema.model.underlays import MapSource, Shares, Site, plane_point

_MODERN_TIMES = 1970


@dataclass(frozen=True)
class MapRequest:
    """None leaves a choice to the mapping or the data."""

    site: Site
    mapping: ImportMapping
    board: Board = field(default_factory=Board)
    ruleset: str = DEFAULT_RULESET
    title: str = ""
    switches: Mapping[str, bool] = EMPTY
    """The mapping's rules that are switched on or off, by id."""
    modern: bool | None = None
    elevations: Sequence[Elevation] = ()
    rise: float | None = None
    credit: str | None = None
    year: int | None = None
    shares: Mapping[str, float] = EMPTY
    """How much of the land is to be `wood`, `town`, `hill` or `open`, from 0 to 1."""

    @property
    def keeps_modern(self) -> bool:
        if self.modern is not None:
            return self.modern
        return self.mapping.keep_modern if self.year is None else self.year >= _MODERN_TIMES

    def uses(self, rule: Rule) -> bool:
        return self.switches.get(rule.id, rule.usual_at(self.site.hex_size, self.year))

    def with_shares(self, shares: Mapping[str, float]) -> "MapRequest":
        """Open ground is what the rest leave, so asking for either sets the other free."""
        kept = (
            {}
            if OPEN in shares
            else {kind: it for kind, it in self.shares.items() if kind != OPEN or not shares}
        )
        return replace(self, shares={**kept, **shares})

    def placed(
        self,
        centre: LatLon | None = None,
        hex_size: float | None = None,
        turn: float | None = None,
        size: Size | None = None,
    ) -> "MapRequest":
        """With the grid moved, scaled, turned or resized about its middle hex."""
        site, board = self.site, self.board
        if size and size != board.size:
            board = changed(board, size=size, sections=())
        elif (centre, hex_size, turn) == (None, None, None):
            return self
        centre = centre or Projection(site).place_of(plane_point(middle_hex(self.board)))
        moved = site_for(board, centre, hex_size or site.hex_size, site.turn if turn is None else turn)
        return replace(self, board=board, site=replace(moved, mirrored=site.mirrored))

    def as_source(self, data: Path) -> MapSource:
        is_usual = self.mapping.is_bundled or self.mapping.file.parent == own_folder()
        return MapSource(
            file=data.absolute().as_posix(),
            elevations=tuple(each.file.absolute().as_posix() for each in self.elevations),
            elevation_crs=next((each.crs for each in self.elevations), ""),
            hill_height=self.rise,
            mapping="" if is_usual else self.mapping.file.absolute().as_posix(),
            year=self.year,
            modern=self.modern,
            switches=freeze(dict(self.switches)),
            shares=changed(Shares(), **{kind: round(100 * share, 2) for kind, share in self.shares.items()}),
        )


def file_named(scenario: Scenario, name: str) -> Path:
    """A file of a scenario's source: where it was, or else beside the scenario. It may be in neither place."""
    named = Reference("data", name, scenario.folder)
    beside = named._replace(name=Path(name.replace("\\", "/")).name)
    return named.find() or beside.find() or Path(scenario.folder, name)


def ruleset_of(scenario: Scenario) -> str:
    """As it is named from any folder."""
    reference = Reference("ruleset", scenario.ruleset, scenario.folder)
    found = reference.find()
    return str(found) if found and found != reference._replace(folder="").find() else scenario.ruleset


def site_of(scenario: Scenario) -> Site:
    if not scenario.site:
        raise HexwrightError(f"{scenario.title} was not made from real ground, so it has no place on Earth.")
    return scenario.site


def data_of(scenario: Scenario) -> Path:
    """Raises `HexwrightError` if the scenario does not say."""
    if not (scenario.source and scenario.source.file):
        raise HexwrightError(
            f"{scenario.title} does not say which map data it was made from. Give that file."
        )
    return file_named(scenario, scenario.source.file)


def elevations_of(scenario: Scenario) -> list[Elevation]:
    source = scenario.source or MapSource()
    return [read_elevation(file_named(scenario, name), source.elevation_crs) for name in source.elevations]


def request_of(scenario: Scenario, mapping: ImportMapping | None = None) -> MapRequest:
    """What a scenario's map was imported with, but for `elevations_of`. Raises `HexwrightError`."""
    source, ruleset = scenario.source or MapSource(), ruleset_of(scenario)
    if not mapping:
        mapping = (
            read_mapping(file_named(scenario, source.mapping)) if source.mapping else mapping_for(ruleset)
        )
    return MapRequest(
        site_of(scenario),
        mapping,
        scenario.board,
        ruleset,
        switches={rule.id: source.switches[rule.id] for rule in mapping.rules if rule.id in source.switches},
        credit=site_of(scenario).credit or None,
        modern=source.modern,
        rise=source.hill_height,
        year=source.year,
        shares={kind: share / 100 for kind in KINDS if (share := getattr(source.shares, kind)) is not None},
    )
