"""Starting a game, and playing one between bots."""

from collections.abc import Mapping

from hexwright.engine.bots import DEFAULT_BOT, playing, seated
from hexwright.engine.checks import prepare
from hexwright.engine.core import game as kernel
from hexwright.engine.core.setup import Setup
from hexwright.schema.model.scenario import Scenario


class _AnyGame(type):
    """Rules and bots are handed the kernel's games, which are games too."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, kernel.Game)


class Game(kernel.Game, metaclass=_AnyGame):
    """One game. The same seed and actions give the same game on every machine."""

    def __init__(self, scenario: Scenario | Setup, seed: int = 0, *, started: bool = True) -> None:
        """Start a game. A scenario with errors raises `Unplayable`."""
        super().__init__(
            scenario if isinstance(scenario, Setup) else prepare(scenario), seed, started=started
        )


def play(scenario: Scenario, seed: int = 0, bots: str | Mapping[str, str] = DEFAULT_BOT) -> kernel.Game:
    """Play a game to its end. `bots` is one bot for all, or a bot for each side's id."""
    return playing.play(scenario, seed, seated(scenario, bots))
