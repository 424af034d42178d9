"""What a player may know of the scripts of their own cards and picks."""

from hexwright.engine.core.actions import Action
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.cards import CardScripts
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.formulas.values import Played, Scope


class ScriptsView(View):
    @property
    def scripts(self) -> CardScripts:
        return house_rules_of(self.setup).cards

    def scope_for(self, played: Played) -> Scope:
        return self.scripts.scope_for(self._game, self.side, played)

    def best(self, decision: Pick) -> list[Action]:
        return decision.best(self._game)
