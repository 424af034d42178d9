"""The questions about squad combat that a player may ask. Each is about their own units and what those see."""

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action
from hexwright.engine.core.arrivals import Place
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.view import View
from hexwright.engine.rules.combat.firepower import (
    acting,
    assault,
    firing,
    moving,
    numbers,
    targeting,
)
from hexwright.engine.rules.combat.firepower.acting import Act
from hexwright.engine.rules.combat.firepower.assault import Assault, Gather
from hexwright.engine.rules.combat.firepower.firing import Attack, Support
from hexwright.engine.rules.combat.firepower.land import Land, land_of
from hexwright.engine.rules.combat.firepower.op_fire import OpFire
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.targeting import Shot


class SquadView(View):
    """Get one from any view with `view.widened(SquadView)`."""

    @property
    def land(self) -> Land:
        return land_of(self._game)

    @property
    def shared(self) -> int:
        """The mask of the side's hexes that hold more than one unit."""
        return self._game.shared & self._game.occupied[self.side]

    @property
    def turns(self) -> int:
        return self._game.turns

    @property
    def has_designed_modifiers(self) -> bool:
        """Whether anything but abilities changes a number."""
        return bool(numbers.tables_of(self._game).designed)

    def situation(self) -> tuple[int, Land, int, int]:
        """The round, the land, and the masks of the hexes that the side and its enemy are on."""
        game = self._game
        return game.round, land_of(game), game.occupied[self.side], game.occupied[1 - self.side]

    def enemies_facing(self, places: int, reach: int) -> list[Piece]:
        """Those in view that see any of some hexes within long range: their own, or that of a normal `reach`."""
        seen, within, found = land_of(self._game).seen, self.grid.within, []
        for unit in self._game.army[1 - self.side]:
            if (sees := seen[unit.hex] & places) and not unit.hidden:
                condition = unit.condition
                theirs = condition.profile.range
                if (
                    sees & within[2 * (theirs if theirs > reach else reach)][unit.hex]
                    and condition.carrier == NO_UNIT
                ):
                    found.append(unit)
        return found

    def room(self, decision: Place) -> tuple[Piece, int]:
        """The unit that is to be placed, and the mask of where it may be."""
        found = decision.next_unit(self._game)
        assert found
        return found

    def seen_at(self, place: int, side: int) -> list[Piece]:
        """A side's units in a hex, riders and concealed enemies aside."""
        return [] if place == OFF else self.units_in(1 << place, side)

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

    def units_in(self, places: int, side: int) -> list[Piece]:
        """A side's units in some hexes, riders and concealed enemies aside."""
        at, places, is_own, found = self._game.at, places & self._game.occupied[side], side == self.side, []
        while places:
            place = places.bit_length() - 1
            places ^= 1 << place
            for unit in at[place]:
                if unit.side == side and (is_own or not unit.hidden) and unit.condition.carrier == NO_UNIT:
                    found.append(unit)
        return found

    def cover_at(self, piece: Piece, place: int) -> int:
        """A unit's dice of cover in a hex, fortifications aside."""
        land = self.land
        shelter = land.shelter[land.tiles[place]]
        return shelter.cover if piece.condition.profile.vehicle else shelter.squad_cover

    def to_come(self, side: int) -> int:
        """How many of a side's units have yet to arrive."""
        return sum([piece.status == "waiting" and piece.side == side for piece in self._game.pieces])

    def assault_troops(self, place: int, but: int) -> bool:
        """Whether a fresh squad, `but` one, is near enough to a hex to assault it."""
        distance = self.grid.distance[place]
        return any(
            p.stance == "fresh"
            and distance[p.hex] <= p.kind.move
            and p.number != but
            and not assault.unfit(p)
            for p in self.friends
        )

    def chances(self, attack: Attack) -> list[tuple[Piece, tuple[float, ...]]]:
        """Each unit that an attack is known to strike, with the chance of each number of hits."""
        game = self._game
        return [
            (unit, firing.chances(game, attack, unit))
            for unit in firing.struck(game, attack)
            if unit.side == self.side or not unit.hidden
        ]

    def open_to_assault(self, origin: int) -> list[int]:
        """The hexes that a squad could assault from one, where every enemy is in view."""
        game = self._game
        places = assault.open_to_assault(game, self.side, origin)
        return [place for place in places if not any(unit.hidden for unit in game.at[place])]

    def supported(self, piece: Piece, place: int) -> Assault:
        """A squad's assault, with the strongest squads that could join in."""
        game, unit = self._game, piece.number
        helpers = Gather(self.side, Assault(self.side, place, (unit,))).helpers(game)
        helpers.sort(key=lambda helper: -game.pieces[helper].condition.profile.assault)
        return Assault(self.side, place, (unit, *helpers[: game.combat.settings.assault_support]))

    def assault_chances(self, attempt: Assault, origin: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
        return assault.chances(self._game, attempt, origin)

    def routes(self, decision: Act) -> moving.Routes:
        return decision.routes(self._game)

    def firing_ends(self, decision: Act) -> int:
        return decision.firing_ends(self._game)

    def assault_ends(self, decision: Act) -> int:
        return decision.assault_ends(self._game)

    def attacks_now(
        self, decision: Act, among: int, *, then_moves: bool = False, pins: bool = True
    ) -> list[Attack]:
        """The active unit's attacks. Before it has moved, they are at full strength unless it `then_moves`.

        Without `pins`, suppressive fire is left out.
        """
        game, piece, found = self._game, self._game.pieces[decision.unit], []
        for aim in acting.aims(
            game, piece, piece.hex, on_the_move=piece.moved or then_moves, among=among, pins=pins
        ):
            found += decision.aimed(game, aim)
        return found

    def assaults_now(self, decision: Act) -> list[int]:
        return decision.assaults(self._game)

    def specials(self, decision: Act, verb: str) -> list[Action]:
        return decision.specials(self._game, verb)

    def attack(self, decision: Act | Support | OpFire, action: Action) -> Attack | None:
        """The fire that an action leads to."""
        if isinstance(decision, Act):
            return decision.attack(self._game, action)
        if isinstance(decision, Support):
            return decision.after(self._game, action)
        return decision.attacks(self._game).get(action)

    def support(self, decision: Support) -> list[Shot]:
        return decision.offers(self._game)

    def helpers(self, decision: Gather) -> list[int]:
        return decision.helpers(self._game)

    def op_fire(self, decision: OpFire) -> dict[Action, Attack]:
        return decision.attacks(self._game)
