"""The battle part of a turn: attacks, taking ground and overruns."""

from dataclasses import dataclass

from hexwright.engine.board import movement
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.tiles import Tile
from hexwright.engine.core import attacks
from hexwright.engine.core.actions import DONE, Action, new_event
from hexwright.engine.core.display import Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.steps import Decision, Then, remembered
from hexwright.engine.rules.combat.symbol_dice import damage, room
from hexwright.engine.rules.combat.symbol_dice.moving import offers, relocate


def clearable(game: Game, piece: Piece) -> str:
    """The obstacle that a unit could remove instead of battling, if any."""
    tile = game.ground.tiles[piece.hex]
    if (tile.removable or piece.kind.clears) and not tile.no_battle:
        for layer, kind in zip(tile.layers[1:], tile.types[1:], strict=True):
            if piece.kind.unit_class in kind.cleared_by or layer.id in piece.kind.clears:
                return layer.id
    return ""


@dataclass(slots=True)
class Battle(Decision):
    kind = "battle"
    display = Display(map_only=True)
    by_unit = True
    side: int
    overrunning: int = -1
    """The one unit that may battle, if this is its overrun."""

    def ready(self, army: list[Piece]) -> list[Piece]:
        found, only = [], self.overrunning
        for piece in army:
            if piece.battles if only < 0 else piece.number == only:
                found.append(piece)
        return found

    def _is_ready(self, piece: Piece) -> bool:
        if self.overrunning < 0:
            return piece.battles > 0 and piece.side == self.side and piece.hex != OFF
        return piece.number == self.overrunning and piece.hex != OFF

    def orders_of(self, piece: Piece) -> Orders:
        orders = piece.orders or PLAIN_ORDERS
        return orders if self.overrunning < 0 else orders._replace(attack="overrun")

    def _targets(self, game: Game, piece: Piece) -> list[tuple[Piece, int]]:
        return game.combat.targets(game, piece, piece.hex, self.orders_of(piece))

    @remembered
    def attacks(self, game: Game) -> list[tuple[Piece, Piece, int]]:
        """Each unit that is ready, with each of its targets and the dice."""
        found = []
        for piece in self.ready(game.army[self.side]):
            for target, dice in self._targets(game, piece):
                found.append((piece, target, dice))
        return found

    def _instead(self, game: Game, piece: Piece) -> list[Action]:
        """What a unit can do in place of a battle."""
        if self.overrunning >= 0:
            return []
        obstacle = clearable(game, piece)
        return [Action("clear", piece.number, option=obstacle)] * bool(obstacle) + offers(
            game, piece, "instead-of-battle"
        )

    def _bound(self, game: Game) -> Piece | None:
        """A unit that must attack before the battles are over."""
        modifiers = game.setup.modifiers
        for piece in self.ready(game.army[self.side]) if modifiers.of["must-battle"] else ():
            must = modifiers.apply(game, "must-battle", 0, piece, piece.hex, orders=self.orders_of(piece))
            if must and self.overrunning < 0 and self._targets(game, piece):
                return piece
        return None

    def waits(self, game: Game) -> bool:
        if self.attacks(game):
            return True
        for piece in self.ready(game.army[self.side]):
            if self._instead(game, piece):
                return True
        return False

    def units_to_try(self, game: Game) -> list[int]:
        return [piece.number for piece in self.ready(game.army[self.side])]

    def has_choice(self, game: Game, unit: int) -> bool:
        return bool(self._targets(game, game.pieces[unit]) or self._instead(game, game.pieces[unit]))

    def actions(self, game: Game) -> list[Action]:
        found = []
        for piece in self.ready(game.army[self.side]):
            found += [
                Action("battle", piece.number, -1, target.number) for target, _ in self._targets(game, piece)
            ]
            found += self._instead(game, piece)
        return found if self._bound(game) else [*found, DONE]

    def allows(self, game: Game, action: Action) -> bool:
        if action.unit < 0:
            return action == DONE and not self._bound(game)
        for piece, target, _ in self.attacks(game):
            if piece.number == action.unit and action == ("battle", piece.number, -1, target.number, "", 0):
                return True
        return self._is_ready(piece := game.pieces[action.unit]) and action in self._instead(game, piece)

    def prompt(self, game: Game) -> str:
        if self.overrunning >= 0:
            return f"Overrun: {game.pieces[self.overrunning].name} may battle once more."
        return "Battle with your ordered units, one at a time."

    def label(self, game: Game, action: Action) -> str:
        if action.verb == "use":
            return game.setup.house_rules.offers(game, game.pieces[action.unit], "instead-of-battle")[
                action.option
            ]
        if action.verb == "clear":
            kind = game.setup.rules.obstacles.get(action.option) or game.setup.rules.paths[action.option]
            return f"Clear the {kind.name.lower()}"
        if action == DONE:
            return "Done battling" if self.overrunning < 0 else "No overrun"
        return f"Attack {game.grid.label(game.pieces[action.target].hex)}"

    def why_not(self, game: Game, action: Action) -> str:
        if action == DONE and (bound := self._bound(game)):
            return f"{game.unit_label(bound)} must attack first."
        if action.verb == "move":
            return "No unit moves once the battles have begun."
        if action.verb != "battle" or min(action.unit, action.target) < 0:
            return Decision.why_not(self, game, action)
        piece, target = game.pieces[action.unit], game.pieces[action.target]
        if piece.orders is None or piece.side != self.side:
            return "Only an ordered unit can battle."
        if not self._is_ready(piece):
            tile = game.ground.tiles[piece.hex]
            silenced = movement.silencer(tile, piece.kind.unit_class, piece.kind.exempt)
            if self.overrunning >= 0:
                return "Finish the overrun first."
            if piece.moved and silenced:
                return f"A unit cannot battle on the turn it enters {silenced.name.lower()}."
            return "It has already battled, or may not after its move."
        if target.hex == OFF:
            return "That unit is not on the map."
        return game.combat.odds(game, piece, target, self.orders_of(piece)).refusal or self.prompt(game)

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        piece = game.pieces[action.unit]
        if self.overrunning < 0:
            game.push(self)
            if action.verb == "use":
                game.setup.house_rules.take_offer(game, piece, "instead-of-battle", action.option)
            piece.battles -= 1
        if action.verb == "clear":
            game.clear(piece.hex, action.option)
        elif action.verb == "battle":
            target = game.pieces[action.target]
            attacks.begin(game, piece, target, self.orders_of(piece))
            game.emit(new_event("declared", self.side, piece.number, target.number, piece.hex, target.hex))
            game.push(Then(self._resolve, piece.number, piece.hex, target.number))
            game.command.react(game, piece, target)

    def _resolve(self, game: Game, unit: int, origin: int, defender: int) -> None:
        piece, target, modifiers = game.pieces[unit], game.pieces[defender], game.setup.modifiers
        # A reply may have driven the attacker off.
        if piece.hex != origin:
            piece.battles = 0
        elif target.hex != OFF and not attacks.is_cancelled(game):
            close, overrun, orders = (
                game.grid.distance[origin][target.hex] == 1,
                self.overrunning >= 0,
                self.orders_of(piece),
            )
            takes = int(piece.kind.takes_ground and (not overrun or game.combat.settings.second_advance))
            if close and modifiers.of["take-ground"]:
                takes = modifiers.apply(game, "take-ground", takes, piece, origin, target.hex, orders=orders)
            if close and takes:
                game.push(TakeGround(piece.side, unit, target.hex, overrun))
            if game.setup.follows_attacks:
                game.push(Then(attacks.resolve))
            if close and modifiers.of["reply"]:
                game.push(Then(damage.hit_back, defender, target.hex, unit))
            damage.attack(game, piece, target, orders)


def _needs_a_fresh_start(tile: Tile, unit_class: str) -> bool:
    return tile.first_step_only or any(unit_class in kind.advance_unmoved for kind in tile.types)


@dataclass(slots=True)
class TakeGround(Decision):
    kind = "take-ground"
    display = Display(advice="It may step into the hex that it has emptied.")
    by_unit = True
    side: int
    unit: int
    hex: int
    after_overrun: bool

    def waits(self, game: Game) -> bool:
        piece = game.pieces[self.unit]
        unit_class = piece.kind.unit_class
        if piece.hex == OFF or self.hex in game.at or attacks.is_cancelled(game):
            return False
        if not (game.combat.room_for(game, piece) & game.grid.within[1][piece.hex]) >> self.hex & 1:
            return False
        if (
            game.ground.edges.barred_by(piece.hex, self.hex, unit_class)
            or unit_class in game.ground.tiles[piece.hex].fixes
            or (piece.hex, self.hex) in game.ground.edges.sheer
        ):
            return False
        stopped = piece.stopped and not game.ground.tiles[piece.hex].only_pauses(unit_class)
        limited = stopped or (piece.moved and _needs_a_fresh_start(game.ground.tiles[self.hex], unit_class))
        return not (limited and game.combat.settings.advance_limits)

    def actions(self, game: Game) -> list[Action]:
        return [Action("take-ground", self.unit, self.hex), DONE]

    def prompt(self, game: Game) -> str:
        return f"{game.pieces[self.unit].name} may take the ground at {game.grid.label(self.hex)}."

    def label(self, game: Game, action: Action) -> str:
        return "Stay" if action == DONE else "Take ground"

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        piece, tile = game.pieces[self.unit], game.ground.tiles[self.hex]
        crossed = game.ground.edges.between.get((piece.hex, self.hex), ())
        kind, orders, modifiers = piece.kind, piece.orders or PLAIN_ORDERS, game.setup.modifiers
        may_battle = int(not movement.silencer(tile, kind.unit_class, kind.exempt))
        overruns = int(kind.overruns)
        if modifiers.any and modifiers.on(game, piece):
            may_battle = room.may_battle(game, piece, self.hex, 1, may_battle, orders)
            overruns = modifiers.apply(game, "overrun", overruns, piece, self.hex, orders=orders)
        if may_battle and overruns and not self.after_overrun:
            if piece.orders and not orders.bonus_on_overrun:
                piece.orders = orders._replace(bonus=0)
            attacks.afterwards(
                game, (PressOn if modifiers.of["overrun-move"] else Battle)(self.side, self.unit)
            )
        piece.moved = True
        piece.stopped = tile.stops(kind.unit_class) or any(edge.stops for edge in crossed)
        relocate(game, piece, self.hex, "advance", battle=-may_battle)


@dataclass(slots=True)
class PressOn(Decision):
    """A further move between taking ground and the overrun, where a rule allows one."""

    kind = "press-on"
    by_unit = True
    side: int
    unit: int

    def reach(self, game: Game) -> movement.Reach:
        piece, ground = game.pieces[self.unit], game.ground
        if piece.hex == OFF or piece.stopped:
            return movement.NO_REACH
        orders = (piece.orders or PLAIN_ORDERS)._replace(ignores_terrain=False)
        steps = game.setup.modifiers.apply(game, "overrun-move", 0, piece, piece.hex, orders=orders)
        barred = ground.mask(lambda tile: _needs_a_fresh_start(tile, piece.kind.unit_class))
        reach = room.reach(game, piece, orders, steps, steps)
        # A road adds nothing to so short a dash.
        return reach._replace(hexes=reach.hexes & game.grid.within[steps][piece.hex] & ~barred)

    def waits(self, game: Game) -> bool:
        return bool(self.reach(game).hexes)

    def run(self, game: Game) -> None:
        game.push(Battle(self.side, self.unit))

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("press-on", self.unit, place) for place in members(self.reach(game).hexes)), DONE]

    def prompt(self, game: Game) -> str:
        return f"{game.pieces[self.unit].name} may move on before its overrun."

    def label(self, game: Game, action: Action) -> str:
        return "Stay" if action == DONE else f"Move on to {game.grid.label(action.hex)}"

    def carry_out(self, game: Game, action: Action) -> None:
        piece, reach = game.pieces[self.unit], self.reach(game)
        if action == DONE or reach.battle >> action.hex & 1:
            self.run(game)
        if action != DONE:
            piece.stopped = movement.was_stopped(reach.ways, action.hex)
            relocate(game, piece, action.hex, "move", reach.ways)
