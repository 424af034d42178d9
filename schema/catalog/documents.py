"""The kinds of file that Hexwright has, and how to tell which one a file is."""

from collections.abc import Mapping
from importlib import resources
from pathlib import Path

from hexwright.schema.base.data import Data
from hexwright.schema.base.migrations import FORMAT, format_of
from hexwright.schema.base.problems import FileError, quoted, suggestion
from hexwright.schema.base.records import Record, fields_of
from hexwright.schema.model.art_sets import ART_SET, ArtSet
from hexwright.schema.model.campaigns import CAMPAIGN, Campaign
from hexwright.schema.model.manifest import Manifest
from hexwright.schema.model.rules import Ruleset
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import Variant
from hexwright.schema.storage.files import read_text, read_utf8
from hexwright.schema.storage.source import Source, parse_yaml

KINDS: dict[str, type[Record]] = {
    "scenario": Scenario,
    "ruleset": Ruleset,
    "variant": Variant,
    "pack": Manifest,
    ART_SET: ArtSet,
    CAMPAIGN: Campaign,
}


def a_kind(kind: str) -> str:
    """`a ruleset` or `an art set`."""
    return "an art set" if kind == ART_SET else f"a {kind}"


class WrongKind(FileError):
    """The file is one of ours, but of another kind than was asked for."""


def check_format(data: Mapping[str, Data], file: object, line: int | None = None) -> None:
    if (version := format_of(data)) > FORMAT:
        cause = (
            f"It was saved by a newer Hexwright (file format {version}; this one reads up to {FORMAT})."
            " Update Hexwright to open it."
        )
        raise FileError(file, cause, line)


def kind_of(source: Source, file: object) -> str:
    """What a file holds. Raises `FileError` if it is not ours, or is from a newer version."""
    data = source.data
    if isinstance(data, dict) and "game_info" in data and "kind" not in data:
        raise FileError(file, "This is a .m44 scenario. Give it a name that ends in .m44 to open it.")
    if not isinstance(data, dict) or not ("kind" in data or len(data.keys() & fields_of(Scenario)) > 1):
        raise FileError(file, "This is not a Hexwright file: it does not start with “kind: scenario”.")
    check_format(data, file, source.line_of(("format",)))
    kind = "-".join(str(data.get("kind") or "scenario").lower().split())
    if kind not in KINDS:
        cause = f"Hexwright has no kind of file called {quoted(kind)}. {suggestion(kind, KINDS)}"
        raise FileError(file, cause, source.line_of(("kind",)))
    return kind


def read_source(path: Path, kind: str = "") -> Source:
    """Read one of our YAML files, and refuse it if it is not of the `kind` asked for."""
    is_bundled = path.parent.parent == resources.files("hexwright.scenarios")
    source = parse_yaml(read_utf8(path) if is_bundled else read_text(path), path)
    found = kind_of(source, path)
    if kind and found != kind:
        raise WrongKind(path, f"This is {a_kind(found)}, not {a_kind(kind)}.", source.line_of(("kind",)))
    return source
