"""Small .m44 files of our own."""

import json


def hexagon(row, col, tags=(), **layers):
    """A hex of a board. A layer is a tile, or just its name."""
    tiles = {layer: {"name": tile} if isinstance(tile, str) else tile for layer, tile in layers.items()}
    return {"row": row, "col": col, **tiles, **({"tags": list(tags)} if tags else {})}


def m44(*hexagons, type="STANDARD", face="COUNTRY", labels=(), **game_info):
    return {
        "meta_data": {"scenario_id": "900001"},
        "game_info": {
            "side_player1": "AXIS",
            "side_player2": "ALLIES",
            "cards_player1": 4,
            "cards_player2": 5,
            "victory_player1": 2,
            "victory_player2": 1,
            "starting": "PLAYER2",
            "date_begin": "1944-09-17",
            **game_info,
        },
        "board": {"type": type, "face": face, "hexagons": list(hexagons), "labels": list(labels)},
        "text": {"en": {"name": "Mühle Crossing"}},
    }


def briefed_m44(rules="", victory="", description="", **game_info):
    """As the official editor saves one: no options or behaviors, and the rules in words."""
    data = m44(
        *(hexagon(0, col, unit=name) for col, name in ((0, "infger"), (2, "tankger"), (4, "gunger"))),
        hexagon(1, 1, rect_terrain="bunker"),
        hexagon(1, 5, terrain="oasis"),
        hexagon(1, 9, terrain="dcamp"),
        hexagon(1, 13, terrain="hills"),
        hexagon(1, 19, terrain="buildings", tags=[{"name": "medal1"}]),
        hexagon(1, 21, terrain="buildings"),
        hexagon(2, 0, terrain={"name": "river", "orientation": 1}),
        hexagon(2, 2, terrain={"name": "curve", "orientation": 3}),
        hexagon(2, 8, rect_terrain={"name": "bridge", "orientation": 1}, tags=[{"name": "medal1"}]),
        hexagon(3, 5, tags=[{"name": "tag3"}]),
        hexagon(3, 11, terrain="hills"),
        hexagon(5, 21, terrain="woods", tags=[{"name": "medal2"}]),
        hexagon(6, 0, unit="infus", tags=[{"name": "tag1"}]),
        hexagon(6, 2, unit="tankus"),
        hexagon(6, 4, unit={"name": "inf2us", "badge": "badge2"}),
        face="BEACH",
        labels=[{"row": 1, "col": 19, "text": ["St. Aubin"]}, {"row": 1, "col": 13, "text": ["Mont Gris"]}],
        **game_info,
    )
    texts = {"rules": rules, "victory": victory, "description": description}
    data["text"]["en"] |= {"historical": "", **{key: text for key, text in texts.items() if text}}
    return data


def busy_m44():
    """A playable scenario with a little of everything."""
    return m44(
        hexagon(0, 0, terrain="church", unit={"name": "inf2ger", "badge": "badge4"}),
        hexagon(0, 4, terrain={"name": "hills", "behavior": "BLUFF"}, rect_terrain="bunker", unit="gunger"),
        hexagon(4, 0, terrain={"name": "river", "orientation": 1}),
        hexagon(
            4,
            2,
            terrain={"name": "curve", "orientation": 3},
            rect_terrain={"name": "bridge", "orientation": 2},
            tags=[{"name": "medal1", "group": ["C5"], "medal": {"permanent": True, "counts_for": 2}}],
        ),
        hexagon(5, 9, terrain="woods", tags=[{"name": "tag3", "behavior": "MINE_FIELD", "side": "AXIS"}]),
        hexagon(8, 4, obstacle="sand", unit={"name": "tankus", "nbr_units": "2"}),
        hexagon(8, 6, unit="infus", tags=[{"name": "tag4", "behavior": "EXIT_MARKER", "side": "AXIS"}]),
        labels=[{"row": 4, "col": 2, "text": ["Pont de", "l’Écluse"]}],
        options={
            "gung_ho": True,
            "smoke_screen": {"side": "ALLIES"},
            "airdrop": {"side": "ALLIES", "range": 2, "nbr_units": 2, "unit": {"name": "infus"}},
        },
        victory={"condition": [{"group_sudden_death": {"side": "ALLIES", "number": 1, "group": ["A9"]}}]},
    )


def write_m44(folder, data, name="crossing.m44"):
    path = folder / name
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")
    return path


def by_hex(data):
    """What a file has on each hex, however loosely it is written."""

    def items(value):
        value = value.get("item", list(value.values())) if isinstance(value, dict) else value
        return value if isinstance(value, list) else [value]

    found = {}
    for entry in items(data["board"]["hexagons"]):
        layers = {
            key: items(v) if key == "tags" else v for key, v in entry.items() if key not in ("row", "col")
        }
        found.setdefault((entry["row"], entry["col"]), {}).update({k: v for k, v in layers.items() if v})
    return found
