"""How long packs and the library take: `python benchmarks/packs.py`.

Commands are timed with their start-up. The library is timed from its menu command to the first frame that has
every visible thumbnail, in a new process each time, so that only the cache on disk helps it.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from commands import compile_packages, measure

from hexwright.schema.catalog import library

BUILD_GOAL, LIBRARY_GOAL = 10, 1


def copies(folder: Path, count: int) -> list[Path]:
    """The bundled scenarios in turn, each with a variant file of its own."""
    from dataclasses import replace

    from hexwright.schema.model.variants import VariantUse
    from hexwright.schema.opening import open_scenario, save_scenario

    (folder / "rules").mkdir(parents=True)
    examples = [open_scenario(name) for name in library.bundled_files("scenario")]
    paths = [folder / f"battle-{number}.yaml" for number in range(count)]
    for path, example in zip(paths, islice(cycle(examples), count), strict=True):
        text = f"kind: variant\nid: {path.stem}\nname: Tally\nrules: {{counters: {{{path.stem}: {{}}}}}}\n"
        (folder / "rules" / path.name).write_text(text, "utf-8")
        uses = (*example.scenario.variants, VariantUse(use=f"rules/{path.name}"))
        save_scenario(replace(example.scenario, variants=uses), path, example.source)
    return paths


def open_library() -> None:
    """Prints the seconds to the first frame and to the last of the work, and CPU seconds to the first."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from hexwright.editor.app import DIALOGS, MODES, PANELS
    from hexwright.editor.window.main import MainWindow

    app = QApplication(["hexwright", "-platform", "offscreen"])
    window = MainWindow(MODES, PANELS, DIALOGS)
    window.resize(1366, 768)
    window.show()
    app.processEvents()

    def shown() -> None:
        dialog = QApplication.activeModalWidget()
        dialog.resize(1300, 730)
        dialog.grab()
        first, cpu = time.perf_counter() - start, time.process_time() - cpu_start
        while dialog.browser.scenarios.busy:
            app.processEvents()
        assert len(dialog.browser.scenarios.shown) >= 500
        print(first, time.perf_counter() - start, cpu)
        dialog.reject()

    QTimer.singleShot(0, shown)
    start, cpu_start = time.perf_counter(), time.process_time()
    window.commands.run("library")
    window.close()


def time_library(title: str, runs: int) -> None:
    command = [sys.executable, __file__, "library"]
    results = [subprocess.run(command, capture_output=True, check=True).stdout.split() for _ in range(runs)]
    first, last, cpu = (statistics.median(map(float, column)) for column in zip(*results, strict=True))
    print(f"{title:44} {first:5.2f} s   CPU {cpu:5.2f} s   all in by {last:5.2f} s")


def main() -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEXWRIGHT_HOME"] = str(Path(folder, "home"))
        pack, files = Path(folder, "fifty.hexpack"), copies(Path(folder, "desk"), 50)
        measure(
            f"pack build, 50 scenarios (goal {BUILD_GOAL} s)", "pack", "build", *files, "-o", pack, runs=3
        )
        measure("pack install, 50 scenarios", "pack", "install", pack, runs=3)
        copies(library.own_folder("scenario"), 450)
        time_library("library of 500, nothing cached", 1)
        time_library(f"library of 500, cached (goal {LIBRARY_GOAL} s)", 5)


if __name__ == "__main__":
    open_library() if sys.argv[1:] == ["library"] else main()
