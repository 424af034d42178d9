"""The records of a scenario and its rules, each with its place and with what its designer wrote of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from hexwright.engine.core.seams.declarations import COMMAND, Words, unhonoured
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import EMPTY, Data, KeyPath, merged, value_at
from hexwright.schema.base.problems import Fix, Problem
from hexwright.schema.base.records import Record, fields_of, read_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import NO_RULESET, author_of, ruleset_chain
from hexwright.schema.catalog.rulebook import SEAMS, after_layers
from hexwright.schema.model.rules import Badge, UnitType
from hexwright.schema.model.variants import PLACEHOLDER

_PLAYED = ("sides", "units", "medals", "zones", "reinforcements", "tokens")
"""The lists of a scenario whose keys the parts read."""


@dataclass(eq=False)
class Entry:
    reading: "Reading"
    record: Any
    path: KeyPath
    written: Data
    """What the designer's own layers give of it. None for the scenario's own records, which are all theirs."""
    parent: "Entry | None" = None

    @property
    def table(self) -> str:
        """The table of the rules that it is in, or the list of the scenario."""
        return str(self.path[self.path[0] == "rules" and len(self.path) > 1])

    @property
    def title(self) -> str:
        """Its name, or that of what it is part of."""
        if self.path[0] != "rules" and (place := getattr(self.record, "at", None)):
            noun = {"units": "unit", "medals": "medal"}[self.table]
            return f"The {noun} at {getattr(place, 'label', '') or place[0].label}"
        own = getattr(self.record, "title", "") or getattr(self.record, "name", "")
        return str(own or (self.parent.title if self.parent else ""))

    @cached_property
    def given(self) -> dict[str, Any]:
        """The keys that the designer has set to something other than their default."""
        fields = fields_of(type(self.record))
        keys = fields if self.written is None else self.written if isinstance(self.written, Mapping) else ()
        values = ((key, getattr(self.record, fields[key].name)) for key in keys if key in fields)
        return {key: value for key, value in values if value != fields[key].default}

    def within(self, *kinds: type) -> "Entry | None":
        """The nearest record of some kind that it is, or is part of."""
        return self if isinstance(self.record, kinds) else self.parent and self.parent.within(*kinds)

    def is_parameter(self, key: str) -> bool:
        """Whether a variant's parameter fills a key in, so that another value may be meant to count."""
        variant = (
            self.path[0] == "rules" and author_of(self.reading.setup.layers, (*self.path[1:], key)).variant
        )
        return bool(variant and PLACEHOLDER.search(str(value_at(variant.rules, (*self.path[1:], key)))))

    @property
    def is_bundled(self) -> bool:
        """Whether a bundled variant gives it. Those serve many scenarios, and each may leave a part idle."""
        variant = self.path[0] == "rules" and author_of(self.reading.setup.layers, self.path[1:]).variant
        return bool(variant and variant.id in library.bundled_files("variant"))

    def warning(self, code: str, key: str, message: str, *, removable: bool = False) -> Problem:
        path = (*self.path, key) if key else self.path
        fix = Fix(f"Remove “{key}”", path) if removable else None
        return Problem("warning", code, f"{self.title}: {message}".removeprefix(": "), path, fix=fix)

    def all(self) -> Iterator["Entry"]:
        """Itself, and each record within it that the designer had a hand in."""
        yield self
        for key, value in self.given.items():
            if key == "changes" and isinstance(self.record, Badge):
                value = read_record(UnitType, value)
            inside = (
                value.items()
                if isinstance(value, Mapping)
                else enumerate(value)
                if type(value) is tuple
                else ()
            )
            for steps, each in [((key,), value), *(((key, step), item) for step, item in inside)]:
                written = value_at(self.written, steps)
                if isinstance(each, Record) and (self.written is None or written is not None):
                    yield from Entry(self.reading, each, (*self.path, *steps), written, self).all()


class Reading:
    """One scenario as the checks for dead rules see it."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.rules = setup, setup.rules
        own = (
            layer.rules
            for layer in setup.layers
            if not (layer.is_base and layer.file and library.is_bundled(layer.file))
        )
        written = reduce(merged, own, EMPTY)
        self.entries = list(Entry(self, self.rules, ("rules",), written).all())
        for seam in SEAMS:
            settings, part = value_at(written, (seam, "with")), getattr(setup, seam)
            if settings and isinstance(part.settings, Record):
                self.entries += Entry(self, part.settings, ("rules", seam, "with"), settings).all()
        for key in _PLAYED:
            for number, record in enumerate(getattr(setup.scenario, key)):
                self.entries += Entry(self, record, (key, number), None).all()

    def of(self, *kinds: type) -> Iterator[Entry]:
        return (entry for entry in self.entries if isinstance(entry.record, kinds))

    def is_plug_in(self, seam: str) -> bool:
        return not type(getattr(self.setup, seam)).__module__.startswith("hexwright.")

    @cached_property
    def replaced(self) -> set[str]:
        """The parts that a variant has put others in place of. The scenario is still written for them."""
        before = after_layers(self.setup.scenario, sum(not layer.variant for layer in self.setup.layers))
        return {value_at(before, (seam, "use")) for seam in SEAMS}

    @cached_property
    def unhonoured(self) -> Words:
        """The quantities, moments and verbs that neither the command system nor the combat model honours."""
        return unhonoured(self.rules, self.setup.command, self.setup.combat)

    def under(self, word: str) -> str:
        """The part that would have to honour a word, as in `under squad firepower`."""
        part = self.setup.command if any(word in names for names in COMMAND) else self.setup.combat
        return f"under {part.title.lower()}"

    def is_copied(self, path: KeyPath) -> bool:
        """Whether a bundled ruleset has the same there, as a pack's copy or a self-contained scenario does."""
        if path[0] != "rules":
            return False
        layer = author_of(self.setup.layers, path[1:])
        if not (layer.is_base or self.setup.scenario.ruleset == NO_RULESET) or layer.variant:
            return False
        value = value_at(layer.rules, path[1:])
        return value is not None and any(value == value_at(rules, path[1:]) for rules in self._bundled)

    @cached_property
    def _bundled(self) -> list[Data]:
        chains = (ruleset_chain(str(file)) for file in library.bundled_folder("ruleset").glob("*.yaml"))
        return [reduce(merged, (ruleset.rules for ruleset in chain.values())) for chain in chains]
