"""The main window: tabs of scenarios in the middle, and round them whatever the mode in use has docked."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, SignalInstance
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.autosave import Slot
from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.editor.shell.commands import Command, CommandTable
from hexwright.editor.shell.dock import Dock
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.draft import AnyDraft
from hexwright.editor.shell.layers import restore_layers
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.page import DraftPage, Page
from hexwright.editor.shell.panel import Panel
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.dialogs import ask, choose, tell
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.garbage import GarbageCollector
from hexwright.editor.widgets.settings import Settings
from hexwright.editor.widgets.theme import apply_theme
from hexwright.editor.window.bars import StatusBar, Toolbars
from hexwright.editor.window.docks import Docks
from hexwright.editor.window.files import Files
from hexwright.editor.window.menus import add_window_commands
from hexwright.editor.window.notices import Notices
from hexwright.editor.window.start import StartPage
from hexwright.editor.window.tab import Tab
from hexwright.editor.window.tabs import Tabs
from hexwright.editor.window.text_keys import TextKeys

_PANEL_SIZES = {"left": 252, "right": 330, "bottom": 108}
_USUAL_SIZE = QSize(1500, 920)

DialogCommands = Callable[[Shell], Iterable[Command]]
"""Gives the commands that open a dialog."""


class MainWindow(QMainWindow):
    """It is the `Shell` that modes, panels and dialogs are given."""

    def __init__(
        self, modes: Sequence[type[Mode]], panels: Sequence[type[Panel]], dialogs: Sequence[DialogCommands]
    ) -> None:
        super().__init__()
        self._garbage = GarbageCollector(self)
        self.installEventFilter(TextKeys(self))
        self.settings = Settings()
        self._apply_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.tab: Tab | None = None
        """The tab whose mode has been entered."""
        self._step: tuple[Tab, int] | None = None
        self._pause = QTimer(self, singleShot=True, interval=100)
        self._pause.timeout.connect(self._show_state)
        self.background = Background(self)
        self.commands = CommandTable(self, tool_icon)
        self.docks = Docks(self, self.settings)
        self.files = Files(self)
        self.modes = {kind.id: kind(self) for kind in modes}
        self.panels = [kind(self) for kind in panels]
        self._dock_ids = self._add_docks()
        self._add_commands(dialogs)
        self._status = StatusBar(self.commands)
        self.setStatusBar(self._status)
        self._notices = Notices(self)
        self._notices.told.connect(self.status)
        for indicator in filter(None, (mode.indicator() for mode in self.modes.values())):
            self._status.insertPermanentWidget(1, indicator)
        self._toolbars = Toolbars(self, self.commands, list(self.modes.values()))
        self.pages = Tabs(partial(StartPage, self.files, self.commands, can_play="play" in self.modes))
        self.pages.front_changed.connect(self._follow_front_tab)
        self.pages.close_requested.connect(self.files.close_page)
        self.pages.removed.connect(self._toolbars.forget)
        self.setCentralWidget(self.pages)
        FileDrops(self, self.files.open_all)
        self._place()
        self._show_state()

    def _add_docks(self) -> dict[str, list[str]]:
        dock_ids: dict[str, list[str]] = {}
        for mode in self.modes.values():
            docks = list(mode.docks())
            for dock in docks:
                self.docks.add(dock)
            panels = [p for p in self.panels if mode.edits and (mode.panels is None or p.id in mode.panels)]
            dock_ids[mode.id] = [dock.id for dock in docks] + [panel.id for panel in panels]
        for panel in self.panels:
            made = self.docks.add(Dock(panel.id, panel.title, panel, panel.area, _PANEL_SIZES[panel.area]))
            made.visibilityChanged.connect(panel.set_in_view)
            panel.windowTitleChanged.connect(made.setWindowTitle)
        return dock_ids

    def _add_commands(self, dialogs: Sequence[DialogCommands]) -> None:
        add_window_commands(self)
        for dialog_commands in dialogs:
            self.commands.add(dialog_commands(self))
        for mode in self.modes.values():
            self.commands.add(mode.commands(), partial(self._is_in, mode))
            self.commands.add(mode.standing_commands())
        for panel in self.panels:
            self.commands.add(panel.commands(), self.is_editing)
        self.files.list_recent_in(self.commands.fill(self.menuBar())["File"])

    def _place(self) -> None:
        if not self.restoreGeometry(
            QByteArray.fromBase64(self.settings.get("geometry", "").encode("ascii", "ignore"))
        ):
            room = self.screen().availableSize() * 0.9
            self.resize(_USUAL_SIZE.boundedTo(room))
            if self.size() != _USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def start(self, files: Sequence[str]) -> None:
        """Offer back any lost work, and open some files or else the start page."""
        self.files.recover()
        self.files.open_all(files)
        if not self.pages.count():
            self.pages.show_start()
        for mode in self.modes.values():
            mode.recover()
        if "campaign.recover" in self.commands:
            self.commands.run("campaign.recover")

    # The shell

    @property
    def widget(self) -> QWidget:
        return self

    @property
    def document(self) -> Document | None:
        return self.tab.document if self.tab else None

    @property
    def page(self) -> Page | None:
        page = self.pages.currentWidget()
        return page if isinstance(page, Page) else None

    @property
    def open_pages(self) -> list[Page]:
        return self.pages.all

    @property
    def draft(self) -> AnyDraft | None:
        return page.draft if isinstance(page := self.page, DraftPage) else None

    @property
    def drafts(self) -> list[AnyDraft]:
        return [page.draft for page in self.pages.all if isinstance(page, DraftPage)]

    @property
    def view(self) -> MapView | None:
        return self.tab.view if self.tab else None

    @property
    def tab_changed(self) -> SignalInstance:
        return self.pages.front_changed

    def status(self, message: str) -> None:
        self._status.say(message)

    def tell(self, headline: str, text: str = "", details: str = "") -> None:
        tell(self, headline, text, details)

    def confirm(self, headline: str, text: str, action: str) -> bool:
        return self.choose(headline, text, [action]) is not None

    def choose(self, headline: str, text: str, choices: Sequence[str]) -> str | None:
        return choose(self, headline, text, choices)

    def ask(self, title: str, prompt: str, text: str = "") -> str | None:
        return ask(self, title, prompt, text)

    def show_dock(self, dock_id: str) -> None:
        if not self.docks.in_use(dock_id) and self.is_editing():
            self.switch_mode(self.first_mode.id)
        self.docks.show(dock_id)

    def hide_dock(self, dock_id: str) -> None:
        if self.docks.is_open(dock_id):
            self.docks.toggle(dock_id)

    def switch_mode(self, mode_id: str) -> bool:
        tab, mode = self.tab, self.modes[mode_id]
        finish_typing()
        if tab and tab.mode is not mode and mode.admits(tab.document):
            self._leave()
            tab.mode = mode
            self._enter(tab)
        self._show_state()
        return self._is_in(mode)

    # Tabs and modes

    @property
    def mode(self) -> Mode | None:
        return self.tab.mode if self.tab else None

    @property
    def first_mode(self) -> Mode:
        return next(iter(self.modes.values()))

    def _is_in(self, mode: Mode) -> bool:
        return self.mode is mode

    def is_editing(self) -> bool:
        return bool(self.mode and self.mode.edits)

    @property
    def documents(self) -> list[Document]:
        return [tab.document for tab in self.pages.tabs]

    @property
    def busy(self) -> bool:
        """Whether a check or a panel has yet to catch up."""
        return self.background.busy or any(t.busy for t in self.pages.all) or any(p.busy for p in self.panels)

    def show_page(self, page: Page) -> None:
        if self.pages.indexOf(page) < 0:
            self.pages.open(page)
        self.pages.setCurrentWidget(page)
        self.pages.close_start()

    def add(self, document: AnyDraft, slot: Slot | None = None) -> DraftPage:
        """Open a document in a tab. `slot` is the autosave that it was recovered from."""
        tab: DraftPage
        if isinstance(document, Document):
            tab = Tab(document, self.first_mode, self.background, slot)
            restore_layers(self.settings, tab.view)
            document.locks_changed.connect(self.commands.refresh)
        else:
            from hexwright.editor.campaigns.editor import CampaignEditor

            assert isinstance(document, CampaignDocument)
            tab = CampaignEditor(self, document, slot)
        tab.autosave.failed.connect(self.status)
        document.history.indexChanged.connect(self._follow_history)
        document.status_changed.connect(self._show_state)
        for signal in (document.selection_changed, document.problems_changed):
            signal.connect(self.commands.refresh)
        self.pages.open(tab)
        return tab

    def remove(self, document: AnyDraft) -> None:
        self.pages.remove(self.tab_of(document))

    def tab_of(self, document: AnyDraft) -> DraftPage:
        return next(tab for tab in self.pages.all if isinstance(tab, DraftPage) and tab.draft is document)

    def _follow_front_tab(self) -> None:
        front = self.pages.front
        if front is not self.tab:
            self._leave()
            if front:
                self._enter(front)
            else:
                self.docks.use("", ())
        self._show_state()

    def _leave(self) -> None:
        if tab := self.tab:
            finish_typing()
            for panel in self.panels if tab.mode.edits else ():
                panel.detach()
            tab.mode.leave()
            tab.show_scenario()
            self._status.follow(None)
            self.tab = None

    def _enter(self, tab: Tab) -> None:
        self.tab = tab
        self._toolbars.show_for(tab.mode, tab)
        self.docks.use(tab.mode.id, self._dock_ids[tab.mode.id])
        self._status.follow(tab)
        for panel in self.panels if tab.mode.edits else ():
            panel.attach(tab.document)
        tab.view.setFocus()
        tab.mode.enter(tab.document, tab.view)

    def _follow_history(self, index: int) -> None:
        """A stroke extends the same undo step at every frame, so wait for a pause before refreshing."""
        if (self.tab, index) == self._step:
            self._pause.start()
        else:
            self._show_state()

    def _show_state(self) -> None:
        self._pause.stop()
        self._step = (self.tab, self.tab.document.history.index()) if self.tab else None
        name = f"{self.page.name} — " if self.page else ""
        self.setWindowTitle(name.replace("[*]", "[*][*]") + "Hexwright")
        self.pages.retitle()
        self._toolbars.show_for(self.mode, self.page)
        for mode in self.modes.values():
            mode.notice()
        self.commands.refresh()

    def set_theme(self, theme: str) -> None:
        self.settings.set("theme", theme)
        self._apply_theme()
        self.commands.redraw_icons()

    def _apply_theme(self) -> None:
        apply_theme(self.settings.get("theme", "system"))

    # Events

    def changeEvent(self, event: QEvent) -> None:
        # Network drives do not report changes, so look again on coming back from another program.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.draft:
            self.tab_of(self.draft).watch.look()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        # Nothing is given up until every question has been answered.
        if not all(map(self.files.may_close_page, self.pages.all)):
            event.ignore()
            return
        self.docks.remember()
        self.settings.set("geometry", self.saveGeometry().toBase64().toStdString())
        self._leave()
        self.hide()
        self._notices.stop()
        self._status.follow(None)
        self.pages.dispose()
        for mode in self.modes.values():
            mode.close()
        self.background.close()
        self._garbage.stop()
