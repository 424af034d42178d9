"""The numbers that house rules keep."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from hexwright.engine.core.actions import Event
from hexwright.schema.base.data import EMPTY
from hexwright.schema.model.effects import Counter

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game


class Counters:
    """A counter's owner is a side's number, a unit's number, or 0 for the game. Only changes are stored."""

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
            unit = owner if counter.per == "unit" else -1
            side = (
                game.pieces[owner].side if counter.per == "unit" else owner if counter.per == "side" else -1
            )
            text = f"{counter.name} is now {self.shown(name, value)}"
            game.emit(Event("counted", side, unit, amount=value - before, words=(name,), text=text))

    def shown(self, name: str, value: int) -> str:
        counter = self.all[name]
        index = value - counter.lowest
        return counter.labels[index] if 0 <= index < len(counter.labels) else str(value)

    def reset(self, game: "Game", period: str) -> None:
        for name, counter in self.all.items():
            if counter.reset == period:
                game.state.pop(f"counter.{name}", None)

    def status(self, game: "Game", side: int) -> dict[str, str]:
        """The game's counters and a side's, and those of its units that are not at their start."""
        found = {}
        for name, counter in self.all.items():
            if counter.per != "unit":
                found[counter.name] = self.shown(
                    name, self.get(game, name, side if counter.per == "side" else 0)
                )
            elif changed := [p for p in game.army[side] if self.get(game, name, p.number) != counter.start]:
                found[counter.name] = ", ".join(
                    f"{game.grid.label(p.hex)} {self.shown(name, self.get(game, name, p.number))}"
                    for p in changed
                )
        return found
