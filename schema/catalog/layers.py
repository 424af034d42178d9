"""Where the rules in force come from: a ruleset, the scenario's own changes, and then each variant."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.base.migrations import upgraded
from hexwright.schema.base.problems import FileError, quoted, suggestion
from hexwright.schema.base.records import Record, changed, read_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import KINDS, read_source
from hexwright.schema.model.rules import Ruleset
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario
from hexwright.schema.model.variants import Variant, VariantUse
from hexwright.schema.storage.saving import Stamp, stamp_of
from hexwright.schema.storage.source import Source

NO_RULESET = "none"
"""As a scenario's ruleset: it gives every rule itself."""
HOUSE_RULES = "Scenario rules"


@dataclass(frozen=True)
class RulesLayer:
    title: str
    rules: Mapping[str, Data]
    named_at: KeyPath
    """The place in the scenario that brings it in."""
    written_at: KeyPath | None = None
    """Where the scenario holds its rules, unless they are in a file of their own."""
    file: Path | None = None
    variant: Variant | None = None

    @property
    def is_base(self) -> bool:
        return self.named_at == ("ruleset",)


def read_rules_file(path: Path, kind: str) -> tuple[Record, Source]:
    """A ruleset or variant with its text, read again only when the file changes."""
    return _read(path, kind, stamp_of(path))


@lru_cache(maxsize=256)
def _read(path: Path, kind: str, _stamp: Stamp | None) -> tuple[Record, Source]:
    source = read_source(path, kind)
    return read_record(KINDS[kind], upgraded(kind, source.data)), source


def file_named(kind: str, name: str, folder: str) -> Path:
    """The rules file that an id or a path stands for. Raises `FileError` if there is none."""
    if path := library.find(kind, name, folder):
        return path
    if name.lower().endswith(YAML_SUFFIXES):
        raise FileError(name, f"There is no such {kind} file{' beside the scenario' * bool(folder)}.")
    if several := library.ambiguity(kind, name):
        raise FileError("", several)
    raise FileError(
        "", f"There is no {kind} called {quoted(name)}. {suggestion(name, library.files_of(kind))}"
    )


def ruleset_chain(name: str, folder: str = "") -> dict[Path, Ruleset]:
    """A ruleset and those that it extends, base first. Raises `FileError` if one cannot be read."""
    chain: dict[Path, Ruleset] = {}
    while name and name != NO_RULESET:
        path = file_named("ruleset", name, folder).resolve()
        if path in chain:
            raise FileError(path, "This ruleset extends itself.")
        ruleset = read_rules_file(path, "ruleset")[0]
        assert isinstance(ruleset, Ruleset)
        chain[path] = ruleset
        # A pack's ruleset may be the same as a bundled one, and yet extend one that is not.
        name, folder = ruleset.extends, folder if library.is_bundled(path) else str(path.parent)
    return dict(reversed(chain.items()))


def readable_chain(name: str, folder: str) -> dict[Path, Ruleset]:
    """The same, or nothing if one cannot be read. Validation reports that."""
    try:
        return ruleset_chain(name, folder)
    except FileError:
        return {}


def readable_variant(use: VariantUse, folder: str) -> Variant | None:
    try:
        return variant_of(use, folder)[0]
    except FileError:
        return None


def variant_of(use: VariantUse, folder: str = "") -> tuple[Variant, Path | None]:
    """The variant that an entry stands for, and its file. Raises `FileError` if it cannot be read."""
    if use.embedded:
        return use.embedded, None
    path = file_named("variant", use.use, folder)
    variant = read_rules_file(path, "variant")[0]
    assert isinstance(variant, Variant)
    if variant.id and library.original_id(use.use) == variant.id:
        # A copy of a bundled variant goes by its own name, so that the two can be told apart.
        variant = changed(variant, id=use.use, name=library.told_apart("variant", use.use, variant.title))
    return variant, path


def layers_of(scenario: Scenario) -> list[RulesLayer]:
    """Each overrides those before it. What cannot be read is left out here, and reported by validation."""
    try:
        chain = ruleset_chain(scenario.ruleset, scenario.folder)
    except FileError:
        chain = ruleset_chain(DEFAULT_RULESET)
    layers = [
        RulesLayer(ruleset.name, ruleset.rules, ("ruleset",), file=path) for path, ruleset in chain.items()
    ]
    own = RulesLayer(HOUSE_RULES, scenario.rules, ("rules",), ("rules",))
    return [*layers, own, *_variant_layers(scenario)]


def _variant_layers(scenario: Scenario) -> Iterator[RulesLayer]:
    for number, use in enumerate(scenario.variants):
        try:
            variant, path = variant_of(use, scenario.folder)
        except FileError:
            continue
        if use.enabled:
            inside = None if path else ("variants", number, "embedded", "rules")
            changes = _changes(variant, use, trigger_order(variant.rules))
            yield RulesLayer(variant.title, changes, ("variants", number), inside, path, variant)


def trigger_order(rules: Mapping[str, Data]) -> tuple[str, ...]:
    triggers = rules.get("triggers")
    return tuple(triggers) if isinstance(triggers, Mapping) else ()


@lru_cache(maxsize=64)
def _changes(variant: Variant, use: VariantUse, _order: tuple[str, ...]) -> Mapping[str, Data]:
    return variant.changes(use.settings)


def author_of(layers: list[RulesLayer], path: KeyPath) -> RulesLayer:
    """The last layer that defines the longest part of a path in the rules."""

    def depth(layer: RulesLayer) -> int:
        data, steps = layer.rules, 0
        for key in path:
            try:
                data = data[key]  # type: ignore[index]
            except (KeyError, IndexError, TypeError):
                break
            steps += 1
        return steps

    return max(reversed(layers), key=depth)
