"""The commands that work on the selection: the clipboard, turning and mirroring."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication

from hexwright.editor.modes.design.items.base import Paint
from hexwright.editor.modes.design.naming import name_hex
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.toolbox import Toolbox
from hexwright.editor.modes.design.tools.dragging import move_selection
from hexwright.editor.modes.design.tools.pasting import HOLD, Paste
from hexwright.editor.modes.design.tools.strokes import step_name
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Selection
from hexwright.engine.base.words import counted
from hexwright.schema.base.hexes import Hex, middle_of
from hexwright.schema.base.problems import FileError
from hexwright.schema.edits import clips, erasing, motion, terrain
from hexwright.schema.edits.clip_text import clip_from_text, clip_to_text
from hexwright.schema.edits.entries import TABLES, removed
from hexwright.schema.edits.losses import Edited

_TURNS: tuple[tuple[str, str, str, Callable[[Hex], motion.Motion]], ...] = (
    ("rotate-right", "Rotate Clockwise", "R", partial(motion.turn, steps=-1)),
    ("rotate-left", "Rotate Anticlockwise", "Shift+R", partial(motion.turn, steps=1)),
    ("mirror", "Mirror Left to Right", "M", motion.mirror),
    ("mirror-down", "Mirror Top to Bottom", "Shift+M", partial(motion.mirror, top_to_bottom=True)),
)


def selected_clip(state: DesignState) -> clips.Clip | None:
    """What the selection shows, or None after saying that there is nothing."""
    clip = clips.copy(state.scenario, state.selected, state.shown_layers)
    if clip.is_bare:
        state.shell.status("There is nothing on the selected hexes.")
        return None
    return clip


class SelectionCommands:
    def __init__(self, state: DesignState, toolbox: Toolbox) -> None:
        self._state, self._toolbox = state, toolbox
        self._turned: tuple[frozenset[Hex], Hex] = (frozenset(), HOLD)

    def commands(self) -> Iterator[Command]:
        state = self._state
        edit = partial(Command, menu="Edit", section=20, enabled=lambda: bool(state.selected))
        yield edit("design.cut", "Cut", self._cut, shortcut="Ctrl+X")
        yield edit("design.copy", "Copy", self._copy, shortcut="Ctrl+C")
        yield Command("design.paste", "Paste", self._paste, "Edit", 20, "Ctrl+V")
        yield edit("design.duplicate", "Duplicate", self._duplicate, shortcut="Ctrl+D")
        # A Mac's delete key is Backspace.
        keys, has_any = ("Del", "Backspace"), lambda: bool(state.document.selection)
        yield edit("design.delete", "Delete", self._delete, shortcut=keys, enabled=has_any)
        select = partial(Command, menu="Edit", section=25)
        every, none = lambda: state.select(self._board()), partial(state.select, ())
        yield select("design.select-all", "Select All", every, shortcut="Ctrl+A")
        yield select("design.select-none", "Select None", none, shortcut="Ctrl+Shift+A", enabled=has_any)
        yield select("design.invert", "Invert Selection", self._invert, shortcut="Ctrl+I")
        for name, title, key, about in _TURNS:
            run = partial(self._transform, title.capitalize(), about)
            icon = {"rotate-right": "rotate", "mirror": "mirror"}.get(name, "")
            hint = "Turns the selection, or what is being pasted, by a sixth." * name.startswith("rotate")
            yield Command(f"design.{name}", title, run, "Edit", 30, key, icon, hint, self._can_transform)
        hint = "Put what is chosen in the palette on every selected hex, or one medal on them all."
        fill = partial(Command, hint=hint, enabled=self._can_fill)
        yield fill("design.fill-selection", "Fill Selection", self._fill, "Edit", 35, "Shift+F")
        yield Command("design.name-hex", "Name This Hex…", self._name, "Edit", 35, "N")

    def _board(self) -> frozenset[Hex]:
        return frozenset(self._state.scenario.board.hexes()) - terrain.voids(self._state.scenario)

    def _invert(self) -> None:
        self._state.select(self._board() - self._state.selected)

    def _can_transform(self) -> bool:
        return bool(self._state.selected) or isinstance(self._toolbox.tool, Paste)

    def _can_fill(self) -> bool:
        item = self._state.item
        return bool(self._state.selected) and isinstance(item, Paint) and item.layer != "paths"

    def _copy(self) -> None:
        if clip := selected_clip(self._state):
            QGuiApplication.clipboard().setText(clip_to_text(clip))
            self._state.shell.status(f"Copied {counted(len(clip.hexes), 'hex')}.")

    def _cut(self) -> None:
        state = self._state
        clip = clips.copy(state.scenario, state.selected, state.layers)
        if not clip.is_bare:
            QGuiApplication.clipboard().setText(clip_to_text(clip))
        self._clear("Cut")

    def _paste(self) -> None:
        try:
            self._toolbox.float_clip(clip_from_text(QGuiApplication.clipboard().text())[0])
        except FileError as error:
            self._state.shell.status(f"Nothing was pasted. {error}")

    def _duplicate(self) -> None:
        if clip := selected_clip(self._state):
            self._toolbox.float_clip(clip)

    def _delete(self) -> None:
        state = self._state
        entry = state.document.selection.entry
        if state.selected and not (entry and entry[0] == "units"):
            self._clear("Delete")
        elif entry and entry[0] in TABLES:
            table = entry[0]
            state.edit(
                f"Delete {table[:-1]}", removed(state.scenario, table, [entry[1]]), selection=Selection()
            )

    def _clear(self, name: str) -> None:
        state = self._state
        if not state.edit(name, erasing.clear(state.scenario, state.rules, state.selected, state.layers)):
            state.shell.status("There is nothing on the selected hexes that is not locked or hidden.")

    def _transform(self, name: str, about: Callable[[Hex], motion.Motion]) -> None:
        state, tool = self._state, self._toolbox.tool
        if isinstance(tool, Paste):
            tool.transform(about(HOLD))
            return
        # Turning again keeps the pivot, so that six turns bring the shape back to where it was.
        shape, pivot = self._turned
        pivot = pivot if shape == state.selected else middle_of(state.selected)
        move_selection(state, name, about(pivot))
        self._turned = (state.selected, pivot)

    def _fill(self) -> None:
        state, item = self._state, self._state.item
        if isinstance(item, Paint):
            hexes = sorted(state.selected)
            item = item.starting_at(state.scenario, hexes[0])
            edited = Edited(item.put(state, state.scenario, hexes), item.losses(state.scenario, hexes))
            state.edit_asking(step_name(state, item, erasing=False), edited)

    def _name(self) -> None:
        state = self._state
        place = state.at or min(state.selected, default=None)
        if place is None:
            state.shell.status("Point at a hex, or select one, to name it.")
        else:
            name_hex(state, place)
