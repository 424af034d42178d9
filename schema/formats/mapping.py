"""Mappings: for each ruleset, how map tags become terrain and how a table's words become units."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hexwright.schema.base.codecs import YAML_SUFFIXES, Context, ListOf, MapOf, Name, Unreadable, as_text
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.problems import FileError, quoted, suggestion
from hexwright.schema.base.records import Record, entry, read_record, respelt, write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import readable_chain
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.scenario import DEFAULT_RULESET
from hexwright.schema.model.underlays import EARLIEST_YEAR, LATEST_YEAR, MAX_HEX_SIZE, MIN_HEX_SIZE, Shares
from hexwright.schema.storage.files import read_text, read_utf8
from hexwright.schema.storage.saving import make_folder, write_atomically
from hexwright.schema.storage.source import Source, parse_yaml

Tags = Mapping[str, str]
_ANY = "*"


@dataclass(frozen=True)
class TagTest:
    """Such as `landuse=forest|orchard`, `building=*` or `natural=water & water=pond`."""

    wanted: tuple[tuple[str, tuple[str, ...]], ...]

    def __str__(self) -> str:
        return " & ".join(f"{key}={'|'.join(values)}" for key, values in self.wanted)

    def passes(self, tags: Tags) -> bool:
        for key, values in self.wanted:
            value = tags.get(key, "no").lower()
            if value not in values and (value == "no" or _ANY not in values):
                return False
        return True


def any_passes(tests: tuple[TagTest, ...], tags: Tags) -> bool:
    return any(test.passes(tags) for test in tests)


def _tag_test(text: str) -> TagTest:
    pairs = [part.partition("=") for part in text.lower().split("&")]
    if not all(key.strip() and values.strip() for key, _, values in pairs):
        raise Unreadable
    return TagTest(tuple((key.strip(), tuple(map(str.strip, rest.split("|")))) for key, _, rest in pairs))


def tag_tests(*texts: str) -> tuple[TagTest, ...]:
    return tuple(map(_tag_test, texts))


class _TagTestCodec:
    def read(self, data: Data, context: Context) -> TagTest:
        return _tag_test(as_text(data))

    def write(self, value: TagTest) -> Data:
        return str(value)

    def schema(self) -> dict[str, Any]:
        pattern = r"^[^=&]+=[^&]+(&[^=&]+=[^&]+)*$"
        return {"type": "string", "pattern": pattern, "x-expects": "a tag such as landuse=forest"}


class _TagTests(ListOf):
    def schema(self) -> dict[str, Any]:
        """One test may stand without its brackets, so a bad one is refused as a test and not as a list."""
        return self.item.schema() | super().schema()


def _tests(description: str) -> tuple[TagTest, ...]:
    return entry((), description, codec=_TagTests(_TagTestCodec()))


@dataclass(frozen=True, kw_only=True)
class Rule(Record):
    """One kind of thing that is taken from the map data."""

    id: str = entry("", "Its name, by which it is switched on and off.", required=True, refers="id")
    tags: tuple[TagTest, ...] = _tests("A feature with any of these tags counts.")
    unless: tuple[TagTest, ...] = _tests("A feature with any of these tags does not.")
    used: bool = entry(True, "Whether it is used unless the designer says otherwise.")
    up_to: float = entry(MAX_HEX_SIZE, "The largest hex, in metres, that it is used for.", high=MAX_HEX_SIZE)
    since: int = entry(
        EARLIEST_YEAR, "The earliest year that it is used for.", low=EARLIEST_YEAR, high=LATEST_YEAR
    )

    @property
    def title(self) -> str:
        return self.id.replace("-", " ").capitalize()

    def usual_at(self, hex_size: float, year: int | None) -> bool:
        return self.used and hex_size <= self.up_to and (year is None or year >= self.since)


@dataclass(frozen=True, kw_only=True)
class Buildings(Record):
    tags: tuple[TagTest, ...] = _tests("What a building is.")
    spread: float = entry(20, "Metres round each building that count as covered.", low=1, high=500)
    cluster: int = entry(1, "A building counts only among this many that are close together.", low=1)
    count: int = entry(0, "This many take a hex of up to 250 m, whatever they cover. 0 is never.")


@dataclass(frozen=True, kw_only=True)
class AreaRule(Rule):
    terrain: tuple[str, ...] = entry((), "The terrain that it gives.", required=True, refers="terrain")
    share: float = entry(0.5, "How much of a hex it must cover.", low=0.01, high=1)
    buildings: Buildings = entry(Buildings(), "Buildings that add to the area.")
    centres: tuple[TagTest, ...] = _tests("Named places, which a town grows from.")
    village: int = entry(4, "For towns: the most hexes of 200 m or more that a village takes.", low=1)
    shores: tuple[TagTest, ...] = _tests(
        "Lines that have the area on their right, as coastlines have the sea."
    )


@dataclass(frozen=True, kw_only=True)
class PathRule(Rule):
    path: tuple[str, ...] = entry((), "The path that it gives.", refers="path")
    terrain: tuple[str, ...] = entry((), "Or else the terrain of the hexes along it.", refers="terrain")


@dataclass(frozen=True, kw_only=True)
class EdgeRule(Rule):
    edge: tuple[str, ...] = entry((), "What it puts between hexes.", required=True, refers="edge")


@dataclass(frozen=True, kw_only=True)
class Ratios(Record):
    """How many make one unit."""

    men: float = entry(150, "Men on foot.", low=1, high=100_000)
    horses: float = entry(150, "Riders.", low=1, high=100_000)
    tanks: float = entry(15, "Tanks and other vehicles.", low=1, high=100_000)
    guns: float = entry(6, "Guns.", low=1, high=100_000)


@dataclass(frozen=True, kw_only=True)
class ImportMapping(Record):
    extends: str = entry("", "A bundled mapping, which gives whatever keys this one does not.", refers="id")
    borrows: str = entry(
        "", "A related ruleset to copy terrain and fords from, if the rules lack them.", refers="ruleset"
    )
    hex_size: float = entry(200, "The hex size to start from.", low=MIN_HEX_SIZE, high=MAX_HEX_SIZE)
    areas: tuple[AreaRule, ...] = entry((), "What fills a hex.")
    paths: tuple[PathRule, ...] = entry((), "What runs from hex to hex.")
    edges: tuple[EdgeRule, ...] = entry((), "What runs between hexes.")
    labels: tuple[Rule, ...] = entry((), "What is named on the map.")
    levels: tuple[Mapping[str, str], ...] = entry(
        (), "For each level of high ground, what each terrain becomes.", codec=ListOf(MapOf(Name(), True))
    )
    heights: tuple[TagTest, ...] = _tests(
        "Peaks and ridges, which give hills where there is no elevation grid."
    )
    shares: Shares = entry(
        Shares(wood=18, town=10, hill=15, open=64),
        "The most wood, town and hill, and the least open ground, unless the designer says otherwise.",
    )
    modern: tuple[TagTest, ...] = _tests("What can be left out as modern.")
    keep_modern: bool = entry(True, "Whether it is kept unless the designer says otherwise.")
    ratios: Ratios = entry(Ratios(), "How many make one unit.")
    types: Mapping[str, tuple[str, ...]] = entry(EMPTY, "Words for each unit type, or `type + badge`.")
    sides: Mapping[str, tuple[str, ...]] = entry(EMPTY, "Words for each side, by its id.", by_id=True)

    file: Path = field(default=Path(), compare=False)
    source: Source | None = field(default=None, compare=False, repr=False)

    @property
    def rules(self) -> Iterator[Rule]:
        return iter((*self.areas, *self.paths, *self.edges, *self.labels))

    @property
    def is_bundled(self) -> bool:
        return self.file.parent == bundled_folder()


def bundled_folder() -> Path:
    return library.bundled_folder("ruleset").with_name("mappings")


def own_folder() -> Path:
    return library.own_folder("mapping")


def _file_for(ruleset: str, folder: str) -> Path:
    family = [each.id for each in reversed(readable_chain(ruleset, folder).values())]
    files = (
        place / f"{name}{suffix}"
        for name in (*family, DEFAULT_RULESET)
        for place in (own_folder(), bundled_folder())
        for suffix in YAML_SUFFIXES
    )
    return next(filter(os.path.isfile, files))


def mapping_for(ruleset: str, folder: str = "") -> ImportMapping:
    """The user's own mapping for a ruleset or else the bundled one, or that of a ruleset which it extends."""
    return read_mapping(_file_for(ruleset, folder))


def own_copy(ruleset: str, folder: str = "") -> Path:
    """The user's own file for a ruleset's mapping, which starts as a copy of the bundled one."""
    path = _file_for(ruleset, folder)
    if path.parent == bundled_folder():
        make_folder(own_folder())
        write_atomically(own_folder() / path.name, read_text(path))
    return own_folder() / path.name


def read_mapping(path: Path) -> ImportMapping:
    """Raises `FileError` at the first mistake in the file."""
    is_bundled = path.parent == bundled_folder()
    source = parse_yaml(read_utf8(path) if is_bundled else read_text(path), path)
    if not isinstance(source.data, Mapping) or "kind" in source.data:
        raise FileError(path, "This is not a mapping: it should have keys such as “areas” and “paths”.")
    mapping = read_record(ImportMapping, source.data)
    if not is_bundled:
        for problem in record_problems(write_record(mapping), ImportMapping):
            cause = problem.message.removesuffix(" It is kept, and has no effect.")
            raise FileError(path, cause, source.line_of(problem.path))
    if mapping.extends:
        bases = {each.stem: each for each in bundled_folder().glob("*.yaml")}
        if mapping.extends not in bases:
            cause = f"No bundled mapping is called {quoted(mapping.extends)}."
            raise FileError(
                path, f"{cause} {suggestion(mapping.extends, bases)}", source.line_of(("extends",))
            )
        given = {key: getattr(mapping, key) for key in respelt(ImportMapping, source.data)}
        mapping = replace(read_mapping(bases[mapping.extends]), **given)
    return replace(mapping, file=path, source=source)
