"""What is counted in each game. It is read from events, so the rules know nothing of it.

Everything is a sum of whole numbers, so tallies add up to the same however the games were shared out.
"""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from hexwright.engine.actions import Event
from hexwright.engine.game import Game

DRAW, UNFINISHED, FAILED = -1, -2, -3
"""In place of the winning side's number."""

Heat = Literal["go", "fire", "die"]
Deed = Literal["present", "ordered", "fired", "eliminated", "dealt"]

_ATTACKS = frozenset(("attacked", "shelled", "joined", "fought-back"))


class Result(NamedTuple):
    winner: int
    turns: int = 0
    first_score: int = 0
    second_score: int = 0
    lead_changes: int = 0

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
    units: Counter[tuple[Deed, int]] = _counter()
    """By unit: the games in which it did each thing, and for `dealt`, the figures that it eliminated."""
    losses: Counter[int] = _counter()
    """Figures lost, by side."""
    gains: Counter[tuple[int, int]] = _counter()
    """Changes of score, by side and turn."""
    falls: Counter[tuple[int, int, int]] = _counter()
    """Games, by objective, the side that took it, and the round in which it first did."""
    taken_and_won: Counter[tuple[int, int]] = _counter()
    held_at_end: Counter[tuple[int, int]] = _counter()
    arrivals: Counter[tuple[int, int]] = _counter()
    """Games, by group and the round in which its first unit came on."""
    first_to_score: Counter[bool] = _counter()
    """Games, by whether the side that scored first went on to win."""

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def count(self, game: Game, events: list[Event]) -> Result:
        """Take in a game that is over, with all its events."""
        outcome = game.outcome()
        if outcome is None or not outcome.finished:
            return Result(UNFINISHED, game.turns, game.scores[0], game.scores[1])
        winner = game.setup.side_numbers.get(outcome.winner or "", DRAW)
        milestones = self._count_fighting(game, events)
        self._count_objectives(game, milestones, winner)
        self._count_arrivals(game, milestones)
        changes = self._count_scores(milestones, winner)
        return Result(winner, game.turns, game.scores[0], game.scores[1], changes)

    def _count_fighting(self, game: Game, events: list[Event]) -> list["_Milestone"]:
        """The one pass over every event. It hands on the few that the other counts need."""
        heat: list[tuple[Heat, int, int]] = []
        ordered, moved, fired = set[int](), set[int](), set[int]()
        milestones, turn, round_ = [], 0, 0
        for event in events:
            kind = event.kind
            if kind == "ordered":
                ordered.add(event.unit)
            elif kind == "moved":
                heat.append(("go", event.side, event.to))
                if event.text == "move":
                    moved.add(event.unit)
                elif event.text == "arrive":
                    milestones.append(_Milestone(turn, round_, event))
            elif kind in _ATTACKS:
                heat.append(("fire", event.side, event.hex))
                fired.add(event.unit)
            elif kind == "damaged":
                self.losses[event.side] += event.amount
                if event.target >= 0 and game.pieces[event.target].side != event.side:
                    self.units["dealt", event.target] += event.amount
            elif kind == "turn-started":
                turn, round_ = turn + 1, event.amount
            elif kind == "eliminated":
                heat.append(("die", event.side, event.hex))
            elif kind in ("scored", "objective", "exited"):
                milestones.append(_Milestone(turn, round_, event))
        self.heat.update(heat)
        # Under a command system that names no units, whatever acts has had an order.
        self._count_units(game, moved | (ordered or fired), fired)
        return milestones

    def _count_units(self, game: Game, ordered: set[int], fired: set[int]) -> None:
        listed = game.pieces[: len(game.setup.pieces)]
        present = [piece.number for piece in listed if piece.status != "waiting"]
        deeds: list[tuple[Deed, int]] = [("present", number) for number in present]
        deeds += [("ordered", number) for number in present if number in ordered]
        deeds += [("fired", number) for number in present if number in fired]
        deeds += [("eliminated", piece.number) for piece in listed if piece.status in ("eliminated", "lost")]
        self.units.update(deeds)

    def _count_scores(self, milestones: list["_Milestone"], winner: int) -> int:
        margin = ahead = changes = 0
        opened = False
        for turn, _, event in milestones:
            if event.kind == "scored":
                self.gains[event.side, turn] += event.amount
                margin += -event.amount if event.side else event.amount
                changes += margin * ahead < 0
                ahead = margin or ahead
                if turn and not opened and event.amount > 0:
                    opened = True
                    self.first_to_score[event.side == winner] += 1
        return changes

    def _count_objectives(self, game: Game, milestones: list["_Milestone"], winner: int) -> None:
        first: dict[tuple[int, int], int] = {}
        held: dict[tuple[int, int], bool] = {}
        for _, round_, event in milestones:
            if event.kind in ("objective", "exited"):
                for number in [event.amount] if event.kind == "objective" else _exits_at(game, event):
                    held[number, event.side] = event.text != "lost"
                    if event.text != "lost":
                        first.setdefault((number, event.side), round_)
        for (number, side), round_ in first.items():
            self.falls[number, side, round_] += 1
            self.taken_and_won[number, side] += side == winner
            self.held_at_end[number, side] += held[number, side]

    def _count_arrivals(self, game: Game, milestones: list["_Milestone"]) -> None:
        arrived = {event.unit: round_ for _, round_, event in reversed(milestones) if event.kind == "moved"}
        for number, column in enumerate(game.setup.arrivals.columns):
            if rounds := [arrived[unit] for unit in column.pieces if unit in arrived]:
                self.arrivals[number, min(rounds)] += 1


class _Milestone(NamedTuple):
    turn: int
    round: int
    event: Event


def _exits_at(game: Game, event: Event) -> list[int]:
    place, side = game.grid.hexes.get(event.hex), game.setup.sides[event.side].id
    medals = enumerate(game.setup.scenario.medals)
    return [
        n for n, medal in medals if medal.kind == "exit" and place in medal.at and medal.side in ("", side)
    ]
