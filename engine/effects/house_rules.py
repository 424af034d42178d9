"""All of a scenario's house rules, as one more part of the game."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from hexwright.engine.actions import Event
from hexwright.engine.effects import triggers
from hexwright.engine.effects.choices import Choose
from hexwright.engine.effects.counters import Counters
from hexwright.engine.effects.modifiers import Modifiers
from hexwright.engine.effects.scripts import Scripts
from hexwright.engine.formulas import Scope
from hexwright.engine.formulas.workshop import Workshop
from hexwright.engine.seams import Listener, Part
from hexwright.engine.steps import Then
from hexwright.schema.data import KeyPath
from hexwright.schema.layers import author_of, layers_of
from hexwright.schema.rulebook import TYPE_TABLES

if TYPE_CHECKING:
    from hexwright.engine.game import Game
    from hexwright.engine.setup import Setup


class HouseRules(Part):
    title = "House rules"

    def __init__(self, setup: "Setup", open_kinds: Collection[str] = ()) -> None:
        self.setup, self.settings = setup, self.Settings()
        self.layers = layers_of(setup.scenario)
        board = setup.scenario.board
        rows = (0 if side.seat == "top" else board.rows - 1 for side in setup.sides)
        self.own_edges = [setup.grid.mask(board.row_hexes(row)) for row in rows]
        """The mask of each side's back row, where its supply lines lead."""
        self.counters = Counters(setup.rules.counters)
        self.workshop = Workshop(setup, self.counters, open_kinds)
        self.modifiers = Modifiers(setup.rules, self.workshop, self.credit)
        scripts = Scripts(setup.rules, self.workshop, self.credit)
        self._triggers: dict[str, list[Listener]] = {}
        if any(counter.reset != "never" for counter in setup.rules.counters.values()):
            self._triggers = {"turn-started": [self._reset], "round-started": [self._reset]}
        for name, trigger in setup.rules.triggers.items():
            if trigger.enabled:
                listener = triggers.listener(name, trigger, self.workshop, scripts, self.credit)
                self._triggers.setdefault(triggers.OCCASIONS[trigger.when].event, []).append(listener)
        self.changed_by = {
            (table, name): layer.title
            for layer in self.layers
            if layer.variant
            for table in TYPE_TABLES
            if isinstance(layer.rules.get(table), Mapping)
            for name in layer.rules[table]
        }
        """The variant that last touched each type, by its table and id."""

    def credit(self, path: KeyPath, name: str) -> str:
        """A rule's name, with that of the variant that it comes from."""
        layer = author_of(self.layers, path[1:])
        return f"{name} ({layer.title})" if layer.variant and layer.title.lower() != name.lower() else name

    def listeners(self) -> Mapping[str, Listener]:
        return dict.fromkeys(self._triggers, self._hear)

    def _hear(self, game: "Game", event: Event) -> None:
        # One step can lead to several events. A question that an earlier one raised is answered first.
        if self.setup.rules.choices and any(isinstance(step, Choose) for step in game.stack):
            game.push(Then(_try_each, self._triggers[event.kind], event))
        else:
            _try_each(game, self._triggers[event.kind], event)

    def _reset(self, game: "Game", event: Event) -> None:
        self.counters.reset(game, "turn" if event.kind == "turn-started" else "round")

    def roll(self, scope: Scope, count: int, faces: tuple[str, ...]) -> tuple[str, ...]:
        """Dice that a formula rolls. They go in the log like any others."""
        dice = scope.game.roll(count, faces)
        if dice:
            scope.game.emit(Event("rolled", max(0, scope.side), words=dice, text=scope.rule))
        return dice

    def status(self, game: "Game", side: int) -> dict[str, str]:
        return self.counters.status(game, side)


def _try_each(game: "Game", listeners: list[Listener], event: Event) -> None:
    """Where one trigger leaves a player a choice, the later ones wait for the answer."""
    height = len(game.stack)
    for index, listener in enumerate(listeners, 1):
        listener(game, event)
        if game.outcome():
            return
        if len(game.stack) > height and index < len(listeners):
            game.stack.insert(height, Then(_try_each, listeners[index:], event))
            return
