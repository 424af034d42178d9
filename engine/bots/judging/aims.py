"""What a side should go for and guard just now, by the victory rule, the survey and the clock."""

from collections.abc import Mapping

from hexwright.engine.board.grid import mask_of
from hexwright.engine.bots.judging.interests import Kind, kind_of
from hexwright.engine.bots.judging.survey import NOTHING, HexValues
from hexwright.engine.bots.judging.view import SurveyView
from hexwright.engine.core.pieces import Piece

DECISIVE = 2
"""A goal that is worth so many medals matters more than the fighting."""


class Aims:
    def __init__(self, view: SurveyView) -> None:
        self._view, side, survey = view, view.side, view.survey
        self._by_kind: dict[Kind, HexValues] = {}
        self.declared = view.goals(side)
        """The victory rule's own goals, which serve every unit."""
        self.is_surveyed = survey.interests.has_places
        self.goals: Mapping[int, float] = self.declared
        """Hexes, with what each is worth in medals."""
        self.their_goals: Mapping[int, float] = view.goals(1 - side)
        if self.is_surveyed:
            self.goals, self.their_goals = (
                self._with(self.goals, view.friends),
                self._with(self.their_goals, view.enemies),
            )
        self.mask, self.their_mask = mask_of(self.goals), mask_of(self.their_goals)
        self.prized = self.mask | self.their_mask
        last = survey.last_round
        self.lateness = min(1, view.round / last) if last else 0
        """How much of the time has gone."""
        self.can_wait = bool(last) and view.ahead_on_time() == side
        """Whether it would win if time ran out now."""
        self.must_hurry = bool(last) and not self.can_wait
        self.has_better_ways = bool(self.mask) and (
            not survey.judge.kills_score or max(self.goals.values()) >= DECISIVE
        )
        """Whether its goals will win the game sooner than fighting would."""

    def is_current(self) -> bool:
        """Whether they still hold, where that is quick to tell."""
        view = self._view
        is_settled = not (self.is_surveyed or self.lateness)
        return (
            is_settled
            and view.goals(view.side) is self.goals
            and view.goals(1 - view.side) is self.their_goals
        )

    def _with(self, declared: Mapping[int, float], army: list[Piece]) -> dict[int, float]:
        goals = dict(declared)
        for piece in {kind_of(piece): piece for piece in army}.values():
            goals |= {
                place: worth for place, worth in self.of(piece).goals.items() if worth > goals.get(place, 0)
            }
        return goals

    def of(self, piece: Piece) -> HexValues:
        if not self.is_surveyed:
            return NOTHING
        if (kind := kind_of(piece)) not in self._by_kind:
            self._by_kind[kind] = self._view.hex_values(piece)
        return self._by_kind[kind]

    def goals_of(self, piece: Piece) -> Mapping[int, float]:
        """Some goals are only for some units."""
        own = self.of(piece).goals
        if not self.is_surveyed or len(own) == len(self.goals) or len(self.declared) == len(self.goals):
            return self.goals
        return {place: worth for place, worth in self.goals.items() if place in own or place in self.declared}

    def mask_for(self, piece: Piece) -> int:
        goals = self.goals_of(piece)
        return self.mask if goals is self.goals else mask_of(goals)
