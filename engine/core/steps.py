"""A game is a stack of steps. A step never changes, so copying a game copies only the stack."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from hexwright.engine.core.actions import Action
from hexwright.engine.core.display import Displayed
from hexwright.engine.core.players import Player, commanders

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

_Method = TypeVar("_Method", bound=Callable[..., Any])


def remembered(method: _Method) -> _Method:
    """For a decision's question about the game, which is asked to offer an action, to check it and to take it.

    The answer is kept for as long as the decision waits. So `carry_out` must ask before it changes anything.
    The question may take one argument after the game.
    """

    @wraps(method)
    def ask(decision: "Decision", game: "Game", about: Any = None) -> Any:
        known = game.worked_out if game.waiting is decision else {}
        key = method if about is None else (method, about)
        if (answer := known.get(key)) is None:
            answer = known[key] = method(decision, game) if about is None else method(decision, game, about)
        return answer

    return cast(_Method, ask)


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


class Decision(Step, Displayed):
    """A step at which a side chooses. It is taken off the stack first, so it must push itself to go on."""

    __slots__ = ()

    kind: ClassVar[str]
    """What bots know it by."""
    is_stand_in: ClassVar[bool] = False
    """Whether it is only asked to keep a secret, and is no step of the game's log."""
    is_question: ClassVar[bool] = False
    """Whether a rule asks it on its way, so that the answer is part of what set the rule off."""
    by_unit: ClassVar[bool] = False
    """Whether each unit's own commander chooses for it, where a side has several players."""
    requirement: ClassVar[str] = ""
    """What a player is told of any action that is not allowed, where one sentence serves for all."""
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

    def answerers(self, game: "Game") -> list[Player]:
        """Who must answer it, one after the other. Override it to name a player."""
        setup = game.setup
        return setup.teams[self.side] if setup.has_two_players else self._commanders(game)

    @remembered
    def _commanders(self, game: "Game") -> list[Player]:
        return commanders(game, self)

    def units_concerned(self, game: "Game") -> list[int]:
        """The side's units that it is about."""
        return list(dict.fromkeys(action.unit for action in self.actions(game) if action.unit >= 0))

    def units_to_try(self, game: "Game") -> list[int]:
        """Those, or more where that is quicker. `has_choice` then tells which are."""
        return self.units_concerned(game)

    def has_choice(self, game: "Game", unit: int) -> bool:
        return True

    def allows(self, game: "Game", action: Action) -> bool:
        """Whether an action is one of `actions`. Override it where that is quicker to tell than to list."""
        return action in self.actions(game)

    def why_not(self, game: "Game", action: Action) -> str:
        """The rule that forbids an action which is not allowed."""
        return self.requirement or f"That cannot be done now. {self.prompt(game)}"
