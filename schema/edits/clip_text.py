"""Clips as YAML, for the clipboard and for stamps."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from hexwright.schema.base.codecs import Context, Name
from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.hexes import NOWHERE, Hex
from hexwright.schema.base.migrations import FORMAT
from hexwright.schema.base.problems import FileError
from hexwright.schema.base.records import Record, entry, read_record, write_record
from hexwright.schema.edits.clips import Clip
from hexwright.schema.edits.entries import TABLES, hexes_of
from hexwright.schema.model.board import VOID
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.files import MAX_FILE_BYTES
from hexwright.schema.storage.source import parse_yaml
from hexwright.schema.storage.writing import to_yaml

_FROM_THE_SCENARIO = ("sides", *TABLES, "ruleset", "rules")


@dataclass(frozen=True, kw_only=True)
class _Heading(Record):
    kind: Literal["clip"] = entry("clip", "What the text holds.", always=True)
    format: int = entry(FORMAT, "The version of the file format.", always=True, low=1, high=FORMAT)
    name: str = entry("", "A stamp's name.")
    hexes: tuple[Hex, ...] = entry((), "Its shape.")
    terrain: Mapping[str, tuple[Hex, ...]] = entry(EMPTY, "The hexes of each terrain.")


def clip_to_text(clip: Clip, name: str = "") -> str:
    clip = clip.in_the_corner()
    terrain: dict[str, list[Hex]] = {}
    for place, kind in sorted(clip.terrain.items()):
        terrain.setdefault(kind, []).append(place)
    by_kind = {kind: tuple(hexes) for kind, hexes in terrain.items()}
    heading = _Heading(name=name, hexes=tuple(sorted(clip.hexes)), terrain=by_kind)
    things = write_record(clip.things)
    return to_yaml(write_record(heading) | {key: things[key] for key in _FROM_THE_SCENARIO if key in things})


def clip_from_text(text: str, file: object = "The clipboard") -> tuple[Clip, str]:
    """A clip and its name. Raises `FileError` if the text is anything else."""
    refusal = FileError(file, "It does not hold a piece of a Hexwright map.")
    if len(text) > MAX_FILE_BYTES or "clip" not in text.lower():
        raise refusal
    data = parse_yaml(text, file).data
    if not isinstance(data, dict) or str(data.get("kind")).lower() != "clip":
        raise refusal
    heading = read_record(_Heading, data)
    if "format" in heading.extra:
        raise FileError(file, "It comes from a newer Hexwright. Update Hexwright to use it.")
    if not heading.hexes or "terrain" in heading.extra:
        raise FileError(file, "Its hexes cannot be read.")
    shape = frozenset(heading.hexes)
    kinds = ((Name().read(kind, Context()), hexes) for kind, hexes in heading.terrain.items())
    terrain = {place: kind for kind, hexes in kinds for place in hexes if place in shape and kind != VOID}
    things = read_scenario({key: data[key] for key in ("format", *_FROM_THE_SCENARIO) if key in data})
    for table in TABLES:
        if table in things.extra or any(hexes_of(it) in ((), (NOWHERE,)) for it in getattr(things, table)):
            raise FileError(file, f"Some of its {table} have no hex that can be read.")
    return Clip(shape, terrain, things), heading.name
