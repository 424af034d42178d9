"""Questions about a position, or a scenario as it is set up, even a draft with errors."""

from collections.abc import Collection
from typing import NamedTuple

from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import OPAQUE, placed
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play.attack_odds import odds_of
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.scenario import Medal, Scenario, Troops

FARTHEST_SIGHT = 20
"""How far `visible_from` looks. No weapon reaches as far."""


class SightLine(NamedTuple):
    clear: bool
    blockers: list[Hex]
    reason: str


def as_seen(game: Game, sides: Collection[int]) -> Game:
    """A copy of a position to survey, in which no marker that is a secret from these sides blocks sight."""
    game, markers = game.copy(), game.setup.markers
    if game.state.get(OPAQUE):
        unowned = (each for each in placed(game) if markers.kinds[each.kind].seen_by == "nobody")
        known = (each for each in (*markers.seen(game, sides), *unowned) if each.hex != OFF)
        game.state[OPAQUE] = mask_of(each.hex for each in known if markers.kinds[each.kind].blocks_sight)
    return game


class Survey:
    def __init__(self, subject: Scenario | Game) -> None:
        self._is_in_play = isinstance(subject, Game)
        self._game = subject if isinstance(subject, Game) else Game(assemble(subject), started=False)
        self.setup, self._grid = self._game.setup, self._game.grid

    def _number(self, place: Hex) -> int:
        if not self.setup.scenario.on_map(place):
            raise HexwrightError(f"{place.label} is off the map.")
        return self._grid.number(place)

    def _piece(self, place: Hex) -> Piece:
        if pieces := self._game.at.get(self._number(place)):
            return pieces[0]
        raise HexwrightError(f"There is no unit at {place.label}.")

    def _army(self, side_id: str) -> list[Piece]:
        number = self.setup.side_numbers.get(side_id)
        return [] if number is None else self._game.army[number]

    def has_unit(self, place: Hex) -> bool:
        return self._grid.number(place) in self._game.at

    def sight(self, start: Hex, end: Hex) -> SightLine:
        """Raises `HexwrightError` if either hex is off the map."""
        seen = self._game.combat.sight(self._game, self._number(start), self._number(end))
        return SightLine(seen.clear, self._grid.places(seen.blockers), seen.reason)

    def visible_from(self, place: Hex) -> set[Hex]:
        """The other hexes that a unit in this one would see."""
        if not self.setup.scenario.on_map(place):
            return set()
        around = self._grid.places(self._grid.within[FARTHEST_SIGHT][self._number(place)])
        ends = filter(self.setup.scenario.on_map, around)
        return {end for end in ends if end != place and self.sight(place, end).clear}

    def reach(self, place: Hex) -> dict[Hex, bool]:
        """Where the unit in a hex can move, and whether it may then battle. Empty if there is no unit."""
        if not self.has_unit(place):
            return {}
        reach = self._game.combat.reach(self._game, self._piece(place))
        return {self._grid.hexes[number]: bool(reach.battle >> number & 1) for number in members(reach.hexes)}

    def odds(self, attacker: Hex, target: Hex) -> Odds:
        """One attack with no card bonus. Raises `HexwrightError` unless both hexes hold a unit."""
        piece = self._piece(attacker)
        return odds_of(self._game, piece, self._piece(target), PLAIN_ORDERS, piece.hex)

    def opening_dice(self, attacker: Hex, target: Hex) -> int:
        """The dice between two enemies as they are set up. In play they would depend on secrets, so it gives 0."""
        if self._is_in_play or not (self.has_unit(attacker) and self.has_unit(target)):
            return 0
        return (
            self.odds(attacker, target).dice if self._piece(attacker).side != self._piece(target).side else 0
        )

    def firepower(self, side_id: str) -> dict[Hex, int]:
        """The dice that a side's units together could bring on each hex without moving."""
        game, total = self._game, dict[Hex, int]()
        for piece in self._army(side_id):
            in_range = self._grid.within[game.combat.range(game, piece)][piece.hex]
            in_range &= ~game.occupied[piece.side]
            for place in filter(self.setup.scenario.on_map, self._grid.places(in_range)):
                if dice := game.combat.dice_against(game, piece, self._grid.number(place)):
                    total[place] = total.get(place, 0) + dice
        return total

    def turns_to(self, medal: Medal, side_id: str) -> dict[Hex, int]:
        """The moves that each of a side's units needs to reach a medal, the way being clear, by its hex."""
        empty, army = Game(self.setup, started=False), self._army(side_id)
        empty.at, empty.occupied = {}, [0, 0]
        found: dict[Hex, int] = {}
        for kind in dict.fromkeys(piece.kind for piece in army):
            alike = [piece for piece in army if piece.kind == kind]
            turns = self._turns(empty, alike, self._grid.mask(medal.at))
            found |= {self._grid.hexes[piece.hex]: turns[piece.hex] for piece in alike if piece.hex in turns}
        return found

    def _turns(self, empty: Game, alike: list[Piece], goal: int) -> dict[int, int]:
        """Work outwards from the goal, until every one of the units is met."""
        scout, starts = alike[0].copy(), {piece.hex for piece in alike}
        moves: dict[int, int] = {}
        turns, reached, front, turn = dict.fromkeys(members(goal), 0), goal, goal, 0
        stride = scout.kind.move + empty.ground.board_cache.road_bonus
        while front and not starts <= turns.keys():
            turn, nearby, front = turn + 1, self._grid.widened(front, stride) & ~reached, 0
            for scout.hex in members(nearby):
                if scout.hex not in moves:
                    moves[scout.hex] = empty.combat.reach(empty, scout).hexes
                if moves[scout.hex] & reached:
                    turns[scout.hex] = turn
                    front |= 1 << scout.hex
            reached |= front
        return turns

    def barred(self, troops: Troops, place: Hex) -> str:
        """Why a unit could not enter a hex, or nothing if it could."""
        number, unit_class = self._grid.number(place), unit_type_of(self.setup.rules, troops).unit_class
        if number == OFF or not self.setup.scenario.on_map(place):
            return "That is off the map."
        barrier = self.setup.ground.tiles[number].barred_by(unit_class)
        if barrier and unit_class not in barrier.fixes:
            return f"{barrier.name} is closed to {unit_class}."
        return ""

    def targets(self) -> dict[str, int | None]:
        """The score that each side needs, under the rules in force."""
        sides = enumerate(self.setup.scenario.sides[:2])
        return {side.id: self.setup.victory.shown_target(number) for number, side in sides}
