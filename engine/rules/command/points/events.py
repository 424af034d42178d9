"""Picking one of the events that were rolled, and the orders that events can give. The events are scripts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.values import Scope
from hexwright.engine.language.shorthand.events import EVENT_ID
from hexwright.engine.rules.command.points.orders import ADVANTAGE, LAST_GROUP, PickGroup, carry_out_order
from hexwright.engine.rules.command.points.pools import advantages_of

MISLED = "points.misled"
"""The side whose choices the enemy is making, if any."""
IN_EVENT = "points.event"


class EventOption(NamedTuple):
    face: str
    script: str
    name: str


def events_of(setup: Setup) -> dict[str, EventOption]:
    """By what game files call them. A script that does nothing is not offered."""
    scripts = house_rules_of(setup).written.scripts
    matches = [match for name in scripts if scripts[name].do and (match := EVENT_ID.fullmatch(name))]
    found: dict[str, EventOption] = {}
    for match in sorted(matches, key=lambda match: match[1]):
        found[match[0] if match[2] in found else match[2]] = EventOption(
            match[1], match[0], scripts[match[0]].name
        )
    return found


@dataclass(slots=True)
class PickEvent(Decision):
    kind = "event"
    side: int
    faces: tuple[str, ...]
    events: Mapping[str, EventOption]

    def waits(self, game: Game) -> bool:
        return len(self.actions(game)) > 1

    def run(self, game: Game) -> None:
        for action in self.actions(game):
            self.carry_out(game, action)

    def actions(self, game: Game) -> list[Action]:
        return [Action("apply", option=key) for key, event in self.events.items() if event.face in self.faces]

    def prompt(self, game: Game) -> str:
        return f"You rolled {', '.join(self.faces)}. Pick one event."

    def label(self, game: Game, action: Action) -> str:
        return "{0.face}: {0.name}".format(self.events[action.option])

    def carry_out(self, game: Game, action: Action) -> None:
        event, scripts = self.events[action.option], house_rules_of(game.setup).scripts
        game.emit(Event("chose", self.side, text=f"event {self.label(game, action)}"))
        game.state[IN_EVENT] = True
        game.push(Then(_forget, IN_EVENT))
        scripts.callee("scripts", event.script, scripts.formulas.rolling)(
            Scope(game, self.side, rule=event.name)
        )


def _forget(game: Game, key: str) -> None:
    game.state.pop(key, None)


@dataclass(slots=True)
class FreeOrder(Decision):
    kind = "free-order"
    side: int
    orders: tuple[str, ...]
    within: int

    def picking(self, game: Game, action: Action) -> PickGroup:
        return PickGroup(self.side, action.verb, bool(action.option), self.within, game.state[LAST_GROUP])

    def waits(self, game: Game) -> bool:
        return len(self.actions(game)) > 1

    def actions(self, game: Game) -> list[Action]:
        options = ("", "advantage") if advantages_of(game, self.side) else ("",)
        offers = (Action(order, option=option) for order in self.orders for option in options)
        return [*(action for action in offers if self.picking(game, action).groups(game)), DONE]

    def prompt(self, game: Game) -> str:
        return "The event gives a group an order for nothing. Which order?"

    def label(self, game: Game, action: Action) -> str:
        boost = f" with a {ADVANTAGE}" * bool(action.option)
        return "No order" if action == DONE else action.verb.capitalize() + boost

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            game.push(self.picking(game, action))


@dataclass(slots=True)
class Mislead(Decision):
    """The active side gives one enemy unit an order, and makes every choice in carrying it out."""

    kind = "mislead"
    side: int
    order: str

    def waits(self, game: Game) -> bool:
        return bool(game.army[1 - self.side])

    def actions(self, game: Game) -> list[Action]:
        """Ordering a concealed unit would show what it is."""
        seen = (piece for piece in game.army[1 - self.side] if not piece.hidden)
        return [Action("mislead", target=piece.number) for piece in seen] or [DONE]

    def allows(self, game: Game, action: Action) -> bool:
        # Stored games have orders to concealed units, which are no longer offered.
        orders = (Action("mislead", target=piece.number) for piece in game.army[1 - self.side])
        return action in orders or action in self.actions(game)

    def prompt(self, game: Game) -> str:
        if self.actions(game) == [DONE]:
            return f"Every enemy unit is concealed, so none can be made to {self.order}."
        concealed = any(piece.hidden for piece in game.army[1 - self.side])
        return f"Pick an enemy unit{' that is not concealed' * concealed}. You will make it {self.order}."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        game.state[MISLED] = 1 - self.side
        game.push(Then(_forget, MISLED))
        carry_out_order(game, 1 - self.side, (action.target,), self.order)
