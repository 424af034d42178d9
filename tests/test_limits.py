"""The manual's limits are the code's, and what is past one is refused before it is read."""

import gzip
import re
import tracemalloc
import zipfile
from dataclasses import replace

import pytest

from hexwright.editor.export import pictures
from hexwright.editor.export.formats import vassal
from hexwright.editor.export.publish import collection, pages
from hexwright.editor.modes.design.tracing import scan
from hexwright.editor.modes.rules import looks
from hexwright.engine.analysis import campaigns as runs
from hexwright.engine.analysis import trials
from hexwright.engine.checks import Unplayable, prepare, validate
from hexwright.engine.core import game, markers
from hexwright.engine.language.effects import modifiers, picks, runaway, scripts, verbs
from hexwright.engine.language.formulas import compiler, dice, operations
from hexwright.engine.language.formulas import reading as formulas
from hexwright.engine.play import codes, logs
from hexwright.engine.play.campaigns import interludes
from hexwright.engine.rules.hosted import roster
from hexwright.schema.base import limits
from hexwright.schema.base.problems import FileError
from hexwright.schema.formats.forces import importing, sheets, workbooks
from hexwright.schema.formats.geo import elevation, extract, unpacking
from hexwright.schema.formats.geo import reading as geo
from hexwright.schema.formats.m44 import reading as m44
from hexwright.schema.model import board, campaigns
from hexwright.schema.model.art_sets import MAX_PICTURES
from hexwright.schema.model.scenario import Troops
from hexwright.schema.packs import archive
from hexwright.schema.storage import files, source
from hexwright.schema.storage.pictures import (
    MAX_LOOK_BYTES,
    MAX_LOOK_PIXELS,
    MAX_PICTURE_BYTES,
    MAX_PICTURE_PIXELS,
)
from hexwright.schema.storage.source import parse_yaml
from support.drafts import valley
from support.manual import DOCS

KEPT = {
    "A scenario": [files.MAX_FILE_BYTES],
    "Values": [source.MAX_VALUES],
    "Lists": [source.MAX_DEPTH],
    "Board": [board.MAX_SIDE, board.MAX_SIDE],
    "Units in": [limits.MAX_UNITS],
    "A pack": [archive.MAX_BYTES, archive.MAX_FILES, archive.MAX_SCENARIOS],
    "A campaign": [campaigns.MAX_BATTLES, campaigns.MAX_NAMED_UNITS],
    "A game log": [logs.MAX_LOG_BYTES],
    "A `.m44`": [m44.MAX_BYTES, m44.MAX_DEPTH],
    "A table": [files.MAX_FILE_BYTES, workbooks.MAX_UNPACKED, sheets.MAX_ROWS, workbooks.MAX_COLUMNS],
    "Units from": [importing.MAX_IN_A_ROW],
    "Map data": [unpacking.MAX_BYTES, geo.MAX_GEOJSON_BYTES],
    "Map files": [unpacking._MOST_FILES],
    "Map features": [extract.MAX_FEATURES],
    "Cells": [elevation.MAX_CELLS],
    "A scanned": [scan.MAX_PIXELS],
    "A picture": [looks._MOST_PIXELS],
    "Such a picture": [MAX_LOOK_PIXELS, MAX_LOOK_BYTES],
    "An art set": [MAX_PICTURES, MAX_PICTURE_PIXELS, MAX_PICTURE_BYTES],
    "An exported": [pictures.MAX_SIDE, pictures.MAX_PIXELS],
    "A link": [codes.MAX_CODE_LETTERS],
    "Units, obstacles": [vassal.MAX_PIECES],
    "A printout": [pages.MAX_PAGES, collection.MAX_SCENARIOS],
    "A formula": [formulas.LONGEST],
    "A number": [operations.LARGEST],
    "Rules that fire": [runaway.FIRINGS_A_TURN],
    "Extra turns": [verbs.MOST_EXTRA_TURNS],
    "Markers": [markers.MOST_MARKERS],
    "Numbers that": [picks.MOST_NUMBERS],
    "Loops": [compiler._DEEPEST],
    "Settings": [scripts._MOST_WAYS],
    "Dice that a formula": [dice.MOST_DICE],
    "Dice that modifiers": [modifiers.QUANTITIES["dice"].highest],
    "Turns": [game.TURN_LIMIT],
    "Players": [roster.MOST_PLAYERS],
    "Battles fought": [interludes.MOST_FOUGHT],
    "Runs": [runs.MAX_RUNS],
    "Games": [trials.MAX_GAMES],
}


def test_the_manual_gives_the_limits_that_are_kept():
    rows = re.findall(
        r"^\| (?!What \|)(.*?) \| (.*?) \|", (DOCS / "limits.md").read_text("utf-8"), re.MULTILINE
    )
    stated = {
        next((start for start in KEPT if what.startswith(start)), what): [
            int(number.replace(",", "")) * (1_000_000 if unit else 1)
            for number, unit in re.findall(r"(\d[\d,]*)( MB)?", limit)
        ]
        for what, limit in rows
    }
    assert (stated, len(rows)) == (KEPT, len(KEPT))


def test_too_many_units_are_the_only_problem_told(monkeypatch):
    scenario = valley()
    (group,) = scenario.reinforcements

    def with_units(count):
        units = (Troops(type="armor"),) * (count - len(scenario.units))
        return replace(scenario, reinforcements=(replace(group, units=units),))

    (problem,) = validate(with_units(5001))
    assert (problem.severity, problem.message) == (
        "error",
        "There are 5,001 units, reinforcements included. The limit is 5,000.",
    )
    with pytest.raises(Unplayable, match="The limit is 5,000"):
        prepare(with_units(5001))
    monkeypatch.setattr("hexwright.engine.checks.MAX_UNITS", 20)
    assert len(prepare(with_units(20)).pieces) == 20


def test_values_are_counted_alike_before_and_while_they_are_read(monkeypatch):
    monkeypatch.setattr(source, "MAX_VALUES", 8)
    text = "a: [1, {b: 2}, 3]\n"
    assert parse_yaml(text).data == {"a": [1, {"b": 2}, 3]}
    monkeypatch.setattr(source._TreeBuilder, "_take", None)
    with pytest.raises(FileError, match="line 2: It holds more than the limit of 8 values"):
        parse_yaml(f"{text}c: 4")


@pytest.mark.parametrize("name", ["a.osm", "a.osm.gz", "a.zip", "a.geojson", "a.asc"])
def test_map_data_past_a_limit_is_never_held_in_memory(tmp_path, monkeypatch, name):
    path, content = tmp_path / name, b" " * 6_000_000
    monkeypatch.setattr(geo, "MAX_GEOJSON_BYTES", 5_000_000)
    monkeypatch.setattr(
        unpacking, "MAX_BYTES", 9_000_000 if path.suffix in (".geojson", ".asc") else 5_000_000
    )
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
            zipped.writestr("__MACOSX/._a.osm", "twin")
            zipped.writestr("a.osm", content)
    else:
        start = b"ncols 5000\nnrows 5000\n" if path.suffix == ".asc" else b"{"
        path.write_bytes(gzip.compress(content, 1) if path.suffix == ".gz" else start + content)
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match="than the limit of"):
            (elevation.read_elevation if path.suffix == ".asc" else geo.read_extract)(path)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()
