"""An item can put itself on hexes, and take its kind off them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtGui import QIcon

from hexwright.editor.design.bench import Bench
from hexwright.schema.edits import erasing
from hexwright.schema.edits.entries import Layer, Table
from hexwright.schema.hexes import Hex
from hexwright.schema.model import Scenario


@dataclass(frozen=True)
class Item(ABC):
    layer: ClassVar[Layer]
    verb: ClassVar[str] = "Place"
    undoing: ClassVar[str] = ""
    """What the right button does, where that is not to erase its layer."""
    spreads: ClassVar[bool] = False
    """Whether it can cover an area: by a wide brush, by flood and by scatter."""
    whole: ClassVar[bool] = False
    """Whether a stroke makes one thing, which is made again as the stroke grows."""
    how: ClassVar[str] = "Click or drag to place. Right-click removes."

    @abstractmethod
    def name(self, bench: Bench) -> str: ...

    @abstractmethod
    def rule(self, bench: Bench) -> str:
        """What it does in play, as a phrase."""

    @abstractmethod
    def icon(self, bench: Bench) -> QIcon: ...

    def exists(self, bench: Bench) -> bool:
        """Whether the scenario and the rules in force have such a thing."""
        return True

    def with_side(self, side: str) -> "Item":
        return self


class Paint(Item):
    """An item that goes on hexes."""

    @abstractmethod
    def put(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario: ...

    def dab(self, bench: Bench, place: Hex) -> Scenario:
        """A click on one hex, which may replace what a stroke would pass over."""
        return self.put(bench, bench.scenario, [place])

    def take(self, bench: Bench, scenario: Scenario, hexes: Sequence[Hex]) -> Scenario:
        return erasing.clear(scenario, bench.rules, hexes, [self.layer])

    def starting_at(self, scenario: Scenario, place: Hex) -> "Paint":
        """The item as a stroke that starts here will use it."""
        return self

    def losses(self, scenario: Scenario, hexes: Sequence[Hex]) -> tuple[str, ...]:
        """What putting it on these hexes loses that the designer may not have meant to."""
        return ()

    def entry(self, scenario: Scenario, place: Hex) -> tuple[Table, int] | None:
        """What to show in the inspector once it has been put here."""
        return None


def side_name(bench: Bench, side_id: str) -> str:
    side = bench.scenario.side(side_id)
    return side.title if side else side_id or "both sides"
