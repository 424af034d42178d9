"""From a scenario to a .m44 file, in the form that the official editor saves."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from hexwright.schema.base.data import Data
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.formats.m44 import ground
from hexwright.schema.formats.m44.addenda import is_addendum
from hexwright.schema.formats.m44.amending import undo
from hexwright.schema.formats.m44.dates import days_of
from hexwright.schema.formats.m44.draft import year_of
from hexwright.schema.formats.m44.editions import is_imported, is_outdated
from hexwright.schema.formats.m44.fitting import fitted
from hexwright.schema.formats.m44.forces import is_vessel
from hexwright.schema.formats.m44.importing import (
    NOTES,
    OWN_KEYS,
    TEXTS,
    about_of,
    briefed,
    in_words,
    sentences_of,
)
from hexwright.schema.formats.m44.losses import addenda, losses
from hexwright.schema.formats.m44.objectives import is_tag_for, tag_of, with_victory
from hexwright.schema.formats.m44.obstacles import ObstacleWriter
from hexwright.schema.formats.m44.pieces import EQUIPMENT, table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.switches import option_zone_ids, options_of
from hexwright.schema.formats.m44.tiles import Tiler
from hexwright.schema.formats.m44.troops import UnitWriter
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario

_NEW_FILE = {"status": "PRIVATE", "software": "sed 1.2"}
_NO_DATE = "0000-00-00"
_LAYERS = ("terrain", "rect_terrain", "obstacle", "unit", "tags")


class Exported(NamedTuple):
    content: bytes
    lost: tuple[str, ...]
    """A line for each kind of thing that the file cannot hold."""


class Transcript(NamedTuple):
    """A scenario as a file that has all its rules in its hexes and options."""

    data: dict[str, Data]
    own: set[tuple[str, Hex]]
    """Where the file has only a likeness of the scenario's terrain, obstacles, units or medals."""


Teller = Callable[[Scenario, Scenario], Iterable[str]]
"""Gives paragraphs for the rules that the first scenario has and the second, read from its file, lacks."""


def export_m44(original: Scenario, tell: Teller = lambda _scenario, _back: ()) -> Exported:
    """Any draft can be written. Raises `HexwrightError` if it has not two sides, or its `m44` fields are spoilt."""
    scenario, lost = fitted(original)
    data = transcribed(scenario).data
    try:
        # A rule that the briefing gives stays there alone.
        undo(data, {rule.key for sentence in sentences_of(scenario) for rule in sentence.rules}.__contains__)
        game, rows = data["game_info"], table("options")
        options = {k: v for k, v in game.pop("options", {}).items() if not rows.get(k, {}).get("words_only")}
        game |= {"options": options} if options else {}
        # What an earlier export added is written afresh, as far as the scenario has it as rules.
        words = data["text"][scenario.language]
        given = words.get("rules", "")
        stale = [line for line in given.splitlines() if is_addendum(line) and _is_in_rules(scenario, line)]
        bare = "\n".join(line for line in given.splitlines() if line not in stale)
        back = briefed(
            Part(deepcopy(data | {"text": {scenario.language: words | {"rules": bare}}}), Path("m44"))
        )
    except FileError as error:
        raise _spoilt(error) from None
    added = list(dict.fromkeys([*addenda(scenario, back), *tell(scenario, back)]))
    if set(added) != set(stale):
        kept = "\n".join(line for line in given.splitlines() if line in added or line not in stale)
        paragraphs = [re.sub(r"\n{3,}", "\n\n", kept).strip(), *(each for each in added if each not in given)]
        words["rules"] = "\n\n".join(filter(None, paragraphs))
    lost += losses(scenario, back)
    if added:
        lost.append("What the players need of these is written into the briefing’s special rules.")
    return Exported(json.dumps(data, indent="\t", ensure_ascii=False).encode("utf-8", "replace"), tuple(lost))


def _is_in_rules(scenario: Scenario, paragraph: str) -> bool:
    """Whether a paragraph was read back into rules, and so says nothing by itself."""
    is_settled = any(
        each["sentence"].text() == paragraph for each in Part.of(scenario.m44.get("settled")).items()
    )
    return not (
        paragraph.startswith("House rule") or is_settled or in_words(paragraph) in scenario.unenforced
    )


def _spoilt(error: FileError) -> HexwrightError:
    return HexwrightError(f"What the scenario keeps under “m44” cannot be written back: {error.cause}")


def transcribed(scenario: Scenario) -> Transcript:
    """For a scenario that has been `fitted`."""
    own = set[tuple[str, Hex]]()
    try:
        return Transcript(_file(scenario, rules_for(scenario), own), own)
    except FileError as error:
        raise _spoilt(error) from None


def _file(scenario: Scenario, rules: Rules, own: set[tuple[str, Hex]]) -> dict[str, Data]:
    kept = Part.of(scenario.m44)
    game = _game_info(scenario, kept)
    unit_writer = UnitWriter(scenario, rules, year_of(Part.of(game)))
    options = options_of(scenario, game, unit_writer)
    game.pop("options", None)
    game |= {"options": options} if options else {}
    board = {
        "type": next(name for name, size in ground.SIZES.items() if size == str(scenario.board.size)),
        "face": next(name for name, face in ground.FACES.items() if face == scenario.board.face),
        "hexagons": _hexagons(scenario, rules, unit_writer, kept["hexagons"], own),
        "labels": _labels(scenario, kept["labels"]),
    }
    if groups := list(_groups(scenario, kept["groups"])):
        board["groups"] = groups
    meta = kept["meta_data"].mapping() if is_imported(scenario) else dict(_NEW_FILE)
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
    return whole | kept.without(*whole, *OWN_KEYS) | kept["root"].mapping()


def _game_info(scenario: Scenario, kept: Part) -> dict[str, Data]:
    game = kept["game_info"].mapping()
    if scenario.about.date != about_of(kept).date or "date_begin" not in game:
        days = days_of(scenario.about.date)[0] or [_NO_DATE]
        game = {key: value for key, value in game.items() if key != "date_end"} | {"date_begin": days[0]}
        game |= {"date_end": days[-1]} if len(days) > 1 else {}
    game = {"type": "FICTIONAL" if game["date_begin"] == _NO_DATE else "HISTORICAL"} | game
    game |= {key: game[key].upper() for key in ("type", "front") if isinstance(game.get(key), str)}
    players = list(enumerate(sorted(scenario.sides, key=lambda side: side.seat != "top"), 1))
    game["starting"] = "PLAYER1" if scenario.first == players[0][1].id else "PLAYER2"
    game |= {f"side_player{number}": side.id.upper() for number, side in players}
    guessed = {
        (side.text(), nation_code(kept["nations"][side.text()].text())) for side in kept["no_country"].items()
    }
    for number, side in players:
        if side.country and (side.id, side.country) not in guessed:
            game[f"country_player{number}"] = side.country.upper()
    game |= {f"cards_player{number}": side.cards for number, side in players}
    game |= {f"victory_player{number}": side.medals for number, side in players}
    return with_victory(game, scenario.medals, scenario.board)


def _hexagons(
    scenario: Scenario, rules: Rules, unit_writer: UnitWriter, strays: Part, own: set[tuple[str, Hex]]
) -> list[Data]:
    tiler, obstacle_writer = Tiler(scenario, rules), ObstacleWriter(scenario, rules)
    hexes = defaultdict[Hex, dict[str, Data]](dict)

    def put(place: Hex, layer: str, tile: Data) -> bool:
        """False if the layer is taken."""
        if layer == "tags":
            hexes[place].setdefault(layer, []).append(tile)
            return True
        return hexes[place].setdefault(layer, tile) is tile

    for place in scenario.board.hexes():
        if tile := tiler.tile_at(place):
            put(place, "terrain", tile)
        if not tiler.gives(tile, place):
            own.add(("terrain", place))
    for obstacle in scenario.obstacles:
        found = obstacle_writer.tile_of(obstacle)
        if not (found and put(obstacle.at, *found) and obstacle_writer.gives(found[1], obstacle)):
            own.add(("obstacles", obstacle.at))
    for unit in scenario.units:
        entry = unit_writer.entry_of(unit, unit.side) if scenario.side(unit.side) else None
        if entry and EQUIPMENT in hexes[unit.at]:
            entry = {**entry, EQUIPMENT: entry.get(EQUIPMENT) or hexes[unit.at].pop(EQUIPMENT)["name"]}
        is_afloat = entry and is_vessel(entry["name"]) and "rect_terrain" not in hexes[unit.at]
        is_put = entry and put(unit.at, "rect_terrain" if is_afloat else "unit", entry)
        if not (entry and is_put and unit_writer.gives(entry, unit, unit.side)):
            own.add(("units", unit.at))
    own |= {("obstacles", place) for place, layers in hexes.items() if layers.pop(EQUIPMENT, None)}
    outdated = is_outdated(scenario)
    for medal in scenario.medals:
        if medal.kind == "sudden-death":
            is_exact = (medal.counted, medal.worth, medal.shared) == ("turn-end", 1, "")
        else:
            put(medal.at[0], "tags", tag := tag_of(medal, scenario.board, outdated=outdated))
            is_exact = is_tag_for(tag, medal, scenario.board, outdated=outdated)
        if not is_exact:
            own.add(("medals", medal.at[0]))
    return _with_strays(hexes, strays, scenario)


def _with_strays(hexes: defaultdict[Hex, dict[str, Data]], strays: Part, scenario: Scenario) -> list[Data]:
    """The entries of the hexes, with what the file had that has no place on the board."""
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
        if code == scenario.language and (scenario.about.sources or not is_outdated(scenario)):
            notes = f"{NOTES}\n{briefing.notes}" * bool(briefing.notes)
            words["bibliography"] = "\n\n".join(filter(None, (scenario.about.sources.strip(), notes)))
        given = {key: text for key, text in words.items() if text or key in ("name", "historical")}
        texts[code] = given | kept[code].mapping()
    return texts
