"""Questions that stand in for those which a side is asked only if it has some secret, such as an Ambush.

Being asked, or not, would give the secret away to whoever is looking on. A stand-in changes nothing, and is
no step of a game's log.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.steps import Decision

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

IGNORE = Action("ignore")


class Reaction(Decision):
    """A choice that only a side with some secret has."""

    __slots__ = ()

    def could_wait(self, game: "Game") -> bool:
        """Whether the side might have this choice, going only by what both sides know."""
        raise NotImplementedError

    def why_no_choice(self, game: "Game") -> str:
        """What the side is told, in private, when it has not."""
        raise NotImplementedError

    def offer(self, game: "Game") -> None:
        """Push it, with a stand-in if the other side is looking on."""
        game.push(self)
        if self.side in game.watched:
            game.push(StandIn(self.side, self))


@dataclass(slots=True)
class StandIn(Decision):
    kind = "stand-in"
    is_stand_in = True
    side: int
    reaction: Reaction

    @property
    def display(self) -> Display:  # type: ignore[override]
        real, advice = self.reaction.display, "You are asked all the same, so that your opponent cannot tell."
        return Display(By.BUTTON, advice, brief=real.brief, repeats=real.repeats)

    def waits(self, game: "Game") -> bool:
        return self.side in game.watched and not self.reaction.waits(game) and self.reaction.could_wait(game)

    def actions(self, game: "Game") -> list[Action]:
        return [IGNORE, DONE] if self.display.repeats else [DONE]

    def prompt(self, game: "Game") -> str:
        return self.reaction.why_no_choice(game)

    def label(self, game: "Game", action: Action) -> str:
        return self.reaction.label(game, action) if self.display.repeats else "Go on"

    def carry_out(self, game: "Game", action: Action) -> None:
        if action == IGNORE:
            game.watched = frozenset()
