"""A scenario compiled, once, into the fixed tables that all its games share."""

from collections.abc import Collection
from typing import Any

from hexwright.engine.board.grid import OFF, grid_of
from hexwright.engine.board.ground import ground_of
from hexwright.engine.core.arrivals import Arrivals
from hexwright.engine.core.counters import Counters
from hexwright.engine.core.house_rules import Modifiers, RulesInPlay
from hexwright.engine.core.markers import Markers
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.combat import CombatModel
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.seams.part import Listener, Part
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.schema.base.problems import Problem
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.catalog.rulebook import rules_for, self_contained, unit_type_of
from hexwright.schema.model.scenario import Scenario, Side, Troops


class Setup:
    """`rules.assemble` makes one of any draft, and `checks.prepare` of a sound one."""

    # Past 30 attributes, every one is slow to read unless it is a slot.
    __slots__ = (
        "__dict__", "__weakref__",
        "arrivals", "combat", "command", "counters", "exits", "faults", "first",
        "follows_attacks", "grid", "ground", "has_joiners", "has_teams", "has_two_players", "house_rules",
        "keeps_to_seats", "layers", "learnt", "listeners", "markers", "modifiers", "moments", "open_kinds",
        "own_edges", "parts", "pieces", "players", "rules", "scenario", "self_contained",
        "side_numbers", "sides", "teams", "time_limit", "trial_faults", "troubles", "victory",
        "zones",
    )  # fmt: skip

    house_rules: RulesInPlay
    counters: Counters
    markers: Markers
    moments: Collection[str]
    """The kinds of event, proposed ones too, that some rule listens to."""
    follows_attacks: bool
    """Whether some rule needs to know of the attack that is under way."""
    modifiers: Modifiers
    combat: CombatModel
    command: CommandSystem
    victory: VictoryRule
    time_limit: Part
    parts: list[Part]
    listeners: dict[str, list[Listener]]
    teams: list[list[Player]]
    players: dict[str, Player]
    has_teams: bool
    keeps_to_seats: bool
    """Whether a player is refused an action with a team-mate's unit."""
    has_two_players: bool
    """Whether each side's one player always answers for it."""

    def __init__(self, scenario: Scenario, open_kinds: Collection[str] = ()) -> None:
        self.scenario = scenario
        self.open_kinds = open_kinds
        """Kinds of name that need not exist, when rules are checked with no real scenario."""
        self.rules = rules_for(scenario)
        self.self_contained = self_contained(scenario)
        """The scenario with these very rules inside it. Its rules files may change during a game."""
        self.faults: list[Problem] = []
        """Parts and formulas that could not be made. Each has a stand-in, so a draft can be looked at."""
        self.sides = (*scenario.sides, Side(id="first"), Side(id="second", seat="top"))[:2]
        self.side_numbers = {side.id: number for number, side in enumerate(self.sides)}
        self.first = self.side_numbers.get(scenario.first, int(self.sides[0].seat == "top"))
        self.grid = grid_of(scenario.board)
        self.ground = ground_of(scenario, self.rules, self.grid, self.side_numbers)
        self.zones = {zone.id: self.grid.mask(zone.hexes) for zone in scenario.zones}
        self.exits = [self._exits(side) for side in self.sides]
        """Where each side's units may leave the board."""
        self.pieces: list[Piece] = []
        """Every unit as it starts: those on the map first, then each group's."""
        for unit in scenario.units:
            if unit.side in self.side_numbers and scenario.on_map(unit.at):
                self.enlist(unit, self.side_numbers[unit.side], self.grid.number(unit.at))
        self.arrivals = Arrivals(self)
        self.layers = layers_of(scenario)
        self.troubles: set[str] = set()
        """What rules have raised in the bots' trials, until the game that it was in is known."""
        self.learnt: dict[type, Any] = {}
        """What the bots have worked out about it, for all its games."""
        self.trial_faults: dict[str, int] = {}
        """What went wrong when a bot tried a rule out, each with the seed of the first game in which it did."""
        self.has_joiners = any(kind.joins for kind in self.rules.units.values())
        self.own_edges = [self.arrivals.edge(side) for side in (0, 1)]
        """The mask of each side's back row, where its supply lines lead."""

    def seat_players(self) -> None:
        """Call it once there is a command system."""
        self.teams = [self.command.team_of(side) for side in (0, 1)]
        self.players = {player.id: player for team in self.teams for player in team}
        self.has_teams = any(len(team) > 1 for team in self.teams)
        self.keeps_to_seats = self.has_teams and not self.command.has_generals
        usual = type(self.command).commander_of is CommandSystem.commander_of
        self.has_two_players = usual and not self.has_teams

    def enlist(self, troops: Troops, side: int, place: int = OFF) -> int:
        self.pieces.append(self.piece_of(len(self.pieces), troops, side, place))
        return len(self.pieces) - 1

    def piece_of(self, number: int, troops: Troops, side: int, place: int = OFF) -> Piece:
        kind = unit_type_of(self.rules, troops)
        strength = troops.figures or kind.figures
        return Piece(number, side, troops, kind, strength, strength, hex=place, stance=troops.squad.stance)

    def section(self, side: int, name: str) -> int:
        """The mask of a section, or of the left, centre or right, as a side sees the board."""
        return self.grid.areas[self.sides[side].seat][name]

    def behind(self, side: int, hexes: int) -> int:
        """The mask of the hexes that are one step nearer to a side's own edge than some others."""
        down = self.grid.steps[-2]
        back = (
            hexes >> down | hexes >> down + 1
            if self.sides[side].seat == "top"
            else (hexes | hexes << 1) << down
        )
        return back & self.grid.all

    def _exits(self, side: Side) -> int:
        medals = [m.at for m in self.scenario.medals if m.kind == "exit" and m.side in ("", side.id)]
        zones = [z.hexes for z in self.scenario.zones if z.kind == "exit" and z.side in ("", side.id)]
        return self.grid.mask(place for hexes in medals + zones for place in hexes)
