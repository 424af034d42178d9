"""Maps from real ground: `python benchmarks/ground.py M44_FOLDER GEOJSON`.

It measures the shares of terrain in published scenarios, and how soon the preview follows a slider.
"""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from hexwright.editor.dialogs.importing.ground_dialog import GroundDialog
from hexwright.editor.widgets.background import Background
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import NAMED_SIZES
from hexwright.schema.model.paths import networks
from hexwright.schema.opening import open_scenario

# By how a terrain is drawn, since scenarios have their own kinds of wood, hill and town.
LOOKS = {
    "wood": ("forest", "jungle", "wooded"),
    "town": ("town", "church", "ruins", "factory", "fortress"),
    "hill": ("hill", "mountain", "ridge", "escarpment"),
    "open": ("open",),
    "water": ("river", "stream", "lake", "pond", "ocean", "beach"),
}


def published(folder: Path) -> None:
    shares: dict[str, list[float]] = {kind: [] for kind in ("open", "wood", "town", "hill", "road")}
    for path in sorted(folder.glob("*.m44")):
        scenario = open_scenario(path).scenario
        if scenario.board.face not in ("countryside", "winter") or not scenario.units:
            continue
        types, hexes = rules_for(scenario).terrain, Counter[str]()
        for name in map(scenario.terrain_at, scenario.board.hexes()):
            look = f"{name} {types[name].look}"
            hexes.update(kind for kind, words in LOOKS.items() if any(word in look for word in words))
        hexes["road"] = len(networks(scenario.paths).get("road", ()))
        land = len(list(scenario.board.hexes())) - hexes["water"]
        for kind, found in shares.items():
            found.append(100 * hexes[kind] / land)
    print(
        f"Percent of the land in {len(shares['open'])} scenarios: least, 10th percentile, median, 90th, most"
    )
    for kind, found in shares.items():
        low, *_, high = statistics.quantiles(found, n=10)
        figures = (min(found), low, statistics.median(found), high, max(found))
        print(f"{kind:6}", *(f"{figure:4.0f}" for figure in figures))


def preview(data: Path) -> None:
    """From moving a slider to having painted the result, in the real dialog."""
    app, window = QApplication(), QWidget()
    window.resize(1366, 768)
    shell: Any = SimpleNamespace(widget=window, background=Background(window))
    dialog = GroundDialog(shell)

    def settle() -> None:
        while dialog.busy:
            time.sleep(0.002)
            app.processEvents()
        dialog.repaint()

    dialog.show()
    dialog.open_file(data)
    settle()
    tabs = dialog.findChildren(QTabWidget)[0]
    print("The preview after a slider (goal 0.3 s): median and slowest")
    for name in ("standard", "overlord"):
        dialog.form.chosen.emit("size", NAMED_SIZES[name])
        for tab in range(tabs.count()):
            tabs.setCurrentIndex(tab)
            settle()
            times = []
            for kind, slider in dialog.form.shares.sliders.items():
                for percent in (60, 90, 75) if kind == "open" else (3, 30, 12):
                    wall, cpu = time.perf_counter(), time.process_time()
                    slider.setValue(percent)
                    settle()
                    times.append((time.perf_counter() - wall, time.process_time() - cpu))
            walls, cpus = (f"{statistics.median(it):.3f} {max(it):.3f} s" for it in zip(*times, strict=True))
            print(f"{name:9} {tabs.tabText(tab):14} {walls}   CPU {cpus}")
    shell.background.close()


if __name__ == "__main__":
    published(Path(sys.argv[1]))
    preview(Path(sys.argv[2]))
