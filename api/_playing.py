"""One game between bots."""

from collections.abc import Mapping

from hexwright.engine import playing
from hexwright.engine.bots import DEFAULT_BOT, bot_names
from hexwright.engine.game import Game
from hexwright.schema.model import Scenario
from hexwright.schema.problems import HexwrightError, quoted, suggestion


def seated(scenario: Scenario, bots: str | Mapping[str, str]) -> dict[str, str]:
    """A bot for each side, in the scenario's order."""
    sides = [side.id for side in scenario.sides]
    given = dict.fromkeys(sides, bots) if isinstance(bots, str) else dict(bots)
    for noun, names, known in (("side", given, sides), ("bot", given.values(), bot_names())):
        for name in names:
            if name not in known:
                raise HexwrightError(f"There is no {noun} called {quoted(name)}. {suggestion(name, known)}")
    return dict.fromkeys(sides, DEFAULT_BOT) | given


def play(scenario: Scenario, seed: int = 0, bots: str | Mapping[str, str] = DEFAULT_BOT) -> Game:
    """Play a game to its end. `bots` is one bot for all, or a bot for each side's id."""
    return playing.play(scenario, seed, seated(scenario, bots))
