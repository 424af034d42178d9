"""Bridges, bunkers, wire and markers, both ways."""

from dataclasses import replace
from itertools import chain, permutations
from typing import Any, cast

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.editions import is_outdated, readings
from hexwright.schema.formats.m44.forces import split_name
from hexwright.schema.formats.m44.ground import behaving
from hexwright.schema.formats.m44.pieces import (
    behaviors_on,
    by_name,
    is_bridge,
    is_turnable,
    pieces,
    plain,
    suits,
    table,
)
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.named import lineage
from hexwright.schema.model.paths import deck_ends, networks
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Obstacle, Scenario

_OWNER_KEYS = ("original_owner", "side")
_OURS = ("layer", "instead_of")
"""Kept keys that are not the file's. `instead_of` is the orientation that the map gave when one was kept."""

# Orientations by axis: E-W, NE-SW, NW-SE.
_DECK_ALONG = (4, 2, 6)
_DECK_ACROSS = (1, 5, 3)
_RAILS_ALONG = (1, 3, 2)


def is_aircraft(name: str) -> bool:
    """The file has them as units, but they are only drawn."""
    return name.startswith(pieces("obstacles")["aircraft"].names)


def _deck(tile: Part) -> frozenset[Direction]:
    """The sides that a bridge's deck runs to. One from corner to corner has two at each end."""
    turn = tile["orientation"].number(0, 12, 1) or 1
    if "rail" in tile.name():
        return frozenset(side for side in Direction if _RAILS_ALONG[side % 3] == (turn - 1) % 3 + 1)
    turn = (turn - 1) % 6 + 1
    if turn in _DECK_ALONG:
        return frozenset(side for side in Direction if _DECK_ALONG[side % 3] == turn)
    return frozenset(side for side in Direction if _DECK_ACROSS[side % 3] != turn)


def obstacle_of(at: Hex, tile: Part, occupant: str, draft: Draft) -> Obstacle:
    """A `rect_terrain`, an `obstacle` or a marker. `occupant` is the side of the unit on its hex."""
    if is_aircraft(tile.name()):
        side = table("nations").get(split_name(tile.name())[1], "")
        return Obstacle(at=at, type=draft.use("obstacles", pieces("obstacles")["aircraft"]), side=side)
    kind = draft.use_named("obstacles", tile.name())
    owner = tile["original_owner"].side("") or tile["side"].side("")
    if kind == "bunker" and not (owner := owner or occupant):
        kind = draft.use("obstacles", pieces("obstacles")["field-bunker"])
    return Obstacle(at=at, type=behaving("obstacles", kind, tile, draft), side=owner)


class ObstacleWriter:
    """Gives each obstacle of a scenario its tile."""

    def __init__(self, scenario: Scenario, rules: Rules | None = None) -> None:
        self._scenario, self._types = scenario, rules.obstacles if rules else {}
        self._networks = networks(scenario.paths)
        self._occupants = {unit.at: unit.side for unit in scenario.units}

    def keeping(self, obstacle: Obstacle, layer: str, tile: Part) -> Obstacle:
        """An obstacle with all that its tile says and the map would not."""
        usual_layer, usual = self.tile_of(obstacle) or ("", {})
        kept = tile.mapping()
        if kept.keys() - {"orientation"} == usual.keys() - {"orientation"}:
            kept = {key: value for key, value in kept.items() if value != usual.get(key)}
        kept = {key: value for key, value in kept.items() if key != "orientation"}
        given, usual_turn = tile["orientation"].data, self._orientation(tile.name(), obstacle)
        if given != usual_turn:
            kept |= {"orientation": given or 0, "instead_of": usual_turn or 0}
        is_loose = is_bridge(obstacle.type) and not deck_ends(self._scenario, obstacle)
        needs_ends = "long-bridge" in obstacle.type or is_loose
        if needs_ends and (ends := _deck(tile)) != deck_ends(self._scenario, obstacle):
            obstacle = replace(obstacle, ends=tuple(cast(Any, side.name.lower()) for side in sorted(ends)))
        return replace(obstacle, m44=freeze(kept | ({"layer": layer} if layer != usual_layer else {})))

    def tile_of(self, obstacle: Obstacle) -> tuple[str, dict[str, Data]] | None:
        """Its layer and its tile, or None if the format has nothing like it."""
        kept, usual = Part.of(obstacle.m44), self._usual(obstacle)
        given = kept.without(*_OURS, "orientation")
        is_whole = "name" in given and given.keys() != usual.keys()
        tile = given if is_whole and (self.gives(given, obstacle) or "name" not in usual) else usual | given
        if is_whole and not self.gives(tile, obstacle):
            tile = given
        if "name" not in tile or not self.gives(tile, obstacle):
            renamed = {
                key: obstacle.side.upper() if key in _OWNER_KEYS else value for key, value in tile.items()
            }
            unknown = kept.without(
                *_OURS, *_OWNER_KEYS, "name", "orientation", "behavior", "behavior2", "properties"
            )
            fits = "name" in tile and obstacle.side and self.gives(renamed, obstacle)
            tile = renamed if fits else usual | unknown
        if "name" not in tile:
            return None
        turn: Data = self._orientation(tile["name"], obstacle)
        if kept["instead_of"].data == (turn or 0):
            turn = kept["orientation"].data
        piece = by_name("obstacles").get("pln" if is_aircraft(tile["name"]) else plain(tile["name"]))
        layer = kept["layer"].text() or (piece and piece.layer) or "rect_terrain"
        return layer, {"name": tile["name"]} | ({"orientation": turn} if turn else {}) | tile

    def gives(self, tile: dict[str, Data], obstacle: Obstacle) -> bool:
        occupant = self._occupants.get(obstacle.at, "")
        found = (
            obstacle_of(obstacle.at, Part.of(each), occupant, Draft(self._scenario.board))
            for each in readings(tile, outdated=is_outdated(self._scenario))
        )
        # No tile has both a river and rails, so a bridge that carries a railway is a railway bridge.
        carries_rails = obstacle.type == "bridge" and self._sides("railway", obstacle.at)
        kinds = (obstacle.type, *["rail-bridge"] * bool(carries_rails))
        return any(
            each.type in kinds and (each.side or occupant) == (obstacle.side or occupant) for each in found
        )

    def _usual(self, obstacle: Obstacle) -> dict[str, Data]:
        """The tile of the nearest type that the format has."""
        family, tile = lineage(obstacle.type, self._types), dict[str, Data]()
        family += [self._types[obstacle.type].look] if obstacle.type in self._types else []
        piece = next((pieces("obstacles")[kind] for kind in family if kind in pieces("obstacles")), None)
        if piece is None:
            return tile
        carries_rails = obstacle.type == "bridge" and self._sides("railway", obstacle.at)
        tiles = pieces("obstacles")["rail-bridge"].names if carries_rails else piece.names
        tile["name"] = min(tiles, key=lambda name: suits(name, self._scenario.board.face))
        if piece.layer == "unit":
            return {"name": tile["name"] + {"allies": "us", "axis": "ger"}.get(obstacle.side, "")}
        if piece.id == "minefield":
            tile["behavior"] = "MINE_FIELD"
        occupant = self._occupants.get(obstacle.at, "")
        if obstacle.side and (obstacle.side != occupant or piece.layer == "tags"):
            tile["side" if piece.layer == "tags" else "original_owner"] = obstacle.side.upper()
        if piece.id == obstacle.type:
            return tile
        names = behaviors_on("obstacles")
        behaving_so = chain(
            (tile | {"behavior": name} for name in names),
            (tile | {"behavior": one, "behavior2": other} for one, other in permutations(names, 2)),
        )
        return next((each for each in behaving_so if self.gives(each, obstacle)), tile)

    def _sides(self, path: str, place: Hex) -> list[Direction]:
        """The sides by which a path leaves a hex, or runs up to it."""
        network = self._networks.get(path, {})
        return [
            side
            for side in Direction
            if side in network.get(place, ()) or side.opposite in network.get(place.step(side), ())
        ]

    def _orientation(self, name: str, obstacle: Obstacle) -> int | None:
        if not is_turnable(name):
            return None
        place, scenario = obstacle.at, self._scenario
        water = {side % 3 for side in self._networks.get("river", {}).get(place, ())}
        if name == "ford":
            return min(water, default=0) + 1
        if "bridge" in name or name == "pontoon" or is_bridge(obstacle.type):
            traffic = {side % 3 for path in ("railway", "road") for side in self._sides(path, place)} - water
            if "long-bridge" in obstacle.type and len(ends := deck_ends(scenario, obstacle)) == 2:
                traffic = {min(ends) % 3}
            axis = min(traffic or {0, 1, 2} - water, default=0)
            if "rail" in name:
                return _RAILS_ALONG[axis]
            return _DECK_ACROSS[min(water)] if len(water) == 1 and len(traffic) != 1 else _DECK_ALONG[axis]
        if name != "sand":
            return 1
        side = scenario.side(obstacle.side or self._occupants.get(place, ""))
        return 1 if (side.seat == "top" if side else 2 * place.row < scenario.board.rows) else 2
