"""The dialog that makes a map from real ground."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QTabWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.dialogs.importing.backdrop import Backdrop, Sketch, sketch_of
from hexwright.editor.dialogs.importing.dialog import ImportDialog, number_box
from hexwright.editor.dialogs.importing.ground_form import GroundForm
from hexwright.editor.dialogs.importing.ground_view import GroundView
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.formats.geo.drafting import Draft, MapRequest, draft_map
from hexwright.schema.formats.geo.elevation import Elevation, UnknownSystem, read_elevation
from hexwright.schema.formats.geo.extract import Bounds, Extract, TooMuchGround
from hexwright.schema.formats.geo.projection import site_for
from hexwright.schema.formats.geo.reading import read_extract
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario, blank_scenario
from hexwright.schema.model.underlays import ROW_PITCH, Site

_MAP_DATA = "Map data (*.osm *.pbf *.gz *.bz2 *.geojson *.json *.geojsonl *.zip)"
_HEIGHTS = "Elevation grids (*.hgt *.asc *.zip *.gz)"
_WELCOME = """\
1.  Find the battlefield at openstreetmap.org.
2.  Zoom in until a few kilometres show, and press Export.
3.  Choose the map.osm file that you get.

GeoJSON, .osm.gz and .osm.pbf files will do as well."""
_HINT = "Drag the grid to move it, a corner to scale it, and the round handle to turn it. The wheel zooms."
_NEAR = 10_000
"""Metres round the centre that are read of a file too big to read whole."""


class GroundDialog(ImportDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Make a map from real ground")
        self.request = MapRequest(Site(), ImportMapping())
        self.extract: Extract | None = None
        self._area: Bounds | None = None
        self.draft: Draft | None = None
        self.form, self.ground, self.board = GroundForm(), GroundView(), MapView()
        self.form.chosen.connect(self._choose)
        self.ground.moved.connect(lambda site: self.wish(site=site))
        self._rise = number_box("Hill height", 0, 5000, " m", 5)
        self._rise.setSpecialValueText("Automatic")
        self._rise.valueChanged.connect(lambda metres: self.wish(rise=metres or None))
        self._heights = push_button("", self._toggle_heights, "A .hgt or .asc grid of heights gives hills.")
        self._lay_out()
        self._use_ruleset(DEFAULT_RULESET)

    def _lay_out(self) -> None:
        start = self.welcome(
            "Start from a piece of the real map", _WELCOME, {"Choose Map Data…": self._browse}
        )
        self._tabs = QTabWidget()
        whole = push_button("Fit", self.ground.fit, "Bring the whole grid into view.")
        ground = column(Grow(self.ground), row(Grow(label(_HINT, "quiet")), whole, margin=4), spacing=0)
        self._tabs.addTab(holding(ground), "On the ground")
        self._tabs.addTab(self.board, "As a board")
        self._tabs.currentChanged.connect(self._show_board)
        self._rise_row = holding(row(label("Hills rise by", wrap=False), self._rise))
        files = row(push_button("Other Data…", self._browse), self.mapping_button())
        side = scrolling(column(self.form, self._heights, self._rise_row, None, files, margin=2))
        side.setFixedWidth(330)
        self.lay_out(start, row(self._tabs, side, spacing=14), "Create")

    @property
    def scenario(self) -> Scenario:
        assert self.draft
        return self.draft.scenario

    @property
    def ruleset(self) -> str:
        return self.request.ruleset

    # The data

    def _browse(self) -> None:
        for path in self.choose_files("Choose map data", _MAP_DATA)[:1]:
            self.open_file(path)

    def open_file(self, path: Path, near: Bounds | None = None) -> None:
        mapping = self.request.mapping

        def read() -> tuple[Extract, Bounds, Sketch]:
            extract = read_extract(path, near, self.stop_if_closed)
            area = near or extract.core
            return extract, area, sketch_of(extract, mapping, area)

        self.work("read", read, self._take_data, partial(self._not_read, path, near), f"Reading {path.name}…")

    def _not_read(self, path: Path, near: Bounds | None, error: HexwrightError) -> None:
        self.show_error(str(error))
        if isinstance(error, TooMuchGround) and not near:
            prompt = "This file covers too much to show whole. Type the battle's latitude and longitude."
            if centre := parse_position(dialogs.ask(self, "Where is the battle?", prompt) or ""):
                self.open_file(path, Bounds.around(centre, _NEAR))

    def _take_data(self, found: tuple[Extract, Bounds, Sketch]) -> None:
        self.extract, self._area, sketch = found
        self.setWindowTitle(f"Make a map from {self.extract.file.name}")
        self.begin()
        self._take_sketch(sketch)
        self._go_to(LatLon(*(round(angle, 4) for angle in self._area.centre)))

    def _take_sketch(self, sketch: Sketch) -> None:
        self.ground.show_ground(Backdrop(sketch))
        self.form.offer_places({name: sketch.projection.place_of(at) for name, at in sketch.names[1999::-1]})
        self.ground.show_draft(self.draft.scenario if self.draft else None)

    def _toggle_heights(self) -> None:
        if self.request.elevations:
            self.wish(elevations=())
        elif paths := self.choose_files("Choose elevation grids", _HEIGHTS):
            self._read_heights(paths)

    def _read_heights(self, paths: list[Path], crs: str = "") -> None:
        def failed(error: HexwrightError) -> None:
            if not isinstance(error, UnknownSystem):
                dialogs.tell(self, "The elevation grid could not be read.", str(error))
            elif named := dialogs.ask(self, "Coordinate system", error.cause, crs or "EPSG:"):
                self._read_heights(paths, named)

        def done(grids: list[Elevation]) -> None:
            self.wish(elevations=grids)

        self.work("heights", lambda: [read_elevation(path, crs) for path in paths], done, failed, "Reading…")

    # The request

    def _choose(self, what: str, value: Any) -> None:
        request, site = self.request, self.request.site
        match what:
            case "centre" | "place":
                centre = parse_position(value)
                if centre and abs(centre.latitude) > 90:
                    centre = LatLon(*centre[::-1])
                if centre and abs(centre.latitude) <= 90 and abs(centre.longitude) <= 180:
                    self._go_to(centre)
                else:
                    self.show_error(f"{quoted(value)} is not a position. Write it as 50.015, 11.52.")
            case "hex_size" | "turn":
                self.wish(site=replace(site, **{what: value}))
            case "size":
                board, centre = Board(size=value), LatLon(site.latitude, site.longitude)
                self.wish(board=board, site=site_for(board, centre, site.hex_size, site.turn))
            case "ruleset":
                self._use_ruleset(value)
            case "modern":
                self.wish(modern=value)
            case "switch":
                self.wish(switches={**request.switches, value[0]: value[1]})

    def _go_to(self, centre: LatLon) -> None:
        site = self.request.site
        self.wish(site=site_for(self.request.board, centre, site.hex_size, site.turn))

    def _use_ruleset(self, ruleset: str) -> None:
        self.request = replace(self.request, ruleset=ruleset, switches={}, modern=None)
        self.load_mapping()

    def use_mapping(self, mapping: ImportMapping) -> None:
        request, site = self.request, self.request.site
        if site.hex_size == request.mapping.hex_size:
            site = replace(site, hex_size=mapping.hex_size)
        switches = {
            rule.id: request.switches[rule.id] for rule in mapping.rules if rule.id in request.switches
        }
        if self.extract and self._area:
            self.work("sketch", partial(sketch_of, self.extract, mapping, self._area), self._take_sketch)
        self.wish(mapping=mapping, site=site, switches=switches)

    def wish(self, **changes: Any) -> None:
        request = self.request = replace(self.request, **changes)
        self.form.show_request(request, placed=self.extract is not None)
        self._heights.setText(
            "Take the Hills Away" if request.elevations else "Add Hills from Elevation Data…"
        )
        self._rise_row.setVisible(bool(request.elevations))
        if self.extract:
            self.ground.show_grid(request.site, request.board)
            self.work("draft", partial(draft_map, self.extract, request), self._take_draft, self._no_draft)

    def _take_draft(self, draft: Draft) -> None:
        self.draft = draft
        self.ground.show_draft(draft.scenario)
        self._show_board()
        board, kilometres = draft.scenario.board, self.request.site.hex_size / 1000
        size = f"{board.columns * kilometres:.1f} × {board.rows * ROW_PITCH * kilometres:.1f} km"
        self.report(f"{size}: {draft.summary}.", draft.notes)

    def _no_draft(self, error: HexwrightError) -> None:
        self.draft = None
        self.ground.show_draft(None)
        self._show_board()
        self.show_error(str(error))

    def _show_board(self) -> None:
        if self._tabs.currentWidget() is self.board:
            scenario = self.draft.scenario if self.draft else blank_scenario(self.request.board)
            self.board.show_scenario(scenario, rules_for(scenario))
