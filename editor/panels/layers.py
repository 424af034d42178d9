"""The map's layers, each with a switch to hide it and one to lock it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QLayout, QToolButton

from hexwright.editor.art.icons import tool_icon
from hexwright.editor.art.sprites import Layer
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.layers import GUIDES, lock_id, show_id
from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import icon_button, label
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling


class Layers(Panel):
    id = "layers"
    title = "Layers"
    area = "left"

    def signals(self, document: Document) -> Iterable[SignalInstance]:
        return (document.locks_changed,)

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
        return column(scrolling(column(*rows, 8, note, None, margin=8, spacing=2)))

    def refresh(self) -> None:
        view = self.shell.view
        for layer, (eye, lock) in self._buttons.items():
            locked = layer in self.document.locked
            eye.setIcon(tool_icon("eye" if view and view.is_layer_visible(layer) else "eye-off"))
            lock.setIcon(tool_icon("lock" if locked else "unlock"))
            lock.setChecked(locked)
            lock.setVisible(layer not in GUIDES)
