"""The commands that work on the selection: the clipboard, turning and mirroring."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication

from hexwright.editor.commands import Command
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.items import Paint
from hexwright.editor.design.naming import name_hex
from hexwright.editor.design.toolbox import Toolbox
from hexwright.editor.design.tools.carrying import move_selection
from hexwright.editor.design.tools.pasting import HOLD, Paste
from hexwright.editor.design.tools.strokes import step_name
from hexwright.editor.document import Selection
from hexwright.engine.words import counted
from hexwright.schema.edits import clips, erasing, motion, terrain
from hexwright.schema.edits.clip_text import clip_from_text, clip_to_text
from hexwright.schema.edits.entries import TABLES, removed
from hexwright.schema.edits.losses import Edited
from hexwright.schema.hexes import Hex
from hexwright.schema.problems import FileError

_TURNS: tuple[tuple[str, str, str, Callable[[Hex], motion.Motion]], ...] = (
    ("rotate-right", "Rotate Clockwise", "R", partial(motion.turn, steps=-1)),
    ("rotate-left", "Rotate Anticlockwise", "Shift+R", partial(motion.turn, steps=1)),
    ("mirror", "Mirror Left to Right", "M", motion.mirror),
    ("mirror-down", "Mirror Top to Bottom", "Shift+M", partial(motion.mirror, top_to_bottom=True)),
)


def selected_clip(bench: Bench) -> clips.Clip | None:
    """What the selection shows, or None after saying that there is nothing."""
    clip = clips.copy(bench.scenario, bench.selected, bench.shown_layers)
    if clip.is_bare:
        bench.shell.status("There is nothing on the selected hexes.")
        return None
    return clip


class SelectionCommands:
    def __init__(self, bench: Bench, toolbox: Toolbox) -> None:
        self._bench, self._toolbox = bench, toolbox
        self._turned: tuple[frozenset[Hex], Hex] = (frozenset(), HOLD)

    def commands(self) -> Iterator[Command]:
        bench = self._bench
        edit = partial(Command, menu="Edit", section=20, enabled=lambda: bool(bench.selected))
        yield edit("design.cut", "Cut", self._cut, shortcut="Ctrl+X")
        yield edit("design.copy", "Copy", self._copy, shortcut="Ctrl+C")
        yield Command("design.paste", "Paste", self._paste, "Edit", 20, "Ctrl+V")
        yield edit("design.duplicate", "Duplicate", self._duplicate, shortcut="Ctrl+D")
        yield edit(
            "design.delete",
            "Delete",
            self._delete,
            # A Mac's delete key is Backspace.
            shortcut=("Del", "Backspace"),
            enabled=lambda: bool(bench.document.selection),
        )
        select = partial(Command, menu="Edit", section=25)
        yield select(
            "design.select-all", "Select All", lambda: bench.select(self._board()), shortcut="Ctrl+A"
        )
        yield select(
            "design.select-none",
            "Select None",
            lambda: bench.select(()),
            shortcut="Ctrl+Shift+A",
            enabled=lambda: bool(bench.document.selection),
        )
        yield select(
            "design.invert",
            "Invert Selection",
            lambda: bench.select(self._board() - bench.selected),
            shortcut="Ctrl+I",
        )
        for name, title, key, about in _TURNS:
            yield Command(
                f"design.{name}",
                title,
                partial(self._transform, title.capitalize(), about),
                "Edit",
                30,
                key,
                {"rotate-right": "rotate", "mirror": "mirror"}.get(name, ""),
                "Turns the selection, or what is being pasted, by a sixth."
                if name.startswith("rotate")
                else "",
                lambda: bool(bench.selected) or isinstance(self._toolbox.tool, Paste),
            )
        yield Command(
            "design.fill-selection",
            "Fill Selection",
            self._fill,
            "Edit",
            35,
            "Shift+F",
            hint="Put what is chosen in the palette on every selected hex, or one medal on them all.",
            enabled=lambda: (
                bool(bench.selected) and isinstance(bench.item, Paint) and bench.item.layer != "paths"
            ),
        )
        yield Command("design.name-hex", "Name This Hex…", self._name, "Edit", 35, "N")

    def _board(self) -> frozenset[Hex]:
        return frozenset(self._bench.scenario.board.hexes()) - terrain.voids(self._bench.scenario)

    def _copy(self) -> None:
        if clip := selected_clip(self._bench):
            QGuiApplication.clipboard().setText(clip_to_text(clip))
            self._bench.shell.status(f"Copied {counted(len(clip.hexes), 'hex')}.")

    def _cut(self) -> None:
        bench = self._bench
        clip = clips.copy(bench.scenario, bench.selected, bench.layers)
        if not clip.is_bare:
            QGuiApplication.clipboard().setText(clip_to_text(clip))
        self._clear("Cut")

    def _paste(self) -> None:
        try:
            self._toolbox.float_clip(clip_from_text(QGuiApplication.clipboard().text())[0])
        except FileError as error:
            self._bench.shell.status(f"Nothing was pasted. {error}")

    def _duplicate(self) -> None:
        if clip := selected_clip(self._bench):
            self._toolbox.float_clip(clip)

    def _delete(self) -> None:
        bench = self._bench
        entry = bench.document.selection.entry
        if bench.selected and not (entry and entry[0] == "units"):
            self._clear("Delete")
        elif entry and entry[0] in TABLES:
            table = entry[0]
            bench.edit(
                f"Delete {table[:-1]}", removed(bench.scenario, table, [entry[1]]), selection=Selection()
            )

    def _clear(self, name: str) -> None:
        bench = self._bench
        if not bench.edit(name, erasing.clear(bench.scenario, bench.rules, bench.selected, bench.layers)):
            bench.shell.status("There is nothing on the selected hexes that is not locked or hidden.")

    def _transform(self, name: str, about: Callable[[Hex], motion.Motion]) -> None:
        bench, tool = self._bench, self._toolbox.tool
        if isinstance(tool, Paste):
            tool.transform(about(HOLD))
            return
        # Turning again keeps the pivot, so that six turns bring the shape back to where it was.
        shape, pivot = self._turned
        pivot = pivot if shape == bench.selected else motion.middle(bench.selected)
        move_selection(bench, name, about(pivot))
        self._turned = (bench.selected, pivot)

    def _fill(self) -> None:
        bench, item = self._bench, self._bench.item
        if isinstance(item, Paint):
            hexes = sorted(bench.selected)
            item = item.starting_at(bench.scenario, hexes[0])
            edited = Edited(item.put(bench, bench.scenario, hexes), item.losses(bench.scenario, hexes))
            bench.edit_asking(step_name(bench, item, erasing=False), edited)

    def _name(self) -> None:
        bench = self._bench
        place = bench.at or min(bench.selected, default=None)
        if place is None:
            bench.shell.status("Point at a hex, or select one, to name it.")
        else:
            name_hex(bench, place)
