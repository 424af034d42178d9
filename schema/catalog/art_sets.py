"""Reading and checking art sets. What cannot be had is named by validation, and never stops play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from hexwright.schema.base.data import Data, value_at
from hexwright.schema.base.problems import FileError, Problem, quoted
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.layers import file_named, layers_of, read_rules_file
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.art_sets import ART_SET, MAX_PICTURES, ArtPicture, ArtSet
from hexwright.schema.model.looks import LOOKS, OWN_PICTURE
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.storage.pictures import read_look, read_picture
from hexwright.schema.storage.saving import Stamp, stamp_of

_INSTEAD = "The usual art is drawn in its place."


def read_art_set(path: Path) -> ArtSet:
    """Raises `FileError`."""
    art = read_rules_file(path, ART_SET)[0]
    assert isinstance(art, ArtSet)
    if len(art.pictures) > MAX_PICTURES:
        raise FileError(path, f"It has {len(art.pictures):,} pictures. The limit is {MAX_PICTURES}.")
    return replace(art, folder=str(path.absolute().parent))


def art_set_named(name: str, folder: str = "") -> Path:
    """The file that an id or a path stands for. Raises `FileError` if there is none."""
    try:
        return file_named(ART_SET, name, folder)
    except FileError as error:
        raise FileError(error.file, error.cause.replace(f" {ART_SET} ", " art set ").strip()) from None


def with_art(rules: Rules, scenario: Scenario) -> Rules:
    """The rules with the scenario's art set, so that whatever is drawn from them is drawn with it."""
    if not scenario.art:
        return rules
    try:
        return _with_art(rules, read_art_set(art_set_named(scenario.art, scenario.folder)))
    except FileError:
        return rules


@lru_cache(maxsize=16)
def _with_art(rules: Rules, art: ArtSet) -> Rules:
    """Equal rules are the same object, which spares the canvas comparing them."""
    return replace(rules, art=art)


def fault_in(picture: Path) -> str:
    """Why a picture cannot be drawn, if it cannot."""
    return _fault_in(picture, stamp_of(picture))


@lru_cache(maxsize=2 * MAX_PICTURES)
def _fault_in(picture: Path, _stamp: Stamp | None) -> str:
    try:
        read_picture(picture, 64)
    except FileError as error:
        return error.cause
    return ""


def _own_pictures(rules: Mapping[str, Data]) -> Iterator[tuple[str, str, str]]:
    for table in LOOKS:
        for key, kind in types.items() if isinstance(types := rules.get(table), Mapping) else ():
            if OWN_PICTURE.match(look := str(value_at(kind, ("look",)))):
                yield table, key, look


@lru_cache(maxsize=128)
def _fault_in_look(look: str) -> str:
    try:
        read_look(look, 64)
    except FileError as error:
        return error.cause
    return ""


def _misspelt(picture: ArtPicture, rules: tuple[Mapping[str, Data], ...]) -> str:
    """The type that it probably means. A set serves many rulesets, so an unknown one is no fault in itself."""
    tables = (picture.table, "badges") if picture.table == "units" else (picture.table,)
    types = (each.get(table) for each in rules for table in tables)
    known = LOOKS[picture.table].union(*(each for each in types if isinstance(each, Mapping)))
    as_long = (
        [] if picture.type in known else [each for each in known if abs(len(each) - len(picture.type)) < 2]
    )
    return next(iter(get_close_matches(picture.type[:60], as_long, 1, 0.75)), "")


def problems_in_file(path: Path, *rules: Mapping[str, Data]) -> list[Problem]:
    """Every problem of an art set, with its line. Raises `FileError` if it cannot be read at all."""
    art, source = read_art_set(path), read_rules_file(path, ART_SET)[1]
    found = record_problems(write_record(art), ArtSet)
    for number, picture in enumerate(art.pictures):
        if picture.file and (fault := fault_in(art.path_of(picture))):
            message = f"The picture {quoted(picture.file)} cannot be used. {fault} {_INSTEAD}"
            found.append(Problem("warning", "bad-picture", message, ("pictures", number, "file")))
        if rules and (meant := _misspelt(picture, rules)):
            message = f"Nothing is called {quoted(picture.type)}, so its picture is not used. Did you mean “{meant}”?"
            found.append(Problem("warning", "unknown-look", message, ("pictures", number, "type")))
    return [replace(problem, line=source.line_of(problem.path)) for problem in found]


def problems(scenario: Scenario) -> Iterator[Problem]:
    """What is wrong with a scenario's art set, and with the pictures in its rules, as warnings."""
    layers = layers_of(scenario)
    for layer in layers:
        for table, key, look in _own_pictures(layer.rules):
            if fault := _fault_in_look(look):
                place = (*layer.written_at, table, key, "look") if layer.written_at else layer.named_at
                yield Problem(
                    "warning",
                    "bad-picture",
                    f"The picture of {quoted(key)} cannot be used. {fault} {_INSTEAD}",
                    place,
                )
    if not scenario.art:
        return
    try:
        path = art_set_named(scenario.art, scenario.folder)
        for each in problems_in_file(path, *(layer.rules for layer in layers)):
            where = f"{path.name}, line {each.line}" if each.line else path.name
            yield Problem("warning", each.code, f"In the art set {where}: {each.message}", ("art",))
    except FileError as error:
        message = f"The art set {quoted(scenario.art)} cannot be used. {error.cause} {_INSTEAD}"
        yield Problem("warning", "no-art-set", message, ("art",))
