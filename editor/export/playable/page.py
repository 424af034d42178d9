"""Making the page, as one file or as a folder that works offline."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import replace
from importlib import resources
from pathlib import Path

from hexwright.editor.export.playable import bundle
from hexwright.editor.export.playable.art import art_of, as_webp
from hexwright.editor.export.playable.checking import playable_setups
from hexwright.editor.export.publish.collection import Collection
from hexwright.editor.export.publish.knowledge import known_to
from hexwright.editor.export.publish.languages import briefing_in, language_for
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.web import Additions, web_page
from hexwright.engine.play import sent
from hexwright.engine.play.codes import MARK, MAX_CODE_LETTERS, for_players, version_of
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.outputs import Kind, check_output, write_output
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.saving import make_folder, write_atomically

INDEX, RUNTIME_FOLDER = "index.html", "pyodide"
_PICTURE = re.compile(r'(?:(?<= src=")|(?<=url\())data:image/(?:png|jpeg);base64,([\w+/=]+)(?="|\); }\n)')
_WIDEST_PICTURE = 2000
_SCRIPTS = ("elements.js", "map.js", "runtime.js", "storage.js", "app.js")


def _source(name: str) -> str:
    return (resources.files(__package__) / name).read_text("utf-8")


def _data(name: str, text: str) -> str:
    return f'<script type="text/plain" class="{name}">{text}</script>'


def _public(scenario: Scenario) -> Scenario:
    """As both sides know it."""
    for side in scenario.sides:
        scenario = known_to(scenario, side)
    return scenario


def playable_page(
    collection: Collection, options: Options, *, offline: bool, warn: Callable[[str], object]
) -> str:
    """Raises `HexwrightError` if a scenario has errors or needs a plug-in."""
    setups = playable_setups(collection.scenarios, warn)
    entries = tuple(entry._replace(scenario=_public(entry.scenario)) for entry in collection.entries)
    listed, blocks = [], [_data("python", bundle.packed(bundle.python_files()))]
    for number, setup in setups.items():
        scenario = setup.scenario
        title = briefing_in(scenario, language_for(scenario, options.language)).title or scenario.title
        about = {"title": title, "sides": [side.title for side in setup.sides], "first": setup.first}
        listed.append(about | {"version": version_of(scenario), "article": f"scenario-{number + 1}"})
        data = {
            "scenario": write_record(for_players(scenario)),
            "art": art_of(setup, entries[number].scenario),
        }
        blocks.append(_data("scenario", bundle.packed(data)))
    settings = {
        "scenarios": listed,
        "runtime": {
            "from": [f"{RUNTIME_FOLDER}/"] if offline else bundle.SOURCES,
            "offline": offline,
            "files": bundle.RUNTIME_FILES,
        },
        "mark": MARK,
        "longest": MAX_CODE_LETTERS,
    }
    blocks += [
        _data("settings", json.dumps(settings).replace("<", r"\u003c")),
        _data("worker", _source("worker.js")),
    ]
    script = '"use strict";\n' + "\n".join(map(_source, _SCRIPTS))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
        f"worker-src data:; script-src 'sha256-{digest}' 'wasm-unsafe-eval' data:"
    )
    policy += " 'self' file:" if offline else f"; connect-src {' '.join(bundle.SOURCES)}"
    after = "\n".join([*blocks, f"<script>{script}</script>"])
    additions = Additions(policy, _source("page.css"), _source("page.html"), after, map_in_pixels=True)
    page = web_page(replace(collection, entries=entries), options, warn=warn, additions=additions)
    return _PICTURE.sub(lambda found: as_webp(base64.b64decode(found[1]), longest_side=_WIDEST_PICTURE), page)


def save_playable(
    collection: Collection, options: Options, path: Path, runtime: Path | None = None
) -> list[str]:
    """With a `runtime`, `path` is a folder. Gives its warnings. Raises `HexwrightError`."""
    warnings: list[str] = []
    scripts = bundle.runtime_scripts(runtime) if runtime else {}
    page = playable_page(collection, options, offline=bool(runtime), warn=warnings.append)
    if runtime:
        make_folder(path)
        check_output(path := path / INDEX, Kind.PAGE)
        make_folder(path.parent / RUNTIME_FOLDER)
    for name, content in scripts.items():
        write_atomically(path.parent / RUNTIME_FOLDER / name, content)
    write_output(path, page, Kind.PAGE)
    try:
        for scenario in collection.scenarios:
            sent.remember(scenario)
    except FileError as error:
        warnings.append(f"No copy could be kept of the version that the page has. {error}")
    return warnings
