"""What every part of the rules has."""

from abc import ABC
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from hexwright.engine.core.actions import Event
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
    from hexwright.engine.core.setup import Setup

Listener: TypeAlias = Callable[["Game", Event], None]


class Part(ABC):
    """What a command system, a combat model and a victory rule have in common."""

    title: ClassVar[str]
    Settings: ClassVar[type[Record]] = Record
    """Its parameters, which a file gives under `with`."""
    quantities: ClassVar[frozenset[str]] = frozenset()
    """What it lets a modifier change."""
    moments: ClassVar[frozenset[str]] = frozenset()
    """The moments that it brings about, of those in `declarations.py`."""
    verbs: ClassVar[frozenset[str]] = frozenset()
    """The effects that work with it, of those in `declarations.py`."""
    setup: "Setup"
    settings: Any

    def __init__(self, setup: "Setup", settings: Any) -> None:
        self.setup, self.settings = setup, settings

    def start(self, game: "Game") -> None:
        """Set up a new game, after the units are placed."""
        return

    def listeners(self) -> Mapping[str, Listener]:
        """What to call after each kind of event."""
        return {}

    def problems(self) -> Iterable[Problem]:
        """What is wrong with the scenario under this part."""
        return ()

    def sentences(self) -> list[str]:
        """Its rules in force, in plain words."""
        return []

    def status(self, game: "Game", side: int) -> dict[str, str]:
        """What both players may know of a side, by heading."""
        return {}

    def wording(self, event: Event) -> str | None:
        """Its own line of the log for an event, with fields as in `narration`. None leaves the usual one."""
        return None
