"""Does a designer's main job with the built application: `python tools/app/smoke.py dist/Hexwright-….zip`.

It unpacks the zip away from the project, and runs it with no Python on the path and next to no environment.
Pictures of the window go to a folder beside the zip. On Linux it needs a display and `xdotool`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from PIL import ImageGrab
from pypdf import PdfReader

from hexwright.editor.export.playable.bundle import packed, python_files
from hexwright.engine.play.logs import engine_checksum

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
from support.commands import answer
from support.ground import CENTRE, HEX, Osm, ring, valley, write_geojson
from support.m44 import busy_m44, write_m44

PATIENCE = 120
"""Seconds."""


class Application:
    def __init__(self, zipped: Path, folder: Path) -> None:
        unpacked, self.work = folder / "Zoë's programs", folder / "work"
        self.work.mkdir()
        if sys.platform == "win32":
            shutil.unpack_archive(zipped, unpacked)
        else:
            subprocess.run(["unzip", "-q", zipped, "-d", unpacked], check=True)
        self.bundle = unpacked / "Hexwright.app"
        self.programs = self.bundle / "Contents/MacOS" if sys.platform == "darwin" else unpacked / "Hexwright"
        self.home = folder / "home"
        kept = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "USERNAME")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "PATH"), str(folder))
        self.environment["HEXWRIGHT_HOME"] = str(self.home)

    def run(self, *arguments: object) -> str:
        print("hexwright", *map(ascii, map(str, arguments)), flush=True)
        done = subprocess.run(
            [self.programs / "hexwright", *map(str, arguments)],
            cwd=self.work,
            env=self.environment,
            capture_output=True,
            timeout=PATIENCE,
        )
        said = (done.stdout + done.stderr).decode("utf-8", "replace")
        assert done.returncode == 0 and "Traceback" not in said, said
        return done.stdout.decode("utf-8", "replace")

    def answer(self, *arguments: object) -> Any:
        return json.loads(self.run(*arguments, "--json"))

    def has_opened(self, name: str) -> bool:
        try:
            recent = json.loads((self.home / "settings.json").read_bytes()).get("recent", [])
        except OSError:
            return False
        return name in [Path(each).name for each in recent]

    @contextmanager
    def window(self, file: Path) -> Iterator[None]:
        log = self.work / "window.log"
        with log.open("wb") as errors:
            command = [self.programs / "hexwright-editor", file]
            process = subprocess.Popen(command, cwd=self.work, env=self.environment, stderr=errors)
        try:
            wait_until("the window opens its file", lambda: self.has_opened(file.name))
            yield
            assert process.poll() is None, "The window has closed."
        finally:
            process.kill()
            process.wait()
            print(said := log.read_text("ascii", "replace"), end="")
        assert "Traceback" not in said


def wait_until(what: str, is_so: Callable[[], object]) -> None:
    print(f"Waiting until {what}", flush=True)
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, f"It never happened that {what}."
        time.sleep(0.2)


def check_commands(app: Application) -> None:
    work = app.work
    listed = app.answer("list")
    assert listed == answer("list"), "It does not have all that is bundled."
    assert "launcher" in app.run("--help")
    app.run("validate", *(each["id"] for each in (*listed["scenarios"], *listed["campaigns"])))
    app.run("schema")

    app.run("convert", write_m44(work, busy_m44()), "Mühle.yaml")
    app.run("validate", "Mühle.yaml")
    osm = Osm()
    osm.way(*ring("C2", 320, 260), landuse="forest")
    for ground in (write_geojson(work, valley()), osm.write(work)):
        made = work / f"{ground.name}.yaml"
        app.run("import-map", ground, "--center", "{},{}".format(*CENTRE), "--hex-size", HEX, "-o", made)
        assert "forest" in made.read_text("utf-8")
    # As a spreadsheet on Windows saves it.
    (work / "forces.csv").write_text("side,type,hex,name\naxis,armor,A1,Kampfgruppe Müller\n", "cp1252")
    app.run("import-forces", "forces.csv", made, "-o", made)
    assert "Müller" in made.read_text("utf-8")
    book = Workbook()
    for row in (("side", "type", "hex"), ("allies", "artillery", "B9")):
        book.worksheets[0].append(row)
    book.save(work / "forces.xlsx")
    app.run("import-forces", "forces.xlsx", made, "-o", made)
    assert "artillery" in made.read_text("utf-8")

    app.run("play", "mill-lane", "--seed", 1, "--log", "game.json")
    assert engine_checksum() in (work / "game.json").read_text("utf-8")
    app.run("replay", "game.json")
    games = ("balance", "pegasus-bridge", "--games", 12)
    theirs, ours = app.answer(*games, "--jobs", 2), answer(*games, "--jobs", 1)
    assert all(theirs[key] == ours[key] for key in ("games", "wins", "mean_turns")), (theirs, ours)

    app.run("render", "Mühle.yaml", "-o", "sheet.pdf")
    assert "Crossing" in PdfReader(work / "sheet.pdf").pages[0].extract_text()
    app.run("convert", "Mühle.yaml", "module.vmod")
    assert ZipFile(work / "module.vmod").testzip() is None
    app.run("web", "Mühle.yaml", "--playable", "-o", "play.html")
    assert packed(python_files()) in (work / "play.html").read_text("utf-8"), (
        "The page lacks some of its code."
    )
    app.run("pack", "build", "Mühle.yaml", "-o", "mill.hexpack")
    app.run("pack", "install", "mill.hexpack")
    assert len(app.answer("list")["scenarios"]) == len(listed["scenarios"]) + 1


def check_window(app: Application, pictures: Path) -> None:
    def look(name: str) -> None:
        time.sleep(3)
        ImageGrab.grab().save(pictures / f"{name}.png")

    app.run("convert", "pegasus-bridge", file := app.work / "bridge.yaml")
    with app.window(file):
        look("design")
        if sys.platform == "darwin":
            subprocess.run(["open", "-a", app.bundle, app.work / "crossing.m44"], check=True)
            wait_until("it opens what Finder gives it", lambda: app.has_opened("crossing.m44"))
        elif sys.platform == "linux":
            draw_and_play(file, look)


def draw_and_play(file: Path, look: Callable[[str], None]) -> None:
    """With a real pointer and real keys."""

    def xdotool(*arguments: object) -> str:
        return subprocess.check_output(["xdotool", *map(str, arguments)], text=True, timeout=PATIENCE).strip()

    def focus(title: str) -> str:
        window = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        xdotool("windowfocus", "--sync", window, "sleep", 0.5)
        return window

    drawn, main = file.read_bytes(), focus("— Hexwright")
    size = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", main).split())
    x, y = int(size["WIDTH"]) // 2, int(size["HEIGHT"]) // 3
    xdotool("key", "b", "mousemove", "--window", main, x, y, "mousedown", 1, "sleep", 0.2)
    xdotool("mousemove_relative", 60, 0, "sleep", 0.2, "mouseup", 1, "key", "ctrl+s")
    wait_until("the painted forest is saved", lambda: file.read_bytes() != drawn)
    look("painted")

    xdotool("key", "ctrl+e")
    focus("Export")
    xdotool("key", "Return")
    wait_until("another process exports the map", file.with_suffix(".png").exists)
    focus("— Hexwright")
    xdotool("key", "F5", "sleep", 3, "key", 1)
    look("play")
    xdotool("key", "F7", "sleep", 5)
    look("balance")
    xdotool("key", "F1")
    look("manual")


def main(zipped: Path) -> None:
    pictures = zipped.with_name("screenshots")
    pictures.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="hexwright-smoke-", ignore_cleanup_errors=True) as folder:
        os.environ["HEXWRIGHT_HOME"] = str(Path(folder, "source-home"))
        app = Application(zipped, Path(folder).resolve())
        check_commands(app)
        check_window(app, pictures)
    print(f"The application works. Pictures of it are in {pictures}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
