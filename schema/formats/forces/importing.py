"""Adding an order of battle to a scenario."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.limits import MAX_UNITS
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.forces.headings import AMOUNTS
from hexwright.schema.formats.forces.matching import Kind, Sides, Types, phrase_of
from hexwright.schema.formats.forces.placing import Placer, Room, Spot, hexes_named, spot_of
from hexwright.schema.formats.forces.rows import (
    ArrivalCell,
    ForcesTable,
    Row,
    RowError,
    Strength,
    coming_of,
    strength_of,
    whole_number,
)
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.model.scenario import Scenario, Side, Troops

SKIP = "skip"
"""As an answer: leave those rows out."""
MAX_IN_A_ROW = 100
_MOST_COUNTED = 20
"""A larger number in a `count` column is not one of units."""
_COULD_BE_MEN = 80
"""Few formations have so many tanks or guns."""
_MEASURE_OF_CLASS = {"armor": "tanks", "artillery": "guns", "cavalry": "horses", "mounted": "horses"}

Topic = Literal["side", "type"]


@dataclass(frozen=True)
class Choices:
    mapping: ImportMapping
    ratios: Mapping[str, float] = EMPTY
    """How many of each of `MEASURES` make a unit, where that is not as the mapping has it."""
    answers: Mapping[tuple[Topic, str], str] = field(default_factory=dict)
    """What the table's words mean: a side's id, a `Kind` as text, or `SKIP`."""
    spread: bool = False
    """Scale a row that gives a hex too, and put its other units round that hex."""
    deploy: bool = True
    """Units with no place go to a deployment zone, not onto the map."""
    replace: bool = False

    def ratio(self, measure: str) -> float:
        return float(self.ratios.get(measure, getattr(self.mapping.ratios, measure)))


class Name(NamedTuple):
    """One of the table's words for a side or a type."""

    topic: Topic
    text: str
    row: Row
    meaning: str
    """Empty if the designer must be asked."""
    guess: str = ""


@dataclass
class Entry:
    """What became of a row."""

    row: Row
    side: Side | None = None
    kind: Kind | None = None
    column: str = ""
    """The one of `AMOUNTS` that gave its size."""
    measure: str = ""
    units: int = 0
    went: str = ""
    fault: str = ""


@dataclass(frozen=True)
class ForcesImport:
    scenario: Scenario
    """With every row that could be used."""
    entries: tuple[Entry, ...]
    names: tuple[Name, ...]
    notes: tuple[str, ...]

    @property
    def questions(self) -> list[Name]:
        return [name for name in self.names if not name.meaning]

    @property
    def faults(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.fault]

    @property
    def units(self) -> int:
        return sum(entry.units for entry in self.entries)


def add_forces(table: ForcesTable, scenario: Scenario, room: Room, choices: Choices) -> ForcesImport:
    """Raises `HexwrightError` only if an answer names what the scenario does not have."""
    if choices.replace:
        scenario = changed(scenario, units=(), reinforcements=())
    placer = Placer(scenario, room, _named_hexes(table, scenario))
    return _RowImporter(scenario, placer, choices).run(table)


def _named_hexes(table: ForcesTable, scenario: Scenario) -> Iterator[Hex]:
    for row in table.rows:
        yield from hexes_named(row["hex"] or row["position"], scenario.board)


class _RowImporter:
    def __init__(self, scenario: Scenario, placer: Placer, choices: Choices) -> None:
        self.scenario, self.choices, self.rules = scenario, choices, rules_for(scenario)
        self.placer = placer
        self.vocabularies: dict[Topic, Sides | Types] = {
            "side": Sides(scenario, choices.mapping),
            "type": Types(self.rules, choices.mapping),
        }
        self.answers = {
            (topic, phrase_of(text)): self._checked(topic, answer)
            for (topic, text), answer in choices.answers.items()
        }
        self.names: dict[tuple[Topic, tuple[str, ...]], Name] = {}
        self.unscaled: list[Row] = []
        self.total = 0
        self.counts_units = False

    def _checked(self, topic: Topic, answer: str) -> str:
        if answer.lower() == SKIP:
            return SKIP
        if topic == "type" and Kind.of(answer).is_in(self.rules):
            return str(Kind.of(answer))
        if meaning := self.vocabularies[topic].match(answer):
            return str(meaning)
        known = self.rules.units if topic == "type" else [side.id for side in self.scenario.sides]
        raise HexwrightError(
            f"The scenario has no {topic} called {quoted(answer)}. {suggestion(answer, known)}"
        )

    def _meaning(self, topic: Topic, text: str, row: Row) -> str:
        if (key := (topic, phrase_of(text))) not in self.names:
            words = self.vocabularies[topic]
            meaning = self.answers.get(key) or str(words.match(text) or "")
            self.names[key] = Name(topic, text, row, meaning, "" if meaning else str(words.guess(text) or ""))
        return self.names[key].meaning

    def run(self, table: ForcesTable) -> ForcesImport:
        entries = [Entry(row, fault=row.fault) for row in table.rows]
        self.counts_units = self._is_too_few(table, "count")
        for entry in entries:
            try:
                if not entry.fault:
                    self._enter(entry)
            except RowError as error:
                entry.fault = str(error)
        notes = [*table.notes, *self._scale_notes(table, entries)]
        if self.unscaled:
            others = f" and {len(self.unscaled) - 1} more" * (len(self.unscaled) > 1)
            notes.append(
                f"A row with a hex is one unit, though its strength would make more: {self.unscaled[0].where}{others}."
            )
        names = sorted(self.names.values(), key=lambda name: (name.topic, name.row.sheet, name.row.line))
        return ForcesImport(self.placer.scenario(), tuple(entries), tuple(names), tuple(notes))

    def _usual_measure(self, kind: Kind) -> str:
        return _MEASURE_OF_CLASS.get(self.rules.units[kind.type].unit_class, "men")

    def _is_too_few(self, table: ForcesTable, column: str) -> bool:
        """Whether a column's plain numbers are small, and half or more would not fill a unit."""
        numbers = [(row, int(row[column])) for row in table.rows if re.fullmatch(r"[0-9]{1,9}", row[column])]
        if not numbers or any(number > _MOST_COUNTED for _, number in numbers):
            return False
        kinds = {text: self.vocabularies["type"].match(text) for text in {row.kind for row, _ in numbers}}
        measures = {text: self._usual_measure(kind) for text, kind in kinds.items() if isinstance(kind, Kind)}
        short = sum(number < self.choices.ratio(measures.get(row.kind, "men")) for row, number in numbers)
        return 2 * short >= len(numbers)

    def _scale_notes(self, table: ForcesTable, entries: list[Entry]) -> Iterator[str]:
        """How numbers were read, where the table does not say what they count."""
        if self.counts_units:
            yield "The counts were read as units. If they are men, tanks or guns, head their column “strength”."
        elif any(entry.column == "count" for entry in entries):
            yield "The counts were read as men, tanks or guns. If they are units, head their column “units”."
        elif len(table.rows) > 1 and self._is_too_few(table, "strength"):
            yield "The strengths were read as men, tanks or guns. If they are units, head their column “units”."
        for entry in entries:
            if entry.column in ("strength", "count") and entry.measure in ("tanks", "guns"):
                text = entry.row[entry.column]
                if (strength := strength_of(text)).number >= _COULD_BE_MEN and not strength.measure:
                    yield (
                        f"{quoted(text)} in {entry.row.where} was read as {entry.measure}."
                        f" If it is men, write “{text} men”, or head the column “men”."
                    )
                    return

    def _enter(self, entry: Entry) -> None:
        row = entry.row
        side_id = self._meaning("side", row["side"], row)
        kind = SKIP if side_id == SKIP else self._meaning("type", row.kind, row)
        entry.side = self.scenario.side(side_id)
        if kind == SKIP:
            entry.went = "left out"
            return
        entry.kind = self._with_badge(Kind.of(kind), row["badge"]) if kind else None
        spot, coming = spot_of(row, self.scenario), coming_of(row["arrival"])
        if not entry.side or not entry.kind:
            return
        number = self._number(entry, entry.kind, spot)
        figures = whole_number(row["figures"], "figures", 99) if row["figures"] else None
        troops = Troops(type=entry.kind.type, badge=entry.kind.badge, figures=figures, name=row["formation"])
        if number > MAX_IN_A_ROW or self.total + number > MAX_UNITS:
            limit = f"The limits are {MAX_IN_A_ROW} to a row and {MAX_UNITS:,} in all."
            raise RowError(f"That would be {number:,} units. {limit} Make each unit stand for more.")
        entry.went = (
            self._place(entry.side, _numbered(troops, number), spot, coming) if number else "left out"
        )
        entry.units = number
        self.total += number

    def _with_badge(self, kind: Kind, text: str) -> Kind:
        if not text:
            return kind
        for name, badge in self.rules.badges.items():
            if phrase_of(text) in (phrase_of(name), phrase_of(badge.name)):
                return kind._replace(badge=name)
        raise RowError(f"There is no badge called {quoted(text)}. {suggestion(text, self.rules.badges)}")

    def _number(self, entry: Entry, kind: Kind, spot: Spot) -> int:
        """How many units a row makes: the nearest whole number, and at least one of any force at all."""
        row, usual = entry.row, self._usual_measure(kind)
        column = next((each for each in ("units", usual, *AMOUNTS) if row[each]), "")
        strength = strength_of(row[column]) if column else Strength(1, "units")
        implied = {
            "strength": usual,
            "count": "units" if self.counts_units else usual,
            # Each rider has a horse.
            "men": "horses" if usual == "horses" else "men",
        }
        entry.column, measure = column, strength.measure or implied.get(column, column)
        entry.measure = "" if measure == "units" else measure
        exact = strength.number / (self.choices.ratio(measure) if entry.measure else 1)
        number = max(1, math.floor(exact + 0.5)) if exact else 0
        if not spot.is_exact or not number:
            return number
        if self.choices.spread or measure == "units":
            return max(number, len(spot.hexes))
        self.unscaled += [row] * (number > len(spot.hexes))
        return len(spot.hexes)

    def _place(self, side: Side, troops: list[Troops], spot: Spot, coming: ArrivalCell) -> str:
        if spot.hexes and coming == ArrivalCell("turn", 1):
            coming = ArrivalCell()
        if coming.how:
            return self.placer.later(side, troops, coming, spot)
        if spot.is_exact and len(troops) == len(spot.hexes):
            return self.placer.on(side, troops, spot.hexes)
        if spot.hexes:
            return self.placer.near(side, troops, spot)
        if spot.zone or self.choices.deploy:
            return self.placer.later(side, troops, ArrivalCell("deploy"), spot)
        return self.placer.along_edge(side, troops)


def _numbered(troops: Troops, number: int) -> list[Troops]:
    """`1/2nd Rifles`, `2/2nd Rifles`, as armies number the parts of a formation."""
    if number == 1 or not troops.name:
        return [troops] * number
    return [replace(troops, name=f"{part}/{troops.name}") for part in range(1, number + 1)]
