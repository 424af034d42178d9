"""The files that `limits.py` tries. Each maker takes a folder and a size."""

import bz2
import gzip
import json
import math
import struct
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import openpyxl

from hexwright.api import Game
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from hexwright.schema.model.board import Board, Size
from hexwright.schema.model.manifest import MANIFEST
from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.source import parse_yaml

Maker = Callable[[Path, int], Path]
MB = 1_000_000
HEAD = """\
kind: scenario
format: 1
sides: [{id: allies, seat: bottom}, {id: axis, seat: top}]
"""
TWO_UNITS = "units:\n- {at: A1, side: axis, type: armor}\n- {at: A2, side: allies, type: armor}\n"


def written(path: Path, content: str | bytes) -> Path:
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def with_text(more: Callable[[int], str]) -> Maker:
    return lambda folder, size: written(folder / "a.yaml", HEAD + TWO_UNITS + more(size))


def board(folder: Path, hexes: int) -> Path:
    side, dice = math.isqrt(hexes), Random(1)
    rows = "".join(f"  - {' '.join(dice.choices('....FTH', k=side - row % 2))}\n" for row in range(side))
    terrain = f"map:\n  legend: {{F: forest, T: town, H: hill}}\n  rows:\n{rows}"
    return written(folder / "a.yaml", f"{HEAD}{TWO_UNITS}board: {{size: {side}x{side}}}\n{terrain}")


def entries(key: str, entry: str, ruleset: str = "card-battles") -> Maker:
    """So many of an entry, on a board with four hexes for each."""

    def make(folder: Path, count: int) -> Path:
        side = min(200, 2 * math.isqrt(count) + 2)
        hexes = [place for place in Board(size=Size(side, side)).hexes() if 1 < place.row < side - 1]
        lines = []
        for n, at in enumerate(Random(1).sample(hexes * (1 + count // len(hexes)), count)):
            below = max(at.neighbours(), key=lambda place: (place.row, -abs(place.col - side)))
            fields = {"n": n, "at": at.label, "by": below.label, "side": ("allies", "axis")[n % 2]}
            lines.append(f"- {{{entry.format(**fields)}}}\n")
        start = f"{HEAD}ruleset: {ruleset}\nboard: {{size: {side}x{side}}}\n"
        return written(folder / "a.yaml", f"{start}{TWO_UNITS * (key != 'units')}{key}:\n{''.join(lines)}")

    return make


def rules(key: str, entry: str) -> Maker:
    return with_text(
        lambda count: f"rules:\n  {key}:\n" + "".join(f"    r{n}: {entry}\n" for n in range(count))
    )


def aliases(levels: int) -> str:
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(levels))


def hollow(name: str) -> Maker:
    """A file of a size, which takes no room on the disk."""

    def make(folder: Path, size: int) -> Path:
        with (folder / name).open("wb") as file:
            file.write(b"{")
            file.truncate(size)
        return folder / name

    return make


def packed(name: str, inner: str = "a.osm") -> Maker:
    def make(folder: Path, size: int) -> Path:
        path, chunk = folder / name, b"<osm>" + b" " * (MB - 5)
        if path.suffix == ".bz2":
            return written(path, bz2.compress(chunk) * (size // MB))
        if path.suffix == ".gz":
            return written(path, gzip.compress(chunk) * (size // MB))
        with (
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open(inner, "w") as file,
        ):
            file.writelines([chunk] * (size // MB))
        return path

    return make


def pack(folder: Path, files: int, size: int = 1) -> Path:
    with zipfile.ZipFile(folder / "a.hexpack", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, "kind: pack\nformat: 1\n")
        for number in range(files):
            archive.writestr(f"pictures/{number}.png", bytes(size))
    return folder / "a.hexpack"


def scenarios(folder: Path, count: int) -> Path:
    for number in range(count):
        written(
            folder / f"battle-{number}.yaml", f"{HEAD}{TWO_UNITS}text: {{en: {{title: Battle {number}}}}}\n"
        )
    return folder


def game_log(folder: Path, steps: int) -> Path:
    scenario = read_scenario(parse_yaml(HEAD + TWO_UNITS).data)
    history = History(Game(scenario, 1))
    while len(history) < steps and (actions := history.game.legal_actions()):
        # With no attack, the game goes on.
        action = Random(len(history)).choice([each for each in actions if each.verb != "battle"])
        history.apply(action)
    GameFile(folder / "a.json").save(history)
    return folder / "a.json"


def m44(folder: Path, count: int) -> Path:
    hexes = list(Board(size=Size(26, 9)).hexes())
    hexagons = [
        {
            "row": at.row,
            "col": at.col,
            "terrain": {"name": "woods"},
            "unit": {"name": ("infus", "infger")[n % 2]},
        }
        for n, at in enumerate(hexes[:count])
    ]
    info = {"side_player1": "AXIS", "side_player2": "ALLIES"}
    data = {"game_info": info, "board": {"type": "OVERLORD", "face": "COUNTRY", "hexagons": hexagons}}
    return written(folder / "a.m44", json.dumps(data))


def table(folder: Path, rows: int, strength: int = 150) -> Path:
    lines = (f"{('allies', 'axis')[n % 2]},Company {n},infantry,{strength}\n" for n in range(rows))
    return written(folder / "a.csv", "side,formation,type,strength\n" + "".join(lines))


def workbook(folder: Path, rows: int) -> Path:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for line in table(folder, rows).read_text("utf-8").splitlines():
        sheet.append(line.split(","))
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def geojson(folder: Path, count: int) -> Path:
    def wood(n: int) -> dict[str, object]:
        x, y = n % 500 / 1000, 49 + n // 500 / 1000
        ring = [[x, y], [round(x + 0.0005, 5), y], [x, round(y + 0.0005, 5)], [x, y]]
        return {"properties": {"landuse": "forest"}, "geometry": {"type": "Polygon", "coordinates": [ring]}}

    return written(folder / "a.geojson", json.dumps({"features": [wood(n) for n in range(count)]}))


def osm(folder: Path, count: int) -> Path:
    nodes = (
        f'<node id="{n}" lat="{49 + n // 500 / 1000}" lon="{n % 500 / 1000}"/>' for n in range(1, count + 2)
    )
    tag = '<tag k="highway" v="track"/>'
    ways = (f'<way id="{n}"><nd ref="{n}"/><nd ref="{n + 1}"/>{tag}</way>' for n in range(1, count + 1))
    return written(folder / "a.osm", "\n".join(['<osm version="0.6">', *nodes, *ways, "</osm>"]))


def grid(folder: Path, cells: int) -> Path:
    side = math.isqrt(cells)
    heading = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 49\ncellsize 0.0001\n"
    return written(folder / "a.asc", heading + ("123.5 " * side + "\n") * side)


def png(folder: Path, pixels: int) -> Path:
    """In colour, and with each row filtered, as a scanner's are."""

    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    side = math.isqrt(pixels)
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    body = b"IDAT" + zlib.compress((b"\4" + bytes(3 * side)) * side, 1)
    return written(folder / "a.png", b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(body) + chunk(b"IEND"))


UNIT = "at: {at}, side: {side}, type: infantry"
units = entries("units", UNIT)
briefing = with_text(
    lambda size: "text:\n  en:\n    notes: |\n" + f"      {'word ' * 18}end\n" * (size // 100)
)

PAST: list[tuple[str, str, Maker, int]] = [
    ("file: 9 MB", "check", briefing, 9 * MB),
    ("file: 2 GB", "check", hollow("a.yaml"), 2000 * MB),
    ("values: just too many", "check", with_text(lambda n: f"a: [{'1, ' * n}]"), 400_001),
    ("values: 8 MB of them", "check", with_text(lambda n: "a:\n" + "- []\n" * n), 1_590_000),
    ("nesting: 41 deep", "check", with_text(lambda n: f"a: {'[' * n}{']' * n}"), 41),
    ("nesting: a million deep", "check", with_text(lambda n: f"a: {'[' * n}{']' * n}"), MB),
    ("aliases: 9 to the 30th values", "check", with_text(aliases), 30),
    ("board: 201 × 201", "check", board, 201**2),
    ("board: 1,900 × 1,900", "check", board, 1900**2),
    ("units: 5,001", "check", units, 5_001),
    ("units: 55,000", "check", units, 55_000),
    (
        "formula: 6 MB",
        "check",
        rules("modifiers", f"{{changes: dice, by: {'1+' * 3 * MB}1}}"),
        1,
    ),
    (".m44: 2 MB", "check", hollow("a.m44"), 2 * MB),
    (".m44: nested", "check", lambda folder, n: written(folder / "a.m44", "[" * n), 900_000),
    ("table: 9 MB", "forces", hollow("a.csv"), 9 * MB),
    ("table: 200,000 rows", "forces", table, 200_000),
    ("table: 10,000 units", "forces", partial(table, strength=300), 5_000 - 1),
    ("workbook: 20,000 rows", "forces", workbook, 20_000),
    ("workbook: 100 MB unpacked", "forces", packed("a.xlsx"), 100 * MB),
    ("map data: 2 GB", "ground", hollow("a.osm"), 2000 * MB),
    ("map data: 1 GB in a .gz", "ground", packed("a.osm.gz"), 1000 * MB),
    ("map data: 1 GB in a .bz2", "ground", packed("a.osm.bz2"), 1000 * MB),
    ("map data: 300 MB in a .zip", "ground", packed("a.zip"), 300 * MB),
    ("map data: 240 MB of GeoJSON", "ground", hollow("a.geojson"), 240 * MB),
    ("heights: 36 million cells", "heights", grid, 36 * MB),
    ("pack: 2 GB", "pack", hollow("a.hexpack"), 2000 * MB),
    ("pack: 1 GB unpacked", "pack", partial(pack, size=20 * MB), 50),
    ("pack: 60,000 files", "pack", pack, 60_000),
    ("log: 2 GB", "log", hollow("a.json"), 2000 * MB),
    ("pixels: a scan of 100 million", "scan", png, 100 * MB),
    ("pixels: a look of 100 million", "look", png, 100 * MB),
    ("pixels: a picture 50,000 wide", "picture", with_text(lambda _: ""), 50_000),
]

GROWING: list[tuple[str, str, Maker, int]] = [
    ("hexes", "scenario", board, 40_000),
    ("units", "scenario", units, 5_000),
    (
        "squads",
        "scenario",
        entries("units", "at: {at}, side: {side}, type: panzer-iv", "squad-battles"),
        5_000,
    ),
    ("misspelt units", "scenario", entries("units", UNIT + "y, figurs: 3, figures: x"), 5_000),
    ("obstacles", "scenario", entries("obstacles", "at: {at}, type: wire"), 5_000),
    ("labels", "scenario", entries("labels", "at: {at}, text: Farm {n}"), 5_000),
    ("paths", "scenario", entries("paths", "type: road, route: {at} {by}"), 5_000),
    ("edges", "scenario", entries("edges", "type: wall, between: {at} {by}"), 5_000),
    ("medals", "scenario", entries("medals", "at: {at}"), 2_000),
    ("zones", "scenario", entries("zones", "id: z{n}, hexes: {at} {by}"), 2_000),
    (
        "groups",
        "scenario",
        entries("reinforcements", "id: g{n}, side: {side}, turn: 3, units: [armor]"),
        2_000,
    ),
    ("unit types", "scenario", rules("units", "{extends: infantry, move: 3}"), 2_000),
    (
        "triggers",
        "scenario",
        rules("triggers", "{when: round-starts, if: round > 9, do: [{score: 1, for: axis}]}"),
        2_000,
    ),
    ("bytes of briefing", "scenario", briefing, 7 * MB),
    ("aliases", "scenario", with_text(lambda n: f"a: &a [1, 2]\nm44: {{b: [{'*a, ' * n}]}}"), 90_000),
    ("hexes of .m44", "scenario", m44, 230),
    ("scenarios in a pack", "packing", scenarios, 500),
    ("steps of a log", "log", game_log, 2_000),
    ("table rows", "forces", table, 4_990),
    ("workbook rows", "forces", workbook, 4_990),
    ("GeoJSON features", "ground", geojson, 100_000),
    (".osm ways", "ground", osm, 100_000),
    ("heights", "heights", grid, 16 * MB),
    ("pixels of a scan", "scan", png, 64 * MB),
]
