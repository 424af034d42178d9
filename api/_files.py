"""Scenarios to and from files and plain data."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hexwright.engine.checks import in_full
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.problems import FileError, HexwrightError, Problem, quoted
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.documents import check_format, read_source
from hexwright.schema.catalog.layers import file_named
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.edits.moving import moved_to
from hexwright.schema.edits.starting import with_board_rules
from hexwright.schema.model.board import SIZES_IN_WORDS, Board, parse_size
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario, blank_scenario, read_scenario
from hexwright.schema.opening import open_scenario, save_as, save_scenario
from hexwright.schema.storage.locks import locked

_TEXTS: dict[Path, str] = {}
"""Each scenario file as this program last read or wrote it."""


def load(name: str | os.PathLike[str]) -> Scenario:
    """A `.yaml` or `.m44` file, or a bundled or installed scenario. A draft with errors loads too."""
    opened = open_scenario(os.fspath(name))
    if opened.source and opened.saves_in_place:
        _TEXTS[opened.path.resolve()] = opened.source.text
    return opened.scenario


def new(title: str = "", board: str = "standard", ruleset: str = DEFAULT_RULESET) -> Scenario:
    """An empty board, with the sides `allies` and `axis`."""
    if not (size := parse_size(board)):
        raise HexwrightError(f"{quoted(board)} is not a board. Give {SIZES_IN_WORDS}.")
    file_named("ruleset", ruleset, "")
    return with_board_rules(blank_scenario(Board(size=size), ruleset, title))


def save(scenario: Scenario, path: str | os.PathLike[str]) -> list[str]:
    """Save as `.yaml` or `.m44`, by the name's ending, and give what the file could not hold.

    Saving over a scenario keeps its comments and layout. One that this program has not loaded or saved, or
    that has changed since, is first copied to a backup. A file of another kind is never replaced.
    """
    out = Path(path)
    if out.suffix.lower() == ".m44":
        from hexwright.engine.authoring.m44 import export_m44

        content, lost = export_m44(scenario)
        write_output(out, content, Kind.M44)
        return list(lost)
    if out.suffix.lower() not in YAML_SUFFIXES:
        raise FileError(out, "A scenario is saved as a file whose name ends in .yaml or .m44.")
    with locked(out):
        try:
            earlier = read_source(out, "scenario")
        except FileError:
            earlier = None
        if earlier and earlier.text == _TEXTS.get(out.resolve()):
            saved = save_scenario(moved_to(scenario, out), out, earlier)
        else:
            saved = save_as(scenario, out, earlier)
        _TEXTS[out.resolve()] = saved.source.text
    return []


def to_data(scenario: Scenario) -> dict[str, Any]:
    """Dicts, lists, text and numbers, just as the file has them. Defaults are left out."""
    return dict(write_record(scenario))


def from_data(data: Mapping[str, Any], folder: str | os.PathLike[str] = "") -> Scenario:
    """The scenario that such data describes. Rules files that it names are looked for in `folder`."""
    check_format(data, "")
    return read_scenario(data, os.fspath(folder))


def validate(scenario: Scenario | str | os.PathLike[str]) -> list[Problem]:
    """Every problem, errors first. Give a file's name, and each has its line."""
    if isinstance(scenario, Scenario):
        return in_full.validate(scenario)
    opened = open_scenario(os.fspath(scenario))
    return in_full.validate(opened.scenario, opened.source)
