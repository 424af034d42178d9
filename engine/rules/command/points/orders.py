"""Picking a group, and what it does when it charges, marches, rallies or bombards."""

from dataclasses import dataclass

from hexwright.engine.base.chance import D6
from hexwright.engine.base.words import counted, does
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.language.effects.orders import gather
from hexwright.engine.language.shorthand.events import ADVANTAGES, RALLY_BONUS
from hexwright.engine.rules.command.points.pools import (
    Group,
    advantages_of,
    groups_of,
    pay,
    pool_of,
    rally_bonus_of,
)
from hexwright.engine.rules.command.points.settings import PointSettings

ADVANTAGE = "Combat Advantage"
_ADVANTAGE_FACTOR = {
    ("charge", "infantry"): 1,
    ("charge", "armor"): 2,
    ("charge", "cavalry"): 2,
    ("bombard", "artillery"): 1,
}


def advantage_dice(settings: PointSettings, order: str, unit_class: str) -> int:
    return settings.advantage_dice * _ADVANTAGE_FACTOR.get((order, unit_class), 0)


def orders_for(order: str, bonus: int = 0) -> Orders:
    if order == "march":
        return Orders("March", battles=0)
    return Orders(
        ADVANTAGE if bonus else order.capitalize(), move=0 if order == "bombard" else None, bonus=bonus
    )


def can_rally(game: Game, piece: Piece) -> bool:
    return piece.figures < piece.full and not game.grid.within[1][piece.hex] & game.occupied[1 - piece.side]


def why_not_ordered(game: Game, group: Group, order: str, points: int, advantage: bool) -> str:
    """The rule that keeps a group from taking an order, or nothing if it can."""
    classes = {game.pieces[unit].kind.unit_class for unit in group.units}
    if not group.has_path:
        return "The general has no command path to that group: enemies or impassable ground are in the way."
    if group.cost > points:
        return (
            f"That group is {counted(group.distance, 'hex')} from the general and costs {group.cost}. "
            f"You have {points}, and the action's gain comes only afterwards."
        )
    if order == "bombard" and "artillery" not in classes:
        return "Only artillery can bombard."
    if advantage and not any(advantage_dice(game.command.settings, order, name) for name in classes):
        return f"A {ADVANTAGE} would give that group nothing."
    return ""


def spend_advantage(game: Game, side: int) -> None:
    game.setup.counters.put(game, ADVANTAGES, side, advantages_of(game, side) - 1)
    game.emit(Event("note", side, text=f"{does(game.setup.sides[side].title, 'spend')} a {ADVANTAGE}."))


def carry_out_order(
    game: Game, side: int, units: tuple[int, ...], order: str, advantage: bool = False
) -> None:
    pieces = [game.pieces[unit] for unit in units if game.pieces[unit].hex != OFF]
    if order == "rally":
        _rally(game, side, pieces)
        return
    for piece in pieces:
        unit_class = piece.kind.unit_class
        if order != "bombard" or unit_class == "artillery":
            piece.give(
                orders_for(order, advantage * advantage_dice(game.command.settings, order, unit_class))
            )
            game.emit(Event("ordered", piece.side, piece.number, hex=piece.hex))
    gather(game, side)


def _rally(game: Game, side: int, pieces: list[Piece]) -> None:
    needs = game.command.settings.rally_needs - rally_bonus_of(game, side)
    game.setup.counters.put(game, RALLY_BONUS, side, 0)
    for piece in pieces:
        if can_rally(game, piece):
            faces = game.roll(piece.full - piece.figures, D6)
            text = f"the rally of {piece.name} at {game.grid.label(piece.hex)} (needs {needs}+)"
            game.emit(Event("rolled", side, piece.number, hex=piece.hex, words=faces, text=text))
            game.combat.restore(game, piece, sum(int(face) >= needs for face in faces))


def cost_captions(groups: tuple[Group, ...]) -> dict[int, str]:
    captions = ((group, f"cost {group.cost}" if group.has_path else "cut off") for group in groups)
    return {place: text for group, text in captions for place in members(group.hexes)}


@dataclass(slots=True)
class PickGroup(Decision):
    """An action has been declared. Any unit of a group stands for the whole of it."""

    kind = "group"
    display = Display(By.UNIT, "Click a glowing unit. Its whole group gets the order.")
    side: int
    order: str
    advantage: bool = False
    free_within: int | None = None
    """If an event gives the order for nothing: the most hexes that the group may be from the general."""
    used: tuple[int, ...] = ()
    """Units that the event has ordered already."""

    def _why_not(self, game: Game, group: Group) -> str:
        if self.free_within is None:
            return why_not_ordered(game, group, self.order, pool_of(game, self.side).points, self.advantage)
        if group.distance > self.free_within:
            return f"The group must be within {counted(self.free_within, 'hex')} of the general."
        return why_not_ordered(game, group, self.order, group.cost, self.advantage)

    def groups(self, game: Game) -> list[Group]:
        open_ = (group for group in groups_of(game, self.side) if not self._why_not(game, group))
        fresh = (group._replace(units=tuple(u for u in group.units if u not in self.used)) for group in open_)
        return [group for group in fresh if group.units]

    def waits(self, game: Game) -> bool:
        return bool(self.groups(game))

    def actions(self, game: Game) -> list[Action]:
        return [
            Action("activate", unit) for unit in sorted(u for group in self.groups(game) for u in group.units)
        ]

    def prompt(self, game: Game) -> str:
        return f"{self.order.capitalize()}: pick any unit of the group."

    def captions(self, game: Game) -> dict[int, str]:
        return cost_captions(groups_of(game, self.side)) if self.free_within is None else {}

    def label(self, game: Game, action: Action) -> str:
        return f"The group at {game.grid.label(game.pieces[action.unit].hex)}"

    def why_not(self, game: Game, action: Action) -> str:
        group = next((group for group in groups_of(game, self.side) if action.unit in group.units), None)
        if group is None or action == DONE:
            return "Pick one of your own units."
        return self._why_not(game, group) or "That unit has had its order already."

    def carry_out(self, game: Game, action: Action) -> None:
        group = next(group for group in self.groups(game) if action.unit in group.units)
        game.state[LAST_GROUP] = (*self.used, *group.units)
        if self.free_within is None:
            pay(game, self.side, game.command.settings.gain(self.order), self.order)
            pay(game, self.side, -group.cost, f"a group {counted(group.distance, 'hex')} from the general")
        if self.advantage:
            spend_advantage(game, self.side)
        carry_out_order(game, self.side, group.units, self.order, self.advantage)

    def area_of(self, game: Game, action: Action) -> int:
        group = next(group for group in self.groups(game) if action.unit in group.units)
        return mask_of(game.pieces[unit].hex for unit in group.units)

    def back_label(self, previous: Action) -> str:
        return "Another action"


LAST_GROUP = "points.last-group"
