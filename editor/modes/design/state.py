"""What the tools share: the open scenario, the brush's settings, and the one way to make an edit."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from hexwright.editor.art.marks import Mark
from hexwright.editor.art.sprites import Layer as Shown
from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.document import Document, Selection
from hexwright.editor.shell.measuring import MapQueries
from hexwright.editor.shell.protocol import Shell
from hexwright.engine.core import plugins
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.entries import MapPart
from hexwright.schema.edits.losses import Edited
from hexwright.schema.edits.stacking import Stacking
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

if TYPE_CHECKING:
    from hexwright.editor.modes.design.items.base import Item

MAX_BRUSH = 5

_SHOWN_AS: dict[MapPart, Shown] = {
    "terrain": Shown.TERRAIN,
    "paths": Shown.PATHS,
    "edges": Shown.EDGES,
    "obstacles": Shown.OBSTACLES,
    "units": Shown.UNITS,
    "medals": Shown.MEDALS,
    "zones": Shown.ZONES,
    "labels": Shown.PLACE_NAMES,
}


class DesignState(QObject):
    changed = Signal()
    """The chosen item or a brush setting is different."""
    picked = Signal(object)
    """An `Item` was chosen, in the palette or from the map."""
    drawn = Signal(object)
    """Paths or terrain were put on these hexes."""

    document: Document
    view: MapView

    def __init__(self, shell: Shell, item: "Item") -> None:
        super().__init__(shell.widget)
        self.shell = shell
        self.item = item
        self.size = 1
        self.density = 0.4
        self.side = "allies"
        """Whose medals and zones the palette offers. Empty for both sides'."""
        self.at: Hex | None = None
        """The hex that the mouse or the keyboard was last on."""
        self.by_keyboard = False

    @property
    def scenario(self) -> Scenario:
        return self.document.scenario

    @property
    def rules(self) -> Rules:
        return self.document.rules

    @property
    def selected(self) -> frozenset[Hex]:
        return self.document.selection.hexes

    @property
    def stacking(self) -> int:
        """How many units a hex holds, counting a leader."""
        least = 2 if Stacking(self.rules).has_leaders else 1
        try:
            return max(least, int(plugins.load("combat", self.rules.combat.use).stacking))
        except plugins.PluginError:
            return least

    def set_size(self, size: int) -> None:
        self.size = max(1, min(size, MAX_BRUSH))
        self.changed.emit()

    def set_density(self, density: float) -> None:
        self.density = density
        self.changed.emit()

    def mark(self, name: str, marks: Iterable[Mark] = ()) -> None:
        self.view.set_marks(f"design.{name}", marks)

    def map_queries(self) -> MapQueries:
        return MapQueries(self.shell, lambda: self.scenario, self.mark)

    def select(self, hexes: Iterable[Hex]) -> None:
        self.document.select(Selection(frozenset(hexes)))

    def why_not_editable(self, layer: MapPart) -> str:
        """Why a layer cannot be edited, if it cannot. A hidden layer counts as locked."""
        shown = _SHOWN_AS[layer]
        if shown in self.document.locked:
            return f"The layer “{shown.value}” is locked."
        return "" if self.view.is_layer_visible(shown) else f"The layer “{shown.value}” is hidden."

    @property
    def layers(self) -> list[MapPart]:
        """The layers that can be edited."""
        return [layer for layer in _SHOWN_AS if not self.why_not_editable(layer)]

    @property
    def shown_layers(self) -> list[MapPart]:
        return [layer for layer, shown in _SHOWN_AS.items() if self.view.is_layer_visible(shown)]

    def refusal(self, after: Scenario) -> str:
        """Why the scenario may not become this, if it may not."""
        for layer in _SHOWN_AS:
            field = "map" if layer == "terrain" else layer
            if (why := self.why_not_editable(layer)) and getattr(after, field) != getattr(
                self.scenario, field
            ):
                return why
        return ""

    def edit(
        self, name: str, after: Scenario, merge: object = None, selection: Selection | None = None
    ) -> bool:
        """Make an edit, unless it touches a layer that is locked or hidden."""
        if why := self.refusal(after):
            self.shell.status(why)
            return False
        return self.document.edit(name, after, merge, selection)

    def agreed(self, name: str, lost: tuple[str, ...]) -> bool:
        """Whether the designer accepts what an edit would lose. Asks only if it would lose something."""
        text = "\n".join(f"•  {line}" for line in lost)
        return not lost or self.shell.confirm(f"{name}: this would be lost", text, name)

    def edit_asking(self, name: str, edited: Edited, selection: Selection | None = None) -> bool:
        """Make an edit that may lose things. False if it was refused or called off."""
        if why := self.refusal(edited.scenario):
            self.shell.status(why)
        elif self.agreed(name, edited.lost):
            self.document.edit(name, edited.scenario, selection=selection)
            return True
        return False
