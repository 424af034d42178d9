"""Design mode: puts the palette, the tools and the commands together."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QSpinBox, QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design import previews
from hexwright.editor.modes.design.board_commands import BoardCommands
from hexwright.editor.modes.design.bridges import Bridges
from hexwright.editor.modes.design.items.ground import TerrainItem
from hexwright.editor.modes.design.overlays import Overlays
from hexwright.editor.modes.design.palette import Palette
from hexwright.editor.modes.design.selection import SelectionCommands
from hexwright.editor.modes.design.stamp_commands import StampCommands
from hexwright.editor.modes.design.state import MAX_BRUSH, DesignState
from hexwright.editor.modes.design.toolbox import MEASURING, PAINTING, SELECTING, Toolbox
from hexwright.editor.modes.design.tools.base import ALT, CTRL
from hexwright.editor.modes.design.tools.painting import Scatter
from hexwright.editor.modes.design.tracing.overlay import ScanOverlay
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Dock
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.protocol import Shell


class DesignMode(Mode):
    id, title, key, edits = "design", "Design", "F4", True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        state = self.state = DesignState(shell, TerrainItem("forest"))
        self.toolbox = Toolbox(state)
        self._stamps = StampCommands(state, self.toolbox)
        self._bridges = Bridges(state)
        self._overlays = Overlays(state)
        self._scan_overlay = ScanOverlay(shell)
        self._palette = Palette(state)
        self._palette.side_chosen.connect(self.toolbox.set_side)
        self._palette.stamp_menu.connect(self._stamps.open_menu)
        self._size = _number_box("Size ", "", 1, MAX_BRUSH, "Brush size: [ and ] change it")
        self._size.valueChanged.connect(state.set_size)
        self._density = _number_box("Cover ", "%", 10, 90, "How much of the ground Scatter covers", step=10)
        self._density.setValue(round(100 * state.density))
        self._density.valueChanged.connect(lambda percent: state.set_density(percent / 100))
        self._entered = False
        state.changed.connect(self._show_settings)

    def commands(self) -> Iterable[Command]:
        yield from self.toolbox.commands()
        yield Command("design.search", "Search the Palette", self._search, "Map/Brush", 25, ("/", "Ctrl+F"))
        yield from SelectionCommands(self.state, self.toolbox).commands()
        yield from self._stamps.commands()
        yield from BoardCommands(self.state).commands()
        yield self._bridges.command()
        yield from self._overlays.commands()
        yield from self._scan_overlay.commands()

    def docks(self) -> Iterable[Dock]:
        return [Dock("palette", "Palette", self._palette, size=252)]

    def toolbar(self) -> Iterable[str | QWidget | None]:
        selecting, painting, measuring = (
            [f"design.{kind.id}" for kind in kinds] for kinds in (SELECTING, PAINTING, MEASURING)
        )
        turns = ["design.rotate-right", "design.mirror"]
        overlays = ["design.firepower", "design.turns"]
        brush = [self._size, self._density]
        return [*selecting, None, *painting, *brush, None, *turns, None, *measuring, *overlays]

    def enter(self, document: Document, view: MapView) -> None:
        state = self.state
        state.document, state.view, state.at, state.by_keyboard = document, view, None, False
        self._entered = True
        self.shell.widget.installEventFilter(self)
        document.changed.connect(self._follow_edit)
        document.locks_changed.connect(self._follow_edit)
        document.selection_changed.connect(self._show_selection)
        self._stamps.reload()
        self.toolbox.attach()
        self._overlays.attach()
        self._scan_overlay.attach(document, view)
        self._show_selection()
        self._show_settings()

    def leave(self) -> None:
        state = self.state
        self.toolbox.detach()
        self._overlays.detach()
        self._scan_overlay.detach()
        self._bridges.dismiss()
        state.document.changed.disconnect(self._follow_edit)
        state.document.locks_changed.disconnect(self._follow_edit)
        state.document.selection_changed.disconnect(self._show_selection)
        self.shell.widget.removeEventFilter(self)
        state.mark("cursor")
        state.mark("selection")
        self._entered = False

    def _follow_edit(self) -> None:
        self._bridges.dismiss()
        item = self.state.item
        self.toolbox.check_item()
        self._palette.populate(self._stamps.stamps)
        if item != self.state.item:
            self._palette.show_choice()
        self.toolbox.tool.refresh()
        self._overlays.follow_edit()
        self._scan_overlay.follow_edit()
        if self.state.document.selection.entry:
            self._show_selection()

    def _show_selection(self) -> None:
        state = self.state
        state.mark(
            "selection", previews.selected(state.scenario, state.document.selection, state.view.strays)
        )

    def _show_settings(self) -> None:
        if self._entered:
            self.toolbox.check_item()
            self._size.setValue(self.state.size)
            self._density.setEnabled(isinstance(self.toolbox.tool, Scatter))
            self._palette.populate(self._stamps.stamps)
            self._palette.show_choice()
            self.shell.commands.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leave plain keys to a list or menu box that has the focus, unless the mouse is back on the map."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and not event.modifiers() & (CTRL | ALT)
            and (event.text() or event.key() == Qt.Key.Key_Delete)
            and isinstance(QApplication.focusWidget(), QComboBox | QAbstractItemView)
            and not self.state.view.underMouse()
        ):
            event.accept()
            return True
        return False

    def _search(self) -> None:
        self.shell.show_dock("palette")
        self._palette.search.setFocus()
        self._palette.search.selectAll()


def _number_box(prefix: str, suffix: str, low: int, high: int, tip: str, step: int = 1) -> QSpinBox:
    box = QSpinBox(prefix=prefix, suffix=suffix, minimum=low, maximum=high, singleStep=step)
    box.setAccessibleName(prefix.strip())
    box.setToolTip(tip)
    # It must not take the keys that choose tools.
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    box.lineEdit().setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return box
