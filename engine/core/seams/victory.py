"""The victory seam: how the game is scored, and when it ends."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from hexwright.engine.core.actions import Outcome
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Part

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game


class Scoring(Part):
    """What every victory rule must answer."""

    @abstractmethod
    def target(self, side: int) -> int | None:
        """The score that wins the game for a side, if a score does."""

    @abstractmethod
    def worth(self, piece: Piece) -> int:
        """What eliminating a unit scores."""

    @abstractmethod
    def outcome(self, game: "Game") -> Outcome | None:
        """Asked after every event that anything listens to."""


class VictoryHints(Part):
    """Where the bots should go, and how long they have."""

    def goals(self, game: "Game", side: int) -> Mapping[int, int]:
        """Hexes that a side would gain by holding or keeping, with what each is worth. Bots head for them."""
        return {}

    def prizes(self, game: "Game", side: int) -> int:
        """The mask of the hexes that a side gains by only passing through."""
        return 0

    def last_round(self) -> int | None:
        """The round after which the game ends, if it has one. A rule that overrides this ends the game itself."""
        last: int | None = self.setup.time_limit.settings.last_round
        return last


class VictoryDisplay(Scoring):
    """What the screen and reports show of it."""

    unit: ClassVar[str] = "medal"
    """What one of the score is called."""

    def shown_target(self, side: int) -> int | None:
        """The target to show beside the score. None where reaching one is not what wins."""
        return self.target(side)

    def reckoning(self, side: int) -> str:
        """A few words on what the targets come from, such as a side's total."""
        return ""

    def starts_with(self, side: int) -> Iterable[int]:
        """The objectives that are a side's before play begins, by their places among the scenario's medals."""
        return ()


class VictoryRule(VictoryDisplay, VictoryHints):
    """How the game is scored, and when it ends. Write the methods of `Scoring`."""
