"""Random gestures in the whole window, watching for exceptions, crashes and hangs.

    python benchmarks/gestures.py [--gestures 10000] [--seed 0] [--jobs 2]

Each sitting is a process of its own, off screen and in a scratch home. It opens the next bundled scenario in the
next mode, makes its gestures, checks that each open scenario can be saved and undone whole, and quits.
A fault is shown with the gestures that led to it. The window's timers make a rerun alike, but not identical.
"""

import argparse
import faulthandler
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, repeat
from pathlib import Path
from random import Random

os.environ["QT_QPA_PLATFORM"] = "offscreen"
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from monkey import LEAVING, Gesture, Monkey, shown
from PySide6.QtCore import QObject, QThread, QTimer, QUrl, Slot, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QAbstractButton, QApplication

from hexwright.editor.app import launch
from hexwright.editor.shell.document import Document
from hexwright.editor.window.menus import mode_command_id
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.model.scenario import Scenario, read_scenario
from hexwright.schema.opening import source_of

Happenings = list[tuple[str, object]]

SITTING = 250
HANG, FREEZE = 300, 20
"""Seconds that the window may take over one event: by the clock, on a busy machine, and in CPU time."""
STAY = 30
"""Gestures before it goes back to the sitting's own mode."""
OFF_SCREEN = re.compile("This plugin does not support|Mouse event at")
"""Qt's remarks on how it is being run."""


def lay_out_samples(folder: Path) -> None:
    """A file of each kind, for the dialogs that ask for one."""
    from support.commands import run
    from support.ground import valley, write_geojson
    from support.m44 import busy_m44, write_m44

    write_geojson(folder, valley())
    write_m44(folder, busy_m44())
    (folder / "forces.csv").write_text("side,type,strength\naxis,tanks,30\nallies,rifles,450\n", "utf-8")
    heading = "ncols 2\nnrows 2\nxllcorner -0.4\nyllcorner 49.1\ncellsize 0.1\n"
    (folder / "heights.asc").write_text(f"{heading}10 90\n40 200\n", "utf-8")
    (folder / "broken.yaml").write_text("kind: scenario\nsides: [", "utf-8")
    for kind in ("scenario", "variant", "ruleset"):
        for path in list(library.files_of(kind).values())[:2]:
            shutil.copy(path, folder / f"own-{path.name}")
    scan = QImage(400, 300, QImage.Format.Format_RGB32)
    scan.fill("tan")
    scan.save(str(folder / "scan.png"))
    run("play", "pegasus-bridge", "--seed", "1", "--log", folder / "game.json")


class Sitting(QObject):
    """Writes each thing that happens to standard output, as a line of JSON."""

    def __init__(self, seed: int, gestures: int, folder: Path) -> None:
        self.window = launch([])
        super().__init__()
        self.window.showNormal()
        self.window.resize(1366, 768)
        self._mishaps, sys.excepthook = sys.excepthook, self._failed
        threading.excepthook = lambda fault: self._failed(*fault[:3])
        sys.unraisablehook = lambda fault: self._failed(fault.exc_type, fault.exc_value, fault.exc_traceback)
        qInstallMessageHandler(lambda _kind, _place, text: OFF_SCREEN.match(text) or self.say("qt", text))
        for scheme in ("file", "http", "https", "mailto"):
            QDesktopServices.setUrlHandler(scheme, self, "ignore")
        self.monkey = Monkey(self.window, Random(seed), folder, lambda text: self.say("did", text))
        self._as_opened: dict[Document, Scenario] = {}
        self._events = self._script(seed, gestures)
        self._sending: list[int] = []
        """The depth of event loops at which each event that has not returned was sent."""
        self._clock = time.thread_time()
        QTimer.singleShot(0, self._step)

    @Slot(QUrl)
    def ignore(self, url: QUrl) -> None:
        """No other program is started."""

    def say(self, kind: str, value: object) -> None:
        print(json.dumps([kind, value]), flush=True)

    def _failed(self, kind, error, trace) -> None:
        if isinstance(error, HexwrightError):
            self._mishaps(kind, error, trace)
        else:
            self.say("fault", "".join(traceback.format_exception(kind, error, trace)))

    def _script(self, seed: int, gestures: int) -> Gesture:
        window, monkey = self.window, self.monkey
        names, modes = sorted(library.files_of("scenario")), list(window.modes.values())
        name, mode = names[seed % len(names)], modes[(seed + seed // len(names)) % len(modes)]
        self.say("sitting", f"{name} in {mode.id}")
        self.say("commands", [command.id for command in window.commands if command.id != LEAVING])
        yield lambda: window.files.open(name)
        due = 0
        for number in range(gestures):
            for document in window.documents:
                if not document.history.count():
                    self._as_opened.setdefault(document, document.scenario)
            front = QApplication.activeModalWidget() or window
            is_free = front is window and not QApplication.activePopupWidget()
            if not QApplication.activeWindow():
                yield front.activateWindow
            if is_free and monkey.chance.random() < (0.03 if window.tab else 0.2):
                yield lambda: window.files.open(name)
                is_free = not QApplication.activeModalWidget()
            if is_free and number >= due and window.tab and window.mode is not mode:
                due = number + STAY
                yield from monkey.run(mode_command_id(mode))
            else:
                yield from monkey.gesture()
            where = (
                type(front).__name__ if front is not window else window.mode.id if window.mode else "start"
            )
            self.say("gesture", where)
            if not shown(window):
                return
        yield from self._leave()

    def _check(self, document: Document) -> None:
        saved = read_scenario(source_of(document.scenario, document.source).data)
        if write_record(saved) != write_record(document.scenario):
            self.say("fault", f"{document.name} would not reopen as it was saved")
        # Saving in another folder rewrites the names of files.
        if document in self._as_opened and not document.path:
            if not document.modified and document.scenario != self._as_opened[document]:
                self.say("fault", f"{document.name} has changed, and is not marked as modified")
            steps = document.history.index()
            document.history.setIndex(0)
            if document.scenario != self._as_opened[document]:
                self.say("fault", f"Undoing everything did not restore {document.name}")
            document.history.setIndex(steps)

    def _leave(self) -> Gesture:
        window, monkey = self.window, self.monkey
        if not QApplication.activeModalWidget() and window.tab:
            yield partial(window.switch_mode, window.first_mode.id)
            for document in window.documents:
                yield partial(self._check, document)
        for _ in range(200):
            front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
            buttons = front.findChildren(QAbstractButton) if front else []
            if not shown(window):
                return
            if button := next((each for each in buttons if each.text() == "Don't Save"), None):
                yield from monkey.press(button)
            else:
                yield front.close if front else window.close
            time.sleep(0.02)
        self.say("fault", "The window would not close")

    def _step(self) -> None:
        faulthandler.dump_traceback_later(HANG, exit=True)
        QTimer.singleShot(2, self._step)
        self._clock, before = time.thread_time(), self._clock
        if self._clock - before > 1:
            self.say("slow", self._clock - before)
        if self._clock - before > FREEZE:
            self.say("fault", "The window froze")
        # An event is over when it returns, or when it has opened a dialog's loop.
        depth = QThread.currentThread().loopLevel()
        if self._sending and self._sending[-1] >= depth:
            return
        if send := next(self._events, None):
            self._sending.append(depth)
            try:
                send()
            finally:
                self._sending.pop()
        else:
            QApplication.exit()


def sit(seed: int, gestures: int) -> None:
    faulthandler.enable()
    sitting = Sitting(seed, gestures, Path.cwd())
    QApplication.exec()
    if shown(sitting.window):
        sitting.window.pages.dispose()
        for mode in sitting.window.modes.values():
            mode.close()
    sitting.window.background.close()


def watch(seed: int, gestures: int, samples: Path) -> Happenings:
    """What happened in a sitting."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = shutil.copytree(samples, Path(scratch, "files"))
        homes = ("HOME", "USERPROFILE", "HEXWRIGHT_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA")
        estimate = {"HEXWRIGHT_ESTIMATE": "off" if seed % 7 else "on"}
        command = [
            sys.executable,
            Path(__file__).resolve(),
            "--sit",
            f"--seed={seed}",
            f"--gestures={gestures}",
        ]
        # Not pipes, which a picture that is still being exported would hold open.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            environment = os.environ | dict.fromkeys(homes, scratch) | estimate
            try:
                status = subprocess.call(
                    command, cwd=folder, env=environment, stdout=out, stderr=errors, timeout=10 * HANG
                )
            except subprocess.TimeoutExpired:
                status = "a sitting that never ended"
            out.seek(0)
            errors.seek(0)
            happened = [tuple(json.loads(line)) for line in out if line.startswith(b'["')]
            said = errors.read().decode("utf-8", "replace")
    if status or "Traceback" in said:
        happened.append(("fault", f"{said[:6000]}\nA crash or a hang: it ended with {status}"))
    return happened


def sittings(gestures: int, first_seed: int, jobs: int) -> Iterator[tuple[int, Happenings]]:
    """Each with its seed. What one cut short did not make, later ones do."""
    seeds = count(first_seed)
    with tempfile.TemporaryDirectory() as samples, ThreadPoolExecutor(jobs) as pool:
        lay_out_samples(Path(samples))
        while gestures > 0:
            due = gestures
            sizes = {next(seeds): min(SITTING, due - done) for done in range(0, due, SITTING)}
            for seed, happened in zip(
                sizes, pool.map(watch, sizes, sizes.values(), repeat(Path(samples))), strict=True
            ):
                gestures -= sum(kind == "gesture" for kind, _ in happened)
                yield seed, happened
            if gestures == due:
                return


def main(gestures: int, first_seed: int, jobs: int) -> int:
    places, warnings, faults, commands, chosen = Counter(), Counter(), Counter(), set(), set()
    slowest = (0.0, "")
    for seed, happened in sittings(gestures, first_seed, jobs):
        lately, title = [], ""
        for kind, value in happened:
            if kind == "sitting":
                title = value
            elif kind == "commands":
                commands.update(value)
            elif kind == "did":
                lately.append(value)
                chosen.add(value.removeprefix("command "))
            elif kind == "slow":
                slowest = max(slowest, (value, "; ".join(lately[-2:])))
            elif kind == "fault":
                same = "\n".join(value.splitlines()[-4:])
                faults[same] += 1
                if faults[same] == 1:
                    print(f"FAULT with seed {seed}, after: {'; '.join(lately[-12:])}\n{value}")
            else:
                (places if kind == "gesture" else warnings)[value] += 1
        print(f"{places.total():6} after seed {seed}: {title}", flush=True)
    print(f"{places.total():,} gestures: {dict(places.most_common())}")
    print(f"{len(commands & chosen)} of {len(commands)} commands. Never chosen: {sorted(commands - chosen)}")
    if slowest[0]:
        print(f"The longest wait was {slowest[0]:.1f} s of CPU time, after: {slowest[1]}")
    for text, times in warnings.most_common(12):
        print(f"Qt said {times} times: {text[:200]}")
    print(f"{faults.total()} faults, of {len(faults)} kinds")
    return 1 if faults else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--gestures", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first sitting")
    parser.add_argument("--jobs", type=int, default=2, help="sittings at once")
    parser.add_argument("--sit", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    sys.exit(sit(given.seed, given.gestures) if given.sit else main(given.gestures, given.seed, given.jobs))
