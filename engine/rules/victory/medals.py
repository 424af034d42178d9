"""Victory by medals: one for each unit eliminated, more for objectives, and the first to its target wins."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from hexwright.engine.base.words import counted, in_a_sentence
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Event, Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.engine.rules.victory.objectives import Objectives
from hexwright.engine.rules.victory.time_limit import TimeSettings
from hexwright.schema.base.problems import Fix, Problem
from hexwright.schema.base.records import Record, entry, record


@record
class MedalSettings(TimeSettings):
    all_temporary: bool = entry(
        False, "Every objective is held only while it is occupied, whatever its kind."
    )
    all_permanent: bool = entry(False, "Every temporary objective is kept for good once it is reached.")


class Medals(VictoryRule):
    title = "Medals"
    Settings: ClassVar[type[Record]] = MedalSettings
    settings: MedalSettings

    @cached_property
    def objectives(self) -> Objectives:
        rule = self.settings
        return Objectives(self.setup, all_temporary=rule.all_temporary, all_permanent=rule.all_permanent)

    def target(self, side: int) -> int:
        return self.setup.sides[side].medals

    def worth(self, piece: Piece) -> int:
        return piece.kind.medals if piece.troops.medals is None else piece.troops.medals

    def goals(self, game: Game, side: int) -> Mapping[int, int]:
        return self.objectives.goals(game, side)

    def prizes(self, game: Game, side: int) -> int:
        return self.objectives.prizes(game, side)

    def listeners(self) -> Mapping[str, Listener]:
        kinds = ["game-started", "exited"]
        if self.objectives.all:
            kinds += ["moved", "passed"]
        if any(objective.medal.counted != "at-once" for objective in self.objectives.all):
            kinds += ["turn-started", "turn-ended"]
        return {**dict.fromkeys(kinds, self.objectives.notice), "eliminated": self._eliminated}

    def _eliminated(self, game: Game, event: Event) -> None:
        piece = game.pieces[event.unit]
        name = piece.troops.name or f"the {in_a_sentence(piece.kind)}"
        game.award(1 - event.side, self.worth(piece), f"eliminating {name}")
        self.objectives.notice(game, event)

    def outcome(self, game: Game) -> Outcome | None:
        for side in (game.active, 1 - game.active):
            if game.scores[side] >= self.target(side):
                winner = self.setup.sides[side]
                return Outcome(winner.id, f"{winner.title} reached {counted(self.target(side), self.unit)}.")
        return None

    def most(self, side: int) -> int:
        """The highest score that a side could ever have from units and objectives."""
        exits = [o.medal.worth for o in self.objectives.all if o.kind == "exit" and side in o.sides]
        leaving = max(exits, default=0) * sum(piece.side == side for piece in self.setup.pieces)
        kills = sum(self.worth(piece) for piece in self.setup.pieces if piece.side != side)
        return kills + leaving + self.objectives.on_offer(side)

    def _rules_can_score(self) -> bool:
        rules = self.setup.rules
        scripts = [trigger.do for trigger in rules.triggers.values()]
        scripts += [row.do for table in rules.tables.values() for row in table.rows]
        scripts += [option.do for choice in rules.choices.values() for option in choice.options]
        return any(effect.score for script in scripts for effect in script)

    def problems(self) -> Iterator[Problem]:
        if self.last_round():
            return
        # A unit that is off the map or on no side is an error already, and would make the count wrong.
        if sum(piece.hex != OFF for piece in self.setup.pieces) < len(self.setup.scenario.units):
            return
        for number, side in enumerate(self.setup.scenario.sides[:2]):
            most, target = self.most(number), self.target(number)
            has_enemy = any(piece.side != number for piece in self.setup.pieces)
            if most < target and has_enemy and not self._rules_can_score():
                message = (
                    f"{side.title}: {counted(target, self.unit)} to win, but only {most} can be had. "
                    "That side can win only by eliminating every enemy unit."
                )
                path = ("sides", number, "medals")
                fix = Fix(f"Make the target {most}", path, most) if most and self.unit == "medal" else None
                yield Problem("warning", "target-out-of-reach", message, path, fix=fix)

    def sentences(self) -> list[str]:
        sides = enumerate(self.setup.sides)
        return [
            "Eliminating a unit wins a medal.",
            *["An objective is kept for good once it is reached."] * self.settings.all_permanent,
            *(
                f"{side.title}: victory at once on reaching {counted(self.target(n), self.unit)}."
                for n, side in sides
            ),
        ]
