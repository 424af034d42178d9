"""The map's layers, each with a switch to hide it and one to lock it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, SignalInstance
from PySide6.QtWidgets import QLayout, QSlider, QToolButton

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.art.sprites import Layer
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.layers import GUIDES, lock_id, show_id
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import icon_button, ignore_wheel, label, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.schema.edits.tracing import source_faded


class Layers(Panel):
    id = "layers"
    title = "Layers"
    area = "left"

    def signals(self, document: Document) -> Iterable[SignalInstance]:
        return document.locks_changed, document.changed

    def build(self) -> QLayout:
        run = self.shell.commands.run
        self._buttons: dict[Layer, tuple[QToolButton, QToolButton]] = {}
        rows = []
        for layer in Layer:
            eye = icon_button("eye", f"Show or hide: {layer.value}", partial(run, show_id(layer)))
            lock = icon_button("unlock", f"Lock or unlock: {layer.value}", partial(run, lock_id(layer)))
            lock.setCheckable(True)
            self._buttons[layer] = (eye, lock)
            rows.append(row(eye, Grow(label(layer.value)), lock))
        note = label("Tools leave alone whatever is hidden or locked.", "quiet")
        self.source = QSlider(Qt.Orientation.Horizontal)
        self.source.setRange(0, 100)
        self.source.setSingleStep(5)
        self.source.setAccessibleName("Real ground")
        self.source.setToolTip(tip("Fade in the map data that this map was made from, with its names."))
        ignore_wheel(self.source)
        self.source.valueChanged.connect(self._fade)
        self._source_row = holding(row(label("Real ground", wrap=False), Grow(self.source), margin=4))
        return column(scrolling(column(self._source_row, *rows, 8, note, None, margin=8, spacing=2)))

    def _fade(self, opacity: int) -> None:
        self.document.edit(
            "Fade the real ground", source_faded(self.document.scenario, opacity), merge="source"
        )

    def refresh(self) -> None:
        view, source = self.shell.view, self.document.scenario.source
        self._source_row.setVisible(bool(source and source.sketch))
        self._source_row.setEnabled(self.shell.is_editing())
        with QSignalBlocker(self.source):
            self.source.setValue(source.opacity if source else 0)
        for layer, (eye, lock) in self._buttons.items():
            locked = layer in self.document.locked
            eye.setIcon(tool_icon("eye" if view and view.is_layer_visible(layer) else "eye-off"))
            lock.setIcon(tool_icon("lock" if locked else "unlock"))
            lock.setChecked(locked)
            lock.setVisible(layer not in GUIDES)
