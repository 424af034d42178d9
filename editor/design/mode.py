"""Design mode: puts the palette, the tools and the commands together."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QSpinBox, QWidget

from hexwright.editor.canvas import MapView
from hexwright.editor.commands import Command
from hexwright.editor.design import previews
from hexwright.editor.design.bench import MAX_BRUSH, Bench
from hexwright.editor.design.board_commands import BoardCommands
from hexwright.editor.design.bridges import Bridges
from hexwright.editor.design.items import TerrainItem
from hexwright.editor.design.overlays import Overlays
from hexwright.editor.design.palette import Palette
from hexwright.editor.design.selection import SelectionCommands
from hexwright.editor.design.stamp_shelf import StampShelf
from hexwright.editor.design.toolbox import PAINTING, SELECTING, SURVEYING, Toolbox
from hexwright.editor.design.tools.base import ALT, CTRL
from hexwright.editor.design.tools.painting import Scatter
from hexwright.editor.document import Document
from hexwright.editor.modes import Dock, Mode, Shell
from hexwright.editor.tracing.easel import Easel


class DesignMode(Mode):
    id, title, key, edits = "design", "Design", "F4", True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        bench = self.bench = Bench(shell, TerrainItem("forest"))
        self.toolbox = Toolbox(bench)
        self._stamps = StampShelf(bench, self.toolbox)
        self._bridges = Bridges(bench)
        self._overlays = Overlays(bench)
        self._easel = Easel(shell)
        self._palette = Palette(bench)
        self._palette.side_chosen.connect(self.toolbox.set_side)
        self._palette.stamp_menu.connect(self._stamps.open_menu)
        self._size = _number_box("Size ", "", 1, MAX_BRUSH, "Brush size: [ and ] change it")
        self._size.valueChanged.connect(bench.set_size)
        self._density = _number_box("Cover ", "%", 10, 90, "How much of the ground Scatter covers", step=10)
        self._density.setValue(round(100 * bench.density))
        self._density.valueChanged.connect(lambda percent: bench.set_density(percent / 100))
        self._entered = False
        bench.changed.connect(self._show_settings)

    def commands(self) -> Iterable[Command]:
        yield from self.toolbox.commands()
        yield Command("design.search", "Search the Palette", self._search, "Map/Brush", 25, ("/", "Ctrl+F"))
        yield from SelectionCommands(self.bench, self.toolbox).commands()
        yield from self._stamps.commands()
        yield from BoardCommands(self.bench).commands()
        yield self._bridges.command()
        yield from self._overlays.commands()
        yield from self._easel.commands()

    def docks(self) -> Iterable[Dock]:
        return [Dock("palette", "Palette", self._palette, size=252)]

    def toolbar(self) -> Iterable[str | QWidget | None]:
        selecting, painting, surveying = (
            [f"design.{kind.id}" for kind in kinds] for kinds in (SELECTING, PAINTING, SURVEYING)
        )
        turns = ["design.rotate-right", "design.mirror"]
        overlays = ["design.firepower", "design.turns"]
        return [
            *selecting,
            None,
            *painting,
            self._size,
            self._density,
            None,
            *turns,
            None,
            *surveying,
            *overlays,
        ]

    def enter(self, document: Document, view: MapView) -> None:
        bench = self.bench
        bench.document, bench.view, bench.at, bench.by_keyboard = document, view, None, False
        self._entered = True
        self.shell.widget.installEventFilter(self)
        document.changed.connect(self._follow_edit)
        document.locks_changed.connect(self._follow_edit)
        document.selection_changed.connect(self._show_selection)
        self._stamps.look_again()
        self.toolbox.attach()
        self._overlays.attach()
        self._easel.attach(document, view)
        self._show_selection()
        self._show_settings()

    def leave(self) -> None:
        bench = self.bench
        self.toolbox.detach()
        self._overlays.detach()
        self._easel.detach()
        self._bridges.withdraw()
        bench.document.changed.disconnect(self._follow_edit)
        bench.document.locks_changed.disconnect(self._follow_edit)
        bench.document.selection_changed.disconnect(self._show_selection)
        self.shell.widget.removeEventFilter(self)
        bench.mark("cursor")
        bench.mark("selection")
        self._entered = False

    def _follow_edit(self) -> None:
        self._bridges.withdraw()
        item = self.bench.item
        self.toolbox.check_item()
        self._palette.stock(self._stamps.stamps)
        if item != self.bench.item:
            self._palette.show_choice()
        self.toolbox.tool.refresh()
        self._overlays.follow_edit()
        self._easel.follow_edit()
        if self.bench.document.selection.entry:
            self._show_selection()

    def _show_selection(self) -> None:
        bench = self.bench
        bench.mark(
            "selection", previews.selected(bench.scenario, bench.document.selection, bench.view.strays)
        )

    def _show_settings(self) -> None:
        if self._entered:
            self.toolbox.check_item()
            self._size.setValue(self.bench.size)
            self._density.setEnabled(isinstance(self.toolbox.tool, Scatter))
            self._palette.stock(self._stamps.stamps)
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
            and not self.bench.view.underMouse()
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
