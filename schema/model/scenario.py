"""A scenario and its parts. Everything is immutable, and has the same structure as in the file."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Literal

from hexwright.schema.base.codecs import Context, Route
from hexwright.schema.base.data import EMPTY, Data, freeze, value_at
from hexwright.schema.base.hexes import NOWHERE, Direction, Hex
from hexwright.schema.base.migrations import FORMAT, upgraded
from hexwright.schema.base.records import PartOf, Record, entry, read_record, record, respelt
from hexwright.schema.model.board import UNPAINTED, VOID, Board, TerrainMap
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scripts import Effect, Recruit, formula
from hexwright.schema.model.sheet import SheetDesign
from hexwright.schema.model.squads import Control, Fielding, Headquarters, Staging, Token
from hexwright.schema.model.underlays import MapSource, Site, Tracing
from hexwright.schema.model.variants import VariantUse
from hexwright.schema.model.versions import Version

DEFAULT_RULESET = "card-battles"
NOTE = "Note: "
"""How a line of `unenforced` starts if it is no cause for a warning."""
_KEPT_FOR_M44 = "What an imported .m44 file said of this and Hexwright does not use."


@record
class Briefing(Record):
    title: str = entry("", "The scenario's name.")
    subtitle: str = entry("", "A second line under the name.")
    background: str = entry("", "The history of the battle.", long=True)
    setup: str = entry("", "How to set up and start.", title="Set-up", long=True)
    special_rules: str = entry("", "Rules of this scenario, in words for the players.", long=True)
    victory: str = entry("", "How to win, in words for the players.", long=True)
    notes: str = entry("", "The designer's notes.", title="Design notes", long=True)


@record
class About(Record):
    author: str = entry("", "Who designed the scenario.")
    licence: str = entry("", "What others may do with it.")
    date: str = entry("", "When the battle was fought.", title="Date of battle")
    sources: str = entry("", "Books, maps and data that it draws on.", long=True)


@record
class Side(Record):
    id: str = entry("", "The short name that units and medals refer to.", required=True, refers="id")
    name: str = entry("", "The side's name, for people.")
    seat: Literal["top", "bottom"] = entry(
        "bottom", "The edge of the board that it sits at, and retreats towards.", always=True
    )
    country: str = entry("", "Its nation, such as `US` or `DE`.")
    colour: str = entry("", "The colour of its units, such as `olive` or `#5a7040`.")
    cards: int = entry(5, "Cards in its hand at the start.", always=True, high=99)
    draws: tuple[int, ...] = entry(
        (),
        "For a growing hand: cards drawn after each of its first turns, such as [2, 2]. Then one a turn.",
        title="Growing hand",
        low=1,
        high=9,
    )
    medals: int = entry(4, "Medals that it needs to win.", title="Medals to win", always=True, low=1)
    hq: Headquarters = entry(Headquarters(), "Its actions, command points and decks.", key="headquarters")

    @property
    def title(self) -> str:
        return self.name or self.id.capitalize()


@record
class Troops(Record):
    """A unit, wherever it is."""

    shorthand = "type"

    type: str = entry("", "Its unit type, such as `infantry`.", required=True, refers="unit")
    badge: str = entry("", "Its badge, which may carry rules.", refers="badge")
    figures: int | None = entry(None, "Its strength, if not that of its type.", low=1, high=99)
    name: str = entry("", "Its own name, such as `2nd Rangers`.")
    country: str = entry("", "Its nation, such as `GB`, if not that of its side.")
    value: int | None = entry(None, "Its worth where victory goes by points, if not that of its type.")
    medals: int | None = entry(None, "Medals for eliminating it, if not those of its type.", high=20)
    squad: Fielding = entry(Fielding(), "Its make-up and state in squad battles.", title="Squad battles")
    m44: Mapping[str, Data] = entry(EMPTY, _KEPT_FOR_M44)


def troops_of(recruit: Recruit) -> Troops:
    """The unit that a strategy card brings."""
    squad = Fielding(figures=recruit.figures, aboard=recruit.aboard)
    return Troops(type=recruit.type, badge=recruit.badge, squad=squad)


def recruit_of(effect: Effect) -> Troops:
    """The unit that an effect recruits."""
    return Troops(type=effect.recruit, badge=effect.badge)


@record
class _Placed(Record):
    at: Hex = entry(NOWHERE, "The hex that it is on.", title="Hex", required=True)


@record
class _Sided(_Placed):
    side: str = entry("", "The side that it fights for.", required=True, refers="side")


@record
class Unit(Troops, _Sided):
    """A unit that is set up on the map."""

    shorthand = ""


@record
class Obstacle(_Placed):
    type: str = entry(
        "", "What it is, such as `wire`, `bunker` or `bridge`.", required=True, refers="obstacle"
    )
    side: str = entry(
        "",
        "The side that owns it. Left out, it belongs to the unit set up in it, or serves either side.",
        title="Owner",
        refers="side",
    )
    ends: tuple[Literal["e", "ne", "nw", "w", "sw", "se"], ...] = entry(
        (),
        "For a bridge: the sides of its hex that its deck runs to. Left out, it lies along the road, "
        "towards its other sections, or across the river.",
    )
    m44: Mapping[str, Data] = entry(EMPTY, _KEPT_FOR_M44)


@record
class Label(_Placed):
    text: str = entry("", "The place name. It may have several lines.", required=True, long=True)


@record
class Path(Record):
    """One stretch of a river, road or railway. Stretches of a type that share a hex join there."""

    type: str = entry("", "What it is: `river`, `road` or `railway`.", required=True, refers="path")
    route: tuple[Hex | Direction, ...] = entry(
        (),
        "The hexes that it runs through, in order. A compass point (E, NE, NW, W, SW, SE) at either end "
        "runs it out to that side of the hex.",
        required=True,
        codec=Route(),
    )


@record
class Edge(Record):
    type: str = entry("", "What it is: `wall`, `hedge` or `stream`.", required=True, refers="edge")
    between: tuple[Hex, ...] = entry((), "The two neighbouring hexes that it runs between.", required=True)


MedalKind = Literal["temporary", "permanent", "majority", "exit", "sudden-death"]


@record
class Medal(Record):
    at: tuple[Hex, ...] = entry((), "Its hex, or its group of hexes.", title="Hexes", required=True)
    kind: MedalKind = entry(
        "temporary",
        "temporary: held while occupied. permanent: kept once reached. majority: held by the side with more "
        "units on it. exit: won by each unit that leaves the board here. sudden-death: holding it wins.",
    )
    side: str = entry("", "The side that can win it. Left out, either can.", refers="side")
    worth: int = entry(1, "How many medals it counts for.", low=1, high=20)
    hold: int = entry(1, "How many of its hexes must be occupied.", title="Hexes to hold", low=1)
    counted: Literal["at-once", "turn-start", "turn-end"] = entry(
        "at-once", "When it is counted: at once, or only as the side's own turn starts or ends."
    )
    shared: str = entry(
        "", "The side that has it while both hold it. Left out, both do.", title="If shared", refers="side"
    )
    enemy: Literal["any", "fewer", "none"] = entry(
        "any",
        "How many enemy units may be on its hexes: any, fewer than the side's own, or none.",
        title="Enemies on it",
    )
    until_taken: bool = entry(
        False,
        "It is kept when its holder leaves, until the enemy occupies it.",
        title="Last to occupy keeps it",
    )
    razes: bool = entry(False, "Winning it turns its first hex into open ground, as when a camp is burnt.")
    name: str = entry("", "What players call it, such as `the canal bridge`.")
    control: Control = entry(Control(), "What it gives where objectives are captured and kept.")
    m44: Mapping[str, Data] = entry(EMPTY, _KEPT_FOR_M44)


ZoneKind = Literal["area", "deployment", "entry", "exit", "drop", "general", "board"]


@record
class Zone(Record):
    id: str = entry("", "The short name that groups and rules refer to.", required=True, refers="id")
    name: str = entry("", "The name shown on the map.")
    kind: ZoneKind = entry(
        "area",
        "What it is for. Units may leave the board from an exit zone; an exit medal makes that score. "
        "Where there are generals, a side's starts in its general zone. In an event, squads drop on a board.",
    )
    number: int | None = entry(None, "For a board: the roll that picks it for a drop.", low=1, high=100)
    side: str = entry("", "The side that it is for. Left out, either.", refers="side")
    hexes: tuple[Hex, ...] = entry((), "Its hexes.")

    @property
    def title(self) -> str:
        return self.name or self.id


Arrival = Literal["turn", "roll", "paradrop", "zone-taken", "deploy", "called"]


@record
class Group(Record):
    """Units that are not on the map at the start."""

    id: str = entry("", "The short name that rules refer to.", required=True, refers="id")
    name: str = entry("", "The group's name, for people.")
    side: str = entry("", "The side that it fights for.", required=True, refers="side")
    arrives: Arrival = entry(
        "turn",
        "turn: on a given turn. roll: when a roll succeeds. paradrop: scattered round a hex that its player "
        "picks. zone-taken: once its side takes a zone. deploy: placed freely before the first turn. "
        "called: only when a rule brings it on.",
        always=True,
    )
    turn: int = entry(1, "The first of its side's turns on which it can arrive.", low=1)
    zone: str = entry("", "The zone where it enters, deploys or is aimed.", refers="zone")
    dice: int = entry(1, "For a roll: how many dice. 0 rolls as many as the turn's number.", high=30)
    needs: int = entry(5, "For a roll: the lowest number that succeeds on any die.", low=1, high=6)
    scatter: int = entry(4, "For a paradrop: how many random steps each unit drifts.", high=30)
    taken: str = entry(
        "", "For zone-taken: the zone that must be taken.", title="Zone to take", refers="zone"
    )
    staging: Staging = entry(Staging(), "Its division, and more about how it arrives.")
    units: tuple[Troops, ...] = entry((), "Its units.")
    condition: str = formula(
        "For a turn, a roll or a paradrop: it waits for a turn at whose start this is true, such as `daylight()`.",
        key="if",
        title="Waits for",
    )

    @property
    def drops_before_play(self) -> bool:
        return self.arrives == "paradrop" and self.turn == 1 and not self.condition

    @property
    def title(self) -> str:
        return self.name or self.id


@record
class Scenario(Record):
    kind: Literal["scenario"] = entry("scenario", "What the file holds.", always=True)
    format: int = entry(FORMAT, "The version of the file format.", always=True, low=1, high=FORMAT)
    text: Mapping[str, Briefing] = entry(
        EMPTY, "The title and briefing in each language, by its code (`en`, `fr`)."
    )
    about: About = entry(About(), "Who made the scenario, and from what.")
    ruleset: str = entry(DEFAULT_RULESET, "The game that it is played with.", always=True, refers="ruleset")
    variants: tuple[VariantUse, ...] = entry((), "Changes to the rules. A later one lies over an earlier.")
    art: str = entry(
        "", "The art set that it is drawn with. Left out, `illustrated`.", title="Art set", refers="art-set"
    )
    board: Board = entry(Board(), "The board.", always=True)
    site: Site | None = entry(None, "Where on Earth the board lies, and at what scale.")
    tracing: Tracing | None = entry(None, "A scanned map that the editor shows under the grid.")
    sides: tuple[Side, ...] = entry((), "The two sides.", required=True)
    first: str = entry("", "The side that moves first. Left out, the one at the bottom.", refers="side")
    map: TerrainMap = entry(TerrainMap(), "The terrain.")
    paths: tuple[Path, ...] = entry((), "The courses of rivers, roads and railways.")
    edges: tuple[Edge, ...] = entry((), "Walls, hedges and streams between hexes.")
    obstacles: tuple[Obstacle, ...] = entry((), "Bridges, bunkers, wire and whatever else lies on terrain.")
    labels: tuple[Label, ...] = entry((), "Place names.")
    units: tuple[Unit, ...] = entry((), "The units that are set up on the map.")
    medals: tuple[Medal, ...] = entry(
        (), "Objectives. Eliminating a unit wins a medal without an entry here."
    )
    zones: tuple[Zone, ...] = entry((), "Named groups of hexes.")
    reinforcements: tuple[Group, ...] = entry((), "Groups of units that arrive or are deployed.")
    tokens: tuple[Token, ...] = entry((), "Heroes and badges that players give to units of their choice.")
    rules: Mapping[str, Data] = entry(EMPTY, "This scenario's own changes to the rules.", codec=PartOf(Rules))
    sheet: SheetDesign = entry(SheetDesign(), "How its printed sheet is laid out, and its pictures.")
    unenforced: tuple[str, ...] = entry(
        (),
        "Rules that the scenario should have and the engine does not apply. Each is shown as a warning, "
        "unless it starts with `Note:`.",
    )
    m44: Mapping[str, Data] = entry(EMPTY, _KEPT_FOR_M44)
    locks: tuple[str, ...] = entry(
        (), "What history fixes, so that tuning leaves it alone: such as `first` or `units:axis`."
    )
    source: MapSource | None = entry(None, "The map data that it was made from. It is private, as a scan is.")
    versions: tuple[Version, ...] = entry((), "Earlier states of the scenario, and playtests of each.")

    folder: str = field(default="", compare=False, repr=False)
    """Where to look for the rules files that it names. It is not saved."""

    @property
    def language(self) -> str:
        """The language that the scenario is shown in: English if it has that, or else its first."""
        return "en" if "en" in self.text else next(iter(self.text), "en")

    @property
    def briefing(self) -> Briefing:
        return self.text.get(self.language, Briefing())

    @property
    def title(self) -> str:
        return self.briefing.title or "Untitled"

    def side(self, side_id: str) -> Side | None:
        return next((side for side in self.sides if side.id == side_id), None)

    def side_title(self, side_id: str) -> str:
        """A side's name for people, or the id if there is no such side."""
        side = self.side(side_id)
        return side.title if side else side_id

    def zone(self, zone_id: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.id == zone_id), None)

    def terrain_at(self, place: Hex) -> str:
        """What is painted on a hex, or else what the face gives it. Off the board it is `void`."""
        if place not in self.board:
            return VOID
        return self.map.painted(place) or self.board.ground(place.row)

    def on_map(self, place: Hex) -> bool:
        return self.terrain_at(place) != VOID


def read_scenario(data: Mapping[str, Data], folder: str = "") -> Scenario:
    """The scenario that plain data describes, in whichever format it was saved."""
    data = respelt(Scenario, upgraded("scenario", data))
    board = read_record(Board, value_at(data, ("board",)))
    context = Context(first_row_short=board.first_row == "short")
    return replace(read_record(Scenario, data, context), folder=folder)


def blank_scenario(board: Board | None = None, ruleset: str = DEFAULT_RULESET, title: str = "") -> Scenario:
    """An empty board with two sides."""
    board = board or Board()
    rows = tuple((UNPAINTED,) * len(board.row_hexes(row)) for row in range(board.rows))
    return Scenario(
        text=freeze({"en": Briefing(title=title or "Untitled")}),
        ruleset=ruleset,
        board=board,
        map=TerrainMap(rows=rows),
        sides=(Side(id="allies", name="Allies", seat="bottom"), Side(id="axis", name="Axis", seat="top")),
        first="allies",
    )
