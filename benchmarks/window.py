"""How fast the whole editor starts, opens a big map and undoes: `python benchmarks/window.py`.

It runs off screen unless QT_QPA_PLATFORM says otherwise. Times are given by the clock and in CPU time: on a
busy machine, trust the second. Memory needs Linux or macOS.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from canvas import big_map
from PySide6.QtWidgets import QApplication

from hexwright.editor.app import launch
from hexwright.editor.window.main import MainWindow
from hexwright.schema.edits.pieces import move_unit
from hexwright.schema.edits.terrain import paint
from hexwright.schema.opening import open_scenario, save_scenario

START = """
import time
from hexwright.cli import main
from PySide6.QtWidgets import QApplication

def until_drawn():
    window = next(each for each in QApplication.topLevelWidgets() if each.inherits("QMainWindow"))
    while not window.pages.count():
        QApplication.processEvents()
    window.repaint()
    print(time.process_time(), flush=True)
    window.close()
    return 0

QApplication.exec = until_drawn
main()
"""
"""The `hexwright` command itself, with an event loop that ends once the window is drawn."""

Times = tuple[float, float]


def report(
    what: str, times: list[Times], goal: float, pick: Callable[[list[float]], float] = statistics.median
) -> None:
    clock, cpu = (1000 * pick(list(each)) for each in zip(*times, strict=True))
    print(f"{what:<58}{clock:8.0f}{cpu:8.0f}{goal:8.0f}")


def timed(job: Callable[[], object], cpu: Callable[[], float] = time.process_time) -> Times:
    """From the start of a job until the window has shown its result."""
    before = time.perf_counter(), cpu()
    job()
    QApplication.processEvents()
    QApplication.processEvents()
    return time.perf_counter() - before[0], cpu() - before[1]


def start(*files: str) -> Times:
    began = time.perf_counter()
    command = [sys.executable, "-c", START, *files]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        cpu = float(process.stdout.readline())
        return time.perf_counter() - began, cpu


def settle(window: MainWindow) -> None:
    while window.busy:
        QApplication.processEvents()
        time.sleep(0.002)


def editor_of(window: MainWindow) -> Callable[[], None]:
    """Makes a random edit each time it is called: mostly paint, sometimes a unit moved."""
    document, dice = window.document, random.Random(1)
    assert document
    hexes = list(document.scenario.board.hexes())

    def edit() -> None:
        scenario, place = document.scenario, dice.choice(hexes)
        if dice.random() < 0.2:
            document.edit("Move", move_unit(scenario, dice.randrange(len(scenario.units)), place))
        else:
            terrain = "town" if scenario.terrain_at(place) == "forest" else "forest"
            document.edit("Paint", paint(scenario, document.rules, [place], terrain))

    return edit


def while_checking(window: MainWindow, edit: Callable[[], None], job: Callable[[], object]) -> list[Times]:
    """How long the window takes over a job, done again and again while a check runs."""
    edit()
    while not window.background.busy:
        QApplication.processEvents()
        time.sleep(0.002)
    times = []
    while window.background.busy:
        # The pause is part of the measure, since the thread must win Python back after it.
        clock, cpu = timed(lambda: (time.sleep(0.004), job()), time.thread_time)
        times.append((clock - 0.004, cpu))
    settle(window)
    return times


def main(folder: Path) -> None:
    print(f"{'milliseconds':<58}{'clock':>8}{'CPU':>8}{'goal':>8}")
    start("sword-beach")
    report("Process start to start page", [start() for _ in range(5)], 1500)
    report("Process start to Sword Beach drawn", [start("sword-beach") for _ in range(5)], 1500)

    path = folder / "big.yaml"
    save_scenario(big_map(open_scenario("sword-beach").scenario), path)
    window = launch([])
    timed(lambda: None)
    print("100×100 with 500 units")
    report("  Open and draw", [timed(lambda: window.files.open(path))], 2000)
    settle(window)
    edit = editor_of(window)
    report("  Longest stall during a check", while_checking(window, edit, lambda: None), 16, max)
    strokes = while_checking(window, edit, edit)
    report(f"  Edit and repaint during a check, median of {len(strokes)}", strokes, 16)
    report("  Edit and repaint during a check, longest", strokes, 16, max)
    report("  Edit and repaint, median of 1,000", [timed(edit, time.thread_time) for _ in range(1000)], 16)
    settle(window)
    undos = [timed(lambda: window.commands.run("undo"), time.thread_time) for _ in range(100)]
    report("  Undo and repaint, median of 100", undos, 50)
    report("  Undo and repaint, longest", undos, 50, max)
    settle(window)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"  Peak memory after those edits: {peak:.0f} MB (goal 400)")
    for document in window.documents:
        document.history.setClean()
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["HEXWRIGHT_ESTIMATE"] = "off"  # Its workers would compete for the cores.
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        # An installed copy has its bytecode. Here the first start, which is not counted, writes it.
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(home, "bytecode"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        main(Path(home))
