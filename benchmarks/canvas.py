"""How fast the real window paints, pans, zooms and undoes on a big map: `python benchmarks/canvas.py [WORD]`.

A word keeps to the lines that have it. Times are CPU milliseconds of the window's thread for one frame, from the
mouse event until the map and the panels have been repainted. Each frame of a stroke moves one hex. The window is
1366×768, and off screen unless QT_QPA_PLATFORM says otherwise. Set QT_SCALE_FACTOR=2 for a high-density screen.
"""

import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path as FilePath

from frozendict import frozendict
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from hexwright.editor.app import launch
from hexwright.editor.art import geometry
from hexwright.editor.export.pictures import save_picture
from hexwright.editor.modes.design.items.base import Item
from hexwright.editor.modes.design.items.ground import EdgeItem, ObstacleItem, PathItem, TerrainItem
from hexwright.editor.modes.design.items.objectives import MedalItem, ZoneItem
from hexwright.editor.modes.design.items.troops import UnitItem
from hexwright.editor.modes.design.mode import DesignMode
from hexwright.editor.shell.document import Document
from hexwright.schema.base.hexes import Hex, line
from hexwright.schema.edits.terrain import paint
from hexwright.schema.model.board import Board, Size, TerrainMap
from hexwright.schema.model.scenario import Label, Obstacle, Path, Scenario, Unit
from hexwright.schema.opening import open_scenario

FRAME_GOAL, UNDO_GOAL = 16, 50
LEGEND = frozendict({"F": "forest", "T": "town", "H": "hill", "G": "hedgerow", "R": "river"})
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton

FOREST = TerrainItem("forest")
STROKES: dict[str, tuple[str, Item, int]] = {
    "forest": ("brush", FOREST, 1),
    "hills, size 3": ("brush", TerrainItem("hill"), 3),
    "forest, size 5": ("brush", FOREST, 5),
    "scatter, size 5": ("scatter", FOREST, 5),
    "line of town": ("line", TerrainItem("town"), 1),
    "river": ("brush", PathItem("river"), 1),
    "road": ("brush", PathItem("road"), 1),
    "wall": ("brush", EdgeItem("wall"), 1),
    "units": ("brush", UnitItem(Unit(side="axis", type="armor")), 1),
    "wire": ("brush", ObstacleItem("wire"), 1),
    "zone": ("brush", ZoneItem("entry", "allies"), 1),
    "medal": ("brush", MedalItem("majority", "allies"), 1),
    "eraser": ("eraser", FOREST, 1),
    "eraser, size 3": ("eraser", FOREST, 3),
    "rectangle": ("select", FOREST, 1),
    "lasso": ("lasso", FOREST, 1),
}
"""The tool, the item in hand and the size of the brush."""

Action = Callable[[], object]


def big_map(base: Scenario) -> Scenario:
    """100×100 with 500 units. Random terrain is the worst case, as hexes have the most different outlines."""
    dice, board = random.Random(1), Board(size=Size(100, 100))
    rows = tuple(tuple(dice.choice("......FFTHGR") for _ in board.row_hexes(row)) for row in range(100))
    hexes = list(board.hexes())
    return replace(
        base,
        board=board,
        map=TerrainMap(legend=LEGEND, rows=rows),
        units=tuple(
            Unit(at=at, side=dice.choice(("allies", "axis")), type=dice.choice(("infantry", "armor")))
            for at in dice.sample(hexes, 500)
        ),
        obstacles=tuple(
            Obstacle(at=at, type=dice.choice(("wire", "sandbag", "bunker"))) for at in dice.sample(hexes, 200)
        ),
        paths=tuple(
            Path(type=kind, route=tuple(line(*dice.sample(hexes, 2)))) for kind in ("road", "river") * 5
        ),
    )


def with_photographs(scenario: Scenario) -> Scenario:
    """With an art set of 12-megapixel photographs, as they come from a phone, and a hundred place names."""
    folder = FilePath(os.environ["HEXWRIGHT_HOME"])
    shown = {"terrain": ("open", "forest", "town", "hill", "hedgerow"), "units": ("infantry", "armor")}
    shown["obstacles"] = ("wire", "sandbag", "bunker")
    pictures = [
        {"file": f"{name}.jpg", "of": table, "type": name} for table in shown for name in shown[table]
    ]
    for picture in pictures:
        Image.effect_noise((400, 300), 60).resize((4000, 3000)).convert("RGB").save(folder / picture["file"])
    (folder / "photos.yaml").write_text(
        json.dumps({"kind": "art-set", "name": "Photos", "pictures": pictures})
    )
    named = random.Random(2).sample(list(scenario.board.hexes()), 100)
    labels = tuple(Label(at=at, text="Neudrossenfeld") for at in named)
    return replace(scenario, art=str(folder / "photos.yaml"), labels=labels)


def frame(action: Action) -> float:
    start = time.thread_time()
    action()
    QApplication.processEvents()
    return 1000 * (time.thread_time() - start)


def report(name: str, actions: Iterable[Action], goal: float | None = FRAME_GOAL) -> None:
    times = sorted(map(frame, actions))
    usual = times[int(0.95 * len(times))]
    verdict = "" if goal is None else "ok" if usual <= goal else f"over {goal}"
    print(f"{name:34}{statistics.median(times):8.1f}{usual:8.1f}{times[-1]:8.1f}  {verdict}", flush=True)


class Designer:
    """Works the window by its commands and by mouse events. Each job leaves the map as it found it."""

    def __init__(self, scenario: Scenario) -> None:
        self.window, self.document = launch([]), Document(scenario)
        # The window would put a fault in a dialog, and wait for ever.
        sys.excepthook = sys.__excepthook__
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 768)
        QApplication.processEvents()
        self.view = self.window.add(self.document).view
        assert isinstance(self.window.mode, DesignMode)
        self.state = self.window.mode.state

    def command(self, name: str) -> Action:
        return partial(self.window.commands.run, name)

    def rest(self) -> None:
        """Wait, as a person would, for the checks and for the tiles that are made between frames."""
        end = time.perf_counter() + 0.3
        while self.window.busy or not self.view.is_sharp or time.perf_counter() < end:
            QApplication.processEvents()
            time.sleep(0.001)

    def start_again(self, zoom: float | None = 0.4) -> None:
        self.document.history.setIndex(0)
        self.state.select(())
        self.view.fit()
        QApplication.processEvents()
        if zoom:
            self.view.set_zoom(zoom)
        self.rest()

    def mouse(self, kind: QEvent.Type, spot: QPointF, button: Qt.MouseButton, held: Qt.MouseButton) -> None:
        port, point = self.view.viewport(), self.view.mapFromScene(spot)
        event = QMouseEvent(
            kind, point, port.mapToGlobal(point), button, held, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(port, event)

    def take(self, tool: str, item: Item, size: int) -> None:
        self.state.picked.emit(item)
        self.state.set_size(size)
        self.window.commands.run(f"design.{tool}")

    def moves(self, way: list[QPointF], held: Qt.MouseButton = NO_BUTTON) -> Iterator[Action]:
        return (partial(self.mouse, QEvent.Type.MouseMove, spot, NO_BUTTON, held) for spot in way)

    def drag(self, way: list[QPointF]) -> Iterator[Action]:
        yield partial(self.mouse, QEvent.Type.MouseButtonPress, way[0], LEFT, LEFT)
        yield from self.moves(way[1:], LEFT)
        yield partial(self.mouse, QEvent.Type.MouseButtonRelease, way[-1], LEFT, NO_BUTTON)

    def way(self, *, by_corners: bool = False) -> list[QPointF]:
        """A Z across the middle of the map, from a hex with nothing on it to drag."""
        stops = Hex(42, 84), Hex(42, 116), Hex(56, 84), Hex(56, 116)
        hexes = [stops[0], *(at for leg in range(3) for at in line(stops[leg], stops[leg + 1])[1:])]
        taken = {piece.at for piece in (*self.document.scenario.units, *self.document.scenario.obstacles)}
        while hexes[0] in taken:
            del hexes[0]
        return [geometry.corners(at)[0] if by_corners else geometry.centre(at) for at in hexes]

    def stroke(self, name: str, tool: str, item: Item, size: int, zoom: float | None = 0.4) -> None:
        self.start_again(zoom)
        self.take(tool, item, size)
        way = self.way(by_corners=isinstance(item, EdgeItem))
        self.rest()
        report(f"{name}: hover", self.moves(way[::-1]))
        report(f"{name}: stroke", self.drag(way))
        self.rest()
        if self.document.history.canUndo():
            report(f"{name}: undo, redo", map(self.command, ["undo", "redo"] * 2), UNDO_GOAL)

    def flood(self, name: str) -> None:
        for radius in (12, 30):
            self.start_again()
            scenario, middle = self.document.scenario, Hex(50, 100)
            plain = [at for at in scenario.board.hexes() if at.distance(middle) <= radius]
            self.document.edit("Clear", paint(scenario, self.document.rules, plain, "beach"))
            self.take("fill", FOREST, 1)
            self.rest()
            title = f"{name} {len(plain):,} hexes"
            report(f"{title}: click", self.drag([geometry.centre(middle)]), None)
            self.rest()
            report(f"{title}: undo, redo", map(self.command, ["undo", "redo"] * 3), UNDO_GOAL)

    def select_all(self, name: str) -> None:
        self.start_again()
        for command in ("select-all", "copy", "select-none"):
            report(f"{name}: {command}", [self.command(f"design.{command}")], None)

    def pan(self, name: str, zoom: float) -> None:
        self.start_again(zoom)
        ways = [1] * 30 + [-1] * 60 + [1] * 30
        report(name, (partial(self.view.pan_by, QPoint(way * 18, way * 9)) for way in ways))

    def zoom(self, name: str) -> None:
        self.start_again(None)
        report(name, [self.view.zoom_in] * 14 + [self.view.zoom_out] * 14)

    def photographs(self, name: str) -> None:
        self.start_again()
        dressed, plain = with_photographs(self.document.scenario), self.document.scenario
        report(f"{name}: choose the set", [partial(self.document.edit, "Art set", dressed)], None)
        self.document.history.clear()
        for stroke in ("forest", "units"):
            self.stroke(f"{name}, {stroke}", *STROKES[stroke])
        self.pan(f"{name}: pan at 40%", 0.4)
        self.pan(f"{name}: pan at 100%", 1.0)
        self.zoom(f"{name}: zoom")
        self.document.edit("Art set", plain)
        self.document.history.clear()

    def export(self, name: str) -> None:
        path = FilePath(os.environ["HEXWRIGHT_HOME"], "map.png")
        report(name, [partial(save_picture, self.document.scenario, self.document.rules, path)], None)


def main(word: str) -> None:
    designer = Designer(big_map(open_scenario("sword-beach").scenario))
    jobs: dict[str, Callable[[str], None]] = {
        **{name: partial(designer.stroke, tool=t, item=i, size=s) for name, (t, i, s) in STROKES.items()},
        "forest, whole map": partial(designer.stroke, tool="brush", item=FOREST, size=1, zoom=None),
        "flood": designer.flood,
        "whole map": designer.select_all,
        "pan at 40%": partial(designer.pan, zoom=0.4),
        "pan at 100%": partial(designer.pan, zoom=1.0),
        "zoom": designer.zoom,
        "photographs": designer.photographs,
        "export PNG": designer.export,
    }
    print(f"{'100×100 with 500 units':34}{'median':>8}{'95%':>8}{'worst':>8}")
    for name, job in jobs.items():
        if word in name:
            job(name)
    designer.document.history.setClean()
    designer.window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["HEXWRIGHT_ESTIMATE"] = "off"  # Its workers would compete for the cores.
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        main(" ".join(sys.argv[1:]))
