"""From a .m44 file to a scenario.

What the engine cannot apply is named in `Scenario.unenforced`. What the model has no field for is kept in
the `m44` fields.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from hexwright.schema.board import NAMED_SIZES, Board, Face
from hexwright.schema.codecs import Context
from hexwright.schema.data import Data, freeze
from hexwright.schema.formats.m44 import ground
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.forces import VESSELS, Forces
from hexwright.schema.formats.m44.objectives import medal_of, victory_medals
from hexwright.schema.formats.m44.options import apply_options, options_in_force, slow_sides
from hexwright.schema.formats.m44.reading import Part, read_m44
from hexwright.schema.model import About, Briefing, Medal, Obstacle, Scenario, Side, Unit, Zone
from hexwright.schema.records import PartOf
from hexwright.schema.rules import Rules
from hexwright.schema.storage.writing import whole_characters

_SIZES = {"STANDARD": "standard", "BRKTHRU": "breakthrough", "OVERLORD": "overlord"}
_FACES: dict[str, Face] = {"COUNTRY": "countryside", "BEACH": "beach", "WINTER": "winter", "DESERT": "desert"}
_TEXTS = {
    "name": "title",
    "subtitle": "subtitle",
    "historical": "background",
    "description": "setup",
    "rules": "special_rules",
    "victory": "victory",
    "bibliography": "notes",
}
_SIDE_KEYS = [f"{key}_player{n}" for key in ("side", "cards", "victory", "country") for n in (1, 2)]


def import_m44(path: Path) -> Scenario:
    """The scenario in a .m44 file. Raises `FileError` if the file is broken or is something else."""
    root = read_m44(path)
    board, game = root["board"], root["game_info"]
    size = _SIZES[board["type"].choice(_SIZES)]
    draft = Draft(Board(size=NAMED_SIZES[size], face=_FACES[board["face"].choice(_FACES)]))
    if size != "standard":
        draft.tell(f"This {size.capitalize()} board plays with the standard deck and its rules for orders.")
    top, bottom = _sides(game, draft)
    text = _briefings(root["text"], draft)
    options = options_in_force(root)
    apply_options(options, draft)

    hexagons, strays = ground.read_hexagons(board["hexagons"], draft)
    set_up = [hexagon.layers["unit"] for hexagon in hexagons if "unit" in hexagon.layers]
    forces = Forces(draft, set_up, slow_sides(options), {"top": top.id, "bottom": bottom.id})
    terrain, paths = ground.terrain_map(hexagons, draft), ground.paths(hexagons, draft)
    pieces = [piece for hexagon in hexagons for piece in _pieces_on(hexagon, forces, draft)]
    pieces += victory_medals(game, draft)
    drops = tuple(forces.paradrops(options["airdrop"])) if "airdrop" in options else ()
    zones = tuple(_zones(board["groups"], draft))

    kept = {
        **root.without("board", "game_info", "text"),
        "game_info": game.without("starting", *_SIDE_KEYS),
        "board": board.without("type", "face", "hexagons", "labels", "groups"),
        "text": {
            code: left for code in root["text"].mapping() if (left := root["text"][code].without(*_TEXTS))
        },
        "nations": forces.nations,
        "tiles": ground.kept_tiles(hexagons),
        "hexagons": strays,
        "labels": [label.data for label in board["labels"].items() if label.without("row", "col", "text")],
        "groups": [group.data for group in board["groups"].items() if group.without("group_id", "hexes")],
    }
    return Scenario(
        text=freeze(text or {"en": Briefing(title=whole_characters(path.stem))}),
        about=_about(root),
        board=draft.board,
        sides=(top, bottom) if top.id == "allies" else (bottom, top),
        first=top.id
        if game["starting"].choice(("PLAYER1", "PLAYER2"), "PLAYER1") == "PLAYER1"
        else bottom.id,
        map=terrain,
        paths=paths,
        obstacles=tuple(piece for piece in pieces if isinstance(piece, Obstacle)),
        labels=tuple(ground.place_names(board["labels"], draft)),
        units=tuple(
            sorted((piece for piece in pieces if isinstance(piece, Unit)), key=lambda unit: unit.side)
        ),
        medals=tuple(piece for piece in pieces if isinstance(piece, Medal)),
        zones=zones,
        reinforcements=drops,
        rules=PartOf(Rules).read(draft.rules, Context()),
        unenforced=tuple(draft.unenforced),
        m44=freeze({key: value for key, value in kept.items() if value not in ({}, [])}),
        folder=str(path.absolute().parent),
    )


def _sides(game: Part, draft: Draft) -> tuple[Side, Side]:
    """The side at the top and the side at the bottom."""
    top, bottom = _side(game, 1, "top", draft), _side(game, 2, "bottom", draft)
    if top.id == bottom.id:
        game["side_player2"].refuse("is the same as “side_player1”. One must be AXIS and the other ALLIES.")
    if not game["starting"]:
        draft.tell(f"The file does not say who starts, so the {top.name} do.")
    return top, bottom


def _side(game: Part, player: int, seat: Literal["top", "bottom"], draft: Draft) -> Side:
    id_ = game[f"side_player{player}"].side()
    name = id_.capitalize()
    cards = game[f"cards_player{player}"].number(0, 99, 0)
    medals = game[f"victory_player{player}"].number(0, 999, 0)
    if not cards:
        draft.tell(f"The file gives the {name} no hand of cards, so they hold {Side().cards}.")
    if not medals:
        draft.tell(f"The file gives the {name} no medal target, so they need {Side().medals}.")
    return Side(
        id=id_,
        name=name,
        seat=seat,
        country=game[f"country_player{player}"].text().upper(),
        cards=cards or Side().cards,
        medals=medals or Side().medals,
    )


def _briefings(texts: Part, draft: Draft) -> dict[str, Briefing]:
    briefings = {}
    for code in texts.mapping():
        words: dict[str, Data] = {field: texts[code][key].text() for key, field in _TEXTS.items()}
        briefings[code] = Briefing(**words)
    if any(briefing.special_rules for briefing in briefings.values()):
        draft.tell("Special rules that the briefing gives only in words are not enforced.")
    elif any(briefing.setup or briefing.victory for briefing in briefings.values()):
        draft.tell("Any rule that the set-up or victory text gives only in words is not enforced.")
    return briefings


def _about(root: Part) -> About:
    author = root["meta_data"]["author"]
    days = (root["game_info"][key].text() for key in ("date_begin", "date_end"))
    return About(
        author=(author["login"] if isinstance(author.data, dict) else author).text(),
        date=" to ".join(dict.fromkeys(day for day in days if day and not day.startswith("0000"))),
    )


def _pieces_on(hexagon: ground.Hexagon, forces: Forces, draft: Draft) -> Iterator[Unit | Obstacle | Medal]:
    at, layers = hexagon.at, dict(hexagon.layers)
    if "unit" not in layers and "rect_terrain" in layers and layers["rect_terrain"].name() in VESSELS:
        layers["unit"] = layers.pop("rect_terrain")
    occupant = ""
    if "unit" in layers:
        unit = forces.unit(layers["unit"], at)
        occupant = unit.side
        yield unit
    for layer in ("rect_terrain", "obstacle"):
        if layer in layers:
            yield ground.obstacle(at, layers[layer], occupant, draft)
    for tag in hexagon.tags:
        yield medal_of(at, tag, draft) or ground.obstacle(at, tag, occupant, draft)


def _zones(groups: Part, draft: Draft) -> Iterator[Zone]:
    for number, group in enumerate(groups.items(), 1):
        places = dict.fromkeys(ground.place_of(entry) for entry in group["hexes"].items())
        if hexes := tuple(place for place in places if place in draft.board):
            draft.tell(
                "Hexes that the file groups together are drawn as a zone, which has no effect on play."
            )
            yield Zone(id=f"group-{number}", name=group["group_id"].text() or f"Group {number}", hexes=hexes)
