"""The tools, which of them is in use, and the item and settings that it works with."""

from collections.abc import Iterator
from functools import partial
from pkgutil import resolve_name

from hexwright.editor.canvas.tool import Tool
from hexwright.editor.modes.design import tools
from hexwright.editor.modes.design.catalogue import UNIT_KEYS, units_for
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.items.ground import TerrainItem, VoidItem
from hexwright.editor.modes.design.items.objectives import MedalItem, ZoneItem
from hexwright.editor.modes.design.items.troops import UnitItem
from hexwright.editor.modes.design.stamps import Stamp
from hexwright.editor.modes.design.state import MAX_BRUSH, DesignState
from hexwright.editor.modes.design.tools.base import DesignTool
from hexwright.editor.modes.design.tools.painting import Brush
from hexwright.editor.modes.design.tools.pasting import Paste
from hexwright.editor.modes.design.tools.selecting import Select
from hexwright.editor.shell.commands import Command
from hexwright.schema.edits.clips import Clip
from hexwright.schema.model.board import OPEN


def _tools(*names: str) -> list[type[DesignTool]]:
    """The classes that are named as `module:Class` in the `tools` package."""
    return [resolve_name(f"{tools.__name__}.{name}") for name in names]


# Each gets a command, a menu entry and a toolbar button, in this order.
SELECTING = _tools("selecting:Select", "selecting:Lasso", "selecting:SameTerrain")
PAINTING = _tools(
    "painting:Brush",
    "painting:StraightLine",
    "painting:Fill",
    "painting:Scatter",
    "painting:Eraser",
    "painting:Eyedropper",
)
MEASURING = _tools("measuring:Sight", "measuring:Reach", "measuring:Ruler")


class Toolbox:
    def __init__(self, state: DesignState) -> None:
        self._state = state
        self._tools: dict[type[DesignTool], DesignTool] = {
            kind: kind(state) for kind in (*SELECTING, *PAINTING, *MEASURING)
        }
        self.tool: DesignTool = self._tools[Select]
        self._before_paste = self.tool
        self._last_spreading = state.item
        self._unit_side = ""
        self._counted: tuple[object, int] = (None, 0)
        state.picked.connect(self.choose_item)
        state.changed.connect(lambda: self.tool.refresh())

    def commands(self) -> Iterator[Command]:
        state = self._state
        for kinds, menu, section in (
            (SELECTING, "Map/Tools", 20),
            (PAINTING, "Map/Tools", 21),
            (MEASURING, "View", 40),
        ):
            for kind in kinds:
                run, in_use = partial(self.choose, kind), partial(self._is_using, kind)
                shown = (kind.shortcut, kind.icon, kind.hint)
                yield Command(f"design.{kind.id}", kind.title, run, menu, section, *shown, checked=in_use)
        brush = partial(Command, menu="Map/Brush", section=20)
        grow, can_grow = lambda: state.set_size(state.size + 1), lambda: state.size < MAX_BRUSH
        yield brush("design.larger", "Larger Brush", grow, shortcut="]", enabled=can_grow)
        shrink, can_shrink = lambda: state.set_size(state.size - 1), lambda: state.size > 1
        yield brush("design.smaller", "Smaller Brush", shrink, shortcut="[", enabled=can_shrink)
        hint = "Make the unit, medal or zone in hand the next side's."
        yield brush("design.side", "Next Side", self._next_side, shortcut="X", hint=hint)
        unit = partial(Command, menu="Map/Brush/Units", section=30)
        for n in range(1, UNIT_KEYS + 1):
            take, exists = partial(self._take_unit, n), partial(self._has_unit, n)
            yield unit(f"design.unit-{n}", f"Unit {n} in the Palette", take, shortcut=str(n), enabled=exists)

    def _units(self) -> list[Item]:
        """The units of the side whose unit was last chosen."""
        sides = [side.id for side in self._state.scenario.sides]
        side = self._unit_side if self._unit_side in sides else next(iter(sides), None)
        return [] if side is None else list(units_for(self._state.rules, side))

    def _has_unit(self, number: int) -> bool:
        rules = self._state.rules
        # Asked after every edit, so the units are counted once for each set of rules.
        if self._counted[0] is not rules:
            self._counted = (rules, len(list(units_for(rules, ""))))
        return bool(self._state.scenario.sides) and number <= self._counted[1]

    def _take_unit(self, number: int) -> None:
        self.choose_item(self._units()[number - 1])

    def _is_using(self, kind: type[DesignTool]) -> bool:
        return type(self.tool) is kind

    def attach(self) -> None:
        self.check_item()
        self._state.view.set_tool(self.tool)

    def detach(self) -> None:
        self._state.view.set_tool(Tool())
        if isinstance(self.tool, Paste):
            self.tool = self._before_paste

    def choose(self, kind: type[DesignTool]) -> None:
        tool = self._tools[kind]
        self._state.view.set_tool(Tool())
        if tool.takes(self._last_spreading) and not tool.takes(self._state.item):
            self._state.item = self._last_spreading
        self._use(tool, tool.hint)

    def choose_item(self, item: Item) -> None:
        """Choose an item, and a tool that can use it."""
        state = self._state
        state.view.set_tool(Tool())
        state.item = item
        if item.spreads:
            self._last_spreading = item
        if isinstance(item, MedalItem | ZoneItem):
            state.side = item.side
        if isinstance(item, UnitItem):
            self._unit_side = item.unit.side
        entry = state.document.selection.entry
        if entry and entry[0] in ("medals", "zones") and entry[0] != item.layer:
            # Deselect the medal or zone just drawn, so that the inspector shows the scenario again.
            state.select(())
        if isinstance(item, Stamp):
            self.float_clip(item.clip, stamp=True)
        else:
            self._use(self.tool if self.tool.takes(item) else self._tools[Brush], item.how)

    def float_clip(self, clip: Clip, *, stamp: bool = False) -> None:
        if not isinstance(self.tool, Paste):
            self._before_paste = self.tool
        self._use(Paste(self._state, clip, self._end_paste, stamp=stamp), Paste.hint)

    def _end_paste(self) -> None:
        self.choose(type(self._before_paste))

    def _use(self, tool: DesignTool, hint: str) -> None:
        state = self._state
        self.tool = tool
        state.view.set_tool(tool)
        state.view.setFocus()
        state.shell.status(hint)
        state.changed.emit()

    def set_side(self, side: str) -> None:
        state = self._state
        state.side = side
        if isinstance(state.item, MedalItem | ZoneItem):
            state.item = state.item.with_side(side)
        state.changed.emit()

    def _next_side(self) -> None:
        state, item = self._state, self._state.item
        sides = [side.id for side in state.scenario.sides]
        if isinstance(item, UnitItem):
            self.choose_item(item.with_side(_after(item.unit.side, sides)))
        else:
            self.set_side(_after(state.side, [*sides, ""]))

    def check_item(self) -> None:
        """Replace the chosen item or side if this scenario and its rules do not have it."""
        state = self._state
        if state.side and not state.scenario.side(state.side):
            state.side = next((side.id for side in state.scenario.sides), "")
        if not self._last_spreading.exists(state):
            kinds = (TerrainItem(kind) for kind in state.rules.terrain if kind != OPEN)
            self._last_spreading = next(kinds, VoidItem())
        if not state.item.exists(state) or (
            isinstance(state.item, Stamp) and not isinstance(self.tool, Paste)
        ):
            state.item = self._last_spreading


def _after(side: str, sides: list[str]) -> str:
    return sides[(sides.index(side) + 1) % len(sides)]
