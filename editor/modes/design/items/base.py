"""An item can put itself on hexes, and take its kind off them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtGui import QIcon

from hexwright.editor.modes.design.state import DesignState
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits import erasing
from hexwright.schema.edits.entries import EntryList, MapPart
from hexwright.schema.model.scenario import Scenario


@dataclass(frozen=True)
class Item(ABC):
    layer: ClassVar[MapPart]
    verb: ClassVar[str] = "Place"
    undoing: ClassVar[str] = ""
    """What the right button does, where that is not to erase its layer."""
    spreads: ClassVar[bool] = False
    """Whether it can cover an area: by a wide brush, by flood and by scatter."""
    whole: ClassVar[bool] = False
    """Whether a stroke makes one thing, which is made again as the stroke grows."""
    how: ClassVar[str] = "Click or drag to place. Right-click removes."

    @abstractmethod
    def name(self, state: DesignState) -> str: ...

    @abstractmethod
    def rule(self, state: DesignState) -> str:
        """What it does in play, as a phrase."""

    @abstractmethod
    def icon(self, state: DesignState) -> QIcon: ...

    def family(self, state: DesignState) -> list[str]:
        """The ids of what it is a kind of, for searching."""
        return []

    def exists(self, state: DesignState) -> bool:
        """Whether the scenario and the rules in force have such a thing."""
        return True

    def with_side(self, side: str) -> "Item":
        return self


class Paint(Item):
    """An item that goes on hexes."""

    @abstractmethod
    def put(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario: ...

    def dab(self, state: DesignState, place: Hex) -> Scenario:
        """A click on one hex, which may replace what a stroke would pass over."""
        return self.put(state, state.scenario, [place])

    def take(self, state: DesignState, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return erasing.clear(scenario, state.rules, hexes, [self.layer])

    def starting_at(self, scenario: Scenario, place: Hex) -> "Paint":
        """The item as a stroke that starts here will use it."""
        return self

    def losses(self, scenario: Scenario, hexes: Sequence[Hex]) -> tuple[str, ...]:
        """What putting it on these hexes loses that the designer may not have meant to."""
        return ()

    def entry(self, scenario: Scenario, place: Hex) -> tuple[EntryList, int] | None:
        """What to show in the inspector once it has been put here."""
        return None


def side_name(state: DesignState, side_id: str) -> str:
    side = state.scenario.side(side_id)
    return side.title if side else side_id or "both sides"
