"""The dialog that makes a map from real ground."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QTabWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.dialogs.importing.dialog import ImportDialog, number_box
from hexwright.editor.dialogs.importing.ground_form import GroundForm
from hexwright.editor.dialogs.importing.ground_view import GroundView
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import label, push_button
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.losses import Edited
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.formats.geo.dates import year_in
from hexwright.schema.formats.geo.drafting import Draft, Drafter, MapRequest
from hexwright.schema.formats.geo.elevation import Elevation, UnknownSystem, read_elevation
from hexwright.schema.formats.geo.extract import Bounds, Extract, TooMuchGround
from hexwright.schema.formats.geo.reading import read_extract
from hexwright.schema.formats.geo.reimporting import reimported
from hexwright.schema.formats.geo.request import data_of, elevations_of, request_of
from hexwright.schema.formats.geo.sketching import overview_of
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.formats.sketches import Sketch
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario, blank_scenario
from hexwright.schema.model.underlays import EARLIEST_YEAR, LATEST_YEAR, ROW_PITCH, Site

_MAP_DATA = "Map data (*.osm *.pbf *.gz *.bz2 *.geojson *.json *.geojsonl *.zip)"
_HEIGHTS = "Elevation grids (*.hgt *.asc *.zip *.gz)"
_WELCOME = """\
1.  Find the battlefield at openstreetmap.org.
2.  Zoom in until a few kilometres show, and press Export.
3.  Choose the map.osm file that you get.

GeoJSON, .osm.gz and .osm.pbf files will do as well."""
_AGAIN = "Your units, objectives, names and changes to the terrain will stay on their own ground."
_HINT = "Drag the grid to move it, a corner to scale it, and the round handle to turn it. The wheel zooms."
_NEAR = 10_000
"""Metres round the centre that are read of a file too big to read whole."""


class GroundDialog(ImportDialog):
    def __init__(self, shell: Shell, earlier: Scenario | None = None) -> None:
        """With an `earlier` scenario, it imports that one's ground again, and keeps the designer's edits."""
        super().__init__(shell, "Make a map from real ground", earlier.folder if earlier else "")
        self.request = request_of(earlier) if earlier else MapRequest(Site(), ImportMapping())
        self.extract: Extract | None = None
        self.draft: Draft | None = None
        self._earlier, self._drafter = earlier, Drafter()
        self._area: Bounds | None = None
        self._result: Edited | None = None
        self.form, self.ground, self.board = GroundForm(), GroundView(), MapView()
        self.form.chosen.connect(self._choose)
        self.ground.moved.connect(lambda site: self.wish(site=site))
        self._rise = number_box("Hill height", 0, 5000, " m", 5)
        self._rise.setSpecialValueText("Automatic")
        self._rise.valueChanged.connect(lambda metres: self.wish(rise=metres or None))
        self._heights = push_button("", self._toggle_heights, "A .hgt or .asc grid of heights gives hills.")
        self._lay_out()
        if earlier:
            self._start_from(earlier)
        else:
            self._use_ruleset(DEFAULT_RULESET)

    def _start_from(self, earlier: Scenario) -> None:
        def failed(error: HexwrightError) -> None:
            dialogs.tell(self, "The hills cannot be made again until their grid is added.", str(error))

        self.form.ruleset.setEnabled(False)
        self._tabs.setCurrentWidget(self.board)
        self.load_mapping()
        self.work(
            "heights", partial(elevations_of, earlier), lambda grids: self.wish(elevations=grids), failed
        )
        if earlier.source and earlier.source.file:
            self.open_file(data_of(earlier))

    def _lay_out(self) -> None:
        words = (
            ("Choose the data that this map was made from", _AGAIN)
            if self._earlier
            else ("Start from a piece of the real map", _WELCOME)
        )
        start = self.welcome(*words, {"Choose Map Data…": self._browse})
        self._tabs = QTabWidget()
        whole = push_button("Fit", self.ground.fit, "Bring the whole grid into view.")
        ground = column(Grow(self.ground), row(Grow(label(_HINT, "quiet")), whole, margin=4), spacing=0)
        self._tabs.addTab(holding(ground), "On the ground")
        self._tabs.addTab(self.board, "As a board")
        self._tabs.currentChanged.connect(self._show_board)
        self._rise_row = holding(row(label("Hills rise by", wrap=False), self._rise))
        files = row(push_button("Other Data…", self._browse), self.mapping_button())
        self.form.hills.addWidget(self._heights)
        self.form.hills.addWidget(self._rise_row)
        side = scrolling(column(self.form, None, files, margin=2))
        side.setFixedWidth(330)
        self.lay_out(start, row(self._tabs, side, spacing=14), "Import Again" if self._earlier else "Create")

    @property
    def scenario(self) -> Scenario:
        assert self._result
        return self._result.scenario

    @property
    def lost(self) -> tuple[str, ...]:
        """The designer's edits that could not be kept."""
        return self._result.lost if self._result else ()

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
            return extract, area, overview_of(extract, mapping, area)

        self.work("read", read, self._take_data, partial(self._not_read, path, near), f"Reading {path.name}…")

    def _not_read(self, path: Path, near: Bounds | None, error: HexwrightError) -> None:
        self.show_error(str(error))
        if isinstance(error, TooMuchGround) and not near and self._earlier:
            self.open_file(path, Bounds.around(self._centre, _NEAR))
        elif isinstance(error, TooMuchGround) and not near:
            prompt = "This file covers too much to show whole. Type the battle's latitude and longitude."
            if centre := parse_position(dialogs.ask(self, "Where is the battle?", prompt) or ""):
                self.open_file(path, Bounds.around(centre, _NEAR))

    def _take_data(self, found: tuple[Extract, Bounds, Sketch]) -> None:
        self.extract, self._area, sketch = found
        self.setWindowTitle(f"Make a map from {self.extract.file.name}")
        self.begin()
        self._take_sketch(sketch)
        if self._earlier:
            self.wish()
        else:
            self._go_to(LatLon(*(round(angle, 4) for angle in self._area.centre)))

    @property
    def _centre(self) -> LatLon:
        return LatLon(self.request.site.latitude, self.request.site.longitude)

    def _take_sketch(self, sketch: Sketch) -> None:
        assert self._area
        self.ground.show_ground(sketch, self._area)
        places = reversed([name for name in sketch.names if name.is_place][:2000])
        self.form.offer_places({text: self.ground.projection.place_of(at) for text, at, _ in places})
        self.ground.show_draft(self._result.scenario if self._result else None)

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
        request = self.request
        match what:
            case "centre" | "place":
                centre = parse_position(value)
                if centre and abs(centre.latitude) > 90:
                    centre = LatLon(*centre[::-1])
                if centre and abs(centre.latitude) <= 90 and abs(centre.longitude) <= 180:
                    self._go_to(centre)
                else:
                    self.show_error(f"{quoted(value)} is not a position. Write it as 50.015, 11.52.")
            case "hex_size" | "turn" | "size":
                self._place(**{what: value})
            case "year":
                self._take_year(value.strip())
            case "share":
                self.wish(shares=request.with_shares(value).shares)
            case "shares":
                self.wish(shares=value)
            case "ruleset":
                self._use_ruleset(value)
            case "modern":
                self.wish(modern=value)
            case "switch":
                self.wish(switches={**request.switches, value[0]: value[1]})

    def _take_year(self, text: str) -> None:
        year = int(text) if text.isdecimal() and len(text) < 5 else year_in(text)
        if not text or text.lower() == "today":
            self.wish(year=None)
        elif year is not None and EARLIEST_YEAR <= year <= LATEST_YEAR:
            self.wish(year=year)
        else:
            self.show_error(f"{quoted(text)} is not a year. Write it as 1944, or as 216 BC.")

    def _go_to(self, centre: LatLon) -> None:
        self._place(centre=centre)

    def _place(self, **where: Any) -> None:
        placed = self.request.placed(**where)
        self.wish(site=placed.site, board=placed.board)

    def _use_ruleset(self, ruleset: str) -> None:
        self.request = replace(self.request, ruleset=ruleset, switches={}, modern=None)
        self.load_mapping()

    def use_mapping(self, mapping: ImportMapping) -> None:
        request, site = self.request, self.request.site
        if self._earlier:
            # It may have been imported with a mapping of its own.
            mapping = request.mapping if self._earlier.source and self._earlier.source.mapping else mapping
        elif site.hex_size == request.mapping.hex_size:
            site = replace(site, hex_size=mapping.hex_size)
        switches = {
            rule.id: request.switches[rule.id] for rule in mapping.rules if rule.id in request.switches
        }
        if self.extract and self._area:
            self.work("sketch", partial(overview_of, self.extract, mapping, self._area), self._take_sketch)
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
            self.work("draft", partial(self._made, self.extract, request), self._take_draft, self._no_draft)

    def _made(self, extract: Extract, request: MapRequest) -> tuple[Draft, Edited]:
        draft = self._drafter.draft(extract, request)
        return draft, reimported(self._earlier, draft.scenario) if self._earlier else Edited(draft.scenario)

    def _take_draft(self, made: tuple[Draft, Edited]) -> None:
        self.draft, self._result = made
        draft = self.draft
        self.form.shares.show_draft(draft, self.request.shares)
        self.ground.show_draft(self.scenario)
        self._show_board()
        board, kilometres = draft.scenario.board, self.request.site.hex_size / 1000
        size = f"{board.columns * kilometres:.1f} × {board.rows * ROW_PITCH * kilometres:.1f} km"
        lost = [f"Not kept: {line}." for line in self.lost] or ["All your edits are kept."] * bool(
            self._earlier
        )
        self.report(f"{size}: {draft.summary}.", [*lost, *draft.notes])

    def _no_draft(self, error: HexwrightError) -> None:
        self.draft = self._result = None
        self.ground.show_draft(None)
        self._show_board()
        self.show_error(str(error))

    def _show_board(self) -> None:
        if self._tabs.currentWidget() is self.board:
            scenario = self._result.scenario if self._result else blank_scenario(self.request.board)
            self.board.show_scenario(scenario, rules_for(scenario))
