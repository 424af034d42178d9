"""The ways that a scenario's units and rules could open in the course of a game. It errs towards open."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hexwright.engine.board.ground import Ground
from hexwright.engine.board.tiles import Tile
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.presence import GROUND, TROOPS, records_in, types_of
from hexwright.schema.base.records import Record
from hexwright.schema.model.effects import Modifier
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.scripts import Effect
from hexwright.schema.model.squads import Abilities


@dataclass
class Openings:
    anyone: int = 0
    """The mask of the hexes that may become open to all."""
    owned: dict[tuple[str, str], int] = field(default_factory=dict)
    """The same for those of one unit type or badge, by its table and id."""
    removed: dict[str, int] = field(default_factory=dict)
    """Where each obstacle may be taken away."""
    landings: int = 0
    """Where a rule may put a unit, from wherever it was."""

    def for_troops(self, troops: Troops) -> int:
        found = self.anyone
        for owner in types_of(troops):
            found |= self.owned.get(owner, 0)
        return found

    def cleared(self, ground: Ground, unit_class: str) -> int:
        """The hexes that a class could enter if their obstacles were gone."""
        found = 0
        for tile, hexes in ground.where.items() if self.removed else ():
            for name in (layer.id for layer in tile.layers[1:] if layer.id in self.removed):
                if not self._without(ground, tile).barred_by(unit_class):
                    found |= hexes & self.removed[name]
        return found

    def _without(self, ground: Ground, tile: Tile) -> Tile:
        on_top = zip(tile.layers[1:], tile.types[1:], strict=True)
        kept = (layer for layer, kind in on_top if kind.opens or layer.id not in self.removed)
        return ground.board_cache.tile[tile.layers[0], *kept]


def _in_play(setup: Setup) -> Iterator[tuple[tuple[str, str], Record]]:
    """Each part of the rules that can matter, with the table and id of its entry."""
    for owner, entry in house_rules_of(setup).in_play.items():
        yield from ((owner, record) for record in records_in(entry))


def _named_hexes(setup: Setup, formula: str) -> int:
    """The zones and hexes that a formula names."""
    words = set(re.findall(r"[\w-]+", formula.lower().replace("_", "-")))
    found = setup.grid.mask(place for place in setup.grid.numbers if place.label.lower() in words)
    for name, hexes in setup.zones.items():
        found |= hexes * (name.lower().replace("_", "-") in words)
    return found


def _hexes_of(setup: Setup, effect: Effect) -> int:
    hexes = setup.zones.get(effect.at, setup.grid.all)
    return hexes & setup.ground.having[effect.where] if effect.where else hexes


def _lets_in(modifier: Modifier) -> bool:
    raises = modifier.to not in ("", "0", "false") or modifier.by[:1] not in ("", "-") or modifier.at_least
    return modifier.enabled and modifier.changes == "may-enter" and bool(raises)


def openings_of(setup: Setup) -> Openings:
    rules, ground, found = setup.rules, setup.ground, Openings()
    kinds = {piece.kind for piece in setup.pieces}
    classes = {kind.unit_class for kind in kinds}
    gone = {name for kind in kinds for name in (*kind.clears, *kind.clears_in_battle)}
    for name, kind in rules.obstacles.items():
        goes = kind.leaves_with_unit or kind.stats.blown_by or kind.stats.lifts
        if goes or classes.intersection((*kind.cleared_by, *kind.crushed_by)):
            gone.add(name)
    for owner, record in _in_play(setup):
        if isinstance(record, Abilities):
            gone.update(record.clears)
        elif isinstance(record, Modifier) and _lets_in(record):
            named = (name for name in (*rules.terrain, *rules.obstacles) if name in record.condition)
            hexes = ground.having[owner[1]] if owner[0] in GROUND else 0
            for name in named if "not" not in record.condition and "!=" not in record.condition else ():
                hexes |= ground.having[name]
            if owner[0] in TROOPS:
                found.owned[owner] = found.owned.get(owner, 0) | (hexes or setup.grid.all)
            else:
                found.anyone |= hexes or setup.grid.all
        elif isinstance(record, Effect):
            terrain, obstacle = rules.terrain.get(record.lay), rules.obstacles.get(record.lay)
            if (terrain and not terrain.impassable) or (obstacle and obstacle.opens):
                found.anyone |= _hexes_of(setup, record)
            if record.remove:
                found.removed[record.remove] = found.removed.get(record.remove, 0) | _hexes_of(setup, record)
            if record.move_to or record.recruit:
                found.landings |= _named_hexes(setup, record.move_to or record.at)
    found.removed |= dict.fromkeys(gone, setup.grid.all)
    return found
