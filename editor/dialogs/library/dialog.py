"""The library's window."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from hexwright.editor.dialogs.library.browser import Browser
from hexwright.editor.dialogs.library.catalogue import BUNDLED, OWN, Item
from hexwright.editor.dialogs.library.details import Details, PackHeading
from hexwright.editor.dialogs.library.own import add_to_library, is_listed, take_from_library
from hexwright.editor.dialogs.library.packs import commands as packs
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, ok_and_cancel, push_button
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.layouts import column, row
from hexwright.schema.catalog import library

_LARGEST = QSize(1480, 900)


def _fit(dialog: QDialog, window: QWidget, share: float) -> None:
    dialog.resize((window.size() * share).boundedTo(_LARGEST).boundedTo(dialogs.room_for(dialog)))


class LibraryDialog(QDialog):
    """If it is accepted, `chosen` are to be opened, and the first played if `to_play`."""

    def __init__(self, shell: Shell, collection: str = "", picked: Sequence[Path] = ()) -> None:
        super().__init__(shell.widget)
        self.setWindowTitle("Library")
        FileDrops(self, self.take_files)
        self._shell = shell
        self.chosen: list[Path] = []
        self.to_play = False
        self.browser = browser = Browser()
        self._heading = PackHeading(self._publish, self._remove_pack)
        self._play = push_button("Play", partial(self._choose, to_play=True), role="primary")
        self._open = push_button("Open", self._choose, "Open it in the editor.", role="large")
        self._unlist = push_button("Take Out of the Library", self._take_out, "The file stays where it is.")
        self._arrange()
        browser.changed.connect(self._show_details)
        browser.cards.activated.connect(lambda: self._choose())
        browser.search.returnPressed.connect(self._choose)
        QShortcut(QKeySequence.StandardKey.Find, self, browser.search.setFocus)
        self.finished.connect(browser.scenarios.stop)
        if collection:
            browser.show_collection(collection, picked)
        self._show_details()
        _fit(self, shell.widget, 0.95)
        browser.search.setFocus()

    def _arrange(self) -> None:
        browser, close = self.browser, push_button("Close", self.reject, role="large")
        self.details = Details(self._play, self._open, close, unlist=self._unlist)
        self._play.setVisible("mode-play" in self._shell.commands)
        browser.middle.insertWidget(0, self._heading)
        for text, run, hint in (
            ("Add My Scenarios…", self._add, "List files of your own here. They stay where they are."),
            ("Install a Pack…", self._install, "Or drop a .hexpack file on this window."),
            ("Make a Pack…", self._make_pack, "Put the selected scenarios in one file, to share."),
        ):
            browser.side.addWidget(push_button(text, run, hint))
        self.setLayout(row(browser, self.details, margin=14, spacing=12))

    def _origin(self, item: Item) -> str:
        if pack := self.browser.packs.get(item.collection):
            return pack.manifest.name
        return "Hexwright's examples" if item.collection == BUNDLED else item.path.name

    def _show_details(self) -> None:
        browser, picked = self.browser, self.browser.cards.picked
        item = picked[0] if picked else None
        picture = browser.scenarios.picture(item, self.devicePixelRatioF()) if item else None
        self.details.show_item(item, picture, self._origin(item) if item else "")
        self._heading.show_pack(browser.packs.get(browser.collection))
        self._open.setEnabled(bool(picked))
        self._play.setEnabled(len(picked) == 1 and not picked[0].summary.fault)
        self._unlist.setVisible(bool(item and item.collection == OWN and is_listed(item.path)))

    def _choose(self, *, to_play: bool = False) -> None:
        self.chosen, self.to_play = [item.path for item in self.browser.cards.picked], to_play
        if self.chosen:
            self.accept()

    def take_files(self, paths: Sequence[Path]) -> None:
        """Install the packs among some files, and list the scenarios."""
        from hexwright.editor.dialogs.library.packs.installing import offer_install

        if added := add_to_library(self, [path for path in paths if not library.is_pack(path)]):
            self.browser.show_collection(OWN, added)
        for path in filter(library.is_pack, paths):
            if pack_id := offer_install(self._shell, self, path):
                self.browser.show_collection(pack_id)

    def _add(self) -> None:
        folder = self._shell.files.folder()
        self.take_files(dialogs.files_to_open(self, "Add my scenarios", folder, dialogs.SCENARIOS))

    def _install(self) -> None:
        self.take_files(packs.ask_for_packs(self._shell, self))

    def _take_out(self) -> None:
        take_from_library(self, [item.path for item in self.browser.cards.picked])
        self.browser.show_collection(self.browser.collection)

    def _make_pack(self) -> None:
        packs.make_pack(self._shell, self, [item.path for item in self.browser.cards.picked])

    def _publish(self) -> None:
        packs.publish(self._shell, self, self.browser.packs[self.browser.collection])

    def _remove_pack(self) -> None:
        from hexwright.editor.dialogs.library.packs.installing import offer_removal

        if offer_removal(self._shell, self, self.browser.packs[self.browser.collection]):
            self.browser.show_collection("")


def pick_scenarios(parent: QWidget, window: QWidget, *, campaigns: bool = True) -> list[Path]:
    dialog, browser = QDialog(parent), Browser(campaigns=campaigns)
    dialog.setWindowTitle("Add from the library")
    dialog.setLayout(column(browser, ok_and_cancel(dialog, "Add"), margin=14, spacing=10))
    dialog.finished.connect(browser.scenarios.stop)
    browser.cards.doubleClicked.connect(dialog.accept)
    browser.search.setFocus()
    _fit(dialog, window, 0.85)
    return [item.path for item in browser.cards.picked] if accepted(dialog) else []
