"""The row of open files. The start page stands in when there is none."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QTabBar, QTabWidget, QWidget

from hexwright.editor.shell.page import DraftPage, Page
from hexwright.editor.widgets.basic import icon_button, literal, tip
from hexwright.editor.window.tab import Tab


class Tabs(QTabWidget):
    front_changed = Signal()
    close_requested = Signal(Page)
    removed = Signal(Page)

    def __init__(self, start_page: Callable[[], QWidget]) -> None:
        super().__init__(documentMode=True, movable=True, elideMode=Qt.TextElideMode.ElideMiddle)
        self._start_page = start_page
        self.start: QWidget | None = None
        self.tabBar().setObjectName("documents")
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(self._size_by_front)
        self.currentChanged.connect(self.front_changed)

    def _size_by_front(self) -> None:
        """Otherwise a wide page behind, such as a campaign's, would squeeze the docks beside a map."""
        for page in filter(None, map(self.widget, range(self.count()))):
            policy = (
                QSizePolicy.Policy.Preferred if page is self.currentWidget() else QSizePolicy.Policy.Ignored
            )
            page.setSizePolicy(policy, policy)
        self.updateGeometry()

    @property
    def all(self) -> list[Page]:
        return [page for page in map(self.widget, range(self.count())) if isinstance(page, Page)]

    @property
    def tabs(self) -> list[Tab]:
        """Those of scenarios."""
        return [page for page in self.all if isinstance(page, Tab)]

    @property
    def front(self) -> Tab | None:
        page = self.currentWidget()
        return page if isinstance(page, Tab) else None

    def _add(self, page: QWidget, title: str, close: Callable[[], object]) -> None:
        position = self.addTab(page, title)
        button = icon_button("close", "Close", close, 11)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setTabButton(position, QTabBar.ButtonPosition.RightSide, button)
        self.setCurrentIndex(position)

    def open(self, tab: Page) -> None:
        self._add(tab, "", partial(self.close_requested.emit, tab))
        self.close_start()
        self.retitle()

    def show_start(self) -> None:
        if not self.start:
            self.start = self._start_page()
            self._add(self.start, "Start", self.close_start)
        self.setCurrentWidget(self.start)
        self.retitle()

    def close_start(self) -> None:
        if self.start and self.all:
            page, self.start = self.start, None
            self.removeTab(self.indexOf(page))
            page.deleteLater()

    def remove(self, tab: Page) -> None:
        self.removeTab(self.indexOf(tab))
        tab.dispose()
        self.removed.emit(tab)
        tab.deleteLater()
        if not self.all:
            self.show_start()

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def retitle(self) -> None:
        tabs = self.all
        self.tabBar().setVisible(bool(tabs))
        for tab in tabs:
            position, title = self.indexOf(tab), literal(tab.name)
            if title != self.tabText(position):
                self.setTabText(position, title)
            path = tab.draft.path if isinstance(tab, DraftPage) else tab.file
            self.setTabToolTip(position, tip(str(path or "Not saved yet")))

    def dispose(self) -> None:
        """The window is closing."""
        with QSignalBlocker(self):
            for tab in self.all:
                self.removeTab(self.indexOf(tab))
                tab.dispose()
