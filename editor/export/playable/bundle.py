"""What the browser runs: our own Python, and Pyodide, which is Python for browsers."""

import base64
import json
import zlib
from collections.abc import Iterator
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from pathlib import Path

from hexwright.engine.core import plugins
from hexwright.schema.base.problems import FileError
from hexwright.schema.storage.files import read_bytes

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
SOURCES = (CDN, f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/")
"""The second is the npm package, which the hashes are of. It serves for any file that the first has otherwise."""
RUNTIME_FILES = {
    "pyodide.asm.wasm": (9_600_000, "4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk="),
    "python_stdlib.zip": (2_550_000, "K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg="),
    "pyodide.asm.mjs": (1_250_000, "IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI="),
    "pyodide-lock.json": (120_000, "XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA="),
    "pyodide.mjs": (18_000, "G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA="),
}
"""Each with its size, near enough for a progress bar, and its SHA-256."""

_WORKER = "hexwright.editor.export.playable.worker"
_PACKAGES = ("hexwright.engine", "hexwright.schema", _WORKER, "frozendict")
_NOT_FOR_PLAY = ("analysis", "authoring", "drafting", "formats", "packs", "campaigns")
_LARGEST_FILE = 64_000_000


def packed(data: object) -> str:
    return base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)).decode()


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, str]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.name.endswith((".py", "weights.json")):
            yield f"{path}/{each.name}", each.read_text("utf-8")
        elif each.is_dir() and each.name not in _NOT_FOR_PLAY:
            yield from _sources(each, f"{path}/{each.name}")


def python_files() -> dict[str, str]:
    """By path. The built-in rules and bots are listed as entry points, since that is how they are found."""
    files = {
        path: text
        for name in _PACKAGES
        for path, text in _sources(resources.files(name), name.replace(".", "/"))
    }
    points = metadata.distribution("hexwright").entry_points
    files["hexwright-0.dist-info/METADATA"] = "Name: hexwright\n"
    files["hexwright-0.dist-info/entry_points.txt"] = "".join(
        f"[hexwright.{group}]\n"
        + "".join(f"{p.name} = {p.value}\n" for p in points.select(group=f"hexwright.{group}"))
        for group in plugins.GROUPS
    )
    files["sitecustomize.py"] = files.pop(f"{_WORKER.replace('.', '/')}/sitecustomize.py")
    licences = (each for each in metadata.files("frozendict") or () if each.name.startswith("LICENSE"))
    files |= {f"frozendict/{each.name}": each.read_text("utf-8") for each in licences}
    return files


def runtime_scripts(folder: Path) -> dict[str, bytes]:
    """A copy of Pyodide as scripts, which are all that a page on a disk may load. Raises `FileError`."""
    places = (folder, folder / "pyodide", folder / "node_modules" / "pyodide")
    found = next((each for each in places if all((each / name).is_file() for name in RUNTIME_FILES)), None)
    advice = f"Unpack Pyodide {PYODIDE} there, or run “npm install pyodide@{PYODIDE}” in it."
    if found is None:
        missing = next(name for name in RUNTIME_FILES if not (folder / name).is_file())
        cause = f"This is not a copy of Pyodide that will do: it has no {missing}."
        raise FileError(folder, f"{cause if folder.is_dir() else 'There is no such folder.'} {advice}")
    contents = {name: read_bytes(found / name, _LARGEST_FILE) for name in RUNTIME_FILES}
    if short := [name for name, (size, _) in RUNTIME_FILES.items() if len(contents[name]) < size / 2]:
        raise FileError(found / short[0], f"It is cut short. {advice}")
    return {
        f"{name}.js": b'runtimeFiles.set("%s", "%s");\n' % (name.encode(), base64.b64encode(content))
        for name, content in contents.items()
    }
