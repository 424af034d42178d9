"""What an edit would lose, in words to ask the designer with."""

from typing import NamedTuple

from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.words import attributive
from hexwright.schema.edits.entries import Thing, hexes_of
from hexwright.schema.model.scenario import Edge, Label, Medal, Obstacle, Path, Scenario, Unit, Zone

_MOST_NAMED = 4


class Edited(NamedTuple):
    scenario: Scenario
    lost: tuple[str, ...] = ()
    """A line for each kind of thing lost, such as `2 units: Allied infantry at G5, Axis armor at H2`."""


class Losses:
    """Collects what an edit drops."""

    def __init__(self, scenario: Scenario) -> None:
        self._sides = {side.id: side.title for side in scenario.sides}
        self._names: dict[tuple[str, str], list[str]] = {}

    def terrain(self, kind: str, place: Hex | None = None) -> None:
        self._add(f"hex of {_words(kind)}", f"hexes of {_words(kind)}", place.label if place else "")

    def thing(self, thing: Thing, gone: list[Hex], *, located: bool = True) -> None:
        """Note that a thing loses some or all of its hexes."""
        where = f" at {gone[0].label}" if located else ""
        part = "part of " if len(gone) < len(hexes_of(thing)) else ""
        match thing:
            case Unit():
                side = attributive(self._sides.get(thing.side) or _words(thing.side).capitalize())
                name = quoted(thing.name) if thing.name else f"{side} {_words(thing.type)}"
                self._add("unit", "units", name + where)
            case Obstacle():
                self._add("obstacle", "obstacles", _words(thing.type) + where)
            case Label():
                self._add("label", "labels", quoted(" ".join(thing.text.split())))
            case Medal():
                self._add("medal", "medals", part + (thing.name or f"the {_words(thing.kind)} medal{where}"))
            case Zone():
                self._add("zone", "zones", part + quoted(thing.title))
            case Edge():
                self._add(f"length of {_words(thing.type)}", f"lengths of {_words(thing.type)}", "")
            case Path():
                self._add(f"stretch of {_words(thing.type)}", f"stretches of {_words(thing.type)}", "")

    def _add(self, one: str, many: str, name: str) -> None:
        self._names.setdefault((one, many), []).append(name)

    def lines(self) -> tuple[str, ...]:
        lines = []
        for (one, many), names in self._names.items():
            line = f"{len(names):,} {one if len(names) == 1 else many}"
            if named := [name for name in names if name][:_MOST_NAMED]:
                more = len(names) - len(named)
                line += f": {', '.join(named)}" + (f" and {more:,} more" if more else "")
            lines.append(line)
        return tuple(lines)


def _words(name: str) -> str:
    return name.replace("-", " ")
