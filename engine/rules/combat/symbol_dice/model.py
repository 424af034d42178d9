"""The combat model that the other seams talk to."""

from collections.abc import Iterator

from hexwright.engine.base.chance import face_chances
from hexwright.engine.board import movement
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import CombatModel, Footing, Odds, Sight
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.combat.symbol_dice import damage, room, targeting
from hexwright.engine.rules.combat.symbol_dice.battle_phase import Battle
from hexwright.engine.rules.combat.symbol_dice.moving import Move, move_again, relocate
from hexwright.engine.rules.combat.symbol_dice.settings import FLAG, SymbolDiceSettings
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.effects import Quantity

LENGTHS = frozenset({"move", "battle-move", "charge"})
BARRING = frozenset({"may-enter", "may-pass"})
SHAPING = BARRING | {"may-battle"}


class SymbolDice(CombatModel):
    title = "Symbol dice"
    Settings = SymbolDiceSettings
    settings: SymbolDiceSettings

    def __init__(self, setup: Setup, settings: SymbolDiceSettings) -> None:
        self.setup, self.settings = setup, settings
        self.stacking = 1 + setup.has_joiners
        self._modifiers, self._hit_chances = setup.modifiers, face_chances(setup.rules.die)

    def problems(self) -> Iterator[Problem]:
        if not self.setup.rules.die:
            yield Problem("error", "no-die", "The battle die has no faces.", ("rules", "die"))

    def sentences(self) -> list[str]:
        settings = self.settings
        hills = {
            "classic": "Two units on one group of hills see over that group's other hills.",
            "height": "Two units on hills see over everything but an occupied or fortified hill.",
            "attacker": "Hills never block the sight of a unit on a hill.",
        }
        grazed = "both its sides" if settings.grazing == "both-sides" else "either side"
        return [
            f"The battle die shows: {', '.join(self.setup.rules.die)}.",
            "Each flag forces the target one hex back. A flag that it cannot meet costs a figure.",
            f"A line of sight along a hex edge is blocked by obstructions on {grazed}.",
            hills[settings.hill_sight],
            "A unit next to an enemy may attack only adjacent enemies."
            if settings.adjacent_first
            else "A unit may attack any enemy in range and sight.",
            "A unit that moved into stop terrain cannot take ground."
            if settings.advance_limits
            else "Stop terrain does not limit taking ground.",
            f"After an overrun a unit may {'' if settings.second_advance else 'not '}take ground again.",
        ]

    def activate(self, game: Game, side: int) -> None:
        game.push(Move(side), Battle(side), Then(move_again, side), Then(_stand_down, side))

    def room_for(self, game: Game, piece: Piece) -> int:
        return room.room_for(game, piece)

    def reach(self, game: Game, piece: Piece, orders: Orders = PLAIN_ORDERS) -> movement.Reach:
        kind, ground, modifiers = piece.kind, game.ground, self._modifiers
        steps, fighting = orders.move, orders.move_and_battle
        if steps is None:
            steps = kind.move
        if fighting is None:
            fighting = kind.move_and_battle
        is_special = kind.charge or self.stacking > 1
        if not is_special and modifiers.any and (changed := modifiers.on(game, piece)):
            # Ground such as jungle has a say only where the unit could reach it.
            is_far = "may-battle" in changed and not (
                modifiers.area(game, "may-battle", piece)
                & game.grid.within[steps + ground.board_cache.road_bonus][piece.hex]
            )
            is_special = not (
                (BARRING if is_far else SHAPING).isdisjoint(changed)
                and (LENGTHS.isdisjoint(changed) or LENGTHS.isdisjoint(changed.at(game, piece, piece.hex)))
            )
        if is_special:
            return self._modified_reach(game, piece, orders, steps, fighting)
        battle_steps = fighting if orders.battles else -1
        profile = (kind.unit_class, steps, battle_steps, orders.ignores_terrain, kind.exempt, 0, 0)
        occupied = game.occupied[0] | game.occupied[1]
        if ground.board_cache.has_rare_rules:
            occupied |= ground.closed[piece.side]
        return movement.reach(ground, occupied, piece.hex, profile)

    def _modified_reach(
        self, game: Game, piece: Piece, orders: Orders, steps: int, fighting: int
    ) -> movement.Reach:
        def modified(quantity: Quantity, value: int) -> int:
            if quantity not in changed:
                return value
            return self._modifiers.apply(game, quantity, value, piece, piece.hex, orders=orders)

        if orders.move == 0:
            return movement.NO_REACH
        changed = self._modifiers.on(game, piece)
        # A unit that could battle after its whole move still can after a longer one.
        whole, own, steps = fighting >= steps > 0, steps, modified("move", steps)
        fighting = modified("battle-move", steps if whole else fighting)
        reach = room.reach(game, piece, orders, steps, fighting if orders.battles else -1)
        charge = modified("charge", piece.kind.charge)
        if not orders.battles or charge <= fighting or orders.charging:
            return reach
        # A charge may be longer than a unit's own move, but not than one that its orders give.
        longest = modified("move", charge) if charge > own and orders.move is None else steps
        rush = room.reach(game, piece, orders, max(steps, longest), charge)
        contact = rush.battle & game.grid.spread(game.occupied[1 - piece.side])
        return movement.Reach(reach.hexes | contact, reach.battle | contact, rush.ways)

    def relocate(self, game: Game, piece: Piece, place: int) -> None:
        reach = self.reach(game, piece, Orders(move=game.grid.distance[piece.hex][place]))
        relocate(game, piece, place, "move", reach.ways if reach.hexes >> place & 1 else ())

    def ways_back(self, game: Game, piece: Piece, hexes: int) -> int:
        rows = room.way_back(game, piece, piece.hex, hexes).arrived
        return (rows[-1] | sum(rows) & room.joinable(game, piece)) & ~rows[0]

    def push_back(self, game: Game, piece: Piece, flags: int) -> None:
        damage.face_flags(game, piece.number, flags)

    def hit(self, game: Game, piece: Piece, faces: tuple[str, ...]) -> None:
        damage.lose(game, piece, sum(face in piece.kind.hit_by for face in faces), -1, "dice")

    def sight(self, game: Game, start: int, end: int) -> Sight:
        return targeting.sight(game, self.settings, start, end)

    def range(self, game: Game, piece: Piece) -> int:
        return targeting.farthest(game, piece, piece.hex)

    def hit_chance(self, target: Piece) -> float:
        chance, kind = self._hit_chances[target.kind.hit_by], target.kind
        return chance * targeting.confirmation(self.setup.rules.die, kind) if kind.confirmed_by else chance

    def faces(
        self, game: Game, piece: Piece, origin: int, target: Piece, place: int
    ) -> dict[str, tuple[int, int]]:
        die, orders = self.setup.rules.faces_of(piece.kind.die), piece.orders or PLAIN_ORDERS
        return targeting.worth_of_faces(game, piece, target, orders, origin, place, die)

    def dice_between(self, game: Game, piece: Piece, origin: int, place: int) -> int:
        is_armed = not game.ground.tiles[origin].disarms(piece.kind.unit_class)
        return is_armed and targeting.dice(game, piece, origin, place, PLAIN_ORDERS)

    def cornered(self, game: Game, piece: Piece, place: int) -> float:
        footing = self.footing(game, piece, place)
        if footing.room or FLAG in piece.kind.hit_by:
            return 0
        # Where the first flag can be ignored, only about one in five still counts.
        return self._hit_chances[FLAG,] * (0.2 if footing.ignores else 1)

    def footing(self, game: Game, piece: Piece, place: int) -> Footing:
        kind, modified = piece.kind, self._modifiers.apply
        ignores = max(game.ground.tiles[place].flags_of(piece.side, kind.unit_class), kind.ignore_flags)
        ignores, per_flag = (
            modified(game, "flags", ignores, piece, place),
            modified(game, "must-retreat", 1, piece, place),
        )
        return Footing(ignores, per_flag, len(room.way_back(game, piece, place, 3 * per_flag).arrived) - 1)

    def targets(self, game: Game, piece: Piece, origin: int, orders: Orders) -> list[tuple[Piece, int]]:
        return targeting.targets(game, self.settings, piece, origin, orders)

    def dice_against(self, game: Game, piece: Piece, number: int) -> int:
        if game.ground.tiles[piece.hex].disarms(piece.kind.unit_class):
            return 0
        if not 0 < game.grid.distance[piece.hex][number] <= self.range(game, piece):
            return 0
        if not targeting.can_aim(game, self.settings, piece, piece.hex, number):
            return 0
        return max(0, targeting.dice(game, piece, piece.hex, number, PLAIN_ORDERS))

    def odds(self, game: Game, piece: Piece, target: Piece, orders: Orders, origin: int = -1) -> Odds:
        return targeting.odds(game, self.settings, piece, target, orders, piece.hex if origin < 0 else origin)

    def fire(self, game: Game, piece: Piece, target: Piece, orders: Orders) -> None:
        damage.attack(game, piece, target, orders)

    def strike(self, game: Game, side: int, target: Piece, dice: int, wild: tuple[str, ...]) -> None:
        faces = game.roll(dice, self.setup.rules.die)
        game.emit(Event("struck", side, target=target.number, to=target.hex, words=faces))
        hits = sum(face in target.kind.hit_by or face in wild for face in faces)
        damage.suffer(game, target, hits, faces.count(FLAG), may_ignore=False)

    def damage(self, game: Game, piece: Piece, figures: int, by: int = -1) -> None:
        damage.lose(game, piece, figures, by, "rule")

    def restore(self, game: Game, piece: Piece, figures: int) -> int:
        figures = max(0, min(figures, piece.full - piece.figures))
        if self._modifiers.of["may-heal"]:
            figures *= self._modifiers.apply(game, "may-heal", 1, piece, piece.hex)
        if figures:
            piece.figures += figures
            game.emit(Event("restored", piece.side, piece.number, hex=piece.hex, amount=figures))
        return figures


def _stand_down(game: Game, side: int) -> None:
    for piece in game.army[side]:
        if piece.orders is not None:
            piece.give(None)
