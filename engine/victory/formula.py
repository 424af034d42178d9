"""Victory by a designer's own formula. Medals are still counted, as `side.score`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from hexwright.engine.actions import Event, Outcome
from hexwright.engine.formulas import NUMBER, SIDE, TRUTH, Scope
from hexwright.engine.formulas.english import plainly
from hexwright.engine.seams import Listener
from hexwright.engine.victory.medals import Medals, MedalSettings
from hexwright.schema.effects import formula
from hexwright.schema.problems import Problem
from hexwright.schema.records import entry, record

if TYPE_CHECKING:
    from hexwright.engine.game import Game
    from hexwright.engine.setup import Setup

_BY_SCORE = "side.score >= side.needs"
_WATCHED = ("moved", "damaged", "restored", "laid", "cleared", "counted", "turn-started", "turn-ended")


@record
class FormulaSettings(MedalSettings):
    wins: str = formula("A side wins as soon as this is true of it.", _BY_SCORE)
    last_round: int | None = entry(
        None, "The game ends after this round. Left out, it has no set end.", low=1
    )
    final: str = formula("After the last round, the side for which this is higher wins.", "side.score")
    tie: str = formula("The side that wins a tie after the last round. Left out, it is a draw.")


class ByFormula(Medals):
    title = "Victory by formula"
    Settings = FormulaSettings
    settings: FormulaSettings

    def __init__(self, setup: "Setup", settings: FormulaSettings) -> None:
        super().__init__(setup, settings)
        workshop, path = setup.effects.workshop, ("rules", "victory", "with")
        compiler = workshop.pure.with_names("side", "enemy")
        self._wins = workshop.compile(compiler, settings.wins, TRUTH, "Victory", (*path, "wins"))
        self._final = workshop.compile(compiler, settings.final, NUMBER, "Victory", (*path, "final"))
        self._tie = workshop.optional(workshop.pure, settings.tie, SIDE, "Victory", (*path, "tie"))
        self._by_score = "side.needs" in settings.wins
        # A plain number is the same for both sides, so only the tie-break counts.
        self._by_time = settings.final.strip().isdecimal()

    def shown_target(self, side: int) -> int | None:
        return self.target(side) if self._by_score else None

    def last_round(self) -> int | None:
        return self.settings.last_round

    def listeners(self) -> Mapping[str, Listener]:
        # Listening at all makes the kernel ask for the outcome.
        return {
            **dict.fromkeys(_WATCHED, lambda *_: None),
            **super().listeners(),
            "round-started": self._time_up,
        }

    def _time_up(self, game: "Game", event: Event) -> None:
        """Judged as the next round would start, so that every rule for the last round's end has had its say."""
        if self.settings.last_round and game.round > self.settings.last_round:
            first, second = (self._final(Scope(game, side)) for side in (0, 1))
            ahead = int(second > first) if first != second else self._tie(Scope(game)) if self._tie else None
            high, low = sorted((first, second), reverse=True)
            how = "and time is up" if self._by_time else f"at {high:g} to {low:g}"
            reason = f"Round {self.settings.last_round} ends {how}."
            game.end(Outcome(None if ahead is None else self.setup.sides[ahead].id, reason))

    def outcome(self, game: "Game") -> Outcome | None:
        for side in (game.active, 1 - game.active):
            if game.round and self._wins(Scope(game, side)):
                winner = self.setup.sides[side]
                return Outcome(winner.id, f"{winner.title} met the victory condition.")
        return None

    def problems(self) -> Iterator[Problem]:
        if self.settings.wins == _BY_SCORE and not self.settings.last_round:
            yield from super().problems()

    def sentences(self) -> list[str]:
        settings = self.settings
        found = super().sentences()
        if settings.wins != _BY_SCORE:
            found[1:] = [f"A side wins at once if {plainly(settings.wins)}."]
        named = self.setup.scenario.side(settings.tie)
        winner = named.title if named else plainly(settings.tie)
        if settings.last_round and self._by_time:
            result = f"victory goes to {winner}" if winner else "it is a draw"
            found.append(f"If neither side has won after round {settings.last_round}, {result}.")
        elif settings.last_round:
            tie = f"a tie goes to {winner}" if winner else "a tie is a draw"
            final = plainly(settings.final)
            found.append(
                f"After round {settings.last_round} the higher number wins, counting {final}; {tie}."
            )
        return found
