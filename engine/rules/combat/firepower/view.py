"""The questions about squad combat that a player may ask. Each is about their own units and what those see."""

from hexwright.engine.board.grid import members
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.firepower import (
    acting,
    assault,
    firing,
    moving,
    numbers,
    stacks,
    targeting,
)
from hexwright.engine.rules.combat.firepower.acting import Act
from hexwright.engine.rules.combat.firepower.assault import Assault, Gather
from hexwright.engine.rules.combat.firepower.firing import Attack, Support
from hexwright.engine.rules.combat.firepower.land import Land, land_of
from hexwright.engine.rules.combat.firepower.op_fire import OpFire
from hexwright.engine.rules.combat.firepower.passability import MoveCosts
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.targeting import Shot


class SquadView(View):
    """Get one from any view with `view.widened(SquadView)`."""

    @property
    def land(self) -> Land:
        return land_of(self._game)

    @property
    def has_designed_modifiers(self) -> bool:
        """Whether anything but abilities changes a number."""
        return bool(numbers.tables_of(self._game).designed)

    def passability(self, piece: Piece) -> MoveCosts:
        return moving.passability_of(self._game, piece)

    def seen_at(self, place: int, side: int) -> list[Piece]:
        """A side's units in a hex, riders and concealed enemies aside."""
        return [p for p in stacks.standing(self._game, place, side) if side == self.side or not p.hidden]

    def spotted(self) -> int:
        return targeting.spotted(self._game, self.side)

    def can_act(self, piece: Piece) -> bool:
        return self._game.combat.can_act(self._game, piece)

    def can_watch(self, piece: Piece) -> bool:
        return self._game.command.interrupts and self._game.combat.can_watch(self._game, piece)

    def attacks(
        self, piece: Piece, origin: int, orders: Orders = PLAIN_ORDERS, among: int = -1
    ) -> list[Attack]:
        """From another hex than its own, or once it has moved, they are those of fire and movement."""
        moved = origin != piece.hex or piece.moved
        return list(acting.attacks(self._game, piece, origin, orders, on_the_move=moved, among=among))

    def in_sight(self, origin: int, hexes: int) -> list[Piece]:
        """The enemies that can be fired at, of those that are seen from a hex within a distance."""
        game = self._game
        places = (
            targeting.in_view(game, origin) & game.occupied[1 - self.side] & game.grid.within[hexes][origin]
        )
        return [
            unit
            for place in members(places)
            for unit in game.at[place]
            if unit.side != self.side and not unit.hidden and unit.condition.carrier == NO_UNIT
        ]

    def chances(self, attack: Attack, alone: bool = False) -> list[tuple[Piece, tuple[float, ...]]]:
        """Each unit that an attack is known to strike, with the chance of each number of hits."""
        game = self._game
        return [
            (unit, firing.chances(game, attack, unit, alone))
            for unit in firing.struck(game, attack)
            if unit.side == self.side or not unit.hidden
        ]

    def assaults(self, piece: Piece, origin: int) -> list[Assault]:
        """Those that a squad could make from a hex, on enemies that are all in view."""
        game = self._game
        around = game.occupied[1 - self.side] & game.grid.within[1][origin]
        for unit in game.army[1 - self.side] if around else ():
            around &= ~(unit.hidden << unit.hex)
        places = (
            assault.open_to_assault(game, self.side, origin) if around and not assault.unfit(piece) else []
        )
        return [Assault(self.side, place, (piece.number,)) for place in places if around >> place & 1]

    def assault_chances(self, attempt: Assault, origin: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
        return assault.chances(self._game, attempt, origin)

    def routes(self, decision: Act) -> tuple[moving.Routes, int, int]:
        return decision.routes_to_attack(self._game)

    def attacks_now(self, decision: Act, among: int) -> list[Attack]:
        """The active unit's attacks, less those that would only be weaker for the sake of a move after."""
        game, piece = self._game, self._game.pieces[decision.unit]
        if acting.no_fire(game, piece, on_the_move=piece.moved):
            return []
        orders = piece.orders or PLAIN_ORDERS
        return list(acting.attacks(game, piece, piece.hex, orders, on_the_move=piece.moved, among=among))

    def assaults_now(self, decision: Act) -> list[Assault]:
        return [Assault(self.side, place, (decision.unit,)) for place in decision.assaults(self._game)]

    def specials(self, decision: Act, verb: str) -> list[Action]:
        return decision.specials(self._game, verb)

    def support(self, decision: Support) -> list[Shot]:
        return list(decision.offers(self._game))

    def helpers(self, decision: Gather) -> list[int]:
        return decision.helpers(self._game)

    def op_fire(self, decision: OpFire) -> dict[Action, Attack]:
        return decision.attacks(self._game)
