"""How fast the map is shown, painted, panned and zoomed: `python benchmarks/canvas.py`.

Times are CPU milliseconds for one frame, from the input to the finished repaint, in a 1400×850 view.
Set QT_SCALE_FACTOR=2 to measure a high-density screen.
"""

import os
import random
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from hexwright.editor.canvas import MapView, marks
from hexwright.schema.board import Board, Size, TerrainMap
from hexwright.schema.hexes import Hex, line
from hexwright.schema.model import Obstacle, Path, Scenario, Unit
from hexwright.schema.opening import open_scenario
from hexwright.schema.rulebook import rules_for

FRAME_GOAL, SHOW_GOAL = 16, 1000
LEGEND = {"F": "forest", "T": "town", "H": "hill", "G": "hedgerow", "R": "river"}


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
        paths=tuple(Path(type="road", route=tuple(line(*dice.sample(hexes, 2)))) for _ in range(10)),
    )


def painted(scenario: Scenario, place: Hex, symbol: str) -> Scenario:
    rows = list(scenario.map.rows)
    row, index = rows[place.row], place.col // 2
    rows[place.row] = (*row[:index], symbol, *row[index + 1 :])
    return replace(scenario, map=TerrainMap(legend=LEGEND, rows=tuple(rows)))


def frame(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents()
    return 1000 * (time.process_time() - start)


def idle(seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        QApplication.processEvents()


def report(name: str, actions: Iterable[Callable[[], object]], goal: float = FRAME_GOAL) -> None:
    times = []
    for action in actions:
        times.append(frame(action))
        # One turn of the event loop, as between two mouse events.
        QApplication.processEvents()
    usual = sorted(times)[int(0.95 * len(times))]
    verdict = "ok" if usual <= goal else "SLOW"
    median = statistics.median(times)
    print(f"{name:32} median {median:6.1f}  95% {usual:6.1f}  worst {max(times):6.1f}  {verdict}")


def stroke(view: MapView, symbols: str) -> Iterable[Callable[[], object]]:
    middle, rules = view.hex_at(view.viewport().rect().center()), rules_for(view.scenario)
    for rows, symbol in enumerate(symbols, start=-2):
        for cols in range(-8, 9, 2):
            place = middle.shifted(rows, cols + rows % 2)
            yield partial(view.show_scenario, painted(view.scenario, place, symbol), rules)


def drag(view: MapView) -> Iterable[Callable[[], object]]:
    return [partial(view.pan_by, QPoint(way * 18, way * 9)) for way in [1] * 30 + [-1] * 60 + [1] * 30]


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([])
    small = open_scenario("sword-beach").scenario
    rules = rules_for(small)
    for name, scenario in (("standard", small), ("100×100", big_map(small))):
        view = MapView()
        view.resize(1400, 850)
        view.show()
        idle(0.1)
        report(f"{name}: show", [partial(view.show_scenario, scenario, rules)], SHOW_GOAL)
        report(f"{name}: stroke, whole board", stroke(view, "FHTR"))
        report(f"{name}: pan, whole board", drag(view))
        heat = [marks.Tint(list(scenario.board.hexes()))]
        report(f"{name}: tint every hex", [partial(view.set_marks, "heat", heat)], SHOW_GOAL)
        view.clear_marks()
        report(f"{name}: zoom", [view.zoom_in] * 14 + [view.zoom_out] * 14)
        view.actual_size()
        idle(1.5)
        report(f"{name}: stroke at 100%", stroke(view, "HGRF"))
        report(f"{name}: pan at 100%", drag(view))
        view.close()


if __name__ == "__main__":
    main()
