"""A game that is watched closely, to check or explain what its rules do."""

from collections.abc import Callable, Sequence

from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game


class Observed(Game):
    on_event: Callable[[Game, Event], None] | None = None
    """Called as each event happens, before any rule hears of it."""
    rolled: tuple[str, ...] = ()

    def roll(self, count: int, faces: Sequence[str]) -> tuple[str, ...]:
        dice = super().roll(count, faces)
        self.rolled += dice
        return dice

    def emit(self, event: Event) -> None:
        if self.on_event:
            self.on_event(self, event)
        super().emit(event)
