"""Keeps a scenario's scan and its source under the map while it is being designed."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from hexwright.editor.art.sprites import Layer
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.design.tracing.scan import Scan, read_scan
from hexwright.editor.modes.design.tracing.source import SourceLayer, source_backdrop
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import changed
from hexwright.schema.edits.tracing import source_faded

_FADE, _USUAL_SOURCE = 15, 70


class ScanOverlay:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._at: tuple[Document, MapView] | None = None
        self._scans = WeakKeyDictionary[Document, tuple[Path, Scan | None]]()
        self._is_shown, self._source = True, SourceLayer()

    def commands(self) -> Iterator[Command]:
        hint = "Put a picture of a map under the grid, to paint over."
        yield Command("design.trace", "Trace a Scanned Map…", self._ask, "Map", 35, hint=hint)
        on_scan = partial(Command, menu="View/Scanned Map", section=10, enabled=self._has_scan)
        toggle, is_shown = self._toggle, lambda: self._is_shown
        yield on_scan("design.show-scan", "Show the Scan", toggle, shortcut="Ctrl+T", checked=is_shown)
        yield on_scan("design.scan-fainter", "Fainter Scan", partial(self._fade, -_FADE), shortcut="Ctrl+[")
        yield on_scan("design.scan-stronger", "Stronger Scan", partial(self._fade, _FADE), shortcut="Ctrl+]")
        on_source = partial(Command, menu="View/Real Ground", section=10, enabled=self._has_source)
        hint = "Show the map data that this map was made from, with its names."
        yield on_source(
            "design.show-source",
            "Show the Real Ground",
            self._toggle_source,
            shortcut="Ctrl+Shift+T",
            hint=hint,
            checked=lambda: self._source_opacity > 0,
        )
        for name, key, by in (("Fainter", "Alt+[", -_FADE), ("Stronger", "Alt+]", _FADE)):
            run = partial(self._fade_source, by)
            yield on_source(f"design.source-{name.lower()}", f"{name} Real Ground", run, shortcut=key)

    def attach(self, document: Document, view: MapView) -> None:
        self._at = document, view
        self.follow_edit()

    def detach(self) -> None:
        if self._at:
            self._at[1].lay_under(None)
            self._at[1].lay_over_terrain(None)
        self._at = None

    def follow_edit(self) -> None:
        if self._at:
            document, view = self._at
            tracing = document.scenario.tracing if self._is_shown else None
            scan = self._scan(document, Path(document.scenario.folder, tracing.picture)) if tracing else None
            if scan and tracing:
                scan.place(tracing)
            view.lay_under(scan)
            if opacity := self._source_opacity:
                self._source.show_source(
                    document.scenario, opacity / 100, is_labelled=view.is_layer_visible(Layer.PLACE_NAMES)
                )
            view.lay_over_terrain(self._source if opacity else None)

    def _has_source(self) -> bool:
        scenario = self._at and self._at[0].scenario
        return bool(scenario and scenario.site and scenario.source and scenario.source.sketch)

    @property
    def _source_opacity(self) -> int:
        scenario = self._at and self._at[0].scenario
        if scenario and scenario.source and scenario.source.opacity and source_backdrop(scenario):
            return scenario.source.opacity
        return 0

    def _toggle_source(self) -> None:
        self._fade_source(-100 if self._source_opacity else _USUAL_SOURCE)

    def _fade_source(self, by: int) -> None:
        assert self._at
        document = self._at[0]
        if source_backdrop(document.scenario):
            document.edit(
                "Fade the real ground",
                source_faded(document.scenario, self._source_opacity + by),
                merge="source",
            )
        else:
            self._shell.status("The real ground in this file is damaged. Import it again to mend it.")

    def _scan(self, document: Document, path: Path) -> Scan | None:
        if document not in self._scans or self._scans[document][0] != path:
            try:
                self._scans[document] = path, Scan(read_scan(path))
            except FileError as error:
                self._scans[document] = path, None
                self._shell.status(f"The scanned map {path.name} cannot be shown. {error.cause}")
        return self._scans[document][1]

    def _has_scan(self) -> bool:
        return bool(self._at and self._at[0].scenario.tracing)

    def _ask(self) -> None:
        from hexwright.editor.modes.design.tracing.dialog import TracingDialog

        assert self._at
        document = self._at[0]
        dialog = TracingDialog(self._shell, document)
        if accepted(dialog):
            # The file may have been put back or changed since it was read.
            self._scans.pop(document, None)
            self._is_shown = True
            document.edit("Trace a scanned map", dialog.scenario)
            self.follow_edit()

    def _toggle(self) -> None:
        self._is_shown = not self._is_shown
        self.follow_edit()

    def _fade(self, by: int) -> None:
        assert self._at
        document = self._at[0]
        if tracing := document.scenario.tracing:
            faded = changed(tracing, opacity=min(max(tracing.opacity + by, 5), 100))
            document.edit("Fade the scan", changed(document.scenario, tracing=faded), merge=self)
