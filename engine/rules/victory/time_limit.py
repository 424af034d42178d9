"""A last round, for any victory rule that does not keep the time itself."""

from collections.abc import Mapping
from dataclasses import fields

from hexwright.engine.core.actions import Event, Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.seams.part import Listener, Part
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.english import plainly
from hexwright.engine.language.formulas.values import NUMBER, SIDE, Scope
from hexwright.schema.base.records import Record, entry, read_record, record
from hexwright.schema.model.scripts import formula
from hexwright.schema.model.time_limits import KEYS


@record
class TimeSettings(Record):
    last_round: int | None = entry(
        None, "The game ends after this round. Left out, it has no set end.", low=1
    )
    final: str = formula("After the last round, the side for which this is higher wins.", "side.score")
    tie: str = formula("The side that wins a tie after the last round. Left out, it is a draw.")


def takes_time_settings(rule: VictoryRule) -> bool:
    """A plug-in's does too, unless it has a last round of its own or another use for those keys."""
    return isinstance(rule.settings, TimeSettings) or (
        type(rule).last_round is VictoryRule.last_round
        and not any(field.name in KEYS for field in fields(rule.Settings))
    )


class TimeLimit(Part):
    title = "Time limit"
    settings: TimeSettings

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        given = setup.rules.victory.settings if takes_time_settings(setup.victory) else {}
        self.settings = settings = read_record(TimeSettings, {k: given[k] for k in KEYS if k in given})
        formulas, path = house_rules_of(setup).formulas, ("rules", "victory", "with")
        compiler = formulas.pure.with_names("side", "enemy")
        self._final = formulas.compile(compiler, settings.final, NUMBER, "Victory", (*path, "final"))
        self._tie = formulas.optional(formulas.pure, settings.tie, SIDE, "Victory", (*path, "tie"))
        # A plain number is the same for both sides, so only the tie-break counts.
        self._by_time = settings.final.strip().isdecimal()

    def listeners(self) -> Mapping[str, Listener]:
        return {"round-started": self._time_up} if self.settings.last_round else {}

    def leader(self, game: Game) -> int:
        """The side that would win if time ran out now, or -1."""
        first, second = (self._final(Scope(game, side)) for side in (0, 1))
        return int(second > first) if first != second else self._tie(Scope(game)) if self._tie else -1

    def _time_up(self, game: Game, event: Event) -> None:
        """Judged as the next round would start, so that every rule for the last round's end has had its say."""
        last = self.settings.last_round
        # A referee says when an event ends, unless the designer's own victory formula does.
        refereed = game.command.is_hosted(game) and self.setup.rules.victory.use != "formula"
        if last and game.round > last and not refereed:
            ahead = self.leader(game)
            high, low = sorted((self._final(Scope(game, side)) for side in (0, 1)), reverse=True)
            how = "and time is up" if self._by_time else f"at {high:g} to {low:g}"
            winner = None if ahead < 0 else self.setup.sides[ahead].id
            game.end(Outcome(winner, f"Round {last} ends {how}."))

    def sentences(self) -> list[str]:
        settings = self.settings
        if not settings.last_round:
            return []
        named = self.setup.scenario.side(settings.tie)
        winner = named.title if named else plainly(settings.tie)
        if self._by_time:
            result = f"victory goes to {winner}" if winner else "it is a draw"
            return [f"If neither side has won after round {settings.last_round}, {result}."]
        tie = f"a tie goes to {winner}" if winner else "a tie is a draw"
        final = plainly(settings.final)
        return [f"After round {settings.last_round} the higher number wins, counting {final}; {tie}."]
