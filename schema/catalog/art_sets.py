"""Finding and reading art sets. One that cannot be had is left out here, and reported by validation."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.layers import file_named, read_rules_file
from hexwright.schema.model.art_sets import ART_SET, MAX_PICTURES, ArtSet
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario


def read_art_set(path: Path) -> ArtSet:
    """Raises `FileError`."""
    art = read_rules_file(path, ART_SET)[0]
    assert isinstance(art, ArtSet)
    if len(art.pictures) > MAX_PICTURES:
        raise FileError(path, f"It has {len(art.pictures):,} pictures. The limit is {MAX_PICTURES}.")
    return replace(art, folder=str(path.absolute().parent))


def with_art(rules: Rules, scenario: Scenario) -> Rules:
    """The rules with the scenario's art set, so that whatever is drawn from them is drawn with it."""
    if not scenario.art:
        return rules
    try:
        return _with_art(rules, read_art_set(file_named(ART_SET, scenario.art, scenario.folder)))
    except FileError:
        return rules


@lru_cache(maxsize=16)
def _with_art(rules: Rules, art: ArtSet) -> Rules:
    """Equal rules are the same object, which spares the canvas comparing them."""
    return replace(rules, art=art)
