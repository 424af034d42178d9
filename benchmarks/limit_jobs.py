"""What `limits.py` does with each kind of file. A job yields each stage's name, and imports only what it needs."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path

from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.problems import HexwrightError, errors_in

Stages = Iterator[str]


def check(path: Path) -> Stages:
    from hexwright.engine.checks import prepare
    from hexwright.schema.opening import open_scenario

    opened = open_scenario(path)
    prepare(opened.scenario, opened.source)
    yield "validate"


def scenario(path: Path) -> Stages:
    from hexwright.api import Game
    from hexwright.editor.export.pictures import save_picture
    from hexwright.engine.checks import validate
    from hexwright.schema.catalog.rulebook import rules_for
    from hexwright.schema.opening import open_scenario, save_scenario

    opened = open_scenario(path)
    yield "open"
    draft = opened.scenario
    errors = errors_in(validate(draft, opened.source))
    yield "validate"
    save_scenario(replace(draft, units=draft.units[1:]), path.with_name("saved.yaml"), opened.source)
    yield "save"
    save_picture(draft, rules_for(draft), path.with_name("map.png"), 2000)
    yield "render"
    if not errors:
        Game(assemble(draft), 1).legal_actions()
        yield "start"


def forces(path: Path) -> Stages:
    from hexwright.editor.dialogs.importing.reports import room_in
    from hexwright.schema.formats.forces.cells import read_sheets
    from hexwright.schema.formats.forces.importing import Choices, add_forces
    from hexwright.schema.formats.forces.rows import table_of
    from hexwright.schema.formats.mapping import mapping_for
    from hexwright.schema.model.board import Board, Size
    from hexwright.schema.model.scenario import blank_scenario

    table = table_of(read_sheets(path))
    yield "read"
    blank = blank_scenario(Board(size=Size(100, 100)))
    if faults := add_forces(table, blank, room_in(blank), Choices(mapping_for(blank.ruleset))).faults:
        raise HexwrightError(str(faults[0].fault))
    yield "forces"


def ground(path: Path) -> Stages:
    from hexwright.schema.formats.geo.reading import read_extract

    read_extract(path)
    yield "read"


def heights(path: Path) -> Stages:
    from hexwright.schema.formats.geo.elevation import read_elevation

    read_elevation(path)
    yield "read"


def log(path: Path) -> Stages:
    from hexwright.engine.play.logs import replay

    replay(path)
    yield "replay"


def scan(path: Path) -> Stages:
    from hexwright.editor.export.pictures import start_qt
    from hexwright.editor.modes.design.tracing.scan import read_scan

    start_qt()
    read_scan(path)
    yield "read"


def look(path: Path) -> Stages:
    from hexwright.editor.modes.rules.looks import look_from

    look_from(path)
    yield "read"


def picture(path: Path) -> Stages:
    from hexwright.editor.export.pictures import save_picture
    from hexwright.schema.catalog.rulebook import rules_for
    from hexwright.schema.opening import open_scenario

    draft = open_scenario(path).scenario
    save_picture(draft, rules_for(draft), path.with_name("map.png"), int(path.parent.name))
    yield "render"


def pack(path: Path) -> Stages:
    from hexwright.schema.packs.opening import open_pack

    open_pack(path)
    yield "open"


def packing(folder: Path) -> Stages:
    from hexwright.cli import hexwright

    made = str(folder / "made.hexpack")
    build = [*map(str, sorted(folder.glob("*.yaml"))), "-o", made, "--id", f"p{folder.name}"]
    for stage, arguments in (("build", build), ("install", [made])):
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            status = hexwright(["pack", stage, *arguments], standalone_mode=False)
        assert not status, stage
        yield stage
