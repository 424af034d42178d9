"""A scenario compiled, once, into the fixed tables that all its games share."""

from collections.abc import Collection
from typing import Any

from hexwright.engine import plugins
from hexwright.engine.arrivals import Arrivals
from hexwright.engine.board.grid import OFF, grid_of
from hexwright.engine.board.ground import ground_of
from hexwright.engine.effects.house_rules import HouseRules
from hexwright.engine.pieces import Piece
from hexwright.engine.seams import CombatModel, CommandSystem, Listener, Part, VictoryRule
from hexwright.engine.teams import team_of
from hexwright.engine.victory.time_limit import TimeLimit
from hexwright.schema.model import Scenario, Side, Troops
from hexwright.schema.problems import Problem
from hexwright.schema.records import read_record
from hexwright.schema.rulebook import rules_for, self_contained, unit_type_of
from hexwright.schema.rules import Seam

_DECISIVE = ("scored", "eliminated", "exited", "lost", "refereed")
"""Events after which the game may be over, whoever listens."""
_BASES: dict[str, type] = {"command": CommandSystem, "combat": CombatModel, "victory": VictoryRule}
_STAND_INS = {"command": "cards", "combat": "symbol-dice", "victory": "medals"}


class Setup:
    """Any draft compiles: what makes no sense is left out. `playing.prepare` insists on a sound one."""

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
        self.teams = [team_of(self, side) for side in (0, 1)]
        self.players = {player.id: player for team in self.teams for player in team}
        self.has_teams = any(len(team) > 1 for team in self.teams)
        self.effects = HouseRules(self, open_kinds)
        self.combat: CombatModel = self._part("combat", self.rules.combat)
        self.combat.muster(self.pieces)
        self.command: CommandSystem = self._part("command", self.rules.command)
        self.victory: VictoryRule = self._part("victory", self.rules.victory)
        self.time_limit = TimeLimit(self)
        self.parts: list[Part] = [self.command, self.combat, self.victory, self.effects]
        self.listeners: dict[str, list[Listener]] = {kind: [] for kind in _DECISIVE}
        for listening in (
            self.victory,
            self.time_limit,
            self.combat,
            self.command,
            self.arrivals,
            self.effects,
        ):
            for kind, listener in listening.listeners().items():
                self.listeners.setdefault(kind, []).append(listener)

    def enlist(self, troops: Troops, side: int, place: int = OFF) -> int:
        self.pieces.append(self.piece_of(len(self.pieces), troops, side, place))
        return len(self.pieces) - 1

    def piece_of(self, number: int, troops: Troops, side: int, place: int = OFF) -> Piece:
        kind = unit_type_of(self.rules, troops)
        strength = troops.figures or kind.figures
        return Piece(number, side, troops, kind, strength, strength, hex=place, stance=troops.squad.stance)

    def section(self, side: int, from_left: int) -> int:
        """The mask of a section, counted from a side's own left."""
        return self.grid.sections[2 - from_left if self.sides[side].seat == "top" else from_left]

    def _exits(self, side: Side) -> int:
        medals = [m.at for m in self.scenario.medals if m.kind == "exit" and m.side in ("", side.id)]
        zones = [z.hexes for z in self.scenario.zones if z.kind == "exit" and z.side in ("", side.id)]
        return self.grid.mask(place for hexes in medals + zones for place in hexes)

    def _part(self, group: str, seam: Seam) -> Any:
        try:
            made = plugins.load(group, seam.use, _BASES[group])
            part = made(self, read_record(made.Settings, seam.settings))
            dict(part.listeners())
            return part
        except plugins.PluginError as error:
            message = str(error)
        except Exception as error:
            message = str(plugins.broken(group, seam.use, error))
        self.faults.append(Problem("error", "plug-in", message, ("rules", group)))
        made = plugins.load(group, _STAND_INS[group])
        return made(self, made.Settings())
