"""Adding an order of battle to a scenario."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from hexwright.schema.base.data import EMPTY
from hexwright.schema.base.limits import MAX_UNITS
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.coordinates import parse_position
from hexwright.schema.formats.forces.headings import AMOUNTS
from hexwright.schema.formats.forces.matching import Kind, Sides, Types, phrase_of
from hexwright.schema.formats.forces.places import Gazetteer, Places, Spot, UnknownPlace, key_of
from hexwright.schema.formats.forces.placing import Placer, Room
from hexwright.schema.formats.forces.rows import (
    ArrivalCell,
    ForcesTable,
    Row,
    RowError,
    Strength,
    coming_of,
    strength_of,
    when_and_where,
    whole_number,
)
from hexwright.schema.formats.mapping import ImportMapping
from hexwright.schema.model.scenario import Scenario, Side, Troops

SKIP = "skip"
"""As an answer: leave those rows out."""
ANYWHERE = "anywhere"
"""As a place: as if the row gave none."""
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
    places: Mapping[str, str] = EMPTY
    """What the table's places mean: a hex, any other place, or `ANYWHERE`."""
    pooled: bool = False
    """Rows of a side and type share their units, so that a small one may make none."""
    spread: bool = False
    """Scale a row that gives a hex too, and put its other units round that hex."""
    deploy: bool = True
    """Units with no place go to a deployment zone, not onto the map."""
    replace: bool = False

    def ratio(self, measure: str) -> float:
        return float(self.ratios.get(measure, getattr(self.mapping.ratios, measure, 1)))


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
    amount: float = 0
    """How many of that measure, or else how many units."""
    coming: ArrivalCell = field(default_factory=ArrivalCell)
    spot: Spot = field(default_factory=Spot)
    troops: tuple[Troops, ...] = ()
    went: str = ""
    fault: str = ""
    lost: str = ""
    """Why its place was not found."""

    @property
    def units(self) -> int:
        return len(self.troops)

    @property
    def is_unplaced(self) -> bool:
        """Whether it starts on the map, and the table leaves its very hexes open."""
        return not (self.coming.how or self.spot.is_exact or self.spot.zone)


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


def add_forces(
    table: ForcesTable, scenario: Scenario, room: Room, choices: Choices, gazetteer: Gazetteer | None = None
) -> ForcesImport:
    """Raises `HexwrightError` only if an answer names what the scenario does not have.

    A `gazetteer` is given when a battle is drafted. Unplaced entries are then left for the caller to set up,
    and a row whose place is not found is one of them.
    """
    if choices.replace:
        scenario = changed(scenario, units=(), reinforcements=())
    return _RowImporter(scenario, room, choices, gazetteer).run(table)


def unit_counts(entries: list[Entry], choices: Choices) -> list[int]:
    """How many units each row makes: the nearest whole number, and at least one of any force at all."""
    counts, so_far, made = [], defaultdict[object, float](float), Counter[object]()
    for index, entry in enumerate(entries):
        is_fixed = entry.spot.is_exact and entry.amount > 0
        side = entry.side.id if entry.side else ""
        pool = (side, entry.kind, entry.coming) if choices.pooled and not is_fixed else index
        so_far[pool] += entry.amount / choices.ratio(entry.measure or "units")
        number = max(1, math.floor(so_far[pool] + 0.5)) - made[pool] if entry.amount else 0
        made[pool] += number
        if is_fixed:
            number = max(number * (choices.spread or not entry.measure), len(entry.spot.hexes))
        counts.append(number)
    return counts


class _RowImporter:
    def __init__(self, scenario: Scenario, room: Room, choices: Choices, gazetteer: Gazetteer | None) -> None:
        self.scenario, self.choices, self.rules = scenario, choices, rules_for(scenario)
        self.room, self.places, self.is_drafting = room, Places(scenario, gazetteer), gazetteer is not None
        self.picked = {key_of(text): place for text, place in choices.places.items()}
        self.vocabularies: dict[Topic, Sides | Types] = {
            "side": Sides(scenario, choices.mapping),
            "type": Types(self.rules, choices.mapping),
        }
        self.answers = {
            (topic, phrase_of(text)): self._checked(topic, answer)
            for (topic, text), answer in choices.answers.items()
        }
        self.names: dict[tuple[Topic, tuple[str, ...]], Name] = {}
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
            with _faulting(entry):
                if not entry.fault:
                    self._read(entry)
        for entry, number in zip(entries, unit_counts(entries, self.choices), strict=True):
            with _faulting(entry):
                if entry.side and entry.kind and not entry.fault:
                    self._enlist(entry, entry.kind, number)
        scenario = self._placed([entry for entry in entries if entry.troops])
        notes = [*table.notes, *self._scale_notes(table, entries), *self._place_notes(entries)]
        names = sorted(self.names.values(), key=lambda name: (name.topic, name.row.sheet, name.row.line))
        return ForcesImport(scenario, tuple(entries), tuple(names), tuple(notes))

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
            if entry.column == "men" and entry.kind and 0 < entry.amount <= _MOST_COUNTED:
                text, usual = entry.row["men"], self._usual_measure(entry.kind)
                if usual in ("tanks", "guns") and not strength_of(text).measure:
                    yield (
                        f"{quoted(text)} in {entry.row.where} was read as men, as its heading says."
                        f" If it is {usual}, write “{text} {usual}”, or head the column “strength”."
                    )
                    break
        for entry in entries:
            if entry.column in ("strength", "count") and entry.measure in ("tanks", "guns"):
                text = entry.row[entry.column]
                if (strength := strength_of(text)).number >= _COULD_BE_MEN and not strength.measure:
                    yield (
                        f"{quoted(text)} in {entry.row.where} was read as {entry.measure}."
                        f" If it is men, write “{text} men”, or head the column “men”."
                    )
                    return

    def _place_notes(self, entries: list[Entry]) -> Iterator[str]:
        yield from dict.fromkeys(entry.spot.note for entry in entries if entry.spot.note)
        spread = unit_counts(entries, replace(self.choices, spread=True))
        if unscaled := [it.row for it, number in zip(entries, spread, strict=True) if 0 < it.units < number]:
            others = f" and {len(unscaled) - 1} more" * (len(unscaled) > 1)
            yield f"A row with a hex is one unit, though its strength would make more: {unscaled[0].where}{others}."

    def _read(self, entry: Entry) -> None:
        row = entry.row
        side_id = self._meaning("side", row["side"], row)
        kind = SKIP if side_id == SKIP else self._meaning("type", self._type_words(row, side_id), row)
        entry.side = self.scenario.side(side_id)
        if kind == SKIP:
            entry.went = "left out"
            return
        entry.kind = self._with_badge(Kind.of(kind), row["badge"]) if kind else None
        entry.spot, entry.coming = self._spot(entry), coming_of(when_and_where(row["arrival"])[0])
        if entry.coming == ArrivalCell("turn", 1) and (entry.spot.hexes or self.is_drafting):
            entry.coming = ArrivalCell()
        if entry.side and entry.kind:
            self._measure(entry, entry.kind)

    def _type_words(self, row: Row, side_id: str) -> str:
        """Where the rules have each side's own models, the mapping lists words such as `tank (axis)`."""
        types, sided = self.vocabularies["type"], f"{row.kind} ({side_id})"
        if ("type", phrase_of(row.kind)) in self.answers or not side_id or types.match(row.kind):
            return row.kind
        return sided if types.match(sided) else row.kind

    def _spot(self, entry: Entry) -> Spot:
        row, text = entry.row, entry.row.place
        if text and (picked := self.picked.get(key_of(text))):
            spot = Spot() if picked.lower() == ANYWHERE else self.places.spot(picked, entry.side)
            return spot._replace(is_exact=False)
        if text == f"{row['latitude']}; {row['longitude']}" and not parse_position(text):
            raise RowError(
                f"The latitude {quoted(row['latitude'])} and longitude {quoted(row['longitude'])} are not both numbers."
            )
        try:
            return self.places.spot(text, entry.side)
        except UnknownPlace as error:
            entry.lost = str(error)
            if self.is_drafting:
                return Spot()
            raise

    def _enlist(self, entry: Entry, kind: Kind, number: int) -> None:
        row = entry.row
        figures = whole_number(row["figures"], "figures", 99) if row["figures"] else None
        if number > MAX_IN_A_ROW or self.total + number > MAX_UNITS:
            limit = f"The limits are {MAX_IN_A_ROW} to a row and {MAX_UNITS:,} in all."
            raise RowError(f"That would be {number:,} units. {limit} Make each unit stand for more.")
        troops = Troops(type=kind.type, badge=kind.badge, figures=figures, name=row["formation"])
        entry.troops = tuple(_numbered(troops, number))
        if not number:
            entry.went = "counted in with others of its type" if entry.amount else "left out"
        self.total += number

    def _with_badge(self, kind: Kind, text: str) -> Kind:
        if not text:
            return kind
        for name, badge in self.rules.badges.items():
            if phrase_of(text) in (phrase_of(name), phrase_of(badge.name)):
                return kind._replace(badge=name)
        raise RowError(f"There is no badge called {quoted(text)}. {suggestion(text, self.rules.badges)}")

    def _measure(self, entry: Entry, kind: Kind) -> None:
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
        entry.amount = strength.number

    def _placed(self, entries: list[Entry]) -> Scenario:
        """The more exactly a row says where it goes, the sooner it is given its hexes."""
        named = (it.spot.hexes[: None if it.spot.is_exact else 1] for it in entries)
        placer = Placer(self.scenario, self.room, (place for hexes in named for place in hexes))
        for entry in sorted(entries, key=_vagueness):
            with _faulting(entry):
                assert entry.side
                entry.went = self._place(placer, entry.side, entry)
        return placer.scenario()

    def _place(self, placer: Placer, side: Side, entry: Entry) -> str:
        troops, spot, coming = entry.troops, entry.spot, entry.coming
        if coming.how:
            return placer.later(side, troops, coming, spot, entry.row.place)
        if self.is_drafting and entry.is_unplaced:
            return f"round {spot.hexes[0].label}" if spot.hexes else "set up for you"
        if spot.is_exact and len(troops) == len(spot.hexes):
            return placer.on(side, troops, spot.hexes)
        if spot.hexes:
            return placer.near(side, troops, spot)
        if spot.zone or self.choices.deploy:
            return placer.later(side, troops, ArrivalCell("deploy"), spot)
        return placer.along_edge(side, troops)


def _vagueness(entry: Entry) -> int:
    if entry.spot.is_exact and not entry.coming.how:
        return int(entry.units > len(entry.spot.hexes))
    return 2 if entry.spot.hexes or entry.spot.zone or entry.coming.how else 3


@contextmanager
def _faulting(entry: Entry) -> Iterator[None]:
    try:
        yield
    except RowError as error:
        entry.fault, entry.troops = str(error), ()


def _numbered(troops: Troops, number: int) -> list[Troops]:
    """`1/2nd Rifles`, `2/2nd Rifles`, as armies number the parts of a formation."""
    if number == 1 or not troops.name:
        return [troops] * number
    return [replace(troops, name=f"{part}/{troops.name}") for part in range(1, number + 1)]
