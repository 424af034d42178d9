"""The numbers that house rules keep."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from hexwright.engine.base.chance import Stream
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
from hexwright.engine.core.steps import Then
from hexwright.schema.base.data import EMPTY
from hexwright.schema.model.effects import Counter, SeenBy

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

_NEAR = 20


class Counters:
    """A counter's owner is a side's number, a unit's or a hex's number, or 0 for the game. Only changes are stored."""

    def __init__(self, counters: Mapping[str, Counter]) -> None:
        self.all = counters

    def get(self, game: "Game", name: str, owner: int = 0) -> int:
        value: int = game.state.get(f"counter.{name}", EMPTY).get(owner, self.all[name].start)
        return value

    def reader(self, name: str) -> Callable[..., int]:
        """What a formula reads the counter with."""
        key, counter = f"counter.{name}", self.all[name]
        start, none = counter.start, dict[int, int]()
        if counter.per == "unit":
            return lambda scope, piece: scope.game.state.get(key, none).get(piece.number, start)
        return lambda scope, owner=0: scope.game.state.get(key, none).get(owner, start)

    def put(self, game: "Game", name: str, owner: int, value: float) -> None:
        counter, before = self.all[name], self.get(game, name, owner)
        value = max(counter.lowest, min(counter.highest, int(value)))
        if value != before and owner >= 0:
            game.state[f"counter.{name}"] = {**game.state.get(f"counter.{name}", EMPTY), owner: value}
            game.in_force = None
            unit, side = owner if counter.per == "unit" else -1, _side_of(game, counter, owner)
            where = f" at {game.grid.label(owner)}" if counter.per == "hex" else ""
            text = f"{counter.name}{where} is now {self.shown(name, value)}"
            event = Event("counted", side, unit, amount=value - before, words=(name,), text=text)
            if counter.seen_by == "all":
                game.emit(event)
            elif event.kind in game.setup.moments:
                game.push(Then(moments.announce, event))

    def shown(self, name: str, value: int) -> str:
        counter = self.all[name]
        index = value - counter.lowest
        return counter.labels[index] if 0 <= index < len(counter.labels) else str(value)

    def reset(self, game: "Game", period: str) -> None:
        for name, counter in self.all.items():
            if counter.reset == period:
                game.state.pop(f"counter.{name}", None)
                game.in_force = None

    def owners(self, game: "Game", name: str) -> Sequence[int]:
        every = {"game": (0,), "side": (0, 1), "unit": range(len(game.pieces)), "hex": list(game.grid.hexes)}
        return every[self.all[name].per]

    def forget(self, game: "Game", side: int, stream: Stream) -> None:
        """Guess the other side's secret counters: anything within near limits, or else their start."""
        for name, counter in self.all.items():
            if counter.seen_by == "owner":
                known, span = game.state.get(f"counter.{name}", EMPTY), counter.highest - counter.lowest
                guesses = {
                    owner: counter.lowest + stream.below(span + 1) if span <= _NEAR else counter.start
                    for owner in self.owners(game, name)
                    if _side_of(game, counter, owner) != side
                }
                game.state[f"counter.{name}"] = dict(sorted({**known, **guesses}.items()))
                game.in_force = None

    def status(self, game: "Game", side: int, seen_by: SeenBy = "all") -> dict[str, str]:
        """The game's counters and a side's, and those of its units and of hexes that are not at their start."""
        found = {}
        for name, counter in self.all.items():
            if counter.seen_by != seen_by or (seen_by == "owner" and counter.per in ("game", "hex")):
                continue
            if counter.per in ("game", "side"):
                found[counter.name] = self.shown(name, self.get(game, name, side * (counter.per == "side")))
                continue
            units = {piece.number: piece.hex for piece in game.army[side]}
            places = units if counter.per == "unit" else {place: place for place in game.grid.hexes}
            values = ((place, self.get(game, name, owner)) for owner, place in places.items())
            if changed := [
                f"{game.grid.label(at)} {self.shown(name, v)}" for at, v in values if v != counter.start
            ]:
                found[counter.name] = ", ".join(changed)
        return found


def _side_of(game: "Game", counter: Counter, owner: int) -> int:
    return game.pieces[owner].side if counter.per == "unit" else owner if counter.per == "side" else -1
