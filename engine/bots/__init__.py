"""Computer players. A bot sees only its own view, and has its own random stream."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from hexwright.engine.base.chance import Stream
from hexwright.engine.core import plugins
from hexwright.engine.core.actions import Action
from hexwright.engine.core.view import View
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.model.scenario import Scenario

DEFAULT_BOT = "greedy"


class Bot(ABC):
    """One is made for each player of each game."""

    stream: Stream

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    @abstractmethod
    def choose(self, view: View) -> Action:
        """One of `view.legal_actions()`."""


class RandomBot(Bot):
    """Any legal action is as likely as any other."""

    def choose(self, view: View) -> Action:
        return self.stream.choice(view.legal_actions())


def bot_names() -> list[str]:
    return plugins.names("bot")


def seated(scenario: Scenario, bots: str | Mapping[str, str]) -> dict[str, str]:
    """A bot for each side, in the scenario's order, from one for all or some by side. Raises `HexwrightError`."""
    sides = [side.id for side in scenario.sides]
    given = dict.fromkeys(sides, bots) if isinstance(bots, str) else dict(bots)
    for noun, names, known in (("side", given, sides), ("bot", given.values(), bot_names())):
        for name in names:
            if name not in known:
                raise HexwrightError(f"There is no {noun} called {quoted(name)}. {suggestion(name, known)}")
    return dict.fromkeys(sides, DEFAULT_BOT) | given


def make_bot(name: str, seed: int, player: str) -> Bot:
    """Raises `PluginError` if there is no such bot, or it cannot be made."""
    made = plugins.load("bot", name, Bot)
    try:
        bot: Bot = made(Stream.named(seed, f"bot/{player}"))
    except Exception as error:
        raise plugins.broken("bot", name, error) from error
    return bot
