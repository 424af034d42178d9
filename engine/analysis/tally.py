"""What is counted in each game. It is read from events, so the rules know nothing of it.

Everything is a sum of whole numbers, so tallies add up to the same however the games were shared out.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game

DRAW, UNFINISHED, FAILED = -1, -2, -3
"""In place of the winning side's number."""

Heat = Literal["go", "fire", "die"]
Counted = Literal["present", "ordered", "fired", "eliminated", "cut-down", "exited", "dealt"]

EARLY = 2
"""The round by which a unit that falls before any order is `cut-down`, rather than left idle."""
_ATTACKS = frozenset(("attacked", "shelled", "joined", "fought-back"))


class Ending(IntEnum):
    """What ended a game."""

    NOTHING = 0
    TARGET = 1
    WIPE_OUT = 2
    TIME = 3
    RULE = 4
    """Any other, such as sudden death."""


class Result(NamedTuple):
    winner: int
    turns: int = 0
    """Of both sides together."""
    first_score: int = 0
    second_score: int = 0
    lead_changes: int = 0
    rounds: int = 0
    unit_lead: int = 0
    """How many more units the scenario's first side has left."""
    ending: int = Ending.NOTHING

    @property
    def finished(self) -> bool:
        return self.winner >= DRAW

    @property
    def margin(self) -> int:
        """How far the scenario's first side is ahead."""
        return self.first_score - self.second_score


def _counter() -> Any:
    return field(default_factory=Counter)


@dataclass(slots=True)
class Tally:
    """Sums over the games that were played to an end."""

    heat: Counter[tuple[Heat, int, int]] = _counter()
    """By side and hex: arrivals there, attacks from there, and units eliminated there."""
    units: Counter[tuple[Counted, int]] = _counter()
    """By unit: the games in which it did each thing, and for `dealt`, the figures that it eliminated."""
    losses: Counter[int] = _counter()
    """Figures lost, by side."""
    gains: Counter[tuple[int, int]] = _counter()
    """Changes of score, by side and round. Round 0 has what a side starts with."""
    falls: Counter[tuple[int, int, int]] = _counter()
    """Games, by objective, the side that took it, and the round in which it first did."""
    taken_and_won: Counter[tuple[int, int]] = _counter()
    held_at_end: Counter[tuple[int, int]] = _counter()
    arrivals: Counter[tuple[int, int]] = _counter()
    """Games, by group and the round in which its first unit came on."""
    first_to_score: Counter[bool] = _counter()
    """Games, by whether the side that scored first went on to win."""
    rulings: Counter[tuple[int, str]] = _counter()
    """Games that a rule ended, by the winner and the reason that it gave."""

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def count(self, game: Game, events: list[Event]) -> Result:
        """Take in a game that is over, with all its events."""
        outcome = game.outcome()
        if outcome is None or not outcome.finished:
            return Result(UNFINISHED, game.turns, game.scores[0], game.scores[1], rounds=game.round)
        winner = game.setup.side_numbers.get(outcome.winner or "", DRAW)
        milestones = self._count_fighting(game, events)
        self._count_objectives(game, milestones, winner)
        self._count_arrivals(game, milestones)
        changes, ending = self._count_scores(game, milestones, winner), _ending(game, winner)
        if ending == Ending.RULE:
            self.rulings[winner, outcome.reason] += 1
        left = len(game.army[0]) - len(game.army[1])
        first, second = game.scores
        return Result(winner, game.turns, first, second, changes, game.rounds_played, left, ending)

    def _count_fighting(self, game: Game, events: list[Event]) -> list["_Milestone"]:
        """The one pass over every event. It hands on the few that the other counts need."""
        heat: list[tuple[Heat, int, int]] = []
        ordered, moved, fired, early = set[int](), set[int](), set[int](), set[int]()
        milestones, round_ = [], 0
        for event in events:
            kind = event.kind
            if kind == "ordered":
                ordered.add(event.unit)
            elif kind == "moved":
                heat.append(("go", event.side, event.to))
                if event.text == "move":
                    moved.add(event.unit)
                elif event.text == "arrive":
                    milestones.append(_Milestone(round_, event))
            elif kind in _ATTACKS:
                heat.append(("fire", event.side, event.hex))
                fired.add(event.unit)
            elif kind == "damaged":
                self.losses[event.side] += event.amount
                if event.target >= 0 and game.pieces[event.target].side != event.side:
                    self.units["dealt", event.target] += event.amount
            elif kind == "turn-started":
                round_ = event.amount
            elif kind == "eliminated":
                heat.append(("die", event.side, event.hex))
                if round_ <= EARLY:
                    early.add(event.unit)
            elif kind in ("scored", "objective", "exited"):
                milestones.append(_Milestone(round_, event))
        self.heat.update(heat)
        # Under a command system that names no units, whatever acts has had an order.
        self._count_units(game, moved | (ordered or fired), fired, early)
        return milestones

    def _count_units(self, game: Game, ordered: set[int], fired: set[int], early: set[int]) -> None:
        listed = game.pieces[: len(game.setup.pieces)]
        present = [piece.number for piece in listed if piece.status != "waiting"]
        counted: dict[Counted, Iterable[int]] = {
            "present": present,
            "ordered": ordered.intersection(present),
            "fired": fired.intersection(present),
            "eliminated": (piece.number for piece in listed if piece.status in ("eliminated", "lost")),
            "cut-down": early.intersection(present) - ordered,
            "exited": (piece.number for piece in listed if piece.status == "exited"),
        }
        self.units.update([(what, number) for what, numbers in counted.items() for number in numbers])

    def _count_scores(self, game: Game, milestones: list["_Milestone"], winner: int) -> int:
        scorings = [each for each in milestones if each.event.kind == "scored"]
        # No event tells of what a side starts with.
        start = game.scores.copy()
        for _, event in scorings:
            start[event.side] -= event.amount
        self.gains.update({(side, 0): start[side] for side in (0, 1)})
        margin = ahead = start[0] - start[1]
        changes, opened = 0, False
        for round_, event in scorings:
            self.gains[event.side, round_] += event.amount
            margin += -event.amount if event.side else event.amount
            changes += margin * ahead < 0
            ahead = margin or ahead
            if round_ and not opened and event.amount > 0:
                opened = True
                self.first_to_score[event.side == winner] += 1
        return changes

    def _count_objectives(self, game: Game, milestones: list["_Milestone"], winner: int) -> None:
        first: dict[tuple[int, int], int] = {}
        held = {(number, side): True for side in (0, 1) for number in game.victory.starts_with(side)}
        for round_, event in milestones:
            if event.kind in ("objective", "exited"):
                for number in [event.amount] if event.kind == "objective" else _exits_at(game, event):
                    held[number, event.side] = event.text != "lost"
                    if event.text != "lost":
                        first.setdefault((number, event.side), round_)
        for (number, side), round_ in first.items():
            self.falls[number, side, round_] += 1
            self.taken_and_won[number, side] += side == winner
        self.held_at_end.update(key for key, holds in held.items() if holds)

    def _count_arrivals(self, game: Game, milestones: list["_Milestone"]) -> None:
        arrived = {event.unit: round_ for round_, event in reversed(milestones) if event.kind == "moved"}
        for number, column in enumerate(game.setup.arrivals.columns):
            if rounds := [arrived[unit] for unit in column.pieces if unit in arrived]:
                self.arrivals[number, min(rounds)] += 1


class _Milestone(NamedTuple):
    round: int
    event: Event


def _ending(game: Game, winner: int) -> Ending:
    victory = game.victory
    target = victory.shown_target(winner) if winner >= 0 else None
    if target is not None and game.scores[winner] >= target:
        return Ending.TARGET
    if game.wiped_out() == game.outcome():
        return Ending.WIPE_OUT
    last = victory.last_round() or sys.maxsize
    # Another rule may end a game in the course of its last round.
    ended = max(
        (event.amount for event in game.events if event.kind == "round-ended"), default=game.round - 1
    )
    return Ending.TIME if ended >= last else Ending.RULE


def _exits_at(game: Game, event: Event) -> list[int]:
    place, side = game.grid.hexes.get(event.hex), game.setup.sides[event.side].id
    medals = enumerate(game.setup.scenario.medals)
    return [
        n for n, medal in medals if medal.kind == "exit" and place in medal.at and medal.side in ("", side)
    ]
