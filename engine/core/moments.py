"""Moments at which a rule can change what follows. The event is only proposed, and is never logged."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hexwright.engine.core.actions import Event
from hexwright.engine.core.steps import Then

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

_PENDING = "moments.pending"
_DEEPEST = 8
"""After so many proposals within each other, one waits on the game's stack, which unlike Python's has no limit."""


def propose(
    game: "Game", event: Event, then: Callable[..., None], *arguments: Any, shown: Event | None = None
) -> None:
    """Let the rules change an event's `amount` and `words`, and call `then(game, event, *arguments)`.

    A cancelled one has neither left. If any rule has a say, the log first gets `shown`.
    """
    if event.kind not in game.setup.moments:
        then(game, event, *arguments)
        return
    height, mark, waiting = len(game.stack), len(game.events), pending(game)
    game.state[_PENDING] = (*waiting, event)
    if (len(waiting) + 1) % _DEEPEST:
        game.setup.house_rules.hear(game, event)
    else:
        game.push(Then(game.setup.house_rules.hear, event))
    if shown and (len(game.stack) > height or len(game.events) > mark):
        game.events.insert(mark, shown)
    game.after(height, _settle, then, arguments)


def announce(game: "Game", event: Event) -> None:
    """Try the rules of a moment that has nothing to change, and no line in the log."""
    if event.kind in game.setup.moments:
        game.setup.house_rules.hear(game, event)


def pending(game: "Game") -> tuple[Event, ...]:
    """The proposals that are being heard, the innermost last."""
    events: tuple[Event, ...] = game.state.get(_PENDING, ())
    return events


def change(game: "Game", index: int, **fields: Any) -> None:
    events = pending(game)
    game.state[_PENDING] = (*events[:index], events[index]._replace(**fields), *events[index + 1 :])


def _settle(game: "Game", then: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    *outer, event = game.state.pop(_PENDING)
    if outer:
        game.state[_PENDING] = tuple(outer)
    then(game, event, *arguments)
