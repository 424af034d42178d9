"""The map as a picture of a chosen size, or on the clipboard."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QSpinBox

from hexwright.editor.canvas.view import MapView
from hexwright.editor.export import pictures
from hexwright.editor.shell.layers import hidden_layers
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted, label, ok_and_cancel
from hexwright.editor.widgets.layouts import column, row
from hexwright.editor.widgets.waiting import busy

_USUAL_WIDTH, _PRINTED_DPI = 2000, 300
_WIDEST_COPY = 4000


def ask_width(shell: Shell, view: MapView) -> int | None:
    with busy():
        extent = pictures.drawing_of(view.scenario, view.rules, hidden_layers(view))[1]
    dialog, note = QDialog(shell.widget), label(role="quiet")
    width = QSpinBox(suffix=" pixels", singleStep=100)

    def show() -> None:
        across, down = width.value(), int(width.value() * extent.height() / extent.width())
        sizes = " × ".join(f"{pixels / _PRINTED_DPI * 2.54:.1f}" for pixels in (across, down))
        note.setText(f"{across} × {down} pixels.\nThat prints sharply at up to {sizes} cm.")

    dialog.setWindowTitle("Export picture")
    width.setAccessibleName("Width")
    width.setRange(pictures.MIN_WIDTH, pictures.widest_png(extent))
    width.setValue(min(shell.settings.get("picture-width", _USUAL_WIDTH), pictures.MAX_SIDE))
    width.valueChanged.connect(show)
    width.selectAll()
    show()
    fields = row(label("Width", wrap=False), width, None)
    dialog.setLayout(column(fields, note, ok_and_cancel(dialog, "Export…"), margin=18, spacing=10))
    dialog.setMinimumWidth(420)
    if not accepted(dialog):
        return None
    shell.settings.set("picture-width", width.value())
    return width.value()


def copy_picture(shell: Shell, view: MapView) -> None:
    width = max(pictures.MIN_WIDTH, min(shell.settings.get("picture-width", _USUAL_WIDTH), _WIDEST_COPY))
    with busy():
        image = pictures.map_image(view.scenario, view.rules, width, hidden_layers(view))
    if image.isNull():
        shell.tell("The map could not be copied.", "There is not enough memory for a picture of it.")
        return
    QGuiApplication.clipboard().setImage(image)
    shell.status(f"Copied the map as a picture of {image.width()} × {image.height()} pixels.")
