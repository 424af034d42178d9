"""The volley that may open a turn: infantry next to an enemy fires, and the enemy's fires back."""

from dataclasses import dataclass

from hexwright.engine.board.grid import OFF
from hexwright.engine.core import attacks
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.command.points.orders import ADVANTAGE, spend_advantage
from hexwright.engine.rules.command.points.pools import advantages_of


def _close_targets(game: Game, piece: Piece, orders: Orders) -> list[tuple[Piece, int]]:
    if piece.hex == OFF or not game.grid.within[1][piece.hex] & game.occupied[1 - piece.side]:
        return []
    distance = game.grid.distance[piece.hex]
    return [
        pair for pair in game.combat.targets(game, piece, piece.hex, orders) if distance[pair[0].hex] == 1
    ]


def firing_line(game: Game, side: int) -> list[Piece]:
    return [
        p for p in game.army[side] if p.kind.unit_class == "infantry" and _close_targets(game, p, Orders())
    ]


def _open_fire(game: Game, side: int, orders: Orders) -> None:
    line = [piece for piece in game.army[side] if piece.kind.unit_class == "infantry"]
    game.push(*(AimVolley(side, piece.number, orders) for piece in line))


@dataclass(slots=True)
class CallVolley(Decision):
    kind = "volley"
    side: int

    def waits(self, game: Game) -> bool:
        return game.command.settings.volleys and bool(firing_line(game, self.side))

    def actions(self, game: Game) -> list[Action]:
        boosted = [Action("volley", option="advantage")] if advantages_of(game, self.side) else []
        return [Action("volley"), *boosted, DONE]

    def prompt(self, game: Game) -> str:
        reply = ", and then the enemy's fires back" if game.command.settings.return_volley else ""
        return f"Call a volley? Your infantry next to an enemy fires{reply}."

    def label(self, game: Game, action: Action) -> str:
        return "Hold fire" if action == DONE else f"Volley with a {ADVANTAGE}" if action.option else "Volley"

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        settings = game.command.settings
        game.emit(Event("chose", self.side, text="Volley"))
        if action.option:
            spend_advantage(game, self.side)
        if settings.return_volley:
            game.push(Then(_open_fire, 1 - self.side, Orders()))
        _open_fire(game, self.side, Orders(ADVANTAGE, bonus=settings.advantage_dice if action.option else 0))


@dataclass(slots=True)
class AimVolley(Decision):
    kind = "volley-target"
    display = Display(map_only=True)
    by_unit = True
    side: int
    unit: int
    orders: Orders

    def _targets(self, game: Game) -> list[tuple[Piece, int]]:
        return _close_targets(game, game.pieces[self.unit], self.orders)

    def waits(self, game: Game) -> bool:
        return game.chooses(self.side) and len(self._targets(game)) > 1

    def run(self, game: Game) -> None:
        """The fixed rule: the target that it is likeliest to hurt most, for the figures that it has."""
        if targets := self._targets(game):
            target, _ = max(targets, key=lambda t: t[1] * game.combat.hit_chance(t[0]) / t[0].figures)
            self.carry_out(game, Action("battle", self.unit, target=target.number))

    def actions(self, game: Game) -> list[Action]:
        return [Action("battle", self.unit, target=target.number) for target, _ in self._targets(game)]

    def prompt(self, game: Game) -> str:
        return f"Volley: pick the target of {game.unit_label(game.pieces[self.unit])}."

    def label(self, game: Game, action: Action) -> str:
        return f"Fire at {game.grid.label(game.pieces[action.target].hex)}"

    def carry_out(self, game: Game, action: Action) -> None:
        attacks.make(game, game.pieces[self.unit], game.pieces[action.target], self.orders)
