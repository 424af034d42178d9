"""The dialog in which a scan is chosen, aligned and faded."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QSlider

from hexwright.editor.art.sprites import Layer
from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design.tracing.aligning import STEPS, Aligner
from hexwright.editor.modes.design.tracing.scan import PICTURES, Scan, read_scan
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import label, ok_and_cancel, push_button, say, set_role
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed
from hexwright.schema.edits.tracing import fitted
from hexwright.schema.edits.variants import rehomed
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.underlays import Tracing

_SIZE = QSize(1240, 780)
_HINT = (
    "Hold Shift to put a landmark anywhere in its hex. Drag to slide the scan, and right-click to start again. "
    "The wheel zooms."
)


class TracingDialog(QDialog):
    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell.widget)
        self.setWindowTitle("Trace a scanned map")
        self._scenario, self.tracing = document.scenario, document.scenario.tracing
        self._scan: Scan | None = None
        self.view = MapView()
        self.view.set_layer_visible(Layer.UNITS, False)
        self.view.show_scenario(document.scenario, document.rules)
        self._aligner = Aligner(self.view, self, self._show_step)
        self._file, self._news = label(role="quiet"), label(role="heading")
        self._steps = [label() for _ in STEPS]
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setRange(5, 100)
        self.opacity.setAccessibleName("Opacity")
        self.opacity.setValue((self.tracing or Tracing()).opacity)
        self.opacity.valueChanged.connect(self._fade)
        self._lay_out()
        self.resize(_SIZE.boundedTo(shell.widget.size() - QSize(60, 60)))
        self._show_picture(None, "A scan or a photograph of a map, as PNG or JPEG.")
        if self.tracing:
            self._open(Path(self._scenario.folder, self.tracing.picture))

    def _lay_out(self) -> None:
        buttons = row(push_button("Fit to the Board", self._fit), push_button("Remove", self._remove))
        opacity = (label("Opacity", "heading"), self.opacity)
        aligning = (
            label("Align it by two points", "heading"),
            *self._steps,
            self._news,
            label(_HINT, "quiet"),
        )
        self._controls = holding(column(column(*opacity), column(*aligning, spacing=8), buttons, spacing=18))
        choose = push_button("Choose a Picture…", self._browse)
        side = column(column(choose, self._file), self._controls, None, ok_and_cancel(self), spacing=18)
        self.setLayout(row(self.view, holding(side, width=280), margin=14, spacing=14))

    @property
    def scenario(self) -> Scenario:
        if self.tracing == self._scenario.tracing:
            return self._scenario
        scenario = changed(self._scenario, tracing=self.tracing)
        return rehomed(scenario, Path(scenario.folder)) if scenario.folder else scenario

    def _browse(self) -> None:
        folder = Path(self._scenario.folder or Path.home())
        for path in dialogs.files_to_open(self, "Choose a scanned map", folder, PICTURES)[:1]:
            # A picture that had gone missing keeps its alignment when it is found again.
            keeps_place = self.tracing is not None and self._scan is None
            if self._open(path):
                self.place(
                    changed(self.tracing or Tracing(opacity=self.opacity.value()), picture=path.as_posix())
                )
                if not keeps_place:
                    self._fit()

    def _open(self, path: Path) -> bool:
        try:
            scan = Scan(read_scan(path))
        except FileError as error:
            self._file.setText(f"{path.name}: {error.cause}")
            set_role(self._file, "warning")
            self._controls.setEnabled(self.tracing is not None)
            return False
        self._show_picture(scan, path.name)
        if self.tracing:
            self.place(self.tracing)
        return True

    def _show_picture(self, scan: Scan | None, words: str) -> None:
        self.view.lay_under(scan)
        self._scan = scan
        self._file.setText(words)
        set_role(self._file, "quiet")
        self._controls.setEnabled(scan is not None)
        self.view.set_tool(self._aligner if scan else Tool())
        self._aligner.start_again()

    def place(self, tracing: Tracing) -> None:
        self.tracing = tracing
        if self._scan:
            self._scan.place(tracing)

    def _fade(self, opacity: int) -> None:
        if self.tracing:
            self.place(changed(self.tracing, opacity=opacity))

    def _fit(self) -> None:
        if self.tracing and self._scan:
            self.place(fitted(self.tracing, self._scenario.board, self._scan.shape_ratio))
            self._aligner.start_again()

    def _remove(self) -> None:
        self.tracing = None
        self._show_picture(None, "No picture. Its file is not touched.")

    def _show_step(self, step: int, news: str) -> None:
        for index, line in enumerate(self._steps):
            set_role(line, "" if index == step and self._scan else "quiet")
            line.setText(f"{'▶' if index == step and self._scan else f'{index + 1}.'}  {STEPS[index]}")
        say(self._news, news)
