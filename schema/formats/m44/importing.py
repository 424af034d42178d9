"""From a .m44 file to a scenario.

What the engine cannot apply is named in `Scenario.unenforced`. What the model has no field for is kept in
the `m44` fields.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from hexwright.schema.base.codecs import Context
from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import PartOf
from hexwright.schema.edits.starting import with_board_rules
from hexwright.schema.formats.m44 import ground
from hexwright.schema.formats.m44.addenda import is_addendum, read_back
from hexwright.schema.formats.m44.amending import Amender
from hexwright.schema.formats.m44.cues import Rule, cues
from hexwright.schema.formats.m44.draft import APPROXIMATED, IN_WORDS, KEPT, Draft, year_of
from hexwright.schema.formats.m44.editions import EDITION
from hexwright.schema.formats.m44.forces import BOAT, DROPS, Forces, is_vessel
from hexwright.schema.formats.m44.objectives import medal_of, victory_medals
from hexwright.schema.formats.m44.obstacles import ObstacleWriter, is_aircraft, obstacle_of
from hexwright.schema.formats.m44.options import option_zones, options_in_force, variants
from hexwright.schema.formats.m44.pieces import EQUIPMENT, EXPANDED, table
from hexwright.schema.formats.m44.reading import Part, read_m44
from hexwright.schema.formats.m44.sentences import Sentence, read
from hexwright.schema.formats.m44.tiles import kept_tiles
from hexwright.schema.formats.text import first_few
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import (
    DEFAULT_RULESET,
    NOTE,
    About,
    Briefing,
    Medal,
    Obstacle,
    Scenario,
    Side,
    Unit,
    Zone,
)
from hexwright.schema.storage.writing import whole_characters

TEXTS = {
    "name": "title",
    "subtitle": "subtitle",
    "historical": "background",
    "description": "setup",
    "rules": "special_rules",
    "victory": "victory",
    "bibliography": "notes",
}
NOTES = "Design notes:"
"""What parts the sources from the designer's notes in a bibliography."""
_SIDE_KEYS = [f"{key}_player{n}" for key in ("side", "cards", "victory", "country") for n in (1, 2)]

OWN_KEYS = ("nations", "tiles", "hexagons", "labels", "groups", "root", "edition", "settled", "no_country")
"""Keys of `Scenario.m44` that are not the file's. Any of the file's that have these names go under `root`."""


class _PlacedObstacle(NamedTuple):
    """An obstacle, and where it came from."""

    obstacle: Obstacle
    layer: str
    tile: Part


def import_m44(path: Path) -> Scenario:
    """The scenario in a .m44 file. Raises `FileError` if the file is broken or is something else."""
    return briefed(read_m44(path))


def briefed(root: Part, spared: Collection[Hex] = ()) -> Scenario:
    """The scenario with the rules that its briefing names. The data is changed to have them, but on `spared` hexes."""
    scenario, unread = scenario_of(root), list[str]()
    sentences = sentences_of(scenario)
    amender = Amender(root, spared) if any(sentence.rules for sentence in sentences) else None
    for sentence in sentences:
        applied = [amender.apply(rule, sentence.text) for rule in sentence.rules if amender]
        if sentence.status == "unread" or not all(applied):
            unread.append(sentence.text)
    if amender and amender.changes:
        scenario = scenario_of(root)
    for text in list(filter(is_addendum, unread)):
        if fuller := read_back(scenario, text):
            scenario = fuller
            unread.remove(text)
    return replace(scenario, unenforced=(*scenario.unenforced, *map(in_words, unread)))


def in_words(sentence: str) -> str:
    """The line of `unenforced` for a sentence that was not understood."""
    return f"{IN_WORDS}“{sentence}”"


def sentences_of(scenario: Scenario) -> list[Sentence]:
    """Those of the briefing that are, or may be, rules. An official scenario may be known by its number to have one."""
    has = {"medals": bool(scenario.medals), "badges": any(unit.badge for unit in scenario.units)}
    found = list(read(scenario.briefing, [key for key in has if has[key]]))
    meta = Part.of(scenario.m44.get("meta_data"))
    number = str((meta["scenario_id"] or meta["id"]).data) if isinstance(meta.data, dict) else ""
    named = {rule.id for sentence in found for rule in sentence.rules}
    for id_, cue in cues().items():
        if cue.scenario_id and cue.scenario_id == number and id_ not in named:
            found.append(Sentence(f"The file is official scenario number {number}.", (Rule(id_, cue.side),)))
    return found


def scenario_of(root: Part) -> Scenario:
    """The scenario as its hexes and options give it, whatever its briefing says."""
    board, game = root["board"], root["game_info"]
    draft = Draft(ground.board_of(root), year_of(game))
    top, bottom = _sides(game, draft)
    text, options = _briefings(root["text"]), options_in_force(game)

    hexagons, strays = ground.read_hexagons(board["hexagons"], draft)
    set_up = [hexagon.layers["unit"] for hexagon in hexagons if "unit" in hexagon.layers]
    set_up = [unit for unit in set_up if not is_aircraft(unit.name())]
    uses = tuple(variants(root, set_up, draft))
    forces = Forces(draft, set_up, {"top": top.id, "bottom": bottom.id})
    unsaid = [side.id for side in (top, bottom) if not side.country and side.id in forces.nations]
    top, bottom = (
        replace(s, country=s.country or nation_code(forces.nations.get(s.id, ""))) for s in (top, bottom)
    )
    forces.countries = {side.id: nation_code(side.country) for side in (top, bottom)}
    coupled = {at for each in hexagons if _vessel_on(each) == "loco" for at in each.at.neighbours()}
    terrain, paths = ground.terrain_map(hexagons, draft), ground.paths(hexagons, draft)
    pieces = [piece for hexagon in hexagons for piece in _pieces_on(hexagon, forces, draft, coupled)]
    pieces += victory_medals(game, draft)
    lying = [piece for piece in pieces if isinstance(piece, _PlacedObstacle)]
    _tell_of_arrows(lying, [piece for piece in pieces if isinstance(piece, Medal)], draft)
    drops = tuple(group for key in DROPS if key in options for group in forces.paradrops(key, options[key]))
    zones = (*_zones(board["groups"], draft), *option_zones(options, draft))
    names = [(entry, ground.place_name(entry, draft.board)) for entry in board["labels"].items()]
    starts = game["starting"].choice(("PLAYER1", "PLAYER2"), "PLAYER1")

    scenario = Scenario(
        text=freeze(text or {"en": Briefing(title=whole_characters(root.file.stem))}),
        about=about_of(root),
        ruleset=EXPANDED if draft.expanded else DEFAULT_RULESET,
        variants=uses,
        board=draft.board,
        sides=(top, bottom) if top.id == "allies" else (bottom, top),
        first=top.id if starts == "PLAYER1" else bottom.id,
        map=terrain,
        paths=paths,
        obstacles=tuple(each.obstacle for each in lying),
        labels=tuple(label for _, label in names if label.text),
        units=tuple(
            sorted((piece for piece in pieces if isinstance(piece, Unit)), key=lambda unit: unit.side)
        ),
        medals=tuple(piece for piece in pieces if isinstance(piece, Medal)),
        zones=zones,
        reinforcements=drops,
        rules=PartOf(Rules).read(draft.rules, Context()),
        unenforced=tuple(draft.unenforced),
        folder=str(root.file.absolute().parent),
    )
    scenario = with_board_rules(_with_sources(scenario))
    ours = {
        "edition": EDITION,
        "game_info": game.without("starting", *_SIDE_KEYS),
        "board": board.without("type", "face", "hexagons", "labels", "groups"),
        "text": {
            code: left for code in root["text"].mapping() if (left := root["text"][code].without(*TEXTS))
        },
        "packs": root["packs"].data,
        "nations": forces.nations,
        "no_country": unsaid,
        "tiles": kept_tiles(hexagons, scenario),
        "hexagons": strays,
        "labels": [
            entry.data for entry, label in names if not label.text or entry.data != ground.label_entry(label)
        ],
        "groups": [group.data for group in board["groups"].items() if group.without("group_id", "hexes")],
        "root": {key: value for key, value in root.mapping().items() if key in OWN_KEYS},
    }
    kept = root.without(*ours, *OWN_KEYS) | {key: value for key, value in ours.items() if value}
    obstacle_writer = ObstacleWriter(scenario)
    return replace(
        scenario, obstacles=tuple(obstacle_writer.keeping(*each) for each in lying), m44=freeze(kept)
    )


def _sides(game: Part, draft: Draft) -> tuple[Side, Side]:
    """The side at the top and the side at the bottom."""
    top, bottom = _side(game, 1, "top", draft), _side(game, 2, "bottom", draft)
    if top.id == bottom.id:
        game["side_player2"].refuse("is the same as “side_player1”. One must be AXIS and the other ALLIES.")
    if not game["starting"]:
        draft.tell(f"The file does not say who starts, so the {top.name} do.", NOTE)
    return top, bottom


def _side(game: Part, player: int, seat: Literal["top", "bottom"], draft: Draft) -> Side:
    id_ = game[f"side_player{player}"].side()
    name = id_.capitalize()
    cards = game[f"cards_player{player}"].number(0, 99, 0)
    medals = game[f"victory_player{player}"].number(0, 999, 0)
    if not cards:
        draft.tell(f"The file gives the {name} no hand of cards, so they hold {Side().cards}.", NOTE)
    if not medals:
        draft.tell(f"The file gives the {name} no medal target, so they need {Side().medals}.", NOTE)
    country = game[f"country_player{player}"].text().upper()
    cards, medals = cards or Side().cards, medals or Side().medals
    return Side(id=id_, name=name, seat=seat, country=country, cards=cards, medals=medals)


def _briefings(texts: Part) -> dict[str, Briefing]:
    briefings = {}
    for code in texts.mapping():
        words: dict[str, Data] = {field: texts[code][key].text() for key, field in TEXTS.items()}
        briefings[code] = Briefing(**words)
    return briefings


def _with_sources(scenario: Scenario) -> Scenario:
    """The main language's bibliography is the scenario's sources. Each other's stays in its notes."""
    sources, _, notes = scenario.briefing.notes.partition(f"{NOTES}\n")
    text = {**scenario.text, scenario.language: replace(scenario.briefing, notes=notes)}
    return replace(scenario, text=freeze(text), about=replace(scenario.about, sources=sources.strip()))


def about_of(root: Part) -> About:
    author = root["meta_data"]["author"]
    days = (root["game_info"][key].text() for key in ("date_begin", "date_end"))
    return About(
        author=(author["login"] if isinstance(author.data, dict) else author).text(),
        date=" to ".join(dict.fromkeys(day for day in days if day and not day.startswith("0000"))),
    )


def _vessel_on(hexagon: ground.Hexagon) -> str:
    """The name of the ship or train that is a unit on a hex. One under another unit only carries that."""
    name = hexagon.layers["rect_terrain"].name() if "rect_terrain" in hexagon.layers else ""
    return name if is_vessel(name) and "unit" not in hexagon.layers else ""


def _pieces_on(
    hexagon: ground.Hexagon, forces: Forces, draft: Draft, coupled: Collection[Hex]
) -> Iterator[Unit | _PlacedObstacle | Medal]:
    """A wagon on one of the `coupled` hexes is part of a train."""
    at, layers = hexagon.at, dict(hexagon.layers)
    if (vessel := _vessel_on(hexagon)) and not (vessel == "wagon" and at in coupled):
        layers["unit"] = layers.pop("rect_terrain")
    occupant = ""
    if "unit" in layers and is_aircraft(layers["unit"].name()):
        draft.tell(f"Aircraft stay out of play. The one at {at.label} is only drawn.", KEPT)
        yield _PlacedObstacle(obstacle_of(at, layers["unit"], "", draft), "unit", layers["unit"])
    elif "unit" in layers:
        unit = forces.unit(layers["unit"], at)
        occupant = unit.side
        yield unit
        if layers["unit"][EQUIPMENT].text().lower() == BOAT:
            layers[EQUIPMENT] = Part.of({"name": BOAT})
    for layer in ("rect_terrain", "obstacle", EQUIPMENT):
        if layer in layers:
            yield _PlacedObstacle(obstacle_of(at, layers[layer], occupant, draft), layer, layers[layer])
    for tag in hexagon.tags:
        if medal := medal_of(at, tag, draft):
            on_tents = "terrain" in layers and layers["terrain"].name() in table("terrain")["tents"]["names"]
            yield replace(medal, razes=on_tents and medal.counted == "turn-start")
        else:
            yield _PlacedObstacle(obstacle_of(at, tag, occupant, draft), "tags", tag)


def _tell_of_arrows(lying: list[_PlacedObstacle], medals: list[Medal], draft: Draft) -> None:
    """An arrow looks like an exit, but is one only if the file says so. Its author may well have meant one."""
    exits = {at for medal in medals if medal.kind == "exit" for at in medal.at}
    arrows = (each.obstacle.at for each in lying if each.obstacle.type == "arrow")
    if idle := [at.label for at in dict.fromkeys(arrows) if at not in exits]:
        subject = f"arrows at {first_few(idle)} let" if len(idle) > 1 else f"arrow at {idle[0]} lets"
        draft.tell(f"The {subject} nobody leave the board: the file marks no exit there.", KEPT)


def _zones(groups: Part, draft: Draft) -> Iterator[Zone]:
    for number, group in enumerate(groups.items(), 1):
        places = dict.fromkeys(ground.place_of(entry) for entry in group["hexes"].items())
        if outside := [ground.position(place) for place in places if place not in draft.board]:
            draft.tell(f"Group {number} loses what is off the board: {first_few(outside)}.", APPROXIMATED)
        if hexes := tuple(place for place in places if place in draft.board):
            draft.tell(
                "Hexes that the file groups together are drawn as a zone, which has no effect on play.", NOTE
            )
            yield Zone(id=f"group-{number}", name=group["group_id"].text() or f"Group {number}", hexes=hexes)
