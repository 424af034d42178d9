"""Carrying out a strategy card's script."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Orders
from hexwright.engine.language.effects.picks import Picking
from hexwright.engine.language.effects.running import Script, run
from hexwright.engine.language.effects.scripts import Scripts
from hexwright.engine.language.effects.squad_verbs import STRATEGY
from hexwright.engine.language.formulas.values import NO_UNIT, TRUTH, Getter, Scope
from hexwright.engine.language.formulas.vocabulary import ROLLING
from hexwright.schema.model.squads import Abilities, StrategyCard


class CompiledStrategy(NamedTuple):
    script: Script
    playable: Getter | None
    orders: Orders
    """They name the card if it has rules for the units that it orders."""


class StrategyScripts:
    def __init__(self, scripts: Scripts, own: Mapping[str, StrategyCard]) -> None:
        """`own` has the cards as their author wrote them."""
        self.all, self._own, self._scripts = scripts.rules.strategy, own, scripts
        self.compiled: Memo[str, CompiledStrategy] = Memo(self._compile)
        for name, card in own.items():
            if card.do or card.condition:
                self.compiled[name]

    def _compile(self, name: str) -> CompiledStrategy:
        card, own, formulas = self.all[name], self._own[name], self._scripts.formulas
        path = ("rules", "strategy", name)
        compiler = replace(formulas.rolling if own.do or own.condition else formulas.for_shorthand, kept=())
        compiler = replace(compiler, moment=STRATEGY).with_names("side", "enemy", "card")
        pure = compiler.without(*ROLLING)
        formulas.optional(pure, own.condition, TRUTH, card.name, (*path, "if"))
        with formulas.muted():
            playable = formulas.optional(pure, card.condition, TRUTH, card.name, path)
        with formulas.muted(not own.do):
            script = self._scripts.compile(
                card.do, compiler.with_names(*["unit"] * card.spotter), card.name, path
            )
        has_rules = card.modifiers or card.triggers or card.abilities != Abilities()
        return CompiledStrategy(script, playable, Orders(card=name if has_rules else ""))

    def _scope(self, game: Game, side: int, name: str, deck: str = "", spotter: int = -1) -> Scope:
        unit, values = (
            game.pieces[spotter] if spotter >= 0 else NO_UNIT,
            {"card": name, STRATEGY: (name, deck)},
        )
        return Scope(
            game, side, unit, values=values, orders=self.compiled[name].orders, rule=self.all[name].name
        )

    def is_playable(self, game: Game, side: int, name: str) -> bool:
        """A card that begins with a pick needs something to pick."""
        (script, playable, _), scope = self.compiled[name], self._scope(game, side, name)
        if playable and not playable(scope):
            return False
        first = script[0] if script else None
        return not isinstance(first, Picking) or any(True for _ in first.options(scope, first.side_of(scope)))

    def carry_out(self, game: Game, side: int, name: str, deck: str, spotter: int = -1) -> None:
        run(game, self.compiled[name].script, self._scope(game, side, name, deck, spotter))
