"""The docks round the map. Each mode has its own arrangement, which is remembered."""

from collections.abc import Collection

from PySide6.QtCore import QByteArray, QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabBar, QTabWidget, QWidget

from hexwright.editor.shell.dock import Area, Dock
from hexwright.editor.widgets.settings import Settings

_AREAS: dict[Area, Qt.DockWidgetArea] = {
    "left": Qt.DockWidgetArea.LeftDockWidgetArea,
    "right": Qt.DockWidgetArea.RightDockWidgetArea,
    "bottom": Qt.DockWidgetArea.BottomDockWidgetArea,
}


class Docks:
    def __init__(self, window: QMainWindow, settings: Settings) -> None:
        self._window, self._settings = window, settings
        self._docks: dict[str, tuple[Dock, QDockWidget]] = {}
        self._mode = ""
        self._in_use: list[str] = []
        window.setDockOptions(
            QMainWindow.DockOption.AllowTabbedDocks | QMainWindow.DockOption.AllowNestedDocks
        )
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomLeftCorner, _AREAS["left"])
        window.setCorner(Qt.Corner.BottomRightCorner, _AREAS["right"])

    def add(self, dock: Dock) -> QDockWidget:
        made = QDockWidget(dock.title, self._window)
        made.setObjectName(dock.id)
        made.setWidget(dock.widget)
        made.hide()
        self._window.addDockWidget(_AREAS[dock.area], made)
        self._docks[dock.id] = (dock, made)
        return made

    def titles(self) -> dict[str, str]:
        return {id_: dock.title for id_, (dock, _) in self._docks.items()}

    def widget(self, dock_id: str) -> QWidget:
        return self._docks[dock_id][0].widget

    def in_use(self, dock_id: str) -> bool:
        return dock_id in self._in_use

    def is_open(self, dock_id: str) -> bool:
        return not self._docks[dock_id][1].isHidden()

    def show(self, dock_id: str) -> None:
        if self.in_use(dock_id):
            self._docks[dock_id][1].show()
            self._docks[dock_id][1].raise_()
            self._set_title_bar()

    def toggle(self, dock_id: str) -> None:
        if self.is_open(dock_id):
            self._docks[dock_id][1].hide()
            self._set_title_bar()
        else:
            self.show(dock_id)

    def focus_next(self, middle: QWidget | None) -> None:
        """Move the keyboard on to the next open dock, and from the last to the `middle`."""
        focused = self._window.focusWidget()
        ring = [id_ for id_ in self._in_use if self.is_open(id_)]
        holders = [n for n, id_ in enumerate(ring, 1) if focused and self.widget(id_).isAncestorOf(focused)]
        for id_ in ring[holders[0] if holders else 0 :]:
            self.show(id_)
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            for widget in self.widget(id_).findChildren(QWidget):
                takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
                if takes_keys and widget.isVisible() and widget.isEnabled():
                    widget.setFocus(Qt.FocusReason.TabFocusReason)
                    return
        if middle:
            middle.setFocus()

    @property
    def movable(self) -> bool:
        return self._settings.get("movable-panels", False)

    def toggle_movable(self) -> None:
        self._settings.set("movable-panels", not self.movable)
        self._set_title_bar()

    def use(self, mode_id: str, dock_ids: Collection[str]) -> None:
        """Hide one mode's docks, and show another's as they were left."""
        if mode_id == self._mode:
            return
        self.remember()
        self._mode, self._in_use = mode_id, list(dock_ids)
        saved = self._settings.get(self._key, "").encode("ascii", "ignore")
        if not (dock_ids and saved and self._window.restoreState(QByteArray.fromBase64(saved))):
            self.reset()
        for id_, (_, made) in self._docks.items():
            if id_ not in dock_ids:
                made.hide()
        self._set_title_bar()

    @property
    def _key(self) -> str:
        # A layout from before a panel was added would leave that panel out.
        return f"layout of {self._mode}: {' '.join(self._in_use)}"

    def remember(self) -> None:
        if self._in_use:
            self._settings.set(self._key, self._window.saveState().toBase64().toStdString())

    def reset(self) -> None:
        """Docks that share an area are tabs of it, with the first in front."""
        window = self._window
        firsts: dict[Area, tuple[Dock, QDockWidget]] = {}
        for _, made in self._docks.values():
            made.setFloating(False)
            window.removeDockWidget(made)
        for dock, made in (self._docks[id_] for id_ in self._in_use):
            window.addDockWidget(_AREAS[dock.area], made)
            if (first := firsts.setdefault(dock.area, (dock, made))[1]) is not made:
                window.tabifyDockWidget(first, made)
            made.setVisible(dock.starts_open)
        for area, (dock, made) in firsts.items():
            made.raise_()
            across = Qt.Orientation.Vertical if area == "bottom" else Qt.Orientation.Horizontal
            window.resizeDocks([made], [dock.size], across)
        self._set_title_bar()

    def _set_title_bar(self) -> None:
        """Title bars take room from the map and repeat the tabs, so they show only for rearranging."""
        for _, made in self._docks.values():
            bare, bar = not (self.movable or made.isFloating()), made.titleBarWidget()
            if bare and not bar:
                made.setTitleBarWidget(QWidget(made))
            elif bar and not bare:
                made.setTitleBarWidget(None)  # type: ignore[arg-type]
                bar.deleteLater()
        for tabs in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs.setElideMode(Qt.TextElideMode.ElideNone)
            tabs.setUsesScrollButtons(True)
