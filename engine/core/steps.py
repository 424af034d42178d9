"""A game is a stack of steps. A step never changes, so copying a game copies only the stack."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from hexwright.engine.core.actions import Action

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.seams.combat import Odds


class Step:
    __slots__ = ()

    def waits(self, game: "Game") -> bool:
        """Whether a player must choose now."""
        return False

    def run(self, game: "Game") -> None:
        """What happens if nobody has to choose."""


class Then(Step):
    """Call `function(game, *arguments)` when the steps above are done. The arguments must not change."""

    __slots__ = ("arguments", "function")

    def __init__(self, function: Callable[..., None], *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def run(self, game: "Game") -> None:
        self.function(game, *self.arguments)


class Decision(Step):
    """A step at which a side chooses. It is taken off the stack first, so it must push itself to go on."""

    __slots__ = ()

    kind: ClassVar[str]
    """What bots and screens know it by."""
    by_unit: ClassVar[bool] = False
    """Whether each unit's own commander chooses for it, where a side has several players."""
    side: int

    def waits(self, game: "Game") -> bool:
        return True

    def actions(self, game: "Game") -> list[Action]:
        """Every legal action, in a stable order. There is always one while it waits."""
        raise NotImplementedError

    def prompt(self, game: "Game") -> str:
        """What the player is asked."""
        raise NotImplementedError

    def carry_out(self, game: "Game", action: Action) -> None:
        raise NotImplementedError

    def allows(self, game: "Game", action: Action) -> bool:
        """Whether an action is one of `actions`. Override it where that is quicker to tell than to list."""
        return action in self.actions(game)

    def why_not(self, game: "Game", action: Action) -> str:
        """The rule that forbids an action which is not allowed."""
        return f"That cannot be done now. {self.prompt(game)}"

    def odds(self, game: "Game", action: Action) -> "Odds | None":
        """The odds of the attack that an action makes or joins, where `combat.odds` would not give them."""
        return None

    def captions(self, game: "Game") -> dict[int, str]:
        """Short texts to show on the map while it waits, by hex."""
        return {}

    def label(self, game: "Game", action: Action) -> str:
        """An action's name on a button."""
        return (action.option or action.verb).replace("-", " ").capitalize()
