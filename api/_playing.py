"""One game between bots."""

from collections.abc import Mapping

from hexwright.engine import playing
from hexwright.engine.bots import DEFAULT_BOT, seated
from hexwright.engine.game import Game
from hexwright.schema.model import Scenario


def play(scenario: Scenario, seed: int = 0, bots: str | Mapping[str, str] = DEFAULT_BOT) -> Game:
    """Play a game to its end. `bots` is one bot for all, or a bot for each side's id."""
    return playing.play(scenario, seed, seated(scenario, bots))
