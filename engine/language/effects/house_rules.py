"""All of a scenario's house rules, as one more part of the game."""

from collections.abc import Collection, Mapping
from typing import cast

from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.seams.part import Listener, Part
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Then
from hexwright.engine.language.effects import triggers
from hexwright.engine.language.effects.choices import Choose
from hexwright.engine.language.effects.modifiers import CompiledModifiers
from hexwright.engine.language.effects.scripts import Scripts
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.schema.base.data import KeyPath
from hexwright.schema.catalog.layers import author_of
from hexwright.schema.catalog.rulebook import TYPE_TABLES


class HouseRules(Part):
    title = "House rules"

    def __init__(self, setup: Setup, open_kinds: Collection[str] = ()) -> None:
        self.setup, self.settings = setup, self.Settings()
        self.formulas = FormulaContext(setup, setup.counters, open_kinds)
        self.modifiers = CompiledModifiers(setup.rules, self.formulas, self.credit)
        scripts = Scripts(setup.rules, self.formulas, self.credit)
        self._triggers: dict[str, list[Listener]] = {}
        if any(counter.reset != "never" for counter in setup.rules.counters.values()):
            self._triggers = {"turn-started": [self._reset], "round-started": [self._reset]}
        for name, trigger in setup.rules.triggers.items():
            if trigger.enabled:
                listener = triggers.listener(name, trigger, scripts)
                self._triggers.setdefault(triggers.TRIGGER_POINTS[trigger.when].event, []).append(listener)
        self.changed_by = {
            (table, name): layer.title
            for layer in setup.layers
            if layer.variant
            for table in TYPE_TABLES
            if isinstance(layer.rules.get(table), Mapping)
            for name in layer.rules[table]
        }
        """The variant that last touched each type, by its table and id."""

    def credit(self, path: KeyPath, name: str) -> str:
        """A rule's name, with that of the variant that it comes from."""
        layer = author_of(self.setup.layers, path[1:])
        return f"{name} ({layer.title})" if layer.variant and layer.title.lower() != name.lower() else name

    def listeners(self) -> Mapping[str, Listener]:
        return dict.fromkeys(self._triggers, self._hear)

    def _hear(self, game: Game, event: Event) -> None:
        # One step can lead to several events. A question that an earlier one raised is answered first.
        if self.setup.rules.choices and any(isinstance(step, Choose) for step in game.stack):
            game.push(Then(_try_each, self._triggers[event.kind], event))
        else:
            _try_each(game, self._triggers[event.kind], event)

    def _reset(self, game: Game, event: Event) -> None:
        self.setup.counters.reset(game, "turn" if event.kind == "turn-started" else "round")

    def status(self, game: Game, side: int) -> dict[str, str]:
        return self.setup.counters.status(game, side)


def _try_each(game: Game, listeners: list[Listener], event: Event) -> None:
    """Where one trigger leaves a player a choice, the later ones wait for the answer."""
    height = len(game.stack)
    for index, listener in enumerate(listeners, 1):
        listener(game, event)
        if game.outcome():
            return
        if len(game.stack) > height and index < len(listeners):
            game.stack.insert(height, Then(_try_each, listeners[index:], event))
            return


def house_rules_of(setup: Setup) -> HouseRules:
    return cast(HouseRules, setup.house_rules)
