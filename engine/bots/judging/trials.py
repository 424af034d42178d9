"""Deciding by trying: each answer is played in a game made up to fit what the player knows, and judged."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import Protocol

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.quick import highest
from hexwright.engine.board.grid import OFF, mask_of
from hexwright.engine.bots.judging.judge import promise
from hexwright.engine.bots.judging.staging import SAMPLES, EvenDice, idle, rated, settle
from hexwright.engine.bots.judging.survey import survey_of
from hexwright.engine.core.actions import DONE, Action, BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import Placed, placed
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.steps import Decision
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.effects.running import Question

CANDIDATES = 20
"""How many answers are tried. Of more, those nearest to the fight are."""
FINALISTS = 3
"""How many are tried with every sample of the dice. The rest get two."""
UNCLEAR = 8
"""How many are followed for a round more, where none makes a difference at once."""
INNER = 5
"""How many answers are tried to a question that comes up inside a trial."""
THRIFT = 0.01
"""What doing something must gain over declining, since a rule may have few uses."""
LATER = 0.7
"""The worth of what happens a round later if nobody moves."""
SNARE = 0.25
"""The chance that the enemy walks into a hazard that lies just in front of it."""


class Reading(Protocol):
    """A bot's own estimates, for what a trial stops short of."""

    def standing(self, piece: Piece, places: int) -> dict[int, float]: ...

    def order_value(self, piece: Piece, orders: Orders) -> float: ...


class Trials:
    """For one decision. They never touch the real game."""

    def __init__(
        self,
        view: View,
        stream: Stream,
        reading: Reading,
        routine: Callable[[Game, Decision], Action],
        *,
        is_thorough: bool,
    ) -> None:
        """`routine` answers what is not a rule's own question, such as a retreat."""
        self._is_thorough, self._has_positions = is_thorough, True
        self._view, self._reading, self._routine = view, reading, routine
        self._survey = survey_of(view.setup)
        self._root = view.guess(stream)
        self._root.watched = frozenset()
        self._seat = self._root.first_side_of(view.side)
        self._before = self._survey.judge(self._root, view.side)
        self._promise: float | None = None
        self._idled: float | None = None

    def best(self, actions: Sequence[Action]) -> Action:
        """Of those that the rule's author rates highest, the one that gains most."""
        if decision := self._root.decision:
            actions = [action for action in rated(self._root, decision) if action in actions] or actions
        if len(actions) == 1 or not self._is_thorough:
            return _shortlist(self._root, self._view.side, actions, 1)[0]
        gains = self.gains(_shortlist(self._root, self._view.side, actions, CANDIDATES))
        if max(gains.values()) - min(gains.values()) < 1e-9:
            gains = {action: self._mean(action, range(2), later=True)[0] for action in [*gains][:UNCLEAR]}
        return max(gains, key=lambda action: gains[action] + THRIFT * (action == DONE))

    def gains(self, actions: Sequence[Action]) -> dict[Action, float]:
        """What each action gains, on average."""
        first = {action: self._mean(action, range(2)) for action in actions}
        gains = {action: gain for action, (gain, _) in first.items()}
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        for action in ranked[:FINALISTS]:
            if first[action][1]:
                gains[action] = (
                    2 * gains[action] + (SAMPLES - 2) * self._mean(action, range(2, SAMPLES))[0]
                ) / SAMPLES
        return gains

    def gain(self, action: Action) -> float:
        return self.gains([action])[action]

    def harm_of(self, action: Action) -> float:
        """What a move gains or costs by what the rules do to it, apart from where it ends."""
        self._has_positions = False
        return self._mean(action, range(2))[0]

    def _mean(self, action: Action, samples: range, *, later: bool = False) -> tuple[float, bool]:
        """The average gain, and whether dice had a part in it."""
        results = []
        for sample in samples:
            game = self._root.copy()
            game.dice = dice = EvenDice(sample)
            results.append(self._tried(game, action, nested=True, later=later))
            if not dice.drawn:
                break
        return fsum(results) / len(results), bool(dice.drawn)

    def _tried(self, game: Game, action: Action, *, nested: bool, later: bool = False) -> float:
        asked = game.decision

        def answer(game: Game, decision: Decision) -> Action:
            if not isinstance(decision, Question):
                return self._routine(game, decision)
            actions = rated(game, decision)
            if isinstance(decision, Pick) and decision.picking.is_several:
                # More dice are picked one by one, by later trials. A group is worth what all of it is.
                is_same = isinstance(asked, Pick) and asked.picking is decision.picking
                is_enough = is_same and decision.picking.each == "face" and DONE in actions
                return DONE if is_enough else _shortlist(game, decision.side, actions, 1)[0]
            if (
                isinstance(decision, Pick)
                and decision.picking.mover
                and (move := self._best_move(decision, actions))
            ):
                return move
            if not nested or len(actions) == 1:
                return _shortlist(game, decision.side, actions, 1)[0]
            sign = 1 if decision.side == self._view.side else -1
            options = _shortlist(game, decision.side, actions, INNER)
            return max(options, key=lambda each: sign * self._tried(_even_copy(game), each, nested=False))

        try:
            game.apply(action)
            settle(game, answer)
            return self._judged(game, later)
        except BrokenRule as error:
            game.setup.troubles.add(str(error))
            return -99

    def _best_move(self, decision: Pick, actions: list[Action]) -> Action | None:
        """Where a rule moves a unit of its own, and the hexes can be judged without trying each."""
        moves, pieces = {action.hex: action for action in actions if action != DONE}, self._root.pieces
        unit = next((action.unit for action in moves.values()), -1)
        is_known = 0 <= unit < len(pieces) and pieces[unit].hex != OFF
        if not (is_known and pieces[unit].side == decision.side == self._view.side) or DONE in actions:
            return None
        values = self._reading.standing(pieces[unit], mask_of(moves))
        return moves[highest(values)]

    def _judged(self, game: Game, later: bool) -> float:
        root, judge = self._root, self._survey.judge
        side = game.first_side_of(self._seat)
        value = judge(game, side) - self._before
        if game.outcome() or side != self._view.side:
            return value
        if not self._has_positions:
            return value
        value += self._positions(game)
        before, after = _lasting(root), _lasting(game)
        fresh = [marker for marker in after if marker not in before]
        is_changed = game.ground is not root.ground or after != before or _counters(game) != _counters(root)
        if is_changed and (game.setup.modifiers.any or game.ground is not root.ground or fresh):
            self._promise = promise(root, side) if self._promise is None else self._promise
            value += promise(game, side) - self._promise
        if game.ground is not root.ground or any(marker.hex != OFF for marker in fresh):
            value += self._snares(game, side) - self._snares(root, side)
        if later or any(game.setup.markers.kinds[marker.kind].triggers for marker in fresh):
            if self._idled is None:
                self._idled = self._waiting(_even_copy(root), side)
            value += LATER * (self._waiting(game, side) - self._idled)
        return value

    def _waiting(self, game: Game, side: int) -> float:
        """What a side gains in a round in which nobody acts."""
        before = self._survey.judge(game, side)
        idle(game)
        return self._survey.judge(game, side) - before

    def _positions(self, game: Game) -> float:
        """What the side's own units have gained by moving, and can do with new orders or by being made fresh."""
        total, before = 0.0, self._root.pieces
        for piece in game.army[self._view.side]:
            was = before[piece.number] if piece.number < len(before) else None
            if was and OFF != was.hex != piece.hex:
                values = self._reading.standing(was, 1 << was.hex | 1 << piece.hex)
                total += values[piece.hex] - values[was.hex]
            if was and piece.orders and was.orders is None and was.hex != OFF:
                total += self._reading.order_value(was, piece.orders)
            elif was and was.stance == "fatigued" != piece.stance and game.round == self._root.round:
                total += self._reading.order_value(was, PLAIN_ORDERS)
        return total

    def _snares(self, game: Game, side: int) -> float:
        """What hazards are worth, by how near they lie to the enemy's way."""
        enemies, total = game.army[1 - side], 0.0
        if enemies and game.army[side] and self._survey.interests.has_places:
            for mask, harm in self._survey.hexes(game, enemies[0], side).harms:
                for place in game.grid.members(mask):
                    ours, theirs = (
                        min(game.grid.distance[place][p.hex] for p in game.army[n]) for n in (side, 1 - side)
                    )
                    total += SNARE * min(1, harm) / (1 + theirs / 2 + ours / 2)
        return total


def _lasting(game: Game) -> list[Placed]:
    kinds = game.setup.markers.kinds
    return [marker for marker in placed(game) if kinds[marker.kind].until != "attack-ends"]


def _counters(game: Game) -> list[object]:
    return [game.state.get(f"counter.{name}") for name in game.setup.counters.all]


def _even_copy(game: Game) -> Game:
    copy = game.copy()
    copy.dice = EvenDice(0)
    return copy


def _shortlist(game: Game, side: int, actions: Sequence[Action], most: int) -> list[Action]:
    """The answers that are nearest to both armies, and declining. Numbers are spread evenly."""
    others = [action for action in actions if action != DONE]
    if not others:
        return list(actions)

    def remoteness(action: Action) -> float:
        unit = max(action.unit, action.target) if action.hex == OFF else -1
        place = game.pieces[unit].hex if unit >= 0 else action.hex
        if place == OFF:
            return 0
        distance = game.grid.distance[place]
        ours, theirs = (min((distance[p.hex] for p in game.army[n]), default=0) for n in (side, 1 - side))
        return ours + 2 * theirs

    if all(action.hex == action.unit == action.target == -1 for action in others):
        return [*others[:: -(-len(others) // most)], *([DONE] if DONE in actions and most > 1 else ())]
    return [*sorted(others, key=remoteness)[:most], *([DONE] if DONE in actions and most > 1 else ())]
