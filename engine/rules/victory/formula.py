"""Victory by a designer's own formula. Medals are still counted, as `side.score`."""

from collections.abc import Iterator, Mapping

from hexwright.engine.core.actions import Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.english import plainly
from hexwright.engine.language.formulas.values import TRUTH, Scope
from hexwright.engine.rules.victory.medals import Medals, MedalSettings
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import record
from hexwright.schema.model.scripts import formula

_BY_SCORE = "side.score >= side.needs"
_WATCHED = (
    "moved",
    "damaged",
    "restored",
    "laid",
    "cleared",
    "counted",
    "round-started",
    "turn-started",
    "turn-ended",
)


@record
class FormulaSettings(MedalSettings):
    wins: str = formula("A side wins as soon as this is true of it.", _BY_SCORE)


class ByFormula(Medals):
    title = "Victory by formula"
    Settings = FormulaSettings
    settings: FormulaSettings

    def __init__(self, setup: Setup, settings: FormulaSettings) -> None:
        super().__init__(setup, settings)
        formulas, path = house_rules_of(setup).formulas, ("rules", "victory", "with")
        compiler = formulas.pure.with_names("side", "enemy")
        self._wins = formulas.compile(compiler, settings.wins, TRUTH, "Victory", (*path, "wins"))
        self._by_score = "side.needs" in settings.wins

    def shown_target(self, side: int) -> int | None:
        return self.target(side) if self._by_score else None

    def listeners(self) -> Mapping[str, Listener]:
        # Listening at all makes the kernel ask for the outcome.
        return {**dict.fromkeys(_WATCHED, lambda *_: None), **super().listeners()}

    def outcome(self, game: Game) -> Outcome | None:
        for side in (game.active, 1 - game.active):
            if game.round and self._wins(Scope(game, side)):
                winner = self.setup.sides[side]
                return Outcome(winner.id, f"{winner.title} met the victory condition.")
        return None

    def problems(self) -> Iterator[Problem]:
        if self.settings.wins == _BY_SCORE:
            yield from super().problems()

    def sentences(self) -> list[str]:
        settings = self.settings
        found = super().sentences()
        if settings.wins != _BY_SCORE:
            found[1:] = [f"A side wins at once if {plainly(settings.wins)}."]
        return found
