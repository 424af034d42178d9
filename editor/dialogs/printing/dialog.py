"""The print preview, from which a sheet, a kit or a booklet is printed or saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTabBar

from hexwright.editor.dialogs.printing.design import DesignTabs
from hexwright.editor.dialogs.printing.panes import CollectionPane, KitPane, OptionsPane
from hexwright.editor.dialogs.printing.preview import Preview
from hexwright.editor.export.publish import web
from hexwright.editor.export.publish.booklet import booklet
from hexwright.editor.export.publish.collection import Balance, Collection, Contents, Entry, Measurement
from hexwright.editor.export.publish.kit import table_kit
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.pages import Printout, paint_on, save_pdf
from hexwright.editor.export.publish.sheet import sheet
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, icon_button, label, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.editor.widgets.waiting import Waiting, WaitingDialog, busy
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario

_KINDS = {"sheet": "Sheet", "kit": "Table kit", "booklet": "Booklet"}
_UNDO_KEYS = {QKeySequence.StandardKey.Undo: -1, QKeySequence.StandardKey.Redo: 1}
_PAUSE = 250
"""Milliseconds without a change before the pages are laid out again."""


class PrintDialog(WaitingDialog):
    def __init__(
        self,
        shell: Shell,
        document: Document,
        others: Sequence[Scenario],
        suggested: Path,
        kind: str,
        pack: Contents | None = None,
    ) -> None:
        """The sheet and the kit are of `document`, and the booklet of `others`. A pack or campaign makes only that."""
        super().__init__(QApplication.activeModalWidget() or shell.widget)
        self.setWindowTitle("Print and publish")
        self._document, self._scenario, self._suggested = document, document.scenario, suggested
        self._first_step = document.history.index()
        self.printout: Printout | None = None
        self._balances: dict[tuple[int, int], Balance | None] = {}
        """By a scenario's identity and the number of games."""
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._lay_out)
        self.finished.connect(self._timer.stop)
        self._kinds = QTabBar(expanding=True)
        for name in _KINDS.values():
            self._kinds.addTab(name)
        self._kinds.setCurrentIndex(list(_KINDS).index(kind))
        self._options, self._kit = OptionsPane(shell.settings), KitPane(shell.settings)
        self._booklet = CollectionPane(others, suggested.parent, pack)
        self._design, self._warning = DesignTabs(document), label(role="warning")
        self._steps = [
            icon_button(name, name.capitalize(), partial(self._step, by))
            for name, by in (("undo", -1), ("redo", 1))
        ]
        for key, by in _UNDO_KEYS.items():
            QShortcut(key, self, partial(self._step, by))
        for field in (*self._design.findChildren(QLineEdit), *self._design.findChildren(QPlainTextEdit)):
            field.installEventFilter(self)
        document.changed.connect(self._follow_edit)
        document.history.indexChanged.connect(self._show_steps)
        self.preview, self._place, self._note = Preview(), label(wrap=False), label(role="quiet")
        self._outputs = [
            push_button("Print…", partial(self._output, self._print)),
            push_button("Save PDF…", partial(self._output, self._save_pdf)),
            push_button("Save Web Page…", partial(self._output, self._save_web_page)),
        ]
        self._arrange()
        self._kinds.setVisible(not pack)
        self.preview.moved.connect(self._show_place)
        self._kinds.currentChanged.connect(self._change)
        self._kinds.currentChanged.connect(lambda: self.preview.go_to(0))
        for pane in (self._options, self._kit, self._booklet, self._design.sections):
            pane.changed.connect(self._change)
        self.resize(self.sizeHint().expandedTo(shell.widget.size() * 0.9).boundedTo(dialogs.room_for(self)))
        self._change()
        self._timer.start(0)

    def _arrange(self) -> None:
        panes = scrolling(
            column(
                self._options, Grow(self._design, 100), self._kit, self._booklet, None, margin=2, spacing=14
            )
        )
        choices = holding(column(self._kinds, panes, spacing=12))
        choices.setFixedWidth(26 * self.fontMetrics().horizontalAdvance("M") + 20)
        buttons = holding(row(*self._outputs, push_button("Close", self.reject)))
        self._waiting = Waiting(choices, buttons)
        preview = self.preview
        tools = row(
            self._place,
            push_button("Previous", lambda: preview.go_to(preview.page_number - 1)),
            push_button("Next", lambda: preview.go_to(preview.page_number + 1)),
            None,
            *self._steps,
            12,
            icon_button("zoom-out", "Zoom out", partial(preview.step_zoom, -1)),
            icon_button("fit", "Fit the page", partial(preview.set_zoom, 1)),
            icon_button("zoom-in", "Zoom in", partial(preview.step_zoom, 1)),
        )
        self._place.setMinimumWidth(self.fontMetrics().horizontalAdvance("Page 000 of 000"))
        foot = row(Grow(self._note), self._waiting, buttons)
        self.setLayout(
            column(
                row(choices, column(tools, self._warning, Grow(preview)), spacing=14),
                foot,
                margin=14,
                spacing=10,
            )
        )

    @property
    def kind(self) -> str:
        return list(_KINDS)[self._kinds.currentIndex()]

    @property
    def busy(self) -> bool:
        """Whether the preview has yet to catch up with the choices."""
        return self._timer.isActive() or self._waiting.isVisible()

    def _change(self) -> None:
        self._kit.setVisible(self.kind == "kit")
        for part in (self._design, *self._steps):
            part.setVisible(self.kind == "sheet")
        self._design.text.language = self._options.options.language
        self._design.refresh()
        self._show_steps()
        for widget in (self._booklet, self._outputs[2]):
            widget.setVisible(self.kind == "booklet")
        self._timer.start(_PAUSE)

    def _follow_edit(self) -> None:
        self._booklet.exchange(self._scenario, self._document.scenario)
        self._scenario = self._document.scenario
        self._balances.clear()
        self._change()

    def _show_steps(self) -> None:
        history = self._document.history
        self._steps[0].setEnabled(history.index() > self._first_step)
        self._steps[1].setEnabled(history.canRedo())

    def _step(self, by: int) -> None:
        """Only what was done here is undone here."""
        history = self._document.history
        if self.kind == "sheet" and not self._waiting.isVisible():
            history.setIndex(max(self._first_step, history.index() + by))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A text field would keep Undo for itself."""
        is_asked = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        return is_asked and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS))

    @property
    def _chosen(self) -> Options:
        return replace(self._options.options, layout=self._booklet.sheet_layout * (self.kind == "booklet"))

    def _show_place(self) -> None:
        count = len(self.preview.pages)
        self._place.setText(f"Page {self.preview.page_number + 1} of {count}" * bool(count))

    def _collection(self) -> Collection:
        pane = self._booklet
        if not pane.scenarios:
            raise HexwrightError("Tick the scenarios that the booklet should have, or add some files.")
        for scenario in pane.scenarios if pane.games else ():
            key = id(scenario), pane.games
            if pane.games and key not in self._balances:
                measurement = Measurement(Collection((Entry(scenario),)), pane.games)
                words = f"Playing {scenario.title[:40]}…"
                if self._waiting.play(measurement.run, words, measurement.total):
                    self._balances[key] = measurement.collection.entries[0].balance
                else:
                    pane.with_balance.setChecked(False)
        return pane.collection(
            Entry(each, self._balances.get((id(each), pane.games))) for each in pane.scenarios
        )

    def _lay_out(self) -> None:
        self._timer.stop()
        self._options.suit(self._booklet.scenarios if self.kind == "booklet" else [self._scenario])
        options, message = self._chosen, ""
        try:
            collection = self._collection() if self.kind == "booklet" else None
            with busy():
                if collection:
                    self.printout = booklet(collection, options)
                elif self.kind == "kit":
                    self.printout = table_kit(self._scenario, options, self._kit.kit)
                else:
                    self.printout = sheet(self._scenario, options)
                    self._design.sections.show_sections(self.printout.sections)
        except HexwrightError as error:
            self.printout, message = None, str(error)
        self.preview.show_pages(self.printout.pages if self.printout else [], message)
        warnings = self.printout.warnings if self.printout else ()
        more = [f"There are {len(warnings) - 3} more warnings."] * (len(warnings) > 4)
        say(self._warning, "\n".join([*warnings[: 4 - len(more)], *more]))
        self._note.setText("")
        for button in self._outputs:
            button.setEnabled(bool(self.printout))

    def _output(self, send: Callable[[Printout], None]) -> None:
        if self._timer.isActive():
            self._lay_out()
        if self.printout:
            with dialogs.reporting(self, "That could not be done.", HexwrightError):
                send(self.printout)

    def _ask_for_file(self, printout: Printout, name: str, *suffixes: str) -> Path | None:
        stem = file_stem(printout.title) if self.kind == "booklet" else self._suggested.stem
        side = self._options.options.side
        parts = (stem, self.kind * (self.kind != "sheet" and suffixes[0] == ".pdf"), side and file_stem(side))
        suggested = self._suggested.with_name("-".join(filter(None, parts)) + suffixes[0])
        path = dialogs.file_to_write(self, f"Save {name}", suggested, {name[:1].upper() + name[1:]: suffixes})
        if path:
            self._suggested = path.with_name(self._suggested.name)
        return path

    def _save_pdf(self, printout: Printout) -> None:
        if path := self._ask_for_file(printout, "PDF", ".pdf"):
            with self._waiting.showing("Saving…", len(printout.pages)) as progress:
                save_pdf(printout, path, progress)
                self._note.setText(f"Saved {path.name}.")

    def _save_web_page(self, printout: Printout) -> None:
        if path := self._ask_for_file(printout, "web page", *web.SUFFIXES):
            collection = self._collection()
            with self._waiting.showing("Saving…", len(collection.entries)) as progress:
                web.save_web_page(collection, self._chosen, path, progress)
                self._note.setText(f"Saved {path.name}. It opens in any browser, with no connection.")

    def _print(self, printout: Printout) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(printout.title)
        printer.setPageLayout(printout.pages[0].paper.layout)
        asking = QPrintDialog(printer, self)
        asking.setMinMax(1, len(printout.pages))
        if not accepted(asking):
            return
        ranges = printer.pageRanges()
        pages = [page for n, page in enumerate(printout.pages, 1) if ranges.isEmpty() or ranges.contains(n)]
        if not pages:
            raise HexwrightError(f"Those pages are not among the {len(printout.pages)} that there are.")
        # The margins are the pages' own, and a map at true size must not be moved or shrunk.
        printer.setFullPage(True)
        with self._waiting.showing("Printing…", len(pages)) as progress:
            paint_on(printer, pages, progress)
            self._note.setText("Sent to the printer.")
