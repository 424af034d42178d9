"""An example plug-in for Hexwright: a command system and a combat model. Each works with any other."""

from dataclasses import dataclass
from math import comb, fsum

from hexwright.api.plugins import (
    DONE,
    Action,
    CombatModel,
    CommandSystem,
    Decision,
    DiceTerm,
    Event,
    Game,
    Odds,
    Orders,
    Piece,
    Reach,
    Record,
    Sight,
    Then,
    entry,
    members,
    record,
)

D6 = ("1", "2", "3", "4", "5", "6")
PLAIN = Orders()


class OrderDice(CommandSystem):
    title = "Order dice"

    def turn(self, game: Game, side: int) -> None:
        faces = game.roll(1, D6)
        game.emit(Event("rolled", side, words=faces, text="orders"))
        game.push(GiveOrders(side, int(faces[0])), Then(game.combat.activate, side))

    def sentences(self) -> list[str]:
        return ["Each turn a side rolls a d6, and orders up to that many units."]


@dataclass
class GiveOrders(Decision):
    kind = "give-orders"
    side: int
    left: int

    def waits(self, game: Game) -> bool:
        return self.left > 0 and len(self.actions(game)) > 1

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("order", piece.number) for piece in game.army[self.side] if not piece.orders), DONE]

    def prompt(self, game: Game) -> str:
        return f"Order up to {self.left} more."

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            piece = game.pieces[action.unit]
            piece.give(PLAIN)
            game.emit(Event("ordered", self.side, piece.number, hex=piece.hex))
            game.push(GiveOrders(self.side, self.left - 1))


@record
class PlainSettings(Record):
    needs: int = entry(5, "What a d6 must show to hit.", low=2, high=6)
    range: int = entry(2, "How far a unit fires.", low=1, high=9)


class PlainD6(CombatModel):
    """A unit moves, or rolls a d6 for each of its figures. Nothing gives cover or blocks sight."""

    title = "Plain d6"
    Settings = PlainSettings
    settings: PlainSettings

    def activate(self, game: Game, side: int) -> None:
        game.push(*(MoveOrFire(side, piece.number) for piece in game.army[side] if piece.orders))

    def room_for(self, game: Game, piece: Piece) -> int:
        land = game.ground.mask(lambda tile: not (tile.has("void") or tile.has("river")))
        return land & ~(game.occupied[0] | game.occupied[1])

    def reach(self, game: Game, piece: Piece, orders: Orders = PLAIN) -> Reach:
        room, hexes = self.room_for(game, piece), 1 << piece.hex
        for _ in range(piece.kind.move if orders.move is None else orders.move):
            hexes |= game.grid.spread(hexes) & room
        return Reach(hexes & room, 0, [])

    def sight(self, game: Game, start: int, end: int) -> Sight:
        return Sight(True)

    def range(self, game: Game, piece: Piece) -> int:
        return self.settings.range

    def hit_chance(self, target: Piece) -> float:
        return (7 - self.settings.needs) / 6

    def targets(self, game: Game, piece: Piece, origin: int, orders: Orders) -> list[tuple[Piece, int]]:
        near = game.grid.within[self.settings.range][origin] if orders.battles else 0
        enemies = game.army[1 - piece.side]
        return [(enemy, piece.figures + orders.bonus) for enemy in enemies if near >> enemy.hex & 1]

    def odds(self, game: Game, piece: Piece, target: Piece, orders: Orders, origin: int = -1) -> Odds:
        distance = game.grid.distance[piece.hex if origin < 0 else origin][target.hex]
        if distance > self.settings.range:
            return Odds(distance, False, True, 0, refusal="That is out of range.")
        dice, hit = piece.figures + orders.bonus, self.hit_chance(target)
        chances = [comb(dice, hits) * hit**hits * (1 - hit) ** (dice - hits) for hits in range(dice + 1)]
        return Odds(
            distance,
            in_range=True,
            line_of_sight=True,
            dice=dice,
            terms=(DiceTerm(dice, "figures"),),
            expected_hits=dice * hit,
            hit_chance=1 - chances[0],
            kill_chance=fsum(chances[target.figures :]),
            needs=self.settings.needs,
        )

    def fire(self, game: Game, piece: Piece, target: Piece, orders: Orders) -> None:
        self._roll(game, piece.side, target, piece.figures + orders.bonus, piece.number)

    def strike(self, game: Game, side: int, target: Piece, dice: int, wild: tuple[str, ...]) -> None:
        self._roll(game, side, target, dice)

    def _roll(self, game: Game, side: int, target: Piece, dice: int, by: int = -1) -> None:
        faces = game.roll(dice, D6)
        game.emit(Event("rolled", side, words=faces, text=f"fire at {game.grid.label(target.hex)}"))
        self.damage(game, target, sum(int(face) >= self.settings.needs for face in faces), by)

    def damage(self, game: Game, piece: Piece, figures: int, by: int = -1) -> None:
        if lost := min(figures, piece.figures):
            piece.figures -= lost
            game.emit(Event("damaged", piece.side, piece.number, by, piece.hex, amount=lost))
            if not piece.figures:
                game.remove(piece, "eliminated", by)

    def restore(self, game: Game, piece: Piece, figures: int) -> int:
        if gained := min(figures, piece.full - piece.figures):
            piece.figures += gained
            game.emit(Event("restored", piece.side, piece.number, hex=piece.hex, amount=gained))
        return gained

    def sentences(self) -> list[str]:
        reach, needs = self.settings.range, self.settings.needs
        return [f"A unit moves, or fires up to {reach} hexes with a d6 for each figure, hitting on {needs}+."]


@dataclass
class MoveOrFire(Decision):
    kind = "move-or-fire"
    by_unit = True
    side: int
    unit: int

    def waits(self, game: Game) -> bool:
        return game.pieces[self.unit].orders is not None

    def actions(self, game: Game) -> list[Action]:
        piece = game.pieces[self.unit]
        orders = piece.orders or PLAIN
        targets = game.combat.targets(game, piece, piece.hex, orders)
        return [
            *(Action("battle", self.unit, target=target.number) for target, _ in targets),
            *(
                Action("move", self.unit, place)
                for place in members(game.combat.reach(game, piece, orders).hexes)
            ),
            DONE,
        ]

    def prompt(self, game: Game) -> str:
        return f"{game.pieces[self.unit].name}: move or fire."

    def carry_out(self, game: Game, action: Action) -> None:
        piece = game.pieces[self.unit]
        if action.verb == "move":
            game.put(piece, action.hex, "move")
        elif action.verb == "battle":
            game.combat.fire(game, piece, game.pieces[action.target], piece.orders or PLAIN)
        piece.give(None)
