"""The dialog in which a scan is chosen, aligned and faded."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QSlider

from hexwright.editor.art.sprites import Layer
from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design.tracing.aligning import Aligner
from hexwright.editor.modes.design.tracing.scan import PICTURES, Scan, read_scan
from hexwright.editor.modes.design.tracing.source import SourceLayer, source_backdrop
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import label, ok_and_cancel, push_button, say, set_role
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed
from hexwright.schema.edits.tracing import fitted, miss_of
from hexwright.schema.edits.variants import rehomed
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.underlays import Tracing

_SIZE = QSize(1240, 780)
_GHOST = 0.35
"""How strongly the real map shows over a pinned scan, to check the fit by."""
_LANDMARK = "Click a landmark on the scan, such as a church or a bridge."
_ON_SOURCE, _ON_HEX = (
    "Click the same place on the real map.",
    "Click the hex where it belongs. Hold Shift to miss its middle.",
)
_HINT = (
    "Two pins far apart are enough, and more average out. Right-click takes one back. "
    "Drag to slide the scan. The wheel zooms."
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
        self._source = SourceLayer(margin=2.5) if source_backdrop(self._scenario) else None
        self._goal_step = _ON_SOURCE if self._source else _ON_HEX
        self._aligner = Aligner(self.view, self, self._show_step, snaps=not self._source)
        self.view.lay_over_terrain(self._source)
        self._file, self._news = label(role="quiet"), label(role="heading")
        self._steps = [label(), label()]
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setRange(0, 100)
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
            label("Pin it by matching points", "heading"),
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
        self.tracing = tracing = changed(tracing, opacity=self.opacity.value())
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

    def _show_step(self, fault: str) -> None:
        step = int(self._aligner.landmark is not None)
        for index, (line, words) in enumerate(zip(self._steps, (_LANDMARK, self._goal_step), strict=True)):
            set_role(line, "" if index == step and self._scan else "quiet")
            line.setText(f"{'▶' if index == step and self._scan else f'{index + 1}.'}  {words}")
        if self._source:
            # Each is shown while it is to be clicked on. The import's own terrain would hide the scan.
            opacity = 1 if step else _GHOST * (len(self._aligner.pins) > 1)
            self._source.show_source(self._scenario, opacity, is_labelled=False)
            for layer in (Layer.TERRAIN, Layer.PATHS, Layer.EDGES, Layer.OBSTACLES, Layer.PLACE_NAMES):
                self.view.set_layer_visible(layer, not self._scan)
        say(self._news, fault or self._fit_in_words())

    def _fit_in_words(self) -> str:
        pins, site = self._aligner.pins, self._scenario.site
        if not self.tracing or len(pins) < 3:
            return (
                "",
                "One pin. Now another, far from it.",
                "Aligned. Press OK, or add pins to be more exact.",
            )[min(len(pins), 2)]
        worst = max(miss_of(self.tracing, pin) for pin in pins)
        miss = f"{worst * site.hex_size:.0f} m" if site else f"{worst:.1f} hexes"
        doubt = " One of them may be a slip: right-click takes the last back." * (worst > 1)
        return f"Aligned by {len(pins)} pins, each within {miss} of its place.{doubt}"
