"""From a scenario to a .m44 file, in the form that the official editor saves."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright.schema.base.data import Data
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44 import ground
from hexwright.schema.formats.m44.fitting import fitted
from hexwright.schema.formats.m44.forces import is_vessel
from hexwright.schema.formats.m44.importing import (
    FACES,
    OWN_KEYS,
    SIZES,
    TEXTS,
    about_of,
    scenario_of,
    year_of,
)
from hexwright.schema.formats.m44.losses import losses
from hexwright.schema.formats.m44.objectives import tag_of, with_victory
from hexwright.schema.formats.m44.obstacles import ObstacleWriter
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.switches import option_zone_ids, options_of
from hexwright.schema.formats.m44.tiles import Tiler
from hexwright.schema.formats.m44.troops import UnitWriter
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

_NEW_FILE = {"status": "PRIVATE", "software": "sed 1.2"}
_NO_DATE = "0000-00-00"
_LAYERS = ("terrain", "rect_terrain", "obstacle", "unit", "tags")


class Exported(NamedTuple):
    content: bytes
    lost: tuple[str, ...]
    """A line for each kind of thing that the file cannot hold."""


def export_m44(original: Scenario) -> Exported:
    """Any draft can be written. Raises `HexwrightError` if it has not two sides, or its `m44` fields are spoilt."""
    scenario, lost = fitted(original)
    try:
        data = _file(scenario, rules_for(scenario))
        back = scenario_of(Part(data, Path("m44")))
    except FileError as error:
        raise HexwrightError(
            f"What the scenario keeps under “m44” cannot be written back: {error.cause}"
        ) from None
    content = json.dumps(data, indent="\t", ensure_ascii=False).encode("utf-8", "replace")
    return Exported(content, (*lost, *losses(scenario, back)))


def _file(scenario: Scenario, rules: Rules) -> dict[str, Data]:
    kept = Part.of(scenario.m44)
    game = _game_info(scenario, kept)
    unit_writer = UnitWriter(scenario, rules, year_of(Part.of(game)))
    strays, options = options_of(scenario, kept, unit_writer)
    game.pop("options", None)
    game |= {"options": options} if options else {}
    board = {
        "type": next(name for name, size in SIZES.items() if size == str(scenario.board.size)),
        "face": next(name for name, face in FACES.items() if face == scenario.board.face),
        "hexagons": _hexagons(scenario, rules, unit_writer, kept["hexagons"]),
        "labels": _labels(scenario, kept["labels"]),
    }
    if groups := list(_groups(scenario, kept["groups"])):
        board["groups"] = groups
    meta = kept["meta_data"].mapping() if scenario.m44 else dict(_NEW_FILE)
    if scenario.about.author != about_of(kept).author:
        meta = {key: value for key, value in meta.items() if key != "author"}
        meta |= {"author": {"login": scenario.about.author}} if scenario.about.author else {}
    whole = {
        "meta_data": meta,
        "game_info": game,
        "board": board | kept["board"].mapping(),
        "packs": kept["packs"].data or {},
        "text": _texts(scenario, kept["text"]),
    }
    others = kept.without(*whole, *OWN_KEYS, "options") | kept["root"].mapping()
    return whole | ({"options": strays} if strays else {}) | others


def _game_info(scenario: Scenario, kept: Part) -> dict[str, Data]:
    game = kept["game_info"].mapping()
    if scenario.about.date != about_of(kept).date or "date_begin" not in game:
        days = re.findall(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", scenario.about.date) or [_NO_DATE]
        game = {key: value for key, value in game.items() if key != "date_end"} | {"date_begin": days[0]}
        game |= {"date_end": days[-1]} if len(days) > 1 else {}
    game = {"type": "FICTIONAL" if game["date_begin"] == _NO_DATE else "HISTORICAL"} | game
    game |= {key: game[key].upper() for key in ("type", "front") if isinstance(game.get(key), str)}
    players = list(enumerate(sorted(scenario.sides, key=lambda side: side.seat != "top"), 1))
    game["starting"] = "PLAYER1" if scenario.first == players[0][1].id else "PLAYER2"
    game |= {f"side_player{number}": side.id.upper() for number, side in players}
    game |= {f"country_player{number}": side.country.upper() for number, side in players if side.country}
    game |= {f"cards_player{number}": side.cards for number, side in players}
    game |= {f"victory_player{number}": side.medals for number, side in players}
    return with_victory(game, scenario.medals, scenario.board)


def _hexagons(scenario: Scenario, rules: Rules, unit_writer: UnitWriter, strays: Part) -> list[Data]:
    tiler, obstacle_writer = Tiler(scenario, rules), ObstacleWriter(scenario, rules)
    hexes = defaultdict[Hex, dict[str, Data]](dict)

    def put(place: Hex, layer: str, tile: Data) -> None:
        if layer == "tags":
            hexes[place].setdefault(layer, []).append(tile)
        else:
            hexes[place].setdefault(layer, tile)

    for place in scenario.board.hexes():
        if tile := tiler.tile_at(place):
            put(place, "terrain", tile)
    for obstacle in scenario.obstacles:
        if found := obstacle_writer.tile_of(obstacle):
            put(obstacle.at, *found)
    for unit in (unit for unit in scenario.units if scenario.side(unit.side)):
        entry = unit_writer.entry_of(unit, unit.side)
        is_free = "rect_terrain" not in hexes[unit.at]
        put(unit.at, "rect_terrain" if is_vessel(entry["name"]) and is_free else "unit", entry)
    for medal in (medal for medal in scenario.medals if medal.kind != "sudden-death"):
        put(medal.at[0], "tags", tag_of(medal, scenario.board))
    repeats = []
    for stray in strays.items():
        place = ground.place_of(stray)
        if place in scenario.board:
            hexes[place] |= stray.without("row", "col", *_LAYERS)
        # A second tile for a layer lay hidden under the first, and must not take its place.
        layers = {key: stray[key].data for key in _LAYERS if stray[key] and key in hexes.get(place, ())}
        if place not in scenario.board or layers:
            repeats.append({**place._asdict(), **layers} if place in scenario.board else stray.data)
    order = {layer: number for number, layer in enumerate(_LAYERS)}
    return [
        place._asdict()
        | {key: layers[key] for key in sorted(layers, key=lambda key: order.get(key, len(order)))}
        for place, layers in sorted(hexes.items())
    ] + repeats


def _labels(scenario: Scenario, kept: Part) -> list[Data]:
    originals = [(ground.place_name(entry, scenario.board), entry) for entry in kept.items()]
    written = []
    for label in scenario.labels:
        alike = [entry for was, entry in originals if was.text == label.text or was.at == label.at]
        same = next((entry for was, entry in originals if (was.at, was.text) == (label.at, label.text)), None)
        written.append(
            same.data if same else (alike[0].mapping() if alike else {}) | ground.label_entry(label)
        )
    # The editor leaves blank ones behind, in reading order among the rest.
    blank = [entry.data for was, entry in originals if not was.text]
    return sorted(written + blank, key=lambda entry: ground.place_of(Part.of(entry))) if blank else written


def _groups(scenario: Scenario, kept: Part) -> Iterator[Data]:
    for zone in scenario.zones:
        if zone.kind == "area" and zone.hexes and zone.id not in option_zone_ids():
            name = "" if zone.name == zone.id.replace("group-", "Group ") else zone.title
            was = next((group.mapping() for group in kept.items() if group["group_id"].text() == name), {})
            yield was | {"group_id": was.get("group_id", name), "hexes": [at._asdict() for at in zone.hexes]}


def _texts(scenario: Scenario, kept: Part) -> dict[str, Data]:
    texts = {}
    for code, briefing in (scenario.text or {"en": scenario.briefing}).items():
        words = {key: getattr(briefing, field) for key, field in TEXTS.items()}
        given = {key: text for key, text in words.items() if text or key in ("name", "historical")}
        texts[code] = given | kept[code].mapping()
    return texts
